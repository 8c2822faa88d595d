//! Lee's wave, the growing shark and random maps.

use leewave::forage::Board;
use leewave::generate;
use leewave_draw::Scene;
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::arrays::{Cells, Table, collect, flat, pair, png, table};
use crate::errors::Result;
use crate::grid::Grid;
use crate::path::{Answer, answer};
use crate::shared::Signals;

#[pyclass(frozen, module = "leewave._native")]
pub(crate) struct Lee(leewave::Lee);

#[pymethods]
impl Lee {
    #[staticmethod]
    fn spread(py: Python<'_>, grid: &Grid, start: Cells, goal: Cells) -> Result<Self> {
        Ok(Self(py.detach(|| leewave::Lee::new(&grid.snapshot(), start, goal))?))
    }

    fn labels<'py>(&self, py: Python<'py>, grid: &Grid) -> Result<Table<'py, i32>> {
        let labels = self.0.labels();
        Ok(table(py, grid.shape().1, collect(labels.len(), labels.iter().copied())?))
    }

    fn answer(&self) -> Answer {
        answer(self.0.outcome().clone())
    }

    fn png<'py>(&self, py: Python<'py>, grid: &Grid) -> Result<Bound<'py, PyBytes>> {
        png(py, &Scene::lee(&grid.snapshot(), &self.0))
    }
}

/// One row for each meal: row, column, steps, size and time.
#[pyfunction]
pub(crate) fn forage<'py>(
    py: Python<'py>,
    numbers: PyReadonlyArray2<'py, u32>,
    start_size: u32,
) -> Result<Table<'py, i64>> {
    const MEALS_BETWEEN_LOOKS: usize = 256;
    let (rows, cols, numbers) = flat(&numbers)?;
    let board = Board::from_numbers(rows, cols, numbers)?;
    let meals = py.detach(|| -> Result<_> {
        let fish = board.numbers().iter().filter(|&&number| number != 0).count();
        let (mut meals, mut signals) = (collect(fish, std::iter::empty())?, Signals::new());
        for meal in board.meals(start_size)? {
            let (row, col) = pair(meal.cell);
            meals.push([
                row as i64,
                col as i64,
                meal.steps as i64,
                i64::from(meal.size),
                meal.time as i64,
            ]);
            if meals.len().is_multiple_of(MEALS_BETWEEN_LOOKS) {
                signals.check()?;
            }
        }
        meals.shrink_to_fit();
        Ok(meals)
    })?;
    Ok(table(py, 5, meals.into_flattened()))
}

pub(crate) fn board_table<'py>(py: Python<'py>, board: &Board) -> Result<Table<'py, u32>> {
    Ok(table(py, board.cols(), collect(board.numbers().len(), board.numbers().iter().copied())?))
}

#[pyfunction]
pub(crate) fn random_field(
    py: Python<'_>,
    shape: (usize, usize),
    walls: usize,
    keep_free: Cells,
    seed: u64,
) -> Result<Grid> {
    Ok(py.detach(|| generate::field(shape.0, shape.1, walls, keep_free.as_ref(), seed))?.into())
}

/// The grid, then its start and its goal.
#[pyfunction]
pub(crate) fn random_maze(
    py: Python<'_>,
    shape: (usize, usize),
    seed: u64,
) -> Result<(Grid, [(usize, usize); 2])> {
    let maze = py.detach(|| generate::maze(shape.0, shape.1, seed))?;
    Ok((maze.grid.into(), [maze.start, maze.goal].map(pair)))
}

#[pyfunction]
pub(crate) fn random_board(
    py: Python<'_>,
    shape: (usize, usize),
    fish: usize,
    seed: u64,
) -> Result<Table<'_, u32>> {
    board_table(py, &py.detach(|| generate::board(shape.0, shape.1, fish, seed))?)
}
