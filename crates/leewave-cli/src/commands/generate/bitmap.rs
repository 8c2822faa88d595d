//! A grid as a black and white picture of one pixel a cell, which reads back as the same grid.

use std::io::{self, Write};

use leewave::{Cell, Grid};
use png::{BitDepth, ColorType, Compression, Encoder};

pub fn write_pbm(mut out: impl Write, grid: &Grid) -> io::Result<()> {
    write!(out, "P4\n{} {}\n", grid.cols(), grid.rows())?;
    free_bits(grid).try_for_each(|eight| out.write_all(&[!eight]))
}

pub fn write_png(out: impl Write, grid: &Grid) -> io::Result<()> {
    let mut encoder = Encoder::new(out, grid.cols() as u32, grid.rows() as u32);
    encoder.set_color(ColorType::Grayscale);
    encoder.set_depth(BitDepth::One);
    encoder.set_compression(Compression::Fast);
    let mut writer = encoder.write_header()?;
    let mut pixels = writer.stream_writer()?;
    free_bits(grid).try_for_each(|eight| pixels.write_all(&[eight]))?;
    pixels.finish()?;
    Ok(writer.finish()?)
}

/// Eight cells a byte, the leftmost highest, with each row in bytes of its own.
fn free_bits(grid: &Grid) -> impl Iterator<Item = u8> {
    (0..grid.rows()).flat_map(move |row| {
        (0..grid.cols()).step_by(8).map(move |first| {
            let free = |col| u8::from(grid.is_free(Cell::new(row, col)));
            (first..first + 8).fold(0, |eight, col| eight << 1 | free(col))
        })
    })
}
