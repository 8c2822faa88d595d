//! 4-way paths on plain maps: Hadlock's goal-directed form of Lee's wave, 64 cells a word.
//!
//! With the Manhattan distance to the goals' bounding box as the estimate, a move adds 0, 1 or 2
//! to a cell's estimated total. So all cells of one total, a *layer*, are a flood of moves toward
//! the box, seeded by one step out of the two layers before. No queue of cells is needed, and two
//! bits a cell (the total modulo 4) are enough to trace the path back.

mod layer;
mod toward;

use fearless_simd::dispatch;

use layer::{Layer, TileState};
use toward::{Compass, Detour, Spot};

use crate::error::Result;
use crate::grid::Tiles;
use crate::path::Trail;
use crate::walker::Bounds;
use crate::{Cell, memory, simd};

#[derive(Default)]
pub(crate) struct Wave {
    /// All zeros between queries, as is `goals`.
    states: Vec<TileState>,
    goals: Vec<u64>,
    stack: Vec<Spot>,
    touched: Vec<u32>,
    /// The cells of this layer, the last one and the one before.
    layers: [Vec<(Spot, u64)>; 3],
    /// The starts that have not joined yet with their estimates, the next one last.
    waiting: Vec<(usize, Cell)>,
}

impl Wave {
    /// Leaves a shortest path of at most `limit` steps in `trail`, if there is one.
    pub fn search(
        &mut self,
        tiles: &Tiles,
        starts: &[Cell],
        goals: &[Cell],
        limit: f64,
        trail: &mut Trail,
    ) -> Result<bool> {
        let len = tiles.free.len();
        memory::grow_zeroed(&mut self.states, len)?;
        memory::grow_zeroed(&mut self.goals, len)?;
        memory::grow_zeroed(&mut self.stack, len + 1)?;
        memory::grow_zeroed(&mut self.touched, len + 1)?;
        let compass = Compass::new(tiles, Bounds::around(goals));
        self.waiting.clear();
        memory::reserve(&mut self.waiting, starts.len())?;
        self.waiting.extend(starts.iter().map(|&start| (estimate(&compass, start), start)));
        self.waiting.sort_unstable_by(|a, b| b.cmp(a));

        for (tile, bit) in goals.iter().map(|&goal| tiles.locate(goal)) {
            self.goals[tile] |= bit;
        }
        let mut touched = 0;
        // The newer instruction sets have quicker bit operations.
        let spread = dispatch!(simd::level(), _ => self.spread(tiles, &compass, limit as usize, &mut touched));
        let found = spread.and_then(|reached| {
            reached.map_or(Ok(false), |(goal, steps)| {
                self.trace(tiles, &compass, goal, steps, trail).map(|()| true)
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

    /// The nearest goal and its distance.
    #[inline(always)]
    fn spread(
        &mut self,
        tiles: &Tiles,
        compass: &Compass,
        limit: usize,
        touched: &mut usize,
    ) -> Result<Option<(Cell, usize)>> {
        let one_goal = compass.bounds.first == compass.bounds.last;
        let [mut current, mut last, mut before_last] = self.layers.each_mut();
        last.clear();
        before_last.clear();
        let mut layer = Layer::new(
            tiles,
            compass,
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
                layer.seed((Spot::new(tile, start.col / 8), bit));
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
        tiles: &Tiles,
        compass: &Compass,
        goal: Cell,
        steps: usize,
        trail: &mut Trail,
    ) -> Result<()> {
        let lies_at = |cell: Cell, steps: usize| {
            let (tile, bit) = tiles.locate(cell);
            self.states[tile].has_total(steps.wrapping_add(estimate(compass, cell))) & bit != 0
        };
        trail.walk_down(goal, steps, lies_at)
    }
}

#[inline]
fn estimate(compass: &Compass, cell: Cell) -> usize {
    let (rows, cols) = compass.bounds.gap(cell);
    rows.wrapping_add(cols)
}
