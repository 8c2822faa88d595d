//! The flow of a whole field whose moves depend on cells alone: on squares or hexagons,
//! wrapped or not.
//!
//! Loops over a row, which the compiler vectorises, find each cell's best steps. Where those all
//! leave the total as it is, `plateaus` finds the one that leads on.

use std::f64::consts::SQRT_2;

use super::plateaus;
use super::view::FieldView;
use crate::cell::Step;
use crate::error::Result;
use crate::space::{Space, TRIANGLES, dither};
use crate::util::memory;
use crate::util::simd::{with_avx2, with_best_vectors};
use crate::{Cell, Direction};

/// Rough nanoseconds for one cell.
const CELL_WORK: usize = 2;

/// A best step down has its direction's bit, and one that stays level that bit moved up this far.
const LEVEL: u32 = 8;

/// `None` for any other field, and for a wrapped one with level steps.
pub(super) fn of(view: &FieldView) -> Result<Option<Vec<Option<Direction>>>> {
    let space = &view.up;
    if !(space.depends_on_cells_alone()
        && space.shape.layers.is_none()
        && view.field.table.is_dense())
    {
        return Ok(None);
    }
    let [mut taken, mut level] = with_best_vectors!(_simd => best_steps(view, space))?;
    let (cols, watch) = (space.shape.cols, &mut space.watch());
    let width = cols.next_multiple_of(8);
    for at in view.sink_slots().map(|slot| slot / cols * width + slot % cols) {
        (taken[at], level[at]) = (0, 0);
    }
    match space.stencil.changes_row_and_col() {
        _ if level.iter().fold(0, |any, ways| any | ways) == 0 => {}
        _ if space.shape.wrap.is_some() => return Ok(None),
        true => with_avx2!(plateaus::cross::<8>(&level, &mut taken, width, watch))?,
        false => with_avx2!(plateaus::cross::<4>(&level, &mut taken, width, watch))?,
    }
    let first_of: [_; 256] =
        std::array::from_fn(|ways| Direction::ALL.get(ways.trailing_zeros() as usize).copied());
    let mut flow = memory::with_capacity(space.shape.cell_count())?;
    for row in taken.chunks_exact(width) {
        flow.extend(row[..cols].iter().map(|&ways| first_of[usize::from(ways)]));
    }
    Ok(Some(flow))
}

/// One row's totals and costs, padded by one cell at each end.
struct Band {
    totals: Vec<f64>,
    costs: Vec<f64>,
}

impl Band {
    fn border(cols: usize) -> Result<Self> {
        let infinite = || memory::filled(cols + 2, f64::INFINITY);
        Ok(Self { totals: infinite()?, costs: infinite()? })
    }

    /// Reads the row before this one, which may be a border.
    #[inline(always)]
    fn read(&mut self, view: &FieldView, space: &Space, next_row: usize) {
        let table = &view.field.table;
        let [rows_wrap, cols_wrap] = space.shape.wraps();
        let row = (next_row + table.rows - 1) % table.rows;
        if row + 1 != next_row && !rows_wrap {
            self.totals.fill(f64::INFINITY);
            return self.costs.fill(f64::INFINITY);
        }
        table.read_into(row * table.cols, &mut self.totals[1..=table.cols]);
        let costs = &mut self.costs[1..=table.cols];
        match space.costs {
            Some(all) => all.read_into(row * table.cols, costs),
            None => costs.fill(1.0),
        }
        // Walls cost infinity, for the diagonals beside them.
        for (costs, word) in costs
            .chunks_mut(64)
            .zip(space.bits().row(row))
            .filter(|_| space.stencil.has_diagonals())
        {
            for (bit, cost) in costs.iter_mut().enumerate() {
                *cost += if word >> bit & 1 == 0 { f64::INFINITY } else { 0.0 };
            }
        }
        for line in [&mut self.totals, &mut self.costs].into_iter().filter(|_| cols_wrap) {
            (line[0], line[table.cols + 1]) = (line[table.cols], line[1]);
        }
    }
}

