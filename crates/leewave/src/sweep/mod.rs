//! Totals for any moves and any costs, sixteen cells at a time: Dijkstra's algorithm or A* over
//! 16×16 tiles, each of which is relaxed with vectors until it is stable.
//!
//! A sweep runs in the narrowest lanes that might hold its totals, and again in wider ones if
//! they did not.

mod aim;
mod front;
mod gather;
mod lane;
mod relax;
mod row;
mod scale;
mod sheet;
mod steps;

use fearless_simd::dispatch;

use aim::Aim;
pub(crate) use aim::Until;
use front::Front;
use lane::Lane;
pub(crate) use scale::Scale;
use sheet::{PITCH, Sheet};

use crate::error::{Error, Result};
use crate::grid::{BitGrid, is_whole};
use crate::heap::Heap;
use crate::walker::Walker;
use crate::{Cell, simd};

/// Lanes are worth trying only if they hold this many of the dearest steps.
const FEWEST_STEPS_HELD: f64 = 64.0;

#[derive(Clone, Copy, Default)]
enum Width {
    #[default]
    Short,
    Long,
    Real,
}

/// Scratch for sweeps, and the result of the last one.
#[derive(Default)]
pub(crate) struct Sweep {
    short: Sheet<u16>,
    long: Sheet<u32>,
    real: Sheet<f64>,
    queue: Heap,
    /// Empty between sweeps.
    marks: Option<BitGrid>,
    width: Width,
    scale: Scale,
    /// Totals above this count as unreached.
    limit: f64,
}

/// Evaluates `$body` on the sheet that the last sweep filled.
macro_rules! on_sheet {
    ($sweep:expr, $sheet:ident => $body:expr) => {
        match $sweep.width {
            Width::Short => (|$sheet: &Sheet<u16>| $body)(&$sweep.short),
            Width::Long => (|$sheet: &Sheet<u32>| $body)(&$sweep.long),
            Width::Real => (|$sheet: &Sheet<f64>| $body)(&$sweep.real),
        }
    };
}

/// What a sweep is asked, whatever its lanes.
struct Task<'a, I> {
    walker: &'a Walker<'a>,
    seeds: I,
    until: Until<'a>,
    marks: Option<&'a BitGrid>,
    limit: f64,
}

impl Sweep {
    pub const NAME: &str = "tile sweep";

    /// Spreads from `seeds`, cells where the walker can stand, each with one starting total.
    pub fn run(
        &mut self,
        walker: &Walker,
        seeds: impl Iterator<Item = (Cell, f64)> + Clone,
        until: Until,
        limit: f64,
    ) -> Result<()> {
        let Until::Nearest(goals) = until else {
            return self.run_until_held(&Task { walker, seeds, until, marks: None, limit });
        };
        let (rows, cols) = (walker.bits().rows(), walker.bits().cols());
        let kept = self.marks.take().filter(|marks| (marks.rows(), marks.cols()) == (rows, cols));
        let mut marks = kept.map_or_else(|| BitGrid::new(rows, cols), Ok)?;
        goals.iter().for_each(|&goal| marks.set(goal, true));
        let result =
            self.run_until_held(&Task { walker, seeds, until, marks: Some(&marks), limit });
        goals.iter().for_each(|&goal| marks.set(goal, false));
        self.marks = Some(marks);
        result
    }

    fn run_until_held(
        &mut self,
        task: &Task<impl Iterator<Item = (Cell, f64)> + Clone>,
    ) -> Result<()> {
        self.limit = task.limit;
        let countable = |(_, total): (Cell, f64)| total >= 0.0 && is_whole(total);
        if let Some(scale) =
            Scale::integer(task.walker).filter(|_| task.seeds.clone().all(countable))
        {
            (self.width, self.scale) = (Width::Short, scale);
            if task.run_in(&mut self.short, &mut self.queue, scale)? {
                return Ok(());
            }
            self.width = Width::Long;
            if task.run_in(&mut self.long, &mut self.queue, scale)? {
                return Ok(());
            }
        }
        (self.width, self.scale) = (Width::Real, Scale::real(task.walker));
        if task.run_in(&mut self.real, &mut self.queue, self.scale)? {
            return Ok(());
        }
        self.for_each_reached(|cell, total| {
            let lost = |(_, next)| {
                total + task.walker.step_cost(cell, next) == f64::INFINITY
                    && self.total(next) == f64::INFINITY
            };
            if task.walker.moves_from(cell).any(lost) { Err(Error::Overflow) } else { Ok(()) }
        })
    }

    /// The units that the last sweep counted in.
    pub fn scale(&self) -> Scale {
        self.scale
    }

    /// The cost of some way to `cell`, or infinity. It is the least where `Until` said so.
    #[inline]
    pub fn total(&self, cell: Cell) -> f64 {
        self.cost_within_limit(on_sheet!(self, sheet => sheet.value(cell)))
    }

