//! A bitmap of cells with a border of zeros.

use crate::error::Result;
use crate::util::memory;
use crate::{Cell, Corners, Direction};

/// A set of cells. Bit `c % 64` of a row's word `c / 64` is column `c`.
///
/// Every row ends in at least one zero bit, and a zero row lies above and below, so the eight
/// neighbours of any cell can be read without a range check.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct BitGrid {
    rows: usize,
    cols: usize,
    stride: usize,
    words: Vec<u64>,
}

impl BitGrid {
    pub fn new(rows: usize, cols: usize) -> Result<Self> {
        let stride = cols / 64 + 1;
        Ok(Self { rows, cols, stride, words: memory::zeroed((rows + 2) * stride + 2)? })
    }

    /// Builds the set a word at a time: `word(first)` gives the 64 cells from `first` rightward.
    /// Bits past the last column are dropped.
    pub fn from_words(rows: usize, cols: usize, mut word: impl FnMut(Cell) -> u64) -> Result<Self> {
        let mut bits = Self::new(rows, cols)?;
        for row in 0..rows {
            for (col, slot) in (0..cols).step_by(64).zip(bits.row_mut(row)) {
                *slot = word(Cell::new(row, col)) & low_bits(cols - col);
            }
        }
        Ok(bits)
    }

    pub fn from_fn(
        rows: usize,
        cols: usize,
        mut is_member: impl FnMut(Cell) -> bool,
    ) -> Result<Self> {
        Self::from_words(rows, cols, |first| {
            (0..(cols - first.col).min(64)).fold(0, |word, bit| {
                word | u64::from(is_member(Cell::new(first.row, first.col + bit))) << bit
            })
        })
    }

    #[inline]
    pub fn rows(&self) -> usize {
        self.rows
    }

    #[inline]
    pub fn cols(&self) -> usize {
        self.cols
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// The words of a row. The border rows, -1 (`usize::MAX`) and `rows`, can be read too.
    #[inline]
    pub fn row(&self, row: usize) -> &[u64] {
        &self.words[1 + row.wrapping_add(1) * self.stride..][..self.stride]
    }

    #[inline]
    pub fn row_mut(&mut self, row: usize) -> &mut [u64] {
        &mut self.words[1 + (row + 1) * self.stride..][..self.stride]
    }

    #[inline]
    fn position(&self, cell: Cell) -> (usize, usize) {
        let word = 1 + cell.row.wrapping_add(1) * self.stride;
        (word.wrapping_add_signed(cell.col as isize >> 6), cell.col % 64)
    }

    /// Whether `cell` is in the set. It may lie in the border.
    #[inline]
    pub fn get(&self, cell: Cell) -> bool {
        let (word, bit) = self.position(cell);
        self.words[word] >> bit & 1 != 0
    }

    #[inline]
    pub fn set(&mut self, cell: Cell, value: bool) {
        let (word, bit) = self.position(cell);
        self.words[word] = self.words[word] & !(1 << bit) | u64::from(value) << bit;
    }

    /// The 64 cells from `first` rightward. Bits past the border belong to the next row.
    #[inline]
    pub fn word_at(&self, first: Cell) -> u64 {
        let (word, bit) = self.position(first);
        let pair = &self.words[word..word + 2];
        ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> bit) as u64
    }

