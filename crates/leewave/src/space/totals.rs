//! When two totals tie, and when one can no longer be trusted.

use super::Space;
use crate::error::{Error, Result};
use crate::util::{greater, is_whole, lesser};

/// Totals that are not whole tie when they differ by no more than this part of themselves.
const TIE: f64 = 1e-12;

/// Totals that stand for the same number differ by no more than this part of themselves.
pub(crate) const ROUNDING: f64 = 4.0 * f64::EPSILON;

/// In a field, a tie hides no more than this part of a move, unless rounding does.
const HIDDEN_STEP: f64 = 1e-6;

/// From here up, `f64` no longer tells every whole number from the next.
const EXACT_BELOW: f64 = (1u64 << 53) as f64;

impl Space<'_> {
    /// How much more than `total` still ties with it.
    #[inline]
    pub fn tie(&self, total: f64) -> f64 {
        if self.whole { 0.0 } else { total.abs() * TIE }
    }

    /// The greatest total that a limit of `max_cost` lets through.
    #[inline]
    pub fn limit(&self, max_cost: f64) -> f64 {
        match max_cost == f64::INFINITY || self.whole && is_whole(max_cost) {
            true => max_cost,
            false => lesser(max_cost * (1.0 + TIE), f64::MAX),
        }
    }

    /// Refuses a total that cannot be trusted.
    #[inline]
    pub fn check_total(&self, total: f64) -> Result<f64> {
        let most = if self.whole { EXACT_BELOW } else { f64::INFINITY };
        if total.abs() < most { Ok(total) } else { Err(Error::Overflow) }
    }

    /// The ties of a field whose lowest starting value is `-depth`, or above 0.
    pub fn tolerance(&self, depth: f64) -> Tolerance {
        Tolerance { tie: self.tie(1.0), depth }
    }
}

/// Ties between the totals of a field. A total that has climbed back from a negative starting
/// value keeps the rounding of that value, so the depth counts as well as the total.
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
