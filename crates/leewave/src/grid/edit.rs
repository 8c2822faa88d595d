//! Changes to a grid. Each one that changes anything is recorded in its history.

use std::sync::Arc;

use super::edges::bits_in;
use super::{Costs, Edges, Grid, Version};
use crate::Cell;
use crate::error::{Error, Result};

impl Grid {
    /// Makes a cell a wall, or opens it whatever closed it. An opened cell has the last finite cost
    /// that it was given, or 1.
    ///
    /// # Errors
    /// [`Error::OutOfRange`], or [`Error::BadOption`] for opening a cell that has no height.
    pub fn set_wall(&mut self, cell: Cell, wall: bool) -> Result<()> {
        self.check(cell)?;
        self.edit(cell, (!wall).then(|| self.cost_if_free(cell)))?;
        self.infinite.iter_mut().for_each(|infinite| infinite.set(cell, false));
        Ok(())
    }

    /// Sets the cost of entering a cell. Infinity closes it until it gets a finite cost again. A
    /// [wall](Self::is_wall) stays one, and keeps a finite cost for when it is opened.
    ///
    /// ```
    /// use leewave::{Cell, Grid};
    ///
    /// let (mut grid, door) = (".#.".parse::<Grid>()?, Cell::new(0, 1));
    /// grid.set_cost(door, 5.0)?;
    /// assert_eq!(grid.cost(door), None);
    /// grid.set_wall(door, false)?;
    /// assert_eq!(grid.cost(door), Some(5.0));
    /// # Ok::<(), leewave::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::OutOfRange`], [`Error::BadCost`] or [`Error::OutOfMemory`].
    pub fn set_cost(&mut self, cell: Cell, cost: f64) -> Result<()> {
        self.check(cell)?;
        if !self.allows_cost(cost) {
            return Err(Error::BadCost { cell: self.shape.coordinates(cell), cost });
        }
        let at = self.shape.index(cell);
        match (self.is_wall(cell), cost.is_finite()) {
            (false, true) => {
                self.edit(cell, Some(cost))?;
                self.infinite.iter_mut().for_each(|infinite| infinite.set(cell, false));
            }
            (false, false) => {
                bits_in(&mut self.infinite, &self.shape)?.set(cell, true);
                self.edit(cell, None)?;
            }
            (true, true) if cost != self.cost_if_free(cell) => self.costs_mut()?.store(at, cost)?,
            (true, _) => {}
        }
        Ok(())
    }

    /// Sets the height of a cell. NaN is no data and makes it a wall; a height where there was no
    /// data opens it.
    ///
    /// # Errors
    /// [`Error::OutOfRange`], [`Error::OutOfMemory`], or [`Error::BadOption`] without heights.
    pub fn set_height(&mut self, cell: Cell, height: f64) -> Result<()> {
        self.check(cell)?;
        let Some(heights) = &mut self.heights else {
            return Err(Error::bad_option("heights", "must be given before one can be changed"));
        };
        let before = heights.values()[self.shape.index(cell)];
        if before == height {
            return Ok(());
        }
        heights.set(self.shape.index(cell), height)?;
        self.history.record(cell);
        if before.is_nan() || !height.is_finite() {
            self.set_wall(cell, !height.is_finite())?;
        }
        Ok(())
    }

