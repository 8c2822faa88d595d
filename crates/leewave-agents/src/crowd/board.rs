//! What each cell holds during one step, in one byte, so that a whole map stays in the cache.

use leewave::{Cell, Grid};

use super::Group;
use super::strays::Strays;
use crate::diagonals::Diagonals;
use crate::error::Result;
use crate::memory;

const EMPTY: u8 = 0;
/// An agent that has not moved, and one that a search has seen as well.
const STANDING: u8 = 1;
const SEEN: u8 = 2;
const BLOCKED: u8 = 3;

/// An agent that has made this move. Its direction is enough to tell which diagonals it crosses.
#[inline]
fn arrival(from: Cell, to: Cell) -> u8 {
    let sign = |from: usize, to: usize| u8::from(from < to) + u8::from(from <= to);
    BLOCKED + 1 + 3 * sign(from.row, to.row) + sign(from.col, to.col)
}

#[derive(Default)]
pub(super) struct Board {
    cols: usize,
    diagonals: Diagonals,
    cells: Vec<u8>,
    /// False from `set_up` until `clear`, and so after an error.
    is_clear: bool,
}

impl Board {
    /// Places the agents, and returns those that have no cell of their own.
    pub fn set_up(&mut self, grid: &Grid, groups: &[Group], blocked: &[Cell]) -> Result<Strays> {
        if !self.is_clear || self.cells.len() < grid.rows() * grid.cols() {
            self.cells = memory::zeroed(grid.rows() * grid.cols())?;
        }
        (self.cols, self.diagonals, self.is_clear) = (grid.cols(), Diagonals::of(grid), false);
        let mut strays = Strays::default();
        for (group, (_, positions)) in groups.iter().enumerate() {
            for (member, &cell) in positions.iter().enumerate() {
                if grid.is_free(cell) && self.is_empty(cell) {
                    self.set(cell, STANDING);
                } else {
                    grid.shape().check(cell)?;
                    strays.0.push((group, member));
                }
            }
        }
        for &cell in blocked {
            grid.shape().check(cell)?;
            self.block(cell);
        }
        Ok(strays)
    }

    /// An agent on a blocked cell may leave it, but nobody follows.
    pub fn block(&mut self, cell: Cell) {
        self.set(cell, BLOCKED);
    }

    /// Takes every cell that holds anything, so the cost follows the agents and not the map.
    pub fn clear<'a>(&mut self, filled: impl Iterator<Item = &'a Cell>) {
        filled.for_each(|&cell| self.set(cell, EMPTY));
        self.is_clear = true;
    }

    #[inline]
    pub fn index(&self, cell: Cell) -> usize {
        cell.row * self.cols + cell.col
    }

    #[inline]
    pub fn is_empty(&self, cell: Cell) -> bool {
        self.get(cell) == EMPTY
    }

    /// Whether an agent stands there that can still move, and that no search has seen.
    #[inline]
    pub fn is_unseen(&self, cell: Cell) -> bool {
        self.get(cell) == STANDING
    }

    #[inline]
    pub fn is_seen(&self, cell: Cell) -> bool {
        self.get(cell) == SEEN
    }

    /// For the cell of an agent that has not moved.
    #[inline]
    pub fn set_seen(&mut self, cell: Cell, is_seen: bool) {
        self.change(cell, if is_seen { SEEN } else { STANDING });
    }

    /// Whether the move would cross one that has been made.
    #[inline]
    pub fn is_crossed(&self, from: Cell, to: Cell) -> bool {
        !self.diagonals.is_straight(from, to)
            && self.diagonals.any_crossing(from, to, |from, to| self.get(to) == arrival(from, to))
    }

    /// Whether the move's cell is empty, and it crosses no other.
    #[inline]
    pub fn is_open(&self, from: Cell, to: Cell) -> bool {
        self.is_empty(to) && !self.is_crossed(from, to)
    }

    /// Makes the move if it is open.
    #[inline]
    pub fn try_move(&mut self, from: Cell, to: Cell) -> bool {
        let is_open = self.is_open(from, to);
        if is_open {
            self.change(from, EMPTY);
            self.arrive(from, to);
        }
        is_open
    }

    #[inline]
    pub fn arrive(&mut self, from: Cell, to: Cell) {
        self.set(to, arrival(from, to));
    }

    #[inline]
    fn get(&self, cell: Cell) -> u8 {
        self.cells[self.index(cell)]
    }

    #[inline]
    fn set(&mut self, cell: Cell, content: u8) {
        let index = self.index(cell);
        self.cells[index] = content;
    }

    #[inline]
    fn change(&mut self, cell: Cell, content: u8) {
        if self.get(cell) != BLOCKED {
            self.set(cell, content);
        }
    }
}
