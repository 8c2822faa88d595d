//! The priority queue of tiles, by slot: a ring of buckets for the keys just ahead, and a heap for
//! the rest.
//!
//! A bucket is a few moves wide, and its tiles come newest first, whatever their keys. That costs
//! hardly a visit more than the exact order. But toward a goal a whole region can have nearly the
//! same key, and out of order it would be settled over and over. Where that is expected, or once it
//! shows, the heap sorts the first bucket.

use std::mem::replace;

use crate::error::Result;
use crate::util::heap::Heap;
use crate::util::memory;

const BUCKETS: usize = 64;
const NONE: u32 = u32::MAX;
const UNQUEUED: u64 = f64::INFINITY.to_bits();

/// The order becomes exact once about a third of the recent keys have fallen in the first bucket.
/// Each of those adds 2 to a score, and each other key takes 1 off.
const MAX_SCORE: u32 = 32;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    Rough,
    /// Rough, unless many keys tie.
    Watched,
    Exact,
}

#[derive(Clone, Copy)]
struct Entry {
    key: f64,
    slot: u32,
    /// The entry below it in its bucket, or the next spare one.
    next: u32,
}

pub(super) struct TileQueue {
    /// By slot, the bits in which its key differs from infinity. So 0 is not queued.
    keys: Vec<u64>,
    entries: Vec<Entry>,
    spare: u32,
    /// Each bucket's top entry, starting from `cursor`.
    tops: [u32; BUCKETS],
    cursor: usize,
    /// Bit `n` says whether the bucket `n` after the cursor holds anything.
    filled: u64,
    /// The least key of the cursor's bucket, in widths.
    first: f64,
    /// A bucket's width and its inverse. They are powers of two, so that scaling never rounds.
    width: f64,
    per_width: f64,
    order: Order,
    score: u32,
    /// Its items are a number that grows with time, and below that, the slot.
    heap: Heap,
    age: u32,
}

impl Default for TileQueue {
    fn default() -> Self {
        Self {
            keys: Vec::new(),
            entries: Vec::new(),
            spare: NONE,
            tops: [NONE; BUCKETS],
            cursor: 0,
            filled: 0,
            first: 0.0,
            width: 1.0,
            per_width: 1.0,
            order: Order::Rough,
            score: 0,
            heap: Heap::default(),
            age: 0,
        }
    }
}

impl TileQueue {
    /// Empties the queue, and makes its buckets at most this wide.
    pub fn reset(&mut self, slots: usize, width: f64, order: Order) -> Result<()> {
        let in_heap = self.heap.drain().map(|item| item as u32);
        for slot in self.entries.drain(..).map(|entry| entry.slot).chain(in_heap) {
            self.keys[slot as usize] = 0;
        }
        (self.spare, self.tops, self.filled) = (NONE, [NONE; BUCKETS], 0);
        self.width = f64::from_bits(width.clamp(f64::MIN_POSITIVE, 1e300).to_bits() >> 52 << 52);
        (self.per_width, self.first) = (1.0 / self.width, 0.0);
        (self.order, self.score, self.age) = (order, 0, 0);
        memory::grow_zeroed(&mut self.keys, slots)
    }

    /// Queues a slot, unless it is already queued with a key at least as low.
    #[inline(always)]
    pub fn wake(&mut self, slot: usize, key: f64) -> Result<()> {
        if key < f64::from_bits(self.keys[slot] ^ UNQUEUED) {
            self.push(key, slot as u32)?;
            self.keys[slot] = key.to_bits() ^ UNQUEUED;
        }
        Ok(())
    }

    /// Takes a slot from the front. Returns it, its key, and a bound below all keys.
    #[inline(always)]
    pub fn take(&mut self) -> Result<Option<(usize, f64, f64)>> {
        while let Some((key, slot, least)) = self.pop()? {
            // An entry is left behind when its slot gets a lower key.
            if self.keys[slot as usize] == key.to_bits() ^ UNQUEUED {
                self.keys[slot as usize] = 0;
                return Ok(Some((slot as usize, key, least)));
            }
        }
        Ok(None)
    }

    /// No key is less than this; infinity if there is none.
    pub fn least(&self) -> f64 {
        self.heap.least().min(self.least_in_ring())
    }

    #[inline(always)]
    fn least_in_ring(&self) -> f64 {
        let first = self.first + f64::from(self.filled.trailing_zeros());
        if self.filled == 0 { f64::INFINITY } else { first * self.width }
    }

    #[inline(always)]
    fn push(&mut self, key: f64, slot: u32) -> Result<()> {
        let ahead = key * self.per_width - self.first;
        if self.order == Order::Watched {
            self.score = (self.score + 3 * u32::from(ahead < 1.0)).saturating_sub(1);
            self.order = if self.score > MAX_SCORE { Order::Exact } else { Order::Watched };
        }
        if !(0.0..BUCKETS as f64).contains(&ahead) || self.order == Order::Exact && ahead < 1.0 {
            return self.push_heap(key, slot);
        } else if self.spare == NONE {
            self.grow()?;
        }
        // The sum has the whole part in these bits, which is faster than a cast.
        let bits = (ahead + BUCKETS as f64).to_bits() >> (52 - BUCKETS.ilog2());
        let ahead = bits as usize % BUCKETS;
        let next = replace(&mut self.tops[(self.cursor + ahead) % BUCKETS], self.spare);
        self.spare =
            replace(&mut self.entries[self.spare as usize], Entry { key, slot, next }).next;
        self.filled |= 1 << ahead;
        Ok(())
    }

