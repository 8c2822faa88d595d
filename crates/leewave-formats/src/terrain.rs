//! Walls and costs on their way into a grid, and the box round the walls.

use std::ops::Range;

use leewave::{Cell, Grid};

use crate::error::Result;
use crate::memory;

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

    pub fn row_mut(&mut self, row: usize) -> &mut [u8] {
        let stride = self.cols.div_ceil(8);
        &mut self.packed[row * stride..][..stride]
    }

    /// Sets a row from one item a cell.
    #[inline]
    pub fn set_row<T>(&mut self, row: usize, cells: &[T], mut is_wall: impl FnMut(&T) -> bool) {
        let mut pack = |eight: &[T]| {
            let bits = eight.iter().fold(0_u8, |bits, cell| bits << 1 | u8::from(is_wall(cell)));
            bits << (8 - eight.len())
        };
        let (bytes, (eights, rest)) = (self.row_mut(row), cells.as_chunks::<8>());
        for (byte, eight) in bytes.iter_mut().zip(eights) {
            *byte = pack(eight);
        }
        if !rest.is_empty() {
            bytes[eights.len()] = pack(rest);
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
            return Ok(Grid::from_packed_walls(rows, cols, &self.packed)?);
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
#[derive(Clone, Debug)]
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

    pub fn contains(&self, cell: Cell) -> bool {
        self.rows.contains(&cell.row) && self.cols.contains(&cell.col)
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
