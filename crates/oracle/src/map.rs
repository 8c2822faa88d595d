//! A map and a question as plain data.

use std::f64::consts::SQRT_2;
use std::fmt;

use leewave::{Cell, Corners, Grid, Moves, Options};

/// The cost of entering each cell.
#[derive(Clone, PartialEq)]
pub struct Map {
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub cols: usize,
    /// Row by row; infinity is a wall.
    pub costs: Vec<f64>,
}

impl Map {
    /// A map whose free cells cost 1.
    pub fn plain(rows: usize, cols: usize, mut is_wall: impl FnMut(Cell) -> bool) -> Self {
        let cost = |cell| if is_wall(cell) { f64::INFINITY } else { 1.0 };
        Self { rows, cols, costs: cells(rows, cols).map(cost).collect() }
    }

    /// A copy of an engine grid.
    pub fn of(grid: &Grid) -> Self {
        let (rows, cols) = (grid.rows(), grid.cols());
        let costs = cells(rows, cols).map(|cell| grid.cost(cell).unwrap_or(f64::INFINITY));
        Self { rows, cols, costs: costs.collect() }
    }

    /// The same map for the engine.
    pub fn grid(&self) -> Grid {
        Grid::from_costs(self.rows, self.cols, &self.costs).expect("a valid map")
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        cells(self.rows, self.cols)
    }

    /// A cell's place in a row-major array.
    pub fn index(&self, cell: Cell) -> usize {
        cell.row * self.cols + cell.col
    }

    /// The cost of entering a cell.
    pub fn cost(&self, cell: Cell) -> f64 {
        self.costs[self.index(cell)]
    }

    /// Sets the cost of entering a cell; infinity makes it a wall.
    pub fn set(&mut self, cell: Cell, cost: f64) {
        let at = self.index(cell);
        self.costs[at] = cost;
    }

    /// Whether a cell of the map is not a wall.
    pub fn is_free(&self, cell: Cell) -> bool {
        self.cost(cell).is_finite()
    }

    /// The cell at an offset from another, if it is on the map.
    pub fn offset(&self, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
        let row = cell.row.checked_add_signed(down).filter(|&row| row < self.rows)?;
        let col = cell.col.checked_add_signed(right).filter(|&col| col < self.cols)?;
        Some(Cell::new(row, col))
    }
}

fn cells(rows: usize, cols: usize) -> impl Iterator<Item = Cell> {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| Cell::new(row, col)))
}

/// Draws a small map, so that a failed test shows its input.
impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}x{} map", self.rows, self.cols)?;
        if self.costs.len() > 1200 {
            return Ok(());
        }
        let plain = self.costs.iter().all(|&cost| cost == 1.0 || cost.is_infinite());
        for row in self.costs.chunks(self.cols) {
            for cost in row {
                match (plain, cost.is_finite()) {
                    (true, free) => f.write_str(if free { "." } else { "#" })?,
                    (false, _) => write!(f, "{cost:?} ")?,
                }
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

/// The terms of a question.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "each field is the `Options` method of that name")]
pub struct Question {
    pub moves: Moves,
    pub corners: Corners,
    pub diagonal_cost: f64,
    pub unit: usize,
    pub radius: f64,
    pub max_cost: f64,
    pub within: usize,
    pub closest: bool,
    pub fewest_turns: bool,
    pub turn_cost: f64,
}

impl Default for Question {
    fn default() -> Self {
        Self {
            moves: Moves::Four,
            corners: Corners::Never,
            diagonal_cost: SQRT_2,
            unit: 1,
            radius: 0.0,
            max_cost: f64::INFINITY,
            within: 0,
            closest: false,
            fewest_turns: false,
            turn_cost: 0.0,
        }
    }
}

impl Question {
    /// The same terms for the engine.
    pub fn options(&self) -> Options {
        Options::new()
            .moves(self.moves)
            .corners(self.corners)
            .diagonal_cost(self.diagonal_cost)
            .unit(self.unit)
            .radius(self.radius)
            .max_cost(self.max_cost)
            .within(self.within)
            .closest(self.closest)
            .fewest_turns(self.fewest_turns)
            .turn_cost(self.turn_cost)
    }
}
