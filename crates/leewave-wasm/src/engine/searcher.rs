//! Every question that needs scratch memory.

use leewave::Cell;
use wasm_bindgen::prelude::*;

use super::field::Field;
use super::options::Options;
use super::outcome::Outcome;
use crate::arrays::{collect, or_infinity, with_capacity};
use crate::error::Result;
use crate::grid::Grid;

#[wasm_bindgen]
#[derive(Default)]
pub struct Searcher {
    pub(crate) inner: leewave::Searcher,
}

#[wasm_bindgen]
impl Searcher {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Frees the scratch memory.
    pub fn release(&mut self) {
        self.inner = leewave::Searcher::new();
    }

    /// As [`path`](Self::path), without the cost of passing lists.
    pub fn path_between(
        &mut self,
        grid: &Grid,
        from: u32,
        to: u32,
        options: &Options,
    ) -> Result<Outcome> {
        let [from, to] = [from, to].map(|end| grid.places().cell(end));
        Outcome::new(grid, &self.inner.path(&grid.inner, from, to, &options.inner)?)
    }

    pub fn path(
        &mut self,
        grid: &Grid,
        from: &[u32],
        to: &[u32],
        options: &Options,
    ) -> Result<Outcome> {
        let [from, to] = ends(grid, from, to)?;
        Outcome::new(grid, &self.inner.path(&grid.inner, from, to, &options.inner)?)
    }

    pub fn all_cheapest(
        &mut self,
        grid: &Grid,
        from: &[u32],
        to: &[u32],
        options: &Options,
    ) -> Result<Vec<u32>> {
        let [from, to] = ends(grid, from, to)?;
        grid.places().indexes(&self.inner.all_cheapest(&grid.inner, from, to, &options.inner)?)
    }

    pub fn bottlenecks(
        &mut self,
        grid: &Grid,
        from: &[u32],
        to: &[u32],
        options: &Options,
    ) -> Result<Vec<u32>> {
        let [from, to] = ends(grid, from, to)?;
        grid.places().indexes(&self.inner.bottlenecks(&grid.inner, from, to, &options.inner)?)
    }

    pub fn nearest_goals(
        &mut self,
        grid: &Grid,
        from: &[u32],
        to: &[u32],
        options: &Options,
    ) -> Result<Vec<u32>> {
        let [from, to] = ends(grid, from, to)?;
        grid.places().indexes(&self.inner.nearest_goals(&grid.inner, from, to, &options.inner)?)
    }

    pub fn costs(
        &mut self,
        grid: &Grid,
        from: &[u32],
        to: &[u32],
        options: &Options,
    ) -> Result<Vec<f64>> {
        let [from, to] = ends(grid, from, to)?;
        collect(
            self.inner.costs(&grid.inner, from, to, &options.inner)?.into_iter().map(or_infinity),
        )
    }

    /// The cost of each pair.
    pub fn distances(
        &mut self,
        grid: &Grid,
        from: &[u32],
        to: &[u32],
        options: &Options,
    ) -> Result<Vec<f64>> {
        let (mut pairs, places) = (with_capacity(from.len())?, grid.places());
        pairs.extend(from.iter().zip(to).map(|(&from, &to)| (places.cell(from), places.cell(to))));
        let mut costs = with_capacity(from.len())?;
        let found = self.inner.pair_costs(&grid.inner, &pairs, &options.inner)?;
        costs.extend(found.into_iter().map(or_infinity));
        Ok(costs)
    }

    pub fn field_from(&mut self, grid: &Grid, from: &[u32], options: &Options) -> Result<Field> {
        Ok(Field(self.inner.field(&grid.inner, grid.places().cells(from)?, &options.inner)?))
    }

    /// Targets past the end of `values` start at 0.
    pub fn field_to(
        &mut self,
        grid: &Grid,
        to: &[u32],
        values: &[f64],
        options: &Options,
    ) -> Result<Field> {
        let target = |at: usize| (grid.places().cell(to[at]), values.get(at).map_or(0.0, |&it| it));
        let targets = collect((0..to.len()).map(target))?;
        Ok(Field(self.inner.field_to_valued(&grid.inner, &targets, &options.inner)?))
    }

    pub fn flee(&mut self, grid: &Grid, field: &Field, factor: f64) -> Result<Field> {
        Ok(Field(self.inner.flee(&grid.inner, &field.0, factor)?))
    }

    pub fn repair(&mut self, grid: &Grid, field: &mut Field) -> Result<()> {
        Ok(self.inner.repair(&grid.inner, &mut field.0)?)
    }
}

pub(crate) fn ends(grid: &Grid, from: &[u32], to: &[u32]) -> Result<[Vec<Cell>; 2]> {
    Ok([grid.places().cells(from)?, grid.places().cells(to)?])
}
