//! Paths, and why there is none.

use std::fmt;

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
    is_approximate: bool,
}

impl Path {
    /// `waypoints` are both ends and every turn, with no point in the middle of a straight run.
    #[inline]
    pub(crate) fn new(waypoints: Vec<Cell>, steps: usize, cost: f64) -> Self {
        let turns = waypoints.len().saturating_sub(2);
        let (listed, points) = (Vec::new(), Vec::new());
        Self { waypoints, listed, points, steps, turns, cost, is_approximate: false }
    }

    /// A path of any moves, through all of `cells`.
    pub(crate) fn listed(cells: Vec<Cell>, waypoints: Vec<Cell>, turns: usize, cost: f64) -> Self {
        let steps = cells.len() - 1;
        Self { listed: cells, turns, ..Self::new(waypoints, steps, cost) }
    }

    /// A polyline, with the cells along it and those at its ends and bends. The npm package
    /// rebuilds any path with this, to draw it.
    #[doc(hidden)]
    pub fn of_lines(points: Vec<[f64; 2]>, cells: Vec<Cell>, bends: Vec<Cell>, cost: f64) -> Self {
        let turns = points.len().saturating_sub(2);
        Self { points, ..Self::listed(cells, bends, turns, cost) }
    }

    pub(crate) fn set_cost(&mut self, cost: f64) {
        self.cost = cost;
    }

    /// The same way, at a cost that a continuous field gave.
    pub(crate) fn approximated(self, cost: f64) -> Self {
        Self { cost, is_approximate: true, ..self }
    }

    /// Counts the first move as a turn.
    pub(crate) fn turn_at_start(&mut self) {
        self.turns += 1;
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
    /// No goal is within the cost limit. With a limit, it replaces `TooNarrow` and `Disconnected`.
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
