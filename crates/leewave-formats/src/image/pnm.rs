//! PBM, PGM and PPM. Binary bitmaps and grey maps are used in place, with no copy.

use std::borrow::Cow;

use super::raster::{Layout, Raster, to_byte};
use crate::error::{Error, Result, refuse};
use crate::{Reader, memory};

/// Whether the content starts as a PNM or PAM file does, and not merely with a title such as "P1".
pub(super) fn is_pnm(content: &[u8]) -> bool {
    match content {
        [b'P', b'1'..=b'6', rest @ ..] => {
            let mut tokens = Tokens { rest };
            tokens.skip_gap() && tokens.rest.first().is_some_and(u8::is_ascii_digit)
        }
        [b'P', b'7', b'\n', rest @ ..] => {
            rest.first().is_some_and(|&byte| byte.is_ascii_uppercase() || byte == b'#')
        }
        _ => false,
    }
}

struct Tokens<'a> {
    rest: &'a [u8],
}

impl Tokens<'_> {
    /// Skips white space and comments, and says whether there were any.
    fn skip_gap(&mut self) -> bool {
        let before = self.rest.len();
        loop {
            self.rest = self.rest.trim_ascii_start();
            if !self.rest.starts_with(b"#") {
                return self.rest.len() < before;
            }
            self.rest =
                &self.rest[memchr::memchr2(b'\n', b'\r', self.rest).unwrap_or(self.rest.len())..];
        }
    }

    /// A number of at most `most_digits` digits.
    fn number(&mut self, most_digits: usize) -> Option<usize> {
        self.skip_gap();
        let count =
            self.rest.iter().take(most_digits).take_while(|byte| byte.is_ascii_digit()).count();
        let (digits, rest) = self.rest.split_at(count);
        self.rest = rest;
        let add = |number: usize, digit: &u8| {
            number.saturating_mul(10).saturating_add(usize::from(digit - b'0'))
        };
        (count > 0).then(|| digits.iter().fold(0, add))
    }

    /// An error at the place that has been reached.
    fn error(&self, content: &[u8], message: &str) -> Error {
        let reached = String::from_utf8_lossy(&content[..content.len() - self.rest.len()]);
        Error::invalid(message).at_byte(&reached, reached.len())
    }
}

pub(super) fn decode<'a>(content: &'a [u8], reader: &Reader) -> Result<Raster<'a>> {
    let (kind, mut tokens) = (content[1] - b'0', Tokens { rest: &content[2..] });
    let (is_bitmap, channels) = (kind % 3 == 1, if kind.is_multiple_of(3) { 3 } else { 1 });
    let mut next = || tokens.number(usize::MAX);
    let (Some(cols), Some(rows), Some(white)) =
        (next(), next(), if is_bitmap { Some(1) } else { next() })
    else {
        return Err(tokens.error(content, "the header breaks off; it needs a width, a height and, but for a bitmap, the value of white"));
    };
    let samples = reader.check_size(rows, cols)?.saturating_mul(channels);
    let Ok(white @ 1..) = u16::try_from(white) else {
        return Err(tokens.error(
            content,
            &format!("the value of white is {white}; it must be from 1 to 65535"),
        ));
    };
    let ink =
        |bits| Layout::indexed(bits, |index| if index == 0 { [255; 4] } else { [0, 0, 0, 255] });

    if kind <= 3 {
        let mut data = Vec::new();
        while data.len() < samples {
            let Some(sample) = tokens
                .number(if is_bitmap { 1 } else { usize::MAX })
                .filter(|&sample| sample <= usize::from(white))
            else {
                let message = format!(
                    "the image needs {samples} numbers from 0 to {white}, but breaks off after {}; is it cut off?",
                    data.len()
                );
                return Err(tokens.error(content, &message));
            };
            memory::push(&mut data, to_byte(sample as u16, white))?;
        }
        let layout = if is_bitmap { ink(8) } else { Layout::of_channels(channels) };
        return Ok(Raster { rows, cols, layout, data: data.into() });
    }

    let sample_bytes = if white > 255 { 2 } else { 1 };
    let length =
        if is_bitmap { rows * cols.div_ceil(8) } else { samples.saturating_mul(sample_bytes) };
    let header = &content[..content.len() - tokens.rest.len()];
    let data = binary_data(tokens.rest, length, header.contains(&b'\r'))?;
    let (layout, data) = if is_bitmap {
        (ink(1), Cow::Borrowed(data))
    } else if channels == 1 && sample_bytes == 1 {
        (Layout::grey(8, usize::from(white)), Cow::Borrowed(data))
    } else {
        let mut scaled = memory::zeroed(samples)?;
        for (byte, sample) in scaled.iter_mut().zip(data.chunks_exact(sample_bytes)) {
            *byte =
                to_byte(sample.iter().fold(0, |value, &byte| value << 8 | u16::from(byte)), white);
        }
        (Layout::of_channels(channels), scaled.into())
    };
    Ok(Raster { rows, cols, layout, data })
}

/// The pixels start after exactly one byte of white space, since they may be such bytes too. A
/// header that ends in CRLF breaks that rule, and only the file's length can settle it.
fn binary_data(rest: &[u8], length: usize, header_has_crlf: bool) -> Result<&[u8]> {
    let data = match rest {
        [b'\r', b'\n', data @ ..] if data.len() > length => {
            refuse!(
                "the file's line ends were turned into CRLF, which shifts its pixels; copy it again as binary"
            )
        }
        [b'\r', b'\n', data @ ..] if data.len() == length || header_has_crlf => data,
        [gap, data @ ..] if gap.is_ascii_whitespace() => data,
        [] => rest,
        _ => refuse!("the header does not end in white space; the image is damaged"),
    };
    match data.get(..length) {
        Some(data) => Ok(data),
        None => refuse!(
            "the image needs {length} bytes of pixels, but {} follow; is it cut off?",
            data.len()
        ),
    }
}
