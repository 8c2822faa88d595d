//! Turns that are priced by their angle, in the sweep.
//!
//! Each heading has a plane of its own, with the least cost of being at a cell and facing that way.
//! After a pass has carried one plane's runs, they are offered to the planes of the headings beside
//! it, for the price of that bend. A wider turn is several bends in one cell, which cost the same.

use fearless_simd::Simd;

use super::lane::{Lane, Square};
use super::row::{Lowering, Row};
use super::scale::Scale;
use super::transpose::transpose;
use super::turning::Plane;
use crate::space::Space;
use crate::util::simd::at_level;

/// The headings that one bends to, each with its price in lane units. They add up to every turn.
pub(super) fn bends(space: &Space, scale: Scale, from: usize) -> Vec<(usize, f64)> {
    let count = space.stencil.all().len();
    // Between voxels, there may be no heading on the way through a right angle.
    let widest = if space.stencil.is_voxels() { 90.0 } else { 360.0 / count as f64 };
    let mut bends = Vec::new();
    for to in (0..count).filter(|&to| to != from && space.stencil.degrees(from, to) <= widest) {
        bends.push((to, scale.value(space.turn_price(from, to))));
    }
    bends
}

/// Offers the runs of one plane to those that it bends to. Returns a bit for each in which any fell.
#[inline(never)]
pub(super) fn steer<S: Simd, L: Lane>(
    simd: S,
    (planes, from): (&[Plane], usize),
    runs: &mut [Square<L>],
    transposed: &mut Square<L>,
) -> u32 {
    at_level!(simd, {
        let (mut lowered, mut is_transposed) = (0, false);
        for &(to, price) in &planes[from].bends {
            let [source, target] = runs.get_disjoint_mut([from, to]).expect("two planes");
            let is_across = planes[from].is_turned != planes[to].is_turned;
            if is_across && !std::mem::replace(&mut is_transposed, true) {
                transpose(simd, source, transposed);
            }
            let source = if is_across { &*transposed } else { &*source };
            let (price, mut lowering) = (Row::splat(simd, L::from_f64(price)), Lowering::new(simd));
            for (line, offers) in target.0.iter_mut().zip(&source.0) {
                lowering.offer(line, Row::load(simd, offers).plus(price));
            }
            lowered |= u32::from(lowering.any()) << to;
        }
        lowered
    })
}
