//! The edges of the visibility graph.

use super::corners::{Numbering, wall_at};
use super::point::Point;
use crate::util::bits::BitGrid;

/// Names a fan: twice its corner's number, plus one if it opens downward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FanId(pub(super) u32);

impl FanId {
    #[inline]
    pub(super) fn new(corner: u32, opens_down: bool) -> Self {
        Self(2 * corner + u32::from(opens_down))
    }

    pub(super) fn opens_down(self) -> bool {
        self.0 % 2 == 1
    }

    #[inline]
    pub fn corner(self) -> usize {
        self.0 as usize / 2
    }
}

/// A clear line that grazes a corner at its far end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub offset: Point,
    /// The fan in which a path along this edge continues.
    pub next: FanId,
}

impl Edge {
    /// The edge from `root` to a point that it grazes, if that is a corner.
    #[inline]
    pub(super) fn to(free: &BitGrid, numbers: &Numbering, root: Point, end: Point) -> Option<Self> {
        let (wall, offset) = (wall_at(free, end)?, end - root);
        let down = if offset.y == 0 { (offset.x > 0) != (wall.x == wall.y) } else { offset.y > 0 };
        Some(Self { offset, next: FanId::new(numbers.of(end), down) })
    }
}
