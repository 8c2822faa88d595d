//! Which cost rule a cell gets, among few rules and among thousands.

use leewave::Cell;
use leewave_formats::{Format, Reader};
use proptest::prelude::*;

use crate::{reads, refuses};

/// The first rule costs 2, the second 3, and so on.
fn priced<T: Into<String>>(values: impl IntoIterator<Item = T>) -> Reader {
    let add = |reader: Reader, (value, cost)| reader.cost(value, f64::from(cost));
    values.into_iter().zip(2_u32..).fold(Reader::new(), add)
}

#[test]
fn the_last_rule_that_covers_a_number_wins() {
    let numbers = "-0 1 2 2.5 3 4 9\n";
    reads(&priced(["0..4", "2..3", "2.5"]), numbers, "(2)(2)(3)(4)(3)(2).");
    reads(&priced(["2.5", "2..3", "0..4"]), numbers, "(4)(4)(4)(4)(4)(4).");
    reads(&priced(["..2", "3..", "*", "*", "0"]), numbers, "(6)(2)(2)(5)(3)(3)(3)");
    reads(&priced(["2", "4"]).free("1"), numbers, "#.(2)##(3)#");
    reads(&priced(["1..4"]).wall("2"), numbers, ".(2)#(2)(2)(2).");
}

#[test]
fn a_rule_may_price_what_is_no_finite_number() {
    reads(&priced(["nan", "NA", "5.."]).costs(true), "nan inf 7 1\n", "(3)(4)(4).");
    refuses(&priced(["-inf..inf"]).costs(true), "nan 7 1\n", "cell 0,0 costs nan");
}

#[test]
fn the_last_bad_rule_is_the_one_refused() {
    refuses(&priced(["4..3", "x", "1"]), "1 2\n2 1\n", "'x' is not one");
    refuses(&priced(["x", "4..3", "1"]), "1 2\n2 1\n", "the range '4..3' is empty");
}

#[test]
fn the_last_rule_wins_among_characters_and_words() {
    reads(&priced(["~^é3", "^", "2..4", "4"]), "~^é234.\n", "(2)(3)(2)(4)(4)(5).");
    let words = "mud,10,m\n2.5,11,mud\n";
    reads(&priced(["m", "mud", "10", "2..20", "1.1e1"]), words, "(3)(5)(2)/(5)(6)(3)");
}

#[test]
fn ten_thousand_rules_each_price_their_own_value() {
    type Name = fn(u32) -> String;
    let names: [(Name, &str); 4] = [
        (|at| at.to_string(), ","),
        (|at| format!("{at}.25"), " "),
        (|at| format!("k{at}"), ","),
        (|at| char::from_u32(0x4e00 + at).unwrap().into(), ""),
    ];
    for (name, separator) in names {
        let shuffled = Vec::from_iter((0..10_000).map(|at| at * 7919 % 10_000));
        let line = |row: &[u32]| Vec::from_iter(row.iter().copied().map(name)).join(separator);
        let text = Vec::from_iter(shuffled.chunks(100).map(line)).join("\n");
        let grid = priced((0..10_000).map(name)).parse(text.as_bytes()).unwrap().grid;
        for (at, value) in shuffled.into_iter().enumerate() {
            let cost = grid.cost(Cell::new(at / 100, at % 100));
            assert_eq!(cost, Some(f64::from(value + 2)), "{}", name(value));
        }
    }
}

/// Numbers that often meet, are next to each other, or lie far out.
fn number() -> impl Strategy<Value = f64> {
    let far = [-0.0, 5e-324, -5e-324, -3.4e38, f64::MIN, f64::MAX, f64::INFINITY, -f64::INFINITY];
    let whole = || (-9..9).prop_map(f64::from);
    prop_oneof![
        4 => whole(),
        1 => whole().prop_map(f64::next_up),
        1 => whole().prop_map(f64::next_down),
        2 => -9.0..9.0,
        1 => prop::sample::select(far.to_vec()),
    ]
}

proptest! {
    #[test]
    fn any_ranges_price_as_a_search_along_them_does(
        ends in prop_oneof![0..6_usize, 0..400_usize].prop_flat_map(|count| {
            prop::collection::vec((number(), prop::option::weighted(0.2, number())), count)
        }),
        values in prop::collection::vec(number().prop_filter("finite", |it| it.is_finite()), 40),
    ) {
        let range = |&(one, other): &(f64, Option<f64>)| {
            one.min(other.unwrap_or(one))..=one.max(other.unwrap_or(one))
        };
        let ranges = Vec::from_iter(ends.iter().map(range));
        let reader = priced(ranges.iter().map(|it| format!("{:e}..{:e}", it.start(), it.end())));
        let text = Vec::from_iter(values.iter().map(|value| format!("{value:e}"))).join(" ");
        let reader = reader.cost("*", 0.5).format(Format::Matrix).lines(1..=1);
        let grid = reader.parse(text.as_bytes()).unwrap().grid;
        for (col, value) in values.iter().enumerate() {
            let last = ranges.iter().rposition(|range| range.contains(value));
            let expected = last.map_or(0.5, |at| at as f64 + 2.0);
            prop_assert_eq!(grid.cost(Cell::new(0, col)), Some(expected), "{}", value);
        }
    }
}
