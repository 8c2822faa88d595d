//! From a file's bytes to a finished map, or to a refusal with its readings.

use std::borrow::Cow;
use std::io::Read;
use std::path::Path;

use crate::error::Result;
use crate::format::Format;
use crate::map::Map;
use crate::pixels::Picture;
use crate::settings::Settings;
use crate::source::{self, Neighbours};
use crate::{decode, detect, ends, esri, geotiff, image, ldtk, mask, movingai, npy, readings, ros};
use crate::{outline, text, tiled, voxels};

pub(crate) fn file(file: &Path, settings: &Settings) -> Result<Map> {
    if let Some(given) = settings.file(file) {
        return named(given.into(), Some(file), None, settings)
            .map_err(|error| error.in_file(file));
    }
    let bytes = source::read_all(&mut source::open(file)?, settings.cell_limit());
    let map = bytes.and_then(|bytes| named(bytes.into(), Some(file), file.parent(), settings));
    let mut map = map.map_err(|error| error.in_file(file))?;
    map.files.insert(0, file.to_owned());
    Ok(map)
}

pub(crate) fn stream(
    input: &mut dyn Read,
    name: &Path,
    folder: Option<&Path>,
    settings: &Settings,
) -> Result<Map> {
    source::read_all(input, settings.cell_limit())
        .and_then(|bytes| content(bytes.into(), folder, settings))
        .map_err(|error| error.in_file(name))
}

pub(crate) fn content(
    content: Cow<'_, [u8]>,
    folder: Option<&Path>,
    settings: &Settings,
) -> Result<Map> {
    // A map that was handed over as a file too has that name, and so those side files.
    let given = settings.files.iter().find(|(_, given)| folder.is_none() && **given == *content);
    named(content, given.map(|(name, _)| &**name), folder, settings)
}

fn named(
    content: Cow<'_, [u8]>,
    file: Option<&Path>,
    folder: Option<&Path>,
    settings: &Settings,
) -> Result<Map> {
    let run = |settings: &Settings| interpret(&content, file, folder, settings);
    // Only a file that was opened has a folder.
    let file = folder.and(file);
    let mut map = run(settings)
        .map_err(|doubt| readings::complete(doubt, settings, file, content.len(), &run))?;
    if map.format == Format::Image {
        map.picture = Some(Picture::new(content.into_owned()));
    }
    map.marks = Vec::new();
    for name in &settings.masks {
        mask::add(&mut map, name, settings)?;
    }
    Ok(map)
}

fn interpret(
    content: &[u8],
    name: Option<&Path>,
    folder: Option<&Path>,
    settings: &Settings,
) -> Result<Map> {
    let mut neighbours = Neighbours::new(name, folder, settings);
    let suited = |format| settings.check(format).map(|()| settings);
    detect::refuse_foreign(content)?;
    let mut map = match settings.format.or_else(|| detect::binary(content, &neighbours)) {
        Some(Format::Image) => image::read(content, suited(Format::Image)?),
        Some(Format::Npy) => npy::read(content, suited(Format::Npy)?),
        Some(Format::GeoTiff) => geotiff::read(content, suited(Format::GeoTiff)?, &mut neighbours),
        format => {
            let text = decode::text(content, settings.encoding.as_deref())?;
            let format = format.map_or_else(|| detect::textual(&text), Ok)?;
            settings.check(format)?;
            match format {
                Format::MovingAi => movingai::read(&text, settings),
                Format::Voxels => voxels::read(&text, settings),
                Format::Esri => esri::read(&text, settings, &mut neighbours),
                Format::Ros => ros::read(&text, settings, &mut neighbours),
                Format::Tiled => tiled::read(&text, settings, &mut neighbours),
                Format::Ldtk => ldtk::read(&text, settings, &mut neighbours),
                _ => text::read(&text, settings),
            }
        }
    }?;
    map.files = neighbours.into_opened();
    ends::settle(&mut map, settings)?;
    outline::close_margin(&mut map, settings)?;
    map.likely_ends = Vec::from_iter(ends::guess(&map, settings)?);
    Ok(map)
}
