//! Floating-point tolerances: when two totals tie, and when a total has overflowed.

use super::Space;
use crate::error::{Error, Result};
use crate::util::{HIDDEN_STEP, TIE, greater, lesser};

/// The relative error that rounding alone can put between two equal totals.
pub(crate) const ROUNDING: f64 = 4.0 * f64::EPSILON;

/// From here up, `f64` cannot represent every integer.
const EXACT_BELOW: f64 = (1u64 << 53) as f64;

impl Space<'_> {
    /// How much more than `total` still ties with it.
    #[inline]
    pub fn tie(&self, total: f64) -> f64 {
        if self.whole { 0.0 } else { total.abs() * TIE }
    }

    /// `max_cost`, widened so that totals that tie with it pass.
    #[inline]
    pub fn limit(&self, max_cost: f64) -> f64 {
        match self.whole {
            _ if max_cost == f64::INFINITY => max_cost,
            // The limit may be rounded, but no whole move hides in that.
            true => max_cost + lesser(max_cost * TIE, HIDDEN_STEP),
            false => lesser(max_cost * (1.0 + TIE), f64::MAX),
        }
    }

    /// Fails if `total` is infinite, or is meant to be an exact integer and is too large for that.
    #[inline]
    pub fn check_total(&self, total: f64) -> Result<f64> {
        let most = if self.whole { EXACT_BELOW } else { f64::INFINITY };
        if total.abs() < most { Ok(total) } else { Err(Error::Overflow) }
    }

    /// The tolerance for a field whose lowest starting value is `-depth` (0 if none is negative).
    pub fn tolerance(&self, depth: f64) -> Tolerance {
        Tolerance { tie: self.tie(1.0), depth }
    }
}

/// The tie test for a field. A total that has risen from a negative starting value carries that
/// value's rounding error, so the tolerance scales with `depth` as well as with the total.
#[derive(Clone, Copy)]
pub(crate) struct Tolerance {
    tie: f64,
    depth: f64,
}

impl Tolerance {
    /// Whether `offer`, which ends in a move that costs `step`, is as good as a finite `total`.
    #[inline(always)]
    pub fn accepts(self, offer: f64, total: f64, step: f64) -> bool {
        let tie = self.tie * greater(total.abs(), self.depth);
        let hidden = greater(ROUNDING * total.abs(), HIDDEN_STEP * step);
        (offer - total <= lesser(tie, hidden)) & (total < f64::INFINITY)
    }
}
