//! Walls and costs on their way into a grid, and the box round the walls.

use std::ops::Range;

use leewave::{Cell, Grid};

use crate::error::Result;
use crate::memory;

/// A product with this moves the bits of a byte, highest first, to eight bytes, or back.
const SPREAD: u64 = 0x8040_2010_0804_0201;

/// Walls as [`Grid::from_packed_walls`] takes them, and costs once a cell has one.
pub(crate) struct Terrain {
    rows: usize,
    cols: usize,
    packed: Vec<u8>,
    costs: Vec<f64>,
}

impl Terrain {
    /// No walls yet. The size has been checked.
    pub fn new(rows: usize, cols: usize) -> Result<Self> {
        Ok(Self { rows, cols, packed: memory::zeroed(rows * cols.div_ceil(8))?, costs: Vec::new() })
    }

    /// The walls of a grid, without its costs.
    pub fn walls_of(grid: &Grid) -> Result<Self> {
        let (mut walls, cols) = (Self::new(grid.rows(), grid.cols())?, grid.cols());
        for cell in (0..grid.rows()).flat_map(|row| (0..cols).map(move |col| Cell::new(row, col))) {
            walls.set_wall(cell, !grid.is_free(cell));
        }
        Ok(walls)
    }

    /// All cells.
    pub fn bounds(&self) -> Bounds {
        Bounds { rows: 0..self.rows, cols: 0..self.cols }
    }

    /// The bits past the last column mean nothing.
    pub fn row(&self, row: usize) -> &[u8] {
        let stride = self.cols.div_ceil(8);
        &self.packed[row * stride..][..stride]
    }

    /// The number of walls in a row.
    pub fn count_in(&self, row: usize) -> usize {
        let words = self.row(row)[..self.cols / 8].as_chunks().0;
        let rest = (words.len() * 64..self.cols).filter(|&col| self.is_wall(Cell::new(row, col)));
        let ones = words.iter().map(|&word| u64::from_ne_bytes(word).count_ones() as usize);
        ones.sum::<usize>() + rest.count()
    }

    /// The number of walls in each column.
    pub fn column_counts(&self) -> Result<Vec<usize>> {
        let mut counts: Vec<usize> = memory::zeroed(self.cols)?;
        // Each byte of a sum counts one column, so it holds 255 rows.
        let mut sums: Vec<u64> = memory::zeroed(self.cols.div_ceil(8))?;
        for band in self.packed.chunks(255 * sums.len()) {
            for row in band.chunks(sums.len()) {
                for (sum, &byte) in sums.iter_mut().zip(row) {
                    *sum += u64::from(byte).wrapping_mul(SPREAD) >> 7 & 0x0101_0101_0101_0101;
                }
            }
            let bytes = sums.iter_mut().flat_map(|sum| std::mem::take(sum).to_le_bytes());
            counts.iter_mut().zip(bytes).for_each(|(count, more)| *count += usize::from(more));
        }
        Ok(counts)
    }

    pub fn count(&self) -> usize {
        (0..self.rows).map(|row| self.count_in(row)).sum()
    }

    /// Makes walls of some columns of a row, and reports those that were floor, in order.
    pub fn close_run(
        &mut self,
        row: usize,
        mut cols: Range<usize>,
        mut report: impl FnMut(Range<usize>) -> Result<()>,
    ) -> Result<()> {
        let bytes = self.row_mut(row);
        while let Some(col) = cols.clone().next() {
            let whole = if col % 8 == 0 { &mut bytes[col / 8..cols.end / 8] } else { &mut [] };
            let empty = whole.iter().take_while(|&&byte| byte == 0).count();
            whole[..empty].fill(u8::MAX);
            cols.start += (8 * empty).max(1);
            if empty > 0 || bytes[col / 8] & 0x80 >> (col % 8) == 0 {
                bytes[col / 8] |= 0x80 >> (col % 8);
                report(col..cols.start)?;
            }
        }
        Ok(())
    }

