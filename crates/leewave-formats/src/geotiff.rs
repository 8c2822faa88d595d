//! GeoTIFF: one band of numbers, and its place in the world.

use std::io::{self, Cursor, Write};

use ::tiff::TiffError;
use ::tiff::encoder::TiffEncoder;
use ::tiff::encoder::colortype::Gray64Float;
use ::tiff::tags::Tag;

use crate::affine::Affine;
use crate::error::{Result, setting};
use crate::format::Format;
use crate::legend::Numbers;
use crate::map::Map;
use crate::note::note;
use crate::projection::Projection;
use crate::samples::{Kind, Sample};
use crate::settings::Settings;
use crate::tiff::{self, Decoder};
use crate::world::Frame;
use crate::{memory, number};

pub(crate) fn read(content: &[u8], settings: &Settings) -> Result<Map> {
    let tiff::Image { rows, cols, bits, data, .. } = tiff::band(content, settings)?;
    let mut decoder = tiff::open(content)?;
    let kind = match tiff::number(&mut decoder, Tag::SampleFormat) {
        Some(2) => Kind::Signed,
        Some(3) if bits >= 16 => Kind::Float,
        _ => Kind::Unsigned,
    };
    let sample = Sample { kind, size: bits.div_ceil(8), big_endian: cfg!(target_endian = "big") };
    let row = |row: usize, values: &mut [f64]| {
        let data = &data[row * (cols * bits).div_ceil(8)..];
        if bits >= 8 {
            return sample.fill(data, 1, values);
        }
        for (bit, value) in (0..).step_by(bits).zip(values) {
            *value = f64::from(data[bit / 8] << (bit % 8) >> (8 - bits));
        }
    };
    let stated = decoder.get_tag_ascii_string(Tag::GdalNodata).unwrap_or_default();
    let narrow = sample.narrow();
    let no_data = Some(number::parse(stated.trim()).map_or(f64::NAN, narrow));
    let numbers = Numbers { no_data, narrow, ..Numbers::new(Format::GeoTiff, rows, cols, &row) };
    let mut map = numbers.into_map(settings)?;

    map.projection = Projection {
        keys: decoder.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default(),
        doubles: decoder.get_tag_f64_vec(Tag::GeoDoubleParamsTag).unwrap_or_default(),
        text: decoder.get_tag_ascii_string(Tag::GeoAsciiParamsTag).unwrap_or_default(),
    };
    let shift = if map.projection.take_centres() { -0.5 } else { 0.0 };
    if let Some(transform) = transform(&mut decoder) {
        let frame = Affine(transform.map(|[a, b, constant]| [a, b, constant + (a + b) * shift]));
        map.world = frame.world(rows, cols).map(|world| world.in_system(&map.projection));
        if map.world.is_none() {
            map.skewed = Some(frame);
            note!(map.notes, "the frame is sheared, so ", setting("world"), " cannot use it");
        }
    }
    Ok(map)
}

/// x and y, each as so much a column, so much a row, and a constant.
fn transform(decoder: &mut Decoder<'_>) -> Option<[[f64; 3]; 2]> {
    let mut numbers = |tag| decoder.get_tag_f64_vec(tag).unwrap_or_default();
    if let [a, b, _, x, c, d, _, y, ..] = numbers(Tag::ModelTransformationTag)[..] {
        return Some([[a, b, x], [c, d, y]]);
    }
    match (&numbers(Tag::ModelPixelScaleTag)[..], &numbers(Tag::ModelTiepointTag)[..]) {
        (&[width, height, ..], &[col, row, _, x, y, ..]) => {
            Some([[width, 0.0, x - col * width], [0.0, -height, y + row * height]])
        }
        _ => None,
    }
}

pub(crate) fn write(out: &mut dyn Write, frame: &Frame, values: &[f64]) -> io::Result<()> {
    let mut samples: Vec<f64> = memory::zeroed(values.len()).map_err(io::Error::other)?;
    for (sample, &value) in samples.iter_mut().zip(values) {
        *sample = if value.is_finite() { value } else { f64::NAN };
    }
    // The encoder goes back to fill in offsets, which a pipe does not allow.
    let mut file = Vec::new();
    file.try_reserve(size_of_val(values) + (1 << 16))?;
    encode(Cursor::new(&mut file), frame, &samples).map_err(io::Error::other)?;
    out.write_all(&file)
}

fn encode(file: Cursor<&mut Vec<u8>>, frame: &Frame, samples: &[f64]) -> Result<(), TiffError> {
    let mut encoder = TiffEncoder::new(file)?;
    let mut image = encoder.new_image::<Gray64Float>(frame.cols as u32, frame.rows as u32)?;
    let tags = image.encoder();
    tags.write_tag(Tag::GdalNodata, "nan")?;
    if let Some(world) = frame.world {
        let [[a, b, x], [c, d, y]] = Affine::from(world).0;
        if world.yaw == 0.0 && !world.south_up {
            tags.write_tag(Tag::ModelPixelScaleTag, &[a, -d, 0.0][..])?;
            tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, x, y, 0.0][..])?;
        } else {
            let (x, y) = ([a, b, 0.0, x], [c, d, 0.0, y]);
            let matrix = [x, y, [0.0; 4], [0.0, 0.0, 0.0, 1.0]];
            tags.write_tag(Tag::ModelTransformationTag, matrix.as_flattened())?;
        }
    }
    let Projection { keys, doubles, text } = &frame.projection;
    if !keys.is_empty() {
        tags.write_tag(Tag::GeoKeyDirectoryTag, &keys[..])?;
    }
    if !doubles.is_empty() {
        tags.write_tag(Tag::GeoDoubleParamsTag, &doubles[..])?;
    }
    if !text.is_empty() && text.is_ascii() {
        tags.write_tag(Tag::GeoAsciiParamsTag, &text[..])?;
    }
    image.write_data(samples)
}
