//! Pictures of mazes: one pixel a cell, dark for walls.

mod doubt;
mod frame;
mod margin;
mod marks;
mod region;
mod ruling;
mod tokens;

use leewave::{Cell, say};

pub(crate) use doubt::Doubt;
use frame::Frame;
pub(crate) use region::Region;

use crate::advice::Advice;
use crate::error::{Result, refuse, setting};
use crate::format::Format;
use crate::legend::Numbers;
use crate::map::{Map, Mark};
use crate::note::note;
use crate::outline::Outline;
use crate::pixels::{self, Pixels, brightness, grey, over_white};
use crate::ros::greys;
use crate::settings::Settings;
use crate::terrain::{Bounds, Terrain};

pub(crate) const DEFAULT_THRESHOLD: u8 = 128;

/// Whether a value of `--wall` or `--free` names a part of a picture, and so no grey level.
pub(crate) fn is_part(name: &str) -> bool {
    tokens::NAMES.contains(&name) || ruling::NAMES.contains(&name)
}

pub(crate) fn read(content: &[u8], given: &Settings) -> Result<Map> {
    let mut settings = given.clone();
    settings.walls.retain(|name| !is_part(name));
    settings.free.retain(|name| !is_part(name));
    let (pixels, settings) = (pixels::decode(content, &settings)?, &settings);

    let is_plain = !settings.explains_values() && settings.threshold.is_none();
    let is_robots = is_plain && greys::is_saved_map(&pixels, pixels::is_pnm(content));
    if settings.unknown_free && !is_robots {
        refuse!(say![
            setting("unknown"),
            " does not apply to this picture, which has no unknown grey; leave it out"
        ]);
    }
    let (mut map, walls, tokens) = if settings.explains_values() {
        let said = given.walls.iter().chain(&given.free).find(|name| is_part(name));
        if let Some(name) = said {
            refuse!("'{name}' does not go with grey levels or costs; name its grey levels instead");
        }
        (by_grey_levels(&pixels, settings)?, None, Region::default())
    } else if is_robots {
        let walls = pixels.walls(|pixel| match pixel[0] {
            greys::UNKNOWN => !settings.unknown_free,
            grey => grey == 0,
        })?;
        (Map::new(walls.into_grid(settings.zero_free)?, Format::Image), None, Region::default())
    } else {
        let (map, walls, tokens) = by_threshold(&pixels, given)?;
        (map, Some(walls), tokens)
    };
    if !settings.is_mask {
        // The world goes on round a robot's map, and round one of costs or heights.
        let walls = match walls {
            None if !is_robots && !settings.wants_levels() => Some(Terrain::walls_of(&map.grid)?),
            walls => walls,
        };
        read_maze(&mut map, &pixels, walls, settings)?;
        map.doubts.extend(tokens::doubt(&tokens, &map)?);
    }
    if !settings.defers_doubts {
        map.confirm(&[], &[])?;
    }
    Ok(map)
}

/// The map, its walls, and the coloured patches among them that may be floor.
fn by_threshold(pixels: &Pixels<'_>, settings: &Settings) -> Result<(Map, Terrain, Region)> {
    let threshold = settings.threshold.unwrap_or(DEFAULT_THRESHOLD);
    let mut walls =
        pixels.walls(|pixel| brightness(over_white(pixel)) < 1000 * u32::from(threshold))?;
    let says = |values: &[String], names: &[&str]| values.iter().any(|v| names.contains(&&**v));
    // A threshold that is given takes each pixel as it is, and a strip has no corridors.
    let is_open = |names| {
        settings.threshold.is_none()
            && !settings.is_mask
            && pixels.rows.min(pixels.cols) >= 3
            && !says(&settings.walls, names)
            && !says(&settings.free, names)
    };
    let mut doubts = Vec::new();
    if settings.threshold.is_none() {
        doubts.extend(faint_walls(pixels, &walls));
    }
    let mut tokens = Region::default();
    if says(&settings.free, &tokens::NAMES) {
        tokens::find(pixels, &walls)?.cells().for_each(|cell| walls.set_wall(cell, false));
    } else if is_open(&tokens::NAMES) {
        tokens = tokens::find(pixels, &walls)?;
    }
    let lines_are_walls = says(&settings.walls, &ruling::NAMES);
    if lines_are_walls || is_open(&ruling::NAMES) {
        doubts.extend(ruling::seal(pixels, &mut walls, lines_are_walls)?);
    }
    marks::clear(pixels, &mut walls, &settings.given_ends)?;
    let map = Map { doubts, ..Map::new(walls.to_grid(settings.zero_free)?, Format::Image) };
    Ok((map, walls, tokens))
}

/// The doubt about a drawing that lies wholly on one side of the threshold.
fn faint_walls(pixels: &Pixels<'_>, walls: &Terrain) -> Option<Doubt> {
    const LEAST_CONTRAST: u8 = 32;
    let is_dark = walls.is_wall(Cell::new(0, 0));
    let is_alike = |row| walls.count_in(row) == if is_dark { pixels.cols } else { 0 };
    if pixels.rows.min(pixels.cols) < 5 || !(0..pixels.rows).all(is_alike) {
        return None;
    }
    let greys = pixels.pixels().map(|pixel| grey(over_white(pixel)));
    let (low, high) = greys.fold((u8::MAX, 0), |(low, high), at| (low.min(at), high.max(at)));
    let (between, all) = (low.midpoint(high), if is_dark { "wall" } else { "floor" });
    let message = say![
        "the picture's greys run from {low} to {high}, ",
        "so the usual threshold of {DEFAULT_THRESHOLD} makes all of it {all}; give ",
        setting("threshold")
    ];
    (high - low >= LEAST_CONTRAST)
        .then(|| Doubt::new(message, [Advice::flag("threshold", between)]))
}

