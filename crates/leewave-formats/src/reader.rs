//! The settings of a reading, and the way in.
#![allow(unused)]

use std::io::Read;
use std::path::Path;

use leewave::forage::Board;
use leewave::{Cell, Grid};

use crate::error::Result;
use crate::{Format, Map, Note};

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
        todo!()
    }

    /// Reads a map from a stream, which errors call `name`. Files that it refers to are found
    /// from the current directory.
    pub fn read(&self, input: impl Read, name: &str) -> Result<Map> {
        todo!()
    }

    /// Reads a map from memory. This never opens a file, so it refuses a map that needs another.
    pub fn parse(&self, content: &[u8]) -> Result<Map> {
        todo!()
    }

    /// Reads a forage board from a stream, which errors call `name`.
    pub fn read_board(&self, input: impl Read, name: &str) -> Result<(Board, Vec<Note>)> {
        todo!()
    }

    /// Reads a forage board from a file.
    pub fn open_board(&self, file: impl AsRef<Path>) -> Result<(Board, Vec<Note>)> {
        todo!()
    }
}
