//! Decoded pixels, kept as compact as the file had them.

use std::borrow::Cow;

use leewave::Cell;

use crate::error::Result;
use crate::memory;
use crate::terrain::Terrain;

/// Red, green, blue and alpha.
pub(crate) type Pixel = [u8; 4];

pub(crate) enum Layout {
    /// 1, 2, 4 or 8 bits a pixel, high bits first, each row starting a new byte.
    Indexed {
        bits: usize,
        palette: Box<[Pixel; 256]>,
    },
    GreyAlpha,
    Rgb,
    Rgba,
}

impl Layout {
    /// Grey levels from black at 0 to white at `white`.
    pub fn grey(bits: usize, white: usize) -> Self {
        let level = |index: usize| to_byte(index as u16, white as u16);
        Self::indexed(bits, |index| [level(index), level(index), level(index), 255])
    }

    pub fn indexed(bits: usize, colour: impl FnMut(usize) -> Pixel) -> Self {
        Self::Indexed { bits, palette: Box::new(std::array::from_fn(colour)) }
    }

    /// One byte for each of 1 to 4 channels.
    pub fn of_channels(channels: usize) -> Self {
        match channels {
            1 => Self::grey(8, 255),
            2 => Self::GreyAlpha,
            3 => Self::Rgb,
            _ => Self::Rgba,
        }
    }

    fn bits(&self) -> usize {
        match self {
            Self::Indexed { bits, .. } => *bits,
            Self::GreyAlpha => 16,
            Self::Rgb => 24,
            Self::Rgba => 32,
        }
    }
}

pub(crate) struct Pixels<'a> {
    pub rows: usize,
    pub cols: usize,
    pub layout: Layout,
    pub data: Cow<'a, [u8]>,
    /// The grey levels as stored, where white is not 255 and they are wanted.
    pub levels: Option<Vec<u16>>,
}

impl<'a> Pixels<'a> {
    pub fn new(rows: usize, cols: usize, layout: Layout, data: impl Into<Cow<'a, [u8]>>) -> Self {
        Self { rows, cols, layout, data: data.into(), levels: None }
    }

    /// From the samples of 1 to 4 channels, which run from 0 to `white`.
    pub fn scaled(
        (rows, cols): (usize, usize),
        (channels, white): (usize, u16),
        keeps_levels: bool,
        sample: impl Fn(usize) -> u16,
    ) -> Result<Self> {
        let mut data: Vec<u8> = memory::zeroed(rows * cols * channels)?;
        data.iter_mut().enumerate().for_each(|(at, byte)| *byte = to_byte(sample(at), white));
        let mut pixels = Self::new(rows, cols, Layout::of_channels(channels), data);
        if keeps_levels {
            let mut levels: Vec<u16> = memory::zeroed(rows * cols)?;
            for (at, level) in levels.iter_mut().enumerate() {
                let channel = |which: usize| u32::from(sample(at * channels + which));
                let colour = if channels < 3 { [0; 3] } else { [0, 1, 2] }.map(channel);
                *level = ((weigh(colour) + 500) / 1000) as u16;
            }
            pixels.levels = Some(levels);
        }
        Ok(pixels)
    }

    /// Turns a photograph as its Exif orientation says, so that cells are where a viewer shows them.
    pub fn upright(self, orientation: u32) -> Result<Self> {
        if !(2..=8).contains(&orientation) {
            return Ok(self);
        }
        let transposed = orientation >= 5;
        let (rows, cols) = if transposed { (self.cols, self.rows) } else { (self.rows, self.cols) };
        let source = |at: usize| {
            let (row, col) =
                if transposed { (at % cols, at / cols) } else { (at / cols, at % cols) };
            Cell::new(
                if matches!(orientation, 3 | 4 | 6 | 7) { self.rows - 1 - row } else { row },
                if matches!(orientation, 2 | 3 | 7 | 8) { self.cols - 1 - col } else { col },
            )
        };
        let mut data: Vec<Pixel> = memory::zeroed(rows * cols)?;
        data.iter_mut().enumerate().for_each(|(at, pixel)| *pixel = self.pixel(source(at)));
        let mut turned = Self::new(rows, cols, Layout::Rgba, data.into_flattened());
        if let Some(stored) = &self.levels {
            let levels = turned.levels.insert(memory::zeroed(rows * cols)?);
            for (at, level) in levels.iter_mut().enumerate() {
                *level = stored[source(at).row * self.cols + source(at).col];
            }
        }
        Ok(turned)
    }

    #[inline]
    fn row(&self, row: usize) -> &[u8] {
        let stride = (self.cols * self.layout.bits()).div_ceil(8);
        &self.data[row * stride..][..stride]
    }

    #[inline]
    pub fn pixel(&self, cell: Cell) -> Pixel {
        let bit = cell.col * self.layout.bits();
        let bytes = &self.row(cell.row)[bit / 8..];
        match &self.layout {
            Layout::Indexed { bits, palette } => {
                palette[usize::from(bytes[0] << (bit % 8) >> (8 - bits))]
            }
            Layout::GreyAlpha => [bytes[0], bytes[0], bytes[0], bytes[1]],
            Layout::Rgb => [bytes[0], bytes[1], bytes[2], 255],
            Layout::Rgba => [bytes[0], bytes[1], bytes[2], bytes[3]],
        }
    }

    /// Every pixel, row by row.
    pub fn pixels(&self) -> impl Iterator<Item = Pixel> {
        (0..self.rows)
            .flat_map(move |row| (0..self.cols).map(move |col| self.pixel(Cell::new(row, col))))
    }

