//! One JSON object, written as it is produced so that its size costs no memory.

use std::io::{self, Write};

use leewave::{Cell, Grid, Outcome, Path};
use leewave_formats::Unit;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::problem::path_of;
use crate::units::{Pose, Units};

/// Writes one object on a line, with the keys that `fill` puts.
pub fn write_object<W: Write>(
    out: &mut W,
    fill: impl FnOnce(&mut Object<W>) -> io::Result<()>,
) -> io::Result<()> {
    let mut serializer = serde_json::Serializer::new(&mut *out);
    let mut object = Object(serializer.serialize_map(None)?);
    fill(&mut object)?;
    object.0.end()?;
    writeln!(out)
}

/// An object that is being written.
pub struct Object<'a, 'w, W: Write>(
    <&'a mut serde_json::Serializer<&'w mut W> as Serializer>::SerializeMap,
);

impl<W: Write> Object<'_, '_, W> {
    pub fn put(&mut self, key: &'static str, value: impl Serialize) -> io::Result<&mut Self> {
        self.0.serialize_entry(key, &value)?;
        Ok(self)
    }

    /// Exact answers lack the key.
    pub fn put_approximate(&mut self, is_approximate: bool) -> io::Result<&mut Self> {
        if is_approximate { self.put("approximate", true) } else { Ok(self) }
    }

    /// The keys that every answer about a path has.
    pub fn put_outcome(
        &mut self,
        outcome: &Outcome,
        grid: &Grid,
        units: Units,
    ) -> io::Result<&mut Self> {
        let (path, name) = (path_of(outcome), move |cell| units.coordinates(cell));
        self.put("status", outcome.status())?
            .put("reason", outcome.reason().map(|reason| reason.name()))?
            .put("cost", path.map(|path| Number(path.cost())))?
            .put("unit", units.measure.name)?
            .put_approximate(path.is_some_and(Path::is_approximate))?
            .put("steps", path.map(Path::steps))?
            .put("turns", path.map(Path::turns))?
            .put("path", path.map(|path| List(move || path.cells().map(name))))?
            .put(
                "waypoints",
                path.map(|path| List(move || path.waypoints().iter().copied().map(name))),
            )?;
        for (key, metres) in units.measure.in_metres(grid, path) {
            self.put(key, metres.map(tidy))?;
        }
        let Some(world) = units.world() else { return Ok(self) };
        let point = |cell| <[f64; 2]>::from(world.centre(cell)).map(tidy);
        let pose = |Pose { point, yaw }| {
            let (x, y) = world.locate(point);
            (tidy(x), tidy(y), yaw.map(tidy))
        };
        let [cells, poses] = match units.is_in(Unit::Metres) {
            true => ["path_m", "waypoints_m"],
            false => ["path_xy", "waypoints_xy"],
        };
        self.put(cells, path.map(|path| List(move || path.cells().map(point))))?
            .put(poses, path.map(|path| List(move || units.poses(path).map(pose))))
    }

    /// The polyline, or null without a path.
    pub fn put_points(&mut self, outcome: &Outcome, units: Units) -> io::Result<&mut Self> {
        let points = path_of(outcome).and_then(Path::points);
        self.put("points", points.map(|all| List(|| all.iter().map(|point| point.map(Number)))))?;
        let Some(world) = units.world() else { return Ok(self) };
        let place = |&point| <[f64; 2]>::from(world.locate(point)).map(tidy);
        let key = if units.is_in(Unit::Metres) { "points_m" } else { "points_xy" };
        self.put(key, points.map(|all| List(move || all.iter().map(place))))
    }
}

/// A list whose items are made while it is written.
pub struct List<F>(pub F);

impl<F: Fn() -> I, I: IntoIterator<Item: Serialize>> Serialize for List<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// A number that has no decimal point when it is whole.
pub struct Number(pub f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 as i64 {
            whole if whole as f64 == self.0 && whole != i64::MAX => serializer.serialize_i64(whole),
            _ => serializer.serialize_f64(self.0),
        }
    }
}

pub fn pair(cell: Cell) -> [usize; 2] {
    [cell.row, cell.col]
}

/// Rounds to the picometre, which drops the noise of the arithmetic and nothing else.
pub fn tidy(metres: f64) -> f64 {
    if metres.abs() < 1e3 { (metres * 1e12).round() / 1e12 } else { metres }
}