    /// Sets the whole cost of the move from one cell to another, in that direction only. It
    /// replaces the walker's own move between them or adds one, such as a portal or stairs, which
    /// needs only its two cells free. Infinity closes the move, and `None` undoes all of this.
    ///
    /// # Errors
    /// [`Error::OutOfRange`], [`Error::OutOfMemory`], or [`Error::BadOption`] for an edge from a
    /// cell to itself or a cost that a cell could not have.
    pub fn set_edge(&mut self, from: Cell, to: Cell, cost: Option<f64>) -> Result<()> {
        self.check(from)?;
        self.check(to)?;
        let shape = self.shape;
        if from == to {
            let problem = format!("must join two cells, not {} to itself", shape.coordinates(from));
            return Err(Error::bad_option("edge", problem));
        } else if let Some(cost) = cost.filter(|&cost| !self.allows_cost(cost)) {
            let what =
                format!("the move from {} to {}", shape.coordinates(from), shape.coordinates(to));
            return Err(self.bad_cost("edge", &what, cost));
        } else if self.edge(from, to) == cost {
            return Ok(());
        }
        let result = self.edges_mut().set(from, to, cost);
        // Dropping empty `edges` makes the grid eligible for the flat kernels again.
        self.edges.take_if(|edges| edges.is_empty());
        self.history.record(from);
        self.history.record(to);
        result
    }

    /// Repeats on a copy the edits that its `original` has had `since`. `cost` says what a cell then
    /// costs here. It gives `None` if that fails, or if the history no longer has them.
    pub(super) fn replay(
        &mut self,
        original: &Self,
        since: Version,
        cost: &dyn Fn(Cell) -> Option<f64>,
    ) -> Option<()> {
        // Sharing the original's heights and edges again would make its next edit copy them all.
        let mut last = None;
        for cell in original.edits_since(since)? {
            let at = self.shape.index(cell);
            if let Some((own, given)) = self.heights.as_mut().zip(original.heights()) {
                own.set(at, given[at]).ok()?;
            }
            if let Some(kind) = original.kind(cell).filter(|_| self.kinds().is_some()) {
                self.set_kind(cell, kind).ok()?;
            }
            // The history holds an edge as its start and then its end.
            if let Some(from) = last.replace(cell).filter(|&from| from != cell) {
                self.set_edge(from, cell, original.edge(from, cell)).ok()?;
            }
            self.edit(cell, Some(cost(cell)?).filter(|cost| cost.is_finite())).ok()?;
            // Record it regardless: `edit` does not notice a changed height or edge.
            self.history.record(cell);
        }
        Some(())
    }

    fn edge(&self, from: Cell, to: Cell) -> Option<f64> {
        self.edges.as_ref()?.get(from, to)
    }

    fn costs_mut(&mut self) -> Result<&mut Costs> {
        let costs = self.costs.take().map_or_else(|| Costs::ones(self.shape.cell_count()), Ok)?;
        Ok(self.costs.insert(costs))
    }

    pub(super) fn edges_mut(&mut self) -> &mut Edges {
        Arc::make_mut(self.edges.get_or_insert_with(|| Arc::new(Edges::new(self.shape))))
    }

    #[inline]
    pub(super) fn allows_cost(&self, cost: f64) -> bool {
        cost > 0.0 || cost == 0.0 && self.zero_is_free
    }

    pub(super) fn bad_cost(&self, option: &'static str, what: &str, cost: f64) -> Error {
        let range = if self.zero_is_free { "0 or more" } else { "above 0, unless zero is free" };
        let cure = format!("a cost must be {range}, or infinity to close it");
        Error::bad_option(option, format!("gives {what} a cost of {cost}; {cure}"))
    }

    /// Gives a cell of the grid a checked cost, or with `None` closes it.
    pub(super) fn edit(&mut self, cell: Cell, cost: Option<f64>) -> Result<()> {
        let (before, at) = (self.cost(cell), self.shape.index(cell));
        if before == cost {
            return Ok(());
        }
        if cost.is_some() && self.heights().is_some_and(|heights| heights[at].is_nan()) {
            let problem = format!("has no data at {cell}; give it a height to open it");
            return Err(Error::bad_option("heights", problem));
        }
        if self.costs.is_some() || cost.is_some_and(|cost| cost != 1.0) {
            self.costs_mut()?.edit(at, before, cost)?;
        }
        self.floor.set(cell, cost.is_some());
        self.history.record(cell);
        Ok(())
    }
}
