//! Integer weights that order paths exactly as their true costs do.

use super::{Metric, Stencil};
use crate::{Cell, Movement, Moves};

/// Above this many free cells, a sum of four path weights might not fit in 64 bits.
pub(crate) const MAX_FREE_CELLS: usize = 1 << 29;

/// The weights of a straight and of a diagonal move.
///
/// No fraction with a denominator up to the number of free cells lies between their ratio and the
/// diagonal cost, so a lightest path is a cheapest one. The straight weight exceeds that number, so
/// a path's weight also tells how many moves of each kind it has.
#[derive(Clone, Copy, Default)]
pub(crate) struct Weights {
    pub straight: u64,
    pub diagonal: u64,
    /// The inverse of `diagonal` modulo `straight`.
    inverse: u64,
}

impl Weights {
    pub fn new(rules: &Movement, free_cells: usize) -> Self {
        if rules.flat_moves() == Moves::Four {
            return Self { straight: 1, diagonal: 2, inverse: 0 };
        }
        Self::with_diagonals(Metric::new(rules, Stencil::Eight, false), free_cells)
    }

    pub fn with_diagonals(metric: Metric, free_cells: usize) -> Self {
        // Descends the Stern-Brocot tree to the two fractions that enclose the cost most tightly.
        let most = free_cells.clamp(1, MAX_FREE_CELLS) as u64;
        let cost = (metric.diagonal * (1u64 << 52) as f64) as u128;
        let mut bounds = [(1, 1), (2, 1)];
        while bounds[0].1 + bounds[1].1 <= most {
            for moving in [0, 1] {
                let toward: (u64, u64) = bounds[1 - moving];
                for shift in (0..=(most / toward.1).ilog2()).rev() {
                    let (top, bottom) = bounds[moving];
                    let (top, bottom) = (top + (toward.0 << shift), bottom + (toward.1 << shift));
                    let is_above = u128::from(top) << 52 > cost * u128::from(bottom);
                    if bottom <= most && usize::from(is_above) == moving {
                        bounds[moving] = (top, bottom);
                    }
                }
            }
        }
        let [below, above] = bounds;
        Self { straight: below.1 + above.1, diagonal: below.0 + above.0, inverse: below.1 }
    }

    /// The octile distance between two cells, in weights.
    #[inline]
    pub fn between(self, from: Cell, to: Cell) -> u64 {
        let (rows, cols) = from.apart(to);
        self.across(rows, cols)
    }

    #[inline]
    pub fn across(self, rows: usize, cols: usize) -> u64 {
        rows.abs_diff(cols) as u64 * self.straight + rows.min(cols) as u64 * self.diagonal
    }

    /// Recovers the numbers of straight and diagonal moves from a path's weight.
    #[inline]
    pub fn moves(self, weight: u64) -> (u64, u64) {
        let diagonal = weight % self.straight * self.inverse % self.straight;
        (weight.saturating_sub(diagonal * self.diagonal) / self.straight, diagonal)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const COSTS: [f64; 7] = [1.0, 1.000_000_1, 1.1, std::f64::consts::SQRT_2, 1.5, 1.999_999, 2.0];

    fn weights(cost: f64, free_cells: usize) -> Weights {
        Weights::new(
            &crate::Options::new().moves(Moves::Eight).diagonal_cost(cost).movement,
            free_cells,
        )
    }

    #[test]
    fn the_lighter_of_two_paths_never_costs_more() {
        for cost in COSTS {
            let Weights { straight, diagonal, .. } = weights(cost, 300);
            for (straights, diagonals) in (0..700).flat_map(|s| (1..=300).map(move |d| (s, d))) {
                let by_weight = (straights * straight).cmp(&(diagonals * diagonal));
                let exact = (cost * (1u64 << 52) as f64) as u128 * u128::from(diagonals);
                let by_cost = (u128::from(straights) << 52).cmp(&exact);
                assert!(by_weight.is_ne() && (by_cost.is_eq() || by_cost == by_weight));
            }
        }
    }

    #[test]
    fn a_weight_tells_its_moves() {
        for cost in COSTS {
            for most in [1, 2, 77, 1 << 20, MAX_FREE_CELLS as u64] {
                let weights = weights(cost, most as usize);
                for moves in [(0, 0), (most, 0), (0, most), (most / 3, most / 2)] {
                    let weight = moves.0 * weights.straight + moves.1 * weights.diagonal;
                    assert!(weight.checked_mul(4).is_some());
                    assert_eq!(weights.moves(weight), moves);
                }
            }
        }
    }
}
