//! Decides whether an index pays off. It uses counts, never a clock, so that one map and one list
//! of queries get the same index and the same paths on every machine. Times are estimates in
//! nanoseconds, fitted on dungeon, city, maze, room and noise maps; only their ratios matter.

use super::build::MAX_POTENTIALS;
use super::hierarchy::Hierarchy;
use super::query::Query;
use super::sight::sample_cells;
use super::{Index, IndexBudget};
use crate::error::{Error, Result};
use crate::kernels::choice;
use crate::route::Router;
use crate::space::{Flat, Walker};
use crate::util::memory;
use crate::{Cell, Grid, Moves, Options, Outcome, Path};

const SAMPLES: usize = 16;

/// A batch of fewer queries never repays an index.
const MIN_QUERIES: usize = 100;

/// An index with this query time is kept without comparing it to the search.
const QUICK_ENOUGH: f64 = 4e3;

/// With `MANY_CORNERS` on a noisy map, an index takes at least this long per query, so it cannot
/// beat a search that is faster.
const MANY_CORNERS: usize = 10_000;
const MIN_NOISY_INDEX_TIME: f64 = 25e3;

/// A build for a batch may take this multiple of the search time that it saves, since both are only
/// estimates, and at most `MAX_BATCH_INDEX_BYTES`.
const BUILD_TIME_FACTOR: f64 = 3.0;
const MAX_BATCH_INDEX_BYTES: usize = 1 << 30;

/// The time of a unit of the build's work.
const WORK_TIME: f64 = 6.0;

/// A search with landmarks still covers about this many cells per step of its path, plus some
/// around its ends.
const COVERED_PER_STEP: usize = 40;

/// Estimates the times of searches, index builds and index queries on one map.
pub(super) struct CostModel<'a> {
    grid: &'a Grid,
    options: &'a Options,
    space: Flat<'a>,
    free: f64,
    corners: usize,
}

impl<'a> CostModel<'a> {
    pub fn new(grid: &'a Grid, space: Flat<'a>, options: &'a Options) -> Self {
        let corners = space.floor.block_counts().corners();
        Self { grid, options, space, free: space.bits().count() as f64, corners }
    }

    /// The mean time of the ordinary search. A pair without a path counts as nothing, since a
    /// batch answers those from the components.
    fn search_time(&self, pairs: &[(Cell, Cell)]) -> Result<f64> {
        mean_over_paths(self.grid, self.options, pairs, &|_, path| self.time_to_find(path))
    }

    /// A goal-directed search covers an ellipse around the ends, which widens with the detour.
    fn time_to_find(&self, path: &Path) -> f64 {
        let (rows, cols) = path.start().apart(path.end());
        let direct = self.space.metric.sum(rows.abs_diff(cols) as f64, rows.min(cols) as f64);
        let [cost, direct] = [path.cost(), direct].map(|it| it / self.space.metric.side);
        let area = (cost * (cost * cost - direct * direct).max(0.0).sqrt()).min(self.free);
        match self.space.has_diagonals() {
            false => 8.0 * cost + 1.2 * area,
            true if self.is_noisy() => 30.0 * cost + 6.0 * area,
            true => 15.0 * cost + 30.0 * area * self.corners as f64 / self.free,
        }
    }

    fn build_time(&self) -> f64 {
        let a_corner = if self.is_noisy() { 25e3 } else { 10e3 };
        a_corner * self.corners as f64
            + 10.0 * (self.grid.rows() * self.grid.cols()) as f64
            + 30.0 * self.space.directions().len() as f64 * self.free
    }

    fn index_time(&self) -> f64 {
        match self.space.has_diagonals() {
            _ if self.corners < MANY_CORNERS || !self.is_noisy() => 1e3,
            false => MIN_NOISY_INDEX_TIME,
            true => 3.0 * MIN_NOISY_INDEX_TIME,
        }
    }

    fn is_noisy(&self) -> bool {
        self.space.floor.block_counts().is_noisy()
    }

