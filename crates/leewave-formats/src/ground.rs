//! When a map is measured on the ground, and in which unit.

use std::str::FromStr;

use leewave::{Spacing, say};

use crate::advice::Advice;
use crate::error::{Error, Result, quoted, refuse, setting};
use crate::map::Map;
use crate::projection::Projection;
use crate::settings::Settings;
use crate::world::{FOOT, SURVEY_FOOT, Unit, World};

/// Counting cells whose sides differ by more than this share picks wrong ways.
const UNEVEN: f64 = 0.01;

/// Sides within this share of each other were equal before a file rounded them.
const ROUNDING: f64 = 1e-6;

impl FromStr for Unit {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match &*name.to_ascii_lowercase() {
            "degrees" => Ok(Self::Degrees),
            "metres" | "meters" => Ok(Self::Metres),
            _ => refuse!(say![setting("frame_unit"), " is degrees or metres, not ", quoted(name)]),
        }
    }
}

impl Unit {
    /// The metres in one of it, unless it is an angle.
    pub fn metres(self) -> Option<f64> {
        match self {
            Self::Metres => Some(1.0),
            Self::Degrees => None,
            Self::Other { metres } => Some(metres),
        }
    }

    /// The length that a raster's band names as its unit.
    pub fn of_heights(name: &str) -> Option<Self> {
        Self::of_length(match &*name.to_ascii_lowercase() {
            "m" | "metre" | "metres" | "meter" | "meters" => 1.0,
            "cm" => 0.01,
            "km" => 1000.0,
            "ft" | "foot" | "feet" => FOOT,
            "us survey foot" | "us-ft" | "ftus" | "foot_us" => SURVEY_FOOT,
            _ => return None,
        })
    }
}

impl World {
    /// The size of the cells on the ground, in the [`length_unit`](Self::length_unit).
    ///
    /// # Errors
    /// If the frame's [`unit`](Self::unit) is not known.
    pub fn spacing(&self) -> Result<Spacing> {
        if self.unit.is_none() {
            return Err(unsettled(self, ""));
        }
        let (dy, dx) = self.cell_sizes();
        let is_square = dy.len() == 1 && !differ(dy[0], dx[0], ROUNDING);
        Ok((if is_square { dx.clone() } else { dy }, dx).into())
    }

    /// The unit of lengths on the ground: the frame's own, or metres if that is degrees.
    pub fn length_unit(&self) -> Option<Unit> {
        self.unit.map(|unit| if unit == Unit::Degrees { Unit::Metres } else { unit })
    }
}

impl Map {
    /// What its lengths and costs count: "cells", "metres", "feet", or "units" of a given spacing
    /// or of a rarer frame.
    pub fn unit_name(&self) -> &'static str {
        let unnamed = if self.grid.spacing().is_some() { "units" } else { "cells" };
        self.length_unit.map_or(unnamed, Unit::name)
    }
}

/// Gives the map's grid the spacing that the settings and its frame call for.
pub(crate) fn measure(mut map: Map, settings: &Settings) -> Result<Map> {
    let Some(world) = &mut map.world else {
        let needs_sizes = settings.for_slopes && settings.spacing.is_none();
        if map.skewed.is_some() && (settings.world || needs_sizes) {
            refuse!(
                "the frame is sheared or askew on the globe, so its cells have no one size; gdalwarp makes a plain one"
            );
        } else if settings.world || settings.frame_unit.is_some() {
            let format = map.format;
            refuse!(say![
                setting(if settings.world { "world" } else { "frame_unit" }),
                " needs a ROS map's .yaml file, an ESRI grid or a GeoTIFF with a frame; ",
                "this map's format is {format}"
            ]);
        }
        return as_given(map, settings);
    };
    if let Some(unit) = settings.frame_unit {
        settle(world, &map.projection, unit)?;
    }
    if settings.spacing.is_some() {
        return as_given(map, settings);
    }
    if !(settings.world || settings.for_slopes) {
        let (dy, dx) = world.cell_sizes();
        if !dy.iter().zip(&dx).any(|(&dy, &dx)| differ(dy, dx, UNEVEN)) {
            return Ok(map);
        } else if world.unit.is_none() {
            return Err(unsettled(world, "the cells are not square, so they are measured, but "));
        }
    }
    let spacing = world.spacing()?;
    map.length_unit = world.length_unit();
    spaced(map, spacing)
}

fn as_given(map: Map, settings: &Settings) -> Result<Map> {
    match &settings.spacing {
        // Two ones count cells on layers too.
        Some(spacing) if *spacing != (1.0, 1.0).into() => spaced(map, spacing.clone()),
        _ => Ok(map),
    }
}

fn spaced(mut map: Map, spacing: Spacing) -> Result<Map> {
    map.water = map.water.map(|water| water.with_spacing(spacing.clone())).transpose()?;
    map.grid = map.grid.with_spacing(spacing)?;
    Ok(map)
}

/// The user's word replaces a guess, but not what the file states.
fn settle(world: &mut World, projection: &Projection, unit: Unit) -> Result<()> {
    let stated = if world.is_raster { projection.unit() } else { world.unit };
    let given = setting("frame_unit").with(unit.name());
    if let Some(stated) = stated.filter(|&stated| stated != unit).map(Unit::name) {
        refuse!(say!["the map says that its frame is in {stated}; leave out ", given]);
    } else if unit == Unit::Degrees && stated.is_none() && !world.is_on_globe() {
        refuse!(say!["the frame lies beyond longitude 360 or latitude 90; leave out ", given]);
    }
    world.unit = Some(unit);
    Ok(())
}

fn unsettled(world: &World, occasion: &str) -> Error {
    let units = ["degrees", "metres"].into_iter().skip(usize::from(!world.is_on_globe()));
    let message = say![
        "{occasion}no coordinate system tells whether the frame is in degrees or metres; give ",
        setting("frame_unit"),
        ", or put the map's .prj file beside it"
    ];
    Error::invalid(message).advise(units.map(|unit| Advice::flag("frame_unit", unit)))
}

fn differ(one: f64, other: f64, share: f64) -> bool {
    one.max(other) > one.min(other) * (1.0 + share)
}
