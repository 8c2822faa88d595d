//! The tile sweep: shortest paths over adjacent cells with any costs, sixteen cells at a time.
//!
//! 1. Cut the map into 16×16 tiles that overlap by one cell, and queue those with seeds.
//! 2. Take the tile with the least key, and write what each move in it costs into tables (`steps`,
//!    `directed`). Kinds of grid differ only in these tables.
//! 3. Relax the tile with vectors until it is stable (`relax`, `turning`).
//! 4. Hand the totals that fell to the tiles beside it (`frontier`), above and below it, and at the
//!    far ends of links (`crossings`), and queue those.
//!
//! So it is Dijkstra's algorithm, or A* (`heuristic`), with a queue of tiles in place of cells: a
//! tile is visited two or three times, and a visit takes as long as a heap does for a few cells.
//!
//! A sweep runs in the narrowest lanes that might hold its totals, and again in wider ones if
//! they did not.

mod advance;
mod crossings;
mod directed;
mod frontier;
mod gather;
mod heuristic;
mod lane;
mod masks;
mod parallel;
mod queue;
mod relax;
mod row;
mod scale;
mod slopes;
mod steps;
mod tiles;
mod turning;

use advance::Scratch;
use frontier::Frontier;
use heuristic::SweepHeuristic;
use lane::Lane;
use queue::TileQueue;
pub(crate) use scale::Scale;
use tiles::{PITCH, Stripes, TileStore};

use super::table::Totals;
use super::task::{Task, Until};
use crate::Cell;
use crate::error::Result;
use crate::space::Stencil;
use crate::util::bits::BitGrid;
use crate::util::simd::with_avx2;
use crate::util::watch::Watch;

/// An integer lane type is tried only if it can sum this many of the costliest steps.
const MIN_STEPS_IN_RANGE: f64 = 64.0;

#[derive(Clone, Copy, Default)]
enum Width {
    #[default]
    Short,
    Long,
    Real,
}

/// The reusable memory for sweeps with one lane type.
struct Buffers<L> {
    store: TileStore<L>,
    scratch: Option<Box<Scratch<L>>>,
    /// The stores and queues of the other threads, and how the last sweep divided the tiles.
    shares: Vec<(TileStore<L>, TileQueue)>,
    stripes: Stripes,
}

impl<L> Buffers<L> {
    fn stores(&self) -> (Vec<&TileStore<L>>, Stripes) {
        let others = self.shares.iter().map(|share| &share.0);
        ([&self.store].into_iter().chain(others).take(self.stripes.threads).collect(), self.stripes)
    }
}

impl<L> Default for Buffers<L> {
    fn default() -> Self {
        Self {
            store: TileStore::default(),
            scratch: None,
            shares: Vec::new(),
            stripes: Stripes::ONE,
        }
    }
}

#[derive(Default)]
pub(super) struct Sweep {
    short: Buffers<u16>,
    long: Buffers<u32>,
    real: Buffers<f64>,
    queue: TileQueue,
    /// The goals of `Until::Nearest` as a bitmap. Empty between sweeps.
    marks: Option<BitGrid>,
    threads: usize,
    width: Width,
    scale: Scale,
    /// The value that stands for a total of 0, if turns cost something.
    zero: Option<f64>,
    /// Totals above this count as unreached.
    limit: f64,
}

