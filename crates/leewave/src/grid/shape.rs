//! How the rows and columns of a grid lie in space: squares or hexagons, wrapped or not, on one
//! layer or several.

use crate::cell::Step;
use crate::error::{Error, Result};
use crate::{Cell, Coordinates, Hex, Mention, Wrap, say};

/// The layers of a grid: floors of a building, or slices of a volume. They are stacked as its
/// rows, the first on top, so that every question still speaks of a [`Cell`].
///
/// ```
/// use leewave::{Cell, Grid};
///
/// let layers = Grid::new(3 * 4, 5)?.with_layers(3)?.layers().expect("three layers");
/// assert_eq!(layers.cell([2, 1, 0]), Some(Cell::new(9, 0)));
/// assert_eq!(layers.voxel(Cell::new(9, 0)), [2, 1, 0]);
/// # Ok::<(), leewave::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Layers {
    /// How many there are.
    pub count: usize,
    /// The rows of each.
    pub rows: usize,
}

impl Layers {
    /// The cell at `[layer, row, col]`, or `None` if there is no such layer or row.
    #[inline]
    pub fn cell(self, [layer, row, col]: [usize; 3]) -> Option<Cell> {
        (layer < self.count && row < self.rows).then(|| Cell::new(layer * self.rows + row, col))
    }

    /// A cell as `[layer, row, col]`.
    #[inline]
    pub fn voxel(self, cell: Cell) -> [usize; 3] {
        [cell.row / self.rows, cell.row % self.rows, cell.col]
    }
}

/// The size and the layout of a grid. It converts between cells and the [`Coordinates`] that users
/// write, which have a layer if the grid has [`Layers`].
///
/// ```
/// use leewave::{Cell, Grid};
///
/// let house = Grid::new(3 * 4, 5)?.with_layers(3)?;
/// assert_eq!(*house.shape().dimensions(), [3, 4, 5]);
/// assert_eq!(house.shape().locate([2, 1, 0])?, Cell::new(9, 0));
/// assert_eq!(house.shape().coordinates(Cell::new(9, 0)).to_string(), "2,1,0");
/// # Ok::<(), leewave::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub(crate) hex: Option<Hex>,
    pub(crate) wrap: Option<Wrap>,
    pub(crate) layers: Option<Layers>,
}

impl Shape {
    /// Squares on one layer.
    pub const fn flat(rows: usize, cols: usize) -> Self {
        Self { rows, cols, hex: None, wrap: None, layers: None }
    }

    /// Its rows split into `count` layers, if that is given.
    #[must_use]
    #[doc(hidden)]
    pub fn stacked(self, count: Option<usize>) -> Self {
        Self { layers: count.map(|count| Layers { count, rows: self.rows / count.max(1) }), ..self }
    }

    /// The rows of one layer and the columns, after the number of layers if there are any.
    pub fn dimensions(&self) -> Coordinates {
        let Layers { count, rows } = self.stack();
        self.layers.map_or(Cell::new(rows, self.cols).into(), |_| [count, rows, self.cols].into())
    }

    /// The rows of one layer.
    pub fn layer_rows(&self) -> usize {
        self.stack().rows
    }

    /// A cell as users write it.
    #[inline]
    pub fn coordinates(&self, cell: Cell) -> Coordinates {
        Coordinates { voxel: self.voxel(cell), has_layer: self.layers.is_some() }
    }

    /// The cell at these coordinates.
    ///
    /// # Errors
    /// [`Error::OutOfRange`], also if they lack a layer or should have none.
    pub fn locate(&self, place: impl Into<Coordinates>) -> Result<Cell> {
        let place @ Coordinates { voxel, has_layer } = place.into();
        let fits = has_layer == self.layers.is_some() && voxel[2] < self.cols;
        let cell = self.stack().cell(voxel).filter(|_| fits);
        cell.ok_or_else(|| Error::OutOfRange { cell: place, size: self.dimensions() })
    }

