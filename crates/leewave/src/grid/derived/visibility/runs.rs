//! Runs of free cells and of walls in a packed row.

use std::ops::Range;

use crate::Cell;
use crate::util::bits::{BitGrid, low_bits};

/// Whether the cells `first..end` of a row are all free.
#[inline]
pub(super) fn all_free(free: &BitGrid, row: usize, mut first: usize, end: usize) -> bool {
    while end - first > 64 {
        if free.word_at(Cell::new(row, first)) != !0 {
            return false;
        }
        first += 64;
    }
    !free.word_at(Cell::new(row, first)) & low_bits(end - first) == 0
}

/// The end of the run of free cells (or walls) at the start of `cols`. The run may be empty.
#[inline]
pub(super) fn run_end(free: &BitGrid, row: usize, cols: Range<usize>, is_free: bool) -> usize {
    let mut col = cols.start;
    while col < cols.end {
        let changes = free.word_at(Cell::new(row, col)) ^ if is_free { !0 } else { 0 };
        if changes != 0 {
            return cols.end.min(col + changes.trailing_zeros() as usize);
        }
        col += 64;
    }
    cols.end
}

/// The first column of the run, of free cells or of walls, that contains `col`.
#[inline]
pub(super) fn run_start(free: &BitGrid, row: usize, col: usize) -> usize {
    let (words, like) = (free.row(row), if free.get(Cell::new(row, col)) { !0 } else { 0 });
    let mut wanted = !0 >> (63 - col % 64);
    for (at, word) in words[..=col / 64].iter().enumerate().rev() {
        let changes = (word ^ like) & wanted;
        if changes != 0 {
            return 64 * at + 64 - changes.leading_zeros() as usize;
        }
        wanted = !0;
    }
    0
}
