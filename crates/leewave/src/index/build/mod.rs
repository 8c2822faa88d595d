//! Builds the quickest hierarchy that a budget allows.

mod contract;
mod graph;
mod labels;
mod landmarks;
mod meter;
mod witness;

use contract::{Contraction, Finished};
use graph::Graph;
use labels::Labeller;
pub(super) use meter::Meter;

use super::cone::{MoveSet, corners};
use super::hierarchy::{CoreNode, Edge, Hierarchy};
use super::sight::{Block, Frame, Sight};
use super::stored::table_bytes;
use super::weights::MOST_FREE_CELLS;
use crate::error::Result;
use crate::grid::BitGrid;
use crate::{Options, memory};

/// Edges and routes are numbered in 32 bits, which is enough for this many bytes of them.
const MOST_EDGE_BYTES: usize = (1 << 31) - 1;

/// About what an edge takes with its route.
const BYTES_AN_EDGE: usize = size_of::<Edge>() + 12;

/// A graph with this many edges a corner gains little more from contraction, unless that ends.
const DENSE: usize = 24;

/// Tables of at most `bytes` in all, or `None` if the ordinary search has to do.
pub(super) fn build(
    floor: &BitGrid,
    rules: &Options,
    bytes: usize,
    meter: &mut Meter,
) -> Result<Option<Hierarchy>> {
    let blocks: usize = Frame::new(floor, rules).lengths(floor).iter().sum();
    meter.spend(4 * blocks, 0, 1)?;
    let Some(room) = bytes.checked_sub(blocks * size_of::<Block>()) else { return Ok(None) };
    if meter.left() == 0 || floor.count() > MOST_FREE_CELLS {
        return Ok(None);
    }
    let room = room.min(MOST_EDGE_BYTES);
    let families = [corners(floor, rules, 0)?, corners(floor, rules, 1)?];
    let sight = Sight::new(floor, &families, rules)?;
    meter.begin_stage(0.1);
    let Some(graph) = Graph::new(floor, rules, (&families, &sight), room / BYTES_AN_EDGE, meter)?
    else {
        return Ok(None);
    };
    meter.begin_stage(0.7);
    let mut contraction = Contraction::new(graph, rules.moves, meter)?;
    while contraction.left() > 0 && !should_stop(&contraction, room, meter) {
        contraction.step(meter)?;
    }
    let core = contraction.left();
    if contraction.finished.bytes() + core_bytes(&contraction) > room {
        return Ok(None);
    }
    contraction.finish_core()?;
    let Contraction { graph, finished, .. } = contraction;
    let (mut hierarchy, corners, ends) = number_nodes(finished)?;
    (hierarchy.sight, hierarchy.weights) = (sight, graph.weights);
    meter.begin_stage(1.0);
    if core > 0 {
        let cells =
            memory::collect(corners[..core].iter().map(|&corner| graph.cells[corner as usize]))?;
        landmarks::add_core(&mut hierarchy, &cells, meter)?;
    } else {
        let room = bytes.saturating_sub(table_bytes(&hierarchy));
        Labeller::new(floor, &graph, &corners, &ends)?.run(&mut hierarchy, room, meter)?;
    }
    Ok((table_bytes(&hierarchy) <= bytes).then_some(hierarchy))
}

/// Whether to leave the rest of the graph as a core: because the budget is spent, or because the
/// graph has grown dense and the budget will not see its contraction through.
fn should_stop(contraction: &Contraction, room: usize, meter: &Meter) -> bool {
    let (left, arcs) = (contraction.left(), contraction.graph.arc_count);
    let Some(room) = room.checked_sub(contraction.finished.bytes()) else { return true };
    let is_dense = arcs >= DENSE * left && left <= contraction.graph.cells.len() / 4;
    // Contracting the rest takes about this much, and its top needs labels to be of use.
    let (work, bytes) = (150 * arcs as u64 * (arcs / left) as u64, 4 * arcs * BYTES_AN_EDGE);
    meter.left() <= landmarks::work(left, arcs) as u64
        || is_dense && (work > meter.left() || bytes > room)
}

/// About what the rest of the graph takes as a core.
fn core_bytes(contraction: &Contraction) -> usize {
    contraction.left() * size_of::<CoreNode>() + contraction.graph.arc_count * size_of::<Edge>()
}

/// Numbers the corners from the last finished. Also returns the corner of each node, and the moves
/// at the ends of each edge.
fn number_nodes(finished: Finished) -> Result<(Hierarchy, Vec<u32>, Vec<[MoveSet; 2]>)> {
    let Finished { mut corners, mut edge_starts, mut edges, mut ends, routes } = finished;
    corners.reverse();
    edges.reverse();
    ends.reverse();
    memory::push(&mut edge_starts, edges.len() as u32)?;
    edge_starts.reverse();
    edge_starts.iter_mut().for_each(|start| *start = edges.len() as u32 - *start);
    let mut nodes = memory::zeroed(corners.len())?;
    for (node, &corner) in (0..).zip(&corners) {
        nodes[corner as usize] = node;
    }
    edges.iter_mut().for_each(|edge| edge.to = nodes[edge.to as usize]);
    Ok((Hierarchy { nodes, edge_starts, edges, routes, ..Hierarchy::default() }, corners, ends))
}
