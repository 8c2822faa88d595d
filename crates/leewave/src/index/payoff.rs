//! Whether an index is worth its build. It goes by counts, never by a clock, so that one list of
//! queries gets the same paths on every machine.

use super::cone::corners;
use super::{Index, rules};
use crate::error::Result;
use crate::{Cell, Grid, Options, Path, Searcher};

/// How many of the given pairs are searched.
const SAMPLES: usize = 16;

/// Indexing a corner takes about as long as this many searches take to pass it.
const SEARCHES_A_CORNER: f64 = 300.0;

/// Scattered walls make corners this much dearer to index, and searches are quick among them.
const NOISE_PENALTY: f64 = 8.0;

/// Indexing this many cells takes about as long as indexing one corner.
const CELLS_A_CORNER: f64 = 1000.0;

impl Index {
    /// Whether this many queries like those of `sample` take longer than building an index.
    pub(crate) fn repays(
        grid: &Grid,
        options: &Options,
        sample: &[(Cell, Cell)],
        queries: usize,
    ) -> Result<bool> {
        if grid.has_costs() || !Self::serves(options) || (queries as f64) < SEARCHES_A_CORNER {
            return Ok(false);
        }
        let floor = grid.floor_for(options)?;
        let (free, taken) = (floor.bits().count() as f64, sample.len().min(SAMPLES));
        let (mut searcher, mut crossings) = (Searcher::new(), 0.0);
        for at in 0..taken {
            let (from, to) = sample[(2 * at + 1) * sample.len() / (2 * taken)];
            // The batch reports a bad pair when it gets to it.
            let path = searcher.path(grid, from, to, options).ok().and_then(|it| it.found());
            let share = path.map_or(0.0, |path| (area_searched(&path, options) / free).min(1.0));
            crossings += share * queries as f64 / taken as f64;
        }
        let penalty = if floor.texture().is_noisy() { NOISE_PENALTY } else { 1.0 };
        let builds = crossings / (SEARCHES_A_CORNER * penalty);
        if builds <= 1.0 {
            return Ok(false);
        }
        let count =
            |family| corners(floor.bits(), &rules::of(options), family).map(|set| set.count());
        let corners = (count(0)? + count(1)?) as f64;
        Ok(builds * corners > corners + (grid.rows() * grid.cols()) as f64 / CELLS_A_CORNER)
    }
}

/// About how many cells a goal-directed search covers: an ellipse round the ends, which widens
/// with the detour that the path makes.
fn area_searched(path: &Path, options: &Options) -> f64 {
    let (rows, cols) = path.start().apart(path.end());
    let diagonal = if options.moves == crate::Moves::Four { 2.0 } else { options.diagonal_cost };
    let (cost, direct) =
        (path.cost(), rows.abs_diff(cols) as f64 + rows.min(cols) as f64 * diagonal);
    cost * (1.0 + (cost * cost - direct * direct).max(0.0).sqrt())
}
