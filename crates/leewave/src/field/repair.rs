//! Incremental repair of a field after edits.
//!
//! First, every cell whose total has lost its support is invalidated, outward from the edits. Then
//! those cells and the edits' neighbours take their best offer and seed a Dijkstra search.

use super::dijkstra::Dijkstra;
use super::spec::FieldSpec;
use super::{Derived, Field, Scratch};
use crate::cell::Bounds;
use crate::error::{Error, Result};
use crate::grid::{Overlay, Version};
use crate::kernels::choice::SWEPT_PER_REPAIRED;
use crate::kernels::{Kernels, Scale};
use crate::space::{Flat, Space, Walker};
use crate::util::memory;
use crate::{Cell, Grid};

/// The least budget of a repair in cells, for small maps.
const MIN_BUDGET: usize = 256;

impl Field {
    pub(crate) fn repair(
        &mut self,
        grid: &Grid,
        kernels: &mut Kernels,
        scratch: &mut Scratch,
    ) -> Result<()> {
        if self.is_current(grid) {
            return Ok(());
        } else if (grid.rows(), grid.cols()) != (self.rows(), self.cols()) {
            return Err(Error::Stale);
        }
        // If the repair fails midway, the field must match no version of the grid.
        let version = std::mem::replace(&mut self.version, Version::unused());
        self.derived = Derived::default();
        match self.repair_in_place(grid, version, scratch) {
            Ok(()) => {
                (self.version, kernels.method) = (grid.version(), "repair");
                return Ok(());
            }
            Err(Error::Cancelled) => return Err(Error::Cancelled),
            // Recompute. A real error, such as an overflow, then occurs again.
            Err(_) => {}
        }
        let mut spec = self.spec.clone();
        let flee_factors = std::mem::take(&mut spec.flee_factors);
        let mut fresh = Self::compute(grid, spec, kernels)?;
        for factor in flee_factors {
            fresh = fresh.flee(grid, factor, kernels, scratch)?;
        }
        *self = fresh;
        Ok(())
    }

    fn repair_in_place(
        &mut self,
        grid: &Grid,
        version: Version,
        scratch: &mut Scratch,
    ) -> Result<()> {
        let Self { spec, overlay, table, scale, stats, .. } = self;
        let edits = grid.edits_since(version).filter(|_| !spec.is_flee() && !spec.is_limited());
        let (edits, options) = (edits.ok_or(Error::Stale)?, &spec.options);
        let walker = Walker::new(
            Overlay::apply(overlay, grid, &spec.options.query.avoid, &[&spec.ends])?,
            options,
        )?;
        let (space, reach) = (&stats.space(&walker, spec), walker.reach_of_edits());
        let counts_alike =
            scale.is_real() || stats.is_whole && Scale::integer(space) == Some(*scale);
        if !counts_alike || reach != [0; 2] && !space.shape.is_flat() {
            return Err(Error::Stale);
        }
        let Scratch { queue, suspects, invalid } = scratch;
        queue.clear();
        suspects.clear();
        let budget = (table.len() / SWEPT_PER_REPAIRED).max(MIN_BUDGET);
        let mut dijkstra = Dijkstra { space, scale: *scale, table, queue, confined: false, budget };
        for edited in edits {
            for_each_affected(
                space,
                Bounds::around(&[edited]).grown(reach, space.shape.size()),
                |cell| {
                    dijkstra.spend()?;
                    memory::push(suspects, cell)
                },
            )?;
        }
        invalid.clear();
        memory::reserve(invalid, suspects.len())?;
        invalid.extend_from_slice(suspects);
        unset_unsupported(&mut dijkstra, spec, suspects, invalid)?;
        for &cell in invalid.iter().filter(|&&cell| space.bits().get(cell)) {
            let best = best_offer(&dijkstra, spec, cell, f64::INFINITY)?;
            dijkstra.offer(space.shape.index(cell), best)?;
        }
        dijkstra.run()
    }
}

/// Visits every cell whose incoming moves can depend on the `changed` cells: those cells, and the
/// targets of their steps and edges. That includes the diagonal moves that pass them.
fn for_each_affected(
    space: &Space,
    changed: Bounds,
    mut visit: impl FnMut(Cell) -> Result<()>,
) -> Result<()> {
    if Flat::of(space).is_some() {
        return changed.grown([1, 1], space.shape.size()).cells().try_for_each(visit);
    }
    changed.cells().try_for_each(|cell| {
        let linked =
            space.edges.into_iter().flat_map(|edges| edges.listed_at(cell, space.backward));
        [cell]
            .into_iter()
            .chain(space.around(cell))
            .chain(linked.map(|edge| edge.0))
            .try_for_each(&mut visit)
    })
}

/// Resets every cell whose total no lower neighbour still supports, and adds it to `invalid`.
fn unset_unsupported(
    dijkstra: &mut Dijkstra,
    spec: &FieldSpec,
    suspects: &mut Vec<Cell>,
    invalid: &mut Vec<Cell>,
) -> Result<()> {
    while let Some(cell) = suspects.pop() {
        let (space, total) = (dijkstra.space, dijkstra.table.total(cell));
        let supports = |offer| dijkstra.scale.snap(offer).is_some_and(|offer| offer <= total);
        if total == f64::INFINITY
            || space.bits().get(cell) && supports(best_offer(dijkstra, spec, cell, total)?)
        {
            continue;
        }
        dijkstra.spend()?;
        dijkstra.table.set(space.shape.index(cell), f64::INFINITY);
        memory::push(invalid, cell)?;
        for step in space.moves(cell).filter(|step| dijkstra.table.total(step.to) >= total) {
            memory::push(suspects, step.to)?;
        }
    }
    Ok(())
}

/// The least of a cell's starting value and the offers of neighbours with totals under `below`.
#[inline]
fn best_offer(dijkstra: &Dijkstra, spec: &FieldSpec, cell: Cell, below: f64) -> Result<f64> {
    let mut best = spec.seed_at(cell);
    for step in dijkstra.space.reversed().moves(cell) {
        let total = dijkstra.table.total(step.to);
        if total < below {
            best = best.min(dijkstra.space.check_total(total + step.cost)?);
        }
    }
    Ok(best)
}
