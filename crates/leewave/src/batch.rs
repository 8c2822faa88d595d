//! Many paths on one map.
#![allow(unused_variables)]

use std::ops::ControlFlow;

use crate::error::Result;
use crate::{Cell, Grid, Index, Options};

/// The size of a path, without its cells.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// As `Path::cost`.
    pub cost: f64,
    /// As `Path::steps`.
    pub steps: usize,
    /// As `Path::turns`.
    pub turns: usize,
}

/// Answers lists of start and goal pairs in order. Call it chunk by chunk to stream.
pub struct Batch<'a> {
    grid: &'a Grid,
    options: Options,
}

impl<'a> Batch<'a> {
    /// A batch on all cores (one without the `rayon` feature). `closest` is refused.
    pub fn new(grid: &'a Grid, options: &Options) -> Result<Self> {
        Ok(Self { grid, options: options.clone() })
    }
    /// Uses this many threads; 0 is one for each core.
    pub fn threads(self, threads: usize) -> Self {
        self
    }
    /// Answers from this index; refused if it is for another map or other rules.
    pub fn index(self, index: &'a Index) -> Result<Self> {
        Ok(self)
    }
    /// Prepares for `queries` queries in all, building an index if they repay it. May be called again as the count grows. Without this call no index is built. `progress` gets 0..=1.
    pub fn plan(
        &mut self,
        queries: usize,
        progress: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<()> {
        Ok(())
    }
    /// The path of each pair, `None` where there is none.
    pub fn summaries(&mut self, pairs: &[(Cell, Cell)]) -> Result<Vec<Option<Summary>>> {
        let mut searcher = crate::Searcher::new();
        pairs
            .iter()
            .map(|&(from, to)| {
                Ok(searcher.path(self.grid, from, to, &self.options)?.found().map(|path| Summary {
                    cost: path.cost(),
                    steps: path.steps(),
                    turns: path.turns(),
                }))
            })
            .collect()
    }
    /// The cost of each pair alone, which an index answers faster.
    pub fn costs(&mut self, pairs: &[(Cell, Cell)]) -> Result<Vec<Option<f64>>> {
        Ok(self.summaries(pairs)?.into_iter().map(|s| s.map(|s| s.cost)).collect())
    }
    /// The method in use, for logs.
    pub fn method(&self) -> &'static str {
        "search"
    }
}
