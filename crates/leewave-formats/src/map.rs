//! A map as it was read.
#![allow(unused)]

use std::fmt;
use std::path::PathBuf;

use image::RgbImage;
use leewave::{Cell, Grid, Path};

use crate::error::Result;
use crate::{Format, World};

/// A grid, and what else its file said.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Map {
    /// The walls and costs.
    pub grid: Grid,
    /// How the file was understood.
    pub format: Format,
    /// The cells marked as starts; in an image with two openings, the first.
    pub starts: Vec<Cell>,
    /// The cells marked as goals; in an image with two openings, the second.
    pub goals: Vec<Cell>,
    /// Where the cells lie in metres, for a ROS map.
    pub world: Option<World>,
    /// What the user should know about the reading.
    pub notes: Vec<Note>,
    /// Every file that was opened.
    pub files: Vec<PathBuf>,
}

impl Map {
    /// The starts and goals of a path: those given, or else the map's own.
    pub fn ends(&self, from: &[Cell], to: &[Cell]) -> Result<(Vec<Cell>, Vec<Cell>)> {
        todo!()
    }

    /// A note if the path runs round the outside of a pictured maze.
    pub fn note_on(&self, path: &Path) -> Option<Note> {
        None
    }

    /// The original picture over white, one pixel a cell, for an image or a ROS map.
    pub fn picture(&self) -> Result<Option<RgbImage>> {
        Ok(None)
    }
}

/// A remark for the user, such as a skipped title. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note(String);

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
