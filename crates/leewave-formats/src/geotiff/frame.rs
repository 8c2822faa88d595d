//! Where a GeoTIFF lies: by its .aux.xml file, else by its tags, else by its world file.

use ::tiff::tags::Tag;

use crate::affine::Affine;
use crate::error::{Result, refuse};
use crate::metadata::Metadata;
use crate::projection::Projection;
use crate::source::Neighbours;
use crate::tiff::Tiff;
use crate::{decode, number};

pub(crate) const WORLD_FILES: &[&str] = &["tfw", "tifw", "tiffw", "wld"];

pub(super) fn read(
    file: &mut Tiff,
    side: &Metadata,
    neighbours: &mut Neighbours,
) -> Result<(Option<Affine>, Projection)> {
    let mut projection = projection(file)?;
    let gives_centres = projection.take_centres();
    let own = transform(file)?.map(|own| if gives_centres { to_corners(own) } else { own });
    let mut frame = side.frame.or(own);
    if frame.is_none() {
        frame = neighbours.beside(WORLD_FILES, |content| world_file(&content))?;
        if frame.is_some() && !projection.is_stated() {
            projection = Projection::beside(neighbours)?;
        }
    }
    if let Some(system) = &side.system {
        projection = Projection::parse(system)?;
    }
    Ok((frame, projection))
}

fn projection(file: &mut Tiff) -> Result<Projection> {
    Ok(Projection {
        keys: file.numbers(Tag::GeoKeyDirectoryTag)?.into_iter().map(|key| key as u16).collect(),
        doubles: file.doubles(Tag::GeoDoubleParamsTag)?,
        text: file.text(Tag::GeoAsciiParamsTag)?,
    })
}

fn transform(file: &mut Tiff) -> Result<Option<Affine>> {
    if let [width, height, ..] = file.doubles(Tag::ModelPixelScaleTag)?[..]
        && let [col, row, _, x, y, ..] = file.doubles(Tag::ModelTiepointTag)?[..]
        && width != 0.0
        && height != 0.0
    {
        // GDAL takes a height below 0 for a slip, and not for a frame with south up.
        let height = height.abs();
        return Ok(Some(Affine([[width, 0.0, x - col * width], [0.0, -height, y + row * height]])));
    }
    Ok(match file.doubles(Tag::ModelTransformationTag)?[..] {
        [a, b, _, x, c, d, _, y, ..] => Some(Affine([[a, b, x], [c, d, y]])),
        _ => None,
    })
}

/// The scale and offset of the numbers, which a frame holds if its system has a third axis.
pub(super) fn vertical(file: &mut Tiff) -> Result<Option<(f64, f64)>> {
    let (sizes, tie) =
        (file.doubles(Tag::ModelPixelScaleTag)?, file.doubles(Tag::ModelTiepointTag)?);
    let (&[_, _, scale], &[_, _, stored, _, _, z]) = (&sizes[..], &tie[..]) else {
        return Ok(None);
    };
    Ok((scale != 0.0 && projection(file)?.has_heights()).then_some((scale, z - stored * scale)))
}

fn world_file(content: &[u8]) -> Result<Affine> {
    let text = decode::text(content, None)?;
    let numbers: Option<Vec<_>> = text.split_whitespace().take(6).map(number::finite).collect();
    match numbers.as_deref() {
        Some(&[a, c, b, d, x, y]) => Ok(to_corners(Affine([[a, b, x], [c, d, y]]))),
        _ => refuse!("a world file needs six numbers, one a line; correct it, or remove it"),
    }
}

fn to_corners(of_centres: Affine) -> Affine {
    Affine(of_centres.0.map(|[a, b, constant]| [a, b, constant - (a + b) / 2.0]))
}
