//! The shark's life, meal by meal.

use std::iter::FusedIterator;

use super::Board;
use super::shoal::{Prey, Shoal};
use super::wave::Wave;
use crate::Cell;
use crate::error::Result;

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
    shoal: Shoal,
    wave: Wave,
    starved: bool,
}

impl<'b> Meals<'b> {
    pub(super) fn new(board: &'b Board, size: u32) -> Result<Self> {
        let shoal = Shoal::new(board)?;
        Ok(Self {
            board,
            shark: board.shark,
            size,
            eaten_at_this_size: 0,
            time: 0,
            wave: Wave::new(&shoal.fish)?,
            shoal,
            starved: false,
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

    #[inline]
    fn hunt(&mut self) -> Option<Prey> {
        // Nothing stands in the way of the nearest fish of all, so most meals need no search.
        let (steps, cell) = self.shoal.nearest(self.shark)?;
        if self.size > self.shoal.size_bound || self.board.fish(cell) < Some(self.size) {
            return Some((steps, cell));
        }
        if self.starved {
            return None;
        }
        let prey = self.wave.hunt(self.board, &self.shoal.fish, self.shark, self.size);
        self.starved = prey.is_none();
        prey
    }
}

impl Iterator for Meals<'_> {
    type Item = Meal;

    #[inline]
    fn next(&mut self) -> Option<Meal> {
        let (steps, cell) = self.hunt()?;
        self.shoal.remove(cell);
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
