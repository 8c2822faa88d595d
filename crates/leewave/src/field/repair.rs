//! Incremental repair of a field after edits.
//!
//! First, every cell whose total has lost its support is invalidated, outward from the edits. Then
//! those cells and the edits' neighbours take their best offer and seed a Dijkstra search.

use super::dijkstra::Dijkstra;
use super::spec::FieldSpec;
use super::{Derived, Field, Scratch};
use crate::error::{Error, Result};
use crate::grid::{Overlay, Version, Window};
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
        scratch.undo.clear();
        let Err(error) = self.repair_in_place(grid, version, scratch) else {
            (self.version, kernels.method) = (grid.version(), "repair");
            return Ok(());
        };
        // A stale field still shows its values, so they must be those last computed.
        scratch.undo.iter().rev().for_each(|&(slot, total)| self.table.set(slot, total));
        if error == Error::Cancelled {
            return Err(error);
        }
        // Recompute. A real error, such as an overflow, then occurs again.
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
        // An edit shifts a continuous front a little everywhere behind it.
        let is_local =
            !(spec.is_flee() || spec.is_limited() || spec.options.movement.is_approximate());
        let edits = grid.edits_since(version).filter(|_| is_local);
        let (edits, options) = (edits.ok_or(Error::Stale)?, &spec.options);
        let walker = Walker::new(
            Overlay::apply(overlay, grid, &spec.options.query.avoid, &[&spec.ends])?,
            options,
        )?;
        let (space, reach) = (&stats.space(&walker, spec), walker.reach());
        let counts_alike =
            scale.is_real() || stats.is_whole && Scale::integer(space) == Some(*scale);
        if !counts_alike {
            return Err(Error::Stale);
        }
        let Scratch { queue, suspects, invalid, undo } = scratch;
        queue.clear();
        suspects.clear();
        let budget = (table.len() / SWEPT_PER_REPAIRED).max(MIN_BUDGET);
        let mut dijkstra = Dijkstra {
            space,
            scale: *scale,
            table,
            queue,
            confined: false,
            budget,
            watch: space.watch(),
            undo: Some(undo),
        };
        for edited in edits {
            for_each_affected(space, grid.whole().at(edited).affected(reach), |cell| {
                dijkstra.spend()?;
                memory::push(suspects, cell)
            })?;
        }
        invalid.clear();
        memory::reserve(invalid, suspects.len())?;
        invalid.extend_from_slice(suspects);
        unset_unsupported(&mut dijkstra, spec, suspects, invalid)?;
        for &cell in invalid.iter().filter(|&&cell| space.bits().get(cell)) {
            let best = best_offer(&mut dijkstra, spec, cell, f64::INFINITY)?;
            dijkstra.offer(space.shape.index(cell), best)?;
        }
        dijkstra.run()
    }
}

/// Visits every cell whose incoming moves can depend on the `changed` cells: those cells, and the
/// targets of their steps and edges. That includes the diagonal moves that pass them.
fn for_each_affected(
    space: &Space,
    changed: Window,
    mut visit: impl FnMut(Cell) -> Result<()>,
) -> Result<()> {
    // In a block of cells, most steps lead to the same targets.
    let is_block =
        Flat::of(space).is_some() || changed.cell_count() > 1 && !space.stencil.is_leaps();
    let cells = if is_block { changed.padded(space.stencil.is_voxels()) } else { changed };
    for cell in cells.cells() {
        visit(cell)?;
        if !is_block {
            space.around(cell).try_for_each(&mut visit)?;
        }
        if let Some(edges) = space.edges {
            edges.listed_at(cell, space.backward).try_for_each(|edge| visit(edge.0))?;
        }
    }
    Ok(())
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
        if total == f64::INFINITY {
            continue;
        } else if space.bits().get(cell) {
            let offer = best_offer(dijkstra, spec, cell, total)?;
            if dijkstra.scale.snap(offer).is_some_and(|offer| offer <= total) {
                continue;
            }
        }
        dijkstra.spend()?;
        dijkstra.set(space.shape.index(cell), f64::INFINITY)?;
        memory::push(invalid, cell)?;
        for step in space.moves(cell).filter(|step| dijkstra.table.total(step.to) >= total) {
            memory::push(suspects, step.to)?;
        }
    }
    Ok(())
}

/// The least of a cell's starting value and the offers of neighbours with totals under `below`.
#[inline]
fn best_offer(dijkstra: &mut Dijkstra, spec: &FieldSpec, cell: Cell, below: f64) -> Result<f64> {
    dijkstra.watch.spend(dijkstra.space.cell_work())?;
    let mut best = spec.seed_at(cell);
    for step in dijkstra.space.reversed().moves(cell) {
        let total = dijkstra.table.total(step.to);
        if total < below {
            best = best.min(dijkstra.space.check_total(total + step.cost)?);
        }
    }
    Ok(best)
}
