//! The moves into cells that are empty already, which in open ground are nearly all.

use std::hint::select_unpredictable;

use leewave::{Cell, Values};

use super::board::Board;
use super::queues::Queues;
use super::slope::Slope;
use super::strays::Strays;
use crate::error::Result;

/// Totals this close, relative to their size, count as equal.
const TIE: f64 = 1e-9;

pub(super) struct Walk<'a> {
    pub board: &'a mut Board,
    pub queues: &'a mut Queues,
    pub slope: &'a Slope<'a>,
    pub strays: &'a Strays,
    pub group: usize,
}

impl Walk<'_> {
    /// Moves the agents that can take their best step at once, and queues the rest.
    pub fn run(self, positions: &mut [Cell]) -> Result<()> {
        match self.slope.values {
            Values::U32(values) => self.down(values, u32::MAX, positions),
            Values::F64(values) => self.down(values, f64::INFINITY, positions),
            _ => unreachable!("a field holds whole or real costs"),
        }
    }

    fn down<T>(self, values: &[T], unreachable: T, positions: &mut [Cell]) -> Result<()>
    where
        T: Copy + PartialOrd + Into<f64>,
    {
        let Self { board, queues, slope, strays, group } = self;
        let mut strays = strays.of_group(group);
        let mut next_stray = strays.next();
        for (member, position) in positions.iter_mut().enumerate() {
            if next_stray == Some(member) {
                next_stray = strays.next();
                continue;
            }
            let (from, value) = (*position, |cell: Cell| values[board.index(cell)]);
            // Taking turns among equal steps makes a slant, where one favourite would make an L.
            let takes_last = (from.row + from.col).is_multiple_of(2);
            let (mut to, mut best) = (from, f64::INFINITY);
            // With no branch on the values, the CPU reads ahead for the next agents.
            slope.walker.for_each_move(from, |next, cost| {
                let total = value(next).into() + cost;
                let is_better = (total < best) | takes_last & (total == best);
                to = select_unpredictable(is_better, next, to);
                best = if total < best { total } else { best };
            });

            let height: f64 = value(from).into();
            if value(from) == unreachable {
                to = from;
            } else if value(to) >= value(from) || (best - height).abs() > height.abs() * TIE {
                to = slope.ask_for_step(from)?;
            }
            if board.try_move(from, to) {
                *position = to;
            } else {
                queues.add(board, (group, member), from, to);
            }
        }
        Ok(())
    }
}