/// For each cell, a bit for each best step to a lower total; and where there is none, for each level
/// one. Both come in rows whose length is a multiple of 8.
#[inline(always)]
fn best_steps(view: &FieldView, space: &Space) -> Result<[Vec<u8>; 2]> {
    let (tolerance, (rows, cols), mut watch) = (view.tolerance, space.shape.size(), space.watch());
    let (width, mut ways) = (cols.next_multiple_of(8), memory::filled(cols, 0_u64)?);
    let (mut falling, mut level) = (memory::zeroed(rows * width)?, memory::zeroed(rows * width)?);
    let mut lines = [Band::border(cols)?, Band::border(cols)?, Band::border(cols)?];
    // Only triangles read the prices of all directions together.
    let [kept, triangles] = if space.continuous { [Direction::ALL.len(), cols] } else { [1, 0] };
    let (mut prices, mut triangles) =
        (memory::zeroed(kept * cols)?, memory::filled(triangles, (0.0, 0))?);
    lines[1].read(view, space, 0);
    lines[2].read(view, space, 1);
    for (row, (falling, level)) in
        falling.chunks_exact_mut(width).zip(level.chunks_exact_mut(width)).enumerate()
    {
        watch.spend(cols * CELL_WORK)?;
        lines.rotate_left(1);
        lines[2].read(view, space, row + 2);
        ways.fill(0);
        // A bit for each direction that the even columns have, and the odd ones.
        let stencils = [0, 1].map(|col| {
            let steps = space.stencil.steps(space.shape.is_shifted(Cell::new(row, col))).iter();
            steps.filter_map(|step| step.direction()).fold(0, |bits, way| bits | 1 << way as u8)
        });
        for way in Direction::ALL
            .into_iter()
            .filter(|&way| (stencils[0] | stencils[1]) >> way as u8 & 1 != 0)
        {
            let (down, right) = way.offset();
            let (here, there, over) =
                (&lines[1], &lines[(1 + down) as usize], (1 + right) as usize);
            let (upper, lower) = (&here.totals[1..][..cols], &there.totals[over..][..cols]);
            let ways = &mut ways[..cols];
            let bit = |col: usize| {
                if lower[col] < upper[col] { 1 << way as u8 } else { 1 << LEVEL << way as u8 }
            };
            if space.whole && !(way.is_diagonal() && space.stencil.has_diagonals()) {
                let paid =
                    &if space.backward { &there.costs[over..] } else { &here.costs[1..] }[..cols];
                for col in 0..cols {
                    let is_best =
                        (upper[col] - lower[col] == paid[col]) & (paid[col] < f64::INFINITY);
                    ways[col] |= if is_best { bit(col) } else { 0 };
                }
                continue;
            }
            let prices = &mut prices[way as usize % kept * cols..][..cols];
            price(space, &lines, (row, way), prices);
            for col in 0..cols {
                let (upper, lower, cost) = (upper[col], lower[col], prices[col]);
                let is_best = tolerance.accepts(lower + cost, upper, cost) & (lower <= upper);
                ways[col] |= if is_best { bit(col) } else { 0 };
            }
        }
        if space.continuous {
            add_triangles(space, &lines, (row, &prices), &mut triangles, &mut ways);
        }
        if stencils[0] != stencils[1] {
            for (col, ways) in ways.iter_mut().enumerate() {
                *ways &= stencils[col % 2] * (1 | 1 << LEVEL);
            }
        }
        for ((falling, level), &ways) in falling.iter_mut().zip(level).zip(&ways) {
            (*falling, *level) =
                (ways as u8, if ways as u8 == 0 { (ways >> LEVEL) as u8 } else { 0 });
        }
    }
    Ok([falling, level])
}

/// What the step from each cell of the middle row costs, or infinity if a corner bars it.
#[inline(always)]
fn price(space: &Space, lines: &[Band; 3], (row, way): (usize, Direction), prices: &mut [f64]) {
    let ((down, right), cols) = (way.offset(), prices.len());
    let is_long = way.is_diagonal() && space.stencil.has_diagonals();
    let step = Step::from(((down, right), if is_long { SQRT_2 } else { 1.0 }));
    let rows = || [row, (row + space.shape.rows).wrapping_add_signed(down) % space.shape.rows];
    let length = space.metric.length(space.stencil, step, rows);
    let (here, there, over) = (&lines[1], &lines[(1 + down) as usize], (1 + right) as usize);
    let (upper, lower) = (&here.costs[1..][..cols], &there.costs[over..][..cols]);
    let [left, entered] = if space.backward { [upper, lower] } else { [lower, upper] };
    let sides = [&there.costs[1..][..cols], &here.costs[over..][..cols]];
    // Whether the move passes with no side open, and with one.
    let [with_none, with_one] =
        [false, true].map(|one| !is_long || space.corners.passes(one, false));
    for col in 0..cols {
        let (one, other) = (sides[0][col] < f64::INFINITY, sides[1][col] < f64::INFINITY);
        let passes = one & other | (one | other) & with_one | with_none;
        let cost = length * space.metric.terrain(|| left[col], entered[col]);
        prices[col] = if passes { cost } else { f64::INFINITY };
    }
}

/// Adds the step that stands for the triangle that gave each cell its total, if one did.
#[inline(always)]
fn add_triangles(
    space: &Space,
    lines: &[Band; 3],
    (row, prices): (usize, &[f64]),
    best: &mut [(f64, u64)],
    ways: &mut [u64],
) {
    let (cols, angles) = (best.len(), space.angles(row));
    let moves = |way: Direction| {
        let (down, right) = way.offset();
        let totals = &lines[(1 + down) as usize].totals[(1 + right) as usize..];
        [&totals[..cols], &prices[way as usize * cols..][..cols]]
    };
    let own = &lines[1].totals[1..][..cols];
    best.fill((f64::INFINITY, 0));
    for (straight, diagonals) in TRIANGLES {
        for diagonal in diagonals {
            let (near, far, angle) =
                (moves(straight), moves(diagonal), angles[straight as usize / 2]);
            for col in 0..cols {
                let (total, share) =
                    angle.offer([near[0][col], near[1][col]], [far[0][col], far[1][col]]);
                let is_diagonal = share > dither(straight, Cell::new(row, col));
                let bit = if is_diagonal { 1 << diagonal as u8 } else { 1 << straight as u8 };
                let is_best = (total < best[col].0) & space.gives(total, [near[0][col], own[col]]);
                best[col] = if is_best { (total, bit) } else { best[col] };
            }
        }
    }
    for col in 0..cols {
        ways[col] |= if own[col] < f64::INFINITY { best[col].1 } else { 0 };
    }
}