    /// Refuses a cell that is not on the grid.
    ///
    /// # Errors
    /// [`Error::OutOfRange`].
    #[inline]
    pub fn check(&self, cell: Cell) -> Result<()> {
        if cell.row < self.rows && cell.col < self.cols { Ok(()) } else { Err(self.outside(cell)) }
    }

    #[cold]
    fn outside(&self, cell: Cell) -> Error {
        Error::OutOfRange { cell: self.coordinates(cell), size: self.dimensions() }
    }

    /// An error from a grid that had no layers yet, in the coordinates of this shape.
    #[doc(hidden)]
    pub fn restate(&self, error: Error) -> Error {
        let Error::BadCost { cell: Coordinates { voxel: [0, row, col], .. }, cost } = error else {
            return error;
        };
        Error::BadCost { cell: self.coordinates(Cell::new(row, col)), cost }
    }

    /// Refuses a mix that has no meaning, in the name of the option that was added last.
    pub(crate) fn checked(self, option: &'static str) -> Result<Self> {
        if self.layers.is_some() && (self.hex.is_some() || self.wrap.is_some()) {
            let other = match option {
                "layers" if self.hex.is_some() => "hex",
                "layers" => "wrap",
                _ => "layers",
            };
            return Err(Error::bad_option(
                option,
                say!["does not combine with ", Mention::new(other)],
            ));
        }
        let [rows_wrap, cols_wrap] = self.wraps();
        let (wraps, count, what) = match self.hex {
            Some(Hex::OddR | Hex::EvenR) => (rows_wrap, self.rows, "rows"),
            Some(Hex::OddQ | Hex::EvenQ) => (cols_wrap, self.cols, "columns"),
            None => return Ok(self),
        };
        if wraps && count % 2 == 1 {
            let problem = format!("needs an even number of {what} on these hexagons, not {count}");
            return Err(Error::bad_option("wrap", problem));
        }
        Ok(self)
    }

    /// Squares on one unwrapped layer.
    #[inline]
    pub(crate) fn is_flat(&self) -> bool {
        self.hex.is_none() && self.wrap.is_none() && self.layers.is_none()
    }

    #[inline]
    pub(crate) fn size(&self) -> (usize, usize) {
        (self.rows, self.cols)
    }

    /// The number of layers, of the rows of each, and of columns.
    #[inline]
    pub(crate) fn extent(&self) -> [usize; 3] {
        [self.stack().count, self.stack().rows, self.cols]
    }

    #[inline]
    pub(crate) fn cell_count(&self) -> usize {
        self.rows * self.cols
    }

    /// A cell's place in a row-major array.
    #[inline(always)]
    pub(crate) fn index(&self, cell: Cell) -> usize {
        cell.row * self.cols + cell.col
    }

    #[inline(always)]
    pub(crate) fn cell(&self, index: usize) -> Cell {
        // Narrow division is the quicker one.
        let (index, cols) = (index as u32, self.cols as u32);
        Cell::new((index / cols) as usize, (index % cols) as usize)
    }

    /// Whether the rows wrap, and whether the columns do.
    #[inline]
    pub(crate) fn wraps(&self) -> [bool; 2] {
        [Wrap::Cols, Wrap::Rows].map(|other| self.wrap.is_some_and(|wrap| wrap != other))
    }

    /// The layers, or one that holds all rows.
    #[inline]
    pub(crate) fn stack(&self) -> Layers {
        self.layers.unwrap_or(Layers { count: 1, rows: self.rows })
    }

    /// A cell as `[layer, row, col]`.
    #[inline(always)]
    pub(crate) fn voxel(&self, cell: Cell) -> [usize; 3] {
        self.layers.map_or([0, cell.row, cell.col], |layers| layers.voxel(cell))
    }

    /// Whether it has hexagons in staggered rows.
    #[inline]
    pub(crate) fn staggers_rows(&self) -> bool {
        matches!(self.hex, Some(Hex::OddR | Hex::EvenR))
    }

