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

use super::frontier::Improved;
use super::lane::{Lane, Lanes, Square};
use super::row::{Lowering, Row};
use super::steps::{Between, Steps};
use super::tiles::{PITCH, TileStore};
use super::transpose::transpose;
use crate::Direction;
use crate::error::Result;
use crate::util::memory;

/// Settles a tile with the runs that leave its neighbours, and finds which of its own are new.
#[inline(always)]
pub(super) fn visit<S: Simd, L: Lane>(
    simd: S,
    store: &mut TileStore<L>,
    index: usize,
    (turned, steps): (&mut Square<L>, &Steps<L>),
    turn: L,
    improved: &mut Improved<L>,
) -> Result<()> {
    let (slot, turn) = (store.tiles[index].slot(), Row::splat(simd, turn));
    let len = store.touched().len() + 1;
    let missing = len - store.runs.len();
    memory::reserve(&mut store.runs, missing)?;
    store.runs.resize(len, [[L::UNREACHED; _]; 4]);
    let (mut entering, mut known) = ([[L::UNREACHED; _]; 4], store.edges(slot));
    for (side, neighbour) in store.neighbours(slot).into_iter().enumerate() {
        entering[side] = store.runs[neighbour][side ^ 1];
        // The neighbour has been offered the earlier runs, and can begin its own with a turn.
        let offered = Row::load(simd, &store.runs[index][side]);
        turning(simd, &known[side], turn).min(offered).store(&mut known[side]);
    }
    let tile = &mut store.tiles[index];
    store.runs[index] = settle(simd, &mut tile.totals, &entering, turned, steps, turn);
    tile.columns = [turned.0[0], turned.0[PITCH]];
    improved.find(simd, store.runs[index].each_ref(), known.each_ref());
    Ok(())
}

/// Returns the runs that leave the tile, and leaves its transposed totals in `turned`.
#[inline(always)]
fn settle<'a, S: Simd, L: Lane>(
    simd: S,
    mut totals: &'a mut Square<L>,
    entering: &[Lanes<L>; 4],
    mut turned: &'a mut Square<L>,
    steps: &Steps<L>,
    turn: Row<S, L>,
) -> [Lanes<L>; 4] {
    debug_assert!(steps.entered_walls().is_none());
    let (edges, _) = entering.as_chunks::<2>();
    let mut leaving = [[[L::UNREACHED; _]; 2]; 2];
    for round in 0.. {
        let axis = round % 2;
        let moves = steps.between(Direction::ALL[2 * axis]);
        if !pass(simd, totals, moves, turn, &edges[axis], &mut leaving[axis]) && round > 0 {
            break;
        }
        transpose(simd, totals, turned);
        (totals, turned) = (turned, totals);
    }
    [leaving[0][0], leaving[0][1], leaving[1][0], leaving[1][1]]
}

/// Carries runs down and up from those `entering` at the first and the last row, and says whether
/// any total fell.
#[inline(always)]
fn pass<S: Simd, L: Lane>(
    simd: S,
    totals: &mut Square<L>,
    [up, down]: Between<L>,
    turn: Row<S, L>,
    entering: &[Lanes<L>; 2],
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
        run.min(turning(simd, &totals.0[side * PITCH], turn)).store(&mut leaving[side]);
    }
    lowering.any()
}

/// The runs that begin with a turn on this line.
#[inline(always)]
fn turning<S: Simd, L: Lane>(simd: S, totals: &Lanes<L>, turn: Row<S, L>) -> Row<S, L> {
    Row::load(simd, totals).plus(turn).min(Row::splat(simd, L::UNREACHED))
}
