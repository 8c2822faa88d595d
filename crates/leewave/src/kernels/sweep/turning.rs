//! The kernel of the sweep for four moves with a cost for each turn.
//!
//! A tile still keeps one total a cell: the least, whichever way it was entered. The heading lives
//! only in the *runs* that a pass carries down and up the rows:
//!
//! ```text
//! run   = min(run, total of the row before + turn) + step
//! total = min(total, run)
//! ```
//!
//! Tiles exchange runs, not totals, so going straight across a side costs no turn. A start's total
//! lies one turn below 0, which makes its first heading free.

use fearless_simd::Simd;

use super::lane::{Lane, Lanes, Square, transpose};
use super::row::{Lowering, Row};
use super::steps::{Between, Layout, Steps};
use super::tiles::{PITCH, Tile};

/// Settles the tile, and returns the runs that leave it: up, down, left and right.
#[inline(always)]
pub(super) fn settle<S: Simd, L: Lane>(
    simd: S,
    tile: &mut Tile<L>,
    turned: &mut Square<L>,
    steps: &Steps<L>,
    turn: L,
) -> [[Lanes<L>; 2]; 2] {
    debug_assert!(steps.layout != Layout::Leaving);
    let (edges, _) = tile.edges.as_chunks_mut::<2>();
    let (mut totals, mut turned) = (&mut tile.totals, turned);
    let mut leaving = [[[L::UNREACHED; _]; 2]; 2];
    for round in 0.. {
        let axis = round % 2;
        let moves = steps.between(if axis == 0 { &steps.vertical } else { &steps.horizontal });
        if !pass(simd, totals, moves, Row::splat(simd, turn), &mut edges[axis], &mut leaving[axis])
            && round > 0
        {
            break;
        }
        transpose(simd, totals, turned);
        (totals, turned) = (turned, totals);
    }
    leaving
}

/// Carries runs down and up from those `entering` at the first and the last row, and says whether
/// any total fell.
#[inline(always)]
fn pass<S: Simd, L: Lane>(
    simd: S,
    totals: &mut Square<L>,
    [down, up]: Between<L>,
    turn: Row<S, L>,
    entering: &mut [Lanes<L>; 2],
    leaving: &mut [Lanes<L>; 2],
) -> bool {
    let (mut falling, mut rising) = (Row::load(simd, &entering[0]), Row::load(simd, &entering[1]));
    let mut lowering = Lowering::new(simd);
    for (row, down) in down.iter().enumerate() {
        falling = falling.min(turning(simd, &totals.0[row], turn)).plus(Row::load(simd, down));
        lowering.offer(&mut totals.0[row + 1], falling);
        let row = PITCH - 1 - row;
        rising =
            rising.min(turning(simd, &totals.0[row + 1], turn)).plus(Row::load(simd, &up[row]));
        lowering.offer(&mut totals.0[row], rising);
    }
    for (side, run) in [rising, falling].into_iter().enumerate() {
        let by_turning = turning(simd, &totals.0[side * PITCH], turn);
        run.min(by_turning).store(&mut leaving[side]);
        // Stops the neighbour from offering back runs that this tile can already match.
        Row::load(simd, &entering[side]).min(by_turning).store(&mut entering[side]);
    }
    lowering.any()
}

/// The runs that begin with a turn on this line.
#[inline(always)]
fn turning<S: Simd, L: Lane>(simd: S, totals: &Lanes<L>, turn: Row<S, L>) -> Row<S, L> {
    Row::load(simd, totals).plus(turn).min(Row::splat(simd, L::UNREACHED))
}
