//! Distance fields: a cost for every cell.

mod allocation;
mod compute;
mod descent;
mod dijkstra;
mod direction;
mod flee;
mod flow;
mod follow;
mod forest;
mod plateaus;
mod repair;
mod row_flow;
mod spec;
mod view;

use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;

use compute::SeedStats;
use forest::PathForest;
pub(crate) use spec::FieldSpec;

use crate::error::{Error, Result};
use crate::grid::{Overlay, Version};
use crate::kernels::{Scale, Table, Values};
use crate::util::heap::Heap;
use crate::util::memory;
use crate::{Cell, Direction, Grid, Options, Walker};

/// A cost for every cell: from the nearest source, or to the nearest target.
///
/// A field remembers the state of the grid that it was computed on. Each method that takes the
/// grid fails with [`Error::Stale`] after an edit, until [`Searcher::repair`](crate::Searcher::repair)
/// is called, and with [`Error::OutOfRange`] for a cell off the grid.
///
/// ```
/// use leewave::{Cell, Grid, Options, Searcher};
///
/// let mut grid: Grid = "...\n.#.\n...".parse()?;
/// let mut searcher = Searcher::new();
/// let mut field = searcher.field_to(&grid, Cell::new(0, 0), &Options::new())?;
/// assert_eq!(field.next_steps(&grid, Cell::new(0, 2))?, [Cell::new(0, 1)]);
///
/// grid.set_wall(Cell::new(0, 1), true)?;
/// searcher.repair(&grid, &mut field)?;
/// assert_eq!(field.cost(&grid, Cell::new(0, 2))?, Some(6.0));
/// # Ok::<(), leewave::Error>(())
/// ```
#[derive(Clone)]
pub struct Field {
    spec: FieldSpec,
    version: Version,
    /// The grid with the avoided cells as walls, if there are any.
    overlay: Option<Overlay>,
    table: Table,
    /// The units that the totals were counted in.
    scale: Scale,
    stats: SeedStats,
    /// For a flee field, by slot: whether the cell kept its starting value.
    sinks: Vec<bool>,
    derived: Derived,
}

/// Computed on first use.
#[derive(Clone, Default)]
struct Derived {
    count_and_max: OnceLock<(usize, f64)>,
    forest: OnceLock<PathForest>,
    /// The flow, if whole rows give it, once a step has left a total as it is.
    flow: OnceLock<Option<Vec<Option<Direction>>>>,
    /// The cells that `descent` has searched so far, to decide when to build the forest.
    searched: Counter,
}

/// A count that threads share. A clone starts from 0.
#[derive(Default)]
struct Counter(AtomicUsize);

impl Clone for Counter {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[derive(Default)]
pub(crate) struct Scratch {
    queue: Heap,
    suspects: Vec<Cell>,
    invalid: Vec<Cell>,
    undo: Vec<(usize, f64)>,
}

impl Field {
    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.table.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.table.cols
    }

    /// The options that it was computed with.
    pub fn options(&self) -> &Options {
        &self.spec.options
    }

    /// Whether it is [continuous](crate::Moves::Continuous), and so an approximation.
    pub fn is_approximate(&self) -> bool {
        self.options().movement.is_approximate()
    }

    /// The moves that it is made of. For this walker, the cells that the field avoids are walls.
    ///
    /// # Errors
    /// [`Error::Stale`] or [`Error::OutOfMemory`].
    pub fn walker<'a>(&'a self, grid: &'a Grid) -> Result<Walker<'a>> {
        self.check(grid)?;
        self.effective_grid(grid).walker(self.options())
    }

    /// A clone, or an error where [`Clone`] would abort for lack of memory.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self {
            table: self.table.try_clone()?,
            sinks: memory::copy(&self.sinks)?,
            spec: self.spec.clone(),
            overlay: self.overlay.as_ref().map(Overlay::try_clone).transpose()?,
            derived: Derived::default(),
            ..*self
        })
    }

    /// Whether the grid is as it was when the field was computed or last repaired.
    #[inline]
    pub fn is_current(&self, grid: &Grid) -> bool {
        self.version == grid.version()
    }

    /// The whole row-major array, as last computed.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`]: a field under a small cost limit holds only the cells that it
    /// reaches, and is expanded to the whole array by the first call.
    pub fn values(&self) -> Result<Values<'_>> {
        self.table.values()
    }

    /// Each reachable cell with its cost, row by row, as last computed.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, f64)> + Clone + '_ {
        self.table.iter()
    }

    /// The number of reachable cells.
    pub fn reachable(&self) -> usize {
        self.count_and_max().0
    }

    /// The highest cost of a reachable cell, if there is one.
    pub fn max(&self) -> Option<f64> {
        let (count, max) = self.count_and_max();
        (count > 0).then_some(max)
    }

    /// The cost at a cell, `None` if it is unreachable.
    ///
    /// # Errors
    /// See [`Field`].
    #[inline]
    pub fn cost(&self, grid: &Grid, cell: Cell) -> Result<Option<f64>> {
        self.check(grid)?;
        grid.check(cell)?;
        Ok(Some(self.table.total(cell)).filter(|total| total.is_finite()))
    }

    fn count_and_max(&self) -> (usize, f64) {
        *self.derived.count_and_max.get_or_init(|| self.table.count_and_max())
    }

    /// The grid, or its overlay if the field avoids cells.
    #[inline]
    fn effective_grid<'a>(&'a self, grid: &'a Grid) -> &'a Grid {
        self.overlay.as_ref().map_or(grid, Overlay::grid)
    }

    #[inline]
    pub(crate) fn check(&self, grid: &Grid) -> Result<()> {
        if self.is_current(grid) { Ok(()) } else { Err(Error::Stale) }
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Field")
            .field("rows", &self.rows())
            .field("cols", &self.cols())
            .field("reachable", &self.reachable())
            .finish_non_exhaustive()
    }
}
