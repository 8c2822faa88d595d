//! The contraction hierarchy, as queries read it.
//!
//! Corners are numbered from the most important. Each has edges only to lower numbers, and some
//! shortest path between any two cells climbs such edges and then descends them (Geisberger and
//! others, "Contraction Hierarchies", 2008). The lowest numbers form the top, which is crossed by
//! hub labels, or else searched with landmarks.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::cone::MoveSet;
use super::routes::Route;
use super::sight::Sight;
use crate::space::Weights;

pub(super) const LANDMARKS: usize = 32;

/// The side of the squares of cells that share a list of [`View`]s.
pub(super) const TILE: usize = 8;

/// Ends a chain of [`Hub::next`].
pub(super) const NO_HUB: u32 = u32::MAX;

/// The `*_starts` tables are CSR offsets: item `n` owns the range `starts[n]..starts[n + 1]`.
#[derive(Default)]
pub(super) struct Hierarchy {
    pub weights: Weights,
    pub sight: Sight,
    /// The node of each corner, row by row.
    pub nodes: Vec<u32>,
    /// Covers every node. A labelled node has no edges.
    pub edge_starts: Vec<u32>,
    pub edges: Vec<Edge>,
    /// For each edge, the moves that it can start with, and those that cannot follow it.
    pub edge_moves: Vec<[MoveSet; 2]>,
    /// Covers the labelled nodes, which are the most important ones.
    pub label_starts: Vec<u32>,
    pub hubs: Vec<Hub>,
    /// For each hub, the first route on the way to it.
    pub hub_routes: Vec<Route>,
    /// Covers every tile, row-major. If it is empty, a query scans for the visible corners.
    pub view_starts: Vec<u32>,
    pub views: Vec<View>,
    /// The nodes of the top, if that was left uncontracted. Its edges lead both ways.
    pub core: Vec<CoreNode>,
    /// Distances to landmarks are weights shifted right by this much.
    pub landmark_shift: u32,
    /// The words of [`Routes`](super::routes::Routes).
    pub routes: Vec<u16>,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Edge {
    pub weight: u64,
    pub to: u32,
    pub route: Route,
}

/// An entry of a node's hub label. Any two labels, each with its own node, share a node on a
/// shortest path between the two (Abraham and others, "A Hub-Based Labeling Algorithm", 2011).
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Hub {
    pub weight: u64,
    pub node: u32,
    /// The index of the same hub in the label of the next node on the path.
    pub next: u32,
}

/// A corner that some cells of a tile see.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct View {
    /// Bit `8 * row + col` is that cell.
    pub cells: u64,
    pub node: u32,
    /// The range of its label that a shortest path from these cells can use.
    pub first_hub: u32,
    pub hubs: u32,
    /// Its offset from the tile's top-left cell.
    pub down: i16,
    pub right: i16,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct CoreNode {
    pub row: u32,
    pub col: u32,
    pub landmarks: [u16; LANDMARKS],
}

// Loading a file does not validate references, so every access must tolerate bad ones.
impl Hierarchy {
    #[inline]
    pub fn labelled(&self) -> usize {
        self.label_starts.len().saturating_sub(1)
    }

    /// The number of nodes that are labelled or in the core.
    #[inline]
    pub fn top(&self) -> usize {
        self.labelled() + self.core.len()
    }

    #[inline]
    pub fn edges_of(&self, node: u32) -> &[Edge] {
        part(&self.edges, owned(&self.edge_starts, node as usize))
    }

    /// A node's edges that start with none of the `barred` moves, each with the moves it bars next.
    #[inline]
    pub fn edges_onward(
        &self,
        node: u32,
        barred: MoveSet,
    ) -> impl Iterator<Item = (&Edge, MoveSet)> {
        let moves = part(&self.edge_moves, owned(&self.edge_starts, node as usize));
        self.edges_of(node).chunks(64).zip(moves.chunks(64)).flat_map(move |(edges, moves)| {
            let onward =
                picked(&moves[..edges.len().min(moves.len())], move |moves| moves[0] & barred == 0);
            onward.map(|at| (&edges[at], moves[at][1]))
        })
    }

    /// The range of a node's label in `hubs`. Empty if it has none.
    #[inline]
    pub fn label_of(&self, node: u32) -> Range<u32> {
        owned(&self.label_starts, node as usize)
    }

    #[inline]
    pub fn hubs_in(&self, places: Range<u32>) -> &[Hub] {
        part(&self.hubs, places)
    }

    #[inline]
    pub fn views_of(&self, tile: usize) -> &[View] {
        part(&self.views, owned(&self.view_starts, tile))
    }
}

/// The indexes of the items, at most 64, that pass a test. Collecting the results in a mask first
/// avoids an unpredictable branch for each item.
#[inline]
pub(super) fn picked<T, F: Fn(&T) -> bool>(
    items: &[T],
    passes: F,
) -> impl Iterator<Item = usize> + use<T, F> {
    crate::util::bits::ones(
        items.iter().rev().fold(0, |passed, item| passed << 1 | u64::from(passes(item))),
    )
}

#[inline]
fn owned(starts: &[u32], owner: usize) -> Range<u32> {
    starts.get(owner..).and_then(<[u32]>::first_chunk).map_or(0..0, |&[start, end]| start..end)
}

#[inline]
fn part<T>(table: &[T], places: Range<u32>) -> &[T] {
    table.get(places.start as usize..places.end as usize).unwrap_or_default()
}
