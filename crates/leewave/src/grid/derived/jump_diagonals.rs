//! The diagonal scans of jump point search, stepped cell by cell or read from a table.
//!
//! From each cell of a diagonal, JPS scans along the row and the column, and nearly always hits a
//! wall. The table has a bit for each such scan that finds a jump point instead, laid out along the
//! diagonals, so a whole diagonal scan is three loads. Both methods give the same [`Diagonal`].

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::jump_lines::{JumpLines, run_goes_on};
use crate::error::Result;
use crate::util::bits::{BitGrid, transpose};
use crate::util::memory;
use crate::{Cell, Direction};

/// Rows are grouped in bands of this height. A scan stops at its band's edge, so it fits a word.
pub(crate) const BAND: usize = 64;

/// Building this many table entries takes as long as one step of a scan without the table.
const ENTRIES_PER_STEP: f64 = 0.5;

/// A scan along a diagonal. Bit `n` stands for the cell `n` steps after its first.
#[derive(Clone, Copy)]
pub(crate) struct Diagonal {
    /// The bit of the scan's last cell. Higher bits are garbage.
    pub last: usize,
    /// The cells whose runs along each of the [`sides`] end at a jump point.
    pub hits: [u64; 2],
}

/// The vertical and horizontal components of a diagonal, as indexes into [`Direction::ALL`].
#[inline(always)]
pub(crate) fn sides(way: Direction) -> [usize; 2] {
    [usize::from(way.offset().0 > 0), 2 + usize::from(way.offset().1 > 0)]
}

/// The number of rows of its band that a scan going `down` has passed at `row`. Self-inverse.
#[inline(always)]
fn behind(row: usize, down: isize) -> usize {
    if down > 0 { row % BAND } else { !row % BAND }
}

/// Whether a scan passes a cell. `free(down, right)` reads its neighbours, one or 64 at a time, as
/// if the scan went down and to the right.
#[inline(always)]
fn scan_goes_on(cuts_corners: bool, free: impl Fn(isize, isize) -> u64) -> u64 {
    if cuts_corners {
        let forced = free(-1, 1) & !free(-1, 0) | free(1, -1) & !free(0, -1);
        free(1, 1) & (free(1, 0) | free(0, 1)) & !forced
    } else {
        free(1, 1) & free(1, 0) & free(0, 1)
    }
}

impl JumpLines {
    /// The scan from `first`, a step at a time. A run that is too long to follow counts as a hit.
    #[inline(never)]
    pub fn step_along(&self, first: Cell, way: Direction) -> Diagonal {
        let (offset, most) = (way.offset(), BAND - 1 - behind(first.row, way.offset().0));
        let [vertical, horizontal] = sides(way);
        let planes = [self.runs[vertical], self.runs[horizontal], self.free];
        let mut positions = planes.map(|plane| plane.position(first));
        let shifts = planes.map(|plane| plane.shift(offset));
        let along = [self.free.shift((offset.0, 0)), offset.1];
        let mut scan = Diagonal { last: 0, hits: [0; 2] };
        loop {
            let is_free = |down: isize, right: isize| {
                u64::from(
                    self.get(positions[2].wrapping_add_signed(down * along[0] + right * along[1])),
                )
            };
            scan.hits[0] |= is_free(self.run(positions[0]) as isize, 0) << scan.last;
            scan.hits[1] |= is_free(0, self.run(positions[1]) as isize) << scan.last;
            if scan.last == most || scan_goes_on(self.cuts_corners, is_free) == 0 {
                return scan;
            }
            positions = [0, 1, 2].map(|plane| positions[plane].wrapping_add_signed(shifts[plane]));
            scan.last += 1;
        }
    }
}

/// Every diagonal scan, precomputed. It takes twelve bits a cell.
#[derive(Clone)]
pub(crate) struct DiagonalTable {
    /// By band, then by direction, then by diagonal: the hits of both sides, and where scans end.
    entries: Vec<[u64; 3]>,
    diagonals: usize,
}

impl DiagonalTable {
    /// The number of bands, and the number of diagonals that cross each.
    fn size(floor: &BitGrid) -> (usize, usize) {
        (floor.rows().div_ceil(BAND), floor.cols() + BAND - 1)
    }

