//! Clearance around cells where a wide walker does not fit, for escaping from them.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::cache::{Derivation, Source};
use super::clearance::squared_clearance;
use super::footprint::Footprint;
use crate::Cell;
use crate::cell::Bounds;
use crate::error::Result;
use crate::grid::shape::Shape;

/// Clearance is computed lazily in blocks of at least this side, so a short escape stays cheap.
const MIN_BLOCK: usize = 32;

pub(crate) struct Margins<'g> {
    source: Source<'g>,
    footprint: Footprint,
    /// The squared clearances in and around each block, keyed by its top-left cell.
    blocks: BTreeMap<Cell, Vec<f64>>,
}

impl<'g> Margins<'g> {
    pub(in crate::grid) fn new(source: Source<'g>, footprint: Footprint) -> Self {
        Self { source, footprint, blocks: BTreeMap::new() }
    }

    /// The least squared distance from any cell that the walker covers to a wall or off the map. It
    /// is exact where the walker does not fit. Elsewhere it only exceeds all of those values.
    pub fn at(&mut self, cell: Cell) -> Result<f64> {
        let (Source { shape, free, .. }, Footprint { unit, is_ball, .. }) =
            (&self.source, self.footprint);
        let covered = Bounds::around(&[cell]).grown([0, unit - 1], shape.size());
        if covered.size() != (unit, unit) {
            return Ok(0.0);
        }
        let [after, before] = self.footprint.reach_of_edits();
        let side = if shape.is_flat() { after.max(MIN_BLOCK) } else { usize::MAX };
        let first = Cell::new(cell.row - cell.row % side, cell.col - cell.col % side);
        let window =
            Bounds::around(&[first]).grown([before, after.saturating_add(side)], shape.size());
        let (rows, cols) = window.size();
        let inner = Shape { rows, cols, ..**shape };
        let squared = match self.blocks.entry(first) {
            Entry::Occupied(block) => block.into_mut(),
            Entry::Vacant(slot) => slot.insert(squared_clearance(
                &free.window(window)?,
                &inner,
                is_ball,
                self.source.uneven_from(window.first.row),
            )?),
        };
        let margin = |cell| {
            squared[inner.index(window.inner(cell))]
                .min(self.footprint.to_outside(&self.source, cell))
        };
        Ok(covered.cells().map(margin).fold(f64::INFINITY, f64::min))
    }
}