    /// False if the layout alone rules out a pixel of this kind.
    pub fn may_hold(&self, is_of_kind: impl Fn(Pixel) -> bool) -> bool {
        match &self.layout {
            Layout::Indexed { bits, palette } => {
                palette[..1 << bits].iter().any(|&p| is_of_kind(p))
            }
            Layout::GreyAlpha => (0..=255).any(|grey| is_of_kind([grey, grey, grey, 255])),
            Layout::Rgb | Layout::Rgba => true,
        }
    }

    /// False if a quick search of the bytes shows that no pixel has this grey.
    pub fn may_have_level(&self, grey: u8) -> bool {
        let is_stored = |byte: u8| memchr::memchr(byte, &self.data).is_some();
        match &self.layout {
            Layout::Indexed { bits: 8, palette } => {
                (0..=255).any(|index| palette[usize::from(index)][0] == grey && is_stored(index))
            }
            Layout::Indexed { .. } => self.may_hold(|pixel| pixel[0] == grey),
            _ => is_stored(grey),
        }
    }

    /// Whether there are two colours at most. Most other pictures show that within a few rows.
    pub fn is_bilevel(&self) -> bool {
        fn has_two<const N: usize>(data: &[u8]) -> bool {
            let (items, first) = (data.as_chunks::<N>().0, data.first_chunk::<N>());
            let second = items.iter().find(|&item| Some(item) != first);
            let Some((first, second)) = first.zip(second) else { return true };
            // No branch within a block, so that it is compared as vectors.
            let is_known = |all, item: &[u8; N]| all & ((item == first) | (item == second));
            items.chunks(1024).all(|block| block.iter().fold(true, is_known))
        }
        match self.layout.bits() {
            1 => true,
            8 => has_two::<1>(&self.data),
            16 => has_two::<2>(&self.data),
            24 => has_two::<3>(&self.data),
            32 => has_two::<4>(&self.data),
            _ => false,
        }
    }

    /// The walls. With a palette, `is_wall` is asked once a colour, not once a pixel.
    pub fn walls(&self, is_wall: impl Fn(Pixel) -> bool) -> Result<Terrain> {
        let mut walls = Terrain::new(self.rows, self.cols)?;
        let wall_bits = match &self.layout {
            Layout::Indexed { bits, palette } => wall_bits_by_byte(*bits, palette.map(&is_wall)),
            _ => [0; 256],
        };
        let lookup = |&byte: &u8| wall_bits[usize::from(byte)];
        // A threshold on greys needs no table.
        let darks = wall_bits.iter().take_while(|&&bits| bits != 0).count();
        let is_step = darks < 256 && wall_bits[darks..].iter().all(|&bits| bits == 0);
        for row in 0..self.rows {
            let data = self.row(row);
            match self.layout {
                Layout::Indexed { bits: 1, .. } => {
                    let (ones, zeros) = (lookup(&0xFF), lookup(&0));
                    for (packed, byte) in walls.row_mut(row).iter_mut().zip(data) {
                        *packed = byte & ones | !byte & zeros;
                    }
                }
                Layout::Indexed { bits: 8, .. } if is_step => {
                    walls.set_row(row, data, |&grey| grey < darks as u8)
                }
                Layout::Indexed { bits: 8, .. } => {
                    walls.set_row(row, data, |byte| lookup(byte) != 0)
                }
                Layout::Indexed { bits, .. } => {
                    for (packed, bytes) in walls.row_mut(row).iter_mut().zip(data.chunks(bits)) {
                        let gathered = bytes
                            .iter()
                            .fold(0, |gathered, byte| gathered << (8 / bits) | lookup(byte));
                        *packed = gathered << (8 - bytes.len() * 8 / bits);
                    }
                }
                Layout::GreyAlpha => walls.set_row(row, data.as_chunks().0, |&[grey, alpha]| {
                    is_wall([grey, grey, grey, alpha])
                }),
                Layout::Rgb => walls.set_row(row, data.as_chunks().0, |&[red, green, blue]| {
                    is_wall([red, green, blue, 255])
                }),
                Layout::Rgba => walls.set_row(row, data.as_chunks().0, |&pixel| is_wall(pixel)),
            }
        }
        Ok(walls)
    }
}

/// For each byte of palette indices, one bit for each of its pixels.
fn wall_bits_by_byte(bits: usize, is_wall: [bool; 256]) -> [u8; 256] {
    std::array::from_fn(|byte| {
        let indices = (0..8 / bits).rev().map(|place| byte >> (place * bits) & ((1 << bits) - 1));
        indices.fold(0, |walls, index| walls << 1 | u8::from(is_wall[index]))
    })
}

#[inline]
pub(crate) fn over_white([red, green, blue, alpha]: Pixel) -> [u8; 3] {
    if alpha == 255 {
        return [red, green, blue];
    }
    [red, green, blue]
        .map(|value| 255 - ((u32::from(255 - value) * u32::from(alpha) + 127) / 255) as u8)
}

/// A thousand times the grey level of a colour.
#[inline]
pub(crate) fn brightness(colour: [u8; 3]) -> u32 {
    weigh(colour.map(u32::from))
}

#[inline]
fn weigh([red, green, blue]: [u32; 3]) -> u32 {
    299 * red + 587 * green + 114 * blue
}

#[inline]
pub(crate) fn grey(colour: [u8; 3]) -> u8 {
    ((brightness(colour) + 500) / 1000) as u8
}

/// Scales a sample from 0..=`white` to a byte. Only 0 gives 0, so that a mask of 0 and 1 survives.
#[inline]
fn to_byte(sample: u16, white: u16) -> u8 {
    let rounded = (u32::from(sample.min(white)) * 255 + u32::from(white / 2)) / u32::from(white);
    (rounded as u8).max(u8::from(sample > 0))
}
