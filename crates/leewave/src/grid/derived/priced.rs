//! What cells cost a walker that shuns walls, or that covers several cells.

use super::clearance::squared_clearance;
use super::kept::{Recipe, Source};
use super::morphology::raise_to_square_maxima;
use crate::cell::Bounds;
use crate::error::Result;
use crate::grid::costs::Costs;
use crate::grid::shape::Shape;
use crate::util::bits::BitGrid;
use crate::util::memory;

/// Costs rise toward walls, and then each cell takes the greatest in the square that it heads.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Pricing {
    pub inflation: Option<Inflation>,
    pub unit: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Inflation {
    pub reach: f64,
    pub weight: f64,
    /// Walls on other layers count.
    pub is_ball: bool,
}

#[derive(Clone)]
pub(crate) struct Priced {
    pub costs: Costs,
    /// The cells that `costs` counts as free.
    free: BitGrid,
}

impl Pricing {
    /// How far an edit can change a cost: up and left, and down and right.
    pub fn reach_of_edits(self) -> [usize; 2] {
        let inflated = self.inflation.map_or(0, |it| it.reach as usize);
        [inflated.saturating_add(self.unit - 1), inflated]
    }

    /// The costs in a window of this shape, row by row, as if it were the whole map. A wall's is
    /// infinite.
    fn costs(self, source: &Source, window: Bounds, shape: &Shape) -> Result<Vec<f64>> {
        let (free, cols) = (source.free.window(window)?, shape.cols);
        let mut costs = match self.inflation {
            Some(Inflation { reach, weight, is_ball }) => {
                let mut extras = squared_clearance(&free, shape, is_ball)?;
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

impl Recipe for Pricing {
    type Value = Priced;

    fn make(self, source: &Source) -> Result<Priced> {
        let costs = self.costs(source, source.shape.bounds(), source.shape)?;
        Ok(Priced { costs: Costs::new(&costs)?, free: source.free.try_clone()? })
    }

    fn reach(self) -> [usize; 2] {
        self.reach_of_edits()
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
