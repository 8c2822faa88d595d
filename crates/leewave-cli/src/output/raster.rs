//! A number for each cell, as a file that a GIS opens in the map's place.

use std::path::Path;

use anyhow::Result;
use leewave::Options;
use leewave_formats::{Frame, Map, write_raster};

use super::Output;

/// `values` go row by row, with infinity for no data. `file` names a GeoTIFF or an ESRI grid.
pub fn save(
    output: &mut Output,
    file: &Path,
    (map, options): (&Map, &Options),
    values: impl Iterator<Item = f64>,
) -> Result<()> {
    let mut all = leewave::memory::with_capacity(map.grid.rows() * map.grid.cols())?;
    all.extend(values);
    let mut frame = Frame::from(map);
    frame.is_approximate = options.movement.is_approximate();
    let note = output.save_by(file, |inputs| write_raster(file, inputs, frame, &all))?;
    output.notes(note);
    Ok(())
}
