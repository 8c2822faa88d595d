//! Joining an image's strips or tiles.

use ::tiff::tags::Tag;

use super::packing::{Coding, Compression};
use super::{Tiff, damaged, to_size, unsupported};
use crate::error::{Result, refuse};
use crate::memory;
use crate::samples::{Kind, Sample};
use crate::settings::Settings;

/// Little-endian samples, a pixel's channels side by side. Each row starts a new byte.
pub(crate) struct Image {
    pub rows: usize,
    pub cols: usize,
    pub channels: usize,
    pub bits: usize,
    pub data: Vec<u8>,
    pub sample: Sample,
    /// The rows and columns of a block.
    block: [usize; 2],
    /// For each block, whether the file leaves it out.
    omitted: Vec<bool>,
}

impl Image {
    /// Writes the numbers of one row and channel, with `blank` where a block is left out.
    pub fn fill(&self, row: usize, channel: usize, blank: f64, values: &mut [f64]) {
        let (bits, data) = (self.bits, &self.data[row * self.row_bytes()..]);
        if bits >= 8 {
            self.sample.fill(&data[channel * bits / 8..], self.channels, values);
        } else {
            for (bit, value) in (0..).step_by(bits).zip(&mut *values) {
                *value = f64::from(data[bit / 8] << (bit % 8) >> (8 - bits));
            }
        }
        let omitted = &self.omitted[row / self.block[0] * self.cols.div_ceil(self.block[1])..];
        for (values, _) in values.chunks_mut(self.block[1]).zip(omitted).filter(|(_, is)| **is) {
            values.fill(blank);
        }
    }

    fn row_bytes(&self) -> usize {
        self.cols.saturating_mul(self.channels * self.bits).div_ceil(8)
    }
}

