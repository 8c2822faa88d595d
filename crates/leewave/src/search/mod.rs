//! The public entry to the searches.
#![allow(unused_variables)]

use crate::error::Result;
use crate::{Cell, Grid, Options, Outcome};

/// Answers questions about grids, reusing its scratch memory. Keep one for each thread.
#[derive(Default)]
pub struct Searcher {
    pub(crate) method: &'static str,
}

impl Searcher {
    /// A searcher that has allocated nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The cheapest path from any start to any goal.
    pub fn path(
        &mut self,
        grid: &Grid,
        from: impl AsRef<[Cell]>,
        to: impl AsRef<[Cell]>,
        options: &Options,
    ) -> Result<Outcome> {
        todo!()
    }

    /// The cost to each goal, in order, from one search. Takes the options that fields take.
    pub fn costs(
        &mut self,
        grid: &Grid,
        from: impl AsRef<[Cell]>,
        to: impl AsRef<[Cell]>,
        options: &Options,
    ) -> Result<Vec<Option<f64>>> {
        todo!()
    }

    /// All goals tied for nearest, topmost and leftmost first. Takes the options that fields take.
    pub fn nearest_goals(
        &mut self,
        grid: &Grid,
        from: impl AsRef<[Cell]>,
        to: impl AsRef<[Cell]>,
        options: &Options,
    ) -> Result<Vec<Cell>> {
        todo!()
    }

    /// The method that answered the last question, for logs.
    pub fn method(&self) -> &'static str {
        self.method
    }
}

impl Grid {
    /// The cheapest 4-way path from any start to any goal.
    pub fn path(&self, from: impl AsRef<[Cell]>, to: impl AsRef<[Cell]>) -> Result<Outcome> {
        Searcher::new().path(self, from, to, &Options::new())
    }

    /// Derives now what the first path with these options would derive.
    pub fn prepare(&self, options: &Options) -> Result<()> {
        options.check()
    }
}
