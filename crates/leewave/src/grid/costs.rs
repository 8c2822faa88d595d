//! What it costs to enter each cell.

use crate::error::{Error, Result};
use crate::{Cell, memory};

/// Whole costs up to this are stored in 32 bits and summed in integer lanes.
pub(crate) const MAX_SMALL_COST: f64 = (1 << 20) as f64;

/// Row-major costs. A wall keeps the cost that it will have once it is opened.
#[derive(Clone)]
pub(crate) enum CostValues {
    Small(Vec<u32>),
    Any(Vec<f64>),
}

#[derive(Clone)]
pub(crate) struct Costs {
    pub values: CostValues,
    /// No free cell costs less.
    pub least: f64,
    /// No free cell costs more.
    pub most: f64,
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
        let values = CostValues::Small(memory::filled(len, 1)?);
        Ok(Self { values, least: 1.0, most: 1.0, fractions: 0 })
    }

    pub fn new(cols: usize, costs: &[f64]) -> Result<Self> {
        let (mut least, mut most, mut fractions) = (f64::MAX, 0.0_f64, 0);
        for (at, &cost) in costs.iter().enumerate().filter(|(_, cost)| **cost != f64::INFINITY) {
            if cost.is_nan() || cost <= 0.0 {
                check(Cell::new(at / cols, at % cols), cost)?;
            }
            (least, most) = (least.min(cost), most.max(cost));
            fractions += usize::from(!is_whole(cost));
        }
        let opened = costs.iter().map(|&cost| if cost.is_finite() { cost } else { 1.0 });
        let values = if fractions == 0 && most <= MAX_SMALL_COST {
            CostValues::Small(memory::collect(opened.map(|cost| cost as u32))?)
        } else {
            CostValues::Any(memory::collect(opened)?)
        };
        Ok(Self { values, least, most, fractions })
    }

    pub fn all_whole(&self) -> bool {
        self.fractions == 0
    }

    #[inline]
    pub fn get(&self, at: usize) -> f64 {
        match &self.values {
            CostValues::Small(values) => f64::from(values[at]),
            CostValues::Any(values) => values[at],
        }
    }

    /// Gives a free cell a finite, checked cost.
    pub fn set(&mut self, at: usize, cost: f64) -> Result<()> {
        let before = self.get(at);
        match &mut self.values {
            CostValues::Small(values) if is_whole(cost) && cost <= MAX_SMALL_COST => {
                values[at] = cost as u32;
            }
            CostValues::Small(values) => {
                let mut widened = memory::collect(values.iter().map(|&value| f64::from(value)))?;
                widened[at] = cost;
                self.values = CostValues::Any(widened);
            }
            CostValues::Any(values) => values[at] = cost,
        }
        self.fractions =
            self.fractions + usize::from(!is_whole(cost)) - usize::from(!is_whole(before));
        (self.least, self.most) = (self.least.min(cost), self.most.max(cost));
        Ok(())
    }
}
