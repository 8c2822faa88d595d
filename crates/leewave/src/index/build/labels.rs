//! Hub labels from the top of the hierarchy down, for as many nodes as the budget allows.

use super::Meter;
use super::graph::Graph;
use crate::error::Result;
use crate::grid::{BitGrid, ones};
use crate::index::cone::MoveSet;
use crate::index::hierarchy::{Hierarchy, Hub, Label};
use crate::{Cell, Direction, memory};

const UNREACHED: u64 = u64::MAX / 2;

/// The directions in order round the compass.
const COMPASS: [Direction; 8] = {
    use Direction::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
    [Up, UpRight, Right, DownRight, Down, DownLeft, Left, UpLeft]
};

pub(super) struct Labeller<'a> {
    floor: &'a BitGrid,
    graph: &'a Graph,
    /// The corner of each node.
    corners: &'a [u32],
    /// For each edge, the moves that it can leave its two ends by.
    ends: &'a [[MoveSet; 2]],
    /// For each hub, the moves that the way to it can start with.
    first_moves: Vec<MoveSet>,
    /// For each node, the best way to it from the node being labelled.
    best: Vec<Hub>,
    candidates: Vec<u32>,
    kept: Vec<Hub>,
    work: usize,
}

impl<'a> Labeller<'a> {
    pub fn new(
        floor: &'a BitGrid,
        graph: &'a Graph,
        corners: &'a [u32],
        ends: &'a [[MoveSet; 2]],
    ) -> Result<Self> {
        let best =
            memory::filled(corners.len(), Hub { weight: UNREACHED, node: 0, edge: 0, next: 0 })?;
        let (first_moves, candidates, kept) = Default::default();
        Ok(Self { floor, graph, corners, ends, first_moves, best, candidates, kept, work: 0 })
    }

    /// Adds labels of at most `bytes` in all.
    pub fn run(
        mut self,
        hierarchy: &mut Hierarchy,
        mut bytes: usize,
        meter: &mut Meter,
    ) -> Result<()> {
        let room = bytes;
        for node in 0..self.corners.len() as u32 {
            if meter.left() == 0 || hierarchy.edges_of(node).len() > u16::MAX.into() {
                break;
            }
            self.gather(hierarchy, node)?;
            self.prune(hierarchy)?;
            let (first, len) = (hierarchy.hubs.len(), self.kept.len());
            let needed = size_of::<Label>() + len * size_of::<Hub>();
            if needed > bytes || len > u16::MAX.into() || first + len > u32::MAX as usize {
                break;
            }
            bytes -= needed;
            self.store(hierarchy, node)?;
            let by_bytes =
                ((room - bytes) as f64 / room as f64 * self.corners.len() as f64) as usize;
            meter.spend(
                std::mem::take(&mut self.work),
                by_bytes.max(node as usize),
                self.corners.len(),
            )?;
        }
        Ok(())
    }

    /// A node's hubs are among the far ends of its edges and their hubs.
    fn gather(&mut self, hierarchy: &Hierarchy, node: u32) -> Result<()> {
        let ends = &self.ends[hierarchy.edge_starts[node as usize] as usize..];
        for ((edge, at), &[_, back]) in hierarchy.edges_of(node).iter().zip(0..).zip(ends) {
            let label = &hierarchy.labels[edge.to as usize];
            memory::reserve(&mut self.candidates, label.len as usize + 1)?;
            let mut offer = |node: u32, weight: u64, next: u16| {
                let best = &mut self.best[node as usize];
                if best.weight == UNREACHED {
                    self.candidates.push(node);
                }
                if weight < best.weight {
                    *best = Hub { weight, node, edge: at, next };
                }
            };
            offer(edge.to, edge.weight, 0);
            let clashing = self.graph.clashes[self.corners[edge.to as usize] as usize].with(back);
            let first_moves = &self.first_moves[label.first as usize..];
            for ((hub, next), moves) in hierarchy.hubs_of(label).iter().zip(0..).zip(first_moves) {
                if moves & clashing == 0 {
                    offer(hub.node, edge.weight + hub.weight, next);
                }
            }
            self.work += 16 + label.len as usize;
        }
        Ok(())
    }

    /// Keeps the candidates that no way through a more important hub matches.
    fn prune(&mut self, hierarchy: &Hierarchy) -> Result<()> {
        self.kept.clear();
        memory::reserve(&mut self.kept, self.candidates.len())?;
        for &node in &self.candidates {
            let candidate = self.best[node as usize];
            let above = hierarchy.hubs_of(&hierarchy.labels[node as usize]);
            let matches =
                |hub: &Hub| self.best[hub.node as usize].weight + hub.weight <= candidate.weight;
            let matched = above.iter().position(matches);
            self.kept.extend(matched.is_none().then_some(candidate));
            self.work += 8 + matched.unwrap_or(above.len()) / 2;
        }
        self.candidates.drain(..).for_each(|node| self.best[node as usize].weight = UNREACHED);
        Ok(())
    }

    fn store(&mut self, hierarchy: &mut Hierarchy, node: u32) -> Result<()> {
        let corner = self.corners[node as usize] as usize;
        let ends = &self.ends[hierarchy.edge_starts[node as usize] as usize..];
        let out = |hub: &Hub| ends[usize::from(hub.edge)][0];
        let angles = angles_from_wall(self.floor, self.graph.cells[corner]);
        let angle = |moves: MoveSet| {
            angles[moves.trailing_zeros() as usize] + angles[moves.ilog2() as usize]
        };
        self.kept.sort_unstable_by_key(|hub| (angle(out(hub)), out(hub), hub.node));
        let (first, len) = (hierarchy.hubs.len() as u32, self.kept.len() as u32);
        let (mut onward, mut end) = ([[u16::MAX, 0]; 8], 0);
        for group in self.kept.chunk_by(|one, other| out(one) == out(other)) {
            let start = end;
            end += group.len() as u16;
            for way in ones((!self.graph.clashes[corner].with(out(&group[0]))).into()) {
                onward[way] = [onward[way][0].min(start), end];
            }
        }
        memory::push(&mut hierarchy.labels, Label { first, len, onward })?;
        memory::reserve(&mut hierarchy.hubs, self.kept.len())?;
        memory::reserve(&mut self.first_moves, self.kept.len())?;
        hierarchy.hubs.extend(&self.kept);
        self.first_moves.extend(self.kept.iter().map(out));
        self.work += 32 + 8 * self.kept.len();
        Ok(())
    }
}

/// For each direction, its eighths of a turn from a wall beside the corner.
fn angles_from_wall(floor: &BitGrid, corner: Cell) -> [usize; 8] {
    let wall = COMPASS.iter().position(|&way| !floor.get(corner.step(way))).unwrap_or(0);
    let mut angles = [0; 8];
    for angle in 0..8 {
        angles[COMPASS[(wall + angle) % 8] as usize] = angle;
    }
    angles
}