    /// The grid of the walls alone, which stay at hand.
    pub fn to_grid(&self, zero_free: bool) -> Result<Grid> {
        if !zero_free {
            return Ok(Grid::from_packed_walls(self.rows, self.cols, &self.packed)?);
        }
        let mut copy = Self::new(self.rows, self.cols)?;
        copy.packed.copy_from_slice(&self.packed);
        copy.into_grid(true)
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [u8] {
        let stride = self.cols.div_ceil(8);
        &mut self.packed[row * stride..][..stride]
    }

    /// Sets a row from one item a cell.
    #[inline]
    pub fn set_row<T>(&mut self, row: usize, cells: &[T], mut is_wall: impl FnMut(&T) -> bool) {
        let (bytes, mut flags) = (self.row_mut(row), [0; 256]);
        // In two passes, so that the first is done on vectors.
        for (bytes, cells) in bytes.chunks_mut(flags.len() / 8).zip(cells.chunks(flags.len())) {
            flags.iter_mut().zip(cells).for_each(|(flag, cell)| *flag = u8::from(is_wall(cell)));
            flags[cells.len()..].fill(0);
            for (byte, &eight) in bytes.iter_mut().zip(flags.as_chunks().0) {
                *byte = (u64::from_le_bytes(eight).wrapping_mul(SPREAD) >> 56) as u8;
            }
        }
    }

    #[inline]
    pub fn is_wall(&self, cell: Cell) -> bool {
        self.packed[cell.row * self.cols.div_ceil(8) + cell.col / 8] & 0x80 >> (cell.col % 8) != 0
    }

    #[inline]
    pub fn set_wall(&mut self, cell: Cell, is_wall: bool) {
        let (byte, bit) = (&mut self.row_mut(cell.row)[cell.col / 8], 0x80 >> (cell.col % 8));
        *byte = if is_wall { *byte | bit } else { *byte & !bit };
    }

    /// Infinity makes a wall, and no later cost opens it.
    #[inline]
    pub fn set_cost(&mut self, cell: Cell, cost: f64) -> Result<()> {
        if cost == f64::INFINITY {
            self.set_wall(cell, true);
        } else if cost != 1.0 || !self.costs.is_empty() {
            self.make_costs()?;
            self.costs[cell.row * self.cols + cell.col] = cost;
        }
        Ok(())
    }

    #[inline]
    fn make_costs(&mut self) -> Result<()> {
        if self.costs.is_empty() {
            self.costs = memory::zeroed(self.rows * self.cols)?;
            self.costs.fill(1.0);
        }
        Ok(())
    }

    pub fn into_grid(mut self, zero_free: bool) -> Result<Grid> {
        let Self { rows, cols, .. } = self;
        if self.costs.is_empty() && !zero_free {
            return self.to_grid(false);
        }
        self.make_costs()?;
        let mut costs = std::mem::take(&mut self.costs);
        for (row, costs) in costs.chunks_mut(cols).enumerate() {
            for (col, cost) in costs.iter_mut().enumerate() {
                if self.is_wall(Cell::new(row, col)) {
                    *cost = f64::INFINITY;
                }
            }
        }
        let build = if zero_free { Grid::from_costs_with_zero } else { Grid::from_costs };
        Ok(build(rows, cols, &costs)?.with_walls(|cell| self.is_wall(cell))?)
    }
}

/// A rectangle of cells.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Bounds {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

impl Bounds {
    /// The smallest rectangle that holds every wall. It looks only at the margin.
    pub fn of_walls(grid: &Grid) -> Option<Self> {
        let is_wall = |row, col| !grid.is_free(Cell::new(row, col));
        let has_wall = |&row: &usize| (0..grid.cols()).any(|col| is_wall(row, col));
        let rows = (0..grid.rows()).find(has_wall)?..(0..grid.rows()).rfind(has_wall)? + 1;
        let (mut left, mut right) = (grid.cols(), 0);
        for row in rows.clone() {
            left = (0..left).find(|&col| is_wall(row, col)).unwrap_or(left);
            right =
                (right..grid.cols()).rfind(|&col| is_wall(row, col)).map_or(right, |col| col + 1);
        }
        Some(Self { rows, cols: left..right })
    }

    pub fn area(&self) -> usize {
        self.rows.len() * self.cols.len()
    }

    /// The smallest rectangle that holds both.
    pub fn with(self, other: Self) -> Self {
        let span = |a: Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        Self { rows: span(self.rows, other.rows), cols: span(self.cols, other.cols) }
    }

    pub fn is_clear_of_the_edge_of(&self, outer: &Self) -> bool {
        let is_within = |a: &Range<usize>, b: &Range<usize>| a.start > b.start && a.end < b.end;
        is_within(&self.rows, &outer.rows) && is_within(&self.cols, &outer.cols)
    }
}

impl From<Cell> for Bounds {
    fn from(Cell { row, col }: Cell) -> Self {
        Self { rows: row..row + 1, cols: col..col + 1 }
    }
}

/// Makes a wall of every cell outside the walls' bounding box.
pub(crate) fn close_outside(grid: &mut Grid) -> Result<()> {
    let Some(Bounds { rows, cols }) = Bounds::of_walls(grid) else { return Ok(()) };
    for row in 0..grid.rows() {
        let kept = if rows.contains(&row) { cols.clone() } else { 0..0 };
        for col in (0..kept.start).chain(kept.end..grid.cols()) {
            grid.set_wall(Cell::new(row, col), true)?;
        }
    }
    Ok(())
}
