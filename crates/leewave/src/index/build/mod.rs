//! Builds the quickest tables that a budget allows.

mod contract;
mod fields;
mod graph;
mod labels;
mod landmarks;
mod meter;
mod views;
mod witness;

use contract::{Contraction, Finished};
pub(super) use fields::{MAX_POTENTIALS, potentials};
use graph::Graph;
use labels::Labeller;
pub(super) use meter::WorkMeter;

use super::cone::families;
use super::hierarchy::{CoreNode, Edge, Hierarchy};
use super::sight::{Block, Frame, Sight};
use super::stored::version_1::table_bytes;
use crate::Movement;
use crate::error::Result;
use crate::space::{MAX_FREE_CELLS, Space};
use crate::util::memory;

/// Edges and routes are numbered in 32 bits, which is enough for this many bytes of them.
const MAX_EDGE_BYTES: usize = (1 << 31) - 1;

/// About what an edge takes with its route.
const BYTES_PER_EDGE: usize = size_of::<Edge>() + 5;

/// A corner's entries in `nodes` and `edge_starts`.
const BYTES_PER_CORNER: usize = 2 * size_of::<u32>();

/// On noisy maps, shortcuts and routes multiply the initial edges' size by at least the edges per
/// corner, capped at this factor.
const MAX_GROWTH: f64 = 3.0;

/// Above this mean degree, further contraction pays only if it can run to completion.
const DENSE: usize = 24;

/// Above this mean degree, one contraction step could overrun the whole budget.
const TOO_DENSE: usize = 1000;

/// Builds a hierarchy of at most `bytes`, or `None` if none fits the budget.
pub(super) fn hierarchy(
    space: &Space,
    rules: &Movement,
    bytes: usize,
    meter: &mut WorkMeter,
) -> Result<Option<Hierarchy>> {
    let floor = space.bits();
    let blocks: usize = Frame::new(floor, rules).lengths(floor).iter().sum();
    meter.spend(4 * blocks, 0, 1)?;
    let Some(room) = bytes.checked_sub(blocks * size_of::<Block>()) else { return Ok(None) };
    if meter.left() == 0 || floor.count() > MAX_FREE_CELLS {
        return Ok(None);
    }
    let room = room.min(MAX_EDGE_BYTES);
    let families = families(floor, rules)?;
    let sight = Sight::new(floor, &families, rules)?;
    if space.floor.block_counts().is_noisy() {
        // The graph takes several times the tables' memory, so first estimate whether they fit.
        let [corners, edges] = Graph::estimate(floor, rules, (&families, &sight))?;
        let edges = edges as f64 * (edges as f64 / corners.max(1) as f64).clamp(1.0, MAX_GROWTH);
        if (corners * BYTES_PER_CORNER) as f64 + edges * BYTES_PER_EDGE as f64 > room as f64 {
            return Ok(None);
        }
    }
    meter.begin_stage(0.1);
    let Some(graph) = Graph::new(floor, rules, (&families, &sight), room / BYTES_PER_EDGE, meter)?
    else {
        return Ok(None);
    };
    let room = room.saturating_sub(BYTES_PER_CORNER * graph.cells.len());
    meter.begin_stage(0.7);
    let mut contraction = Contraction::new(graph, rules.flat_moves(), meter)?;
    let landmark_work =
        Some(landmarks::work(floor.count())).filter(|&work| work <= meter.left() / 2);
    let work_left = |meter: &WorkMeter| meter.left().saturating_sub(landmark_work.unwrap_or(0));
    while contraction.left() > 0 && !should_stop(&contraction, room, work_left(meter)) {
        contraction.step(meter)?;
    }
    let core = contraction.left();
    if core > 0 && (landmark_work.is_none() || contraction.finished.bytes() > room) {
        return Ok(None);
    }
    contraction.finish_core(meter)?;
    let Contraction { graph, finished, .. } = contraction;
    let (mut hierarchy, corners) = number_nodes(finished)?;
    (hierarchy.sight, hierarchy.weights) = (sight, graph.weights);
    let room = |hierarchy: &Hierarchy| bytes.saturating_sub(table_bytes(hierarchy));
    meter.begin_stage(0.9);
    if core > 0 {
        let cells = corners[..core].iter().map(|&corner| graph.cells[corner as usize]);
        landmarks::add_core(&mut hierarchy, space, &memory::collect(cells)?, meter)?;
    } else {
        let for_labels = room(&hierarchy);
        let onward =
            Labeller::new(floor, &graph, &corners)?.run(&mut hierarchy, for_labels, meter)?;
        meter.begin_stage(1.0);
        if onward.len() == graph.cells.len() {
            let for_views = room(&hierarchy);
            views::add_views(&mut hierarchy, (floor, rules), (&graph, &onward), for_views, meter)?;
        }
    }
    Ok((table_bytes(&hierarchy) <= bytes).then_some(hierarchy))
}

