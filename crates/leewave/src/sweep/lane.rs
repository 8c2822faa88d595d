//! The number types that a sweep can hold totals in, and rows of sixteen of them as vectors.

use std::ops::Add;

use fearless_simd::prelude::*;
use fearless_simd::{f64x2, f64x4, u16x8, u16x16, u32x4, u32x8};

/// Cells along a tile's side.
pub(super) const SIDE: usize = 16;

pub(super) type Line<L> = [L; SIDE];

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Square<L>(pub [Line<L>; SIDE]);

impl<L: Lane> Square<L> {
    pub const UNREACHED: Self = Self([[L::UNREACHED; SIDE]; SIDE]);
}

/// A total plus a step never wraps, and is at least `UNREACHED` if either is `UNREACHED` or `WALL`.
pub(super) trait Lane: Copy + PartialOrd + Into<f64> + 'static {
    const UNREACHED: Self;
    /// The step into a wall.
    const WALL: Self;
    /// Lanes in 256 bits.
    const WIDTH: usize = 32 / size_of::<Self>();
    type Vector<S: Simd>: SimdBase<S, Element = Self>;

    fn from_u32(value: u32) -> Self;
    fn from_f64(value: f64) -> Self;
    fn add<S: Simd>(total: Self::Vector<S>, step: Self::Vector<S>) -> Self::Vector<S>;
    fn transpose<S: Simd>(simd: S, from: &Square<Self>, to: &mut Square<Self>);
}

macro_rules! lane {
    ($lane:ty, $vector:ident, $half:ident, $unreached:expr, $wall:expr, $add:ident) => {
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
                                let (a, b) = (before[row].split(), before[row + BLOCK / 2].split());
                                rows[2 * row] = a.0.zip_low(b.0).combine(a.1.zip_low(b.1));
                                rows[2 * row + 1] = a.0.zip_high(b.0).combine(a.1.zip_high(b.1));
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

lane!(u16, u16x16, u16x8, u16::MAX, u16::MAX, saturating_add);
lane!(u32, u32x8, u32x4, (1 << 31) - 1, 1 << 31, add);
lane!(f64, f64x4, f64x2, f64::INFINITY, f64::INFINITY, add);

type Mask<S, L> = <<L as Lane>::Vector<S> as SimdBase<S>>::Mask;

/// A line in registers. It has room for the widest lane; the parts that a narrower one does not
/// need repeat the others, and the compiler drops them.
#[derive(Clone, Copy)]
pub(super) struct Row<S: Simd, L: Lane>([L::Vector<S>; 4]);

/// A `Row` from an expression for each part. A closure would lose the CPU's features.
macro_rules! row {
    ($part:ident => $value:expr) => {
        row!($part => $value; 0 1 2 3)
    };
    ($part:ident => $value:expr; $($index:literal)*) => {
        Self([$({
            let $part = $index & (Self::PARTS - 1);
            $value
        }),*])
    };
}

#[allow(clippy::erasing_op, reason = "the macro masks part 0 like the others")]
impl<S: Simd, L: Lane> Row<S, L> {
    const PARTS: usize = SIDE / L::WIDTH;

    #[inline(always)]
    pub fn splat(simd: S, value: L) -> Self {
        Self([L::Vector::splat(simd, value); 4])
    }

    #[inline(always)]
    pub fn load(simd: S, line: &Line<L>) -> Self {
        row!(part => L::Vector::from_slice(simd, &line[part * L::WIDTH..][..L::WIDTH]))
    }

    #[inline(always)]
    pub fn store(self, line: &mut Line<L>) {
        for part in 0..Self::PARTS {
            self.0[part].store_slice(&mut line[part * L::WIDTH..][..L::WIDTH]);
        }
    }

    #[inline(always)]
    pub fn plus(self, steps: Self) -> Self {
        row!(part => L::add(self.0[part], steps.0[part]))
    }

    #[inline(always)]
    pub fn times(self, factors: Self) -> Self {
        row!(part => self.0[part] * factors.0[part])
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        row!(part => self.0[part].min(other.0[part]))
    }

    /// The least lane.
    #[inline(always)]
    pub fn least(self) -> L {
        let mut least = self.0[0];
        for part in 1..Self::PARTS {
            least = least.min(self.0[part]);
        }
        least.reduce_min()
    }

    /// Moves every lane one column to the left. The first wraps round.
    #[inline(always)]
    pub fn leftward(self) -> Self {
        row!(part => self.0[part].slide::<1>(self.0[(part + 1) % Self::PARTS]))
    }

    /// Moves every lane one column to the right. The last wraps round.
    #[inline(always)]
    pub fn rightward(self) -> Self {
        row!(part => {
            let before = self.0[(part + Self::PARTS - 1) % Self::PARTS];
            match L::WIDTH {
                16 => before.slide::<15>(self.0[part]),
                8 => before.slide::<7>(self.0[part]),
                _ => before.slide::<3>(self.0[part]),
            }
        })
    }

    /// These steps where `open` has a bit, and walls elsewhere.
    #[inline(always)]
    pub fn where_open(self, simd: S, open: u16) -> Self {
        let wall = L::Vector::splat(simd, L::WALL);
        row!(part => {
            let open = Mask::<S, L>::from_bitmask(simd, u64::from(open >> (part * L::WIDTH)));
            open.select(self.0[part], wall)
        })
    }

    /// These totals, but unreached where `a` equals `b`.
    #[inline(always)]
    pub fn unreached_where_equal(self, simd: S, a: Self, b: Self) -> Self {
        let unreached = L::Vector::splat(simd, L::UNREACHED);
        row!(part => a.0[part].simd_eq(b.0[part]).select(unreached, self.0[part]))
    }
}

/// Lowers lines of totals and remembers whether any total fell.
pub(super) struct Lowering<S: Simd, L: Lane> {
    simd: S,
    same: Mask<S, L>,
}

impl<S: Simd, L: Lane> Lowering<S, L> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { simd, same: Mask::<S, L>::splat(simd, true) }
    }

    /// Keeps the lesser of each total and its offer, and returns the new line.
    #[inline(always)]
    pub fn offer(&mut self, line: &mut Line<L>, offer: Row<S, L>) -> Row<S, L> {
        let old = Row::load(self.simd, line);
        let new = old.min(offer);
        new.store(line);
        for part in 0..Row::<S, L>::PARTS {
            self.same &= new.0[part].simd_eq(old.0[part]);
        }
        new
    }

    #[inline(always)]
    pub fn any(&self) -> bool {
        !self.same.all_true()
    }
}
