//! Fields that lead away from a threat.

use super::compute::measure;
use super::settle::Settler;
use super::{Derived, Field};
use crate::error::{Error, Result};
use crate::sweep::Scale;
use crate::{Grid, Searcher, memory};

impl Searcher {
    /// Scales a field by a negative `factor` and relaxes it again. An agent that goes downhill on
    /// the result runs past a threat to open space, not into the nearest corner; -1.2 is usual,
    /// and a lower factor is bolder. Unreachable cells stay unreachable.
    ///
    /// # Errors
    /// [`Error::BadOption`] unless `factor` is finite and negative, [`Error::Stale`],
    /// [`Error::Overflow`] or [`Error::OutOfMemory`].
    pub fn flee(&mut self, grid: &Grid, field: &Field, factor: f64) -> Result<Field> {
        if !(f64::MIN..0.0).contains(&factor) {
            return Err(Error::bad_option(
                "factor",
                format!("must be negative, such as -1.2, not {factor}"),
            ));
        }
        field.check(grid)?;
        // Adding 0 turns -0 into 0.
        let scaled = |total: f64| total * factor + 0.0;
        let starting = |slot| scaled(field.table.at(slot));
        let (magnitude, whole_seeds) = measure(field.table.reached().map(starting));
        let mut recipe = field.recipe.clone();
        recipe.flights.push(factor);
        let floor = grid.floor_for(&recipe.options)?;
        let walker = recipe.walker(grid, &floor, whole_seeds);
        walker.check_total(magnitude)?;

        let (table, scale) = if recipe.is_limited() {
            let (mut table, scale) = (field.table.map(scaled)?, Scale::real(&walker));
            let queue = &mut self.fields.queue;
            queue.clear();
            table.reached().try_for_each(|slot| queue.push(table.at(slot), slot))?;
            Settler {
                walker: &walker,
                scale,
                table: &mut table,
                queue,
                confined: true,
                budget: usize::MAX,
            }
            .run()?;
            self.method = "Dijkstra";
            (table, scale)
        } else {
            self.sweep_table(
                &walker,
                field.iter().map(|(cell, total)| (cell, scaled(total))),
                f64::INFINITY,
            )?
        };
        let tie = walker.tie(magnitude);
        let resting = memory::collect(
            (0..table.len()).map(|slot| (starting(slot) - table.at(slot)).abs() <= tie),
        )?;
        let (version, derived) = (field.version, Derived::default());
        Ok(Field { recipe, version, table, scale, magnitude, whole_seeds, resting, derived })
    }
}
