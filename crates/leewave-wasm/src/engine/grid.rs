//! Editing a grid, and the questions that it answers by itself.

use wasm_bindgen::prelude::*;

use super::options::Options;
use crate::arrays::or_infinity;
use crate::error::Result;
use crate::grid::Grid;

#[wasm_bindgen]
impl Grid {
    pub fn copy(&self) -> Result<Self> {
        Ok(Self { inner: self.inner.try_clone()?, priced: self.priced })
    }

    pub fn free_count(&self) -> usize {
        self.inner.free_count()
    }

    pub fn cost(&self, cell: u32) -> f64 {
        or_infinity(self.inner.cost(self.places().cell(cell)))
    }

    pub fn set_wall(&mut self, cells: &[u32], wall: bool) -> Result<()> {
        let places = self.places();
        Ok(cells.iter().try_for_each(|&at| self.inner.set_wall(places.cell(at), wall))?)
    }

    pub fn set_cost(&mut self, cells: &[u32], cost: f64) -> Result<()> {
        let places = self.places();
        self.priced = true;
        Ok(cells.iter().try_for_each(|&at| self.inner.set_cost(places.cell(at), cost))?)
    }

    pub fn set_height(&mut self, cells: &[u32], height: f64) -> Result<()> {
        let places = self.places();
        Ok(cells.iter().try_for_each(|&at| self.inner.set_height(places.cell(at), height))?)
    }

    pub fn kind(&self, cell: u32) -> Option<u8> {
        self.inner.kind(self.places().cell(cell))
    }

    pub fn set_kind(&mut self, cells: &[u32], kind: u8) -> Result<()> {
        let places = self.places();
        Ok(cells.iter().try_for_each(|&at| self.inner.set_kind(places.cell(at), kind))?)
    }

    /// Each as its end and its cost.
    pub fn moves_from(&self, cell: u32, options: &Options) -> Result<Vec<f64>> {
        let moves = self.inner.walker(&options.inner)?.moves_from(self.places().cell(cell));
        let pair = |(to, cost)| [f64::from(self.places().index(to)), cost];
        Ok(moves.into_iter().flat_map(pair).collect())
    }

    pub fn sees(&self, from: u32, to: u32) -> Result<bool> {
        Ok(self.inner.sees(self.places().cell(from), self.places().cell(to))?)
    }

    pub fn visible(&self, from: u32, radius: f64) -> Result<Vec<u32>> {
        let (places, mut cells) = (self.places(), Vec::new());
        for cell in self.inner.visible(places.cell(from), radius)?.cells() {
            leewave::memory::push(&mut cells, places.index(cell))?;
        }
        Ok(cells)
    }

    pub fn clearance(&self) -> Result<Vec<f64>> {
        Ok(self.inner.clearance()?)
    }

    pub fn components(&self, options: &Options) -> Result<Vec<i32>> {
        let components = self.inner.components(&options.inner)?;
        self.each(|cell| components.of(cell).ok().flatten().map_or(-1, |part| part as i32))
    }
}
