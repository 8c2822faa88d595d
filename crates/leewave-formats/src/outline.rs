//! The outer wall of a maze, and its openings.

use leewave::{Cell, Grid};

use crate::error::Result;
use crate::map::Map;
use crate::memory;
use crate::settings::Settings;
use crate::terrain::{self, Bounds};

/// Settles the cells round a maze, once its ends are known. Only a corner can be an end that the
/// reader of a picture has not seen.
pub(crate) fn close_margin(map: &mut Map, settings: &Settings) -> Result<()> {
    if settings.inside {
        terrain::close_outside(&mut map.grid)?;
    } else if map.starts.iter().chain(&map.goals).any(|&end| map.is_outside(end)) {
        map.open_outside()?;
    }
    Ok(())
}

/// The box round a maze's walls.
#[derive(Clone, Debug)]
pub(crate) struct Outline {
    pub bounds: Option<Bounds>,
    pub openings: usize,
}

impl Outline {
    /// The outline and, if it has one or two openings, the cells of each, the topmost first.
    pub fn of(grid: &Grid) -> Result<(Self, Vec<Vec<Cell>>)> {
        let bounds = Bounds::of_walls(grid);
        let (mut found, mut openings) = (vec![Vec::new(); 2], 0);
        if let Some(bounds) = &bounds {
            // Starting at a wall keeps an opening that spans a corner in one piece.
            let start = rim(bounds).position(|cell| !grid.is_free(cell)).unwrap_or(0);
            let mut was_free = false;
            for cell in rim(bounds).skip(start).chain(rim(bounds).take(start)) {
                let is_free = grid.is_free(cell);
                openings += usize::from(is_free && !was_free);
                was_free = is_free;
                if is_free && openings <= 2 {
                    memory::push(&mut found[openings - 1], cell)?;
                }
            }
        }
        found.truncate(if openings <= 2 { openings } else { 0 });
        found.iter_mut().for_each(|opening| opening.sort_unstable());
        found.sort_unstable();
        Ok((Self { bounds, openings }, found))
    }
}

/// Each cell on the edge of the box once, clockwise from the top left.
fn rim(bounds: &Bounds) -> impl Iterator<Item = Cell> {
    let (top, bottom) = (bounds.rows.start, bounds.rows.end - 1);
    let (left, right) = (bounds.cols.start, bounds.cols.end - 1);
    let outward = (left..=right)
        .map(move |col| Cell::new(top, col))
        .chain((top + 1..=bottom).map(move |row| Cell::new(row, right)));
    let back = (left..right)
        .rev()
        .map(move |col| Cell::new(bottom, col))
        .chain((top + 1..bottom).rev().map(move |row| Cell::new(row, left)));
    outward.chain(back.filter(move |_| top < bottom && left < right))
}
