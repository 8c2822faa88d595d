//! Where a raster lies, and whether another can be laid on it.

use std::fmt::{self, Display};

use crate::affine::Affine;
use crate::error::{Result, refuse, setting};
use crate::map::Map;
use crate::note::note;
use crate::number::brief;
use crate::projection::Projection;
use crate::world::{Unit, World};

/// A frame, in its coordinate system. It displays as a user would tell it from another.
#[derive(Clone, Debug)]
pub(crate) struct Placement {
    frame: Affine,
    rows: usize,
    cols: usize,
    projection: Projection,
}

impl Map {
    /// Gives a raster its frame, once it has its system. `world` is that frame, unless it is sheared.
    pub(crate) fn place(&mut self, frame: Affine, world: Option<World>) {
        let is_off_globe = |world: &World| {
            let latitudes = [0, world.rows - 1].map(|row| world.locate([row as f64, 0.0]).1.abs());
            latitudes.iter().any(|&latitude| latitude > 90.0 + world.resolution_y)
        };
        let world = world.map(|world| world.in_system(&self.projection));
        let fault = match world.filter(|world| world.unit == Some(Unit::Degrees)) {
            // Its cells would differ in size along a row too.
            Some(world) if world.yaw.sin().abs() > 1e-9 => "is in degrees and turned",
            Some(world) if is_off_globe(&world) => "is in degrees, but runs past a pole",
            _ if world.is_none() => "is sheared",
            _ => return self.world = world,
        };
        self.skewed = Some(frame);
        let cure = "gdalwarp makes a plain one";
        note!(self.notes, "the frame {fault}, so ", setting("world"), " cannot use it; {cure}");
    }

    pub(crate) fn placement(&self) -> Option<Placement> {
        let frame = self.world.map(Affine::from).or(self.skewed)?;
        let (rows, cols) = (self.grid.rows(), self.grid.cols());
        Some(Placement { frame, rows, cols, projection: self.projection.clone() })
    }
}

impl Placement {
    /// The transform from this file's columns and rows to those of `map`, and the one back.
    pub fn laid_on(&self, map: &Self) -> Result<[Affine; 2]> {
        let is_near = |(ours, theirs): (f64, f64)| (ours - theirs).abs() < map.cell()[0] / 20.0;
        let has_same_extent = || self.extent().into_iter().zip(map.extent()).all(is_near);
        let (cause, cure) = match self.projection.is_same(&map.projection) {
            Some(false) => {
                ("is in another coordinate system than the map", "reproject it with gdalwarp")
            }
            None if !has_same_extent() => (
                "states its coordinate system in another way than the map, so they may differ",
                "if they do not, give it the map's with gdal_translate -a_srs",
            ),
            _ => return Ok([self.frame.onto(map.frame), map.frame.onto(self.frame)]),
        };
        refuse!("the file {cause}: {}; {cure}", self.beside(map))
    }

    /// Both frames, for an error.
    pub fn beside(&self, map: &Self) -> String {
        format!("it has {self}, and the map {map}")
    }

    fn cell(&self) -> [f64; 2] {
        let [[a, b, _], [c, d, _]] = self.frame.0;
        [a.hypot(c), b.hypot(d)]
    }

    /// The least and the greatest x, and the same of y.
    fn extent(&self) -> [f64; 4] {
        let [[left, right], [bottom, top]] = self.frame.0.map(|[a, b, constant]| {
            let (across, down) = (a * self.cols as f64, b * self.rows as f64);
            [f64::min, f64::max].map(|end| constant + end(across, 0.0) + end(down, 0.0))
        });
        [left, right, bottom, top]
    }
}

impl Display for Placement {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let short = |value: f64| brief(format!("{value:.9e}").parse().unwrap_or(value));
        let ([width, height], [left, right, bottom, top]) =
            (self.cell().map(short), self.extent().map(short));
        write!(out, "cells of {width} by {height} from {left},{bottom} to {right},{top}")?;
        self.projection.name().map_or(Ok(()), |name| write!(out, " in {name}"))
    }
}
