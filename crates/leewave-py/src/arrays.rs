//! Cells and tables on their way in and out.

use leewave::Cell;
use numpy::ndarray::Array2;
use numpy::{
    Element, PyArray1, PyArray2, PyReadonlyArray1, PyReadonlyArray2, PyUntypedArrayMethods,
};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyTuple};

use crate::errors::Result;
use crate::interrupt;

/// So many items take some milliseconds to collect.
const BETWEEN_POLLS: usize = 1 << 22;

pub(crate) type Table<'py, T> = Bound<'py, PyArray2<T>>;

/// A `(row, col)` tuple, or an `(N, 2)` array of `int64`. Neither holds a negative number.
pub(crate) enum Cells {
    One(Cell),
    Many(Vec<Cell>),
}

impl<'py> FromPyObject<'_, 'py> for Cells {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if object.is_instance_of::<PyTuple>() {
            return object.extract().map(|(row, col)| Self::One(Cell::new(row, col)));
        }
        let array: PyReadonlyArray2<'_, i64> = object.extract()?;
        let pairs = flat(&array)?.2.as_chunks().0.iter();
        Ok(Self::Many(collect(
            pairs.len(),
            pairs.map(|&[row, col]| Cell::new(row as usize, col as usize)),
        )?))
    }
}

impl AsRef<[Cell]> for Cells {
    fn as_ref(&self) -> &[Cell] {
        match self {
            Self::One(cell) => cell.as_ref(),
            Self::Many(cells) => cells,
        }
    }
}

impl From<Cells> for Vec<Cell> {
    fn from(cells: Cells) -> Self {
        match cells {
            Cells::One(cell) => vec![cell],
            Cells::Many(cells) => cells,
        }
    }
}

impl Cells {
    /// A float for one cell, or an array of them for a list.
    pub fn read<'py>(
        &self,
        py: Python<'py>,
        value: impl Fn(Cell) -> Result<f64>,
    ) -> Result<Bound<'py, PyAny>> {
        match self {
            Self::One(cell) => Ok(PyFloat::new(py, value(*cell)?).into_any()),
            Self::Many(cells) => {
                let values = try_collect(cells.iter().map(|&cell| value(cell)))?;
                Ok(PyArray1::from_vec(py, values).into_any())
            }
        }
    }
}

pub(crate) fn pair(cell: Cell) -> (usize, usize) {
    (cell.row, cell.col)
}

/// The rows, the columns and the row-major items of an array.
pub(crate) fn flat<'a, T: Element>(
    array: &'a PyReadonlyArray2<'_, T>,
) -> Result<(usize, usize, &'a [T])> {
    match array.as_slice() {
        Ok(items) if array.is_c_contiguous() => Ok((array.shape()[0], array.shape()[1], items)),
        _ => Err(PyValueError::new_err("the array must be aligned and row-major").into()),
    }
}

pub(crate) fn items<'a, T: Element>(list: &'a PyReadonlyArray1<'_, T>) -> Result<&'a [T]> {
    Ok(list.as_slice().map_err(PyErr::from)?)
}

/// Collects `len` items, or raises `MemoryError`. If it is [watched](interrupt::watched), Ctrl-C
/// stops it.
pub(crate) fn collect<T>(len: usize, mut items: impl Iterator<Item = T>) -> Result<Vec<T>> {
    let mut collected = leewave::memory::with_capacity(len)?;
    for _ in 0..len / BETWEEN_POLLS {
        collected.extend(items.by_ref().take(BETWEEN_POLLS));
        interrupt::check()?;
    }
    collected.extend(items);
    Ok(collected)
}

/// As [`collect`], up to the first error.
pub(crate) fn try_collect<T>(items: impl ExactSizeIterator<Item = Result<T>>) -> Result<Vec<T>> {
    let mut collected = leewave::memory::with_capacity(items.len())?;
    for (at, item) in items.enumerate() {
        // An item may take less time than a look at the clock.
        if at % 1024 == 1023 {
            interrupt::check()?;
        }
        collected.push(item?);
    }
    Ok(collected)
}

/// An array of `cols` columns that takes over `items` without a copy.
pub(crate) fn table<T: Element>(py: Python<'_>, cols: usize, items: Vec<T>) -> Table<'_, T> {
    let array =
        Array2::from_shape_vec((items.len() / cols, cols), items).expect("the rows are whole");
    PyArray2::from_owned_array(py, array)
}

/// A value for every cell of a grid.
pub(crate) fn by_cell<'py, T: Element>(
    py: Python<'py>,
    (rows, cols): (usize, usize),
    value: impl Fn(Cell) -> T + Sync,
) -> Result<Table<'py, T>> {
    let cells = (0..rows).flat_map(|row| (0..cols).map(move |col| Cell::new(row, col)));
    Ok(table(py, cols, interrupt::detached(py, || collect(rows * cols, cells.map(&value)))?))
}

/// An `(N, 2)` array.
pub(crate) fn cell_table(
    py: Python<'_>,
    cells: impl ExactSizeIterator<Item = Cell>,
) -> Result<Table<'_, i64>> {
    let pairs = collect(cells.len(), cells.map(|cell| [cell.row as i64, cell.col as i64]))?;
    Ok(table(py, 2, pairs.into_flattened()))
}
