//! Shadow casting: finds the corners visible from a point by following cones from row to row.
//!
//! ```text
//! for each run of free cells that the cone meets in the next row:
//!     narrow the cone to the rays that pass through the run
//!     report each corner of the run that narrowed it
//! ```
//!
//! A shortest path bends only at corners that it grazes, and those are the ones that narrow a cone.
//! Cones are open: a ray ends at the first corner that it grazes, and a path that goes straight on
//! is found from there. So the gap between two walls that touch diagonally lets no ray through.

use std::ops::Range;

use super::point::Point;
use super::runs::{all_free, run_end, run_start};
use crate::Cell;
use crate::error::Result;
use crate::util::bits::BitGrid;

/// The rays from a root strictly between two bounding rays, all unobstructed up to `depth`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cone {
    /// The bounding rays, as offsets mirrored to point down.
    left: Point,
    right: Point,
    /// How far the cone has come from the root, in half cells. Upward is negative.
    depth: i32,
}

/// Receives what a cone finds as it advances.
pub(crate) trait ConeVisitor {
    /// The cone crosses these columns of a row.
    fn row(&mut self, row: usize, cols: Range<usize>) -> Result<()>;

    /// A ray grazes this point. It is an outer corner, unless the wall continues beyond it.
    fn grazes(&mut self, point: Point) -> Result<()>;

    /// This cone remains to be followed.
    fn cone(&mut self, cone: Cone) -> Result<()>;
}

impl Cone {
    /// Starts a cone at `root` and takes it through one row, up (-1) or down (1). From a cell's
    /// centre it spans both sides (`side` 0); from a corner only the left (-1) or the right (1).
    pub fn open(
        free: &BitGrid,
        root: Point,
        Point { y: down, x: side }: Point,
        visitor: &mut impl ConeVisitor,
    ) -> Result<()> {
        let Cell { row, col } = root.cell_toward(Point::new(down, side));
        let first = if side > 0 { col } else { run_start(free, row, col) };
        let end = if side < 0 { col + 1 } else { run_end(free, row, col..free.cols(), true) };
        visitor.row(row, first..end)?;
        let depth = 2 - (root.y & 1);
        let [left, right] = [first, end].map(|col| Point::new(depth, 2 * col as i32 - root.x));
        for ray in [left, right] {
            if ray.x != 0 {
                visitor.grazes(root.moved(depth * down, ray.x))?;
            }
        }
        visitor.cone(Self { left, right, depth: depth * down })
    }

    /// Follows the cone until it splits or ends, for at most `rows` rows. Returns how many it took.
    #[inline]
    pub fn advance(
        mut self,
        free: &BitGrid,
        root: Point,
        rows: usize,
        visitor: &mut impl ConeVisitor,
    ) -> Result<usize> {
        let down = self.depth.signum();
        for taken in 1..=rows {
            let row = root.moved(self.depth + down, 0).cell().row;
            if row >= free.rows() {
                return Ok(taken);
            }
            let cols = self.columns(root, free.cols());
            if cols.is_empty() {
                return Ok(taken);
            }
            visitor.row(row, cols.clone())?;
            if all_free(free, row, cols.start, cols.end) {
                self.depth += 2 * down;
                continue;
            }
            let (mut end, mut last, mut splits) = (cols.start, None, false);
            loop {
                let first = run_end(free, row, end..cols.end, false);
                if first == cols.end {
                    break;
                }
                end = run_end(free, row, first..cols.end, true);
                if let Some(cone) = self.through(root, first..end, visitor)?
                    && let Some(other) = last.replace(cone)
                {
                    visitor.cone(other)?;
                    splits = true;
                }
            }
            match last {
                Some(cone) if splits => return visitor.cone(cone).map(|()| taken),
                Some(cone) => self = cone,
                None => return Ok(taken),
            }
        }
        visitor.cone(self).map(|()| rows)
    }

    /// The columns that the cone touches in its next row.
    #[inline]
    fn columns(self, root: Point, cols: usize) -> Range<usize> {
        let near = i64::from(self.depth.abs());
        let column = |ray: Point, outward: bool, round_up: bool| {
            let depth = near + if outward { 2 } else { 0 };
            let per = 2 * i64::from(ray.y);
            let x = i64::from(root.x) * i64::from(ray.y) + i64::from(ray.x) * depth;
            let x = x.max(0) + if round_up { per - 1 } else { 0 };
            (x as u64 / per as u64).min(cols as u64) as usize
        };
        column(self.left, self.left.x < 0, false)..column(self.right, self.right.x > 0, true)
    }

    /// The part of the cone that passes through a run of free cells in its next row.
    #[inline]
    fn through(
        self,
        root: Point,
        run: Range<usize>,
        visitor: &mut impl ConeVisitor,
    ) -> Result<Option<Self>> {
        let (near, down) = (self.depth.abs(), self.depth.signum());
        let (first, end) = (2 * run.start as i32 - root.x, 2 * run.end as i32 - root.x);
        // Whether a wall's near or far corner casts its shadow depends on its side of the root.
        let left = Point::new(if first > 0 { near } else { near + 2 }, first);
        let right = Point::new(if end < 0 { near } else { near + 2 }, end);
        let is_left_of = |one: Point, other: Point| one.cross(other) > 0;
        let (is_gap, not_past_right, not_past_left) =
            (is_left_of(left, right), is_left_of(left, self.right), is_left_of(self.left, right));
        let mut cone = Self { depth: self.depth + 2 * down, ..self };
        // A far corner is visible only through the gap.
        if is_left_of(self.left, left) {
            cone.left = left;
            if not_past_right && (is_gap || left.y == near) {
                visitor.grazes(root.moved(left.y * down, left.x))?;
            }
        }
        if is_left_of(right, self.right) {
            cone.right = right;
            if not_past_left && (is_gap || right.y == near) {
                visitor.grazes(root.moved(right.y * down, right.x))?;
            }
        }
        Ok((is_gap && not_past_right && not_past_left).then_some(cone))
    }

    /// The part of the cone whose rays have a cross product of this `sign` with `ray`.
    pub fn beside(mut self, ray: Point, sign: i32) -> Option<Self> {
        let down = self.depth.signum();
        let ray = Point::new(ray.y * down, ray.x);
        if sign == down && self.left.cross(ray) > 0 {
            self.left = ray;
        } else if sign != down && ray.cross(self.right) > 0 {
            self.right = ray;
        }
        (self.left.cross(self.right) > 0).then_some(self)
    }

    /// The bounding rays, as offsets from the root.
    #[inline]
    pub fn rays(self) -> [Point; 2] {
        [self.left, self.right].map(|ray| Point::new(ray.y * self.depth.signum(), ray.x))
    }

    /// The cone's far edge, as offsets from the root: its y, and the x of both ends.
    #[inline]
    pub fn interval(self) -> (f64, [f64; 2]) {
        let depth = f64::from(self.depth);
        let x = |ray: Point| f64::from(ray.x) * depth.abs() / f64::from(ray.y);
        (depth, [x(self.left), x(self.right)])
    }
}
