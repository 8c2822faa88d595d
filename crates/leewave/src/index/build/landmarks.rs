//! Distances from landmarks round the edge of the map to every node of the core.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Meter;
use crate::error::Result;
use crate::index::hierarchy::{CoreNode, Hierarchy, LANDMARKS};
use crate::{Cell, memory};

/// The work of [`add_core`] for a core of this many nodes and arcs.
pub(super) fn work(nodes: usize, arcs: usize) -> usize {
    LANDMARKS * (64 * nodes + 2 * arcs)
}

/// Makes the first nodes, which lie on `cells`, the core.
pub(super) fn add_core(hierarchy: &mut Hierarchy, cells: &[Cell], meter: &mut Meter) -> Result<()> {
    let node = |cell: &Cell| CoreNode {
        row: cell.row as u32,
        col: cell.col as u32,
        landmarks: [0; LANDMARKS],
    };
    let mut core = memory::collect(cells.iter().map(node))?;
    let mut by_nearness = memory::collect(0..cells.len() as u32)?;
    let mut weights = memory::filled(cells.len(), u64::MAX)?;
    let mut queue = BinaryHeap::new();
    for lane in 0..LANDMARKS {
        let spot = spot(cells, lane);
        by_nearness.sort_unstable_by_key(|&node| {
            let (rows, cols) = cells[node as usize].apart(spot);
            (rows as u64 * rows as u64 + cols as u64 * cols as u64, node)
        });
        weights.fill(u64::MAX);
        // Each part of the core gets a landmark of its own.
        for &landmark in &by_nearness {
            if weights[landmark as usize] == u64::MAX {
                weights[landmark as usize] = 0;
                memory::enqueue(&mut queue, Reverse((0, landmark)))?;
            }
            while let Some(Reverse((weight, node))) = queue.pop() {
                if weight > weights[node as usize] {
                    continue;
                }
                let edges = hierarchy.edges_of(node);
                meter.spend(work(1, edges.len()) / LANDMARKS, lane, LANDMARKS)?;
                for edge in edges {
                    if weight + edge.weight < weights[edge.to as usize] {
                        weights[edge.to as usize] = weight + edge.weight;
                        memory::enqueue(&mut queue, Reverse((weight + edge.weight, edge.to)))?;
                    }
                }
            }
        }
        if lane == 0 {
            // A longer distance from a later landmark is cut to the limit, which is still a bound.
            let longest = weights.iter().fold(1, |longest, &weight| weight.max(longest));
            hierarchy.landmark_shift = (longest.ilog2() + 1).saturating_sub(u16::BITS);
        }
        for (node, weight) in core.iter_mut().zip(&weights) {
            node.landmarks[lane] =
                u16::try_from(weight >> hierarchy.landmark_shift).unwrap_or(u16::MAX);
        }
    }
    hierarchy.core = core;
    Ok(())
}

/// One of the evenly spaced points round the rectangle that holds the cells.
fn spot(cells: &[Cell], lane: usize) -> Cell {
    const A_SIDE: usize = LANDMARKS / 4;
    let crate::walker::Bounds { first, last } = crate::walker::Bounds::around(cells);
    let step = lane % A_SIDE;
    let (down, right) =
        [(0, step), (step, A_SIDE), (A_SIDE, A_SIDE - step), (A_SIDE - step, 0)][lane / A_SIDE];
    let part = |first: usize, last: usize, steps: usize| first + (last - first) / A_SIDE * steps;
    Cell::new(part(first.row, last.row, down), part(first.col, last.col, right))
}
