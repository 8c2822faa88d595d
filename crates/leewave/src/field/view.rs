//! A field together with the moves that it was computed for.

use super::Field;
use crate::Cell;
use crate::cell::Move;
use crate::space::{Space, Tolerance};

pub(super) struct FieldView<'a> {
    pub field: &'a Field,
    /// `up` is the space that was searched. `down` is its reverse, which leads toward the seeds.
    pub up: Space<'a>,
    pub down: Space<'a>,
    pub tolerance: Tolerance,
    min_step_cost: f64,
}

impl<'a> FieldView<'a> {
    pub fn new(field: &'a Field, up: Space<'a>) -> Self {
        let (tolerance, min_step_cost) = (up.tolerance(field.stats.depth), up.min_step_cost());
        Self { field, up, down: up.reversed(), tolerance, min_step_cost }
    }

    /// Whether a move of this `cost` between two totals lies on a cheapest path.
    #[inline]
    pub fn is_best_step(&self, lower: f64, cost: f64, upper: f64) -> bool {
        lower <= upper && self.tolerance.accepts(lower + cost, upper, cost)
    }

    /// The moves from a reached cell that lie on a cheapest path to a seed.
    #[inline]
    pub fn best_steps(&self, cell: Cell) -> impl Iterator<Item = Move> {
        self.tight_steps(cell).chain(self.step_upwind(cell))
    }

    /// Those of them that cost just what the total falls by, and so stand for no triangle.
    #[inline]
    pub fn tight_steps(&self, cell: Cell) -> impl Iterator<Item = Move> {
        let (table, upper) = (&self.field.table, self.field.table.total(cell));
        self.down
            .moves(cell)
            .filter(move |step| self.is_best_step(table.total(step.to), step.cost, upper))
    }

    /// In a continuous field, the move that stands for the front's way between two.
    #[inline]
    pub fn step_upwind(&self, cell: Cell) -> Option<Move> {
        self.down.step_upwind(cell, &|cell| self.field.table.total(cell))
    }

    /// Whether `cell` is a *sink*: a seed that no other seed improves on, so that paths end there.
    #[inline]
    pub fn is_sink(&self, cell: Cell) -> bool {
        let Field { spec, table, sinks, .. } = self.field;
        match spec.is_flee() {
            true => table.slot(cell).is_some_and(|slot| sinks[slot]),
            false => self.keeps(cell, spec.seed_at(cell)),
        }
    }

    #[inline]
    fn keeps(&self, cell: Cell, value: f64) -> bool {
        value < f64::INFINITY
            && self.tolerance.accepts(value, self.field.table.total(cell), self.min_step_cost)
    }

    pub fn sink_slots(&self) -> impl Iterator<Item = usize> + Clone {
        let Field { spec, table, sinks, .. } = self.field;
        let seeds = if spec.is_flee() { &[] } else { &spec.seeds[..] };
        let seeds = seeds.iter().filter(|seed| self.keeps(seed.0, seed.1));
        seeds
            .filter_map(|seed| table.slot(seed.0))
            .chain((0..sinks.len()).filter(|&slot| sinks[slot]))
    }
}
