//! Finds the shortcuts that must replace a corner: one for each pair of its neighbours that a
//! shortest path may join through it, unless a short search finds another way that is no longer.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Arc, Graph};
use crate::error::Result;
use crate::util::memory;
use crate::util::sort::Sort;

const UNREACHED: u64 = u64::MAX / 2;

/// Caps the arcs checked per target, so that a corner's work is not cubic in its degree.
const MAX_STEPS_BACK: usize = 128;

pub(super) struct Witnesses {
    /// The shortcuts found, as pairs of indexes into the corner's arcs.
    pub shortcuts: Vec<[usize; 2]>,
    /// Edges for which the searches found another path that is no longer.
    pub redundant: Vec<[u32; 2]>,
    pub work: usize,
    /// Twice the weight from the source, plus 1 if only the source's own edge gives it.
    weights: Vec<u64>,
    touched: Vec<u32>,
    queue: BinaryHeap<Reverse<(u64, u32)>>,
    sources: Vec<(Reverse<usize>, usize)>,
    /// The neighbours that have no witness yet.
    targets: Vec<Target>,
}

struct Target {
    /// Its index in the corner's arcs.
    place: usize,
    corner: usize,
    /// The most that a witness may have in `weights`.
    allowed: u64,
}

impl Witnesses {
    pub fn new(corners: usize) -> Result<Self> {
        Ok(Self {
            shortcuts: Vec::new(),
            redundant: Vec::new(),
            work: 0,
            weights: memory::filled(corners, UNREACHED)?,
            touched: Vec::new(),
            queue: BinaryHeap::new(),
            sources: Vec::new(),
            targets: Vec::new(),
        })
    }

    /// Fills `shortcuts` for `corner`. Each witness search expands at most `most_expanded` nodes.
    pub fn find(&mut self, graph: &Graph, corner: u32, most_expanded: usize) -> Result<()> {
        let (arcs, clashes) = (&graph.arcs[corner as usize], graph.clashes[corner as usize]);
        self.shortcuts.clear();
        self.redundant.clear();
        self.sources.clear();
        memory::reserve(&mut self.sources, arcs.len())?;
        memory::reserve(&mut self.targets, arcs.len())?;
        // Paths pass from one side of a corner to the other, so searches from the side with fewer
        // arcs cover nearly all pairs.
        self.sources.extend(arcs.iter().enumerate().map(|(at, arc)| {
            let clashing = clashes.with(arc.out);
            (Reverse(arcs.iter().filter(|other| other.out & clashing == 0).count()), at)
        }));
        self.sources.order();
        self.work += 8 + arcs.len() * (4 + arcs.len() / 2);
        for turn in 0..arcs.len() {
            let source = self.sources[turn].1;
            let clashing = clashes.with(arcs[source].out);
            let later = self.sources[turn + 1..].iter().map(|&(_, at)| at);
            self.targets.extend(later.filter(|&at| arcs[at].out & clashing == 0).map(|place| {
                let allowed = 2 * (arcs[source].weight + arcs[place].weight) + 1;
                Target { place, corner: arcs[place].to as usize, allowed }
            }));
            if !self.targets.is_empty() {
                self.search(graph, corner, &arcs[source], most_expanded)?;
                memory::reserve(&mut self.shortcuts, self.targets.len())?;
                self.shortcuts.extend(self.targets.drain(..).map(|target| [source, target.place]));
            }
        }
        Ok(())
    }

    /// Drops each target that `source` reaches as cheaply without passing `corner`.
    fn search(
        &mut self,
        graph: &Graph,
        corner: u32,
        source: &Arc,
        most_expanded: usize,
    ) -> Result<()> {
        let Self { weights, touched, queue, targets, work, .. } = self;
        let centre = graph.cells[corner as usize];
        // An A* heuristic toward the corner, since witnesses tend to pass close to it.
        let pull = |at: u32| 2 * graph.weights.between(graph.cells[at as usize], centre);
        (weights[source.to as usize], weights[corner as usize]) = (0, 0);
        memory::push(touched, source.to)?;
        queue.clear();
        let mut next = Some(source.to);
        for expanded in 1..=most_expanded {
            let Some(at) = next else { break };
            let Some(limit) = targets.iter().map(|target| target.allowed).max() else { break };
            let (weight, onward) = (weights[at as usize] & !1, &graph.arcs[at as usize]);
            *work += 8 + onward.len() + targets.len();
            for arc in onward {
                let weight = weight + 2 * arc.weight + u64::from(expanded == 1);
                let known = &mut weights[arc.to as usize];
                if weight < *known && weight <= limit {
                    if *known == UNREACHED {
                        memory::push(touched, arc.to)?;
                    }
                    let is_nearer = weight / 2 < *known / 2;
                    *known = weight;
                    if is_nearer && expanded < most_expanded {
                        *work += 4;
                        memory::enqueue(queue, Reverse(((weight & !1) + pull(arc.to), arc.to)))?;
                    }
                }
            }
            targets.retain(|target| weights[target.corner] > target.allowed);
            let is_current =
                |&(key, at): &(u64, u32)| key == (weights[at as usize] & !1) + pull(at);
            next = std::iter::from_fn(|| queue.pop())
                .map(|top| top.0)
                .find(is_current)
                .map(|top| top.1);
        }
        weights[corner as usize] = UNREACHED;
        // A one-hop backward search from each target cheaply extends the reach.
        targets.retain(|&Target { corner, allowed, .. }| {
            let last = &graph.arcs[corner];
            let last = &last[..last.len().min(MAX_STEPS_BACK)];
            *work += last.len();
            last.iter().all(|arc| weights[arc.to as usize] + 2 * arc.weight > allowed)
        });
        if most_expanded > 1 {
            for arc in &graph.arcs[source.to as usize] {
                if weights[arc.to as usize] <= 2 * arc.weight {
                    memory::push(&mut self.redundant, [source.to, arc.to])?;
                }
            }
        }
        touched.drain(..).for_each(|at| weights[at as usize] = UNREACHED);
        Ok(())
    }
}
