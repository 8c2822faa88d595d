//! Adds up a path's moves and turns.

use super::Space;
use crate::cell::Move;
use crate::error::Result;
use crate::path::Tally;
use crate::util::memory;

pub(super) struct Tallies<'s> {
    space: &'s Space<'s>,
    /// One for each move so far.
    pub list: Vec<Tally>,
    heading: Option<usize>,
    turns: usize,
    /// Kahan's sum and what it has lost, so that a long path of fractional costs does not drift.
    total: f64,
    lost: f64,
}

impl<'s> Tallies<'s> {
    pub fn new(space: &'s Space<'s>, moves: usize) -> Result<Self> {
        let list = memory::with_capacity(moves)?;
        Ok(Self { space, list, heading: None, turns: 0, total: 0.0, lost: 0.0 })
    }

    #[inline(always)]
    pub fn add(&mut self, heading: usize, mut cost: f64) {
        let (space, last) = (self.space, self.heading.replace(heading));
        self.turns += usize::from(match last {
            Some(last) => last != heading || heading == Move::LINK,
            None => space.heading.is_some_and(|facing| !space.stencil.faces(heading, facing)),
        });
        if space.turn_cost != 0.0 {
            cost += last.map_or_else(
                || space.first_turn_price(heading),
                |it| space.turn_price(it, heading),
            );
        }
        let step = cost - self.lost;
        let total = self.total + step;
        (self.total, self.lost) = (total, (total - self.total) - step);
        self.list.push(Tally { cost: total, turns: self.turns });
    }
}
