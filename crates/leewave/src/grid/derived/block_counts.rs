//! Statistics that tell open maps, noise and one-cell mazes apart, for choosing a kernel.

use crate::Cell;
use crate::util::bits::{BitGrid, low_bits};
use crate::util::simd::with_avx2;

/// Counts of the floor's 2×2 blocks by their pattern of walls.
#[derive(Clone, Copy, Default)]
pub(crate) struct BlockCounts {
    /// Blocks whose top-left cell is free.
    free: usize,
    /// Blocks with no wall.
    open: usize,
    /// Blocks with one wall, around which a path may bend.
    convex: usize,
    /// Blocks with three walls.
    concave: usize,
}

impl BlockCounts {
    pub fn new(floor: &BitGrid) -> Self {
        // CPUs with AVX2 also have POPCNT.
        with_avx2!({
            let mut block_counts = Self::default();
            for row in 0..floor.rows() {
                for col in (0..floor.cols()).step_by(64) {
                    block_counts
                        .add(Self::of_blocks(floor, Cell::new(row, col), floor.cols() - col), 1);
                }
            }
            block_counts
        })
    }

    /// The counts of just the blocks that contain `cell`.
    pub fn around(floor: &BitGrid, cell: Cell) -> Self {
        let left = cell.col.saturating_sub(1);
        let mut block_counts = Self::default();
        for row in cell.row.saturating_sub(1)..=cell.row {
            block_counts.add(Self::of_blocks(floor, Cell::new(row, left), cell.col + 1 - left), 1);
        }
        block_counts
    }

    #[inline(always)]
    fn of_blocks(floor: &BitGrid, first: Cell, count: usize) -> Self {
        let word = |down, right| floor.word_at(Cell::new(first.row + down, first.col + right));
        let (a, b, c, d) = (word(0, 0), word(0, 1), word(1, 0), word(1, 1));
        let odd = a ^ b ^ c ^ d;
        let ones = |blocks: u64| (blocks & low_bits(count)).count_ones() as usize;
        Self {
            free: ones(a),
            open: ones(a & b & c & d),
            convex: ones(odd & (a & b | c & d)),
            concave: ones(odd & !(a & b | c & d)),
        }
    }

    pub fn add(&mut self, other: Self, sign: isize) {
        self.free = self.free.wrapping_add_signed(sign * other.free as isize);
        self.open = self.open.wrapping_add_signed(sign * other.open as isize);
        self.convex = self.convex.wrapping_add_signed(sign * other.convex as isize);
        self.concave = self.concave.wrapping_add_signed(sign * other.concave as isize);
    }

    /// Whether the map is mostly one-cell corridors, where a vector would have few useful lanes.
    pub fn is_narrow(self) -> bool {
        self.open <= self.free / 8
    }

    /// Whether passages are a few cells wide, and bend often.
    pub fn is_winding(self) -> bool {
        self.open <= self.free - self.free / 6 && self.concave > self.free / 32 && !self.is_noisy()
    }

    /// About how many corners a path may bend around.
    pub fn corners(self) -> usize {
        self.convex
    }

    /// Without an open block, no diagonal move has both of its side cells free.
    pub fn has_no_open_block(self) -> bool {
        self.open == 0
    }

    /// Whether walls are small and scattered, so that nearly every cell is a jump point. Each
    /// separate wall has four more convex corners than concave ones; in a maze they balance.
    pub fn is_noisy(self) -> bool {
        self.convex > self.concave + self.free / 8 && !self.is_narrow()
    }
}
