//! Makes a field from its sources or targets.

use super::table::{Table, Totals};
use super::{Derived, Field, steps};
use crate::error::{Error, Result};
use crate::grid::{BitGrid, Floor, is_whole};
use crate::heap::Heap;
use crate::rings::Rings;
use crate::search::check_ends;
use crate::sweep::{Scale, Sweep, Until};
use crate::walker::Walker;
use crate::{Cell, Grid, Options, Searcher, memory};

/// A field under a limit is kept sparse if it looked at less than this part of the map.
const SPARSE_BELOW: usize = 4;

/// All that is needed to compute a field again.
#[derive(Clone)]
pub(super) struct Recipe {
    pub options: Options,
    /// Agents walk toward the seeds.
    pub toward: bool,
    /// The sources or targets with their starting values, row by row, each once.
    pub seeds: Vec<(Cell, f64)>,
    /// The factor of each flee that followed.
    pub flights: Vec<f64>,
}

impl Recipe {
    /// The starting value at `cell`, or infinity.
    #[inline]
    pub fn seed_at(&self, cell: Cell) -> f64 {
        self.seeds
            .binary_search_by_key(&cell, |seed| seed.0)
            .map_or(f64::INFINITY, |at| self.seeds[at].1)
    }

    pub fn is_limited(&self) -> bool {
        self.options.max_cost < f64::INFINITY
    }

    pub fn walker<'a>(&self, grid: &'a Grid, floor: &'a Floor, whole_seeds: bool) -> Walker<'a> {
        let walker = Walker::new(grid, floor, &self.options);
        Walker {
            backward: self.toward || !self.flights.is_empty(),
            whole: walker.whole && whole_seeds,
            ..walker
        }
    }
}

#[derive(Default)]
pub(crate) struct FieldScratch {
    pub(super) queue: Heap,
    pub(super) suspects: Vec<Cell>,
    pub(super) loose: Vec<Cell>,
}

impl Grid {
    /// The 4-way cost from the nearest source to every cell: [`Searcher::field`] with a new
    /// searcher and no options.
    ///
    /// # Errors
    /// See [`Searcher`].
    pub fn field(&self, from: impl AsRef<[Cell]>) -> Result<Field> {
        Searcher::new().field(self, from, &Options::new())
    }
}

impl Searcher {
    /// The cost from the nearest source to every cell. Sources where the walker cannot stand are
    /// skipped; if all are, nothing is reachable.
    ///
    /// # Errors
    /// See [`Searcher`]. The options that apply to paths only are refused.
    pub fn field(
        &mut self,
        grid: &Grid,
        from: impl AsRef<[Cell]>,
        options: &Options,
    ) -> Result<Field> {
        let seeds = memory::collect(from.as_ref().iter().map(|&cell| (cell, 0.0)))?;
        self.new_field(grid, seeds, false, options)
    }

    /// The cost from every cell to the nearest target, for agents that walk toward one. Where
    /// cells have costs, that differs from the cost of the way back.
    ///
    /// # Errors
    /// As [`field`](Self::field).
    pub fn field_to(
        &mut self,
        grid: &Grid,
        to: impl AsRef<[Cell]>,
        options: &Options,
    ) -> Result<Field> {
        let seeds = memory::collect(to.as_ref().iter().map(|&cell| (cell, 0.0)))?;
        self.new_field(grid, seeds, true, options)
    }

    /// Like [`field_to`](Self::field_to), with a starting value for each target: the lower, the
    /// farther it draws agents from. Values may be negative. A cost limit includes them.
    ///
    /// # Errors
    /// As [`field`](Self::field), and [`Error::BadOption`] for a value that is not finite.
    pub fn field_to_valued(
        &mut self,
        grid: &Grid,
        to: &[(Cell, f64)],
        options: &Options,
    ) -> Result<Field> {
        if let Some((cell, value)) = to.iter().find(|(_, value)| !value.is_finite()) {
            return Err(Error::bad_option(
                "values",
                format!("must be finite, not {value} at {cell}"),
            ));
        }
        // Adding 0 turns -0 into 0.
        let seeds = memory::collect(to.iter().map(|&(cell, value)| (cell, value + 0.0)))?;
        self.new_field(grid, seeds, true, options)
    }

