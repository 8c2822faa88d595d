//! A map from cells to values that clears in O(1) and needs no hashing.

use crate::Cell;
use crate::error::Result;
use crate::util::bits::BitGrid;
use crate::util::memory;

/// A sparse set (Briggs and Torczon, 1993): a slot is valid only if its entry names the same cell.
pub(crate) struct CellMap<T> {
    slots: Vec<u32>,
    cols: usize,
    pub entries: Vec<Entry<T>>,
}

/// Set in an entry's row to hide it from `find`. No grid has this many rows.
const UNLISTED: u32 = 1 << 31;

#[derive(Clone, Copy)]
pub(crate) struct Entry<T> {
    row: u32,
    col: u32,
    pub value: T,
}

impl<T> Entry<T> {
    #[inline(always)]
    pub fn cell(&self) -> Cell {
        Cell::new((self.row & !UNLISTED) as usize, self.col as usize)
    }
}

impl<T> Default for CellMap<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), cols: 0, entries: Vec::new() }
    }
}

impl<T> CellMap<T> {
    /// Empties the map and readies it for the cells of `floor`.
    #[inline]
    pub fn reset(&mut self, floor: &BitGrid) -> Result<()> {
        self.entries.clear();
        self.cols = floor.cols();
        memory::grow_zeroed(&mut self.slots, floor.rows() * floor.cols())
    }

    #[inline(always)]
    pub fn find(&self, cell: Cell) -> Option<usize> {
        let slot = self.slots[cell.row * self.cols + cell.col] as usize;
        let entry = self.entries.get(slot)?;
        ((entry.row == cell.row as u32) & (entry.col == cell.col as u32)).then_some(slot)
    }

    /// Adds a cell that has no entry yet.
    #[inline(always)]
    pub fn insert(&mut self, cell: Cell, value: T) -> Result<usize> {
        let slot = self.entries.len();
        self.slots[cell.row * self.cols + cell.col] = slot as u32;
        memory::push(
            &mut self.entries,
            Entry { row: cell.row as u32, col: cell.col as u32, value },
        )?;
        Ok(slot)
    }

    /// Adds an entry that [`find`](Self::find) never returns.
    pub fn insert_unlisted(&mut self, cell: Cell, value: T) -> Result<usize> {
        let entry = Entry { row: cell.row as u32 | UNLISTED, col: cell.col as u32, value };
        memory::push(&mut self.entries, entry).map(|()| self.entries.len() - 1)
    }

    #[inline]
    pub fn get_or_insert(&mut self, cell: Cell, value: T) -> Result<&mut T> {
        let slot = self.find(cell).map_or_else(|| self.insert(cell, value), Ok)?;
        Ok(&mut self.entries[slot].value)
    }
}
