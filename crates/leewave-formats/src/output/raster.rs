//! A raster's file, and those beside it that a GIS reads with it.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::{refuse_input, write_file};
use crate::error::{Error, Result};
use crate::note::Note;
use crate::source::side_name;
use crate::world::Frame;
use crate::{geotiff, metadata, write};

/// Writes one number for each cell of a map with [`write_file`]: as an
/// [ESRI grid](write::raster_asc) and its .prj if the name ends in `.asc`, and else as a
/// [GeoTIFF](write::raster_tiff). The overviews, mask and .aux.xml of an earlier raster of that name
/// are removed. A note says if the coordinate system could not be written.
///
/// # Errors
/// As `write_file`, or if another map's .prj or world file would be taken for this one's.
pub fn write_raster(
    file: impl AsRef<Path>,
    inputs: &[PathBuf],
    frame: impl Into<Frame>,
    values: &[f64],
) -> Result<Option<Note>> {
    write_all(file.as_ref(), inputs, frame.into(), values)
}

fn write_all(
    file: &Path,
    inputs: &[PathBuf],
    frame: Frame,
    values: &[f64],
) -> Result<Option<Note>> {
    let is_asc = file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("asc"));
    let wkt = frame.projection.to_wkt().filter(|_| is_asc);
    let lost = frame.projection.name().filter(|_| is_asc && wkt.is_none());
    let prj = side_name(file, "prj");
    let has_prj =
        wkt.as_ref().is_some_and(|wkt| fs::read_to_string(&prj).is_ok_and(|old| old.trim() == wkt));

    // These share their name with the files of other formats.
    let shared = match is_asc {
        true if !has_prj => &["prj"],
        false if frame.world.is_none() && frame.skewed.is_none() => geotiff::WORLD_FILES,
        _ => &[],
    };
    let existing = |endings: &[&str]| {
        Vec::from_iter(
            endings.iter().map(|ending| side_name(file, ending)).filter(|side| side.is_file()),
        )
    };
    let mut stale = existing(shared);
    if let Some(side) = stale.first().filter(|_| !file.exists()) {
        let message = "this file would misplace the new raster; remove it, or choose another name";
        return Err(Error::invalid(message).in_file(side));
    }
    stale.extend(existing(&[".ovr", metadata::ENDING, geotiff::MASK_FILE, ".msk.ovr"]));
    refuse_input(file, inputs)?;
    stale.iter().try_for_each(|side| refuse_input(side, inputs))?;

    write_file(file, inputs, |out| match is_asc {
        true => write::raster_asc(out, frame, values),
        false => write::raster_tiff(out, frame, values),
    })?;
    // A pipe has nothing beside it.
    if !file.is_file() {
        return Ok(None);
    }
    for side in &stale {
        if let Some(error) = fs::remove_file(side).err().filter(|e| e.kind() != ErrorKind::NotFound)
        {
            return Err(
                Error::io("remove this side file of the earlier raster", &error).in_file(side)
            );
        }
    }
    if let Some(wkt) = wkt.filter(|_| !has_prj) {
        write_file(&prj, inputs, |out| out.write_all(wkt.as_bytes()))?;
    }
    Ok(lost.map(|name| {
        Note::new(format!("no .prj can be written for {name}; a .tif keeps the system"))
    }))
}
