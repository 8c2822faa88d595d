//! Pictures of mazes: one pixel a cell, dark for walls.

mod decode;
mod marks;
mod outline;
mod pnm;
mod raster;

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use ::image::RgbImage;
pub(crate) use decode::decode;
use leewave::Cell;
pub(crate) use outline::Outline;
pub(crate) use raster::{Pixel, grey};
use raster::{brightness, over_white};

use crate::error::{Error, Result, refuse};
use crate::legend::Numbers;
use crate::{Format, Map, Note, Reader, memory};

const DEFAULT_THRESHOLD: u8 = 128;

pub(crate) fn is_image(content: &[u8]) -> bool {
    decode::format_of(content).is_some()
}

pub(crate) fn read(content: Cow<'_, [u8]>, reader: &Reader) -> Result<Map> {
    let raster = decode(&content, reader)?;
    let mut map = if reader.explains_values() {
        if reader.threshold.is_some() {
            refuse!(
                "--threshold does not go with --wall, --free or --costs, which take grey levels as they are; leave it out"
            );
        }
        let value = |cell: Cell| f64::from(grey(over_white(raster.pixel(cell))));
        Numbers { format: Format::Image, rows: raster.rows, cols: raster.cols, value }
            .into_map(reader, |error, _| error)?
    } else {
        let threshold = reader.threshold.unwrap_or(DEFAULT_THRESHOLD);
        let mut walls =
            raster.walls(|pixel| brightness(over_white(pixel)) < 1000 * u32::from(threshold))?;
        let notes = marks::clear(&raster, &mut walls, &reader.marks)?;
        let mut map = Map { notes, ..Map::new(walls.into_grid()?, Format::Image) };
        if map.grid.free_count() == 0 {
            map.notes.push(Note::new(format!(
                "every pixel is darker than {threshold}, so a wall; try a lower --threshold"
            )));
        }
        map
    };
    drop(raster);
    let (outline, [starts, goals]) = Outline::of(&map.grid)?;
    (map.starts, map.goals, map.outline) = (starts, goals, Some(outline));
    map.picture = Some(Picture::new(content.into_owned()));
    Ok(map)
}

/// An image file, kept undecoded because that is its smallest form and few callers want it.
#[derive(Clone)]
pub(crate) struct Picture(Arc<Vec<u8>>);

impl Picture {
    pub fn new(content: Vec<u8>) -> Self {
        Self(Arc::new(content))
    }

    pub fn over_white(&self) -> Result<RgbImage> {
        let raster = decode(&self.0, &Reader::new().max_cells(usize::MAX))?;
        let mut data = memory::zeroed(raster.rows * raster.cols * 3)?;
        for (colour, pixel) in data.as_chunks_mut().0.iter_mut().zip(raster.pixels()) {
            *colour = over_white(pixel);
        }
        RgbImage::from_raw(raster.cols as u32, raster.rows as u32, data)
            .ok_or_else(Error::out_of_memory)
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Picture({} bytes)", self.0.len())
    }
}
