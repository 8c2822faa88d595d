//! The shark's life, meal by meal.

use std::iter::FusedIterator;

use super::Board;
use crate::error::Result;
use crate::{Cell, Grid, Moves, Path, memory};

/// One fish eaten.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Meal {
    /// Where the fish was.
    pub cell: Cell,
    /// The moves from the meal before, or from the start.
    pub steps: usize,
    /// The shark's size after this meal.
    pub size: u32,
    /// The moves since the start.
    pub time: u64,
}

/// The meals in order, each found when it is asked for. [`Board::meals`] makes one.
pub struct Meals<'b> {
    board: &'b Board,
    shark: Cell,
    size: u32,
    eaten_at_this_size: u32,
    time: u64,
    /// Where the shark set out from for its latest meal, and its size then.
    latest_hunt: Option<(Cell, u32)>,
    eaten: Vec<bool>,
    stamps: Vec<u32>,
    stamp: u32,
}

impl<'b> Meals<'b> {
    pub(super) fn new(board: &'b Board, size: u32) -> Result<Self> {
        let cells = board.numbers.len();
        Ok(Self {
            board,
            shark: board.shark,
            size,
            eaten_at_this_size: 0,
            time: 0,
            latest_hunt: None,
            eaten: memory::zeroed(cells)?,
            stamps: memory::zeroed(cells)?,
            stamp: 0,
        })
    }

    /// The shark's size after the meals so far.
    pub fn size(&self) -> u32 {
        self.size
    }

    /// The moves made so far. Once the meals have run out, this is the puzzle's answer.
    pub fn time(&self) -> u64 {
        self.time
    }

    /// A shortest way to the latest meal from where the shark was before it, or `None` before the
    /// first meal.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`](crate::Error::OutOfMemory).
    pub fn route(&mut self) -> Result<Option<Path>> {
        let Some((from, size)) = self.latest_hunt else { return Ok(None) };
        let board = self.board;
        let grid = Grid::from_fn(board.rows, board.cols, |cell| board.fish(cell) > Some(size))?;
        Ok(grid.path(from, self.shark)?.found())
    }

    fn nearest_fish(&mut self) -> Option<(Cell, usize)> {
        let board = self.board;
        let at = |cell: Cell| cell.row * board.cols + cell.col;
        self.stamp = self.stamp.wrapping_add(1);
        self.stamps[at(self.shark)] = self.stamp;
        let (mut ring, mut steps) = (vec![self.shark], 0);
        while !ring.is_empty() {
            let edible = |&cell: &Cell| {
                !self.eaten[at(cell)] && board.fish(cell).is_some_and(|fish| fish < self.size)
            };
            if let Some(cell) = ring.iter().copied().filter(edible).min() {
                return Some((cell, steps));
            }
            for cell in std::mem::take(&mut ring) {
                for next in Moves::Four.directions().iter().map(|&way| cell.step(way)) {
                    if next.row < board.rows
                        && next.col < board.cols
                        && board.fish(next) <= Some(self.size)
                        && std::mem::replace(&mut self.stamps[at(next)], self.stamp) != self.stamp
                    {
                        ring.push(next);
                    }
                }
            }
            steps += 1;
        }
        None
    }
}

impl Iterator for Meals<'_> {
    type Item = Meal;

    fn next(&mut self) -> Option<Meal> {
        let (cell, steps) = self.nearest_fish()?;
        self.eaten[cell.row * self.board.cols + cell.col] = true;
        self.latest_hunt = Some((self.shark, self.size));
        self.shark = cell;
        self.time += steps as u64;
        self.eaten_at_this_size += 1;
        if self.eaten_at_this_size == self.size {
            (self.size, self.eaten_at_this_size) = (self.size + 1, 0);
        }
        Some(Meal { cell, steps, size: self.size, time: self.time })
    }
}

impl FusedIterator for Meals<'_> {}
