//! Node contraction: removes corners in order of importance, adding shortcuts to keep distances.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::WorkMeter;
use super::graph::{Arc, Graph};
use super::witness::Witnesses;
use crate::Moves;
use crate::error::Result;
use crate::index::cone::MoveSet;
use crate::index::hierarchy::Edge;
use crate::index::routes::{Route, Routes};
use crate::util::memory;
use crate::util::sort::Sort;

/// A longer witness search would avoid few more shortcuts.
const WITNESS_EXPANSIONS: usize = 30;

/// The corners whose edges are final, in the order that they became so.
#[derive(Default)]
pub(super) struct Finished {
    pub corners: Vec<u32>,
    /// Where each corner's edges begin. Their targets are still corner numbers, not node numbers.
    pub edge_starts: Vec<u32>,
    pub edges: Vec<Edge>,
    pub moves: Vec<[MoveSet; 2]>,
    pub routes: Routes,
}

impl Finished {
    /// Finalises a corner's edges. `reverse` gives the route of an arc's opposite, if it has one.
    fn add(
        &mut self,
        graph: &Graph,
        corner: u32,
        moves: Moves,
        reverse: impl Fn(&Self, &Arc) -> Option<Route>,
    ) -> Result<()> {
        memory::push(&mut self.corners, corner)?;
        memory::push(&mut self.edge_starts, self.edges.len() as u32)?;
        for arc in &graph.arcs[corner as usize] {
            let [from, to] = [corner, arc.to].map(|end| graph.cells[end as usize]);
            let route = match (reverse(self, arc), arc.halves) {
                (Some(reverse), _) => reverse ^ 1,
                (None, Some(halves)) => self.routes.add_pair(halves)?,
                (None, None) => self.routes.add_link(from, to, moves)?,
            };
            memory::push(&mut self.edges, Edge { weight: arc.weight, to: arc.to, route })?;
            memory::push(
                &mut self.moves,
                [arc.out, graph.clashes[arc.to as usize].with(arc.back)],
            )?;
        }
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.edges[..])
            + size_of_val(&self.routes.words[..])
            + size_of_val(&self.moves[..])
    }
}

pub(super) struct Contraction {
    pub graph: Graph,
    pub finished: Finished,
    moves: Moves,
    witnesses: Witnesses,
    /// The corners still in the graph, by their importance when it was last worked out.
    queue: BinaryHeap<Reverse<(u32, u32)>>,
    /// Each corner's depth in the hierarchy: the longest chain of upward edges that ends at it.
    levels: Vec<u32>,
}

impl Contraction {
    pub fn new(graph: Graph, moves: Moves, meter: &mut WorkMeter) -> Result<Self> {
        let count = graph.cells.len();
        let mut contraction = Self {
            graph,
            finished: Finished::default(),
            moves,
            witnesses: Witnesses::new(count)?,
            queue: BinaryHeap::new(),
            levels: memory::zeroed(count)?,
        };
        for corner in 0..count as u32 {
            let importance = if meter.left() > 0 { contraction.importance(corner)? } else { 0 };
            memory::enqueue(&mut contraction.queue, Reverse((importance, corner.reverse_bits())))?;
            meter.spend(std::mem::take(&mut contraction.witnesses.work), 0, count)?;
        }
        Ok(contraction)
    }

    pub fn left(&self) -> usize {
        self.queue.len()
    }

    /// Stops contracting: the remaining corners become the core, with their current edges.
    pub fn finish_core(&mut self, meter: &mut WorkMeter) -> Result<()> {
        let mut core = memory::collect(self.queue.drain().map(|entry| entry.0.1.reverse_bits()))?;
        core.order_by_key(|&corner| Reverse(corner));
        let first = self.finished.corners.len();
        for (place, &corner) in core.iter().enumerate() {
            meter.spend(self.graph.arcs[corner as usize].len().pow(2) / 2, 1, 1)?;
            self.finished.add(&self.graph, corner, self.moves, |finished, arc| {
                let other =
                    core[..place].binary_search_by_key(&Reverse(arc.to), |&it| Reverse(it)).ok()?;
                let edges = &finished.edges[finished.edge_starts[first + other] as usize..];
                edges.iter().find(|edge| edge.to == corner).map(|edge| edge.route)
            })?;
        }
        Ok(())
    }

    /// The contraction priority: shortcuts added per edge removed, plus the corner's level.
    fn importance(&mut self, corner: u32) -> Result<u32> {
        self.witnesses.find(&self.graph, corner, 1)?;
        let (added, removed) =
            (self.witnesses.shortcuts.len(), self.graph.arcs[corner as usize].len());
        let growth = (added as u64 * 512 / removed.max(1) as u64).min(1 << 30) as u32;
        Ok(growth.saturating_add(self.levels[corner as usize].saturating_mul(256)))
    }

    /// Contracts the least important corner, or requeues it if its priority was stale.
    pub fn step(&mut self, meter: &mut WorkMeter) -> Result<()> {
        let Some(Reverse((_, scrambled))) = self.queue.pop() else { return Ok(()) };
        // Reversed bits break ties evenly over the map.
        let corner = scrambled.reverse_bits();
        let importance = self.importance(corner)?;
        if self.queue.peek().is_some_and(|next| next.0.0 < importance) {
            self.queue.push(Reverse((importance, scrambled)));
        } else {
            self.contract(corner)?;
        }
        let work = 32 + std::mem::take(&mut self.witnesses.work);
        meter.spend(work, self.finished.corners.len(), self.levels.len())
    }

    fn contract(&mut self, corner: u32) -> Result<()> {
        let Self { graph, finished, witnesses, levels, .. } = self;
        witnesses.find(graph, corner, WITNESS_EXPANSIONS)?;
        let first_edge = finished.edges.len();
        finished.add(graph, corner, self.moves, |_, _| None)?;
        let arcs = std::mem::take(&mut graph.arcs[corner as usize]);
        graph.arc_count -= arcs.len();
        for arc in &arcs {
            graph.remove_arc(arc.to, corner);
            levels[arc.to as usize] = levels[arc.to as usize].max(levels[corner as usize] + 1);
        }
        for &[one, other] in &witnesses.redundant {
            graph.remove(one, other);
        }
        for &[from, to] in &witnesses.shortcuts {
            let route = |at: usize| finished.edges[first_edge + at].route;
            let halves = Some([route(from) ^ 1, route(to)]);
            let (from, to) = (arcs[from], arcs[to]);
            let weight = from.weight + to.weight;
            // Any existing edge is longer, or it would have been the witness.
            graph.remove(from.to, to.to);
            graph.add(from.to, Arc { weight, halves, out: from.back, ..to })?;
            witnesses.work += 16 + graph.arcs[from.to as usize].len();
        }
        Ok(())
    }
}
