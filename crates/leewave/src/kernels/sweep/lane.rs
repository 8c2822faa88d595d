//! The number types of a sweep's vector lanes.

use std::ops::Add;

use fearless_simd::prelude::*;
use fearless_simd::{f64x2, f64x4, u16x8, u16x16, u32x4, u32x8};

/// Cells along a tile's side.
pub(super) const SIDE: usize = 16;

pub(super) type Lanes<L> = [L; SIDE];

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Square<L>(pub [Lanes<L>; SIDE]);

impl<L: Lane> Square<L> {
    pub const UNREACHED: Self = Self([[L::UNREACHED; SIDE]; SIDE]);

    #[inline(always)]
    pub fn upper_rows(&self) -> &[Lanes<L>; SIDE - 1] {
        let [rows @ .., _] = &self.0;
        rows
    }

    #[inline(always)]
    pub fn lower_rows(&self) -> &[Lanes<L>; SIDE - 1] {
        let [_, rows @ ..] = &self.0;
        rows
    }
}

/// A total plus a step never wraps, and is at least `UNREACHED` if either is `UNREACHED` or `WALL`.
pub(super) trait Lane: bytemuck::Pod + PartialOrd + Send + Sync {
    const UNREACHED: Self;
    /// The cost of an illegal step.
    const WALL: Self;
    /// Lanes in 256 bits.
    const WIDTH: usize = 32 / size_of::<Self>();
    type Vector<S: Simd>: SimdBase<S, Element = Self>;

    fn from_u32(value: u32) -> Self;
    fn from_f64(value: f64) -> Self;
    /// Valid for totals only: `WALL` may not convert correctly.
    fn to_f64(self) -> f64;
    fn add<S: Simd>(total: Self::Vector<S>, step: Self::Vector<S>) -> Self::Vector<S>;
    fn transpose<S: Simd>(simd: S, from: &Square<Self>, to: &mut Square<Self>);
}

/// Only `f64` lanes meet uneven cells and slope costs, so the others need no code for those.
pub(super) const fn is_real<L>() -> bool {
    size_of::<L>() == size_of::<f64>()
}

/// Interleaves two vectors inside each 128-bit block. AVX2 has instructions for just that, which
/// the compiler does not find from the portable form.
macro_rules! zip_blocks {
    ($simd:ident, $a:ident, $b:ident, $vector:ident, [$low:ident, $high:ident]) => {
        'zipped: {
            #[cfg(target_arch = "x86_64")]
            if let Some(avx2) = $simd.level().as_avx2() {
                use fearless_simd::Avx2;
                use std::arch::x86_64::{$high, $low};
                fearless_simd::kernel!(
                    #[inline(always)]
                    fn zip(avx2: Avx2, a: $vector<Avx2>, b: $vector<Avx2>) -> [$vector<Avx2>; 2] {
                        let (a, b) = (a.into(), b.into());
                        [$low(a, b).simd_into(avx2), $high(a, b).simd_into(avx2)]
                    }
                );
                let [low, high] = zip(avx2, (*$a).simd_into(avx2), (*$b).simd_into(avx2));
                break 'zipped ((*low).simd_into($simd), (*high).simd_into($simd));
            }
            let (a, b) = ($a.split(), $b.split());
            let low = a.0.zip_low(b.0).combine(a.1.zip_low(b.1));
            break 'zipped (low, a.0.zip_high(b.0).combine(a.1.zip_high(b.1)));
        }
    };
}

macro_rules! lane {
    ($lane:ty as $signed:ty, $vector:ident, $half:ident, $unreached:expr, $wall:expr, $add:ident, $unpack:tt) => {
        impl Lane for $lane {
            const UNREACHED: Self = $unreached;
            const WALL: Self = $wall;
            type Vector<S: Simd> = $vector<S>;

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
            fn add<S: Simd>(total: $vector<S>, step: $vector<S>) -> $vector<S> {
                total.$add(step)
            }

            /// The loads move whole 128-bit blocks into place, so no shuffle crosses a block.
            #[inline(always)]
            fn transpose<S: Simd>(simd: S, from: &Square<Self>, to: &mut Square<Self>) {
                const BLOCK: usize = <$lane>::WIDTH / 2;
                for block in 0..SIDE / BLOCK {
                    for part in 0..SIDE / Self::WIDTH {
                        let (left, top) = (block * BLOCK, part * Self::WIDTH);
                        let mut rows = [$vector::splat(simd, Self::WALL); BLOCK];
                        for row in 0..BLOCK {
                            let upper =
                                $half::from_slice(simd, &from.0[top + row][left..][..BLOCK]);
                            let lower = &from.0[top + BLOCK + row][left..][..BLOCK];
                            rows[row] = upper.combine($half::from_slice(simd, lower));
                        }
                        for _ in 0..BLOCK.ilog2() {
                            let before = rows;
                            for row in 0..BLOCK / 2 {
                                let (a, b) = (before[row], before[row + BLOCK / 2]);
                                (rows[2 * row], rows[2 * row + 1]) =
                                    zip_blocks!(simd, a, b, $vector, $unpack);
                            }
                        }
                        for row in 0..BLOCK {
                            rows[row].store_slice(&mut to.0[left + row][top..][..Self::WIDTH]);
                        }
                    }
                }
            }
        }
    };
}

lane!(
    u16 as i32,
    u16x16,
    u16x8,
    u16::MAX,
    u16::MAX,
    saturating_add,
    [_mm256_unpacklo_epi16, _mm256_unpackhi_epi16]
);
lane!(
    u32 as i32,
    u32x8,
    u32x4,
    (1 << 31) - 1,
    1 << 31,
    add,
    [_mm256_unpacklo_epi32, _mm256_unpackhi_epi32]
);
lane!(
    f64 as f64,
    f64x4,
    f64x2,
    f64::INFINITY,
    f64::INFINITY,
    add,
    [_mm256_unpacklo_pd, _mm256_unpackhi_pd]
);

/// Whether a row fits one register. If so, the kernels are short and worth inlining. Otherwise
/// inlining gains no speed and slows compilation.
pub(super) const fn row_fits_register<S: Simd, L: Lane>() -> bool {
    L::WIDTH == SIDE && S::u16s::LEN >= SIDE
}

#[inline(always)]
pub(super) fn transpose<S: Simd, L: Lane>(simd: S, from: &Square<L>, to: &mut Square<L>) {
    #[inline(never)]
    fn called<S: Simd, L: Lane>(simd: S, from: &Square<L>, to: &mut Square<L>) {
        simd.vectorize(
            #[inline(always)]
            || L::transpose(simd, from, to),
        );
    }
    if const { row_fits_register::<S, L>() } {
        L::transpose(simd, from, to)
    } else {
        called(simd, from, to)
    }
}
