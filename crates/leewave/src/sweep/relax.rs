//! The kernel of the sweep: lowers one tile's totals until no move inside it lowers another.

use fearless_simd::Simd;

use super::lane::{Lane, Line, Lowering, Row, SIDE, Square};
use super::sheet::Tile;
use super::steps::Steps;

const LAST: usize = SIDE - 1;

/// Takes in what the neighbours left on the edges and settles the tile. A vector holds a row, so
/// vertical and diagonal moves are one pass, and horizontal ones are a pass over the tile turned.
/// `turned` ends as the transposed totals.
#[inline(always)]
pub(super) fn settle<S: Simd, L: Lane, const DIAGONAL: bool>(
    simd: S,
    tile: &mut Tile<L>,
    turned: &mut Square<L>,
    steps: &Steps<L>,
    backward: bool,
) {
    let (totals, [top, bottom, left, right]) = (&mut tile.totals, &tile.edges);
    let mut unsettled = take_in(simd, totals, top, bottom) | std::mem::take(&mut tile.seeded);
    let mut first = true;
    loop {
        if unsettled {
            let lowered =
                pass::<S, L, DIAGONAL>(simd, totals, &steps.straight, &steps.diagonal, backward);
            if !lowered && !first {
                break;
            }
            // A second straight pass finds nothing new, but diagonals can zigzag.
            unsettled = DIAGONAL && lowered;
        }
        L::transpose(simd, totals, turned);
        let taken_in = std::mem::take(&mut first) && take_in(simd, turned, left, right);
        if pass::<S, L, false>(simd, turned, &steps.turned, &steps.diagonal, backward) | taken_in {
            L::transpose(simd, turned, totals);
            unsettled = true;
        } else if !unsettled {
            break;
        }
    }
    if backward {
        clear_walls(simd, totals, &steps.straight);
        clear_walls(simd, turned, &steps.turned);
    }
}

#[inline(always)]
fn take_in<S: Simd, L: Lane>(
    simd: S,
    totals: &mut Square<L>,
    first: &Line<L>,
    last: &Line<L>,
) -> bool {
    let mut lowering = Lowering::new(simd);
    lowering.offer(&mut totals.0[0], Row::load(simd, first));
    lowering.offer(&mut totals.0[LAST], Row::load(simd, last));
    lowering.any()
}

/// Carries totals down and up at once, as two chains that the CPU overlaps. Says whether any fell.
#[inline(always)]
fn pass<S: Simd, L: Lane, const DIAGONAL: bool>(
    simd: S,
    totals: &mut Square<L>,
    straight: &Square<L>,
    [down_right, down_left, up_right, up_left]: &[Square<L>; 4],
    backward: bool,
) -> bool {
    let (upper, lower) = (&straight.0[..LAST], &straight.0[1..]);
    let (down, up) = if backward { (upper, lower) } else { (lower, upper) };
    let (mut falling, mut rising) =
        (Row::load(simd, &totals.0[0]), Row::load(simd, &totals.0[LAST]));
    let mut lowering = Lowering::new(simd);
    for row in 0..LAST {
        let offer = step::<S, L, DIAGONAL>(
            simd,
            falling,
            [&down[row], &down_right.0[row], &down_left.0[row]],
        );
        falling = lowering.offer(&mut totals.0[row + 1], offer);
        let row = LAST - 1 - row;
        let offer =
            step::<S, L, DIAGONAL>(simd, rising, [&up[row], &up_right.0[row], &up_left.0[row]]);
        rising = lowering.offer(&mut totals.0[row], offer);
    }
    lowering.any()
}

#[inline(always)]
fn step<S: Simd, L: Lane, const DIAGONAL: bool>(
    simd: S,
    from: Row<S, L>,
    [straight, right, left]: [&Line<L>; 3],
) -> Row<S, L> {
    let offer = from.plus(Row::load(simd, straight));
    if !DIAGONAL {
        return offer;
    }
    let right = from.rightward().plus(Row::load(simd, right));
    offer.min(right).min(from.leftward().plus(Row::load(simd, left)))
}

/// Where a step pays for the cell that it leaves, a wall takes a total, though it passes none on.
#[inline(always)]
fn clear_walls<S: Simd, L: Lane>(simd: S, totals: &mut Square<L>, steps: &Square<L>) {
    let wall = Row::splat(simd, L::WALL);
    for (line, steps) in totals.0.iter_mut().zip(&steps.0) {
        Row::load(simd, line).unreached_where_equal(simd, Row::load(simd, steps), wall).store(line);
    }
}
