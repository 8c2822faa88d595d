//! Paths, and why there is none.

mod outcome;
mod parts;

pub use outcome::{Outcome, Reason};

use crate::Cell;

/// A way from a start to a goal, both included. On the flat square grid it stores its turning
/// points and yields its cells on demand.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    waypoints: Vec<Cell>,
    /// Every cell, where straight runs between the waypoints would not give them. Otherwise empty.
    listed: Vec<Cell>,
    /// The polyline, if the path is made of lines. Otherwise empty.
    points: Vec<[f64; 2]>,
    steps: usize,
    turns: usize,
    cost: f64,
    /// How far it has come after each move. It is empty for lines, and where `lengths` tell.
    tallies: Vec<Tally>,
    /// What a straight and a diagonal move cost, on plain ground where turns are free.
    lengths: [f64; 2],
    is_approximate: bool,
    /// The order that was chosen for its stops, and whether that is proved the cheapest.
    order: Option<(Box<[usize]>, bool)>,
}

/// The cost and the turns of a path's first moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tally {
    pub cost: f64,
    pub turns: usize,
}

impl Path {
    /// A path over plain ground. `waypoints` are both ends and every turn, with no point in the
    /// middle of a straight run.
    #[inline]
    pub(crate) fn new(waypoints: Vec<Cell>, steps: usize, cost: f64, lengths: [f64; 2]) -> Self {
        let turns = waypoints.len().saturating_sub(2);
        let (listed, points, tallies) = (Vec::new(), Vec::new(), Vec::new());
        let (is_approximate, order) = (false, None);
        Self {
            waypoints,
            listed,
            points,
            steps,
            turns,
            cost,
            tallies,
            lengths,
            is_approximate,
            order,
        }
    }

    /// A path of any moves. `listed` is every cell, or none if straight runs give them.
    pub(crate) fn tallied(listed: Vec<Cell>, waypoints: Vec<Cell>, tallies: Vec<Tally>) -> Self {
        let Tally { cost, turns } = tallies.last().copied().unwrap_or_default();
        let plain = Self::new(waypoints, tallies.len(), cost, [0.0; 2]);
        Self { listed, turns, tallies, ..plain }
    }

    /// A polyline, with the cells along it and those at its ends and bends. The npm package
    /// rebuilds any path with this, to draw it.
    #[doc(hidden)]
    pub fn of_lines(points: Vec<[f64; 2]>, cells: Vec<Cell>, bends: Vec<Cell>, cost: f64) -> Self {
        let (steps, turns) = (cells.len() - 1, points.len().saturating_sub(2));
        Self { points, listed: cells, turns, ..Self::new(bends, steps, cost, [0.0; 2]) }
    }

    pub(crate) fn ordered(self, order: Vec<usize>, is_optimal: bool) -> Self {
        Self { order: Some((order.into(), is_optimal)), ..self }
    }

    /// The same way, at a cost that a continuous field gave.
    pub(crate) fn approximated(self, cost: f64) -> Self {
        Self { cost, is_approximate: true, ..self }
    }

    /// The sum of what each move and turn costs.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// Whether it descends a [continuous](crate::Moves::Continuous) field. Its cost is then that
    /// field's, which is an approximation.
    pub fn is_approximate(&self) -> bool {
        self.is_approximate
    }

    /// Under [`best_order`](crate::Options::best_order), the stops in the order of their visits, as
    /// their places in the list that was given.
    pub fn order(&self) -> Option<&[usize]> {
        self.order.as_ref().map(|order| &*order.0)
    }

    /// Whether that order is proved the cheapest, as it is up to 18 stops.
    pub fn is_order_optimal(&self) -> Option<bool> {
        self.order.as_ref().map(|order| order.1)
    }

    /// The number of moves, one less than the number of cells. A leap or a link is one move.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// The number of changes of direction. A link counts as a direction of its own.
    pub fn turns(&self) -> usize {
        self.turns
    }

    /// The first cell.
    pub fn start(&self) -> Cell {
        self.waypoints[0]
    }

    /// The last cell.
    pub fn end(&self) -> Cell {
        self.waypoints[self.waypoints.len() - 1]
    }

    /// The start, each cell where the path turns, and the end. Both ends of a leap, a link or a
    /// move across a wrapped edge are among them.
    pub fn waypoints(&self) -> &[Cell] {
        &self.waypoints
    }

    /// For [`Moves::Any`](crate::Moves::Any), [`Moves::Continuous`](crate::Moves::Continuous) and
    /// [`smooth`](crate::Options::smooth), the ends and bends of the polyline as `[row, col]`.
    /// Centres of cells are whole numbers, and corners are halves. [`cells`](Self::cells) then lists
    /// the cells along it, and [`waypoints`](Self::waypoints) those where it bends.
    pub fn points(&self) -> Option<&[[f64; 2]]> {
        (!self.points.is_empty()).then_some(&self.points)
    }

    /// Every cell that the walker stands on, from start to end.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + Clone + '_ {
        let (mut cell, mut next_waypoint) = (self.start(), 0);
        let (mut down, mut right) = (0, 0);
        (0..self.steps + 1).map(move |step| {
            if let Some(&listed) = self.listed.get(step) {
                return listed;
            }
            cell =
                Cell::new(cell.row.wrapping_add_signed(down), cell.col.wrapping_add_signed(right));
            if cell == self.waypoints[next_waypoint] && next_waypoint + 1 < self.waypoints.len() {
                next_waypoint += 1;
                (down, right) = heading(cell, self.waypoints[next_waypoint]);
            }
            cell
        })
    }
}

/// The unit offset that leads from one cell toward the other.
#[inline]
pub(crate) fn heading(from: Cell, to: Cell) -> (isize, isize) {
    (to.row.cmp(&from.row) as isize, to.col.cmp(&from.col) as isize)
}
