//! A priority queue of indexes by `f64` key.

use std::collections::BinaryHeap;

use crate::error::{Error, Result};

/// A min-heap. Ties go to the greatest index, so that A* expands the newest node first.
#[derive(Default)]
pub(crate) struct Heap(BinaryHeap<u128>);

impl Heap {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline(always)]
    pub fn push(&mut self, key: f64, index: usize) -> Result<()> {
        let bytes = self.0.len() * size_of::<u128>();
        self.0.try_reserve(1).map_err(|_| Error::OutOfMemory { bytes })?;
        self.0.push(u128::from(reordered(key.to_bits())) << 64 | index as u128);
        Ok(())
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(f64, usize)> {
        let entry = self.0.pop()?;
        Some((f64::from_bits(reordered((entry >> 64) as u64)), entry as usize))
    }
}

/// Maps a float's bits to an integer with the reverse order. It is its own inverse.
#[inline(always)]
fn reordered(bits: u64) -> u64 {
    bits ^ (!(bits as i64 >> 63) as u64 >> 1)
}
