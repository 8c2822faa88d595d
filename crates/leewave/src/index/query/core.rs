//! Crosses an uncontracted top by A* with landmarks (Goldberg and Harrelson, 2005).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::climb::Climb;
use super::{Meeting, UNREACHED};
use crate::error::Result;
use crate::index::hierarchy::{Hierarchy, LANDMARKS};
use crate::{Cell, memory};

/// Rounding lets a node be expanded twice. Estimates are dropped after this many expansions a
/// node, which bounds the work whatever the landmarks say.
const MOST_EXPANSIONS: usize = 8;

/// The least total, then the greatest weight so far, and the visit.
pub(super) type Queue = BinaryHeap<(Reverse<u64>, u64, u32)>;

/// Lower bounds on the weight from a node of the core to the goal.
struct Estimator<'h> {
    hierarchy: &'h Hierarchy,
    goal: Cell,
    /// A node nearer to a landmark than this, or farther than that, is at least the difference
    /// from the goal.
    near: [u16; LANDMARKS],
    far: [u16; LANDMARKS],
}

impl<'h> Estimator<'h> {
    /// `None` if the goal's climb did not reach the core.
    fn new(hierarchy: &'h Hierarchy, goal: Cell, climb: &Climb) -> Option<Self> {
        let mut found = None;
        for visit in &climb.visits {
            let Some(node) = hierarchy.core.get(visit.node as usize) else { continue };
            let (near, far) = found.get_or_insert(([u16::MAX; LANDMARKS], [0; LANDMARKS]));
            let rest = u16::try_from(visit.weight >> hierarchy.landmark_shift).unwrap_or(u16::MAX);
            for lane in 0..LANDMARKS {
                near[lane] = near[lane].min(node.landmarks[lane].saturating_add(rest));
                far[lane] = far[lane].max(node.landmarks[lane].saturating_sub(rest));
            }
        }
        found.map(|(near, far)| Self { hierarchy, goal, near, far })
    }

    /// `None` for a node below the core.
    #[inline]
    fn estimate(&self, node: u32) -> Option<u64> {
        let Hierarchy { core, weights, landmark_shift, .. } = self.hierarchy;
        let node = core.get(node as usize)?;
        let gap = |lane: usize| {
            let distance = node.landmarks[lane];
            self.near[lane].saturating_sub(distance).max(distance.saturating_sub(self.far[lane]))
        };
        let rounded = u16::from(*landmark_shift > 0);
        let gap = (0..LANDMARKS).map(gap).fold(0, u16::max).saturating_sub(rounded);
        let open = weights.between(Cell::new(node.row as usize, node.col as usize), self.goal);
        Some(open.max(u64::from(gap) << landmark_shift))
    }
}

/// Carries the start's climb on through the core, and improves `best` wherever it meets a node
/// whose weight from the goal is in `to_goal`.
pub(super) fn search(
    hierarchy: &Hierarchy,
    [start, finish]: &mut [Climb; 2],
    (goal, to_goal): (Cell, &[u64]),
    queue: &mut Queue,
    best: &mut Meeting,
) -> Result<()> {
    let Some(estimator) = Estimator::new(hierarchy, goal, finish) else { return Ok(()) };
    queue.clear();
    for (place, visit) in (0..).zip(&start.visits) {
        if let Some(rest) = estimator.estimate(visit.node) {
            memory::enqueue(
                queue,
                (Reverse(visit.weight.saturating_add(rest)), visit.weight, place),
            )?;
        }
    }
    let mut expansions = 0;
    while let Some((Reverse(total), weight, place)) = queue.pop() {
        let visit = start.visits[place as usize];
        if total >= best.weight {
            break;
        } else if weight > visit.weight {
            continue;
        }
        expansions += 1;
        let trusted = expansions <= MOST_EXPANSIONS * hierarchy.core.len();
        for edge in hierarchy.edges_of(visit.node) {
            let Some(next) = start.relax(place, edge)? else { continue };
            let Some(rest) = estimator.estimate(edge.to) else { continue };
            let weight = start.visits[next].weight;
            let through =
                weight.saturating_add(*to_goal.get(edge.to as usize).unwrap_or(&UNREACHED));
            if through < best.weight {
                *best = Meeting { weight: through, node: edge.to, way: (next, None) };
            }
            let total = weight.saturating_add(if trusted { rest } else { 0 });
            memory::enqueue(queue, (Reverse(total), weight, next as u32))?;
        }
    }
    Ok(())
}
