//! Kinds of ground, and the grid that a table of their costs makes of them.
//!
//! Each table gets a *view*: an ordinary grid with those costs. Every search runs on it as on any
//! other, at the same speed, and it catches up with the edits of the original when it is next used.

use std::ops::Deref;
use std::sync::Arc;

use super::derived::Cache;
use super::{Costs, Grid, Version, check_length};
use crate::error::{Error, Result};
use crate::util::bits::BitGrid;
use crate::util::memory;
use crate::util::watch::{Interrupt, Watch};
use crate::{Cell, Mention, Movement, Options, say};

/// A grid keeps as many views as hold this many cells together, but a number within `VIEWS`.
const CELLS_KEPT: usize = 1 << 26;
const VIEWS: [usize; 2] = [16, 64];

/// Rough nanoseconds to price one cell.
const CELL_WORK: usize = 3;

/// The listed costs, and that of all other kinds.
type Table = (Vec<(u8, f64)>, Option<f64>);

#[derive(Clone, Default)]
pub(super) enum Kinds {
    #[default]
    None,
    /// Row by row. Clones of a grid share them, copy-on-write.
    Given(Arc<Vec<u8>>, Cache<Table, Grid>),
    /// This grid is a view, and its costs hold them.
    Priced,
}

/// A grid, or one of its views, which must outlive its eviction from the cache.
#[derive(Clone, Debug)]
pub enum GridRef<'g> {
    Own(&'g Grid),
    View(Arc<Grid>),
}

impl Deref for GridRef<'_> {
    type Target = Grid;

    #[inline]
    fn deref(&self) -> &Grid {
        match self {
            Self::Own(grid) => grid,
            Self::View(grid) => grid,
        }
    }
}

impl Movement {
    /// Whether it says what kinds of ground cost.
    #[inline]
    pub(crate) fn prices_kinds(&self) -> bool {
        self.kind_costs.is_some() || self.other_cost.is_some()
    }
}

impl Grid {
    /// Gives each cell a kind of ground, row by row. Each question can then say what the kinds cost
    /// with [`Options::kind_costs`], so that unlike walkers share one map and its edits.
    ///
    /// ```
    /// use leewave::{Cell, Grid, Options, Searcher};
    ///
    /// let (land, water) = (0, 1);
    /// let grid = Grid::new(1, 3)?.with_kinds(&[land, water, land])?;
    /// let wader = Options::new().kind_costs([(land, 1.0), (water, 4.0)]);
    /// let outcome = Searcher::new().path(&grid, Cell::new(0, 0), Cell::new(0, 2), &wader)?;
    /// assert_eq!(outcome.found().map(|path| path.cost()), Some(5.0));
    /// # Ok::<(), leewave::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::WrongLength`] unless there is one a cell.
    pub fn with_kinds(self, kinds: &[u8]) -> Result<Self> {
        check_length(self.shape.cell_count(), kinds.len())?;
        let kinds = Kinds::Given(Arc::new(memory::copy(kinds)?), Cache::default());
        Ok(Self { kinds, ..self }.renewed())
    }

    /// Each cell's kind of ground, row by row, if it has kinds.
    #[inline]
    pub fn kinds(&self) -> Option<&[u8]> {
        if let Kinds::Given(kinds, _) = &self.kinds { Some(kinds) } else { None }
    }

    /// The kind of ground at `cell`, or `None` off the grid and without kinds.
    pub fn kind(&self, cell: Cell) -> Option<u8> {
        self.kinds().filter(|_| self.contains(cell)).map(|kinds| kinds[self.shape.index(cell)])
    }

    /// Sets the kind of ground at a cell, and nothing else: a wall stays one.
    ///
    /// # Errors
    /// [`Error::OutOfRange`], [`Error::OutOfMemory`], or [`Error::BadOption`] without kinds.
    pub fn set_kind(&mut self, cell: Cell, kind: u8) -> Result<()> {
        self.check(cell)?;
        let (at, Kinds::Given(kinds, _)) = (self.shape.index(cell), &mut self.kinds) else {
            return Err(Error::bad_option("kinds", "must be given before one can be changed"));
        };
        if kinds[at] != kind {
            if Arc::get_mut(kinds).is_none() {
                *kinds = Arc::new(memory::copy(kinds)?);
            }
            Arc::make_mut(kinds)[at] = kind;
            self.history.record(cell);
        }
        Ok(())
    }

