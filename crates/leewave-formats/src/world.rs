//! Points in the world, and cells.

use std::f64::consts::{PI, TAU};

use leewave::{Cell, Grid, Wrap};

use crate::error::{Result, refuse};
use crate::number::brief;
use crate::projection::Projection;

/// The WGS 84 ellipsoid: the equator's radius in metres, and the square of its eccentricity.
const RADIUS: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 0.006_694_379_990_141_317;

/// In metres.
pub(crate) const FOOT: f64 = 0.3048;
pub(crate) const SURVEY_FOOT: f64 = 1200.0 / 3937.0;

/// The unit of a map's x and y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    /// Metres.
    Metres,
    /// Degrees of longitude and latitude.
    Degrees,
    /// Another length, such as the foot.
    Other {
        /// The metres in one of it.
        metres: f64,
    },
}

impl Unit {
    /// "metres", "degrees", "feet" or "units".
    pub fn name(self) -> &'static str {
        match self {
            Self::Metres => "metres",
            Self::Degrees => "degrees",
            Self::Other { metres } if (metres - FOOT).abs() < 1e-5 => "feet",
            Self::Other { .. } => "units",
        }
    }

    pub(crate) fn of_length(metres: f64) -> Option<Self> {
        let unit = if metres == 1.0 { Self::Metres } else { Self::Other { metres } };
        (metres > 0.0 && metres.is_finite()).then_some(unit)
    }
}

