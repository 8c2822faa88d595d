//! What makes a grid, on its way in and out.

use std::path::PathBuf;

use leewave::{Cell, Direction, Grid, Shape, Spacing};
use numpy::PyReadonlyArray2;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arrays::flat;
use crate::errors::Result;

pub(crate) type Offset = (isize, isize);

/// The dz, dy and dx of a `Spacing`.
pub(crate) type Sizes = (Option<f64>, Vec<f64>, Vec<f64>);

/// Every array has its layers stacked as rows.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Facts<'py> {
    cols: usize,
    layers: Option<usize>,
    /// Packed.
    walls: PyReadonlyArray2<'py, u8>,
    /// Likewise, those of the walls that an infinite cost alone has closed.
    infinite: Option<PyReadonlyArray2<'py, u8>>,
    cost: Option<PyReadonlyArray2<'py, f64>>,
    zero_is_free: bool,
    hex: Option<String>,
    wrap: Option<String>,
    spacing: Option<Sizes>,
    heights: Option<PyReadonlyArray2<'py, f64>>,
    kinds: Option<PyReadonlyArray2<'py, u8>>,
    edge_cost: Vec<(Bound<'py, PyAny>, PyReadonlyArray2<'py, f64>)>,
    pub sources: Vec<PathBuf>,
}

impl Facts<'_> {
    pub fn grid(&self) -> Result<Grid> {
        let ((rows, _, walls), cols) = (flat(&self.walls)?, self.cols);
        let mut grid = match &self.cost {
            Some(cost) if self.zero_is_free => {
                Grid::from_costs_with_zero(rows, cols, flat(cost)?.2)
            }
            Some(cost) => Grid::from_costs(rows, cols, flat(cost)?.2),
            None => Grid::from_packed_walls(rows, cols, walls),
        }
        .map_err(|error| Shape::flat(rows, cols).stacked(self.layers).restate(error))?;
        if self.cost.is_some() && walls.iter().any(|&byte| byte != 0) {
            let walls = Grid::from_packed_walls(rows, cols, walls)?;
            grid = grid.with_walls(|cell| !walls.is_free(cell))?;
        }
        if let Some(infinite) = &self.infinite {
            let infinite = Grid::from_packed_walls(rows, cols, flat(infinite)?.2)?;
            let cells = (0..rows).flat_map(|row| (0..cols).map(move |col| Cell::new(row, col)));
            for cell in cells.filter(|&cell| !infinite.is_free(cell)) {
                grid.set_wall(cell, false)?;
                grid.set_cost(cell, f64::INFINITY)?;
            }
        }
        grid = self.layers.into_iter().try_fold(grid, Grid::with_layers)?;
        grid = self.hex.iter().try_fold(grid, |grid, hex| grid.with_hex(hex.parse()?))?;
        grid = self.wrap.iter().try_fold(grid, |grid, wrap| grid.with_wrap(wrap.parse()?))?;
        if let Some((dz, dy, dx)) = self.spacing.clone() {
            grid = grid.with_spacing(Spacing { dz, dy, dx })?;
        }
        if let Some(heights) = &self.heights {
            grid = grid.with_heights(flat(heights)?.2)?;
        }
        if let Some(kinds) = &self.kinds {
            grid = grid.with_kinds(flat(kinds)?.2)?;
        }
        for (offset, costs) in &self.edge_cost {
            grid = grid.with_edge_costs(direction(offset)?, flat(costs)?.2)?;
        }
        Ok(grid)
    }
}

fn direction(offset: &Bound<'_, PyAny>) -> PyResult<Direction> {
    offset.extract::<Offset>().ok().and_then(Direction::from_offset).ok_or_else(|| {
        PyValueError::new_err(format!(
            "edge_cost takes the eight offsets from (-1, -1) to (1, 1), not {offset:?}; \
             for other moves, use set_edge"
        ))
    })
}

/// The facts that are no arrays.
#[derive(IntoPyObject)]
pub(crate) struct Kind {
    layers: Option<usize>,
    zero_is_free: bool,
    hex: Option<&'static str>,
    wrap: Option<&'static str>,
}

impl Kind {
    pub fn of(grid: &Grid) -> Self {
        Self {
            layers: grid.layers().map(|layers| layers.count),
            zero_is_free: grid.zero_is_free(),
            hex: grid.hex().map(|hex| hex.name()),
            wrap: grid.wrap().map(|wrap| wrap.name()),
        }
    }
}
