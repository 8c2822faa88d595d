//! LaCAM (Okumura 2023): a complete depth-first search over *configurations*, the places of all
//! agents at one time.
//!
//! A configuration has far too many successors to list, so each visit to it makes just one. The
//! first visit lets PIBT move every agent. Later ones force the moves of the first agent, then of
//! the first two, and so on, in every way, and leave the rest to PIBT. So every successor comes up
//! in the end, and a search that runs dry has proved that there is no plan.

mod corridor;
mod guidance;
mod pibt;

use std::cmp::Reverse;
use std::rc::Rc;

pub(crate) use guidance::{Guidance, Outlook};
use leewave::Sort;
use pibt::Pibt;
use rustc_hash::FxHashMap;

use crate::graph::Vertex;
use crate::meter::{Meter, Stopped};
use crate::problem::{Problem, Route, routes_through};
use crate::random::Random;

/// One in this many returns to a known configuration goes back to the start instead, which gets
/// the search out of a bad corner.
const RESTART_ODDS: usize = 1000;

/// What a node takes besides its two lists of agents.
const NODE_BYTES: usize = 200;

pub(crate) enum Found {
    Routes(Vec<Route>),
    Impossible,
    /// The search reached its limit of tries or of memory.
    Nothing,
}

struct Node {
    configuration: Rc<[Vertex]>,
    parent: Option<usize>,
    /// The agents by priority: those longest away from their goals come first.
    order: Box<[u32]>,
    /// The next moves to force: which of its choices each of the first agents takes. They count
    /// up like the digits of a number. `None` once all have been tried.
    forced: Option<Vec<u32>>,
    /// Turns each agent's list of choices, so that no direction is always tried first.
    turn: u32,
}

pub(crate) struct Lacam<'a> {
    problem: &'a Problem,
    random: Random,
    pibt: Pibt<'a>,
}

impl<'a> Lacam<'a> {
    pub fn new(problem: &'a Problem, mut random: Random) -> Self {
        Self { problem, pibt: Pibt::new(problem, random.fork()), random }
    }

    /// Looks for routes from `starts`, making at most `tries` successors.
    pub fn search(
        &mut self,
        starts: &[Vertex],
        mut guidance: Option<Guidance>,
        tries: u64,
        meter: &mut Meter,
    ) -> Result<Found, Stopped> {
        let problem = self.problem;
        let node_bytes = 8 * problem.agents() + NODE_BYTES;
        let mut order: Box<[u32]> = (0..problem.agents() as u32).collect();
        self.random.shuffle(&mut order);
        highest_first(&mut order, |agent| problem.distance(agent as usize, starts[agent as usize]));

        let mut nodes = vec![self.node(starts.into(), None, &order)];
        let mut known = FxHashMap::from_iter([(nodes[0].configuration.clone(), 0)]);
        let (mut stack, mut tried) = (vec![0], 0);
        while let Some(&at) = stack.last() {
            if *nodes[at].configuration == *problem.goals {
                return Ok(Found::Routes(routes(&nodes, at)));
            }
            if tried == tries || nodes.len() * node_bytes + stack.len() * 8 > problem.search_memory
            {
                return Ok(Found::Nothing);
            }
            let node = &mut nodes[at];
            let Some(forced) = &node.forced else {
                stack.pop();
                continue;
            };
            tried += 1;
            meter.spend(2 + 2 * problem.agents())?;
            self.pibt.begin(&node.configuration);
            if let Some(guidance) = guidance.as_mut().filter(|_| forced.is_empty()) {
                guidance.update(&node.configuration, meter)?;
                (0..problem.agents()).for_each(|agent| self.pibt.hint(agent, guidance.next(agent)));
            }
            if !self.force_next(node) {
                continue;
            }
            let Some(next) = self.pibt.finish(&node.order) else { continue };
            match known.get(next) {
                Some(_) if self.random.one_in(RESTART_ODDS) => stack.push(0),
                Some(&again) if again == at => {}
                Some(&again) => stack.push(again),
                None => {
                    let next: Rc<[Vertex]> = next.into();
                    known.insert(next.clone(), nodes.len());
                    stack.push(nodes.len());
                    nodes.push(self.node(next, Some(at), &nodes[at].order));
                }
            }
        }
        Ok(Found::Impossible)
    }

    fn node(&mut self, configuration: Rc<[Vertex]>, parent: Option<usize>, order: &[u32]) -> Node {
        let is_home =
            |agent: &&u32| configuration[**agent as usize] == self.problem.goals[**agent as usize];
        let mut sorted = Vec::with_capacity(order.len());
        sorted.extend(order.iter().filter(|agent| !is_home(agent)));
        sorted.extend(order.iter().filter(is_home));
        let turn = self.random.bits() >> 1;
        Node { configuration, parent, order: sorted.into(), forced: Some(Vec::new()), turn }
    }

    /// Forces the node's next set of moves, and says whether they go together.
    fn force_next(&mut self, node: &mut Node) -> bool {
        let Node { configuration, order, forced: Some(digits), turn, .. } = node else {
            return false;
        };
        let choices = |rank: usize| self.problem.graph.choices(configuration[order[rank] as usize]);
        let clash = (0..digits.len()).find(|&rank| {
            let choice = ((*turn >> (rank % 24)) + digits[rank]) as usize % choices(rank).len();
            !self.pibt.force(order[rank] as usize, choices(rank)[choice])
        });

        // Count on from the clash, as no later digit can mend it.
        let counted = clash.map_or(digits.len(), |rank| rank + 1);
        match (0..counted).rfind(|&rank| digits[rank] as usize + 1 < choices(rank).len()) {
            Some(rank) => {
                digits[rank] += 1;
                digits[rank + 1..].fill(0);
            }
            None if digits.len() < order.len() => *digits = vec![0; digits.len() + 1],
            None => node.forced = None,
        }
        clash.is_none()
    }
}

fn routes(nodes: &[Node], last: usize) -> Vec<Route> {
    let mut line: Vec<&[Vertex]> = std::iter::successors(Some(last), |&at| nodes[at].parent)
        .map(|at| &*nodes[at].configuration)
        .collect();
    line.reverse();
    routes_through(&line, line[0].len())
}

/// A stable sort that asks for each key once. The standard ones would add to the npm package.
fn highest_first<T: Copy, K: Ord>(items: &mut [T], mut key: impl FnMut(T) -> K) {
    let keyed = items.iter().enumerate().map(|(at, &item)| ((Reverse(key(item)), at), item));
    let mut keyed = Vec::from_iter(keyed);
    keyed.order_by(|one, other| one.0.cmp(&other.0));
    items.iter_mut().zip(keyed).for_each(|(item, keyed)| *item = keyed.1);
}
