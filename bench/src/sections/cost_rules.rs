//! Loading one map with 100 cost rules, and with 10,000 that give the same costs.

use std::hint::black_box;

use leewave_formats::Reader;
use leewave_oracle::{Map, Rng};

use crate::table::Entry::{Ratio, Seconds};
use crate::table::{Table, Target};
use crate::timing::best_of_both;
use crate::{Settings, files};

const SIDE: usize = 2000;
const VALUES: usize = 10_000;

/// The file that holds these values, and the rule for so many values from a first one.
type Case = (&'static str, fn(&[usize]) -> Vec<u8>, fn(usize, usize) -> String);

const CASES: [Case; 5] = [
    (".npy of classes", |values| npy(values, 0.0), whole_range),
    (".npy of fractions", |values| npy(values, 0.5), |at, count| format!("{at}..{}", at + count)),
    ("number matrix", |values| text(values, ",", |value| value.to_string()).into(), whole_range),
    ("Tiled JSON", tiled, whole_range),
    (
        "character grid",
        |values| text(values, "", symbol).into(),
        |at, count| (at..at + count).map(symbol).collect(),
    ),
];

pub fn run(settings: &Settings) {
    let note = "Reading a 2000×2000 map of 10,000 values in random places from memory, with a rule \
        for every hundred values and with a rule for each. Both give the same grid.";
    let columns = [
        ("map", None),
        ("100 rules", None),
        ("10,000 rules", None),
        ("over that", Some(Target::AtMost(1.2))),
    ];
    let mut table = Table::new("Many cost rules", note, &columns);
    let mut rng = Rng::new(1);
    let values = Vec::from_iter((0..SIDE * SIDE).map(|_| rng.below(VALUES)));
    for (name, file, rule) in CASES.into_iter().filter(|(name, ..)| settings.wants(name)) {
        let content = file(&values);
        let [few, many] = [100, 1].map(|count| {
            let add = |reader: Reader, at| reader.cost(rule(at, count), (1 + at / 100) as f64);
            (0..VALUES).step_by(count).fold(Reader::new(), add)
        });
        let read = |reader: &Reader| black_box(reader.parse(&content).expect("a map").grid);
        assert!(read(&few) == read(&many), "{name}: the grids differ");
        let [few, many] = best_of_both(settings, [&|| drop(read(&few)), &|| drop(read(&many))]);
        table.row(name, [Seconds(few), Seconds(many), Ratio(many / few)]);
    }
    table.finish_with_targets();
}

fn whole_range(first: usize, count: usize) -> String {
    if count == 1 { first.to_string() } else { format!("{first}..{}", first + count - 1) }
}

/// A character for private use, since letters would spell words.
fn symbol(value: usize) -> String {
    char::from_u32(0xf_0000 + value as u32).expect("a character").into()
}

fn text(values: &[usize], separator: &str, name: fn(usize) -> String) -> String {
    let line = |row: &[usize]| Vec::from_iter(row.iter().copied().map(name)).join(separator);
    Vec::from_iter(values.chunks(SIDE).map(line)).join("\n")
}

fn npy(values: &[usize], fraction: f64) -> Vec<u8> {
    let costs = values.iter().map(|&value| value as f64 + fraction).collect();
    files::npy_bytes(&Map { rows: SIDE, cols: SIDE, costs, kind: Default::default() })
}

fn tiled(values: &[usize]) -> Vec<u8> {
    let ids = text(values, ",", |value| value.to_string()).replace('\n', ",");
    files::tiled_json(SIDE, SIDE, &ids).into()
}
