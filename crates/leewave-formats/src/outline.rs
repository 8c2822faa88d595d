//! The outer wall of a maze, and its openings.

use leewave::{Cell, Grid, Path};

use crate::error::Result;
use crate::map::Map;
use crate::memory;
use crate::settings::Settings;
use crate::terrain::{self, Bounds};

/// Closes the cells round a maze, once its ends are known.
pub(crate) fn close_margin(map: &mut Map, settings: &Settings) -> Result<()> {
    if settings.inside && !settings.outside {
        terrain::close_outside(&mut map.grid)?;
    }
    Ok(())
}

/// The box round a maze's walls.
#[derive(Clone, Debug)]
pub(crate) struct Outline {
    bounds: Option<Bounds>,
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

    /// Whether the path leaves the box and comes back, or keeps outside while it passes the maze.
    /// A path that only walks in from an end in the margin does neither.
    pub fn is_skirted_by(&self, path: &Path) -> bool {
        let Some(bounds) = &self.bounds else { return false };
        // The sides of the box that a cell lies beyond.
        let sides = |cell: Cell| {
            u8::from(cell.row < bounds.rows.start)
                | u8::from(cell.row >= bounds.rows.end) << 1
                | u8::from(cell.col < bounds.cols.start) << 2
                | u8::from(cell.col >= bounds.cols.end) << 3
        };
        if path.waypoints().iter().all(|&cell| bounds.contains(cell)) {
            return false;
        }
        let (mut has_entered, mut has_left, mut shared_sides) = (false, false, u8::MAX);
        for cell in path.cells() {
            if bounds.contains(cell) {
                if has_left {
                    return true;
                }
                (has_entered, shared_sides) = (true, u8::MAX);
            } else {
                has_left = has_entered;
                shared_sides &= sides(cell);
                if shared_sides == 0 {
                    return true;
                }
            }
        }
        !has_entered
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
