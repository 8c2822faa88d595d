//! What heights do to a tile's step tables: slopes multiply them, and climbs add to them.

use fearless_simd::Simd;

use super::lane::{Lane, Lanes, Lines, Patch, SIDE, Square};
use super::row::Row;
use super::steps::ends;
use crate::space::{Climbing, Space};
use crate::{Direction, SlopeCost};

/// The heights where the walker begins and ends each move of one direction.
#[derive(Clone, Copy)]
pub(super) struct Rises<'a>([&'a Lines<f64>; 2]);

impl<'a> Rises<'a> {
    #[inline(always)]
    pub fn new(space: &Space, heights: &'a Patch<f64>, way: Direction) -> Self {
        let [from, to] = ends(if space.backward { way.reversed() } else { way });
        Self([heights.at(from), heights.at(to)])
    }

    #[inline(always)]
    fn row<S: Simd>(self, simd: S, row: usize) -> Row<S, f64> {
        Row::load(simd, &self.0[1][row]).minus(Row::load(simd, &self.0[0][row]))
    }
}

/// The factors of the moves in one direction and in its reverse. The lanes must be `f64`.
pub(super) struct Factors<L> {
    slopes: Square<f64>,
    ways: [Square<L>; 2],
}

impl<L: Lane> Factors<L> {
    pub fn new() -> Self {
        Self { slopes: Square::UNREACHED, ways: [Square::UNREACHED; 2] }
    }

    /// Works them out for both directions, which share most of the arithmetic. `lengths` are those
    /// of the moves in each row.
    #[inline(always)]
    pub fn find<S: Simd>(
        &mut self,
        simd: S,
        slope_cost: &SlopeCost,
        rises: Rises,
        lengths: &Lanes<f64>,
    ) {
        let mut per_length = *lengths;
        for length in &mut per_length {
            *length = 1.0 / *length;
        }
        for (row, slopes) in self.slopes.0.iter_mut().enumerate() {
            rises.row(simd, row).times(Row::splat(simd, per_length[row])).store(slopes);
        }
        let [ahead, back] = &mut self.ways;
        let ways = [bytemuck::cast_slice_mut(&mut ahead.0), bytemuck::cast_slice_mut(&mut back.0)];
        slope_cost.both_ways(self.slopes.0.as_flattened(), ways);
    }

    /// Closes the moves that are too steep, and multiplies the others if they `are_paid`.
    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, table: &mut Square<L>, way: Direction, are_paid: bool) {
        let wall = Row::splat(simd, L::WALL);
        for (line, factors) in table.0.iter_mut().zip(&self.ways[way as usize % 2].0) {
            let (costs, factors) = (Row::load(simd, line), Row::load(simd, factors));
            let costs = if are_paid { costs.times(factors) } else { costs };
            costs.unreached_where_equal(simd, factors, wall).store(line);
        }
    }
}

/// Adds what each move pays for its rise or fall in `unit`s, and closes those that are too steep.
#[inline(always)]
pub(super) fn add_climbs<S: Simd, L: Lane>(
    simd: S,
    table: &mut Square<L>,
    all_rises: Rises,
    climbing: &Climbing,
    unit: f64,
) {
    let (wall, climbing) = (Row::splat(simd, L::WALL), *climbing);
    for (row, line) in table.0.iter_mut().enumerate() {
        let (mut rises, mut climbs) = ([0.0; SIDE], [L::WALL; SIDE]);
        all_rises.row(simd, row).store(&mut rises);
        for col in 0..SIDE {
            let is_open = climbing.allows(rises[col]) & (line[col] != L::WALL);
            let cost = if unit == 0.0 { 0.0 } else { climbing.cost(rises[col]) * unit };
            climbs[col] = if is_open { L::from_f64(cost) } else { L::WALL };
            line[col] = if is_open { line[col] } else { L::from_u32(0) };
        }
        Row::load(simd, line).plus(Row::load(simd, &climbs)).min(wall).store(line);
    }
}
