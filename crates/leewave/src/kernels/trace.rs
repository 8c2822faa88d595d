//! Backtracing: recovers paths from a search's totals, from the goal back to a seed.
//!
//! Throughout, `down` is the reverse of the space that was searched.

use crate::Cell;
use crate::cell::Move;
use crate::error::Result;
use crate::space::{PathBuilder, ROUNDING, Space};
use crate::util::bits::BitGrid;
use crate::util::memory;

/// The slack of a move: by how much `earlier + cost` exceeds `total`, ignoring rounding error. It
/// is 0 for a move on a cheapest path.
#[inline(always)]
fn detour(space: &Space, earlier: f64, cost: f64, total: f64) -> f64 {
    let excess = earlier + cost - total;
    if space.whole || excess > total.abs() * ROUNDING { excess } else { 0.0 }
}

/// Walks downhill to a seed, going straight where it can. Returns false if only moves that leave
/// the total unchanged remain (free, or lost to rounding), since those could form a loop.
#[inline]
pub(crate) fn descend(
    down: &Space,
    from: Cell,
    total: impl Fn(Cell) -> f64,
    is_seed: impl Fn(Cell, f64) -> bool,
    builder: &mut PathBuilder,
) -> Result<bool> {
    let (mut cell, mut here, mut heading) = (from, total(from), 0);
    builder.begin(from);
    while !is_seed(cell, here) {
        let downhill = |step: Move| {
            let there = total(step.to);
            (there < here && detour(down, there, step.cost, here) <= 0.0).then_some((step, there))
        };
        let straight = (heading != Move::LINK).then(|| down.step(cell, heading)).flatten();
        let turning = || down.moves(cell).filter(|&step| Some(step) != straight).find_map(downhill);
        let upwind = || down.step_upwind(cell, &total).and_then(downhill);
        let Some((step, there)) = straight.and_then(downhill).or_else(turning).or_else(upwind)
        else {
            return Ok(false);
        };
        builder.take(down, step)?;
        (cell, here, heading) = (step.to, there, step.heading);
    }
    Ok(true)
}

/// The cells of all cheapest paths, where turns cost nothing.
pub(super) fn all_cheapest(
    down: &Space,
    goal: Cell,
    total: &dyn Fn(Cell) -> f64,
) -> Result<Vec<Cell>> {
    let (tie, mut watch) = (down.tie(total(goal)), down.watch());
    let (mut cells, mut seen) = (vec![goal], BitGrid::new(down.shape.rows, down.shape.cols)?);
    seen.set(goal, true);
    let mut done = 0;
    while let Some(&cell) = cells.get(done) {
        watch.spend(down.cell_work())?;
        let here = total(cell);
        for step in down.moves(cell) {
            if !seen.get(step.to) && detour(down, total(step.to), step.cost, here) <= tie {
                seen.set(step.to, true);
                memory::push(&mut cells, step.to)?;
            }
        }
        done += 1;
    }
    Ok(cells)
}
