//! Walls or fish, scattered evenly.

use super::random::{Rng, Sampler};
use crate::error::Result;
use crate::forage::{Board, SHARK};
use crate::util::memory;
use crate::util::sort::Sort;
use crate::{Cell, Grid, Shape};

/// The biggest fish on a generated board, as in the original puzzle.
const BIGGEST_FISH: usize = 6;

/// A grid with exactly `walls` walls, on cells chosen evenly from all but `keep_free`.
///
/// # Errors
/// [`Error::TooMany`](crate::Error::TooMany) if they do not fit, and [`Error::OutOfRange`](crate::Error::OutOfRange) for a cell of `keep_free`.
pub fn field(
    rows: usize,
    cols: usize,
    walls: usize,
    keep_free: &[Cell],
    seed: u64,
) -> Result<Grid> {
    field_from(rows, cols, walls, &sorted_cells(rows, cols, keep_free)?, &mut Rng::new(seed))
}

/// Checks the size and the cells, and returns them in order without repeats.
pub(super) fn sorted_cells(rows: usize, cols: usize, cells: &[Cell]) -> Result<Vec<Cell>> {
    Grid::check_size(rows, cols)?;
    cells.iter().try_for_each(|&cell| Shape::flat(rows, cols).check(cell))?;
    let mut sorted = memory::copy(cells)?;
    sorted.order();
    sorted.dedup();
    Ok(sorted)
}

/// `kept` lists the cells to keep free, as [`sorted_cells`] returns them.
pub(super) fn field_from(
    rows: usize,
    cols: usize,
    walls: usize,
    kept: &[Cell],
    rng: &mut Rng,
) -> Result<Grid> {
    let mut sampler = Sampler::new("walls", walls, rows * cols - kept.len())?;
    let mut kept = kept.iter().peekable();
    Grid::from_fn(rows, cols, |cell| kept.next_if_eq(&&cell).is_none() && sampler.takes_next(rng))
}

/// A forage board with one shark and exactly `fish` fish, of sizes 1 to 6, all placed evenly.
///
/// # Errors
/// [`Error::TooMany`](crate::Error::TooMany) if they do not fit.
pub fn board(rows: usize, cols: usize, fish: usize, seed: u64) -> Result<Board> {
    let cells = Grid::check_size(rows, cols)?;
    let mut sampler = Sampler::new("fish", fish, cells - 1)?;
    let mut rng = Rng::new(seed);
    let shark = rng.below(cells);
    let numbers = memory::collect((0..cells).map(|at| {
        if at == shark {
            SHARK
        } else if sampler.takes_next(&mut rng) {
            1 + rng.below(BIGGEST_FISH) as u32
        } else {
            0
        }
    }))?;
    Board::from_vec(rows, cols, numbers)
}
