//! The settings of a reading, and the way in.

use std::borrow::Cow;
use std::io::Read;
use std::path::Path;

use leewave::forage::Board;
use leewave::{Cell, Grid};

use crate::error::{Error, ErrorKind, Result, refuse};
use crate::source::{self, Neighbours};
use crate::{Format, Map, Note, board, detect, image, movingai, npy, ros, text, tiled, walls};

/// How to read a map or a board.
///
/// Reading fails with an [`Error`](crate::Error) if a file cannot be read, is malformed, is too
/// large, or does not say which cells are walls; and if a setting does not apply to its format.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    pub(crate) format: Option<Format>,
    pub(crate) walls: Vec<String>,
    pub(crate) free: Vec<String>,
    pub(crate) costs: bool,
    pub(crate) threshold: Option<u8>,
    pub(crate) inside: bool,
    pub(crate) marks: Vec<Cell>,
    pub(crate) unknown_free: bool,
    pub(crate) layer: Option<String>,
    pub(crate) wall_property: Option<String>,
    max_cells: Option<usize>,
}

impl Reader {
    /// The limit on cells until [`max_cells`](Self::max_cells) changes it.
    pub const DEFAULT_MAX_CELLS: usize = 1 << 30;

    /// A reader with each format's default reading.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the file as this format, whatever it looks like.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Adds a character, number, grey level or tile id to the walls. All others are then floor.
    pub fn wall(mut self, value: impl Into<String>) -> Self {
        self.walls.push(value.into());
        self
    }

    /// Adds a character, number, grey level or tile id to the floor. All others are then walls.
    pub fn free(mut self, value: impl Into<String>) -> Self {
        self.free.push(value.into());
        self
    }

    /// Numbers are cell costs. In a character grid the digits are, and other floor costs 1.
    pub fn costs(self, costs: bool) -> Self {
        Self { costs, ..self }
    }

    /// Images: a pixel darker than this is a wall. The default is 128.
    pub fn threshold(self, threshold: u8) -> Self {
        Self { threshold: Some(threshold), ..self }
    }

    /// Closes every cell outside the bounding box of the walls. Cells keep their numbers.
    pub fn inside(self, inside: bool) -> Self {
        Self { inside, ..self }
    }

    /// Adds the ends that the user gave. In an image, a patch of one vivid colour under one of
    /// them is a mark, so floor. Other formats, and cells off the map, are not affected.
    pub fn marks(mut self, ends: impl AsRef<[Cell]>) -> Self {
        self.marks.extend(ends.as_ref());
        self
    }

    /// ROS maps: unknown cells are floor, not walls.
    pub fn unknown_free(self, unknown_free: bool) -> Self {
        Self { unknown_free, ..self }
    }

    /// Tiled maps: the tile layer to read, as `name` or `group/name`. A lone layer needs no name.
    pub fn layer(self, name: impl Into<String>) -> Self {
        Self { layer: Some(name.into()), ..self }
    }

    /// Tiled maps: tiles with this property are walls, unless its value is false, 0 or empty.
    pub fn wall_property(self, name: impl Into<String>) -> Self {
        Self { wall_property: Some(name.into()), ..self }
    }

    /// Refuses a larger map before its memory is taken. [`Grid::MAX_CELLS`] holds regardless.
    pub fn max_cells(self, max_cells: usize) -> Self {
        Self { max_cells: Some(max_cells), ..self }
    }

    /// Reads a map file. Files that it refers to are found beside it.
    pub fn open(&self, file: impl AsRef<Path>) -> Result<Map> {
        let file = file.as_ref();
        let mut map = self.load(source::open(file)?, file, file.parent())?;
        map.files.insert(0, file.to_owned());
        Ok(map)
    }

    /// Reads a map from a stream, which errors call `name`. Files that it refers to are found
    /// from the current directory.
    pub fn read(&self, input: impl Read, name: &str) -> Result<Map> {
        self.load(input, Path::new(name), Some(Path::new("")))
    }

    /// Reads a map from memory. This never opens a file, so it refuses a map that needs another.
    pub fn parse(&self, content: &[u8]) -> Result<Map> {
        self.interpret(Cow::Borrowed(content), None)
    }

