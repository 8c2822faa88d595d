//! The rule for relaxing a tile under a continuous front: `space/triangles.rs`, with vectors.
//!
//! As in `relax`, totals are carried down the rows and up again, and then along the columns. Each
//! cell is offered its three moves from the line before, and the two triangles between them. Those
//! share their straight move, so only the one with the lower diagonal needs a square root.
//!
//! That still takes several times as long as moves alone. So a pass begins at the first line that has
//! fallen since the last one, and spares the triangles where the front runs the other way.

use std::mem::take;

use fearless_simd::prelude::*;

use super::lane::{Lane, Lanes, SIDE, Square};
use super::relax::finish;
use super::row::Row;
use super::steps::Steps;
use super::tiles::{PITCH, Tile};
use super::transpose::transpose;
use crate::Direction::{DownLeft, DownRight, Left, Up, UpLeft, UpRight};
use crate::space::{Space, UNDERFLOW};
use crate::util::lesser;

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
    #[cold]
    pub fn new() -> Box<Self> {
        Box::new(Self { turned: Square::UNREACHED, diagonals: [Square::UNREACHED; 4] })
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
    let (angles, ways) = (angles(space, tile.origin().row), ways(simd, steps, diagonals));
    let seeded = if take(&mut tile.seeded) { u16::MAX } else { 0 };
    let upright = take_in(simd, &mut tile.totals, [&edges[0], &edges[1]]);
    transpose(simd, &tile.totals, turned);
    let sideways = take_in(simd, turned, [&edges[2], &edges[3]]);
    if sideways != [0; 2] {
        transpose(simd, turned, &mut tile.totals);
    }
    // For each axis, the lines that are yet to be offered forward, and back.
    let mut due = [[upright[0] | sideways[1] | seeded; 2], [upright[1] | sideways[0] | seeded; 2]];
    // The front comes through the side along which the totals differ least.
    let rise = |side: usize| lesser((edges[side][0] - edges[side][PITCH]).abs(), f64::INFINITY);
    let mut axis = usize::from(lesser(rise(2), rise(3)) < lesser(rise(0), rise(1)));
    while due != [[0; 2]; 2] {
        let (lines, other) = if axis == 0 {
            (&mut tile.totals, &mut *turned)
        } else {
            (&mut *turned, &mut tile.totals)
        };
        let lanes = pass(simd, lines, &mut due[axis], &ways[axis], (&angles[axis], axis == 1));
        if lanes != 0 {
            transpose(simd, lines, other);
        }
        axis = 1 - axis;
        due[axis] = [due[axis][0] | lanes, due[axis][1] | lanes];
    }
    finish(simd, tile, turned, steps);
}

/// Those of the triangles between rows, and of those between columns.
#[inline(always)]
fn angles(space: &Space, top: usize) -> [Angles; 2] {
    let mut all = [[[0.0; SIDE]; 3]; 2];
    for row in 0..SIDE {
        for (all, it) in all.iter_mut().zip(space.angles(top + row)) {
            [all[0][row], all[1][row], all[2][row]] = [it.sec, it.cot, it.sin];
        }
    }
    all
}

