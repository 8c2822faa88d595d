//! Pushes: a line of agents each takes the cell of the next, and the last an empty one.
//!
//! Lines are found by breadth-first search. No cell is searched twice in one pass, so a pass costs
//! no more than a look at every agent.

use leewave::{Cell, Sort};
use rustc_hash::FxHashSet;

use super::board::Board;
use super::queues::{Queues, Spot, Waiter};
use super::slope::Slope;
use crate::graph::NONE;

#[derive(Clone, Copy)]
struct Node {
    at: Spot,
    /// `NONE` on an empty cell.
    waiter: u32,
    parent: u32,
}

/// Kept from step to step.
#[derive(Default)]
pub(super) struct Scratch {
    nodes: Vec<Node>,
    seen_gaps: FxHashSet<usize>,
}

pub(super) struct Pushes<'a> {
    pub board: &'a mut Board,
    pub queues: &'a mut Queues,
    pub slopes: &'a [Slope<'a>],
    pub scratch: &'a mut Scratch,
}

impl Pushes<'_> {
    /// Goes from the highest agent down: where it finds no lower cell, nobody that its search has
    /// seen would.
    pub fn spread_all(&mut self) {
        let held = self.queues.waiters.iter().enumerate().filter(|(_, waiter)| waiter.is_held());
        let height = |waiter: &Waiter| self.slopes[waiter.group as usize].height(waiter.at.cell());
        let mut held: Vec<(f64, usize)> = held.map(|(at, waiter)| (height(waiter), at)).collect();
        let rising = |a: &(f64, usize), b: &(f64, usize)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1));
        self.scratch.seen_gaps.clear();
        // Only the top is sorted at first, as its searches often see a whole packed crowd.
        while !held.is_empty() {
            let rest = held.len() - (held.len() / 8).max(held.len().min(64));
            held.select_nth_unstable_by(rest, rising);
            held[rest..].order_by(rising);
            held.drain(rest..).rev().for_each(|(height, waiter)| self.spread(waiter, height));
            held.retain(|&(_, waiter)| self.can_spread(waiter));
        }
    }

    /// Goes through the groups in order.
    pub fn shove_all(&mut self) {
        for waiter in self.queues.waiters.iter().filter(|waiter| !waiter.has_moved()) {
            self.board.set_seen(waiter.at.cell(), false);
        }
        (0..self.queues.waiters.len()).for_each(|waiter| self.shove(waiter));
    }

    fn can_spread(&self, waiter: usize) -> bool {
        let waiter = &self.queues.waiters[waiter];
        !waiter.has_moved() && !self.board.is_seen(waiter.at.cell())
    }

    /// Looks for an empty cell below the agent, through its own group. In effect the agent goes
    /// there, so the crowd as a whole only ever gets lower, and comes to rest.
    ///
    /// The search also crosses empty cells as high as the agent. That leads it round the rim to
    /// the far side of a target.
    fn spread(&mut self, waiter: usize, height: f64) {
        if !self.can_spread(waiter) {
            return;
        }
        let Waiter { group, at, .. } = self.queues.waiters[waiter];
        let (slope, is_alone) = (&self.slopes[group as usize], self.slopes.len() == 1);
        self.scratch.nodes.clear();
        self.add(at.cell(), waiter, NONE as usize);
        let mut head = 0;
        while let Some(from) = self.scratch.nodes.get(head).map(|node| node.at.cell()) {
            let mut lowest: Option<(f64, Cell)> = None;
            slope.walker.for_each_move(
                from,
                #[inline(always)]
                |to, cost| {
                    if let Some(other) = self.queues.unseen_on(self.board, to) {
                        if is_alone || self.queues.waiters[other].group == group {
                            self.add(to, other, head);
                        }
                    } else if self.board.is_open(from, to) {
                        let there = slope.height(to);
                        if there < height && lowest.is_none_or(|(total, _)| there + cost < total) {
                            lowest = Some((there + cost, to));
                        } else if there == height {
                            self.add_gap(to, head);
                        }
                    }
                },
            );
            if let Some((_, to)) = lowest {
                return self.shift(head, to);
            }
            head += 1;
        }
    }

    /// Moves aside an agent of another group that stands on a cell below this one. One with the
    /// right of way is moved only to get past it, or the two would trade places for ever.
    fn shove(&mut self, waiter: usize) {
        let Waiter { group, at, .. } = self.queues.waiters[waiter];
        if !self.queues.waiters[waiter].is_held() {
            return;
        }
        let (slopes, from) = (self.slopes, at.cell());
        let slope = &slopes[group as usize];
        self.scratch.nodes.clear();
        self.scratch.nodes.push(Node { at, waiter: waiter as u32, parent: NONE });
        slope.walker.for_each_move(from, |to, _| {
            let Some(other) = self.queues.unseen_on(self.board, to) else { return };
            let theirs = self.queues.waiters[other].group;
            let may_shove = theirs > group || theirs < group && self.leads_on(slope, to);
            if may_shove
                && slope.height(to) < slope.height(from)
                && !self.board.is_crossed(from, to)
            {
                self.add(to, other, 0);
            }
        });

        let mut head = 1;
        while let Some(&Node { at, waiter: pushed, .. }) = self.scratch.nodes.get(head) {
            let (from, theirs) = (at.cell(), self.queues.waiters[pushed as usize].group);
            let mut aside: Option<((bool, f64), Cell)> = None;
            slopes[theirs as usize].walker.for_each_move(from, |to, _| {
                if let Some(other) = self.queues.unseen_on(self.board, to) {
                    let next = self.queues.waiters[other].group;
                    if next == theirs || next > group {
                        self.add(to, other, head);
                    }
                } else if self.board.is_open(from, to) {
                    let is_in_the_way = slope.height(to) < slope.height(from);
                    let rank = (is_in_the_way, slopes[theirs as usize].height(to));
                    if aside.is_none_or(|(best, _)| rank < best) {
                        aside = Some((rank, to));
                    }
                }
            });
            if let Some((_, to)) = aside {
                return self.shift(head, to);
            }
            head += 1;
        }
    }

    /// Whether an empty cell lies one move below this one.
    fn leads_on(&self, slope: &Slope, cell: Cell) -> bool {
        let is_open = |to| self.board.is_empty(to) && slope.height(to) < slope.height(cell);
        slope.walker.moves_from(cell).into_iter().any(|(to, _)| is_open(to))
    }

    #[inline]
    fn add(&mut self, cell: Cell, waiter: usize, parent: usize) {
        self.board.set_seen(cell, true);
        let (waiter, parent) = (waiter as u32, parent as u32);
        self.scratch.nodes.push(Node { at: Spot::new(cell), waiter, parent });
    }

    fn add_gap(&mut self, cell: Cell, parent: usize) {
        if self.scratch.seen_gaps.insert(self.board.index(cell)) {
            self.scratch.nodes.push(Node {
                at: Spot::new(cell),
                waiter: NONE,
                parent: parent as u32,
            });
        }
    }

    /// Moves the line that runs from the first node through `last` to the empty cell `to`. If it
    /// crosses an empty cell before that, it ends there.
    fn shift(&mut self, mut last: usize, mut to: Cell) {
        let nodes = &self.scratch.nodes;
        let line =
            |last: usize| std::iter::successors(nodes.get(last), |n| nodes.get(n.parent as usize));
        if let Some(gap) = line(last).filter(|node| node.waiter == NONE).last() {
            (last, to) = (gap.parent as usize, gap.at.cell());
        }
        for node in line(last) {
            if !self.queues.try_move(self.board, node.waiter as usize, to) {
                return;
            }
            to = node.at.cell();
        }
        self.queues.follow(self.board, nodes[0].waiter as usize);
    }
}
