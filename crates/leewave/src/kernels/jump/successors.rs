//! The pruning rules of jump point search, as a lookup table.

use crate::{Corners, Direction};

/// The arrival index of the start, which prunes nothing. Other arrivals are a [`Direction`].
pub(super) const AT_START: usize = 8;

/// By arrival, then by the 3×3 free cells (bit `3 * row + col`): one bit for each [`Direction`].
pub(super) type Successors = [[u8; 512]; 9];

pub(super) fn successors(corners: Corners) -> &'static Successors {
    static TABLES: [Successors; 3] =
        [table(Corners::Never), table(Corners::One), table(Corners::Always)];
    &TABLES[corners as usize]
}

const fn table(corners: Corners) -> Successors {
    let mut table = [[0; 512]; 9];
    let mut entry = 0;
    while entry < 9 * 512 * 8 {
        let (arrival, around, next) = (entry / 8 / 512, entry / 8 % 512, entry % 8);
        let way = Direction::ALL[next].offset();
        if is_legal(around, way, corners)
            && (arrival == AT_START
                || is_needed(around, Direction::ALL[arrival].offset(), way, corners))
        {
            table[arrival][around] |= 1 << next;
        }
        entry += 1;
    }
    table
}

const fn is_free(around: usize, down: isize, right: isize) -> bool {
    around >> (3 * down + right + 4) & 1 != 0
}

const fn is_legal(around: usize, (down, right): (isize, isize), corners: Corners) -> bool {
    let sides = is_free(around, down, 0) as u8 + is_free(around, 0, right) as u8;
    let sides_needed = match corners {
        Corners::Never => 2,
        Corners::One => 1,
        Corners::Always => 0,
    };
    is_free(around, down, right) && (down == 0 || right == 0 || sides >= sides_needed)
}

/// Whether `way` is a natural or a forced successor after arriving by `came`.
const fn is_needed(
    around: usize,
    came: (isize, isize),
    way: (isize, isize),
    corners: Corners,
) -> bool {
    let cuts = !matches!(corners, Corners::Never);
    let alignment = came.0 * way.0 + came.1 * way.1;
    if came.0 != 0 && came.1 != 0 {
        // A quarter turn is needed only around a wall that the last move brushed past.
        return alignment > 0
            || cuts
                && alignment == 0
                && !is_free(around, (way.0 - came.0) / 2, (way.1 - came.1) / 2);
    }
    let side = (way.0 - alignment * came.0, way.1 - alignment * came.1);
    if side.0 == 0 && side.1 == 0 {
        alignment > 0
    } else if cuts {
        alignment > 0 && !is_free(around, side.0, side.1)
    } else {
        alignment >= 0 && !is_free(around, side.0 - came.0, side.1 - came.1)
    }
}
