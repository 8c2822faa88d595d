//! Distance fields.
#![allow(unused_variables)]

use crate::error::Result;
use crate::{Cell, Direction, Grid, Options, Path, Searcher};

/// A cost for every cell. Methods that take the grid fail with `Error::Stale` after an edit, until `repair`.
#[derive(Clone, Debug)]
pub struct Field {}

/// A field's costs, row by row, as the engine holds them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Values<'a> {
    /// Whole costs; `u32::MAX` is unreachable.
    U32(&'a [u32]),
    /// Any costs; infinity is unreachable.
    F64(&'a [f64]),
}

impl Grid {
    /// The 4-way cost from the nearest source to every cell.
    pub fn field(&self, from: impl AsRef<[Cell]>) -> Result<Field> {
        Searcher::new().field(self, from, &Options::new())
    }
}

impl Searcher {
    /// The cost from the nearest source to every cell. Sources in walls are skipped; if all are, nothing is reachable.
    pub fn field(
        &mut self,
        grid: &Grid,
        from: impl AsRef<[Cell]>,
        options: &Options,
    ) -> Result<Field> {
        todo!()
    }
    /// The cost from every cell to the nearest target.
    pub fn field_to(
        &mut self,
        grid: &Grid,
        to: impl AsRef<[Cell]>,
        options: &Options,
    ) -> Result<Field> {
        todo!()
    }
    /// Like `field_to`, with a finite starting value (negative too) for each target.
    pub fn field_to_valued(
        &mut self,
        grid: &Grid,
        to: &[(Cell, f64)],
        options: &Options,
    ) -> Result<Field> {
        todo!()
    }
    /// Scales a field by a negative factor and relaxes it again.
    pub fn flee(&mut self, grid: &Grid, field: &Field, factor: f64) -> Result<Field> {
        todo!()
    }
    /// Brings a field up to date with the grid's edits.
    pub fn repair(&mut self, grid: &Grid, field: &mut Field) -> Result<()> {
        todo!()
    }
}

impl Field {
    /// The number of rows.
    pub fn rows(&self) -> usize {
        todo!()
    }
    /// The number of columns.
    pub fn cols(&self) -> usize {
        todo!()
    }
    /// Whether the grid is as it was when the field was computed or last repaired.
    pub fn is_current(&self, grid: &Grid) -> bool {
        todo!()
    }
    /// The whole row-major array, as last computed. A field under a cost limit is spread out on the first call, which can run out of memory.
    pub fn values(&self) -> Result<Values<'_>> {
        todo!()
    }
    /// Each reachable cell with its cost, row by row, as last computed.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, f64)> + '_ {
        std::iter::empty()
    }
    /// The number of reachable cells.
    pub fn reachable(&self) -> usize {
        todo!()
    }
    /// The highest cost of a reachable cell.
    pub fn max(&self) -> Option<f64> {
        todo!()
    }
    /// The cost at a cell, `None` if unreachable.
    pub fn cost(&self, grid: &Grid, cell: Cell) -> Result<Option<f64>> {
        todo!()
    }
    /// The target (or source) that gives a cell its cost; on a tie the topmost, then leftmost.
    pub fn nearest(&self, grid: &Grid, cell: Cell) -> Result<Option<Cell>> {
        todo!()
    }
    /// The path from a cell to its nearest target; in a field from sources, from the nearest source to the cell. Its cost leaves out starting values.
    pub fn path(&self, grid: &Grid, cell: Cell) -> Result<Option<Path>> {
        todo!()
    }
    /// Every neighbour that is a best next step downhill. Empty at a target and where unreachable.
    pub fn next_steps(&self, grid: &Grid, cell: Cell) -> Result<Vec<Cell>> {
        todo!()
    }
    /// One best step for every cell, row by row; `None` at a target and where unreachable.
    pub fn flow(&self, grid: &Grid) -> Result<Vec<Option<Direction>>> {
        todo!()
    }
}
