//! The numbers and ranges that flags name.

use std::ops::RangeInclusive;

use leewave::{Mention, say};

use crate::error::{Result, quoted, refuse};
use crate::number;

/// Some numbers that the user named.
pub(super) struct Values(pub Vec<RangeInclusive<f64>>);

impl Values {
    pub fn parse(names: &[String], flag: &Mention, narrow: fn(f64) -> f64) -> Result<Self> {
        names.iter().map(|name| range(name, flag, narrow)).collect::<Result<_>>().map(Self)
    }

    #[inline]
    pub fn contains(&self, value: f64) -> bool {
        self.0
            .iter()
            .any(|range| range.contains(&value) | (value.is_nan() && range.start().is_nan()))
    }
}

/// The numbers that one value of a flag stands for. NaN at the start stands for NaN.
pub(super) fn range(
    name: &str,
    flag: &Mention,
    narrow: fn(f64) -> f64,
) -> Result<RangeInclusive<f64>> {
    let single = number::parse(name.trim()).map(|value| value..=value);
    match single.or_else(|| number::range(name)) {
        Some(range) if range.start() > range.end() => {
            refuse!(say![
                "the range ",
                quoted(name),
                " is empty; give ",
                flag.clone(),
                " its low end first"
            ])
        }
        Some(range) => Ok(narrow(*range.start())..=narrow(*range.end())),
        None => {
            let cause = format!("this map holds numbers, and {} is not one", quoted(name));
            refuse!(say!["{cause}; give ", flag.clone(), " once for each number"])
        }
    }
}
