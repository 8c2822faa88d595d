//! One end of a query: from its cell to the corners in sight, and from those up to the top.

use std::collections::BinaryHeap;
use std::ops::Range;

use crate::error::Result;
use crate::grid::BitGrid;
use crate::index::IndexError::Damaged;
use crate::index::hierarchy::{Edge, Hierarchy, Hub};
use crate::index::routes::Route;
use crate::index::sight::Seen;
use crate::{Cell, memory};

/// The parent of a node that is in sight of the end.
const IN_SIGHT: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub weight: u64,
    pub node: u32,
    /// The visit that leads here.
    parent: u32,
    /// The route from the parent, or the node's place in `seen`.
    step: u32,
}

#[derive(Default)]
pub(super) struct Climb {
    seen: Vec<Seen>,
    pub visits: Vec<Visit>,
    /// A node's place in `visits`, which counts only if the visit there is of that node.
    places: Vec<u32>,
    waiting: BinaryHeap<u32>,
}

impl Climb {
    pub fn run(&mut self, hierarchy: &Hierarchy, floor: &BitGrid, end: Cell) -> Result<()> {
        let (top, count) = (hierarchy.top(), hierarchy.nodes.len());
        hierarchy.sight.look(floor, end, &mut self.seen)?;
        self.visits.clear();
        self.waiting.clear();
        memory::reserve(&mut self.visits, self.seen.len())?;
        for (step, seen) in (0..).zip(&self.seen) {
            let node = hierarchy.nodes.get(seen.number).filter(|&&node| (node as usize) < count);
            let weight = hierarchy.weights.between(end, seen.cell);
            self.visits.push(Visit { weight, node: *node.ok_or(Damaged)?, parent: IN_SIGHT, step });
        }
        if hierarchy.labels.len() == count {
            return Ok(());
        }
        memory::grow_zeroed(&mut self.places, count)?;
        for place in 0..self.visits.len() {
            let node = self.visits[place].node;
            self.places[node as usize] = place as u32;
            self.wait_for(node, top)?;
        }
        // Edges lead to lower numbers, so the highest number has its final weight.
        while let Some(node) = self.waiting.pop() {
            let (place, edges) = (self.places[node as usize], hierarchy.edges_of(node));
            if self.is_beaten_from_above(place, edges) {
                continue;
            }
            for edge in edges.iter().filter(|edge| edge.to < node) {
                let known = self.visits.len();
                if self.relax(place, edge)? == Some(known) {
                    self.wait_for(edge.to, top)?;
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

    /// Whether coming down one of its edges is a shorter way to the node. No shortest path climbs
    /// on from such a node.
    #[inline]
    fn is_beaten_from_above(&self, place: u32, edges: &[Edge]) -> bool {
        let weight = self.visits[place as usize].weight;
        edges.iter().any(|edge| {
            let above = self.place_of(edge.to).map(|above| self.visits[above].weight);
            above.is_some_and(|above| above.saturating_add(edge.weight) < weight)
        })
    }

    /// Follows an edge from a visit. Returns the place of its far end if that became nearer.
    #[inline]
    pub fn relax(&mut self, parent: u32, edge: &Edge) -> Result<Option<usize>> {
        let weight = self.visits[parent as usize].weight.saturating_add(edge.weight);
        let visit = Visit { weight, node: edge.to, parent, step: edge.route };
        if let Some(place) = self.place_of(edge.to) {
            let known = &mut self.visits[place];
            return Ok((weight < known.weight).then(|| *known = visit).map(|()| place));
        }
        let place = self.visits.len();
        *self.places.get_mut(edge.to as usize).ok_or(Damaged)? = place as u32;
        memory::push(&mut self.visits, visit)?;
        Ok(Some(place))
    }

    /// The hubs that a shortest path can go on to from a visit, and the place in its label of the
    /// first of them.
    #[inline]
    pub fn hubs<'h>(&self, hierarchy: &'h Hierarchy, visit: &Visit) -> (usize, &'h [Hub]) {
        let Some(label) = hierarchy.labels.get(visit.node as usize) else { return (0, &[]) };
        let hubs = hierarchy.hubs_of(label);
        if visit.parent != IN_SIGHT {
            return (0, hubs);
        }
        let [one, other] =
            self.seen[visit.step as usize].back.map(|way| label.onward[way as usize]);
        let range: Range<usize> = one[0].max(other[0]).into()..one[1].min(other[1]).into();
        (range.start, hubs.get(range).unwrap_or_default())
    }

    /// Lists the routes that lead to a visit, and on to a hub of its label if one is given.
    /// Returns the corner where they start.
    pub fn trace(
        &self,
        hierarchy: &Hierarchy,
        (place, hub): (usize, Option<usize>),
        routes: &mut Vec<Route>,
    ) -> Result<Cell> {
        routes.clear();
        let mut visit = self.visits[place];
        let mut node = visit.node;
        while visit.parent != IN_SIGHT {
            memory::push(routes, visit.step)?;
            visit = self.visits[visit.parent as usize];
        }
        routes.reverse();
        let mut next = hub;
        while let Some(place) = next {
            let label = hierarchy.labels.get(node as usize).ok_or(Damaged)?;
            let hub = hierarchy.hubs_of(label).get(place).ok_or(Damaged)?;
            let edge = hierarchy.edges_of(node).get(usize::from(hub.edge));
            let edge = edge.filter(|edge| edge.to < node).ok_or(Damaged)?;
            memory::push(routes, edge.route)?;
            (node, next) = (edge.to, (edge.to != hub.node).then_some(hub.next.into()));
        }
        Ok(self.seen[visit.step as usize].cell)
    }
}
