//! The flags that say what kind of grid the map is.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;
use leewave::{Grid, Hex, Wrap};
use leewave_formats::{Map, Reader};

use super::values::named;
use crate::output::Output;

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Kind of grid")]
pub struct Shape {
    /// Hexagons: odd-r or even-r shifts those rows right, odd-q or even-q those columns down
    #[arg(long, value_name = "LAYOUT", value_parser = named::<Hex>(Hex::NAMES))]
    #[arg(hide_possible_values = true)]
    pub hex: Option<Hex>,

    /// rows: the last row adjoins the first; cols: the last column does; or both
    #[arg(long, value_name = "AXES", value_parser = named::<Wrap>(Wrap::NAMES))]
    #[arg(hide_possible_values = true)]
    pub wrap: Option<Wrap>,

    /// A CSV of from_row,from_col,to_row,to_col,cost: tolls, portals, and inf to close a move (repeatable)
    #[arg(long, value_name = "FILE")]
    edges: Vec<PathBuf>,

    /// A height for each cell, in any numeric format; it may be the map itself
    #[arg(long, value_name = "FILE")]
    pub heights: Option<PathBuf>,
}

impl Shape {
    /// Without the flags that name files.
    pub fn layout(&self) -> Self {
        Self { hex: self.hex, wrap: self.wrap, ..Self::default() }
    }

    /// Whether the numbers in `map` are heights, and so say nothing of walls.
    pub fn takes_heights_from(&self, map: &Path) -> bool {
        let heights = self.heights.as_ref().and_then(|heights| heights.canonicalize().ok());
        heights.is_some() && heights == map.canonicalize().ok()
    }

    /// `reader` reads the heights and the edges. `lacks_lengths` says that slopes are wanted over
    /// cells that have no size.
    pub fn apply(
        &self,
        mut map: Map,
        reader: &Reader,
        lacks_lengths: bool,
        output: &mut Output,
    ) -> Result<Map> {
        map.grid = self.hex.into_iter().try_fold(map.grid, Grid::with_hex)?;
        map.grid = self.wrap.into_iter().try_fold(map.grid, Grid::with_wrap)?;
        if let Some(file) = &self.heights {
            let heights = output.stats.load.time(|| reader.raster(file)).context("--heights")?;
            output.notes(heights.notes.iter().filter(|note| !map.notes.contains(note)));
            if let Some(world) = heights.world.filter(|_| lacks_lengths)
                && (world.resolution_y, world.resolution) != (1.0, 1.0)
            {
                bail!(
                    "--slope-cost needs the size of the cells, but only the heights have a frame; \
                     give --spacing DY,DX in the unit of the heights"
                );
            }
            let values = heights.values_on(&map).context("--heights")?;
            map.grid = map.grid.with_heights(&values)?;
            output.inputs.extend(heights.files);
        }
        for file in &self.edges {
            output.inputs.push(file.clone());
            let notes = output.stats.load.time(|| reader.read_edges(file, &mut map.grid))?;
            output.notes(notes);
        }
        Ok(map)
    }
}
