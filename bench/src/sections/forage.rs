//! The growing shark on large boards.

use leewave::forage::{Board, START_SIZE};
use leewave::generate;
use leewave_oracle::{Rng, Shape};

use crate::table::Entry::{self, Ratio, Seconds, Text};
use crate::table::{Table, Target};
use crate::timing::best;
use crate::{Settings, baselines};

const SIDE: usize = 2000;

pub fn run(settings: &Settings) {
    let note = format!(
        "The whole simulation on a {SIDE}×{SIDE} board with fish of sizes 1 to 6, setup included."
    );
    let columns = [
        ("board", None),
        ("meals", None),
        ("leewave", None),
        ("queue BFS", None),
        ("vs BFS", Some(Target::Mean(3.0, 1.0))),
    ];
    let mut table = Table::new("Forage", &note, &columns);
    for (name, per_thousand) in [("50% fish", 500), ("2% fish", 20), ("0.1% fish", 1)] {
        if settings.wants(name) {
            let board = lively_board(SIDE, SIDE, SIDE * SIDE * per_thousand / 1000);
            table.row(name, race(settings, &board));
        }
    }
    table.finish();

    let note = "The same among fish that the shark never outgrows, on 1000×1000.";
    let columns = columns.map(|(name, target)| (name, target.and(Some(Target::Mean(5.0, 0.0)))));
    let mut table = Table::new("Forage among rocks", note, &columns);
    for (name, rocks, fish) in [
        ("10% rocks, 50% fish", Shape::Noise(0.1), 0.5),
        ("10% rocks, 0.1% fish", Shape::Noise(0.1), 0.001),
        ("rooms, 2% fish", Shape::Rooms, 0.02),
        ("one-cell maze, 2% fish", Shape::Maze, 0.02),
    ] {
        if settings.wants(name) {
            table.row(name, race(settings, &rocky_board(rocks, 1000, 1000, fish)));
        }
    }
    table.finish();
}

fn race(settings: &Settings, board: &Board) -> [Entry; 4] {
    let (ours, result) = best(settings, || simulate(board));
    let (theirs, expected) = best(settings, || baselines::forage(board, START_SIZE));
    assert_eq!(result, expected, "the meals and the total time");
    [Text(result.0.to_string()), Seconds(ours), Seconds(theirs), Ratio(theirs / ours)]
}

/// Fish of size 1 on this share of the cells between the rocks.
pub fn rocky_board(rocks: Shape, rows: usize, cols: usize, fish: f64) -> Board {
    let mut rng = Rng::new(1);
    let map = rocks.map(rows, cols, &mut rng);
    let number = |cell| if map.is_free(cell) { u32::from(rng.chance(fish)) } else { 1_000_000 };
    let mut numbers: Vec<u32> = map.cells().map(number).collect();
    numbers[map.index(rng.free_cell(&map))] = 9;
    Board::from_numbers(rows, cols, &numbers).expect("a board")
}

/// The first seed's board on which the shark is not walled in while it is small.
pub fn lively_board(rows: usize, cols: usize, fish: usize) -> Board {
    let boards = (1..).map(|seed| generate::board(rows, cols, fish, seed).expect("a board"));
    let thrives = |board: &Board| board.meals(START_SIZE).expect("meals").any(|meal| meal.size > 6);
    boards.take(100).find(thrives).expect("a board where the shark grows up")
}

/// The number of meals and the total time.
pub fn simulate(board: &Board) -> (usize, u64) {
    let meals = board.meals(START_SIZE).expect("meals");
    meals.fold((0, 0), |(count, _), meal| (count + 1, meal.time))
}
