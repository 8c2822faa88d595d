//! Hierarchy queries: both ends search upward, and meet at a hub or across the core.

mod core;
mod upward;

use upward::{UpwardSearch, Way};

use super::hierarchy::{Hierarchy, NO_HUB};
use super::routes::{Route, Runs};
use crate::error::{Result, damaged};
use crate::space::Metric;
use crate::util::bits::BitGrid;
use crate::util::memory;
use crate::{Cell, Path};

/// Exceeds any path's weight, yet adding a weight to it cannot overflow.
const UNREACHED: u64 = 1 << 63;

/// The best node so far that both ends reach.
struct Meeting {
    weight: u64,
    node: u32,
    way: Way,
}

#[derive(Default)]
pub(super) struct Query {
    searches: [UpwardSearch; 2],
    /// For each node, its weight from the goal. All `UNREACHED` between queries.
    to_goal: Vec<u64>,
    queue: core::Queue,
    routes: Vec<Route>,
    runs: Runs,
}

impl Query {
    /// The weight of a shortest path between two free cells.
    pub fn weight(
        &mut self,
        hierarchy: &Hierarchy,
        floor: &BitGrid,
        from: Cell,
        to: Cell,
    ) -> Result<Option<u64>> {
        if hierarchy.sight.joins(floor, from, to) {
            return Ok(Some(hierarchy.weights.between(from, to)));
        }
        Ok(self.meet(hierarchy, floor, from, to)?.map(|(weight, _)| weight))
    }

    /// A shortest path between two free cells.
    pub fn path(
        &mut self,
        hierarchy: &Hierarchy,
        floor: &BitGrid,
        (from, to): (Cell, Cell),
        metric: Metric,
    ) -> Result<Option<Path>> {
        let moves = hierarchy.sight.frame.moves;
        let mut last_corner = from;
        self.runs.clear();
        if !hierarchy.sight.joins(floor, from, to) {
            let Some((_, [up, down])) = self.meet(hierarchy, floor, from, to)? else {
                return Ok(None);
            };
            let most = floor.rows() * floor.cols();
            let first_corner = self.searches[0].trace(hierarchy, floor, up, &mut self.routes)?;
            self.runs.add_link(from, first_corner, moves)?;
            for &route in &self.routes {
                self.runs.add_route(&hierarchy.routes, route, most)?;
            }
            last_corner = self.searches[1].trace(hierarchy, floor, down, &mut self.routes)?;
            for &route in self.routes.iter().rev() {
                self.runs.add_route(&hierarchy.routes, route ^ 1, most)?;
            }
        }
        self.runs.add_link(last_corner, to, moves)?;
        self.runs.to_path(floor, from, to, metric).map(Some)
    }

    /// Runs a query, and returns an estimate of its time in nanoseconds.
    pub fn trial(
        &mut self,
        hierarchy: &Hierarchy,
        floor: &BitGrid,
        from: Cell,
        to: Cell,
    ) -> Result<usize> {
        if hierarchy.sight.joins(floor, from, to) {
            return Ok(0);
        }
        self.meet(hierarchy, floor, from, to)?;
        let visits = self.searches.iter().flat_map(|upward| &upward.visits);
        let at_visits: usize = visits.map(|visit| 20 + 2 * visit.hubs().len()).sum();
        Ok(at_visits + self.searches[0].work + self.searches[1].work)
    }

    /// The least weight of a path through a corner, and how each end gets to that corner.
    fn meet(
        &mut self,
        hierarchy: &Hierarchy,
        floor: &BitGrid,
        from: Cell,
        to: Cell,
    ) -> Result<Option<(u64, [Way; 2])>> {
        if self.to_goal.len() < hierarchy.nodes.len() {
            self.to_goal = memory::filled(hierarchy.nodes.len(), UNREACHED)?;
        }
        self.searches[0].run(hierarchy, floor, from)?;
        self.searches[1].run(hierarchy, floor, to)?;
        self.mark(hierarchy);
        let mut best = self.probe(hierarchy);
        let crossed = match hierarchy.core.is_empty() {
            true => Ok(()),
            false => core::search(
                hierarchy,
                &mut self.searches,
                (to, &self.to_goal),
                &mut self.queue,
                &mut best,
            ),
        };
        let down = self.unmark(hierarchy, best.node);
        crossed?;
        if best.weight == UNREACHED {
            return Ok(None);
        }
        Ok(Some((best.weight, [best.way, down.ok_or_else(damaged)?])))
    }

    /// Writes the goal's weights into `to_goal`.
    fn mark(&mut self, hierarchy: &Hierarchy) {
        let (upward, to_goal) = (&self.searches[1], &mut self.to_goal[..]);
        for visit in &upward.visits {
            let Some(known) = to_goal.get_mut(visit.node as usize) else { continue };
            *known = visit.weight.min(*known);
            for hub in hierarchy.hubs_in(visit.hubs()) {
                if let Some(known) = to_goal.get_mut(hub.node as usize) {
                    *known = visit.weight.wrapping_add(hub.weight).min(*known);
                }
            }
        }
    }

    /// Finds the best of the marked nodes that the start reaches.
    fn probe(&self, hierarchy: &Hierarchy) -> Meeting {
        let (upward, to_goal) = (&self.searches[0], &self.to_goal[..]);
        let mut best = Meeting { weight: UNREACHED, node: u32::MAX, way: (0, NO_HUB) };
        for (place, visit) in upward.visits.iter().enumerate() {
            let mut offer = |node: u32, weight: u64, hub: u32| {
                let weight = to_goal.get(node as usize).unwrap_or(&UNREACHED).wrapping_add(weight);
                if weight < best.weight {
                    best = Meeting { weight, node, way: (place, hub) };
                }
            };
            offer(visit.node, visit.weight, NO_HUB);
            for (hub, at) in hierarchy.hubs_in(visit.hubs()).iter().zip(visit.hubs().start..) {
                offer(hub.node, visit.weight.wrapping_add(hub.weight), at);
            }
        }
        best
    }

    /// Clears `to_goal`, and in the same pass finds the goal's way to `meeting`.
    fn unmark(&mut self, hierarchy: &Hierarchy, meeting: u32) -> Option<Way> {
        let (upward, to_goal) = (&self.searches[1], &mut self.to_goal[..]);
        let marked = to_goal.get(meeting as usize).copied();
        let mut way = None;
        for (place, visit) in upward.visits.iter().enumerate() {
            let mut clear = |node: u32, weight: u64, hub: u32| {
                if let Some(known) = to_goal.get_mut(node as usize) {
                    *known = UNREACHED;
                }
                if node == meeting && marked == Some(visit.weight.wrapping_add(weight)) {
                    way = Some((place, hub));
                }
            };
            clear(visit.node, 0, NO_HUB);
            for (hub, at) in hierarchy.hubs_in(visit.hubs()).iter().zip(visit.hubs().start..) {
                clear(hub.node, hub.weight, at);
            }
        }
        way
    }
}
