//! Exact shadowcasting over half a plane, a row at a time.
//!
//! A *beam* is a closed range of lines from the viewer's centre, none of which a wall has stopped.
//!
//! ```text
//! for each beam, and each run of free cells in the next row that it meets:
//!     narrow the beam to the lines that enter the run
//!     light the run's cells whose centres lie in it
//!     narrow it to the lines that also leave the run, and keep that for the row after
//! ```
//!
//! Slopes are fractions of whole numbers, so no rounding decides what is seen. Runs are found and
//! lit 64 cells at a time, so an open row costs a few operations.

use crate::error::Result;
use crate::util::bits::low_bits;
use crate::util::memory;

/// The line from the viewer through a corner, in half cells. `down` is above 0.
#[derive(Clone, Copy)]
struct Slope {
    across: i64,
    down: i64,
}

impl Slope {
    #[inline(always)]
    fn is_left_of(self, other: Self) -> bool {
        self.across * other.down < other.across * self.down
    }

    #[inline(always)]
    fn mirrored(self) -> Self {
        Self { across: -self.across, ..self }
    }

    /// The last column whose centre, `margin` half cells further left, is not right of this line
    /// at `down` half cells from the viewer.
    #[inline(always)]
    fn last_col(self, down: i64, margin: i64) -> i64 {
        (self.across * down + margin * self.down).div_euclid(2 * self.down)
    }
}

#[derive(Clone, Copy)]
struct Beam {
    left: Slope,
    right: Slope,
    /// The first and last column of the run that it came through, counted from the viewer.
    run: [i64; 2],
}

impl Beam {
    /// The lines that lie in `run` at `down` half cells from the viewer, if there are any.
    #[inline(always)]
    fn through(self, run: [i64; 2], down: i64) -> Option<Self> {
        let [first, last] = [2 * run[0] - 1, 2 * run[1] + 1].map(|across| Slope { across, down });
        let left = if self.left.is_left_of(first) { first } else { self.left };
        let right = if last.is_left_of(self.right) { last } else { self.right };
        (!right.is_left_of(left)).then_some(Self { left, right, run })
    }

    /// The first and last column that it touches in a row.
    #[inline(always)]
    fn span(self, depth: i64) -> [i64; 2] {
        let farthest = |edge: Slope| edge.last_col(2 * depth + edge.across.signum(), 1);
        [-farthest(self.left.mirrored()), farthest(self.right)]
    }

    /// The first and last column whose centre it holds in a row.
    #[inline(always)]
    fn centres(self, depth: i64) -> [i64; 2] {
        [-self.left.mirrored().last_col(2 * depth, 0), self.right.last_col(2 * depth, 0)]
    }
}

pub(super) struct Beams {
    /// The viewer's column, and the number of columns, in the rows that `light` is given.
    viewer: i64,
    cols: i64,
    current: Vec<Beam>,
    next: Vec<Beam>,
}

impl Beams {
    pub fn new(viewer: usize, cols: usize) -> Self {
        Self { viewer: viewer as i64, cols: cols as i64, current: Vec::new(), next: Vec::new() }
    }

    /// Sets in `lit` the cells that are seen in the row `depth` from the viewer's, and says whether
    /// any beam reached that row. Depth 0 starts afresh; each later call takes the next row.
    pub fn light(&mut self, depth: usize, free: &[u64], lit: &mut [u64]) -> Result<bool> {
        let Self { viewer, cols, .. } = *self;
        let depth = depth as i64;
        std::mem::swap(&mut self.current, &mut self.next);
        self.next.clear();
        if depth == 0 {
            let first = (0..viewer).rfind(|&col| free[col as usize / 64] >> (col % 64) & 1 == 0);
            let run = [first.map_or(0, |wall| wall + 1), find(free, !0, viewer, cols) - 1];
            set(lit, run);
            let run = run.map(|col| col - viewer);
            let [left, right] =
                [2 * run[0] - 1, 2 * run[1] + 1].map(|across| Slope { across, down: 1 });
            return memory::push(&mut self.next, Beam { left, right, run }).map(|()| true);
        }
        for &beam in &self.current {
            let [first, last] = beam.span(depth).map(|col| col + viewer);
            let (mut col, end) = (first.max(0), cols.min(last + 1));
            while col < end {
                let start = find(free, 0, col, end);
                col = find(free, !0, start, end);
                let run = [start - viewer, col - 1 - viewer];
                // Runs that share no column touch at most where two walls meet diagonally.
                if run[0].max(beam.run[0]) > run[1].min(beam.run[1]) {
                    continue;
                }
                let Some(entering) = beam.through(run, 2 * depth - 1) else { continue };
                let [first, last] = entering.centres(depth);
                set(lit, [first.max(run[0]) + viewer, last.min(run[1]) + viewer]);
                if let Some(leaving) = entering.through(run, 2 * depth + 1) {
                    memory::push(&mut self.next, leaving)?;
                }
            }
        }
        Ok(!self.current.is_empty())
    }
}

/// The first column from `col` on whose bit differs from those of `skipped`, or else `end`.
#[inline(always)]
fn find(row: &[u64], skipped: u64, mut col: i64, end: i64) -> i64 {
    while col < end {
        match (row[col as usize / 64] ^ skipped) >> (col & 63) {
            0 => col = (col | 63) + 1,
            bits => return end.min(col + i64::from(bits.trailing_zeros())),
        }
    }
    end
}

/// Sets the columns from `first` to `last`, if there are any.
#[inline(always)]
fn set(row: &mut [u64], [first, last]: [i64; 2]) {
    if first <= last {
        let (first, end) = (first as usize, last as usize + 1);
        for (word, bits) in row[..end.div_ceil(64)].iter_mut().enumerate().skip(first / 64) {
            *bits |= low_bits(end - 64 * word) & !low_bits(first.saturating_sub(64 * word));
        }
    }
}
