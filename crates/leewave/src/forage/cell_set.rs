//! A set of cells in tiles of 8×8, one word each. Bit `8 * row + col` is a tile's cell, so the
//! lowest set bit is the topmost, leftmost.

use crate::Cell;
use crate::error::Result;
use crate::util::memory;

pub(super) const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;

/// The row and column of the centre cell within a [`CellSet::window`].
pub(super) const CENTRE: usize = 3;

/// Row by row, inside a border of one empty tile.
pub(super) struct CellSet {
    pub stride: usize,
    pub words: Vec<u64>,
}

impl CellSet {
    pub fn new(rows: usize, cols: usize) -> Result<Self> {
        let stride = cols.div_ceil(8) + 2;
        Ok(Self { stride, words: memory::zeroed((rows.div_ceil(8) + 2) * stride)? })
    }

    /// The index in `words` of the tile at this row and column of tiles.
    #[inline]
    pub fn place(&self, tile: Cell) -> usize {
        (tile.row + 1) * self.stride + tile.col + 1
    }

    /// The index of a cell's tile, and the cell's bit.
    #[inline]
    pub fn locate(&self, cell: Cell) -> (usize, u64) {
        (self.place(coarser(cell, 1)), 1 << (cell.row % 8 * 8 + cell.col % 8))
    }

    /// The top-left cell of the tile at this index, unless it is in the top or left border.
    pub fn corner(&self, place: usize) -> Option<Cell> {
        let (row, col) = (place / self.stride, place % self.stride);
        Some(Cell::new(row.checked_sub(1)? * 8, col.checked_sub(1)? * 8))
    }

    /// The 8×8 cells around `centre`.
    #[inline]
    pub fn window(&self, centre: Cell) -> u64 {
        let (top, left) = (centre.row + 8 - CENTRE, centre.col + 8 - CENTRE);
        let upper = top / 8 * self.stride + left / 8;
        let strip = |at: usize| {
            let pair = u128::from(self.words[at + self.stride]) << 64 | u128::from(self.words[at]);
            (pair >> (top % 8 * 8)) as u64
        };
        let from_left = LEFT_COLUMN * (0xff >> (left % 8));
        strip(upper) >> (left % 8) & from_left | strip(upper + 1) << (8 - left % 8) & !from_left
    }
}

/// The block that holds a cell, where a block is `8^levels` cells a side.
#[inline]
pub(super) fn coarser(cell: Cell, levels: usize) -> Cell {
    Cell::new(cell.row >> (3 * levels), cell.col >> (3 * levels))
}

/// The cell of a bit in the tile that starts at `corner`, which may have wrapped off the board.
#[inline]
pub(super) fn cell_of(corner: Cell, bit: usize) -> Cell {
    Cell::new(corner.row.wrapping_add(bit / 8), corner.col.wrapping_add(bit % 8))
}

/// Adds each cell's four neighbours in the tile.
#[inline]
pub(super) const fn spread(cells: u64) -> u64 {
    cells | cells << 8 | cells >> 8 | (cells & !LEFT_COLUMN) >> 1 | cells << 1 & !LEFT_COLUMN
}

/// The `open` cells of a tile that moves down and right reach from those among `cells`.
#[inline]
pub(super) fn fill_down_right(cells: u64, open: u64) -> u64 {
    let mut reached = cells & open;
    loop {
        for _ in 0..4 {
            reached |= (reached << 8 | reached << 1 & !LEFT_COLUMN) & open;
        }
        if (reached << 8 | reached << 1 & !LEFT_COLUMN) & open & !reached == 0 {
            return reached;
        }
    }
}
