//! The goals of a search, and lower bounds on the distance to them. Lengths are in half cells.

use std::ops::Range;

use crate::Cell;
use crate::grid::derived::visibility::{Area, Cone, Point};

/// Up to this many goals get their own distance estimates and line-of-sight tests.
const FEW: usize = 16;

#[derive(Clone, Copy)]
pub(super) enum Goals<'a> {
    Few(&'a [Cell]),
    /// Sorted goals and the bounding box of their centres. Cones from each corner find them.
    Many(&'a [Cell], Area),
}

impl<'a> Goals<'a> {
    /// `sorted` is not empty.
    pub fn new(sorted: &'a [Cell]) -> Self {
        if sorted.len() <= FEW {
            return Self::Few(sorted);
        }
        let mut area = Area::at(Point::centre(sorted[0]));
        sorted.iter().for_each(|&goal| area.include(Point::centre(goal)));
        Self::Many(sorted, area)
    }

    /// For `Many`, the goals in these columns of a row.
    #[inline]
    pub fn lit(self, row: usize, cols: Range<usize>) -> &'a [Cell] {
        let Self::Many(sorted, _) = self else { return &[] };
        let rest = &sorted[sorted.partition_point(|&goal| goal < Cell::new(row, cols.start))..];
        &rest[..rest.iter().take_while(|&&goal| goal < Cell::new(row, cols.end)).count()]
    }

    /// A lower bound on the distance from `point` to a goal.
    #[inline]
    pub fn estimate(self, point: Point) -> f64 {
        match self {
            Self::Few(&[goal]) => (Point::centre(goal) - point).length(),
            Self::Few(goals) => least(goals, |goal| (goal - point).length()),
            Self::Many(_, Area { min, max }) => {
                (Point::new(point.y.clamp(min.y, max.y), point.x.clamp(min.x, max.x)) - point)
                    .length()
            }
        }
    }

    /// A lower bound on the distance from `root` through the far edge of `cone` to a goal.
    #[inline]
    pub fn estimate_through(self, root: Point, cone: Cone) -> f64 {
        let (y, [left, right]) = cone.interval();
        match self {
            Self::Few(goals) => least(goals, |goal| {
                // As in Anya, a goal on the root's side of the edge is mirrored across it.
                let offset = goal - root;
                let (beyond, goal_x) = ((f64::from(offset.y) - y).abs(), f64::from(offset.x));
                let x = (goal_x * y.abs() / (y.abs() + beyond)).max(left).min(right);
                length(y, x) + length(beyond, goal_x - x)
            }),
            Self::Many(_, Area { min, max }) => {
                let (min, max) = (min - root, max - root);
                let gap = |low: f64, high: f64, min: i32, max: i32| {
                    (f64::from(min) - high).max(low - f64::from(max)).max(0.0)
                };
                length(y, gap(left, right, 0, 0))
                    + length(gap(y, y, min.y, max.y), gap(left, right, min.x, max.x))
            }
        }
    }
}

#[inline]
fn least(goals: &[Cell], distance: impl Fn(Point) -> f64) -> f64 {
    goals.iter().map(|&goal| distance(Point::centre(goal))).fold(f64::INFINITY, f64::min)
}

#[inline]
pub(super) fn length(y: f64, x: f64) -> f64 {
    (y * y + x * x).sqrt()
}
