//! Picks the quickest exact method for a walker, and runs it.

use super::{Ends, Searcher, trace};
use crate::error::Result;
use crate::rings::Rings;
use crate::sweep::{Sweep, Until};
use crate::walker::Walker;
use crate::{Cell, Moves};

#[derive(Clone, Copy)]
pub(super) enum Method {
    Wave,
    Jumps,
    Sweep,
    Headings,
}

impl Method {
    #[inline]
    pub fn choose(walker: &Walker, one_pair: bool, fewest_turns: bool) -> Self {
        if walker.turn_cost > 0.0 {
            Self::Headings
        } else if walker.costs.is_some() || fewest_turns {
            Self::Sweep
        } else if walker.moves == Moves::Four {
            Self::Wave
        } else if one_pair && !walker.floor.texture().is_noisy() {
            Self::Jumps
        } else {
            Self::Sweep
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Wave => "bit wave",
            Self::Jumps => "jump points",
            Self::Sweep => Sweep::NAME,
            Self::Headings => "A* over headings",
        }
    }
}

impl Searcher {
    /// Leaves in `trail` a cheapest path to the goal that wins, if there is one within `limit`.
    pub(super) fn route(
        &mut self,
        walker: &Walker,
        ends: &Ends,
        limit: f64,
        fewest_turns: bool,
    ) -> Result<bool> {
        let (starts, goals) = (&ends.starts[..], &ends.goals[..]);
        let labels = walker.floor.known_labels(walker.slips_between_walls());
        if starts.is_empty()
            || goals.is_empty()
            || labels.is_some_and(|labels| labels.separate(starts, goals))
        {
            return Ok(false);
        }
        let method = Method::choose(walker, starts.len() == 1 && goals.len() == 1, fewest_turns);
        self.method = method.name();
        match method {
            Method::Wave => self.route_by_wave(walker, ends, limit),
            Method::Jumps => self.jumps.search(walker, starts[0], goals[0], limit, &mut self.trail),
            Method::Sweep => self.route_by_sweep(walker, ends, limit, fewest_turns),
            Method::Headings => {
                // Headings are slow to find out that there is no way at all.
                let possible =
                    self.route(&Walker { turn_cost: 0.0, ..*walker }, ends, limit, false)?;
                self.method = method.name();
                Ok(possible
                    && self.headings.search(
                        walker,
                        starts,
                        goals,
                        limit,
                        fewest_turns,
                        &mut self.trail,
                    )?)
            }
        }
    }

    /// Narrow aisles suit the wave while they lead roughly to the goal. A long detour shows a maze.
    fn route_by_wave(&mut self, walker: &Walker, ends: &Ends, limit: f64) -> Result<bool> {
        let (tiles, start, goal) = (walker.floor.tiles()?, ends.starts[0], ends.goals[0]);
        let mut direct = limit;
        if ends.starts.len() + ends.goals.len() == 2
            && walker.floor.texture().is_narrow()
            && Rings::fit(walker.bits())
        {
            let (rows, cols) = start.apart(goal);
            direct = limit.min(((rows + cols) * 9 / 8 + 64) as f64);
        }
        let found = self.wave.search(tiles, &ends.starts, &ends.goals, direct, &mut self.trail)?;
        if found || direct == limit {
            return Ok(found);
        }
        self.method = Rings::NAME;
        self.corridors.search(&mut self.rings, walker.bits(), [start, goal], limit, &mut self.trail)
    }

    fn route_by_sweep(
        &mut self,
        walker: &Walker,
        ends: &Ends,
        limit: f64,
        fewest_turns: bool,
    ) -> Result<bool> {
        let until = match ends.goals[..].try_into() {
            Ok(goal) if !fewest_turns => Until::OnePath(goal),
            _ => Until::Nearest(&ends.goals),
        };
        self.sweep.run(walker, at_zero(&ends.starts), until, limit)?;
        let total = |cell| self.sweep.total(cell);
        let Some(goal) = tied_for_nearest(walker, &ends.goals, total)?.min() else {
            return Ok(false);
        };
        if fewest_turns
            || !trace::descend(walker, goal, total, |_, total| total == 0.0, &mut self.trail)?
        {
            self.rays.trace(walker, goal, total, &mut self.trail)?;
        }
        self.trail.reverse();
        Ok(true)
    }
}

pub(super) fn at_zero(starts: &[Cell]) -> impl Iterator<Item = (Cell, f64)> + Clone {
    starts.iter().map(|&start| (start, 0.0))
}

/// The goals whose totals tie with the least.
pub(super) fn tied_for_nearest(
    walker: &Walker,
    goals: &[Cell],
    total: impl Fn(Cell) -> f64,
) -> Result<impl Iterator<Item = Cell>> {
    let least = goals.iter().map(|&goal| total(goal)).fold(f64::INFINITY, f64::min);
    let most =
        if least == f64::INFINITY { -1.0 } else { walker.check_total(least)? + walker.tie(least) };
    Ok(goals.iter().copied().filter(move |&goal| total(goal) <= most.min(f64::MAX)))
}
