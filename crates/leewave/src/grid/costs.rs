//! What it costs to enter each cell.

use crate::error::{Error, Result};
use crate::{Cell, memory};

/// Row-major costs in the narrowest type that holds them all, because a sweep waits on reading
/// them. A wall keeps the cost that it will have once it is opened.
#[derive(Clone)]
pub(crate) enum CostValues {
    Bytes(Vec<u8>),
    Words(Vec<u32>),
    Any(Vec<f64>),
}

impl CostValues {
    /// The greatest cost that is stored and summed as an integer.
    const MOST_IN_WORDS: f64 = (1 << 20) as f64;

    fn new(costs: impl ExactSizeIterator<Item = f64>, whole: bool, most: f64) -> Result<Self> {
        Ok(if whole && most <= u8::MAX.into() {
            Self::Bytes(memory::collect(costs.map(|cost| cost as u8))?)
        } else if whole && most <= Self::MOST_IN_WORDS {
            Self::Words(memory::collect(costs.map(|cost| cost as u32))?)
        } else {
            Self::Any(memory::collect(costs)?)
        })
    }
}

#[derive(Clone)]
pub(crate) struct Costs {
    pub values: CostValues,
    /// No free cell costs less.
    pub least: f64,
    /// No cell costs more.
    pub most: f64,
    len: usize,
    /// The free cells whose cost is not whole.
    fractions: usize,
}

pub(crate) fn check(cell: Cell, cost: f64) -> Result<()> {
    if cost > 0.0 { Ok(()) } else { Err(Error::BadCost { cell, cost }) }
}

#[inline]
pub(crate) fn is_whole(value: f64) -> bool {
    // A cast is much quicker than `fract` on CPUs without a rounding instruction.
    value.abs() >= (1u64 << 53) as f64 || value as i64 as f64 == value
}

impl Costs {
    pub fn ones(len: usize) -> Result<Self> {
        let values = CostValues::Bytes(memory::filled(len, 1)?);
        Ok(Self { values, least: 1.0, most: 1.0, len, fractions: 0 })
    }

    pub fn new(cols: usize, costs: &[f64]) -> Result<Self> {
        let (mut least, mut most, mut fractions) = (f64::MAX, 1.0_f64, 0);
        for (at, &cost) in costs.iter().enumerate().filter(|(_, cost)| **cost != f64::INFINITY) {
            if cost.is_nan() || cost <= 0.0 {
                check(Cell::new(at / cols, at % cols), cost)?;
            }
            (least, most) = (least.min(cost), most.max(cost));
            fractions += usize::from(!is_whole(cost));
        }
        let opened = costs.iter().map(|&cost| if cost.is_finite() { cost } else { 1.0 });
        let values = CostValues::new(opened, fractions == 0, most)?;
        Ok(Self { values, least, most, len: costs.len(), fractions })
    }

    pub fn all_whole(&self) -> bool {
        self.fractions == 0
    }

    #[inline]
    pub fn get(&self, at: usize) -> f64 {
        match &self.values {
            CostValues::Bytes(values) => values[at].into(),
            CostValues::Words(values) => values[at].into(),
            CostValues::Any(values) => values[at],
        }
    }

    /// Fills `costs` from the cells that start at `first`.
    #[inline(always)]
    pub fn read_into(&self, first: usize, costs: &mut [f64]) {
        #[inline(always)]
        fn widen<T: Copy + Into<f64>>(values: &[T], costs: &mut [f64]) {
            costs.iter_mut().zip(values).for_each(|(cost, &value)| *cost = value.into());
        }
        match &self.values {
            CostValues::Bytes(values) => widen(&values[first..], costs),
            CostValues::Words(values) => widen(&values[first..], costs),
            CostValues::Any(values) => widen(&values[first..], costs),
        }
    }

    /// Follows an edit of one cell's cost, where `None` is a wall.
    pub fn recount(&mut self, before: Option<f64>, after: Option<f64>) {
        let fraction = |cost: Option<f64>| usize::from(cost.is_some_and(|cost| !is_whole(cost)));
        self.fractions = self.fractions + fraction(after) - fraction(before);
    }

    /// Stores a finite, checked cost.
    pub fn set(&mut self, at: usize, cost: f64) -> Result<()> {
        let whole = is_whole(cost);
        match &mut self.values {
            CostValues::Bytes(values) if whole && cost <= u8::MAX.into() => values[at] = cost as u8,
            CostValues::Words(values) if whole && cost <= CostValues::MOST_IN_WORDS => {
                values[at] = cost as u32
            }
            CostValues::Any(values) => values[at] = cost,
            _ => {
                let costs =
                    (0..self.len).map(|index| if index == at { cost } else { self.get(index) });
                self.values = CostValues::new(costs, whole, cost)?;
            }
        }

        (self.least, self.most) = (self.least.min(cost), self.most.max(cost));
        Ok(())
    }
}
