//! 4-way paths through one-cell mazes, on the plain wave with two bits a cell.

use crate::error::Result;
use crate::grid::BitGrid;
use crate::path::Trail;
use crate::rings::{Labels, Rings};
use crate::{Cell, memory};

#[derive(Default)]
pub(super) struct Corridors {
    /// Four cells a byte: 0 until reached, then 1 more than the steps modulo 3. That is enough to
    /// tell the ring before from the ring after. All zeros between queries.
    labels: Vec<u8>,
}

struct Search<'a> {
    labels: &'a mut [u8],
    cols: usize,
    goal: Cell,
    limit: usize,
}

impl Search<'_> {
    #[inline(always)]
    fn get(&self, cell: Cell) -> u8 {
        let at = cell.row * self.cols + cell.col;
        self.labels[at / 4] >> (at % 4 * 2) & 3
    }
}

#[inline(always)]
fn label_of(steps: usize) -> u8 {
    (steps % 3) as u8 + 1
}

impl Labels for Search<'_> {
    #[inline(always)]
    fn label(&mut self, cell: Cell, steps: usize) -> bool {
        let (at, is_new) = (cell.row * self.cols + cell.col, self.get(cell) == 0);
        if is_new {
            self.labels[at / 4] |= label_of(steps) << (at % 4 * 2);
        }
        is_new
    }

    #[inline(always)]
    fn wants_more(&self, steps: usize) -> bool {
        steps < self.limit && self.get(self.goal) == 0
    }
}

impl Corridors {
    /// Leaves a shortest path of at most `limit` steps in `trail`, if there is one.
    pub fn search(
        &mut self,
        rings: &mut Rings,
        floor: &BitGrid,
        [start, goal]: [Cell; 2],
        limit: f64,
        trail: &mut Trail,
    ) -> Result<bool> {
        let (rows, cols) = (floor.rows(), floor.cols());
        let mut labels = std::mem::take(&mut self.labels);
        memory::grow_zeroed(&mut labels, (rows * cols).div_ceil(4))?;
        let mut search = Search { labels: &mut labels, cols, goal, limit: limit as usize };
        let steps = rings.spread(floor, [start].into_iter(), &mut search)?;
        let found = search.get(goal) != 0;
        if found {
            trail.walk_down(goal, steps, |cell, steps| {
                floor.get(cell) && search.get(cell) == label_of(steps)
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
