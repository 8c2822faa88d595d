//! A private copy of a grid with some more walls, for questions that avoid cells.
//!
//! Every search runs on the copy as on any grid. It follows the edits of the original, and from
//! one question to the next only the cells that differ are opened or closed.

use super::{Grid, Version};
use crate::Cell;
use crate::error::Result;
use crate::util::bits::BitGrid;
use crate::util::memory;

#[derive(Clone)]
pub(crate) struct Overlay {
    grid: Grid,
    /// The version of the original that the copy reflects.
    synced_to: Version,
    /// The cells that are walls only here.
    closed: Vec<Cell>,
    /// Scratch for the cells to close. Empty between calls.
    wanted: BitGrid,
}

impl Overlay {
    pub fn try_clone(&self) -> Result<Self> {
        let (grid, closed) = (self.grid.try_clone()?, memory::copy(&self.closed)?);
        Ok(Self { grid, closed, wanted: self.wanted.try_clone()?, ..*self })
    }

    /// Returns `original` with walls at `avoid`, except at `spared`. Unless `avoid` is empty, that
    /// is the copy in `slot`, which is created or updated.
    #[inline]
    pub fn apply<'a>(
        slot: &'a mut Option<Self>,
        original: &'a Grid,
        avoid: &[Cell],
        spared: &[&[Cell]],
    ) -> Result<&'a Grid> {
        if avoid.is_empty() { Ok(original) } else { Self::update(slot, original, avoid, spared) }
    }

    fn update<'a>(
        slot: &'a mut Option<Self>,
        original: &Grid,
        avoid: &[Cell],
        spared: &[&[Cell]],
    ) -> Result<&'a Grid> {
        avoid.iter().try_for_each(|&cell| original.check(cell))?;
        // An error leaves the slot empty, and not half updated.
        let cached = slot.take().and_then(|mut cached| cached.catch_up(original).map(|()| cached));
        let mut overlay = cached.map_or_else(|| Self::new(original), Ok)?;
        overlay.close(original, avoid, spared)?;
        Ok(&slot.insert(overlay).grid)
    }

    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    fn new(original: &Grid) -> Result<Self> {
        let wanted = BitGrid::new(original.rows(), original.cols())?;
        let (grid, synced_to) = (original.try_clone()?, original.version());
        Ok(Self { grid, synced_to, closed: Vec::new(), wanted })
    }

    /// Replays the original's edits. Returns `None` if its history no longer has them.
    fn catch_up(&mut self, original: &Grid) -> Option<()> {
        if self.synced_to == original.version() {
            return Some(());
        }
        let cost = |cell| Some(original.cost(cell).unwrap_or(f64::INFINITY));
        self.grid.replay(original, self.synced_to, &cost)?;
        // The replay may have reopened avoided cells. `close` closes them again.
        self.closed.retain(|&cell| original.is_free(cell) && !self.grid.is_free(cell));
        self.synced_to = original.version();
        Some(())
    }

    fn close(&mut self, original: &Grid, avoid: &[Cell], spared: &[&[Cell]]) -> Result<()> {
        let Self { grid, closed, wanted, .. } = self;
        avoid.iter().for_each(|&cell| wanted.set(cell, true));
        spared.iter().copied().flatten().for_each(|&cell| wanted.set(cell, false));
        for cell in closed.extract_if(.., |cell| !wanted.get(*cell)) {
            grid.edit(cell, original.cost(cell))?;
        }
        for &cell in avoid {
            if wanted.get(cell) && grid.bits().get(cell) {
                memory::push(closed, cell)?;
                grid.edit(cell, None)?;
            }
            wanted.set(cell, false);
        }
        Ok(())
    }
}
