//! ROS occupancy maps: a YAML file and the image that it names, read as Nav2 reads them.

pub(crate) mod greys;
mod yaml;

use std::path::Path;

use leewave::{Cell, say};
use yaml::{Description, Mode};

use crate::advice::Advice;
use crate::error::{Result, refuse, setting};
use crate::format::Format;
use crate::image::{DEFAULT_THRESHOLD, Doubt};
use crate::load;
use crate::map::Map;
use crate::pixels::{self, Picture, Pixel};
use crate::settings::Settings;
use crate::source::Neighbours;
use crate::world::World;

/// The occupancy in percent, or `None` if it is unknown. Nav2 compares in single precision.
fn occupancy(description: &Description, grey: u8) -> Option<u8> {
    let &Description { mode, negate, free, occupied, .. } = description;
    let shade = f32::from(grey) / 255.0;
    let share = if negate { shade } else { 1.0 - shade };
    match mode {
        Mode::Raw => Some(grey).filter(|&percent| percent <= 100),
        _ if share <= free => Some(0),
        _ if share >= occupied => Some(100),
        Mode::Trinary => None,
        Mode::Scale => Some(((share - free) / (occupied - free) * 100.0).round() as u8),
    }
}

pub(crate) fn read(
    text: &str,
    settings: &Settings,
    neighbours: &mut Neighbours<'_>,
) -> Result<Map> {
    let mut notes = Vec::new();
    let description = Description::parse(text, &mut notes)?;
    let Description { mode, resolution, origin, .. } = description;
    if settings.costs && mode == Mode::Trinary {
        refuse!(say![
            setting("costs"),
            " needs grades of occupancy, so a map whose mode is scale or raw; ",
            "leave it out"
        ]);
    }
    let mut by_grey: [_; 256] = std::array::from_fn(|grey| occupancy(&description, grey as u8));
    neighbours.read("image", &description.image, |content| {
        let image = pixels::decode(&content, &Settings { costs: false, ..settings.clone() })?;
        // Some map savers write a `free_thresh` that makes their own grey for unknown free.
        let unknown = &mut by_grey[usize::from(greys::UNKNOWN)];
        if mode == Mode::Trinary && *unknown == Some(0) && greys::are_the_savers(&image) {
            *unknown = None;
        }
        let grade = |[red, green, blue, alpha]: Pixel| match alpha {
            0..=254 if mode != Mode::Raw => None,
            _ => by_grey[usize::from(pixels::grey([red, green, blue]))],
        };
        let is_partial = |pixel| matches!(grade(pixel), Some(1..100));
        let least_wall = if settings.costs { 100 } else { 1 };
        let mut terrain = image.walls(|pixel| {
            grade(pixel).map_or(!settings.unknown_free, |grade| grade >= least_wall)
        })?;
        if settings.costs {
            for (at, pixel) in image.pixels().enumerate().filter(|&(_, pixel)| is_partial(pixel)) {
                let cost = 1.0 + f64::from(grade(pixel).unwrap_or(0));
                terrain.set_cost(Cell::new(at / image.cols, at % image.cols), cost)?;
            }
        }
        let world = Some(World::new(image.rows, image.cols, resolution, origin)?);
        drop(image);
        let map = Map::new(terrain.into_grid(settings.zero_free)?, Format::Ros);
        Ok(Map { world, notes, picture: Some(Picture::new(content)), ..map })
    })
}

/// The doubt about a picture that the YAML file beside it gives other walls.
pub(crate) fn doubt_picture(file: &Path, map: &Map, settings: &Settings) -> Option<Doubt> {
    if map.format != Format::Image || settings.explains_values() || settings.threshold.is_some() {
        return None;
    }
    let name =
        ["yaml", "yml"].map(|end| file.with_extension(end)).into_iter().find(|n| n.is_file())?;
    let plain = Settings { unknown_free: settings.unknown_free, ..settings.for_another_file() };
    let robots = load::file(&name, &Settings { format: Some(Format::Ros), ..plain }).ok()?;
    if robots.files.last()?.canonicalize().ok()? != file.canonicalize().ok()? {
        return None;
    }
    let (rows, cols) = (map.grid.rows(), map.grid.cols());
    let mut cells = (0..rows).flat_map(|row| (0..cols).map(move |col| Cell::new(row, col)));
    // Masks and `--inside` add walls, so then only lost ones tell.
    let adds_walls = settings.inside || !settings.masks.is_empty();
    let differs = |cell| match map.grid.is_free(cell) || map.is_outside(cell) {
        true => !robots.grid.is_free(cell),
        false => robots.grid.is_free(cell) && !adds_walls,
    };
    let message = say![
        "this picture belongs to a ROS map, which has other walls; give ",
        name.display().to_string(),
        " as the map, or ",
        setting("threshold"),
        " for the plain picture"
    ];
    cells.any(differs).then(|| Doubt::new(message, [Advice::flag("threshold", DEFAULT_THRESHOLD)]))
}
