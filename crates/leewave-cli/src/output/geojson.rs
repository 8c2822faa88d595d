//! Paths as GeoJSON: x and y in the map's frame, or else the column, the row and any layer.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use leewave::{Cell, Grid, Path, Wrap};
use leewave_formats::{Map, Projection, World};
use serde_json::{Value, json};

use super::Output;
use super::json::{Number, tidy};
use crate::measure::Measure;
use crate::units::centre;

/// Longitude and latitude on WGS 84, which GeoJSON is in unless it names another system.
const WGS_84: u32 = 4326;

/// A row and a column.
type Point = [f64; 2];

/// A collection of features that is being written.
pub struct Lines<'a> {
    grid: &'a Grid,
    world: Option<World>,
    code: Option<u32>,
    measure: Measure,
    is_empty: bool,
}

impl<'a> Lines<'a> {
    /// For paths on `grid`, which is the map's if there is one.
    pub fn new(
        grid: &'a Grid,
        map: Option<&Map>,
        measure: Measure,
        output: &mut Output,
    ) -> Result<Self> {
        let (world, code) = map.map_or((None, None), |map| (map.world, map.projection.epsg()));
        if map.is_some_and(|map| map.projection != Projection::default()) {
            ensure!(
                world.is_some(),
                "a .geojson needs the map's frame, which this one lacks or has sheared; write a .csv"
            );
            if code.is_none() {
                output.note(
                    "the map's system has no EPSG code to put in a .geojson; assign it in the GIS",
                );
            }
        }
        Ok(Self { grid, world, code, measure, is_empty: true })
    }

    pub fn begin(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, r#"{{"type":"FeatureCollection","#)?;
        if let Some(code) = self.code.filter(|&code| code != WGS_84) {
            let name = format!("urn:ogc:def:crs:EPSG::{code}");
            write!(out, r#""crs":{{"type":"name","properties":{{"name":"{name}"}}}},"#)?;
        }
        write!(out, r#""features":["#)
    }

    /// Adds the path's figures to `properties`. With no path, those and the geometry are null.
    pub fn add(
        &mut self,
        out: &mut dyn Write,
        path: Option<&Path>,
        mut properties: Value,
    ) -> io::Result<()> {
        let (grid, measure) = (self.grid, self.measure);
        // Costs keep their decimal point, so that a GIS gives the column one type in every file.
        properties["cost"] = path.map(Path::cost).into();
        properties["length"] = path.map(|path| tidy(grid.length_of(path))).into();
        properties["unit"] = measure.name.into();
        if path.is_some_and(Path::is_approximate) {
            properties["approximate"] = true.into();
        }
        properties["steps"] = path.map(Path::steps).into();
        properties["turns"] = path.map(Path::turns).into();
        for (key, metres) in measure.in_metres(grid, path) {
            properties[key] = metres.map(tidy).into();
        }
        let comma = if std::mem::take(&mut self.is_empty) { "" } else { "," };
        write!(out, "{comma}\n{{\"type\":\"Feature\",\"properties\":{properties},\"geometry\":")?;
        match path {
            Some(path) => self.geometry(out, path)?,
            None => write!(out, "null")?,
        }
        write!(out, "}}")
    }

    pub fn end(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "\n]}}")
    }

    /// A line is cut where it crosses a wrapped edge, or it would be drawn across the map.
    fn geometry(&self, out: &mut dyn Write, path: &Path) -> io::Result<()> {
        let moves = || path.cells().zip(path.cells().skip(1));
        let is_cut = moves().any(|(from, to)| self.crossing(from, to).is_some());
        let (kind, open, close) = if is_cut { ("Multi", "[[", "]]") } else { ("", "[", "]") };
        write!(out, r#"{{"type":"{kind}LineString","coordinates":{open}"#)?;
        let mut put = |before: &str, point: Point| write!(out, "{before}{}", self.position(point));
        put("", centre(path.start()))?;
        if path.steps() == 0 {
            // A line needs two positions.
            put(",", centre(path.end()))?;
        } else if let Some(points) = path.points() {
            points[1..].iter().try_for_each(|&point| put(",", point))?;
        } else {
            let mut waypoints = path.waypoints()[1..].iter().peekable();
            for (from, to) in moves() {
                if let Some([leaves, enters]) = self.crossing(from, to) {
                    put(",", leaves)?;
                    put("],[", enters)?;
                }
                // A straight run of hexagons zigzags in rows and columns.
                if waypoints.next_if_eq(&&to).is_some() || self.grid.hex().is_some() {
                    put(",", centre(to))?;
                }
            }
        }
        write!(out, "{close}}}")
    }

    /// Where a move leaves the map and where it enters again, if its short way is over a wrapped edge.
    fn crossing(&self, from: Cell, to: Cell) -> Option<[Point; 2]> {
        let (wrap, from, to) = (self.grid.wrap()?, centre(from), centre(to));
        let sides =
            [(self.grid.rows(), wrap != Wrap::Cols), (self.grid.cols(), wrap != Wrap::Rows)];
        let (mut laps, mut share) = ([0.0; 2], f64::INFINITY);
        for (axis, (side, wraps)) in sides.into_iter().enumerate() {
            let (side, by) = (side as f64, to[axis] - from[axis]);
            if wraps && by.abs() > side / 2.0 {
                laps[axis] = side * by.signum();
                let edge = if by > 0.0 { -0.5 } else { side - 0.5 };
                share = share.min((edge - from[axis]) / (by - laps[axis]));
            }
        }
        let leaves = [0, 1].map(|axis| from[axis] + share * (to[axis] - laps[axis] - from[axis]));
        share.is_finite().then_some([leaves, [0, 1].map(|axis| leaves[axis] + laps[axis])])
    }

    fn position(&self, point @ [row, col]: Point) -> Value {
        match (self.world, self.grid.layers()) {
            (Some(world), _) => json!(<[f64; 2]>::from(world.locate(point)).map(tidy)),
            (None, Some(layers)) => {
                let [layer, row, col] = layers.voxel(Cell::new(row as usize, col as usize));
                json!([col, row, layer])
            }
            (None, None) => json!([col, row].map(Number)),
        }
    }
}
