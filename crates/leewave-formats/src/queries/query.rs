//! One line of a list of queries.

use leewave::Cell;

use crate::error::{Error, Result, quoted};
use crate::number;

/// One path to find.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Query {
    /// The start.
    pub from: Cell,
    /// The goal.
    pub to: Cell,
    /// The layers of the start and the goal, if the file has layers. `from` and `to` count rows
    /// within them until [`Queries::fit`](crate::Queries::fit) makes them cells of the whole grid.
    pub layers: Option<[usize; 2]>,
    /// The line that asked for it, counted from 1.
    pub line: usize,
    /// The length that the file states. A scenario's is for 8 or 26 moves, with no corner cut.
    pub length: Option<f64>,
}

impl Query {
    /// Whether a cost, or `None` for no path, agrees with the stated length. Files round it to two
    /// decimals or six digits, and state 0 or `inf` for a pair with no path. With no length, all
    /// agree.
    pub fn agrees_with(&self, cost: Option<f64>) -> bool {
        self.length.is_none_or(|length| match cost {
            Some(cost) => length.is_finite() && (cost - length).abs() <= 0.0051 + 6e-6 * length,
            None => length == f64::INFINITY || length == 0.0 && self.from != self.to,
        })
    }
}

/// Reads a row, column or size.
pub(super) fn coordinate(name: &str, field: &str) -> Result<usize> {
    number::size(field).filter(|&value| value < usize::MAX).ok_or_else(|| {
        Error::invalid(format!("{name} is {}; give a whole number, 0 or more", quoted(field)))
    })
}
