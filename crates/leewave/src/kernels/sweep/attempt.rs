//! One run of a sweep in lanes of one type: its memory, its threads, and whether its totals fitted.

use std::iter::once;
use std::mem::take;

use super::advance::Scratch;
use super::frontier::{Frontier, Memory};
use super::gather::Stores;
use super::heuristic::SweepHeuristic;
use super::lane::{Lane, SIDE, is_short};
use super::parallel;
use super::scale::Scale;
use super::tiles::{Stripes, TileStore};
use crate::error::Result;
use crate::kernels::task::{Task, Until};
use crate::util::bits::BitGrid;
use crate::util::simd::with_avx2;
use crate::util::watch::{Interrupt, Watch};

/// An integer lane type is tried only if it can sum this many of the costliest steps.
const MIN_STEPS_IN_RANGE: f64 = 64.0;

/// The reusable memory for sweeps with one lane type.
pub(super) struct Buffers<L> {
    own: Memory<L>,
    scratch: Option<Box<Scratch<L>>>,
    /// Those of the other threads, and how the last sweep divided the tiles.
    shares: Vec<Memory<L>>,
    stripes: Stripes,
}

impl<L> Buffers<L> {
    pub fn store(&self) -> &TileStore<L> {
        &self.own.0
    }

    pub fn stores(&self, interrupt: Interrupt) -> Stores<'_, L> {
        (
            once(&self.own).chain(&self.shares).map(|share| &share.0).collect(),
            self.stripes,
            interrupt,
        )
    }
}

impl<L> Default for Buffers<L> {
    fn default() -> Self {
        Self { own: Memory::default(), scratch: None, shares: Vec::new(), stripes: Stripes::ONE }
    }
}

/// A task, to be tried in lanes of one type after another.
pub(super) struct Attempt<'a, 'w> {
    pub task: &'a Task<'a>,
    pub marks: Option<&'a BitGrid>,
    pub scale: Scale,
    pub zero: f64,
    pub highest_seed: f64,
    pub threads: usize,
    pub watch: &'a mut Watch<'w>,
    /// After `Until::Inside`, the least value that left the window.
    pub outside: f64,
}

impl Attempt<'_, '_> {
    /// Sweeps with one lane type. Returns false if a total that matters may have overflowed it.
    pub fn run_in<L: Lane>(&mut self, buffers: &mut Buffers<L>) -> Result<bool> {
        let (space, scale) = (self.task.space, self.scale);
        let ceiling = scale.trusted_below.min(L::UNREACHED.to_f64()).min(f64::MAX);
        let max_step = space.max_step_cost() * scale.unit();
        // A total from here up may have had a successor that did not fit.
        let risky = ceiling - max_step * (1.0 + 1e-4) - self.zero;
        // A path that is ranked by turns ends just below its limit, and planes are costly to redo.
        let Task { limit, .. } = *self.task;
        let is_too_long = is_short::<L>()
            && space.turn_cost > 0.0
            && limit.is_finite()
            && limit * scale.unit() >= risky;
        if !scale.is_real()
            && (is_too_long
                || max_step * MIN_STEPS_IN_RANGE > ceiling
                || self.highest_seed * scale.unit() >= risky)
        {
            return Ok(false);
        }
        if buffers.shares.len() < self.threads - 1 {
            buffers.shares.resize_with(self.threads - 1, Default::default);
        }
        let mut frontiers = Vec::with_capacity(self.threads);
        for memory in once(&mut buffers.own).chain(&mut buffers.shares).take(self.threads) {
            let heuristic = SweepHeuristic::new(self.task, scale, self.marks, self.zero);
            // A total is at most one that entered its tile, and a move for each cell there.
            let high = risky - (SIDE * SIDE) as f64 * max_step;
            frontiers.push(Frontier::new(space, (scale, high), heuristic, take(memory)));
        }
        let scratch = buffers.scratch.get_or_insert_with(|| Box::new(Scratch::new()));
        let outcome = self.sweep(&mut frontiers, scratch, risky);
        for (memory, frontier) in once(&mut buffers.own).chain(&mut buffers.shares).zip(frontiers) {
            *memory = (frontier.store, frontier.queue);
        }
        let fits;
        (fits, buffers.stripes) = outcome?;
        if !fits && !scale.is_real() {
            // Free the memory before the retry with wider lanes.
            *buffers = Buffers::default();
        }
        Ok(fits)
    }

    /// Returns whether no total reached `risky`, and which frontier has which tiles.
    fn sweep<L: Lane>(
        &mut self,
        frontiers: &mut [Frontier<L>],
        scratch: &mut Scratch<L>,
        risky: f64,
    ) -> Result<(bool, Stripes)> {
        let Task { seeds, until, limit, .. } = *self.task;
        for frontier in &mut *frontiers {
            frontier.reset()?;
            if matches!(until, Until::Done) && limit == f64::INFINITY {
                frontier.store.reserve_all();
            }
        }
        frontiers[0].seed(seeds, self.zero)?;
        let mut stripes = Stripes::ONE;
        if cfg!(feature = "rayon") && frontiers.len() > 1 {
            stripes = parallel::advance(frontiers, scratch, self.watch)?;
        } else {
            frontiers[0].advance(scratch, f64::INFINITY, self.watch)?;
        }
        self.outside = frontiers[0].heuristic.outside;
        let reaches_risk = |frontier: &Frontier<L>| {
            frontier.heuristic.bound >= risky
                && with_avx2!(frontier.store.reaches(L::from_f64(risky)))
        };
        let fits = !frontiers.iter().any(|it| it.is_high) || !frontiers.iter().any(reaches_risk);
        if let (false, [first, others @ ..]) = (fits || !self.scale.is_real(), frontiers) {
            // The caller's overflow check reads single totals, which needs them in one store.
            if cfg!(feature = "rayon") {
                parallel::unite(first, others)?;
            }
            stripes = Stripes::ONE;
        }
        Ok((fits, stripes))
    }
}
