//! Detects cheaply that the goals are enclosed in a small region.
//!
//! A search for such goals would cover all the rest of the map before giving up. So a long search
//! periodically floods backward from its goals, for a small fraction of the time it has taken. If
//! that flood ends without meeting a start, there is no path.

use crate::Cell;
use crate::error::{Error, Result};
use crate::space::{Flat, Space};
use crate::util::bits::BitGrid;
use crate::util::memory;
use crate::util::watch::Watch;

/// The first probe runs after this much search work, and later ones at geometric intervals.
const FIRST_PROBE: usize = 1 << 16;
const PROBE_GROWTH: usize = 3;

/// The search work that pays for one round of a probe. A round takes about 20 ns on the flat grid,
/// and about that for each move elsewhere.
const WORK_PER_ROUND: usize = 1024;
const WORK_PER_MOVE: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Verdict {
    /// No start reaches the goals.
    Sealed,
    Connected,
    /// The flood ran out of budget.
    Unknown,
}

#[derive(Default)]
pub(crate) struct Probe {
    /// The cells of the last flood.
    seen: Option<BitGrid>,
    /// The flood's queue: the first cell of a word of `seen`, and the bits that it added there.
    found: Vec<(Cell, u64)>,
}

impl Probe {
    /// Runs `search`, periodically calling `probe` with a budget. `None` if that returns `Sealed`.
    #[inline]
    pub fn during<T>(
        space: &Space,
        probe: &mut dyn FnMut(usize) -> Result<Verdict>,
        search: impl FnOnce(&mut Watch) -> Result<T>,
    ) -> Result<Option<T>> {
        let mut is_sealed = false;
        let work_per_round = match Flat::of(space) {
            Some(_) => WORK_PER_ROUND,
            None => WORK_PER_ROUND.max(WORK_PER_MOVE * space.stencil.all().len()),
        };
        let alarm = &mut |work: usize| match probe(work / work_per_round) {
            Ok(Verdict::Unknown) => Ok(work.saturating_mul(PROBE_GROWTH)),
            // Without memory for a probe the search is slower, but still right.
            Ok(Verdict::Connected) | Err(_) => Ok(usize::MAX),
            Ok(Verdict::Sealed) => {
                is_sealed = true;
                Err(Error::Cancelled)
            }
        };
        let result = search(&mut Watch::new(space.interrupt).with_alarm(FIRST_PROBE, alarm));
        if is_sealed { Ok(None) } else { result.map(Some) }
    }

    /// Floods back from `goals` for `budget` rounds: words on the flat grid, and cells elsewhere.
    pub fn run(
        &mut self,
        space: &Space,
        starts: &[Cell],
        goals: &[Cell],
        budget: usize,
    ) -> Result<Verdict> {
        if goals.len() > budget {
            return Ok(Verdict::Unknown);
        }
        let (rows, cols) = space.shape.size();
        let reused = self.seen.take().filter(|seen| (seen.rows(), seen.cols()) == (rows, cols));
        let mut seen = match reused {
            Some(mut seen) => {
                self.found
                    .iter()
                    .for_each(|(first, _)| seen.row_mut(first.row)[first.col / 64] = 0);
                seen
            }
            None => BitGrid::new(rows, cols)?,
        };
        self.found.clear();
        let mut flood = Flood { floor: space.bits(), seen: &mut seen, found: &mut self.found };
        let ran_dry = flood.run(&space.reversed(), goals, budget)?;
        let seen = self.seen.insert(seen);
        Ok(match starts.iter().any(|&start| seen.get(start)) {
            true => Verdict::Connected,
            false if ran_dry => Verdict::Sealed,
            false => Verdict::Unknown,
        })
    }

    pub fn has_seen(&self, cell: Cell) -> bool {
        self.seen.as_ref().is_some_and(|seen| seen.get(cell))
    }
}

struct Flood<'a> {
    floor: &'a BitGrid,
    seen: &'a mut BitGrid,
    found: &'a mut Vec<(Cell, u64)>,
}

impl Flood<'_> {
    /// Returns whether the flood finished within its budget.
    fn run(&mut self, back: &Space, goals: &[Cell], budget: usize) -> Result<bool> {
        let flat = Flat::of(back);
        goals.iter().try_for_each(|&goal| self.add_cell(goal, flat.is_some()))?;
        for done in 0..budget {
            let Some(&(first, cells)) = self.found.get(done) else { return Ok(true) };
            match flat {
                Some(flat) => self.add_around(first, cells, flat.slips_between_walls())?,
                None => {
                    let cell = Cell::new(first.row, first.col + cells.trailing_zeros() as usize);
                    back.moves(cell).try_for_each(|step| self.add_cell(step.to, false))?;
                }
            }
        }
        Ok(self.found.len() <= budget)
    }

    fn add_cell(&mut self, cell: Cell, with_its_run: bool) -> Result<()> {
        self.add(Cell::new(cell.row, cell.col / 64 * 64), 1 << (cell.col % 64), with_its_run)
    }

    fn add_around(&mut self, first: Cell, cells: u64, diagonally: bool) -> Result<()> {
        for row in [first.row.wrapping_sub(1), first.row, first.row + 1] {
            let sideways = if diagonally || row == first.row { cells } else { 0 };
            self.add(Cell::new(row, first.col), cells | sideways << 1 | sideways >> 1, true)?;
            self.add(Cell::new(row, first.col.wrapping_sub(64)), sideways << 63, true)?;
            self.add(Cell::new(row, first.col + 64), sideways >> 63, true)?;
        }
        Ok(())
    }

    /// Adds the free, unseen `cells` of a word, and optionally the rest of their runs in that word.
    #[inline]
    fn add(&mut self, first: Cell, mut cells: u64, with_their_runs: bool) -> Result<()> {
        if cells == 0 || !self.floor.contains(first) {
            return Ok(());
        }
        let seen = &mut self.seen.row_mut(first.row)[first.col / 64];
        let open = self.floor.row(first.row)[first.col / 64] & !*seen;
        cells &= open;
        if cells == 0 {
            return Ok(());
        }
        let (mut rightward, mut leftward) = (open, open);
        for shift in [1, 2, 4, 8, 16, 32].into_iter().filter(|_| with_their_runs) {
            cells |= rightward & cells << shift | leftward & cells >> shift;
            rightward &= rightward << shift;
            leftward &= leftward >> shift;
        }
        *seen |= cells;
        memory::push(self.found, (first, cells))
    }
}
