//! What every part of the planner reads.

use crate::body::Body;
use crate::distances::Distances;
use crate::graph::{Graph, Vertex};
use crate::timetable::Timetable;

/// An agent's vertex at each time, up to its last arrival. It stays on the last one for ever.
pub(crate) type Route = Vec<Vertex>;

pub(crate) fn cost(route: &[Vertex]) -> u32 {
    route.len() as u32 - 1
}

pub(crate) fn sum_of_costs(routes: &[Route]) -> u64 {
    routes.iter().map(|route| u64::from(cost(route))).sum()
}

/// Each agent's route through these lists of the places of all agents.
pub(crate) fn routes_through(configurations: &[&[Vertex]], agents: usize) -> Vec<Route> {
    let route = |agent: usize| {
        let mut route = configurations.iter().map(|places| places[agent]).collect();
        trim(&mut route);
        route
    };
    (0..agents).map(route).collect()
}

/// Drops the waits after the last arrival.
pub(crate) fn trim(route: &mut Route) {
    while matches!(route[..], [.., before, last] if before == last) {
        route.pop();
    }
}

/// Agents with starts and goals of their own, each of which could arrive if it were alone.
pub(crate) struct Problem {
    pub graph: Graph,
    pub starts: Vec<Vertex>,
    pub goals: Vec<Vertex>,
    pub distances: Distances,
    /// What each agent would cost if it were alone with the moving others.
    pub least_costs: Vec<u32>,
    /// Whether agents cover one cell each, and no others move among them.
    pub is_plain: bool,
    /// Where those others are. A plain problem has no table for that.
    pub moving: Timetable,
    /// The time from which they all stand still.
    pub horizon: u32,
    /// The bytes that a search may hold.
    pub search_memory: usize,
}

impl Problem {
    pub fn agents(&self) -> usize {
        self.starts.len()
    }

    #[inline]
    pub fn distance(&self, agent: usize, from: Vertex) -> u16 {
        self.distances.of(agent)[from as usize]
    }

    /// What the agent would cost on an empty map.
    pub fn own_distance(&self, agent: usize) -> u32 {
        self.distance(agent, self.starts[agent]).into()
    }

    pub fn lower_bound(&self) -> u64 {
        (0..self.agents()).map(|agent| u64::from(self.own_distance(agent))).sum()
    }

    /// A bound like `lower_bound`, which also counts the waits for the moving others.
    pub fn least_sum(&self) -> u64 {
        self.least_costs.iter().map(|&cost| u64::from(cost)).sum()
    }

    /// Whether a move or a wait, which ends at `time`, keeps clear of the moving others.
    #[inline]
    pub fn is_clear(&self, from: Vertex, to: Vertex, time: u32) -> bool {
        self.is_plain || self.moving.obstacle(&self.graph, from, to, time).is_none()
    }

    /// Whether the moving others leave the agent's goal alone from this time on.
    #[inline]
    pub fn can_settle(&self, agent: usize, time: u32) -> bool {
        self.is_plain || self.moving.stays_from(self.goals[agent], time).is_empty()
    }

    /// The steps of work in moving a route into a timetable and out again.
    pub fn upkeep(&self, route: &[Vertex]) -> usize {
        4 + route.len() * (2 + self.graph.body.as_ref().map_or(0, Body::area) / 4)
    }
}
