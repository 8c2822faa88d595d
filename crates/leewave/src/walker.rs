//! One walker on one grid: where it stands, how it moves, what that costs, and when totals tie.

use crate::error::{Error, Result};
use crate::grid::{BitGrid, Costs, Floor, is_whole};
use crate::path::Trail;
use crate::{Cell, Corners, Direction, Grid, Moves, Options, Path};

/// Totals that are not whole tie when they differ by no more than this part of themselves.
const TIE: f64 = 1e-12;

/// From here up, `f64` no longer tells every whole number from the next.
pub(crate) const EXACT_BELOW: f64 = (1u64 << 53) as f64;

#[derive(Clone, Copy)]
pub(crate) struct Walker<'a> {
    pub floor: &'a Floor,
    pub costs: Option<&'a Costs>,
    pub moves: Moves,
    pub corners: Corners,
    pub diagonal_cost: f64,
    pub turn_cost: f64,
    /// Every total is a whole number, and so is compared exactly.
    pub whole: bool,
    /// The search runs against the walk, so a step pays for the cell that it leaves.
    pub backward: bool,
}

impl<'a> Walker<'a> {
    #[inline]
    pub fn new(grid: &'a Grid, floor: &'a Floor, options: &Options) -> Self {
        let &Options { moves, corners, turn_cost, .. } = options;
        let diagonal_cost = if moves == Moves::Four { 2.0 } else { options.diagonal_cost };
        let costs = grid.costs();
        let whole =
            is_whole(diagonal_cost) && is_whole(turn_cost) && costs.is_none_or(Costs::all_whole);
        Self { floor, costs, moves, corners, diagonal_cost, turn_cost, whole, backward: false }
    }

    /// The walker that is quickest to search for, of those that reach what a one-cell walker
    /// with these options reaches.
    pub fn scout(grid: &'a Grid, options: &Options) -> Self {
        let walker = Self::new(grid, grid.floor(), options);
        let moves = if walker.slips_between_walls() { Moves::Eight } else { Moves::Four };
        Self { costs: None, moves, diagonal_cost: 2.0, turn_cost: 0.0, whole: true, ..walker }
    }

    /// Only such a walker joins cells that four moves do not.
    #[inline]
    pub fn slips_between_walls(&self) -> bool {
        self.moves == Moves::Eight && self.corners == Corners::Always
    }

    #[inline]
    pub fn bits(&self) -> &'a BitGrid {
        self.floor.bits()
    }

    /// The moves that are legal from `cell`, with where each leads. Every move is legal in reverse.
    #[inline]
    pub fn moves_from(&self, cell: Cell) -> impl Iterator<Item = (Direction, Cell)> + use<'a> {
        let (bits, corners) = (self.bits(), self.corners);
        let directions = self.moves.directions().iter().copied();
        directions
            .filter(move |&way| bits.allows(cell, way, corners))
            .map(move |way| (way, cell.step(way)))
    }

    #[inline]
    fn cell_cost(&self, cell: Cell) -> f64 {
        self.costs.map_or(1.0, |costs| costs.get(cell.row * self.bits().cols() + cell.col))
    }

    /// What the search pays to step between two neighbours.
    #[inline]
    pub fn step_cost(&self, from: Cell, to: Cell) -> f64 {
        let cost = self.cell_cost(if self.backward { from } else { to });
        if from.row != to.row && from.col != to.col { cost * self.diagonal_cost } else { cost }
    }

    /// No cell costs less.
    #[inline]
    pub fn least_cost(&self) -> f64 {
        self.costs.map_or(1.0, |costs| costs.least)
    }

    /// No move costs more.
    pub fn dearest_step(&self) -> f64 {
        let factor = if self.moves == Moves::Four { 1.0 } else { self.diagonal_cost };
        self.costs.map_or(1.0, |costs| costs.most) * factor + self.turn_cost
    }

    /// How much more than `total` still ties with it.
    #[inline]
    pub fn tie(&self, total: f64) -> f64 {
        if self.whole { 0.0 } else { total.abs() * TIE }
    }

    /// The greatest total that a limit of `max_cost` lets through.
    #[inline]
    pub fn limit(&self, max_cost: f64) -> f64 {
        if self.whole && is_whole(max_cost) { max_cost } else { max_cost * (1.0 + TIE) }
    }

    /// Refuses a total that cannot be trusted.
    #[inline]
    pub fn check_total(&self, total: f64) -> Result<f64> {
        let most = if self.whole { EXACT_BELOW } else { f64::INFINITY };
        if total.abs() < most { Ok(total) } else { Err(Error::Overflow) }
    }

    /// Prices a trail that runs the way that the walker walks.
    #[inline]
    pub fn price(&self, trail: &Trail) -> Result<Path> {
        let mut path = trail.to_plain_path(self.diagonal_cost)?;
        let mut cost = path.cost();
        if self.costs.is_some() {
            // Kahan's sum, so that a long path of fractional costs does not drift.
            let (mut previous, mut lost) = (path.start(), 0.0);
            cost = 0.0;
            for cell in path.cells().skip(1) {
                let step = Self { backward: false, ..*self }.step_cost(previous, cell) - lost;
                let total = cost + step;
                (previous, lost, cost) = (cell, (total - cost) - step, total);
            }
        }
        path.set_cost(self.check_total(cost + path.turns() as f64 * self.turn_cost)?);
        Ok(path)
    }
}

/// The smallest rectangle round some goals. The distance to it never overestimates.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    pub first: Cell,
    pub last: Cell,
}

impl Bounds {
    /// Round no cells, it is everywhere.
    #[inline]
    pub fn around(cells: &[Cell]) -> Self {
        let one = |&cell: &Cell| Self { first: cell, last: cell };
        let everywhere = Self { first: Cell::new(0, 0), last: Cell::new(usize::MAX, usize::MAX) };
        cells.iter().map(one).reduce(Self::join).unwrap_or(everywhere)
    }

    #[inline]
    pub fn join(self, other: Self) -> Self {
        Self {
            first: Cell::new(
                self.first.row.min(other.first.row),
                self.first.col.min(other.first.col),
            ),
            last: Cell::new(self.last.row.max(other.last.row), self.last.col.max(other.last.col)),
        }
    }

    /// How many rows and how many columns `cell` lies outside.
    #[inline]
    pub fn gap(&self, cell: Cell) -> (usize, usize) {
        let outside =
            |at: usize, first: usize, last| first.saturating_sub(at) + at.saturating_sub(last);
        (
            outside(cell.row, self.first.row, self.last.row),
            outside(cell.col, self.first.col, self.last.col),
        )
    }
}
