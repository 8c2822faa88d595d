//! Pictures, for Jupyter and for files.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use leewave::forage::Board;
use leewave_draw::{Format, Hunt, Scene, Terminal};
use numpy::PyReadonlyArray2;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::arrays::flat;
use crate::errors::Result;
use crate::field::Field;
use crate::grid::Grid;
use crate::nets::Routed;
use crate::path::Path;
use crate::puzzles::Lee;
use crate::saving;

/// Something to draw, with all that its scene borrows.
#[pyclass(frozen, module = "leewave._native")]
pub(crate) struct Picture {
    subject: Subject,
    sources: Arc<[PathBuf]>,
}

enum Subject {
    Grid(Arc<leewave::Grid>),
    Path(Arc<leewave::Grid>, Py<Path>),
    Field(Arc<leewave::Grid>, Arc<leewave::Field>),
    /// With the last line of its worksheet.
    Lee(Arc<leewave::Grid>, Py<Lee>, String),
    Hunt(Board, u32),
    Nets(Py<Routed>),
}

impl Picture {
    fn on(grid: &Grid, subject: Subject) -> Self {
        Self { subject, sources: grid.sources.clone() }
    }

    /// Builds the scene that suits `format`, or the one without an answer.
    fn with_scene<T>(
        &self,
        format: Format,
        worksheet: bool,
        draw: &dyn Fn(Scene) -> Result<T>,
    ) -> Result<T> {
        match &self.subject {
            Subject::Grid(grid) => draw(Scene::new(grid)),
            Subject::Path(grid, path) => draw(Scene::new(grid).path(&path.get().0)),
            Subject::Field(grid, field) => draw(Scene::field(grid, field)),
            Subject::Lee(grid, lee, origin) => {
                let Lee { lee, starts, goals, instructions } = lee.get();
                let footnote = format!("{instructions}\n{origin}");
                let scene = match worksheet {
                    true => Scene::worksheet(grid).footnote(&footnote),
                    false => Scene::lee(grid, lee),
                };
                draw(scene.ends(starts, goals))
            }
            Subject::Nets(routed) => {
                let Routed { board, nets, routing, has_film, .. } = routed.get();
                if format == Format::Gif && !has_film {
                    return Err(PyValueError::new_err("a .gif needs route(..., film=True)").into());
                }
                draw(Scene::new(board).nets(nets, routing.wires(), routing.film()))
            }
            Subject::Hunt(board, start_size) => {
                let hunt = Hunt::new(board, *start_size)?;
                draw(match format {
                    _ if worksheet => Scene::hunt_with_rings(&hunt).at(0),
                    Format::Gif => Scene::hunt_with_rings(&hunt),
                    _ => Scene::whole_hunt(&hunt),
                })
            }
        }
    }
}

#[pymethods]
impl Picture {
    #[staticmethod]
    fn of_grid(grid: &Grid) -> Self {
        Self::on(grid, Subject::Grid(grid.snapshot()))
    }

    #[staticmethod]
    fn of_path(grid: &Grid, path: Py<Path>) -> Self {
        Self::on(grid, Subject::Path(grid.snapshot(), path))
    }

    #[staticmethod]
    fn of_field(grid: &Grid, field: &Field) -> Result<Self> {
        Ok(Self::on(grid, Subject::Field(grid.snapshot(), field.snapshot()?)))
    }

    #[staticmethod]
    fn of_lee(grid: &Grid, lee: Py<Lee>, origin: String) -> Self {
        Self::on(grid, Subject::Lee(grid.snapshot(), lee, origin))
    }

    #[staticmethod]
    fn of_nets(grid: &Grid, routed: Py<Routed>) -> Self {
        Self::on(grid, Subject::Nets(routed))
    }

    #[staticmethod]
    fn of_hunt(numbers: PyReadonlyArray2<'_, u32>, start_size: u32) -> Result<Self> {
        let (rows, cols, numbers) = flat(&numbers)?;
        let subject = Subject::Hunt(Board::from_numbers(rows, cols, numbers)?, start_size);
        Ok(Self { subject, sources: Arc::default() })
    }

    fn png<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyBytes>> {
        let draw = || self.with_scene(Format::Png, false, &|scene| bytes(scene, Format::Png));
        Ok(PyBytes::new(py, &py.detach(draw)?))
    }

    /// Returns a note if the picture is too small to show everything.
    fn save(
        &self,
        py: Python<'_>,
        file: PathBuf,
        scale: Option<usize>,
        flags: [bool; 4],
    ) -> Result<Option<String>> {
        let [crop, bare, worksheet, overwrite] = flags;
        let format = match file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => Format::Png,
            Some("svg") => Format::Svg,
            Some("gif") if !worksheet => Format::Gif,
            _ => {
                let endings = if worksheet { ".png or .svg" } else { ".png, .svg or .gif" };
                let problem = format!("end the name {} with {endings}", file.display());
                return Err(PyValueError::new_err(problem).into());
            }
        };
        py.detach(|| {
            self.with_scene(format, worksheet, &|scene| {
                let scene = if crop { scene.cropped() } else { scene };
                let scene = if bare { scene.bare() } else { scene };
                let scene = scale.into_iter().fold(scene, Scene::scale);
                let bytes = bytes(scene, format)?;
                saving::save(&file, &self.sources, overwrite, |out| out.write_all(&bytes))?;
                Ok(scene.omission(format)?.map(|omission| omission.to_string()))
            })
        })
    }

    fn explanation(&self) -> Result<String> {
        let terminal = Terminal::new(usize::MAX, usize::MAX);
        self.with_scene(Format::Png, false, &|scene| Ok(scene.explanation(&terminal)?))
    }
}

fn bytes(scene: Scene, format: Format) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    scene.write(format, &mut bytes)?;
    Ok(bytes)
}
