//! NumPy `.npy` arrays.

use leewave::Cell;

use crate::error::{Result, quoted, refuse};
use crate::legend::Numbers;
use crate::{Format, Map, Reader, text};

pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";

pub(crate) fn read(content: &[u8], reader: &Reader) -> Result<Map> {
    let (header, data) = split(content)?;
    let item = Item::parse(entry(header, "descr")?)?;
    let by_columns = match entry(header, "fortran_order")? {
        order if order.starts_with("True") => true,
        order if order.starts_with("False") => false,
        _ => refuse!(
            "fortran_order in the array's header is neither True nor False; the file is damaged"
        ),
    };
    let (rows, cols) = shape(entry(header, "shape")?)?;
    let needed = reader.check_size(rows, cols)?.saturating_mul(item.size);
    if data.len() < needed {
        refuse!(
            "an array of {rows}x{cols} needs {needed} bytes, but {} follow; is the file cut off?",
            data.len()
        );
    }
    let (down, right) = if by_columns { (1, rows) } else { (cols, 1) };
    let value = |cell: Cell| item.value(&data[(cell.row * down + cell.col * right) * item.size..]);
    Numbers { format: Format::Npy, rows, cols, value }
        .into_map(&item.narrow_named_values(reader), |error, _| error)
}

/// The header's text, and the data after it.
fn split(content: &[u8]) -> Result<(&str, &[u8])> {
    let (length, rest) = match content.strip_prefix(MAGIC) {
        Some([1, _, a, b, rest @ ..]) => (u32::from_le_bytes([*a, *b, 0, 0]), rest),
        Some([2 | 3, _, a, b, c, d, rest @ ..]) => (u32::from_le_bytes([*a, *b, *c, *d]), rest),
        Some([version @ 4..=255, ..]) => refuse!(
            "version {version} of the .npy format is not read; save it as version 1, 2 or 3"
        ),
        _ => refuse!("the file does not start as a .npy array does; save it with numpy.save"),
    };
    let Some((header, data)) = rest.split_at_checked(length as usize) else {
        refuse!("the file ends inside the array's header; is it cut off?");
    };
    match str::from_utf8(header) {
        Ok(header) => Ok((header, data)),
        Err(_) => refuse!("the array's header is not text; the file is damaged"),
    }
}

/// The header, a Python dictionary, from the value of `key` on.
fn entry<'a>(header: &'a str, key: &str) -> Result<&'a str> {
    let after_key = |quote| {
        header.split_once(&format!("{quote}{key}{quote}"))?.1.trim_start().strip_prefix(':')
    };
    match after_key('\'').or_else(|| after_key('"')) {
        Some(value) => Ok(value.trim_start()),
        None => refuse!("the array's header has no {key}; the file is damaged"),
    }
}

fn shape(value: &str) -> Result<(usize, usize)> {
    let inside = value
        .strip_prefix('(')
        .and_then(|rest| rest.split_once(')'))
        .map_or("?", |(inside, _)| inside);
    // Python 2 wrote long integers as `3L`.
    let sides = inside
        .split(',')
        .map(|side| side.trim().trim_end_matches('L'))
        .filter(|side| !side.is_empty());
    match sides.map(text::size).take(3).collect::<Option<Vec<_>>>().as_deref() {
        Some(&[rows, cols]) => Ok((rows, cols)),
        Some(_) => refuse!(
            "the array's shape is {}, but a map has two dimensions; reshape it",
            quoted(&format!("({inside})"))
        ),
        None => {
            refuse!("the shape in the array's header is not a tuple of sizes; the file is damaged")
        }
    }
}

/// The type of an array's items.
#[derive(Clone, Copy)]
struct Item {
    kind: u8,
    size: usize,
    big_endian: bool,
}

impl Item {
    fn parse(value: &str) -> Result<Self> {
        let Some(name) =
            value.strip_prefix(['\'', '"']).and_then(|rest| rest.split(['\'', '"']).next())
        else {
            refuse!("the array is structured; save one of its fields as a plain array");
        };
        let big_endian =
            name.starts_with('>') || !name.starts_with('<') && cfg!(target_endian = "big");
        match *name.trim_start_matches(['<', '>', '|', '=']).as_bytes() {
            [kind @ b'b', size @ b'1']
            | [kind @ (b'i' | b'u'), size @ (b'1' | b'2' | b'4' | b'8')]
            | [kind @ b'f', size @ (b'2' | b'4' | b'8')] => {
                Ok(Self { kind, size: usize::from(size - b'0'), big_endian })
            }
            [b'O', ..] => refuse!(
                "the array holds pickled objects, which are never loaded; save it as numbers"
            ),
            _ => refuse!(
                "the array's dtype {} is not read; save it as bool, an integer type or float64",
                quoted(name)
            ),
        }
    }

    #[inline]
    fn value(self, bytes: &[u8]) -> f64 {
        let spare = 64 - 8 * self.size as u32;
        let word = bytes.first_chunk().copied().unwrap_or_else(|| {
            let mut word = [0; 8];
            word[..bytes.len()].copy_from_slice(bytes);
            word
        });
        let bits = if self.big_endian {
            u64::from_be_bytes(word) >> spare
        } else {
            u64::from_le_bytes(word) << spare >> spare
        };
        match (self.kind, self.size) {
            (b'b', _) => f64::from(bits != 0),
            (b'u', _) => bits as f64,
            (b'i', _) => ((bits << spare) as i64 >> spare) as f64,
            (_, 2) => half(bits as u16),
            (_, 4) => f64::from(f32::from_bits(bits as u32)),
            _ => f64::from_bits(bits),
        }
    }

    /// Rounds the values of --wall and --free as the array's were, so that 0.1 matches.
    fn narrow_named_values(self, reader: &Reader) -> Reader {
        let mut reader = reader.clone();
        for named in reader.walls.iter_mut().chain(&mut reader.free) {
            let Some(value) =
                text::number(named).filter(|value| value.is_finite() && self.kind == b'f')
            else {
                continue;
            };
            let nearest_half = || {
                let distance = |bits: &u16| (half(*bits) - value).abs();
                (0..=u16::MAX)
                    .filter(|&bits| half(bits).is_finite())
                    .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            };
            match self.size {
                2 => *named = nearest_half().map_or(value, half).to_string(),
                4 => *named = f64::from(value as f32).to_string(),
                _ => {}
            }
        }
        reader
    }
}

/// The value of an IEEE 754 half-precision number.
fn half(bits: u16) -> f64 {
    let fraction = f64::from(bits & 0x3FF);
    let magnitude = match bits >> 10 & 0x1F {
        0 => fraction / f64::from(1 << 24),
        0x1F if fraction == 0.0 => f64::INFINITY,
        0x1F => f64::NAN,
        exponent => (1024.0 + fraction) * f64::from(1_u32 << exponent) / f64::from(1 << 25),
    };
    if bits >> 15 == 0 { magnitude } else { -magnitude }
}
