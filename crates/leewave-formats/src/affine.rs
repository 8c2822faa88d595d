//! Affine transforms, which line up two rasters by their frames.

use crate::world::World;

/// x and y, each as so much a column, so much a row, and a constant. Cells span whole numbers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Affine(pub [[f64; 3]; 2]);

impl From<World> for Affine {
    fn from(world: World) -> Self {
        let (top, height) = match world.south_up {
            true => (0.0, -world.resolution_y),
            false => (world.rows as f64, world.resolution_y),
        };
        let ((x, y), (sin, cos)) = (world.point(0.0, top), world.yaw.sin_cos());
        let width = world.resolution;
        // Undo the rounding of the way from a file's first corner to the origin and back, and of π.
        let [sin, cos] = [sin, cos].map(|part| if part.abs() < 1e-15 { 0.0 } else { part });
        let error = (y.abs() + (top * height).abs()) * f64::EPSILON;
        let short = format!("{y:.11e}").parse().unwrap_or(y);
        let y = if (short - y).abs() <= error { short } else { y };
        Self([[width * cos, height * sin, x], [width * sin, -height * cos, y]])
    }
}

impl Affine {
    pub const IDENTITY: Self = Self([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]);

    pub fn apply(self, col: f64, row: f64) -> [f64; 2] {
        self.0.map(|axis| axis[0] * col + axis[1] * row + axis[2])
    }

    /// The same frame for so many cells, unless it is sheared or has no area.
    pub fn world(self, rows: usize, cols: usize) -> Option<World> {
        let [x, y] = self.0;
        let (width, height, yaw) = (x[0].hypot(y[0]), x[1].hypot(y[1]), y[0].atan2(x[0]) + 0.0);
        let upright = (x[1] * yaw.sin() - y[1] * yaw.cos()) / height;
        let south_up = upright < 0.0;
        let [left, bottom] = self.apply(0.0, if south_up { 0.0 } else { rows as f64 });
        let world = World::new(rows, cols, width, [left, bottom, yaw]).ok()?;
        let world = World { south_up, ..world.with_resolution_y(height).ok()? };
        (upright.abs() > 1.0 - 1e-12).then_some(world)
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
