//! Queries in which some of several goals are also avoided. Such a goal is open only to paths that
//! end there, so each needs its own search unless a shared one provably gives the same result.

use super::Searcher;
use crate::error::{Error, Result};
use crate::grid::Overlay;
use crate::space::{Flat, Space, Stencil, Walker};
use crate::util::memory;
use crate::util::sort::Sort;
use crate::{Cell, Corners, Grid, Options, Outcome, Reason};

/// Splits the goals into those that are avoided and the rest, both sorted. `None` if no avoided
/// goal can block the path to another.
#[inline]
pub(super) fn split_goals([from, to]: [&[Cell]; 2], options: &Options) -> Result<Option<Goals>> {
    if options.query.avoid.is_empty() || to.len() == 1 {
        return Ok(None);
    }
    let [mut avoid, mut starts, mut open] =
        [memory::copy(&options.query.avoid)?, memory::copy(from)?, memory::copy(to)?];
    [&mut avoid, &mut starts, &mut open].into_iter().for_each(|cells| cells.order());
    open.dedup();
    let is_avoided =
        |goal: &mut Cell| avoid.binary_search(goal).is_ok() && starts.binary_search(goal).is_err();
    let mut avoided = memory::with_capacity(open.len())?;
    avoided.extend(open.extract_if(.., is_avoided));
    Ok((!avoided.is_empty()).then_some(Goals { open, avoided }))
}

impl Searcher {
    /// Finds the group with the best goal: one avoided goal, or all that are not avoided. The inner
    /// error is the reason why none is reached.
    pub(super) fn choose_goals<'g>(
        &mut self,
        grid: &Grid,
        from: &[Cell],
        goals: &'g mut Goals,
        options: &Options,
    ) -> Result<Result<&'g [Cell], Reason>> {
        let walker = Walker::for_paths(grid, options)?;
        let space = walker.space();
        // Try near goals first, so that their cost limits the later searches.
        goals.avoided.order_by_key(|goal| (goal.apart(from[0]).0 + goal.apart(from[0]).1, *goal));
        let groups = [&goals.open[..]].into_iter().chain(goals.avoided.chunks(1));
        let mut trial = options.clone().closest(false).smooth(false);
        let (mut reached, mut reason, mut overflow) = (Vec::new(), None, None);
        for group in groups.filter(|group| !group.is_empty()) {
            let overlaid =
                Overlay::apply(&mut self.overlay, grid, &options.query.avoid, &[from, group])?;
            match self.router.path(overlaid, from, group, &trial) {
                Ok(Outcome::Found(path)) => {
                    trial.query.max_cost = trial.query.max_cost.min(path.cost());
                    memory::push(&mut reached, (path.end(), path.cost(), group))?;
                }
                Ok(other) => reason = reason.into_iter().chain(other.reason()).max_by_key(progress),
                Err(error @ Error::Overflow) => overflow = Some(error),
                Err(error) => return Err(error),
            }
        }
        let most = trial.query.max_cost + space.tie(trial.query.max_cost);
        let first = reached.into_iter().filter(|it| it.1 <= most).min_by_key(|it| it.0);
        match (first, overflow) {
            (Some((.., group)), _) => Ok(Ok(group)),
            (None, Some(error)) => Err(error),
            (None, None) => Ok(Err(reason.unwrap_or(Reason::Disconnected))),
        }
    }

    /// The cost to each of `to`, with every avoided goal closed to the paths to other goals.
    pub(super) fn costs_around_goals(
        &mut self,
        grid: &Grid,
        [from, to]: [&[Cell]; 2],
        Goals { open, avoided }: &Goals,
        options: &Options,
    ) -> Result<Vec<Option<f64>>> {
        let (Self { router, overlay, .. }, avoid) = (self, &options.query.avoid);
        let walker = Walker::new(grid, options)?;
        let mut costs = memory::filled(to.len(), None)?;
        if is_entered_as_if_open(&walker) {
            let closed = Walker::new(Overlay::apply(overlay, grid, avoid, &[from])?, options)?;
            let mut entry = walker.space().reversed();
            entry.floor = closed.space().floor;
            let last_moves = |goal: Cell| {
                let is_entered = walker.grid.is_free(goal) && avoided.binary_search(&goal).is_ok();
                is_entered.then(|| entry.moves(goal)).into_iter().flatten()
            };
            let mut ends = memory::copy(open)?;
            for step in avoided.iter().flat_map(|&goal| last_moves(goal)) {
                memory::push(&mut ends, step.to)?;
            }
            let limit = entry.limit(options.query.max_cost);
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
                Walker::new(Overlay::apply(overlay, grid, avoid, &[from, group])?, options)?;
            let costs = router.costs(&walker.space(), from, group, options.query.max_cost)?;
            found.extend(group.iter().copied().zip(costs));
        }
        found.order_by_key(|it| it.0);
        for (cost, goal) in costs.iter_mut().zip(to) {
            *cost = found.binary_search_by_key(goal, |it| it.0).ok().and_then(|at| found[at].1);
        }
        Ok(costs)
    }
}

pub(super) struct Goals {
    open: Vec<Cell>,
    avoided: Vec<Cell>,
}

/// Whether a goal can be treated as a wall until the last move, so that one search serves all. Not
/// if a wall blocks a wide walker or inflates costs. A wall also blocks the diagonals beside it,
/// but on squares with only cell costs, the straight move into the goal beats those anyway.
fn is_entered_as_if_open(walker: &Walker) -> bool {
    let space = walker.space();
    let is_even = space.edges.is_none()
        && space.slope.is_none()
        && !space.stencil.is_voxels()
        && space.metric.uneven.is_none();
    !(walker.depends_on_nearby_walls() || space.continuous) && (is_even || !has_corners(&space))
}

/// Whether opening all goals is safe, because none can affect the path to the nearest one.
pub(super) fn stops_at_first_goal(grid: &Grid, options: &Options) -> Result<bool> {
    let walker = Walker::for_paths(grid, options)?;
    let space = walker.space();
    // In a plain space, a goal beside a diagonal is nearer than the diagonal's end.
    let is_plain =
        Flat::plain(&space).is_some() && space.metric.diagonal > 1.0 && space.turn_cost == 0.0;
    let has_other_ways =
        space.any_angle || space.continuous || options.query.smooth || options.query.escape;
    Ok(!(walker.depends_on_nearby_walls() || has_other_ways || space.has_free_moves())
        && (is_plain || !has_corners(&space)))
}

/// Whether a wall can stop a move that does not enter it.
fn has_corners(space: &Space) -> bool {
    matches!(space.stencil, Stencil::Eight | Stencil::Voxels(7..))
        && space.corners != Corners::Always
}

/// Ranks reasons by how far the search got. Among several goals, the highest is reported.
fn progress(reason: &Reason) -> usize {
    match reason {
        Reason::StartBlocked => 0,
        Reason::GoalBlocked => 1,
        Reason::Disconnected | Reason::OverLimit => 2,
        Reason::TooNarrow => 3,
    }
}
