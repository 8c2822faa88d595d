//! The grid, its edits and its searches.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::sync::Arc;

use leewave::{Cell, Direction};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arrays::{Cells, Table, by_cell, cell_table, collect, items, table, try_collect};
use crate::errors::Result;
use crate::facts::{Facts, Kind, Offset, Sizes};
use crate::options::{self, Keywords};
use crate::path::{Answer, answer};
use crate::shared::{Shared, search};
use crate::{batch, edits, interrupt};

#[pyclass(frozen, module = "leewave._native")]
pub(crate) struct Grid {
    shared: Shared<leewave::Grid>,
    /// The files that it was read from, as absolute paths.
    pub sources: Arc<[PathBuf]>,
}

impl From<leewave::Grid> for Grid {
    fn from(grid: leewave::Grid) -> Self {
        Self::new(grid, Vec::new())
    }
}

impl Grid {
    pub fn new(grid: leewave::Grid, sources: Vec<PathBuf>) -> Self {
        Self { shared: Shared::new(grid), sources: sources.into() }
    }

    pub fn snapshot(&self) -> Arc<leewave::Grid> {
        self.shared.snapshot()
    }

    /// The rows, with those of all layers, and the columns.
    pub fn shape(&self) -> (usize, usize) {
        let grid = self.snapshot();
        (grid.rows(), grid.cols())
    }
}

/// The starts, the ends and the costs.
type Edges<'py> = (Table<'py, i64>, Table<'py, i64>, Bound<'py, PyArray1<f64>>);

#[pymethods]
impl Grid {
    #[staticmethod]
    fn build(facts: Facts<'_>) -> Result<Self> {
        Ok(Self::new(facts.grid()?, facts.sources))
    }

    fn sources(&self) -> Vec<&OsStr> {
        self.sources.iter().map(|file| file.as_os_str()).collect()
    }

