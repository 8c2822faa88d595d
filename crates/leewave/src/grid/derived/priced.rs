//! Effective cell costs under inflation, or for a walker that covers several cells.

use super::cache::{Derivation, Source};
use super::clearance::squared_clearance;
use super::morphology::raise_to_square_maxima;
use crate::Cell;
use crate::error::Result;
use crate::grid::costs::Costs;
use crate::grid::{Reach, Window};
use crate::util::bits::BitGrid;
use crate::util::memory;

/// Rough nanoseconds to price one cell.
const CELL_WORK: usize = 4;

/// Costs are inflated near walls; then each cell takes the maximum of the square the walker covers.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Pricing {
    pub inflation: Option<Inflation>,
    pub unit: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Inflation {
    /// In the unit of the clearance.
    pub reach: f64,
    pub weight: f64,
    /// Walls on other layers count.
    pub is_ball: bool,
}

#[derive(Clone)]
pub(crate) struct Priced {
    pub costs: Costs,
    free: BitGrid,
}

impl Pricing {
    /// The row-major costs of `window`, judged by the cells in that. Walls are infinite.
    fn costs(self, source: &Source, window: Window) -> Result<Vec<f64>> {
        let (free, watch) = (window.cut(source.free)?, &mut source.watch());
        let mut costs = match self.inflation {
            Some(it) => squared_clearance(&free, &window, it.is_ball, watch)?,
            None => memory::zeroed(window.cell_count())?,
        };
        let (cols, walls) = (free.cols(), free.inverted()?);
        let mut own = memory::filled(cols, 1.0)?;
        // Only a walker that escapes covers a wall, and it pays nothing for that.
        let in_wall = if self.unit > 1 { 0.0 } else { f64::INFINITY };
        for (row, costs) in costs.chunks_exact_mut(cols).enumerate() {
            watch.spend(cols * CELL_WORK)?;
            if let Some(all) = source.costs {
                let first = window.outer(Cell::new(row, 0));
                let (near, wrapped) = own.split_at_mut(cols.min(source.shape.cols - first.col));
                all.read_into(source.shape.index(first), near);
                all.read_into(source.shape.index(first) - first.col, wrapped);
            }
            if let Some(Inflation { reach, weight, .. }) = self.inflation {
                costs.iter_mut().for_each(|it| *it = weight * (1.0 - it.sqrt() / reach).max(0.0));
            }
            costs.iter_mut().zip(&own).for_each(|(cost, own)| *cost = (own + *cost).min(f64::MAX));
            walls.in_row(row).for_each(|col| costs[col] = in_wall);
        }
        if self.unit > 1 {
            raise_to_square_maxima(&mut costs, cols, self.unit, watch)?;
            walls.cells().for_each(|wall| costs[wall.row * cols + wall.col] = f64::INFINITY);
        }
        Ok(costs)
    }
}

impl Derivation for Pricing {
    type Value = Priced;

    fn make(self, source: &Source) -> Result<Priced> {
        let costs = Costs::watched(self.costs(source, source.whole)?.into(), &mut source.watch())?;
        Ok(Priced { costs, free: source.free.try_clone()? })
    }

    fn reach(self) -> Reach {
        let (length, is_ball) = self.inflation.map_or((0.0, false), |it| (it.reach, it.is_ball));
        Reach { length, overhang: self.unit - 1, is_ball }
    }

    fn patch(self, old: &mut Priced, source: &Source, area: Window, context: Window) -> Result<()> {
        let (costs, inner) = (self.costs(source, context)?, context.shape());
        for cell in area.cells() {
            let at = source.shape.index(cell);
            let after = Some(costs[inner.index(context.inner(cell))]).filter(|it| it.is_finite());
            old.costs.edit(at, old.free.get(cell).then(|| old.costs.get(at)), after)?;
            old.free.set(cell, after.is_some());
        }
        Ok(())
    }
}
