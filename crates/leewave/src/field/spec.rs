//! The inputs of a field, kept so that it can be recomputed.

use crate::error::Result;
use crate::route::within;
use crate::space::Walker;
use crate::util::memory;
use crate::util::sort::Sort;
use crate::{Cell, Grid, Options};

#[derive(Clone)]
pub(crate) struct FieldSpec {
    pub(super) options: Options,
    /// Whether the ends are targets rather than sources.
    pub(super) toward: bool,
    /// The given sources or targets, sorted and without duplicates.
    pub(super) ends: Vec<Cell>,
    /// The ends, or under `within` the cells near them, with their starting values. Sorted.
    pub(super) seeds: Vec<(Cell, f64)>,
    /// Under `within`, the end that each seed stands for. Otherwise empty.
    stands_for: Vec<Cell>,
    /// The factor of each `flee` applied since, in order.
    pub(super) flee_factors: Vec<f64>,
}

impl FieldSpec {
    /// `seeds` are the checked ends, each with its starting value.
    pub fn new(
        grid: &Grid,
        mut seeds: Vec<(Cell, f64)>,
        toward: bool,
        options: &Options,
    ) -> Result<Self> {
        seeds.order_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        seeds.dedup_by_key(|seed| seed.0);
        let (ends, mut stands_for) =
            (memory::collect(seeds.iter().map(|seed| seed.0))?, Vec::new());
        if options.query.within > 0.0 {
            // Where areas overlap, the lowest value wins, and then the first end.
            seeds.order_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0)));
            let centres = memory::collect(seeds.iter().map(|seed| seed.0))?;
            let near =
                within::around(&Walker::new(grid, options)?, &centres, options.movement.unit)?;
            stands_for = memory::collect(near.iter().map(|&(_, centre)| centres[centre]))?;
            seeds = memory::collect(near.iter().map(|&(cell, centre)| (cell, seeds[centre].1)))?;
        }
        Ok(Self {
            options: options.clone(),
            toward,
            ends,
            seeds,
            stands_for,
            flee_factors: Vec::new(),
        })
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

    /// The source or target that a sink stands for.
    #[inline]
    pub(super) fn end_of(&self, cell: Cell) -> Cell {
        let is_own = self.stands_for.is_empty() || self.is_flee();
        self.find(cell).filter(|_| !is_own).map_or(cell, |at| self.stands_for[at])
    }

    #[inline]
    pub(super) fn is_flee(&self) -> bool {
        !self.flee_factors.is_empty()
    }

    pub(super) fn is_limited(&self) -> bool {
        self.options.query.max_cost < f64::INFINITY
    }
}
