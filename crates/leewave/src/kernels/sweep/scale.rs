//! Fixed-point scales for costs, so that totals fit narrow integer lanes and never round.

use std::f64::consts::SQRT_2;
use std::ops::{Add, Div, Mul, Sub};

use crate::space::{Metric, Space, Stencil};
use crate::util::is_whole;

/// A convergent of √2. No fraction with a smaller denominator lies between the two, so while a
/// total `a + b√2` has `b` below the denominator, these weights order totals exactly as √2 does.
const PELL: Scale =
    Scale { straight: 33461.0, diagonal: 47321.0, trusted_below: 1.5e9, halves: false, side: 1.0 };

/// The scales tried for diagonals other than √2 and for turn costs, which also try powers of two.
const DECIMAL_UNITS: [f64; 7] = [1.0, 2.0, 4.0, 5.0, 10.0, 100.0, 1000.0];
const MAX_TURN_BITS: i32 = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Scale {
    /// What a straight and a diagonal move add to a lane, per unit of cell cost.
    pub straight: f64,
    pub diagonal: f64,
    /// From here up, a lane's value may be wrong.
    pub trusted_below: f64,
    /// Under the mean rule a move pays the sum of both cells' costs, so lanes count half units.
    halves: bool,
    /// The length of the straight move.
    side: f64,
}

impl Scale {
    /// Counts 4-way steps.
    pub const STEPS: Self = Self {
        straight: 1.0,
        diagonal: 2.0,
        trusted_below: i32::MAX as f64,
        halves: false,
        side: 1.0,
    };

    /// The identity scale, for `f64` lanes.
    pub fn real(space: &Space) -> Self {
        Self {
            straight: space.metric.side,
            diagonal: space.metric.flat_length(true),
            trusted_below: f64::INFINITY,
            halves: false,
            side: space.metric.side,
        }
    }

    /// A scale in which every move and turn of the space costs an integer, if there is one.
    pub fn integer(space: &Space) -> Option<Self> {
        let (scale, parts) = (Self::for_whole_turns(space)?, space.turn_parts());
        // A turn that is priced by its angle may cost only a part of the turn cost.
        let finer = if is_whole(scale.value(space.turn_cost) / scale.grain() / parts) {
            1.0
        } else {
            parts
        };
        Some(Self { straight: scale.straight * finer, diagonal: scale.diagonal * finer, ..scale })
    }

    /// A cost that is no multiple of √2 must be a multiple of this lane value.
    fn grain(self) -> f64 {
        if self.is_pell() { PELL.straight } else { 1.0 }
    }

    fn for_whole_turns(space: &Space) -> Option<Self> {
        let Metric { diagonal, side, uneven, mean: halves } = space.metric;
        if uneven.is_some()
            || space.continuous
            || space.costs.is_some_and(|costs| !costs.are_small_and_whole())
            || !space.adds_whole_costs()
            || space.stencil == Stencil::Voxels(26)
        {
            return None;
        } else if space.metric.is_euclidean() {
            return is_whole(space.turn_cost / side).then_some(Self { halves, side, ..PELL });
        }
        let powers =
            (3..=MAX_TURN_BITS).map(|bits| f64::from(1 << bits)).filter(|_| space.turn_cost > 0.0);
        let counts = |unit: f64, cost: f64| nearest_whole(cost * unit) / unit == cost;
        let straight = (DECIMAL_UNITS.into_iter().chain(powers))
            .filter(|&unit| counts(unit, diagonal) && counts(unit, space.turn_cost / side))
            .reduce(f64::min)?;
        let diagonal = nearest_whole(diagonal * straight);
        Some(Self { straight, diagonal, halves, side, ..Self::STEPS })
    }

    pub fn is_real(self) -> bool {
        self.trusted_below == f64::INFINITY
    }

    /// Whether a lane holds the cost itself, as an integer.
    pub fn is_unit(self) -> bool {
        self.unit() == 1.0 && self.side == 1.0 && !self.is_real()
    }

