//! A tile's row of sixteen lanes, held in vectors.

use fearless_simd::prelude::*;

use super::lane::{Lane, Lanes, SIDE, Square};

type Mask<S, L> = <<L as Lane>::Vector<S> as SimdBase<S>>::Mask;

#[inline(always)]
pub(super) fn load_part<S: Simd, L: Lane>(simd: S, line: &Lanes<L>, part: usize) -> L::Vector<S> {
    L::Vector::from_slice(simd, &line[part * L::WIDTH..][..L::WIDTH])
}

/// A row in registers. It has room for `f64` lanes; narrower lanes fill the unused parts with
/// copies of the first, which the compiler drops.
#[derive(Clone, Copy)]
pub(super) struct Row<S: Simd, L: Lane>([L::Vector<S>; 4]);

/// Builds a `Row` part by part. It is a macro because a closure would lose the target features.
macro_rules! row {
    ($part:ident => $value:expr) => {
        row!($part => $value; 1 2 3)
    };
    ($part:ident => $value:expr; $($index:literal)*) => {{
        let $part = 0;
        let first = $value;
        Self([first, $(if const { $index < Self::PARTS } {
            let $part = $index;
            $value
        } else {
            first
        }),*])
    }};
}

impl<S: Simd, L: Lane> Row<S, L> {
    const PARTS: usize = SIDE / L::WIDTH;

    #[inline(always)]
    pub fn splat(simd: S, value: L) -> Self {
        Self([L::Vector::splat(simd, value); 4])
    }

    #[inline(always)]
    pub fn load(simd: S, line: &Lanes<L>) -> Self {
        row!(part => load_part(simd, line, part))
    }

    #[inline(always)]
    pub fn store(self, line: &mut Lanes<L>) {
        for part in 0..Self::PARTS {
            self.0[part].store_slice(&mut line[part * L::WIDTH..][..L::WIDTH]);
        }
    }

    #[inline(always)]
    pub fn plus(self, steps: Self) -> Self {
        row!(part => L::add(self.0[part], steps.0[part]))
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        row!(part => self.0[part] - other.0[part])
    }

    #[inline(always)]
    pub fn times(self, factors: Self) -> Self {
        row!(part => self.0[part] * factors.0[part])
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        row!(part => self.0[part].min(other.0[part]))
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        row!(part => self.0[part].max(other.0[part]))
    }

    #[inline(always)]
    pub fn least(self) -> L {
        let mut least = self.0[0];
        for part in 1..Self::PARTS {
            least = least.min(self.0[part]);
        }
        least.reduce_min()
    }

    /// Moves every lane one column to the left. The first wraps around.
    #[inline(always)]
    pub fn leftward(self) -> Self {
        row!(part => self.0[part].slide::<1>(self.0[(part + 1) % Self::PARTS]))
    }

    /// Moves every lane one column to the right. The last wraps around.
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

    /// For each cell of a row, the value at that cell minus the offset. Lanes whose source lies
    /// outside the square are garbage.
    #[inline(always)]
    pub fn behind(simd: S, square: &Square<L>, row: usize, (down, right): (isize, isize)) -> Self {
        let line = Self::load(simd, &square.0[row.wrapping_sub(down as usize) % SIDE]);
        match right {
            0 => line,
            1 => line.rightward(),
            _ => line.leftward(),
        }
    }

    /// Keeps the lanes whose bit is set in `open`, and sets the others to `WALL`.
    #[inline(always)]
    pub fn where_open(self, simd: S, open: u16) -> Self {
        let wall = L::Vector::splat(simd, L::WALL);
        row!(part => {
            let open = Mask::<S, L>::from_bitmask(simd, u64::from(open >> (part * L::WIDTH)));
            open.select(self.0[part], wall)
        })
    }

    /// Sets the lanes where `a` equals `b` to `UNREACHED`.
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
    pub fn offer(&mut self, line: &mut Lanes<L>, offer: Row<S, L>) -> Row<S, L> {
        let new = Row::load(self.simd, line).min(offer);
        for part in 0..Row::<S, L>::PARTS {
            self.replace_part(line, part, new.0[part]);
        }
        new
    }

    /// Stores one vector of totals, which must not exceed those that it replaces.
    #[inline(always)]
    pub fn replace_part(&mut self, line: &mut Lanes<L>, part: usize, new: L::Vector<S>) {
        self.same &= new.simd_eq(load_part(self.simd, line, part));
        new.store_slice(&mut line[part * L::WIDTH..][..L::WIDTH]);
    }

    #[inline(always)]
    pub fn any(&self) -> bool {
        !self.same.all_true()
    }
}
