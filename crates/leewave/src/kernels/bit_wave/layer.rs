//! The bit wave's inner loop: seeds one layer and floods it, a tile at a time.

use super::toward::{AFTER, BEFORE, Detour, GoalBox, TileId};
use crate::Cell;
use crate::Direction::{self, Down, Left, Right, Up};
use crate::error::Result;
use crate::grid::derived::BitTiles;
use crate::util::bits::ones;
use crate::util::memory;

#[derive(Clone, Copy, Default, bytemuck::Zeroable)]
pub(super) struct TileState {
    seen: u64,
    /// Reached in this layer, but not yet flooded from. A tile is on the stack while it has any.
    pending: u64,
    /// Two bit planes: the f-value (steps plus heuristic) of each seen cell, modulo 4.
    total: [u64; 2],
}

impl TileState {
    /// The seen cells whose total agrees with `total` modulo 4.
    #[inline(always)]
    pub fn has_total(&self, total: usize) -> u64 {
        let [low, high] = planes(total);
        self.seen & !(self.total[0] ^ low | self.total[1] ^ high)
    }
}

#[inline(always)]
fn planes(total: usize) -> [u64; 2] {
    [0, 1].map(|bit| (total as u64 >> bit & 1).wrapping_neg())
}

pub(super) struct Layer<'a> {
    tiles: &'a BitTiles,
    goal_box: &'a GoalBox,
    free: &'a [u64],
    states: &'a mut [TileState],
    goals: &'a [u64],
    stack: &'a mut [TileId],
    stacked: usize,
    touched: &'a mut [u32],
    touches: usize,
}

impl<'a> Layer<'a> {
    #[inline(always)]
    pub fn new(
        tiles: &'a BitTiles,
        goal_box: &'a GoalBox,
        states: &'a mut [TileState],
        goals: &'a [u64],
        stack: &'a mut [TileId],
        touched: &'a mut [u32],
    ) -> Self {
        let free = &tiles.free[..];
        let states = &mut states[..free.len()];
        Self { tiles, goal_box, free, states, goals, stack, stacked: 0, touched, touches: 0 }
    }

    /// Adds those of `cells` that are free and unseen to the layer.
    #[inline(always)]
    pub fn seed(&mut self, (id, cells): (TileId, u64)) {
        let state = &mut self.states[id.tile()];
        let fresh = cells & self.free[id.tile()] & !state.seen;
        if fresh != 0 {
            self.stack[self.stacked] = id;
            self.stacked += usize::from(state.pending == 0);
            state.pending |= fresh;
        }
    }

    /// Seeds the layer with every move of the kind `detour` out of an `earlier` layer.
    #[inline(always)]
    pub fn step_out(&mut self, earlier: &[(TileId, u64)], detour: Detour) {
        for &(id, cells) in earlier {
            match self.goal_box.sides(id) {
                (BEFORE | AFTER, BEFORE | AFTER) if detour == Detour::Level => {}
                (BEFORE, BEFORE) => self.step_both(id, cells, Up, Left),
                (BEFORE, AFTER) => self.step_both(id, cells, Up, Right),
                (AFTER, BEFORE) => self.step_both(id, cells, Down, Left),
                (AFTER, AFTER) => self.step_both(id, cells, Down, Right),
                _ => {
                    let mut inside = 0;
                    for (way, movers) in
                        self.goal_box.ways().iter().zip(self.goal_box.movers(id, detour))
                    {
                        self.seed(way.spill(id, cells & movers));
                        inside |= way.inside(cells & movers);
                    }
                    self.seed((id, inside));
                }
            }
        }
    }

    #[inline(always)]
    fn step_both(&mut self, id: TileId, cells: u64, vertical: Direction, horizontal: Direction) {
        let (vertical, horizontal) = (self.goal_box.way(vertical), self.goal_box.way(horizontal));
        self.seed(vertical.spill(id, cells));
        self.seed(horizontal.spill(id, cells));
        self.seed((id, vertical.inside(cells) | horizontal.inside(cells)));
    }

    /// Floods toward the goals, depth first, and lists the cells in `layer`. Returns the
    /// topmost, leftmost goal in the layer, at once if there is only `one_goal`.
    #[inline(always)]
    pub fn flood(
        &mut self,
        total: usize,
        one_goal: bool,
        layer: &mut Vec<(TileId, u64)>,
    ) -> Result<Option<Cell>> {
        let [low, high] = planes(total);
        let mut best = None;
        while self.stacked > 0 {
            self.stacked -= 1;
            let id = self.stack[self.stacked];
            let state = &mut self.states[id.tile()];
            let open = self.free[id.tile()] & !state.seen;
            let seeds = std::mem::take(&mut state.pending);
            self.touched[self.touches] = id.tile() as u32;
            self.touches += usize::from(state.seen == 0);
            let cells = match self.goal_box.sides(id) {
                (BEFORE, BEFORE) => self.fill_quadrant(id, seeds, open, Down, Right),
                (BEFORE, AFTER) => self.fill_quadrant(id, seeds, open, Down, Left),
                (AFTER, BEFORE) => self.fill_quadrant(id, seeds, open, Up, Right),
                (AFTER, AFTER) => self.fill_quadrant(id, seeds, open, Up, Left),
                _ => {
                    let cells = self.fill_in_line(id, seeds, open);
                    if let Some(bit) = ones(cells & self.goals[id.tile()]).next() {
                        let origin = self.tiles.origin(id.tile());
                        let goal = Cell::new(origin.row + bit / 8, origin.col + bit % 8);
                        best = Some(best.map_or(goal, |best: Cell| best.min(goal)));
                    }
                    cells
                }
            };
            let state = &mut self.states[id.tile()];
            state.seen |= cells;
            state.total[0] |= cells & low;
            state.total[1] |= cells & high;
            if one_goal && best.is_some() {
                break;
            }
            memory::push(layer, (id, cells))?;
        }
        Ok(best)
    }

    /// Fills a tile in which the same two directions lead toward the goals from every cell, and
    /// seeds the next tiles.
    #[inline(always)]
    fn fill_quadrant(
        &mut self,
        id: TileId,
        mut cells: u64,
        open: u64,
        vertical: Direction,
        horizontal: Direction,
    ) -> u64 {
        let (vertical, horizontal) = (self.goal_box.way(vertical), self.goal_box.way(horizontal));
        while (vertical.inside(cells) | horizontal.inside(cells)) & open & !cells != 0 {
            cells = horizontal.run(vertical.run(cells, !0, open), !0, open);
        }
        self.seed(vertical.spill(id, cells));
        self.seed(horizontal.spill(id, cells));
        cells
    }

    /// Like `fill_quadrant`, for a tile in line with the goals, where directions differ by cell.
    #[inline(always)]
    fn fill_in_line(&mut self, id: TileId, mut cells: u64, open: u64) -> u64 {
        let (ways, movers) = (self.goal_box.ways(), self.goal_box.movers(id, Detour::Toward));
        loop {
            for (way, movers) in ways.iter().zip(movers) {
                cells = way.run(cells, movers, open);
            }
            let turning = ways[0].inside(cells & movers[0]) | ways[1].inside(cells & movers[1]);
            if turning & open & !cells == 0 {
                break;
            }
        }
        for (way, movers) in ways.iter().zip(movers) {
            self.seed(way.spill(id, cells & movers));
        }
        cells
    }

    /// Clears the pending cells of unprocessed tiles, and returns the number of tiles touched.
    #[inline(always)]
    pub fn finish(self) -> usize {
        for id in &self.stack[..self.stacked] {
            self.states[id.tile()].pending = 0;
        }
        self.touches
    }
}
