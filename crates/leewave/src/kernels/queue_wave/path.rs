//! 4-way paths through one-cell mazes, on the plain wave with two bits a cell.

use std::hint::black_box;

use super::{Labels, QueueWave};
use crate::Cell;
use crate::error::Result;
use crate::space::{Flat, PathBuilder};
use crate::util::memory;
use crate::util::watch::Watch;

struct Search<'a> {
    labels: &'a mut [u8],
    goal: usize,
    limit: usize,
}

#[inline(always)]
fn label_at(labels: &[u8], index: usize) -> u32 {
    u32::from(labels[index / 4]) >> (index % 4 * 2) & 3
}

#[inline(always)]
fn label_of(steps: usize) -> u32 {
    (steps % 3) as u32 + 1
}

impl Labels for Search<'_> {
    #[inline(always)]
    fn label(&mut self, index: usize, steps: usize) -> bool {
        let is_new = label_at(self.labels, index) == 0;
        if is_new {
            self.labels[index / 4] |= (label_of(steps) << (index % 4 * 2)) as u8;
        }
        is_new
    }

    #[inline(always)]
    fn wants_more(&self, steps: usize) -> bool {
        steps < self.limit && label_at(self.labels, self.goal) == 0
    }
}

impl QueueWave {
    /// Leaves a shortest path of at most `limit` steps in `builder`, if there is one.
    pub fn path(
        &mut self,
        flat: Flat,
        [start, goal]: [Cell; 2],
        limit: f64,
        watch: &mut Watch,
        builder: &mut PathBuilder,
    ) -> Result<bool> {
        let (floor, (rows, cols)) = (flat.bits(), flat.shape.size());
        let mut labels = std::mem::take(&mut self.labels);
        if labels.len() < (rows * cols).div_ceil(4) {
            // `black_box` forces real writes: a lazily zeroed page faults twice if read first.
            labels = memory::filled((rows * cols).div_ceil(4), black_box(0))?;
        }
        let index = |cell: Cell| cell.row * cols + cell.col;
        let search = Search { labels: &mut labels, goal: index(goal), limit: limit as usize };
        let steps = self.spread(floor, &[start], search, watch)?;
        let found = label_at(&labels, index(goal)) != 0;
        if found {
            builder.walk_down(goal, steps, |cell, steps| {
                floor.get(cell) && label_at(&labels, index(cell)) == label_of(steps)
            })?;
        }
        let (left, right) = (start.col.saturating_sub(steps), cols.min(start.col + steps + 1));
        for row in start.row.saturating_sub(steps)..rows.min(start.row + steps + 1) {
            labels[(row * cols + left) / 4..(row * cols + right).div_ceil(4)].fill(0);
        }
        self.labels = labels;
        Ok(found)
    }
}
