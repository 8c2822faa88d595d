//! Local guidance (Arita and Okumura 2025): each agent keeps a path for the next few steps that
//! avoids the others' where that is cheap, and PIBT tries its first move first.
//!
//! The paths may collide, at a price. So they always exist, and a jam shows as a dear place well
//! before an agent is in it. Unlike in the paper, a path is searched again only every few steps
//! or when its agent strays, which takes half the time and loses little.

use super::highest_first;
use crate::distances::UNREACHABLE;
use crate::graph::{NONE, Vertex};
use crate::meter::{Meter, Stopped};
use crate::problem::Problem;
use crate::random::Random;

/// The price of a step, except a wait at the goal.
const STEP: u32 = 4;

/// The price of a step off the goal, which forfeits all the time spent there.
const LEAVING: u32 = 4 * STEP;

/// Each agent searches at least once in this many steps.
const SEARCH_EVERY: usize = 4;

/// How far agents look, and how much they mind a collision.
#[derive(Clone, Copy)]
pub(crate) struct Outlook {
    /// The steps in a path.
    window: usize,
    /// The price of a step that collides. It must be well under that of waiting out the window,
    /// or a crowd would rather stand still.
    collision: u32,
}

impl Outlook {
    /// Each takes about three times as long as the one before, and tends to give a better plan.
    pub const LADDER: [Self; 3] = [
        Self { window: 12, collision: 6 },
        Self { window: 24, collision: 11 },
        Self { window: 48, collision: 13 },
    ];

    pub fn bytes(self, problem: &Problem) -> usize {
        problem.graph.len().saturating_mul((self.window + 1) * size_of::<Slot>())
    }
}

/// One vertex at one time.
#[derive(Clone, Copy, Default)]
struct Slot {
    /// The sum of [`mark`] over the paths that pass. Its low byte counts them.
    marks: u32,
    /// The search's cheapest node here, if that node agrees. So it never needs clearing.
    node: u32,
}

/// What a path adds to a slot that it leaves for `next`. A lone mark thus shows a swap.
#[inline]
fn mark(next: Vertex) -> u32 {
    next << 8 | 1
}

#[derive(Clone, Copy)]
struct Node {
    vertex: Vertex,
    time: u32,
    price: u32,
    parent: u32,
}

pub(crate) struct Guidance<'a> {
    problem: &'a Problem,
    outlook: Outlook,
    random: Random,
    updates: usize,
    /// By agent, `window + 1` vertices, the first being where it is.
    paths: Vec<Vec<Vertex>>,
    /// By vertex and then time.
    slots: Vec<Slot>,
    nodes: Vec<Node>,
    /// The open nodes, by how much costlier they are than a free run.
    buckets: Vec<Vec<u32>>,
}

impl<'a> Guidance<'a> {
    pub fn new(problem: &'a Problem, outlook: Outlook, random: Random) -> Self {
        Self {
            problem,
            outlook,
            random,
            updates: 0,
            paths: vec![Vec::new(); problem.agents()],
            slots: vec![Slot::default(); problem.graph.len() * (outlook.window + 1)],
            nodes: Vec::new(),
            buckets: Vec::new(),
        }
    }

    /// Where the agent's path leads first.
    pub fn next(&self, agent: usize) -> Vertex {
        self.paths[agent][1]
    }

    /// Moves the window on by one step, to where the agents now are.
    pub fn update(&mut self, configuration: &[Vertex], meter: &mut Meter) -> Result<(), Stopped> {
        self.updates += 1;
        let mut due = Vec::new();
        for (agent, &now) in configuration.iter().enumerate() {
            let is_on_course = self.paths[agent].get(1) == Some(&now);
            if !is_on_course || (self.updates + agent).is_multiple_of(SEARCH_EVERY) {
                due.push(agent);
            }
            self.redraw(agent, |this, path| {
                if is_on_course {
                    path.remove(0);
                } else if path.first() != Some(&now) {
                    *path = vec![now];
                }
                this.extend(agent, path);
            });
            meter.spend(self.outlook.window / 6)?;
        }
        self.random.shuffle(&mut due);
        highest_first(&mut due, |agent| self.crowded_steps(agent));
        for agent in due {
            self.redraw(agent, |this, path| this.search(agent, path));
            meter.spend(self.nodes.len() * 2 / 3 + self.outlook.window / 4)?;
        }
        Ok(())
    }

    fn crowded_steps(&self, agent: usize) -> usize {
        let slots = self.paths[agent].iter().enumerate().map(|(time, &at)| self.slot(at, time));
        slots.filter(|&slot| self.slots[slot].marks & 0xff > 1).count()
    }

