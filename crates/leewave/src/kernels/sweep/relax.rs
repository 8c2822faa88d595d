//! The kernel of the sweep: lowers one tile's totals until no move inside it lowers another.
//!
//! 1. Take in the totals that the neighbours have for the four sides.
//! 2. Carry totals down the rows and up again: `row = min(row, row before + step)`. With diagonals,
//!    the row before is also offered shifted left and right.
//! 3. Swap rows and columns and do the same, which makes the moves left and right.
//! 4. Repeat from 2 until nothing falls. Without walls or costs, the moves of a path can come in
//!    any order, so step 3 is needed only once.
//!
//! ```text
//!  0 . . .    down    0 . . .   turned,   0 1 2 3
//!  . . # .    ---->   1 . # .   ------>   1 2 # .     A straight run of any length
//!  . . . .    and up  2 . . .   and back  2 3 4 5     takes one pass.
//! ```
//!
//! It is fast because a row of sixteen totals is one vector (or a few), so a pass is two
//! instructions a row with no branch, and the passes needed follow the turns of the paths in the
//! tile, not their lengths.

use std::mem::take;

use fearless_simd::Simd;

use super::lane::{Lane, Lanes, SIDE, Square};
use super::row::{Lowering, Row, lesser, load_part};
use super::steps::{Between, Steps};
use super::tiles::Tile;
use super::transpose::transpose_inline;
use crate::Direction::{Left, Up, UpLeft, UpRight};

const LAST: usize = SIDE - 1;

/// V8 does all the loads of a stretch of code before its sums, so a long one spills its registers.
const SPILLS: bool = cfg!(target_family = "wasm");

/// Settles the tile with its neighbours' totals for its sides. `turned` is scratch.
#[inline(always)]
pub(super) fn settle<S: Simd, L: Lane>(
    simd: S,
    tile: &mut Tile<L>,
    edges: &[Lanes<L>; 4],
    turned: &mut Square<L>,
    steps: &Steps<L>,
    diagonals: bool,
) {
    let (totals, straight) = (&mut tile.totals, [steps.between(Up), steps.between(Left)]);
    let last_round = if steps.is_open { 1 + usize::from(diagonals) } else { usize::MAX };
    let (mut lines, mut other, mut zigzags) = (&mut *totals, &mut *turned, false);
    for round in 0.. {
        let axis = round % 2;
        let mut lowered = take(&mut tile.seeded);
        if round < 2 {
            lowered |= take_in(simd, lines, &edges[2 * axis], &edges[2 * axis + 1]);
        }
        if axis == 0 && diagonals && (lowered || round > 0) {
            // A second straight pass finds nothing new, but a second diagonal one can.
            zigzags = diagonal_pass(simd, lines, steps);
            lowered |= zigzags;
        } else if lowered || round > 0 {
            lowered |= straight_pass(simd, lines, straight[axis]);
        }
        if lowered || round == 0 {
            transpose_inline(simd, lines, other);
        } else if !zigzags {
            break;
        }
        if round == last_round {
            break;
        }
        (lines, other) = (other, lines);
    }
    finish(simd, tile, turned, steps);
}

/// Readies a stable tile for its neighbours. `turned` is its transpose.
#[inline(always)]
pub(super) fn finish<S: Simd, L: Lane>(
    simd: S,
    tile: &mut Tile<L>,
    turned: &mut Square<L>,
    steps: &Steps<L>,
) {
    let totals = &mut tile.totals;
    if let Some([vertical, horizontal]) = steps.entered_walls() {
        clear_walls(simd, totals, vertical);
        clear_walls(simd, turned, horizontal);
    }
    debug_assert!(totals.0[0][LAST] == turned.0[LAST][0] && totals.0[LAST][0] == turned.0[0][LAST]);
    tile.columns = [turned.0[0], turned.0[LAST]];
}

#[inline(always)]
fn take_in<S: Simd, L: Lane>(
    simd: S,
    totals: &mut Square<L>,
    first: &Lanes<L>,
    last: &Lanes<L>,
) -> bool {
    let mut lowering = Lowering::new(simd);
    lowering.offer(&mut totals.0[0], Row::load(simd, first));
    lowering.offer(&mut totals.0[LAST], Row::load(simd, last));
    lowering.any()
}