/// For each axis, the steps forward and back. It writes the `diagonals` that the second one needs.
#[inline(always)]
fn ways<'a, S: Simd>(
    simd: S,
    steps: &'a mut Steps<f64>,
    diagonals: &'a mut [Square<f64>; 4],
) -> [[Ways<'a>; 2]; 2] {
    let table = |way| usize::from(steps.layout[way as usize].0) % 4;
    let [up_left, down_right, up_right, down_left] =
        [UpLeft, DownRight, UpRight, DownLeft].map(table);
    for at in (0..4).step_by(if up_left == down_right { 2 } else { 1 }) {
        // No move begins in the last line, but its lanes are read once it is a column.
        steps.tables[4 + at].0[PITCH] = [f64::WALL; SIDE];
        transpose(simd, &steps.tables[4 + at], &mut diagonals[at]);
    }
    let across = |at: usize| diagonals[at].0.first_chunk().expect("a line for each gap");
    let ([up, down], [left, right]) = (steps.between(Up), steps.between(Left));
    let (falling, rising) = (steps.between(UpLeft), steps.between(UpRight));
    [
        [[down, falling[1], rising[1]], [up, rising[0], falling[0]]],
        [[right, across(down_right), across(up_right)], [left, across(down_left), across(up_left)]],
    ]
}

/// Returns a bit for each line, and for each lane, in which a total fell.
#[inline(always)]
fn take_in<S: Simd>(
    simd: S,
    totals: &mut Square<f64>,
    [first, last]: [&Lanes<f64>; 2],
) -> [u16; 2] {
    let first = Row::lower(simd, &mut totals.0[0], [Row::load(simd, first)]);
    let last = Row::lower(simd, &mut totals.0[PITCH], [Row::load(simd, last)]);
    [u16::from(first != 0) | u16::from(last != 0) << PITCH, first | last]
}

/// Carries totals forward and back at once, as two chains that the CPU overlaps. Each begins at its
/// first line that is `due`, and what falls is then due the other way. Returns the lanes that fell.
#[inline(always)]
fn pass<S: Simd>(
    simd: S,
    totals: &mut Square<f64>,
    due: &mut [u16; 2],
    ways: &[Ways; 2],
    angles: (&Angles, bool),
) -> u16 {
    let firsts = [due[0].trailing_zeros() as usize, due[1].leading_zeros() as usize];
    let (mut fallen, mut lanes) = ([0; 2], 0);
    for step in firsts[0].min(firsts[1])..PITCH {
        if step >= firsts[0] {
            let fell = offer(simd, totals, [step, step + 1, step], ways[0], angles);
            (fallen[1], lanes) = (fallen[1] | u16::from(fell != 0) << (step + 1), lanes | fell);
        }
        if step >= firsts[1] {
            let line = PITCH - 1 - step;
            let fell = offer(simd, totals, [line + 1, line, line], ways[1], angles);
            (fallen[0], lanes) = (fallen[0] | u16::from(fell != 0) << line, lanes | fell);
        }
    }
    *due = fallen;
    lanes
}

/// Lowers a `line` from the one beside it, and returns the lanes that fell.
#[inline(always)]
fn offer<S: Simd>(
    simd: S,
    totals: &mut Square<f64>,
    [from, line, gap]: [usize; 3],
    [straight, right, left]: Ways,
    ([sec, cot, sin], is_turned): (&Angles, bool),
) -> u16 {
    let near = Row::load(simd, &totals.0[from]);
    let (cost, known) = (Row::load(simd, &straight[gap]), &mut totals.0[line]);
    let (right, left) = (Row::load(simd, &right[gap]).rightward(), Row::load(simd, &left[gap]));
    let (before, after) = (near.rightward(), near.leftward());
    let by_diagonals = before.plus(right).min(after.plus(left));
    if !near.min(by_diagonals).below(simd, known).1 {
        return 0;
    }
    let [sec, cot, sin] = match is_turned {
        true => [Row::load(simd, sec), Row::load(simd, cot), Row::load(simd, sin)],
        false => {
            [Row::splat(simd, sec[line]), Row::splat(simd, cot[line]), Row::splat(simd, sin[line])]
        }
    };
    let slant = cost.times(sec);
    let far = before.plus(right.max(slant)).min(after.plus(left.max(slant)));
    let across = near.plus(slant).minus(far).times(cot);
    let square = cost.times(cost).plus(Row::splat(simd, UNDERFLOW));
    let along =
        square.minus(across.times(across)).where_between(simd, across, cost.times(sin)).sqrt();
    Row::lower(simd, known, [near.plus(cost).min(by_diagonals), near.plus(along)])
}
