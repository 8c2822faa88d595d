//! Reads a path off the totals that a search has left, from its far end back to a seed.

use super::cell_map::CellMap;
use crate::error::Result;
use crate::path::Trail;
use crate::walker::Walker;
use crate::{Cell, Direction, memory};

/// Totals that stand for the same number differ by no more than this part of themselves.
const ROUNDING: f64 = 4.0 * f64::EPSILON;

/// How much dearer it is to reach `cell` through its neighbour `before` than its total says.
#[inline(always)]
fn detour(walker: &Walker, (before, earlier): (Cell, f64), (cell, total): (Cell, f64)) -> f64 {
    let excess = earlier + walker.step_cost(before, cell) - total;
    if walker.whole || excess > total.abs() * ROUNDING { excess } else { 0.0 }
}

/// Walks downhill, going straight for as long as it can. It gives up where a step is too small
/// to show in a total, because there it could walk in circles.
#[inline]
pub(crate) fn descend(
    walker: &Walker,
    from: Cell,
    total: impl Fn(Cell) -> f64,
    is_seed: impl Fn(Cell, f64) -> bool,
    trail: &mut Trail,
) -> Result<bool> {
    let (mut here, mut heading) = ((from, total(from)), Direction::Up);
    trail.begin(from);
    while !is_seed(here.0, here.1) {
        let downhill = |way: Direction| {
            let cell =
                walker.bits().allows(here.0, way, walker.corners).then(|| here.0.step(way))?;
            let next = (cell, total(cell));
            (next.1 < here.1 && detour(walker, next, here) <= 0.0).then_some((next, way))
        };
        let turning = || {
            walker
                .moves
                .directions()
                .iter()
                .filter(|&&way| way != heading)
                .find_map(|&way| downhill(way))
        };
        let Some((next, way)) = downhill(heading).or_else(turning) else { return Ok(false) };
        if way != heading {
            trail.push(here.0)?;
        }
        (here, heading) = (next, way);
    }
    trail.push(here.0).map(|()| true)
}

#[derive(Clone, Copy)]
struct Reached {
    /// The entry from which a straight run first came here.
    parent: u32,
    /// The directions in which a run has passed.
    crossed: u8,
    /// The sum of the detours on the way here. They must stay within a tie.
    excess: f64,
}

/// A breadth-first search whose steps are whole straight runs along cheapest paths, so the first
/// to arrive at a start has the fewest turns.
#[derive(Default)]
pub(super) struct Rays {
    reached: CellMap<Reached>,
    corners: Vec<Cell>,
}

impl Rays {
    /// `total` must be finite at `goal` and 0 at the starts.
    pub fn trace(
        &mut self,
        walker: &Walker,
        goal: Cell,
        total: impl Fn(Cell) -> f64,
        trail: &mut Trail,
    ) -> Result<()> {
        let mut slot = self.cast(walker, goal, total)?;
        self.corners.clear();
        while slot != 0 {
            memory::push(&mut self.corners, self.reached.entries[slot].cell())?;
            slot = self.reached.entries[slot].value.parent as usize;
        }
        trail.begin(goal);
        self.corners.iter().rev().try_for_each(|&corner| trail.push(corner))
    }

    /// The entry of the first start that a run meets. Entries are in order of their turns.
    fn cast(&mut self, walker: &Walker, goal: Cell, total: impl Fn(Cell) -> f64) -> Result<usize> {
        let tie = walker.tie(total(goal));
        self.reached.reset(walker.bits())?;
        self.reached.insert(goal, Reached { parent: 0, crossed: 0, excess: 0.0 })?;
        for parent in 0.. {
            let entry = self.reached.entries[parent];
            let corner = (entry.cell(), total(entry.cell()));
            if corner.1 == 0.0 {
                return Ok(parent);
            }
            for &way in walker.moves.directions() {
                let (mut here, mut excess, bit) = (corner, entry.value.excess, 1 << way as u8);
                while entry.value.crossed & bit == 0
                    && walker.bits().allows(here.0, way, walker.corners)
                {
                    let next = (here.0.step(way), total(here.0.step(way)));
                    excess += detour(walker, next, here);
                    if excess > tie {
                        break;
                    }
                    let fresh = Reached { parent: parent as u32, crossed: 0, excess };
                    let reached = self.reached.get_or_insert(next.0, fresh)?;
                    if reached.crossed & bit != 0 {
                        break;
                    }
                    reached.crossed |= bit;
                    if next.1 == 0.0 {
                        return Ok(self.reached.entries.len() - 1);
                    }
                    here = next;
                }
            }
        }
        unreachable!("a reached goal has a cheapest path")
    }
}
