//! A map prepared for many queries.
#![allow(unused_variables, dead_code)]

mod budget;
mod error;

use std::ops::ControlFlow;

pub use budget::IndexBudget;
pub use error::IndexError;

use crate::error::Result;
use crate::{Cell, Grid, Options, Outcome, Searcher};

/// A plain map prepared for many queries. Immutable and shared between threads.
pub struct Index {}

impl Index {
    /// Builds an index under the default budget.
    pub fn build(grid: &Grid, options: &Options) -> Result<Self> {
        todo!()
    }
    /// Builds an index; `progress` gets 0..=1 and can cancel.
    pub fn build_with(
        grid: &Grid,
        options: &Options,
        budget: &IndexBudget,
        progress: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Self> {
        todo!()
    }
    /// The stored form.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        todo!()
    }
    /// Reads the stored form, which must have been made for this grid.
    pub fn from_bytes(bytes: &[u8], grid: &Grid) -> Result<Self> {
        todo!()
    }
    /// The movement rules that it was built for.
    pub fn options(&self) -> &Options {
        todo!()
    }
    /// The length of the stored form in bytes, which is also about the memory that it takes.
    pub fn size(&self) -> usize {
        todo!()
    }
    /// What it is made of, for logs.
    pub fn method(&self) -> &'static str {
        todo!()
    }
}

impl Searcher {
    /// Like `path`, from an index. Another or edited map and other movement rules are refused; any other query that the index cannot serve takes the ordinary search.
    pub fn indexed_path(
        &mut self,
        grid: &Grid,
        index: &Index,
        from: impl AsRef<[Cell]>,
        to: impl AsRef<[Cell]>,
        options: &Options,
    ) -> Result<Outcome> {
        todo!()
    }
    /// The cost alone, under the index's own options.
    pub fn indexed_cost(
        &mut self,
        grid: &Grid,
        index: &Index,
        from: Cell,
        to: Cell,
    ) -> Result<Option<f64>> {
        todo!()
    }
}
