//! The terms in which the user gives and reads places and lengths.

use std::f64::consts::{PI, TAU};
use std::fmt;

use leewave::{Cell, Coordinates, Grid, Path, Shape, Wrap};
use leewave_draw::Scene;
use leewave_formats::World;
use serde::{Serialize, Serializer};

/// Whether places and lengths are in cells or in the world, and whether a cell has a layer.
#[derive(Clone, Copy)]
pub struct Units {
    world: Option<World>,
    pub shape: Shape,
    wrap: Option<Wrap>,
}

/// A cell as it is printed, in text or in JSON.
#[derive(Clone, Copy)]
pub struct Printed(pub Coordinates);

impl fmt::Display for Printed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Printed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

/// An end or a turn of a path, and the way that the walker faces there.
#[derive(Clone, Copy)]
pub struct Pose {
    /// Row and column, with halves at the corners of cells.
    pub point: [f64; 2],
    /// In radians anticlockwise from the x axis, above -π and up to π. A path without a move has
    /// none.
    pub yaw: Option<f64>,
}

impl Units {
    pub fn new(grid: &Grid, world: Option<World>) -> Self {
        Self { world, shape: *grid.shape(), wrap: grid.wrap() }
    }

    /// Those of a plain grid that has not been made yet.
    pub fn of_size(rows: usize, cols: usize) -> Self {
        Self { world: None, shape: Shape::flat(rows, cols), wrap: None }
    }

    pub fn has_layers(self) -> bool {
        self.shape.dimensions().len() == 3
    }

    pub fn coordinates(self, cell: Cell) -> Printed {
        Printed(self.shape.coordinates(cell))
    }

    /// The names of a cell's columns in a CSV file, each after `prefix`.
    pub fn columns(self, prefix: &str) -> String {
        let layer = if self.has_layers() { format!("{prefix}layer,") } else { String::new() };
        format!("{layer}{prefix}row,{prefix}col")
    }

    pub fn world(&self) -> Option<&World> {
        self.world.as_ref()
    }

    /// A length in cells.
    pub fn length(self, given: f64) -> f64 {
        self.world.map_or(given, |world| world.to_cells(given))
    }

    /// A cost in the user's unit of length.
    pub fn scaled(self, cost: f64) -> f64 {
        self.world.map_or(cost, |world| cost * world.resolution)
    }

    /// A scene whose values are written in the user's unit of length.
    pub fn label(self, scene: Scene) -> Scene {
        self.world.map_or(scene, |world| scene.in_metres(world.resolution))
    }

    /// The length on the ground, whatever the moves and turns cost.
    pub fn length_of(self, path: &Path) -> f64 {
        let (count, point) = polyline(path);
        let runs = (1..count).map(|at| self.offset(point(at - 1), point(at)));
        runs.fold(0.0, |length, (right, up)| length + right.hypot(up))
    }

    /// Each waypoint faces the next, and the last keeps the yaw that it arrived with.
    pub fn poses(self, path: &Path) -> impl Iterator<Item = Pose> {
        let (count, point) = polyline(path);
        let yaw = move |run: usize| {
            let (right, up) = self.offset(point(run), point(run + 1));
            let yaw = up.atan2(right) + self.world.map_or(0.0, |world| world.yaw);
            PI - (PI - yaw).rem_euclid(TAU)
        };
        (0..count).map(move |at| {
            let run = count.checked_sub(2).map(|last| at.min(last));
            Pose { point: point(at), yaw: run.map(yaw) }
        })
    }

    /// How far right and up one point is of another, in the world's unit.
    fn offset(self, from: [f64; 2], to: [f64; 2]) -> (f64, f64) {
        let (mut right, mut up) = (to[1] - from[1], from[0] - to[0]);
        let Some(world) = self.world else { return (right, up) };
        // A path has waypoints on both sides of a seam, so only that move goes from edge to edge.
        let across = |apart: f64, side: usize| match apart.abs() == side as f64 - 1.0 && side > 2 {
            true => -apart.signum(),
            false => apart,
        };
        if matches!(self.wrap, Some(Wrap::Cols | Wrap::Both)) {
            right = across(right, world.cols);
        }
        if matches!(self.wrap, Some(Wrap::Rows | Wrap::Both)) {
            up = across(up, world.rows);
        }
        (right * world.resolution, if world.south_up { -up } else { up } * world.resolution_y)
    }
}

pub fn centre(cell: Cell) -> [f64; 2] {
    [cell.row as f64, cell.col as f64]
}

/// How many ends and turns a path of lines or of moves has, and each by its number. A list of them
/// could be too long for the memory that is left.
fn polyline(path: &Path) -> (usize, impl Fn(usize) -> [f64; 2] + Copy) {
    let (points, waypoints) = (path.points(), path.waypoints());
    let point = move |at: usize| points.map_or_else(|| centre(waypoints[at]), |points| points[at]);
    (points.map_or(waypoints.len(), <[_]>::len), point)
}
