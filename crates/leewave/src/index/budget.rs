//! Limits on building an index.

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
    /// At most 64 bytes a cell, and a few seconds for a million cells.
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
}
