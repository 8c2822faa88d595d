//! What an index is tied to: one map and one set of movement rules.

use super::IndexError;
use crate::error::Result;
use crate::{Corners, Grid, Moves, Options};

/// The options that decide which moves there are and what they cost. Those without an effect are
/// left at their defaults, so equal rules compare equal.
#[inline]
pub(super) fn of(options: &Options) -> Options {
    let radius = if options.radius < 1.0 { 0.0 } else { options.radius };
    let rules = Options::new().moves(options.moves).unit(options.unit).radius(radius);
    match options.moves {
        Moves::Four => rules,
        Moves::Eight => rules.corners(options.corners).diagonal_cost(options.diagonal_cost),
    }
}

/// Such as `8 moves, corners never, diagonal cost 1.5`.
pub(super) fn describe(rules: &Options) -> String {
    let corners = match rules.corners {
        Corners::Never => "never",
        Corners::One => "one",
        Corners::Always => "always",
    };
    let mut text = match rules.moves {
        Moves::Four => "4 moves".to_owned(),
        Moves::Eight => {
            format!("8 moves, corners {corners}, diagonal cost {}", rules.diagonal_cost)
        }
    };
    text.extend((rules.unit > 1).then(|| format!(", unit {}", rules.unit)));
    text.extend((rules.radius > 0.0).then(|| format!(", radius {}", rules.radius)));
    text
}

/// Tells one plain map from another. Maps that differ in one cell always differ here.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Fingerprint {
    pub rows: u32,
    pub cols: u32,
    pub walls: u64,
}

impl Fingerprint {
    pub fn of(grid: &Grid) -> Result<Self> {
        if grid.has_costs() {
            return Err(IndexError::HasCosts.into());
        }
        // Rows are hashed apart, so that the CPU can work on several at once.
        let row = |row| grid.bits().row(row).iter().copied().fold(0, mix);
        let walls = (0..grid.rows()).map(row).fold(0, mix);
        Ok(Self { rows: grid.rows() as u32, cols: grid.cols() as u32, walls })
    }
}

/// With either argument fixed, no two values of the other give the same result.
fn mix(hash: u64, word: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mixed = (hash ^ word).wrapping_add(1).wrapping_mul(ODD);
    let mixed = (mixed ^ mixed >> 32).wrapping_mul(ODD);
    mixed ^ mixed >> 32
}
