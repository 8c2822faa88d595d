//! Lee's wave a cell at a time, for mazes so narrow that a word or a vector would hold one useful
//! cell. Which way a corridor turns is as good as random, so no branch depends on it.

use fearless_simd::dispatch;

use crate::error::Result;
use crate::grid::{BitGrid, ones};
use crate::{Cell, Direction, memory, simd};

/// The high half is the cell's row-major index, then come its position in the floor's bits, and in
/// the last 2 bits the way back. One addition moves all three.
type Arrival = u64;

/// By a cell's exits: what each adds to make the next arrival, and how many there are.
type Onward = [([Arrival; 4], usize); 16];

fn onward(floor: &BitGrid) -> Onward {
    let step = |way: Direction| {
        let (down, right) = way.offset();
        let [index, position] =
            [floor.cols(), floor.bits_a_row()].map(|row| (down * row as isize + right) as i64);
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

/// Where a wave writes its steps.
pub(crate) trait Labels {
    /// Notes that the cell with this row-major index is `steps` away, if it is new, and says so.
    fn label(&mut self, index: usize, steps: usize) -> bool;

    /// Whether to go on after the ring at `steps`.
    fn wants_more(&self, steps: usize) -> bool;
}

#[derive(Default)]
pub(crate) struct Rings([Vec<Arrival>; 2]);

impl Rings {
    pub const NAME: &str = "queue wave";

    /// Whether an arrival has room for this floor's positions.
    pub fn fit(floor: &BitGrid) -> bool {
        (floor.rows() as u64 + 3) * (floor.bits_a_row() as u64) < 1 << 30
    }

    /// Spreads from `sources`, which are free, and returns the steps of the last ring.
    pub fn spread(
        &mut self,
        floor: &BitGrid,
        sources: impl Iterator<Item = Cell> + Clone,
        mut labels: impl Labels,
    ) -> Result<usize> {
        let [mut ring, mut next] = self.0.each_mut();
        memory::grow_zeroed(ring, 4 * sources.clone().count())?;
        let (onward, mut len) = (onward(floor), 0);
        for cell in sources {
            let (index, position) = (cell.row * floor.cols() + cell.col, floor.bit_position(cell));
            if labels.label(index, 0) {
                let arrival = (index as u64) << 32 | (position as u64) << 2;
                len += go_on(&mut ring[len..], arrival, &onward[floor.exits()(position)]);
            }
        }
        // The newer instruction sets have quicker shifts.
        dispatch!(simd::level(), _ => {
            let mut labels = labels;
            let mut steps = 0;
            while len > 0 && labels.wants_more(steps) {
                if next.len() < 4 * len {
                    memory::grow_zeroed(next, 8 * len)?;
                }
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
        // Only where two ways meet, which is rare in a maze, is a cell not new.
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
