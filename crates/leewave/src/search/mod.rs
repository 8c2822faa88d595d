//! The public entry to the searches: checks a question, reduces it to starts, goals and a walker,
//! and explains a missing path.

mod cell_map;
mod closest;
mod corridors;
mod jump;
mod many;
mod method;
pub(crate) mod trace;
mod turn_cost;
mod wave;
mod within;

use std::fmt;

use method::Method;

use crate::error::{Error, Result};
use crate::field::FieldScratch;
use crate::grid::{BitGrid, Footprint};
use crate::path::Trail;
use crate::rings::Rings;
use crate::sweep::Sweep;
use crate::walker::Walker;
use crate::{Cell, Grid, Options, Outcome, Reason, memory};

/// Answers questions about grids. It reuses its scratch memory, so a query costs only what it
/// touches and allocates only its result. One searcher serves any grids; keep one for each thread.
///
/// Every question fails with [`Error::BadOption`] for an option out of range, [`Error::NoEnds`]
/// for an empty list of cells, [`Error::OutOfRange`] for a cell off the grid, [`Error::Overflow`]
/// or [`Error::OutOfMemory`]. The searcher stays usable after an error.
#[derive(Default)]
pub struct Searcher {
    pub(crate) method: &'static str,
    pub(crate) trail: Trail,
    pub(crate) sweep: Sweep,
    pub(crate) fields: FieldScratch,
    pub(crate) indexed: crate::index::Scratch,
    pub(crate) rings: Rings,
    ends: Ends,
    corridors: corridors::Corridors,
    wave: wave::Wave,
    jumps: jump::Jumps,
    headings: turn_cost::Headings,
    rays: trace::Rays,
}

/// The starts and goals that are still in play.
#[derive(Default)]
struct Ends {
    starts: Vec<Cell>,
    goals: Vec<Cell>,
}

impl Ends {
    /// Takes those of these cells that are on `floor`.
    #[inline]
    fn select(&mut self, floor: &BitGrid, from: &[Cell], to: &[Cell]) -> Result<()> {
        for (kept, given) in [(&mut self.starts, from), (&mut self.goals, to)] {
            kept.clear();
            memory::reserve(kept, given.len())?;
            kept.extend(given.iter().filter(|&&cell| floor.get(cell)));
        }
        Ok(())
    }
}

impl Searcher {
    /// A searcher that has allocated nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The cheapest path from any start to any goal. Each of `from` and `to` is a [`Cell`] or a
    /// list of them. Of equally cheap goals the topmost, then the leftmost wins. Ends that are
    /// walls are skipped while a free one remains.
    ///
    /// # Errors
    /// See [`Searcher`].
    pub fn path(
        &mut self,
        grid: &Grid,
        from: impl AsRef<[Cell]>,
        to: impl AsRef<[Cell]>,
        options: &Options,
    ) -> Result<Outcome> {
        let (from, to) = (from.as_ref(), to.as_ref());
        options.check()?;
        self.with_ends(grid, from, to, |searcher, ends| {
            searcher.answer(grid, from, to, options, ends)
        })
    }

    /// The method that answered the last question, for logs. The names may change between releases.
    pub fn method(&self) -> &'static str {
        if self.method.is_empty() { "none" } else { self.method }
    }

    /// Checks the given ends, and lends the scratch for them to `answer`.
    #[inline]
    fn with_ends<T>(
        &mut self,
        grid: &Grid,
        from: &[Cell],
        to: &[Cell],
        answer: impl FnOnce(&mut Self, &mut Ends) -> Result<T>,
    ) -> Result<T> {
        check_ends(grid, "start", from.iter().copied())?;
        check_ends(grid, "goal", to.iter().copied())?;
        self.method = "";
        let mut ends = std::mem::take(&mut self.ends);
        let result = answer(self, &mut ends);
        self.ends = ends;
        result
    }

    fn answer(
        &mut self,
        grid: &Grid,
        from: &[Cell],
        to: &[Cell],
        options: &Options,
        ends: &mut Ends,
    ) -> Result<Outcome> {
        if !from.iter().any(|&start| grid.bits().get(start)) {
            return Ok(Outcome::NoPath(Reason::StartBlocked));
        }
        let near;
        let goals = if options.within == 0 {
            to
        } else {
            near = within::goals(grid.bits(), from, to, options)?;
            &near
        };
        let floor = grid.floor_for(options)?;
        let walker = Walker::new(grid, &floor, options);
        let limit = walker.limit(options.max_cost);
        ends.select(floor.bits(), from, goals)?;
        if self.route(&walker, ends, limit, options.fewest_turns)? {
            return walker.price(&self.trail).map(Outcome::Found);
        }
        let reason = self.reason(grid, from, goals, options, ends)?;
        if options.closest {
            ends.select(floor.bits(), from, &[])?;
            self.aim_at_closest(&walker, ends, to, limit)?;
            if self.route(&walker, ends, limit, options.fewest_turns)? {
                return Ok(Outcome::Partial(walker.price(&self.trail)?, reason));
            }
            // The walker fits on no start. A wall counts as a goal here, so that is not to blame.
            if reason == Reason::GoalBlocked {
                let limited = limit < f64::INFINITY;
                return Ok(Outcome::NoPath(if limited {
                    Reason::OverLimit
                } else {
                    Reason::Disconnected
                }));
            }
        }
        Ok(Outcome::NoPath(reason))
    }

    /// Why a walker with a free start reached none of `goals`.
    fn reason(
        &mut self,
        grid: &Grid,
        from: &[Cell],
        goals: &[Cell],
        options: &Options,
        ends: &mut Ends,
    ) -> Result<Reason> {
        ends.select(grid.bits(), from, goals)?;
        if ends.goals.is_empty() {
            return Ok(Reason::GoalBlocked);
        }
        if options.max_cost < f64::INFINITY {
            return Ok(Reason::OverLimit);
        }
        let too_narrow = Footprint::of(options).is_some()
            && self.route(&Walker::scout(grid, options), ends, f64::INFINITY, false)?;
        Ok(if too_narrow { Reason::TooNarrow } else { Reason::Disconnected })
    }
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").field("method", &self.method()).finish_non_exhaustive()
    }
}

#[inline]
pub(crate) fn check_ends(
    grid: &Grid,
    what: &'static str,
    mut cells: impl ExactSizeIterator<Item = Cell>,
) -> Result<()> {
    if cells.len() == 0 {
        return Err(Error::NoEnds { what });
    }
    cells.try_for_each(|cell| grid.check(cell))
}

impl Grid {
    /// The cheapest 4-way path from any start to any goal: [`Searcher::path`] with a new searcher
    /// and no options.
    ///
    /// # Errors
    /// See [`Searcher`].
    pub fn path(&self, from: impl AsRef<[Cell]>, to: impl AsRef<[Cell]>) -> Result<Outcome> {
        Searcher::new().path(self, from, to, &Options::new())
    }

    /// Derives now what the first path with these options would derive, such as the floor of a
    /// wide walker. It only moves that time forward; no query needs it.
    ///
    /// # Errors
    /// [`Error::BadOption`] or [`Error::OutOfMemory`].
    pub fn prepare(&self, options: &Options) -> Result<()> {
        options.check()?;
        let floor = self.floor_for(options)?;
        match Method::choose(&Walker::new(self, &floor, options), true, options.fewest_turns) {
            Method::Wave => floor.tiles().map(drop),
            Method::Jumps => floor.jump_lines(options.corners).map(drop),
            Method::Sweep | Method::Headings => Ok(()),
        }
    }
}
