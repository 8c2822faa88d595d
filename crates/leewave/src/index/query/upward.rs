//! One end of a query: from its cell to the visible corners, then up the hierarchy.

use std::collections::BinaryHeap;
use std::ops::Range;

use crate::Cell;
use crate::error::{Result, damaged};
use crate::index::cone::MoveSet;
use crate::index::hierarchy::{Edge, Hierarchy, NO_HUB, TILE, View, picked};
use crate::index::routes::Route;
use crate::index::sight::Seen;
use crate::util::bits::BitGrid;
use crate::util::memory;

/// The `parent` of a node that is directly visible from the end.
const IN_SIGHT: u32 = u32::MAX;

/// Rough nanoseconds for a scanned line, and for a relaxed edge.
const LINE_TIME: usize = 7;
const EDGE_TIME: usize = 28;

/// The index of a visit, and the index of the hub that the path continues to, or [`NO_HUB`].
pub(super) type Way = (usize, u32);

#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub weight: u64,
    pub node: u32,
    parent: u32,
    /// The route from the parent, or for `IN_SIGHT` the node's index among the visible corners.
    step: u32,
    /// The range of hubs that a shortest path can continue to.
    hubs: [u32; 2],
    /// The moves with which no shortest path continues from here.
    pub barred: MoveSet,
    /// Whether its edges are still to be followed.
    pub is_open: bool,
}

impl Visit {
    #[inline]
    fn in_sight(node: u32, weight: u64, step: u32, hubs: [u32; 2]) -> Self {
        Self { weight, node, parent: IN_SIGHT, step, hubs, barred: 0, is_open: true }
    }

    #[inline]
    pub fn hubs(&self) -> Range<u32> {
        self.hubs[0]..self.hubs[1]
    }
}

#[derive(Default)]
pub(super) struct UpwardSearch {
    end: Cell,
    seen: Vec<Seen>,
    pub visits: Vec<Visit>,
    /// Each node's index in `visits`. As in a sparse set, it is valid only if that visit matches.
    places: Vec<u32>,
    waiting: BinaryHeap<u32>,
    /// About how many nanoseconds the scan and the edges took.
    pub work: usize,
}

impl UpwardSearch {
    #[inline]
    pub fn run(&mut self, hierarchy: &Hierarchy, floor: &BitGrid, end: Cell) -> Result<()> {
        (self.end, self.work) = (end, 0);
        self.visits.clear();
        if !hierarchy.view_starts.is_empty() {
            return self.read_views(hierarchy, floor);
        }
        self.work = LINE_TIME * hierarchy.sight.look(floor, end, &mut self.seen)?;
        for (step, seen) in (0..).zip(&self.seen) {
            let node = hierarchy.nodes.get(seen.number);
            let node = *node
                .filter(|&&node| (node as usize) < hierarchy.nodes.len())
                .ok_or_else(damaged)?;
            let weight = hierarchy.weights.between(end, seen.cell);
            memory::push(&mut self.visits, Visit::in_sight(node, weight, step, [0; 2]))?;
        }
        if hierarchy.labelled() < hierarchy.nodes.len() {
            self.climb_to_top(hierarchy)?;
        }
        for visit in &mut self.visits {
            let label = hierarchy.label_of(visit.node);
            visit.hubs = [label.start, label.end];
        }
        Ok(())
    }

