//! The map: walls, cell costs and edits.

mod bits;
mod components;
mod costs;
mod fitted;
mod floor;
mod history;
mod jump_lines;
mod morphology;
mod texture;
mod tiles;

use std::fmt;
use std::str::FromStr;

pub(crate) use bits::{BitGrid, low_bits, ones};
pub use components::Components;
pub(crate) use components::Labels;
pub(crate) use costs::{CostValues, Costs, is_whole};
use fitted::Fitted;
pub(crate) use fitted::{FloorRef, Footprint};
pub(crate) use floor::Floor;
use history::History;
pub(crate) use history::Version;
pub(crate) use jump_lines::{JumpLines, WINDOW};
pub(crate) use morphology::dilated;
use texture::Texture;
pub(crate) use tiles::Tiles;

use crate::error::{Error, Result};
use crate::{Cell, Options};

/// A rectangle of free cells and walls, with or without cell costs.
///
/// Searches only read a grid, so threads can share one. What they derive from it is kept inside
/// and follows every edit: there is nothing to refresh by hand.
///
/// Every constructor fails with [`Error::Empty`], [`Error::TooLarge`] or [`Error::OutOfMemory`]
/// when the size does not do.
#[derive(Clone)]
pub struct Grid {
    floor: Floor,
    fitted: Fitted,
    costs: Option<Costs>,
    history: History,
}

impl Grid {
    /// The most cells that a grid can have.
    pub const MAX_CELLS: usize = (1 << 31) - 1;

    /// A grid with no walls.
    pub fn new(rows: usize, cols: usize) -> Result<Self> {
        Self::check_size(rows, cols)?;
        Ok(Self::from_floor(BitGrid::from_words(rows, cols, |_| !0)?))
    }

    /// A grid with a wall wherever `is_wall` says so. It is asked once a cell, row by row.
    pub fn from_fn(
        rows: usize,
        cols: usize,
        mut is_wall: impl FnMut(Cell) -> bool,
    ) -> Result<Self> {
        Self::check_size(rows, cols)?;
        Ok(Self::from_floor(BitGrid::from_fn(rows, cols, |cell| !is_wall(cell))?))
    }

    /// A grid from row-major flags, `true` for a wall.
    ///
    /// # Errors
    /// [`Error::WrongLength`] unless there is one flag a cell.
    pub fn from_walls(rows: usize, cols: usize, walls: &[bool]) -> Result<Self> {
        check_length(Self::check_size(rows, cols)?, walls.len())?;
        let bytes: &[u8] = bytemuck::cast_slice(walls);
        let floor = BitGrid::from_words(rows, cols, |first| {
            let row = &bytes[first.row * cols..][..cols];
            let eights: [u8; 64] = padded(&row[first.col..]);
            // The product gathers the low bit of each of eight bytes in its top byte.
            let gather =
                |eight| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
            !eights.as_chunks().0.iter().rev().fold(0, |word, &eight| word << 8 | gather(eight))
        })?;
        Ok(Self::from_floor(floor))
    }

    /// A grid from packed rows, as in a PBM file or `numpy.packbits`: a set bit is a wall, a
    /// byte's highest bit is its leftmost cell, and each row starts a new byte.
    ///
    /// # Errors
    /// [`Error::WrongLength`] unless there are `cols.div_ceil(8)` bytes a row.
    pub fn from_packed_walls(rows: usize, cols: usize, packed: &[u8]) -> Result<Self> {
        Self::check_size(rows, cols)?;
        let stride = cols.div_ceil(8);
        check_length(rows * stride, packed.len())?;
        let floor = BitGrid::from_words(rows, cols, |first| {
            let row = &packed[first.row * stride..][..stride];
            !u64::from_be_bytes(padded(&row[first.col / 8..])).reverse_bits()
        })?;
        Ok(Self::from_floor(floor))
    }

    /// A grid from the row-major costs of entering each cell. Infinity is a wall.
    ///
    /// # Errors
    /// [`Error::BadCost`] for a cost that is zero, negative or NaN, and [`Error::WrongLength`]
    /// unless there is one cost a cell.
    pub fn from_costs(rows: usize, cols: usize, costs: &[f64]) -> Result<Self> {
        check_length(Self::check_size(rows, cols)?, costs.len())?;
        let mut grid =
            Self::from_fn(rows, cols, |cell| costs[cell.row * cols + cell.col] == f64::INFINITY)?;
        if costs.iter().any(|&cost| cost != 1.0 && cost != f64::INFINITY) {
            grid.costs = Some(Costs::new(cols, costs)?);
        }
        Ok(grid)
    }

    pub(crate) fn from_floor(free: BitGrid) -> Self {
        Self {
            floor: Floor::new(free),
            fitted: Fitted::default(),
            costs: None,
            history: History::new(),
        }
    }

    /// The number of cells, if a grid can have this size.
    pub(crate) fn check_size(rows: usize, cols: usize) -> Result<usize> {
        match rows.checked_mul(cols) {
            Some(0) => Err(Error::Empty { rows, cols }),
            Some(cells) if cells <= Self::MAX_CELLS => Ok(cells),
            _ => Err(Error::TooLarge { rows, cols }),
        }
    }

    /// The number of rows.
    #[inline]
    pub fn rows(&self) -> usize {
        self.bits().rows()
    }

    /// The number of columns.
    #[inline]
    pub fn cols(&self) -> usize {
        self.bits().cols()
    }

