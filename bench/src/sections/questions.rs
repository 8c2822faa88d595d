//! What the options cost: repair, a movement range and a radius.

use std::hint::black_box;

use leewave::{Cell, Grid, Moves, Options, Searcher};
use leewave_oracle::Rng;

use super::paths::time_paths;
use crate::Settings;
use crate::maps::{BenchMap, CITY, SMALL_CITY};
use crate::table::Entry::{Ratio, Seconds};
use crate::table::{Table, Target};
use crate::timing::{best, each, once};

const WALKERS: [(&str, Moves); 2] = [("4-way", Moves::Four), ("8-way", Moves::Eight)];

pub fn run(settings: &Settings) {
    let city = CITY.load();
    repair(settings, &city);
    range(settings, &city, &SMALL_CITY.load());
    radius(settings, &city);
}

fn repair(settings: &Settings, map: &BenchMap) {
    let note = format!("On {}, after toggling one random cell; the edits add up.", map.name);
    let columns = [
        ("field", None),
        ("new field", None),
        ("median repair", None),
        ("mean repair", None),
        ("gain at the median", Some(Target::AtLeast(50.0))),
    ];
    let mut table = Table::new("Repairing a field", &note, &columns);
    for (name, moves) in WALKERS {
        let (mut grid, options) = (map.grid.clone(), Options::new().moves(moves));
        let (target, mut searcher, mut rng) = (map.starts(1)[0], Searcher::new(), Rng::new(1));
        let mut new_field =
            |grid: &Grid| searcher.field_to(grid, target, &options).expect("a field");
        let (fresh, mut field) = best(settings, || new_field(&grid));
        let mut mender = Searcher::new();
        let mut toggle_and_repair = |_| {
            let cell = Cell::new(rng.below(grid.rows()), rng.below(grid.cols()));
            let wall = grid.is_free(cell) && cell != target;
            let edit = || grid.set_wall(cell, wall).and_then(|()| mender.repair(&grid, &mut field));
            let (seconds, repaired) = once(edit);
            repaired.map(|()| seconds).expect("a repair")
        };
        let mut times: Vec<f64> = (0..=2 * settings.queries).map(&mut toggle_and_repair).collect();
        let expected = new_field(&grid);
        let agree = |((cell, ours), (same, theirs)): ((Cell, f64), (Cell, f64))| {
            cell == same && (ours - theirs).abs() <= 1e-9 * theirs
        };
        assert_eq!(field.reachable(), expected.reachable(), "the repaired field's reach");
        assert!(field.iter().zip(expected.iter()).all(agree), "the repaired field's costs");
        times.sort_by(f64::total_cmp);
        let (median, mean) =
            (times[times.len() / 2], times.iter().sum::<f64>() / times.len() as f64);
        table.row(name, [Seconds(fresh), Seconds(median), Seconds(mean), Ratio(fresh / median)]);
    }
    table.finish_with_targets();
}

fn range(settings: &Settings, large: &BenchMap, small: &BenchMap) {
    let note = "A field with a cost limit of 10, and a pass over the cells that it reaches.";
    let columns = [
        ("field", None),
        (&small.name, None),
        (&large.name, None),
        ("large over small", Some(Target::AtMost(2.0))),
    ];
    let mut table = Table::new("A movement range", note, &columns);
    for (name, moves) in WALKERS {
        let options = Options::new().moves(moves).max_cost(10.0);
        let [small, large] = [small, large].map(|map| {
            let mut searcher = Searcher::new();
            let cover = |source| {
                let range = searcher.field(&map.grid, source, &options).expect("a field");
                range.iter().map(black_box).count()
            };
            each(settings, &map.starts(5 * settings.queries), cover).0
        });
        table.row(name, [Seconds(small), Seconds(large), Ratio(large / small)]);
    }
    table.finish_with_targets();
}

fn radius(settings: &Settings, map: &BenchMap) {
    let note = format!("On {}, over the queries that the wide walker can make.", map.name);
    let columns = [
        ("walker", None),
        ("first query", None),
        ("later queries", None),
        ("without a radius", None),
        ("with over without", Some(Target::AtMost(2.0))),
    ];
    let mut table = Table::new("Paths with a radius", &note, &columns);
    for ((name, moves), radius) in WALKERS.into_iter().flat_map(|it| [(it, 1.5), (it, 4.0)]) {
        let (slim, grid) = (Options::new().moves(moves), map.grid.clone());
        let wide = slim.clone().radius(radius);
        let mut searcher = Searcher::new();
        let mut is_possible = |&(from, to): &(Cell, Cell)| {
            searcher.path(&grid, from, to, &wide).expect("a valid query").found().is_some()
        };
        let mut queries = map.queries(2 * settings.queries);
        let (first, _) = once(|| is_possible(&queries[queries.len() / 2]));
        queries.retain(is_possible);
        let (with, _) = time_paths(settings, &grid, &queries, &wide);
        let (without, _) = time_paths(settings, &grid, &queries, &slim);
        let entries = [Seconds(first), Seconds(with), Seconds(without), Ratio(with / without)];
        table.row(&format!("{name}, radius {radius}"), entries);
    }
    table.finish_with_targets();
}
