//! Places on a grid and the moves between them.

use std::fmt;

/// The most cells that a grid can have, so that an index fits 31 bits.
pub(crate) const MAX_CELLS: usize = (1 << 31) - 1;

/// A place on a grid, counted from 0 with the origin at the top left.
///
/// Cells order as text reads: topmost first, then leftmost. That is also the order that breaks
/// ties between goals. Wherever several cells are accepted, one `Cell` is too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cell {
    /// Rows from the top.
    pub row: usize,
    /// Columns from the left.
    pub col: usize,
}

impl Cell {
    /// The cell at `row`, `col`.
    #[inline]
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The cell in column `x` and row `y`, or `None` if either is negative.
    ///
    /// ```
    /// use leewave::Cell;
    ///
    /// assert_eq!(Cell::from_xy(3, 1), Some(Cell::new(1, 3)));
    /// assert_eq!(Cell::from_xy(-1, 0), None);
    /// ```
    #[inline]
    pub fn from_xy<T: TryInto<usize>>(x: T, y: T) -> Option<Self> {
        Some(Self::new(y.try_into().ok()?, x.try_into().ok()?))
    }

    /// The next cell in `direction`. Above or left of the grid a coordinate wraps to
    /// `usize::MAX`, which a `BitGrid` reads as its border.
    #[inline]
    pub(crate) fn step(self, direction: Direction) -> Self {
        self.moved(direction.offset(), 1)
    }

    /// The cell after `times` moves by this offset.
    #[inline]
    pub(crate) fn moved(self, (down, right): (isize, isize), times: usize) -> Self {
        let along = |at: usize, by: isize| at.wrapping_add_signed(by * times as isize);
        Self::new(along(self.row, down), along(self.col, right))
    }

    /// How many rows and how many columns lie between the two cells.
    #[inline]
    pub(crate) fn apart(self, other: Self) -> (usize, usize) {
        (self.row.abs_diff(other.row), self.col.abs_diff(other.col))
    }
}

impl AsRef<[Cell]> for Cell {
    fn as_ref(&self) -> &[Cell] {
        std::slice::from_ref(self)
    }
}

/// From `(row, col)`.
impl From<(usize, usize)> for Cell {
    fn from((row, col): (usize, usize)) -> Self {
        Self { row, col }
    }
}

/// From `[row, col]`.
impl From<[usize; 2]> for Cell {
    fn from([row, col]: [usize; 2]) -> Self {
        Self { row, col }
    }
}

/// To `(row, col)`.
impl From<Cell> for (usize, usize) {
    fn from(cell: Cell) -> Self {
        (cell.row, cell.col)
    }
}

/// To `[row, col]`.
impl From<Cell> for [usize; 2] {
    fn from(cell: Cell) -> Self {
        [cell.row, cell.col]
    }
}

/// Writes `row,col`.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

/// One move on the grid. Up is toward row 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
    UpLeft,
    DownRight,
    UpRight,
    DownLeft,
}

impl Direction {
    /// All eight: straight moves first, opposites side by side.
    pub const ALL: [Self; 8] = [
        Self::Up,
        Self::Down,
        Self::Left,
        Self::Right,
        Self::UpLeft,
        Self::DownRight,
        Self::UpRight,
        Self::DownLeft,
    ];

    /// What the move adds to the row and to the column.
    #[inline]
    pub const fn offset(self) -> (isize, isize) {
        const OFFSETS: [(isize, isize); 8] =
            [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, 1), (-1, 1), (1, -1)];
        OFFSETS[self as usize]
    }

    /// The move with this [`offset`](Self::offset), if it is one of the eight.
    #[inline]
    pub fn from_offset(offset: (isize, isize)) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.offset() == offset)
    }

    #[inline]
    pub(crate) const fn is_diagonal(self) -> bool {
        self as usize >= 4
    }

    #[inline]
    pub(crate) const fn reversed(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }
}

/// A rectangle of cells, both corners included.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    pub first: Cell,
    pub last: Cell,
}

impl Bounds {
    /// Round no cells, it is everywhere.
    #[inline]
    pub fn around(cells: &[Cell]) -> Self {
        let one = |&cell: &Cell| Self { first: cell, last: cell };
        let everywhere = Self { first: Cell::new(0, 0), last: Cell::new(usize::MAX, usize::MAX) };
        cells.iter().map(one).reduce(Self::join).unwrap_or(everywhere)
    }

