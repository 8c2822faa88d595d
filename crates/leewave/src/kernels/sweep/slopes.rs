//! Multiplies a tile's step tables by the factors of their slopes.

use fearless_simd::Simd;

use super::lane::{Lane, Lanes, SIDE, Square};
use super::row::Row;
use crate::{Direction, SlopeCost};

/// The factors of the moves along one line of directions, by the cell that its first one enters.
pub(super) struct Factors {
    slopes: Square<f64>,
    ways: [Square<f64>; 2],
}

impl Factors {
    pub fn new() -> Self {
        Self { slopes: Square::UNREACHED, ways: [Square::UNREACHED; 2] }
    }

    /// Works them out for `way` and its reverse, which share most of the arithmetic. `lengths` are
    /// those of the moves into each row, and are negative if the walker goes against the search.
    #[inline(always)]
    pub fn find<S: Simd>(
        &mut self,
        simd: S,
        (slope_cost, heights): (&SlopeCost, &Square<f64>),
        way: Direction,
        lengths: &Lanes<f64>,
    ) {
        for (row, slopes) in self.slopes.0.iter_mut().enumerate() {
            Row::behind(simd, heights, row, way.offset()).store(slopes);
            let per_length = 1.0 / lengths[row];
            for (slope, height) in slopes.iter_mut().zip(&heights.0[row]) {
                *slope = (height - *slope) * per_length;
            }
        }
        let [ahead, back] = &mut self.ways;
        let ways = [ahead.0.as_flattened_mut(), back.0.as_flattened_mut()];
        slope_cost.both_ways(self.slopes.0.as_flattened(), ways);
    }

    /// Closes the moves that are too steep, and multiplies the others if they `are_priced`.
    #[inline(always)]
    pub fn apply<S: Simd, L: Lane>(
        &self,
        simd: S,
        table: &mut Square<L>,
        way: Direction,
        are_priced: bool,
    ) {
        let is_reverse = way as usize % 2;
        let offset = if is_reverse == 1 { way.offset() } else { (0, 0) };
        for (row, line) in table.0.iter_mut().enumerate() {
            let mut factors = [0.0; SIDE];
            Row::behind(simd, &self.ways[is_reverse], row, offset).store(&mut factors);
            for (cost, factor) in line.iter_mut().zip(factors) {
                let paid = L::from_f64(cost.to_f64() * if are_priced { factor } else { 1.0 });
                *cost = if factor < f64::INFINITY { paid } else { L::WALL };
            }
        }
    }
}
