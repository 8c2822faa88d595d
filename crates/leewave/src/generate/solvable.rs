//! Random fields that have a path.

use super::fields::{field_from, sorted_cells};
use super::random::Rng;
use crate::error::{Error, Result};
use crate::util::memory;
use crate::util::sort::Sort;
use crate::{Cell, Corners, Direction, Grid, Hex, Moves, Options, Searcher};

/// Which two free cells are always joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Neighbours {
    /// Squares with a common side. It suits 8 moves too, unless they may pass between two walls.
    #[default]
    Sides,
    /// Squares with a common side or corner, as for 8 moves with [`Corners::Always`].
    Corners,
    /// Hexagons with a common side.
    Hexagons(Hex),
}

impl Neighbours {
    /// Those between which a walker with these rules can always pass.
    pub fn of(hex: Option<Hex>, moves: Option<Moves>, corners: Corners) -> Self {
        match (hex, moves, corners) {
            (Some(hex), ..) => Self::Hexagons(hex),
            (_, Some(Moves::Eight), Corners::Always) => Self::Corners,
            _ => Self::Sides,
        }
    }

    /// The distance in moves between two cells, ignoring walls.
    fn steps(self, from: Cell, to: Cell) -> usize {
        let (rows, cols) = from.apart(to);
        let hex = match self {
            Self::Sides => return rows + cols,
            Self::Corners => return rows.max(cols),
            Self::Hexagons(hex) => hex,
        };
        // A cell's staggered row or column, and its position along that in half cells.
        let centre = |Cell { row, col }| match hex {
            Hex::OddR => (row, 2 * col + row % 2),
            Hex::EvenR => (row, 2 * col + 1 - row % 2),
            Hex::OddQ => (col, 2 * row + col % 2),
            Hex::EvenQ => (col, 2 * row + 1 - col % 2),
        };
        let (from, to) = (centre(from), centre(to));
        let (lines, halves) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
        lines + halves.saturating_sub(lines) / 2
    }
}

/// The random fields of one size in which some start is joined to some goal.
///
/// ```
/// use leewave::Cell;
/// use leewave::generate::{Neighbours, Solvable};
///
/// let (start, goal) = (Cell::new(3, 0), Cell::new(0, 4));
/// let fields = Solvable::new(4, 5, &[start], &[goal], Neighbours::Sides)?;
/// assert_eq!(fields.most_walls(), 12);
/// assert!(fields.field(12, 7)?.path(start, goal)?.found().is_some());
/// # Ok::<(), leewave::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solvable {
    rows: usize,
    cols: usize,
    starts: Vec<Cell>,
    goals: Vec<Cell>,
    /// All ends, sorted.
    kept: Vec<Cell>,
    /// The start and the goal with the fewest cells between them. No other end lies on their way.
    nearest: (Cell, Cell),
    neighbours: Neighbours,
}

impl Solvable {
    /// Every start and goal will be free.
    ///
    /// # Errors
    /// [`Error::NoEnds`] for an empty list, and [`Error::OutOfRange`] for a cell outside.
    pub fn new(
        rows: usize,
        cols: usize,
        starts: &[Cell],
        goals: &[Cell],
        neighbours: Neighbours,
    ) -> Result<Self> {
        let kept = sorted_cells(rows, cols, &[starts, goals].concat())?;
        let pairs = starts.iter().flat_map(|&start| goals.iter().map(move |&goal| (start, goal)));
        let nearest =
            pairs.min_by_key(|&(start, goal)| (neighbours.steps(start, goal), start, goal));
        let nearest = nearest
            .ok_or(Error::NoEnds { what: if starts.is_empty() { "start" } else { "goal" } })?;
        Ok(Self {
            rows,
            cols,
            starts: starts.into(),
            goals: goals.into(),
            kept,
            nearest,
            neighbours,
        })
    }

    /// The most walls that leave a path.
    pub fn most_walls(&self) -> usize {
        let between = self.neighbours.steps(self.nearest.0, self.nearest.1).saturating_sub(1);
        self.rows * self.cols - self.kept.len() - between
    }

    /// A field with exactly `walls` walls and a path. It is the seed's plain
    /// [`field`](super::field) if that has a path.
    ///
    /// # Errors
    /// [`Error::TooMany`] for more than [`most_walls`](Self::most_walls).
    pub fn field(&self, walls: usize, seed: u64) -> Result<Grid> {
        /// Rejection sampling makes every solvable field equally likely, but works only while those
        /// are common. So it gives up after this many cells in all.
        const MAX_CELLS_DRAWN: usize = 1 << 18;
        if walls > self.most_walls() {
            let most = self.most_walls();
            return Err(Error::TooMany { what: "walls and a path", asked: walls, most });
        }
        let options = match self.neighbours {
            Neighbours::Corners => Options::new().moves(Moves::Eight).corners(Corners::Always),
            _ => Options::new(),
        };
        let (mut rng, mut searcher) = (Rng::new(seed), Searcher::new());
        for _ in 0..(MAX_CELLS_DRAWN / (self.rows * self.cols)).clamp(1, 1000) {
            let grid = self.draw(walls, &self.kept, &mut rng)?;
            if searcher.path(&grid, &self.starts, &self.goals, &options)?.found().is_some() {
                return Ok(grid);
            }
        }
        let mut kept = self.way(&mut rng)?;
        kept.extend(&self.kept);
        self.draw(walls, &sorted_cells(self.rows, self.cols, &kept)?, &mut rng)
    }

    fn draw(&self, walls: usize, kept: &[Cell], rng: &mut Rng) -> Result<Grid> {
        let grid = field_from(self.rows, self.cols, walls, kept, rng)?;
        match self.neighbours {
            Neighbours::Hexagons(hex) => grid.with_hex(hex),
            _ => Ok(grid),
        }
    }

    /// A random shortest way between the nearest ends.
    fn way(&self, rng: &mut Rng) -> Result<Vec<Cell>> {
        let ((mut cell, goal), mut way) = (self.nearest, Vec::new());
        for left in (1..self.neighbours.steps(cell, goal)).rev() {
            let is_onward = |&next: &Cell| {
                (next.row < self.rows && next.col < self.cols)
                    && self.neighbours.steps(cell, next) == 1
                    && self.neighbours.steps(next, goal) == left
            };
            let around = Direction::ALL.into_iter().map(|direction| cell.step(direction));
            let mut onward: Vec<Cell> = around.filter(is_onward).collect();
            onward.order();
            cell = onward[rng.below(onward.len())];
            memory::push(&mut way, cell)?;
        }
        Ok(way)
    }
}
