//! Affine transforms, which line up two rasters by their frames.

use crate::world::World;

/// x and y, each as so much a column, so much a row, and a constant. Cells span whole numbers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Affine(pub [[f64; 3]; 2]);

impl From<World> for Affine {
    fn from(world: World) -> Self {
        let ((x, y), (sin, cos)) = (world.point(0.0, world.rows as f64), world.yaw.sin_cos());
        let (width, height) = (world.resolution, world.resolution_y);
        Self([[width * cos, height * sin, x], [width * sin, -height * cos, y]])
    }
}

impl Affine {
    pub const IDENTITY: Self = Self([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]);

    pub fn apply(self, col: f64, row: f64) -> [f64; 2] {
        self.0.map(|axis| axis[0] * col + axis[1] * row + axis[2])
    }

    /// The transform from this frame's columns and rows to those of `other`.
    pub fn onto(self, other: Self) -> Self {
        let ([[a, b, left], [c, d, top]], [mut x, mut y]) = (other.0, self.0);
        (x[2], y[2]) = (x[2] - left, y[2] - top);
        let solve = |of_x: f64, of_y: f64| {
            [0, 1, 2].map(|at| (of_x * x[at] + of_y * y[at]) / (a * d - b * c))
        };
        Self([solve(d, -b), solve(-c, a)])
    }
}
