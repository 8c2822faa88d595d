//! Distance fields.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};

use leewave::{Cell, Values};
use numpy::{PyReadonlyArray1, PyReadonlyArray2};
use pyo3::exceptions::{PyNotImplementedError, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{Cells, Table, cell_table, collect, flat, items, table, try_collect};
use crate::errors::Result;
use crate::grid::Grid;
use crate::interrupt::detached;
use crate::options::{self, Keywords};
use crate::path::Path;
use crate::shared::{Shared, search};

#[pyclass(frozen, module = "leewave._native")]
pub(crate) struct Field {
    shared: Shared<leewave::Field>,
    /// The thread that is in the middle of a repair, which holds the lock.
    repairer: Mutex<Option<ThreadId>>,
}

impl Field {
    fn new(field: leewave::Field) -> Self {
        Self { shared: Shared::new(field), repairer: Mutex::default() }
    }

    /// Other threads wait for a repair to end. A signal's handler that interrupts one cannot.
    pub fn snapshot(&self) -> Result<Arc<leewave::Field>> {
        if self.repairer().is_some_and(|id| id == thread::current().id()) {
            let problem = "a signal's handler cannot use a field while it is being repaired";
            return Err(PyRuntimeError::new_err(problem).into());
        }
        Ok(self.shared.snapshot())
    }

    fn repairer(&self) -> MutexGuard<'_, Option<ThreadId>> {
        self.repairer.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

type Place = (usize, usize);

fn cell((row, col): Place) -> Cell {
    Cell::new(row, col)
}

/// A row of an array of cells, with -1 for none.
fn numbers(cell: Option<Cell>) -> [i64; 2] {
    cell.map_or([-1; 2], |cell| [cell.row as i64, cell.col as i64])
}

#[pymethods]
impl Field {
    #[staticmethod]
    fn spread(
        py: Python<'_>,
        grid: &Grid,
        ends: Cells,
        toward: bool,
        values: Option<PyReadonlyArray1<'_, f64>>,
        options: &Keywords<'_>,
    ) -> Result<Self> {
        let (grid, options, ends) = (grid.snapshot(), &options::parse(options)?, ends.as_ref());
        let values = values.as_ref().map(items).transpose()?;
        let value = |at: usize| values.and_then(|all| all.get(at)).copied().unwrap_or_default();
        let ends = collect(ends.len(), ends.iter().enumerate().map(|(at, &end)| (end, value(at))))?;
        Ok(Self::new(search(py, |searcher| match toward {
            true => searcher.field_to_valued(&grid, &ends, options),
            false => searcher.field_valued(&grid, &ends, options),
        })?))
    }

    fn flee(&self, py: Python<'_>, grid: &Grid, factor: f64) -> Result<Self> {
        let (grid, field) = (grid.snapshot(), self.snapshot()?);
        Ok(Self::new(search(py, |searcher| searcher.flee(&grid, &field, factor))?))
    }

    fn repair(&self, py: Python<'_>, grid: &Grid) -> Result<()> {
        let grid = grid.snapshot();
        // A field whose values are lent would be copied for nothing.
        if self.snapshot()?.is_current(&grid) {
            return Ok(());
        }
        search(py, |searcher| {
            self.shared.edit(|field| {
                *self.repairer() = Some(thread::current().id());
                let result = searcher.repair(&grid, field);
                *self.repairer() = None;
                Ok(result?)
            })
        })
    }

    fn is_current(&self, grid: &Grid) -> Result<bool> {
        Ok(self.snapshot()?.is_current(&grid.snapshot()))
    }

    fn is_approximate(&self) -> Result<bool> {
        Ok(self.snapshot()?.is_approximate())
    }

    fn values(&self) -> Result<View> {
        self.snapshot().map(View)
    }

    fn floats<'py>(&self, py: Python<'py>) -> Result<Table<'py, f64>> {
        let field = self.snapshot()?;
        let widen = |&cost| if cost == u32::MAX { f64::INFINITY } else { f64::from(cost) };
        let floats = detached(py, || match field.values()? {
            Values::U32(costs) => collect(costs.len(), costs.iter().map(widen)),
            Values::F64(costs) => collect(costs.len(), costs.iter().copied()),
            _ => Err(unknown_values().into()),
        });
        Ok(table(py, field.cols(), floats?))
    }

    /// The number of reachable cells and the highest cost among them.
    fn extent(&self) -> Result<(usize, Option<f64>)> {
        let field = self.snapshot()?;
        Ok((field.reachable(), field.max()))
    }

    fn cells<'py>(&self, py: Python<'py>) -> Result<Table<'py, i64>> {
        let field = self.snapshot()?;
        let cells = field.iter().map(|(cell, _)| numbers(Some(cell)));
        Ok(table(py, 2, detached(py, || collect(field.reachable(), cells))?.into_flattened()))
    }

    fn cost_at<'py>(
        &self,
        py: Python<'py>,
        grid: &Grid,
        cells: Cells,
    ) -> Result<Bound<'py, PyAny>> {
        let (grid, field) = (grid.snapshot(), self.snapshot()?);
        cells.read(py, |cell| Ok(field.cost(&grid, cell)?.unwrap_or(f64::INFINITY)))
    }

    fn nearest<'py>(&self, py: Python<'py>, grid: &Grid, cells: Cells) -> Result<Table<'py, i64>> {
        let (grid, field) = (grid.snapshot(), self.snapshot()?);
        let nearest = |&cell: &Cell| Ok(numbers(field.nearest(&grid, cell)?));
        let found = detached(py, || try_collect(cells.as_ref().iter().map(nearest)))?;
        Ok(table(py, 2, found.into_flattened()))
    }

    fn nearest_all<'py>(&self, py: Python<'py>, grid: &Grid) -> Result<Table<'py, i64>> {
        let found = detached(py, || {
            let all = self.snapshot()?.nearest_all(&grid.snapshot())?;
            collect(all.len(), all.into_iter().map(numbers))
        })?;
        Ok(table(py, 2, found.into_flattened()))
    }

    /// For every cell, the least label of its nearest `ends`, or `u32::MAX`.
    fn nearest_labels<'py>(
        &self,
        py: Python<'py>,
        grid: &Grid,
        ends: Cells,
        labels: Vec<u32>,
    ) -> Result<Table<'py, u32>> {
        let (grid, field) = (grid.snapshot(), self.snapshot()?);
        let labels = detached(py, || {
            let mut known = collect(labels.len(), ends.as_ref().iter().copied().zip(labels))?;
            known.sort_unstable();
            let find = |end| known.get(known.partition_point(|it| it.0 < end));
            Ok(field.nearest_labels(&grid, |end| find(end).map_or(0, |it| it.1))?)
        })?;
        Ok(table(py, field.cols(), labels))
    }

    fn next_cells<'py>(&self, py: Python<'py>, grid: &Grid) -> Result<Table<'py, i64>> {
        let (grid, field) = (grid.snapshot(), self.snapshot()?);
        let own = |at: usize| Some(Cell::new(at / field.cols(), at % field.cols()));
        let found = detached(py, || {
            let all = field.next_cells(&grid)?.into_iter().enumerate();
            collect(all.len(), all.map(|(at, next)| numbers(next.or_else(|| own(at)))))
        })?;
        Ok(table(py, 2, found.into_flattened()))
    }

    fn path(&self, py: Python<'_>, grid: &Grid, place: Place) -> Result<Option<Path>> {
        detached(py, || Ok(self.snapshot()?.path(&grid.snapshot(), cell(place))?.map(Path)))
    }

    fn next_steps<'py>(
        &self,
        py: Python<'py>,
        grid: &Grid,
        place: Place,
    ) -> Result<Table<'py, i64>> {
        cell_table(py, self.snapshot()?.next_steps(&grid.snapshot(), cell(place))?.into_iter())
    }

    fn direction<'py>(
        &self,
        py: Python<'py>,
        grid: &Grid,
        positions: PyReadonlyArray2<'_, f64>,
    ) -> Result<Table<'py, f64>> {
        let positions = flat(&positions)?.2.as_chunks().0;
        let positions = collect(positions.len(), positions.iter().copied())?;
        let ways = detached(py, || -> Result<_> {
            Ok(self.snapshot()?.direction(&grid.snapshot(), &positions)?)
        });
        Ok(table(py, 2, ways?.into_flattened()))
    }

    /// One row of two offsets for each cell.
    fn flow<'py>(&self, py: Python<'py>, grid: &Grid) -> Result<Table<'py, i8>> {
        let offsets = detached(py, || {
            let flow = self.snapshot()?.flow(&grid.snapshot())?;
            let offsets = flow.iter().map(|way| way.map_or((0, 0), |way| way.offset()));
            collect(flow.len(), offsets.map(|(down, right)| [down as i8, right as i8]))
        });
        Ok(table(py, 2, offsets?.into_flattened()))
    }
}

fn unknown_values() -> PyErr {
    PyNotImplementedError::new_err("the field's values have a type that NumPy is not told of")
}

/// Lends a field's values to NumPy. An array keeps this as its base, and a snapshot is never
/// written to, so the address holds for as long as the array lives.
#[pyclass(frozen, module = "leewave._native")]
pub(crate) struct View(Arc<leewave::Field>);

#[pymethods]
impl View {
    #[getter]
    fn __array_interface__<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyDict>> {
        let (address, item) = match self.0.values()? {
            Values::U32(costs) => (costs.as_ptr().expose_provenance(), "u4"),
            Values::F64(costs) => (costs.as_ptr().expose_provenance(), "f8"),
            _ => return Err(unknown_values().into()),
        };
        let (order, read_only) = (if cfg!(target_endian = "big") { '>' } else { '<' }, true);
        let interface = PyDict::new(py);
        interface.set_item("version", 3)?;
        interface.set_item("shape", (self.0.rows(), self.0.cols()))?;
        interface.set_item("typestr", format!("{order}{item}"))?;
        interface.set_item("data", (address, read_only))?;
        Ok(interface)
    }
}
