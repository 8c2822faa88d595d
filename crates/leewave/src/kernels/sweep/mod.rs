//! The tile sweep: shortest paths over adjacent cells with any costs, sixteen cells at a time.
//!
//! 1. Cut the map into 16×16 tiles that overlap by one cell, and queue those with seeds.
//! 2. Take a tile from the front of the `queue`, and write what each move in it costs into tables
//!    (`steps`, `directed`). Kinds of grid differ only in these tables.
//! 3. Read the totals that its neighbours have for its sides, and relax it with vectors until it is
//!    stable (`relax`, `quadrants`, `turning`, `steering`).
//! 4. Queue each neighbour for which a total fell (`frontier`). Pass totals on to the layers above
//!    and below (`layers`) and to the far ends of links (`crossings`), and queue those tiles too.
//!
//! So it is Dijkstra's algorithm, or A* (`heuristic`), with a queue of tiles in place of cells: a
//! tile is visited one to three times, and a visit takes as long as a heap does for a few cells.
//!
//! A sweep runs in the narrowest lanes that might hold its totals, and again in wider ones if
//! they did not.

mod advance;
mod attempt;
mod continuous;
mod crossings;
mod descent;
mod directed;
mod frontier;
mod gather;
mod heuristic;
mod lane;
mod layers;
mod masks;
mod parallel;
mod quadrants;
mod queue;
mod relax;
mod row;
mod scale;
mod slopes;
mod steering;
mod steps;
mod tiles;
mod transpose;
mod turning;

use attempt::{Attempt, Buffers};
pub(crate) use scale::Scale;
use tiles::{PITCH, TileStore};

use super::table::Totals;
use super::task::{Task, Until};
use crate::Cell;
use crate::error::Result;
use crate::space::{Flat, PathBuilder, Space};
use crate::util::bits::BitGrid;
use crate::util::watch::{Interrupt, Watch};

#[derive(Clone, Copy, Default)]
enum Width {
    #[default]
    Short,
    Long,
    Real,
}

#[derive(Default)]
pub(super) struct Sweep {
    short: Buffers<u16>,
    long: Buffers<u32>,
    real: Buffers<f64>,
    /// The goals of `Until::Nearest` as a bitmap. Empty between sweeps.
    marks: Option<BitGrid>,
    threads: usize,
    width: Width,
    scale: Scale,
    /// The value that stands for a total of 0, if turns cost something.
    zero: Option<f64>,
    /// Totals above this count as unreached.
    limit: f64,
    outside: f64,
}

/// Evaluates `$body` on the store that the last sweep filled.
macro_rules! on_store {
    ($sweep:expr, $store:ident => $body:expr) => {
        match $sweep.width {
            Width::Short => (|$store: &TileStore<u16>| $body)($sweep.short.store()),
            Width::Long => (|$store: &TileStore<u32>| $body)($sweep.long.store()),
            Width::Real => (|$store: &TileStore<f64>| $body)($sweep.real.store()),
        }
    };
}

impl Sweep {
    pub const NAME: &str = "tile sweep";
    pub const NAME_WITH_TURNS: &str = "tile sweep with turns";

    /// Runs the sweep. Returns false if a total came near overflowing `f64`. Several threads are
    /// for `Until::Done` only, and their results must be read with [`totals`](Self::totals).
    pub fn run(&mut self, task: &Task, threads: usize, watch: &mut Watch) -> Result<bool> {
        let space = task.space;
        self.threads = threads;
        debug_assert!(threads == 1 || matches!(task.until, Until::Done));
        debug_assert!(!space.stencil.is_leaps());
        let Until::Nearest(goals) = task.until else {
            return self.run_widening(task, None, watch);
        };
        let (rows, cols) = space.shape.size();
        let reused = self.marks.take().filter(|marks| (marks.rows(), marks.cols()) == (rows, cols));
        let mut marks = reused.map_or_else(|| BitGrid::new(rows, cols), Ok)?;
        goals.iter().for_each(|&goal| marks.set(goal, true));
        let result = self.run_widening(task, Some(&marks), watch);
        goals.iter().for_each(|&goal| marks.set(goal, false));
        self.marks = Some(marks);
        result
    }

