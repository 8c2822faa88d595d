//! Decoded pictures.

mod bmp;
mod decode;
mod layout;
mod pnm;

use std::fmt;
use std::sync::Arc;

pub(crate) use decode::{decode, is_image};
pub(crate) use layout::{Pixel, Pixels, brightness, grey, over_white};
pub(crate) use pnm::is_pnm;

use crate::error::Result;
use crate::memory;
use crate::settings::Settings;

/// An image file, kept undecoded because that is its smallest form and few callers want it.
#[derive(Clone)]
pub(crate) struct Picture(Arc<Vec<u8>>);

impl Picture {
    pub fn new(content: Vec<u8>) -> Self {
        Self(Arc::new(content))
    }

    /// The red, green and blue of each pixel.
    pub fn over_white(&self) -> Result<Vec<u8>> {
        let pixels =
            decode(&self.0, &Settings { max_cells: Some(usize::MAX), ..Settings::default() })?;
        let mut data = memory::zeroed(pixels.rows * pixels.cols * 3)?;
        for (colour, pixel) in data.as_chunks_mut().0.iter_mut().zip(pixels.pixels()) {
            *colour = over_white(pixel);
        }
        Ok(data)
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Picture({} bytes)", self.0.len())
    }
}
