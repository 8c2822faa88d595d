//! The floor as 8×8 tiles, one word each, for the bit wave.

use crate::Cell;
use crate::error::Result;
use crate::util::bits::BitGrid;
use crate::util::memory;

/// Bit `8 * row + col` of a tile is that cell. Empty tiles surround the grid.
#[derive(Clone)]
pub(crate) struct BitTiles {
    pub stride: usize,
    pub free: Vec<u64>,
}

impl BitTiles {
    pub fn new(floor: &BitGrid) -> Result<Self> {
        let across = floor.cols().div_ceil(8);
        let stride = across + 1;
        let mut free: Vec<u64> = memory::zeroed((floor.rows().div_ceil(8) + 2) * stride)?;
        for row in 0..floor.rows() {
            let band = &mut free[(row / 8 + 1) * stride..][..across];
            for (tiles, word) in band.chunks_mut(8).zip(floor.row(row)) {
                for (tile, byte) in tiles.iter_mut().zip(word.to_le_bytes()) {
                    *tile |= u64::from(byte) << (row % 8 * 8);
                }
            }
        }
        Ok(Self { stride, free })
    }

    /// The tile and the bit of a cell of the grid or of its border.
    #[inline]
    pub fn locate(&self, cell: Cell) -> (usize, u64) {
        let band = cell.row.wrapping_add(8) / 8 * self.stride;
        let tile = band.wrapping_add_signed(cell.col as isize >> 3);
        (tile, 1 << (cell.row % 8 * 8 + cell.col % 8))
    }

    /// The top-left cell of a tile.
    pub fn origin(&self, tile: usize) -> Cell {
        Cell::new((tile / self.stride - 1) * 8, tile % self.stride * 8)
    }

    pub fn set(&mut self, cell: Cell, free: bool) {
        let (tile, bit) = self.locate(cell);
        self.free[tile] = if free { self.free[tile] | bit } else { self.free[tile] & !bit };
    }
}
