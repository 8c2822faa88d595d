//! Undoing the compression and the predictor of a block.

use std::io::Read;

use flate2::bufread::ZlibDecoder;
use ruzstd::decoding::StreamingDecoder;
use weezl::BitOrder;

use super::unsupported;
use crate::error::Result;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Compression {
    Plain,
    PackBits,
    Lzw,
    Deflate,
    Zstd,
}

impl Compression {
    pub fn of(code: u64) -> Result<Self> {
        let name = match code {
            1 => return Ok(Self::Plain),
            5 => return Ok(Self::Lzw),
            8 | 32946 => return Ok(Self::Deflate),
            32773 => return Ok(Self::PackBits),
            50000 => return Ok(Self::Zstd),
            2..=4 => "CCITT fax",
            6 | 7 => "JPEG",
            34887 => "LERC",
            34925 => "LZMA",
            50001 => "WebP",
            50002 | 52546 => "JPEG XL",
            _ => &format!("method {code}"),
        };
        Err(unsupported(&format!("it is compressed with {name}")))
    }

    /// The most bytes that one can unpack to.
    pub fn most_ratio(self) -> usize {
        match self {
            Self::Plain => 1,
            Self::PackBits => 64,
            Self::Lzw | Self::Deflate => 4096,
            Self::Zstd => 32768,
        }
    }

    /// Fills all of `out`, or fails. What the block holds beyond that is padding.
    pub fn unpack(self, mut packed: &[u8], mut out: &mut [u8]) -> Option<()> {
        match self {
            Self::Plain => packed.read_exact(out).ok()?,
            Self::Deflate => ZlibDecoder::new(packed).read_exact(out).ok()?,
            Self::Zstd => StreamingDecoder::new(packed).ok()?.read_exact(out).ok()?,
            Self::Lzw => {
                let mut decoder =
                    weezl::decode::Configuration::with_tiff_size_switch(BitOrder::Msb, 8)
                        .with_yield_on_full_buffer(true)
                        .build();
                // Codes that the decoder has taken in may give nothing, but it holds only a few.
                let mut stalls = 0;
                while !out.is_empty() {
                    let step = decoder.decode_bytes(packed, out);
                    (packed, out) = (&packed[step.consumed_in..], &mut out[step.consumed_out..]);
                    stalls = if step.consumed_in + step.consumed_out == 0 { stalls + 1 } else { 0 };
                    if !out.is_empty() && (step.status.is_err() || stalls > 8) {
                        return None;
                    }
                }
            }
            Self::PackBits => {
                while !out.is_empty() {
                    let head = *packed.split_off_first()? as i8;
                    let length = (usize::from(head.unsigned_abs()) + 1).min(out.len());
                    match head {
                        i8::MIN => {}
                        0.. => packed.read_exact(out.split_off_mut(..length)?).ok()?,
                        _ => out.split_off_mut(..length)?.fill(*packed.split_off_first()?),
                    }
                }
            }
        }
        Some(())
    }
}

/// How the samples of a row are stored.
pub(super) struct Coding {
    /// 1 for none, 2 for differences of samples, 3 for differences of a float's bytes.
    pub predictor: u64,
    /// The bytes of a sample.
    pub size: usize,
    pub channels: usize,
    pub big_endian: bool,
}

impl Coding {
    /// Turns a row into little-endian samples.
    pub fn restore(&self, row: &mut [u8], scratch: &mut Vec<u8>) {
        let Self { size, channels, .. } = *self;
        if self.predictor == 3 {
            accumulate::<1>(row, channels);
            // The highest bytes of all samples come first, then the next.
            scratch.clear();
            scratch.extend_from_slice(row);
            for (byte, plane) in scratch.chunks(row.len() / size).rev().enumerate() {
                row[byte..].iter_mut().step_by(size).zip(plane).for_each(|(to, from)| *to = *from);
            }
            return;
        }
        if self.big_endian && size > 1 {
            row.chunks_mut(size).for_each(<[u8]>::reverse);
        }
        match (self.predictor, size) {
            (2, 1) => accumulate::<1>(row, channels),
            (2, 2) => accumulate::<2>(row, channels),
            (2, 4) => accumulate::<4>(row, channels),
            (2, _) => accumulate::<8>(row, channels),
            _ => {}
        }
    }
}

/// Adds to each number of `SIZE` bytes the one `step` before it.
fn accumulate<const SIZE: usize>(row: &mut [u8], step: usize) {
    let widen = |sample: [u8; SIZE]| {
        let mut bytes = [0; 8];
        bytes[..SIZE].copy_from_slice(&sample);
        u64::from_le_bytes(bytes)
    };
    let samples = row.as_chunks_mut::<SIZE>().0;
    for at in step..samples.len() {
        let sum = widen(samples[at]).wrapping_add(widen(samples[at - step]));
        samples[at].copy_from_slice(&sum.to_le_bytes()[..SIZE]);
    }
}
