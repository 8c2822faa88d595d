//! From an image file to pixels.

use std::fmt::Display;
use std::io::Cursor;

use ::image::metadata::Orientation;
use ::image::{ImageDecoder, ImageFormat, ImageReader, Limits};
use png::{BitDepth, ColorType, Transformations};

use super::pnm;
use super::raster::{Layout, Raster, narrow};
use crate::error::{Error, Result, refuse};
use crate::{Reader, memory};

/// What a decoder may take for itself, beyond what grows with the picture.
const DECODER_BYTES: usize = 1 << 26;

pub(super) fn format_of(content: &[u8]) -> Option<ImageFormat> {
    match content {
        [0x89, b'P', b'N', b'G', ..] => Some(ImageFormat::Png),
        [0xFF, 0xD8, 0xFF, ..] => Some(ImageFormat::Jpeg),
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Some(ImageFormat::Gif),
        // Text can start with BM too, but has no zeros where the header's length stands.
        [b'B', b'M', rest @ ..] if rest.get(14..16) == Some(&[0, 0]) => Some(ImageFormat::Bmp),
        _ => pnm::is_pnm(content).then_some(ImageFormat::Pnm),
    }
}

/// Decodes a picture whose size the reader allows.
pub(crate) fn decode<'a>(content: &'a [u8], reader: &Reader) -> Result<Raster<'a>> {
    match format_of(content) {
        Some(ImageFormat::Png) => decode_png(content, reader),
        Some(ImageFormat::Pnm) if !content.starts_with(b"P7") => pnm::decode(content, reader),
        Some(format) => decode_other(content, format, reader),
        None => refuse!("the file is no PNG, JPEG, GIF, BMP or PNM image; save the picture as PNG"),
    }
}

fn damaged(error: impl Display) -> Error {
    let cause = error.to_string();
    Error::invalid(format!(
        "the image is damaged or cut off ({}); save it again",
        cause.trim().trim_end_matches('.')
    ))
}

/// Palette and grey images stay packed, which is what makes large mazes quick to load.
fn decode_png(content: &[u8], reader: &Reader) -> Result<Raster<'static>> {
    let mut decoder = png::Decoder::new(Cursor::new(content));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    let (rows, cols) = (header.height as usize, header.width as usize);
    reader.check_size(rows, cols)?;
    // Deflate shrinks data at most 1032 times, so a header that lies is caught before it costs memory.
    if rows.saturating_mul(header.raw_row_length()) / 1100 > content.len() {
        return Err(damaged(format!("{} bytes cannot hold {rows}x{cols} pixels", content.len())));
    }
    let (has_palette, is_shallow) =
        (header.color_type == ColorType::Indexed, header.bit_depth != BitDepth::Sixteen);
    let stays_packed = has_palette || header.color_type == ColorType::Grayscale && is_shallow;
    decoder.set_transformations(if stays_packed {
        Transformations::IDENTITY
    } else {
        Transformations::EXPAND
    });
    decoder.set_limits(png::Limits { bytes: cols.saturating_mul(8).saturating_add(DECODER_BYTES) });

    let mut frames = decoder.read_info().map_err(damaged)?;
    let mut data = memory::zeroed(frames.output_buffer_size().ok_or_else(Error::out_of_memory)?)?;
    let frame = frames.next_frame(&mut data).map_err(damaged)?;
    if (frame.height as usize, frame.width as usize) != (rows, cols) {
        return Err(damaged("its first frame does not fill it"));
    }
    if frame.bit_depth == BitDepth::Sixteen {
        narrow(&mut data, u16::from_be_bytes);
    }
    let (info, bits) = (frames.info(), frame.bit_depth as usize);
    let transparency = info.trns.as_deref().unwrap_or_default();
    let layout = if has_palette {
        let colours =
            info.palette.as_deref().ok_or_else(|| damaged("it has no palette"))?.as_chunks().0;
        Layout::indexed(bits, |index| {
            let [red, green, blue] = colours.get(index).copied().unwrap_or_default();
            [red, green, blue, transparency.get(index).copied().unwrap_or(255)]
        })
    } else {
        let mut layout = if stays_packed {
            Layout::grey(bits, (1 << bits) - 1)
        } else {
            Layout::of_channels(frame.color_type.samples())
        };
        if let (true, Layout::Indexed { palette, .. }, Some(&clear)) =
            (stays_packed, &mut layout, transparency.last())
        {
            palette[usize::from(clear)][3] = 0;
        }
        layout
    };
    Ok(Raster { rows, cols, layout, data: data.into() })
}

fn decode_other(content: &[u8], format: ImageFormat, reader: &Reader) -> Result<Raster<'static>> {
    // The JPEG decoder would fill the missing part with grey.
    let last = |marker: u8| memchr::memmem::rfind(content, &[0xFF, marker]);
    let (start_of_scan, end_of_image) = (0xDA, 0xD9);
    if format == ImageFormat::Jpeg
        && last(end_of_image) <= last(start_of_scan)
        && last(end_of_image).is_none_or(|end| end < content.len() / 2)
    {
        return Err(damaged("its end is missing"));
    }
    let mut opened = ImageReader::with_format(Cursor::new(content), format);
    opened.no_limits();
    let mut decoder = opened.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    let (rows, cols) = (height as usize, width as usize);
    let cells = reader.check_size(rows, cols)?;
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(cells as u64 * 8 + DECODER_BYTES as u64);
    decoder.set_limits(limits).map_err(damaged)?;

    let (colour, orientation) =
        (decoder.color_type(), decoder.orientation().unwrap_or(Orientation::NoTransforms));
    let mut data = memory::zeroed(
        usize::try_from(decoder.total_bytes()).map_err(|_| Error::out_of_memory())?,
    )?;
    decoder.read_image(&mut data).map_err(damaged)?;
    if colour.bytes_per_pixel() > colour.channel_count() {
        narrow(&mut data, u16::from_ne_bytes);
    }
    upright(data, rows, cols, usize::from(colour.channel_count()), orientation)
}

/// Turns a photograph as its Exif tag says, so that cells are where a viewer shows them.
fn upright(
    mut data: Vec<u8>,
    rows: usize,
    cols: usize,
    channels: usize,
    orientation: Orientation,
) -> Result<Raster<'static>> {
    let tag = orientation.to_exif();
    let (transposed, from_bottom, from_right) =
        (tag >= 5, matches!(tag, 3 | 4 | 6 | 7), matches!(tag, 2 | 3 | 7 | 8));
    let (shown_rows, shown_cols) = if transposed { (cols, rows) } else { (rows, cols) };
    if orientation != Orientation::NoTransforms {
        let mut turned: Vec<u8> = memory::zeroed(data.len())?;
        for (at, pixel) in turned.chunks_exact_mut(channels).enumerate() {
            let (row, col) = (at / shown_cols, at % shown_cols);
            let (row, col) = if transposed { (col, row) } else { (row, col) };
            let row = if from_bottom { rows - 1 - row } else { row };
            let col = if from_right { cols - 1 - col } else { col };
            pixel.copy_from_slice(&data[(row * cols + col) * channels..][..channels]);
        }
        data = turned;
    }
    Ok(Raster {
        rows: shown_rows,
        cols: shown_cols,
        layout: Layout::of_channels(channels),
        data: data.into(),
    })
}
