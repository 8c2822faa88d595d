//! The images of a TIFF file, as a picture or as the numbers that they store.
//!
//! The `tiff` crate reads the tags, but not the blocks: it fails on omitted ones, on palettes, on
//! masks and on some LZW tiles, and its ZSTD needs a C compiler.

mod blocks;
mod packing;

use std::io::Cursor;

use ::tiff::decoder::{Decoder, IfdDecoder, Limits};
use ::tiff::tags::Tag;
use ::tiff::{Directory, TiffError};

pub(crate) use self::blocks::Image;
use crate::error::{Error, Result, refuse};
use crate::settings::Settings;

const WHITE_IS_ZERO: u64 = 0;
const BLACK_IS_ZERO: u64 = 1;
const RGB: u64 = 2;

/// A file, turned to one of its images: at first, the first.
pub(crate) struct Tiff<'a> {
    content: &'a [u8],
    decoder: Decoder<Cursor<&'a [u8]>>,
    directory: Directory,
}

pub(crate) fn is_tiff(content: &[u8]) -> bool {
    matches!(content, [b'I', b'I', b'*' | b'+', 0, ..] | [b'M', b'M', 0, b'*' | b'+', ..])
}

impl<'a> Tiff<'a> {
    pub fn open(content: &'a [u8]) -> Result<Self> {
        // No list of an honest file is longer than the file.
        let mut limits = Limits::default();
        limits.decoding_buffer_size = content.len().saturating_mul(32);
        let mut decoder =
            Decoder::new(Cursor::new(content)).map_err(unreadable)?.with_limits(limits);
        let first = decoder.ifd_pointer().ok_or_else(|| damaged("it has no image"))?;
        let directory = decoder.read_directory(first).map_err(unreadable)?;
        Ok(Self { content, decoder, directory })
    }

    fn tags(&mut self) -> IfdDecoder<'_> {
        self.decoder.read_directory_tags(&self.directory)
    }

    pub fn has(&self, tag: Tag) -> bool {
        self.directory.contains(tag)
    }

    /// A tag's whole numbers; none if it is absent.
    pub fn numbers(&mut self, tag: Tag) -> Result<Vec<u64>> {
        Ok(self.tags().find_tag_unsigned_vec(tag).map_err(unreadable)?.unwrap_or_default())
    }

    /// A tag's first number.
    pub fn number(&mut self, tag: Tag) -> Option<u64> {
        self.numbers(tag).ok()?.first().copied()
    }

    pub fn doubles(&mut self, tag: Tag) -> Result<Vec<f64>> {
        match self.has(tag) {
            true => self.tags().get_tag_f64_vec(tag).map_err(unreadable),
            false => Ok(Vec::new()),
        }
    }

    /// A tag's text. Bytes that are not UTF-8 become `?`, so that the others keep their places.
    pub fn text(&mut self, tag: Tag) -> Result<String> {
        let length = self.directory.get(tag).map_or(0, |entry| entry.count());
        let mut bytes = vec![0; length.min(self.content.len() as u64) as usize];
        self.tags().find_tag_bytes(tag, &mut bytes, 0).map_err(unreadable)?;
        let mut text = String::new();
        for chunk in bytes.utf8_chunks() {
            text.push_str(chunk.valid());
            text.extend(chunk.invalid().iter().map(|_| '?'));
        }
        text.truncate(text.trim_end_matches('\0').len());
        Ok(text)
    }

    pub fn bands(&mut self) -> u64 {
        self.number(Tag::SamplesPerPixel).unwrap_or(1)
    }

    fn size(&mut self) -> [usize; 2] {
        [Tag::ImageLength, Tag::ImageWidth].map(|tag| self.number(tag).map_or(0, to_size))
    }

    /// Turns to the mask of this image, if the file has one.
    pub fn into_mask(mut self) -> Result<Option<Self>> {
        /// The kind of image that is a mask, and not an overview of one.
        const MASK: u64 = 4;
        /// More than all overviews and their masks. It also ends a chain that runs in a circle.
        const MOST_IMAGES: usize = 80;
        let size = self.size();
        for _ in 0..MOST_IMAGES {
            let Some(next) = self.directory.next() else { break };
            self.directory = self.decoder.read_directory(next).map_err(unreadable)?;
            if self.number(Tag::NewSubfileType) == Some(MASK) && self.size() == size {
                return Ok(Some(self));
            }
        }
        Ok(None)
    }

    /// Whether the samples are levels of grey or of red, green and blue.
    pub fn is_picture(&mut self) -> bool {
        let bits = self.number(Tag::BitsPerSample).unwrap_or(1);
        self.number(Tag::SampleFormat).is_none_or(|format| format == 1)
            && matches!(
                (self.number(Tag::PhotometricInterpretation), self.bands(), bits),
                (Some(WHITE_IS_ZERO | BLACK_IS_ZERO), 1, 1 | 2 | 4 | 8 | 16)
                    | (Some(RGB), 3 | 4, 8 | 16)
            )
    }
}

pub(crate) fn picture(content: &[u8], settings: &Settings) -> Result<Image> {
    let mut file = Tiff::open(content)?;
    if !file.is_picture() {
        refuse!("this kind of TIFF is not read as a picture; save it as plain grey or RGB");
    }
    let mut image = file.decode(settings)?;
    if file.number(Tag::PhotometricInterpretation) == Some(WHITE_IS_ZERO) {
        image.data.iter_mut().for_each(|byte| *byte = !*byte);
    }
    Ok(image)
}

fn to_size(number: u64) -> usize {
    usize::try_from(number).unwrap_or(usize::MAX)
}

fn unreadable(error: TiffError) -> Error {
    match error {
        TiffError::UnsupportedError(what) => unsupported(&what.to_string()),
        other => damaged(&other.to_string()),
    }
}

fn unsupported(what: &str) -> Error {
    Error::invalid(format!(
        "this kind of TIFF is not read ({what}); convert it with \
         gdal_translate -b 1 -co COMPRESS=DEFLATE"
    ))
}

fn damaged(cause: &str) -> Error {
    Error::invalid(format!("the TIFF is damaged or cut off ({cause}); save it again"))
}
