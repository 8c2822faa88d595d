//! Containers and machine details that know nothing of paths.

pub(crate) mod bits;
pub(crate) mod buckets;
pub(crate) mod cell_map;
pub(crate) mod checksum;
pub(crate) mod heap;
#[allow(missing_docs, reason = "it is hidden")]
pub mod memory;
#[allow(missing_docs, reason = "it is hidden")]
pub mod random;
pub(crate) mod simd;
#[allow(missing_docs, reason = "it is hidden")]
pub mod sort;
pub(crate) mod watch;

/// The relative tolerance within which fractional totals tie.
pub(crate) const TIE: f64 = 1e-12;

/// A tie may not exceed this fraction of a move's cost, unless rounding does.
pub(crate) const HIDDEN_STEP: f64 = 1e-6;

#[inline]
pub(crate) fn is_whole(value: f64) -> bool {
    // A cast is much quicker than `fract` on CPUs without a rounding instruction.
    value.abs() >= (1u64 << 53) as f64 || value as i64 as f64 == value
}

/// `f64::min` without its NaN handling, so that it compiles to one instruction.
#[inline(always)]
pub(crate) fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// `f64::max` without its NaN handling, so that it compiles to one instruction.
#[inline(always)]
pub(crate) fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
