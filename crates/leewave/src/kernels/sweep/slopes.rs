//! The factors by which slopes multiply a tile's step tables.

use fearless_simd::Simd;

use super::lane::{Lane, Lanes, Square};
use super::row::Row;
use crate::space::Space;
use crate::{Direction, SlopeCost};

/// The factors of the moves in one direction and in its reverse, both by the cell that the first
/// enters. The lanes must be `f64`.
#[repr(align(64))]
pub(super) struct Factors<L> {
    slopes: Square<f64>,
    ways: [Square<L>; 2],
}

impl<L: Lane> Factors<L> {
    pub fn new() -> Self {
        Self { slopes: Square::UNREACHED, ways: [Square::UNREACHED; 2] }
    }

    /// Works them out for `way` and its reverse, which share most of the arithmetic. `lengths` are
    /// those of the moves into each row.
    #[inline(always)]
    pub fn find<S: Simd>(
        &mut self,
        simd: S,
        (space, slope_cost, heights): (&Space, &SlopeCost, &Square<f64>),
        way: Direction,
        lengths: &Lanes<f64>,
    ) {
        let (sign, mut per_length) = (if space.backward { -1.0 } else { 1.0 }, *lengths);
        for length in &mut per_length {
            *length = sign / *length;
        }
        for (row, slopes) in self.slopes.0.iter_mut().enumerate() {
            let left = Row::behind(simd, heights, row, way.offset());
            let rises = Row::load(simd, &heights.0[row]).minus(left);
            rises.times(Row::splat(simd, per_length[row])).store(slopes);
        }
        let [ahead, back] = &mut self.ways;
        let ways = [bytemuck::cast_slice_mut(&mut ahead.0), bytemuck::cast_slice_mut(&mut back.0)];
        slope_cost.both_ways(self.slopes.0.as_flattened(), ways);
    }

    /// Those of the moves into one row. A move that is too steep has `WALL`.
    #[inline(always)]
    pub fn row<S: Simd>(&self, simd: S, way: Direction, row: usize) -> Row<S, L> {
        match way as usize % 2 {
            0 => Row::load(simd, &self.ways[0].0[row]),
            _ => Row::behind(simd, &self.ways[1], row, way.offset()),
        }
    }
}
