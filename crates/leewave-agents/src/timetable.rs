//! Who is on each vertex, and when.

use leewave::{Cell, Sort};

use crate::graph::{Graph, NONE, Vertex};
use crate::meter::{Meter, Stopped};

/// The end of a stay at a goal, and of the last gap.
pub(crate) const FOREVER: u32 = u32::MAX;

/// One agent on one vertex, or too near it, from the time `from` until just before `end`.
#[derive(Clone, Copy)]
pub(crate) struct Stay {
    pub from: u32,
    end: u32,
    /// The last `end` of this stay and those before it. So the vertex is empty from here to the
    /// next `from`, even where stays overlap.
    pub until: u32,
    /// `NONE` for one of the moving others.
    pub agent: u32,
    /// Where the agent is at `end`, or `NONE` if it is only near.
    next: Vertex,
}

/// The stays of routes, by vertex and in order of time.
#[derive(Clone, Default)]
pub(crate) struct Timetable {
    stays: Vec<Vec<Stay>>,
    /// Whether stays can overlap: the surroundings of bodies do, and the moving others may collide.
    overlaps: bool,
    /// By vertex, the place of its last stay in the list that `surroundings` is making.
    latest: Vec<u32>,
}

impl Timetable {
    pub fn new(graph: &Graph) -> Self {
        let overlaps = graph.body.is_some();
        let latest = vec![NONE; if overlaps { graph.len() } else { 0 }];
        Self { stays: vec![Vec::new(); graph.len()], overlaps, latest }
    }

    /// That of others whose paths are fixed. They may be where no agent fits.
    pub fn of_moving(
        graph: &Graph,
        paths: &[Vec<Cell>],
        meter: &mut Meter,
    ) -> Result<Self, Stopped> {
        let mut this = Self { overlaps: true, ..Self::new(graph) };
        for path in paths {
            let route = Vec::from_iter(path.iter().map(|&cell| graph.vertex(cell)));
            let mut stays = this.surroundings(graph, NONE, &mut path.iter().copied());
            stays.extend(stays_of(NONE, &route).filter(|&(vertex, _)| vertex != NONE));
            meter.spend(stays.len())?;
            stays.into_iter().for_each(|(vertex, stay)| this.stays[vertex as usize].push(stay));
        }
        for stays in &mut this.stays {
            stays.order_by_key(|stay| stay.from);
            carry_ends(stays, 0);
        }
        Ok(this)
    }

    #[inline]
    pub fn stays(&self, vertex: Vertex) -> &[Stay] {
        &self.stays[vertex as usize]
    }

    pub fn add(&mut self, graph: &Graph, agent: usize, route: &[Vertex]) {
        self.edit(graph, agent, route, |stays, stay| {
            let at = stays.partition_point(|other| other.from < stay.from);
            stays.insert(at, stay);
            at
        });
    }

    pub fn remove(&mut self, graph: &Graph, agent: usize, route: &[Vertex]) {
        self.edit(graph, agent, route, |stays, stay| {
            let mut at = stays.partition_point(|other| other.from < stay.from);
            while stays[at].agent != stay.agent {
                at += 1;
            }
            stays.remove(at);
            at
        });
    }

    /// Calls `change` for each stay of a route. It returns where it changed the vertex's list.
    #[inline]
    fn edit(
        &mut self,
        graph: &Graph,
        agent: usize,
        route: &[Vertex],
        change: impl Fn(&mut Vec<Stay>, Stay) -> usize,
    ) {
        let near =
            self.surroundings(graph, agent as u32, &mut route.iter().map(|&at| graph.cell(at)));
        stays_of(agent as u32, route).chain(near).for_each(|(vertex, stay)| {
            let stays = &mut self.stays[vertex as usize];
            let at = change(stays, stay);
            if self.overlaps {
                carry_ends(stays, at);
            }
        });
    }

    /// A stay for each span of time in which a body on this path is too near a vertex.
    fn surroundings(
        &mut self,
        graph: &Graph,
        agent: u32,
        path: &mut dyn ExactSizeIterator<Item = Cell>,
    ) -> Vec<(Vertex, Stay)> {
        let mut stays: Vec<(Vertex, Stay)> = Vec::new();
        let times = if graph.body.is_some() { path.len() as u32 } else { 0 };
        for (from, cell) in (0..times).zip(path) {
            let end = if from + 1 == times { FOREVER } else { from + 1 };
            graph.for_each_near(cell, &mut |vertex| {
                let latest = &mut self.latest[vertex as usize];
                match stays.get_mut(*latest as usize) {
                    Some((at, stay)) if *at == vertex && stay.end == from => stay.end = end,
                    _ => {
                        *latest = stays.len() as u32;
                        stays.push((vertex, Stay { from, end, until: end, agent, next: NONE }));
                    }
                }
            });
        }
        stays
    }

    /// The stays on a vertex that are not over by `time`.
    #[inline]
    pub fn stays_from(&self, vertex: Vertex, time: u32) -> &[Stay] {
        let stays = self.stays(vertex);
        &stays[stays.partition_point(|stay| stay.until <= time)..]
    }

    /// The agent that makes this move, arriving at `time`.
    #[inline]
    pub fn mover(&self, from: Vertex, to: Vertex, time: u32) -> Option<u32> {
        let mut stays = self.stays_from(from, time - 1).iter().take_while(|stay| stay.from < time);
        stays.find(|stay| stay.end == time && stay.next == to).map(|stay| stay.agent)
    }

    /// Whether a move that arrives just as `before` is over would swap with another.
    #[inline]
    pub fn swaps(&self, from: Vertex, to: Vertex, before: Stay) -> bool {
        if self.overlaps {
            self.mover(to, from, before.until).is_some()
        } else {
            before.next == from
        }
    }

    /// An agent that this route would collide with.
    pub fn first_obstacle(&self, graph: &Graph, route: &[Vertex]) -> Option<u32> {
        let mut moves = route.windows(2).zip(1..);
        moves.find_map(|(ends, time)| self.obstacle(graph, ends[0], ends[1], time)).or_else(|| {
            let later = self.stays_from(*route.last()?, route.len() as u32);
            later.first().map(|stay| stay.agent)
        })
    }

    /// An agent that this move, arriving at `time`, would collide with.
    pub fn obstacle(&self, graph: &Graph, from: Vertex, to: Vertex, time: u32) -> Option<u32> {
        let there = self.stays_from(to, time).first().filter(|stay| stay.from <= time);
        there.map(|stay| stay.agent).or_else(|| self.mover(to, from, time)).or_else(|| {
            let mut crosser = None;
            graph.any_crossing(from, to, |from, to| {
                crosser = self.mover(from, to, time);
                crosser.is_some()
            });
            crosser
        })
    }
}

/// Sets `until` in the stays from `first` on.
fn carry_ends(stays: &mut [Stay], first: usize) {
    let mut until = stays[..first].last().map_or(0, |stay| stay.until);
    for stay in &mut stays[first..] {
        until = until.max(stay.end);
        stay.until = until;
    }
}

fn stays_of(agent: u32, route: &[Vertex]) -> impl Iterator<Item = (Vertex, Stay)> {
    let mut time = 0;
    route.chunk_by(|a, b| a == b).map(move |run| {
        let from = time;
        time += run.len() as u32;
        let (until, next) =
            route.get(time as usize).map_or((FOREVER, run[0]), |&next| (time, next));
        (run[0], Stay { from, end: until, until, agent, next })
    })
}
