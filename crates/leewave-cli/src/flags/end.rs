//! What `--from`, `--to` and `--via` take on a map.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::place::Place;
use crate::output::files::extension;

#[derive(Clone, Debug, PartialEq)]
pub enum End {
    Place(Place),
    /// A character, number, colour, object or corner, which the map's reader looks up.
    Mark(String),
    /// A file of points.
    File(PathBuf),
}

impl FromStr for End {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_place = text.contains(',') && text.contains(|symbol: char| symbol.is_ascii_digit());
        if is_named_as_points(text) && Path::new(text).exists() {
            Ok(Self::File(text.into()))
        } else if is_place && !is_named_as_points(text) || text.is_empty() {
            text.parse().map(Self::Place)
        } else {
            Ok(Self::Mark(text.into()))
        }
    }
}

pub fn is_named_as_points(text: &str) -> bool {
    matches!(&*extension(Path::new(text)), "geojson" | "json" | "csv" | "tsv" | "txt")
}

impl End {
    pub fn places(ends: &[Self]) -> Vec<Place> {
        let place = |end: &Self| if let Self::Place(place) = end { Some(*place) } else { None };
        ends.iter().filter_map(place).collect()
    }

    pub fn marks(ends: &[Self]) -> Vec<&str> {
        ends.iter()
            .filter_map(|end| if let Self::Mark(mark) = end { Some(&**mark) } else { None })
            .collect()
    }
}

/// The ends that a command cannot do without, which advice on a map should therefore name.
#[derive(Clone, Copy, PartialEq)]
pub enum Needs {
    /// The map is only shown, so a second plausible reading does no harm.
    NoAnswer,
    Nothing,
    OneEnd,
    /// Starts, and perhaps goals, each list just in the order given.
    Lists,
    /// The pins of nets, each net as one letter.
    Letters,
    BothEnds,
}
