//! Which of many ranges holds a number, found without going along them.

use std::collections::BinaryHeap;
use std::ops::RangeInclusive;

/// Numbered ranges that may overlap, as pieces that do not.
pub(super) struct Ranges {
    /// Where one piece ends and the next starts, ascending.
    cuts: Vec<f64>,
    /// The highest number among the ranges that cover each piece.
    owners: Vec<Option<u32>>,
    buckets: Buckets,
    /// How many cuts lie before each bucket, so that a search need only look within one.
    before: Vec<u32>,
}

impl Ranges {
    pub fn new(mut ranges: Vec<(RangeInclusive<f64>, u32)>) -> Self {
        ranges.retain(|(range, _)| !range.is_empty());
        ranges.sort_by(|(a, _), (b, _)| a.start().total_cmp(b.start()));
        let ends = ranges.iter().flat_map(|(range, _)| [*range.start(), range.end().next_up()]);
        let mut cuts = Vec::from_iter(ends);
        cuts.sort_by(f64::total_cmp);
        cuts.dedup();

        let (mut owners, mut open, mut next) = (vec![None], BinaryHeap::new(), 0);
        for cut in &cuts {
            while let Some((_, number)) = ranges.get(next).filter(|(it, _)| it.start() <= cut) {
                open.push((*number, next));
                next += 1;
            }
            while open.peek().is_some_and(|&(_, at)| ranges[at].0.end() < cut) {
                open.pop();
            }
            owners.push(open.peek().map(|&(number, _)| number));
        }

        let buckets = Buckets::over(&cuts);
        let mut before = vec![0; buckets.last + 2];
        cuts.iter().for_each(|&cut| before[buckets.of(cut) + 1] += 1);
        (1..before.len()).for_each(|at| before[at] += before[at - 1]);
        Self { cuts, owners, buckets, before }
    }

    /// The highest number among the ranges that hold `value`. None holds NaN.
    #[inline]
    pub fn last_with(&self, value: f64) -> Option<u32> {
        let bucket = self.buckets.of(value);
        let (first, end) = (self.before[bucket] as usize, self.before[bucket + 1] as usize);
        self.owners[first + self.cuts[first..end].partition_point(|&cut| cut <= value)]
    }
}

/// Equal parts of the number line. The outer two take all that lies beyond, and the first takes NaN.
struct Buckets {
    low: f64,
    scale: f64,
    last: usize,
}

impl Buckets {
    /// About one for each cut. They leave out the outermost cuts, so that a far number such as a
    /// raster's -3.4e38 does not crowd the rest into one.
    fn over(cuts: &[f64]) -> Self {
        let spare = cuts.len() / 256;
        let mut inner = cuts[spare..cuts.len() - spare].iter().filter(|cut| cut.is_finite());
        let low = *inner.next().unwrap_or(&0.0);
        let width = inner.next_back().map_or(1.0, |high| high - low);
        let scale = (cuts.len() as f64 / width).clamp(f64::MIN_POSITIVE, f64::MAX);
        Self { low, scale, last: cuts.len() }
    }

    /// A larger number is never in an earlier bucket, however this rounds.
    #[inline]
    fn of(&self, value: f64) -> usize {
        (((value - self.low) * self.scale) as u32 as usize).min(self.last)
    }
}
