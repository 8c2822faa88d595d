//! A field's shortest-path forest: each cell's next step, and the end that it leads to.

use super::view::FieldView;
use crate::Cell;
use crate::error::Result;
use crate::util::memory;
use crate::util::sort::Sort;

/// Indexed by slot. It is built by BFS from the seeds, so it has no cycles even where a step is
/// free or lost to rounding.
#[derive(Clone)]
pub(super) struct PathForest {
    /// The label of the end that the cell's path leads to. Ties go to the least.
    pub labels: Vec<u32>,
    /// The slot of the next cell on that path.
    pub next: Vec<u32>,
}

pub(super) const NOWHERE: u32 = u32::MAX;

impl FieldView<'_> {
    /// Its labels are row-major indexes, so ties go to the topmost, leftmost end.
    pub fn forest(&self) -> Result<&PathForest> {
        let index = |end| self.up.shape.index(end) as u32;
        memory::get_or_build(&self.field.derived.forest, || self.flood(&index))
    }

    pub fn flood(&self, label: &dyn Fn(Cell) -> u32) -> Result<PathForest> {
        let (table, mut watch) = (&self.field.table, self.up.watch());
        let mut labels = memory::filled(table.len(), NOWHERE)?;
        let mut next = memory::filled(table.len(), NOWHERE)?;
        for slot in self.up.continuous.then(|| table.reached()).into_iter().flatten() {
            watch.spend(self.up.cell_work())?;
            let upwind = self.step_upwind(table.cell(slot)).and_then(|step| table.slot(step.to));
            next[slot] = upwind.map_or(NOWHERE, |slot| slot as u32);
        }
        let mut seeds = Vec::new();
        for slot in self.sink_slots() {
            memory::push(&mut seeds, (label(self.field.spec.end_of(table.cell(slot))), slot))?;
        }
        seeds.order();
        let (mut ring, mut next_ring) = (Vec::new(), Vec::new());
        for of_one_end in seeds.chunk_by(|one, other| one.0 == other.0) {
            for &(label, seed) in of_one_end {
                if labels[seed] == NOWHERE {
                    (labels[seed], next[seed]) = (label, NOWHERE);
                    memory::push(&mut ring, (table.cell(seed), seed))?;
                }
            }
            while !ring.is_empty() {
                watch.spend(ring.len() * self.up.cell_work())?;
                for (cell, lower) in ring.drain(..) {
                    self.up.moves(cell).try_for_each(|step| {
                        let Some(slot) =
                            table.slot(step.to).filter(|&slot| labels[slot] == NOWHERE)
                        else {
                            return Ok(());
                        };
                        if !self.is_best_step(table.at(lower), step.cost, table.at(slot))
                            && next[slot] != lower as u32
                        {
                            return Ok(());
                        }
                        (labels[slot], next[slot]) = (labels[lower], lower as u32);
                        memory::push(&mut next_ring, (step.to, slot))
                    })?;
                }
                std::mem::swap(&mut ring, &mut next_ring);
            }
        }
        Ok(PathForest { labels, next })
    }
}
