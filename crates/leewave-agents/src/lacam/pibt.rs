//! One step for all agents, by priority inheritance with backtracking (Okumura et al. 2022).
//!
//! ```text
//! choose(agent):
//!     for each vertex that it can reach, best first:
//!         skip it if it is claimed, or if the move would swap with or cross another
//!         claim it
//!         if an agent that has not chosen stands there, and choose(that agent) fails: go on
//!         succeed
//!     stay, and fail
//! ```
//!
//! "Best" is the hinted vertex, then the nearest to the goal, then the least in the way of the
//! agents next door (Okumura and Nagai 2025), then chance.

use std::cmp::Reverse;

use leewave::Sort;

use super::corridor::Corridors;
use crate::distances::UNREACHABLE;
use crate::graph::{NONE, Vertex};
use crate::problem::Problem;
use crate::random::Random;

/// A push goes through at most this many agents, which bounds the stack.
const LONGEST_PUSH: usize = 500;

pub(super) struct Pibt<'a> {
    problem: &'a Problem,
    random: Random,
    /// By agent, where it is and where it will be, or `NONE` until it has chosen.
    now: Vec<Vertex>,
    next: Vec<Vertex>,
    hints: Vec<Vertex>,
    /// By vertex, who is there, and whether somebody will be.
    standing: Vec<u32>,
    claimed: Vec<bool>,
    /// The ranked choices of each agent in the present push: a rank above a vertex.
    ranked: Vec<u64>,
}

impl<'a> Pibt<'a> {
    pub fn new(problem: &'a Problem, random: Random) -> Self {
        let (agents, vertices) = (problem.agents(), problem.graph.len());
        Self {
            problem,
            random,
            now: Vec::new(),
            next: vec![NONE; agents],
            hints: vec![NONE; agents],
            standing: vec![NONE; vertices],
            claimed: vec![false; vertices],
            ranked: Vec::new(),
        }
    }

    /// Forgets the last step and starts one from `configuration`.
    pub fn begin(&mut self, configuration: &[Vertex]) {
        for (&now, &next) in self.now.iter().zip(&self.next) {
            self.standing[now as usize] = NONE;
            if next != NONE {
                self.claimed[next as usize] = false;
            }
        }
        configuration.clone_into(&mut self.now);
        for (agent, &now) in configuration.iter().enumerate() {
            self.standing[now as usize] = agent as u32;
        }
        self.next.fill(NONE);
        self.hints.fill(NONE);
    }

    pub fn hint(&mut self, agent: usize, to: Vertex) {
        self.hints[agent] = to;
    }

    /// Makes the agent's choice for it, unless that collides or cuts it off from its goal.
    pub fn force(&mut self, agent: usize, to: Vertex) -> bool {
        let is_allowed =
            self.problem.distance(agent, to) != UNREACHABLE && self.is_open(self.now[agent], to);
        if is_allowed {
            self.claim(agent, to);
        }
        is_allowed
    }

    /// Lets the other agents choose, in this order. It fails only if a forced move leaves one
    /// of them nowhere to go.
    pub fn finish(&mut self, order: &[u32]) -> Option<&[Vertex]> {
        for &agent in order {
            let agent = agent as usize;
            if self.next[agent] != NONE {
                continue;
            }
            let now = self.now[agent];
            let rests =
                now == self.problem.goals[agent] && [NONE, now].contains(&self.hints[agent]);
            if rests && !self.claimed[now as usize] {
                self.claim(agent, now);
            } else if !self.choose(agent, 0) {
                return None;
            }
        }
        Some(&self.next)
    }

    fn choose(&mut self, agent: usize, depth: usize) -> bool {
        let (from, first) = (self.now[agent], self.ranked.len());
        self.rank_choices(agent);
        let best = self.ranked[first] as Vertex;
        let corridors = Corridors { problem: self.problem, standing: &self.standing };
        let follower =
            corridors.agent_to_let_by(agent, from, best, |other| self.next[other] == NONE);
        if follower.is_some() {
            let distance = |choice: u64| self.problem.distance(agent, choice as Vertex);
            self.ranked[first..].order_by_key(|&choice| Reverse((distance(choice), choice)));
        }

        let mut chosen = None;
        for at in first..self.ranked.len() {
            let to = self.ranked[at] as Vertex;
            if !self.is_open(from, to) {
                continue;
            }
            let other = self.standing[to as usize] as usize;
            let pushes = to != from && self.next.get(other) == Some(&NONE);
            if pushes && depth == LONGEST_PUSH {
                continue;
            }
            self.claim(agent, to);
            if !pushes || self.choose(other, depth + 1) {
                chosen = Some(at);
                break;
            }
        }
        self.ranked.truncate(first);

        match (chosen, follower) {
            (None, _) => self.claim(agent, from),
            (Some(at), Some(follower)) if at == first => self.pull(follower, from),
            _ => {}
        }
        chosen.is_some()
    }

    fn rank_choices(&mut self, agent: usize) {
        let (problem, from, first) = (self.problem, self.now[agent], self.ranked.len());
        let (choices, distances) = (problem.graph.choices(from), problem.distances.of(agent));
        let mut chance = self.random.bits();
        for &to in choices.iter().filter(|&&to| distances[to as usize] != UNREACHABLE) {
            chance = chance.rotate_left(7);
            let distance = if to == self.hints[agent] { 0 } else { distances[to as usize] + 1 };
            let rank = u32::from(distance) << 16 | chance & 0xff;
            self.ranked.push(u64::from(rank) << 32 | u64::from(to));
        }
        let ranked = &mut self.ranked[first..];
        for &beside in &choices[1..] {
            let other = self.standing[beside as usize];
            if other == NONE {
                continue;
            }
            let theirs = problem.distances.of(other as usize);
            for choice in ranked.iter_mut() {
                let to = *choice as Vertex;
                let hinders = (to != beside) & (theirs[to as usize] < theirs[from as usize]);
                *choice += u64::from(hinders) << 40;
            }
        }
        ranked.order();
    }

    /// Draws an agent into the vertex that its leader has left, if it can go there.
    fn pull(&mut self, follower: usize, to: Vertex) {
        if self.next[follower] == NONE
            && self.problem.graph.neighbours(self.now[follower]).contains(&to)
        {
            self.force(follower, to);
        }
    }

    #[inline]
    fn is_open(&self, from: Vertex, to: Vertex) -> bool {
        let is_made = |from: Vertex, to: Vertex| {
            self.next.get(self.standing[from as usize] as usize) == Some(&to)
        };
        !self.claimed[to as usize]
            && !is_made(to, from)
            && !self.problem.graph.any_crossing(from, to, is_made)
    }

    #[inline]
    fn claim(&mut self, agent: usize, to: Vertex) {
        self.next[agent] = to;
        self.claimed[to as usize] = true;
    }
}
