//! How long a move is, what it costs, and what bounds the cost of a way.

use std::f64::consts::SQRT_2;

use super::Stencil;
use crate::cell::Step;
use crate::util::{is_whole, lesser};
use crate::{CostRule, Movement};

/// A move costs its length times the terrain, plus any [`Climbing`]. Kernels take their tables
/// from here, so that all of them agree to the last bit.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Metric {
    /// The length of a diagonal within a layer. Without diagonals it is 2, that of two moves.
    diagonal: f64,
    /// A move pays the mean of both cells' costs.
    pub mean: bool,
}

impl Metric {
    /// For searches in which only reach matters.
    pub const STEPS: Self = Self { diagonal: 2.0, mean: false };

    #[inline]
    pub fn new(movement: &Movement, stencil: Stencil, has_costs: bool) -> Self {
        let diagonal = if stencil.has_diagonals() { movement.diagonal_cost } else { 2.0 };
        Self { diagonal, mean: has_costs && movement.cost_rule == CostRule::Mean }
    }

    /// The same lengths where every cell costs 1.
    pub fn unpriced(self) -> Self {
        Self { mean: false, ..self }
    }

    /// The length of a straight or a diagonal move within a layer.
    #[inline(always)]
    pub fn flat_length(self, is_diagonal: bool) -> f64 {
        if is_diagonal { self.diagonal } else { 1.0 }
    }

    /// Whether a diagonal is as long as the line between its ends.
    #[inline(always)]
    pub fn is_euclidean(self) -> bool {
        self.diagonal == SQRT_2
    }

    #[inline(always)]
    pub fn length(self, stencil: Stencil, step: Step) -> f64 {
        let is_diagonal = matches!(stencil, Stencil::Eight) && step.length > 1.0;
        if is_diagonal { self.diagonal } else { step.length }
    }

    /// The length of so many straight and diagonal moves.
    #[inline(always)]
    pub fn sum(self, straight: f64, diagonal: f64) -> f64 {
        straight + diagonal * self.diagonal
    }

    /// Whether every length is a whole number, and no cost is halved.
    #[inline]
    pub fn is_whole(self, stencil: Stencil) -> bool {
        let is_square = matches!(stencil, Stencil::Four | Stencil::Eight);
        let has_whole_steps = || stencil.all().iter().all(|step| is_whole(step.length));
        !self.mean && is_whole(self.diagonal) && (is_square || has_whole_steps())
    }

    /// What a move pays for each unit of its length, from the costs of its two cells.
    #[inline(always)]
    pub fn terrain(self, from: impl FnOnce() -> f64, to: f64) -> f64 {
        if self.mean { from() / 2.0 + to / 2.0 } else { to }
    }

    /// The least length of a way across gaps along three axes: what each cell of the widest gap
    /// adds, then each of the second, then each of the third.
    #[inline]
    pub fn rates(self, stencil: Stencil) -> [f64; 3] {
        let a_cell = |step: &Step| {
            step.length / step.down.unsigned_abs().max(step.right.unsigned_abs()) as f64
        };
        match stencil {
            Stencil::Four | Stencil::Eight => [1.0, self.diagonal - 1.0, 0.0],
            Stencil::Voxels(6) => [1.0; 3],
            Stencil::Voxels(_) => [1.0, self.diagonal - 1.0, 3_f64.sqrt() - self.diagonal],
            Stencil::Hex(_) => [1.0, 0.0, 0.0],
            Stencil::Leaps(steps) => [steps.iter().map(a_cell).fold(f64::MAX, f64::min), 0.0, 0.0],
        }
    }
}

/// What a walker makes of heights.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Climbing {
    pub max_climb: f64,
    pub max_drop: f64,
    pub climb_cost: f64,
    pub drop_cost: f64,
}

impl Climbing {
    /// `None` if the walker ignores them.
    #[inline]
    pub fn of(movement: &Movement) -> Option<Self> {
        let &Movement { max_climb, max_drop, climb_cost, drop_cost, .. } = movement;
        let is_ignored =
            [max_climb, max_drop] == [f64::INFINITY; 2] && [climb_cost, drop_cost] == [0.0; 2];
        (!is_ignored).then_some(Self { max_climb, max_drop, climb_cost, drop_cost })
    }

    /// Whether a move may gain `rise` in height, which is negative for a fall.
    #[inline(always)]
    pub fn allows(&self, rise: f64) -> bool {
        (rise <= self.max_climb) & (-rise <= self.max_drop)
    }

    /// What such a move pays for it.
    #[inline(always)]
    pub fn cost(&self, rise: f64) -> f64 {
        let rate = if rise > 0.0 { self.climb_cost } else { self.drop_cost };
        // The difference of two heights can overflow, and must not make a NaN.
        rate * lesser(rise.abs(), f64::MAX)
    }
}
