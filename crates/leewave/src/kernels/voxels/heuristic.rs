//! The heuristic of the voxel search.

use super::bricks::Voxel;
use crate::space::Volume;
use crate::util::greater;

/// Rounds a length to a multiple of 2⁻⁴⁰, far below a tie, so that sums do not depend on order.
pub(super) fn rounded(length: f64) -> f64 {
    const UNITS: f64 = (1u64 << 40) as f64;
    (length * UNITS + 0.5) as u64 as f64 / UNITS
}

/// The obstacle-free distance to the goals' bounding box.
#[derive(Clone, Copy, Default)]
pub(super) struct VoxelHeuristic {
    first: Voxel,
    last: Voxel,
    /// The cost per voxel of the widest, the second and the narrowest gap.
    rates: [f64; 3],
    /// A second bound, for 18 moves: a move closes at most two units of the summed gaps. This is
    /// the cost per pair of units, and that of an odd one.
    by_pairs: [f64; 2],
}

impl VoxelHeuristic {
    pub fn new(volume: Volume, goals: &[Voxel]) -> Self {
        let corner = |pick: fn(u32, u32) -> u32| {
            [0, 1, 2].map(|axis| goals.iter().map(|goal| goal[axis]).fold(goals[0][axis], pick))
        };
        let [two, three] = [2_f64, 3.0].map(|axes| rounded(axes.sqrt()));
        let (rates, by_pairs) = match volume.stencil.all().len() {
            6 => ([1.0; 3], [0.0; 2]),
            18 => ([1.0, two - 1.0, two - 1.0], [two, 1.0]),
            _ => ([1.0, two - 1.0, three - two], [0.0; 2]),
        };
        Self { first: corner(u32::min), last: corner(u32::max), rates, by_pairs }
    }

    #[inline(always)]
    pub fn contains(&self, voxel: Voxel) -> bool {
        (0..3).fold(true, |contains, axis| {
            contains
                & (voxel[axis].wrapping_sub(self.first[axis]) <= self.last[axis] - self.first[axis])
        })
    }

    #[inline(always)]
    pub fn at(&self, voxel: Voxel) -> f64 {
        let [a, b, c]: Voxel = std::array::from_fn(|axis| {
            voxel[axis].max(self.first[axis]) - voxel[axis].min(self.last[axis])
        });
        let (widest, narrowest, all) = (a.max(b).max(c), a.min(b).min(c), a + b + c);
        let by_rank = f64::from(widest) * self.rates[0]
            + f64::from(all - widest - narrowest) * self.rates[1]
            + f64::from(narrowest) * self.rates[2];
        let [pair, odd] = self.by_pairs;
        greater(by_rank, f64::from(all / 2) * pair + f64::from(all % 2) * odd)
    }
}
