//! The ALT heuristic: lower bounds from an index's landmark [`Potentials`].
//!
//! A potential's minimum over the goals, less its value at a cell, bounds the cost from that cell.
//! The heuristic is the greatest such bound among the few potentials that are best at the start. A
//! backward search negates them. If a path's reverse costs about the same, both signs are used.
//!
//! Rounding makes the heuristic inconsistent, though still admissible. The searches reopen a cell
//! when they reach it more cheaply, so they stay exact.

use std::cmp::Reverse;

use super::choice::{MAX_LANDMARK_GOALS, POTENTIALS_READ};
use super::task::Seeds;
use crate::Cell;
use crate::grid::Shape;
use crate::space::{LINE, Plane, Potentials, Space};
use crate::util::sort::Sort;

/// Scales rounded potentials down slightly, to allow for floating-point error in their fields.
const TRUSTED: f64 = 1.0 - 1e-6;

#[derive(Clone, Copy)]
struct Reading<'a> {
    plane: &'a Plane,
    /// An XOR mask: all ones to negate the potential, or 0.
    flip: u16,
    /// A lower bound on its value at any goal.
    at_goals: u16,
    /// Whether it rises toward its landmark.
    is_ahead: bool,
}

impl Reading<'_> {
    #[inline(always)]
    fn rise_from(&self, value: u16) -> u16 {
        self.at_goals.saturating_sub(value ^ self.flip)
    }
}

pub(super) struct Landmarks<'a> {
    shape: &'a Shape,
    /// Sorted by their bound at the start, best first.
    readings: Vec<Reading<'a>>,
    /// The cost of one unit of a potential.
    pub quantum: f64,
}

impl<'a> Landmarks<'a> {
    /// `None` without an index, without a start cell, or with no or too many goals.
    #[inline]
    pub fn new(space: &Space<'a>, seeds: Seeds, goals: &[Cell]) -> Option<Self> {
        let (potentials, start) = (space.potentials?, seeds.first()?);
        let is_worthwhile = (1..=MAX_LANDMARK_GOALS).contains(&goals.len());
        is_worthwhile.then(|| Self::between(space, potentials, start, goals))
    }

    fn between(space: &Space<'a>, potentials: &'a Potentials, start: Cell, goals: &[Cell]) -> Self {
        let (shape, rounding) = (space.shape, u16::from(potentials.is_rounded));
        // The opposite sign is usable too, with slack for the extra cost of a reversed path.
        let mirrored = space.max_reversal_cost().map(|cost| {
            (!space.backward, ((cost / potentials.quantum).ceil() as u16).saturating_add(rounding))
        });
        let mut readings = Vec::with_capacity(2 * potentials.planes().len());
        for (is_flipped, slack) in std::iter::once((space.backward, rounding)).chain(mirrored) {
            let flip = if is_flipped { !0 } else { 0 };
            readings.extend(potentials.planes().iter().enumerate().map(|(number, plane)| {
                let at_goals = goals.iter().map(|&goal| plane.at(shape, goal) ^ flip);
                let at_goals = at_goals.fold(u16::MAX, u16::min).saturating_sub(slack);
                Reading {
                    plane,
                    flip,
                    at_goals,
                    is_ahead: Potentials::leads_to_landmark(number) != is_flipped,
                }
            }));
        }
        let rank = |it: &Reading| Reverse((it.rise_from(it.plane.at(shape, start)), it.is_ahead));
        readings.order_by_key(rank);
        readings.truncate(POTENTIALS_READ);
        let trusted = if potentials.is_rounded { TRUSTED } else { 1.0 };
        Self { shape, readings, quantum: potentials.quantum * trusted }
    }

    /// Whether the best landmark lies behind the start. A landmark beyond the goal prunes far more,
    /// so the search from the other end is then faster.
    pub fn prefers_reverse(&self) -> bool {
        self.readings.first().is_some_and(|best| !best.is_ahead)
    }

    /// Rescales the heuristic so that a cost of 1 counts as `unit`.
    pub fn in_units(self, unit: f64) -> Self {
        Self { quantum: self.quantum * unit, ..self }
    }

    /// A lower bound on the cost from `cell` to a goal.
    #[inline]
    pub fn at(&self, cell: Cell) -> f64 {
        let rises = self.readings.iter().map(|it| it.rise_from(it.plane.at(self.shape, cell)));
        f64::from(rises.fold(0, u16::max)) * self.quantum
    }

    /// The bounds, in quanta, for `LINE` cells along a row or down a column.
    #[inline(always)]
    pub fn along(&self, [layer, row, col]: [usize; 3], is_row: bool) -> [u16; LINE] {
        let first = Cell::new(layer * self.shape.stack().rows + row, col);
        let mut most = [0; LINE];
        for reading in &self.readings {
            for (most, &value) in most.iter_mut().zip(reading.plane.line(self.shape, first, is_row))
            {
                *most = reading.rise_from(value).max(*most);
            }
        }
        most
    }
}
