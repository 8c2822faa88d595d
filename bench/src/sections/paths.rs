//! Single paths on one thread, with no index.

use std::hint::black_box;

use leewave::{Cell, Grid, Moves, Options, Searcher};

use crate::Settings;
use crate::baselines::{Bfs, Flat};
use crate::maps::{self, BenchMap};
use crate::table::Entry::{self, Ratio, Seconds};
use crate::table::{Table, Target};
use crate::timing::{assert_same_costs, each};

const NOTE: &str = "Mean time of a query, whole path returned, one thread, no index. A* is the \
    `pathfinding` crate's. \"Listed\" also writes every cell of the path into a new vector.";

pub fn four_way(settings: &Settings) {
    let mut columns = columns(Some(Target::Mean(50.0, 15.0)));
    columns.extend([("queue BFS", None), ("vs BFS", Some(Target::Mean(11.0, 2.0)))]);
    let mut table = Table::new("4-way paths", NOTE, &columns);
    for map in maps::six(settings) {
        let race = Race::run(settings, &map, Moves::Four);
        let flat = Flat::new(&map.grid);
        let mut bfs = Bfs::new(&flat);
        let queries = map.queries(settings.queries);
        let (queue, costs) = each(settings, &queries, |(from, to)| bfs.path(from, to));
        assert_same_costs(&map.name, &race.costs, &costs);
        let beside_bfs = [Seconds(queue), Ratio(queue / race.ours)];
        table.row(&map.name, race.entries().into_iter().chain(beside_bfs));
    }
    table.finish();
}

pub fn eight_way(settings: &Settings) {
    let target = Some(Target::Mean(70.0, 5.0));
    beside_astar(settings, "8-way paths", maps::six(settings), Moves::Eight, target);
}

pub fn among_scattered_walls(settings: &Settings) {
    let maps = [0.1, 0.2, 0.3].into_iter().map(maps::scattered);
    let title = "8-way paths among scattered walls";
    beside_astar(settings, title, maps, Moves::Eight, Some(Target::Mean(25.0, 0.0)));
}

pub fn weighted(settings: &Settings) {
    for (title, moves) in [
        ("Weighted 4-way paths (costs 1 to 9)", Moves::Four),
        ("Weighted 8-way paths (costs 1 to 9)", Moves::Eight),
    ] {
        let maps = maps::six(settings).map(BenchMap::weighted);
        beside_astar(settings, title, maps, moves, Some(Target::Mean(5.0, 0.0)));
    }
}

fn beside_astar(
    settings: &Settings,
    title: &str,
    maps: impl Iterator<Item = BenchMap>,
    moves: Moves,
    target: Option<Target>,
) {
    let mut table = Table::new(title, NOTE, &columns(target));
    for map in maps {
        table.row(&map.name, Race::run(settings, &map, moves).entries());
    }
    table.finish();
}

fn columns(target: Option<Target>) -> Vec<(&'static str, Option<Target>)> {
    vec![("map", None), ("leewave", None), ("listed", None), ("A*", None), ("vs A*", target)]
}

/// The mean time of leewave's search, and the cost of each query.
pub fn time_paths(
    settings: &Settings,
    grid: &Grid,
    queries: &[(Cell, Cell)],
    options: &Options,
) -> (f64, Vec<Option<f64>>) {
    let mut searcher = Searcher::new();
    each(settings, queries, |(from, to)| {
        let outcome = searcher.path(grid, from, to, options).expect("a valid query");
        black_box(outcome).found().map(|path| path.cost())
    })
}

struct Race {
    ours: f64,
    listed: f64,
    astar: f64,
    costs: Vec<Option<f64>>,
}

impl Race {
    fn run(settings: &Settings, map: &BenchMap, moves: Moves) -> Self {
        let (queries, options) = (map.queries(settings.queries), Options::new().moves(moves));
        let (ours, costs) = time_paths(settings, &map.grid, &queries, &options);
        let mut searcher = Searcher::new();
        let (listed, _) = each(settings, &queries, |(from, to)| {
            let path = searcher.path(&map.grid, from, to, &options).expect("a valid query").found();
            black_box(path.map(|path| path.cells().collect::<Vec<_>>()));
        });
        let flat = Flat::new(&map.grid);
        let (astar, theirs) = each(settings, &queries, |(from, to)| flat.astar(moves, from, to));
        assert_same_costs(&map.name, &costs, &theirs);
        Self { ours, listed, astar, costs }
    }

    fn entries(&self) -> [Entry; 4] {
        [
            Seconds(self.ours),
            Seconds(self.listed),
            Seconds(self.astar),
            Ratio(self.astar / self.ours),
        ]
    }
}
