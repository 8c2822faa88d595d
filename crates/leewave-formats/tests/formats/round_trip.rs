//! Any grid, written in any usual way, comes back: at once, or by one line of the refusal's advice.

use leewave::Cell;
use leewave_formats::{Map, Reader};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::sketch;

/// A wall, floor, the start and the goal, and the flag that a user would give for the wall.
const ALPHABETS: [([&str; 4], Option<&str>); 9] = [
    (["#", ".", "S", "E"], None),
    (["#", " ", "S", "E"], None),
    (["█", " ", "A", "B"], None),
    (["%", " ", "S", "G"], Some("%")),
    (["X", "O", "S", "F"], Some("X")),
    (["1", "0", "S", "E"], Some("1")),
    (["1", "0", "2", "3"], Some("1")),
    (["0", "1", "2", "3"], Some("0")),
    (["-1", "0", "1", "-2"], None),
];

const TITLES: [&str; 7] = [
    "",
    "Level one: the cellar\n",
    "Labyrinth\n\n",
    "The maze\n========\n",
    "ROWS COLS\n",
    "# ROWS COLS\n",
    "\n\n",
];
const FOOTERS: [&str; 4] = ["", "\n\n", "\nSolved in 1999\n", "(the end)\n"];

type Rows<'a> = [Vec<&'a str>];

fn lines(rows: &Rows, line: impl Fn(usize, &[&str]) -> String) -> String {
    rows.iter().enumerate().map(|(at, row)| line(at, row) + "\n").collect()
}

/// A cell as Python or JSON prints it.
fn literal(cell: &str, quote: char) -> String {
    match (cell.parse::<i32>(), cell, quote) {
        (Ok(_), ..) => cell.to_owned(),
        (_, "█", '"') => r#""\u2588""#.to_owned(),
        _ => format!("{quote}{cell}{quote}"),
    }
}

fn nested(rows: &Rows, quote: char, gap: &str, row_gap: &str) -> String {
    let row =
        |row: &Vec<&str>| row.iter().map(|cell| literal(cell, quote)).collect::<Vec<_>>().join(gap);
    format!("[[{}]]", rows.iter().map(row).collect::<Vec<_>>().join(&format!("]{row_gap}[")))
}

