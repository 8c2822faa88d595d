//! GeoTIFF: one band of numbers, read as GDAL reads it, with the files beside it.

mod frame;
mod write;

use std::cell::RefCell;

use ::tiff::tags::Tag;
use leewave::say;

pub(crate) use self::frame::WORLD_FILES;
pub(crate) use self::write::write;
use crate::advice::Advice;
use crate::error::{Error, Result, quoted, refuse, setting};
use crate::format::Format;
use crate::legend::Numbers;
use crate::map::Map;
use crate::metadata::{self, Metadata};
use crate::samples::Kind;
use crate::settings::Settings;
use crate::source::Neighbours;
use crate::tiff::{Image, Tiff};
use crate::{memory, no_data, number};

pub(crate) const MASK_FILE: &str = ".msk";
const GDAL_METADATA: Tag = Tag::Unknown(42112);

/// Whether a TIFF holds a map's numbers. The others are pictures: in colour or in grey of up to 8
/// bits, and with nothing that only a GIS adds.
pub(crate) fn is_raster(content: &[u8], neighbours: &Neighbours) -> bool {
    let Ok(mut file) = Tiff::open(content) else { return true };
    let of_maps = [Tag::ModelPixelScaleTag, Tag::ModelTransformationTag, Tag::GdalNodata];
    if !file.is_picture() || of_maps.into_iter().any(|tag| file.has(tag)) {
        return true;
    }
    neighbours.has_beside(WORLD_FILES)
        || file.bands() == 1
            && (file.number(Tag::BitsPerSample) > Some(8)
                || neighbours.has_beside(&[metadata::ENDING, MASK_FILE])
                || matches!(file.into_mask(), Ok(Some(_))))
}

pub(crate) fn read(
    content: &[u8],
    settings: &Settings,
    neighbours: &mut Neighbours,
) -> Result<Map> {
    let mut file = Tiff::open(content)?;
    check_bands(&mut file)?;
    let band = file.decode(settings)?;
    let (rows, cols) = (band.rows, band.cols);
    let (own, side) = (metadata(&mut file)?, Metadata::beside(neighbours)?);
    let (frame, projection) = frame::read(&mut file, &side, neighbours)?;
    let mask = mask(file, &band, settings, neighbours)?;

    // As in GDAL, a mask comes before a number for no data, and that before an alpha band.
    let stated = side.no_data.or(own.no_data).filter(|_| mask.is_none());
    let alpha = (band.channels == 2 && stated.is_none()).then_some((&band, 1));
    let mask = mask.as_ref().map(|mask| (mask, 0)).or(alpha);
    let narrow = band.sample.narrow();
    let blank = own.no_data.map_or(0.0, narrow);
    let validity = RefCell::new(memory::zeroed(mask.map_or(0, |_| cols))?);
    let row = |row: usize, values: &mut [f64]| {
        band.fill(row, 0, blank, values);
        if let Some(stated) = stated {
            no_data::blank(values, stated, band.sample);
        } else if let Some((mask, channel)) = mask {
            let validity = &mut validity.borrow_mut()[..];
            mask.fill(row, channel, 0.0, validity);
            let masked = values.iter_mut().zip(validity).filter(|(_, valid)| **valid == 0.0);
            masked.for_each(|(value, _)| *value = f64::NAN);
        }
    };
    let numbers = Numbers::new(Format::GeoTiff, rows, cols, &row);
    let mut map = Numbers { no_data: Some(f64::NAN), narrow, ..numbers }.into_map(settings)?;
    let (scale, offset) = (side.scale.or(own.scale), side.offset.or(own.offset));
    map.value_unit = side.unit.or(own.unit).or(projection.height_unit());
    Metadata { scale, offset, ..own }.unscale(map.values.as_deref_mut());
    map.projection = projection;
    if let Some(frame) = frame {
        map.place(frame, frame.world(rows, cols));
    }
    Ok(map)
}

/// There must be one band, or that and an alpha band.
fn check_bands(file: &mut Tiff) -> Result<()> {
    let has_alpha = matches!(file.number(Tag::ExtraSamples), Some(1 | 2))
        && matches!(file.number(Tag::BitsPerSample), Some(8 | 16))
        && file.number(Tag::SampleFormat).is_none_or(|format| format == 1);
    let bands = file.bands();
    if bands <= 1 + u64::from(has_alpha) {
        return Ok(());
    }
    let cause = format!("the TIFF has {bands} bands, not one; pick one with gdal_translate -b 1");
    if !file.is_picture() {
        refuse!("{cause}");
    }
    let as_picture = setting("format").with("image");
    let message = say!["{cause}, or read it as a picture with no frame by ", as_picture];
    Err(Error::invalid(message).advise([Advice::flag("format", "image")]))
}

/// What the file's own tags say about its numbers.
fn metadata(file: &mut Tiff) -> Result<Metadata> {
    let mut own = Metadata::parse(&file.text(GDAL_METADATA)?)?;
    let stated = file.text(Tag::GdalNodata)?;
    own.no_data = number::parse_any(stated.trim());
    // Old Windows programs spell NaN and infinity with a `#`, and those are never data.
    if own.no_data.is_none() && !stated.trim().is_empty() && !stated.contains('#') {
        refuse!(
            "the value for no data is {}; set a number with gdal_translate -a_nodata",
            quoted(&stated)
        );
    }
    if let (None, Some((scale, offset))) = (own.scale.or(own.offset), frame::vertical(file)?) {
        (own.scale, own.offset) = (Some(scale), Some(offset));
    }
    Ok(own)
}

/// The image that is 0 where `band` has no data, from the same file or from the one beside it.
fn mask(
    file: Tiff,
    band: &Image,
    settings: &Settings,
    neighbours: &mut Neighbours,
) -> Result<Option<Image>> {
    let decode = |mut file: Tiff| {
        let mask = file.decode(settings)?;
        if (mask.rows, mask.cols) != (band.rows, band.cols) || mask.sample.kind != Kind::Unsigned {
            refuse!("this mask is not of its raster's cells; remove it, or save the raster again");
        }
        Ok(mask)
    };
    match file.into_mask()? {
        Some(file) => decode(file).map(Some),
        None => neighbours.beside(&[MASK_FILE], |content| decode(Tiff::open(&content)?)),
    }
}
