//! From a table of numbers to a map.

use leewave::{Cell, Grid};

use super::{bad_cost, named, note_if_unused};
use crate::error::{Error, Result, quoted, refuse};
use crate::{Format, Map, Note, Reader, memory, text};

const LEE_WALL: f64 = -1.0;
const LEE_START: f64 = 1.0;
const LEE_GOAL: f64 = -2.0;

/// A table of numbers whose size has been checked.
pub(crate) struct Numbers<F> {
    pub format: Format,
    pub rows: usize,
    pub cols: usize,
    pub value: F,
}

impl<F: Fn(Cell) -> f64> Numbers<F> {
    /// Reads the numbers as the user said, or else as Lee's. `locate` adds the place of a cell in
    /// the file to an error.
    pub fn into_map(self, reader: &Reader, locate: impl Fn(Error, Cell) -> Error) -> Result<Map> {
        let is_lee = !reader.costs
            && matches!(self.format, Format::Matrix | Format::Npy)
            && self.cells().all(|(_, value)| [0.0, LEE_WALL, LEE_START, LEE_GOAL].contains(&value))
            && self.cells().any(|(_, value)| value == LEE_WALL);
        let mut listed = listed_numbers(reader)?;
        if !reader.explains_values() {
            if !is_lee {
                return Err(self.unexplained());
            }
            listed.push(LEE_WALL);
        }
        let lists_nan = listed.iter().any(|value| value.is_nan());
        let lists_walls = reader.free.is_empty();
        let is_wall =
            |value: f64| (listed.contains(&value) || lists_nan && value.is_nan()) == lists_walls;

        let mut floor_is_nan = false;
        let grid = if reader.costs {
            let mut costs = memory::zeroed(self.rows * self.cols)?;
            for (cost, (cell, value)) in costs.iter_mut().zip(self.cells()) {
                *cost = if is_wall(value) { f64::INFINITY } else { value };
                if *cost <= 0.0 || cost.is_nan() {
                    return Err(locate(bad_cost(cell, value), cell));
                }
            }
            Grid::from_costs(self.rows, self.cols, &costs)?
        } else {
            Grid::from_fn(self.rows, self.cols, |cell| {
                let value = (self.value)(cell);
                floor_is_nan |= value.is_nan() && !is_wall(value);
                is_wall(value)
            })?
        };

        let mut map = Map::new(grid, self.format);
        map.notes.extend(note_if_unused(reader, &map.grid, 0));
        if floor_is_nan {
            map.notes.push(Note::new(
                "some cells are NaN and count as floor; --wall nan makes them walls",
            ));
        }
        if is_lee {
            for (cell, value) in self.cells().filter(|&(_, value)| !is_wall(value)) {
                match value {
                    LEE_START => memory::push(&mut map.starts, cell)?,
                    LEE_GOAL => memory::push(&mut map.goals, cell)?,
                    _ => {}
                }
            }
        }
        Ok(map)
    }

    fn cells(&self) -> impl Iterator<Item = (Cell, f64)> {
        let cells =
            (0..self.rows).flat_map(|row| (0..self.cols).map(move |col| Cell::new(row, col)));
        cells.map(|cell| (cell, (self.value)(cell)))
    }

    fn unexplained(&self) -> Error {
        const SHOWN: usize = 6;
        let mut seen: Vec<f64> = Vec::new();
        for (_, value) in self.cells() {
            if !seen.iter().any(|other| other.total_cmp(&value).is_eq()) {
                seen.push(value);
                if seen.len() > SHOWN {
                    break;
                }
            }
        }
        if self.format != Format::Tiled && seen.iter().all(|value| [0.0, 1.0].contains(value)) {
            return Error::invalid(
                "files of 0 and 1 disagree on which is the wall; give --wall 1 or --wall 0",
            );
        }
        let more = if seen.len() > SHOWN { ", ..." } else { "" };
        seen.truncate(SHOWN);
        seen.sort_by(f64::total_cmp);
        let seen = seen.iter().map(f64::to_string).collect::<Vec<_>>().join(", ");
        Error::invalid(if self.format == Format::Tiled {
            format!(
                "the map does not say which tile ids ({seen}{more}) are walls; give --wall ID, \
                 --free ID (0 is empty) or --wall-property NAME"
            )
        } else {
            format!(
                "the file does not say what its numbers ({seen}{more}) mean; name the walls with \
                 --wall V or the floor with --free V, or give --costs"
            )
        })
    }
}

fn listed_numbers(reader: &Reader) -> Result<Vec<f64>> {
    let (values, flag) = named(reader);
    let parse = |value: &String| match text::number(value.trim()) {
        Some(number) => Ok(number),
        None => refuse!(
            "this map holds numbers, and {} is not one; give {flag} once for each number",
            quoted(value)
        ),
    };
    values.iter().map(parse).collect()
}
