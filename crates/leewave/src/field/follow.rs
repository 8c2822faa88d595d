//! The public queries that follow a field downhill.

use super::Field;
use super::forest::NOWHERE;
use super::view::FieldView;
use crate::any_angle::along_front;
use crate::error::Result;
use crate::space::Walker;
use crate::util::sort::Sort;
use crate::util::watch::Watch;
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
        let shape = grid.shape();
        let ends = self.nearest_labels(grid, |end| shape.index(end) as u32)?;
        let end = |at: usize| (ends[at] != NOWHERE).then(|| shape.cell(ends[at] as usize));
        Watch::new(self.spec.options.interrupt).collect(ends.len(), end)
    }

    /// For every cell, row by row, the label of its nearest target (or source): a cost allocation.
    /// On a tie the least label wins. `u32::MAX` stands for an unreachable cell, so a label must be
    /// below that.
    ///
    /// ```
    /// use leewave::{Cell, Grid};
    ///
    /// let grid: Grid = "...#.".parse()?;
    /// let field = grid.field([Cell::new(0, 0), Cell::new(0, 2)])?;
    /// let team = |source: Cell| if source.col == 0 { 7 } else { 3 };
    /// assert_eq!(field.nearest_labels(&grid, team)?, [7, 3, 3, u32::MAX, u32::MAX]);
    /// # Ok::<(), leewave::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`nearest`](Self::nearest).
    pub fn nearest_labels(&self, grid: &Grid, label: impl Fn(Cell) -> u32) -> Result<Vec<u32>> {
        self.with_view(grid, |view| view.allocate(&label))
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
            let moves = builder.finish(&view.up)?;
            if !view.up.continuous {
                return Ok(moves);
            }
            let [start, end] = [moves.start(), moves.end()].map(|cell| self.table.total(cell));
            along_front(&view.up, &moves, (end - start).abs())
        })
    }

    /// Every neighbour that is a best step downhill, row by row. There is none at a target that no
    /// other improves on, or where the cell is unreachable. Of the steps that leave the total as it
    /// is, such as free ones, it gives at most one, so that following any of them never loops.
    ///
    /// # Errors
    /// See [`Field`].
    pub fn next_steps(&self, grid: &Grid, cell: Cell) -> Result<Vec<Cell>> {
        let steps = self.at_reachable(grid, cell, |view| match view.is_sink(cell) {
            true => Ok(Vec::new()),
            false => view.onward(cell, view.best_steps(cell), |step| step.to),
        })?;
        let mut steps = steps.unwrap_or_default();
        steps.order();
        steps.dedup();
        Ok(steps)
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
