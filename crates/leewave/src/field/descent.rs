//! One cell's path to its nearest end, usually without building the whole forest.
//!
//! Walking downhill finds some nearest end. A tie goes to the first end in row-major order, so a
//! small search checks each earlier one. If that exceeds its budget, the forest decides.

use std::collections::HashSet;
use std::sync::atomic::Ordering;

use super::forest::NOWHERE;
use super::view::FieldView;
use crate::Cell;
use crate::cell::Move;
use crate::error::Result;
use crate::kernels::trace;
use crate::space::{Heuristic, PathBuilder};
use crate::util::memory;

/// Searches are tried only while the number of ends times that of seeds is at most this.
const MAX_SEEDS_SEARCHED: usize = 4096;

/// A search's budget in cells: a base, plus this many for each step of the downhill path.
const SEARCH_BUDGET: usize = 2048;
const SEARCHED_PER_STEP: usize = 8;

/// Searching one cell takes as long as adding this many to the forest.
const FLOODED_PER_SEARCHED: usize = 4;

enum Search {
    Found(Vec<Move>),
    Impossible,
    GaveUp,
}

impl FieldView<'_> {
    /// The topmost, leftmost of the ends that give a reached cell its total.
    pub fn nearest(&self, cell: Cell) -> Result<Cell> {
        match (&self.field.spec.ends[..], self.field.derived.forest.get()) {
            (&[only], _) if !self.field.spec.is_flee() => Ok(only),
            (_, Some(_)) => self.root(cell),
            _ => self.descend(cell).map(|builder| self.field.spec.end_of(builder.last())),
        }
    }

    /// The path from a reached cell to its nearest end. It is the same with or without the forest.
    pub fn descend(&self, cell: Cell) -> Result<PathBuilder> {
        let (spec, table, mut builder) =
            (&self.field.spec, &self.field.table, PathBuilder::default());
        let is_few = spec.ends.len() == 1
            || spec.ends.len().saturating_mul(spec.seeds.len()) <= MAX_SEEDS_SEARCHED;
        let is_sink = |cell, total| total <= self.field.stats.highest && self.is_sink(cell);
        if is_few
            && !spec.is_flee()
            && trace::descend(&self.down, cell, |cell| table.total(cell), is_sink, &mut builder)?
        {
            let (reached, budget) =
                (spec.end_of(builder.last()), SEARCH_BUDGET + SEARCHED_PER_STEP * builder.len());
            let root = self.first_end(cell, reached, budget)?;
            if root == reached {
                return Ok(builder);
            } else if let Search::Found(steps) = self.search(cell, root, budget)? {
                builder.begin(cell);
                steps.into_iter().try_for_each(|step| builder.take(&self.down, step))?;
                return Ok(builder);
            }
        }
        let next = &self.forest()?.next;
        builder.begin(cell);
        let mut slot = table.slot(cell).map_or(NOWHERE, |slot| next[slot]);
        while slot != NOWHERE {
            let step = self.down.move_between(builder.last(), table.cell(slot as usize));
            builder.take(&self.down, step.expect("the move that the flood took"))?;
            slot = next[slot as usize];
        }
        Ok(builder)
    }

    fn root(&self, cell: Cell) -> Result<Cell> {
        let ends = &self.forest()?.labels;
        Ok(self.field.table.slot(cell).map_or(cell, |slot| self.up.shape.cell(ends[slot] as usize)))
    }

    /// The first end that ties for nearest to `cell`, given that `reached` is one of them.
    fn first_end(&self, cell: Cell, reached: Cell, budget: usize) -> Result<Cell> {
        let derived = &self.field.derived;
        for &end in self.field.spec.ends.iter().take_while(|&&end| end < reached) {
            // After many searches, building the forest is cheaper.
            let searched = derived.searched.0.load(Ordering::Relaxed);
            if derived.forest.get().is_some()
                || searched > self.field.table.len() / FLOODED_PER_SEARCHED
            {
                return self.root(cell);
            }
            match self.search(cell, end, budget)? {
                Search::Found(_) => return Ok(end),
                Search::Impossible => {}
                Search::GaveUp => return self.root(cell),
            }
        }
        Ok(reached)
    }

    /// A depth-first search along optimal steps from `from` to a seed of `end`. It prunes cells
    /// whose totals are too low for their distance from that seed.
    fn search(&self, from: Cell, end: Cell, budget: usize) -> Result<Search> {
        let (spec, table) = (&self.field.spec, &self.field.table);
        let is_goal = |cell| spec.end_of(cell) == end && self.is_sink(cell);
        let goals: Vec<Cell> =
            spec.seeds.iter().map(|seed| seed.0).filter(|&cell| is_goal(cell)).collect();
        let Some(&goal) = goals.first() else { return Ok(Search::Impossible) };
        let (heuristic, value) = (Heuristic::new(&self.down, &goals), spec.seed_at(goal));
        let slack = 1e-9 * table.total(from).abs().max(value.abs());
        let may_lead_there =
            |cell| value + heuristic.at(&self.down, cell) <= table.total(cell) + slack;
        let (mut seen, mut way, mut cell) = (HashSet::from([from]), Vec::new(), from);
        let outcome = loop {
            if is_goal(cell) {
                break Search::Found(way);
            } else if seen.len() > budget {
                break Search::GaveUp;
            }
            let steps = self
                .best_steps(cell)
                .filter(|step| may_lead_there(step.to) && !seen.contains(&step.to));
            let left = |step: &Move| heuristic.at(&self.down, step.to);
            if let Some(step) = steps.min_by(|one, other| left(one).total_cmp(&left(other))) {
                seen.insert(step.to);
                memory::push(&mut way, step)?;
            } else if way.pop().is_none() {
                break Search::Impossible;
            }
            cell = way.last().map_or(from, |step| step.to);
        };
        self.field.derived.searched.0.fetch_add(seen.len(), Ordering::Relaxed);
        Ok(outcome)
    }
}
