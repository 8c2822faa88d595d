//! Files of points, and the cells that they name.

mod columns;
mod geojson;

use std::path::{Path, PathBuf};

use leewave::{Cell, Grid, say};

use crate::decode;
use crate::error::{Error, Result, quoted, refuse, setting};
use crate::projection::Projection;
use crate::world::{Unit, World};

/// The points of a file, from [`Reader::read_points`](crate::Reader::read_points). There is at least
/// one.
///
/// ```
/// # use leewave_formats::Reader;
/// let reader = Reader::new().file("huts.csv", &b"name,row,col\nhut,1,2\n"[..]);
/// let (map, huts) = (reader.parse(b"S.#\n...\n")?, reader.read_points("huts.csv")?);
/// let cells = huts.cells(&map.grid, map.world.as_ref(), &map.projection)?;
/// assert_eq!((cells[0].col, huts.names().next()), (2, Some(Some("hut"))));
/// # Ok::<(), leewave_formats::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Points {
    file: PathBuf,
    axes: Axes,
    list: Vec<Point>,
}

/// What the two numbers of a point are.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Axes {
    RowCol,
    /// In the map's own frame.
    Xy,
    LonLat,
    /// GeoJSON that names no system. The standard says degrees, but many files use their map's frame.
    Unstated,
    Epsg(u32),
}

#[derive(Clone, Debug)]
struct Point {
    pair: [f64; 2],
    layer: Option<usize>,
    name: Option<String>,
    line: Option<usize>,
}

/// The code of longitude and latitude on WGS 84.
const WGS_84: u32 = 4326;

const CURE: &str =
    "nothing is reprojected, so save the points in the map's system, as ogr2ogr -t_srs does";

impl Points {
    pub(crate) fn read(content: Vec<u8>, file: &Path, encoding: Option<&str>) -> Result<Self> {
        let text = decode::text(&content, encoding)?;
        let is_named_so = file.extension().is_some_and(|end| end.eq_ignore_ascii_case("geojson"));
        let (axes, list) = match is_named_so || text.trim_start().starts_with('{') {
            true => geojson::read(&text)?,
            false => columns::read(content, encoding)?,
        };
        if list.is_empty() {
            refuse!("the file has no point");
        }
        Ok(Self { file: file.to_owned(), axes, list })
    }

    /// Each point's `name`, if it has one.
    pub fn names(&self) -> impl Iterator<Item = Option<&str>> {
        self.list.iter().map(|point| point.name.as_deref())
    }

    /// The cells that can be told before the map is read, for [`Reader::marks`](crate::Reader::marks).
    pub fn plain_cells(&self) -> Vec<Cell> {
        let plain = self.list.iter().filter(|it| self.axes == Axes::RowCol && it.layer.is_none());
        plain.map(|point| Cell::from(point.pair.map(|number| number as usize))).collect()
    }

    /// Each point's cell, on a grid that lies there in the world, or nowhere.
    ///
    /// # Errors
    /// If a point is off the map, or the file is in another coordinate system.
    pub fn cells(
        &self,
        grid: &Grid,
        world: Option<&World>,
        projection: &Projection,
    ) -> Result<Vec<Cell>> {
        let world = self.frame(world, projection).map_err(|error| error.in_file(&self.file))?;
        let cell = |(at, point): (usize, &Point)| {
            point.cell(grid, world).map_err(|error| {
                let label = point.name.as_deref().map_or(format!("point {}", at + 1), quoted);
                let error = match point.line {
                    Some(line) => error.on_line(line),
                    None => Error::invalid(say!["{label}: ", error.message().clone()]),
                };
                error.in_file(&self.file)
            })
        };
        self.list.iter().enumerate().map(cell).collect()
    }

    /// The frame that the points are in, or none if they are cells.
    fn frame<'a>(
        &self,
        world: Option<&'a World>,
        projection: &Projection,
    ) -> Result<Option<&'a World>> {
        if self.axes == Axes::RowCol {
            return Ok(None);
        }
        let Some(world) = world else {
            refuse!("the points are in the world, but the map has no frame; give a CSV of row,col");
        };
        let (code, has_system) = (projection.epsg(), projection.is_stated());
        let length = world.unit.filter(|&unit| unit != Unit::Degrees).map(Unit::name);
        let own = code.map_or(length.unwrap_or_default().to_owned(), |code| format!("EPSG:{code}"));
        let could_be_degrees =
            |point: &Point| point.pair[0].abs() <= 360.0 && point.pair[1].abs() <= 90.0;
        let is_in_degrees = match self.axes {
            Axes::Epsg(its) if code.is_some_and(|code| code != its) => {
                refuse!("the points are in EPSG:{its}, but the map is in {own}; {CURE}")
            }
            Axes::LonLat | Axes::Epsg(WGS_84) => true,
            Axes::Unstated => has_system && self.list.iter().all(could_be_degrees),
            _ => false,
        };
        match length {
            Some(_) if is_in_degrees && world.is_raster && !has_system => refuse!(say![
                "the points are longitude and latitude, but the map's frame is taken as {own}; give ",
                setting("frame_unit").with("degrees"),
                " if that is wrong, or else x,y in the frame"
            ]),
            Some(_) if is_in_degrees => {
                refuse!("the points are longitude and latitude, but the map is in {own}; {CURE}")
            }
            _ => Ok(Some(world)),
        }
    }
}

impl Point {
    fn cell(&self, grid: &Grid, world: Option<&World>) -> Result<Cell> {
        if let Some(world) = world {
            let [x, y] = self.pair;
            // Longitudes run from -180 or from 0.
            let laps =
                if world.unit == Some(Unit::Degrees) { &[0.0, 360.0, -360.0][..] } else { &[] };
            let found = laps.iter().find_map(|lap| world.find(x + lap, y));
            return found.map_or_else(|| world.cell(x, y), Ok);
        }
        let (shape, [row, col]) = (grid.shape(), self.pair.map(|number| number as usize));
        match (grid.layers(), self.layer) {
            (None, None) => Ok(shape.locate(Cell::new(row, col))?),
            (Some(_), Some(layer)) => Ok(shape.locate([layer, row, col])?),
            (Some(_), None) => refuse!("the map has layers; add the column layer"),
            (None, Some(_)) => refuse!("the map has no layers; leave out the column layer"),
        }
    }
}
