//! A number for each cell, as a file that a GIS opens in the map's place.

use std::path::Path;

use anyhow::Result;
use leewave_formats::{Map, write_raster};

use super::Output;

/// `values` go row by row, with infinity for no data. `file` names a GeoTIFF or an ESRI grid.
pub fn save(
    output: &mut Output,
    file: &Path,
    map: &Map,
    values: impl Iterator<Item = f64>,
) -> Result<()> {
    let mut all = leewave::memory::with_capacity(map.grid.rows() * map.grid.cols())?;
    all.extend(values);
    let note = output.save_by(file, |inputs| write_raster(file, inputs, map, &all))?;
    output.notes(note);
    Ok(())
}
