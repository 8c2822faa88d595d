//! Hub labels from the top of the hierarchy down, for as many nodes as the budget allows.

use std::ops::Range;

use super::WorkMeter;
use super::graph::Graph;
use crate::error::Result;
use crate::index::cone::MoveSet;
use crate::index::hierarchy::{Edge, Hierarchy, Hub, NO_HUB};
use crate::index::routes::Route;
use crate::util::bits::{BitGrid, ones};
use crate::util::memory;
use crate::util::sort::Sort;
use crate::{Cell, Direction};

const UNREACHED: u64 = u64::MAX / 2;

/// The directions, clockwise.
const COMPASS: [Direction; 8] = {
    use Direction::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
    [Up, UpRight, Right, DownRight, Down, DownLeft, Left, UpLeft]
};

/// For each direction from a corner, the range of its label that a path arriving from there can
/// use. Hubs are sorted by the angle of their first move, so a range omits about half of them.
#[derive(Clone, Copy)]
pub(super) struct Onward([[u32; 2]; 8]);

impl Onward {
    /// The range for a path that could have arrived by either move.
    pub fn after(&self, ways: [Direction; 2]) -> Range<u32> {
        let [one, other] = ways.map(|way| self.0[way as usize]);
        let range = one[0].max(other[0])..one[1].min(other[1]);
        if range.is_empty() { 0..0 } else { range }
    }
}

/// A hub, and the edge that the way to it starts with.
#[derive(Clone, Copy)]
struct Candidate {
    hub: Hub,
    edge: u32,
}

pub(super) struct Labeller<'a> {
    floor: &'a BitGrid,
    graph: &'a Graph,
    /// The corner of each node.
    corners: &'a [u32],
    /// For each hub, the moves that the way to it can start with.
    first_moves: Vec<MoveSet>,
    onward: Vec<Onward>,
    /// For each node, the best way to it from the node being labelled.
    best: Vec<Candidate>,
    reached: Vec<u32>,
    kept: Vec<Candidate>,
    work: usize,
}

impl<'a> Labeller<'a> {
    pub fn new(floor: &'a BitGrid, graph: &'a Graph, corners: &'a [u32]) -> Result<Self> {
        let unreached =
            Candidate { hub: Hub { weight: UNREACHED, node: 0, next: NO_HUB }, edge: 0 };
        let best = memory::filled(graph.cells.len(), unreached)?;
        let (first_moves, onward, reached, kept) = Default::default();
        Ok(Self { floor, graph, corners, first_moves, onward, best, reached, kept, work: 0 })
    }

    /// Labels nodes until `bytes` are used up. A label replaces its node's edges.
    pub fn run(
        mut self,
        hierarchy: &mut Hierarchy,
        mut bytes: usize,
        meter: &mut WorkMeter,
    ) -> Result<Vec<Onward>> {
        let count = self.graph.cells.len();
        for node in 0..count as u32 {
            self.gather(hierarchy, node)?;
            self.prune(hierarchy)?;
            let needed =
                size_of::<u32>() + self.kept.len() * (size_of::<Hub>() + size_of::<Route>());
            let room = bytes.saturating_add(size_of_val::<[Edge]>(hierarchy.edges_of(node)));
            if needed > room
                || hierarchy.hubs.len() + self.kept.len() >= NO_HUB as usize
                || meter.left() == 0
            {
                break;
            }
            bytes = room - needed;
            self.store(hierarchy, node)?;
            meter.spend(std::mem::take(&mut self.work), node as usize, count)?;
        }
        let dropped = hierarchy.edge_starts[self.onward.len()];
        hierarchy.edges = memory::copy(&hierarchy.edges[dropped as usize..])?;
        hierarchy.edge_moves = memory::copy(&hierarchy.edge_moves[dropped as usize..])?;
        hierarchy.edge_starts.iter_mut().for_each(|start| *start = start.saturating_sub(dropped));
        Ok(self.onward)
    }

