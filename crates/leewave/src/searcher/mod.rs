//! The public entry to every question: checks it, and hands it to the module that answers it.

mod avoided_goals;
mod avoiding;
mod bottlenecks;
mod fields;
mod indexed;
mod stops;

use std::fmt;

use avoided_goals::{split_goals, stops_at_first_goal};
pub use avoiding::Avoiding;
pub(crate) use stops::all_pairs;

use crate::error::{Error, Result};
use crate::grid::Overlay;
use crate::route::Router;
use crate::space::{Space, Walker};
use crate::util::memory;
use crate::util::sort::Sort;
use crate::{Cell, Grid, Options, Outcome, Reason, Scope, field, index, kernels};

/// Answers questions about grids. It reuses its scratch memory, so a query costs only what it
/// touches and allocates only its result. One searcher serves any grids; keep one for each thread.
///
/// Every question fails with [`Error::BadOption`] for an option out of range or
/// out of place, [`Error::NoEnds`]
/// for an empty list of cells, [`Error::OutOfRange`] for a cell off the grid, [`Error::Overflow`],
/// [`Error::OutOfMemory`] or [`Error::Cancelled`]. The searcher stays usable after an error.
#[derive(Default)]
pub struct Searcher {
    router: Router,
    /// The cells to avoid, while an `Avoiding` lives.
    avoid: Vec<Cell>,
    /// A copy of the last grid with its avoided cells as walls, reused between queries.
    overlay: Option<Overlay>,
    fields: field::Scratch,
    indexed: index::Scratch,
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
        let ends = [from.as_ref(), to.as_ref()];
        match options.query.has_stops() {
            true => self.visit(grid, None, ends, options),
            false => self.ask(grid, ends, options, Router::path),
        }
    }

    /// Every cell on some cheapest path to the goal that [`path`](Self::path) chooses, sorted; none
    /// if there is no path. Turn costs count.
    ///
    /// # Errors
    /// See [`Searcher`].
    pub fn all_cheapest(
        &mut self,
        grid: &Grid,
        from: impl AsRef<[Cell]>,
        to: impl AsRef<[Cell]>,
        options: &Options,
    ) -> Result<Vec<Cell>> {
        if options.query.has_stops() {
            return Err(Error::bad_option("via", "does not combine with all cheapest paths"));
        }
        self.ask(grid, [from.as_ref(), to.as_ref()], options, Router::all_cheapest)
    }

    /// The cost from the nearest start to each goal, in the goals' order; `None` where there is no
    /// path. One search finds them all, and stops once it has.
    ///
    /// ```
    /// use leewave::{Cell, Grid, Options, Searcher};
    ///
    /// let grid: Grid = "...#.".parse()?;
    /// let goals = [Cell::new(0, 2), Cell::new(0, 4)];
    /// let costs = Searcher::new().costs(&grid, Cell::new(0, 0), goals, &Options::new())?;
    /// assert_eq!(costs, [Some(2.0), None]);
    /// # Ok::<(), leewave::Error>(())
    /// ```
    ///
    /// # Errors
    /// See [`Searcher`]. The options that apply to paths only are refused, and so is `within`.
    pub fn costs(
        &mut self,
        grid: &Grid,
        from: impl AsRef<[Cell]>,
        to: impl AsRef<[Cell]>,
        options: &Options,
    ) -> Result<Vec<Option<f64>>> {
        let (ends, options) = ([from.as_ref(), to.as_ref()], &*self.with_avoided(options));
        check_for_many(grid, ends, options)?;
        match split_goals(ends, options)? {
            Some(goals) => self.costs_around_goals(grid, ends, &goals, options),
            None => self.ask_of_many(grid, ends, options, Router::costs),
        }
    }

    /// All goals that tie for nearest, topmost and leftmost first; none if no goal is reached.
    ///
    /// # Errors
    /// See [`Searcher`]. The options that apply to paths only are refused, and so is `within`.
    pub fn nearest_goals(
        &mut self,
        grid: &Grid,
        from: impl AsRef<[Cell]>,
        to: impl AsRef<[Cell]>,
        options: &Options,
    ) -> Result<Vec<Cell>> {
        let (ends @ [_, to], options) =
            ([from.as_ref(), to.as_ref()], &*self.with_avoided(options));
        check_for_many(grid, ends, options)?;
        let goals = match split_goals(ends, options)? {
            Some(goals) if !stops_at_first_goal(grid, options)? => goals,
            _ => return self.ask_of_many(grid, ends, options, Router::nearest_goals),
        };
        let costs = self.costs_around_goals(grid, ends, &goals, options)?;
        let least = costs.iter().flatten().copied().fold(f64::MAX, f64::min);
        let most = least + Walker::new(grid, options)?.space().tie(least);
        let (mut nearest, mut costs) = (memory::copy(to)?, costs.into_iter());
        nearest.retain(|_| costs.next().flatten().is_some_and(|cost| cost <= most));
        nearest.order();
        nearest.dedup();
        Ok(nearest)
    }

    /// The method that answered the last question, for logs. The names may change between releases.
    pub fn method(&self) -> &'static str {
        Some(self.router.kernels.method).filter(|name| !name.is_empty()).unwrap_or("none")
    }

    /// Uses at most this many threads; 0, the default, is one for each core. Only a whole field of
    /// millions of cells takes more than one, and only with the `rayon` feature. Its values do not
    /// depend on the threads, but for the rounding of a continuous field.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.router.kernels.threads = threads;
        self
    }

    /// Frees the scratch memory, which otherwise stays as large as the largest question made it.
    pub fn release(&mut self) {
        let fresh = Self::new().threads(self.router.kernels.threads);
        *self = Self { avoid: std::mem::take(&mut self.avoid), ..fresh };
    }

    /// Validates a path query, closes its avoided cells, and calls `answer`.
    #[inline]
    fn ask<T: Answer>(
        &mut self,
        grid: &Grid,
        [from, to]: [&[Cell]; 2],
        options: &Options,
        answer: impl FnOnce(&mut Router, &Grid, &[Cell], &[Cell], &Options) -> Result<T>,
    ) -> Result<T> {
        let options = &*self.with_avoided(options);
        check(grid, [from, to], options)?;
        let mut goals = split_goals([from, to], options)?;
        let (mut to, mut spared, mut reason) = (to, to, None);
        if let Some(goals) = &mut goals
            && !stops_at_first_goal(grid, options)?
        {
            match self.choose_goals(grid, from, goals, options)? {
                Ok(chosen) => (to, spared) = (chosen, chosen),
                Err(why) => (spared, reason) = (&[], Some(why)),
            }
        }
        let grid = Overlay::apply(&mut self.overlay, grid, &options.query.avoid, &[from, spared])?;
        let answer = answer(&mut self.router, grid, from, to, options)?;
        Ok(reason.into_iter().fold(answer, T::because))
    }

    /// Like `ask` for a validated query about many goals, none of which blocks another.
    fn ask_of_many<T>(
        &mut self,
        grid: &Grid,
        [from, to]: [&[Cell]; 2],
        options: &Options,
        answer: impl FnOnce(&mut Router, &Space, &[Cell], &[Cell], f64) -> Result<T>,
    ) -> Result<T> {
        let grid = Overlay::apply(&mut self.overlay, grid, &options.query.avoid, &[from, to])?;
        answer(
            &mut self.router,
            &Walker::new(grid, options)?.space(),
            from,
            to,
            options.query.max_cost,
        )
    }

    /// The costs between one end and each of `others`, by one search from that end. It comes with
    /// whether it is the goal. None of them may be avoided.
    pub(crate) fn fan_out(
        &mut self,
        grid: &Grid,
        (end, is_goal): (Cell, bool),
        others: &[Cell],
        options: &Options,
    ) -> Result<Vec<Option<f64>>> {
        let grid = Overlay::apply(&mut self.overlay, grid, &options.query.avoid, &[])?;
        let walker = Walker::new(grid, options)?;
        let space = if is_goal { walker.space().reversed() } else { walker.space() };
        self.router.costs(&space, &[end], others, options.query.max_cost)
    }
}