    /// Fills the window with steps toward the goal.
    fn extend(&mut self, agent: usize, path: &mut Vec<Vertex>) {
        let distances = self.problem.distances.of(agent);
        for time in path.len() - 1..self.outlook.window {
            let (from, chance) = (path[time], self.random.bits());
            let rank = |&to: &Vertex| {
                (distances[to as usize], self.price(agent, from, to, time), to.wrapping_mul(chance))
            };
            let choices = self.problem.graph.choices(from).iter().copied();
            let is_home = distances[from as usize] == 0;
            path.push(if is_home { from } else { choices.min_by_key(rank).unwrap_or(from) });
        }
    }

    /// Replaces the path by a cheapest one, found by A* over vertex and time.
    fn search(&mut self, agent: usize, path: &mut [Vertex]) {
        let (graph, distances) = (&self.problem.graph, self.problem.distances.of(agent));
        let ahead = |vertex: Vertex| STEP * u32::from(distances[vertex as usize]);
        let (window, free_run) = (self.outlook.window, ahead(path[0]));
        let paid: u32 = (0..window).map(|t| self.price(agent, path[t], path[t + 1], t)).sum();
        let most = (paid + ahead(path[window]) - free_run) as usize;
        self.nodes.clear();
        if most == 0 {
            return;
        }
        self.buckets.resize(self.buckets.len().max(most + 1), Vec::new());
        self.reach(Node { vertex: path[0], time: 0, price: 0, parent: NONE }, 0);

        for excess in 0..=most {
            while let Some(parent) = self.buckets[excess].pop() {
                let Node { vertex: from, time, price, .. } = self.nodes[parent as usize];
                if self.slots[self.slot(from, time as usize)].node != parent {
                    continue;
                }
                if time as usize == window {
                    self.buckets[excess..=most].iter_mut().for_each(Vec::clear);
                    return self.trace(parent, path);
                }
                let choices = graph.choices(from);
                let (early, late) = choices.split_at(self.random.below(choices.len()));
                for &to in late.iter().chain(early) {
                    let price = price + self.price(agent, from, to, time as usize);
                    let excess = (price + ahead(to) - free_run) as usize;
                    if excess <= most && distances[to as usize] != UNREACHABLE {
                        self.reach(Node { vertex: to, time: time + 1, price, parent }, excess);
                    }
                }
            }
        }
    }

    #[inline]
    fn reach(&mut self, node: Node, excess: usize) {
        let slot = self.slot(node.vertex, node.time as usize);
        let is_as_good = |known: &Node| {
            known.vertex == node.vertex && known.time == node.time && known.price <= node.price
        };
        if !self.nodes.get(self.slots[slot].node as usize).is_some_and(is_as_good) {
            self.slots[slot].node = self.nodes.len() as u32;
            self.buckets[excess].push(self.nodes.len() as u32);
            self.nodes.push(node);
        }
    }

    fn trace(&self, mut at: u32, path: &mut [Vertex]) {
        while let Some(node) = self.nodes.get(at as usize) {
            path[node.time as usize] = node.vertex;
            at = node.parent;
        }
    }

    /// The price of a move that begins at `time`, given the paths that are drawn.
    #[inline]
    fn price(&self, agent: usize, from: Vertex, to: Vertex, time: usize) -> u32 {
        let (slot, goal) = (self.slot(to, time), self.problem.goals[agent]);
        let swaps = (from != to) & (self.slots[slot].marks == mark(from));
        let collisions = (self.slots[slot + 1].marks & 0xff) + u32::from(swaps);
        let step = match (from == goal, to == goal) {
            (false, _) => STEP,
            (true, true) => 0,
            (true, false) => LEAVING,
        };
        step + u32::from(collisions > 0) * self.outlook.collision + collisions
    }

    /// Changes the agent's path while its marks are off the slots.
    fn redraw(&mut self, agent: usize, change: impl FnOnce(&mut Self, &mut Vec<Vertex>)) {
        let mut path = std::mem::take(&mut self.paths[agent]);
        self.change_marks(&path, u32::wrapping_sub);
        change(self, &mut path);
        self.change_marks(&path, u32::wrapping_add);
        self.paths[agent] = path;
    }

    #[inline]
    fn change_marks(&mut self, path: &[Vertex], change: impl Fn(u32, u32) -> u32) {
        for (time, &vertex) in path.iter().enumerate() {
            let (slot, next) = (self.slot(vertex, time), *path.get(time + 1).unwrap_or(&vertex));
            self.slots[slot].marks = change(self.slots[slot].marks, mark(next));
        }
    }

    #[inline]
    fn slot(&self, vertex: Vertex, time: usize) -> usize {
        vertex as usize * (self.outlook.window + 1) + time
    }
}
