//! Brings a field up to date after edits, working only where they matter.
//!
//! First every cell that has lost its way down is unset, outward from the edits. Then those cells
//! and the edits' neighbours take the best that their neighbours offer, and that spreads.

use super::compute::{FieldScratch, Recipe};
use super::settle::Settler;
use super::{Derived, Field};
use crate::error::{Error, Result};
use crate::grid::{Footprint, Version};
use crate::sweep::Scale;
use crate::{Cell, Grid, Searcher, memory};

/// A sweep does about this many cells in the time that a repair takes for one.
const SWEPT_PER_REPAIRED: usize = 64;

impl Searcher {
    /// Brings a field up to date with the grid's edits, in time that follows the part of the field
    /// that they change. Where that is much of it, and for flee fields and fields under a cost
    /// limit, the field is computed again.
    ///
    /// # Errors
    /// [`Error::Stale`] for a grid of another size, [`Error::Overflow`] or [`Error::OutOfMemory`].
    /// The field then stays stale.
    pub fn repair(&mut self, grid: &Grid, field: &mut Field) -> Result<()> {
        if field.is_current(grid) {
            return Ok(());
        }
        if (grid.rows(), grid.cols()) != (field.rows(), field.cols()) {
            return Err(Error::Stale);
        }
        // A field that is left half mended must match no state of the grid.
        let version = std::mem::replace(&mut field.version, Version::unused());
        field.derived = Derived::default();
        // Whatever stops the mending, a new field gets past it or meets it too.
        if mend(grid, field, version, &mut self.fields).is_ok() {
            (field.version, self.method) = (grid.version(), "repair");
            return Ok(());
        }
        let mut fresh =
            self.compute(grid, Recipe { flights: Vec::new(), ..field.recipe.clone() })?;
        for &factor in &field.recipe.flights {
            fresh = self.flee(grid, &fresh, factor)?;
        }
        *field = fresh;
        Ok(())
    }
}

fn mend(
    grid: &Grid,
    field: &mut Field,
    version: Version,
    scratch: &mut FieldScratch,
) -> Result<()> {
    let recipe = &field.recipe;
    let floor = grid.floor_for(&recipe.options)?;
    let walker = recipe.walker(grid, &floor, field.whole_seeds);
    let counts_alike =
        field.scale.is_real() || field.whole_seeds && Scale::integer(&walker).is_some();
    let edits = grid
        .edits_since(version)
        .filter(|_| counts_alike && recipe.flights.is_empty() && !recipe.is_limited());
    let FieldScratch { queue, suspects, loose } = scratch;
    queue.clear();
    suspects.clear();
    loose.clear();
    let budget = (field.table.len() / SWEPT_PER_REPAIRED).max(256);
    let mut settler = Settler {
        walker: &walker,
        scale: field.scale,
        table: &mut field.table,
        queue,
        confined: false,
        budget,
    };

    let footprint = Footprint::of(&recipe.options).unwrap_or(Footprint::ONE_CELL);
    for edited in edits.ok_or(Error::Stale)? {
        // A cell also decides the diagonal moves between its neighbours.
        let [rows, cols] = footprint.affected_by(edited, grid.bits());
        for row in rows.start.saturating_sub(1)..grid.rows().min(rows.end + 1) {
            for col in cols.start.saturating_sub(1)..grid.cols().min(cols.end + 1) {
                settler.spend()?;
                memory::push(suspects, Cell::new(row, col))?;
                memory::push(loose, Cell::new(row, col))?;
            }
        }
    }
    unset_unsupported(&mut settler, recipe, suspects, loose)?;
    for &cell in loose.iter().filter(|&&cell| walker.bits().get(cell)) {
        let best = best_offer(&settler, recipe, cell, f64::INFINITY)?;
        settler.offer(cell.row * grid.cols() + cell.col, best)?;
    }
    settler.run()
}

/// Moves to `loose` every cell whose total no lower neighbour accounts for any more.
fn unset_unsupported(
    settler: &mut Settler,
    recipe: &Recipe,
    suspects: &mut Vec<Cell>,
    loose: &mut Vec<Cell>,
) -> Result<()> {
    while let Some(cell) = suspects.pop() {
        let (walker, total) = (settler.walker, settler.table.total(cell));
        let supports = |offer| settler.scale.snap(offer).is_some_and(|offer| offer <= total);
        if total == f64::INFINITY
            || walker.bits().get(cell) && supports(best_offer(settler, recipe, cell, total)?)
        {
            continue;
        }
        settler.spend()?;
        settler.table.set(cell.row * settler.table.cols + cell.col, f64::INFINITY);
        memory::push(loose, cell)?;
        for (_, next) in
            walker.moves_from(cell).filter(|&(_, next)| settler.table.total(next) >= total)
        {
            memory::push(suspects, next)?;
        }
    }
    Ok(())
}

/// The least of a cell's starting value and what its neighbours with totals `below` offer it.
#[inline]
fn best_offer(settler: &Settler, recipe: &Recipe, cell: Cell, below: f64) -> Result<f64> {
    let mut best = recipe.seed_at(cell);
    for (_, before) in settler.walker.moves_from(cell) {
        let total = settler.table.total(before);
        if total < below {
            best = best
                .min(settler.walker.check_total(total + settler.walker.step_cost(before, cell))?);
        }
    }
    Ok(best)
}
