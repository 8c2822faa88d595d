//! The passes of `relax` for the commonest tile, held wholly in registers: straight moves, `u16`
//! totals, and one cost a cell. It needs vectors of 256 bits or more to pay off.
//!
//! The tile is folded along both middles, so that its four 8×8 quadrants lie on each other. A
//! vector, or *ring*, holds the same line of each, counted from the tile's border:
//!
//! ```text
//! ring k = [ row k: columns 0 to 7, 15 to 8 | row 15 - k: columns 0 to 7, 15 to 8 ]
//! ```
//!
//! A pass carries totals in from ring 0 to ring 7, which is down and up at once, swaps the halves,
//! and carries them out again. A quadrant's line is one 128-bit block, so transposing moves
//! nothing between blocks.

use std::hint::black_box;
use std::mem::take;

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u16x8, u16x16, u16x32, u32x16};

use super::lane::{Lanes, Lines};
use super::masks::Masks;
use super::tiles::PITCH;
use super::transpose::inside_blocks;

type Ring<S> = u16x32<S>;
type Rings<S> = [Ring<S>; 8];

/// The rings at which a run of a `Chain` begins, going in and going out. The best of seven ways to
/// split a pass on a Zen 5, where it makes fields up to a third faster.
const RUN_STARTS: [u8; 2] = [0b0001_0110, 0b1000_1000];

/// For each block of a ring, where its bytes come from when it is folded.
const MIRROR: [[u8; 16]; 4] = {
    let same = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
    let reversed = [14, 15, 12, 13, 10, 11, 8, 9, 6, 7, 4, 5, 2, 3, 0, 1];
    [same, reversed, same, reversed]
};

/// Settles a tile with its neighbours' totals for its sides, and returns its own for them. A
/// move pays for the cell that it enters, or in a backward search, the one that it is `LEAVING`.
/// `SPLIT` passes take half as many instructions again, in shorter chains, for the same result.
#[inline(always)]
pub(super) fn settle<S: Simd, const LEAVING: bool, const SPLIT: bool>(
    simd: S,
    totals: &mut Lines<u16>,
    edges: &[Lanes<u16>; 4],
    (free, costs): (&Masks, Option<&Lines<u16>>),
) -> [Lanes<u16>; 4] {
    let (wall, is_open) = (Ring::splat(simd, u16::MAX), costs.is_none() && *free == Masks::ALL);
    // Hidden from the compiler, which would merge it with other shuffles into slower ones.
    let mirror = u8x64::from_slice(simd, black_box(&MIRROR).as_flattened());
    let (mut rings, mut turned_steps) = ([wall; 8], [wall; 8]);
    // Each lane of a transposed ring is a row, so its walls are one bit of every row's mask.
    let rows = sideways(mirrored(mirror, pair(simd, &free.0, &free.0)));
    let floor = Ring::splat(simd, costs.is_none().into());
    for k in 0..8 {
        rings[k] = mirrored(mirror, pair(simd, &totals[k], &totals[PITCH - k]));
        let columns = u16x8::splat(simd, 1 << k).combine(u16x8::splat(simd, 1 << (PITCH - k)));
        turned_steps[k] = (rows & columns.combine(columns)).simd_eq(0).select(wall, floor);
    }
    let mut steps = transposed(simd, turned_steps);
    if let Some(costs) = costs {
        for k in 0..8 {
            steps[k] |= mirrored(mirror, pair(simd, &costs[k], &costs[PITCH - k]));
        }
        turned_steps = transposed(simd, steps);
    }
    let (vertical, horizontal) =
        (Steps::<S, false>::new(steps), Steps::<S, true>::new(turned_steps));
    let offered = sideways(mirrored(mirror, pair(simd, &edges[2], &edges[3])));
    rings[0] = rings[0].min(mirrored(mirror, pair(simd, &edges[0], &edges[1])));
    let (mut sides, mut first) = (wall, 1);
    while vertical.pass::<LEAVING, SPLIT>(simd, rings[0], &mut rings, take(&mut first)) {
        let mut turned = transposed(simd, rings);
        let lowered =
            horizontal.pass::<LEAVING, SPLIT>(simd, turned[0].min(offered), &mut turned, 0);
        sides = turned[0];
        if !lowered {
            break;
        }
        rings = transposed(simd, turned);
        if is_open {
            break;
        }
    }
    if LEAVING {
        // A wall then receives a total, though it passes none on.
        for (ring, steps) in rings.iter_mut().zip(&vertical.0[1..]) {
            *ring = steps.simd_eq(wall).select(wall, *ring);
        }
        sides = horizontal.0[1].simd_eq(wall).select(wall, sides);
    }
    for k in 0..8 {
        let (upper, lower) = mirrored(mirror, rings[k]).split();
        (totals[k], totals[PITCH - k]) = (*upper, *lower);
    }
    let (left, right) = mirrored(mirror, sideways(sides)).split();
    [totals[0], totals[PITCH], *left, *right]
}

