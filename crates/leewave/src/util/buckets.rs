//! A monotone bucket queue: a ring of stacks, one for each small range of keys.

use crate::error::Result;
use crate::util::memory;

#[derive(Default)]
pub(crate) struct Buckets {
    /// Each bucket's top entry in `links`. Valid only while the bucket's bit in `filled` is set.
    tops: Vec<u32>,
    filled: Vec<u64>,
    /// The stacks as linked lists: an item, and the index of the entry below it or `BOTTOM`.
    links: Vec<(u32, u32)>,
    /// The bucket last popped from. Earlier ones are empty.
    current: usize,
    len: usize,
}

const BOTTOM: u32 = u32::MAX;

impl Buckets {
    /// Empties the queue. Later pushes must be less than `span` buckets ahead of the current one.
    pub fn reset(&mut self, span: usize) -> Result<()> {
        let len = (span + 128).next_power_of_two();
        if self.tops.len() != len {
            (self.tops, self.filled) = (memory::zeroed(len)?, memory::zeroed(len / 64)?);
        }
        self.filled.fill(0);
        self.links.clear();
        (self.current, self.len) = (0, 0);
        Ok(())
    }

    #[inline(always)]
    pub fn push(&mut self, bucket: usize, item: u32) -> Result<()> {
        let slot = bucket.max(self.current) & (self.tops.len() - 1);
        let filled = &mut self.filled[slot / 64];
        let below = self.tops[slot] | ((*filled >> (slot % 64) & 1) as u32).wrapping_sub(1);
        *filled |= 1 << (slot % 64);
        self.tops[slot] = self.links.len() as u32;
        self.len += 1;
        memory::push(&mut self.links, (item, below))
    }

    /// Pops from the lowest bucket, and returns `(bucket, item)`.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(usize, u32)> {
        self.len = self.len.checked_sub(1)?;
        let wrap = self.tops.len() - 1;
        let mut ahead = self.filled[(self.current & wrap) / 64] >> (self.current % 64);
        while ahead == 0 {
            self.current = (self.current | 63) + 1;
            ahead = self.filled[(self.current & wrap) / 64];
        }
        self.current += ahead.trailing_zeros() as usize;
        let slot = self.current & wrap;
        let (item, below) = self.links[self.tops[slot] as usize];
        self.tops[slot] = below;
        self.filled[slot / 64] ^= u64::from(below == BOTTOM) << (slot % 64);
        Some((self.current, item))
    }
}
