//! Clearance around cells where a wide walker does not fit, for escaping from them.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::cache::{Derivation, Source};
use super::clearance::squared_clearance;
use super::footprint::Footprint;
use crate::Cell;
use crate::error::Result;
use crate::grid::{Reach, Window};

/// Clearance is computed lazily in blocks of at least these sides, so a short escape stays cheap.
const MIN_BLOCK: [usize; 3] = [1, 16, 16];

pub(crate) struct Margins<'g> {
    source: Source<'g>,
    footprint: Footprint,
    /// The sides of a block.
    sides: [usize; 3],
    /// The squared clearances in and around each block, keyed by its first voxel.
    blocks: BTreeMap<[usize; 3], (Window<'g>, Vec<f64>)>,
}

impl<'g> Margins<'g> {
    pub(in crate::grid) fn new(source: Source<'g>, footprint: Footprint) -> Self {
        let reached = source.whole.at(Cell::default()).context(footprint.reach()).size();
        let sides = [0, 1, 2].map(|axis| reached[axis].max(MIN_BLOCK[axis]));
        Self { source, footprint, sides, blocks: BTreeMap::new() }
    }

    /// The least squared distance from any cell that the walker covers to a wall or off the map. It
    /// is exact where the walker does not fit. Elsewhere it only exceeds all of those values.
    pub fn at(&mut self, cell: Cell) -> Result<f64> {
        let (source, sides, reach) = (&self.source, self.sides, self.footprint.reach());
        let covered = source.whole.at(cell).context(Reach { length: 0.0, ..reach });
        if covered.size()[1..] != [self.footprint.unit; 2] {
            return Ok(0.0);
        }
        let voxel = source.shape.voxel(cell);
        let first = [0, 1, 2].map(|axis| voxel[axis] - voxel[axis] % sides[axis]);
        let (window, squared) = match self.blocks.entry(first) {
            Entry::Occupied(block) => block.into_mut(),
            Entry::Vacant(slot) => {
                let last = [0, 1, 2].map(|axis| first[axis] + sides[axis] - 1);
                let window = source.whole.between(first, last).context(reach);
                let (free, watch) = (window.cut(source.free)?, &mut source.watch());
                slot.insert((window, squared_clearance(&free, &window, reach.is_ball, watch)?))
            }
        };
        let margin = |cell| {
            let Cell { row, col } = window.inner(cell);
            squared[row * window.size()[2] + col].min(self.footprint.to_outside(source, cell))
        };
        Ok(covered.cells().map(margin).fold(f64::INFINITY, f64::min))
    }
}
