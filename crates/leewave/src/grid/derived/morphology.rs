//! Morphology: dilation, erosion by a square, and a square maximum filter.

use crate::Cell;
use crate::error::Result;
use crate::util::bits::{BitGrid, low_bits};
use crate::util::watch::Watch;
use crate::util::{greater, memory};

/// Dilates `set` by a shape that extends `half_widths[n]` cells to each side `n` rows from its
/// centre. The widths must not rise with `n`. The time is linear in the cells whatever the shape's
/// size, and the extra memory is one row.
pub(super) fn dilated(set: &BitGrid, half_widths: &[u32], watch: &mut Watch) -> Result<BitGrid> {
    let (rows, cols) = (set.rows(), set.cols());
    let mut grown = BitGrid::new(rows, cols)?;
    for upward in [false, true] {
        // For each column, how many rows back its last member lies.
        let mut gaps = memory::filled(cols, u32::MAX)?;
        for row in (0..rows).map(|row| if upward { rows - 1 - row } else { row }) {
            watch.spend(cols * 4)?;
            let members = set.row(row);
            for (col, gap) in gaps.iter_mut().enumerate() {
                *gap = if members[col / 64] >> (col % 64) & 1 != 0 {
                    0
                } else {
                    gap.saturating_add(1)
                };
            }
            let words = grown.row_mut(row);
            let mut spread = |left_to_cover: u32, col: usize| {
                let fresh = half_widths.get(gaps[col] as usize).map_or(0, |half| half + 1);
                let left_to_cover = left_to_cover.saturating_sub(1).max(fresh);
                words[col / 64] |= u64::from(left_to_cover > 0) << (col % 64);
                left_to_cover
            };
            (0..cols).fold(0, &mut spread);
            (0..cols).rev().fold(0, &mut spread);
        }
    }
    Ok(grown)
}

/// The top-left cells of the `side`×`side` squares that lie wholly in `set`. Each pass works a
/// word at a time and up to doubles the side.
pub(super) fn square_corners(mut set: BitGrid, side: usize) -> Result<BitGrid> {
    let (rows, cols) = (set.rows(), set.cols());
    if side > rows.min(cols) {
        return BitGrid::new(rows, cols);
    }
    let mut done = 1;
    while done < side {
        let shift = done.min(side - done);
        set = BitGrid::from_words(rows, cols, |first| {
            if first.row + shift >= rows || first.col + shift >= cols {
                return 0;
            }
            let word = |down, right| set.word_at(Cell::new(first.row + down, first.col + right));
            let inside = low_bits(cols - first.col - shift);
            word(0, 0) & word(0, shift) & word(shift, 0) & word(shift, shift) & inside
        })?;
        done += shift;
    }
    Ok(set)
}

/// Replaces each row-major value by the maximum of the `side`×`side` square whose top left it is,
/// clipped to the grid. Each pass up to doubles the side.
pub(super) fn raise_to_square_maxima(
    values: &mut [f64],
    cols: usize,
    side: usize,
    watch: &mut Watch,
) -> Result<()> {
    fn raise(line: &mut [f64], by: usize) {
        for at in 0..line.len().saturating_sub(by) {
            line[at] = greater(line[at], line[at + by]);
        }
    }
    let (side, mut done) = (side.min(cols.max(values.len() / cols)), 1);
    while done < side {
        let shift = done.min(side - done);
        values.chunks_exact_mut(cols).for_each(|row| raise(row, shift));
        raise(values, shift.saturating_mul(cols));
        watch.spend(values.len())?;
        done += shift;
    }
    Ok(())
}
