//! Effective cell costs under inflation, or for a walker that covers several cells.

use super::cache::{Derivation, Source};
use super::clearance::squared_clearance;
use super::morphology::raise_to_square_maxima;
use crate::cell::Bounds;
use crate::error::Result;
use crate::grid::costs::Costs;
use crate::grid::shape::Shape;
use crate::util::bits::BitGrid;
use crate::util::memory;

/// Costs are inflated near walls; then each cell takes the maximum of the square the walker covers.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Pricing {
    pub inflation: Option<Inflation>,
    pub unit: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Inflation {
    /// In the unit of the clearance, and in the shortest sides of cells.
    pub reach: f64,
    pub cells: usize,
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
    /// The row-major costs of `window`, treated as a whole map of this `shape`. Walls are infinite.
    fn costs(self, source: &Source, window: Bounds, shape: &Shape) -> Result<Vec<f64>> {
        let (free, cols) = (source.free.window(window)?, shape.cols);
        let mut costs = match self.inflation {
            Some(Inflation { reach, weight, is_ball, .. }) => {
                let mut extras =
                    squared_clearance(&free, shape, is_ball, source.uneven_from(window.first.row))?;
                extras.iter_mut().for_each(|it| *it = weight * (1.0 - it.sqrt() / reach).max(0.0));
                extras
            }
            None => memory::zeroed(shape.cell_count())?,
        };
        let (mut own, walls) = (memory::filled(cols, 1.0)?, free.inverted()?);
        for (row, costs) in costs.chunks_exact_mut(cols).enumerate() {
            let first = source.shape.index(window.first) + row * source.shape.cols;
            source.costs.iter().for_each(|all| all.read_into(first, &mut own));
            costs.iter_mut().zip(&own).for_each(|(cost, own)| *cost = (own + *cost).min(f64::MAX));
        }
        if self.unit > 1 {
            // Only a walker that escapes covers a wall, and it pays nothing for that.
            walls.cells().for_each(|wall| costs[shape.index(wall)] = 0.0);
            raise_to_square_maxima(&mut costs, cols, self.unit);
        }
        walls.cells().for_each(|wall| costs[shape.index(wall)] = f64::INFINITY);
        Ok(costs)
    }
}

impl Derivation for Pricing {
    type Value = Priced;

    fn make(self, source: &Source) -> Result<Priced> {
        let costs = self.costs(source, source.shape.bounds(), source.shape)?;
        Ok(Priced { costs: Costs::new(&costs)?, free: source.free.try_clone()? })
    }

    fn reach_of_edits(self) -> [usize; 2] {
        let inflated = self.inflation.map_or(0, |it| it.cells);
        [inflated.saturating_add(self.unit - 1), inflated]
    }

    fn patch(self, old: &mut Priced, source: &Source, area: Bounds, context: Bounds) -> Result<()> {
        let (rows, cols) = context.size();
        let window = Shape::flat(rows, cols);
        let costs = self.costs(source, context, &window)?;
        for cell in area.cells() {
            let at = source.shape.index(cell);
            let after = Some(costs[window.index(context.inner(cell))]).filter(|it| it.is_finite());
            old.costs.edit(at, old.free.get(cell).then(|| old.costs.get(at)), after)?;
            old.free.set(cell, after.is_some());
        }
        Ok(())
    }
}
