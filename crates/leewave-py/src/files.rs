//! The file readers.

use std::io::Cursor;
use std::path::PathBuf;

use leewave::Cell;
use leewave_formats::{Frame, Note, Projection, Queries, Reader, write};
use numpy::PyReadonlyArray2;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::arrays::{Cells, Table, cell_table, collect, flat, pair, table};
use crate::errors::{Failure, Result};
use crate::grid::Grid;
use crate::keywords::{Given, explain, with_keywords};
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
    format: Option<String>,
    wall: Vec<String>,
    free: Vec<String>,
    costs: bool,
    threshold: Option<u8>,
    inside: bool,
    outside: bool,
    marks: Cells,
    unknown_free: bool,
    layers: Vec<String>,
    level: Option<String>,
    cost: Vec<(String, f64)>,
    cost_property: Option<String>,
    zero_free: bool,
    start: Vec<String>,
    goal: Vec<String>,
    masks: Vec<PathBuf>,
    stack: bool,
    thin_walls: bool,
    lines: Option<(usize, usize)>,
    separator: Option<String>,
    skip_cols: Option<usize>,
    encoding: Option<String>,
    heights: Option<PathBuf>,
    /// The name of the map's file, if it came open.
    name: Option<PathBuf>,
    all_floor: bool,
    wall_property: Option<String>,
    max_cells: Option<usize>,
}

impl Settings {
    fn given(&self) -> Given {
        let costs: Vec<_> =
            self.cost.iter().map(|(value, cost)| format!("{value}={cost}")).collect();
        let lists = [
            ("wall", &self.wall),
            ("free", &self.free),
            ("cost", &costs),
            ("layer", &self.layers),
            ("from", &self.start),
            ("to", &self.goal),
        ];
        let each = |(flag, values): (_, &Vec<String>)| {
            values.clone().into_iter().map(move |value| (flag, value))
        };
        lists.into_iter().flat_map(each).collect()
    }

    fn reader(self) -> Result<Reader> {
        let mut reader = Reader::new()
            .costs(self.costs)
            .inside(self.inside)
            .outside(self.outside)
            .marks(self.marks)
            .unknown_free(self.unknown_free)
            .zero_free(self.zero_free)
            .all_floor(self.all_floor)
            .stack(self.stack)
            .thin_walls(self.thin_walls)
            .layers(self.layers)
            .wants_ends(self.start.is_empty(), self.goal.is_empty());
        if let Some(name) = self.format {
            reader = reader.format(name.parse()?);
        }
        reader = self.wall.into_iter().fold(reader, Reader::wall);
        reader = self.free.into_iter().fold(reader, Reader::free);
        reader = self.threshold.into_iter().fold(reader, Reader::threshold);
        reader =
            self.cost.into_iter().fold(reader, |reader, (value, cost)| reader.cost(value, cost));
        reader = self.start.into_iter().fold(reader, Reader::start);
        reader = self.goal.into_iter().fold(reader, Reader::goal);
        reader = self.masks.into_iter().fold(reader, Reader::mask);
        reader =
            self.lines.map(|(first, last)| first..=last).into_iter().fold(reader, Reader::lines);
        reader = self.separator.into_iter().fold(reader, Reader::separator);
        reader = self.skip_cols.into_iter().fold(reader, Reader::skip_cols);
        reader = self.encoding.into_iter().fold(reader, Reader::encoding);
        reader = self.level.into_iter().fold(reader, Reader::level);
        reader = self.cost_property.into_iter().fold(reader, Reader::cost_property);
        reader = self.wall_property.into_iter().fold(reader, Reader::wall_property);
        Ok(self.max_cells.into_iter().fold(reader, Reader::max_cells))
    }
}

/// The resolution, the origin's x, y and yaw, and a cell's height if it is another.
type Placement = (f64, (f64, f64, f64), Option<f64>);
type GeoKeys = (Vec<u16>, Vec<f64>, String);

