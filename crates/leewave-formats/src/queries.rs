//! Lists of queries.
#![allow(unused)]

use std::io::Read;
use std::path::{Path, PathBuf};

use leewave::{Cell, Grid};

use crate::Note;
use crate::error::Result;

/// One path to find.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Query {
    /// The start.
    pub from: Cell,
    /// The goal.
    pub to: Cell,
    /// The line that asked for it, counted from 1.
    pub line: usize,
    /// The length that a scenario file states.
    pub length: Option<f64>,
}

impl Query {
    /// Whether a cost, or `None` for no path, agrees with the stated length as it was rounded.
    pub fn agrees_with(&self, cost: Option<f64>) -> bool {
        todo!()
    }
}

/// What a scenario file says about its map.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scenario {
    /// The map's path as written.
    pub map: String,
    /// The map's rows.
    pub rows: usize,
    /// The map's columns.
    pub cols: usize,
}

/// A stream of queries from a MovingAI `.scen` or a CSV file.
pub struct Queries {}

impl Queries {
    /// Opens a file and reads up to its first query.
    pub fn open(file: impl AsRef<Path>) -> Result<Self> {
        todo!()
    }
    /// The same for a stream, which errors call `name`.
    pub fn read(input: impl Read + Send + 'static, name: &str) -> Result<Self> {
        todo!()
    }
    /// Whether this is a scenario file.
    pub fn is_scenario(&self) -> bool {
        todo!()
    }
    /// The map that the first query of a scenario file names.
    pub fn scenario(&self) -> Option<&Scenario> {
        todo!()
    }
    /// Finds that map.
    pub fn find_map(&self) -> Result<PathBuf> {
        todo!()
    }
    /// Holds the queries to a grid.
    pub fn fit(&mut self, grid: &Grid) -> Result<()> {
        todo!()
    }
    /// What the user should know.
    pub fn notes(&self) -> &[Note] {
        todo!()
    }
    /// The share of a file that has been read.
    pub fn progress(&self) -> Option<f64> {
        todo!()
    }
}

impl Iterator for Queries {
    type Item = Result<Query>;
    fn next(&mut self) -> Option<Self::Item> {
        todo!()
    }
}
