//! Dijkstra's algorithm with a binary heap on flat arrays. Each returns a new padded array.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use leewave::Cell;

use super::{Flat, neighbours};

impl Flat {
    /// 4-way costs; `u32::MAX` is unreachable. A heap entry is one word: cost above, cell below.
    pub fn dijkstra_four(&self, from: Cell) -> Vec<u32> {
        let mut totals = vec![u32::MAX; self.costs.len()];
        let mut heap = BinaryHeap::with_capacity(4 * self.stride);
        totals[self.index(from)] = 0;
        heap.push(Reverse(self.index(from) as u64));
        while let Some(Reverse(entry)) = heap.pop() {
            // All moves into a cell cost the same, so its first total is final: no entry is stale.
            let (total, at) = ((entry >> 32) as u32, entry as u32 as usize);
            for next in neighbours(at, self.stride) {
                let onward = total + u32::from(self.costs[next]);
                if self.is_free(next) && onward < totals[next] {
                    totals[next] = onward;
                    heap.push(Reverse(u64::from(onward) << 32 | next as u64));
                }
            }
        }
        totals
    }

    /// 8-way costs, never cutting a corner; infinity is unreachable.
    pub fn dijkstra_eight(&self, from: Cell) -> Vec<f64> {
        let mut totals = vec![f64::INFINITY; self.costs.len()];
        let mut heap = BinaryHeap::with_capacity(8 * self.stride);
        totals[self.index(from)] = 0.0;
        // The bits of a positive float order as the float does.
        heap.push(Reverse(self.index(from) as u128));
        while let Some(Reverse(entry)) = heap.pop() {
            let (total, at) = (f64::from_bits((entry >> 64) as u64), entry as usize);
            if total > totals[at] {
                continue;
            }
            let mut enter = |next: usize, factor: f64| {
                let onward = total + f64::from(self.costs[next]) * factor;
                if self.is_free(next) && onward < totals[next] {
                    totals[next] = onward;
                    heap.push(Reverse(u128::from(onward.to_bits()) << 64 | next as u128));
                }
            };
            let [up, left, right, down] = neighbours(at, self.stride);
            for side in [up, left, right, down] {
                enter(side, 1.0);
            }
            for (first, second) in [(up, left), (up, right), (down, left), (down, right)] {
                if self.is_free(first) && self.is_free(second) {
                    enter(first + second - at, SQRT_2);
                }
            }
        }
        totals
    }
}
