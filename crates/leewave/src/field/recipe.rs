//! All that is needed to compute a field again.

use crate::error::Result;
use crate::route::within;
use crate::space::Walker;
use crate::util::memory;
use crate::util::sort::Sort;
use crate::{Cell, Grid, Options};

#[derive(Clone)]
pub(crate) struct Recipe {
    pub(super) options: Options,
    /// The cells that are walls for this field only.
    pub(super) avoid: Vec<Cell>,
    /// Agents walk toward the ends.
    pub(super) toward: bool,
    /// The sources or targets that were given, row by row, each once.
    pub(super) ends: Vec<Cell>,
    /// The cells that count as those, with their starting values, row by row.
    pub(super) seeds: Vec<(Cell, f64)>,
    /// Under `within`, the end that each seed stands for. Otherwise each is its own, and this is
    /// empty.
    stands_for: Vec<Cell>,
    /// The factor of each flee that followed.
    pub(super) flights: Vec<f64>,
}

impl Recipe {
    /// From checked ends, each with its starting value.
    pub fn new(
        grid: &Grid,
        mut seeds: Vec<(Cell, f64)>,
        toward: bool,
        options: &Options,
        avoid: &[Cell],
    ) -> Result<Self> {
        seeds.order_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        seeds.dedup_by_key(|seed| seed.0);
        let (ends, mut stands_for) =
            (memory::collect(seeds.iter().map(|seed| seed.0))?, Vec::new());
        if options.within > 0 {
            // Where areas overlap, the lowest value wins, and then the first end.
            seeds.order_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0)));
            let centres = memory::collect(seeds.iter().map(|seed| seed.0))?;
            let near = within::spread(
                &Walker::new(grid, options)?.space(),
                &centres,
                options.within,
                options.unit,
            )?;
            stands_for = memory::collect(near.iter().map(|&(_, centre)| centres[centre]))?;
            seeds = memory::collect(near.iter().map(|&(cell, centre)| (cell, seeds[centre].1)))?;
        }
        let (options, avoid) = (options.clone(), memory::copy(avoid)?);
        Ok(Self { options, avoid, toward, ends, seeds, stands_for, flights: Vec::new() })
    }

    #[inline]
    fn find(&self, cell: Cell) -> Option<usize> {
        self.seeds.binary_search_by_key(&cell, |seed| seed.0).ok()
    }

    /// The starting value at `cell`, or infinity.
    #[inline]
    pub(super) fn seed_at(&self, cell: Cell) -> f64 {
        self.find(cell).map_or(f64::INFINITY, |at| self.seeds[at].1)
    }

    /// The source or target that a place of rest stands for.
    #[inline]
    pub(super) fn end_of(&self, cell: Cell) -> Cell {
        let is_own = self.stands_for.is_empty() || self.is_flight();
        self.find(cell).filter(|_| !is_own).map_or(cell, |at| self.stands_for[at])
    }

    #[inline]
    pub(super) fn is_flight(&self) -> bool {
        !self.flights.is_empty()
    }

    pub(super) fn is_limited(&self) -> bool {
        self.options.max_cost < f64::INFINITY
    }
}
