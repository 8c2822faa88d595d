//! Metres and cells.

use leewave::Cell;

use crate::error::{Result, refuse};

/// Where a ROS map lies in the world. Its y axis points up, against the rows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct World {
    /// The side of a cell in metres.
    pub resolution: f64,
    /// The x and y of the outer corner of the bottom-left cell.
    pub origin: (f64, f64),
    /// The map's turn about its origin in radians, anticlockwise.
    pub yaw: f64,
    /// The map's rows.
    pub rows: usize,
    /// The map's columns.
    pub cols: usize,
}

impl World {
    /// The frame of a map of `rows` by `cols`, from the `resolution` and `origin` (x, y, yaw) of
    /// its YAML file.
    ///
    /// # Errors
    /// If the resolution is not above 0, or a number is not finite.
    pub fn new(rows: usize, cols: usize, resolution: f64, origin: [f64; 3]) -> Result<Self> {
        if !(resolution > 0.0 && resolution.is_finite()) {
            refuse!("resolution is {resolution}; give the metres of one cell, above 0");
        }
        if !origin.iter().all(|number| number.is_finite()) {
            refuse!("origin is {origin:?}; give finite numbers for x, y and yaw");
        }
        let [x, y, yaw] = origin;
        Ok(Self { resolution, origin: (x, y), yaw, rows, cols })
    }

    /// The cell that holds a point. A point on an edge belongs to the cell right of or above it.
    ///
    /// # Errors
    /// If the point is off the map.
    pub fn cell(&self, x: f64, y: f64) -> Result<Cell> {
        let (sin, cos) = self.yaw.sin_cos();
        let (east, north) = (x - self.origin.0, y - self.origin.1);
        let right = self.to_cells(east * cos + north * sin).floor();
        let up = self.to_cells(north * cos - east * sin).floor();
        if !((0.0..self.cols as f64).contains(&right) && (0.0..self.rows as f64).contains(&up)) {
            let (left, bottom) = self.origin;
            let (right, top) = self.point(self.cols as f64, self.rows as f64);
            refuse!(
                "the point {x},{y} is outside the map, which runs from corner {left:.3},{bottom:.3} \
                 to corner {right:.3},{top:.3}; points are x,y in metres"
            );
        }
        Ok(Cell::new(self.rows - 1 - up as usize, right as usize))
    }

    /// The x and y of a cell's centre.
    pub fn centre(&self, cell: Cell) -> (f64, f64) {
        self.point(cell.col as f64 + 0.5, self.rows as f64 - cell.row as f64 - 0.5)
    }

    /// A length in cells. Rounding is undone, so that 0.15 m at 0.05 m a cell is 3, not just under.
    pub fn to_cells(&self, metres: f64) -> f64 {
        let cells = metres / self.resolution;
        if (cells - cells.round()).abs() < 1e-9 { cells.round() } else { cells }
    }

    fn point(&self, right: f64, up: f64) -> (f64, f64) {
        let (sin, cos) = self.yaw.sin_cos();
        let (right, up) = (right * self.resolution, up * self.resolution);
        (self.origin.0 + right * cos - up * sin, self.origin.1 + right * sin + up * cos)
    }
}
