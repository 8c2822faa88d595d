//! Which numbers stand for no data. GDAL allows for rounding, since a file states its own as text.

use crate::samples::{Kind, Sample};

/// More than the limit of a float32, even if that was rounded upwards.
pub(crate) const PAST_FLOAT32: f64 = 3.5e38;

/// Turns each of `values`, read from samples of this type, into NaN if it stands for `stated`.
pub(crate) fn blank(values: &mut [f64], stated: f64, sample: Sample) {
    const TOLERANCE: f32 = 2.0 * f32::EPSILON;
    fn each(values: &mut [f64], is_missing: impl Fn(f64) -> bool) {
        values
            .iter_mut()
            .for_each(|value| *value = if is_missing(*value) { f64::NAN } else { *value });
    }
    match (sample.kind, sample.size) {
        (Kind::Float, 8) => each(values, |value| {
            let gap = (value - stated).abs();
            gap == 0.0 || gap < f64::from(TOLERANCE) * (value + stated).abs()
        }),
        (Kind::Float, _) => {
            // Near the type's limit the sum overflows, so -3.4e38 matches however it was rounded.
            let limit = if stated.abs() < PAST_FLOAT32 { f32::MAX } else { f32::INFINITY };
            let stated = (sample.narrow()(stated) as f32).clamp(-limit, limit);
            each(values, |value| {
                let gap = (value as f32 - stated).abs();
                gap == 0.0 || gap < TOLERANCE * (value as f32 + stated).abs()
            });
        }
        (Kind::Unsigned, _) if stated < 0.0 => {}
        _ => each(values, |value| value == stated.trunc()),
    }
}
