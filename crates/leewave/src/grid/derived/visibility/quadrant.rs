//! The directions in which a line can graze a corner.

use std::cmp::Ordering;

use super::point::Point;

/// One of the two quadrants adjacent to a corner's wall. Its directions are ordered from the wall's
/// face outward.
#[derive(Clone, Copy, Debug)]
pub(super) struct Quadrant {
    /// -1 for up, 1 for down.
    down: i8,
    /// -1 for left, 1 for right.
    right: i8,
    /// The sign of the cross product of a direction and a later one.
    pub turn: i8,
}

impl Quadrant {
    /// `wall` is the offset from the corner to its wall's centre.
    pub fn new(wall: Point, down: i32) -> Self {
        Self {
            down: down as i8,
            right: (-down * wall.y * wall.x) as i8,
            turn: (-down * wall.x) as i8,
        }
    }

    #[inline]
    pub fn diagonal(self) -> Point {
        Point::new(self.down.into(), self.right.into())
    }

    /// The direction of the face, and the one at a right angle to it.
    pub fn axes(self) -> [Point; 2] {
        let Point { y, x } = self.diagonal();
        let axes = [Point::new(y, 0), Point::new(0, x)];
        if self.compare(axes[0], axes[1]).is_lt() { axes } else { [axes[1], axes[0]] }
    }

    #[inline]
    pub fn compare(self, one: Point, other: Point) -> Ordering {
        0.cmp(&(i64::from(self.turn) * one.cross(other)))
    }

    /// The direction nearest to the face.
    pub fn first(self, directions: impl Iterator<Item = Point>) -> Option<Point> {
        directions.min_by(|&one, &other| self.compare(one, other))
    }
}