    #[inline]
    fn views<'h>(&self, hierarchy: &'h Hierarchy, floor: &BitGrid) -> &'h [View] {
        hierarchy.views_of(self.end.row / TILE * floor.cols().div_ceil(TILE) + self.end.col / TILE)
    }

    #[inline]
    fn read_views(&mut self, hierarchy: &Hierarchy, floor: &BitGrid) -> Result<()> {
        let (views, row, col) =
            (self.views(hierarchy, floor), self.end.row % TILE, self.end.col % TILE);
        memory::reserve(&mut self.visits, views.len())?;
        for (first, views) in (0..).step_by(64).zip(views.chunks(64)) {
            for at in picked(views, |view| view.cells >> (TILE * row + col) & 1 != 0) {
                let View { node, first_hub, hubs, down, right, .. } = views[at];
                let apart = |offset: i16, own: usize| isize::from(offset).abs_diff(own as isize);
                let weight = hierarchy.weights.across(apart(down, row), apart(right, col));
                let hubs = [first_hub, first_hub.wrapping_add(hubs)];
                self.visits.push(Visit::in_sight(node, weight, first + at as u32, hubs));
            }
        }
        Ok(())
    }

    fn climb_to_top(&mut self, hierarchy: &Hierarchy) -> Result<()> {
        let top = hierarchy.top();
        self.waiting.clear();
        memory::grow_zeroed(&mut self.places, hierarchy.nodes.len())?;
        for place in 0..self.visits.len() {
            let node = self.visits[place].node;
            self.places[node as usize] = place as u32;
            self.wait_for(node, top)?;
        }
        // Edges lead to lower numbers, so the highest number has its final weight.
        while let Some(node) = self.waiting.pop() {
            let (place, edges) = (self.places[node as usize], hierarchy.edges_of(node));
            if self.is_stalled(place, edges) {
                continue;
            }
            let onward = hierarchy.edges_onward(node, self.visits[place as usize].barred);
            for edge in onward.filter(|(edge, _)| edge.to < node) {
                let known = self.visits.len();
                if self.relax(place, edge)? == Some(known) {
                    self.wait_for(edge.0.to, top)?;
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn wait_for(&mut self, node: u32, top: usize) -> Result<()> {
        if node as usize >= top { memory::enqueue(&mut self.waiting, node) } else { Ok(()) }
    }

    #[inline]
    fn place_of(&self, node: u32) -> Option<usize> {
        let place = *self.places.get(node as usize)? as usize;
        self.visits.get(place).is_some_and(|visit| visit.node == node).then_some(place)
    }

    /// Stall-on-demand: whether a higher neighbour gives a shorter path down to this node. If so,
    /// no shortest path continues upward from it.
    #[inline]
    fn is_stalled(&self, place: u32, edges: &[Edge]) -> bool {
        let weight = self.visits[place as usize].weight;
        edges.iter().any(|edge| {
            let above = self.place_of(edge.to).map(|above| self.visits[above].weight);
            above.is_some_and(|above| above.saturating_add(edge.weight) < weight)
        })
    }

    /// Relaxes an edge from a visit. Returns the index of its target's visit if that improved.
    #[inline(always)]
    pub fn relax(
        &mut self,
        parent: u32,
        (edge, barred): (&Edge, MoveSet),
    ) -> Result<Option<usize>> {
        let weight = self.visits[parent as usize].weight.saturating_add(edge.weight);
        let visit = Visit {
            weight,
            node: edge.to,
            parent,
            step: edge.route,
            hubs: [0; 2],
            barred,
            is_open: true,
        };
        self.work += EDGE_TIME;
        if let Some(place) = self.place_of(edge.to) {
            let known = &mut self.visits[place];
            return Ok((weight < known.weight).then(|| *known = visit).map(|()| place));
        }
        let place = self.visits.len();
        *self.places.get_mut(edge.to as usize).ok_or_else(damaged)? = place as u32;
        memory::push(&mut self.visits, visit)?;
        Ok(Some(place))
    }

    /// Lists the routes of a way, and returns the corner where they start.
    pub fn trace(
        &self,
        hierarchy: &Hierarchy,
        floor: &BitGrid,
        (place, mut hub): Way,
        routes: &mut Vec<Route>,
    ) -> Result<Cell> {
        routes.clear();
        let mut visit = self.visits[place];
        while visit.parent != IN_SIGHT {
            memory::push(routes, visit.step)?;
            visit = self.visits[visit.parent as usize];
        }
        routes.reverse();
        // Labels are stored top down, so a valid chain has falling indexes and cannot loop.
        let mut before = NO_HUB;
        while hub < before {
            memory::push(routes, *hierarchy.hub_routes.get(hub as usize).ok_or_else(damaged)?)?;
            (before, hub) = (hub, hierarchy.hubs.get(hub as usize).ok_or_else(damaged)?.next);
        }
        if hierarchy.view_starts.is_empty() {
            return Ok(self.seen[visit.step as usize].cell);
        }
        let view = self.views(hierarchy, floor)[visit.step as usize];
        let tile = Cell::new(self.end.row / TILE * TILE, self.end.col / TILE * TILE);
        let corner = tile.moved((view.down.into(), view.right.into()), 1);
        if floor.contains(corner) { Ok(corner) } else { Err(damaged()) }
    }
}
