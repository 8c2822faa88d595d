//! Lee's wave, the growing shark and random maps.

use leewave::Cell;
use leewave::forage::Board;
use leewave::generate::{self, Neighbours, Solvable};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

use crate::arrays::{Cells, Table, collect, flat, pair, table};
use crate::errors::Result;
use crate::grid::Grid;
use crate::interrupt::{self, Signals};
use crate::path::{Answer, answer};

const MEALS_BETWEEN_LOOKS: usize = 256;

#[pyclass(frozen, module = "leewave._native")]
pub(crate) struct Lee {
    pub lee: leewave::Lee,
    pub starts: Vec<Cell>,
    pub goals: Vec<Cell>,
    /// For the pupil, on a worksheet.
    pub instructions: String,
}

#[pymethods]
impl Lee {
    #[staticmethod]
    fn spread(
        py: Python<'_>,
        grid: &Grid,
        start: Cells,
        goal: Cells,
        moves: Option<&str>,
        corners: &str,
    ) -> Result<Self> {
        let (starts, goals) = (start.as_ref().to_vec(), goal.as_ref().to_vec());
        let mut options =
            leewave::Options::new().corners(corners.parse()?).interrupt(interrupt::interrupted);
        options.movement.moves = moves.map(str::parse).transpose()?;
        let lee = interrupt::detached(py, || {
            Ok(leewave::Lee::new(&grid.snapshot(), &starts, &goals, &options)?)
        })?;
        let instructions = leewave_draw::instructions(&grid.snapshot(), &options);
        Ok(Self { lee, starts, goals, instructions })
    }

    fn labels<'py>(&self, py: Python<'py>, grid: &Grid) -> Result<Table<'py, i32>> {
        let labels = self.lee.labels();
        Ok(table(py, grid.shape().1, collect(labels.len(), labels.iter().copied())?))
    }

    fn answer(&self) -> Answer {
        answer(self.lee.outcome().clone())
    }
}

/// One row for each meal: row, column, steps, size and time.
#[pyfunction]
pub(crate) fn forage<'py>(
    py: Python<'py>,
    numbers: PyReadonlyArray2<'py, u32>,
    start_size: u32,
) -> Result<Table<'py, i64>> {
    let (rows, cols, numbers) = flat(&numbers)?;
    let board = Board::from_numbers(rows, cols, numbers)?;
    let meals = py.detach(|| -> Result<_> {
        let fish = board.numbers().iter().filter(|&&number| number != 0).count();
        let (mut meals, mut signals) = (leewave::memory::with_capacity(fish)?, Signals::new());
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

/// One row for each fish that tied: the meal, counted from 0, the row and the column.
#[pyfunction]
pub(crate) fn forage_ties<'py>(
    py: Python<'py>,
    numbers: PyReadonlyArray2<'py, u32>,
    start_size: u32,
) -> Result<Table<'py, i64>> {
    let (rows, cols, numbers) = flat(&numbers)?;
    let board = Board::from_numbers(rows, cols, numbers)?;
    let ties = py.detach(|| -> Result<_> {
        let (mut all, mut signals) = (Vec::new(), Signals::new());
        for (meal, (_, ties)) in board.meals(start_size)?.with_ties().enumerate() {
            all.extend(ties.iter().flat_map(|cell| [meal, cell.row, cell.col].map(|at| at as i64)));
            if meal.is_multiple_of(MEALS_BETWEEN_LOOKS) {
                signals.check()?;
            }
        }
        Ok(all)
    })?;
    Ok(table(py, 3, ties))
}

pub(crate) fn board_table<'py>(py: Python<'py>, board: &Board) -> Result<Table<'py, u32>> {
    Ok(table(py, board.cols(), collect(board.numbers().len(), board.numbers().iter().copied())?))
}

/// The grid, then its start and its goal.
#[pyfunction]
pub(crate) fn random_field(
    py: Python<'_>,
    shape: (usize, usize),
    walls: usize,
    seed: u64,
    solvable: bool,
    hex: Option<&str>,
) -> Result<(Grid, [(usize, usize); 2])> {
    let ((rows, cols), hex) = (shape, hex.map(str::parse).transpose()?);
    let ends = [Cell::new(rows - 1, 0), Cell::new(0, cols - 1)];
    let grid = py.detach(|| {
        if solvable {
            let neighbours = Neighbours::of(hex, None, Default::default());
            return Solvable::new(rows, cols, &ends[..1], &ends[1..], neighbours)?
                .field(walls, seed);
        }
        let grid = generate::field(rows, cols, walls, &ends, seed)?;
        hex.into_iter().try_fold(grid, leewave::Grid::with_hex)
    })?;
    Ok((grid.into(), ends.map(pair)))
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
