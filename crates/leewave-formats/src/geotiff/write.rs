//! Writing a GeoTIFF of `float64`, packed with Deflate.

use std::borrow::Cow;
use std::io::{self, Cursor, Write};

use ::tiff::TiffError;
use ::tiff::encoder::colortype::Gray64Float;
use ::tiff::encoder::{Compression, DeflateLevel, TiffEncoder, TiffValue};
use ::tiff::tags::{Tag, Type};

use crate::affine::Affine;
use crate::memory;
use crate::projection::Projection;
use crate::world::Frame;

/// Text in UTF-8, as GDAL writes it. The encoder's own takes only ASCII.
struct Text<'a>(&'a str);

impl TiffValue for Text<'_> {
    const BYTE_LEN: u8 = 1;
    const FIELD_TYPE: Type = Type::ASCII;

    fn count(&self) -> usize {
        self.0.len() + 1
    }

    fn data(&self) -> Cow<'_, [u8]> {
        [self.0.as_bytes(), &[0]].concat().into()
    }
}

pub(crate) fn write(out: &mut dyn Write, frame: &Frame, values: &[f64]) -> io::Result<()> {
    let samples = values.iter().map(|&value| if value.is_finite() { value } else { f64::NAN });
    let samples = memory::collect(samples).map_err(io::Error::other)?;
    // The encoder goes back to fill in offsets, which a pipe does not allow.
    let mut file = Vec::new();
    file.try_reserve(size_of_val(values) / 8 * 9 + (1 << 16))?;
    encode(Cursor::new(&mut file), frame, &samples).map_err(io::Error::other)?;
    out.write_all(&file)
}

fn encode(file: Cursor<&mut Vec<u8>>, frame: &Frame, samples: &[f64]) -> Result<(), TiffError> {
    let mut encoder =
        TiffEncoder::new(file)?.with_compression(Compression::Deflate(DeflateLevel::Fast));
    let mut image = encoder.new_image::<Gray64Float>(frame.cols as u32, frame.rows as u32)?;
    let tags = image.encoder();
    tags.write_tag(Tag::GdalNodata, Text("nan"))?;
    if frame.is_approximate {
        tags.write_tag(Tag::ImageDescription, Text("approximate: from a continuous field"))?;
    }
    match frame.world.map(|world| Affine::from(world).0).or(frame.skewed) {
        Some([[width, 0.0, x], [0.0, height, y]]) if width > 0.0 && height < 0.0 => {
            tags.write_tag(Tag::ModelPixelScaleTag, &[width, -height, 0.0][..])?;
            tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, x, y, 0.0][..])?;
        }
        Some([[a, b, x], [c, d, y]]) => {
            let matrix = [[a, b, 0.0, x], [c, d, 0.0, y], [0.0; 4], [0.0, 0.0, 0.0, 1.0]];
            tags.write_tag(Tag::ModelTransformationTag, matrix.as_flattened())?;
        }
        None => {}
    }
    let Projection { keys, doubles, text } = &frame.projection;
    if !keys.is_empty() {
        tags.write_tag(Tag::GeoKeyDirectoryTag, &keys[..])?;
    }
    if !doubles.is_empty() {
        tags.write_tag(Tag::GeoDoubleParamsTag, &doubles[..])?;
    }
    if !text.is_empty() {
        tags.write_tag(Tag::GeoAsciiParamsTag, Text(text))?;
    }
    image.write_data(samples)
}
