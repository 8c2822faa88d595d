//! From an image file to pixels.
//!
//! Each format's decoder is called directly, as the `image` crate round them takes longer to
//! compile than all of them together.

use std::io::Cursor;
use std::num::NonZeroU64;

use png::{BitDepth, ColorType, Transformations};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::layout::{Layout, Pixel, Pixels};
use super::{bmp, pnm};
use crate::error::{Error, Result, refuse};
use crate::settings::Settings;
use crate::{memory, tiff};

/// What a decoder may take for itself, beyond what grows with the picture.
const DECODER_BYTES: usize = 1 << 26;
/// Deflate shrinks data at most 1032 times.
const DEFLATE_RATIO: usize = 1100;

type Decoder = for<'a> fn(&'a [u8], &Settings) -> Result<Pixels<'a>>;

fn decoder_for(content: &[u8]) -> Option<Decoder> {
    Some(match content {
        [0x89, b'P', b'N', b'G', ..] => decode_png,
        [0xFF, 0xD8, 0xFF, ..] => decode_jpeg,
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => decode_gif,
        // Text can start with BM too, but has no zeros where the header's length stands.
        [b'B', b'M', rest @ ..] if rest.get(14..16) == Some(&[0, 0]) => bmp::decode,
        _ if tiff::is_tiff(content) => decode_tiff,
        _ if pnm::is_pnm(content) => pnm::decode,
        _ => return None,
    })
}

pub(crate) fn is_image(content: &[u8]) -> bool {
    decoder_for(content).is_some()
}

/// Decodes a picture whose size the settings allow.
pub(crate) fn decode<'a>(content: &'a [u8], settings: &Settings) -> Result<Pixels<'a>> {
    match decoder_for(content) {
        Some(decoder) => decoder(content, settings),
        None => refuse!("the file is no PNG, JPEG, GIF, BMP, PNM or TIFF; save the picture as PNG"),
    }
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    let cause = cause.to_string();
    Error::invalid(format!(
        "the image is damaged or cut off ({}); save it again",
        cause.trim().trim_end_matches('.')
    ))
}

fn orientation(exif: Option<&[u8]>) -> u32 {
    let mut reader = exif::Reader::new();
    let read = exif.map(|exif| reader.continue_on_error(true).read_raw(exif.to_vec()));
    let fields = read.and_then(|read| read.or_else(|e| e.distill_partial_result(drop)).ok());
    let turn = |fields: exif::Exif| {
        fields.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?.value.get_uint(0)
    };
    fields.and_then(turn).unwrap_or(1)
}

/// Palette and grey images stay packed, which is what makes large mazes quick to load.
fn decode_png<'a>(content: &'a [u8], settings: &Settings) -> Result<Pixels<'a>> {
    let mut decoder = png::Decoder::new(Cursor::new(content));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    let (rows, cols) = (header.height as usize, header.width as usize);
    settings.check_size(rows, cols)?;
    // A header that lies is caught before it costs memory.
    if rows.saturating_mul(header.raw_row_length()) / DEFLATE_RATIO > content.len() {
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
    // Exif may follow the pixels. Damage there costs nothing but the turn.
    let _ = frames.finish();
    let turn = orientation(frames.info().exif_metadata.as_deref());
    if frame.bit_depth == BitDepth::Sixteen {
        let (depth, samples) = ((frame.color_type.samples(), u16::MAX), data.as_chunks().0);
        let sample = |at: usize| u16::from_be_bytes(samples[at]);
        return Pixels::scaled((rows, cols), depth, settings.wants_levels(), sample)?.upright(turn);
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
    Pixels::new(rows, cols, layout, data).upright(turn)
}

fn any_size() -> DecoderOptions {
    let options = DecoderOptions::default().set_strict_mode(false);
    options.set_max_width(usize::MAX).set_max_height(usize::MAX)
}

fn decode_jpeg<'a>(content: &'a [u8], settings: &Settings) -> Result<Pixels<'a>> {
    // The decoder would fill the missing part with grey.
    let last = |marker: u8| memchr::memmem::rfind(content, &[0xFF, marker]);
    let (start_of_scan, end_of_image) = (0xDA, 0xD9);
    if last(end_of_image) <= last(start_of_scan)
        && last(end_of_image).is_none_or(|end| end < content.len() / 2)
    {
        return Err(damaged("its end is missing"));
    }
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(content), any_size());
    decoder.decode_headers().map_err(damaged)?;
    let size = decoder.info().map(|info| (usize::from(info.height), usize::from(info.width)));
    let (rows, cols) = size.unwrap_or_default();
    let cells = settings.check_size(rows, cols)?;
    let is_grey = decoder.input_colorspace() == Some(ColorSpace::Luma);
    let colours = if is_grey { ColorSpace::Luma } else { ColorSpace::RGB };
    let turn = orientation(decoder.exif().map(Vec::as_slice));
    let options = any_size().jpeg_set_out_colorspace(colours);
    let mut data = memory::zeroed(cells * colours.num_components())?;
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(content), options);
    decoder.decode_into(&mut data).map_err(damaged)?;
    Pixels::new(rows, cols, Layout::of_channels(colours.num_components()), data).upright(turn)
}

