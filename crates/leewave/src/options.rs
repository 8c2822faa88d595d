//! How a walker moves and what counts as arriving.

use std::f64::consts::SQRT_2;

use crate::Direction;
use crate::error::{Error, Result};

/// Which neighbours a walker can step to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moves {
    /// Up, down, left and right.
    #[default]
    Four,
    /// The diagonals too.
    Eight,
}

impl Moves {
    #[inline]
    pub(crate) fn directions(self) -> &'static [Direction] {
        &Direction::ALL[..if self == Self::Four { 4 } else { 8 }]
    }
}

/// When a diagonal move may cut the corner of a wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Corners {
    /// Both cells beside the move must be free.
    #[default]
    Never,
    /// At least one of them must be free.
    One,
    /// Neither need be: the walker slips between two walls.
    Always,
}

/// The terms of a question. All options combine; each is checked when the question is asked.
///
/// ```
/// use leewave::{Moves, Options};
///
/// let wide_and_wary = Options::new().moves(Moves::Eight).radius(1.5).max_cost(40.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Options {
    pub(crate) moves: Moves,
    pub(crate) corners: Corners,
    pub(crate) diagonal_cost: f64,
    pub(crate) unit: usize,
    pub(crate) radius: f64,
    pub(crate) max_cost: f64,
    pub(crate) within: usize,
    pub(crate) closest: bool,
    pub(crate) fewest_turns: bool,
    pub(crate) turn_cost: f64,
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

impl Options {
    /// A one-cell walker with four moves and no limits.
    pub const fn new() -> Self {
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

    /// Four moves (the default) or eight.
    pub const fn moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// When a diagonal may cut a corner. For a wide walker, a side cell is free if it fits there.
    pub const fn corners(self, corners: Corners) -> Self {
        Self { corners, ..self }
    }

    /// What a diagonal multiplies the entered cell's cost by: from 1 to 2, √2 by default.
    pub const fn diagonal_cost(self, diagonal_cost: f64) -> Self {
        Self { diagonal_cost, ..self }
    }

    /// The walker covers `unit`×`unit` cells, at least 1, and stays inside the map. It is placed
    /// by its top-left cell, whose cost it pays.
    pub const fn unit(self, unit: usize) -> Self {
        Self { unit, ..self }
    }

    /// A cell is usable only if its centre is more than `radius` from the centre of every wall.
    /// The map's edge is no wall. With [`unit`](Self::unit), every covered cell must be usable.
    pub const fn radius(self, radius: f64) -> Self {
        Self { radius, ..self }
    }

    /// Nothing dearer than `max_cost` is reached; `max_cost` itself is. The work done follows
    /// what the limit covers, not the size of the map.
    pub const fn max_cost(self, max_cost: f64) -> Self {
        Self { max_cost, ..self }
    }

    /// Paths only: any free cell at most `within` from a goal counts as a goal, measured through
    /// walls (Manhattan for four moves, Chebyshev for eight). The goal itself may be a wall.
    pub const fn within(self, within: usize) -> Self {
        Self { within, ..self }
    }

    /// Paths only: if no goal is reached, go to the reachable cell nearest a goal in a straight
    /// line (ties: cheaper, topmost, leftmost). That is an [`Outcome::Partial`](crate::Outcome).
    pub const fn closest(self, closest: bool) -> Self {
        Self { closest, ..self }
    }

    /// Paths only: among the cheapest paths to the chosen goal, take one with the fewest turns.
    pub const fn fewest_turns(self, fewest_turns: bool) -> Self {
        Self { fewest_turns, ..self }
    }

    /// Paths only: each change of direction adds `turn_cost`, 0 or more. The first move is no turn.
    pub const fn turn_cost(self, turn_cost: f64) -> Self {
        Self { turn_cost, ..self }
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<()> {
        let refuse = |option, range: &str, value: f64| {
            Err(Error::bad_option(option, format!("must be {range}, not {value}")))
        };
        let finite = 0.0..f64::INFINITY;
        if !(1.0..=2.0).contains(&self.diagonal_cost) {
            refuse("diagonal_cost", "from 1 to 2", self.diagonal_cost)
        } else if self.unit == 0 {
            refuse("unit", "1 or more", 0.0)
        } else if !finite.contains(&self.radius) {
            refuse("radius", "a finite number, 0 or more", self.radius)
        } else if !(0.0..=f64::INFINITY).contains(&self.max_cost) {
            refuse("max_cost", "0 or more", self.max_cost)
        } else if !finite.contains(&self.turn_cost) {
            refuse("turn_cost", "a finite number, 0 or more", self.turn_cost)
        } else {
            Ok(())
        }
    }

    /// Checks the options of a question that has no single path to shape.
    pub(crate) fn check_for_field(&self) -> Result<()> {
        let path_only = [
            ("within", self.within > 0),
            ("closest", self.closest),
            ("fewest_turns", self.fewest_turns),
            ("turn_cost", self.turn_cost != 0.0),
        ];
        match path_only.into_iter().find(|&(_, given)| given) {
            Some((option, _)) => {
                Err(Error::bad_option(option, "applies to paths only; leave it out"))
            }
            None => self.check(),
        }
    }
}
