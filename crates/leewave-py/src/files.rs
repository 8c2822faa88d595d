//! The file readers.

use std::io::Cursor;
use std::path::PathBuf;

use leewave::{Cell, Spacing};
use leewave_formats::{Frame, Note, Projection, Queries, Reader, Unit};
use numpy::PyReadonlyArray2;
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::arrays::{Cells, Table, cell_table, collect, flat, pair, table, try_collect};
use crate::errors::{Failure, Pair, Result, as_keyword};
use crate::facts::Sizes;
use crate::grid::Grid;
use crate::nets::{PlainNet, plain};
use crate::puzzles::board_table;
use crate::saving;

/// What errors call content that came from no file.
const UNNAMED: &str = "the data";

#[derive(FromPyObject)]
pub(crate) enum Source {
    Content(PyBackedBytes),
    File(PathBuf),
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Settings {
    /// Those that the command has as flags.
    flags: Vec<Pair>,
    marks: Cells,
    masks: Vec<PathBuf>,
    heights: Option<PathBuf>,
    spacing: Option<Sizes>,
    /// The name of the map's file, if it came open.
    name: Option<PathBuf>,
}

/// The fields of Python's `World` after its shape.
type Placement = (f64, (f64, f64, f64), Option<f64>, Option<GivenUnit>, bool, bool);

/// Metres or degrees by name, and any other unit by the metres in it.
#[derive(FromPyObject, IntoPyObject)]
enum GivenUnit {
    Name(String),
    Metres(f64),
}

type GeoKeys = (Vec<u16>, Vec<f64>, String);

#[derive(IntoPyObject)]
pub(crate) struct Loaded<'py> {
    grid: Grid,
    format: &'static str,
    starts: Table<'py, i64>,
    goals: Table<'py, i64>,
    nets: Vec<PlainNet>,
    /// Why the map's own ends do not make a question, if they do not.
    no_ends: Option<String>,
    /// Where each run of cells in a closed margin starts and ends.
    outside: Vec<usize>,
    world: Option<Placement>,
    skewed: Option<[[f64; 3]; 2]>,
    /// That of its lengths, if its frame gave them.
    unit: Option<&'static str>,
    has_framed_heights: bool,
    has_unitless_heights: bool,
    projection: GeoKeys,
    notes: Vec<String>,
}

fn texts(notes: &[Note]) -> Vec<String> {
    notes.iter().map(|note| note.message().worded(as_keyword)).collect()
}

