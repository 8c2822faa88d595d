//! A map as it was read.

use std::fmt;
use std::path::PathBuf;

use ::image::RgbImage;
use leewave::{Cell, Grid, Path};

use crate::error::{Result, printable, refuse};
use crate::image::{Outline, Picture};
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
    pub(crate) picture: Option<Picture>,
    pub(crate) outline: Option<Outline>,
}

impl Map {
    pub(crate) fn new(grid: Grid, format: Format) -> Self {
        let (starts, goals, notes, files) = Default::default();
        Self {
            grid,
            format,
            starts,
            goals,
            world: None,
            notes,
            files,
            picture: None,
            outline: None,
        }
    }

    /// The starts and goals of a path: those given, or else the map's own. In an image, an end
    /// that is given in one opening leaves the other opening as the other end.
    ///
    /// # Errors
    /// If a list is empty and the map has nothing to stand in for it.
    pub fn ends(&self, from: &[Cell], to: &[Cell]) -> Result<(Vec<Cell>, Vec<Cell>)> {
        let (mut starts, mut goals) = (&self.starts[..], &self.goals[..]);
        if self.format == Format::Image {
            let meets =
                |given: &[Cell], opening: &[Cell]| given.iter().any(|end| opening.contains(end));
            if meets(from, goals) || meets(to, starts) {
                (starts, goals) = (goals, starts);
            } else if !(meets(from, starts) || meets(to, goals) || from.len() + to.len() == 0) {
                (starts, goals) = (&[], &[]);
            }
        }
        let starts = if from.is_empty() { starts } else { from };
        let goals = if to.is_empty() { goals } else { to };
        let (missing, flags) = match (starts.is_empty(), goals.is_empty()) {
            (false, false) => return Ok((starts.to_vec(), goals.to_vec())),
            (true, true) => ("start or goal", "--from ROW,COL and --to ROW,COL"),
            (true, false) => ("start", "--from ROW,COL"),
            (false, true) => ("goal", "--to ROW,COL"),
        };
        match self.outline.as_ref().map(|outline| outline.openings) {
            Some(1) => refuse!(
                "the outer wall has 1 opening, not the 2 that would be the ends; give {flags}"
            ),
            Some(count @ (0 | 3..)) => {
                refuse!(
                    "the outer wall has {count} openings, not the 2 that would be the ends; give {flags}"
                )
            }
            _ => refuse!("the map marks no {missing}; give {flags}"),
        }
    }

    /// A note if the path runs round the outside of a pictured maze.
    pub fn note_on(&self, path: &Path) -> Option<Note> {
        self.outline.as_ref()?.is_skirted_by(path).then(|| {
            Note::new(
                "the path runs round the outside of the maze; --inside keeps it within the walls",
            )
        })
    }

    /// The original picture over white, one pixel a cell, for an image or a ROS map. It is decoded
    /// by this call.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn picture(&self) -> Result<Option<RgbImage>> {
        self.picture.as_ref().map(Picture::over_white).transpose()
    }
}

/// A remark for the user, such as a skipped title. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note(String);

impl Note {
    pub(crate) fn new(text: impl AsRef<str>) -> Self {
        Self(printable(text.as_ref()))
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
