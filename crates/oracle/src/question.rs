//! A question as plain data.

use std::f64::consts::SQRT_2;

use leewave::{Corners, CostRule, Direction, Moves, Options, SlopeCost, TurnRule};

use crate::geometry::heading;

/// The terms of a question. On hexagons the moves must be [`Moves::Six`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "each field is the `Options` method of that name")]
pub struct Question {
    pub moves: Moves,
    pub steps: &'static [((isize, isize), f64)],
    pub corners: Corners,
    pub diagonal_cost: f64,
    pub cost_rule: CostRule,
    pub max_climb: f64,
    pub max_drop: f64,
    pub climb_cost: f64,
    pub drop_cost: f64,
    /// A table, or no rows for Tobler's function.
    pub slope_cost: Option<&'static [(f64, f64)]>,
    pub unit: usize,
    pub radius: f64,
    pub inflate: f64,
    pub inflate_cost: f64,
    pub max_cost: f64,
    pub within: f64,
    pub closest: bool,
    pub escape: bool,
    pub fewest_turns: bool,
    pub turn_cost: f64,
    pub turn_rule: TurnRule,
    pub heading: Option<Direction>,
}

impl Default for Question {
    fn default() -> Self {
        Self {
            moves: Moves::Four,
            steps: &[],
            corners: Corners::Never,
            diagonal_cost: SQRT_2,
            cost_rule: CostRule::Enter,
            max_climb: f64::INFINITY,
            max_drop: f64::INFINITY,
            climb_cost: 0.0,
            drop_cost: 0.0,
            slope_cost: None,
            unit: 1,
            radius: 0.0,
            inflate: 0.0,
            inflate_cost: 4.0,
            max_cost: f64::INFINITY,
            within: 0.0,
            closest: false,
            escape: false,
            fewest_turns: false,
            turn_cost: 0.0,
            turn_rule: TurnRule::Each,
            heading: None,
        }
    }
}

impl Question {
    /// The same terms for the engine.
    pub fn options(&self) -> Options {
        let options = Options::new()
            .moves(self.moves)
            .steps(self.steps.iter().copied())
            .corners(self.corners)
            .diagonal_cost(self.diagonal_cost)
            .cost_rule(self.cost_rule)
            .max_climb(self.max_climb)
            .max_drop(self.max_drop)
            .climb_cost(self.climb_cost)
            .drop_cost(self.drop_cost)
            .unit(self.unit)
            .radius(self.radius)
            .inflate(self.inflate)
            .inflate_cost(self.inflate_cost)
            .max_cost(self.max_cost)
            .within(self.within)
            .closest(self.closest)
            .escape(self.escape)
            .fewest_turns(self.fewest_turns)
            .turn_cost(self.turn_cost)
            .turn_rule(if self.turn_cost > 0.0 { self.turn_rule } else { TurnRule::Each });
        let slope_cost = self.slope_cost.map(|rows| match rows {
            [] => SlopeCost::Tobler,
            _ => SlopeCost::Table(rows.to_vec()),
        });
        let options = slope_cost.into_iter().fold(options, Options::slope_cost);
        self.heading.into_iter().fold(options, Options::heading)
    }

    /// What a slope multiplies a move's cost by, or `None` if it is too steep.
    pub(crate) fn slope_factor(&self, slope: f64) -> Option<f64> {
        let Some(rows) = self.slope_cost else { return Some(1.0) };
        if rows.is_empty() {
            return (slope.abs() <= 100.0).then(|| (3.5 * ((slope + 0.05).abs() - 0.05)).exp());
        }
        let is_beyond = slope < rows[0].0 || slope > rows[rows.len() - 1].0;
        let slack = if is_beyond { 1e-13 } else { 0.0 };
        let met = rows.iter().find(|row| (row.0 - slope).abs() <= slack * row.0.abs());
        met.map(|row| row.1).or_else(|| {
            let pair = rows.windows(2).find(|pair| pair[0].0 < slope && slope < pair[1].0)?;
            let share = (slope - pair[0].0) / (pair[1].0 - pair[0].0);
            Some(pair[0].1 * (1.0 - share) + pair[1].1 * share)
        })
    }

    /// The heading that the walker starts with.
    pub(crate) fn facing(&self) -> Option<usize> {
        self.heading.map(|way| heading([0, way.offset().0, way.offset().1]))
    }

    /// Whether the walker leaps.
    pub fn leaps(&self) -> bool {
        !self.steps.is_empty() || self.moves == Moves::Knight
    }

    /// Whether turns count in some way.
    pub fn minds_turns(&self) -> bool {
        self.fewest_turns || self.turn_cost > 0.0
    }
}
