//! A grid from plain data, and back.

use leewave::{Cell, Spacing};
use wasm_bindgen::prelude::*;

use crate::arrays::{Cols, collect, or_infinity, with_capacity};
use crate::error::Result;

#[wasm_bindgen]
pub struct Grid {
    pub(crate) inner: leewave::Grid,
    /// Whether any cell may have a cost, if only under a wall.
    pub(crate) priced: bool,
}

impl From<leewave::Grid> for Grid {
    fn from(inner: leewave::Grid) -> Self {
        Self { priced: inner.has_costs() || inner.zero_is_free(), inner }
    }
}

impl Grid {
    pub(crate) fn places(&self) -> Cols {
        Cols(self.inner.cols())
    }

    pub(crate) fn each<T>(&self, mut value: impl FnMut(Cell) -> T) -> Result<Vec<T>> {
        let mut values = with_capacity(self.inner.rows() * self.inner.cols())?;
        for row in 0..self.inner.rows() {
            values.extend((0..self.inner.cols()).map(|col| value(Cell::new(row, col))));
        }
        Ok(values)
    }

    fn with(
        self,
        change: impl FnOnce(leewave::Grid) -> std::result::Result<leewave::Grid, leewave::Error>,
    ) -> Result<Self> {
        Ok(Self { inner: change(self.inner)?, ..self })
    }
}

#[wasm_bindgen]
impl Grid {
    /// `walls` is empty, or has a byte for each cell.
    pub fn from_walls(rows: usize, cols: usize, walls: &[u8]) -> Result<Self> {
        let is_wall = |cell: Cell| walls.get(cell.row * cols + cell.col).is_some_and(|&at| at != 0);
        Ok(leewave::Grid::from_fn(rows, cols, is_wall)?.into())
    }

    /// A wall keeps a valid cost, for when it is opened, and ignores any other.
    pub fn from_costs(
        rows: usize,
        cols: usize,
        mut costs: Vec<f64>,
        walls: &[u8],
        zero_is_free: bool,
        layers: Option<usize>,
    ) -> Result<Self> {
        for (cost, _) in costs.iter_mut().zip(walls).filter(|&(_, &wall)| wall != 0) {
            let is_valid = *cost > 0.0 || (zero_is_free && *cost == 0.0);
            if !is_valid {
                *cost = 1.0;
            }
        }
        let mut inner = match zero_is_free {
            true => leewave::Grid::from_costs_with_zero(rows, cols, &costs),
            false => leewave::Grid::from_costs(rows, cols, &costs),
        }
        .map_err(|error| leewave::Shape::flat(rows, cols).stacked(layers).restate(error))?;
        if !walls.is_empty() {
            inner = inner.with_walls(|cell| walls[cell.row * cols + cell.col] != 0)?;
        }
        Ok(Self { inner, priced: true })
    }

    /// Makes these walls into cells that an infinite cost has closed.
    pub fn with_closed_by_cost(mut self, closed: &[u8]) -> Result<Self> {
        for at in (0..closed.len()).filter(|&at| closed[at] != 0) {
            let cell = self.places().cell(at as u32);
            self.inner.set_wall(cell, false)?;
            self.inner.set_cost(cell, f64::INFINITY)?;
        }
        Ok(self)
    }

    pub fn with_hex(self, hex: &str) -> Result<Self> {
        self.with(|grid| grid.with_hex(hex.parse()?))
    }

    pub fn with_wrap(self, wrap: &str) -> Result<Self> {
        self.with(|grid| grid.with_wrap(wrap.parse()?))
    }

    pub fn with_layers(self, count: usize) -> Result<Self> {
        self.with(|grid| grid.with_layers(count))
    }

    pub fn with_spacing(self, dz: Option<f64>, dy: Vec<f64>, dx: Vec<f64>) -> Result<Self> {
        self.with(|grid| grid.with_spacing(Spacing { dz, dy, dx }))
    }

    pub fn with_heights(self, heights: &[f64]) -> Result<Self> {
        self.with(|grid| grid.with_heights(heights))
    }

    pub fn with_kinds(self, kinds: &[u8]) -> Result<Self> {
        self.with(|grid| grid.with_kinds(kinds))
    }

    pub fn with_edge_costs(self, direction: &str, costs: &[f64]) -> Result<Self> {
        self.with(|grid| grid.with_edge_costs(direction.parse()?, costs))
    }

    /// Those of all layers together.
    pub fn rows(&self) -> usize {
        self.inner.rows()
    }

    pub fn cols(&self) -> usize {
        self.inner.cols()
    }

    pub fn layers(&self) -> Option<usize> {
        self.inner.layers().map(|layers| layers.count)
    }

    pub fn hex(&self) -> Option<String> {
        self.inner.hex().map(|hex| hex.name().into())
    }

    pub fn wrap(&self) -> Option<String> {
        self.inner.wrap().map(|wrap| wrap.name().into())
    }

    /// The sizes along layers (0), rows (1) or columns (2), which may be none.
    pub fn spacing(&self, axis: usize) -> Result<Vec<f64>> {
        let sizes = self.inner.spacing().map(|it| [it.dz.as_slice(), &it.dy, &it.dx][axis]);
        collect(sizes.unwrap_or_default().iter().copied())
    }

    pub fn zero_is_free(&self) -> bool {
        self.inner.zero_is_free()
    }

    pub fn walls(&self) -> Result<Vec<u8>> {
        self.each(|cell| u8::from(!self.inner.is_free(cell)))
    }

    /// Those of the `walls` that an infinite cost alone has closed, if there are any.
    pub fn closed_by_cost(&self) -> Result<Option<Vec<u8>>> {
        let closed =
            self.each(|cell| u8::from(!self.inner.is_free(cell) && !self.inner.is_wall(cell)))?;
        Ok(closed.contains(&1).then_some(closed))
    }

    /// For a wall, what it would cost once opened.
    pub fn costs(&self) -> Result<Option<Vec<f64>>> {
        self.priced.then(|| self.each(|cell| or_infinity(self.inner.open_cost(cell)))).transpose()
    }

    pub fn heights(&self) -> Result<Option<Vec<f64>>> {
        self.inner.heights().map(|heights| collect(heights.iter().copied())).transpose()
    }

    pub fn kinds(&self) -> Result<Option<Vec<u8>>> {
        self.inner.kinds().map(|kinds| collect(kinds.iter().copied())).transpose()
    }

    pub fn edge_costs(&self, direction: &str) -> Result<Option<Vec<f64>>> {
        self.inner.edge_costs(direction.parse()?).map(collect).transpose()
    }

    /// Each as its start, its end and its cost.
    pub fn edges(&self) -> Result<Vec<f64>> {
        let mut edges = with_capacity(self.inner.edges().count().saturating_mul(3))?;
        let place = |cell| f64::from(self.places().index(cell));
        edges
            .extend(self.inner.edges().flat_map(|(from, to, cost)| [place(from), place(to), cost]));
        Ok(edges)
    }

    pub fn set_edge(&mut self, from: u32, to: u32, cost: Option<f64>) -> Result<()> {
        let places = self.places();
        Ok(self.inner.set_edge(places.cell(from), places.cell(to), cost)?)
    }
}
