//! Questions with several goals, of which some are avoided. Each of those is open only for the way
//! to itself, so it is a question of its own unless one search is sure to give the same.

use super::Searcher;
use crate::error::{Error, Result};
use crate::grid::Overlay;
use crate::space::{Flat, Space, Stencil, Walker};
use crate::util::memory;
use crate::util::sort::Sort;
use crate::{Cell, Corners, Grid, Options, Outcome, Reason};

impl Searcher {
    /// The goals that are not avoided, and those that are, sorted. `None` if no avoided goal can be
    /// in the way to another.
    #[inline]
    pub(super) fn split_goals(&self, [from, to]: [&[Cell]; 2]) -> Result<Option<Goals>> {
        if self.avoid.is_empty() || to.len() == 1 {
            return Ok(None);
        }
        let [mut avoid, mut starts, mut open] =
            [memory::copy(&self.avoid)?, memory::copy(from)?, memory::copy(to)?];
        [&mut avoid, &mut starts, &mut open].into_iter().for_each(|cells| cells.order());
        open.dedup();
        let is_avoided = |goal: &mut Cell| {
            avoid.binary_search(goal).is_ok() && starts.binary_search(goal).is_err()
        };
        let mut avoided = memory::with_capacity(open.len())?;
        avoided.extend(open.extract_if(.., is_avoided));
        Ok((!avoided.is_empty()).then_some(Goals { open, avoided }))
    }

    /// The goals among which the path ends: one that is avoided, or all that are not. Otherwise the
    /// reason that none is reached.
    pub(super) fn choose_goals<'g>(
        &mut self,
        grid: &Grid,
        from: &[Cell],
        goals: &'g mut Goals,
        options: &Options,
    ) -> Result<Result<&'g [Cell], Reason>> {
        let walker = Walker::for_paths(grid, options)?;
        let space = walker.space();
        // The near ones come first, so that their cost soon ends the searches for the others.
        goals.avoided.order_by_key(|goal| (goal.apart(from[0]).0 + goal.apart(from[0]).1, *goal));
        let groups = [&goals.open[..]].into_iter().chain(goals.avoided.chunks(1));
        let mut trial = Options { closest: false, smooth: false, ..options.clone() };
        let (mut reached, mut reason, mut overflow) = (Vec::new(), None, None);
        for group in groups.filter(|group| !group.is_empty()) {
            let ground = Overlay::show(&mut self.overlay, grid, &self.avoid, &[from, group])?;
            match self.router.path(ground, from, group, &trial) {
                Ok(Outcome::Found(path)) => {
                    trial.max_cost = trial.max_cost.min(path.cost());
                    memory::push(&mut reached, (path.end(), path.cost(), group))?;
                }
                Ok(other) => reason = reason.into_iter().chain(other.reason()).max_by_key(progress),
                Err(error @ Error::Overflow) => overflow = Some(error),
                Err(error) => return Err(error),
            }
        }
        let most = trial.max_cost + space.tie(trial.max_cost);
        let first = reached.into_iter().filter(|it| it.1 <= most).min_by_key(|it| it.0);
        match (first, overflow) {
            (Some((.., group)), _) => Ok(Ok(group)),
            (None, Some(error)) => Err(error),
            (None, None) => Ok(Err(reason.unwrap_or(Reason::Disconnected))),
        }
    }

    /// The cost of each of `to`.
    pub(super) fn costs_around_goals(
        &mut self,
        grid: &Grid,
        [from, to]: [&[Cell]; 2],
        Goals { open, avoided }: &Goals,
        options: &Options,
    ) -> Result<Vec<Option<f64>>> {
        let Self { router, overlay, avoid, .. } = self;
        let walker = Walker::new(grid, options)?;
        let mut costs = memory::filled(to.len(), None)?;
        if is_entered_as_if_open(&walker) {
            let closed = Walker::new(Overlay::show(overlay, grid, avoid, &[from])?, options)?;
            let mut entry = walker.space().reversed();
            entry.floor = closed.space().floor;
            let last_moves = |goal: Cell| {
                let is_entered = grid.is_free(goal) && avoided.binary_search(&goal).is_ok();
                is_entered.then(|| entry.moves(goal)).into_iter().flatten()
            };
            let mut ends = memory::copy(open)?;
            for step in avoided.iter().flat_map(|&goal| last_moves(goal)) {
                memory::push(&mut ends, step.to)?;
            }
            let limit = entry.limit(options.max_cost);
            router.spread_toward(&closed.space(), [from, &ends], limit, true)?;
            for (cost, &goal) in costs.iter_mut().zip(to) {
                let ways = last_moves(goal).map(|step| (step.to, step.cost)).chain([(goal, 0.0)]);
                let ways = ways.map(|(before, step)| (router.kernels.total(before), step));
                let totals = ways.filter(|way| way.0.is_finite()).map(|way| way.0 + way.1);
                let least = totals.reduce(f64::min).filter(|&total| total <= limit);
                *cost = least.map(|total| entry.check_total(total)).transpose()?;
            }
            return Ok(costs);
        }
        let mut found = memory::with_capacity(to.len())?;
        for group in [&open[..]].into_iter().chain(avoided.chunks(1)).filter(|it| !it.is_empty()) {
            let walker =
                Walker::new(Overlay::show(overlay, grid, avoid, &[from, group])?, options)?;
            let costs = router.costs(&walker.space(), from, group, options.max_cost)?;
            found.extend(group.iter().copied().zip(costs));
        }
        found.order_by_key(|it| it.0);
        for (cost, goal) in costs.iter_mut().zip(to) {
            *cost = found.binary_search_by_key(goal, |it| it.0).ok().and_then(|at| found[at].1);
        }
        Ok(costs)
    }
}

/// The goals of a question in which some are avoided.
pub(super) struct Goals {
    open: Vec<Cell>,
    avoided: Vec<Cell>,
}

/// Whether the cheapest way into a cell is the same while that cell is a wall until the last move.
/// A wall keeps a wide walker off, inflates costs and stops the diagonals beside it. Between squares
/// with only cell costs, the straight move into the cell beats those.
fn is_entered_as_if_open(walker: &Walker) -> bool {
    let space = walker.space();
    let is_even = space.edges.is_none() && space.slope.is_none() && !space.stencil.is_voxels();
    !walker.minds_near_walls() && (is_even || !has_corners(&space))
}

/// Whether the nearest goal is always reached before another could be in the way.
pub(super) fn stops_at_first_goal(grid: &Grid, options: &Options) -> Result<bool> {
    let walker = Walker::for_paths(grid, options)?;
    let space = walker.space();
    // Then a goal beside a diagonal is nearer than the diagonal's end.
    let is_plain =
        Flat::plain(&space).is_some() && space.diagonal_cost > 1.0 && space.turn_cost == 0.0;
    let has_other_ways = space.any_angle || options.smooth || options.escape;
    Ok(!(walker.minds_near_walls() || has_other_ways || space.has_free_moves())
        && (is_plain || !has_corners(&space)))
}

/// Whether a wall can stop a move that does not enter it.
fn has_corners(space: &Space) -> bool {
    matches!(space.stencil, Stencil::Eight | Stencil::Voxels(7..))
        && space.corners != Corners::Always
}

/// Of the reasons for several goals, the one that got furthest stands for all.
fn progress(reason: &Reason) -> usize {
    match reason {
        Reason::StartBlocked => 0,
        Reason::GoalBlocked => 1,
        Reason::Disconnected | Reason::OverLimit => 2,
        Reason::TooNarrow => 3,
    }
}
