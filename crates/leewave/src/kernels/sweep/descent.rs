//! Walks back from a goal on the flat grid, in the tiles' own numbers.
//!
//! Over rough ground a path turns at random, so each step tests all its moves without a branch.

use super::lane::{Lane, SIDE};
use super::scale::Scale;
use super::tiles::{Tile, TileStore};
use crate::error::Result;
use crate::space::{Flat, PathBuilder};
use crate::{Cell, Direction};

/// Writes the way from `goal` down to a total of 0, going straight where it can. Returns false if
/// it finds none.
pub(super) fn run<L: Lane + Into<u32>>(
    store: &TileStore<L>,
    (flat, scale): (Flat, Scale),
    goal: Cell,
    builder: &mut PathBuilder,
) -> Result<bool> {
    let lengths = [scale.straight as u64, scale.diagonal as u64];
    let (mut cell, mut total, mut heading) = (goal, store.value(goal) as u64, 0);
    builder.begin(goal);
    while total > 0 {
        // Every move lies inside some tile, but only one that made it need have its start's total.
        let before = total;
        for (tile, mut inside) in store.holders(cell) {
            loop {
                let ways = match flat.has_diagonals() {
                    true => downhill::<L, 8>(flat, lengths, tile, [cell, inside], total),
                    false => downhill::<L, 4>(flat, lengths, tile, [cell, inside], total),
                };
                if ways == 0 {
                    break;
                }
                let straight = ways & 1 << heading;
                heading = (straight | ways << 8).trailing_zeros() as usize % 8;
                let way = Direction::ALL[heading];
                (cell, inside) = (cell.step(way), inside.step(way));
                total = tile.totals.0[inside.row % SIDE][inside.col % SIDE].into().into();
                builder.push(cell)?;
            }
            if total < before {
                break;
            }
        }
        if total == before {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A bit for each direction in which the tile has a cell that gives this one its `total`.
#[inline(always)]
fn downhill<L: Lane + Into<u32>, const WAYS: usize>(
    flat: Flat,
    lengths: [u64; 2],
    tile: &Tile<L>,
    [cell, inside]: [Cell; 2],
    total: u64,
) -> u32 {
    let (mut ways, mut free, mut costs) = (0, 0, [1; WAYS]);
    if let Some(table) = flat.costs {
        let (index, cols) = (flat.shape.index(cell), flat.shape.cols as isize);
        costs = match flat.backward {
            false => [table.whole([index])[0]; WAYS],
            true => table.whole(std::array::from_fn(|way| {
                let (down, right) = Direction::ALL[way].offset();
                index.wrapping_add_signed(down * cols + right)
            })),
        };
    }
    for (way, cost) in costs.into_iter().enumerate() {
        let Cell { row, col } = inside.step(Direction::ALL[way]);
        let there = tile.totals.0[row % SIDE][col % SIDE];
        let fits = u64::from(there.into()) + u64::from(cost) * lengths[way / 4] == total;
        ways |= u32::from(fits & ((row | col) < SIDE)) << way;
        if WAYS > 4 && way < 4 {
            free |= u32::from(tile.free.0[row % SIDE] >> (col % SIDE) & 1) << way;
        }
    }
    // Each diagonal's bit, from those of the two straight moves beside it.
    let vertical = (free & 3) << 4 | (free & 3) << 6;
    let horizontal = (free & 12) << 2 | (free & 8) << 3 | (free & 4) << 5;
    ways & (0xf | flat.corners.passes(vertical, horizontal))
}
