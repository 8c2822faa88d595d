//! A priority queue of numbers by `f64` key.

use std::collections::BinaryHeap;

use crate::error::Result;
use crate::util::memory;

/// A min-heap. Ties go to the greatest item, so that A* expands the newest node first.
#[derive(Default)]
pub(crate) struct Heap(BinaryHeap<u128>);

impl Heap {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline(always)]
    pub fn push(&mut self, key: f64, item: u64) -> Result<()> {
        memory::enqueue(&mut self.0, u128::from(reordered(key.to_bits())) << 64 | u128::from(item))
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(f64, u64)> {
        self.0.pop().map(split)
    }

    /// The least key, or infinity.
    #[inline(always)]
    pub fn least(&self) -> f64 {
        self.0.peek().map_or(f64::INFINITY, |&entry| split(entry).0)
    }

    /// Empties it, and gives the items in any order.
    pub fn drain(&mut self) -> impl Iterator<Item = u64> {
        self.0.drain().map(|entry| split(entry).1)
    }
}

#[inline(always)]
fn split(entry: u128) -> (f64, u64) {
    (f64::from_bits(reordered((entry >> 64) as u64)), entry as u64)
}

/// Maps a float's bits to an integer with the reverse order. It is its own inverse.
#[inline(always)]
fn reordered(bits: u64) -> u64 {
    bits ^ (!(bits as i64 >> 63) as u64 >> 1)
}
