//! A tile's row of sixteen lanes, held in vectors.

use fearless_simd::prelude::*;

use super::lane::{Lane, Lanes, SIDE, is_real};

type Mask<S, L> = <<L as Lane>::Vector<S> as SimdBase<S>>::Mask;

#[inline(always)]
pub(super) fn load_part<S: Simd, L: Lane>(simd: S, line: &Lanes<L>, part: usize) -> L::Vector<S> {
    L::Vector::from_slice(simd, &line[part * L::Vector::<S>::LEN..][..L::Vector::<S>::LEN])
}

/// WebAssembly's own minimum of floats minds NaN, which takes x86 eight instructions.
#[inline(always)]
pub(super) fn lesser<S: Simd, L: Lane>(a: L::Vector<S>, b: L::Vector<S>) -> L::Vector<S> {
    if const { cfg!(target_family = "wasm") && is_real::<L>() } {
        b.simd_lt(a).select(b, a)
    } else {
        a.min(b)
    }
}

/// A row in registers. It has room for the narrowest vectors of the widest lanes; others fill the
/// unused parts with copies of the first, which the compiler drops.
#[derive(Clone, Copy)]
pub(super) struct Row<S: Simd, L: Lane>([L::Vector<S>; 8]);

/// Builds a `Row` part by part. It is a macro because a closure would lose the target features.
macro_rules! row {
    ($part:ident => $value:expr) => {
        row!($part => $value; 1 2 3 4 5 6 7)
    };
    ($part:ident => $value:expr; $($index:literal)*) => {{
        let $part = 0;
        let first = $value;
        Row([first, $(if const { $index < Row::<S, L>::PARTS } {
            let $part = $index;
            $value
        } else {
            first
        }),*])
    }};
}

impl<S: Simd, L: Lane> Row<S, L> {
    const WIDTH: usize = L::Vector::<S>::LEN;
    pub const PARTS: usize = SIDE / Self::WIDTH;

    #[inline(always)]
    pub fn splat(simd: S, value: L) -> Self {
        Self([L::Vector::splat(simd, value); _])
    }

    #[inline(always)]
    pub fn load(simd: S, line: &Lanes<L>) -> Self {
        row!(part => load_part(simd, line, part))
    }

    #[inline(always)]
    pub fn store(self, line: &mut Lanes<L>) {
        for part in 0..Self::PARTS {
            self.0[part].store_slice(&mut line[part * Self::WIDTH..][..Self::WIDTH]);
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
        row!(part => lesser::<S, L>(self.0[part], other.0[part]))
    }

    /// The totals that are below those `known`, among unreached ones, and whether there are any.
    #[inline(always)]
    pub fn below(self, simd: S, known: &Lanes<L>) -> (Self, bool) {
        let (unreached, mut any) =
            (L::Vector::splat(simd, L::UNREACHED), Mask::<S, L>::splat(simd, false));
        let lower = row!(part => {
            let is_lower = self.0[part].simd_lt(load_part(simd, known, part));
            any |= is_lower;
            is_lower.select(self.0[part], unreached)
        });
        (lower, any.any_true())
    }

    /// Whether any total that is reached is at least `value`.
    #[inline(always)]
    pub fn reaches(self, simd: S, value: L) -> bool {
        let [value, unreached] =
            [L::Vector::splat(simd, value), L::Vector::splat(simd, L::UNREACHED)];
        let mut any = Mask::<S, L>::splat(simd, false);
        for part in 0..Self::PARTS {
            any |= self.0[part].simd_ge(value) & self.0[part].simd_lt(unreached);
        }
        any.any_true()
    }

    #[inline(always)]
    pub fn least(self) -> L {
        let mut least = self.0[0];
        for part in 1..Self::PARTS {
            least = lesser::<S, L>(least, self.0[part]);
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
            match () {
                _ if const { Self::WIDTH == 16 } => before.slide::<15>(self.0[part]),
                _ if const { Self::WIDTH == 8 } => before.slide::<7>(self.0[part]),
                _ if const { Self::WIDTH == 4 } => before.slide::<3>(self.0[part]),
                _ => before.slide::<1>(self.0[part]),
            }
        })
    }

