//! ROS occupancy maps: a YAML file and the image that it names, read as Nav2 reads them.

mod world;
mod yaml;

use std::collections::HashMap;

pub use world::World;
use yaml::Value;

use crate::error::{Error, Result, quoted, refuse};
use crate::image::{self, Picture, Pixel};
use crate::source::Neighbours;
use crate::{Format, Map, Note, Reader};

/// The grey that the map savers write for unknown cells.
const UNKNOWN_GREY: u8 = 205;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Trinary,
    Scale,
    Raw,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Free,
    /// Neither free nor occupied, but an occupancy from 1 to 99.
    Partial,
    Occupied,
    Unknown,
}

/// How a pixel becomes an occupancy. Nav2 compares in single precision.
struct Rule {
    mode: Mode,
    negate: bool,
    free: f32,
    occupied: f32,
}

impl Rule {
    fn state_of_grey(&self, grey: u8) -> State {
        let shade = f32::from(grey) / 255.0;
        let occupancy = if self.negate { shade } else { 1.0 - shade };
        let percent = match self.mode {
            Mode::Raw => f32::from(grey),
            _ if occupancy <= self.free => 0.0,
            _ if occupancy >= self.occupied => 100.0,
            Mode::Trinary => return State::Unknown,
            Mode::Scale => ((occupancy - self.free) / (self.occupied - self.free) * 100.0).round(),
        };
        match percent as u8 {
            0 => State::Free,
            1..100 => State::Partial,
            100 => State::Occupied,
            _ => State::Unknown,
        }
    }
}

pub(crate) fn read(text: &str, reader: &Reader, neighbours: &mut Neighbours<'_>) -> Result<Map> {
    let entries = Entries { text, values: yaml::entries(text)? };
    let name = entries.parse("image", "the name of the image file", |name| {
        (!name.is_empty()).then(|| name.to_owned())
    })?;
    let resolution = entries.parse("resolution", "the metres of one cell, above 0", |value| {
        finite(value).filter(|&metres| metres > 0.0)
    })?;
    let mut notes = Vec::new();
    let origin = entries.origin(&mut notes)?;
    let rule = entries.rule()?;

    let states: [State; 256] = std::array::from_fn(|grey| rule.state_of_grey(grey as u8));
    let state = |[red, green, blue, alpha]: Pixel| match alpha {
        0..=254 if rule.mode != Mode::Raw => State::Unknown,
        _ => states[usize::from(image::grey([red, green, blue]))],
    };
    neighbours.read("image", &name, |content| {
        let raster = image::decode(&content, reader)?;
        let is_free = |state| state == State::Free || state == State::Unknown && reader.unknown_free;
        let grid = raster.walls(|pixel| !is_free(state(pixel)))?.into_grid()?;

        let count = |test: &dyn Fn(Pixel) -> bool| raster.pixels().filter(|&pixel| test(pixel)).count();
        let unknown_grey = [UNKNOWN_GREY, UNKNOWN_GREY, UNKNOWN_GREY, 255];
        if state(unknown_grey) == State::Free && let cells @ 1.. = count(&|pixel| pixel == unknown_grey) {
            notes.push(Note::new(format!(
                "free_thresh {} makes the usual grey for unknown ({UNKNOWN_GREY}) free space, in {cells} \
                 cells; if they are unknown, set free_thresh to 0.196",
                rule.free
            )));
        }
        if rule.mode != Mode::Trinary && let cells @ 1.. = count(&|pixel| state(pixel) == State::Partial) {
            notes.push(Note::new(format!("{cells} cells have an occupancy from 1 to 99 and were read as walls")));
        }
        let world = Some(World::new(raster.rows, raster.cols, resolution, origin)?);
        drop(raster);
        Ok(Map { world, notes, picture: Some(Picture::new(content)), ..Map::new(grid, Format::Ros) })
    })
}

fn finite(value: &str) -> Option<f64> {
    value.parse().ok().filter(|number: &f64| number.is_finite())
}

struct Entries<'a> {
    text: &'a str,
    values: HashMap<String, Value>,
}

impl Entries<'_> {
    fn get(&self, key: &str, wanted: &str) -> Result<&Value> {
        match self.values.get(key) {
            Some(value) => Ok(value),
            None => refuse!("the ROS map has no {key}; add '{key}:' with {wanted}"),
        }
    }

    fn parse<T>(&self, key: &str, wanted: &str, parse: impl Fn(&str) -> Option<T>) -> Result<T> {
        let value = self.get(key, wanted)?;
        let shown = value.items.join(", ");
        let parsed = if value.is_scalar { parse(shown.trim()) } else { None };
        parsed.ok_or_else(|| {
            value.blame(
                self.text,
                Error::invalid(format!("{key} is {}; give {wanted}", quoted(&shown))),
            )
        })
    }

    fn origin(&self, notes: &mut Vec<Note>) -> Result<[f64; 3]> {
        let wanted = "three numbers, as in [x, y, yaw]";
        let value = self.get("origin", wanted)?;
        if let [x, y, yaw] = &value.items[..]
            && let (Some(x), Some(y)) = (finite(x), finite(y))
        {
            if let Some(yaw) = finite(yaw) {
                return Ok([x, y, yaw]);
            }
            // The map saver of ROS 1 has written this for maps that are not turned.
            if yaw.trim_start_matches(['-', '.']).eq_ignore_ascii_case("nan") {
                notes.push(Note::new(format!("the origin's yaw is {yaw} and was read as 0")));
                return Ok([x, y, 0.0]);
            }
        }
        let message = format!("origin is {}; give {wanted}", quoted(&value.items.join(", ")));
        Err(value.blame(self.text, Error::invalid(message)))
    }

    fn rule(&self) -> Result<Rule> {
        let negate =
            self.parse("negate", "0 or 1", |value| match value.to_ascii_lowercase().as_str() {
                "true" | "yes" | "on" | "y" => Some(true),
                "false" | "no" | "off" | "n" => Some(false),
                number => finite(number)
                    .filter(|number| number.fract() == 0.0)
                    .map(|number| number != 0.0),
            })?;
        let threshold = |key| {
            self.parse(key, "a number from 0 to 1", |value| {
                finite(value).map(|number| number as f32)
            })
        };
        let mode = match self.values.contains_key("mode") {
            false => Mode::Trinary,
            true => self.parse("mode", "trinary, scale or raw", |value| {
                match value.to_ascii_lowercase().as_str() {
                    "trinary" => Some(Mode::Trinary),
                    "scale" => Some(Mode::Scale),
                    "raw" => Some(Mode::Raw),
                    _ => None,
                }
            })?,
        };
        Ok(Rule {
            mode,
            negate,
            occupied: threshold("occupied_thresh")?,
            free: threshold("free_thresh")?,
        })
    }
}
