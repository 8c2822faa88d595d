//! What a slope multiplies a move's cost by.

use std::f64::consts::LOG2_E;

use crate::SlopeCost;
use crate::util::{greater, lesser};

/// Tobler's function closes steeper moves. Not far beyond, its factor leaves the range of `f64`.
const STEEPEST: f64 = 100.0;

/// A slope within this share of the end of a table is at that end.
const SLACK: f64 = 1e-13;

/// With more rows than this, a search for each slope beats trying every row on vectors.
const MOST_ROWS_TRIED: usize = 12;

/// Slopes come in multiples of this many, which stay in registers.
const CHUNK: usize = 16;

/// exp(-0.175), the factor of the fastest descent.
const TOBLER_LEAST: f64 = 0.839_457_020_769_207_4;

impl SlopeCost {
    /// The factor for a rise over a length, or infinity if that is too steep. The sweep's
    /// [`both_ways`](Self::both_ways) gives the same to the last bit.
    #[inline]
    pub(crate) fn factor(&self, slope: f64) -> f64 {
        let Self::Table(rows) = self else { return tobler(slope)[0] };
        let at = rows[1..rows.len() - 1].partition_point(|row| row.0 <= slope);
        Ends::of(rows).confine(slope, Line::of(rows, at).at(slope))
    }

    /// Writes the factors of `slopes`, and those of their opposites.
    #[inline(always)]
    pub(crate) fn both_ways(&self, slopes: &[f64], [ahead, back]: [&mut [f64]; 2]) {
        let Self::Table(rows) = self else {
            for ((ahead, back), &slope) in ahead.iter_mut().zip(back).zip(slopes) {
                [*ahead, *back] = tobler(slope);
            }
            return;
        };
        if rows.len() > MOST_ROWS_TRIED {
            self.one_by_one(slopes, 1.0, ahead);
            return self.one_by_one(slopes, -1.0, back);
        }
        let (ends, mut lines) = (Ends::of(rows), [Line::of(rows, 0); MOST_ROWS_TRIED]);
        (1..rows.len() - 1).for_each(|at| lines[at] = Line::of(rows, at));
        for (factors, sign) in [(ahead, 1.0), (back, -1.0)] {
            let chunks = factors.as_chunks_mut::<CHUNK>().0.iter_mut();
            for (factors, given) in chunks.zip(slopes.as_chunks::<CHUNK>().0) {
                let (mut slopes, mut found) = ([0.0; CHUNK], [0.0; CHUNK]);
                for at in 0..CHUNK {
                    slopes[at] = sign * given[at];
                    found[at] = lines[0].at(slopes[at]);
                }
                for line in &lines[1..rows.len() - 1] {
                    for at in 0..CHUNK {
                        let on_line = line.at(slopes[at]);
                        found[at] = if slopes[at] >= line.from { on_line } else { found[at] };
                    }
                }
                for at in 0..CHUNK {
                    factors[at] = ends.confine(slopes[at], found[at]);
                }
            }
        }
    }

    #[inline(never)]
    fn one_by_one(&self, slopes: &[f64], sign: f64, factors: &mut [f64]) {
        factors.iter_mut().zip(slopes).for_each(|(it, slope)| *it = self.factor(sign * slope));
    }

    /// Bounds on the factors of slopes up to `steepest`, either way.
    pub(crate) fn range(&self, steepest: f64) -> [f64; 2] {
        let Self::Table(rows) = self else {
            return [TOBLER_LEAST * (1.0 - 1e-14), tobler(steepest.min(STEEPEST))[0]];
        };
        let factors = || rows.iter().map(|row| row.1);
        let (least, most) = (factors().fold(f64::MAX, f64::min), factors().fold(0.0, f64::max));
        // The slack and rounding can take a factor a little beyond its rows.
        [(least - most * 1e-11).max(f64::MIN_POSITIVE), (most * (1.0 + 1e-11)).min(f64::MAX)]
    }

    /// Whether it allows a slope exactly if it allows the opposite one.
    pub(crate) fn is_symmetric(&self) -> bool {
        !matches!(self, Self::Table(rows) if rows[0].0 != -rows[rows.len() - 1].0)
    }
}

