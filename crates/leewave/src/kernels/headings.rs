//! Backtracing where turns are priced by their angle.
//!
//! A cheapest path may then turn at a cell that another way reaches for less, so one total a cell is
//! not enough. This searches back from the goal over *states*: a cell, and the heading in which the
//! path leaves it. It follows only the moves that account for a state's total.

use super::runs::{Slope, Wanted};
use crate::Cell;
use crate::error::Result;
use crate::space::{PathBuilder, ROUNDING};
use crate::util::cell_map::CellMap;
use crate::util::heap::Heap;
use crate::util::memory;

/// The least cost that the search found of being at a cell and facing a heading, or infinity.
pub(super) type Facing<'a> = &'a dyn Fn(Cell, usize) -> f64;

#[derive(Clone, Copy)]
struct State {
    /// The goal has none.
    heading: Option<u8>,
    /// The indexes of the next state on the way to the goal, and of an earlier one in this cell.
    onward: u32,
    earlier: Option<u32>,
    total: f64,
    /// The turns from here on, if they are counted.
    turns: u32,
    /// The slack from here on, which must stay within the tie tolerance.
    excess: f64,
}

#[derive(Default)]
pub(super) struct HeadingSearch {
    states: CellMap<State>,
    queue: Heap,
}

impl HeadingSearch {
    /// Writes a path from a start to the goal.
    pub fn trace(
        &mut self,
        (slope, facing): (Slope, Facing),
        wanted: Wanted,
        builder: &mut PathBuilder,
    ) -> Result<()> {
        let first = self.search(slope, facing, wanted)?;
        let mut entry = self.states.entries[first.expect("a reached goal has a cheapest path")];
        let space = &slope.down.reversed();
        builder.begin(entry.cell());
        while let Some(heading) = entry.value.heading {
            let step = space.step(entry.cell(), heading.into());
            builder.take(space, step.expect("the reverse of a move back"))?;
            entry = self.states.entries[entry.value.onward as usize];
        }
        Ok(())
    }

    /// The cells of all cheapest paths, in any order and with repeats.
    pub fn all_cells(&mut self, (slope, facing): (Slope, Facing)) -> Result<Vec<Cell>> {
        self.search(slope, facing, Wanted::AllCells)?;
        memory::collect(self.states.entries.iter().map(|entry| entry.cell()))
    }

    /// Returns the index of the path's first state.
    fn search(&mut self, slope: Slope, facing: Facing, wanted: Wanted) -> Result<Option<usize>> {
        let Slope { down, seeds, total, goal } = slope;
        let (least, counts) = (total(goal), matches!(wanted, Wanted::FewestTurns(_)));
        let (tie, mut watch) = (down.tie(least), down.watch());
        self.states.reset(down.bits())?;
        self.queue.clear();
        let last =
            State { heading: None, onward: 0, earlier: None, total: least, turns: 0, excess: 0.0 };
        self.offer(goal, last, counts)?;
        let (mut first, mut best) = (None, f64::INFINITY);
        while let Some((key, at)) = self.queue.pop().filter(|it| it.0 < best) {
            watch.spend(2 * down.cell_work())?;
            let entry = self.states.entries[at as usize];
            let (cell, state, next) =
                (entry.cell(), entry.value, entry.value.heading.map(usize::from));
            let excess_of = |offer: f64| match offer - state.total {
                slack if slack > 0.0 && (down.whole || slack > state.total * ROUNDING) => {
                    state.excess + slack
                }
                _ => state.excess,
            };
            let here = total(cell);
            if wanted != Wanted::AllCells && seeds.starts_at(down, cell, here) {
                let turns =
                    next.is_some() && down.heading.is_some() && next != down.first_heading();
                let rank = key + f64::from(counts && turns);
                let price = next.map_or(0.0, |next| down.first_turn_price(next));
                if rank < best && excess_of(here + price) <= tie {
                    (first, best) = (Some(at as usize), rank);
                }
            }
            let headings = down.stencil.all().len();
            // Straight on comes first.
            for heading in (next.unwrap_or(0)..).take(headings).map(|it| it % headings) {
                let Some(step) = down.step(cell, heading ^ 1) else { continue };
                let (there, after) = (facing(step.to, heading), next.unwrap_or(heading));
                let excess = excess_of(there + step.cost + down.turn_price(heading, after));
                if excess > tie {
                    continue;
                }
                let turns = state.turns + u32::from(counts && heading != after);
                let (heading, onward) = (Some(heading as u8), at as u32);
                let before = State { heading, onward, earlier: None, total: there, turns, excess };
                self.offer(step.to, before, counts)?;
                // A move that falls with no slack is sure to lead to a start.
                if wanted == Wanted::AnyPath && excess == state.excess && there < state.total {
                    break;
                }
            }
        }
        Ok(first)
    }

    /// Queues a state by its turns or else by its excess, unless a known one is as good in both.
    fn offer(&mut self, cell: Cell, state: State, by_turns: bool) -> Result<()> {
        let earlier = self.states.find(cell).map(|at| at as u32);
        let mut next = earlier;
        while let Some(known) = next.map(|at| self.states.entries[at as usize].value) {
            if known.heading == state.heading
                && known.turns <= state.turns
                && known.excess <= state.excess
            {
                return Ok(());
            }
            next = known.earlier;
        }
        let at = self.states.insert(cell, State { earlier, ..state })?;
        self.queue.push(if by_turns { state.turns.into() } else { state.excess }, at as u64)
    }
}
