//! A map as plain data.

use std::collections::BTreeMap;
use std::fmt;

use leewave::{Cell, Direction, Grid, Hex, Spacing, Wrap};

/// All that a map can have beside its cells' costs.
#[derive(Clone, Debug, Default, PartialEq)]
#[allow(missing_docs, reason = "each field is the `Grid` method of that name")]
pub struct Kind {
    pub hex: Option<Hex>,
    pub wrap: Option<Wrap>,
    pub layers: Option<usize>,
    pub spacing: Option<Spacing>,
    pub zero_is_free: bool,
    pub heights: Option<Vec<f64>>,
    pub edge_costs: Vec<(Direction, Vec<f64>)>,
    pub edges: BTreeMap<(Cell, Cell), f64>,
}

/// The cost of entering each cell.
#[derive(Clone, PartialEq)]
pub struct Map {
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub cols: usize,
    /// Row by row; infinity is a wall.
    pub costs: Vec<f64>,
    /// By default, flat squares.
    pub kind: Kind,
}

impl Map {
    /// A map whose free cells cost 1.
    pub fn plain(rows: usize, cols: usize, mut is_wall: impl FnMut(Cell) -> bool) -> Self {
        let cost = |cell| if is_wall(cell) { f64::INFINITY } else { 1.0 };
        Self { rows, cols, costs: cells(rows, cols).map(cost).collect(), kind: Kind::default() }
    }

    /// A copy of an engine grid.
    pub fn of(grid: &Grid) -> Self {
        let (rows, cols) = (grid.rows(), grid.cols());
        let costs = cells(rows, cols).map(|cell| grid.cost(cell).unwrap_or(f64::INFINITY));
        let table = |way| Some((way, grid.edge_costs(way)?.collect()));
        let kind = Kind {
            hex: grid.hex(),
            wrap: grid.wrap(),
            layers: grid.layers().map(|layers| layers.count),
            spacing: grid.spacing().cloned(),
            zero_is_free: grid.zero_is_free(),
            heights: grid.heights().map(<[f64]>::to_vec),
            edge_costs: Direction::ALL.into_iter().filter_map(table).collect(),
            edges: grid.edges().map(|(from, to, cost)| ((from, to), cost)).collect(),
        };
        Self { rows, cols, costs: costs.collect(), kind }
    }

    /// The same map for the engine.
    pub fn grid(&self) -> Grid {
        self.try_grid().expect("a valid map")
    }

    fn try_grid(&self) -> Result<Grid, leewave::Error> {
        let kind = &self.kind;
        let from_costs =
            if kind.zero_is_free { Grid::from_costs_with_zero } else { Grid::from_costs };
        let mut grid = from_costs(self.rows, self.cols, &self.costs)?;
        // Edges come first, so that they are seen to outlast the changes of shape.
        for (&(from, to), &cost) in &kind.edges {
            grid.set_edge(from, to, Some(cost))?;
        }
        grid = kind.hex.into_iter().try_fold(grid, Grid::with_hex)?;
        grid = kind.wrap.into_iter().try_fold(grid, Grid::with_wrap)?;
        grid = kind.layers.into_iter().try_fold(grid, Grid::with_layers)?;
        grid = kind.spacing.iter().cloned().try_fold(grid, Grid::with_spacing)?;
        grid = kind.heights.iter().try_fold(grid, |grid, heights| grid.with_heights(heights))?;
        kind.edge_costs
            .iter()
            .try_fold(grid, |grid, (way, costs)| grid.with_edge_costs(*way, costs))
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

    /// The cell at an offset from another, if it is on the map without wrapping.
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
            return self.kind.spacing.iter().try_for_each(|spacing| writeln!(f, "{spacing:?}"));
        }
        if self.kind != Kind::default() {
            writeln!(f, "{:?}", self.kind)?;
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