    fn new(floor: &BitGrid, cuts_corners: bool) -> Result<Self> {
        let (bands, diagonals) = Self::size(floor);
        let mut entries: Vec<[u64; 3]> = memory::zeroed((4 * bands).saturating_mul(diagonals))?;
        let hits = Direction::ALL[..4].iter().map(|&way| hits(floor, way, cuts_corners));
        let hits = hits.collect::<Result<Vec<_>>>()?;
        for (number, &way) in Direction::ALL[4..].iter().enumerate() {
            let (down, right) = way.offset();
            let ends = BitGrid::from_words(floor.rows(), floor.cols(), |first| {
                let free = |a, b| floor.word_at(first.moved((a * down, b * right), 1));
                !scan_goes_on(cuts_corners, free)
            })?;
            let planes = [&hits[sides(way)[0]], &hits[sides(way)[1]], &ends];
            for (band, entries) in entries.chunks_mut(diagonals).skip(number).step_by(4).enumerate()
            {
                for (block, entries) in entries.chunks_mut(64).enumerate() {
                    for (plane, bits) in planes.into_iter().enumerate() {
                        let words = sheared(bits, way, band, 64 * block);
                        entries.iter_mut().zip(words).for_each(|(entry, word)| entry[plane] = word);
                    }
                }
            }
        }
        Ok(Self { entries, diagonals })
    }

    #[inline(always)]
    pub fn read(&self, first: Cell, way: Direction) -> Diagonal {
        let (down, right) = way.offset();
        let behind = behind(first.row, down);
        let strip = first.row / BAND * 4 + way as usize % 4;
        let [vertical, horizontal, ends] =
            self.entries[strip * self.diagonals + first.col + lean(behind, right)];
        Diagonal {
            last: ((ends | 1 << (BAND - 1)) >> behind).trailing_zeros() as usize,
            hits: [vertical >> behind, horizontal >> behind],
        }
    }
}

/// A cell's column plus this is the number of its diagonal within the band.
#[inline(always)]
fn lean(behind: usize, right: isize) -> usize {
    if right > 0 { BAND - 1 - behind } else { behind }
}

/// Diagonals `first..first + 64` of a band, one word each. Bits off the grid are garbage.
fn sheared(bits: &BitGrid, way: Direction, band: usize, first: usize) -> [u64; 64] {
    let (down, right) = way.offset();
    let mut block = std::array::from_fn(|bit| {
        let (row, lean) = (band * BAND + behind(bit, down), lean(bit, right));
        let is_inside = row < bits.rows() && first < bits.cols() + lean;
        if is_inside { bits.word_at(Cell::new(row, first.wrapping_sub(lean))) } else { 0 }
    });
    transpose(&mut block);
    block
}

/// The cells from which a straight run ends at a jump point, and not at a wall.
fn hits(floor: &BitGrid, way: Direction, cuts_corners: bool) -> Result<BitGrid> {
    let ((down, right), rows, words) = (way.offset(), floor.rows(), floor.cols().div_ceil(64));
    // Each cell's result depends on the next cell of the run, so fill against the run's direction.
    let mut succeeds = BitGrid::new(rows, floor.cols())?;
    for row in (0..rows).map(|row| if down > 0 { rows - 1 - row } else { row }) {
        for word in (0..words).map(|word| if right > 0 { words - 1 - word } else { word }) {
            let first = Cell::new(row, 64 * word);
            let mut passes = run_goes_on(cuts_corners, |side, along| {
                let offset = (along * down + side * right, along * right + side * down);
                floor.word_at(first.moved(offset, 1))
            });
            let mut cells =
                floor.word_at(first) & !passes | passes & succeeds.word_at(first.step(way));
            for by in [1, 2, 4, 8, 16, 32].into_iter().filter(|_| right != 0) {
                let back = |word: u64| if right > 0 { word >> by } else { word << by };
                cells |= passes & back(cells);
                passes &= back(passes);
            }
            succeeds.row_mut(row)[word] = cells;
        }
    }
    BitGrid::from_words(rows, floor.cols(), |first| succeeds.word_at(first.step(way)))
}

/// A table that is built once the scans without it have cost as much as building it. So a single
/// query never waits for it, and a map that is edited often loses little by dropping it.
#[derive(Default)]
pub(crate) struct LazyTable {
    table: OnceLock<DiagonalTable>,
    steps: AtomicUsize,
}

impl Clone for LazyTable {
    fn clone(&self) -> Self {
        Self { table: self.table.clone(), steps: self.steps.load(Relaxed).into() }
    }
}

impl JumpLines {
    /// The diagonal table, if it is built or now due. `floor` is the one these lines came from.
    #[inline]
    pub fn diagonal_table(&self, floor: &BitGrid) -> Option<&DiagonalTable> {
        let LazyTable { table, steps } = &self.diagonals;
        table.get().or_else(|| {
            let (bands, diagonals) = DiagonalTable::size(floor);
            let price = (4 * bands) as f64 * diagonals as f64 / ENTRIES_PER_STEP;
            // Only the thread that resets the count builds it. Out of memory, scans keep stepping.
            let is_due =
                steps.load(Relaxed) as f64 >= price && steps.swap(0, Relaxed) as f64 >= price;
            let made = is_due.then(|| DiagonalTable::new(floor, self.cuts_corners))?.ok()?;
            Some(table.get_or_init(|| made))
        })
    }

    pub fn count_steps(&self, steps: usize) {
        self.diagonals.steps.fetch_add(steps, Relaxed);
    }
}
