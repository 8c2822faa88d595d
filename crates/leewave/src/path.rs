//! Paths, and why there is none.

use std::fmt;

use crate::error::Result;
use crate::{Cell, Direction, memory};

/// A way from a start to a goal, both included. It stores its turning points and yields its cells
/// on demand.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    waypoints: Vec<Cell>,
    steps: usize,
    cost: f64,
}

impl Path {
    /// `waypoints` are both ends and every turn, with no point in the middle of a straight run.
    pub(crate) fn new(waypoints: Vec<Cell>, steps: usize, cost: f64) -> Self {
        Self { waypoints, steps, cost }
    }

    pub(crate) fn set_cost(&mut self, cost: f64) {
        self.cost = cost;
    }

    /// The sum of what each move and turn costs.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The number of moves, one less than the number of cells.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// The number of changes of direction.
    pub fn turns(&self) -> usize {
        self.waypoints.len().saturating_sub(2)
    }

    /// The first cell.
    pub fn start(&self) -> Cell {
        self.waypoints[0]
    }

    /// The last cell.
    pub fn end(&self) -> Cell {
        self.waypoints[self.waypoints.len() - 1]
    }

    /// The start, each cell where the path turns, and the end.
    pub fn waypoints(&self) -> &[Cell] {
        &self.waypoints
    }

    /// Every cell, from start to end.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + Clone + '_ {
        let (mut cell, mut next_waypoint) = (self.start(), 0);
        let (mut down, mut right) = (0, 0);
        (0..self.steps + 1).map(move |_| {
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

/// Collects the points of a path, dropping those that are not turns.
#[derive(Default)]
pub(crate) struct Trail {
    waypoints: Vec<Cell>,
    heading: (isize, isize),
    straight: usize,
    diagonal: usize,
}

impl Trail {
    /// Starts afresh at `first`, keeping the memory.
    #[inline]
    pub fn begin(&mut self, first: Cell) {
        self.waypoints.clear();
        self.waypoints.push(first);
        (self.heading, self.straight, self.diagonal) = ((0, 0), 0, 0);
    }

    /// Goes on to `cell`, which shares a row, column or diagonal with the last point or is it.
    #[inline]
    pub fn push(&mut self, cell: Cell) -> Result<()> {
        let last = self.waypoints.len() - 1;
        let (rows, cols) = cell.apart(self.waypoints[last]);
        if rows + cols == 0 {
            return Ok(());
        }
        debug_assert!(rows == 0 || cols == 0 || rows == cols);
        self.diagonal += rows.min(cols);
        self.straight += rows.abs_diff(cols);
        let heading = heading(self.waypoints[last], cell);
        if heading == self.heading {
            self.waypoints[last] = cell;
            Ok(())
        } else {
            self.heading = heading;
            memory::push(&mut self.waypoints, cell)
        }
    }

    /// Becomes the 4-way path of `steps` moves that ends at `goal`, traced back through a wave's
    /// rings and going straight for as long as it can. `lies_at(cell, n)` is asked of neighbours
    /// of ring `n + 1`, border cells too, and says whether one is in ring `n`.
    #[inline]
    pub fn walk_down(
        &mut self,
        goal: Cell,
        mut steps: usize,
        lies_at: impl Fn(Cell, usize) -> bool,
    ) -> Result<()> {
        let (mut cell, mut ways) = (goal, &Direction::ALL[..4]);
        self.begin(goal);
        while steps > 0 {
            let back = ways.iter().find(|&&way| lies_at(cell.step(way), steps - 1));
            let back = *back.expect("every cell of a wave but a start has a predecessor");
            (cell, steps) = (cell.step(back), steps - 1);
            while steps > 0 && lies_at(cell.step(back), steps - 1) {
                (cell, steps) = (cell.step(back), steps - 1);
            }
            self.push(cell)?;
            // The next run is at a right angle.
            ways = &Direction::ALL[!(back as usize) & 2..][..2];
        }
        self.reverse();
        Ok(())
    }

    /// Turns the finished trail round, for one that was traced from the goal.
    #[inline]
    pub fn reverse(&mut self) {
        self.waypoints.reverse();
    }

    /// The trail as a path on a map where every cell costs 1.
    #[inline]
    pub fn to_plain_path(&self, diagonal_cost: f64) -> Result<Path> {
        let cost = self.straight as f64 + self.diagonal as f64 * diagonal_cost;
        let mut waypoints = memory::with_capacity(self.waypoints.len())?;
        waypoints.extend_from_slice(&self.waypoints);
        Ok(Path::new(waypoints, self.straight + self.diagonal, cost))
    }
}

/// The answer to a question about a path.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub enum Outcome {
    /// A cheapest path to a goal.
    Found(Path),
    /// No goal was reached, for this reason, and the path ends as near to one as it can. Only
    /// [`Options::closest`](crate::Options::closest) gives this.
    Partial(Path, Reason),
    /// There is no path.
    NoPath(Reason),
}

impl Outcome {
    /// The path, if it reaches a goal. A partial path gives `None`.
    pub fn found(self) -> Option<Path> {
        match self {
            Self::Found(path) => Some(path),
            Self::Partial(..) | Self::NoPath(_) => None,
        }
    }

    /// Why no goal was reached, or `None` if one was.
    pub fn reason(&self) -> Option<Reason> {
        match self {
            Self::Found(_) => None,
            Self::Partial(_, reason) | Self::NoPath(reason) => Some(*reason),
        }
    }

    /// `found`, `partial` or `no_path`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Found(_) => "found",
            Self::Partial(..) => "partial",
            Self::NoPath(_) => "no_path",
        }
    }
}

/// Why no goal was reached. The first that applies is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// Every start is a wall.
    StartBlocked,
    /// Every goal is a wall, as is every cell near enough to count as one.
    GoalBlocked,
    /// A one-cell walker could get there, but this one is too wide.
    TooNarrow,
    /// Walls separate the starts from the goals.
    Disconnected,
    /// No goal is within the cost limit. With a limit, this stands for the two before it.
    OverLimit,
}

impl Reason {
    /// The name that the command and Python use, such as `start_blocked`.
    pub fn name(self) -> &'static str {
        match self {
            Self::StartBlocked => "start_blocked",
            Self::GoalBlocked => "goal_blocked",
            Self::TooNarrow => "too_narrow",
            Self::Disconnected => "disconnected",
            Self::OverLimit => "over_limit",
        }
    }
}

/// Writes the reason in words.
impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::StartBlocked => "the start is a wall",
            Self::GoalBlocked => "the goal is a wall",
            Self::TooNarrow => "the way is too narrow for this walker",
            Self::Disconnected => "walls separate the start from the goal",
            Self::OverLimit => "no goal is within the cost limit",
        })
    }
}
