//! The tables in the docs, held to the code.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use leewave::{
    Cell, CostRule, Direction, Error, Grid, Hex, Index, Moves, Options, Searcher, SlopeCost, Wrap,
};

use crate::runner::Verdict;

const START: Cell = Cell::new(0, 0);
const GOAL: Cell = Cell::new(3, 3);

fn in_crate(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The rows of the first table under a heading, its own headings first.
fn table(page: &str, heading: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(in_crate("../../docs").join(page)).expect("the page");
    let lines = text
        .lines()
        .skip_while(|line| !line.ends_with(heading))
        .skip_while(|line| !line.starts_with('|'));
    let rows =
        lines.take_while(|line| line.starts_with('|')).filter(|line| !line.starts_with("|--"));
    rows.map(|row| row.trim_matches('|').split('|').map(|entry| entry.trim().to_owned()).collect())
        .collect()
}

/// Adds what a row or a column of the table names, if that is a kind of grid or an option.
fn add(name: &str, (mut grid, options): (Grid, Options)) -> Result<(Grid, Options), Error> {
    Ok(match name {
        "Hexagons" => (grid.with_hex(Hex::OddR)?, options),
        "Wrap" => (grid.with_wrap(Wrap::Both)?, options),
        "Voxels" => (grid.with_layers(2)?, options),
        "Slopes" => {
            (grid.with_heights(&[0.0; 16])?, options.max_climb(1.0).slope_cost(SlopeCost::Tobler))
        }
        "Uneven cells" if grid.layers().is_some() => (grid.with_spacing((1.0, 2.0, 1.0))?, options),
        "Uneven cells" => (grid.with_spacing((2.0, 1.0))?, options),
        "Thin walls" => {
            (grid.set_edge(START, Cell::new(0, 1), Some(f64::INFINITY)).map(|()| grid)?, options)
        }
        "Links" => (grid.set_edge(START, GOAL, Some(1.0)).map(|()| grid)?, options),
        "Leaps" => (grid, options.steps([((0, 3), 1.0), ((3, 0), 1.0)])),
        "Zero costs" => (Grid::from_costs_with_zero(4, 4, &[0.0; 16])?, options),
        "`cost_rule`" => (grid, options.cost_rule(CostRule::Mean)),
        "`within`" => (grid, options.within(1)),
        "`closest`" => (grid, options.closest(true)),
        "`escape`" => (grid, options.escape(true)),
        "`unit`" => (grid, options.unit(2)),
        "`radius`" => (grid, options.radius(1.5)),
        "`inflate`" => (grid, options.inflate(2.0)),
        "`turn_cost`" => (grid, options.turn_cost(1.0)),
        "`fewest_turns`" => (grid, options.fewest_turns(true)),
        "`heading`" => (grid, options.turn_cost(1.0).heading(Direction::Up)),
        "Any angle" => (grid, options.moves(Moves::Any)),
        "Continuous" => (grid, options.moves(Moves::Continuous)),
        "`smooth`" => (grid, options.smooth(true)),
        "All cheapest paths" | "Flow" | "Direction" | "Index" | "Sight" => (grid, options),
        _ => panic!("the test does not know {name}"),
    })
}

fn ask(row: &str, column: &str) -> Result<(), Error> {
    let (grid, options) = add(row, add(column, (Grid::new(4, 4)?, Options::new()))?)?;
    let mut searcher = Searcher::new();
    match row {
        "All cheapest paths" => searcher.all_cheapest(&grid, START, GOAL, &options).map(drop),
        "Flow" => searcher.field_to(&grid, GOAL, &options)?.flow(&grid).map(drop),
        "Direction" => searcher.field_to(&grid, GOAL, &options)?.direction(&grid, &[]).map(drop),
        "Sight" => grid.visible(START, 2.0).map(drop),
        "Index" => Index::build(&grid, &options).map(drop),
        _ => searcher.path(&grid, START, GOAL, &options).map(drop),
    }
}

#[test]
fn what_works_with_what() {
    let rows = table("grids.md", "What works with what");
    assert!(rows.len() > 10);
    for row in &rows[1..] {
        for (column, entry) in rows[0].iter().zip(row).skip(1) {
            let seen = match ask(&row[0], column) {
                Ok(()) => "yes",
                Err(Error::BadOption { .. }) => "no",
                Err(other) => panic!("{} with {column}: {other}", row[0]),
            };
            assert_eq!(entry, seen, "{} with {column}", row[0]);
        }
    }
}

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => {
            entries.flat_map(|entry| sources(&entry.expect("an entry").path())).collect()
        }
        Err(_) => vec![path.to_owned()],
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty())
}

#[test]
fn modules_import_only_those_below_them() -> Verdict {
    let rows = table("architecture.md", "The engine's modules");
    let order: Vec<&str> = rows[1..].iter().flat_map(|row| words(&row[0])).collect();
    let mut ranks: HashMap<&str, usize> = order.iter().copied().zip(0..).collect();
    // A public name counts as the module that it comes from.
    let root = fs::read_to_string(in_crate("src/lib.rs"))?;
    for export in root.lines().filter_map(|line| line.strip_prefix("pub use ")) {
        let rank = ranks[words(export).next().ok_or("an empty export")?];
        ranks.extend(
            words(export)
                .filter(|word| word.starts_with(char::is_uppercase))
                .map(|name| (name, rank)),
        );
    }
    for file in sources(&in_crate("src")).into_iter().filter(|file| !file.ends_with("src/lib.rs")) {
        let within = file.strip_prefix(in_crate("src"))?.to_string_lossy().into_owned();
        let (own, text) =
            (ranks[words(&within).next().ok_or("no name")?], fs::read_to_string(&file)?);
        let code = text.split("#[cfg(test)]").next().unwrap_or_default().lines();
        let code: String = code.filter(|line| !line.trim_start().starts_with("//")).collect();
        for import in code.split("crate::").skip(1) {
            let list = import.strip_prefix('{').and_then(|list| list.split('}').next());
            for name in
                words(list.unwrap_or(import)).take(if list.is_some() { usize::MAX } else { 1 })
            {
                assert!(ranks.get(name).is_none_or(|&rank| rank >= own), "{within} imports {name}");
            }
        }
    }
    Ok(())
}
