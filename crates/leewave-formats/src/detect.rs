//! Telling a map's format from its content.

use crate::error::{Result, refuse};
use crate::{Format, Reader, image, npy, text};

/// The format of a file with a signature.
pub(crate) fn binary(content: &[u8]) -> Option<Format> {
    if content.starts_with(npy::MAGIC) {
        Some(Format::Npy)
    } else {
        image::is_image(content).then_some(Format::Image)
    }
}

/// The format of any other file. What looks like nothing else is a character grid.
pub(crate) fn textual(text: &str, reader: &Reader) -> Result<Format> {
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
    let is_xml =
        head.starts_with('<') && ["<?xml", "<map", "<tileset"].iter().any(|tag| head.contains(tag));
    let ros_keys = ["image", "resolution", "origin", "negate", "occupied_thresh", "free_thresh"];
    if matches!(head.lines().next().map(str::trim_end), Some("version 1" | "version 1.0")) {
        refuse!("this is a scenario file, which holds queries; give the map that it names");
    }
    Ok(if is_xml || (is_json && !head.contains("\"free_thresh\"")) {
        Format::Tiled
    } else if is_json
        || ros_keys.into_iter().filter(|key| has_key(key)).count() >= 2
        || has_key("image")
    {
        Format::Ros
    } else if has_entry("type") && (has_entry("height") || has_entry("width")) {
        Format::MovingAi
    } else if text::matrix::is_matrix(text, reader) {
        Format::Matrix
    } else {
        Format::Text
    })
}