#[pyfunction]
pub(crate) fn read_map(py: Python<'_>, source: Source, settings: Settings) -> Result<Loaded<'_>> {
    let Settings { flags, marks, masks, heights, spacing, name } = settings;
    let lacks = |end: &str| flags.iter().all(|(name, _)| name != end);
    let reader = Reader::new().marks(marks).wants_ends(lacks("from"), lacks("to"));
    let spacing = spacing.map(|(dz, dy, dx)| Spacing { dz, dy, dx });
    let reader = spacing.into_iter().fold(reader, Reader::spacing);
    let mut reader = masks.into_iter().fold(reader, Reader::mask);
    for (name, value) in &flags {
        reader = reader.set(name, value.as_deref().unwrap_or_default())?;
    }
    let (mut has_framed_heights, mut has_unitless_heights) = (false, false);
    let map = py.detach(|| -> Result<_> {
        let mut map = match source {
            Source::Content(content) => reader.parse(&content),
            Source::File(file) => reader.open(file),
        }
        .map_err(|error| Failure::reading(&error, &flags))?;
        if let Some(heights) = heights.map(|file| reader.raster(file)).transpose()? {
            let values = heights.values_on(&map)?;
            map.grid = map.grid.with_heights(&values)?;
            map.files.extend(heights.files);
            map.notes.extend(Vec::from_iter(
                heights.notes.into_iter().filter(|it| !map.notes.contains(it)),
            ));
            has_framed_heights = heights.world.is_some();
            has_unitless_heights = heights.unit.is_none();
        }
        Ok(map)
    })?;
    let placement = |world: leewave_formats::World| {
        let height = Some(world.resolution_y).filter(|&height| height != world.resolution);
        let unit = world.unit.map(|unit| match unit {
            Unit::Other { metres } => GivenUnit::Metres(metres),
            named => GivenUnit::Name(named.name().to_owned()),
        });
        let origin = (world.origin.0, world.origin.1, world.yaw);
        (world.resolution, origin, height, unit, world.south_up, world.is_raster)
    };
    let sources =
        map.files.iter().chain(&name).filter_map(|file| file.canonicalize().ok()).collect();
    Ok(Loaded {
        format: map.format.name(),
        starts: cell_table(py, map.starts.iter().copied())?,
        goals: cell_table(py, map.goals.iter().copied())?,
        nets: plain(&map.nets),
        no_ends: map
            .ends(&[], &[])
            .err()
            .map(|error| PyErr::from(Failure::reading(&error, &flags)).value(py).to_string()),
        outside: map.outside().flat_map(|run| [run.start, run.end]).collect(),
        world: map.world.map(placement),
        skewed: Frame::from(&map).skewed,
        unit: map.length_unit.map(Unit::name),
        has_framed_heights,
        has_unitless_heights,
        projection: (map.projection.keys, map.projection.doubles, map.projection.text),
        notes: texts(&map.notes),
        grid: Grid::new(map.grid, sources),
    })
}

/// Writes a GeoTIFF or an ESRI grid, and gives the notes.
#[pyfunction]
pub(crate) fn write_raster(
    file: PathBuf,
    grid: &Grid,
    world: Option<&World>,
    skewed: Option<[[f64; 3]; 2]>,
    projection: GeoKeys,
    values: (PyReadonlyArray2<'_, f64>, bool),
    overwrite: bool,
) -> Result<Vec<String>> {
    let (values, is_approximate) = values;
    let ((keys, doubles, text), (_, _, values)) = (projection, flat(&values)?);
    let mut frame = Frame::new(
        &grid.snapshot(),
        world.map(|world| world.0),
        Projection { keys, doubles, text },
    );
    (frame.skewed, frame.is_approximate) = (skewed, is_approximate);
    let write = |inputs: &[PathBuf]| leewave_formats::write_raster(&file, inputs, frame, values);
    Ok(texts(saving::save_by(&grid.sources, overwrite, write)?.as_slice()))
}

#[pyfunction]
pub(crate) fn read_board(py: Python<'_>, source: Source) -> Result<(Table<'_, u32>, Vec<String>)> {
    let (board, notes) = py.detach(|| match source {
        Source::Content(content) => Reader::new().read_board(&content[..], UNNAMED),
        Source::File(file) => Reader::new().open_board(file),
    })?;
    Ok((board_table(py, &board)?, texts(&notes)))
}

#[pyfunction]
pub(crate) fn read_nets(py: Python<'_>, source: Source) -> Result<Vec<PlainNet>> {
    let list = py.detach(|| match source {
        Source::Content(content) => Reader::new().file(UNNAMED, &content[..]).read_nets(UNNAMED),
        Source::File(file) => Reader::new().read_nets(file),
    })?;
    Ok(plain(&list.nets))
}

/// One row for each query: the start, the goal, the stated length and the two layers, with NaN
/// for what the file lacks.
#[pyfunction]
pub(crate) fn read_queries(
    py: Python<'_>,
    source: Source,
) -> Result<(Table<'_, f64>, Vec<String>)> {
    let (rows, notes) = py.detach(|| -> Result<_> {
        let queries = match source {
            Source::Content(content) => Queries::read(Cursor::new(content), UNNAMED),
            Source::File(file) => Queries::open(file),
        }?;
        let (mut rows, notes) = (Vec::new(), texts(queries.notes()));
        for query in queries {
            let query = query?;
            let [a, b, c, d] = [query.from.row, query.from.col, query.to.row, query.to.col]
                .map(|number| number as f64);
            leewave::memory::reserve(&mut rows, 1)?;
            let [e, f] =
                query.layers.map_or([f64::NAN; 2], |layers| layers.map(|layer| layer as f64));
            rows.push([a, b, c, d, query.length.unwrap_or(f64::NAN), e, f]);
        }
        Ok((rows, notes))
    })?;
    Ok((table(py, 7, rows.into_flattened()), notes))
}

/// An array of two columns.
type Points<'py> = PyReadonlyArray2<'py, f64>;

fn pairs<'a>(points: &'a Points<'_>) -> Result<&'a [[f64; 2]]> {
    Ok(flat(points)?.2.as_chunks().0)
}

#[pyclass(frozen, module = "leewave._native")]
pub(crate) struct World(leewave_formats::World);

#[pymethods]
impl World {
    #[staticmethod]
    fn place(
        shape: (usize, usize),
        resolution: f64,
        origin: [f64; 3],
        resolution_y: Option<f64>,
        unit: Option<GivenUnit>,
        south_up: bool,
        is_raster: bool,
    ) -> Result<Self> {
        let mut world = leewave_formats::World::new(shape.0, shape.1, resolution, origin)?;
        (world.south_up, world.is_raster) = (south_up, is_raster);
        world.unit = match unit {
            None => None,
            Some(GivenUnit::Name(name)) if name == "metres" => Some(Unit::Metres),
            Some(GivenUnit::Name(name)) if name == "degrees" => Some(Unit::Degrees),
            Some(GivenUnit::Metres(metres)) if metres > 0.0 && metres.is_finite() => {
                Some(Unit::Other { metres })
            }
            Some(_) => {
                let cure = "unit must be 'metres', 'degrees', or the metres in one unit";
                return Err(PyValueError::new_err(cure).into());
            }
        };
        Ok(Self(world.with_resolution_y(resolution_y.unwrap_or(resolution))?))
    }

    fn cell(&self, x: f64, y: f64) -> Result<(usize, usize)> {
        let off_the_map =
            |error: leewave_formats::Error| Failure::from(PyIndexError::new_err(error.to_string()));
        self.0.cell(x, y).map(pair).map_err(off_the_map)
    }

    fn centres<'py>(&self, py: Python<'py>, cells: Cells) -> Result<Table<'py, f64>> {
        let centre = |&cell: &Cell| <[f64; 2]>::from(self.0.centre(cell));
        Ok(table(
            py,
            2,
            collect(cells.as_ref().len(), cells.as_ref().iter().map(centre))?.into_flattened(),
        ))
    }

    fn cells<'py>(&self, py: Python<'py>, points: Points<'py>) -> Result<Table<'py, i64>> {
        let cell = |(at, &[x, y]): (usize, &[f64; 2])| {
            let off_the_map = |error| PyIndexError::new_err(format!("at index {at}, {error}"));
            let Cell { row, col } = self.0.cell(x, y).map_err(off_the_map)?;
            Ok([row as i64, col as i64])
        };
        Ok(table(
            py,
            2,
            try_collect(pairs(&points)?.iter().enumerate().map(cell))?.into_flattened(),
        ))
    }

    fn locate<'py>(&self, py: Python<'py>, points: Points<'py>) -> Result<Table<'py, f64>> {
        let located = pairs(&points)?.iter().map(|&point| <[f64; 2]>::from(self.0.locate(point)));
        Ok(table(py, 2, collect(located.len(), located)?.into_flattened()))
    }

    /// Each point faces the next, and the last keeps the yaw that it arrived with.
    fn poses<'py>(
        &self,
        py: Python<'py>,
        points: Points<'py>,
        wrap: Option<&str>,
    ) -> Result<Table<'py, f64>> {
        let (points, yaw) =
            (pairs(&points)?, self.0.yaw_of_runs(wrap.map(str::parse).transpose()?));
        let pose = |at: usize| {
            let (x, y) = self.0.locate(points[at]);
            let run = points.len().checked_sub(2).map(|last| at.min(last));
            [x, y, run.map_or(f64::NAN, |run| yaw(points[run], points[run + 1]))]
        };
        Ok(table(py, 3, collect(points.len(), (0..points.len()).map(pose))?.into_flattened()))
    }

    fn to_cells(&self, metres: f64) -> f64 {
        self.0.to_cells(metres)
    }

    fn spacing(&self) -> Result<Sizes> {
        let Spacing { dz, dy, dx } = self.0.spacing()?;
        Ok((dz, dy, dx))
    }
}

/// The metres in the unit that a band of heights names, if that is a known length.
#[pyfunction]
pub(crate) fn metres_in(unit: &str) -> Option<f64> {
    Unit::of_heights(unit)?.metres()
}
