//! The rules of `--cost` as tables. Of the rules that cover a value, the last wins.

use std::collections::HashMap;

use super::ranges::Ranges;
use super::values;
use crate::error::{Result, setting};
use crate::number;

/// In `--cost`, the numbers that no other flag names.
pub(super) const OTHERS: &str = "*";

/// Classes, tile ids and grey levels are whole numbers up to this.
const LARGEST_CLASS: f64 = 65_535.0;

type Rules<'a> = &'a [(String, f64)];

/// The rules for a table of numbers.
pub(super) struct NumberPrices {
    /// The answers for whole numbers from 0, which then take one load.
    of_class: Vec<Option<f64>>,
    costs: Vec<f64>,
    ranges: Ranges,
    of_nan: Option<f64>,
    /// The cost of [`OTHERS`].
    pub others: Option<f64>,
}

impl NumberPrices {
    pub fn new(rules: Rules<'_>, narrow: fn(f64) -> f64) -> Result<Self> {
        let (mut ranges, mut of_nan, mut others) = (Vec::new(), None, None);
        for (at, (name, cost)) in rules.iter().enumerate().rev() {
            if name.trim() == OTHERS {
                others = others.or(Some(*cost));
                continue;
            }
            let range = values::range(name, &setting("cost"), narrow)?;
            of_nan = of_nan.or(range.start().is_nan().then_some(*cost));
            ranges.push((range, at as u32));
        }
        let ends = ranges.iter().flat_map(|(range, _)| [*range.start(), *range.end()]);
        let largest = ends.filter(|&end| end <= LARGEST_CLASS).fold(0.0, f64::max);
        let (costs, ranges) = (rules.iter().map(|&(_, cost)| cost).collect(), Ranges::new(ranges));
        let prices = Self { of_class: Vec::new(), costs, ranges, of_nan, others };
        let of_class = (0..=largest as u32).map(|class| prices.search(class.into())).collect();
        Ok(Self { of_class, ..prices })
    }

    #[inline]
    pub fn of(&self, value: f64) -> Option<f64> {
        let class = value as u32;
        match self.of_class.get(class as usize) {
            _ if self.costs.is_empty() || value.is_nan() => self.of_nan,
            Some(&cost) if f64::from(class) == value => cost,
            _ => self.search(value),
        }
    }

    #[inline]
    fn search(&self, value: f64) -> Option<f64> {
        self.ranges.last_with(value).map(|at| self.costs[at as usize])
    }
}

/// The rules for a grid of characters or of words.
pub(super) struct SymbolPrices<'a> {
    rules: Rules<'a>,
    ranges: Ranges,
    names: HashMap<&'a str, u32>,
}

impl<'a> SymbolPrices<'a> {
    /// Where there are no words, a rule may list several characters.
    pub fn new(rules: Rules<'a>, has_words: bool) -> Self {
        let (mut ranges, mut names) = (Vec::new(), HashMap::with_capacity(rules.len()));
        for ((value, _), at) in rules.iter().zip(0..) {
            if let Some(range) = number::range(value) {
                ranges.push((range, at));
            } else if has_words {
                names.insert(&**value, at);
                ranges.extend(number::parse(value).map(|number| (number..=number, at)));
            } else {
                names.extend(value.split_inclusive(|_| true).map(|symbol| (symbol, at)));
            }
        }
        Self { rules, ranges: Ranges::new(ranges), names }
    }

    pub fn of(&self, name: &str) -> Option<f64> {
        let as_number = number::parse(name).and_then(|number| self.ranges.last_with(number));
        as_number.max(self.names.get(name).copied()).map(|at| self.rules[at as usize].1)
    }
}
