//! The kernel of the sweep: lowers one tile's totals until no move inside it lowers another.
//!
//! 1. Take in the totals that the neighbours have left on the four sides.
//! 2. Carry totals down the rows and up again: `row = min(row, row before + step)`. With diagonals,
//!    the row before is also offered shifted left and right.
//! 3. Swap rows and columns and do the same, which makes the moves left and right.
//! 4. Repeat from 2 until nothing falls. Without walls, costs or diagonals, once is enough.
//!
//! ```text
//!  0 . . .    down    0 . . .   turned,   0 1 2 3
//!  . . # .    ---->   1 . # .   ------>   1 2 # .     A straight run of any length
//!  . . . .    and up  2 . . .   and back  2 3 4 5     takes one pass.
//! ```
//!
//! It is fast because a row of sixteen totals is one vector (or two, or four), so a pass is two
//! instructions a row with no branch, and the passes needed follow the turns of the paths in the
//! tile, not their lengths.

use fearless_simd::{Simd, SimdBase};

use super::lane::{Lane, Lanes, SIDE, Square, row_fits_register, transpose};
use super::row::{Lowering, Row, load_part};
use super::steps::{Between, Layout, Steps};
use super::tiles::Tile;

const LAST: usize = SIDE - 1;

/// Settles the tile, and leaves its transposed totals in `turned`.
#[inline(always)]
pub(super) fn settle<S: Simd, L: Lane>(
    simd: S,
    tile: &mut Tile<L>,
    turned: &mut Square<L>,
    steps: &Steps<L>,
    diagonals: bool,
) {
    let (totals, [top, bottom, left, right]) = (&mut tile.totals, &tile.edges);
    let (vertical, horizontal) = (steps.between(&steps.vertical), steps.between(&steps.horizontal));
    let mut unsettled = take_in(simd, totals, top, bottom) | std::mem::take(&mut tile.seeded);
    let mut first = true;
    loop {
        if unsettled {
            let lowered = match diagonals {
                true => diagonal_pass(simd, totals, vertical, &steps.diagonal),
                false => straight_pass(simd, totals, vertical),
            };
            if !lowered && !first {
                break;
            }
            // A second straight pass finds nothing new, but diagonals can zigzag.
            unsettled = diagonals && lowered;
        }
        transpose(simd, totals, turned);
        let taken_in = std::mem::take(&mut first) && take_in(simd, turned, left, right);
        if straight_pass(simd, turned, horizontal) | taken_in {
            transpose(simd, turned, totals);
            if steps.is_open && !diagonals {
                break;
            }
            unsettled = true;
        } else if !unsettled {
            break;
        }
    }
    if steps.layout == Layout::Leaving {
        clear_walls(simd, totals, &steps.vertical[0]);
        clear_walls(simd, turned, &steps.horizontal[0]);
    }
    debug_assert!(totals.0[0][LAST] == turned.0[LAST][0] && totals.0[LAST][0] == turned.0[0][LAST]);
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
fn straight_pass<S: Simd, L: Lane>(simd: S, totals: &mut Square<L>, steps: Between<L>) -> bool {
    #[inline(never)]
    fn called<S: Simd, L: Lane>(simd: S, totals: &mut Square<L>, steps: Between<L>) -> bool {
        simd.vectorize(
            #[inline(always)]
            || both_ways(simd, totals, steps),
        )
    }
    if const { row_fits_register::<S, L>() } {
        both_ways(simd, totals, steps)
    } else {
        called(simd, totals, steps)
    }
}

#[inline(always)]
fn both_ways<S: Simd, L: Lane>(simd: S, totals: &mut Square<L>, steps: Between<L>) -> bool {
    let [down, up] = steps;
    let mut lowering = Lowering::new(simd);
    for part in 0..SIDE / L::WIDTH {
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
                    falling = L::add::<S>(falling, load_part(simd, &down[row - 1], part))
                        .min(load_part(simd, &totals.0[row], part));
                    rising = L::add::<S>(rising, load_part(simd, &up[other], part))
                        .min(load_part(simd, &totals.0[other], part));
                    (halfway[row], halfway[other]) = (falling, rising);
                )*
                $(
                    let (row, other) = ($second, LAST - $second);
                    falling = L::add::<S>(falling, load_part(simd, &down[row - 1], part)).min(halfway[row]);
                    rising = L::add::<S>(rising, load_part(simd, &up[other], part)).min(halfway[other]);
                    lowering.replace_part(&mut totals.0[row], part, falling);
                    lowering.replace_part(&mut totals.0[other], part, rising);
                )*
            };
        }
        halves!(1 2 3 4 5 6 7; 8 9 10 11 12 13 14 15);
    }
    lowering.any()
}

/// Like `straight_pass` with diagonal moves too. It works on whole rows, as it shifts them.
#[inline(always)]
fn diagonal_pass<S: Simd, L: Lane>(
    simd: S,
    totals: &mut Square<L>,
    [down, up]: Between<L>,
    [up_left, down_right, up_right, down_left]: &[Square<L>; 4],
) -> bool {
    let (mut falling, mut rising) =
        (Row::load(simd, &totals.0[0]), Row::load(simd, &totals.0[LAST]));
    let mut lowering = Lowering::new(simd);
    for (row, down) in down.iter().enumerate() {
        let offer = fan_out(simd, falling, [down, &down_right.0[row + 1], &down_left.0[row + 1]]);
        falling = lowering.offer(&mut totals.0[row + 1], offer);
        let row = LAST - 1 - row;
        let offer = fan_out(simd, rising, [&up[row], &up_right.0[row], &up_left.0[row]]);
        rising = lowering.offer(&mut totals.0[row], offer);
    }
    lowering.any()
}

#[inline(always)]
fn fan_out<S: Simd, L: Lane>(
    simd: S,
    from: Row<S, L>,
    [straight, right, left]: [&Lanes<L>; 3],
) -> Row<S, L> {
    let right = from.rightward().plus(Row::load(simd, right));
    let left = from.leftward().plus(Row::load(simd, left));
    from.plus(Row::load(simd, straight)).min(right).min(left)
}

/// Resets the walls' totals: under `Layout::Leaving`, a wall receives one but passes none on.
#[inline(always)]
fn clear_walls<S: Simd, L: Lane>(simd: S, totals: &mut Square<L>, steps: &Square<L>) {
    let wall = Row::splat(simd, L::WALL);
    for (line, steps) in totals.0.iter_mut().zip(&steps.0) {
        Row::load(simd, line).unreached_where_equal(simd, Row::load(simd, steps), wall).store(line);
    }
}