    /// The grid with the costs that `options` give its kinds, for the crates that build on this one.
    #[doc(hidden)]
    #[inline]
    pub fn priced_by(&self, options: &Options) -> Result<GridRef<'_>> {
        match options.movement.prices_kinds() {
            true => self.view(&options.movement, options.interrupt),
            false => Ok(GridRef::Own(self)),
        }
    }

    fn view(&self, movement: &Movement, interrupt: Interrupt) -> Result<GridRef<'_>> {
        let (kinds, views) = match &self.kinds {
            Kinds::Given(kinds, views) => (kinds, views),
            Kinds::Priced => return Ok(GridRef::Own(self)),
            Kinds::None => {
                let option =
                    if movement.kind_costs.is_some() { "kind_costs" } else { "other_cost" };
                let problem = say!["needs a grid with ", Mention::new("kinds")];
                return Err(Error::bad_option(option, problem));
            }
        };
        let (listed, other) = (movement.kind_costs.as_deref().unwrap_or(&[]), movement.other_cost);
        if let Some(view) = views.find(|key| key.0 == listed && key.1 == other, self.version()) {
            return Ok(GridRef::View(view));
        }
        let prices = Prices { grid: self, kinds, of_kind: self.of_each_kind(listed, other)? };
        let catch_up = |view: &mut Arc<Grid>, since: Version| {
            Arc::make_mut(view).replay(self, since, &|cell| prices.at(cell).ok())
        };
        let (key, capacity) = ((listed.to_vec(), other), CELLS_KEPT / kinds.len());
        let capacity = capacity.clamp(VIEWS[0], VIEWS[1]);
        views
            .update(key, self.version(), capacity, &catch_up, &|| prices.view(interrupt))
            .map(GridRef::View)
    }

    /// The table for all 256 kinds, with NaN where it says nothing.
    fn of_each_kind(&self, listed: &[(u8, f64)], other: Option<f64>) -> Result<[f64; 256]> {
        let mut costs = [other.unwrap_or(f64::NAN); 256];
        if let Some(cost) = other.filter(|&cost| !self.allows_cost(cost)) {
            return Err(self.bad_cost("other_cost", "the other kinds", cost));
        }
        for (at, &(kind, cost)) in listed.iter().enumerate() {
            if !self.allows_cost(cost) {
                return Err(self.bad_cost("kind_costs", &format!("kind {kind}"), cost));
            } else if listed[..at].iter().any(|earlier| earlier.0 == kind) {
                return Err(Error::bad_option("kind_costs", format!("lists kind {kind} twice")));
            }
            costs[usize::from(kind)] = cost;
        }
        Ok(costs)
    }
}

struct Prices<'g> {
    grid: &'g Grid,
    kinds: &'g [u8],
    of_kind: [f64; 256],
}

impl Prices<'_> {
    /// A cell's own cost times that of its kind, or infinity if either closes it.
    #[inline]
    fn at(&self, cell: Cell) -> Result<f64> {
        let Some(own) = self.grid.cost(cell) else { return Ok(f64::INFINITY) };
        let kind = self.kinds[self.grid.shape.index(cell)];
        match self.of_kind[usize::from(kind)] {
            f64::INFINITY => Ok(f64::INFINITY),
            factor if factor.is_nan() => Err(self.unpriced(kind, cell)),
            factor if (own * factor).is_infinite() => Err(Error::Overflow),
            factor if self.grid.allows_cost(own * factor) => Ok(own * factor),
            _ => Err(Error::BadCost { cell: self.grid.shape.coordinates(cell), cost: 0.0 }),
        }
    }

    #[cold]
    fn unpriced(&self, kind: u8, cell: Cell) -> Error {
        let place = self.grid.shape.coordinates(cell);
        let sign = if kind.is_ascii_graphic() {
            format!(" (the code of {})", kind as char)
        } else {
            String::new()
        };
        let lacks = format!("lacks kind {kind}{sign}, which cell {place} has");
        Error::bad_option(
            "kind_costs",
            say![lacks, "; add it, or give ", Mention::new("other_cost")],
        )
    }

    fn view(&self, interrupt: Interrupt) -> Result<Grid> {
        let (grid, watch) = (self.grid, &mut Watch::new(interrupt));
        let mut costs = memory::with_capacity(self.kinds.len())?;
        for row in 0..grid.rows() {
            watch.spend(grid.cols() * CELL_WORK)?;
            for col in 0..grid.cols() {
                costs.push(self.at(Cell::new(row, col))?);
            }
        }
        let is_free = |cell| costs[grid.shape.index(cell)] < f64::INFINITY;
        let floor = BitGrid::from_fn(grid.rows(), grid.cols(), is_free)?;
        Ok(Grid {
            shape: grid.shape,
            ground: grid.ground.clone(),
            costs: Some(Costs::watched(costs.into(), watch)?).filter(Costs::is_uneven),
            zero_is_free: grid.zero_is_free,
            heights: grid.heights.clone(),
            edges: grid.edges.clone(),
            kinds: Kinds::Priced,
            ..Grid::from_floor(floor)
        })
    }
}
