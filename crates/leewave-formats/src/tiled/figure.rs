//! The points that an object covers.

use super::document::{Pair, Shape};
use crate::affine::Affine;

/// An object as it is drawn. Its lengths are its own, before it is turned and projected.
pub(super) struct Figure<'a> {
    pub shape: Option<&'a Shape>,
    /// The box round it.
    pub middle: Pair,
    pub size: Pair,
    /// The size of one cell.
    pub tile: Pair,
    /// Whether it faces the viewer, as tiles and text do.
    pub is_upright: bool,
    pub to_screen: Affine,
}

impl Figure<'_> {
    pub fn centre(&self) -> Pair {
        self.to_screen.apply(self.middle[0], self.middle[1])
    }

    pub fn is_large(&self) -> bool {
        (0..2).any(|axis| self.size[axis] > self.tile[axis])
    }

    /// A side counts as at least one cell, or a thin strip could slip between the centres.
    fn half(&self) -> Pair {
        [0, 1].map(|axis| self.size[axis].max(self.tile[axis]) / 2.0)
    }

    /// Those of its box, on the screen.
    pub fn corners(&self) -> [Pair; 4] {
        let ([x, y], [across, down]) = (self.middle, self.half());
        [(-across, -down), (across, -down), (across, down), (-across, down)]
            .map(|(right, below)| self.to_screen.apply(x + right, y + below))
    }

    /// Whether a point of the screen is inside. Its lower and right edges are, so that an object
    /// between two cells takes the later one, as its centre does.
    pub fn covers(&self, [x, y]: Pair) -> bool {
        let [x, y] = Affine::IDENTITY.onto(self.to_screen).apply(x - 1e-7, y - 1e-6);
        let (apart, half) = ([x - self.middle[0], y - self.middle[1]].map(f64::abs), self.half());
        match self.shape {
            Some(Shape::Polygon(points)) => {
                let sides = points.iter().zip(points.iter().cycle().skip(1));
                let crossed = sides.filter(|([ax, ay], [bx, by])| {
                    (*ay > y) != (*by > y) && x < ax + (y - ay) / (by - ay) * (bx - ax)
                });
                crossed.count() % 2 == 1
            }
            Some(Shape::Ellipse) => (apart[0] / half[0]).hypot(apart[1] / half[1]) < 1.0,
            Some(Shape::Capsule) => {
                let radius = half[0].min(half[1]);
                let [across, down] = [0, 1].map(|at| (apart[at] - half[at] + radius).max(0.0));
                across.hypot(down) < radius
            }
            _ => apart[0] < half[0] && apart[1] < half[1],
        }
    }
}
