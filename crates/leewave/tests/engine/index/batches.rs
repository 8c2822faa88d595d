//! Batches with a given index, and with one of their own.

use std::ops::ControlFlow;

use leewave::{Batch, Cell, Error, Grid, Index, IndexError, Moves, Options};
use leewave_oracle::{Map, Rng, Shape, Terrain};

const EIGHT: Options = Options::new().moves(Moves::Eight);

fn maze_and_pairs() -> (Map, Vec<(Cell, Cell)>) {
    let mut rng = Rng::new(1);
    let map = Shape::WideMaze.map(120, 120, &mut rng);
    let pairs = (0..300).map(|_| (rng.free_cell(&map), rng.cell(&map))).collect();
    (map, pairs)
}

/// Whether a batch that is told of this many queries builds an index.
fn builds(grid: &Grid, options: &Options, sample: &[(Cell, Cell)], queries: usize) -> bool {
    let (mut batch, mut reported) = (Batch::new(grid, options).expect("a batch"), false);
    let note = |_| {
        reported = true;
        ControlFlow::Continue(())
    };
    batch.plan(sample, queries, note).expect("a plan");
    let unplanned = Batch::new(grid, options).and_then(|mut batch| batch.costs(sample));
    assert_eq!(batch.costs(sample), unplanned);
    assert_eq!(batch.method().starts_with("index"), reported);
    reported
}

#[test]
fn a_plan_builds_an_index_only_when_it_repays() {
    let (map, pairs) = maze_and_pairs();
    let (grid, many) = (map.grid(), 100_000);
    let short: Vec<_> = pairs.iter().map(|&(from, _)| (from, from)).collect();
    assert!(builds(&grid, &EIGHT, &pairs, many));
    assert!(builds(&grid, &EIGHT.max_cost(150.0), &pairs, 10 * many));
    assert!(!builds(&grid, &EIGHT, &pairs[..20], 20));
    assert!(!builds(&grid, &EIGHT, &short, many));
    assert!(!builds(&grid, &EIGHT.turn_cost(1.0), &pairs[..5], many));
    let open = Shape::Noise(0.0).map(120, 120, &mut Rng::new(1));
    let terrain = Terrain::Digits.cover(open, &mut Rng::new(1)).grid();
    assert!(builds(&terrain, &EIGHT, &pairs, many));
    assert!(!builds(&terrain, &EIGHT, &pairs[..20], 20));
    assert!(!builds(&terrain, &EIGHT, &short, many));

    let mut batch = Batch::new(&grid, &EIGHT).expect("a batch");
    assert_eq!(batch.plan(&pairs, many, |_| ControlFlow::Break(())), Err(Error::Cancelled));
}

#[test]
fn a_given_index_is_checked_and_answers_alike_on_any_threads() {
    let (map, pairs) = maze_and_pairs();
    let grid = map.grid();
    let index = Index::build(&grid, &EIGHT).expect("an index");
    let batch =
        |grid, options: &Options| Batch::new(grid, options).and_then(|batch| batch.index(&index));
    let [alone, together] =
        [1, 3].map(|threads| batch(&grid, &EIGHT)?.threads(threads).summaries(&pairs));
    assert_eq!(alone, together);
    let costs = alone.map(|all| all.iter().map(|it| it.map(|summary| summary.cost)).collect());
    assert_eq!(costs, batch(&grid, &EIGHT).and_then(|mut batch| batch.costs(&pairs)));
    assert_eq!(costs, Batch::new(&grid, &EIGHT).and_then(|mut batch| batch.costs(&pairs)));

    let (open, four) = (Grid::new(120, 120).expect("a grid"), Options::new());
    assert_eq!(batch(&open, &EIGHT).err(), Some(IndexError::OtherMap.into()));
    assert!(matches!(batch(&grid, &four), Err(Error::Index(IndexError::OtherRules { .. }))));
}
