//! The public queries that follow a field downhill.

use super::Field;
use super::forest::NOWHERE;
use super::view::FieldView;
use crate::error::Result;
use crate::space::Walker;
use crate::util::sort::Sort;
use crate::{Cell, Grid, Path};

impl Field {
    /// The target (or source) that gives a cell its cost, `None` where it is unreachable; on a tie
    /// the topmost, then the leftmost. In a flee field it is where the fleeing agent stops. With
    /// many targets, the first call here or to [`path`](Self::path) takes a pass over the field.
    ///
    /// # Errors
    /// See [`Field`]; also [`Error::OutOfMemory`](crate::Error::OutOfMemory).
    pub fn nearest(&self, grid: &Grid, cell: Cell) -> Result<Option<Cell>> {
        self.at_reachable(grid, cell, |view| view.nearest(cell))
    }

    /// [`nearest`](Self::nearest) for every cell, row by row.
    ///
    /// # Errors
    /// As [`nearest`](Self::nearest).
    pub fn nearest_all(&self, grid: &Grid) -> Result<Vec<Option<Cell>>> {
        self.with_view(grid, |view| {
            let mut watch = view.up.watch();
            let mut all = watch.collect(self.rows() * self.cols(), |_| None)?;
            let only = self
                .spec
                .ends
                .first()
                .filter(|_| self.spec.ends.len() == 1 && !self.spec.is_flee());
            let roots = if only.is_some() { &[][..] } else { &view.forest()?.roots };
            // Neighbours mostly share a root, so cache the last lookup.
            let mut last = (NOWHERE, only.copied());
            for slot in self.table.reached() {
                watch.spend(4)?;
                if let Some(&root) = roots.get(slot).filter(|&&root| root != last.0) {
                    last = (root, Some(self.spec.end_of(self.table.cell(root as usize))));
                }
                all[self.table.index(slot)] = last.1;
            }
            Ok(all)
        })
    }

    /// The path from a cell to its [`nearest`](Self::nearest) target, or in a field from sources,
    /// from the nearest source to the cell. Its cost leaves out starting values.
    ///
    /// # Errors
    /// As [`nearest`](Self::nearest).
    pub fn path(&self, grid: &Grid, cell: Cell) -> Result<Option<Path>> {
        self.at_reachable(grid, cell, |view| {
            let mut builder = view.descend(cell)?;
            if view.down.backward {
                builder.reverse();
            }
            builder.finish(&view.up)
        })
    }

    /// Every neighbour that is a best step downhill, row by row. There is none at a target that no
    /// other improves on, or where the cell is unreachable. Of the steps that leave the total as it
    /// is, such as free ones, it gives at most one, so that following any of them never loops.
    ///
    /// # Errors
    /// See [`Field`].
    pub fn next_steps(&self, grid: &Grid, cell: Cell) -> Result<Vec<Cell>> {
        let steps = self.at_reachable(grid, cell, |view| {
            let (table, mut steps) = (&self.table, Vec::new());
            for step in view.best_steps(cell).filter(|_| !view.is_sink(cell)) {
                let is_level = table.total(step.to) == table.total(cell);
                if !is_level || view.leads_on(cell, step.to)? {
                    steps.push(step.to);
                }
            }
            steps.order();
            steps.dedup();
            Ok(steps)
        })?;
        Ok(steps.unwrap_or_default())
    }

    fn at_reachable<T>(
        &self,
        grid: &Grid,
        cell: Cell,
        read: impl FnOnce(&FieldView) -> Result<T>,
    ) -> Result<Option<T>> {
        self.cost(grid, cell)?.map(|_| self.with_view(grid, read)).transpose()
    }

    pub(super) fn with_view<T>(
        &self,
        grid: &Grid,
        read: impl FnOnce(&FieldView) -> Result<T>,
    ) -> Result<T> {
        self.check(grid)?;
        let walker = Walker::new(self.effective_grid(grid), &self.spec.options)?;
        read(&FieldView::new(self, self.stats.space(&walker, &self.spec)))
    }
}