    /// Collects a node's candidate hubs: its upward neighbours and their hubs.
    fn gather(&mut self, hierarchy: &Hierarchy, node: u32) -> Result<()> {
        for (edge, place) in
            hierarchy.edges_of(node).iter().zip(hierarchy.edge_starts[node as usize]..)
        {
            let label = hierarchy.label_of(edge.to);
            memory::reserve(&mut self.reached, label.len() + 1)?;
            self.work += 16 + label.len();
            let mut offer = |node: u32, weight: u64, next: u32| {
                let best = &mut self.best[node as usize];
                if best.hub.weight == UNREACHED {
                    self.reached.push(node);
                }
                if weight < best.hub.weight {
                    *best = Candidate { hub: Hub { weight, node, next }, edge: place };
                }
            };
            offer(edge.to, edge.weight, NO_HUB);
            let [_, clashing] = hierarchy.edge_moves[place as usize];
            for next in label.filter(|&next| self.first_moves[next as usize] & clashing == 0) {
                let hub = hierarchy.hubs[next as usize];
                offer(hub.node, edge.weight + hub.weight, next);
            }
        }
        Ok(())
    }

    /// Drops each candidate that a path through a more important hub reaches as cheaply.
    fn prune(&mut self, hierarchy: &Hierarchy) -> Result<()> {
        self.kept.clear();
        memory::reserve(&mut self.kept, self.reached.len())?;
        for &node in &self.reached {
            let candidate = self.best[node as usize];
            let above = hierarchy.hubs_in(hierarchy.label_of(node));
            let through = |hub: &Hub| self.best[hub.node as usize].hub.weight + hub.weight;
            let matched = above.iter().position(|hub| through(hub) <= candidate.hub.weight);
            self.kept.extend(matched.is_none().then_some(candidate));
            self.work += 8 + matched.unwrap_or(above.len()) / 2;
        }
        self.reached.drain(..).for_each(|node| self.best[node as usize].hub.weight = UNREACHED);
        Ok(())
    }

    fn store(&mut self, hierarchy: &mut Hierarchy, node: u32) -> Result<()> {
        let corner = self.corners[node as usize] as usize;
        let out = |kept: &Candidate| hierarchy.edge_moves[kept.edge as usize][0];
        let angles = angles_from_wall(self.floor, self.graph.cells[corner]);
        let angle = |moves: MoveSet| {
            angles[moves.trailing_zeros() as usize] + angles[moves.ilog2() as usize]
        };
        self.kept.order_by_key(|kept| (angle(out(kept)), out(kept), kept.hub.node));
        let (mut onward, mut end) = ([[u32::MAX, 0]; 8], 0);
        for group in self.kept.chunk_by(|one, other| out(one) == out(other)) {
            let start = end;
            end += group.len() as u32;
            for way in ones((!self.graph.clashes[corner].with(out(&group[0]))).into()) {
                onward[way] = [onward[way][0].min(start), end];
            }
        }
        for kept in &self.kept {
            memory::push(&mut hierarchy.hubs, kept.hub)?;
            memory::push(&mut hierarchy.hub_routes, hierarchy.edges[kept.edge as usize].route)?;
            memory::push(&mut self.first_moves, out(kept))?;
        }
        self.work += 32 + 8 * self.kept.len();
        memory::push(&mut hierarchy.label_starts, hierarchy.hubs.len() as u32)?;
        memory::push(&mut self.onward, Onward(onward))
    }
}

/// Each direction's angle from a wall beside the corner, in eighths of a turn.
fn angles_from_wall(floor: &BitGrid, corner: Cell) -> [usize; 8] {
    let wall = COMPASS.iter().position(|&way| !floor.get(corner.step(way))).unwrap_or(0);
    let mut angles = [0; 8];
    for angle in 0..8 {
        angles[COMPASS[(wall + angle) % 8] as usize] = angle;
    }
    angles
}