    fn run_widening(
        &mut self,
        task: &Task,
        marks: Option<&BitGrid>,
        watch: &mut Watch,
    ) -> Result<bool> {
        let turn_cost = Some(task.space.turn_cost).filter(|&cost| cost > 0.0);
        self.limit = task.limit;
        let counted = Scale::integer(task.space).zip(task.seeds.highest_count(task.space));
        let (scale, highest_seed) = counted.unwrap_or_default();
        // Where all turns cost the same, a start lies one below 0, so unsigned lanes need an offset.
        let zero = turn_cost
            .filter(|_| !task.space.turns_by_angle())
            .map_or(0.0, |cost| scale.value(cost));
        let (threads, outside) = (self.threads, f64::INFINITY);
        let mut attempt =
            Attempt { task, marks, scale, zero, highest_seed, threads, watch, outside };
        let mut fits = true;
        self.width = if counted.is_some() && attempt.run_in(&mut self.short)? {
            Width::Short
        } else if counted.is_some() && attempt.run_in(&mut self.long)? {
            Width::Long
        } else {
            (attempt.scale, attempt.zero) = (Scale::real(task.space), 0.0);
            fits = attempt.run_in(&mut self.real)?;
            Width::Real
        };
        (self.scale, self.outside) = (attempt.scale, attempt.outside);
        self.zero = turn_cost.and(Some(attempt.zero));
        Ok(fits)
    }

    /// After `Until::Inside`, the least cost of leaving the window, or infinity.
    pub fn least_outside(&self) -> f64 {
        self.cost_within_limit(self.outside)
    }

    pub fn scale(&self) -> Scale {
        self.scale
    }

    /// The best cost found for `cell`, or infinity. It is optimal for the cells that `Until` named.
    #[inline]
    pub fn total(&self, cell: Cell) -> f64 {
        self.cost_within_limit(on_store!(self, store => store.value(cell)))
    }

    /// Where turns are priced by their angle, the same for being at `cell` and facing `heading`.
    pub fn facing(&self, space: &Space, cell: Cell, heading: usize) -> f64 {
        let plane = ([heading, space.stencil.all().len()], turning::is_turned(space, heading));
        self.cost_within_limit(on_store!(self, store => store.run(cell, plane)))
    }

    #[inline(always)]
    fn cost_within_limit(&self, value: f64) -> f64 {
        let cost = self.scale.cost(self.zero.map_or(value, |zero| (value - zero).max(0.0)));
        if value < f64::INFINITY && cost <= self.limit { cost } else { f64::INFINITY }
    }

    /// Like [`trace::descend`](super::trace::descend) to a start at 0, but faster. It gives up at
    /// once unless the totals are counted and every move has a cost.
    pub fn descend(&self, flat: Flat, goal: Cell, builder: &mut PathBuilder) -> Result<bool> {
        match self.width {
            _ if flat.has_free_moves() => Ok(false),
            Width::Short => descent::run(self.short.store(), (flat, self.scale), goal, builder),
            Width::Long => descent::run(self.long.store(), (flat, self.scale), goal, builder),
            Width::Real => Ok(false),
        }
    }

    pub fn area(&self) -> usize {
        on_store!(self, store => store.touched().len()) * PITCH * PITCH
    }

    /// After `Until::Done`: visits each reached cell with its total, row by row.
    pub fn for_each_reached(&self, visit: &mut dyn FnMut(Cell, f64) -> Result<()>) -> Result<()> {
        let mut visit = |cell, value| match self.cost_within_limit(value) {
            f64::INFINITY => Ok(()),
            total => visit(cell, total),
        };
        on_store!(self, store => gather::reached(store, self.zero.is_some(), &mut visit))
    }

    /// After `Until::Done` without turns: all totals, row by row.
    pub fn totals(&self, interrupt: Interrupt) -> Result<Totals> {
        let (scale, limit) = (self.scale, self.limit);
        match self.width {
            Width::Short if self.scale.is_unit() => {
                gather::whole(self.short.stores(interrupt), limit)
            }
            Width::Long if self.scale.is_unit() => {
                gather::whole(self.long.stores(interrupt), limit)
            }
            Width::Short => gather::real(self.short.stores(interrupt), limit, scale),
            Width::Long => gather::real(self.long.stores(interrupt), limit, scale),
            Width::Real => gather::real(self.real.stores(interrupt), limit, scale),
        }
    }
}
