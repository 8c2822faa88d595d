//! Fields that lead away from a threat.

use super::compute::SeedStats;
use super::dijkstra::Dijkstra;
use super::{Derived, Field, Scratch};
use crate::Grid;
use crate::error::Result;
use crate::grid::Overlay;
use crate::kernels::{Kernels, Scale, Seeds};
use crate::space::Walker;

/// Rough nanoseconds to queue one cell.
const CELL_WORK: usize = 10;

impl Field {
    /// Scales this field by a negative `factor` and relaxes it again. The field must be current.
    pub(crate) fn flee(
        &self,
        grid: &Grid,
        factor: f64,
        kernels: &mut Kernels,
        scratch: &mut Scratch,
    ) -> Result<Self> {
        // Adding 0 turns -0 into 0.
        let scaled = |total: f64| total * factor + 0.0;
        let starting = |slot| scaled(self.table.at(slot));
        let stats = SeedStats::of(self.table.reached().map(starting));
        let mut spec = self.spec.clone();
        spec.flee_factors.push(factor);
        let walker = Walker::new(self.effective_grid(grid), &self.spec.options)?;
        let space = stats.space(&walker, &spec);
        space.check_total(stats.depth.max(stats.highest))?;
        let mut watch = space.watch();
        watch.spend(self.table.len())?;

        // With a limit or one-way moves, a plain search could spread to unreachable cells.
        let is_confined = spec.is_limited() || !spec.toward && !space.is_symmetric();
        let (table, scale) = if is_confined {
            let (mut table, scale, queue) =
                (self.table.map(scaled, &mut watch)?, Scale::real(&space), &mut scratch.queue);
            queue.clear();
            for slot in table.reached() {
                watch.spend(CELL_WORK)?;
                queue.push(table.at(slot), slot as u64)?;
            }
            Dijkstra {
                space: &space,
                scale,
                table: &mut table,
                queue,
                confined: true,
                budget: usize::MAX,
                watch: space.watch(),
                undo: None,
            }
            .run()?;
            kernels.method = Dijkstra::NAME;
            (table, scale)
        } else {
            kernels.table(&space, Seeds::Scaled(&self.table, factor), f64::INFINITY)?
        };
        let (tolerance, step) = (space.tolerance(stats.depth), space.min_step_cost());
        let is_sink = |slot| tolerance.accepts(starting(slot), table.at(slot), step);
        let sinks = watch.collect(table.len(), is_sink)?;
        let overlay = self.overlay.as_ref().map(Overlay::try_clone).transpose()?;
        let (version, derived) = (self.version, Derived::default());
        Ok(Self { spec, version, overlay, table, scale, stats, sinks, derived })
    }
}
