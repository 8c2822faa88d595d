//! Short paths among free moves, where a search would cover all that it can reach for nothing.
//!
//! It searches a window round the ends, from each of them. A path that leaves the window pays at
//! least what it costs to get out from a start, and what it costs to get in to a goal. If the best
//! path inside costs no more than those two, it is the best of all. If not, the window grows.

use super::task::{Seeds, Task, Until};
use super::{Kernels, Query, choice};
use crate::Cell;
use crate::error::Result;
use crate::util::memory;
use crate::util::watch::Watch;

impl Kernels {
    /// Spreads the totals for one cheapest path to the best goal. Returns false if no window is
    /// enough for that.
    pub(super) fn spread_in_window(&mut self, query: &Query, watch: &mut Watch) -> Result<bool> {
        let &Query { space, seeds: Seeds::Cells(starts), goals, limit, .. } = query else {
            return Ok(false);
        };
        let mut back = space.reversed();
        back.heading = None;
        for window in choice::windows(space, [starts, goals]) {
            let mut way_out = |kernels: &mut Self, cells: &[Cell], way_in: Option<f64>| {
                let space = if way_in.is_some() { space } else { &back };
                let (seeds, until) = (Seeds::Cells(cells), Until::Inside(&window, way_in));
                let task = Task { space, seeds, until, limit };
                kernels.spread(&task, watch).map(|()| kernels.sweep.least_outside())
            };
            let way_in = way_out(self, goals, None)?;
            let first = way_out(self, starts, Some(way_in))?;
            let best = self.tied_for_nearest(space, goals)?.min();
            let cost = best.map_or(limit.min(f64::MAX), |goal| self.total(goal));
            let is_too_costly =
                |way_in: f64| first + way_in > (cost + 2.0 * space.tie(cost)).min(f64::MAX);
            if is_too_costly(way_in) {
                return Ok(true);
            } else if let Some(best) =
                best.filter(|_| first + way_in >= cost - space.tie(cost) / 2.0)
            {
                // A path outside may tie, which matters only if it ends at an earlier goal.
                let mut earlier = memory::copy(goals)?;
                earlier.retain(|&goal| goal < best);
                if earlier.is_empty() {
                    return Ok(true);
                } else if is_too_costly(way_out(self, &earlier, None)?) {
                    return way_out(self, starts, Some(way_in)).map(|_| true);
                }
            }
        }
        Ok(false)
    }
}