/// Where a map lies in the world. Its y axis points up, against the rows unless it is `south_up`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct World {
    /// The side of a cell; if cells are not square, their width.
    pub resolution: f64,
    /// The height of a cell.
    pub resolution_y: f64,
    /// The x and y of the outer corner of the last row's first cell; if `south_up`, of the first row's.
    pub origin: (f64, f64),
    /// The map's turn about its origin in radians, anticlockwise.
    pub yaw: f64,
    /// The map's rows.
    pub rows: usize,
    /// The map's columns.
    pub cols: usize,
    /// The unit of x and y. A raster has none if its system does not tell, or if it has no system
    /// and could be in degrees.
    pub unit: Option<Unit>,
    /// Whether y grows with the rows, as in a raster whose first row is the southmost.
    pub south_up: bool,
    /// Whether a point on the edge between two rows is in the later one, as in GDAL. If not, it is
    /// in the one above, as in ROS.
    pub is_raster: bool,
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
        Ok(Self {
            resolution,
            resolution_y: resolution,
            origin: (x, y),
            yaw,
            rows,
            cols,
            unit: Some(Unit::Metres),
            south_up: false,
            is_raster: false,
        })
    }

    /// The same frame with cells of another height.
    ///
    /// # Errors
    /// If the height is not above 0.
    pub fn with_resolution_y(self, resolution_y: f64) -> Result<Self> {
        if !(resolution_y > 0.0 && resolution_y.is_finite()) {
            refuse!("a cell's height is {}; give a number above 0", brief(resolution_y));
        }
        Ok(Self { resolution_y, ..self })
    }

    /// The same frame as that of a raster in this system.
    pub(crate) fn in_system(self, projection: &Projection) -> Self {
        let could_be_degrees = self.resolution.max(self.resolution_y) < 1.0 && self.is_on_globe();
        let is_metric = !could_be_degrees && !projection.is_stated();
        let unit = projection.unit().or(is_metric.then_some(Unit::Metres));
        Self { unit, is_raster: true, ..self }
    }

    /// Whether its corners are within a cell of the range of longitudes and latitudes.
    pub(crate) fn is_on_globe(&self) -> bool {
        let slack = self.resolution.max(self.resolution_y);
        [self.origin, self.point(self.cols as f64, self.rows as f64)]
            .iter()
            .all(|(x, y)| x.abs() <= 360.0 + slack && y.abs() <= 90.0 + slack)
    }

    /// The height and the width of the cells on the ground. In degrees, there is one of each for
    /// every row, in metres on the WGS 84 ellipsoid. Otherwise there is one, in the map's own unit.
    pub fn cell_sizes(&self) -> (Vec<f64>, Vec<f64>) {
        if self.unit != Some(Unit::Degrees) {
            return (vec![self.resolution_y], vec![self.resolution]);
        }
        let (sin, cos) = self.yaw.sin_cos();
        // A row that is centred on a pole counts by its half that is on the globe.
        let highest = 90.0 - (self.resolution_y / 4.0).clamp(1e-9, 45.0);
        let sizes = |row: usize| {
            let latitude = self.locate([row as f64, (self.cols as f64 - 1.0) / 2.0]).1;
            let latitude = latitude.clamp(-highest, highest).to_radians();
            let squeeze = 1.0 - ECCENTRICITY_SQUARED * latitude.sin().powi(2);
            let across = RADIUS / squeeze.sqrt();
            let (north, east) =
                (across * (1.0 - ECCENTRICITY_SQUARED) / squeeze, across * latitude.cos());
            (
                self.resolution_y.to_radians() * (north * cos).hypot(east * sin),
                self.resolution.to_radians() * (east * cos).hypot(north * sin),
            )
        };
        (0..self.rows).map(sizes).unzip()
    }

    /// The cell that holds a point. A point on an edge belongs to the later column, and to the row
    /// that [`is_raster`](Self::is_raster) says.
    ///
    /// # Errors
    /// If the point is off the map.
    pub fn cell(&self, x: f64, y: f64) -> Result<Cell> {
        let Some(cell) = self.find(x, y) else {
            let shown = |(x, y): (f64, f64)| {
                [x, y].map(|value| brief((value * 1e6).round() / 1e6)).join(",")
            };
            refuse!(
                "the point {x},{y} is outside the map, which runs from corner {} to corner {}; \
                 points are x,y in the map's own unit",
                shown(self.origin),
                shown(self.point(self.cols as f64, self.rows as f64))
            );
        };
        Ok(cell)
    }

    pub(crate) fn find(&self, x: f64, y: f64) -> Option<Cell> {
        let (sin, cos) = self.yaw.sin_cos();
        let (east, north) = (x - self.origin.0, y - self.origin.1);
        let right = snap((east * cos + north * sin) / self.resolution).floor();
        let up = snap((north * cos - east * sin) / self.resolution_y);
        let up = if self.is_raster && !self.south_up { up.ceil() - 1.0 } else { up.floor() };
        let row = if self.south_up { up } else { self.rows as f64 - 1.0 - up };
        ((0.0..self.cols as f64).contains(&right) && (0.0..self.rows as f64).contains(&up))
            .then(|| Cell::new(row as usize, right as usize))
    }

    /// The x and y of a cell's centre.
    pub fn centre(&self, cell: Cell) -> (f64, f64) {
        self.locate([cell.row as f64, cell.col as f64])
    }

    /// The x and y of one of a path's [`points`](leewave::Path::points).
    pub fn locate(&self, [row, col]: [f64; 2]) -> (f64, f64) {
        self.point(col + 0.5, if self.south_up { row + 0.5 } else { self.rows as f64 - row - 0.5 })
    }

    /// Gives the yaw of a straight run between two points of a path, on a grid that wraps so. It is
    /// in radians on the ground, anticlockwise from the x axis, above -π and up to π.
    pub fn yaw_of_runs(self, wrap: Option<Wrap>) -> impl Fn([f64; 2], [f64; 2]) -> f64 {
        let (heights, widths) = self.cell_sizes();
        // A path has waypoints on both sides of a seam, so only that move goes from edge to edge.
        let across = move |apart: f64, side: usize, axis: Wrap| {
            let wraps = wrap == Some(axis) || wrap == Some(Wrap::Both);
            if wraps && side > 2 && apart.abs() == side as f64 - 1.0 {
                -apart.signum()
            } else {
                apart
            }
        };
        move |from, to| {
            let right = across(to[1] - from[1], self.cols, Wrap::Cols);
            let up = across(from[0] - to[0], self.rows, Wrap::Rows);
            let up = if self.south_up { -up } else { up };
            let row = (from[0].midpoint(to[0]) as usize).min(heights.len() - 1);
            let yaw = (up * heights[row]).atan2(right * widths[row]) + self.yaw;
            PI - (PI - yaw).rem_euclid(TAU)
        }
    }

    /// A length in cells. Rounding is undone, so that 0.15 m at 0.05 m a cell is 3, not just under.
    pub fn to_cells(&self, metres: f64) -> f64 {
        snap(metres / self.resolution)
    }

    /// The point so many cells right of and above the origin.
    pub(crate) fn point(&self, right: f64, up: f64) -> (f64, f64) {
        let (sin, cos) = self.yaw.sin_cos();
        let (right, up) = (right * self.resolution, up * self.resolution_y);
        (self.origin.0 + right * cos - up * sin, self.origin.1 + right * sin + up * cos)
    }
}

fn snap(cells: f64) -> f64 {
    if (cells - cells.round()).abs() < 1e-9 { cells.round() } else { cells }
}

/// The size and place of a raster that is written. A `&Map` converts into its own.
#[derive(Clone, Debug)]
pub struct Frame {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub(crate) has_layers: bool,
    pub(crate) world: Option<World>,
    /// A frame that no [`World`] holds, such as a sheared one: x and y, each as so much a column, so
    /// much a row, and a constant.
    pub skewed: Option<[[f64; 3]; 2]>,
    pub(crate) projection: Projection,
    /// A GeoTIFF's description then says that its values are an approximation.
    pub is_approximate: bool,
}

impl Frame {
    /// The frame of a grid that lies there in the world, or nowhere.
    pub fn new(grid: &Grid, world: Option<World>, projection: Projection) -> Self {
        let has_layers = grid.layers().is_some();
        let (rows, cols) = (grid.rows(), grid.cols());
        Self { rows, cols, has_layers, world, skewed: None, projection, is_approximate: false }
    }
}
