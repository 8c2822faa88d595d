//! From a table of numbers to a map.

use std::collections::HashMap;

use leewave::{Cell, Grid, say};

use super::guess::Census;
use super::prices::{NumberPrices, OTHERS};
use super::values::Values;
use super::{Meaning, bad_cost, bad_kind, kind_of, note_if_unused};
use crate::advice::Advice;
use crate::error::{Error, Result, setting};
use crate::format::Format;
use crate::map::{Map, Mark};
use crate::settings::Settings;
use crate::terrain::Terrain;
use crate::{memory, number};

const LEE_WALL: f64 = -1.0;
const LEE_START: f64 = 1.0;
const LEE_GOAL: f64 = -2.0;

/// Marks are not looked for on a map of more cells, which nobody has marked by hand.
const LARGEST_MARKED: usize = 1 << 22;

/// Writes the numbers of a row.
type Rows<'a> = &'a dyn Fn(usize, &mut [f64]);

/// A table of numbers whose size has been checked.
pub(crate) struct Numbers<'a> {
    pub format: Format,
    pub rows: usize,
    pub cols: usize,
    pub row: Rows<'a>,
    /// How many tables lie over each other. `row` counts on through them.
    pub sheets: usize,
    /// The costs and heights, where they are not the numbers that flags name.
    pub stored: Option<Rows<'a>>,
    /// The number that stands for a missing value, as NaN does. Only a raster has one.
    pub no_data: Option<f64>,
    /// Rounds a number as the file's were, so that 0.1 matches in a `float32` array.
    pub narrow: fn(f64) -> f64,
    /// The costs that the file itself gives to whole numbers.
    pub prices: Option<&'a HashMap<u32, f64>>,
    /// Adds the place of a cell in the file to an error.
    pub locate: &'a dyn Fn(Error, Cell) -> Error,
}

impl<'a> Numbers<'a> {
    pub fn new(format: Format, rows: usize, cols: usize, row: Rows<'a>) -> Self {
        let (stored, no_data, prices) = Default::default();
        let (narrow, locate) = (|value| value, &|error, _| error);
        Self { format, rows, cols, row, sheets: 1, stored, no_data, narrow, prices, locate }
    }

    /// Reads the numbers as the user said, or else as Lee's.
    pub fn into_map(self, settings: &Settings) -> Result<Map> {
        let is_lee = !settings.takes_any_number() && self.are_lees()?;
        if !settings.explains_values() && self.prices.is_none() && !is_lee {
            return Err(self.unexplained()?);
        }
        let (names, flag) = settings.named();
        let mut listed = Values::parse(names, &flag, self.narrow)?;
        if is_lee && names.is_empty() && !settings.prices.iter().any(|(name, _)| name == "-1") {
            listed.0.push(LEE_WALL..=LEE_WALL);
        }
        let terrain = self.terrain(settings, &listed)?;
        let mut map = Map::new(terrain.into_grid(settings.zero_free)?, self.format);
        if settings.kinds {
            let kinds = self.kinds(&map.grid)?;
            map.grid = map.grid.with_kinds(&kinds)?;
        }
        note_if_unused(&mut map.notes, settings, &map.grid, 0);
        if is_lee {
            let is_free = |cell: &Cell| map.grid.is_free(*cell);
            (map.starts, map.goals) = (self.cells_of(LEE_START)?, self.cells_of(LEE_GOAL)?);
            map.starts.retain(is_free);
            map.goals.retain(is_free);
        }
        for name in settings.marks() {
            if let Some(value) = number::parse(name) {
                map.marks.push(Mark { name: name.clone(), cells: self.cells_of(value)? });
            }
        }
        let lacks_end = settings.wants_start && map.starts.is_empty()
            || settings.wants_goal && map.goals.is_empty();
        let is_small = self.rows * self.cols <= LARGEST_MARKED;
        if lacks_end && is_small && self.is_typed() && !settings.wants_levels() {
            map.marks.extend(self.census(&|_| true)?.marks(&map.grid));
        }
        map.values = settings.keep_values.then(|| self.values()).transpose()?;
        Ok(map)
    }

