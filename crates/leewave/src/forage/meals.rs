//! The simulation, meal by meal.

use std::cmp::Reverse;
use std::collections::binary_heap::{BinaryHeap, PeekMut};
use std::iter::FusedIterator;

use super::board::Board;
use super::pyramid::{Prey, Pyramid};
use super::search::PreySearch;
use crate::Cell;
use crate::error::{Error, Result};
use crate::util::memory;
use crate::util::sort::Sort;

/// The shark's size at the start of the original puzzle.
pub const START_SIZE: u32 = 2;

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
    pyramid: Pyramid,
    /// Fish taken out of the pyramid, a tile at a time: the last size of shark for which they stay
    /// out, a cell of the tile, and their bits. It has room for every tile.
    aside: BinaryHeap<Reverse<(u32, Cell, u64)>>,
    search: PreySearch,
    starved: bool,
}

impl Board {
    /// The meals of a shark that starts at `start_size`, usually [`START_SIZE`].
    ///
    /// # Errors
    /// [`Error::BadOption`] for a size of 0, or [`Error::OutOfMemory`].
    pub fn meals(&self, start_size: u32) -> Result<Meals<'_>> {
        if start_size == 0 {
            return Err(Error::bad_option("start_size", "must be 1 or more, not 0"));
        }
        let pyramid = Pyramid::new(self)?;
        Ok(Meals {
            board: self,
            shark: self.shark,
            size: start_size,
            eaten_at_this_size: 0,
            time: 0,
            aside: memory::with_capacity(pyramid.fish.words.len())?.into(),
            search: PreySearch::new(&pyramid.fish)?,
            pyramid,
            starved: false,
        })
    }
}

impl Meals<'_> {
    /// The shark's size after the meals so far.
    pub fn size(&self) -> u32 {
        self.size
    }

    /// The moves made so far. Once the meals have run out, this is the puzzle's answer.
    pub fn time(&self) -> u64 {
        self.time
    }

    /// The meals that are left, each with the fish that tied for it: every edible one at its
    /// distance, topmost and then leftmost, so the first is the one eaten. This searches for every
    /// meal, which plain iteration mostly avoids.
    pub fn with_ties(&mut self) -> impl Iterator<Item = (Meal, Vec<Cell>)> {
        std::iter::from_fn(|| {
            let mut ties = Vec::new();
            let prey = self.spread(&mut |tie| ties.push(tie))?;
            ties.order();
            Some((self.eat(prey), ties))
        })
    }

    #[inline]
    fn hunt(&mut self) -> Option<Prey> {
        // A shark that has outgrown every fish finds nothing in its way.
        match self.size > self.pyramid.size_bound {
            true => self.pyramid.nearest(self.shark),
            false => self.hunt_among_bigger_fish(),
        }
    }

    #[inline(never)]
    fn hunt_among_bigger_fish(&mut self) -> Option<Prey> {
        loop {
            let prey @ (steps, cell) = self.pyramid.nearest(self.shark)?;
            if self.board.fish(cell) >= Some(self.size) {
                self.set_aside(cell);
            } else if self.aside.is_empty() || steps == 1 || self.has_direct_way(cell) {
                // No way is shorter than this, and only a fish that is set aside could block it.
                return Some(prey);
            } else {
                return self.spread(&mut |_| ());
            }
        }
    }

    /// Takes the fish that are too big out of the 8×8 tiles round `cell`, until the shark has grown.
    #[cold]
    fn set_aside(&mut self, cell: Cell) {
        let tiles = |at: usize, len: usize| (at / 64 * 64..len).step_by(8).take(8);
        for row in tiles(cell.row, self.board.rows) {
            for corner in tiles(cell.col, self.board.cols).map(|col| Cell::new(row, col)) {
                let (fish, size) = (&self.pyramid.fish, self.size);
                let (too_big, until) = self.search.too_big(self.board, fish, corner, size);
                if too_big != 0 {
                    self.aside.push(Reverse((until, corner, too_big)));
                    self.pyramid.remove_from_tile(corner, too_big);
                }
            }
        }
    }

    fn has_direct_way(&mut self, goal: Cell) -> bool {
        self.search.has_direct_way(self.board, &self.pyramid.fish, [self.shark, goal], self.size)
    }

    /// Finds the next meal by BFS, and calls `tie` for each edible fish at that distance.
    #[inline]
    fn spread(&mut self, tie: &mut impl FnMut(Cell)) -> Option<Prey> {
        if self.starved {
            return None;
        }
        let steps = self.search.hunt(self.board, &self.pyramid.fish, self.shark, self.size);
        let cell = self.search.prey(&self.pyramid.fish, steps).inspect(|&cell| tie(cell)).min();
        self.starved = cell.is_none();
        Some((steps, cell?))
    }

    #[inline]
    fn eat(&mut self, (steps, cell): Prey) -> Meal {
        self.pyramid.remove(cell);
        self.shark = cell;
        self.time += steps as u64;
        self.eaten_at_this_size += 1;
        if self.eaten_at_this_size == self.size {
            self.grow();
        }
        Meal { cell, steps, size: self.size, time: self.time }
    }

    #[cold]
    fn grow(&mut self) {
        (self.size, self.eaten_at_this_size) = (self.size + 1, 0);
        while let Some(first) = self.aside.peek_mut().filter(|first| first.0.0 < self.size) {
            let Reverse((_, cell, fish)) = PeekMut::pop(first);
            self.pyramid.add_to_tile(cell, fish);
        }
    }
}

impl Iterator for Meals<'_> {
    type Item = Meal;

    #[inline]
    fn next(&mut self) -> Option<Meal> {
        let prey = self.hunt()?;
        Some(self.eat(prey))
    }
}

impl FusedIterator for Meals<'_> {}