    #[inline(always)]
    pub fn is_pell(self) -> bool {
        self.trusted_below == PELL.trusted_below
    }

    /// What a cost of 1 adds to a lane.
    #[inline(always)]
    pub fn unit(self) -> f64 {
        self.straight / self.share()
    }

    /// The cost that `straight` stands for in a lane.
    #[inline(always)]
    pub fn share(self) -> f64 {
        if self.halves { self.side / 2.0 } else { self.side }
    }

    /// What a step of this length between voxels adds to a lane, per unit of cell cost.
    #[inline(always)]
    pub fn length(self, length: f64) -> f64 {
        if length == SQRT_2 { self.diagonal } else { length * self.straight }
    }

    /// Converts a lane value to a cost.
    #[inline(always)]
    pub fn cost(self, value: f64) -> f64 {
        if self.is_real() { value } else { self.counted(value) }
    }

    /// The same for integer lanes, one or a vector at a time.
    #[inline(always)]
    pub fn counted<T: Number>(self, value: T) -> T {
        match self.is_pell() {
            true => pell_cost(value) * (self.share() * (PELL.straight / self.straight)),
            false => value / self.straight * self.share(),
        }
    }

    /// Converts a cost to the nearest lane value.
    #[inline(always)]
    pub fn value(self, cost: f64) -> f64 {
        if self.is_real() { cost } else { nearest_whole(cost * self.unit()) }
    }

    /// Rounds a total to exactly what a sweep would report, or `None` if it is out of range.
    #[inline]
    pub fn snap(self, total: f64) -> Option<f64> {
        if self.is_real() || total == f64::INFINITY {
            return Some(total);
        }
        let value = self.value(total);
        (0.0..self.trusted_below).contains(&value).then(|| self.cost(value))
    }
}

/// An `f64`, or a vector of them.
pub(crate) trait Number: Copy + With<Self> + With<f64> {}
impl<T: Copy + With<T> + With<f64>> Number for T {}

pub(crate) trait With<R>:
    Sized
    + Add<R, Output = Self>
    + Sub<R, Output = Self>
    + Mul<R, Output = Self>
    + Div<R, Output = Self>
{
}
impl<T: Add<R, Output = T> + Sub<R, Output = T> + Mul<R, Output = T> + Div<R, Output = T>, R>
    With<R> for T
{
}

/// Recovers `a + b√2` from `qa + pb`. As `p²` is -1 modulo `q`, the value times `-p` is `b` plus
/// some number of `q`s, and that number gives `a` too. All but the last line is exact.
#[inline(always)]
fn pell_cost<T: Number>(value: T) -> T {
    const P: f64 = PELL.diagonal;
    const Q: f64 = PELL.straight;
    const MINUS_P: f64 = 2.0 * Q - P;
    const MIDDLE_B: f64 = 16000.0;
    let wraps = nearest_whole(value * (MINUS_P / Q) - MIDDLE_B / Q);
    let (a, b) = (wraps * P - value * ((P * MINUS_P - 1.0) / Q), value * MINUS_P - wraps * Q);
    a + b * SQRT_2
}

/// Rounds a number below 2⁵¹ by adding and subtracting 1.5 × 2⁵², which vectorises on every CPU.
#[inline(always)]
fn nearest_whole<T: Number>(value: T) -> T {
    const SHIFTER: f64 = (3_u64 << 51) as f64;
    (value + SHIFTER) - SHIFTER
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pell_values_give_back_their_counts_over_the_whole_trusted_range() {
        for b in (0..31_699).map(f64::from) {
            let most_a = ((PELL.trusted_below - 1.0 - b * PELL.diagonal) / PELL.straight).floor();
            for a in [0.0, (most_a / 3.0).floor(), most_a] {
                let (value, cost) = (a * PELL.straight + b * PELL.diagonal, a + b * SQRT_2);
                assert_eq!(PELL.cost(value), cost);
                assert_eq!(PELL.snap(cost * (1.0 + 1e-15)), Some(cost));
            }
        }
    }
}
