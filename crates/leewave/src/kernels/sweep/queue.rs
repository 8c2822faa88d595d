//! The priority queue of tiles.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::error::Result;
use crate::util::heap::Heap;
use crate::util::memory;

/// Among equal keys the newest tile is first.
#[derive(Default)]
pub(super) struct TileQueue {
    /// One-word entries make the heap fast: the high 32 bits of the key, then the tile's index.
    /// This rounds keys down by up to a millionth.
    rough: BinaryHeap<Reverse<u64>>,
    /// Used where totals can reach a million times a move's cost. Rounded keys would then all tie,
    /// and tiles would be settled over and over.
    exact: Heap,
    is_rough: bool,
}

const INDEX: u64 = u32::MAX as u64;

impl TileQueue {
    /// Empties the queue. `is_rough` allows it to round keys.
    pub fn reset(&mut self, is_rough: bool) {
        self.rough.clear();
        self.exact.clear();
        self.is_rough = is_rough;
    }

    #[inline(always)]
    pub fn push(&mut self, key: f64, index: usize) -> Result<()> {
        if !self.is_rough {
            return self.exact.push(key, index);
        }
        memory::enqueue(&mut self.rough, Reverse(ordered(key) & !INDEX | !(index as u32) as u64))
    }

    /// Pops the tile with the least [`rounded`](Self::rounded) key, as `(key, index)`.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(f64, usize)> {
        let Some(Reverse(entry)) = self.rough.pop() else { return self.exact.pop() };
        Some((unordered(entry & !INDEX), !(entry as u32) as usize))
    }

    /// No key is less than this; infinity if there is none.
    pub fn least(&self) -> f64 {
        self.rough.peek().map_or(self.exact.least(), |entry| unordered(entry.0 & !INDEX))
    }

    #[inline(always)]
    pub fn rounded(&self, key: f64) -> f64 {
        if self.is_rough { unordered(ordered(key) & !INDEX) } else { key }
    }
}

/// Maps a float to an integer with the same order.
#[inline(always)]
fn ordered(key: f64) -> u64 {
    key.to_bits() ^ ((key.to_bits() as i64 >> 63) as u64 | 1 << 63)
}

#[inline(always)]
fn unordered(bits: u64) -> f64 {
    f64::from_bits(bits ^ ((!bits as i64 >> 63) as u64 | 1 << 63))
}
