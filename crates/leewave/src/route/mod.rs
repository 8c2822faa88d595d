//! Questions about paths: reduces each to seeds, goals and a space for the kernels, and explains a
//! missing path.

mod closest;
mod components;
mod dilation;
mod escape;
mod goal_tree;
mod many;
pub(crate) mod within;

use std::borrow::Cow;

pub use components::Components;
use escape::Escape;

use crate::any_angle::{AnyAngle, along_front, smoothed};
use crate::error::{Error, Result};
use crate::kernels::{Kernels, Probe, Query, Seeds};
use crate::space::{Flat, Potentials, Space, Walker};
use crate::util::memory;
use crate::util::sort::Sort;
use crate::{Cell, Grid, Moves, Options, Outcome, Path, Reason};

#[derive(Default)]
pub(crate) struct Router {
    pub kernels: Kernels,
    any_angle: AnyAngle,
    probe: Probe,
    /// The starts and goals of the current search.
    starts: Vec<Cell>,
    goals: Vec<Cell>,
    /// Set if the walker fits on no start. `starts` then holds the escape's exits.
    escape: Option<Escape>,
}

impl Router {
    /// The ends and the options must have been checked.
    #[inline]
    pub fn path(
        &mut self,
        grid: &Grid,
        from: &[Cell],
        to: &[Cell],
        options: &Options,
    ) -> Result<Outcome> {
        self.guided_path(grid, [from, to], options, None)
    }

    /// Like `path`, with landmark potentials built for this grid or for it with fewer walls.
    pub fn guided_path(
        &mut self,
        grid: &Grid,
        [from, to]: [&[Cell]; 2],
        options: &Options,
        potentials: Option<&Potentials>,
    ) -> Result<Outcome> {
        let walker = Walker::for_paths(grid, options)?;
        let space = &walker.space().guided_by(potentials);
        self.select_starts(space, from)?;
        if self.starts.is_empty() && options.query.escape {
            self.escape = Escape::find(&walker, from)?;
            if let Some(escape) = &self.escape {
                self.starts = memory::collect(escape.exits().iter().map(|exit| exit.0))?;
            }
        }
        if self.starts.is_empty() && !from.iter().any(|&start| walker.grid.is_free(start)) {
            return Ok(Outcome::NoPath(Reason::StartBlocked));
        }
        // A walker that fits on no start may be huge, so do not expand the goals by its size.
        let unit = if self.starts.is_empty() { 1 } else { options.movement.unit };
        let mut goals = self.near(&walker, [from, to], unit)?;
        let limit = space.limit(options.query.max_cost);
        self.select_goals(space, &goals)?;
        let is_walled_in = options.query.closest && self.are_goals_walled_in(space)?;
        if !is_walled_in && self.search(space, limit, options.query.fewest_turns)? {
            return self.finish(space, &walker).map(Outcome::Found);
        }
        if unit > 1 {
            goals = self.near(&walker, [from, to], 1)?;
        }
        let mut reason = self.reason(&walker, from, &goals, limit)?;
        if options.query.closest {
            if self.search_closest(space, to, limit, options.query.fewest_turns)? {
                return Ok(Outcome::Partial(self.finish(space, &walker)?, reason));
            }
            // The walker fits on no start. `closest` accepts blocked goals, so do not blame those.
            if reason == Reason::GoalBlocked {
                reason =
                    if limit < f64::INFINITY { Reason::OverLimit } else { Reason::Disconnected };
            }
        }
        Ok(Outcome::NoPath(reason))
    }

    /// Every cell on some cheapest path to where [`path`](Self::path) ends.
    pub fn all_cheapest(
        &mut self,
        grid: &Grid,
        from: &[Cell],
        to: &[Cell],
        options: &Options,
    ) -> Result<Vec<Cell>> {
        if options.query.escape {
            return Err(Error::bad_option("escape", "does not combine with all cheapest paths"));
        } else if let Some(moves @ (Moves::Any | Moves::Continuous)) = options.movement.moves {
            let problem = format!("{moves} does not combine with all cheapest paths");
            return Err(Error::bad_option("moves", problem));
        }
        let (Outcome::Found(path) | Outcome::Partial(path, _)) =
            self.path(grid, from, to, options)?
        else {
            return Ok(Vec::new());
        };
        let walker = Walker::new(grid, options)?;
        self.kernels.all_cheapest(&walker.space(), &self.starts, path.end())
    }

