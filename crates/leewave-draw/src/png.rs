//! A scene as a PNG.

use std::io::{self, Write};

use png::{ColorType, Compression, Encoder, EncodingError};

use crate::canvas::Canvas;
use crate::error::Result;
use crate::ink::{Ink, Ramp, Rgb};
use crate::overlay::Sheet;
use crate::raster::{Raster, probed};
use crate::scene::Scene;

const MOST_PIXELS: usize = 4096;

impl Scene<'_> {
    /// Writes a PNG. Up to 400 cells a side, each cell is a square of several pixels; up to 4096
    /// it is one pixel; a larger board is scaled down.
    pub fn write_png(&self, out: impl Write) -> Result<()> {
        let (now, sheet) = (self.now()?, Sheet::new(self, MOST_PIXELS)?);
        let mut canvas = Canvas::new(sheet);
        sheet.draw(self, &Raster::new(self, sheet.window), &now, &mut canvas);

        let palette = Ink::palette();
        let mut encoder = Encoder::new(out, sheet.width() as u32, sheet.height() as u32);
        // Thorough compression takes seconds on a large, noisy map.
        let large = canvas.pixels.len() > 1 << 20;
        encoder.set_compression(if large { Compression::Fast } else { Compression::Balanced });
        let data = match self.picture {
            Some(picture) => {
                encoder.set_color(ColorType::Rgb);
                let blocks = self.shrink(picture, sheet)?;
                let color = |(at, &ink): (usize, &u8)| {
                    let (row, col) = (at / sheet.width(), at % sheet.width());
                    match Ramp::WALLS.share(Ink(ink)).or(Ramp::TERRAIN.share(Ink(ink))) {
                        Some(_) => blocks[row / sheet.zoom * sheet.window.cols + col / sheet.zoom],
                        None => palette[usize::from(ink)],
                    }
                };
                canvas.pixels.iter().enumerate().flat_map(color).collect()
            }
            None => {
                encoder.set_color(ColorType::Indexed);
                encoder.set_palette(palette.as_flattened());
                encoder.set_filter(png::Filter::NoFilter);
                canvas.pixels
            }
        };
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(&data)?;
            writer.finish()
        });
        Ok(written.map_err(|error| match error {
            EncodingError::IoError(error) => error,
            other => io::Error::other(other),
        })?)
    }

    /// The picture's mean colour in each block.
    fn shrink(&self, picture: &[u8], sheet: Sheet) -> Result<Vec<Rgb>> {
        let (rows, cols) = self.size();
        let (expected, found) = (3 * rows * cols, picture.len());
        if expected != found {
            return Err(leewave::Error::WrongLength { expected, found }.into());
        }
        let (pixels, probes) = (picture.as_chunks::<3>().0, sheet.window.probes());
        let mean = |corner| {
            let sum = probed(corner, &probes, (rows, cols)).fold([0; 3], |sum, cell| {
                let pixel = pixels[cell.row * cols + cell.col];
                std::array::from_fn(|part| sum[part] + u32::from(pixel[part]))
            });
            sum.map(|part| (part / probes.len() as u32) as u8)
        };
        Ok(sheet.window.map(mean))
    }
}
