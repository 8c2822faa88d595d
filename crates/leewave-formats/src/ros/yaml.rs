//! The YAML file of a ROS map, read as leniently as yaml-cpp does.

use serde::Deserialize;
use serde_saphyr::{
    DuplicateKeyPolicy, Error as YamlError, MessageFormatter, Options, Spanned,
    UserMessageFormatter,
};

use crate::error::{Error, Result, quoted, refuse};
use crate::lines;
use crate::note::{Note, note};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Trinary,
    Scale,
    Raw,
}

pub(super) struct Description {
    pub image: String,
    pub resolution: f64,
    pub origin: [f64; 3],
    pub mode: Mode,
    pub negate: bool,
    pub free: f32,
    pub occupied: f32,
}

/// Scalars stay text, as yaml-cpp takes spellings that YAML's own types do not.
type Scalar = Option<Spanned<String>>;

#[derive(Deserialize)]
struct Entries {
    image: Scalar,
    resolution: Scalar,
    origin: Option<Spanned<Vec<String>>>,
    mode: Scalar,
    negate: Scalar,
    free_thresh: Scalar,
    occupied_thresh: Scalar,
}

fn finite(value: &str) -> Option<f64> {
    value.parse().ok().filter(|number: &f64| number.is_finite())
}

fn locate(error: Error, text: &str, place: serde_saphyr::Location) -> Error {
    let line = text.lines().nth(place.line().saturating_sub(1) as usize).unwrap_or(text);
    error.at(text, lines::from_col(line, place.column().saturating_sub(1) as usize))
}

fn malformed(error: &YamlError, text: &str) -> Error {
    let refusal = Error::invalid(match error.original_error() {
        YamlError::Budget { .. }
        | YamlError::AliasReplayLimitExceeded { .. }
        | YamlError::AliasExpansionLimitExceeded { .. }
        | YamlError::AliasReplayStackDepthExceeded { .. } => {
            "the YAML is nested too deeply, or its aliases grow too far; write the values out"
                .into()
        }
        other => {
            let cause = UserMessageFormatter.format_message(other);
            format!(
                "this is not valid YAML for a map: {}",
                &cause[..cause.floor_char_boundary(200)]
            )
        }
    });
    error.location().into_iter().fold(refusal, |error, place| locate(error, text, place))
}

/// Blanks what yaml-cpp passes over and YAML forbids: OpenCV's `%YAML:1.0`, and documents after the
/// first. Tabs after a key become spaces. Places in the text stay where they are.
fn first_document(text: &str) -> String {
    let mut has_begun = false;
    let lines = text.lines().map_while(|line| {
        let is_break = has_begun && (line.starts_with("---") || line.starts_with("..."));
        has_begun |= line.contains(':') && !line.starts_with(['%', '#']);
        (!is_break)
            .then(|| if line.starts_with('%') { String::new() } else { line.replace(":\t", ": ") })
    });
    lines.collect::<Vec<_>>().join("\n")
}

impl Description {
    pub fn parse(text: &str, notes: &mut Vec<Note>) -> Result<Self> {
        if text.len() > 1 << 20 {
            refuse!("the YAML file is over a megabyte long; a map's needs a few lines");
        }
        let mut options = Options::default();
        (options.duplicate_keys, options.with_snippet) = (DuplicateKeyPolicy::FirstWins, false);
        let entries: Entries = serde_saphyr::from_str_with_options(&first_document(text), options)
            .map_err(|error| malformed(&error, text))?;

        let threshold = |key, entry| {
            value(text, key, entry, "a number from 0 to 1", &finite).map(|share| share as f32)
        };
        let truth = |value: &str| match value.to_ascii_lowercase().as_str() {
            "true" | "yes" | "on" | "y" => Some(true),
            "false" | "no" | "off" | "n" => Some(false),
            number => finite(number).filter(|n| n.fract() == 0.0).map(|number| number != 0.0),
        };
        let mode = |value: &str| match value.to_ascii_lowercase().as_str() {
            "trinary" => Some(Mode::Trinary),
            "scale" => Some(Mode::Scale),
            "raw" => Some(Mode::Raw),
            _ => None,
        };
        let name = |name: &str| (!name.is_empty()).then(|| name.to_owned());
        let metres = |value: &str| finite(value).filter(|&metres| metres > 0.0);
        Ok(Self {
            image: value(text, "image", entries.image, "the name of the image file", &name)?,
            resolution: value(
                text,
                "resolution",
                entries.resolution,
                "the metres of one cell, above 0",
                &metres,
            )?,
            origin: origin(text, entries.origin, notes)?,
            negate: value(text, "negate", entries.negate, "0 or 1", &truth)?,
            occupied: threshold("occupied_thresh", entries.occupied_thresh)?,
            free: threshold("free_thresh", entries.free_thresh)?,
            mode: match entries.mode {
                None => Mode::Trinary,
                entry => value(text, "mode", entry, "trinary, scale or raw", &mode)?,
            },
        })
    }
}

fn value<T>(
    text: &str,
    key: &str,
    entry: Scalar,
    wanted: &str,
    parse: &dyn Fn(&str) -> Option<T>,
) -> Result<T> {
    let Some(entry) = entry else {
        refuse!("the ROS map has no {key}; add '{key}:' with {wanted}")
    };
    parse(entry.value.trim()).ok_or_else(|| {
        let message = format!("{key} is {}; give {wanted}", quoted(&entry.value));
        locate(Error::invalid(message), text, entry.referenced)
    })
}

fn origin(
    text: &str,
    entry: Option<Spanned<Vec<String>>>,
    notes: &mut Vec<Note>,
) -> Result<[f64; 3]> {
    let wanted = "three numbers, as in [x, y, yaw]";
    let Some(entry) = entry else {
        refuse!("the ROS map has no origin; add 'origin:' with {wanted}")
    };
    if let [x, y, yaw] = &entry.value[..]
        && let (Some(x), Some(y)) = (finite(x), finite(y))
    {
        if let Some(yaw) = finite(yaw) {
            return Ok([x, y, yaw]);
        }
        // The map saver of ROS 1 has written this for maps that are not turned.
        if yaw.trim_start_matches(['-', '.']).eq_ignore_ascii_case("nan") {
            note!(notes, "the origin's yaw is {yaw} and was read as 0");
            return Ok([x, y, 0.0]);
        }
    }
    let message = format!("origin is {}; give {wanted}", quoted(&entry.value.join(", ")));
    Err(locate(Error::invalid(message), text, entry.referenced))
}
