//! A best step for every cell.

use fearless_simd::dispatch;

use super::Field;
use super::follow::Slope;
use crate::error::Result;
use crate::{Corners, Direction, Grid, memory, simd};

impl Field {
    /// One best step for every cell, row by row: a flow field. It is `None` where
    /// [`next_steps`](Self::next_steps) is empty.
    ///
    /// # Errors
    /// [`Error::Stale`](crate::Error::Stale) or [`Error::OutOfMemory`](crate::Error::OutOfMemory).
    pub fn flow(&self, grid: &Grid) -> Result<Vec<Option<Direction>>> {
        self.with_slope(grid, |slope| {
            let resting = slope.resting_slots().map(|slot| self.table.index(slot));
            if self.table.is_dense() {
                let mut flow = dispatch!(simd::level(), _ => steps_down(slope))?;
                let rests = resting.clone().inspect(|&index| flow[index] = None).count();
                if flow.iter().filter(|way| way.is_some()).count() + rests == self.reachable() {
                    return Ok(flow);
                }
            }
            // Only the basins find a way across steps that are too small to show in a total.
            let mut flow = self.table.by_cell(&slope.basins()?.ways, None)?;
            resting.for_each(|index| flow[index] = None);
            Ok(flow)
        })
    }
}

/// One row's totals and costs between two cells of border. A wall costs infinity.
struct Line {
    totals: Vec<f64>,
    costs: Vec<f64>,
}

impl Line {
    fn border(cols: usize) -> Result<Self> {
        let infinite = || memory::filled(cols + 2, f64::INFINITY);
        Ok(Self { totals: infinite()?, costs: infinite()? })
    }

    #[inline(always)]
    fn read(&mut self, slope: &Slope, row: usize) {
        let (table, floor) = (&slope.field.table, slope.walker.bits());
        if row == table.rows {
            self.totals.fill(f64::INFINITY);
            return self.costs.fill(f64::INFINITY);
        }
        table.read_into(row * table.cols, &mut self.totals[1..=table.cols]);
        let costs = &mut self.costs[1..=table.cols];
        match slope.walker.costs {
            Some(all) => all.read_into(row * table.cols, costs),
            None => costs.fill(1.0),
        }
        for (costs, word) in costs.chunks_mut(64).zip(floor.row(row)) {
            for (bit, cost) in costs.iter_mut().enumerate() {
                *cost += if word >> bit & 1 == 0 { f64::INFINITY } else { 0.0 };
            }
        }
    }
}

/// For each cell, a best step to a lower total if it has one. Each direction is a loop over a row
/// with no branch, which the compiler turns into vectors.
#[inline(always)]
fn steps_down(slope: &Slope) -> Result<Vec<Option<Direction>>> {
    let (walker, rows, cols) = (&slope.walker, slope.field.rows(), slope.field.cols());
    let (mut flow, mut ways) = (memory::with_capacity(rows * cols)?, memory::filled(cols, 0_u64)?);
    let mut lines = [Line::border(cols)?, Line::border(cols)?, Line::border(cols)?];
    let (tie, magnitude) = (walker.tie(1.0), slope.field.magnitude);
    let first_of: [_; 256] =
        std::array::from_fn(|ways| Direction::ALL.get(ways.trailing_zeros() as usize).copied());
    lines[2].read(slope, 0);
    for row in 0..rows {
        lines.rotate_left(1);
        lines[2].read(slope, row + 1);
        ways.fill(0);
        for &way in walker.moves.directions() {
            let (down, right) = way.offset();
            let (here, there, over) =
                (&lines[1], &lines[(1 + down) as usize], (1 + right) as usize);
            let (upper, lower) = (&here.totals[1..][..cols], &there.totals[over..][..cols]);
            let paid =
                &if walker.backward { &there.costs[over..] } else { &here.costs[1..] }[..cols];
            let sides = [&there.costs[1..][..cols], &here.costs[over..][..cols]];
            let factor = if way.is_diagonal() { walker.diagonal_cost } else { 1.0 };
            let needs_both = way.is_diagonal() && walker.corners == Corners::Never;
            let needs_one = way.is_diagonal() && walker.corners == Corners::One;
            for (col, best) in ways[..cols].iter_mut().enumerate() {
                let (one, other) = (sides[0][col] < f64::INFINITY, sides[1][col] < f64::INFINITY);
                let passes = (one & other | !needs_both) & (one | other | !needs_one);
                let (upper, lower) = (upper[col], lower[col]);
                let size = if upper.abs() > magnitude { upper.abs() } else { magnitude };
                let loses_nothing = lower + paid[col] * factor - upper <= size * tie;
                let is_best = passes & loses_nothing & (lower < upper) & (upper < f64::INFINITY);
                *best |= u64::from(is_best) << way as u8;
            }
        }
        flow.extend(ways.iter().map(|&ways| first_of[usize::from(ways as u8)]));
    }
    Ok(flow)
}