/// Finds the picture's own ends, and closes its margin if there are `walls`, those of the grid.
fn read_maze(
    map: &mut Map,
    pixels: &Pixels<'_>,
    walls: Option<Terrain>,
    settings: &Settings,
) -> Result<()> {
    let (Outline { bounds, openings: count }, mut openings) = Outline::of(&map.grid)?;
    map.openings = Some(count);
    // The box round scattered walls may have two openings too.
    let is_outer_wall = match walls.as_ref().zip(bounds.as_ref()) {
        Some((walls, bounds)) if count == 2 && *bounds != walls.bounds() => {
            Frame::rectangular(walls, bounds)?.is_some()
        }
        _ => true,
    };
    if is_outer_wall {
        set_openings(map, std::mem::take(&mut openings));
    }
    let may_have_ends = !map.ends_are_openings && !settings.wants_levels();
    if may_have_ends && (settings.wants_start || settings.wants_goal || !settings.gives_ends())
        || settings.marks().next().is_some()
    {
        read_colours(map, pixels, settings)?;
    }
    let (Some(mut walls), Some(mut bounds)) = (walls, bounds) else { return Ok(()) };

    let named = map.marks.iter().filter(|mark| settings.names_mark(&mark.name));
    let mut has_opened = false;
    for &cell in named.flat_map(|mark| &mark.cells).chain(&map.starts).chain(&map.goals) {
        has_opened |= walls.is_wall(cell);
        walls.set_wall(cell, false);
        map.grid.set_wall(cell, false)?;
    }
    if has_opened {
        bounds = Bounds::of_walls(&map.grid).unwrap_or(bounds);
    }
    let frame = match Frame::rectangular(&walls, &bounds)? {
        None => Frame::of_any_shape(&walls, &bounds)?,
        frame => frame,
    };
    let Some(frame) = frame else {
        if settings.inside && map.starts.is_empty() {
            set_openings(map, openings);
        }
        return Ok(());
    };
    // Of two unlike gaps, the wide one may be the mouth of a bay that the true one opens into.
    let are_unlike =
        matches!(&frame.gaps[..], [a, b] if a.area().max(b.area()) > 2 * a.area().min(b.area()));
    map.openings = Some(frame.gaps.len());
    if map.starts.is_empty() && map.goals.is_empty() && !are_unlike {
        let floor = |gap: &Region| gap.cells().filter(|&cell| !walls.is_wall(cell)).collect();
        set_openings(map, frame.gaps.iter().map(floor).collect());
    }
    if settings.outside { Ok(()) } else { margin::close(map, walls, &frame, settings) }
}

fn set_openings(map: &mut Map, openings: Vec<Vec<Cell>>) {
    if let Ok([first, second]) = <[_; 2]>::try_from(openings) {
        (map.starts, map.goals, map.ends_are_openings) = (first, second, true);
    }
}

fn by_grey_levels(pixels: &Pixels<'_>, settings: &Settings) -> Result<Map> {
    if settings.threshold.is_some() {
        refuse!(say![
            setting("threshold"),
            " does not go with ",
            setting("wall"),
            ", ",
            setting("free"),
            " or ",
            setting("costs"),
            ", which take grey levels as they are; leave it out"
        ]);
    }
    let scaled = |row: usize, values: &mut [f64]| {
        for (col, value) in values.iter_mut().enumerate() {
            *value = f64::from(grey(over_white(pixels.pixel(Cell::new(row, col)))));
        }
    };
    let stored = |row: usize, values: &mut [f64]| match &pixels.levels {
        Some(levels) => {
            let levels = &levels[row * pixels.cols..];
            values.iter_mut().zip(levels).for_each(|(value, &level)| *value = f64::from(level));
        }
        None => scaled(row, values),
    };
    let numbers = Numbers::new(Format::Image, pixels.rows, pixels.cols, &scaled);
    Numbers { stored: Some(&stored), ..numbers }.into_map(settings)
}

/// Offers each colour as a mark. One green and one red patch are the ends, if none are given.
fn read_colours(map: &mut Map, pixels: &Pixels<'_>, settings: &Settings) -> Result<()> {
    let mut patches = Vec::new();
    for (name, cells) in marks::COLOURS.into_iter().zip(marks::coloured(pixels)?) {
        let is_named = settings.names_mark(name);
        // A colour that spans much of the picture is its walls or its ground.
        let spanned = cells.iter().map(|&cell| Bounds::from(cell)).reduce(Bounds::with);
        let is_small =
            spanned.is_some_and(|span| span.area() <= (pixels.rows * pixels.cols / 4).max(1));
        if is_named || is_small && marks::is_one_patch(&cells)? {
            patches.push(Mark { name: name.to_owned(), cells });
        }
    }
    if let [red, green, ..] = &patches[..]
        && [&red.name, &green.name] == ["red", "green"]
        && !settings.gives_ends()
    {
        for &cell in green.cells.iter().chain(&red.cells) {
            map.grid.set_wall(cell, false)?;
        }
        (map.starts, map.goals) = (green.cells.clone(), red.cells.clone());
        note!(
            map.notes,
            "the green patch was read as the start and the red one as the goal; ",
            setting("from"),
            " and ",
            setting("to"),
            " name others"
        );
    }
    map.marks.extend(patches);
    Ok(())
}