/// Carries totals down and up at once, as two chains that the CPU overlaps, and says whether any
/// fell. It takes one vector's columns at a time, whose totals then stay in registers.
#[inline(always)]
fn straight_pass<S: Simd, L: Lane>(
    simd: S,
    totals: &mut Square<L>,
    [up, down]: Between<L>,
) -> bool {
    if SPILLS {
        return pass_by_rows(simd, totals, [&[down], &[up]]);
    }
    let mut lowering = Lowering::new(simd);
    for part in 0..Row::<S, L>::PARTS {
        let (mut falling, mut rising) =
            (load_part(simd, &totals.0[0], part), load_part(simd, &totals.0[LAST], part));
        // What each chain leaves in its first half, for the other to pick up in its second.
        let mut halfway = [falling; SIDE];
        halfway[LAST] = rising;
        // The compiler does not unroll loops this long by itself.
        macro_rules! halves {
            ($($first:literal)*; $($second:literal)*) => {
                $(
                    let (row, other) = ($first, LAST - $first);
                    let known = [load_part(simd, &totals.0[row], part), load_part(simd, &totals.0[other], part)];
                    falling = carried(simd, falling, (&down[row - 1], part), known[0]);
                    rising = carried(simd, rising, (&up[other], part), known[1]);
                    (halfway[row], halfway[other]) = (falling, rising);
                )*
                $(
                    let (row, other) = ($second, LAST - $second);
                    falling = carried(simd, falling, (&down[row - 1], part), halfway[row]);
                    rising = carried(simd, rising, (&up[other], part), halfway[other]);
                    lowering.replace_part(&mut totals.0[row], part, falling);
                    lowering.replace_part(&mut totals.0[other], part, rising);
                )*
            };
        }
        halves!(1 2 3 4 5 6 7; 8 9 10 11 12 13 14 15);
    }
    lowering.any()
}

/// The lesser of `known` and what a step offers, for one part of a row.
#[inline(always)]
fn carried<S: Simd, L: Lane>(
    simd: S,
    from: L::Vector<S>,
    (steps, part): (&Lanes<L>, usize),
    known: L::Vector<S>,
) -> L::Vector<S> {
    lesser::<S, L>(L::add::<S>(from, load_part(simd, steps, part)), known)
}

/// Like `straight_pass` with diagonal moves too. It works on whole rows, as it shifts them.
#[inline(always)]
fn diagonal_pass<S: Simd, L: Lane>(simd: S, totals: &mut Square<L>, steps: &Steps<L>) -> bool {
    let ([up, down], [up_left, down_right]) = (steps.between(Up), steps.between(UpLeft));
    let [up_right, down_left] = steps.between(UpRight);
    pass_by_rows(simd, totals, [&[down, down_right, down_left], &[up, up_right, up_left]])
}

/// The steps between each row and the next: straight, and perhaps to the right and to the left.
type Ways<'a, L, const N: usize> = &'a [&'a [Lanes<L>; LAST]; N];

#[inline(always)]
fn pass_by_rows<S: Simd, L: Lane, const N: usize>(
    simd: S,
    totals: &mut Square<L>,
    [down, up]: [Ways<L, N>; 2],
) -> bool {
    let (mut falling, mut rising) =
        (Row::load(simd, &totals.0[0]), Row::load(simd, &totals.0[LAST]));
    let mut lowering = Lowering::new(simd);
    macro_rules! rows {
        ($($row:expr),*) => {{$(
            let row = $row;
            fan_out(simd, &mut falling, (down, row), &mut totals.0[row + 1], &mut lowering);
            let row = LAST - 1 - row;
            fan_out(simd, &mut rising, (up, row), &mut totals.0[row], &mut lowering);
        )*}};
    }
    if const { SPILLS && Row::<S, L>::PARTS > 2 } {
        for row in 0..LAST {
            fan_out(simd, &mut falling, (down, row), &mut totals.0[row + 1], &mut lowering);
        }
        for row in (0..LAST).rev() {
            fan_out(simd, &mut falling, (up, row), &mut totals.0[row], &mut lowering);
        }
    } else if const { SPILLS || Row::<S, L>::PARTS > 1 } {
        for row in 0..LAST {
            rows!(row);
        }
    } else {
        // A row is then so little work that a loop's own would show.
        rows!(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14);
    }
    lowering.any()
}

/// Lowers `line` by the moves from each cell of the row before, and moves on to it.
#[inline(always)]
fn fan_out<S: Simd, L: Lane, const N: usize>(
    simd: S,
    from: &mut Row<S, L>,
    (ways, row): (Ways<L, N>, usize),
    line: &mut Lanes<L>,
    lowering: &mut Lowering<S, L>,
) {
    *from = match ways[..] {
        [straight, right, left] => {
            lowering.offer_fan(line, *from, [&straight[row], &right[row], &left[row]])
        }
        _ => lowering.offer(line, from.plus(Row::load(simd, &ways[0][row]))),
    };
}

/// Resets the totals of the cells whose step is a wall.
#[inline(always)]
fn clear_walls<S: Simd, L: Lane>(simd: S, totals: &mut Square<L>, steps: &Square<L>) {
    let wall = Row::splat(simd, L::WALL);
    for (line, steps) in totals.0.iter_mut().zip(&steps.0) {
        Row::load(simd, line).unreached_where_equal(simd, Row::load(simd, steps), wall).store(line);
    }
}
