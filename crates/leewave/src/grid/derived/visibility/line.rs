//! Line of sight, tested on the packed rows.
//!
//! A line may graze a wall. It may not enter one, run in the seam between two, or touch a point
//! where two meet only diagonally.

use std::ops::Range;

use super::point::Point;
use super::runs::all_free;
use crate::Cell;
use crate::util::bits::BitGrid;

/// Whether a centre or an outer corner of a wall sees the centre of a cell.
///
/// Such a line never runs along a cell's side. So it is legal if, in each row, the cells that it
/// enters are free, and it passes from row to row without touching two diagonal walls.
pub(crate) fn sees(free: &BitGrid, from: Point, to: Cell) -> bool {
    let to = Point::centre(to);
    let (left, right) = if from.x <= to.x { (from, to) } else { (to, from) };
    let (offset, last) = (right - left, right.cell_toward(left - right));
    let first = left.cell_toward(offset);
    if first.row == last.row {
        return all_free(free, first.row, first.col, last.col + 1);
    }
    // A DDA over bit positions: it enters a row at `entered` and exits at `leaves + part / per`.
    let (rise, run) = (offset.y.unsigned_abs(), offset.x as u32);
    let (per, next_row) = (2 * rise, offset.y.signum() as isize * free.bits_per_row() as isize);
    let (whole_step, part_step) = ((run / rise) as usize, 2 * (run % rise));
    let crossing = (left.x as u32 & 1) * rise + run * (2 - (left.y as u32 & 1));
    let mut entered = free.bit_position(first);
    let (mut leaves, mut part) = (entered + (crossing / per) as usize, crossing % per);
    for _ in 0..first.row.abs_diff(last.row) {
        let beyond = leaves.wrapping_add_signed(next_row);
        let is_clear = match part {
            0 => {
                is_free(free, entered..leaves)
                    && (free.bits_from(leaves) | free.bits_from(beyond - 1)) & 1 == 1
            }
            _ => is_free(free, entered..leaves + 1),
        };
        if !is_clear {
            return false;
        }
        part += part_step;
        let carries = part >= per;
        (entered, leaves) = (beyond, beyond + whole_step + usize::from(carries));
        part -= if carries { per } else { 0 };
    }
    is_free(free, entered..free.bit_position(last) + 1)
}

#[inline(always)]
fn is_free(free: &BitGrid, mut cells: Range<usize>) -> bool {
    const AT_ONCE: usize = 56;
    while cells.end - cells.start > AT_ONCE {
        if (free.bits_from(cells.start).trailing_ones() as usize) < AT_ONCE {
            return false;
        }
        cells.start += AT_ONCE;
    }
    !free.bits_from(cells.start) & ((1 << (cells.end - cells.start)) - 1) == 0
}
