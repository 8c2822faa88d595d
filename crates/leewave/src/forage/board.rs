//! A shark and its fish.

use std::fmt;

use crate::error::{Error, Result};
use crate::grid::check_length;
use crate::util::memory;
use crate::{Cell, Grid};

/// The number that marks the shark.
pub(crate) const SHARK: u32 = 9;

/// A shark and its fish, before the first meal.
#[derive(Clone, PartialEq, Eq)]
pub struct Board {
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) numbers: Vec<u32>,
    pub(super) shark: Cell,
}

impl Board {
    /// A board from row-major numbers: 0 is empty, 9 the shark, any other a fish of that size.
    ///
    /// # Errors
    /// [`Error::NoShark`] or [`Error::TwoSharks`]; [`Error::WrongLength`] unless there is one
    /// number a cell; and those of a [`Grid`] of this size.
    pub fn from_numbers(rows: usize, cols: usize, numbers: &[u32]) -> Result<Self> {
        Self::from_vec(rows, cols, memory::copy(numbers)?)
    }

    pub(crate) fn from_vec(rows: usize, cols: usize, numbers: Vec<u32>) -> Result<Self> {
        check_length(Grid::check_size(rows, cols)?, numbers.len())?;
        let mut sharks = (numbers.iter().enumerate())
            .filter(|&(_, &number)| number == SHARK)
            .map(|(at, _)| Cell::new(at / cols, at % cols));
        match (sharks.next(), sharks.next()) {
            (Some(shark), None) => Ok(Self { rows, cols, numbers, shark }),
            (Some(first), Some(second)) => Err(Error::TwoSharks { first, second }),
            (None, _) => Err(Error::NoShark),
        }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Where the shark starts.
    pub fn shark(&self) -> Cell {
        self.shark
    }

    /// The size of the fish at `cell`; `None` if there is none or the cell is off the board.
    pub fn fish(&self, cell: Cell) -> Option<u32> {
        (cell.row < self.rows && cell.col < self.cols)
            .then(|| self.numbers[cell.row * self.cols + cell.col])
            .filter(|&number| number != 0 && number != SHARK)
    }

    /// The board as [`from_numbers`](Self::from_numbers) takes it.
    pub fn numbers(&self) -> &[u32] {
        &self.numbers
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board")
            .field("rows", &self.rows)
            .field("cols", &self.cols)
            .field("shark", &self.shark)
            .finish_non_exhaustive()
    }
}
