//! Lee's wave a cell at a time, for mazes so narrow that a word or a vector would hold one useful
//! cell. Which way a corridor turns is as good as random, so no branch depends on it.

use fearless_simd::dispatch;

use crate::error::Result;
use crate::grid::BitGrid;
use crate::{Cell, Direction, memory, simd};

/// Bits 33 and up are the row, the next 31 the column, and the last 2 the way back.
type Arrival = u64;

/// By a cell's exits: how many there are, and what each adds to make the next arrival.
static ONWARD: [(usize, [Arrival; 4]); 16] = {
    let mut table = [(0, [0; 4]); 16];
    let mut entry = 0;
    while entry < 16 * 4 {
        let (exits, way) = (entry / 4, Direction::ALL[entry % 4]);
        if exits >> way as usize & 1 != 0 {
            let (down, right) = way.offset();
            let (count, arrivals) = &mut table[exits];
            arrivals[*count] =
                (((down as i64) << 33) + ((right as i64) << 2)) as u64 | way.reversed() as u64;
            *count += 1;
        }
        entry += 1;
    }
    table
};

/// Where a wave writes its steps.
pub(crate) trait Labels {
    /// Notes that `cell` is `steps` away, unless it is labelled already. Says whether it was new.
    fn label(&mut self, cell: Cell, steps: usize) -> bool;

    /// Whether to go on after the ring at `steps`.
    fn wants_more(&self, steps: usize) -> bool;
}

#[derive(Default)]
pub(crate) struct Rings([Vec<Arrival>; 2]);

impl Rings {
    pub const NAME: &str = "queue wave";

    /// Spreads from `sources`, which are free, and returns the steps of the last ring.
    pub fn spread(
        &mut self,
        floor: &BitGrid,
        sources: impl Iterator<Item = Cell> + Clone,
        labels: &mut impl Labels,
    ) -> Result<usize> {
        let [mut ring, mut next] = self.0.each_mut();
        memory::grow_zeroed(ring, 4 * sources.clone().count())?;
        let mut len = 0;
        for cell in sources.filter(|&cell| labels.label(cell, 0)) {
            len += go_on(
                &mut ring[len..],
                (cell.row as u64) << 33 | (cell.col as u64) << 2,
                floor.exits(cell),
            );
        }
        // The newer instruction sets have quicker shifts.
        dispatch!(simd::level(), _ => {
            let mut steps = 0;
            while len > 0 && labels.wants_more(steps) {
                if next.len() < 4 * len {
                    memory::grow_zeroed(next, 8 * len)?;
                }
                steps += 1;
                len = next_ring(floor, &ring[..len], next, labels, steps);
                (ring, next) = (next, ring);
            }
            Ok(steps)
        })
    }
}

#[inline(always)]
fn next_ring(
    floor: &BitGrid,
    ring: &[Arrival],
    next: &mut [Arrival],
    labels: &mut impl Labels,
    steps: usize,
) -> usize {
    let mut len = 0;
    for &arrival in ring {
        let cell = Cell::new((arrival >> 33) as usize, (arrival << 31 >> 33) as usize);
        // Only where two ways meet, which is rare in a maze, is a cell not new.
        if labels.label(cell, steps) {
            len += go_on(&mut next[len..], arrival & !3, floor.exits(cell) & !(1 << (arrival & 3)));
        }
    }
    len
}

#[inline(always)]
fn go_on(ring: &mut [Arrival], from: Arrival, exits: usize) -> usize {
    let (count, onward) = &ONWARD[exits];
    ring[..4].copy_from_slice(&onward.map(|by| from.wrapping_add(by)));
    *count
}