trait Answer: Sized {
    /// Overrides the reason why no goal was reached.
    fn because(self, _: Reason) -> Self {
        self
    }
}

impl Answer for Vec<Cell> {}

impl Answer for Outcome {
    fn because(self, reason: Reason) -> Self {
        match self {
            Self::Found(_) => self,
            Self::Partial(path, _) => Self::Partial(path, reason),
            Self::NoPath(_) => Self::NoPath(reason),
        }
    }
}

#[inline]
fn check(grid: &Grid, [from, to]: [&[Cell]; 2], options: &Options) -> Result<()> {
    options.check()?;
    grid.check_ends("start", from.iter().copied())?;
    grid.check_ends("goal", to.iter().copied())
}

fn check_for_many(grid: &Grid, ends: [&[Cell]; 2], options: &Options) -> Result<()> {
    if options.query.within > 0.0 {
        return Err(Error::bad_option("within", "applies to paths and fields only; leave it out"));
    }
    options.check_for(Scope::Field)?;
    check(grid, ends, options)
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").field("method", &self.method()).finish_non_exhaustive()
    }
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
    /// For [`Moves::Any`](crate::Moves::Any) it scans the corners of the whole map, for up to about
    /// a second, where a path scans only those that it comes by.
    ///
    /// # Errors
    /// [`Error::BadOption`] or [`Error::OutOfMemory`].
    pub fn prepare(&self, options: &Options) -> Result<()> {
        options.check()?;
        let walker = Walker::for_paths(self, options)?;
        let space = walker.space();
        match space.any_angle {
            true => space.floor.visibility()?.fill(space.bits(), space.interrupt),
            false => kernels::prepare(&space, options.query.fewest_turns),
        }
    }
}
