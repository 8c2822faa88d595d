//! Distances from landmarks around the edge of the map to every node of the core.
//!
//! They are measured on the grid. The corner graph lacks edges that a path can only begin or end
//! with, so its own distances are too long to be lower bounds.

use std::collections::VecDeque;

use super::WorkMeter;
use crate::Cell;
use crate::cell::Bounds;
use crate::error::{Error, Result};
use crate::index::hierarchy::{CoreNode, Hierarchy, LANDMARKS};
use crate::space::{Space, Weights};
use crate::util::memory;
use crate::util::sort::Sort;

const WORK_PER_CELL: usize = 4;

/// The work of [`add_core`] on a floor of this many cells.
pub(super) fn work(floor_cells: usize) -> u64 {
    (LANDMARKS * WORK_PER_CELL) as u64 * floor_cells as u64
}

/// Makes the first nodes, which lie on `cells`, the core, and computes their landmark distances.
pub(super) fn add_core(
    hierarchy: &mut Hierarchy,
    space: &Space,
    cells: &[Cell],
    meter: &mut WorkMeter,
) -> Result<()> {
    let node = |cell: &Cell| CoreNode {
        row: cell.row as u32,
        col: cell.col as u32,
        landmarks: [0; LANDMARKS],
    };
    let mut core = memory::collect(cells.iter().map(node))?;
    let mut by_nearness = memory::copy(cells)?;
    let mut flood = Flood::new(space, hierarchy.weights)?;
    for lane in 0..LANDMARKS {
        let spot = spot(Bounds::around(cells), lane);
        by_nearness.order_by_key(|&cell| {
            let (rows, cols) = cell.apart(spot);
            ((rows as u64).pow(2) + (cols as u64).pow(2), cell)
        });
        flood.weights.fill(u64::MAX);
        // Each connected component gets its own landmark: its cell nearest to `spot`.
        for &landmark in &by_nearness {
            flood.spread_from(landmark, || meter.spend(WORK_PER_CELL, lane, LANDMARKS))?;
        }
        let weights = cells.iter().map(|&cell| flood.weights[flood.place(cell)]);
        if lane == 0 {
            // By the triangle inequality, no later distance exceeds twice the longest here.
            let longest = 2 * weights.clone().fold(1, u64::max);
            hierarchy.landmark_shift = (longest.ilog2() + 1).saturating_sub(u16::BITS);
        }
        for (node, weight) in core.iter_mut().zip(weights) {
            node.landmarks[lane] = (weight >> hierarchy.landmark_shift) as u16;
        }
    }
    hierarchy.core = core;
    Ok(())
}

/// One of the evenly spaced points around a rectangle.
fn spot(Bounds { first, last }: Bounds, lane: usize) -> Cell {
    const A_SIDE: usize = LANDMARKS / 4;
    let step = lane % A_SIDE;
    let (down, right) =
        [(0, step), (step, A_SIDE), (A_SIDE, A_SIDE - step), (A_SIDE - step, 0)][lane / A_SIDE];
    let part = |first: usize, last: usize, steps: usize| {
        first + ((last - first) as u64 * steps as u64 / A_SIDE as u64) as usize
    };
    Cell::new(part(first.row, last.row, down), part(first.col, last.col, right))
}

/// Dijkstra's algorithm with one FIFO queue per move weight, each of which stays sorted.
struct Flood {
    cols: usize,
    /// The legal moves of each cell.
    moves: Vec<u8>,
    /// The weights of a straight and of a diagonal move.
    steps: [u64; 2],
    weights: Vec<u64>,
    queues: [VecDeque<(u64, usize)>; 2],
}

impl Flood {
    fn new(space: &Space, weights: Weights) -> Result<Self> {
        let (rows, cols) = (space.bits().rows(), space.bits().cols());
        let moves =
            |at| space.moves(Cell::new(at / cols, at % cols)).map(|step| 1 << step.heading).sum();
        Ok(Self {
            cols,
            moves: memory::collect((0..rows * cols).map(moves))?,
            steps: [0, 1].map(|down| weights.between(Cell::default(), Cell::new(down, 1))),
            weights: memory::zeroed(rows * cols)?,
            queues: Default::default(),
        })
    }

    fn place(&self, cell: Cell) -> usize {
        cell.row * self.cols + cell.col
    }

    /// Does nothing if the source has been reached before.
    fn spread_from(&mut self, source: Cell, mut tick: impl FnMut() -> Result<()>) -> Result<()> {
        let offsets =
            crate::Direction::ALL.map(|way| way.offset().0 * self.cols as isize + way.offset().1);
        let source = self.place(source);
        let mut next = (self.weights[source] == u64::MAX).then(|| {
            self.weights[source] = 0;
            (0, source)
        });
        while let Some((weight, at)) = next {
            if weight == self.weights[at] {
                tick()?;
                for way in crate::util::bits::ones(self.moves[at].into()) {
                    let (weight, to) =
                        (weight + self.steps[way / 4], at.wrapping_add_signed(offsets[way]));
                    if weight < self.weights[to] {
                        self.weights[to] = weight;
                        let queue = &mut self.queues[way / 4];
                        queue
                            .try_reserve(1)
                            .map_err(|_| Error::OutOfMemory { bytes: 16 * queue.len() })?;
                        queue.push_back((weight, to));
                    }
                }
            }
            let [straight, diagonal] =
                self.queues.each_ref().map(|queue| queue.front().map_or(u64::MAX, |front| front.0));
            next = self.queues[usize::from(diagonal < straight)].pop_front();
        }
        Ok(())
    }
}
