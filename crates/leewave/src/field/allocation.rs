//! Cost allocation: every cell takes the label of its nearest end.
//!
//! A cell's label is the least among its best steps. Those lead to lower neighbours, and nearly
//! always all lower neighbours have one label, so no move needs to be priced. A depth-first walk
//! labels each cell after its lower neighbours.

use super::Field;
use super::forest::NOWHERE;
use super::view::FieldView;
use crate::Cell;
use crate::error::Result;
use crate::util::bits::BitGrid;
use crate::util::memory;

/// Rough nanoseconds for one look at a cell's neighbours.
const CELL_WORK: usize = 10;

impl FieldView<'_> {
    /// For each cell, row by row, the least label of the ends that give it its total, or `NOWHERE`.
    pub fn allocate(&self, label: &dyn Fn(Cell) -> u32) -> Result<Vec<u32>> {
        let Field { table, spec, .. } = self.field;
        let mut all = memory::filled(table.rows * table.cols, NOWHERE)?;
        let mut labels = self.sink_slots().map(|slot| label(spec.end_of(table.cell(slot))));
        if let Some(only) = labels.next().filter(|&first| labels.all(|other| other == first)) {
            table.reached().for_each(|slot| all[table.index(slot)] = only);
        } else if self.falls_to_neighbours() {
            self.inherit(label, &mut all)?;
        } else {
            let by_slot = self.flood(label)?.labels;
            table.reached().for_each(|slot| all[table.index(slot)] = by_slot[slot]);
        }
        Ok(all)
    }

    /// Whether every best step goes to one of the eight cells around, and to a lower total.
    fn falls_to_neighbours(&self) -> bool {
        let (space, farthest) = (&self.up, self.field.max().unwrap_or_default());
        let farthest = farthest.abs().max(self.field.stats.depth);
        self.field.table.is_dense()
            && !self.field.spec.is_flee()
            && space.shape.layers.is_none()
            && space.shape.wrap.is_none()
            && !space.stencil.is_leaps()
            && !space.has_links()
            // Rounding could hide a move in a total, and a quarter leaves room to spare.
            && !self.is_best_step(farthest, space.min_step_cost() / 4.0, farthest)
    }

    fn inherit(&self, label: &dyn Fn(Cell) -> u32, labels: &mut [u32]) -> Result<()> {
        let (table, shape, mut watch) = (&self.field.table, self.up.shape, self.up.watch());
        let mut sinks = BitGrid::new(shape.rows, shape.cols)?;
        self.sink_slots().for_each(|slot| sinks.set(table.cell(slot), true));
        let mut waiting = Vec::new();
        for (first, _) in table.iter() {
            let mut next = (labels[shape.index(first)] == NOWHERE).then_some(first);
            'walk: while let Some(cell @ Cell { row, col }) = next {
                watch.spend(CELL_WORK)?;
                let (total, mut least, mut most) = (table.at(shape.index(cell)), NOWHERE, 0);
                // At the map's edge, the cell's own row or column stands in for the missing one.
                for row in [row, row.saturating_sub(1), (row + 1).min(shape.rows - 1)] {
                    for col in [col, col.saturating_sub(1), (col + 1).min(shape.cols - 1)] {
                        let at = shape.index(Cell::new(row, col));
                        if table.at(at) >= total {
                            continue;
                        } else if labels[at] == NOWHERE {
                            memory::push(&mut waiting, cell)?;
                            next = Some(Cell::new(row, col));
                            continue 'walk;
                        }
                        (least, most) = (least.min(labels[at]), most.max(labels[at]));
                    }
                }
                if sinks.get(cell) {
                    least = self.least_below(cell, labels).min(label(self.field.spec.end_of(cell)));
                } else if least != most {
                    least = self.least_below(cell, labels);
                }
                // With `NOWHERE`, its higher neighbours would wait for ever.
                (labels[shape.index(cell)], next) = (least.min(NOWHERE - 1), waiting.pop());
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn least_below(&self, cell: Cell, labels: &[u32]) -> u32 {
        let label = |to| labels[self.up.shape.index(to)];
        self.best_steps(cell).map(|step| label(step.to)).fold(NOWHERE, u32::min)
    }
}