/// The first frame, on a clear ground where it does not fill the picture.
fn decode_gif<'a>(content: &'a [u8], settings: &Settings) -> Result<Pixels<'a>> {
    let mut options = gif::DecodeOptions::new();
    options.set_memory_limit(gif::MemoryLimit::Bytes(NonZeroU64::MAX));
    let mut decoder = options.read_info(content).map_err(damaged)?;
    let (rows, cols) = (usize::from(decoder.height()), usize::from(decoder.width()));
    let cells = settings.check_size(rows, cols)?;
    let frame = decoder.next_frame_info().map_err(damaged)?.ok_or_else(|| damaged("no frame"))?;
    let [top, left, height, width] =
        [frame.top, frame.left, frame.height, frame.width].map(usize::from);
    let clear = frame.transparent.map(usize::from);
    let colours = decoder.palette().map_err(damaged)?.as_chunks().0;
    let layout = Layout::indexed(8, |index| match colours.get(index) {
        Some(&[red, green, blue]) => [red, green, blue, if clear == Some(index) { 0 } else { 255 }],
        None => [0; 4],
    });
    let mut indices: Vec<u8> = memory::zeroed(settings.check_size(height, width)?)?;
    decoder.read_into_buffer(&mut indices).map_err(damaged)?;
    let part = Pixels::new(height, width, layout, indices);
    if [top, left, height, width] == [0, 0, rows, cols] {
        return Ok(part);
    }
    let mut data: Vec<Pixel> = memory::zeroed(cells)?;
    for (row, pixels) in data.chunks_mut(cols).skip(top).take(height).enumerate() {
        for (col, pixel) in pixels.iter_mut().skip(left).take(width).enumerate() {
            *pixel = part.pixel(leewave::Cell::new(row, col));
        }
    }
    Ok(Pixels::new(rows, cols, Layout::Rgba, data.into_flattened()))
}

fn decode_tiff<'a>(content: &'a [u8], settings: &Settings) -> Result<Pixels<'a>> {
    let tiff::Image { rows, cols, channels, bits, data, .. } = tiff::picture(content, settings)?;
    match (channels, bits) {
        (_, 16) => {
            let sample = |at: usize| u16::from_le_bytes(data.as_chunks().0[at]);
            Pixels::scaled((rows, cols), (channels, u16::MAX), settings.wants_levels(), sample)
        }
        (1, _) => Ok(Pixels::new(rows, cols, Layout::grey(bits, (1 << bits) - 1), data)),
        _ => Ok(Pixels::new(rows, cols, Layout::of_channels(channels), data)),
    }
}