/// Whether to leave the rest of the graph as a core: because the budget is spent, or because the
/// graph has grown dense and the budget will not see its contraction through.
fn should_stop(contraction: &Contraction, room: usize, work_left: u64) -> bool {
    let (left, arcs) = (contraction.left(), contraction.graph.arc_count);
    let Some(room) = room.checked_sub(contraction.finished.bytes()) else { return true };
    let is_dense = arcs >= DENSE * left && left <= contraction.graph.cells.len() / 4;
    // Rough costs of contracting the rest, including the labels that its top would need.
    let (work, bytes) = (150 * arcs as u64 * (arcs / left) as u64, 4 * arcs * BYTES_PER_EDGE);
    let is_full = arcs >= DENSE / 2 * left && core_bytes(contraction) + room / 16 > room;
    work_left == 0
        || arcs >= TOO_DENSE * left
        || is_full
        || is_dense && (work > work_left || bytes > room)
}

fn core_bytes(contraction: &Contraction) -> usize {
    contraction.left() * size_of::<CoreNode>() + contraction.graph.arc_count * BYTES_PER_EDGE
}

/// Numbers the nodes in reverse contraction order. Also returns the corner of each node.
fn number_nodes(finished: Finished) -> Result<(Hierarchy, Vec<u32>)> {
    let Finished { mut corners, mut edge_starts, mut edges, moves: mut edge_moves, routes } =
        finished;
    corners.reverse();
    edges.reverse();
    edge_moves.reverse();
    memory::push(&mut edge_starts, edges.len() as u32)?;
    edge_starts.reverse();
    edge_starts.iter_mut().for_each(|start| *start = edges.len() as u32 - *start);
    let mut nodes = memory::zeroed(corners.len())?;
    for (node, &corner) in (0..).zip(&corners) {
        nodes[corner as usize] = node;
    }
    edges.iter_mut().for_each(|edge| edge.to = nodes[edge.to as usize]);
    let hierarchy = Hierarchy {
        nodes,
        edge_starts,
        edges,
        edge_moves,
        routes: routes.words,
        label_starts: vec![0],
        ..Hierarchy::default()
    };
    Ok((hierarchy, corners))
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use leewave_oracle::Rng;

    use super::*;
    use crate::index::query::Query;
    use crate::{Cell, Corners, Grid, Moves, Options, Searcher};

    /// `Index::build` would discard a core on maps this small, so this calls `hierarchy` directly.
    #[test]
    fn a_core_of_any_size_gives_the_costs_of_the_search() {
        let (mut rng, mut cores) = (Rng::new(1), 0);
        let (mut query, mut searcher) = (Query::default(), Searcher::new());
        for _ in 0..300 {
            let (rows, cols, walls) =
                (rng.range(20..=60), rng.range(20..=60), 0.5 * rng.fraction());
            let grid = Grid::from_fn(rows, cols, |_| rng.chance(walls)).unwrap();
            let options = Options::new()
                .moves(rng.pick(&[Moves::Four, Moves::Eight, Moves::Eight]))
                .corners(rng.pick(&[Corners::Never, Corners::One, Corners::Always]))
                .diagonal_cost(rng.pick(&[1.0, 1.25, std::f64::consts::SQRT_2, 2.0]));
            let (rules, floor) = (crate::index::rules::of(&grid, &options.movement), grid.bits());
            let mut go_on = |_| ControlFlow::Continue(());
            let work = (floor.count() * rng.range(260..=700)) as u64;
            let mut meter = WorkMeter::new(work, options.interrupt, &mut go_on);
            let walker = grid.walker(&options).unwrap();
            let space = walker.space();
            let built = hierarchy(&space, &rules, usize::MAX, &mut meter).unwrap();
            let Some(hierarchy) = built.filter(|built| !built.core.is_empty()) else { continue };
            cores += 1;
            for _ in 0..150 {
                let [from, to] = [(); 2].map(|()| Cell::new(rng.below(rows), rng.below(cols)));
                if floor.get(from) && floor.get(to) {
                    let path = query.path(&hierarchy, floor, (from, to), space.metric);
                    let searched = searcher.path(&grid, from, to, &options).unwrap().found();
                    assert_eq!(path.unwrap().map(|it| it.cost()), searched.map(|it| it.cost()));
                }
            }
        }
        assert!(cores > 50, "only {cores} cores");
    }
}
