//! Finds the reachable cells that lie nearest to a goal in a straight line.

use super::method::at_zero;
use super::{Ends, Searcher};
use crate::error::Result;
use crate::sweep::Until;
use crate::walker::{Bounds, Walker};
use crate::{Cell, memory};

impl Searcher {
    /// Makes those cells the goals of `ends`. The usual rule for several goals breaks their tie.
    pub(super) fn aim_at_closest(
        &mut self,
        walker: &Walker,
        ends: &mut Ends,
        goals: &[Cell],
        limit: f64,
    ) -> Result<()> {
        let tree = GoalTree::new(goals)?;
        let mut least = u64::MAX;
        let mut consider = |cell| {
            let Some(distance) = tree.nearest(cell, least) else { return Ok(()) };
            if distance < least {
                least = distance;
                ends.goals.clear();
            }
            memory::push(&mut ends.goals, cell)
        };
        if walker.turn_cost > 0.0 && limit < f64::INFINITY {
            self.headings.flood(walker, &ends.starts, limit)?.try_for_each(consider)
        } else {
            // Without a limit, costs have no say in what is reachable.
            let walker =
                Walker { costs: walker.costs.filter(|_| limit < f64::INFINITY), ..*walker };
            self.sweep.run(&walker, at_zero(&ends.starts), Until::Done, limit)?;
            self.sweep.for_each_reached(|cell, _| consider(cell))
        }
    }
}

/// A k-d tree laid out in a slice: the middle goal splits the others, and carries their bounds.
struct GoalTree(Vec<(Cell, Bounds)>);

impl GoalTree {
    fn new(goals: &[Cell]) -> Result<Self> {
        let mut nodes = memory::collect(goals.iter().map(|&goal| (goal, Bounds::around(&[goal]))))?;
        Self::arrange(&mut nodes);
        Ok(Self(nodes))
    }

    fn arrange(nodes: &mut [(Cell, Bounds)]) {
        let Some(bounds) = nodes.iter().map(|&(_, bounds)| bounds).reduce(Bounds::join) else {
            return;
        };
        let (rows, cols) = bounds.first.apart(bounds.last);
        let along = |&(goal, _): &(Cell, Bounds)| if rows > cols { goal.row } else { goal.col };
        let (before, middle, after) = nodes.select_nth_unstable_by_key(nodes.len() / 2, along);
        middle.1 = bounds;
        Self::arrange(before);
        Self::arrange(after);
    }

    /// The squared distance from `cell` to the nearest goal, if it is at most `most`.
    fn nearest(&self, cell: Cell, most: u64) -> Option<u64> {
        let beyond = most.saturating_add(1);
        let mut least = beyond;
        Self::lower(&self.0, cell, &mut least);
        (least < beyond).then_some(least)
    }

    fn lower(nodes: &[(Cell, Bounds)], cell: Cell, least: &mut u64) {
        let squared = |(rows, cols): (usize, usize)| (rows as u64).pow(2) + (cols as u64).pow(2);
        let gap = |nodes: &[(Cell, Bounds)]| {
            nodes.get(nodes.len() / 2).map_or(u64::MAX, |node| squared(node.1.gap(cell)))
        };
        if gap(nodes) >= *least {
            return;
        }
        let middle = nodes.len() / 2;
        *least = squared(nodes[middle].0.apart(cell)).min(*least);
        let (before, after) = (&nodes[..middle], &nodes[middle + 1..]);
        let (near, far) = if gap(before) <= gap(after) { (before, after) } else { (after, before) };
        Self::lower(near, cell, least);
        Self::lower(far, cell, least);
    }
}