    /// Whether people write such a table by hand, with Lee's numbers or marks of their own.
    fn is_typed(&self) -> bool {
        matches!(self.format, Format::Matrix | Format::Npy)
    }

    fn terrain(&self, settings: &Settings, listed: &Values) -> Result<Terrain> {
        let prices = NumberPrices::new(&settings.prices, self.narrow)?;
        let marks = settings.marks().filter_map(|name| number::parse(name)).map(self.narrow);
        let marks = Values(marks.map(|value| value..=value).collect());
        let lists_walls = settings.free.is_empty();
        // Among the costs of a plain matrix, NaN may be a slip, and is asked about.
        let (no_data, asks) =
            (self.no_data.unwrap_or(f64::NAN), settings.costs && self.no_data.is_none());
        let is_missing =
            |value: f64| (value == no_data) | (!value.is_finite() & (!asks | settings.all_floor));
        let only_walls = !settings.costs && settings.prices.is_empty() && self.prices.is_none();
        let is_wall = |value: f64, price: Option<f64>| {
            is_missing(value)
                || listed.contains(value) == lists_walls && (lists_walls || price.is_none())
        };
        // A raster's classes are land cover, and none of them costs 1 by nature.
        let needs_prices =
            self.no_data.is_some() && settings.prices.iter().any(|(name, _)| name.trim() != OTHERS);

        let mut terrain = Terrain::new(self.rows, self.cols)?;
        let mut stored = memory::zeroed(self.stored.map_or(0, |_| self.cols))?;
        self.each_row(&mut |row, values| {
            if only_walls && self.sheets == 1 {
                terrain.set_row(row, values, |&value| {
                    (listed.contains(value) == lists_walls) | is_missing(value)
                });
                return Ok(true);
            }
            let stored = self.stored.map_or(values, |fill| {
                fill(row, &mut stored);
                &stored
            });
            for (col, (&value, &stored)) in values.iter().zip(stored).enumerate() {
                let (cell, price) = (Cell::new(row, col), prices.of(value));
                let own = self.prices.and_then(|prices| prices.get(&(value as u32)).copied());
                // An empty cell of an upper sheet leaves the cost below it.
                let others = prices
                    .others
                    .filter(|_| value.is_finite() && (value != 0.0 || self.sheets == 1));
                match price.or(own).or(others) {
                    _ if is_wall(value, price) => terrain.set_wall(cell, true),
                    Some(cost) => terrain.set_cost(cell, cost)?,
                    None if settings.costs && settings.allows_cost(stored) => {
                        terrain.set_cost(cell, stored)?
                    }
                    None if marks.contains(value) || !settings.costs && !needs_prices => {}
                    None if settings.costs => {
                        let error = bad_cost(cell, stored, &number::brief_as(value, self.narrow));
                        return Err((self.locate)(error, cell));
                    }
                    None => {
                        return Err(self.unpriced(&|value| {
                            prices.of(value).is_none() && !is_wall(value, None)
                        })?);
                    }
                }
            }
            Ok(true)
        })?;
        Ok(terrain)
    }

    /// A wall whose number is no kind gets 0, and an empty cell of an upper sheet the kind below it.
    fn kinds(&self, grid: &Grid) -> Result<Vec<u8>> {
        let mut kinds = memory::zeroed(self.rows * self.cols)?;
        self.each_row(&mut |row, values| {
            for (col, &value) in values.iter().enumerate().filter(|it| *it.1 != 0.0) {
                let cell = Cell::new(row, col);
                kinds[row * self.cols + col] = match kind_of(value) {
                    None if grid.is_free(cell) => {
                        let error = bad_kind(cell, &number::brief_as(value, self.narrow));
                        return Err((self.locate)(error, cell));
                    }
                    kind => kind.unwrap_or(0),
                };
            }
            Ok(true)
        })?;
        Ok(kinds)
    }

