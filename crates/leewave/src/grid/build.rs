//! Grid constructors and the `with_*` builders.

use std::sync::Arc;

use super::derived::Floor;
use super::edges::{EdgeTable, Edges};
use super::heights::Heights;
use super::{Costs, Grid, History, Layers, Shape, check_length};
use crate::error::{Error, Result};
use crate::util::bits::BitGrid;
use crate::util::memory;
use crate::{Cell, Direction, Hex, Wrap};

impl Grid {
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

    /// A grid from the row-major costs of entering each cell. Infinity closes a cell, until
    /// [`set_cost`](Self::set_cost) opens it; [`with_walls`](Self::with_walls) adds walls.
    ///
    /// # Errors
    /// [`Error::BadCost`] for a cost that is zero, negative or NaN, and [`Error::WrongLength`]
    /// unless there is one cost a cell.
    pub fn from_costs(rows: usize, cols: usize, costs: &[f64]) -> Result<Self> {
        Self::with_costs(rows, cols, costs, false)
    }

    /// Like [`from_costs`](Self::from_costs), but cells and edges may cost 0, now and after edits.
    /// It has to be asked for, because many maps mean a wall by 0.
    ///
    /// # Errors
    /// As [`from_costs`](Self::from_costs).
    pub fn from_costs_with_zero(rows: usize, cols: usize, costs: &[f64]) -> Result<Self> {
        Self::with_costs(rows, cols, costs, true)
    }

    /// A grid with the costs that `cost` gives, infinity for a closed cell. It is asked once a
    /// cell, row by row.
    ///
    /// # Errors
    /// As [`from_costs`](Self::from_costs).
    pub fn from_cost_fn(
        rows: usize,
        cols: usize,
        mut cost: impl FnMut(Cell) -> f64,
    ) -> Result<Self> {
        let (cells, shape) = (Self::check_size(rows, cols)?, Shape::flat(rows, cols));
        Self::from_costs(rows, cols, &memory::collect((0..cells).map(|at| cost(shape.cell(at))))?)
    }

    fn with_costs(rows: usize, cols: usize, costs: &[f64], zero_is_free: bool) -> Result<Self> {
        check_length(Self::check_size(rows, cols)?, costs.len())?;
        let walls = Self::from_fn(rows, cols, |at| costs[at.row * cols + at.col] == f64::INFINITY)?;
        let infinite = (walls.free_count() < costs.len()).then(|| walls.bits().inverted());
        let mut grid = Self { zero_is_free, infinite: infinite.transpose()?, ..walls };
        if costs.iter().any(|&cost| cost != 1.0 && cost != f64::INFINITY) {
            if let Some(at) = costs.iter().position(|&cost| !grid.allows_cost(cost)) {
                return Err(Error::BadCost { cell: grid.shape.cell(at).into(), cost: costs[at] });
            }
            grid.costs = Some(Costs::new(costs)?);
        }
        Ok(grid)
    }