    /// Reads a forage board from a stream, which errors call `name`. It is tried as `N` and N×N
    /// numbers, then as `ROWS COLS` alone on a line and that many numbers, then as two or more
    /// equal rows. Of the settings, only [`max_cells`](Self::max_cells) counts.
    pub fn read_board(&self, input: impl Read, name: &str) -> Result<(Board, Vec<Note>)> {
        self.load_board(input, Path::new(name))
    }

    /// Reads a forage board from a file, as [`read_board`](Self::read_board) does from a stream.
    pub fn open_board(&self, file: impl AsRef<Path>) -> Result<(Board, Vec<Note>)> {
        self.load_board(source::open(file.as_ref())?, file.as_ref())
    }

    fn load_board(&self, input: impl Read, name: &Path) -> Result<(Board, Vec<Note>)> {
        source::read_all(input, self.cell_limit())
            .and_then(|content| board::read(&text::decode(&content)?, self))
            .map_err(|error| error.in_file(name))
    }

    fn load(&self, input: impl Read, name: &Path, folder: Option<&Path>) -> Result<Map> {
        source::read_all(input, self.cell_limit())
            .and_then(|content| self.interpret(Cow::Owned(content), folder))
            .map_err(|error| error.in_file(name))
    }

    fn interpret(&self, content: Cow<'_, [u8]>, folder: Option<&Path>) -> Result<Map> {
        let mut neighbours = Neighbours::new(folder, self.cell_limit());
        let mut map = match self.format.or_else(|| detect::binary(&content)) {
            Some(Format::Image) => image::read(content, self.suited_to(Format::Image)?),
            Some(Format::Npy) => npy::read(&content, self.suited_to(Format::Npy)?),
            format => {
                let text = text::decode(&content)?;
                let format = format.map_or_else(|| detect::textual(&text, self), Ok)?;
                let reader = self.suited_to(format)?;
                match format {
                    Format::MovingAi => movingai::read(&text, reader),
                    Format::Ros => ros::read(&text, reader, &mut neighbours),
                    Format::Tiled => tiled::read(&text, reader, &mut neighbours),
                    Format::Matrix => text::matrix::read(&text, reader),
                    _ => text::characters::read(&text, reader),
                }
            }
        }?;
        map.files = neighbours.into_opened();
        if self.inside {
            walls::close_outside(&mut map.grid)?;
        }
        Ok(map)
    }

    /// Refuses settings that contradict each other, or that the format would ignore.
    fn suited_to(&self, format: Format) -> Result<&Self> {
        let (ros, tiled) = (format == Format::Ros, format == Format::Tiled);
        let misplaced = [
            ("--wall", !self.walls.is_empty() && ros),
            ("--free", !self.free.is_empty() && ros),
            ("--costs", self.costs && ros),
            ("--threshold", self.threshold.is_some() && format != Format::Image),
            ("--unknown", self.unknown_free && !ros),
            ("--layer", self.layer.is_some() && !tiled),
            ("--wall-property", self.wall_property.is_some() && !tiled),
        ];
        if let Some((flag, _)) = misplaced.iter().find(|(_, misplaced)| *misplaced) {
            refuse!("{flag} does not apply to this file, whose format is {format}; leave it out");
        }
        if !self.walls.is_empty() && !self.free.is_empty() {
            refuse!(
                "--wall makes all other values floor and --free makes them walls; give only one"
            );
        }
        Ok(self)
    }

    /// Whether the user has said what the values mean.
    pub(crate) fn explains_values(&self) -> bool {
        self.costs || !self.walls.is_empty() || !self.free.is_empty()
    }

    fn cell_limit(&self) -> usize {
        self.max_cells.unwrap_or(Self::DEFAULT_MAX_CELLS).min(Grid::MAX_CELLS)
    }

    /// The number of cells, if a map may have this size.
    pub(crate) fn check_size(&self, rows: usize, cols: usize) -> Result<usize> {
        let limit = self.cell_limit();
        let cure = match rows.checked_mul(cols) {
            Some(0) => return Err(leewave::Error::Empty { rows, cols }.into()),
            Some(cells) if cells <= limit => return Ok(cells),
            Some(cells) if cells <= Grid::MAX_CELLS => "raise it with --max-cells".to_owned(),
            _ => format!("--max-cells raises it, but only to {}", Grid::MAX_CELLS),
        };
        let message = format!("a map of {rows}x{cols} is past the limit of {limit} cells; {cure}");
        Err(Error::new(ErrorKind::TooLarge, message))
    }
}
