//! The terms in which the user gives and reads places and lengths.

use std::fmt;

use leewave::{Cell, Coordinates, Grid, Path, Shape, Wrap};
use leewave_draw::Scene;
use leewave_formats::{Map, Unit, World};
use serde::{Serialize, Serializer};

use crate::measure::Measure;

/// Whether places and lengths are in cells or in the world, and whether a cell has a layer.
#[derive(Clone, Copy)]
pub struct Units {
    world: Option<World>,
    pub measure: Measure,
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
    pub fn in_cells(grid: &Grid) -> Self {
        Self { world: None, measure: Measure::CELLS, shape: *grid.shape(), wrap: grid.wrap() }
    }

    /// `in_world` makes places x and y.
    pub fn of_map(map: &Map, in_world: bool) -> Self {
        let (world, measure) = (map.world.filter(|_| in_world), Measure::of(map, in_world));
        Self { world, measure, ..Self::in_cells(&map.grid) }
    }

    /// Those of a plain grid that has not been made yet.
    pub fn of_size(rows: usize, cols: usize) -> Self {
        Self { world: None, measure: Measure::CELLS, shape: Shape::flat(rows, cols), wrap: None }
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

    pub fn is_in(self, unit: Unit) -> bool {
        self.world.is_some_and(|world| world.unit == Some(unit))
    }

    /// A scene whose costs are written with their unit.
    pub fn label(self, scene: Scene) -> Scene {
        scene.in_unit(self.measure.cost_symbol().trim_start())
    }

    /// Each waypoint faces the next, and the last keeps the yaw that it arrived with.
    pub fn poses(self, path: &Path) -> impl Iterator<Item = Pose> {
        let (count, point) = polyline(path);
        let yaw = self.world.map(|world| world.yaw_of_runs(self.wrap));
        (0..count).map(move |at| {
            let run = count.checked_sub(2).map(|last| at.min(last));
            let yaw = run.zip(yaw.as_ref()).map(|(run, yaw)| yaw(point(run), point(run + 1)));
            Pose { point: point(at), yaw }
        })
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
