//! Questions about many goals that one search answers.

use super::method::{Method, at_zero, tied_for_nearest};
use super::{Ends, Searcher};
use crate::error::Result;
use crate::sweep::Until;
use crate::walker::Walker;
use crate::{Cell, Grid, Options, memory};

impl Searcher {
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
    /// See [`Searcher`]. The options that apply to paths only are refused.
    pub fn costs(
        &mut self,
        grid: &Grid,
        from: impl AsRef<[Cell]>,
        to: impl AsRef<[Cell]>,
        options: &Options,
    ) -> Result<Vec<Option<f64>>> {
        self.costs_of(grid, from.as_ref(), to.as_ref(), options)
    }

    /// All goals that tie for nearest, topmost and leftmost first; none if no goal is reached.
    ///
    /// # Errors
    /// See [`Searcher`]. The options that apply to paths only are refused.
    pub fn nearest_goals(
        &mut self,
        grid: &Grid,
        from: impl AsRef<[Cell]>,
        to: impl AsRef<[Cell]>,
        options: &Options,
    ) -> Result<Vec<Cell>> {
        self.nearest_of(grid, from.as_ref(), to.as_ref(), options)
    }

    // These two are not generic, or every caller's crate would compile the sweep again.
    fn costs_of(
        &mut self,
        grid: &Grid,
        from: &[Cell],
        to: &[Cell],
        options: &Options,
    ) -> Result<Vec<Option<f64>>> {
        self.sweep_toward(grid, from, to, options, true, |searcher, walker, _| {
            let mut costs = memory::with_capacity(to.len())?;
            for total in to.iter().map(|&goal| searcher.sweep.total(goal)) {
                costs.push(total.is_finite().then(|| walker.check_total(total)).transpose()?);
            }
            Ok(costs)
        })
    }

    fn nearest_of(
        &mut self,
        grid: &Grid,
        from: &[Cell],
        to: &[Cell],
        options: &Options,
    ) -> Result<Vec<Cell>> {
        self.sweep_toward(grid, from, to, options, false, |searcher, walker, ends| {
            let mut nearest = Vec::new();
            for goal in tied_for_nearest(walker, &ends.goals, |goal| searcher.sweep.total(goal))? {
                memory::push(&mut nearest, goal)?;
            }
            nearest.sort_unstable();
            nearest.dedup();
            Ok(nearest)
        })
    }

    /// Sweeps until `every` goal or the nearest ones are final, and lets `read` take the answer.
    fn sweep_toward<T>(
        &mut self,
        grid: &Grid,
        from: &[Cell],
        to: &[Cell],
        options: &Options,
        every: bool,
        read: impl FnOnce(&Self, &Walker, &Ends) -> Result<T>,
    ) -> Result<T> {
        options.check_for_field()?;
        self.with_ends(grid, from, to, |searcher, ends| {
            let floor = grid.floor_for(options)?;
            let walker = Walker::new(grid, &floor, options);
            ends.select(floor.bits(), from, to)?;
            let until = if every || ends.goals.is_empty() {
                Until::Each(&ends.goals)
            } else {
                Until::Nearest(&ends.goals)
            };
            searcher.sweep.run(
                &walker,
                at_zero(&ends.starts),
                until,
                walker.limit(options.max_cost),
            )?;
            searcher.method = Method::Sweep.name();
            read(searcher, &walker, ends)
        })
    }
}
