//! The rule for relaxing a tile under a continuous front: `space/triangles.rs`, with vectors.
//!
//! As in `relax`, totals are carried down the rows and up again, and then along the columns. Each
//! cell is offered its three moves from the line before, and the two triangles between them. Those
//! share their straight move, so only the one with the lower diagonal needs a square root.

use std::mem::take;

use fearless_simd::prelude::*;

use super::lane::{Lane, Lanes, SIDE, Square};
use super::relax::{finish, take_in};
use super::row::{Lowering, Row};
use super::steps::Steps;
use super::tiles::{PITCH, Tile};
use super::transpose::transpose;
use crate::Direction::{DownLeft, DownRight, Left, Up, UpLeft, UpRight};
use crate::space::{Space, UNDERFLOW};

/// The steps between each line and the next: straight, to the right and to the left.
type Ways<'a> = [&'a [Lanes<f64>; PITCH]; 3];

/// For each of a tile's rows, the secant, cotangent and sine of its triangles' angle.
type Angles = [Lanes<f64>; 3];

pub(super) struct Scratch {
    turned: Square<f64>,
    /// The tables of the diagonals, transposed.
    diagonals: [Square<f64>; 4],
}

impl Scratch {
    pub fn new() -> Self {
        Self { turned: Square::UNREACHED, diagonals: [Square::UNREACHED; 4] }
    }
}

/// Settles the tile with its neighbours' totals for its sides.
#[inline(always)]
pub(super) fn settle<S: Simd>(
    simd: S,
    space: &Space,
    (tile, edges): (&mut Tile<f64>, &[Lanes<f64>; 4]),
    Scratch { turned, diagonals }: &mut Scratch,
    steps: &mut Steps<f64>,
) {
    let mut angles = [[[0.0; SIDE]; 3]; 2];
    let (top, mut row_angles) = (tile.origin().row, space.angles(0));
    for row in 0..SIDE {
        if space.metric.uneven.is_some() {
            row_angles = space.angles(top + row);
        }
        for (angles, it) in angles.iter_mut().zip(row_angles) {
            [angles[0][row], angles[1][row], angles[2][row]] = [it.sec, it.cot, it.sin];
        }
    }
    let table = |way| usize::from(steps.layout[way as usize].0) % 4;
    let [up_left, down_right, up_right, down_left] =
        [UpLeft, DownRight, UpRight, DownLeft].map(table);
    for at in (0..4).step_by(if up_left == down_right { 2 } else { 1 }) {
        steps.tables[4 + at].0[PITCH] = [f64::WALL; SIDE];
        transpose(simd, &steps.tables[4 + at], &mut diagonals[at]);
    }
    let across = |at: usize| diagonals[at].0.first_chunk().expect("a line for each gap");
    let ([up, down], [left, right]) = (steps.between(Up), steps.between(Left));
    let (falling, rising) = (steps.between(UpLeft), steps.between(UpRight));
    let ways: [[Ways; 2]; 2] = [
        [[down, falling[1], rising[1]], [up, rising[0], falling[0]]],
        [[right, across(down_right), across(up_right)], [left, across(down_left), across(up_left)]],
    ];
    let (mut lines, mut other, mut was_lowered) = (&mut tile.totals, &mut *turned, false);
    for round in 0.. {
        let axis = round % 2;
        let mut lowered = take(&mut tile.seeded);
        if round < 2 {
            lowered |= take_in(simd, lines, &edges[2 * axis], &edges[2 * axis + 1]);
        }
        let mut zigzags = false;
        if lowered || round > 0 {
            zigzags = pass(simd, lines, &ways[axis], (&angles[axis], axis == 1));
            lowered |= zigzags;
        }
        if lowered || round == 0 {
            transpose(simd, lines, other);
        } else if !was_lowered {
            break;
        }
        was_lowered = zigzags;
        (lines, other) = (other, lines);
    }
    finish(simd, tile, turned, steps);
}

/// Carries totals down and up at once, and says whether any fell.
#[inline(always)]
fn pass<S: Simd>(
    simd: S,
    totals: &mut Square<f64>,
    [down, up]: &[Ways; 2],
    (angles, is_turned): (&Angles, bool),
) -> bool {
    let mut lowering = Lowering::new(simd);
    let (mut falling, mut rising) =
        (Row::load(simd, &totals.0[0]), Row::load(simd, &totals.0[PITCH]));
    for gap in 0..PITCH {
        macro_rules! enter {
            ($from:ident, $ways:ident, $gap:expr, $line:expr) => {{
                let angle = |it: usize| &angles[it];
                let angles = match is_turned {
                    true => [
                        Row::load(simd, angle(0)),
                        Row::load(simd, angle(1)),
                        Row::load(simd, angle(2)),
                    ],
                    false => [
                        Row::splat(simd, angle(0)[$line]),
                        Row::splat(simd, angle(1)[$line]),
                        Row::splat(simd, angle(2)[$line]),
                    ],
                };
                $from = lowering
                    .offer(&mut totals.0[$line], offers(simd, $from, ($ways, $gap), angles));
            }};
        }
        enter!(falling, down, gap, gap + 1);
        enter!(rising, up, PITCH - 1 - gap, PITCH - 1 - gap);
    }
    lowering.any()
}

/// The least that a line offers each cell of the next.
#[inline(always)]
fn offers<S: Simd>(
    simd: S,
    near: Row<S, f64>,
    ([straight, right, left], gap): (&Ways, usize),
    [sec, cot, sin]: [Row<S, f64>; 3],
) -> Row<S, f64> {
    let (cost, right, left) = (
        Row::load(simd, &straight[gap]),
        Row::load(simd, &right[gap]).rightward(),
        Row::load(simd, &left[gap]),
    );
    let (before, after, slant) = (near.rightward(), near.leftward(), cost.times(sec));
    let by_moves = near.plus(cost).min(before.plus(right)).min(after.plus(left));
    let far = before.plus(right.max(slant)).min(after.plus(left.max(slant)));
    let across = near.plus(slant).minus(far).times(cot);
    let along =
        cost.times(cost).plus(Row::splat(simd, UNDERFLOW)).minus(across.times(across)).sqrt();
    by_moves.lowered_where_between(near.plus(along), across, cost.times(sin))
}
