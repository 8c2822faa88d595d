//! A field, with the moves of those who follow it.

use leewave::{Cell, Field, Grid, Values, Walker};

use crate::error::Result;
use crate::terms;

pub(super) struct Slope<'a> {
    pub grid: &'a Grid,
    field: &'a Field,
    cols: usize,
    pub values: Values<'a>,
    pub walker: Walker<'a>,
}

impl<'a> Slope<'a> {
    pub fn new(grid: &'a Grid, field: &'a Field) -> Result<Self> {
        let walker = field.walker(grid)?;
        terms::check_one_cell(grid, field.options())?;
        Ok(Self { grid, field, values: field.values()?, cols: grid.cols(), walker })
    }

    /// The field's value, or infinity.
    #[inline]
    pub fn height(&self, cell: Cell) -> f64 {
        let index = cell.row * self.cols + cell.col;
        match self.values {
            Values::U32(values) if values[index] == u32::MAX => f64::INFINITY,
            Values::U32(values) => values[index].into(),
            Values::F64(values) => values[index],
            _ => unreachable!("a field holds whole or real costs"),
        }
    }

    /// A best step by the field's own word, or else the same cell. Heights alone do not show it on
    /// ground that costs nothing, at a target, or in a field from sources.
    #[cold]
    pub fn ask_for_step(&self, from: Cell) -> Result<Cell> {
        let best = self.field.next_steps(self.grid, from)?;
        let is_legal = |to: &Cell| self.walker.moves_from(from).iter().any(|step| step.0 == *to);
        Ok(best.into_iter().find(is_legal).unwrap_or(from))
    }
}