    #[cold]
    fn grow(&mut self) -> Result<()> {
        memory::push(&mut self.entries, Entry { key: 0.0, slot: 0, next: NONE })?;
        self.spare = self.entries.len() as u32 - 1;
        Ok(())
    }

    #[inline(never)]
    fn push_heap(&mut self, key: f64, slot: u32) -> Result<()> {
        self.age = self.age.wrapping_add(1);
        self.heap.push(key, u64::from(self.age) << 32 | u64::from(slot))
    }

    #[inline(always)]
    fn pop(&mut self) -> Result<Option<(f64, u32, f64)>> {
        if self.order == Order::Exact || !self.heap.is_empty() || self.filled == 0 {
            return self.pop_either();
        }
        let Entry { key, slot, .. } = self.pop_ring();
        Ok(Some((key, slot, self.first * self.width)))
    }

    #[inline(always)]
    fn pop_ring(&mut self) -> Entry {
        self.skip(self.filled.trailing_zeros());
        let top = &mut self.tops[self.cursor % BUCKETS];
        let entry = &mut self.entries[*top as usize];
        let taken = *entry;
        (entry.next, self.spare, *top) = (self.spare, *top, taken.next);
        self.filled ^= u64::from(taken.next == NONE);
        taken
    }

    /// Moves the cursor past empty buckets.
    #[inline(always)]
    fn skip(&mut self, buckets: u32) {
        self.first += f64::from(buckets);
        self.cursor = (self.cursor + buckets as usize) % BUCKETS;
        self.filled >>= buckets;
    }

    #[inline(never)]
    fn pop_either(&mut self) -> Result<Option<(f64, u32, f64)>> {
        let (in_heap, in_ring) = (self.heap.least(), self.least_in_ring());
        if self.filled != 0 && in_ring <= in_heap {
            let mut entry = self.pop_ring();
            if self.order != Order::Exact {
                return Ok(Some((entry.key, entry.slot, in_ring)));
            } else if self.filled & 1 == 0 && entry.key <= in_heap {
                return Ok(Some((entry.key, entry.slot, entry.key)));
            }
            loop {
                if self.keys[entry.slot as usize] == entry.key.to_bits() ^ UNQUEUED {
                    self.push_heap(entry.key, entry.slot)?;
                }
                if self.filled & 1 == 0 {
                    return self.pop_either();
                }
                entry = self.pop_ring();
            }
        }
        let Some((key, item)) = self.heap.pop() else { return Ok(None) };
        // Its key is less than any in the ring, so the cursor can move up to it.
        let ahead = key * self.per_width - self.first;
        if self.filled == 0 && !(0.0..1.0).contains(&ahead) {
            self.first = (key * self.per_width).floor();
        } else if ahead >= 1.0 {
            self.skip(ahead as u32);
        }
        Ok(Some((key, item as u32, key)))
    }
}

#[cfg(test)]
mod tests {
    use rand_pcg::Pcg32;
    use rand_pcg::rand_core::RngCore;

    use super::*;

    #[test]
    fn slots_come_with_their_least_keys_and_in_the_promised_order() -> Result<()> {
        let (mut queue, mut rng) = (TileQueue::default(), Pcg32::new(1, 1));
        for case in 0..600 {
            let order = [Order::Rough, Order::Watched, Order::Exact][case % 3];
            let (width, span) =
                ([0.0, 0.3, 4.0, 1e6][case % 4], [0.0, 1.0, 50.0, 1e4, 1e19][case % 5]);
            queue.reset(40, width, order)?;
            let (mut keys, mut now) = ([f64::INFINITY; 40], -span);
            for _ in 0..300 {
                let (slot, rise) = (rng.next_u32() as usize % 60, f64::from(rng.next_u32() % 64));
                if let Some(queued) = keys.get_mut(slot) {
                    let key = now + (rise - 4.0) / 64.0 * span + 0.0;
                    *queued = queued.min(key);
                    queue.wake(slot, key)?;
                    continue;
                }
                let lowest = keys.into_iter().fold(f64::INFINITY, f64::min);
                assert!(queue.least() <= lowest);
                let Some((slot, key, least)) = queue.take()? else {
                    assert_eq!(lowest, f64::INFINITY);
                    continue;
                };
                assert_eq!(key, replace(&mut keys[slot], f64::INFINITY));
                assert!(least <= lowest && key <= least + width, "case {case}");
                assert!(order != Order::Exact || key == lowest, "case {case}");
                now = key;
            }
        }
        Ok(())
    }
}
