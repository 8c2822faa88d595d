//! Lee's wave (BFS) a cell at a time, for mazes so narrow that a word or a vector would cover only
//! one useful cell.
//!
//! A corridor's turns are unpredictable, so no branch depends on them: each cell always writes four
//! arrivals to the next ring, from a table indexed by its exits, and counts only the real ones.

mod field;
mod path;

use crate::error::Result;
use crate::util::bits::{BitGrid, ones};
use crate::util::memory;
use crate::util::simd::with_avx2;
use crate::util::watch::Watch;
use crate::{Cell, Direction};

/// A packed queue entry: the cell's row-major index (high 32 bits), its bit position in the floor
/// (30 bits), and the direction back (2 bits). One addition updates all three.
type Arrival = u64;

/// Rough nanoseconds for one cell.
const CELL_WORK: usize = 4;

/// Indexed by a cell's mask of exits: the delta to each next arrival, and the number of exits.
type Onward = [([Arrival; 4], usize); 16];

fn onward(floor: &BitGrid) -> Onward {
    let step = |way: Direction| {
        let (down, right) = way.offset();
        let [index, position] =
            [floor.cols(), floor.bits_per_row()].map(|row| (down * row as isize + right) as i64);
        ((index << 32) + (position << 2)) as u64 | way.reversed() as u64
    };
    std::array::from_fn(|exits| {
        let mut steps = [0; 4];
        steps
            .iter_mut()
            .zip(ones(exits as u64))
            .for_each(|(slot, way)| *slot = step(Direction::ALL[way]));
        (steps, exits.count_ones() as usize)
    })
}

trait Labels {
    /// Labels the cell at this row-major index with `steps` if it is new. Returns whether it was.
    fn label(&mut self, index: usize, steps: usize) -> bool;

    /// Whether to go on after the ring at `steps`.
    fn wants_more(&self, steps: usize) -> bool;
}

#[derive(Default)]
pub(super) struct QueueWave {
    rings: [Vec<Arrival>; 2],
    /// For paths, four cells a byte: 0 until reached, then 1 more than the steps modulo 3. That is
    /// enough to tell the ring before from the ring after. All zeros between queries.
    labels: Vec<u8>,
}

impl QueueWave {
    pub const NAME: &str = "queue wave";

    /// Whether this floor's bit positions fit the 30 bits of an [`Arrival`].
    pub fn fit(floor: &BitGrid) -> bool {
        (floor.rows() as u64 + 3) * (floor.bits_per_row() as u64) < 1 << 30
    }

    /// Spreads from `sources`, which are free, and returns the steps of the last ring.
    fn spread(
        &mut self,
        floor: &BitGrid,
        sources: &[Cell],
        mut labels: impl Labels,
        watch: &mut Watch,
    ) -> Result<usize> {
        debug_assert!(Self::fit(floor) && sources.iter().all(|&cell| floor.get(cell)));
        let [mut ring, mut next] = self.rings.each_mut();
        memory::grow_zeroed(ring, 4 * sources.len())?;
        let (onward, mut len) = (onward(floor), 0);
        for &cell in sources {
            let (index, position) = (cell.row * floor.cols() + cell.col, floor.bit_position(cell));
            if labels.label(index, 0) {
                let arrival = (index as u64) << 32 | (position as u64) << 2;
                len += go_on(&mut ring[len..], arrival, &onward[floor.exits()(position)]);
            }
        }
        // For the faster variable shifts of BMI2.
        with_avx2!({
            let mut labels = labels;
            let mut steps = 0;
            while len > 0 && labels.wants_more(steps) {
                if next.len() < 4 * len {
                    memory::grow_zeroed(next, 8 * len)?;
                }
                watch.spend(len * CELL_WORK)?;
                steps += 1;
                len = next_ring(floor, &onward, &ring[..len], next, &mut labels, steps);
                (ring, next) = (next, ring);
            }
            Ok(steps)
        })
    }
}

#[inline(always)]
fn next_ring(
    floor: &BitGrid,
    onward: &Onward,
    ring: &[Arrival],
    next: &mut [Arrival],
    labels: &mut impl Labels,
    steps: usize,
) -> usize {
    let (exits, mut len) = (floor.exits(), 0);
    for &arrival in ring {
        // This branch predicts well: a cell is seen twice only where two corridors meet.
        if labels.label((arrival >> 32) as usize, steps) {
            let exits = exits(arrival as u32 as usize >> 2) & !(1 << (arrival & 3));
            len += go_on(&mut next[len..len + 4], arrival & !3, &onward[exits]);
        }
    }
    len
}

#[inline(always)]
fn go_on(ring: &mut [Arrival], from: Arrival, (steps, count): &([Arrival; 4], usize)) -> usize {
    ring[..4].copy_from_slice(&steps.map(|step| from.wrapping_add(step)));
    *count
}