/// The line from a row of a table to the next.
#[derive(Clone, Copy)]
struct Line {
    from: f64,
    first: f64,
    gradient: f64,
}

impl Line {
    #[inline(always)]
    fn of(rows: &[(f64, f64)], at: usize) -> Self {
        let ((from, first), (to, last)) = (rows[at], rows[at + 1]);
        Self { from, first, gradient: ((last - first) / (to - from)).clamp(f64::MIN, f64::MAX) }
    }

    #[inline(always)]
    fn at(self, slope: f64) -> f64 {
        self.first + (slope - self.from) * self.gradient
    }
}

/// The least and the greatest slope of a table.
#[derive(Clone, Copy)]
struct Ends([f64; 2]);

impl Ends {
    #[inline(always)]
    fn of(rows: &[(f64, f64)]) -> Self {
        let (first, last) = (rows[0].0, rows[rows.len() - 1].0);
        Self([first - first.abs() * SLACK, last + last.abs() * SLACK])
    }

    /// Rounding on a steep line must not make a move pay less than nothing.
    #[inline(always)]
    fn confine(self, slope: f64, factor: f64) -> f64 {
        let least = if slope >= self.0[0] { f64::MIN_POSITIVE } else { f64::INFINITY };
        greater(greater(factor, least), if slope <= self.0[1] { 0.0 } else { f64::INFINITY })
    }
}

/// exp(3.5 × (|s + 0.05| − 0.05)) for a slope and for its opposite. The library's `exp` does not
/// vectorise, and differs between systems.
#[inline(always)]
fn tobler(slope: f64) -> [f64; 2] {
    // Adding this leaves the nearest whole number in the lowest bits.
    const SHIFTER: f64 = (3_u64 << 51) as f64;
    // ln 2 in two parts, the first so short that its multiples are exact.
    const LN_2: [f64; 2] = [0.693_147_180_369_123_8, 1.908_214_929_270_587_7e-10];
    let power = 3.5 * lesser(slope.abs(), STEEPEST);
    let shifted = power * LOG2_E + SHIFTER;
    let rest = power - (shifted - SHIFTER) * LN_2[0] - (shifted - SHIFTER) * LN_2[1];
    let (square, mut cosh, mut sinh) = (rest * rest, 1.0 / 479_001_600.0, 1.0 / 39_916_800.0);
    for factorial in [3_628_800.0, 40_320.0, 720.0, 24.0, 2.0, 1.0] {
        cosh = cosh * square + 1.0 / factorial;
    }
    for factorial in [362_880.0, 5040.0, 120.0, 6.0, 1.0] {
        sinh = sinh * square + 1.0 / factorial;
    }
    let doubling = f64::from_bits(shifted.to_bits().wrapping_add(1023) << 52);
    let scale = if slope.abs() <= STEEPEST { doubling } else { f64::INFINITY };
    let up = (cosh + rest * sinh) * scale;
    // On a gentle descent the power is all in `rest`.
    let down =
        if slope.abs() < 0.05 { cosh - rest * sinh } else { up * (TOBLER_LEAST * TOBLER_LEAST) };
    if slope < 0.0 { [down, up] } else { [up, down] }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tobler_agrees_with_the_formula() {
        let slopes = (-2000..=2000).map(|at| f64::from(at) / 1000.0);
        for slope in slopes.chain([-100.0, -31.4, 77.7, 100.0]) {
            let right = (3.5 * ((slope + 0.05_f64).abs() - 0.05)).exp();
            let error = (tobler(slope)[0] / right - 1.0).abs();
            assert!(error < 1e-15 * (3.0 + 7.0 * slope.abs()), "{slope} is off by {error}");
            assert!(tobler(slope)[0] >= SlopeCost::Tobler.range(0.0)[0]);
            assert_eq!(tobler(slope)[1], tobler(-slope)[0]);
        }
        assert_eq!((tobler(0.0), tobler(100.1)), ([1.0; 2], [f64::INFINITY; 2]));
    }
}
