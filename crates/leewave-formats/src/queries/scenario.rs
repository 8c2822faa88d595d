//! MovingAI `.scen` and `.3dscen` files.

use std::path::{Path, PathBuf};

use leewave::{Cell, say};

use super::query::{Query, coordinate};
use crate::error::{Error, Result, quoted, refuse, setting};

/// What a scenario file says about its map.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scenario {
    /// The map's path as written.
    pub map: String,
    /// The map's rows, or 0 in a `.3dscen`, which states no size.
    pub rows: usize,
    /// The map's columns, or 0 likewise.
    pub cols: usize,
}

impl Scenario {
    /// Whether it is a `.3dscen`, whose lengths are for 26 moves.
    pub fn has_layers(&self) -> bool {
        (self.rows, self.cols) == (0, 0)
    }

    /// Looks for the map by its path and then by its base name, beside the scenario file first.
    pub(super) fn find_map(&self, folder: &Path) -> Result<PathBuf> {
        let path = self.map.replace('\\', "/");
        let name = path.rsplit('/').next().unwrap_or(&path);
        let places = [folder.join(&path), folder.join(name), PathBuf::from(&path)];
        match places.into_iter().find(|place| place.is_file()) {
            Some(place) => Ok(place),
            None => refuse!(say![
                "its map ",
                quoted(name),
                " is not beside it; give the map with ",
                setting("map")
            ]),
        }
    }
}

/// Whether a line is the one that opens a scenario file.
pub(super) fn is_version(line: &str) -> Result<bool> {
    let mut words = line.split_whitespace();
    if !words.next().is_some_and(|word| word.eq_ignore_ascii_case("version")) {
        return Ok(false);
    }
    match words.next().and_then(|version| version.parse::<f64>().ok()) {
        Some(1.0) => Ok(true),
        Some(version) => {
            refuse!("version {version} of the scenario format is not read, only version 1")
        }
        None => Ok(false),
    }
}

/// Reads a line. The first sets `scenario`, and the others must agree with it.
pub(super) fn query(
    line: &str,
    number: usize,
    scenario: &mut Option<Scenario>,
) -> Result<Option<Query>> {
    match scenario {
        None if line.trim_end().ends_with(".3dmap") => {
            *scenario = Some(Scenario { map: line.trim().to_owned(), rows: 0, cols: 0 });
            Ok(None)
        }
        Some(scenario) if scenario.has_layers() => voxel_query(line, number).map(Some),
        _ => flat_query(line, number, scenario).map(Some),
    }
}

fn length(line: &str, field: &str) -> Result<f64> {
    field.parse().ok().filter(|length| (0.0..f64::INFINITY).contains(length)).ok_or_else(|| {
        let message = format!("the length is {}; give a number, 0 or more", quoted(field));
        Error::invalid(message).at(line, field)
    })
}

fn voxel_query(line: &str, number: usize) -> Result<Query> {
    let fields: Vec<&str> = line.split_whitespace().take(9).collect();
    if !matches!(fields.len(), 7 | 8) {
        refuse!("a .3dscen line needs 8 fields: start x y z, goal x y z, length and ratio");
    }
    let value = |at: usize| {
        coordinate(["x", "y", "z"][at % 3], fields[at]).map_err(|error| error.at(line, fields[at]))
    };
    Ok(Query {
        from: Cell::new(value(1)?, value(0)?),
        to: Cell::new(value(4)?, value(3)?),
        layers: Some([value(2)?, value(5)?]),
        line: number,
        length: Some(length(line, fields[6])?),
    })
}

fn flat_query(line: &str, number: usize, scenario: &mut Option<Scenario>) -> Result<Query> {
    // The numbers are taken from the right, because the map's path may hold spaces.
    let mut rest = line.trim();
    let mut fields = [""; 7];
    for field in fields.iter_mut().rev() {
        let (before, last) = rest.rsplit_once([' ', '\t']).unwrap_or(("", rest));
        (rest, *field) = (before.trim_end(), last);
    }
    let Some((_bucket, map)) = rest.split_once([' ', '\t']) else {
        refuse!(
            "a scenario line needs 9 fields: bucket, map, width, height, start x and y, goal x and y, length"
        );
    };
    let [width, height, start_x, start_y, goal_x, goal_y, stated] = fields;
    let value = |name, field| coordinate(name, field).map_err(|error| error.at(line, field));
    let (map, cols, rows) = (map.trim(), value("the width", width)?, value("the height", height)?);
    let first = scenario.get_or_insert_with(|| Scenario { map: map.to_owned(), rows, cols });
    if (first.map.as_str(), first.rows, first.cols) != (map, rows, cols) {
        let message = format!(
            "this query is for another map or size than the first, {}; give each map its own file",
            quoted(&first.map)
        );
        return Err(Error::invalid(message).at(line, map));
    }
    Ok(Query {
        from: Cell::new(value("the start's y", start_y)?, value("the start's x", start_x)?),
        to: Cell::new(value("the goal's y", goal_y)?, value("the goal's x", goal_x)?),
        layers: None,
        line: number,
        length: Some(length(line, stated)?),
    })
}
