//! The growing shark on large boards.

use leewave::forage::{Board, START_SIZE};
use leewave::generate;

use crate::table::Entry::{Ratio, Seconds, Text};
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
            let (ours, result) = best(settings, || simulate(&board));
            let (theirs, expected) = best(settings, || baselines::forage(&board, START_SIZE));
            assert_eq!(result, expected, "{name}: the meals and the total time");
            let meals = Text(result.0.to_string());
            table.row(name, [meals, Seconds(ours), Seconds(theirs), Ratio(theirs / ours)]);
        }
    }
    table.finish();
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
