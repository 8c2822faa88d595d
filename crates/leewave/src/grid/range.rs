//! Bounds on a set of costs, maintained under edits.

use std::collections::BTreeMap;

use crate::util::is_whole;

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