    /// Whether `cell` is on the grid.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.bits().contains(cell)
    }

    /// Whether `cell` is on the grid and not a wall.
    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.contains(cell) && self.bits().get(cell)
    }

    /// The number of cells that are not walls.
    pub fn free_count(&self) -> usize {
        self.bits().count()
    }

    /// Whether any cell has been given a cost other than 1.
    pub fn has_costs(&self) -> bool {
        self.costs.is_some()
    }

    /// The cost of entering `cell`, or `None` for a wall or a cell off the grid.
    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<f64> {
        self.is_free(cell).then(|| self.cost_if_free(cell))
    }

    /// Closes or opens a cell. An opened cell costs what it did before it was closed, or 1.
    ///
    /// # Errors
    /// [`Error::OutOfRange`].
    pub fn set_wall(&mut self, cell: Cell, wall: bool) -> Result<()> {
        self.check(cell)?;
        if wall { self.edit(cell, None) } else { self.edit(cell, Some(self.cost_if_free(cell))) }
    }

    /// Sets the cost of entering a cell, which opens it. Infinity makes it a wall.
    ///
    /// # Errors
    /// [`Error::OutOfRange`], [`Error::BadCost`] or [`Error::OutOfMemory`].
    pub fn set_cost(&mut self, cell: Cell, cost: f64) -> Result<()> {
        self.check(cell)?;
        costs::check(cell, cost)?;
        self.edit(cell, cost.is_finite().then_some(cost))
    }

    fn edit(&mut self, cell: Cell, cost: Option<f64>) -> Result<()> {
        let before = self.cost(cell);
        if before == cost {
            return Ok(());
        }
        let (cells, at) = (self.rows() * self.cols(), cell.row * self.cols() + cell.col);
        match (cost, &mut self.costs) {
            (Some(cost), Some(costs)) => costs.set(at, cost)?,
            (Some(cost), None) if cost != 1.0 => {
                let mut costs = Costs::ones(cells)?;
                costs.set(at, cost)?;
                self.costs = Some(costs);
            }
            _ => {}
        }
        if let Some(costs) = &mut self.costs {
            costs.recount(before, cost);
        }
        if before.is_some() != cost.is_some() {
            self.floor.set(cell, cost.is_some());
            self.fitted.follow_edit(self.floor.bits(), cell);
        }
        self.history.record(cell);
        Ok(())
    }

    #[inline]
    pub(crate) fn check(&self, cell: Cell) -> Result<()> {
        if self.contains(cell) {
            Ok(())
        } else {
            Err(Error::OutOfRange { cell, rows: self.rows(), cols: self.cols() })
        }
    }

    /// Where the walker of `options` can stand.
    #[inline]
    pub(crate) fn floor_for(&self, options: &Options) -> Result<FloorRef<'_>> {
        match Footprint::of(options) {
            None => Ok(FloorRef::Whole(&self.floor)),
            Some(footprint) => self.fitted.get(self.bits(), footprint).map(FloorRef::Fitted),
        }
    }

    /// Where a one-cell walker can stand.
    #[inline]
    pub(crate) fn floor(&self) -> &Floor {
        &self.floor
    }

    /// The free cells.
    #[inline]
    pub(crate) fn bits(&self) -> &BitGrid {
        self.floor.bits()
    }

    #[inline]
    pub(crate) fn costs(&self) -> Option<&Costs> {
        self.costs.as_ref()
    }

    #[inline]
    pub(crate) fn cost_if_free(&self, cell: Cell) -> f64 {
        self.costs.as_ref().map_or(1.0, |costs| costs.get(cell.row * self.cols() + cell.col))
    }

    /// Changes with every edit, and differs between grids that were built apart.
    #[inline]
    pub(crate) fn version(&self) -> Version {
        self.history.now()
    }

    pub(crate) fn edits_since(&self, version: Version) -> Option<impl Iterator<Item = Cell> + '_> {
        self.history.edits_since(version)
    }
}

pub(crate) fn check_length(expected: usize, found: usize) -> Result<()> {
    if expected == found { Ok(()) } else { Err(Error::WrongLength { expected, found }) }
}

/// The first `N` bytes, with zeros for any that are missing.
#[inline]
fn padded<const N: usize>(bytes: &[u8]) -> [u8; N] {
    bytes.first_chunk().copied().unwrap_or_else(|| {
        let mut chunk = [0; N];
        chunk[..bytes.len()].copy_from_slice(bytes);
        chunk
    })
}

/// Reads equal rows of `#` (wall) and `.` (floor), ignoring white space around them. It suits
/// examples and tests; the `leewave-formats` crate reads real files.
impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let lines: Vec<&[u8]> = text.trim().lines().map(|line| line.trim().as_bytes()).collect();
        let cols = lines.first().map_or(0, |line| line.len());
        for (row, line) in lines.iter().enumerate() {
            let valid = line.iter().take(cols).take_while(|byte| b"#.".contains(byte)).count();
            if valid != cols || line.len() != cols {
                return Err(Error::BadText { cell: Cell::new(row, valid) });
            }
        }
        Self::from_fn(lines.len(), cols, |cell| lines[cell.row][cell.col] == b'#')
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid")
            .field("rows", &self.rows())
            .field("cols", &self.cols())
            .field("has_costs", &self.has_costs())
            .finish_non_exhaustive()
    }
}