    /// Whether a hexagon is one of those that sit half a cell to the right, or down.
    #[inline(always)]
    pub(crate) fn is_shifted(&self, cell: Cell) -> bool {
        match self.hex {
            Some(Hex::OddR) => cell.row % 2 == 1,
            Some(Hex::EvenR) => cell.row.is_multiple_of(2),
            Some(Hex::OddQ) => cell.col % 2 == 1,
            Some(Hex::EvenQ) => cell.col.is_multiple_of(2),
            None => false,
        }
    }

    /// Where `step` leads from `cell`, if it stays on the grid.
    #[inline(always)]
    pub(crate) fn moved(&self, cell: Cell, step: Step) -> Option<Cell> {
        #[inline(always)]
        fn along(at: usize, by: isize, len: usize, wraps: bool) -> Option<usize> {
            let wrapped = || (at + by.rem_euclid(len as isize) as usize) % len;
            at.checked_add_signed(by).filter(|&to| to < len).or_else(|| wraps.then(wrapped))
        }
        let ([layer, row, col], stack, wraps) = (self.voxel(cell), self.stack(), self.wraps());
        let layer = along(layer, step.layers, stack.count, false)?;
        let row = along(row, step.down, stack.rows, wraps[0])?;
        Some(Cell::new(layer * stack.rows + row, along(col, step.right, self.cols, wraps[1])?))
    }

    /// A cell's centre in whole coordinates, whose squares count with [`weights`](Self::weights).
    #[inline]
    pub(crate) fn centre(&self, cell: Cell) -> [i64; 3] {
        let [layer, row, col] = self.voxel(cell).map(|at| at as i64);
        let shift = i64::from(self.is_shifted(cell));
        match self.hex {
            Some(Hex::OddR | Hex::EvenR) => [layer, row, 2 * col + shift],
            Some(Hex::OddQ | Hex::EvenQ) => [layer, 2 * row + shift, col],
            None => [layer, row, col],
        }
    }

    /// How far, in those coordinates, the next copy of a wrapped map lies along an axis.
    pub(crate) fn period(&self, axis: usize) -> i64 {
        let [corner, origin] = [Cell::new(2 * self.rows, 2 * self.cols), Cell::default()];
        (self.centre(corner)[axis] - self.centre(origin)[axis]) / 2
    }

    /// Lines of hexagons lie √3 half cells apart.
    pub(crate) fn weights(&self) -> [u64; 3] {
        match self.hex {
            Some(Hex::OddR | Hex::EvenR) => [1, 3, 1],
            Some(Hex::OddQ | Hex::EvenQ) => [1, 1, 3],
            None => [1, 1, 1],
        }
    }

    /// The squared distance to the nearest cell beyond an edge that does not wrap, or infinity. With
    /// `between_layers`, those beyond the first and the last layer count.
    pub(crate) fn squared_to_outside(&self, cell: Cell, between_layers: bool) -> f64 {
        let (at, lens, wraps) = (self.voxel(cell), self.extent(), self.wraps());
        let ends = [between_layers, !wraps[0], !wraps[1]];
        let squared = |axis: usize, gap: usize, is_after: bool| {
            let (is_odd, gap) = (gap % 2 == 1, gap as f64);
            match self.hex {
                None => gap * gap,
                // Across the lines of hexagons, every other one lies half a cell aside.
                Some(_) if self.weights()[axis] > 1 => 0.75 * gap * gap + 0.25 * f64::from(is_odd),
                // Along a line that juts out on this side, the next one ends half a cell sooner.
                Some(_) if self.is_shifted(cell) == is_after => gap * gap - gap + 1.0,
                Some(_) => gap * gap,
            }
        };
        let nearer = |axis| {
            squared(axis, at[axis] + 1, false).min(squared(axis, lens[axis] - at[axis], true))
        };
        (0..3).filter(|&axis| ends[axis]).map(nearer).fold(f64::INFINITY, f64::min)
    }
}
