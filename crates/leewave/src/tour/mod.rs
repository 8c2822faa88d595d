//! The cheapest order of some stops, given what each leg costs. A leg may cost more one way than
//! the other, or be impossible.

mod exact;
mod local;

use crate::error::Result;
use crate::util::watch::{Interrupt, Watch};

/// Up to this many stops are ordered exactly, in about a tenth of a second and 38 MB.
const MAX_EXACT_STOPS: usize = 18;

/// Infinity is a leg with no path.
pub(crate) struct Legs {
    /// From the start to each stop.
    pub first: Vec<f64>,
    /// From each stop to each, row by row.
    pub between: Vec<f64>,
    /// From each stop to the goal.
    pub last: Vec<f64>,
}

impl Legs {
    fn stops(&self) -> usize {
        self.first.len()
    }

    fn leaving(&self, stop: usize) -> &[f64] {
        &self.between[stop * self.stops()..][..self.stops()]
    }
}

/// An order of all stops, and whether it is proved the cheapest. If none is possible, it is any.
pub(crate) fn cheapest(legs: &Legs, interrupt: Interrupt) -> Result<(Vec<usize>, bool)> {
    let (is_exact, watch) = (legs.stops() <= MAX_EXACT_STOPS, &mut Watch::new(interrupt));
    Ok((if is_exact { exact::order(legs, watch) } else { local::order(legs, watch) }?, is_exact))
}
