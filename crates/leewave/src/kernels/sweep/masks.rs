//! A set of a tile's cells.

use std::ops::{BitAnd, BitOr, Not};

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use super::lane::SIDE;
use crate::Cell;
use crate::util::bits::ones;

/// One bit a cell, row by row.
#[derive(Clone, Copy, PartialEq)]
#[repr(align(32))]
pub(super) struct Masks(pub [u16; SIDE]);

impl Masks {
    pub const NONE: Self = Self([0; SIDE]);
    pub const ALL: Self = Self([!0; SIDE]);

    /// Shifts the set by one step. Cells that leave the tile are dropped.
    #[inline(always)]
    pub fn moved<S: Simd>(&self, simd: S, (down, right): (isize, isize)) -> Self {
        let rows = u16x16::from_slice(simd, &self.0);
        let rows = match down {
            0 => rows,
            1 => rows.shift_elements_right::<1>(0),
            _ => rows.shift_elements_left::<1>(0),
        };
        Self(*(rows << u32::from(right > 0) >> u32::from(right < 0)))
    }

    /// The set as seen from each corner of a 2×2 block: the blocks that have a member there.
    #[inline(always)]
    pub fn at_corners<S: Simd>(&self, simd: S) -> [Self; 4] {
        [*self, self.moved(simd, (0, -1)), self.moved(simd, (-1, 0)), self.moved(simd, (-1, -1))]
    }

    /// Four rows at a time, for the targets whose compiler makes no vectors of this.
    #[inline(always)]
    fn with(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let [[a, b, c, d], [e, f, g, h]]: [[u64; 4]; 2] = bytemuck::cast([self.0, other.0]);
        Self(bytemuck::cast([combine(a, e), combine(b, f), combine(c, g), combine(d, h)]))
    }

    /// The members, in coordinates within the tile.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..SIDE).flat_map(move |row| ones(self.0[row].into()).map(move |col| Cell::new(row, col)))
    }
}

impl BitAnd for Masks {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.with(other, u64::bitand)
    }
}

impl BitOr for Masks {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.with(other, u64::bitor)
    }
}

impl Not for Masks {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.with(self, |rows, _| !rows)
    }
}