    #[inline]
    pub fn join(self, other: Self) -> Self {
        Self {
            first: Cell::new(
                self.first.row.min(other.first.row),
                self.first.col.min(other.first.col),
            ),
            last: Cell::new(self.last.row.max(other.last.row), self.last.col.max(other.last.col)),
        }
    }

    /// The number of rows and of columns.
    pub fn size(self) -> (usize, usize) {
        (self.last.row - self.first.row + 1, self.last.col - self.first.col + 1)
    }

    /// With `before` more cells above and left and `after` more below and right, as far as a grid
    /// of `rows` and `cols` goes.
    pub fn grown(self, [before, after]: [usize; 2], (rows, cols): (usize, usize)) -> Self {
        let (first, last) = (self.first, self.last);
        let on = |at: usize, len: usize| at.saturating_add(after).min(len - 1);
        Self {
            first: Cell::new(first.row.saturating_sub(before), first.col.saturating_sub(before)),
            last: Cell::new(on(last.row, rows), on(last.col, cols)),
        }
    }

    /// Row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { first, last } = self;
        (first.row..=last.row)
            .flat_map(move |row| (first.col..=last.col).map(move |col| Cell::new(row, col)))
    }

    /// How many rows and how many columns `cell` lies outside.
    #[inline]
    pub fn gap(&self, cell: Cell) -> (usize, usize) {
        let outside =
            |at: usize, first: usize, last| first.saturating_sub(at) + at.saturating_sub(last);
        (
            outside(cell.row, self.first.row, self.last.row),
            outside(cell.col, self.first.col, self.last.col),
        )
    }
}

/// A cell or a size as users write it: `[row, col]`, or on layers `[layer, row, col]`. It
/// dereferences to those numbers, and displays them with commas between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coordinates {
    pub(crate) voxel: [usize; 3],
    pub(crate) has_layer: bool,
}

impl Coordinates {
    /// The numbers with `gap` between them.
    pub fn join(&self, gap: &str) -> String {
        Vec::from_iter(self.iter().map(usize::to_string)).join(gap)
    }
}

impl From<Cell> for Coordinates {
    fn from(cell: Cell) -> Self {
        Self { voxel: [0, cell.row, cell.col], has_layer: false }
    }
}

impl From<[usize; 3]> for Coordinates {
    fn from(voxel: [usize; 3]) -> Self {
        Self { voxel, has_layer: true }
    }
}

impl std::ops::Deref for Coordinates {
    type Target = [usize];

    #[inline]
    fn deref(&self) -> &[usize] {
        &self.voxel[usize::from(!self.has_layer)..]
    }
}

impl fmt::Display for Coordinates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [layer, row, col] = self.voxel;
        if self.has_layer { write!(f, "{layer},{row},{col}") } else { write!(f, "{row},{col}") }
    }
}

/// One kind of move: what it adds to a cell's layer, row and column, and how long it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    pub(crate) layers: isize,
    /// The rows.
    pub down: isize,
    /// The columns.
    pub right: isize,
    /// The length.
    pub length: f64,
}

impl From<((isize, isize), f64)> for Step {
    fn from(((down, right), length): ((isize, isize), f64)) -> Self {
        Self { layers: 0, down, right, length }
    }
}

impl Step {
    #[inline]
    pub(crate) fn reversed(self) -> Self {
        let [layers, down, right] = [self.layers, self.down, self.right].map(isize::wrapping_neg);
        Self { layers, down, right, ..self }
    }

    /// Which of the eight it is, if any.
    #[inline]
    pub(crate) fn direction(self) -> Option<Direction> {
        use Direction::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
        const AROUND: [[Option<Direction>; 3]; 3] = [
            [Some(UpLeft), Some(Up), Some(UpRight)],
            [Some(Left), None, Some(Right)],
            [Some(DownLeft), Some(Down), Some(DownRight)],
        ];
        let row = AROUND.get(self.down.wrapping_add(1) as usize).filter(|_| self.layers == 0)?;
        *row.get(self.right.wrapping_add(1) as usize)?
    }
}

/// One move that can be made from some cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Move {
    pub to: Cell,
    pub cost: f64,
    /// Its number among the walker's steps, or `LINK`.
    pub heading: usize,
}

impl Move {
    /// The heading of an edge that is none of the walker's steps, such as a portal.
    pub const LINK: usize = usize::MAX;
}