impl Tiff<'_> {
    /// The samples of an image of up to four bands.
    pub fn decode(&mut self, settings: &Settings) -> Result<Image> {
        let mut image = self.describe(settings)?;
        let Image { rows, cols, channels, bits, block: [height, width], .. } = image;
        let compression = Compression::of(self.number(Tag::Compression).unwrap_or(1))?;
        let planes = if self.number(Tag::PlanarConfiguration) == Some(2) { channels } else { 1 };
        let coding = Coding {
            predictor: match compression {
                Compression::Plain | Compression::PackBits => 1,
                _ => self.number(Tag::Predictor).unwrap_or(1),
            },
            size: image.sample.size,
            channels: channels / planes,
            big_endian: self.content[0] == b'M',
        };
        if !matches!((coding.predictor, bits), (1, _) | (2 | 3, 8..)) {
            return Err(unsupported(&format!("it has the predictor {}", coding.predictor)));
        }

        let (across, down) = (cols.div_ceil(width), rows.div_ceil(height));
        let bytes_of = |cols: usize| cols.saturating_mul(coding.channels * bits).div_ceil(8);
        // A block's plane, its first row and column, and its rows within the image.
        let place = |at: usize| {
            let top = at / across % down * height;
            (at / (across * down), top, at % across * width, height.min(rows - top))
        };
        let blocks = self.blocks((across * down).saturating_mul(planes))?;
        for (at, packed) in blocks.iter().enumerate().filter(|(_, packed)| !packed.is_empty()) {
            let room = packed.len().saturating_mul(compression.most_ratio());
            if place(at).3.saturating_mul(bytes_of(width)) > room {
                return Err(damaged(&format!("its blocks cannot hold {rows}x{cols} cells")));
            }
        }

        let stride = image.row_bytes();
        image.data = memory::zeroed(rows.saturating_mul(stride))?;
        image.omitted = memory::collect(blocks.iter().map(|packed| packed.is_empty()))?;
        let mut block = memory::zeroed(height.saturating_mul(bytes_of(width)))?;
        let mut scratch = Vec::new();
        for (at, packed) in blocks.iter().enumerate().filter(|(_, packed)| !packed.is_empty()) {
            let (plane, top, left, height) = place(at);
            let block = &mut block[..height * bytes_of(width)];
            compression.unpack(packed, block).ok_or_else(|| {
                damaged(&format!("the block at cell {top},{left} cannot be unpacked"))
            })?;
            let lines = image.data[top * stride..].chunks_mut(stride);
            for (row, line) in block.chunks_mut(bytes_of(width)).zip(lines) {
                coding.restore(row, &mut scratch);
                let row = &row[..bytes_of(width.min(cols - left))];
                let line = &mut line[bytes_of(left) * planes..];
                if planes == 1 {
                    line[..row.len()].copy_from_slice(row);
                    continue;
                }
                let places = line.chunks_mut(coding.size).skip(plane).step_by(planes);
                places.zip(row.chunks(coding.size)).for_each(|(to, from)| to.copy_from_slice(from));
            }
        }
        Ok(image)
    }

    /// The image without its data, if it is of a kind that is read.
    fn describe(&mut self, settings: &Settings) -> Result<Image> {
        /// The cells by which a tile may be larger than a small image.
        const MOST_PADDING: usize = 1 << 24;
        let [rows, cols] = self.size();
        let cells = settings.check_size(rows, cols)?;
        let channels = to_size(self.bands());
        let bits = self.number(Tag::BitsPerSample).map_or(1, to_size);
        let kind = match (self.number(Tag::SampleFormat).unwrap_or(1), bits, channels) {
            (_, _, 0 | 5..) => return Err(unsupported(&format!("it has {channels} bands"))),
            (1 | 4, 8 | 16 | 32 | 64, _) | (1, 1 | 2 | 4, 1) => Kind::Unsigned,
            (2, 8 | 16 | 32 | 64, _) => Kind::Signed,
            (3, 16 | 32 | 64, _) => Kind::Float,
            (5 | 6, ..) => return Err(unsupported("its numbers are complex")),
            _ => refuse!(
                "samples of {bits} bits are not read; convert them with gdal_translate -ot Float32"
            ),
        };
        if self.number(Tag::FillOrder) == Some(2) {
            return Err(unsupported("its bits are in reverse order"));
        }
        let mut side = |tag, whole| self.number(tag).map_or(whole, to_size);
        let (strip, width) = (side(Tag::RowsPerStrip, rows), side(Tag::TileWidth, cols));
        let height = side(Tag::TileLength, strip).min(rows);
        let splits_byte = width < cols && !(width % 8 * bits).is_multiple_of(8);
        let most = cells.saturating_mul(2).saturating_add(MOST_PADDING);
        if splits_byte || !(1..=most).contains(&height.saturating_mul(width)) {
            return Err(damaged(&format!("its blocks are {height}x{width} cells")));
        }
        let sample = Sample { kind, size: bits.div_ceil(8), big_endian: false };
        let (data, omitted) = Default::default();
        Ok(Image { rows, cols, channels, bits, data, sample, block: [height, width], omitted })
    }

    /// The bytes of each block. One that is left out has none.
    fn blocks(&mut self, count: usize) -> Result<Vec<&[u8]>> {
        let (starts, lengths) = match self.has(Tag::TileOffsets) {
            true => (self.numbers(Tag::TileOffsets)?, self.numbers(Tag::TileByteCounts)?),
            false => (self.numbers(Tag::StripOffsets)?, self.numbers(Tag::StripByteCounts)?),
        };
        if starts.len() != count || lengths.len() != count {
            return Err(damaged(&format!("it lists {} of its {count} blocks", starts.len())));
        }
        let block = |(start, length)| {
            let rest = self.content.get(to_size(start)..).filter(|rest| !rest.is_empty());
            // Some programs overstate the last length, or give none for their only strip.
            let length = if (count, length) == (1, 0) && start > 0 { u64::MAX } else { length };
            let block = rest.map(|rest| &rest[..to_size(length).min(rest.len())]);
            block.ok_or_else(|| damaged("a block lies past its end"))
        };
        starts.into_iter().zip(lengths).map(block).collect()
    }
}
