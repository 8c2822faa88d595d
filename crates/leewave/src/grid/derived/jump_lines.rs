//! The floor as jump point search scans it: for each straight direction, where a run must stop.

use super::jump_diagonals::LazyTable;
use crate::error::Result;
use crate::util::bits::BitGrid;
use crate::util::memory;
use crate::{Cell, Direction};

/// The number of valid bits that one load of [`JumpLines::window`] guarantees.
const WINDOW: usize = 56;

/// A run pauses after this many cells, so that a short query in a huge open space does not scan all
/// of it.
pub(crate) const LONGEST_RUN: usize = 1 + 8 * WINDOW;

/// Maps a cell to its bit position in one plane.
#[derive(Clone, Copy, Default)]
pub(crate) struct Plane {
    origin: isize,
    per_row: isize,
    per_col: isize,
}

impl Plane {
    #[inline]
    pub fn position(self, cell: Cell) -> usize {
        self.origin.wrapping_add(self.shift((cell.row as isize, cell.col as isize))) as usize
    }

    #[inline]
    pub fn shift(self, (down, right): (isize, isize)) -> isize {
        down * self.per_row + right * self.per_col
    }
}

/// Five bit planes in one block. Each direction's plane is oriented so that a run goes toward
/// higher bits, and is zero at walls and at cells with a forced neighbour. Finding the end of a run
/// is then one load and one count of trailing ones, where the block scan of Harabor and Grastien
/// ("Improving Jump Point Search", 2014) combines three rows.
#[derive(Clone)]
pub(crate) struct JumpLines {
    bytes: Vec<u8>,
    pub runs: [Plane; 4],
    /// The free cells, row by row.
    pub free: Plane,
    pub(super) cuts_corners: bool,
    pub(super) diagonals: LazyTable,
}

impl JumpLines {
    pub fn new(floor: &BitGrid, cuts_corners: bool) -> Result<Self> {
        // Bit positions are `isize`, which a large or thin map can overflow on a 32-bit target.
        let bits = 5 * (floor.rows() as u64 + 128) * (floor.cols() as u64 + 128);
        if isize::try_from(bits).is_err() {
            return Err(crate::Error::OutOfMemory {
                bytes: (bits / 8).try_into().unwrap_or(usize::MAX),
            });
        }
        let mut len = 0;
        let mut claim = |lines: &BitGrid| {
            let stride = lines.row(0).len() * 64;
            let first = len + 64 + stride;
            len = first + (lines.rows() + 1) * stride + 128;
            (first as isize, stride as isize)
        };
        let turned = floor.transposed()?;
        let [up, down] = [claim(&turned), claim(&turned)];
        let [left, right, free] = [claim(floor), claim(floor), claim(floor)];
        let runs = [
            Plane { origin: up.0 + up.1 - 1, per_row: -1, per_col: up.1 },
            Plane { origin: down.0, per_row: 1, per_col: down.1 },
            Plane { origin: left.0 + left.1 - 1, per_row: left.1, per_col: -1 },
            Plane { origin: right.0, per_row: right.1, per_col: 1 },
        ];
        let free = Plane { origin: free.0, per_row: free.1, per_col: 1 };
        let (bytes, diagonals) = (memory::zeroed(len / 8)?, LazyTable::default());
        let mut lines = Self { bytes, runs, free, cuts_corners, diagonals };
        lines.fill(&turned, up.0 as usize, down.0 as usize);
        lines.fill(floor, left.0 as usize, right.0 as usize);
        let words = (0..floor.rows()).flat_map(|row| floor.row(row));
        for (at, &word) in words.enumerate() {
            lines.put(free.origin as usize + at * 64, word);
        }
        Ok(lines)
    }

    /// Fills the planes that run along the rows of `floor`, backward and forward.
    fn fill(&mut self, floor: &BitGrid, backward: usize, forward: usize) {
        let stride = floor.row(0).len() * 64;
        for row in 0..floor.rows() {
            for col in (0..floor.cols()).step_by(64) {
                let word = |down, right| {
                    floor.word_at(Cell::new(
                        row.wrapping_add_signed(down),
                        col.wrapping_add_signed(right),
                    ))
                };
                let ahead = run_goes_on(self.cuts_corners, word);
                let behind = run_goes_on(self.cuts_corners, |side, along| word(side, -along));
                self.put(forward + row * stride + col, ahead);
                self.put(backward + (row + 1) * stride - col - 64, behind.reverse_bits());
            }
        }
    }

    fn put(&mut self, position: usize, word: u64) {
        self.bytes[position / 8..][..8].copy_from_slice(&word.to_le_bytes());
    }

    /// Updates the planes after the cell `edited` has changed in `floor`.
    pub fn refresh_around(&mut self, floor: &BitGrid, edited: Cell) {
        self.diagonals = LazyTable::default();
        self.set(self.free.position(edited), floor.get(edited));
        let near = Direction::ALL.map(|direction| edited.step(direction));
        for cell in near.into_iter().chain([edited]).filter(|&cell| floor.contains(cell)) {
            for (plane, direction) in self.runs.into_iter().zip(Direction::ALL) {
                let (down, right) = direction.offset();
                let goes_on = run_goes_on(self.cuts_corners, |side, along| {
                    let row = cell.row.wrapping_add_signed(along * down + side * right);
                    let col = cell.col.wrapping_add_signed(along * right + side * down);
                    floor.get(Cell::new(row, col)).into()
                });
                self.set(plane.position(cell), goes_on & 1 != 0);
            }
        }
    }

    fn set(&mut self, position: usize, value: bool) {
        let byte = &mut self.bytes[position / 8];
        *byte = *byte & !(1 << (position % 8)) | u8::from(value) << (position % 8);
    }

    /// The steps from a position of a run's plane to a wall, a jump point or a pause.
    #[inline(always)]
    pub fn run(&self, position: usize) -> usize {
        let mut run = 1;
        loop {
            let passed = (self.window(position + run).trailing_ones() as usize).min(WINDOW);
            run += passed;
            if passed < WINDOW || run == LONGEST_RUN {
                return run;
            }
        }
    }

    /// The bits from `position` on: at least [`WINDOW`], then zeros.
    #[inline]
    fn window(&self, position: usize) -> u64 {
        let eight = self.bytes[position / 8..position / 8 + 8].try_into().expect("eight bytes");
        u64::from_le_bytes(eight) >> (position % 8)
    }

    #[inline]
    pub fn get(&self, position: usize) -> bool {
        self.bytes[position / 8] >> (position % 8) & 1 != 0
    }

    /// The 3×3 cells around a position of the `free` plane, as bits `3 * row + col`.
    #[inline(always)]
    pub fn neighbourhood(&self, position: usize) -> usize {
        let three = |centre: usize| self.window(centre - 1) as usize & 7;
        let stride = self.free.per_row as usize;
        three(position - stride) | three(position) << 3 | three(position + stride) << 6
    }
}

/// Whether a run passes a cell. `free(side, along)` reads its neighbours, one or 64 at a time.
#[inline]
pub(super) fn run_goes_on(cuts_corners: bool, free: impl Fn(isize, isize) -> u64) -> u64 {
    let opens = |side| match cuts_corners {
        true => free(side, 1) & !free(side, 0),
        false => free(side, 0) & !free(side, -1),
    };
    free(0, 0) & !opens(-1) & !opens(1)
}