    #[inline(always)]
    fn cost_within_limit(&self, value: f64) -> f64 {
        let cost = self.scale.cost(value);
        if value < f64::INFINITY && cost <= self.limit { cost } else { f64::INFINITY }
    }

    /// About how many cells the last sweep looked at.
    pub fn area(&self) -> usize {
        on_sheet!(self, sheet => sheet.tiles.len()) * PITCH * PITCH
    }

    /// After `Until::Done`: visits each reached cell with its total, row by row.
    pub fn for_each_reached(&self, mut visit: impl FnMut(Cell, f64) -> Result<()>) -> Result<()> {
        let mut visit = |cell, value| match self.cost_within_limit(value) {
            f64::INFINITY => Ok(()),
            total => visit(cell, total),
        };
        on_sheet!(self, sheet => gather::reached(sheet, &mut visit))
    }

    /// After `Until::Done` in whole units: all totals, row by row, `u32::MAX` where unreached.
    pub fn whole_totals(&self, floor: &BitGrid) -> Result<Vec<u32>> {
        fn totals<L: Lane + Into<u32>>(
            sheet: &Sheet<L>,
            floor: &BitGrid,
            limit: f64,
        ) -> Result<Vec<u32>> {
            let most = (limit as u32).min(L::UNREACHED.into() - 1);
            let convert =
                move |lane: L| Some(lane.into()).filter(|&total| total <= most).unwrap_or(u32::MAX);
            dispatch!(simd::level(), _ => gather::all(sheet, floor, convert))
        }
        match self.width {
            Width::Short => totals(&self.short, floor, self.limit),
            _ => totals(&self.long, floor, self.limit),
        }
    }

    /// After `Until::Done`: all totals, row by row, infinity where unreached.
    pub fn real_totals(&self, floor: &BitGrid) -> Result<Vec<f64>> {
        fn totals<L: Lane>(
            sheet: &Sheet<L>,
            floor: &BitGrid,
            limit: f64,
            cost: impl Fn(f64) -> f64 + Copy,
        ) -> Result<Vec<f64>> {
            let most = limit.min(cost(L::UNREACHED.to_f64()).next_down());
            let convert = move |lane: L| {
                Some(cost(lane.to_f64())).filter(|&total| total <= most).unwrap_or(f64::INFINITY)
            };
            dispatch!(simd::level(), _ => gather::all(sheet, floor, convert))
        }
        let unit = self.scale.straight;
        let in_units = move |value| value / unit;
        match self.width {
            Width::Short => totals(&self.short, floor, self.limit, in_units),
            Width::Long if self.scale.is_pell() => {
                totals(&self.long, floor, self.limit, scale::pell_cost)
            }
            Width::Long => totals(&self.long, floor, self.limit, in_units),
            Width::Real => totals(&self.real, floor, self.limit, |value| value),
        }
    }
}

impl<I: Iterator<Item = (Cell, f64)> + Clone> Task<'_, I> {
    /// Sweeps in lanes of one type, and says whether they held every total that matters.
    fn run_in<L: Lane>(
        &self,
        sheet: &mut Sheet<L>,
        queue: &mut Heap,
        scale: Scale,
    ) -> Result<bool> {
        let ceiling = scale.trusted_below.min(L::UNREACHED.to_f64()).min(f64::MAX);
        let dearest = self.walker.dearest_step() * scale.straight;
        // A total from here up may have had a successor that did not fit.
        let risky = ceiling - dearest * (1.0 + 1e-4);
        let too_high = |(_, total)| total * scale.straight >= risky;
        if !scale.is_real()
            && (dearest * FEWEST_STEPS_HELD > ceiling || self.seeds.clone().any(too_high))
        {
            return Ok(false);
        }
        sheet.reset(self.walker.bits())?;
        if matches!(self.until, Until::Done) && self.limit == f64::INFINITY {
            sheet.expect_all(self.walker.bits());
        }
        let aim = Aim::new(self.walker, scale, self.until, self.marks, self.limit);
        let mut front = Front { walker: self.walker, scale, aim, sheet, queue };
        for (cell, total) in self.seeds.clone() {
            front.seed(cell, total)?;
        }
        let held = advance(&mut front, risky)?;
        if !held && !scale.is_real() {
            // Make room for the wider lanes.
            *sheet = Sheet::default();
        }
        Ok(held)
    }
}

/// Not generic over the seeds, so that the kernel is compiled once for each lane and SIMD level.
fn advance<L: Lane>(front: &mut Front<L>, risky: f64) -> Result<bool> {
    dispatch!(simd::level(), simd => {
        front.advance(simd)?;
        Ok(front.aim.bound < risky || !front.sheet.reaches(L::from_f64(risky)))
    })
}
