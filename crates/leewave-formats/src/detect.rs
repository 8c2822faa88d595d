//! Telling a map's format from its content.

use crate::error::{Result, refuse};
use crate::format::Format;
use crate::source::Neighbours;
use crate::{geotiff, npy, pixels, tiff};

/// The format of a file with a signature.
pub(crate) fn binary(content: &[u8], neighbours: &Neighbours) -> Option<Format> {
    if content.starts_with(npy::MAGIC) {
        Some(Format::Npy)
    } else if tiff::is_tiff(content) && geotiff::is_raster(content, neighbours) {
        Some(Format::GeoTiff)
    } else {
        pixels::is_image(content).then_some(Format::Image)
    }
}

/// Names the kinds of file that people try, and that are not read.
pub(crate) fn refuse_foreign(content: &[u8]) -> Result<()> {
    match content {
        [b'P', b'K', 3, 4, ..] => refuse!(
            "this is a zip archive, such as .xlsx or .npz; save the sheet as CSV, or the array as .npy"
        ),
        [0x1F, 0x8B, ..] => refuse!("the file is compressed with gzip; unpack it first"),
        [b'%', b'P', b'D', b'F', ..] => refuse!("this is a PDF file; save the page as PNG"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => {
            refuse!("WebP is not read; save the picture as PNG")
        }
        _ => Ok(()),
    }
}

/// The format of any other file. What announces none is [`Format::Text`], which stands for number
/// matrices too until its cells have been read.
pub(crate) fn textual(text: &str) -> Result<Format> {
    let head = text[..text.floor_char_boundary(1 << 16)].trim_start();
    let has_line = |test: &dyn Fn(&str) -> bool| head.lines().map(str::trim).any(test);
    let has_entry = |name: &str| {
        has_line(&|line| {
            line.split_whitespace().next().is_some_and(|key| key.eq_ignore_ascii_case(name))
        })
    };
    let has_key = |name: &str| {
        has_line(&|line| {
            line.split_once(':')
                .is_some_and(|(key, _)| key.trim_matches(['"', '\'', ' ', '{']) == name)
        })
    };
    let is_json = head.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
    let has_member = |name: &str| is_json && text.contains(&format!("\"{name}\""));
    let is_xml =
        head.starts_with('<') && ["<?xml", "<map", "<tileset"].iter().any(|tag| head.contains(tag));
    let ros_keys = ["image", "resolution", "origin", "negate", "occupied_thresh", "free_thresh"];
    let first_line = head.lines().next().unwrap_or("").trim_end();
    if matches!(first_line, "version 1" | "version 1.0") {
        refuse!("this is a scenario file, which holds queries; give the map that it names");
    }
    Ok(if is_xml || ["tilelayer", "tilesets", "tilecount"].into_iter().any(has_member) {
        if has_member("layerInstances") { Format::Ldtk } else { Format::Tiled }
    } else if has_member("layerInstances") {
        Format::Ldtk
    } else if has_member("free_thresh")
        || !is_json
            && (ros_keys.into_iter().filter(|key| has_key(key)).count() >= 2 || has_key("image"))
    {
        Format::Ros
    } else if has_entry("ncols") && has_entry("nrows") {
        Format::Esri
    } else if has_entry("type") && (has_entry("height") || has_entry("width")) {
        Format::MovingAi
    } else if matches!(
        Vec::from_iter(first_line.split_whitespace())[..],
        ["voxel" | "rev_voxel", _, _, _]
    ) {
        Format::Voxels
    } else {
        Format::Text
    })
}
