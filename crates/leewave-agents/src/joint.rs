//! The cheapest routes for a handful of agents that have the map to themselves, but for the
//! moving others: A* over the places of all of them at once.
//!
//! Each agent pays 1 a step until it *settles* on its goal, after which it never moves again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::distances::UNREACHABLE;
use crate::graph::{NONE, Vertex};
use crate::meter::{Meter, Stopped};
use crate::problem::{Problem, Route, routes_through};

/// Past this, a state has too many successors.
pub(crate) const MOST_AGENTS: usize = 6;

/// As the cost to beat, it asks for any routes at all. The search is then greedy.
pub(crate) const ANY: u32 = u32::MAX;

/// How many times as much a greedy search minds a step ahead as one that is paid.
const GREED: u32 = 4;

/// What a node takes in the list, the queue and the table together, with room to grow.
const NODE_BYTES: usize = 200;

pub(crate) enum Verdict {
    Cheaper(Vec<Route>),
    NoneCheaper,
    Unknown,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    places: [Vertex; MOST_AGENTS],
    /// One bit for each member of the group.
    settled: u8,
    /// It stops at the problem's `horizon`, after which all times are alike.
    time: u32,
}

#[derive(Clone, Copy)]
struct Node {
    state: State,
    paid: u32,
    /// The sum of the distances still to go.
    ahead: u32,
    parent: u32,
}

struct Search<'a> {
    problem: &'a Problem,
    group: &'a [usize],
    to_beat: u32,
    nodes: Vec<Node>,
    open: BinaryHeap<Reverse<(u32, u32, u32)>>,
    least_paid: FxHashMap<State, u32>,
    steps: usize,
}

/// Looks for routes for the group that cost less than `to_beat`, until the meter reads `deadline`.
pub(crate) fn search(
    problem: &Problem,
    group: &[usize],
    to_beat: u32,
    deadline: u64,
    meter: &mut Meter,
) -> Result<Verdict, Stopped> {
    let (nodes, open, least_paid) = Default::default();
    let mut search = Search { problem, group, to_beat, nodes, open, least_paid, steps: 0 };
    let places = std::array::from_fn(|i| group.get(i).map_or(NONE, |&agent| problem.starts[agent]));
    let ahead = group.iter().map(|&agent| problem.own_distance(agent)).sum();
    if group.iter().map(|&agent| problem.least_costs[agent]).sum::<u32>() < to_beat {
        let state = State { places, settled: 0, time: 0 };
        search.reach(Node { state, paid: 0, ahead, parent: NONE });
    }

    while let Some(Reverse((.., at))) = search.open.pop() {
        let node = search.nodes[at as usize];
        if node.ahead == 0 && group.iter().all(|&agent| problem.can_settle(agent, node.state.time))
        {
            return Ok(Verdict::Cheaper(search.trace(at)));
        }
        if meter.steps() >= deadline || search.nodes.len() > problem.search_memory / NODE_BYTES {
            return Ok(Verdict::Unknown);
        }
        if search.least_paid[&node.state] == node.paid {
            let state = State { time: problem.horizon.min(node.state.time + 1), ..node.state };
            search.expand(&node.state, Node { state, parent: at, ..node }, 0);
            meter.spend(std::mem::take(&mut search.steps))?;
        }
    }
    Ok(Verdict::NoneCheaper)
}

impl Search<'_> {
    /// Reaches every successor of `before` in which the members up to this one move as in `node`.
    fn expand(&mut self, before: &State, node: Node, member: usize) {
        self.steps += 1;
        let Some(&agent) = self.group.get(member) else { return self.reach(node) };
        let (problem, from) = (self.problem, before.places[member]);
        let moved = &node.state.places[..member];
        let is_made = |a: Vertex, b: Vertex| before.places.iter().zip(moved).any(|m| m == (&a, &b));

        if from == problem.goals[agent]
            && !problem.graph.is_taken(from, moved)
            && problem.can_settle(agent, before.time)
        {
            let state = State { settled: node.state.settled | 1 << member, ..node.state };
            self.expand(before, Node { state, ..node }, member + 1);
        }
        if before.settled >> member & 1 == 1 {
            return;
        }
        for &to in problem.graph.choices(from) {
            let distance = problem.distance(agent, to);
            let ahead = node.ahead + u32::from(distance) - u32::from(problem.distance(agent, from));
            let mut next = Node { paid: node.paid + 1, ahead, ..node };
            next.state.places[member] = to;
            if distance != UNREACHABLE
                && next.paid + next.ahead < self.to_beat
                && !problem.graph.is_taken(to, moved)
                && !is_made(to, from)
                && !problem.graph.any_crossing(from, to, is_made)
                && problem.is_clear(from, to, before.time + 1)
            {
                self.expand(before, next, member + 1);
            }
        }
    }

    fn reach(&mut self, node: Node) {
        let least = self.least_paid.entry(node.state).or_insert(u32::MAX);
        let is_greedy = self.to_beat == ANY;
        if node.paid < *least && (!is_greedy || *least == u32::MAX) {
            *least = node.paid;
            let rank = node.paid + node.ahead * if is_greedy { GREED } else { 1 };
            self.open.push(Reverse((rank, node.ahead, self.nodes.len() as u32)));
            self.nodes.push(node);
        }
    }

    fn trace(&self, last: u32) -> Vec<Route> {
        let node = |at: u32| self.nodes.get(at as usize);
        let nodes = std::iter::successors(node(last), |child| node(child.parent));
        let mut line: Vec<&[Vertex]> = nodes.map(|node| &node.state.places[..]).collect();
        line.reverse();
        routes_through(&line, self.group.len())
    }
}
