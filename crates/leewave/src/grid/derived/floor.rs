//! Where a walker may stand, with the layouts that the searches derive from it.

use std::sync::{Arc, OnceLock};

use super::bit_tiles::BitTiles;
use super::block_counts::BlockCounts;
use super::jump_lines::JumpLines;
use super::labels::Labels;
use super::visibility::{Graph, Visibility};
use crate::error::Result;
use crate::util::bits::BitGrid;
use crate::util::memory;
use crate::util::watch::{Interrupt, Watch};
use crate::{Cell, Corners};

/// Each layout is built on first use. An edit patches it in place, or drops it if it cannot.
#[derive(Clone)]
pub(crate) struct Floor {
    bits: BitGrid,
    block_counts: OnceLock<BlockCounts>,
    tiles: OnceLock<BitTiles>,
    /// Indexed by whether the walker may cut corners.
    jump_lines: [OnceLock<JumpLines>; 2],
    /// Connected components: 4-connected, then 8-connected.
    labels: [OnceLock<Arc<Labels>>; 2],
    visibility: Visibility,
}

impl Floor {
    pub fn new(bits: BitGrid) -> Self {
        Self {
            bits,
            block_counts: OnceLock::new(),
            tiles: OnceLock::new(),
            jump_lines: Default::default(),
            labels: Default::default(),
            visibility: Visibility::default(),
        }
    }

    /// Copies the cells but not the layouts, which are rebuilt on demand.
    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { block_counts: self.block_counts.clone(), ..Self::new(self.bits.try_clone()?) })
    }

    #[inline]
    pub fn bits(&self) -> &BitGrid {
        &self.bits
    }

    #[inline]
    pub fn block_counts(&self) -> BlockCounts {
        *self.block_counts.get_or_init(|| BlockCounts::new(&self.bits))
    }

    #[inline]
    pub fn tiles(&self) -> Result<&BitTiles> {
        memory::get_or_build(&self.tiles, || BitTiles::new(&self.bits))
    }

    #[inline]
    pub fn jump_lines(&self, corners: Corners) -> Result<&JumpLines> {
        let cuts = corners != Corners::Never;
        memory::get_or_build(&self.jump_lines[usize::from(cuts)], || {
            JumpLines::new(&self.bits, cuts)
        })
    }

    #[inline]
    pub fn visibility(&self) -> Result<&Graph> {
        self.visibility.graph(&self.bits)
    }

    pub fn labels(&self, diagonally: bool, interrupt: Interrupt) -> Result<&Arc<Labels>> {
        let build =
            || Labels::new(&self.bits, diagonally, &mut Watch::new(interrupt)).map(Arc::new);
        memory::get_or_build(&self.labels[usize::from(diagonally)], build)
    }

    /// The components, if they have been computed already.
    #[inline]
    pub fn known_labels(&self, diagonally: bool) -> Option<&Labels> {
        self.labels[usize::from(diagonally)].get().map(Arc::as_ref)
    }

    pub fn set(&mut self, cell: Cell, free: bool) {
        if self.bits.get(cell) == free {
            return;
        }
        let before = BlockCounts::around(&self.bits, cell);
        self.bits.set(cell, free);
        if let Some(block_counts) = self.block_counts.get_mut() {
            block_counts.add(before, -1);
            block_counts.add(BlockCounts::around(&self.bits, cell), 1);
        }
        if let Some(tiles) = self.tiles.get_mut() {
            tiles.set(cell, free);
        }
        for lines in self.jump_lines.iter_mut().filter_map(OnceLock::get_mut) {
            lines.refresh_around(&self.bits, cell);
        }
        self.visibility.note_edit(cell);
        self.labels = Default::default();
    }
}