/// The cost of each ring's cells, after a spare and before that of the ring across the middle.
struct Steps<S: Simd, const TURNED: bool>([Ring<S>; 10]);

impl<S: Simd, const TURNED: bool> Steps<S, TURNED> {
    #[inline(always)]
    fn new([a, b, c, d, e, f, g, h]: Rings<S>) -> Self {
        Self([a, a, b, c, d, e, f, g, h, Self::across(h)])
    }

    /// Swaps each quadrant's line with that of the quadrant which the pass goes on to.
    #[inline(always)]
    fn across(ring: Ring<S>) -> Ring<S> {
        if TURNED { reordered::<S, 1, 0, 3, 2>(ring) } else { reordered::<S, 2, 3, 0, 1>(ring) }
    }

    /// Carries totals in and out, from `first` in place of ring 0. Returns whether any fell, or
    /// `forced` is not 0. A branch round the check would make it slower.
    #[inline(always)]
    fn pass<const LEAVING: bool, const SPLIT: bool>(
        &self,
        simd: S,
        first: Ring<S>,
        rings: &mut Rings<S>,
        forced: u16,
    ) -> bool {
        let behind = usize::from(LEAVING);
        let (inward, outward) = (&self.0[1 - behind..], &self.0[1 + behind..]);
        let (mut halfway, mut chain) = ([first; 8], Chain::from(first));
        for k in 1..8 {
            halfway[k] = chain.next(!SPLIT || RUN_STARTS[0] >> k & 1 != 0, inward[k], rings[k]);
        }
        let (mut chain, mut changes) =
            (Chain::from(Self::across(halfway[7])), Ring::splat(simd, forced));
        for done in 0..8 {
            let k = 7 - done;
            let carried = chain.next(!SPLIT || RUN_STARTS[1] >> k & 1 != 0, outward[k], halfway[k]);
            changes |= carried ^ rings[k];
            rings[k] = carried;
        }
        changes.bitcast::<u32x16<S>>().simd_ne(0).any_true()
    }
}

/// Carries totals from ring to ring. Each run of rings is worked out on its own, and then lowered
/// by the ring before it, so that runs need not wait for each other.
struct Chain<S: Simd> {
    last: Ring<S>,
    /// The ring before this run, and the cost from there.
    before: Ring<S>,
    cost: Ring<S>,
    /// The least totals that come from within this run.
    within: Ring<S>,
}

impl<S: Simd> Chain<S> {
    #[inline(always)]
    fn from(last: Ring<S>) -> Self {
        Self { last, before: last, cost: last, within: last }
    }

    #[inline(always)]
    fn next(&mut self, begins_run: bool, step: Ring<S>, totals: Ring<S>) -> Ring<S> {
        if begins_run {
            (self.before, self.cost, self.within) = (self.last, step, totals);
        } else {
            self.cost = self.cost.saturating_add(step);
            self.within = self.within.saturating_add(step).min(totals);
        }
        self.last = self.before.saturating_add(self.cost).min(self.within);
        self.last
    }
}

