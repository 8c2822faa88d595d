//! Limits on building an index.

use crate::Grid;
use crate::error::{Error, Result};

const BYTES_PER_CELL: usize = 64;
const MAX_BYTES: usize = 1 << 31;
const WORK_PER_CELL: f64 = 2048.0;

/// A smaller map gets the budget for this many cells, since some tables have a minimum size.
const MIN_CELLS: usize = 1 << 12;

/// Limits on building an [`Index`](crate::Index). The build takes the quickest structure that
/// fits them, and always succeeds: with no budget at all, queries take the ordinary search.
///
/// Work is counted, not timed, so one map and budget give the same index on every machine.
///
/// ```
/// let small = leewave::IndexBudget::new().max_bytes(1 << 20).effort(0.5);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct IndexBudget {
    pub(super) max_bytes: Option<usize>,
    pub(super) effort: f64,
}

impl Default for IndexBudget {
    fn default() -> Self {
        Self::new()
    }
}

impl IndexBudget {
    /// At most 64 bytes a cell and 2 GiB in all, and about ten seconds for a million cells, of
    /// which most maps need a small part. A map of under 4,096 cells counts as that many.
    pub const fn new() -> Self {
        Self { max_bytes: None, effort: 1.0 }
    }

    /// The most that [`Index::size`](crate::Index::size) may be. No index is smaller than its
    /// header. The build itself needs a few times as much memory.
    pub const fn max_bytes(self, max_bytes: usize) -> Self {
        Self { max_bytes: Some(max_bytes), ..self }
    }

    /// The work allowed, as a multiple of the default: 0 or more.
    pub const fn effort(self, effort: f64) -> Self {
        Self { effort, ..self }
    }

    pub(super) fn for_grid(&self, grid: &Grid) -> Result<(usize, u64)> {
        if self.effort.is_nan() || self.effort < 0.0 {
            let problem = format!("must be 0 or more, not {}", self.effort);
            return Err(Error::bad_option("effort", problem));
        }
        let cells = (grid.rows() * grid.cols()).max(MIN_CELLS);
        let bytes = self.max_bytes.unwrap_or(cells.saturating_mul(BYTES_PER_CELL).min(MAX_BYTES));
        Ok((bytes, (self.effort * WORK_PER_CELL * cells as f64) as u64))
    }
}