    #[pyo3(name = "shape")]
    fn array_shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.snapshot().shape().dimensions().iter())
    }

    fn kind(&self) -> Kind {
        Kind::of(&self.snapshot())
    }

    fn spacing(&self) -> Option<Sizes> {
        self.snapshot().spacing().cloned().map(|it| (it.dz, it.dy, it.dx))
    }

    fn free_count(&self) -> usize {
        self.snapshot().free_count()
    }

    fn has_costs(&self) -> bool {
        self.snapshot().has_costs()
    }

    fn has_heights(&self) -> bool {
        self.snapshot().heights().is_some()
    }

    fn has_kinds(&self) -> bool {
        self.snapshot().kinds().is_some()
    }

    fn has_edges(&self) -> bool {
        let grid = self.snapshot();
        grid.edges().next().is_some()
            || Direction::ALL.iter().any(|&way| grid.edge_costs(way).is_some())
    }

    fn walls<'py>(&self, py: Python<'py>) -> Result<Table<'py, bool>> {
        let grid = self.snapshot();
        by_cell(py, self.shape(), |cell| !grid.is_free(cell))
    }

    /// Those of the `walls` that an infinite cost alone has closed.
    fn infinite<'py>(&self, py: Python<'py>) -> Result<Table<'py, bool>> {
        let grid = self.snapshot();
        by_cell(py, self.shape(), |cell| !grid.is_free(cell) && !grid.is_wall(cell))
    }

    fn costs<'py>(&self, py: Python<'py>) -> Result<Table<'py, f64>> {
        let grid = self.snapshot();
        by_cell(py, self.shape(), |cell| grid.cost(cell).unwrap_or(f64::INFINITY))
    }

    /// What each cell costs once it is open, unless that is 1 for all.
    fn open_costs<'py>(&self, py: Python<'py>) -> Result<Option<Table<'py, f64>>> {
        let (grid, (rows, cols)) = (self.snapshot(), self.shape());
        let cost = |cell| grid.open_cost(cell).unwrap_or(1.0);
        let is_even = || (0..rows).all(|row| (0..cols).all(|col| cost(Cell::new(row, col)) == 1.0));
        (!py.detach(is_even)).then(|| by_cell(py, (rows, cols), cost)).transpose()
    }

    /// Empty if there are none.
    fn heights<'py>(&self, py: Python<'py>) -> Result<Table<'py, f64>> {
        let grid = self.snapshot();
        let heights = grid.heights().unwrap_or_default();
        Ok(table(py, grid.cols(), collect(heights.len(), heights.iter().copied())?))
    }

    /// Empty if there are none.
    fn kinds<'py>(&self, py: Python<'py>) -> Result<Table<'py, u8>> {
        let grid = self.snapshot();
        let kinds = grid.kinds().unwrap_or_default();
        Ok(table(py, grid.cols(), collect(kinds.len(), kinds.iter().copied())?))
    }

    #[staticmethod]
    fn kind_of(character: &Bound<'_, PyAny>) -> Option<u8> {
        options::kind(character)
    }

    fn edge_costs<'py>(&self, py: Python<'py>) -> Result<Vec<(Offset, Table<'py, f64>)>> {
        let grid = self.snapshot();
        let given = Direction::ALL.into_iter().filter_map(|way| Some((way, grid.edge_costs(way)?)));
        given
            .map(|(way, costs)| {
                Ok((way.offset(), table(py, grid.cols(), collect(costs.len(), costs)?)))
            })
            .collect()
    }

    fn edges<'py>(&self, py: Python<'py>) -> Result<Edges<'py>> {
        let grid = self.snapshot();
        let edges = collect(grid.edges().count(), grid.edges())?;
        Ok((
            cell_table(py, edges.iter().map(|edge| edge.0))?,
            cell_table(py, edges.iter().map(|edge| edge.1))?,
            PyArray1::from_vec(py, collect(edges.len(), edges.iter().map(|edge| edge.2))?),
        ))
    }

    fn clearance<'py>(&self, py: Python<'py>) -> Result<Table<'py, f64>> {
        let grid = self.snapshot();
        Ok(table(
            py,
            grid.cols(),
            interrupt::detached(py, || Ok(grid.clearance_until(interrupt::interrupted)?))?,
        ))
    }

    fn sees(&self, from: (usize, usize), to: (usize, usize)) -> Result<bool> {
        Ok(self.snapshot().sees(from.into(), to.into())?)
    }

    fn sees_each<'py>(
        &self,
        py: Python<'py>,
        pairs: batch::Pairs,
    ) -> Result<Bound<'py, PyArray1<bool>>> {
        let (grid, (from, to)) = (self.snapshot(), pairs);
        let seen =
            from.as_ref().iter().zip(to.as_ref()).map(|(&from, &to)| Ok(grid.sees(from, to)?));
        Ok(PyArray1::from_vec(py, interrupt::detached(py, || try_collect(seen))?))
    }

    /// 1 for each cell that any of the viewers has in view.
    fn visible<'py>(&self, py: Python<'py>, viewers: Cells, radius: f64) -> Result<Table<'py, u8>> {
        let grid = self.snapshot();
        let mask = interrupt::detached(py, || {
            let mut mask = leewave::memory::zeroed(grid.rows() * grid.cols())?;
            for &viewer in viewers.as_ref() {
                grid.visible(viewer, radius)?.mark(&mut mask, grid.cols());
                interrupt::check()?;
            }
            Ok(mask)
        })?;
        Ok(table(py, grid.cols(), mask))
    }

    fn cost_at<'py>(&self, py: Python<'py>, cells: Cells) -> Result<Bound<'py, PyAny>> {
        let grid = self.snapshot();
        cells.read(py, |cell| {
            grid.shape().check(cell)?;
            Ok(batch::or_infinity(grid.cost(cell)))
        })
    }

    fn equals(&self, py: Python<'_>, other: &Self) -> bool {
        py.detach(|| self.snapshot() == other.snapshot())
    }

    /// A grid that starts out as this one, and that later edits leave alone.
    fn copy(&self) -> Self {
        Self { shared: self.shared.clone(), sources: self.sources.clone() }
    }

    fn set_wall(&self, py: Python<'_>, cells: Cells, wall: bool) -> Result<()> {
        edits::walls(py, &self.shared, cells.as_ref(), wall)
    }

    fn set_cost(
        &self,
        py: Python<'_>,
        cells: Cells,
        costs: PyReadonlyArray1<'_, f64>,
    ) -> Result<()> {
        edits::costs(py, &self.shared, cells.as_ref(), items(&costs)?)
    }

    fn set_height(
        &self,
        py: Python<'_>,
        cells: Cells,
        heights: PyReadonlyArray1<'_, f64>,
    ) -> Result<()> {
        edits::values(
            py,
            &self.shared,
            (cells.as_ref(), items(&heights)?),
            leewave::Grid::set_height,
        )
    }

    fn set_kind(
        &self,
        py: Python<'_>,
        cells: Cells,
        kinds: PyReadonlyArray1<'_, u8>,
    ) -> Result<()> {
        edits::values(py, &self.shared, (cells.as_ref(), items(&kinds)?), leewave::Grid::set_kind)
    }

    fn set_edges(
        &self,
        py: Python<'_>,
        pairs: batch::Pairs,
        costs: Option<PyReadonlyArray1<'_, f64>>,
        both_ways: bool,
    ) -> Result<()> {
        let costs = costs.as_ref().map(items).transpose()?;
        edits::edges(py, &self.shared, [pairs.0.as_ref(), pairs.1.as_ref()], costs, both_ways)
    }

    fn path(
        &self,
        py: Python<'_>,
        start: Cells,
        goal: Cells,
        options: &Keywords<'_>,
    ) -> Result<Answer> {
        let (grid, options) = (self.snapshot(), &options::parse(options)?);
        Ok(answer(search(py, |searcher| searcher.path(&grid, start, goal, options))?))
    }

    fn paths(
        &self,
        py: Python<'_>,
        pairs: batch::Pairs,
        options: &Keywords<'_>,
    ) -> Result<Vec<Answer>> {
        let (grid, options) = (self.snapshot(), &options::parse(options)?);
        batch::paths(py, options, &pairs, |searcher, start, goal, options| {
            searcher.path(&grid, start, goal, options)
        })
    }

    fn costs_to<'py>(
        &self,
        py: Python<'py>,
        start: Cells,
        goals: Cells,
        options: &Keywords<'_>,
    ) -> Result<Bound<'py, PyArray1<f64>>> {
        let (grid, options) = (self.snapshot(), &options::parse(options)?);
        let costs = search(py, |searcher| searcher.costs(&grid, start, goals, options))?;
        Ok(PyArray1::from_vec(py, collect(costs.len(), costs.into_iter().map(batch::or_infinity))?))
    }

    fn nearest_goals<'py>(
        &self,
        py: Python<'py>,
        start: Cells,
        goals: Cells,
        options: &Keywords<'_>,
    ) -> Result<Table<'py, i64>> {
        let (grid, options) = (self.snapshot(), &options::parse(options)?);
        cell_table(
            py,
            search(py, |searcher| searcher.nearest_goals(&grid, start, goals, options))?
                .into_iter(),
        )
    }

    fn all_cheapest<'py>(
        &self,
        py: Python<'py>,
        start: Cells,
        goal: Cells,
        options: &Keywords<'_>,
    ) -> Result<Table<'py, i64>> {
        let (grid, options) = (self.snapshot(), &options::parse(options)?);
        let cells = search(py, |searcher| searcher.all_cheapest(&grid, start, goal, options))?;
        cell_table(py, cells.into_iter())
    }

    fn bottlenecks<'py>(
        &self,
        py: Python<'py>,
        start: Cells,
        goal: Cells,
        options: &Keywords<'_>,
    ) -> Result<Table<'py, i64>> {
        let (grid, options) = (self.snapshot(), &options::parse(options)?);
        let cells = search(py, |searcher| searcher.bottlenecks(&grid, start, goal, options))?;
        cell_table(py, cells.into_iter())
    }

    fn distances<'py>(
        &self,
        py: Python<'py>,
        pairs: batch::Pairs,
        threads: usize,
        may_index: bool,
        options: &Keywords<'_>,
    ) -> Result<Bound<'py, PyArray1<f64>>> {
        let method = if may_index { batch::Method::Planned } else { batch::Method::Search };
        batch::costs(py, &self.snapshot(), &options::parse(options)?, &pairs, threads, method)
    }

    fn matrix<'py>(
        &self,
        py: Python<'py>,
        starts: Cells,
        goals: Cells,
        threads: usize,
        options: &Keywords<'_>,
    ) -> Result<Bound<'py, PyArray1<f64>>> {
        batch::matrix(py, &self.snapshot(), &options::parse(options)?, &(starts, goals), threads)
    }

    fn components<'py>(&self, py: Python<'py>, options: &Keywords<'_>) -> Result<Table<'py, i32>> {
        let (grid, options) = (self.snapshot(), options::movement(options)?);
        let components = interrupt::detached(py, || Ok(grid.components(&options)?))?;
        by_cell(py, self.shape(), |cell| {
            components.of(cell).ok().flatten().map_or(-1, |label| label as i32)
        })
    }
}
