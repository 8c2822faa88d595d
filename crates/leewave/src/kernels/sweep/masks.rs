//! A set of a tile's cells.

use std::ops::{BitAnd, BitOr, Not};

use super::lane::SIDE;
use crate::Cell;
use crate::util::bits::ones;

/// One bit a cell, row by row.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Masks(pub [u16; SIDE]);

impl Masks {
    pub const NONE: Self = Self([0; SIDE]);
    pub const ALL: Self = Self([!0; SIDE]);

    /// Shifts the set by one step. Cells that leave the tile are dropped.
    #[inline(always)]
    pub fn moved(self, (down, right): (isize, isize)) -> Self {
        let mut padded = [0; SIDE + 2];
        padded[1..=SIDE].copy_from_slice(&self.0);
        let rows = &padded[(1 - down) as usize..][..SIDE];
        let (up, back) = (u32::from(right > 0), u32::from(right < 0));
        let mut moved = Self::NONE;
        moved.0.copy_from_slice(rows);
        moved.with(self, |row, _| row << up >> back)
    }

    /// A plain loop, since `array::from_fn` is not always inlined.
    #[inline(always)]
    fn with(mut self, other: Self, combine: impl Fn(u16, u16) -> u16) -> Self {
        for row in 0..SIDE {
            self.0[row] = combine(self.0[row], other.0[row]);
        }
        self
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
        self.with(other, u16::bitand)
    }
}

impl BitOr for Masks {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.with(other, u16::bitor)
    }
}

impl Not for Masks {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.with(self, |row, _| !row)
    }
}
