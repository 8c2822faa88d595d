//! The number types of a sweep's vector lanes, and a tile's worth of them.

use std::ops::Add;

use fearless_simd::prelude::*;
use fearless_simd::{u16x16, u32x8};

use crate::Cell;
use crate::grid::{CostValues, Costs};
use crate::util::simd::at_level;

/// Cells along a tile's side.
pub(super) const SIDE: usize = 16;

pub(super) type Lanes<L> = [L; SIDE];
pub(super) type Lines<L> = [Lanes<L>; SIDE];

/// A total plus a step never wraps, and is at least `UNREACHED` if either is `UNREACHED` or `WALL`.
pub(super) trait Lane: bytemuck::Pod + PartialOrd + Send + Sync {
    const UNREACHED: Self;
    /// The cost of an illegal step.
    const WALL: Self;
    /// 0, 1, 2 and so on.
    const PLACES: Lanes<Self>;
    /// As much of a row as the CPU takes at once.
    type Vector<S: Simd>: SimdBase<S, Element = Self>;

    fn from_u32(value: u32) -> Self;
    fn from_f64(value: f64) -> Self;
    /// Valid for totals only: `WALL` may not convert correctly.
    fn to_f64(self) -> f64;
    fn add<S: Simd>(total: Self::Vector<S>, step: Self::Vector<S>) -> Self::Vector<S>;
    /// `known`, with the bits in which `a` and `b` differ set too.
    fn differences<S: Simd>(known: Self::Vector<S>, pair: [Self::Vector<S>; 2]) -> Self::Vector<S>;
    fn any_bit<S: Simd>(bits: Self::Vector<S>) -> bool;
}

/// Only `f64` lanes meet uneven cells and slope costs, so the others need no code for those.
pub(super) const fn is_real<L>() -> bool {
    size_of::<L>() == size_of::<f64>()
}

pub(super) const fn is_short<L>() -> bool {
    size_of::<L>() == size_of::<u16>()
}

macro_rules! lane {
    ($lane:ty as $signed:ty, $vector:ty, $words:ty, $unreached:expr, $wall:expr, $add:ident) => {
        impl Lane for $lane {
            const UNREACHED: Self = $unreached;
            const WALL: Self = $wall;
            const PLACES: Lanes<Self> = {
                let (mut places, mut at) = ([0 as Self; SIDE], 0);
                while at < SIDE {
                    (places[at], at) = (at as Self, at + 1);
                }
                places
            };
            type Vector<S: Simd> = $vector;

            #[inline(always)]
            fn from_u32(value: u32) -> Self {
                value as Self
            }

            #[inline(always)]
            fn from_f64(value: f64) -> Self {
                value as Self
            }

            /// Goes through a signed type, because few CPUs can convert unsigned vectors.
            #[inline(always)]
            fn to_f64(self) -> f64 {
                (self as $signed).into()
            }

            #[inline(always)]
            fn add<S: Simd>(total: $vector, step: $vector) -> $vector {
                total.$add(step)
            }

            #[inline(always)]
            fn differences<S: Simd>(known: $vector, [a, b]: [$vector; 2]) -> $vector {
                (known.bitcast::<$words>() | a.bitcast::<$words>() ^ b.bitcast::<$words>())
                    .bitcast()
            }

            #[inline(always)]
            fn any_bit<S: Simd>(bits: $vector) -> bool {
                bits.bitcast::<$words>().simd_ne(0).any_true()
            }
        }
    };
}

lane!(u16 as i32, u16x16<S>, u32x8<S>, u16::MAX, u16::MAX, saturating_add);
lane!(u32 as i32, S::u32s, S::u32s, (1 << 31) - 1, 1 << 31, add);
lane!(f64 as f64, S::f64s, S::u32s, f64::INFINITY, f64::INFINITY, add);

#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Square<L>(pub Lines<L>);

impl<L: Lane> Square<L> {
    pub const UNREACHED: Self = Self([[L::UNREACHED; SIDE]; SIDE]);
}

/// A value for each cell of a tile, with margins so that it can be read from a step away.
#[repr(C, align(64))]
pub(super) struct Patch<L>([Lanes<L>; SIDE + 2 * MARGIN]);

const MARGIN: usize = 2;

impl<L: Lane> Patch<L> {
    pub fn zeros() -> Self {
        Self([[L::from_u32(0); SIDE]; _])
    }

    /// For each cell, the value at that cell plus the offset. Those outside the tile are garbage.
    #[inline(always)]
    pub fn at(&self, (down, right): (isize, isize)) -> &Lines<L> {
        let first = ((MARGIN as isize + down) * SIDE as isize + right) as usize;
        self.0.as_flattened()[first..].as_chunks().0.first_chunk().expect("a margin follows")
    }

    #[inline(always)]
    pub fn lines(&mut self) -> &mut [Lanes<L>] {
        &mut self.0[MARGIN..MARGIN + SIDE]
    }

    /// Loads the costs of the tile at `origin`. Lanes off the map are garbage, to be masked later.
    #[inline(never)]
    pub fn read<S: Simd>(&mut self, simd: S, costs: &Costs, origin: Cell, cols: usize) {
        let first = origin.row * cols + origin.col;
        at_level!(
            simd,
            match costs.values() {
                CostValues::Bytes(values) => {
                    self.copy(&values[first..], cols, |cost| L::from_u32(cost.into()))
                }
                CostValues::Words(values) => self.copy(&values[first..], cols, L::from_u32),
                CostValues::Any(values) => self.copy(&values[first..], cols, L::from_f64),
            }
        )
    }

    #[inline(always)]
    pub fn copy<T: Copy>(&mut self, values: &[T], cols: usize, to_lane: impl Fn(T) -> L) {
        let Some(values) = values.get(..(SIDE - 1) * cols + SIDE) else {
            return copy_last(self.lines(), values, cols, &to_lane);
        };
        for (row, line) in self.lines().iter_mut().enumerate() {
            let whole: Lanes<T> = values[row * cols..row * cols + SIDE].try_into().expect("a line");
            for col in 0..SIDE {
                line[col] = to_lane(whole[col]);
            }
        }
    }
}

/// Copies a tile that reaches past the map's last cell.
#[cold]
fn copy_last<T: Copy, L>(lines: &mut [Lanes<L>], values: &[T], cols: usize, to: &dyn Fn(T) -> L) {
    for (line, row) in lines.iter_mut().zip(values.chunks(cols)) {
        line.iter_mut().zip(row).for_each(|(lane, &value)| *lane = to(value));
    }
}
