//! Backtracing: recovers paths from a search's totals, from the goal back to a seed.
//!
//! Throughout, `down` is the reverse of the space that was searched.

use crate::Cell;
use crate::cell::Move;
use crate::error::Result;
use crate::space::{PathBuilder, ROUNDING, Space};
use crate::util::bits::BitGrid;
use crate::util::cell_map::CellMap;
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
        let Some((step, there)) = straight.and_then(downhill).or_else(turning) else {
            return Ok(false);
        };
        builder.take(down, step)?;
        (cell, here, heading) = (step.to, there, step.heading);
    }
    Ok(true)
}

/// Backtraces under turn costs, given only each cell's least total over all headings. The last
/// straight run into a cell starts where that cell's total, a turn and the run sum to its own.
pub(super) fn by_runs(
    down: &Space,
    goal: Cell,
    total: &dyn Fn(Cell) -> f64,
    is_start: &dyn Fn(Cell, f64) -> bool,
    builder: &mut PathBuilder,
) -> Result<()> {
    builder.begin(goal);
    let (mut corner, mut here) = (goal, total(goal));
    while !is_start(corner, here) {
        // Summing in reverse order rounds differently, so take the best run, not an exact match.
        let mut best = (f64::INFINITY, 0, corner);
        'runs: for heading in 0..down.stencil.all().len() {
            let (mut cell, mut run) = (corner, 0.0);
            while let Some(step) = down.step(cell, heading) {
                (cell, run) = (step.to, run + step.cost);
                let there = total(cell);
                if there + run > here * (1.0 + 1e-9) {
                    break;
                }
                let turn = if is_start(cell, there) { 0.0 } else { down.turn_cost };
                if there + turn + run < best.0 {
                    best = (there + turn + run, heading, cell);
                }
                if best.0 <= here * (1.0 + ROUNDING) {
                    break 'runs;
                }
            }
        }
        assert!(best.2 != corner, "a reached cell has a last run");
        while builder.last() != best.2 {
            builder.take(down, down.step(builder.last(), best.1).expect("a move of the run"))?;
        }
        (corner, here) = (best.2, total(best.2));
    }
    Ok(())
}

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
        watch.spend(RUN_WORK)?;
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

/// Rough nanoseconds for the moves from one cell.
const RUN_WORK: usize = 100;

#[derive(Clone, Copy)]
struct Run {
    /// The index in `reached` of the cell where it begins.
    from: u32,
    heading: usize,
}

#[derive(Clone, Copy)]
struct Reached {
    /// The run that first came here.
    run: Run,
    /// A bit for each heading in which a run has passed this cell.
    crossed: u32,
    /// The accumulated slack on the way here, which must stay within the tie tolerance.
    excess: f64,
}

/// A breadth-first search whose steps are whole straight runs along cheapest paths, so the first
/// to arrive at a start has the fewest turns.
#[derive(Default)]
pub(super) struct FewestTurns {
    reached: CellMap<Reached>,
    /// The runs of the path from its start on, each with the cell where it ends.
    runs: Vec<(Run, Cell)>,
}

impl FewestTurns {
    /// `total` must be finite at `goal`.
    pub fn trace(
        &mut self,
        down: &Space,
        goal: Cell,
        total: &dyn Fn(Cell) -> f64,
        is_start: &dyn Fn(Cell, f64) -> bool,
        builder: &mut PathBuilder,
    ) -> Result<()> {
        builder.begin(goal);
        if is_start(goal, total(goal)) {
            return Ok(());
        }
        let mut last = self.cast(down, goal, total, is_start)?;
        self.runs.clear();
        loop {
            memory::push(&mut self.runs, last)?;
            if last.0.from == 0 {
                break;
            }
            let corner = &self.reached.entries[last.0.from as usize];
            last = (corner.value.run, corner.cell());
        }
        for &(run, end) in self.runs.iter().rev() {
            while builder.last() != end {
                let step = match run.heading {
                    Move::LINK => down.move_between(builder.last(), end),
                    heading => down.step(builder.last(), heading),
                };
                builder.take(down, step.expect("a move of the run"))?;
            }
        }
        Ok(())
    }

    /// Runs the BFS. Returns the best run that ends at a start, and that start.
    fn cast(
        &mut self,
        down: &Space,
        goal: Cell,
        total: &dyn Fn(Cell) -> f64,
        is_start: &dyn Fn(Cell, f64) -> bool,
    ) -> Result<(Run, Cell)> {
        let (tie, mut watch) = (down.tie(total(goal)), down.watch());
        self.reached.reset(down.bits())?;
        self.reached
            .insert(goal, Reached { run: Run { from: 0, heading: 0 }, crossed: 0, excess: 0.0 })?;
        // A start whose initial heading costs a turn is only a fallback until this BFS level ends.
        let (mut with_turn, mut next_round) = (None, 1);
        for from in 0.. {
            if from == next_round {
                if let Some(arrival) = with_turn {
                    return Ok(arrival);
                }
                next_round = self.reached.entries.len();
            }
            watch.spend(RUN_WORK)?;
            let entry = self.reached.entries[from];
            let corner_total = total(entry.cell());
            for first in down.moves(entry.cell()) {
                let run = Run { from: from as u32, heading: first.heading };
                // A leap or a link is a run by itself.
                let goes_on = first.heading != Move::LINK && !down.stencil.is_leaps();
                let bit = if goes_on { 1 << first.heading } else { 0 };
                let (mut here, mut excess) = (corner_total, entry.value.excess);
                let mut next = Some(first).filter(|_| entry.value.crossed & bit == 0);
                while let Some(step) = next {
                    let there = total(step.to);
                    excess += detour(down, there, step.cost, here);
                    if excess > tie {
                        break;
                    }
                    if is_start(step.to, there) {
                        if down
                            .heading
                            .is_none_or(|facing| down.stencil.faces(run.heading ^ 1, facing))
                        {
                            return Ok((run, step.to));
                        }
                        with_turn.get_or_insert((run, step.to));
                    }
                    let reached =
                        self.reached.get_or_insert(step.to, Reached { run, crossed: 0, excess })?;
                    let is_new = goes_on && reached.crossed & bit == 0;
                    reached.crossed |= bit;
                    (here, next) =
                        (there, is_new.then(|| down.step(step.to, run.heading)).flatten());
                }
            }
        }
        unreachable!("a reached goal has a cheapest path")
    }
}