    /// Adds a wall wherever `is_wall` says so, as [`set_wall`](Self::set_wall) would: each keeps its
    /// cost for when it is opened. It is asked once a cell, row by row.
    ///
    /// ```
    /// use leewave::{Cell, Grid};
    ///
    /// let grid = Grid::from_costs(1, 2, &[1.0, 5.0])?.with_walls(|cell| cell.col == 1)?;
    /// assert!(grid.is_wall(Cell::new(0, 1)));
    /// assert_eq!(grid.open_cost(Cell::new(0, 1)), Some(5.0));
    /// # Ok::<(), leewave::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn with_walls(mut self, is_wall: impl FnMut(Cell) -> bool) -> Result<Self> {
        let shape = self.shape;
        let walls = BitGrid::from_fn(shape.rows, shape.cols, is_wall)?;
        let without_walls = |set: &BitGrid| {
            BitGrid::from_words(shape.rows, shape.cols, |at| set.word_at(at) & !walls.word_at(at))
        };
        let infinite = self.infinite.as_ref().map(without_walls).transpose()?;
        self.infinite = infinite.filter(|infinite| infinite.count() > 0);
        let free = without_walls(self.bits())?;
        if let Some(costs) = self.costs.as_mut().filter(|_| free != *self.floor.bits()) {
            costs.recount(free.cells().map(|cell| shape.index(cell)));
        }
        Ok(Self { floor: Floor::new(free), ..self }.renewed())
    }

    /// Makes the cells hexagons, with six moves of length 1.
    ///
    /// # Errors
    /// [`Error::BadOption`] on layers, or as [`with_wrap`](Self::with_wrap).
    pub fn with_hex(self, hex: Hex) -> Result<Self> {
        let shape = Shape { hex: Some(hex), ..self.shape };
        self.reshaped(shape.checked("hex")?)
    }

    /// Joins opposite edges of the map.
    ///
    /// # Errors
    /// [`Error::BadOption`] on layers, and for an odd count of hexagons along a wrapped, staggered
    /// axis.
    pub fn with_wrap(self, wrap: Wrap) -> Result<Self> {
        let shape = Shape { wrap: Some(wrap), ..self.shape };
        self.reshaped(shape.checked("wrap")?)
    }

    /// Takes the rows as `count` equal [`Layers`].
    ///
    /// # Errors
    /// [`Error::BadOption`] unless `count` divides the rows, and with hexagons, wrap or heights.
    pub fn with_layers(self, count: usize) -> Result<Self> {
        let rows = self.rows();
        if !rows.is_multiple_of(count) {
            let problem = format!("must divide the {rows} rows evenly, which {count} does not");
            return Err(Error::bad_option("layers", problem));
        } else if self.heights.is_some() {
            return Err(Error::bad_option("layers", "does not combine with heights"));
        }
        let shape = Shape { layers: Some(Layers { count, rows: rows / count }), ..self.shape };
        self.reshaped(shape.checked("layers")?)
    }

    /// Gives each cell a height, row by row, for options such as
    /// [`max_climb`](crate::Options::max_climb). NaN is no data, and makes the cell a wall.
    ///
    /// # Errors
    /// [`Error::WrongLength`] unless there is one a cell, and [`Error::BadOption`] on layers.
    pub fn with_heights(mut self, heights: &[f64]) -> Result<Self> {
        if self.shape.layers.is_some() {
            return Err(Error::bad_option("heights", "does not combine with layers"));
        }
        check_length(self.shape.cell_count(), heights.len())?;
        for at in (0..heights.len()).filter(|&at| !heights[at].is_finite()) {
            self.set_wall(self.shape.cell(at), true)?;
        }
        Ok(Self { heights: Some(Heights::new(heights)?), ..self }.renewed())
    }

    /// Sets the whole cost of the move in one direction from every cell, row by row. Infinity
    /// closes it. It replaces the cost of a move that the walker has, and adds none.
    ///
    /// # Errors
    /// [`Error::WrongLength`] unless there is one a cell, and [`Error::BadOption`] for a cost that
    /// a cell could not have.
    pub fn with_edge_costs(mut self, direction: Direction, costs: &[f64]) -> Result<Self> {
        check_length(self.shape.cell_count(), costs.len())?;
        if let Some(at) = costs.iter().position(|&cost| !self.allows_cost(cost)) {
            let what = format!(
                "the move {direction} from {}",
                self.shape.coordinates(self.shape.cell(at))
            );
            return Err(self.bad_cost("edge_cost", &what, costs[at]));
        }
        let table = Arc::new(EdgeTable::new(&self.shape, costs)?);
        self.edges_mut().tables[direction as usize] = Some(table);
        Ok(self.renewed())
    }

    fn reshaped(self, shape: Shape) -> Result<Self> {
        self.check_spacing(&shape)?;
        let edges = self.edges.as_deref().map(|edges| Edges::reshaped(edges, shape)).transpose()?;
        Ok(Self { shape, edges: edges.map(Arc::new), ..self }.renewed())
    }

    /// Starts a new history, so that fields, indexes and caches of the old grid no longer match.
    pub(super) fn renewed(self) -> Self {
        Self { history: History::new(), ..self }
    }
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
