//! Flow fields: a best step for every cell.

use super::forest::NOWHERE;
use super::view::FieldView;
use super::{Field, row_flow};
use crate::cell::{Move, Step};
use crate::error::{Error, Result};
use crate::util::memory;
use crate::{Cell, Direction, Grid};

impl Field {
    /// One best step for every cell, row by row: a flow field. It is `None` where
    /// [`next_steps`](Self::next_steps) is empty. On hexagons, a direction is a change of row and
    /// column, and a step across a wrapped border keeps its direction.
    ///
    /// # Errors
    /// [`Error::Stale`] or [`Error::OutOfMemory`], and [`Error::BadOption`] if some move has no
    /// [`Direction`]: a leap, a link or a move between layers. [`next_cells`](Self::next_cells)
    /// takes those too.
    pub fn flow(&self, grid: &Grid) -> Result<Vec<Option<Direction>>> {
        self.with_view(grid, |view| {
            if !view.down.stencil.has_directions() || view.down.has_links() {
                let problem = "has no direction for leaps, links or voxels; ask for the next cells";
                return Err(Error::bad_option("flow", problem));
            }
            let direction = |from, to| {
                let step = view.down.move_between(from, to)?;
                view.down.offset(from, step.heading).direction()
            };
            row_flow::of(view)?.map_or_else(|| view.by_forest(direction), Ok)
        })
    }

    /// The cell that one best step enters, for every cell, row by row. It is `None` where
    /// [`next_steps`](Self::next_steps) is empty.
    ///
    /// # Errors
    /// [`Error::Stale`] or [`Error::OutOfMemory`].
    pub fn next_cells(&self, grid: &Grid) -> Result<Vec<Option<Cell>>> {
        self.with_view(grid, |view| {
            let Some(flow) = row_flow::of(view)? else { return view.by_forest(|_, to| Some(to)) };
            let step = |at: usize| Some(Step::from((flow[at]?.offset(), 1.0)));
            let next = |at| grid.shape().moved(self.table.cell(at), step(at)?);
            view.up.watch().collect(flow.len(), next)
        })
    }
}

impl FieldView<'_> {
    /// Maps the best `steps` from a cell that is no sink through `describe`, but not those that could
    /// be part of a loop.
    pub fn onward<T>(
        &self,
        cell: Cell,
        mut steps: impl Iterator<Item = Move>,
        describe: impl Fn(Move) -> T,
    ) -> Result<Vec<T>> {
        let (table, mut kept) = (&self.field.table, Vec::new());
        steps.try_for_each(|step| {
            if table.total(step.to) != table.total(cell) || self.leads_on(cell, step.to)? {
                kept.push(describe(step));
            }
            Ok::<_, Error>(())
        })?;
        Ok(kept)
    }

    /// Whether a best step that leaves the total as it is leads on, and so cannot be part of a loop.
    fn leads_on(&self, from: Cell, to: Cell) -> Result<bool> {
        let Field { table, derived, .. } = self.field;
        let Some(slot) = table.slot(from) else { return Ok(false) };
        Ok(match memory::get_or_build(&derived.flow, || row_flow::of(self))? {
            Some(flow) => flow[slot].is_some_and(|way| {
                self.up.shape.moved(from, (way.offset(), 1.0).into()) == Some(to)
            }),
            None => table.slot(to) == Some(self.forest()?.next[slot] as usize),
        })
    }

    /// Maps each cell and its next cell in the forest through `describe`, in row-major order.
    fn by_forest<T>(&self, describe: impl Fn(Cell, Cell) -> Option<T>) -> Result<Vec<Option<T>>> {
        let (table, next) = (&self.field.table, &self.forest()?.next);
        let mut watch = self.up.watch();
        let mut all = watch.collect(table.rows * table.cols, |_| None)?;
        for (slot, &next) in next.iter().enumerate().filter(|&(_, &next)| next != NOWHERE) {
            watch.spend(self.up.cell_work())?;
            all[table.index(slot)] = describe(table.cell(slot), table.cell(next as usize));
        }
        self.sink_slots().for_each(|slot| all[table.index(slot)] = None);
        Ok(all)
    }
}