/// Every way to write the rows that keeps all their cells, by name, and whether it is loose text.
fn writings(rows: &Rows) -> Vec<(&'static str, bool, String)> {
    let cols = rows[0].len();
    let numbers = |from: usize, gap: &str| {
        (from..from + cols).map(|n| n.to_string()).collect::<Vec<_>>().join(gap)
    };
    let names = |quote: &str, gap: &str| {
        (1..=cols).map(|n| format!("{quote}V{n}{quote}")).collect::<Vec<_>>().join(gap)
    };
    let joined = |gap: &'static str| lines(rows, move |_, row| row.join(gap));
    let rule = format!("{}+\n", "+----".repeat(cols));
    let barred =
        |row: &[&str]| row.iter().map(|cell| format!("| {cell:>2} ")).collect::<String>() + "|";
    let mut all = vec![
        ("commas", true, joined(",")),
        ("commas and spaces", true, joined(", ")),
        ("semicolons", true, joined(";")),
        ("tabs", true, joined("\t")),
        ("quoted cells", true, lines(rows, |_, row| format!("\"{}\"", row.join("\",\"")))),
        (
            "to_csv",
            true,
            format!(
                ",{}\n{}",
                numbers(0, ","),
                lines(rows, |at, row| format!("{at},{}", row.join(",")))
            ),
        ),
        ("to_csv without an index", true, format!("{}\n{}", numbers(0, ","), joined(","))),
        ("named columns", true, format!("{}\n{}", names("", ","), joined(","))),
        (
            "write.csv",
            true,
            format!(
                "\"\",{}\n{}",
                names("\"", ","),
                lines(rows, |at, row| format!("\"{}\",{}", at + 1, row.join(",")))
            ),
        ),
        (
            "boxed",
            true,
            rule.clone() + &lines(rows, |_, row| format!("{}\n{}", barred(row), rule.trim_end())),
        ),
        (
            "Markdown",
            true,
            format!(
                "| {} |\n{}|\n{}",
                names("", " | "),
                "|---".repeat(cols),
                lines(rows, |_, row| barred(row))
            ),
        ),
        ("repr", false, nested(rows, '\'', ", ", ", ")),
        ("pprint", false, nested(rows, '\'', ", ", ",\n ")),
        ("NumPy's str", false, nested(rows, '\'', " ", "\n ")),
        (
            "NumPy's repr",
            false,
            format!(
                "array({}, shape=(9, 9), dtype='<U1')",
                nested(rows, '\'', ",\n        ", ",\n       ")
            ),
        ),
        ("indented JSON", false, nested(rows, '"', ",\n    ", ",\n  ")),
        (
            "JSON object",
            false,
            format!(
                r#"{{"name": "a", "start": [0, 0], "tags": ["old", "small"], "grid": {}}}"#,
                nested(rows, '"', ",", ",")
            ),
        ),
        (
            "C",
            false,
            format!(
                "int maze[9][9] = {}; // the maze\n",
                nested(rows, '\'', ", ", ",\n").replace('[', "{").replace(']', "}")
            ),
        ),
        (
            "printed rows",
            false,
            nested(rows, '\'', ", ", "\n").replace("[[", "[").replace("]]", "]"),
        ),
    ];
    if rows.iter().flatten().all(|cell| cell.chars().count() == 1) {
        let strings = rows.iter().map(|row| format!("\"{}\"", row.concat())).collect::<Vec<_>>();
        all.extend([
            ("plain", true, joined("")),
            ("indented", true, lines(rows, |_, row| format!("    {}", row.concat()))),
            ("spaced", true, joined(" ")),
            ("spaced and indented", true, lines(rows, |_, row| format!("    {}", row.join(" ")))),
            ("quoted rows", true, strings.join("\n") + "\n"),
            ("list of strings", false, format!("[\n  {}\n]", strings.join(",\n  "))),
        ]);
    }
    if rows.iter().flatten().all(|cell| cell.parse::<i32>().is_ok()) {
        let wide = |row: &[&str]| row.iter().map(|cell| format!("{cell:>3}")).collect::<String>();
        let exact = |row: &[&str]| {
            row.iter().map(|cell| format!("{cell}.000000000000000000e+00")).collect::<Vec<_>>()
        };
        all.extend([
            ("savetxt", true, lines(rows, |_, row| exact(row).join(" "))),
            ("aligned", true, lines(rows, |_, row| wide(row))),
            (
                "to_string",
                true,
                format!(
                    "   {}\n{}",
                    numbers(0, "  "),
                    lines(rows, |at, row| format!("{at}{}", wide(row)))
                ),
            ),
            (
                "write.table",
                true,
                format!(
                    "{}\n{}",
                    names("\"", " "),
                    lines(rows, |at, row| format!("\"{}\" {}", at + 1, row.join(" ")))
                ),
            ),
            (
                "R's print",
                true,
                format!(
                    "     [,{}]\n{}",
                    numbers(1, "] [,"),
                    lines(rows, |at, row| format!("[{},]{}", at + 1, wide(row)))
                ),
            ),
            ("MATLAB", false, format!("M = [{}];", joined(" ").trim_end().replace('\n', "; "))),
            ("tuples", false, nested(rows, '\'', ", ", ", ").replace('[', "(").replace(']', ")")),
        ]);
    }
    all
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("LEEWAVE_CASES").map_or(1, |times| times.parse().unwrap()) * 100,
        rng_seed: RngSeed::Fixed(14),
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_writing_gives_the_grid_back(
        (symbols, wall_flag) in prop::sample::select(&ALPHABETS[..]),
        (rows, cols) in (3..9_usize, 3..9_usize),
        walls in prop::collection::vec(prop::bool::weighted(0.35), 64),
        is_walled: bool,
        ends in prop::array::uniform2(any::<prop::sample::Index>()),
        title in prop::sample::select(&TITLES[..]),
        footer in prop::sample::select(&FOOTERS[..]),
        gives_flag: bool,
    ) {
        let is_rim = |at: usize| at < cols || at >= (rows - 1) * cols || (at % cols).is_multiple_of(cols - 1);
        let mut kinds: Vec<usize> = (0..rows * cols).map(|at| usize::from(!(walls[at] || is_walled && is_rim(at)))).collect();
        let ends = ends.map(|end| end.index(rows * cols));
        (kinds[ends[0]], kinds[ends[1]]) = (2, 3);
        // With too few walls or too little floor, nobody could tell them from the marks.
        prop_assume!(ends[0] != ends[1] && [0, 1].iter().all(|kind| kinds.iter().filter(|k| *k == kind).count() > 2));
        // Nor could they tell two spaced columns on a blank floor from three plain ones.
        prop_assume!((0..cols).filter(|col| kinds.iter().skip(*col).step_by(cols).any(|&kind| kind != 1)).count() > 2);
        let cells: Vec<Vec<&str>> = kinds.chunks(cols).map(|row| row.iter().map(|&kind| symbols[kind]).collect()).collect();
        let drawn = |row: &[usize]| row.iter().map(|&kind| if kind == 0 { '#' } else { '.' }).collect::<String>();
        let expected = kinds.chunks(cols).map(drawn).collect::<Vec<_>>().join("/");
        let [start, goal] = ends.map(|at| vec![Cell::new(at / cols, at % cols)]);
        let is_right = |map: &Map| sketch(&map.grid) == expected && map.starts == start && map.goals == goal;

        let reader = wall_flag.filter(|_| gives_flag).into_iter().fold(Reader::new().wants_ends(true, true), Reader::wall);
        let title = title.replace("ROWS COLS", &format!("{rows} {cols}"));
        for (name, is_loose, body) in writings(&cells) {
            let text = if is_loose { format!("{title}{body}{footer}") } else { body };
            let read = reader.parse(text.as_bytes());
            let advice = match &read {
                Ok(map) if is_right(map) => continue,
                Ok(map) => map.ends(&[], &[]).err().map(|error| error.advice().to_vec()),
                Err(error) => Some(error.advice().to_vec()),
            };
            let advice = advice.unwrap_or_default();
            let cures = |advice| reader.clone().follow(advice).parse(text.as_bytes()).is_ok_and(|map| is_right(&map));
            let outcome = read.map(|map| sketch(&map.grid)).map_err(|error| error.to_string());
            let shown: Vec<_> = advice.iter().map(ToString::to_string).collect();
            prop_assert!(advice.iter().any(cures), "{name}:\n{text}\ngave {outcome:?} and {shown:?}, not {expected}");
        }
    }
}
