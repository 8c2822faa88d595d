//! Lee's wave with a queue, for mazes so narrow that a vector would hold few useful lanes.

use crate::error::Result;
use crate::grid::BitGrid;
use crate::{Cell, memory};

const UNREACHED: u32 = u32::MAX;

/// The 4-way steps from the nearest of `sources`, which are free, to every cell, row by row.
pub(super) fn steps(floor: &BitGrid, sources: impl Iterator<Item = Cell>) -> Result<Vec<u32>> {
    let (rows, cols) = (floor.rows(), floor.cols());
    let mut steps = memory::filled(rows * cols, UNREACHED)?;
    // One byte a cell inside a border, set until the wave has been there.
    let stride = cols + 1;
    let mut open: Vec<u8> = memory::zeroed((rows + 2) * stride + 8)?;
    for row in 0..rows {
        let bytes = floor.row(row).iter().flat_map(|word| word.to_le_bytes());
        for (col, eight) in (0..cols).step_by(8).zip(bytes) {
            let spread = (u64::from(eight) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
            open[(row + 1) * stride + col..][..8].copy_from_slice(&spread.to_le_bytes());
        }
    }
    // A place in `open` and one in `steps`.
    let (mut ring, mut next): (Vec<[usize; 2]>, _) = (Vec::new(), Vec::new());
    for cell in sources {
        let place = (cell.row + 1) * stride + cell.col;
        open[place] = 0;
        memory::push(&mut ring, [place, cell.row * cols + cell.col])?;
    }
    let moves =
        [[stride.wrapping_neg(), cols.wrapping_neg()], [usize::MAX; 2], [1; 2], [stride, cols]];
    let (mut len, mut step) = (ring.len(), 0);
    while len > 0 {
        if next.len() <= 4 * len {
            next = memory::zeroed(8 * len)?;
        }
        let mut added = 0;
        for &[place, index] in &ring[..len] {
            steps[index] = step;
            // No branch: which way a corridor turns is as good as random.
            for [by_place, by_index] in moves {
                let place = place.wrapping_add(by_place);
                next[added] = [place, index.wrapping_add(by_index)];
                added += usize::from(std::mem::take(&mut open[place]) != 0);
            }
        }
        (ring, next, len, step) = (next, ring, added, step + 1);
    }
    Ok(steps)
}
