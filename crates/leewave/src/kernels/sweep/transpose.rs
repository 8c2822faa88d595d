//! Swaps a tile's rows and columns.
//!
//! Shuffles that stay inside a vector's 128-bit blocks are the fast ones. So the loads put whole
//! blocks in place, and each block's small square is then transposed where it lies.

use fearless_simd::prelude::*;
use fearless_simd::{f64x2, u8x16, u8x32, u8x64, u16x8, u32x4};

use super::lane::{Lane, SIDE, Square};
use crate::util::simd::at_level;

/// A vector of 128-bit blocks.
pub(super) trait Blocks<S: Simd>: SimdBase<S, Element = u8> {
    /// The first of these blocks, as many as fit.
    fn join(blocks: [u8x16<S>; 4]) -> Self;

    /// Interleaves the lanes of two vectors inside each block: the lower halves, then the upper.
    fn zip<L>(simd: S, a: Self, b: Self) -> [Self; 2];
}

impl<S: Simd> Blocks<S> for u8x16<S> {
    #[inline(always)]
    fn join(blocks: [u8x16<S>; 4]) -> Self {
        blocks[0]
    }

    #[inline(always)]
    fn zip<L>(_: S, a: Self, b: Self) -> [Self; 2] {
        macro_rules! zipped {
            ($vector:ident) => {{
                let (a, b) = ($vector::from_bytes(a), $vector::from_bytes(b));
                [a.zip_low(b).to_bytes(), a.zip_high(b).to_bytes()]
            }};
        }
        match () {
            _ if const { size_of::<L>() == 2 } => zipped!(u16x8),
            _ if const { size_of::<L>() == 4 } => zipped!(u32x4),
            _ => zipped!(f64x2),
        }
    }
}

/// x86 zips inside blocks with one instruction, which the compiler does not find by itself.
macro_rules! wide_blocks {
    ($vector:ident = 2 * $half:ident, $level:ident, $as_level:ident, $($size:literal: $low:ident $high:ident),*) => {
        impl<S: Simd> Blocks<S> for $vector<S> {
            #[inline(always)]
            fn join(mut blocks: [u8x16<S>; 4]) -> Self {
                let low = $half::join(blocks);
                let next = $half::<S>::LEN / 16;
                (blocks[0], blocks[1]) = (blocks[next], blocks[next + 1]);
                low.combine($half::join(blocks))
            }

            #[inline(always)]
            fn zip<L>(simd: S, a: Self, b: Self) -> [Self; 2] {
                $(#[cfg(target_arch = "x86_64")]
                if const { S::u8s::LEN >= Self::LEN && size_of::<L>() == $size } {
                    use fearless_simd::$level;
                    use std::arch::x86_64::{$high, $low};
                    fearless_simd::kernel!(
                        #[inline(always)]
                        fn zip(at: $level, a: $vector<$level>, b: $vector<$level>) -> [$vector<$level>; 2] {
                            let (a, b) = (a.into(), b.into());
                            [$low(a, b).simd_into(at), $high(a, b).simd_into(at)]
                        }
                    );
                    let at = simd.level().$as_level().expect("the level with such vectors");
                    let [low, high] = zip(at, (*a).simd_into(at), (*b).simd_into(at));
                    return [(*low).simd_into(simd), (*high).simd_into(simd)];
                })*
                let (a, b) = (a.split(), b.split());
                let (left, right) = ($half::zip::<L>(simd, a.0, b.0), $half::zip::<L>(simd, a.1, b.1));
                [left[0].combine(right[0]), left[1].combine(right[1])]
            }
        }
    };
}

wide_blocks!(u8x32 = 2 * u8x16, Avx2, as_avx2,
    2: _mm256_unpacklo_epi16 _mm256_unpackhi_epi16,
    4: _mm256_unpacklo_epi32 _mm256_unpackhi_epi32,
    8: _mm256_unpacklo_epi64 _mm256_unpackhi_epi64);
wide_blocks!(u8x64 = 2 * u8x32, Avx512, as_avx512,
    2: _mm512_unpacklo_epi16 _mm512_unpackhi_epi16,
    4: _mm512_unpacklo_epi32 _mm512_unpackhi_epi32,
    8: _mm512_unpacklo_epi64 _mm512_unpackhi_epi64);

/// Transposes the square in each block. Its lines are the first vectors, one for each lane.
#[inline(always)]
pub(super) fn inside_blocks<S: Simd, L, V: Blocks<S>>(simd: S, mut lines: [V; 8]) -> [V; 8] {
    // Written out, as WebAssembly's compilers would keep a loop.
    lines = shuffled::<S, L, V>(simd, lines);
    if const { size_of::<L>() <= 4 } {
        lines = shuffled::<S, L, V>(simd, lines);
    }
    if const { size_of::<L>() <= 2 } {
        lines = shuffled::<S, L, V>(simd, lines);
    }
    lines
}

/// Zips the first half of the lines with the second.
#[inline(always)]
fn shuffled<S: Simd, L, V: Blocks<S>>(simd: S, before: [V; 8]) -> [V; 8] {
    let (half, mut lines) = (8 / size_of::<L>(), before);
    for line in 0..half {
        [lines[2 * line], lines[2 * line + 1]] =
            V::zip::<L>(simd, before[line], before[line + half]);
    }
    lines
}

#[inline(never)]
pub(super) fn transpose<S: Simd, L: Lane>(simd: S, from: &Square<L>, to: &mut Square<L>) {
    at_level!(simd, transpose_inline(simd, from, to));
}

#[inline(always)]
pub(super) fn transpose_inline<S: Simd, L: Lane>(simd: S, from: &Square<L>, to: &mut Square<L>) {
    match () {
        _ if const { size_of::<L::Vector<S>>() == 64 } => by::<S, L, u8x64<S>>(simd, from, to),
        _ if const { S::u8s::LEN >= 32 } => by::<S, L, u8x32<S>>(simd, from, to),
        _ => by::<S, L, u8x16<S>>(simd, from, to),
    }
}

#[inline(always)]
fn by<S: Simd, L: Lane, V: Blocks<S>>(simd: S, from: &Square<L>, to: &mut Square<L>) {
    let (side, width) = (16 / size_of::<L>(), V::LEN / size_of::<L>());
    for block in 0..SIDE / side {
        for part in 0..SIDE / width {
            let (left, top) = (block * side, part * width);
            let mut lines = [V::splat(simd, 0); 8];
            for (row, line) in lines.iter_mut().enumerate().take(side) {
                let mut blocks = [u8x16::splat(simd, 0); 4];
                for (at, block) in blocks.iter_mut().enumerate().take(V::LEN / 16) {
                    let lanes = &from.0[top + at * side + row][left..][..side];
                    *block = u8x16::from_slice(simd, bytemuck::cast_slice(lanes));
                }
                *line = V::join(blocks);
            }
            let lines = inside_blocks::<S, L, V>(simd, lines);
            for (row, line) in lines.iter().enumerate().take(side) {
                line.store_slice(bytemuck::cast_slice_mut(&mut to.0[left + row][top..][..width]));
            }
        }
    }
}