/// Evaluates `$body` on the store that the last sweep filled.
macro_rules! on_store {
    ($sweep:expr, $store:ident => $body:expr) => {
        match $sweep.width {
            Width::Short => (|$store: &TileStore<u16>| $body)(&$sweep.short.store),
            Width::Long => (|$store: &TileStore<u32>| $body)(&$sweep.long.store),
            Width::Real => (|$store: &TileStore<f64>| $body)(&$sweep.real.store),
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
        debug_assert!(space.turn_cost == 0.0 || space.stencil == Stencil::Four && !space.backward);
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
        // A start lies one turn below 0, so unsigned lanes need an offset.
        let zero = turn_cost.map_or(0.0, |cost| scale.value(cost));
        let mut attempt = Attempt {
            task,
            marks,
            scale,
            zero,
            highest_seed,
            threads: self.threads,
            queue: &mut self.queue,
            watch,
        };
        if counted.is_some() {
            (self.width, self.scale, self.zero) = (Width::Short, scale, turn_cost.and(Some(zero)));
            if attempt.run_in(&mut self.short)? {
                return Ok(true);
            }
            self.width = Width::Long;
            if attempt.run_in(&mut self.long)? {
                return Ok(true);
            }
        }
        (self.width, self.scale, self.zero) =
            (Width::Real, Scale::real(task.space), turn_cost.and(Some(0.0)));
        (attempt.scale, attempt.zero) = (self.scale, 0.0);
        attempt.run_in(&mut self.real)
    }

    pub fn scale(&self) -> Scale {
        self.scale
    }

    /// The best cost found for `cell`, or infinity. It is optimal for the cells that `Until` named.
    #[inline]
    pub fn total(&self, cell: Cell) -> f64 {
        self.cost_within_limit(on_store!(self, store => store.value(cell)))
    }

    #[inline(always)]
    fn cost_within_limit(&self, value: f64) -> f64 {
        let cost = self.scale.cost(self.zero.map_or(value, |zero| (value - zero).max(0.0)));
        if value < f64::INFINITY && cost <= self.limit { cost } else { f64::INFINITY }
    }

    pub fn area(&self) -> usize {
        on_store!(self, store => store.tiles.len()) * PITCH * PITCH
    }

    /// After `Until::Done` without turns: visits each reached cell with its total, row by row.
    pub fn for_each_reached(&self, visit: &mut dyn FnMut(Cell, f64) -> Result<()>) -> Result<()> {
        let mut visit = |cell, value| match self.cost_within_limit(value) {
            f64::INFINITY => Ok(()),
            total => visit(cell, total),
        };
        on_store!(self, store => gather::reached(store, &mut visit))
    }

    /// After `Until::Done` without turns: all totals, row by row.
    pub fn totals(&self) -> Result<Totals> {
        let (straight, share, limit) = (self.scale.straight, self.scale.share(), self.limit);
        let in_units = move |value| value / straight * share;
        match self.width {
            Width::Short if self.scale.is_unit() => gather::whole(self.short.stores(), limit),
            Width::Long if self.scale.is_unit() => gather::whole(self.long.stores(), limit),
            Width::Long if self.scale.is_pell() => {
                gather::real(self.long.stores(), limit, move |value| {
                    scale::pell_cost(value) * share
                })
            }
            Width::Short => gather::real(self.short.stores(), limit, in_units),
            Width::Long => gather::real(self.long.stores(), limit, in_units),
            Width::Real => gather::real(self.real.stores(), limit, |value| value),
        }
    }
}

/// A task, to be tried in lanes of one type after another.
struct Attempt<'a, 'w> {
    task: &'a Task<'a>,
    marks: Option<&'a BitGrid>,
    scale: Scale,
    zero: f64,
    highest_seed: f64,
    threads: usize,
    queue: &'a mut TileQueue,
    watch: &'a mut Watch<'w>,
}

impl Attempt<'_, '_> {
    /// Sweeps with one lane type. Returns false if a total that matters may have overflowed it.
    fn run_in<L: Lane>(&mut self, buffers: &mut Buffers<L>) -> Result<bool> {
        let (&Task { space, seeds, until, limit }, scale) = (self.task, self.scale);
        let ceiling = scale.trusted_below.min(L::UNREACHED.to_f64()).min(f64::MAX);
        let max_step = space.max_step_cost() * scale.unit();
        // A total from here up may have had a successor that did not fit.
        let risky = ceiling - max_step * (1.0 + 1e-4) - self.zero;
        if !scale.is_real()
            && (max_step * MIN_STEPS_IN_RANGE > ceiling
                || self.highest_seed * scale.unit() >= risky)
        {
            return Ok(false);
        }
        let heuristic = SweepHeuristic::new(self.task, scale, self.marks, self.zero);
        let mut frontier =
            Frontier::new(space, scale, heuristic.clone(), &mut buffers.store, self.queue)?;
        if matches!(until, Until::Done) && limit == f64::INFINITY {
            frontier.store.reserve_all();
        }
        let start = self.zero - scale.value(space.turn_cost);
        seeds.for_each(space, &mut |cell, total| {
            if let Some((index, key)) = frontier.lower(cell, start + total * scale.unit())? {
                frontier.store.tiles[index].key = key.min(frontier.store.tiles[index].key);
            }
            Ok(())
        })?;
        for (index, tile) in frontier.store.tiles.iter().enumerate() {
            frontier.queue.push(tile.key, index)?;
        }
        let scratch = buffers.scratch.get_or_insert_with(|| Box::new(Scratch::new()));
        let reaches_risk = |frontier: &Frontier<L>| {
            frontier.heuristic.bound >= risky
                && with_avx2!(frontier.store.reaches(L::from_f64(risky)))
        };
        buffers.stripes = Stripes::ONE;
        let fits = if cfg!(feature = "rayon") && self.threads > 1 {
            buffers.shares.resize_with(self.threads - 1, Default::default);
            let mut frontiers = vec![frontier];
            for (store, queue) in &mut buffers.shares {
                frontiers.push(Frontier::new(space, scale, heuristic.clone(), store, queue)?);
                frontiers.last_mut().into_iter().for_each(|frontier| frontier.store.reserve_all());
            }
            buffers.stripes = parallel::advance(&mut frontiers, scratch, self.watch)?;
            let fits = !frontiers.iter().any(reaches_risk);
            if let (false, [first, others @ ..]) = (fits || !scale.is_real(), &mut frontiers[..]) {
                // The caller's overflow check reads single totals, which needs them in one store.
                parallel::unite(first, others)?;
                buffers.stripes = Stripes::ONE;
            }
            fits
        } else {
            frontier.advance(scratch, f64::INFINITY, self.watch)?;
            !reaches_risk(&frontier)
        };
        if !fits && !scale.is_real() {
            // Free the memory before the retry with wider lanes.
            *buffers = Buffers::default();
        }
        Ok(fits)
    }
}
