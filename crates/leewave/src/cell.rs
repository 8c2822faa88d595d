//! Places on a grid and the moves between them.

use std::fmt;

/// A place on a grid, counted from 0 with the origin at the top left.
///
/// Cells order as text reads: topmost first, then leftmost. That is also the order that breaks
/// ties between goals. Wherever several cells are accepted, one `Cell` is too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    /// In the order of the discriminants: straight moves first, opposites side by side.
    pub(crate) const ALL: [Self; 8] = [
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

    #[inline]
    pub(crate) const fn is_diagonal(self) -> bool {
        self as usize >= 4
    }

    #[inline]
    pub(crate) const fn reversed(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }
}
