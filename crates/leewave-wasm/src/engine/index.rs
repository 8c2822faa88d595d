//! Building, storing and asking an index.

use std::ops::ControlFlow;

use leewave::IndexBudget;
use wasm_bindgen::prelude::*;

use super::options::Options;
use super::outcome::Outcome;
use super::searcher::{Searcher, ends};
use crate::arrays::or_infinity;
use crate::error::Result;
use crate::grid::Grid;

#[wasm_bindgen]
pub struct Index(pub(crate) leewave::Index);

#[wasm_bindgen]
impl Index {
    pub fn build(
        grid: &Grid,
        options: &Options,
        max_bytes: Option<f64>,
        effort: Option<f64>,
    ) -> Result<Self> {
        let budget = effort.into_iter().fold(IndexBudget::new(), IndexBudget::effort);
        let budget = max_bytes.into_iter().fold(budget, |it, most| it.max_bytes(most as usize));
        let go_on = |_| ControlFlow::Continue(());
        Ok(Self(leewave::Index::build_with(&grid.inner, &options.inner, &budget, go_on)?))
    }

    pub fn from_bytes(bytes: &[u8], grid: &Grid) -> Result<Self> {
        Ok(Self(leewave::Index::from_bytes(bytes, &grid.inner)?))
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        Ok(self.0.to_bytes()?)
    }

    pub fn options(&self) -> Options {
        Options { inner: self.0.options().clone() }
    }

    pub fn size(&self) -> usize {
        self.0.size()
    }
}

#[wasm_bindgen]
impl Searcher {
    pub fn indexed_path(
        &mut self,
        grid: &Grid,
        index: &Index,
        from: &[u32],
        to: &[u32],
        options: &Options,
    ) -> Result<Outcome> {
        let [from, to] = ends(grid, from, to)?;
        let outcome = self.inner.indexed_path(&grid.inner, &index.0, from, to, &options.inner)?;
        Outcome::new(grid, &outcome)
    }

    pub fn indexed_cost(&mut self, grid: &Grid, index: &Index, from: u32, to: u32) -> Result<f64> {
        let [from, to] = [from, to].map(|end| grid.places().cell(end));
        Ok(or_infinity(self.inner.indexed_cost(&grid.inner, &index.0, from, to)?))
    }
}
