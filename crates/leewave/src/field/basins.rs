//! Which seed each cell drains to, and by which step.

use super::follow::Slope;
use crate::error::Result;
use crate::{Direction, memory};

/// By slot. It comes from floods uphill, so it has no loop even where a step is too small to show
/// in a total.
#[derive(Clone)]
pub(super) struct Basins {
    /// The slot of the topmost, leftmost seed that gives the cell its total.
    pub owners: Vec<u32>,
    /// A best step toward that seed; `None` at a resting place.
    pub ways: Vec<Option<Direction>>,
}

const NOBODY: u32 = u32::MAX;

impl Basins {
    pub fn new(slope: &Slope) -> Result<Self> {
        let table = &slope.field.table;
        let mut owners = memory::filled(table.len(), NOBODY)?;
        let mut ways = memory::filled(table.len(), None)?;
        let (mut ring, mut next_ring) = (Vec::new(), Vec::new());
        for seed in slope.resting_slots() {
            if owners[seed] != NOBODY {
                continue;
            }
            owners[seed] = seed as u32;
            memory::push(&mut ring, (table.cell(seed), table.at(seed)))?;
            while !ring.is_empty() {
                for lower in ring.drain(..) {
                    for (way, cell) in slope.walker.moves_from(lower.0) {
                        let Some(slot) = table.slot(cell).filter(|&slot| owners[slot] == NOBODY)
                        else {
                            continue;
                        };
                        let upper = (cell, table.at(slot));
                        if slope.is_best_step(lower, upper) {
                            (owners[slot], ways[slot]) = (seed as u32, Some(way.reversed()));
                            memory::push(&mut next_ring, upper)?;
                        }
                    }
                }
                std::mem::swap(&mut ring, &mut next_ring);
            }
        }
        Ok(Self { owners, ways })
    }
}
