//! Unstable sorting that keeps the WebAssembly build small.
//!
//! The standard sort compiles to about 8 kB for each type and order, which would be a sixth of the
//! npm package. So WebAssembly gets Shell's sort, and every other target the standard one.

use std::cmp::Ordering;

pub trait Sort<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    #[inline]
    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }

    #[inline]
    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.order_by(|one, other| key(one).cmp(&key(other)));
    }
}

impl<T> Sort<T> for [T] {
    #[inline]
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering) {
        if cfg!(target_family = "wasm") {
            shell_sort(self, compare);
        } else {
            self.sort_unstable_by(compare);
        }
    }
}

/// Insertion sorts over gaps that shrink to 1, by Gonnet's factor of 2.2.
fn shell_sort<T>(items: &mut [T], mut compare: impl FnMut(&T, &T) -> Ordering) {
    let mut gap = items.len();
    while gap > 1 {
        gap = (gap / 11 * 5) | 1;
        for mut at in gap..items.len() {
            while at >= gap && compare(&items[at], &items[at - gap]).is_lt() {
                items.swap(at, at - gap);
                at -= gap;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn shell_sort_agrees_with_the_standard_sort() {
        for len in (0..70).chain([1000, 20_000]) {
            let mut ours: Vec<u32> =
                (0..len).map(|at: u32| at.wrapping_mul(2654435761) % 997).collect();
            let mut expected = ours.clone();
            expected.sort_unstable();
            super::shell_sort(&mut ours, u32::cmp);
            assert_eq!(ours, expected);
        }
    }
}
