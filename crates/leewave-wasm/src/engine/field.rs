//! Reading and following a field.

use leewave::Cell;
use wasm_bindgen::prelude::*;

use super::outcome::Outcome;
use crate::arrays::{collect, or_infinity, with_capacity};
use crate::error::Result;
use crate::grid::Grid;

#[wasm_bindgen]
pub struct Field(pub(crate) leewave::Field);

#[wasm_bindgen]
impl Field {
    pub fn values(&self) -> Result<Vec<f64>> {
        let (rows, cols) = (self.0.rows(), self.0.cols());
        let mut values = with_capacity(rows * cols)?;
        values.resize(rows * cols, f64::INFINITY);
        self.0.iter().for_each(|(cell, cost)| values[cell.row * cols + cell.col] = cost);
        Ok(values)
    }

    pub fn max(&self) -> Option<f64> {
        self.0.max()
    }

    pub fn reachable(&self) -> usize {
        self.0.reachable()
    }

    pub fn is_approximate(&self) -> bool {
        self.0.is_approximate()
    }

    pub fn cost(&self, grid: &Grid, cell: u32) -> Result<f64> {
        Ok(or_infinity(self.0.cost(&grid.inner, grid.places().cell(cell))?))
    }

    pub fn nearest(&self, grid: &Grid, cell: u32) -> Result<i32> {
        Ok(index_or_none(grid, self.0.nearest(&grid.inner, grid.places().cell(cell))?))
    }

    pub fn nearest_all(&self, grid: &Grid) -> Result<Vec<i32>> {
        let ends = self.0.nearest_labels(&grid.inner, |end| grid.places().index(end))?;
        // The label of an unreachable cell becomes -1.
        collect(ends.into_iter().map(u32::cast_signed))
    }

    pub fn next_cells(&self, grid: &Grid) -> Result<Vec<i32>> {
        collect(self.0.next_cells(&grid.inner)?.into_iter().map(|cell| index_or_none(grid, cell)))
    }

    pub fn next_steps(&self, grid: &Grid, cell: u32) -> Result<Vec<u32>> {
        grid.places().indexes(&self.0.next_steps(&grid.inner, grid.places().cell(cell))?)
    }

    /// Both lists hold a row and a column for each position.
    pub fn direction(&self, grid: &Grid, positions: &[f64]) -> Result<Vec<f64>> {
        Ok(self.0.direction(&grid.inner, positions.as_chunks().0)?.into_flattened())
    }

    pub fn path(&self, grid: &Grid, cell: u32) -> Result<Outcome> {
        let path = self.0.path(&grid.inner, grid.places().cell(cell))?;
        Outcome::of_path(grid.places(), path.as_ref(), None)
    }
}

fn index_or_none(grid: &Grid, cell: Option<Cell>) -> i32 {
    cell.map_or(-1, |cell| grid.places().index(cell) as i32)
}
