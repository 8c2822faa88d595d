//! Where a walker may stand, with the layouts that the searches derive from it.

use super::BitGrid;
use crate::Cell;

#[derive(Clone)]
pub(crate) struct Floor {
    bits: BitGrid,
}

impl Floor {
    pub fn new(bits: BitGrid) -> Self {
        Self { bits }
    }

    #[inline]
    pub fn bits(&self) -> &BitGrid {
        &self.bits
    }

    pub fn set(&mut self, cell: Cell, free: bool) {
        self.bits.set(cell, free);
    }
}
