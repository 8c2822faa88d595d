//! The quickest route for one agent among fixed others, by safe interval path planning (Phillips
//! and Likhachev 2011).
//!
//! It is A* over *gaps*: the spans of time in which a vertex is empty. An agent can wait in a gap,
//! so only its earliest arrival there matters. Gap `k` of a vertex is the one before stay `k`.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use crate::distances::UNREACHABLE;
use crate::graph::{NONE, Vertex};
use crate::meter::{Meter, Stopped};
use crate::problem::{Problem, Route};
use crate::random::Random;
use crate::timetable::{FOREVER, Timetable};

#[derive(Clone, Copy)]
struct Node {
    vertex: Vertex,
    gap: u32,
    arrival: u32,
    parent: u32,
}

pub(crate) struct Sipp<'a> {
    problem: &'a Problem,
    random: Random,
    nodes: Vec<Node>,
    /// Nodes by the earliest time at which they could end, then by distance, then by chance.
    open: BinaryHeap<Reverse<(u64, u32)>>,
    /// By vertex, where its gaps begin in `earliest`, or `NONE` if the search has not been there.
    firsts: Vec<u32>,
    earliest: Vec<u32>,
}

impl<'a> Sipp<'a> {
    pub fn new(problem: &'a Problem, random: Random) -> Self {
        let firsts = vec![NONE; problem.graph.len()];
        let (nodes, open, earliest) = Default::default();
        Self { problem, random, nodes, open, firsts, earliest }
    }

    /// The agent's cheapest route within `times`. It waits on its start until they begin, or for
    /// as long as it can, and arrives before they end.
    pub fn route(
        &mut self,
        agent: usize,
        timetable: &Timetable,
        times: Range<u32>,
        meter: &mut Meter,
    ) -> Result<Option<Route>, Stopped> {
        let Problem { graph, starts, goals, distances, .. } = self.problem;
        let (distances, start, goal) = (distances.of(agent), starts[agent], goals[agent]);
        let most = times.end - 1;
        // The agent cannot settle before the last of the others has passed over its goal.
        let last_gap = timetable.stays(goal).len() as u32;
        let settles = timetable.stays(goal).last().map_or(0, |stay| stay.until);
        if settles > most {
            return Ok(None);
        }
        self.clear();
        let arrival = match timetable.stays(start).first() {
            Some(stay) => times.start.min(stay.from - 1),
            None if start == goal => 0,
            None => times.start,
        };
        self.reach(timetable, Node { vertex: start, gap: 0, arrival, parent: NONE }, 0, 0);

        while let Some(Reverse((_, parent))) = self.open.pop() {
            let Node { vertex: from, gap, arrival, .. } = self.nodes[parent as usize];
            if self.earliest[(self.firsts[from as usize] + gap) as usize] < arrival {
                continue;
            }
            if from == goal && gap == last_gap {
                return Ok(Some(self.trace(parent)));
            }
            meter.spend(3)?;
            let gone_by = timetable.stays(from).get(gap as usize).map_or(FOREVER, |stay| stay.from);
            for &to in graph.neighbours(from) {
                let distance = distances[to as usize];
                let latest = gone_by.min(most.saturating_sub(distance.into()));
                if latest <= arrival || distance == UNREACHABLE {
                    continue;
                }
                let stays = timetable.stays(to);
                for gap in stays.partition_point(|stay| stay.from <= arrival + 1)..=stays.len() {
                    let before = gap.checked_sub(1).map(|gap| stays[gap]);
                    let mut time = before.map_or(0, |stay| stay.until).max(arrival + 1);
                    if time > latest {
                        break;
                    }
                    if before
                        .is_some_and(|stay| stay.until == time && timetable.swaps(from, to, stay))
                    {
                        continue;
                    }
                    while graph.any_crossing(from, to, |a, b| timetable.mover(a, b, time).is_some())
                    {
                        time += 1;
                    }
                    if time <= latest && stays.get(gap).is_none_or(|stay| time < stay.from) {
                        let node = Node { vertex: to, gap: gap as u32, arrival: time, parent };
                        self.reach(
                            timetable,
                            node,
                            settles.max(time + u32::from(distance)),
                            distance,
                        );
                    }
                }
            }
        }
        Ok(None)
    }

    /// Whether the last search got to this vertex at any time.
    pub fn has_reached(&self, vertex: Vertex) -> bool {
        self.firsts[vertex as usize] != NONE
    }

    fn clear(&mut self) {
        for node in self.nodes.drain(..) {
            self.firsts[node.vertex as usize] = NONE;
        }
        self.earliest.clear();
        self.open.clear();
    }

    #[inline]
    fn reach(&mut self, timetable: &Timetable, node: Node, end: u32, distance: u16) {
        let first = &mut self.firsts[node.vertex as usize];
        if *first == NONE {
            *first = self.earliest.len() as u32;
            let gaps = timetable.stays(node.vertex).len() + 1;
            self.earliest.resize(self.earliest.len() + gaps, FOREVER);
        }
        let earliest = &mut self.earliest[(*first + node.gap) as usize];
        if node.arrival < *earliest {
            *earliest = node.arrival;
            let tie = u32::from(distance) << 16 | self.random.bits() >> 16;
            self.open
                .push(Reverse((u64::from(end) << 32 | u64::from(tie), self.nodes.len() as u32)));
            self.nodes.push(node);
        }
    }

    fn trace(&self, last: u32) -> Route {
        let mut node = self.nodes[last as usize];
        let mut route = vec![node.vertex; node.arrival as usize + 1];
        while let Some(&parent) = self.nodes.get(node.parent as usize) {
            route[parent.arrival as usize..node.arrival as usize].fill(parent.vertex);
            node = parent;
        }
        route[..node.arrival as usize].fill(node.vertex);
        route
    }
}
