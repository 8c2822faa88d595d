//! A file's numbers, and laying them on a map.

use std::borrow::Cow;
use std::path::PathBuf;

use crate::affine::Affine;
use crate::error::{Error, Result, refuse};
use crate::map::Map;
use crate::memory;
use crate::note::Note;
use crate::placement::Placement;
use crate::world::{Unit, World};

/// The share of a cell by which two frames may differ. Text rounds a cell's size, and that adds up.
const SLACK: f64 = 0.05;

/// The numbers of a file, such as heights, with a raster's scale and offset applied.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Raster {
    /// The rows; of a volume, those of all its layers.
    pub rows: usize,
    /// The columns.
    pub cols: usize,
    /// The number of layers, for a volume.
    pub layers: Option<usize>,
    /// One number a cell, row by row, and NaN where there is no data.
    pub values: Vec<f64>,
    /// The unit of the values, if the file says that they are lengths.
    pub unit: Option<Unit>,
    /// Where the cells lie in the world, if the file says so.
    pub world: Option<World>,
    /// What the user should know about the reading.
    pub notes: Vec<Note>,
    /// Every file that was opened.
    pub files: Vec<PathBuf>,
    pub(crate) placement: Option<Placement>,
}

impl Raster {
    /// The values in the order of the map's cells. If both have a frame, they are lined up by that.
    /// If they have a [`unit`](Self::unit), they are converted to the map's [`length_unit`](Map::length_unit).
    ///
    /// # Errors
    /// If some cell of the map is not one of the raster's, or their coordinate systems differ.
    pub fn values_on(&self, map: &Map) -> Result<Cow<'_, [f64]>> {
        let in_files = |error| self.files.iter().fold(error, |e: Error, file| e.in_file(file));
        let values = self.line_up(map).map_err(in_files)?;
        match [self.unit, map.length_unit].map(|unit| unit?.metres()) {
            [Some(own), Some(wanted)] if own != wanted => {
                Ok(memory::collect(values.iter().map(|value| value * (own / wanted)))?.into())
            }
            _ => Ok(values),
        }
    }

    fn line_up(&self, map: &Map) -> Result<Cow<'_, [f64]>> {
        let (rows, cols) = (map.grid.rows(), map.grid.cols());
        let is_same_size = (self.rows, self.cols) == (rows, cols);
        let Some((own, its)) = map.placement().zip(self.placement.as_ref()) else {
            if !is_same_size {
                refuse!(
                    "the file has {}x{} cells, but the map has {rows}x{cols}; give one number a cell",
                    self.rows,
                    self.cols
                );
            }
            return Ok(Cow::Borrowed(&self.values));
        };
        let [_, onto] = its.laid_on(&own)?;
        let whole = Affine(onto.0.map(|axis| axis.map(f64::round)));
        let keeps_cells = matches!(
            whole.0.map(|[a, b, _]| [a.abs(), b.abs()]),
            [[1.0, 0.0], [0.0, 1.0]] | [[0.0, 1.0], [1.0, 0.0]]
        );
        let is_shared = |(col, row): (usize, usize)| {
            let [exact, near] = [onto, whole].map(|frame| frame.apply(col as f64, row as f64));
            (0..2).all(|axis| (exact[axis] - near[axis]).abs() <= SLACK)
                && (0.0..=self.cols as f64).contains(&near[0])
                && (0.0..=self.rows as f64).contains(&near[1])
        };
        if !keeps_cells || ![(0, 0), (cols, 0), (0, rows), (cols, rows)].into_iter().all(is_shared)
        {
            refuse!(
                "the file has other cells than the map, or lacks some: {}; resample it to the \
                 map's, as with gdalwarp",
                its.beside(&own)
            );
        }
        if is_same_size && whole.0 == Affine::IDENTITY.0 {
            return Ok(Cow::Borrowed(&self.values));
        }
        let mut values = memory::zeroed(rows * cols)?;
        for (at, value) in values.iter_mut().enumerate() {
            let [col, row] = whole.apply((at % cols) as f64 + 0.5, (at / cols) as f64 + 0.5);
            *value = self.values[row as usize * self.cols + col as usize];
        }
        Ok(Cow::Owned(values))
    }
}