    /// Visits each row of each sheet until `visit` says false, and tells whether it never did.
    fn each_row(&self, visit: &mut dyn FnMut(usize, &[f64]) -> Result<bool>) -> Result<bool> {
        let mut values = memory::zeroed(self.cols)?;
        for row in 0..self.sheets * self.rows {
            (self.row)(row, &mut values);
            if !visit(row % self.rows, &values)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn are_lees(&self) -> Result<bool> {
        let mut has_wall = false;
        Ok(self.is_typed()
            && self.each_row(&mut |_, values| {
                has_wall |= values.contains(&LEE_WALL);
                Ok(values.iter().all(|value| [0.0, LEE_WALL, LEE_START, LEE_GOAL].contains(value)))
            })?
            && has_wall)
    }

    fn cells_of(&self, wanted: f64) -> Result<Vec<Cell>> {
        let (mut cells, wanted) = (Vec::new(), (self.narrow)(wanted));
        self.each_row(&mut |row, values| {
            for col in (0..self.cols).filter(|&col| values[col] == wanted) {
                memory::push(&mut cells, Cell::new(row, col))?;
            }
            Ok(true)
        })?;
        Ok(cells)
    }

    fn values(&self) -> Result<Vec<f64>> {
        let mut values = memory::zeroed(self.rows * self.cols)?;
        for (row, values) in values.chunks_mut(self.cols).enumerate() {
            self.stored.unwrap_or(self.row)(row, values);
        }
        let missing = values.iter_mut().filter(|v| v.is_infinite() || Some(**v) == self.no_data);
        missing.for_each(|value| *value = f64::NAN);
        Ok(values)
    }

    /// Counts the `wanted` values, in the order of their numbers.
    fn census(&self, wanted: &dyn Fn(f64) -> bool) -> Result<Census> {
        let mut census = Census::new(self.rows, self.cols);
        self.each_row(&mut |row, values| {
            for (col, &value) in values.iter().enumerate() {
                if Some(value) != self.no_data && value.is_finite() && wanted(value) {
                    let describe = || (number::brief_as(value, self.narrow), Meaning::Unknown);
                    // Adding 0 makes one key of 0 and -0.
                    census.add(Cell::new(row, col), (value + 0.0).to_bits(), describe);
                }
            }
            Ok(!census.overflows)
        })?;
        let value = |name: &str| number::parse(name).unwrap_or(f64::NAN);
        census.counts.sort_by(|a, b| value(&a.name).total_cmp(&value(&b.name)));
        Ok(census)
    }

    fn unpriced(&self, is_unpriced: &dyn Fn(f64) -> bool) -> Result<Error> {
        let message = say![
            setting("cost"),
            " leaves out some of the raster's classes (",
            listed(&self.census(is_unpriced)?, 24),
            "); give each its cost, or one for all of them with ",
            setting("cost").with("*=X")
        ];
        Ok(Error::invalid(message).advise([Advice::flag("cost", format!("{OTHERS}=1"))]))
    }

    fn unexplained(&self) -> Result<Error> {
        let census = self.census(&|_| true)?;
        let seen = listed(&census, 6);
        let message = match self.format {
            Format::Tiled => say![
                "the map does not say which tile ids ({seen}) are walls; give ",
                setting("wall"),
                ", ",
                setting("free"),
                " (0 is empty) or ",
                setting("wall_property")
            ],
            _ if self.format != Format::Ldtk && ["0", "1", "0, 1"].contains(&&*seen) => say![
                "files of 0 and 1 disagree on which is the wall; give ",
                setting("wall").with("1"),
                " or ",
                setting("wall").with("0")
            ],
            _ => say![
                "the file does not say what its numbers ({seen}) mean; name the walls with ",
                setting("wall"),
                " or the floor with ",
                setting("free"),
                ", price them with ",
                setting("cost"),
                ", or give ",
                setting("costs")
            ],
        };
        Ok(Error::invalid(message).advise(census.legends(self.format, false)))
    }
}

fn listed(census: &Census, most: usize) -> String {
    let names = Vec::from_iter(census.counts.iter().take(most).map(|count| &*count.name));
    names.join(", ") + if census.counts.len() > most { ", ..." } else { "" }
}
