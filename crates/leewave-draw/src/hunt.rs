//! The shark's meals, kept so that any second can be shown.

use std::cmp::Ordering;
use std::sync::Mutex;

use leewave::forage::{Board, Meal};
use leewave::{Cell, Grid, Options, Path, Searcher};

use crate::error::{Result, reserve};
use crate::ink::Ink;

/// A whole run of the growing shark, for [`Scene::hunt`](crate::Scene::hunt).
pub struct Hunt<'a> {
    board: &'a Board,
    start_size: u32,
    meals: Vec<Meal>,
    /// For each cell, how many meals come before its own.
    meals_before: Vec<u32>,
    biggest_fish: u32,
    waters: Mutex<Option<Waters>>,
}

/// Where a shark of one size can swim. Meals do not change it: what is eaten was passable.
struct Waters {
    size: u32,
    grid: Grid,
    searcher: Searcher,
}

/// The shark at one second.
#[derive(Clone, Copy)]
pub(crate) struct Shark {
    pub cell: Cell,
    pub size: u32,
    pub meals: usize,
}

impl<'a> Hunt<'a> {
    /// Runs a shark of `start_size` until it has nothing left to eat.
    ///
    /// # Errors
    /// Those of [`Board::meals`].
    pub fn new(board: &'a Board, start_size: u32) -> Result<Self> {
        let (mut meals, mut meals_before) = (Vec::new(), Vec::new());
        reserve(&mut meals_before, board.numbers().len())?;
        meals_before.resize(board.numbers().len(), u32::MAX);
        for meal in board.meals(start_size)? {
            meals_before[meal.cell.row * board.cols() + meal.cell.col] = meals.len() as u32;
            reserve(&mut meals, 1)?;
            meals.push(meal);
        }
        let cells =
            (0..board.rows()).flat_map(|row| (0..board.cols()).map(move |col| Cell::new(row, col)));
        let biggest_fish = cells.filter_map(|cell| board.fish(cell)).max().unwrap_or(0);
        Ok(Self { board, start_size, meals, meals_before, biggest_fish, waters: Mutex::new(None) })
    }

    pub(crate) fn board(&self) -> &Board {
        self.board
    }

    pub(crate) fn duration(&self) -> usize {
        self.meals.last().map_or(0, |meal| meal.time as usize)
    }

    pub(crate) fn meal_count(&self) -> usize {
        self.meals.len()
    }

    pub(crate) fn label_width(&self) -> usize {
        let final_size = self.meals.last().map_or(self.start_size, |meal| meal.size);
        final_size.max(self.biggest_fish).to_string().len()
    }

    /// The shark at `time`, and its way to the next meal with the steps that it has taken on it.
    pub(crate) fn at(&self, time: usize) -> Result<(Shark, Option<(Path, usize)>)> {
        let meals = self.meals.partition_point(|meal| meal.time as usize <= time);
        let (cell, size, since) = match self.meals[..meals].last() {
            Some(meal) => (meal.cell, meal.size, meal.time as usize),
            None => (self.board.shark(), self.start_size, 0),
        };
        let way = match self.meals.get(meals) {
            Some(next) => self.way(cell, next.cell, size)?.map(|path| (path, time - since)),
            None => None,
        };
        let swum = way.as_ref().and_then(|(path, steps)| path.cells().nth(*steps));
        Ok((Shark { cell: swum.unwrap_or(cell), size, meals }, way))
    }

    fn way(&self, from: Cell, to: Cell, size: u32) -> Result<Option<Path>> {
        let size = size.min(self.biggest_fish);
        let mut kept = self.waters.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let waters = match &mut *kept {
            Some(waters) if waters.size == size => waters,
            other => {
                let blocks = |cell| self.board.fish(cell).is_some_and(|fish| fish > size);
                let grid = Grid::from_fn(self.board.rows(), self.board.cols(), blocks)?;
                other.insert(Waters { size, grid, searcher: Searcher::new() })
            }
        };
        Ok(waters.searcher.path(&waters.grid, from, to, &Options::new())?.found())
    }

    /// The size and ink of the fish at `cell`, unless it has been eaten.
    pub(crate) fn fish(&self, cell: Cell, shark: Shark) -> Option<(u32, Ink)> {
        let size = self.board.fish(cell)?;
        let ink = match size.cmp(&shark.size) {
            Ordering::Less => Ink::PREY,
            Ordering::Equal => Ink::PEER,
            Ordering::Greater => Ink::WALL,
        };
        let meals_before = self.meals_before[cell.row * self.board.cols() + cell.col];
        (meals_before as usize >= shark.meals).then_some((size, ink))
    }
}
