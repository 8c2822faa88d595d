//! Takes corners out of the graph one by one, least important first, and bridges each gap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Meter;
use super::graph::{Arc, Graph};
use super::witness::Witnesses;
use crate::error::Result;
use crate::index::cone::MoveSet;
use crate::index::hierarchy::Edge;
use crate::index::routes::Routes;
use crate::{Moves, memory};

/// A longer search for a witness saves few more shortcuts.
const WITNESS_EXPANSIONS: usize = 30;

/// The corners whose edges are final, in the order that they became so.
#[derive(Default)]
pub(super) struct Finished {
    pub corners: Vec<u32>,
    /// Where each corner's edges begin. They still lead to corners, not to nodes.
    pub edge_starts: Vec<u32>,
    pub edges: Vec<Edge>,
    /// For each edge, the moves that it can leave its two ends by.
    pub ends: Vec<[MoveSet; 2]>,
    pub routes: Routes,
}

impl Finished {
    pub fn add(&mut self, graph: &Graph, corner: u32, moves: Moves) -> Result<()> {
        memory::push(&mut self.corners, corner)?;
        memory::push(&mut self.edge_starts, self.edges.len() as u32)?;
        for arc in &graph.arcs[corner as usize] {
            let route = match [corner, arc.to].map(|end| graph.cells[end as usize]) {
                [from, to] if arc.hops == 1 => self.routes.add_link(from, to, moves)?,
                _ => self.routes.add_pair(arc.halves)?,
            };
            memory::push(&mut self.edges, Edge { weight: arc.weight, to: arc.to, route })?;
            memory::push(&mut self.ends, [arc.out, arc.back])?;
        }
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.edges[..]) + size_of_val(&self.routes.0[..])
    }
}

pub(super) struct Contraction {
    pub graph: Graph,
    pub finished: Finished,
    moves: Moves,
    witnesses: Witnesses,
    /// The corners still in the graph, by their importance when it was last worked out.
    queue: BinaryHeap<Reverse<(u32, u32)>>,
    /// The most edges that climb from any corner to each.
    levels: Vec<u32>,
}

impl Contraction {
    pub fn new(graph: Graph, moves: Moves, meter: &mut Meter) -> Result<Self> {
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

    /// How many corners are still in the graph.
    pub fn left(&self) -> usize {
        self.queue.len()
    }

    /// Gives the corners still in the graph their edges as they are.
    pub fn finish_core(&mut self) -> Result<()> {
        let mut core = memory::collect(self.queue.drain().map(|entry| entry.0.1.reverse_bits()))?;
        core.sort_unstable_by_key(|&corner| Reverse(corner));
        core.into_iter().try_for_each(|corner| self.finished.add(&self.graph, corner, self.moves))
    }

    /// Low for a corner whose removal adds few shortcuts, and short ones, and keeps climbs low.
    fn importance(&mut self, corner: u32) -> Result<u32> {
        self.witnesses.find(&self.graph, corner, 1)?;
        let (arcs, shortcuts) = (&self.graph.arcs[corner as usize], &self.witnesses.shortcuts);
        let hops = |arc: &Arc| u64::from(arc.hops);
        let added: u64 = shortcuts.as_flattened().iter().map(|&at| hops(&arcs[at])).sum();
        let removed: u64 = arcs.iter().map(hops).sum();
        let importance = 256 * u64::from(self.levels[corner as usize])
            + 1024 * shortcuts.len() as u64 / arcs.len().max(1) as u64
            + 256 * added / removed.max(1);
        Ok(importance.min(u32::MAX.into()) as u32)
    }

    /// Removes the least important corner, or puts it back if it has become more important.
    pub fn step(&mut self, meter: &mut Meter) -> Result<()> {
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
        finished.add(graph, corner, self.moves)?;
        let arcs = std::mem::take(&mut graph.arcs[corner as usize]);
        graph.arc_count -= arcs.len();
        for arc in &arcs {
            graph.remove_arc(arc.to, corner);
            levels[arc.to as usize] = levels[arc.to as usize].max(levels[corner as usize] + 1);
        }
        for &[one, other] in &witnesses.needless {
            graph.remove(one, other);
        }
        for &[from, to] in &witnesses.shortcuts {
            let route = |at: usize| finished.edges[first_edge + at].route;
            let halves = [route(from) ^ 1, route(to)];
            let (from, to) = (arcs[from], arcs[to]);
            let (weight, hops) = (from.weight + to.weight, from.hops.saturating_add(to.hops));
            // An edge that is there already is longer, or it would have been the witness.
            graph.remove(from.to, to.to);
            graph.add(from.to, Arc { weight, halves, hops, out: from.back, ..to })?;
            witnesses.work += 16 + graph.arcs[from.to as usize].len();
        }
        Ok(())
    }
}
