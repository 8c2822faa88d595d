//! PBM, PGM, PPM and PAM.
//!
//! They are read here because ROS maps are large, and so are used in place with no copy, and because
//! the `image` crate shifts every pixel after a header that ends in CRLF.

use super::layout::{Layout, Pixels};
use crate::error::{Error, Result, refuse};
use crate::memory;
use crate::settings::Settings;

/// Whether the content starts as a PNM or PAM file does, and not merely with a title such as "P1".
pub(crate) fn is_pnm(content: &[u8]) -> bool {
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

    /// The width, height, channels and white of a PAM header, which this reads to its end.
    fn pam_header(&mut self) -> Option<[Option<usize>; 4]> {
        let end = memchr::memmem::find(self.rest, b"ENDHDR")?;
        let header = &self.rest[..end];
        self.rest = &self.rest[end + 6..];
        Some([&b"WIDTH"[..], b"HEIGHT", b"DEPTH", b"MAXVAL"].map(|key| {
            let mut lines = header.split(|&byte| byte == b'\n');
            Tokens { rest: lines.find_map(|line| line.strip_prefix(key))? }.number(usize::MAX)
        }))
    }

    /// An error at the place that has been reached.
    fn error(&self, content: &[u8], message: &str) -> Error {
        let reached = String::from_utf8_lossy(&content[..content.len() - self.rest.len()]);
        Error::invalid(message).at_byte(&reached, reached.len())
    }
}

pub(super) fn decode<'a>(content: &'a [u8], settings: &Settings) -> Result<Pixels<'a>> {
    let (kind, mut tokens) = (content[1] - b'0', Tokens { rest: &content[2..] });
    let is_bitmap = matches!(kind, 1 | 4);
    let header = if kind == 7 {
        tokens.pam_header().unwrap_or_default()
    } else {
        let mut next = || tokens.number(usize::MAX);
        let channels = if kind.is_multiple_of(3) { 3 } else { 1 };
        [next(), next(), Some(channels), if is_bitmap { Some(1) } else { next() }]
    };
    let [Some(cols), Some(rows), Some(channels @ 1..=4), Some(white)] = header else {
        let message = "the header breaks off; it needs a width, a height and, but for a bitmap, \
                       the value of white";
        return Err(tokens.error(content, message));
    };
    let count = settings.check_size(rows, cols)?.saturating_mul(channels);
    let Ok(white @ 1..) = u16::try_from(white) else {
        let message = format!("the value of white is {white}; it must be from 1 to 65535");
        return Err(tokens.error(content, &message));
    };
    let keeps_levels = settings.wants_levels() && white != 255 && !is_bitmap;
    let (size, depth) = ((rows, cols), (channels, white));

    if kind <= 3 {
        let mut samples = Vec::new();
        while samples.len() < count {
            let sample = tokens.number(if is_bitmap { 1 } else { usize::MAX });
            let Some(sample) = sample.filter(|&sample| sample <= usize::from(white)) else {
                let message = format!(
                    "the image needs {count} numbers from 0 to {white}, but breaks off after {}; \
                     is it cut off?",
                    samples.len()
                );
                return Err(tokens.error(content, &message));
            };
            // In a bitmap 1 is black.
            memory::push(&mut samples, sample as u16 ^ u16::from(is_bitmap))?;
        }
        return Pixels::scaled(size, depth, keeps_levels, |at| samples[at]);
    }

    let sample_bytes = if white > 255 { 2 } else { 1 };
    let length =
        if is_bitmap { rows * cols.div_ceil(8) } else { count.saturating_mul(sample_bytes) };
    let header = &content[..content.len() - tokens.rest.len()];
    let data = binary_data(tokens.rest, length, header.contains(&b'\r'))?;
    if is_bitmap {
        let ink = Layout::indexed(1, |index| if index == 0 { [255; 4] } else { [0, 0, 0, 255] });
        Ok(Pixels::new(rows, cols, ink, data))
    } else if channels == 1 && sample_bytes == 1 && !keeps_levels {
        Ok(Pixels::new(rows, cols, Layout::grey(8, usize::from(white)), data))
    } else {
        Pixels::scaled(size, depth, keeps_levels, |at| match sample_bytes {
            1 => u16::from(data[at]),
            _ => u16::from_be_bytes([data[2 * at], data[2 * at + 1]]),
        })
    }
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
