//! The ends that one flag gave, from before the map is read until they are its cells.

use anyhow::{Context, Result};
use leewave::{Cell, Path};
use leewave_formats::{Map, Points, Reader};

use super::end::End;
use super::place::{self, Place};
use crate::output::Output;
use crate::units::Units;

pub struct Given {
    flag: &'static str,
    parts: Vec<Part>,
}

enum Part {
    Place(Place),
    Points(Points),
    Mark(String),
}

/// Ends in the order given, each with the name that its file gave it.
#[derive(Default)]
pub struct Names(Vec<(Cell, Option<String>)>);

impl Given {
    /// Reads the files among `ends`.
    pub fn read(
        flag: &'static str,
        ends: &[End],
        reader: &Reader,
        output: &mut Output,
    ) -> Result<Self> {
        let mut given = Self { flag, parts: Vec::new() };
        for end in ends {
            match end {
                End::Place(place) => given.parts.push(Part::Place(*place)),
                End::Mark(mark) => given.parts.push(Part::Mark(mark.clone())),
                End::File(file) => {
                    output.inputs.push(file.clone());
                    let points = output.stats.load.time(|| reader.read_points(file));
                    given.parts.push(Part::Points(points.context(flag)?));
                }
            }
        }
        Ok(given)
    }

    /// Those that can be told before the map is read.
    pub fn plain_cells(&self, in_world: bool) -> Vec<Cell> {
        let cells = |part: &Part| match part {
            Part::Place(_) if in_world => Vec::new(),
            Part::Place(place) => place::plain_cells(&[*place]),
            Part::Points(points) => points.plain_cells(),
            Part::Mark(_) => Vec::new(),
        };
        self.parts.iter().flat_map(cells).collect()
    }

    pub fn with_marks_last(mut self) -> Self {
        self.parts.sort_by_key(|part| matches!(part, Part::Mark(_)));
        self
    }

    pub fn locate(&self, map: &Map, units: Units) -> Result<(Vec<Cell>, Names)> {
        let (mut cells, mut names) = (Vec::new(), Vec::new());
        for part in &self.parts {
            match part {
                Part::Place(place) => cells.extend(place::cells(self.flag, &[*place], units)?),
                Part::Mark(mark) => cells.extend(map.marked(mark)),
                Part::Points(points) => {
                    let found = points.cells(&map.grid, map.world.as_ref(), &map.projection);
                    cells.extend(found.context(self.flag)?);
                    names.extend(points.names().map(|name| name.map(str::to_owned)));
                }
            }
            names.resize(cells.len(), None);
        }
        let names = Names(cells.iter().copied().zip(names).collect());
        Ok((cells, names))
    }
}

impl Names {
    /// The names of a path's ends with their keys, for those lists that have names.
    pub fn keyed<'a>(
        [starts, goals]: &'a [Self; 2],
        path: Option<&Path>,
    ) -> impl Iterator<Item = (&'static str, Option<&'a str>)> {
        let ends =
            [("from_name", starts, path.map(Path::start)), ("to_name", goals, path.map(Path::end))];
        let named = ends.into_iter().filter(|(_, names, _)| names.has_any());
        named.map(|(key, names, end)| (key, end.and_then(|end| names.of(end))))
    }

    pub fn has_any(&self) -> bool {
        self.0.iter().any(|(_, name)| name.is_some())
    }

    /// The name of the end with this place in the list.
    pub fn at(&self, place: usize) -> Option<&str> {
        self.0.get(place)?.1.as_deref()
    }

    /// The first name that was given to a cell.
    pub fn of(&self, cell: Cell) -> Option<&str> {
        self.0.iter().filter(|(end, _)| *end == cell).find_map(|(_, name)| name.as_deref())
    }
}
