//! A map prepared for many queries.

mod ask;
mod budget;
mod build;
mod cone;
mod cost_model;
mod hierarchy;
mod query;
mod routes;
mod rules;
mod sight;
mod stored;

use std::fmt;
use std::ops::ControlFlow;

pub(crate) use ask::Scratch;
pub use budget::IndexBudget;
use build::WorkMeter;
use cost_model::CostModel;
use hierarchy::Hierarchy;
use rules::Fingerprint;

use crate::error::Result;
use crate::grid::Version;
use crate::kernels::choice;
use crate::space::{Potentials, Walker};
use crate::{Grid, Movement, Options};

/// A map prepared for many queries under one set of movement rules. It is immutable, so
/// threads can share it; each asks through a [`Searcher`](crate::Searcher) of its own.
///
/// ```
/// use leewave::{Cell, Grid, Index, Moves, Options, Searcher};
///
/// let grid: Grid = "..#.\n\
///                   ..#.\n\
///                   ....".parse()?;
/// let options = Options::new().moves(Moves::Eight).diagonal_cost(1.5);
/// let stored = Index::build(&grid, &options)?.to_bytes()?;
///
/// let index = Index::from_bytes(&stored, &grid)?;
/// let (from, to) = (Cell::new(0, 0), Cell::new(0, 3));
/// let mut searcher = Searcher::new();
/// assert_eq!(searcher.indexed_cost(&grid, &index, from, to)?, Some(6.5));
/// let path = searcher.indexed_path(&grid, &index, from, to, &options)?.found();
/// assert_eq!(path.map(|path| path.steps()), Some(6));
/// # Ok::<(), leewave::Error>(())
/// ```
pub struct Index {
    rules: Options,
    /// The same as they are stored, which is in cells if those are square.
    stored_rules: Movement,
    map: Fingerprint,
    /// A grid version known to match `map`, so that queries on it need not hash the grid.
    version: Version,
    /// How many cells the walker can stand on, which decides the weights of a hierarchy.
    floor_cells: usize,
    tables: Tables,
}

enum Tables {
    /// Every query takes the ordinary search.
    None,
    /// For the plain square grid. It answers queries without a grid search.
    Corners(Box<Hierarchy>),
    /// For every other space. They give the ordinary search a better heuristic.
    Potentials(Potentials),
}

impl Index {
    /// Builds an index under the default budget, for the movement rules of `options`: moves,
    /// steps, corners, diagonal cost, cost rule, climbing, slope cost, costs of kinds, unit, radius and
    /// inflation. The other options are given with each query.
    ///
    /// # Errors
    /// [`Error::BadOption`](crate::Error::BadOption) or
    /// [`Error::OutOfMemory`](crate::Error::OutOfMemory), and
    /// [`Error::Cancelled`](crate::Error::Cancelled) on [`Options::interrupt`].
    pub fn build(grid: &Grid, options: &Options) -> Result<Self> {
        Self::build_with(grid, options, &IndexBudget::new(), |_| ControlFlow::Continue(()))
    }

    /// Builds an index under a budget. `progress` gets the share that is done, rising from 0 to 1.
    ///
    /// # Errors
    /// As [`build`](Self::build), and [`Error::Cancelled`](crate::Error::Cancelled) if `progress`
    /// breaks.
    pub fn build_with(
        grid: &Grid,
        options: &Options,
        budget: &IndexBudget,
        mut progress: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Self> {
        options.check()?;
        if options.movement.is_approximate() {
            let problem = "continuous does not combine with an index; use 8";
            return Err(crate::Error::bad_option("moves", problem));
        }
        let (bytes, work) = budget.for_grid(grid)?;
        let walker = Walker::new(grid, options)?;
        let grid = &*walker.grid;
        let (space, rules) = (walker.space().without_turns(), rules::of(grid, &options.movement));
        let map = Fingerprint::of(grid).under(&rules);
        let mut meter = WorkMeter::new(work, options.interrupt, &mut progress);
        let (mut tables, bytes) = (Tables::None, bytes.saturating_sub(stored::kinds::size(&rules)));
        if map.terrain == 0 && rules::are_plain(&rules) {
            let searched = Options { interrupt: options.interrupt, ..rules.clone().into() };
            let model = CostModel::new(grid, rules::flat(&space), &searched);
            let bytes = bytes.saturating_sub(stored::version_1::HEADER_BYTES);
            let built = match model.search_is_unbeatable()? {
                true => None,
                false => build::hierarchy(&space, &rules, bytes, &mut meter)?,
            };
            if let Some(built) = built
                && model.is_beaten_by(&built)?
            {
                tables = Tables::Corners(Box::new(built));
            }
        } else if choice::reads_potentials(&space) {
            let bytes = bytes.saturating_sub(stored::version_2::header_bytes(&rules));
            tables = build::potentials(&space, bytes, &mut meter)?
                .map_or(Tables::None, Tables::Potentials);
        }
        meter.report(1.0)?;
        let stored_rules = rules::in_cells(grid, &rules);
        let (rules, floor_cells) = (rules.into(), space.bits().count());
        Ok(Self { rules, stored_rules, map, version: grid.version(), floor_cells, tables })
    }

    /// The stored form. One map, set of rules and budget give the same bytes on every machine.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`](crate::Error::OutOfMemory).
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        stored::write(self)
    }

    /// Reads the stored form, which must have been made for this map.
    ///
    /// The checksum finds accidents, not forgery. A forged index cannot make a query panic or
    /// hang, but it can make it answer wrongly.
    ///
    /// # Errors
    /// Any [`IndexError`](crate::IndexError) but `OtherRules`, or [`Error::OutOfMemory`](crate::Error::OutOfMemory).
    pub fn from_bytes(bytes: &[u8], grid: &Grid) -> Result<Self> {
        stored::read(bytes, grid)
    }

    /// The movement rules that it was built for, with every other option at its default.
    pub fn options(&self) -> &Options {
        &self.rules
    }

    /// The length of the stored form in bytes, which is also about the memory that it takes.
    pub fn size(&self) -> usize {
        stored::size(self)
    }

    /// What it is made of, for logs. The names may change between releases.
    pub fn method(&self) -> &'static str {
        match &self.tables {
            Tables::None => "index: none",
            Tables::Corners(it) if it.labelled() == it.nodes.len() => "index: hub labels",
            Tables::Corners(it) if it.core.is_empty() => "index: hierarchy",
            Tables::Corners(_) => "index: landmarks",
            Tables::Potentials(_) => "index: landmark fields",
        }
    }

    #[inline]
    fn hierarchy(&self) -> Option<&Hierarchy> {
        if let Tables::Corners(hierarchy) = &self.tables { Some(hierarchy) } else { None }
    }

    #[inline]
    pub(crate) fn potentials(&self) -> Option<&Potentials> {
        if let Tables::Potentials(potentials) = &self.tables { Some(potentials) } else { None }
    }
}

impl fmt::Debug for Index {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Index")
            .field("rules", &rules::describe(&self.rules.movement).to_string())
            .field("method", &self.method())
            .field("size", &self.size())
            .finish_non_exhaustive()
    }
}
