//! How long a move is, what it costs, and what bounds the cost of a way.

use std::f64::consts::SQRT_2;

use super::Stencil;
use crate::cell::Step;
use crate::grid::Ground;
use crate::util::{is_whole, lesser};
use crate::{CostRule, Movement, SlopeCost};

/// A move costs its length times the terrain, and [`Climbing`] multiplies that and adds to it.
/// Kernels take their tables from here, so that all of them agree to the last bit.
#[derive(Clone, Copy)]
pub(crate) struct Metric<'a> {
    /// A diagonal within a layer, in sides. Without diagonals it is 2, as long as two moves.
    pub diagonal: f64,
    /// The side of a cell. Kernels for square cells count in sides, and multiply at the end.
    pub side: f64,
    /// The sizes of cells that are not all one square or cube. `side` is then 1.
    pub uneven: Option<&'a Ground>,
    /// A move pays the mean of both cells' costs.
    pub mean: bool,
}

impl<'a> Metric<'a> {
    /// For searches in which only reach matters.
    pub const STEPS: Self = Self { diagonal: 2.0, side: 1.0, uneven: None, mean: false };

    /// The metric that counts cells.
    #[inline]
    pub fn new(movement: &Movement, stencil: Stencil, has_costs: bool) -> Self {
        let diagonal = if stencil.has_diagonals() { movement.diagonal_cost } else { 2.0 };
        Self { diagonal, mean: has_costs && movement.cost_rule == CostRule::Mean, ..Self::STEPS }
    }

    /// The same on a grid with a spacing, if there is one.
    #[inline]
    pub fn on(self, ground: Option<&'a Ground>) -> Self {
        match ground {
            None => self,
            Some(ground) if ground.is_uneven() => Self { uneven: Some(ground), ..self },
            Some(ground) => Self { side: ground.least_side(), ..self },
        }
    }

    /// The same lengths where every cell costs 1.
    pub fn unpriced(self) -> Self {
        Self { mean: false, ..self }
    }

    /// The length of a straight or a diagonal move within a layer of squares.
    #[inline(always)]
    pub fn flat_length(self, is_diagonal: bool) -> f64 {
        if is_diagonal { self.diagonal * self.side } else { self.side }
    }

    /// Whether a diagonal is as long as the line between its ends.
    #[inline(always)]
    pub fn is_euclidean(self) -> bool {
        self.diagonal == SQRT_2
    }

    /// The length of a step between two rows of a layer. A leap keeps its ratio to the straight line.
    #[inline(always)]
    pub fn length(self, stencil: Stencil, step: Step, rows: impl FnOnce() -> [usize; 2]) -> f64 {
        let Some(ground) = self.uneven else { return self.in_sides(stencil, step) * self.side };
        let by @ [_, down, right] = [step.layers, step.down, step.right].map(|by| by as f64);
        let line = ground.length(rows(), by);
        if stencil.is_leaps() {
            line * (step.length / (down * down + right * right).sqrt())
        } else {
            line
        }
    }

    #[inline(always)]
    fn in_sides(self, stencil: Stencil, step: Step) -> f64 {
        let is_diagonal = matches!(stencil, Stencil::Eight) && step.length > 1.0;
        if is_diagonal { self.diagonal } else { step.length }
    }

    /// Bounds on the length of any step, `[least, most]`.
    pub fn range(self, stencil: Stencil) -> [f64; 2] {
        let lengths = || stencil.all().iter().map(|&step| self.in_sides(stencil, step));
        let [least, most] = self.uneven.map_or([self.side; 2], |ground| {
            [ground.least_side(), ground.most.into_iter().fold(0.0, f64::max)]
        });
        [lengths().fold(1.0, f64::min) * least, lengths().fold(0.0, f64::max) * most]
    }

    /// The length of so many straight and diagonal moves.
    #[inline(always)]
    pub fn sum(self, straight: f64, diagonal: f64) -> f64 {
        (straight + diagonal * self.diagonal) * self.side
    }

    /// Whether cells are counted, every length is a whole number, and no cost is halved.
    #[inline]
    pub fn is_whole(self, stencil: Stencil) -> bool {
        let is_square = matches!(stencil, Stencil::Four | Stencil::Eight);
        let has_whole_steps = || stencil.all().iter().all(|step| is_whole(step.length));
        !self.mean
            && self.side == 1.0
            && self.uneven.is_none()
            && is_whole(self.diagonal)
            && (is_square || has_whole_steps())
    }

    /// What a move pays for each unit of its length, from the costs of its two cells.
    #[inline(always)]
    pub fn terrain(self, from: impl FnOnce() -> f64, to: f64) -> f64 {
        if self.mean { from() / 2.0 + to / 2.0 } else { to }
    }

    /// The least length of a way across gaps along three axes: what each cell of the widest gap
    /// adds, then each of the second, then each of the third. Second comes what each cell adds
    /// besides along layers, rows and columns, where those have the longer sides.
    #[inline]
    pub fn rates(self, stencil: Stencil) -> [[f64; 3]; 2] {
        let scaled = |side: f64| [self.rates_in_sides(stencil).map(|rate| rate * side), [0.0; 3]];
        let Some(ground) = self.uneven else { return scaled(self.side) };
        let [dz, dy, dx] = ground.least;
        match stencil {
            Stencil::Four | Stencil::Voxels(6) => [[0.0; 3], [dz, dy, dx]],
            Stencil::Eight => {
                let (short, diagonal) = (dy.min(dx), (dy * dy + dx * dx).sqrt());
                [[short, diagonal - dy.max(dx), 0.0], [0.0, dy - short, dx - short]]
            }
            _ => scaled(ground.least_side()),
        }
    }

    #[inline]
    fn rates_in_sides(self, stencil: Stencil) -> [f64; 3] {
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
#[derive(Clone, Copy)]
pub(crate) struct Climbing<'a> {
    pub max_climb: f64,
    pub max_drop: f64,
    pub climb_cost: f64,
    pub drop_cost: f64,
    pub slope_cost: Option<&'a SlopeCost>,
}

impl<'a> Climbing<'a> {
    /// `None` if the walker ignores them.
    #[inline]
    pub fn of(movement: &'a Movement) -> Option<Self> {
        let &Movement { max_climb, max_drop, climb_cost, drop_cost, ref slope_cost, .. } = movement;
        let it =
            Self { max_climb, max_drop, climb_cost, drop_cost, slope_cost: slope_cost.as_ref() };
        (slope_cost.is_some() || it.minds_rise()).then_some(it)
    }

    /// Whether a rise or a fall is limited or paid for, whatever its slope.
    #[inline]
    pub fn minds_rise(&self) -> bool {
        [self.max_climb, self.max_drop] != [f64::INFINITY; 2] || self.is_paid()
    }

    #[inline]
    pub fn is_paid(&self) -> bool {
        [self.climb_cost, self.drop_cost] != [0.0; 2]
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
