//! Integer coordinates for cell centres and corners, so that direction tests are exact.

use std::ops::Sub;

use crate::Cell;

/// A place or an offset in half cells. The grid's top-left corner is (0, 0), so corners have even
/// coordinates and centres odd ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Point {
    pub y: i32,
    pub x: i32,
}

impl Point {
    /// The most rows or columns that the coordinates can span.
    pub const MAX_SIDE: usize = 1 << 29;

    #[inline]
    pub const fn new(y: i32, x: i32) -> Self {
        Self { y, x }
    }

    #[inline]
    pub fn centre(cell: Cell) -> Self {
        Self::new(2 * cell.row as i32 + 1, 2 * cell.col as i32 + 1)
    }

    /// The cell that has this centre, or this top-left corner. It may be in the grid's border.
    #[inline]
    pub fn cell(self) -> Cell {
        Cell::new((self.y >> 1) as usize, (self.x >> 1) as usize)
    }

    /// The cell that a line from here in this direction starts in. Along a side, it is the one
    /// below or to the right.
    #[inline]
    pub fn cell_toward(self, direction: Self) -> Cell {
        self.moved(direction.y >> 31, direction.x >> 31).cell()
    }

    #[inline]
    pub fn moved(self, y: i32, x: i32) -> Self {
        Self::new(self.y + y, self.x + x)
    }

    /// Zero for parallel offsets. Its sign tells on which side of this offset the other lies.
    #[inline]
    pub fn cross(self, other: Self) -> i64 {
        i64::from(self.y) * i64::from(other.x) - i64::from(self.x) * i64::from(other.y)
    }

    /// The length of an offset, in half cells.
    #[inline]
    pub fn length(self) -> f64 {
        let (y, x) = (f64::from(self.y), f64::from(self.x));
        (y * y + x * x).sqrt()
    }

    /// As users see it: row and column, with centres at whole numbers.
    pub fn coordinates(self) -> [f64; 2] {
        [self.y, self.x].map(|half_cells| f64::from(half_cells - 1) / 2.0)
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.y - other.y, self.x - other.x)
    }
}

/// A closed box of points.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Area {
    pub min: Point,
    pub max: Point,
}

impl Area {
    #[inline]
    pub fn at(point: Point) -> Self {
        Self { min: point, max: point }
    }

    #[inline]
    pub fn include(&mut self, point: Point) {
        self.min = Point::new(self.min.y.min(point.y), self.min.x.min(point.x));
        self.max = Point::new(self.max.y.max(point.y), self.max.x.max(point.x));
    }

    #[inline]
    pub fn contains(self, point: Point) -> bool {
        self.meets(Self::at(point))
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
            & (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
    }
}
