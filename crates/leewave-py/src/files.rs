//! The file readers.

use std::io::Cursor;
use std::path::PathBuf;

use leewave::Cell;
use leewave_formats::{Note, Queries, Reader};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::arrays::{Cells, Table, cell_table, collect, pair, table};
use crate::errors::{Failure, Result, with_keywords};
use crate::grid::Grid;
use crate::puzzles::board_table;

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
    marks: Cells,
    unknown_free: bool,
    layer: Option<String>,
    wall_property: Option<String>,
    max_cells: Option<usize>,
}

impl Settings {
    fn reader(self) -> Result<Reader> {
        let mut reader = Reader::new()
            .costs(self.costs)
            .inside(self.inside)
            .marks(self.marks)
            .unknown_free(self.unknown_free);
        if let Some(name) = self.format {
            reader = reader.format(name.parse()?);
        }
        reader = self.wall.into_iter().fold(reader, Reader::wall);
        reader = self.free.into_iter().fold(reader, Reader::free);
        reader = self.threshold.into_iter().fold(reader, Reader::threshold);
        reader = self.layer.into_iter().fold(reader, Reader::layer);
        reader = self.wall_property.into_iter().fold(reader, Reader::wall_property);
        Ok(self.max_cells.into_iter().fold(reader, Reader::max_cells))
    }
}

#[derive(IntoPyObject)]
pub(crate) struct Loaded<'py> {
    grid: Grid,
    format: &'static str,
    starts: Table<'py, i64>,
    goals: Table<'py, i64>,
    /// Why the map's own ends do not make a question, if they do not.
    no_ends: Option<String>,
    /// The resolution, and the origin's x, y and yaw.
    world: Option<(f64, (f64, f64, f64))>,
    notes: Vec<String>,
}

fn texts(notes: &[Note]) -> Vec<String> {
    notes.iter().map(|note| with_keywords(&note.to_string())).collect()
}

#[pyfunction]
pub(crate) fn read_map(py: Python<'_>, source: Source, settings: Settings) -> Result<Loaded<'_>> {
    let reader = settings.reader()?;
    let map = py.detach(|| match source {
        Source::Content(content) => reader.parse(&content),
        Source::File(file) => reader.open(file),
    })?;
    Ok(Loaded {
        format: map.format.name(),
        starts: cell_table(py, map.starts.iter().copied())?,
        goals: cell_table(py, map.goals.iter().copied())?,
        no_ends: map.ends(&[], &[]).err().map(|error| with_keywords(error.message())),
        world: map
            .world
            .map(|world| (world.resolution, (world.origin.0, world.origin.1, world.yaw))),
        notes: texts(&map.notes),
        grid: map.grid.into(),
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

/// One row for each query: the start, the goal, and the stated length or NaN.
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
            rows.push([a, b, c, d, query.length.unwrap_or(f64::NAN)]);
        }
        Ok((rows, notes))
    })?;
    Ok((table(py, 5, rows.into_flattened()), notes))
}

#[pyclass(frozen, module = "leewave._native")]
pub(crate) struct World(leewave_formats::World);

#[pymethods]
impl World {
    #[staticmethod]
    fn place(shape: (usize, usize), resolution: f64, origin: [f64; 3]) -> Result<Self> {
        Ok(Self(leewave_formats::World::new(shape.0, shape.1, resolution, origin)?))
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

    fn to_cells(&self, metres: f64) -> f64 {
        self.0.to_cells(metres)
    }
}
