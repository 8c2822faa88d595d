//! A tile layer, and the decoding of its ids.

use std::borrow::Cow;
use std::io::{self, Read};
use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use leewave::say;

use super::document::Pair;
use crate::error::{Error, Result, quoted, refuse, setting};
use crate::memory;

/// The top four bits of an id say how the tile is flipped and turned.
pub(super) const ID_BITS: u32 = 0x0FFF_FFFF;

#[derive(Default)]
pub(super) struct Layer<'a> {
    /// Its name after those of its groups, with `/` between.
    pub path: String,
    /// How far it and its groups are shifted.
    pub offset: Pair,
    pub is_base64: bool,
    pub compression: String,
    pub chunks: Vec<Chunk<'a>>,
}

/// A rectangle of tiles. A layer of a finite map is one chunk.
#[derive(Default)]
pub(super) struct Chunk<'a> {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    /// Base64, or ids with commas between.
    pub data: Cow<'a, str>,
    /// Where it starts in the file.
    pub offset: usize,
}

/// The rectangle that holds the chunks of some layers.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub rows: usize,
    pub cols: usize,
    /// The x and y of the top-left tile.
    pub corner: (i64, i64),
}

impl Extent {
    pub fn of(layers: &[&Layer<'_>]) -> Result<Self> {
        let span = |side: fn(&Chunk<'_>) -> (i32, u32)| {
            let sides = || layers.iter().flat_map(|layer| &layer.chunks).map(side);
            let first = sides().map(|(start, _)| i64::from(start)).min()?;
            let end = sides().map(|(start, length)| i64::from(start) + i64::from(length)).max()?;
            Some((first, usize::try_from(end - first).unwrap_or(usize::MAX)))
        };
        match (span(|chunk| (chunk.x, chunk.width)), span(|chunk| (chunk.y, chunk.height))) {
            (Some((left, cols)), Some((top, rows))) => Ok(Self { rows, cols, corner: (left, top) }),
            _ => refuse!(say![
                "the layer ",
                quoted(&layers[0].path),
                " is empty; choose another with ",
                setting("layer")
            ]),
        }
    }
}

/// What a layer takes from the groups that it is in.
#[derive(Default)]
pub(super) struct Nesting {
    pub path: String,
    pub offset: Pair,
}

impl Nesting {
    /// That of a layer or group within `group`.
    pub fn new(group: Option<&Self>, name: &str, [x, y]: Pair) -> Result<Self> {
        // Each layer repeats its groups' names, so long ones would multiply.
        const LONGEST_PATH: usize = 1024;
        let path = group.map_or_else(|| name.to_owned(), |group| format!("{}/{name}", group.path));
        if path.len() > LONGEST_PATH {
            refuse!(
                "the layer {} and its groups have over {LONGEST_PATH} bytes of names; shorten them",
                quoted(name)
            );
        }
        let [left, top] = group.map_or([0.0; 2], |group| group.offset);
        Ok(Self { path, offset: [left + x, top + y] })
    }
}

pub(super) fn is_base64(encoding: &str) -> Result<bool> {
    match encoding {
        "base64" => Ok(true),
        "csv" | "" => Ok(false),
        other => {
            refuse!("the encoding {} is not read; save the layer as CSV or base64", quoted(other))
        }
    }
}

impl Layer<'_> {
    /// Writes the ids of its chunks into those of the whole extent.
    pub fn fill(&self, text: &str, extent: Extent, ids: &mut [u32]) -> Result<()> {
        let (Extent { cols, corner: (left, top), .. }, mut room) = (extent, ids.len());
        for chunk in &self.chunks {
            let (width, height) = (chunk.width as usize, chunk.height as usize);
            let here = |error: Error| error.at_byte(text, chunk.offset);
            let overlap = || {
                here(Error::invalid("the layer's chunks overlap; save the map again with Tiled"))
            };
            room = room.checked_sub(width * height).ok_or_else(overlap)?;
            let first =
                (i64::from(chunk.y) - top) as usize * cols + (i64::from(chunk.x) - left) as usize;
            let places = (0..if width == 0 { 0 } else { height })
                .map(|row| first + row * cols)
                .map(|start| start..start + width);
            let filled = match self.is_base64 {
                true => self.fill_from_base64(chunk, ids, places),
                false => fill_from_list(text, chunk, ids, places),
            };
            filled.map_err(here)?;
        }
        Ok(())
    }

    /// Inflates straight into `ids`, so data that is longer than its chunk costs nothing.
    fn fill_from_base64(
        &self,
        chunk: &Chunk<'_>,
        ids: &mut [u32],
        rows: impl Iterator<Item = Range<usize>>,
    ) -> Result<()> {
        let damaged = |error: &dyn std::fmt::Display| {
            Error::invalid(format!(
                "the layer's data is damaged ({error}); save the map again with Tiled"
            ))
        };
        let mut letters = Vec::new();
        letters.try_reserve_exact(chunk.data.len())?;
        letters
            .extend(chunk.data.bytes().filter(|byte| !byte.is_ascii_whitespace() && *byte != b'='));
        let mut packed = memory::zeroed(base64::decoded_len_estimate(letters.len()))?;
        let length =
            STANDARD_NO_PAD.decode_slice(letters, &mut packed).map_err(|error| damaged(&error))?;
        let packed = &packed[..length];
        let mut input: Box<dyn Read> = match self.compression.as_str() {
            "" => Box::new(packed),
            "zlib" => Box::new(ZlibDecoder::new(packed)),
            "gzip" => Box::new(GzDecoder::new(packed)),
            "zstd" => Box::new(StreamingDecoder::new(packed).map_err(|error| damaged(&error))?),
            other => refuse!(
                "the compression {} is not read; save the layer with zlib, gzip, zstd or none",
                quoted(other)
            ),
        };
        let failed = |error: io::Error| match error.kind() {
            io::ErrorKind::UnexpectedEof => wrong_count(chunk, "fewer"),
            _ => damaged(&error),
        };
        for row in rows {
            let row = &mut ids[row];
            input.read_exact(bytemuck::cast_slice_mut(row)).map_err(failed)?;
            row.iter_mut().for_each(|id| *id = u32::from_le(*id) & ID_BITS);
        }
        match input.read(&mut [0]).map_err(|error| damaged(&error))? {
            0 => Ok(()),
            _ => Err(wrong_count(chunk, "more")),
        }
    }
}

fn fill_from_list(
    text: &str,
    chunk: &Chunk<'_>,
    ids: &mut [u32],
    rows: impl Iterator<Item = Range<usize>>,
) -> Result<()> {
    let mut words = chunk.data.trim().split_terminator(',').map(str::trim);
    for at in rows.flatten() {
        let word = words.next().ok_or_else(|| wrong_count(chunk, "fewer"))?;
        let id = word.parse::<u32>().map_err(|_| {
            let error = Error::invalid(format!(
                "{} is no tile id; give a whole number below 2^32",
                quoted(word)
            ));
            if matches!(chunk.data, Cow::Borrowed(_)) { error.at(text, word) } else { error }
        })?;
        ids[at] = id & ID_BITS;
    }
    words.next().map_or(Ok(()), |_| Err(wrong_count(chunk, "more")))
}

fn wrong_count(chunk: &Chunk<'_>, how: &str) -> Error {
    let (rows, cols) = (chunk.height, chunk.width);
    Error::invalid(format!(
        "this data holds {how} tiles than its size of {rows}x{cols}; save the map again with Tiled"
    ))
}