    /// The bits from a [bit position](Self::bit_position) onward. At least 57 are valid.
    #[inline(always)]
    pub fn bits_from(&self, position: usize) -> u64 {
        if cfg!(target_endian = "little") {
            let bytes: &[u8] = bytemuck::cast_slice(&self.words);
            let eight = bytes[position / 8..position / 8 + 8].try_into().expect("eight bytes");
            u64::from_le_bytes(eight) >> (position % 8)
        } else {
            let pair = &self.words[position / 64..][..2];
            ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (position % 64)) as u64
        }
    }

    /// Copies the 16×16 cells whose top left is `first` into `square`, one `u16` a row.
    /// It leaves out the rows from `end` on, and what lies to the right of the grid.
    #[inline(always)]
    pub fn copy_square(&self, first: Cell, end: usize, square: &mut [u16; 16]) {
        let (word, bit) = self.position(first);
        let (rows, inside) = (end - first.row, low_bits(self.cols - first.col) as u16);
        if cfg!(target_endian = "little") && rows >= 16 && inside == !0 {
            let (bytes, step) = (bytemuck::cast_slice(&self.words[word..]), self.stride * 8);
            let bytes: &[u8] = &bytes[bit / 8..][..15 * step + 4];
            for (row, cells) in square.iter_mut().enumerate() {
                let four = bytes[row * step..row * step + 4].try_into().expect("four bytes");
                *cells = (u32::from_le_bytes(four) >> (bit % 8)) as u16;
            }
        } else {
            *square = [0; 16];
            self.copy_rows(first, inside, &mut square[..rows.min(16)]);
        }
    }

    #[inline(never)]
    fn copy_rows(&self, first: Cell, inside: u16, rows: &mut [u16]) {
        for (row, cells) in rows.iter_mut().enumerate() {
            *cells = self.word_at(Cell::new(first.row + row, first.col)) as u16 & inside;
        }
    }

    pub fn bits_per_row(&self) -> usize {
        self.stride * 64
    }

    /// The index of a cell's bit in the backing words.
    #[inline]
    pub fn bit_position(&self, cell: Cell) -> usize {
        let (word, bit) = self.position(cell);
        word * 64 + bit
    }

    /// Returns a function from a cell's bit position to the mask of its four neighbours that are in
    /// the set, one bit for each straight [`Direction`].
    #[inline(always)]
    pub fn exits(&self) -> impl Fn(usize) -> usize {
        // Slices of equal length let the compiler use one bounds check for all of them.
        let len = self.words.len() - 2 * self.stride;
        let view = |offset: usize| &self.words[offset..][..len];
        let (above, below, stride) = (view(0), view(2 * self.stride), self.stride);
        let (before, here, after) = (view(stride - 1), view(stride), view(stride + 1));
        #[inline(always)]
        move |position| {
            let (word, bit) = (position / 64 - stride, position % 64);
            let (above, below) = (above[word] >> bit & 1, below[word] >> bit & 1);
            let left = (here[word] << 1 | before[word] >> 63) >> bit & 1;
            let right = (here[word] >> 1 | after[word] << 63) >> bit & 1;
            (above + 2 * below + 4 * (left + 2 * right)) as usize
        }
    }

    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn inverted(&self) -> Result<Self> {
        Self::from_words(self.rows, self.cols, |first| !self.word_at(first))
    }

    pub fn transposed(&self) -> Result<Self> {
        let mut turned = Self::new(self.cols, self.rows)?;
        for top in (0..self.rows).step_by(64) {
            for left in (0..self.cols).step_by(64) {
                let word = |row| if row < self.rows { self.row(row)[left / 64] } else { 0 };
                let mut block = std::array::from_fn(|row| word(top + row));
                transpose(&mut block);
                for (col, word) in (left..self.cols).zip(block) {
                    turned.row_mut(col)[top / 64] = word;
                }
            }
        }
        Ok(turned)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        (0..self.rows).flat_map(move |row| self.in_row(row).map(move |col| Cell::new(row, col)))
    }

    /// The columns of a row's members.
    #[inline]
    pub fn in_row(&self, row: usize) -> impl Iterator<Item = usize> + '_ {
        let words = self.row(row).iter().enumerate();
        words.flat_map(|(at, &word)| ones(word).map(move |bit| at * 64 + bit))
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { words: memory::copy(&self.words)?, ..*self })
    }

    /// Whether a walker on this floor may move from `cell` in `direction`.
    #[inline]
    pub fn allows(&self, cell: Cell, direction: Direction, corners: Corners) -> bool {
        let next = cell.step(direction);
        let side = |row, col| self.get(Cell::new(row, col));
        self.get(next)
            && (!direction.is_diagonal()
                || corners.passes(side(cell.row, next.col), side(next.row, cell.col)))
    }
}

/// Transposes 64×64 bits by swapping ever smaller blocks across the diagonal.
pub(crate) fn transpose(block: &mut [u64; 64]) {
    for half in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << half) + 1);
        for pair in block.chunks_exact_mut(2 * half) {
            let (upper, lower) = pair.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let swapped = (*upper >> half ^ *lower) & low_halves;
                *upper ^= swapped << half;
                *lower ^= swapped;
            }
        }
    }
}

/// A word whose lowest `count` bits are set; all of them from 64 up.
#[inline]
pub(crate) fn low_bits(count: usize) -> u64 {
    if count >= 64 { !0 } else { (1 << count) - 1 }
}

/// The positions of a word's set bits, lowest first.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}
