//! Paths from an index, and what the index costs to build, keep and load.

use std::hint::black_box;

use leewave::{Batch, Index, Moves, Options, Searcher};

use super::paths::time_paths;
use crate::Settings;
use crate::baselines::Flat;
use crate::maps::{self, BenchMap};
use crate::table::Entry::{self, Bytes, Ratio, Seconds, Text};
use crate::table::{Table, Target};
use crate::timing::{assert_same_costs, best, each};

/// A build may take as long as this many of the crate's A* queries on the city map.
const QUERIES_A_BUILD: f64 = 200.0;
const BYTES_A_CELL: f64 = 64.0;

/// The size of the batch that is timed on one thread and on two, as a multiple of the queries.
const BATCH_PER_QUERY: usize = 200;

pub fn run(settings: &Settings) {
    let city = maps::CITY.load();
    let allowed = QUERIES_A_BUILD * time_astar(settings, &city, Moves::Eight).0;
    for (moves, name) in [(Moves::Eight, "8-way"), (Moves::Four, "4-way")] {
        let is_eight = moves == Moves::Eight;
        let note = "Mean time of a query on one thread. \"Path\" returns the whole path; \"search\" \
            is leewave without the index, and A* is the `pathfinding` crate's. \"Whole file\" is a \
            path for every row of the scenario, so that less of the index stays in the caches.";
        let columns = [
            ("map", None),
            ("method", None),
            ("path", None),
            ("whole file", None),
            ("cost only", None),
            ("search", None),
            (
                "vs search",
                Some(if is_eight { Target::AtLeast(1.0) } else { Target::Mean(5.0, 0.0) }),
            ),
            ("A*", None),
            ("vs A*", is_eight.then_some(Target::Mean(700.0, 0.0))),
            ("two threads", None),
        ];
        let mut table = Table::new(&format!("{name} paths from an index"), note, &columns);
        let mut expenses = Vec::new();
        for map in maps::six(settings) {
            let (build, index) = best(settings, || {
                Index::build(&map.grid, &Options::new().moves(moves)).expect("an index")
            });
            let (saved, entries) = queries(settings, &map, &index, moves);
            table.row(&map.name, entries);
            expenses
                .push((map.name.clone(), expense(settings, &map, &index, [build, allowed, saved])));
        }
        table.finish();

        let note = "\"Allowed\" is the time of 200 of the crate's 8-way A* queries on the city map, \
            and 64 bytes a cell. Loading is reading the file and `Index::from_bytes`, beside \
            reading it and taking its CRC-32. The build is repaid after the last column's queries.";
        let columns = [
            ("map", None),
            ("build", None),
            ("of allowed", Some(Target::AtMost(1.0))),
            ("size", None),
            ("of allowed", Some(Target::AtMost(1.0))),
            ("load", None),
            ("over reading", Some(Target::AtMost(3.0))),
            ("break-even", None),
        ];
        let mut table = Table::new(&format!("What the {name} indexes take"), note, &columns);
        expenses.into_iter().for_each(|(map, entries)| table.row(&map, entries));
        table.finish_with_targets();
    }
}

fn time_astar(settings: &Settings, map: &BenchMap, moves: Moves) -> (f64, Vec<Option<f64>>) {
    let flat = Flat::new(&map.grid);
    each(settings, &map.queries(settings.queries), |(from, to)| flat.astar(moves, from, to))
}

/// The seconds that the index saves on a query, and the row that shows it.
fn queries(settings: &Settings, map: &BenchMap, index: &Index, moves: Moves) -> (f64, [Entry; 9]) {
    let (grid, options, queries) = (&map.grid, index.options(), map.queries(settings.queries));
    let mut searcher = Searcher::new();
    let [(path, costs), (whole_file, _)] = [&queries, &map.scenario].map(|queries| {
        each(settings, queries, |(from, to)| {
            let outcome = searcher.indexed_path(grid, index, from, to, options);
            black_box(outcome.expect("a valid query")).found().map(|path| path.cost())
        })
    });
    let (cost, alone) = each(settings, &queries, |(from, to)| {
        searcher.indexed_cost(grid, index, from, to).expect("a valid query")
    });
    let (search, searched) = time_paths(settings, grid, &queries, options);
    let (astar, theirs) = time_astar(settings, map, moves);
    for ours in [costs, alone, searched] {
        assert_same_costs(&map.name, &ours, &theirs);
    }
    let pairs: Vec<_> =
        map.scenario.iter().copied().cycle().take(BATCH_PER_QUERY * settings.queries).collect();
    let [one, two] = [1, 2].map(|threads| {
        let batch = Batch::new(grid, options).and_then(|batch| batch.index(index));
        let mut batch = batch.expect("a batch").threads(threads);
        best(settings, || batch.summaries(&pairs).expect("valid queries")).0
    });
    let method = index.method().trim_start_matches("index: ");
    let entries = [
        Text(method.to_owned()),
        Seconds(path),
        Seconds(whole_file),
        Seconds(cost),
        Seconds(search),
        Ratio(search / path),
        Seconds(astar),
        Ratio(astar / path),
        Ratio(one / two),
    ];
    (if method == "none" { 0.0 } else { search - path }, entries)
}

fn expense(
    settings: &Settings,
    map: &BenchMap,
    index: &Index,
    [build, allowed, saved]: [f64; 3],
) -> [Entry; 7] {
    let file = tempfile::NamedTempFile::new().expect("a temporary file");
    std::fs::write(&file, index.to_bytes().expect("the stored form")).expect("room for the file");
    let read = || std::fs::read(&file).expect("the file");
    let (reading, _) = best(settings, || crc32fast::hash(&read()));
    let (load, _) =
        best(settings, || Index::from_bytes(&read(), &map.grid).expect("an index").size());
    let (size, cells) = (index.size() as f64, (map.grid.rows() * map.grid.cols()) as f64);
    [
        Seconds(build),
        Ratio(build / allowed),
        Bytes(size),
        Ratio(size / (BYTES_A_CELL * cells)),
        Seconds(load),
        Ratio(load / reading),
        Text(if saved > 0.0 { format!("{:.0}", build / saved) } else { "never".to_owned() }),
    ]
}
