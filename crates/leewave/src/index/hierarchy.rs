//! The tables that queries read.
//!
//! Corners are numbered from the most important. Each has edges only to lower numbers, and some
//! shortest path between any two cells climbs such edges and then descends them (Geisberger and
//! others, "Contraction Hierarchies", 2008). The lowest numbers form the top, which is crossed by
//! hub labels, or else searched with landmarks.

use bytemuck::{Pod, Zeroable};

use super::routes::{Route, Routes};
use super::sight::Sight;
use super::weights::Weights;

pub(super) const LANDMARKS: usize = 32;

#[derive(Default)]
pub(super) struct Hierarchy {
    pub weights: Weights,
    pub sight: Sight,
    /// The node of each corner, row by row.
    pub nodes: Vec<u32>,
    /// Node `n` owns the edges `edge_starts[n]..edge_starts[n + 1]`.
    pub edge_starts: Vec<u32>,
    pub edges: Vec<Edge>,
    pub routes: Routes,
    /// One for each node of the top, if it has labels.
    pub labels: Vec<Label>,
    pub hubs: Vec<Hub>,
    /// One for each node of the top, if that was left uncontracted. Its edges lead both ways.
    pub core: Vec<CoreNode>,
    /// Distances to landmarks are weights shifted right by this much.
    pub landmark_shift: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Edge {
    pub weight: u64,
    pub to: u32,
    pub route: Route,
}

/// The hubs of one node. The labels of two nodes share a hub on a shortest path between them
/// (Abraham and others, "A Hub-Based Labeling Algorithm", 2011).
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Label {
    pub first: u32,
    pub len: u32,
    /// For each move out of the corner, the range of hubs that a path which came in that way can
    /// go on to. Hubs are sorted by the angle of their first moves, so it leaves out about half.
    pub onward: [[u16; 2]; 8],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Hub {
    pub weight: u64,
    pub node: u32,
    /// Which of its edges the label's node leaves by.
    pub edge: u16,
    /// The place of this hub in the label at the end of that edge, unless the edge ends at the hub.
    pub next: u16,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct CoreNode {
    pub row: u32,
    pub col: u32,
    pub landmarks: [u16; LANDMARKS],
}

impl Hierarchy {
    /// The number of nodes at the top.
    #[inline]
    pub fn top(&self) -> usize {
        self.labels.len() + self.core.len()
    }

    // Reading a file checks no references, so every table is read as if it might be forged.

    #[inline]
    pub fn edges_of(&self, node: u32) -> &[Edge] {
        let ends = self.edge_starts.get(node as usize..).and_then(<[u32]>::first_chunk);
        let edges = ends.and_then(|&[first, end]| self.edges.get(first as usize..end as usize));
        edges.unwrap_or_default()
    }

    #[inline]
    pub fn hubs_of(&self, label: &Label) -> &[Hub] {
        let hubs = self.hubs.get(label.first as usize..);
        hubs.and_then(|hubs| hubs.get(..label.len as usize)).unwrap_or_default()
    }
}