#[inline(always)]
fn pair<S: Simd>(simd: S, upper: &Lanes<u16>, lower: &Lanes<u16>) -> Ring<S> {
    u16x16::from_slice(simd, upper).combine(u16x16::from_slice(simd, lower))
}

/// Reverses the second half of both rows. It folds them, and unfolds them again.
#[inline(always)]
fn mirrored<S: Simd>(mirror: u8x64<S>, ring: Ring<S>) -> Ring<S> {
    ring.swizzle_dyn_within_blocks(mirror)
}

/// Converts between a pair of columns and a ring of the transposed tile, whose quadrants stay put.
#[inline(always)]
fn sideways<S: Simd>(ring: Ring<S>) -> Ring<S> {
    reordered::<S, 0, 2, 1, 3>(ring)
}

/// A ring with the blocks that have these numbers. Halving a 512-bit vector would be slow.
#[inline(always)]
fn reordered<S: Simd, const A: usize, const B: usize, const C: usize, const D: usize>(
    ring: Ring<S>,
) -> Ring<S> {
    if const { S::u8s::LEN == 64 } {
        let sources = const {
            let (mut sources, mut at) = ([0; 64], 0);
            while at < 64 {
                sources[at] = ([A, B, C, D][at / 16] * 16 + at % 16) as u8;
                at += 1;
            }
            sources
        };
        return ring.swizzle_dyn(u8x64::from_slice(ring.simd, &sources));
    }
    let (upper, lower) = ring.split();
    let ((a, b), (c, d)) = (upper.split(), lower.split());
    let blocks = [a, b, c, d];
    blocks[A].combine(blocks[B]).combine(blocks[C].combine(blocks[D]))
}

#[inline(always)]
fn transposed<S: Simd>(simd: S, mut rings: Rings<S>) -> Rings<S> {
    let mut lines = [u8x64::splat(simd, 0); 8];
    for k in 0..8 {
        lines[k] = rings[k].to_bytes();
    }
    let lines = inside_blocks::<S, u16, _>(simd, lines);
    for k in 0..8 {
        rings[k] = Ring::from_bytes(lines[k]);
    }
    rings
}

#[cfg(test)]
mod tests {
    use rand_pcg::Pcg32;
    use rand_pcg::rand_core::RngCore;

    use super::*;
    use crate::util::simd::with_vectors;

    /// A CPU uses only one of the two, so the oracle never sees the other.
    #[test]
    fn split_passes_give_the_same_totals() {
        let mut rng = Pcg32::new(1, 1);
        for case in 0..400 {
            let mut line = |one_in: u32, most: u32| -> Lanes<u16> {
                let mut draw = |most| (rng.next_u32() % most) as u16;
                std::array::from_fn(|_| if draw(one_in) == 0 { draw(most) } else { u16::MAX })
            };
            let free = Masks([0; 16].map(|_| line(1, 1 << 16)[..3].iter().fold(0, |a, b| a | b)));
            let costs = [0; 16].map(|_| line(1, [10, 9000][case % 2]));
            let (totals, edges) = ([0; 16].map(|_| line(40, 500)), [0; 4].map(|_| line(4, 500)));
            let ground = (&free, Some(&costs).filter(|_| case % 3 > 0));
            macro_rules! settled {
                ($leaving:literal, $split:literal) => {{
                    let mut totals = totals;
                    let sides = with_vectors!(simd => {
                        settle::<_, $leaving, $split>(simd, &mut totals, &edges, ground)
                    });
                    (totals, sides)
                }};
            }
            assert_ne!(settled!(false, false).0, totals);
            assert_eq!(settled!(false, true), settled!(false, false), "case {case}");
            assert_eq!(settled!(true, true), settled!(true, false), "case {case}");
        }
    }
}
