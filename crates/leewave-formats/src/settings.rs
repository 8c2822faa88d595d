//! What the user has said about a file. Every format reads these.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use leewave::{Cell, Grid, Mention, Spacing, say};

use crate::ErrorKind;
use crate::advice::Advice;
use crate::error::{Error, Result, quoted, refuse, setting};
use crate::format::Format;
use crate::image;
use crate::world::Unit;

pub(crate) const DEFAULT_MAX_CELLS: usize = 1 << 30;

/// Each field is explained at the method of `Reader` that sets it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub format: Option<Format>,
    pub encoding: Option<String>,
    pub max_cells: Option<usize>,

    pub walls: Vec<String>,
    pub free: Vec<String>,
    pub costs: bool,
    pub prices: Vec<(String, f64)>,
    pub zero_free: bool,
    pub all_floor: bool,
    pub kinds: bool,
    /// The numbers are wanted as they are, for a `Raster`.
    pub keep_values: bool,
    pub threshold: Option<u8>,
    pub unknown_free: bool,
    pub wall_property: Option<String>,
    pub cost_property: Option<String>,

    pub lines: Option<RangeInclusive<usize>>,
    pub separator: Option<String>,
    pub skip_cols: Option<usize>,
    pub thin_walls: bool,
    pub stack: bool,
    pub level: Option<String>,
    pub layers: Vec<String>,

    pub world: bool,
    pub for_slopes: bool,
    pub frame_unit: Option<Unit>,
    pub spacing: Option<Spacing>,

    pub given_ends: Vec<Cell>,
    pub start_marks: Vec<String>,
    pub goal_marks: Vec<String>,
    pub stop_marks: Vec<String>,
    pub wants_start: bool,
    pub wants_goal: bool,
    pub letters: bool,
    pub whole_objects: bool,

    pub inside: bool,
    pub outside: bool,
    /// The file only adds walls to another, so it has neither ends nor a margin.
    pub is_mask: bool,
    pub defers_doubts: bool,
    pub masks: Vec<PathBuf>,
    pub files: Vec<(PathBuf, Arc<[u8]>)>,
}

