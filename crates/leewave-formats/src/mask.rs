//! Adding the walls of a second map.

use std::path::Path;

use leewave::Cell;

use crate::error::ErrorKind;
use crate::error::{Result, refuse};
use crate::format::Format;
use crate::load;
use crate::map::Map;
use crate::note::note;
use crate::settings::Settings;

pub(crate) fn add(map: &mut Map, mask: Map) -> Result<()> {
    let (rows, cols) = (map.grid.rows(), map.grid.cols());
    let size = (mask.grid.rows(), mask.grid.cols());
    let layer_rows = map.grid.layers().map_or(rows, |layers| layers.rows);
    let frames = map.world.zip(mask.world);
    if frames.is_none() && size != (rows, cols) && size != (layer_rows, cols) {
        refuse!(
            "the mask is {}x{}, but the map {layer_rows}x{cols}; give one of the map's size",
            size.0,
            size.1
        );
    }
    let mut overlaps = false;
    for cell in (0..rows).flat_map(|row| (0..cols).map(move |col| Cell::new(row, col))) {
        let under = match &frames {
            Some((ours, theirs)) => {
                let (x, y) = ours.centre(cell);
                theirs.find(x, y)
            }
            None => Some(Cell::new(cell.row % size.0, cell.col)),
        };
        overlaps |= under.is_some();
        if under.is_some_and(|under| !mask.grid.is_free(under)) && map.grid.is_free(cell) {
            map.grid.set_wall(cell, true)?;
        }
    }
    if !overlaps {
        refuse!("the mask lies wholly beside the map; correct its origin");
    }
    for remark in &mask.notes {
        note!(map.notes, "--mask: {remark}");
    }
    map.files.extend(mask.files);
    Ok(())
}

/// A mask that does not show its walls by itself follows the map's `--wall` or `--free`. Where those
/// are missing, or speak of costs, 0 is its floor.
pub(crate) fn read(name: &Path, of_map: &Settings) -> Result<Map> {
    let plain = of_map.for_another_file();
    let first = load::file(name, &plain);
    let second = match &first {
        Ok(mask) if mask.format == Format::Ros && of_map.unknown_free => {
            Settings { unknown_free: true, ..plain }
        }
        Err(error) if error.kind() == ErrorKind::Invalid && !error.advice().is_empty() => {
            let plain = Settings { stack: of_map.stack, ..plain };
            if of_map.costs || of_map.named().0.is_empty() {
                Settings { free: vec!["0".to_owned()], ..plain }
            } else {
                Settings { walls: of_map.walls.clone(), free: of_map.free.clone(), ..plain }
            }
        }
        _ => return first.map_err(|error| error.advise([])),
    };
    let mut mask = load::file(name, &second).map_err(|error| error.advise([]))?;
    if let (values @ [_, ..], flag) = second.named() {
        note!(mask.notes, "the mask was read with {flag} {}", values.join(" "));
    }
    Ok(mask)
}
