//! Backtracing by straight runs, for turns and for moves that leave the total as it is.
//!
//! A search keeps only each cell's least total. That is enough, since a cheapest path turns only at
//! cells that it reaches at their least: its *corners*. A run leads back from one corner to another
//! if that one's total, a turn and the run sum to its own. Breadth first, the first run to arrive at
//! a start gives the fewest turns.

use super::task::Seeds;
use crate::Cell;
use crate::cell::Move;
use crate::error::Result;
use crate::space::{PathBuilder, ROUNDING, Space};
use crate::util::cell_map::CellMap;
use crate::util::heap::Heap;
use crate::util::memory;
use crate::util::watch::Watch;

/// Rough nanoseconds for one move.
const MOVE_WORK: usize = 25;

/// A finished search, seen from its goal.
#[derive(Clone, Copy)]
pub(super) struct Slope<'a> {
    /// The reverse of the space that was searched.
    pub down: &'a Space<'a>,
    pub seeds: Seeds<'a>,
    /// It must be finite at the goal.
    pub total: &'a dyn Fn(Cell) -> f64,
    pub goal: Cell,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    /// Corners are taken lowest first, and then nearest to a start.
    AnyPath,
    /// It gives up after this many corners.
    FewestTurns(usize),
    AllCells,
}

#[derive(Clone, Copy)]
struct Run {
    /// The index of the corner where it begins.
    from: u32,
    heading: usize,
}

#[derive(Clone, Copy)]
struct Corner {
    /// The run that first came here.
    run: Run,
    /// A bit for each heading in which a run has passed it.
    crossed: u32,
    /// The slack on the way here, which must stay within the tie tolerance.
    excess: f64,
}

/// A run that arrives at a start, and that start.
type Arrival = (Run, Cell);

#[derive(Default)]
pub(super) struct RunSearch {
    corners: CellMap<Corner>,
    queue: Heap,
    /// For `AllCells`: those of the runs so far, with repeats.
    cells: Vec<Cell>,
    /// The best arrival yet, and whether its first move is no turn.
    best: Option<(Arrival, bool)>,
}

impl RunSearch {
    /// Writes a path from the goal to a start. Returns false if it gives up.
    pub fn trace(
        &mut self,
        slope: Slope,
        wanted: Wanted,
        builder: &mut PathBuilder,
    ) -> Result<bool> {
        let Slope { down, seeds, total, goal } = slope;
        builder.begin(goal);
        if seeds.starts_at(down, goal, total(goal)) {
            return Ok(true);
        }
        let Some(mut last) = self.search(slope, wanted)? else {
            assert!(wanted != Wanted::AnyPath, "a reached goal has a cheapest path");
            return Ok(false);
        };
        let mut runs = vec![last];
        while last.0.from != 0 {
            let corner = &self.corners.entries[last.0.from as usize];
            last = (corner.value.run, corner.cell());
            memory::push(&mut runs, last)?;
        }
        for &(run, end) in runs.iter().rev() {
            while builder.last() != end {
                let step = match run.heading {
                    Move::LINK => down.move_between(builder.last(), end),
                    heading => down.step(builder.last(), heading),
                };
                builder.take(down, step.expect("a move of the run"))?;
            }
        }
        Ok(true)
    }

    /// The cells of all cheapest paths, in any order and with repeats.
    pub fn all_cells(&mut self, slope: Slope) -> Result<Vec<Cell>> {
        self.search(slope, Wanted::AllCells).map(|_| std::mem::take(&mut self.cells))
    }