impl Settings {
    /// See [`Reader::set`](crate::Reader::set).
    pub fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let refusal = || Error::invalid(format!("{} cannot be {}", quoted(name), quoted(value)));
        let (text, count) = (value.to_owned(), |text: &str| text.parse().map_err(|_| refusal()));
        match name {
            "wall" => self.walls.push(text),
            "free" => self.free.push(text),
            "layer" => self.layers.push(text),
            "mask" => self.masks.push(text.into()),
            "from" => self.start_marks.push(text),
            "to" => self.goal_marks.push(text),
            "cost" => {
                let (value, cost) = value.rsplit_once('=').ok_or_else(refusal)?;
                self.prices.push((value.into(), cost.parse().map_err(|_| refusal())?));
            }
            "costs" => self.costs = true,
            "heights" => self.all_floor = true,
            "kinds" => self.kinds = true,
            "letters" => self.letters = true,
            "whole_objects" => self.whole_objects = true,
            "inside" => self.inside = true,
            "outside" => self.outside = true,
            "stack" => self.stack = true,
            "thin_walls" => self.thin_walls = true,
            "world" => self.world = true,
            "frame_unit" => self.frame_unit = Some(value.parse()?),
            "spacing" => {
                let sizes = value.split(',').map(|size| size.trim().parse().ok());
                self.spacing = Some(match sizes.collect::<Option<Vec<f64>>>().as_deref() {
                    Some(&[dy, dx]) => (dy, dx).into(),
                    Some(&[dz, dy, dx]) => (dz, dy, dx).into(),
                    _ => return Err(refusal()),
                });
            }
            "zero" => self.zero_free = value == "free",
            "unknown" => self.unknown_free = value == "free",
            "format" => self.format = Some(value.parse()?),
            "threshold" => self.threshold = Some(value.parse().map_err(|_| refusal())?),
            "skip_cols" => self.skip_cols = Some(count(value)?),
            "max_cells" => self.max_cells = Some(count(value)?),
            "lines" => {
                let (first, last) = value.split_once("..").ok_or_else(refusal)?;
                self.lines = Some(count(first)?..=count(last)?);
            }
            "encoding" => self.encoding = Some(text),
            "separator" => self.separator = Some(text),
            "level" => self.level = Some(text),
            "wall_property" => self.wall_property = Some(text),
            "cost_property" => self.cost_property = Some(text),
            _ => refuse!("there is no setting {}", quoted(name)),
        }
        Ok(())
    }

    pub fn follow(&mut self, advice: &Advice) {
        for Mention { name, value } in advice.settings() {
            let outcome = self.set(name, value.as_deref().unwrap_or_default());
            debug_assert!(outcome.is_ok(), "advice is valid");
        }
    }

    /// Every value that a flag gives a meaning.
    pub fn values(&self) -> impl Iterator<Item = &String> {
        let priced = self.prices.iter().map(|(value, _)| value);
        self.marks().chain(self.named().0).chain(priced)
    }

    /// Refuses settings that contradict each other, or that the format would ignore.
    pub fn check(&self, format: Format) -> Result<()> {
        use Format::*;
        let is = |formats: &[Format]| formats.contains(&format);
        let (has_values, is_loose) = (!is(&[Ros, Voxels]), is(&[Text, Matrix]));
        let misplaced = [
            ("wall", !self.walls.is_empty() && !has_values),
            ("free", !self.free.is_empty() && !has_values),
            ("cost", !self.prices.is_empty() && !has_values),
            ("costs", self.costs && format == Voxels),
            ("kinds", self.kinds && is(&[Image, Ros, Voxels])),
            ("encoding", self.encoding.is_some() && is(&[Image, Npy, GeoTiff])),
            ("threshold", self.threshold.is_some() && format != Image),
            ("unknown", self.unknown_free && !is(&[Ros, Image])),
            ("outside", self.outside && format != Image),
            ("wall_property", self.wall_property.is_some() && format != Tiled),
            ("cost_property", self.cost_property.is_some() && format != Tiled),
            ("lines", self.lines.is_some() && !is_loose),
            ("separator", self.separator.is_some() && !is_loose),
            ("skip_cols", self.skip_cols.is_some() && !is_loose),
            ("thin_walls", self.thin_walls && !is_loose),
            ("stack", self.stack && !is(&[Text, Matrix, Tiled, Ldtk, Npy, Voxels])),
            ("whole_objects", self.whole_objects && !is(&[Tiled, Ldtk])),
            ("level", self.level.is_some() && format != Ldtk),
            ("layer", !self.layers.is_empty() && !is(&[Text, Matrix, Tiled, Ldtk])),
        ];
        if let Some((flag, _)) = misplaced.iter().find(|(_, misplaced)| *misplaced) {
            refuse!(say![
                setting(flag),
                " does not apply to this file, whose format is {format}; leave it out"
            ]);
        }
        if self.inside && self.outside {
            refuse!(say![
                setting("inside"),
                " closes the margin and ",
                setting("outside"),
                " opens it; give only one"
            ]);
        }
        let is_value = |name: &String| format != Image || !image::is_part(name);
        if self.walls.iter().any(is_value) && self.free.iter().any(is_value)
            || self.walls.iter().any(|name| self.free.contains(name))
        {
            refuse!(say![
                setting("wall"),
                " makes all other values floor and ",
                setting("free"),
                " makes them walls; give only one"
            ]);
        }
        match self.prices.iter().find(|(_, cost)| !self.allows_cost(*cost)) {
            Some((value, 0.0)) => Err(Error::invalid(say![
                setting("cost"),
                " makes ",
                quoted(value),
                " cost 0; give ",
                setting("zero").with("free"),
                " to allow that, or inf for a wall"
            ])
            .advise([Advice::flag("zero", "free")])),
            Some((value, cost)) => {
                refuse!(say![
                    setting("cost"),
                    " makes ",
                    quoted(value),
                    " cost {cost}; give a number above 0, or inf"
                ])
            }
            None => Ok(()),
        }
    }

    pub fn allows_cost(&self, cost: f64) -> bool {
        cost > 0.0 || cost == 0.0 && self.zero_free
    }

    /// Whether the user has said what the values mean.
    pub fn explains_values(&self) -> bool {
        self.takes_any_number() || !self.prices.is_empty() || !self.named().0.is_empty()
    }

    /// Whether any number can be a cell: a cost, a height or a kind of ground.
    pub fn takes_any_number(&self) -> bool {
        self.wants_levels() || self.kinds
    }

    pub fn names_properties(&self) -> bool {
        self.wall_property.is_some() || self.cost_property.is_some()
    }

    /// Whether a picture's grey levels are quantities, which are taken as stored.
    pub fn wants_levels(&self) -> bool {
        self.costs || self.all_floor
    }

    /// The values that are named as walls or as floor, and the flag that names them.
    pub fn named(&self) -> (&[String], Mention) {
        if self.free.is_empty() {
            (&self.walls, setting("wall"))
        } else {
            (&self.free, setting("free"))
        }
    }

    pub fn marks(&self) -> impl Iterator<Item = &String> + Clone {
        self.start_marks.iter().chain(&self.goal_marks).chain(&self.stop_marks)
    }

    pub fn names_mark(&self, name: &str) -> bool {
        self.marks().any(|mark| mark.eq_ignore_ascii_case(name))
    }

    pub fn names_ends(&self) -> bool {
        !self.start_marks.is_empty() || !self.goal_marks.is_empty()
    }

    pub fn gives_ends(&self) -> bool {
        !self.given_ends.is_empty() || self.names_ends()
    }

    /// The settings that hold for a second file too, such as a mask.
    pub fn for_another_file(&self) -> Self {
        Self { max_cells: self.max_cells, files: self.files.clone(), ..Self::default() }
    }

    /// The content that was handed over for a file, by its path or else by its last name.
    pub fn file(&self, name: &Path) -> Option<&[u8]> {
        let find = |test: &dyn Fn(&Path) -> bool| self.files.iter().find(|(given, _)| test(given));
        let found =
            find(&|given| given == name).or(find(&|given| given.file_name() == name.file_name()));
        found.map(|(_, content)| &**content)
    }

    pub fn cell_limit(&self) -> usize {
        self.max_cells.unwrap_or(DEFAULT_MAX_CELLS).min(Grid::MAX_CELLS)
    }

    /// The number of cells, if a map may have this size.
    pub fn check_size(&self, rows: usize, cols: usize) -> Result<usize> {
        let limit = self.cell_limit();
        let cure = match rows.checked_mul(cols) {
            Some(0) => return Err(leewave::Error::Empty { rows, cols }.into()),
            Some(cells) if cells <= limit => return Ok(cells),
            Some(cells) if cells <= Grid::MAX_CELLS => {
                say!["raise it with ", setting("max_cells")]
            }
            _ => {
                say![setting("max_cells"), " raises it, but only to ", Grid::MAX_CELLS.to_string()]
            }
        };
        let message = say!["a map of {rows}x{cols} is past the limit of {limit} cells; ", cure];
        Err(Error::new(ErrorKind::TooLarge, message))
    }
}
