//! Bounds on a set of costs, maintained under edits.

use std::collections::BTreeMap;

use crate::util::{greater, is_whole, lesser};

/// Costs are bucketed by their bits shifted right this far: sixteen classes per power of two.
const CLASS_SHIFT: u32 = 48;

/// Undoing an edit restores the bounds, so a temporary extreme cost does not slow later searches.
#[derive(Clone, Debug)]
pub(crate) struct CostRange {
    /// The exact minimum and maximum of the initial costs.
    first: [f64; 2],
    /// A histogram, by class, of the later costs that lie outside `first`.
    outside: BTreeMap<u64, usize>,
    fractions: usize,
    pub min: f64,
    pub max: f64,
}

impl CostRange {
    /// The costs must be finite and not negative.
    pub fn of(costs: impl Iterator<Item = f64>) -> Self {
        let (mut min, mut max, mut fractions) = (f64::MAX, 0.0, 0);
        for cost in costs {
            min = if cost < min { cost } else { min };
            max = if cost > max { cost } else { max };
            fractions += usize::from(!is_whole(cost));
        }
        Self { first: [min, max], outside: BTreeMap::new(), fractions, min, max }
    }

    /// The same for a whole map, in which infinity is skipped. Its lanes let the compiler vectorise.
    pub fn of_finite(costs: &[f64]) -> Self {
        const LANES: usize = 8;
        // Adding this rounds a lesser number to a whole one, and greater ones are whole.
        const WHOLE: f64 = (1_u64 << 52) as f64;
        let (mut least, mut most, mut fractions) = ([f64::MAX; LANES], [0.0; LANES], [0; LANES]);
        let (lines, rest) = costs.as_chunks::<LANES>();
        let last = std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(f64::INFINITY));
        for line in lines.iter().chain([&last]) {
            for (lane, &cost) in line.iter().enumerate() {
                least[lane] = lesser(cost, least[lane]);
                most[lane] = greater(if cost < f64::INFINITY { cost } else { 0.0 }, most[lane]);
                fractions[lane] += usize::from((cost < WHOLE) & (cost + WHOLE - WHOLE != cost));
            }
        }
        let (min, max) =
            (least.into_iter().fold(f64::MAX, lesser), most.into_iter().fold(0.0, greater));
        let fractions = fractions.into_iter().sum();
        Self { first: [min, max], outside: BTreeMap::new(), fractions, min, max }
    }

    #[inline]
    pub fn all_whole(&self) -> bool {
        self.fractions == 0
    }

    /// Replaces one cost by another. `None` stands for an insertion or a removal.
    pub fn replace(&mut self, before: Option<f64>, after: Option<f64>) {
        let fraction = |cost: Option<f64>| usize::from(cost.is_some_and(|cost| !is_whole(cost)));
        self.fractions = self.fractions + fraction(after) - fraction(before);
        let [min, max] = self.first;
        let class = |cost: Option<f64>| {
            let outside = cost.filter(|cost| !(min..=max).contains(cost))?;
            Some(outside.abs().to_bits() >> CLASS_SHIFT)
        };
        if class(before) == class(after) {
            return;
        }
        if let Some(class) = class(after) {
            *self.outside.entry(class).or_default() += 1;
        }
        if let Some(class) = class(before) {
            match self.outside.remove(&class) {
                Some(1) | None => {}
                Some(count) => drop(self.outside.insert(class, count - 1)),
            }
        }
        let lowest = |class: &u64| f64::from_bits(class << CLASS_SHIFT);
        let highest = |class: &u64| lowest(&(class + 1)).next_down();
        self.min = self.outside.keys().next().map_or(min, lowest).min(min);
        self.max = self.outside.keys().next_back().map_or(max, highest).max(max);
    }
}
