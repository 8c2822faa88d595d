//! Paths to the reachable cell that lies nearest to a goal in a straight line.
//!
//! That cell is usually beside the goal, or beside the small room that holds it, so the cells
//! around the goals are tried first, nearest first. Only if that fails is the whole reachable area
//! flooded.

use super::goal_tree::GoalTree;
use super::{Router, seeds};
use crate::Cell;
use crate::cell::Step;
use crate::error::Result;
use crate::kernels::{Task, Until, Verdict};
use crate::space::Space;
use crate::util::memory;
use crate::util::sort::Sort;

/// The cells around the goals are tried while they number at most 1/N of the map, or `FEW_CELLS`.
const TRIED_BELOW: usize = 256;
const FEW_CELLS: usize = 256;

/// The budget of each probe for an enclosed region, and the most such regions to rule out.
const PROBE_BUDGET: usize = 512;
const MAX_ROOMS: usize = 16;

/// The budget of the probe before the first search.
const GLANCE: usize = 16;

impl Router {
    /// Whoever asks for the closest cell expects that, so a glance before searching pays off.
    pub(super) fn are_goals_walled_in(&mut self, space: &Space) -> Result<bool> {
        Ok(self.probe.run(space, &self.starts, &self.goals, GLANCE)? == Verdict::Sealed)
    }

    /// Writes the path to the closest reachable cell into the builder. Returns false if there is no
    /// usable start. Ties are broken as between goals.
    pub(super) fn search_closest(
        &mut self,
        space: &Space,
        to: &[Cell],
        limit: f64,
        fewest_turns: bool,
    ) -> Result<bool> {
        if self.starts.is_empty() {
            return Ok(false);
        }
        let tree = GoalTree::new(space, to)?;
        if self.pick_goals_nearby(space, &tree, to)? && self.search(space, limit, fewest_turns)? {
            return Ok(true);
        }
        self.pick_goals_by_flood(space, &tree, limit)?;
        self.search(space, limit, fewest_turns)
    }

    /// Sets `goals` to the nearest cells not proved unreachable. Returns false if none is close by.
    fn pick_goals_nearby(&mut self, space: &Space, tree: &GoalTree, to: &[Cell]) -> Result<bool> {
        let most_cells = (space.shape.cell_count() / TRIED_BELOW).max(FEW_CELLS);
        let (mut reach, mut tried_below, mut rooms) = (2_usize, 0, 0);
        let (shape, is_deep) = (space.shape, space.shape.stack().count > 1);
        while to.len().saturating_mul((2 * reach + 1).pow(2 + u32::from(is_deep))) <= most_cells {
            // This band's candidates with their squared distances, sorted nearest last.
            let mut band: Vec<(u64, Cell)> = Vec::new();
            let (most, by) = (tree.all_within(reach), reach as isize);
            let layers = if is_deep { -by..=by } else { 0..=0 };
            for (&goal, layers) in to.iter().flat_map(|it| layers.clone().map(move |up| (it, up))) {
                let steps = (-by..=by).flat_map(|down| {
                    (-by..=by).map(move |right| Step { layers, down, right, length: 1.0 })
                });
                let is_new = |&cell: &Cell| {
                    space.bits().get(cell) && !(rooms > 0 && self.probe.has_seen(cell))
                };
                for cell in steps.filter_map(|step| shape.moved(goal, step)).filter(is_new) {
                    let distance = tree.nearest(cell, most).filter(|&it| it >= tried_below);
                    distance
                        .map_or(Ok(()), |distance| memory::push(&mut band, (distance, cell)))?;
                }
            }
            band.order_by(|one, other| other.cmp(one));
            while let Some(&(distance, _)) = band.last() {
                let nearest = band.iter().rev().take_while(|near| near.0 == distance);
                self.goals.clear();
                self.goals.extend(nearest.map(|near| near.1));
                if self.probe.run(space, &self.starts, &self.goals, PROBE_BUDGET)?
                    != Verdict::Sealed
                {
                    return Ok(true);
                } else if rooms == MAX_ROOMS {
                    return Ok(false);
                }
                band.retain(|near| !self.probe.has_seen(near.1));
                rooms += 1;
            }
            (tried_below, reach) = (most + 1, reach + reach / 2);
        }
        Ok(false)
    }

    /// Floods from the starts, and sets `goals` to the reached cells nearest to a goal.
    fn pick_goals_by_flood(&mut self, space: &Space, tree: &GoalTree, limit: f64) -> Result<()> {
        // Without a limit, costs do not affect what is reachable.
        let space = &if limit < f64::INFINITY { *space } else { space.for_reach() };
        let task =
            Task { space, seeds: seeds(&self.starts, &self.escape), until: Until::Done, limit };
        self.kernels.spread(&task, &mut space.watch())?;
        let (goals, mut least, mut watch) = (&mut self.goals, u64::MAX, space.watch());
        let mut next = Cell::default();
        goals.clear();
        self.kernels.for_each_reached(&mut |cell, _| {
            if cell < next {
                return Ok(());
            }
            watch.spend(100)?;
            let distance = tree.nearest(cell, u64::MAX).unwrap_or(u64::MAX);
            if distance > least {
                next = Cell::new(
                    cell.row,
                    cell.col.saturating_add(tree.cols_between(least, distance)),
                );
                return Ok(());
            } else if distance < least {
                least = distance;
                goals.clear();
            }
            memory::push(goals, cell)
        })
    }
}