    fn new_field(
        &mut self,
        grid: &Grid,
        mut seeds: Vec<(Cell, f64)>,
        toward: bool,
        options: &Options,
    ) -> Result<Field> {
        options.check_for_field()?;
        check_ends(
            grid,
            if toward { "target" } else { "source" },
            seeds.iter().map(|seed| seed.0),
        )?;
        seeds.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        seeds.dedup_by_key(|seed| seed.0);
        self.compute(grid, Recipe { options: options.clone(), toward, seeds, flights: Vec::new() })
    }

    /// Follows a recipe that has no flights.
    pub(super) fn compute(&mut self, grid: &Grid, recipe: Recipe) -> Result<Field> {
        let floor = grid.floor_for(&recipe.options)?;
        let (magnitude, whole_seeds) = measure(recipe.seeds.iter().map(|seed| seed.1));
        let walker = recipe.walker(grid, &floor, whole_seeds);
        let seeds = recipe.seeds.iter().copied().filter(|&(cell, _)| floor.bits().get(cell));
        let limit = walker.limit(recipe.options.max_cost);
        let (table, scale) = if magnitude == 0.0 && steps::suits(&walker, limit) {
            self.method = Rings::NAME;
            steps::table(&mut self.rings, &walker, seeds.map(|seed| seed.0), limit)?
        } else {
            self.sweep_table(&walker, seeds, limit)?
        };
        let (version, derived) = (grid.version(), Derived::default());
        Ok(Field {
            recipe,
            version,
            table,
            scale,
            magnitude,
            whole_seeds,
            resting: Vec::new(),
            derived,
        })
    }

    pub(super) fn sweep_table(
        &mut self,
        walker: &Walker,
        seeds: impl Iterator<Item = (Cell, f64)> + Clone,
        limit: f64,
    ) -> Result<(Table, Scale)> {
        self.method = Sweep::NAME;
        self.sweep.run(walker, seeds, Until::Done, limit)?;
        let (sweep, floor) = (&self.sweep, walker.bits());
        let table =
            if limit < f64::INFINITY && sweep.area() < floor.rows() * floor.cols() / SPARSE_BELOW {
                sparse_table(sweep, floor)?
            } else if sweep.scale().is_unit() {
                Table::new(floor, Totals::Whole(sweep.whole_totals(floor)?), None)
            } else {
                Table::new(floor, Totals::Real(sweep.real_totals(floor)?), None)
            };
        if sweep.scale().is_real() && walker.whole {
            table.reached().try_for_each(|slot| walker.check_total(table.at(slot)).map(drop))?;
        }
        Ok((table, sweep.scale()))
    }
}

/// The size of the largest starting value, and whether all are whole.
pub(super) fn measure(values: impl Iterator<Item = f64>) -> (f64, bool) {
    values.fold((0.0, true), |(most, whole), value| {
        (if value.abs() > most { value.abs() } else { most }, whole && is_whole(value))
    })
}

fn sparse_table(sweep: &Sweep, floor: &BitGrid) -> Result<Table> {
    let (mut places, mut totals) =
        (memory::with_capacity(sweep.area())?, memory::with_capacity(sweep.area())?);
    sweep.for_each_reached(|cell, total| {
        places.push((cell.row * floor.cols() + cell.col) as u32);
        totals.push(total);
        Ok(())
    })?;
    let totals = match sweep.scale().is_unit() {
        true => Totals::Whole(memory::collect(totals.iter().map(|&total| total as u32))?),
        false => Totals::Real(totals),
    };
    Ok(Table::new(floor, totals, Some(places)))
}