#[derive(IntoPyObject)]
pub(crate) struct Loaded<'py> {
    grid: Grid,
    format: &'static str,
    starts: Table<'py, i64>,
    goals: Table<'py, i64>,
    /// Why the map's own ends do not make a question, if they do not.
    no_ends: Option<String>,
    /// Where each run of cells in a closed margin starts and ends.
    outside: Vec<usize>,
    world: Option<Placement>,
    projection: GeoKeys,
    notes: Vec<String>,
}

fn texts(notes: &[Note]) -> Vec<String> {
    notes.iter().map(|note| with_keywords(&note.to_string())).collect()
}

#[pyfunction]
pub(crate) fn read_map(
    py: Python<'_>,
    source: Source,
    mut settings: Settings,
) -> Result<Loaded<'_>> {
    let (heights, name, given) = (settings.heights.take(), settings.name.take(), settings.given());
    let reader = settings.reader()?;
    let map = py.detach(|| -> Result<_> {
        let mut map = match source {
            Source::Content(content) => reader.parse(&content),
            Source::File(file) => reader.open(file),
        }
        .map_err(|error| Failure::reading(&error, &given))?;
        if let Some(heights) = heights.map(|file| reader.raster(file)).transpose()? {
            let values = heights.values_on(&map)?;
            map.grid = map.grid.with_heights(&values)?;
            map.files.extend(heights.files);
        }
        Ok(map)
    })?;
    let placement = |world: leewave_formats::World| {
        let height = Some(world.resolution_y).filter(|&height| height != world.resolution);
        (world.resolution, (world.origin.0, world.origin.1, world.yaw), height)
    };
    let sources =
        map.files.iter().chain(&name).filter_map(|file| file.canonicalize().ok()).collect();
    Ok(Loaded {
        format: map.format.name(),
        starts: cell_table(py, map.starts.iter().copied())?,
        goals: cell_table(py, map.goals.iter().copied())?,
        no_ends: map.ends(&[], &[]).err().map(|error| explain(&error, &given)),
        outside: map.outside().flat_map(|run| [run.start, run.end]).collect(),
        world: map.world.map(placement),
        projection: (map.projection.keys, map.projection.doubles, map.projection.text),
        notes: texts(&map.notes),
        grid: Grid::new(map.grid, sources),
    })
}

/// Writes a GeoTIFF, or else an ESRI grid.
#[pyfunction]
pub(crate) fn write_raster(
    file: PathBuf,
    is_tiff: bool,
    grid: &Grid,
    world: Option<&World>,
    projection: GeoKeys,
    values: PyReadonlyArray2<'_, f64>,
    overwrite: bool,
) -> Result<()> {
    let ((keys, doubles, text), (_, _, values)) = (projection, flat(&values)?);
    let frame = Frame::new(
        &grid.snapshot(),
        world.map(|world| world.0),
        Projection { keys, doubles, text },
    );
    saving::save(&file, &grid.sources, overwrite, |out| match is_tiff {
        true => write::raster_tiff(out, frame, values),
        false => write::raster_asc(out, frame, values),
    })
}

#[pyfunction]
pub(crate) fn read_board(py: Python<'_>, source: Source) -> Result<(Table<'_, u32>, Vec<String>)> {
    let (board, notes) = py.detach(|| match source {
        Source::Content(content) => Reader::new().read_board(&content[..], UNNAMED),
        Source::File(file) => Reader::new().open_board(file),
    })?;
    Ok((board_table(py, &board)?, texts(&notes)))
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
            rows.try_reserve(1).map_err(leewave_formats::Error::from)?;
            let [e, f] =
                query.layers.map_or([f64::NAN; 2], |layers| layers.map(|layer| layer as f64));
            rows.push([a, b, c, d, query.length.unwrap_or(f64::NAN), e, f]);
        }
        Ok((rows, notes))
    })?;
    Ok((table(py, 7, rows.into_flattened()), notes))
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
    ) -> Result<Self> {
        let world = leewave_formats::World::new(shape.0, shape.1, resolution, origin)?;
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

    fn locate(&self, point: [f64; 2]) -> (f64, f64) {
        self.0.locate(point)
    }

    fn to_cells(&self, metres: f64) -> f64 {
        self.0.to_cells(metres)
    }
}
