//! Storage for cell heights.

use std::sync::Arc;

use crate::error::Result;
use crate::util::{is_whole, memory};

/// Clones share the values, copy-on-write.
#[derive(Clone)]
pub(crate) struct Heights {
    /// Row by row; NaN where there is no data.
    values: Arc<Vec<f64>>,
    /// Bounds on the heights, `[min, max]`. Edits only widen them.
    span: [f64; 2],
    fractions: usize,
}

impl Heights {
    /// A value that is not finite means "no data".
    pub fn new(heights: &[f64]) -> Result<Self> {
        let values = memory::collect(heights.iter().map(|&height| known(height)))?;
        let mut heights = Self { values: Arc::default(), span: [f64::MAX, f64::MIN], fractions: 0 };
        values.iter().for_each(|&height| heights.count(height));
        Ok(Self { values: Arc::new(values), ..heights })
    }

    #[inline(always)]
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// An upper bound on the difference between two heights.
    pub fn span(&self) -> f64 {
        (self.span[1] - self.span[0]).max(0.0)
    }

    pub fn all_whole(&self) -> bool {
        self.fractions == 0
    }

    pub fn set(&mut self, at: usize, height: f64) -> Result<()> {
        if self.values[at].to_bits() == known(height).to_bits() {
            return Ok(());
        } else if Arc::get_mut(&mut self.values).is_none() {
            self.values = Arc::new(memory::copy(&self.values)?);
        }
        let before = std::mem::replace(&mut Arc::make_mut(&mut self.values)[at], known(height));
        self.fractions -= usize::from(is_fraction(before));
        self.count(known(height));
        Ok(())
    }

    fn count(&mut self, height: f64) {
        self.span = [self.span[0].min(height), self.span[1].max(height)];
        self.fractions += usize::from(is_fraction(height));
    }
}

impl PartialEq for Heights {
    fn eq(&self, other: &Self) -> bool {
        let same = |(one, other): (&f64, &f64)| one.to_bits() == other.to_bits();
        self.values.iter().zip(other.values()).all(same)
    }
}

/// Canonicalises NaN and zero, so that equal heights have equal bits.
fn known(height: f64) -> f64 {
    if height.is_finite() { height + 0.0 } else { f64::NAN }
}

fn is_fraction(height: f64) -> bool {
    !height.is_nan() && !is_whole(height)
}
