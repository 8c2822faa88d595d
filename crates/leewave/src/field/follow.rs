//! Follows a field downhill.

use super::{Basins, Field};
use crate::error::Result;
use crate::path::Trail;
use crate::search::trace;
use crate::walker::Walker;
use crate::{Cell, Grid, Path, memory};

/// A field with the walker that it was computed for.
pub(super) struct Slope<'a> {
    pub field: &'a Field,
    pub walker: Walker<'a>,
}

impl Slope<'_> {
    #[inline]
    fn ties(&self, offer: f64, total: f64) -> bool {
        total < f64::INFINITY
            && offer - total <= self.walker.tie(total.abs().max(self.field.magnitude))
    }

    /// Whether stepping down from `upper` to its neighbour `lower` loses nothing.
    #[inline]
    pub fn is_best_step(&self, lower: (Cell, f64), upper: (Cell, f64)) -> bool {
        self.ties(lower.1 + self.walker.step_cost(lower.0, upper.0), upper.1)
    }

    /// Whether `cell` is a seed that no other seed improves on.
    fn rests_at(&self, cell: Cell) -> bool {
        let Field { recipe, table, resting, .. } = self.field;
        match recipe.flights.is_empty() {
            true => self.ties(recipe.seed_at(cell), table.total(cell)),
            false => table.slot(cell).is_some_and(|slot| resting[slot]),
        }
    }

    /// The slots of those cells, row by row.
    pub fn resting_slots(&self) -> impl Iterator<Item = usize> + Clone {
        let Field { recipe, table, resting, .. } = self.field;
        let seeds = if recipe.flights.is_empty() { &recipe.seeds[..] } else { &[] };
        let seeds = seeds.iter().filter(|seed| self.ties(seed.1, table.total(seed.0)));
        seeds
            .filter_map(|seed| table.slot(seed.0))
            .chain((0..resting.len()).filter(|&slot| resting[slot]))
    }

    pub fn basins(&self) -> Result<&Basins> {
        memory::get_or_build(&self.field.derived.basins, || Basins::new(self))
    }

    /// The only seed, if there is just one. Then nothing needs the basins.
    fn only_seed(&self) -> Option<Cell> {
        let recipe = &self.field.recipe;
        (recipe.seeds.len() == 1 && recipe.flights.is_empty()).then(|| recipe.seeds[0].0)
    }

    fn trail_down(&self, mut cell: Cell) -> Result<Trail> {
        let (table, mut trail) = (&self.field.table, Trail::default());
        if let Some(seed) = self.only_seed()
            && trace::descend(
                &self.walker,
                cell,
                |cell| table.total(cell),
                |cell, _| cell == seed,
                &mut trail,
            )?
        {
            return Ok(trail);
        }
        let ways = &self.basins()?.ways;
        trail.begin(cell);
        while let Some(way) = table.slot(cell).and_then(|slot| ways[slot]) {
            cell = cell.step(way);
            trail.push(cell)?;
        }
        Ok(trail)
    }
}

impl Field {
    /// The target (or source) that gives a cell its cost, `None` where it is unreachable; on a tie
    /// the topmost, then the leftmost. In a flee field it is where the flight ends. With several
    /// targets, the first call here or to [`path`](Self::path) takes a pass over the field.
    ///
    /// # Errors
    /// See [`Field`]; also [`Error::OutOfMemory`](crate::Error::OutOfMemory).
    pub fn nearest(&self, grid: &Grid, cell: Cell) -> Result<Option<Cell>> {
        self.at_reachable(grid, cell, |slope, slot| match slope.only_seed() {
            Some(seed) => Ok(seed),
            None => Ok(self.table.cell(slope.basins()?.owners[slot] as usize)),
        })
    }

    /// The path from a cell to its [`nearest`](Self::nearest) target, or in a field from sources,
    /// from the nearest source to the cell. Its cost leaves out starting values.
    ///
    /// # Errors
    /// As [`nearest`](Self::nearest).
    pub fn path(&self, grid: &Grid, cell: Cell) -> Result<Option<Path>> {
        self.at_reachable(grid, cell, |slope, _| {
            let mut trail = slope.trail_down(cell)?;
            if !slope.walker.backward {
                trail.reverse();
            }
            slope.walker.price(&trail)
        })
    }

    /// Every neighbour that is a best step downhill, row by row. There is none at a target that no
    /// other improves on, or where the cell is unreachable.
    ///
    /// # Errors
    /// See [`Field`].
    pub fn next_steps(&self, grid: &Grid, cell: Cell) -> Result<Vec<Cell>> {
        let steps = self.at_reachable(grid, cell, |slope, slot| {
            let is_best = |&next: &Cell| {
                slope.is_best_step((next, self.table.total(next)), (cell, self.table.at(slot)))
            };
            let mut steps = Vec::new();
            if !slope.rests_at(cell) {
                steps.extend(slope.walker.moves_from(cell).map(|(_, next)| next).filter(is_best));
                steps.sort_unstable();
            }
            Ok(steps)
        })?;
        Ok(steps.unwrap_or_default())
    }

    fn at_reachable<T>(
        &self,
        grid: &Grid,
        cell: Cell,
        read: impl FnOnce(&Slope, usize) -> Result<T>,
    ) -> Result<Option<T>> {
        let slot = self.cost(grid, cell)?.and_then(|_| self.table.slot(cell));
        slot.map(|slot| self.with_slope(grid, |slope| read(slope, slot))).transpose()
    }

    pub(super) fn with_slope<T>(
        &self,
        grid: &Grid,
        read: impl FnOnce(&Slope) -> Result<T>,
    ) -> Result<T> {
        self.check(grid)?;
        let floor = grid.floor_for(&self.recipe.options)?;
        read(&Slope { field: self, walker: self.recipe.walker(grid, &floor, self.whole_seeds) })
    }
}