    fn search(&mut self, slope: Slope, wanted: Wanted) -> Result<Option<Arrival>> {
        let Slope { down, total, goal, .. } = slope;
        let tie = down.tie(total(goal));
        let run = Run { from: 0, heading: 0 };
        self.corners.reset(down.bits())?;
        self.corners.insert(goal, Corner { run, crossed: 0, excess: 0.0 })?;
        self.queue.clear();
        self.cells.clear();
        self.cells.push(goal);
        self.best = None;
        let (mut from, mut next_round, watch) = (0, 1, &mut down.watch());
        while let Some(corner) = self.corners.entries.get(from) {
            for first in down.moves(corner.cell()).chain(down.step_upwind(corner.cell(), total)) {
                self.cast(slope, (wanted, tie), (from, first), watch)?;
            }
            from += 1;
            match (wanted, self.best) {
                (Wanted::AllCells, _) => {}
                (Wanted::AnyPath, Some(_)) | (_, Some((_, true))) => break,
                (Wanted::AnyPath, None) => {
                    from = self.queue.pop().map_or(usize::MAX, |it| it.1 as u32 as usize)
                }
                // A start that faces another way is only a fallback until this round ends.
                (_, Some(_)) if from == next_round => break,
                (Wanted::FewestTurns(most), _) if from > most => return Ok(None),
                _ if from == next_round => next_round = self.corners.entries.len(),
                _ => {}
            }
        }
        Ok(self.best.map(|best| best.0))
    }

    /// Follows one run back from a corner, for as long as a cheapest path can have come that way.
    fn cast(
        &mut self,
        Slope { down, seeds, total, .. }: Slope,
        (wanted, tie): (Wanted, f64),
        (from, first): (usize, Move),
        watch: &mut Watch,
    ) -> Result<()> {
        let (origin, run) =
            (self.corners.entries[from], Run { from: from as u32, heading: first.heading });
        // A leap, a link or a step of a continuous front is a run by itself.
        let goes_on = first.heading != Move::LINK && !down.stencil.is_leaps() && !down.continuous;
        let bit = if goes_on { 1 << first.heading } else { 0 };
        let faces = down.heading.is_none() || down.first_heading() == Some(first.heading ^ 1);
        let first_turn = if faces { 0.0 } else { down.turn_cost };
        // The total that the run has at the last corner, and its cost and moves since.
        let (mut level, mut cost, mut moves) = (total(origin.cell()), 0.0, 0.0);
        let (mut excess, mut kept) = (origin.value.excess, self.cells.len());
        let mut next = Some(first).filter(|_| origin.value.crossed & bit == 0);
        // A run of free moves can lead right round a wrapped map.
        while let Some(Move { to: cell, cost: step, .. }) = next.filter(|it| it.to != origin.cell())
        {
            watch.spend(MOVE_WORK)?;
            (cost, moves) = (cost + step, moves + 1.0);
            let (there, rounding) = (total(cell), level.abs() * ROUNDING * (0.75 + moves / 4.0));
            let slack = |turn: f64| match there + turn + cost - level {
                slack if down.whole || slack > rounding => excess + slack,
                _ => excess,
            };
            if slack(0.0) > tie {
                break;
            } else if wanted == Wanted::AllCells {
                memory::push(&mut self.cells, cell)?;
            }
            if slack(first_turn) <= tie && seeds.starts_at(down, cell, there) {
                kept = self.cells.len();
                if self.best.is_none_or(|best| faces && !best.1) {
                    self.best = Some(((run, cell), faces));
                }
            }
            if slack(down.turn_cost) <= tie {
                let slack = slack(down.turn_cost);
                excess = if wanted == Wanted::AllCells { 0.0 } else { slack };
                (level, cost, moves, kept) = (there + down.turn_cost, 0.0, 0.0, self.cells.len());
                let count = self.corners.entries.len();
                let corner =
                    self.corners.get_or_insert(cell, Corner { run, crossed: 0, excess })?;
                let is_crossed = corner.crossed & bit != 0;
                corner.crossed |= bit;
                if wanted == Wanted::AnyPath && self.corners.entries.len() > count {
                    let (rows, cols) = seeds.first().unwrap_or(cell).apart(cell);
                    let gap = (rows.max(cols) + rows.min(cols) / 2) as u32;
                    self.queue.push(there, u64::from(!gap) << 32 | count as u64)?;
                }
                if is_crossed {
                    break;
                }
            }
            next = goes_on.then(|| down.step(cell, run.heading)).flatten();
        }
        self.cells.truncate(kept);
        Ok(())
    }
}