    /// Keeps the lanes whose bit is set in `open`, and sets the others to `WALL`.
    #[inline(always)]
    pub fn where_open(self, simd: S, open: u16) -> Self {
        let wall = L::Vector::splat(simd, L::WALL);
        row!(part => {
            let open = Mask::<S, L>::from_bitmask(simd, u64::from(open >> (part * Self::WIDTH)));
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

impl<S: Simd> Row<S, f64> {
    /// A comparison, as WebAssembly's own maximum minds NaN and is slow.
    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        type L = f64;
        row!(part => self.0[part].simd_gt(other.0[part]).select(self.0[part], other.0[part]))
    }

    #[inline(always)]
    pub fn sqrt(self) -> Self {
        type L = f64;
        row!(part => self.0[part].sqrt())
    }

    /// Keeps the lanes whose `test` lies between 0 and `most`, and sets the others to infinity.
    #[inline(always)]
    pub fn where_between(self, simd: S, test: Self, most: Self) -> Self {
        type L = f64;
        let unreached = S::f64s::splat(simd, L::UNREACHED);
        row!(part => {
            let is_between = test.0[part].simd_gt(0.0) & test.0[part].simd_lt(most.0[part]);
            is_between.select(self.0[part], unreached)
        })
    }

    /// Keeps the least of each total and its offers, and returns a bit for each that fell. An offer
    /// of NaN loses.
    #[inline(always)]
    pub fn lower<const N: usize>(simd: S, line: &mut Lanes<f64>, offers: [Self; N]) -> u16 {
        let mut fell = 0;
        for part in 0..Self::PARTS {
            let known = load_part(simd, line, part);
            let mut least = known;
            for offers in &offers {
                least = offers.0[part].simd_lt(least).select(offers.0[part], least);
            }
            fell |= least.simd_lt(known).to_bitmask() << (part * Self::WIDTH);
            least.store_slice(&mut line[part * Self::WIDTH..][..Self::WIDTH]);
        }
        fell as u16
    }
}

/// Lowers lines of totals and remembers whether any total fell.
pub(super) struct Lowering<S: Simd, L: Lane> {
    simd: S,
    changes: L::Vector<S>,
}

impl<S: Simd, L: Lane> Lowering<S, L> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { simd, changes: L::Vector::splat(simd, L::from_u32(0)) }
    }

    /// Keeps the lesser of each total and its offer, and returns the new line.
    #[inline(always)]
    pub fn offer(&mut self, line: &mut Lanes<L>, offer: Row<S, L>) -> Row<S, L> {
        self.replace(line, Row::load(self.simd, line).min(offer))
    }

    /// The same for what three moves from each cell of the row before offer. Each part is stored
    /// before the next is loaded, so that few registers are in use.
    #[inline(always)]
    pub fn offer_fan(
        &mut self,
        line: &mut Lanes<L>,
        from: Row<S, L>,
        [straight, right, left]: [&Lanes<L>; 3],
    ) -> Row<S, L> {
        let simd = self.simd;
        let (right, leftward) = (from.plus(Row::load(simd, right)).rightward(), from.leftward());
        row!(part => {
            let straight = L::add::<S>(from.0[part], load_part(simd, straight, part));
            let left = L::add::<S>(leftward.0[part], load_part(simd, left, part));
            let known = lesser::<S, L>(straight, load_part(simd, line, part));
            let least = lesser::<S, L>(known, lesser::<S, L>(right.0[part], left));
            self.replace_part(line, part, least);
            least
        })
    }

    /// Stores a line of totals, which must not exceed those that it replaces, and returns it.
    #[inline(always)]
    pub fn replace(&mut self, line: &mut Lanes<L>, new: Row<S, L>) -> Row<S, L> {
        for part in 0..Row::<S, L>::PARTS {
            self.replace_part(line, part, new.0[part]);
        }
        new
    }

    /// The same for one vector of the line.
    #[inline(always)]
    pub fn replace_part(&mut self, line: &mut Lanes<L>, part: usize, new: L::Vector<S>) {
        self.changes = L::differences::<S>(self.changes, [new, load_part(self.simd, line, part)]);
        new.store_slice(&mut line[part * L::Vector::<S>::LEN..][..L::Vector::<S>::LEN]);
    }

    #[inline(always)]
    pub fn any(&self) -> bool {
        L::any_bit::<S>(self.changes)
    }
}
