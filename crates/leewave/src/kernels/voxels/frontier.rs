//! The voxel search from one end.

use super::bricks::{Bricks, Slot, Voxel};
use super::heuristic::{VoxelHeuristic, rounded};
use super::successors::{AT_START, Successors};
use crate::Cell;
use crate::cell::Move;
use crate::error::Result;
use crate::space::{PathBuilder, Space, Volume};
use crate::util::bits::ones;
use crate::util::buckets::Buckets;
use crate::util::memory;
use crate::util::sort::Sort;
use crate::util::watch::Watch;

const BUCKETS_PER_STEP: f64 = 64.0;

/// Rough nanoseconds for one expansion.
const VOXEL_WORK: usize = 64;

/// A flag in a voxel's arrival byte.
const EXPANDED: u8 = 32;

#[derive(Default)]
pub(super) struct Frontier {
    bricks: Bricks,
    queue: Buckets,
    /// Sorted.
    goals: Vec<Voxel>,
    heuristic: VoxelHeuristic,
    /// The key of the start, which is in bucket 0.
    least: f64,
    /// Keys at or above this are pruned.
    bound: f64,
    /// Each arrival at a goal, with its total.
    finishes: Vec<(Voxel, f64)>,
}

impl Frontier {
    pub fn begin(&mut self, volume: Volume, start: Cell, goals: &[Cell], limit: f64) -> Result<()> {
        let voxel = |cell| volume.shape.voxel(cell).map(|at| at as u32);
        self.goals = memory::collect(goals.iter().copied().map(voxel))?;
        self.goals.order();
        self.heuristic = VoxelHeuristic::new(volume, &self.goals);
        (self.least, self.bound) = (self.heuristic.at(voxel(start)), limit.next_up());
        self.finishes.clear();
        self.bricks.reset(volume)?;
        // A move raises a key by at most twice its length.
        self.queue.reset((4.0 * BUCKETS_PER_STEP) as usize)?;
        let slot = self.bricks.slot(volume, voxel(start))?;
        let (total, arrival) = self.bricks.state(slot);
        (*total, *arrival) = (0.0, AT_START as u8);
        self.queue.push(0, slot.0)
    }

    /// Pops at most `most` voxels. Returns the bucket reached, which measures how far keys have
    /// risen, or `None` if the search is over.
    pub fn advance(
        &mut self,
        volume: Volume,
        most: usize,
        watch: &mut Watch,
    ) -> Result<Option<usize>> {
        let Self { bricks, queue, goals, finishes, bound, heuristic, least } = self;
        let (moves, successors, heuristic, least) =
            (moves(volume), Successors::of(volume), *heuristic, *least);
        let mut reached = 0;
        for _ in 0..most {
            let Some((bucket, slot)) = queue.pop() else { return Ok(None) };
            if least + bucket as isize as f64 / BUCKETS_PER_STEP >= *bound {
                return Ok(None);
            }
            reached = bucket;
            let (slot, here) = (Slot(slot), bricks.voxel(Slot(slot)));
            let (&mut total, arrival) = bricks.state(slot);
            let Some(successors) = successors.get(usize::from(*arrival)) else { continue };
            *arrival |= EXPANDED;
            watch.spend(VOXEL_WORK)?;
            if heuristic.contains(here) && total < *bound && goals.binary_search(&here).is_ok() {
                memory::push(finishes, (here, total))?;
                // Keep searching through ties: another goal of equal cost may come first in order.
                let tied = (total + volume.tie(total)).next_up();
                *bound = bound.min(if goals.len() == 1 { total } else { tied });
            }
            for heading in ones(successors.among(bricks.walls_around(slot))) {
                let (offset, length) = moves[heading % moves.len()];
                let (next, total) = (moved(here, offset), total + length);
                let key = total + heuristic.at(next);
                debug_assert!(key >= least * (1.0 - 1e-9));
                if key >= *bound {
                    continue;
                }
                let slot = bricks.slot(volume, next)?;
                let (old, arrival) = bricks.state(slot);
                if total < *old {
                    (*old, *arrival) = (total, heading as u8);
                    queue.push(((key - least) * BUCKETS_PER_STEP) as i64 as usize, slot.0)?;
                }
            }
        }
        Ok(Some(reached))
    }

    /// After the search: writes the path from the best goal back to the start into `builder`, as
    /// moves of `back`. Returns whether a goal was reached.
    pub fn trace(
        &mut self,
        volume: Volume,
        back: &Space,
        builder: &mut PathBuilder,
    ) -> Result<bool> {
        let least = self.finishes.iter().map(|end| end.1).fold(f64::INFINITY, f64::min);
        let tied = self.finishes.iter().filter(|end| end.1 <= least + volume.tie(least));
        let Some(mut here) = tied.map(|end| end.0).min() else { return Ok(false) };
        let (rows, moves) = (volume.size()[1], moves(volume));
        let cell = |[layer, row, col]: Voxel| {
            Cell::new(layer as usize * rows + row as usize, col as usize)
        };
        builder.begin(cell(here));
        loop {
            let slot = self.bricks.slot(volume, here)?;
            let arrival = usize::from(*self.bricks.state(slot).1 & !EXPANDED);
            if arrival == AT_START {
                return Ok(true);
            }
            let heading = arrival ^ 1;
            here = moved(here, moves[heading].0);
            let cost = volume.stencil.all()[heading].length;
            let step = Move { to: cell(here), cost, heading };
            debug_assert_eq!(back.step(builder.last(), heading), Some(step));
            builder.take(back, step)?;
        }
    }
}

/// The offset and the length of each heading.
fn moves(volume: Volume) -> [([i32; 3], f64); 32] {
    let mut moves = [([0; 3], 0.0); _];
    for (slot, step) in moves.iter_mut().zip(volume.stencil.all()) {
        *slot = ([step.layers, step.down, step.right].map(|by| by as i32), rounded(step.length));
    }
    moves
}

#[inline(always)]
fn moved(voxel: Voxel, offset: [i32; 3]) -> Voxel {
    std::array::from_fn(|axis| voxel[axis].wrapping_add_signed(offset[axis]))
}