    fn typical_pairs(&self) -> Result<Vec<(Cell, Cell)>> {
        let cells = sample_cells(self.space.bits(), 2 * SAMPLES);
        let parts =
            self.space.floor.labels(self.space.slips_between_walls(), self.space.interrupt)?;
        let pairs = (0..cells.len()).map(|at| (cells[at], cells[(13 * at + 5) % cells.len()]));
        Ok(pairs.filter(|&(from, to)| parts.get(from) == parts.get(to)).collect())
    }

    pub fn search_is_unbeatable(&self) -> Result<bool> {
        Ok(self.corners >= MANY_CORNERS
            && self.search_time(&self.typical_pairs()?)? < MIN_NOISY_INDEX_TIME)
    }

    pub fn is_beaten_by(&self, hierarchy: &Hierarchy) -> Result<bool> {
        let (pairs, mut query, mut total) = (self.typical_pairs()?, Query::default(), 0);
        for &(from, to) in &pairs {
            self.options.interrupt.poll()?;
            total += query.trial(hierarchy, self.space.bits(), from, to)?;
        }
        let time = total as f64 / pairs.len().max(1) as f64;
        Ok(time <= QUICK_ENOUGH || time < self.search_time(&pairs)?)
    }
}

impl Index {
    /// A build budget, if an index would pay off over this many queries like those of `sample`.
    pub(crate) fn budget_repaid(
        grid: &Grid,
        options: &Options,
        sample: &[(Cell, Cell)],
        queries: usize,
    ) -> Result<Option<IndexBudget>> {
        if queries < MIN_QUERIES
            || matches!(options.movement.moves, Some(Moves::Any | Moves::Continuous))
        {
            return Ok(None);
        }
        let walker = Walker::new(grid, options)?;
        let space = walker.space();
        let taken = sample.len().min(SAMPLES);
        let pairs = memory::collect(
            (0..taken).map(|at| sample[(2 * at + 1) * sample.len() / (2 * taken)]),
        )?;
        let (bytes, work) = IndexBudget::new().for_grid(grid)?;
        let budget = IndexBudget::new().max_bytes(bytes.min(MAX_BATCH_INDEX_BYTES));
        let Some(flat) = Flat::plain(&space) else {
            // For landmarks, time is measured in cells searched.
            let spared = |router: &Router, path: &Path| {
                router.kernels.area().saturating_sub(COVERED_PER_STEP * (path.steps() + 30)) as f64
            };
            let saved = mean_over_paths(grid, options, &pairs, &spared)? * queries as f64;
            let build = MAX_POTENTIALS * (space.bits().count() + space.shape.cell_count());
            return Ok((saved > build as f64 && choice::reads_potentials(&space)).then_some(budget));
        };
        if !Self::serves(options) {
            return Ok(None);
        }
        let model = CostModel::new(grid, flat, options);
        let saved = (model.search_time(&pairs)? - model.index_time()) * queries as f64;
        let effort = (BUILD_TIME_FACTOR * saved / (WORK_TIME * work as f64)).min(1.0);
        Ok((saved > model.build_time()).then_some(budget.effort(effort)))
    }
}

/// The mean of a measure of the searches between some pairs. One that finds no path counts as 0.
fn mean_over_paths(
    grid: &Grid,
    options: &Options,
    pairs: &[(Cell, Cell)],
    measure: &dyn Fn(&Router, &Path) -> f64,
) -> Result<f64> {
    let (mut router, mut total) = (Router::default(), 0.0);
    for &(from, to) in pairs.iter().filter(|pair| grid.contains(pair.0) && grid.contains(pair.1)) {
        match router.path(grid, &[from], &[to], options) {
            Ok(Outcome::Found(path)) => total += measure(&router, &path),
            Err(Error::Cancelled) => return Err(Error::Cancelled),
            _ => options.interrupt.poll()?,
        }
    }
    Ok(total / pairs.len().max(1) as f64)
}
