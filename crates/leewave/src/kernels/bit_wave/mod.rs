//! 4-way paths on plain maps: Hadlock's goal-directed form of Lee's wave, 64 cells a word.
//!
//! 1. Flood from the starts by moves toward the goals only. Those cells are the first layer.
//! 2. Step once out of the last layers in a direction that is not toward the goals, and flood
//!    toward them again. That is the next layer.
//! 3. Repeat until a layer holds a goal, then walk back through the layers.
//!
//! ```text
//! 0 0 0 # 2 2      The numbers are layers: how many steps a path through
//! 2 2 2 2 2 2      each cell wastes, from the top left to the top right.
//! ```
//!
//! With the Manhattan distance to the goals' bounding box as the estimate, a move adds 0, 1 or 2
//! to a cell's estimated total. So all cells of one total, a *layer*, are a flood of moves toward
//! the box, seeded by one step out of the two layers before. No queue of cells is needed, and two
//! bits a cell (the total modulo 4) are enough to trace the path back.

mod layer;
mod toward;

use layer::{Layer, TileState};
use toward::{Detour, GoalBox, TileId};

use crate::Cell;
use crate::cell::Bounds;
use crate::error::Result;
use crate::grid::derived::BitTiles;
use crate::space::{Flat, PathBuilder};
use crate::util::memory;
use crate::util::simd::with_avx2;
use crate::util::sort::Sort;
use crate::util::watch::Watch;

/// Rough nanoseconds for one tile of a layer.
const TILE_WORK: usize = 20;

#[derive(Default)]
pub(super) struct BitWave {
    /// All zeros between queries, as is `goals`.
    states: Vec<TileState>,
    goals: Vec<u64>,
    stack: Vec<TileId>,
    touched: Vec<u32>,
    /// The cells of this layer, the last one and the one before.
    layers: [Vec<(TileId, u64)>; 3],
    /// The starts not seeded yet, with their estimates, in descending order.
    waiting: Vec<(usize, Cell)>,
}

impl BitWave {
    pub const NAME: &str = "bit wave";

    /// Leaves a shortest path of at most `limit` steps in `builder`, if there is one.
    pub fn search(
        &mut self,
        flat: Flat,
        [starts, goals]: [&[Cell]; 2],
        limit: f64,
        watch: &mut Watch,
        builder: &mut PathBuilder,
    ) -> Result<bool> {
        debug_assert!(flat.costs.is_none() && flat.is_only_straight());
        let tiles = flat.floor.tiles()?;
        let len = tiles.free.len();
        memory::grow_zeroed(&mut self.states, len)?;
        memory::grow_zeroed(&mut self.goals, len)?;
        memory::grow_zeroed(&mut self.stack, len + 1)?;
        memory::grow_zeroed(&mut self.touched, len + 1)?;
        let goal_box = GoalBox::new(tiles, Bounds::around(goals));
        self.waiting.clear();
        memory::reserve(&mut self.waiting, starts.len())?;
        self.waiting.extend(starts.iter().map(|&start| (estimate(&goal_box, start), start)));
        self.waiting.order_by(|a, b| b.cmp(a));

        for (tile, bit) in goals.iter().map(|&goal| tiles.locate(goal)) {
            self.goals[tile] |= bit;
        }
        let mut touched = 0;
        let spread = with_avx2!(self.spread(tiles, &goal_box, limit as usize, watch, &mut touched));
        let found = spread.and_then(|reached| {
            reached.map_or(Ok(false), |(goal, steps)| {
                self.trace(tiles, &goal_box, goal, steps, builder).map(|()| true)
            })
        });
        for &tile in &self.touched[..touched] {
            self.states[tile as usize] = TileState::default();
        }
        for &goal in goals {
            self.goals[tiles.locate(goal).0] = 0;
        }
        found
    }

    /// Floods layer by layer. Returns the nearest goal and its distance.
    #[inline(always)]
    fn spread(
        &mut self,
        tiles: &BitTiles,
        goal_box: &GoalBox,
        limit: usize,
        watch: &mut Watch,
        touched: &mut usize,
    ) -> Result<Option<(Cell, usize)>> {
        let one_goal = goal_box.bounds.first == goal_box.bounds.last;
        let [mut current, mut last, mut before_last] = self.layers.each_mut();
        last.clear();
        before_last.clear();
        let mut layer = Layer::new(
            tiles,
            goal_box,
            &mut self.states,
            &self.goals,
            &mut self.stack,
            &mut self.touched,
        );
        let mut total = 0;
        let reached = loop {
            if last.is_empty() && before_last.is_empty() {
                let Some(&(next, _)) = self.waiting.last() else { break Ok(None) };
                total = next;
            }
            if total > limit {
                break Ok(None);
            }
            while let Some((_, start)) = self.waiting.pop_if(|(estimate, _)| *estimate == total) {
                let (tile, bit) = tiles.locate(start);
                layer.seed((TileId::new(tile, start.col / 8), bit));
            }
            if !one_goal {
                layer.step_out(last, Detour::Level);
            }
            layer.step_out(before_last, Detour::Away);
            current.clear();
            match layer.flood(total, one_goal, current) {
                Ok(None) => total += 1,
                done => break done.map(|goal| goal.map(|goal| (goal, total))),
            }
            if let Err(stop) = watch.spend(current.len() * TILE_WORK) {
                break Err(stop);
            }
            (current, last, before_last) = (before_last, current, last);
            // Toward one cell a move adds 0 or 2, so every other layer is empty.
            if one_goal && before_last.is_empty() && self.waiting.is_empty() {
                (last, before_last, total) = (before_last, last, total + 1);
            }
        };
        *touched = layer.finish();
        reached
    }

    fn trace(
        &self,
        tiles: &BitTiles,
        goal_box: &GoalBox,
        goal: Cell,
        steps: usize,
        builder: &mut PathBuilder,
    ) -> Result<()> {
        let lies_at = |cell: Cell, steps: usize| {
            let (tile, bit) = tiles.locate(cell);
            self.states[tile].has_total(steps.wrapping_add(estimate(goal_box, cell))) & bit != 0
        };
        builder.walk_down(goal, steps, lies_at)
    }
}

#[inline]
fn estimate(goal_box: &GoalBox, cell: Cell) -> usize {
    let (rows, cols) = goal_box.bounds.gap(cell);
    rows.wrapping_add(cols)
}