    /// The cells where a walker that covers `unit`×`unit` is `within` reach of a goal.
    #[inline]
    fn near<'t>(
        &self,
        walker: &Walker,
        [from, to]: [&'t [Cell]; 2],
        unit: usize,
    ) -> Result<Cow<'t, [Cell]>> {
        if walker.options.query.within == 0.0 {
            return Ok(to.into());
        } else if walker.grid.uneven().is_some() {
            let mut cells =
                memory::collect(within::around(walker, to, unit)?.into_iter().map(|near| near.0))?;
            cells.retain(|&cell| walker.grid.is_free(cell));
            return Ok(cells.into());
        }
        let reach = walker.grid.in_cells(walker.options.query.within) as usize;
        let (starts, centres) = ([from, &self.starts].concat(), within::covering(to, unit)?);
        within::goals(&walker.one_cell_space(), &starts, &centres, reach).map(Cow::from)
    }

    /// Resets the last query's state, and keeps the starts that lie on the floor.
    #[inline]
    fn select_starts(&mut self, space: &Space, from: &[Cell]) -> Result<()> {
        (self.kernels.method, self.escape) = ("", None);
        select(space, from, &mut self.starts)?;
        if space.has_free_moves() {
            self.starts.order();
        }
        Ok(())
    }

    #[inline]
    fn select_goals(&mut self, space: &Space, to: &[Cell]) -> Result<()> {
        select(space, to, &mut self.goals)
    }

    /// Writes a cheapest path to the best goal into the builder, if there is one within `limit`.
    #[inline]
    fn search(&mut self, space: &Space, limit: f64, fewest_turns: bool) -> Result<bool> {
        let Self { kernels, any_angle, probe, starts, goals, escape } = self;
        if starts.is_empty()
            || goals.is_empty()
            || Flat::of(space).is_some_and(|flat| flat.is_known_to_separate(starts, goals))
        {
            return Ok(false);
        }
        if space.any_angle {
            kernels.method = AnyAngle::NAME;
            for cells in [&mut *starts, &mut *goals] {
                cells.order();
                cells.dedup();
            }
        }
        let query = Query { space, seeds: seeds(starts, escape), goals, limit, fewest_turns };
        let is_sealed = &mut |budget| probe.run(space, starts, goals, budget);
        let found = Probe::during(space, is_sealed, |watch| match space.any_angle {
            true => any_angle.search(&query, watch),
            false => kernels.path(&query, watch),
        })?;
        Ok(found == Some(true))
    }

    #[inline]
    fn finish(&mut self, space: &Space, Walker { grid, options, .. }: &Walker) -> Result<Path> {
        let builder = &mut self.kernels.builder;
        if space.any_angle {
            builder.begin(self.any_angle.start());
        }
        if let Some(escape) = &self.escape {
            escape.prepend(space, builder)?;
        }
        let moves = builder.finish(space)?;
        match (space.any_angle, options.query.smooth) {
            (true, _) => self.any_angle.finish(space, moves.waypoints()),
            _ if space.continuous => along_front(space, &moves, self.kernels.total(moves.end())),
            (false, true) => smoothed(space, &moves, options.movement.has_wide_radius(grid)),
            (false, false) => Ok(moves),
        }
    }

    /// Explains why none of `goals` was reached, given that not every start is a wall.
    fn reason(
        &mut self,
        walker: &Walker,
        from: &[Cell],
        goals: &[Cell],
        limit: f64,
    ) -> Result<Reason> {
        let one_cell = &walker.one_cell_space().for_reach();
        self.select_goals(one_cell, goals)?;
        if self.goals.is_empty() {
            return Ok(Reason::GoalBlocked);
        } else if limit < f64::INFINITY {
            return Ok(Reason::OverLimit);
        } else if !walker.is_wide() {
            return Ok(Reason::Disconnected);
        }
        // Retry as a one-cell walker, from the given starts and from the escape's exits.
        let (starts, escape) = (std::mem::take(&mut self.starts), self.escape.take());
        select(one_cell, from, &mut self.starts)?;
        memory::reserve(&mut self.starts, starts.len())?;
        self.starts.extend(escape.iter().flat_map(|_| &starts));
        self.starts.order();
        let gets_there = self.search(one_cell, f64::INFINITY, false);
        (self.starts, self.escape) = (starts, escape);
        Ok(if gets_there? { Reason::TooNarrow } else { Reason::Disconnected })
    }
}

/// Fills `kept` with the `given` cells that lie on the floor.
#[inline]
fn select(space: &Space, given: &[Cell], kept: &mut Vec<Cell>) -> Result<()> {
    kept.clear();
    memory::reserve(kept, given.len())?;
    kept.extend(given.iter().filter(|&&cell| space.bits().get(cell)));
    Ok(())
}

#[inline]
fn seeds<'a>(starts: &'a [Cell], escape: &'a Option<Escape>) -> Seeds<'a> {
    escape.as_ref().map_or(Seeds::Cells(starts), |escape| Seeds::Valued(escape.exits()))
}
