//! Crosses an uncontracted top by A* with landmarks (Goldberg and Harrelson, 2005).

use std::collections::BinaryHeap;

use super::upward::UpwardSearch;
use super::{Meeting, UNREACHED};
use crate::Cell;
use crate::error::Result;
use crate::index::hierarchy::{Hierarchy, LANDMARKS, NO_HUB};
use crate::util::memory;

/// Rounding can reopen nodes. After this many expansions per node the heuristic is dropped, which
/// bounds the work even with corrupt landmarks.
const MAX_EXPANSIONS: usize = 8;

/// A min-heap of f-values with visit indexes. Ties go to the newest visit.
#[derive(Default)]
pub(super) struct Queue(BinaryHeap<u128>);

impl Queue {
    #[inline]
    fn push(&mut self, total: u64, place: usize) -> Result<()> {
        memory::enqueue(&mut self.0, u128::from(!total) << 64 | place as u128)
    }

    #[inline]
    fn pop(&mut self) -> Option<(u64, usize)> {
        self.0.pop().map(|entry| (!(entry >> 64) as u64, entry as u32 as usize))
    }
}

/// Lower bounds on the weight from a node of the core to the goal.
struct Estimator<'h> {
    hierarchy: &'h Hierarchy,
    goal: Cell,
    /// The goal's distance from each landmark, through the core.
    distances: [u16; LANDMARKS],
}

impl<'h> Estimator<'h> {
    /// `None` if the goal's upward search did not reach the core.
    fn new(hierarchy: &'h Hierarchy, goal: Cell, upward: &UpwardSearch) -> Option<Self> {
        let mut found = None;
        for visit in &upward.visits {
            let Some(node) = hierarchy.core.get(visit.node as usize) else { continue };
            let rest = u16::try_from(visit.weight >> hierarchy.landmark_shift).unwrap_or(u16::MAX);
            lower(found.get_or_insert([u16::MAX; LANDMARKS]), &node.landmarks, rest);
        }
        found.map(|distances| Self { hierarchy, goal, distances })
    }

    /// `None` for a node below the core.
    #[inline]
    fn estimate(&self, node: u32) -> Option<u64> {
        let Hierarchy { core, weights, landmark_shift, .. } = self.hierarchy;
        let node = core.get(node as usize)?;
        // The goal's distance is a sum of two numbers that were rounded down.
        let rounded = 2 * u16::from(*landmark_shift > 0);
        let gap = widest_gap(&node.landmarks, &self.distances).saturating_sub(rounded);
        let open = weights.between(Cell::new(node.row as usize, node.col as usize), self.goal);
        Some(open.max(u64::from(gap) << landmark_shift))
    }
}

// The compiler vectorises these two only if they are not inlined.

#[inline(never)]
fn lower(least: &mut [u16; LANDMARKS], distances: &[u16; LANDMARKS], rest: u16) {
    *least = std::array::from_fn(|lane| distances[lane].saturating_add(rest).min(least[lane]));
}

#[inline(never)]
fn widest_gap(one: &[u16], other: &[u16]) -> u16 {
    one.iter()
        .zip(other)
        .fold(0, |widest, (&a, &b)| widest.max(a.saturating_sub(b) | b.saturating_sub(a)))
}

/// Continues the start's upward search through the core, and improves `best` at every node that has
/// a weight in `to_goal`.
pub(super) fn search(
    hierarchy: &Hierarchy,
    [start, finish]: &mut [UpwardSearch; 2],
    (goal, to_goal): (Cell, &[u64]),
    queue: &mut Queue,
    best: &mut Meeting,
) -> Result<()> {
    let Some(estimator) = Estimator::new(hierarchy, goal, finish) else { return Ok(()) };
    queue.0.clear();
    for (place, visit) in start.visits.iter().enumerate() {
        if let Some(rest) = estimator.estimate(visit.node) {
            queue.push(visit.weight.saturating_add(rest), place)?;
        }
    }
    let mut expansions = 0;
    while let Some((_, place)) = queue.pop().filter(|&(total, _)| total < best.weight) {
        let visit = start.visits[place];
        if !std::mem::take(&mut start.visits[place].is_open) {
            continue;
        }
        expansions += 1;
        let trusted = expansions <= MAX_EXPANSIONS * hierarchy.core.len();
        for (edge, barred) in hierarchy.edges_onward(visit.node, visit.barred) {
            let Some(next) = start.relax(place as u32, (edge, barred))? else { continue };
            let Some(rest) = estimator.estimate(edge.to) else { continue };
            let weight = start.visits[next].weight;
            let through =
                weight.saturating_add(*to_goal.get(edge.to as usize).unwrap_or(&UNREACHED));
            if through < best.weight {
                *best = Meeting { weight: through, node: edge.to, way: (next, NO_HUB) };
            }
            let total = weight.saturating_add(if trusted { rest } else { 0 });
            queue.push(total, next)?;
        }
    }
    Ok(())
}
