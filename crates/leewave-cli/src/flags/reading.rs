//! The flags that say how a map is read, and the reading itself.

use std::io::{self, IsTerminal};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use leewave::{Cell, Grid};
use leewave_formats::{Format, Map, Reader};

use super::end::{End, Needs, is_named_as_points};
use super::given::{Given, Names};
use super::ground::{Ground, Lengths};
use super::place;
use super::shape::Shape;
use super::values::{Size, natural, number, whole};
use crate::output::Output;
use crate::units::Units;

pub(super) const HEADING: &str = "Reading the map";
const TEXT: &str = "Reading text";
const LEVELS: &str = "Reading a level";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Unknown {
    Wall,
    Free,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Zero {
    Error,
    Free,
}

#[derive(Args, Clone, Copy, Default, PartialEq)]
#[command(next_help_heading = None)]
pub struct CellLimit {
    /// Refuse a map of more than N cells [default: 2^30]
    #[arg(long, value_name = "N", value_parser = natural::<usize>, display_order = 900)]
    max_cells: Option<usize>,
}

impl CellLimit {
    fn most(self) -> usize {
        self.max_cells.unwrap_or(Reader::DEFAULT_MAX_CELLS).min(Grid::MAX_CELLS)
    }

    pub fn reader(self) -> Reader {
        Reader::new().max_cells(self.most())
    }

    /// The cells of a map that is about to be made, if it is within the limit.
    pub fn check(self, size: Size) -> Result<usize> {
        let most = self.most();
        let cure = if most < Grid::MAX_CELLS { ", unless --max-cells raises it" } else { "" };
        (size.rows.checked_mul(size.cols).filter(|&cells| cells <= most))
            .with_context(|| format!("{size} is too large; the limit is {most} cells{cure}"))
    }
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = HEADING)]
pub struct Reading {
    /// This character, number, tile id or range (3..9) is wall, as # and █ stay; the rest is floor (repeatable)
    #[arg(long, value_name = "V", allow_hyphen_values = true)]
    wall: Vec<String>,

    /// This character, number, tile id or range is floor, the rest wall (repeatable)
    #[arg(long, value_name = "V", allow_hyphen_values = true)]
    free: Vec<String>,

    /// Numbers, or a text grid's digits, are the costs of entering cells
    #[arg(long)]
    costs: bool,

    /// This character, number, tile id or range costs X; inf is a wall, '*=X' prices all other numbers (repeatable)
    #[arg(long, value_name = "V=X", allow_hyphen_values = true, value_parser = price)]
    cost: Vec<(String, f64)>,

    /// Whether a cost of 0 is allowed [default: error]
    #[arg(long, value_name = "error|free", hide_possible_values = true)]
    zero: Option<Zero>,

    /// Add the walls of this map (repeatable)
    #[arg(long, value_name = "FILE")]
    mask: Vec<PathBuf>,

    /// Grids with blank lines between them, or a level's --layer list, are layers
    #[arg(long)]
    stack: bool,

    /// Images: a pixel darker than N, from 0 to 255, is a wall, whatever it shows [default: 128]
    #[arg(long, value_name = "N", value_parser = grey)]
    threshold: Option<u8>,

    /// Close all that lies outside a pictured maze, or else outside the walls' bounding box
    #[arg(long)]
    inside: bool,

    /// Images: the margin stays open, so a path may go round the maze
    #[arg(long, conflicts_with = "inside")]
    outside: bool,

    /// ROS: what unknown cells are [default: wall]
    #[arg(long, value_name = "wall|free", hide_possible_values = true)]
    unknown: Option<Unknown>,

    /// Read the file as this format, whatever it looks like
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = format_names())]
    format: Option<Format>,

    /// A drawing of posts and bars is cells with walls between them
    #[arg(long, help_heading = TEXT)]
    thin_walls: bool,

    /// The grid is these lines, counted from 1
    #[arg(long, value_name = "FIRST..LAST", value_parser = line_range, help_heading = TEXT)]
    lines: Option<RangeInclusive<usize>>,

    /// What stands between cells: a character, tab, space, alternate or none
    #[arg(long, value_name = "NAME", allow_hyphen_values = true, help_heading = TEXT)]
    separator: Option<String>,

    /// The first N columns are an indent or labels
    #[arg(long, value_name = "N", value_parser = whole::<usize>, help_heading = TEXT)]
    skip_cols: Option<usize>,

    /// For text that is not UTF-8 and has no byte order mark, such as cp1251 or shift_jis
    #[arg(long, value_name = "NAME", help_heading = TEXT)]
    encoding: Option<String>,

    /// LDtk: the level to read
    #[arg(long, value_name = "NAME", help_heading = LEVELS)]
    level: Option<String>,

    /// The layer to read, or the table in JSON; of several, any wall counts (repeatable)
    #[arg(long, value_name = "NAME", help_heading = LEVELS)]
    layer: Vec<String>,

    /// Tiled: tiles with this property are walls
    #[arg(long, value_name = "NAME", help_heading = LEVELS)]
    wall_property: Option<String>,

    /// Tiled: this property is a tile's cost
    #[arg(long, value_name = "NAME", help_heading = LEVELS)]
    cost_property: Option<String>,

    /// An object that --from or --to names marks all its cells, not just the one under its centre
    #[arg(long, help_heading = LEVELS)]
    whole_objects: bool,

    #[command(flatten)]
    pub limit: CellLimit,

    #[command(flatten)]
    pub shape: Shape,

    #[command(flatten)]
    pub ground: Ground,
}

fn grey(text: &str) -> Result<u8, String> {
    whole(text).map_err(|problem| format!("{problem} (grey runs from 0 to 255)"))
}

fn price(text: &str) -> Result<(String, f64), String> {
    let parts = text.rsplit_once('=').filter(|(value, _)| !value.is_empty());
    let (value, cost) = parts.ok_or("give a value, = and its cost, such as '~=5'")?;
    Ok((value.to_owned(), number(cost)?))
}

/// Either end may be left out.
fn line_range(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (first, last) =
        text.split_once("..").ok_or("give the first and last line, such as 3..12")?;
    let line = |text: &str, open| if text.is_empty() { Ok(open) } else { natural(text) };
    Some(line(first, 1)?..=line(last, usize::MAX)?)
        .filter(|lines| !lines.is_empty())
        .ok_or_else(|| "give the first line before the last".into())
}

fn format_names() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name()))
        .try_map(|name| name.parse())
}

/// A map, with the ends that the user gave as cells of it.
pub struct Loaded {
    pub map: Map,
    pub units: Units,
    pub from: Vec<Cell>,
    pub to: Vec<Cell>,
    pub via: Vec<Cell>,
    /// Of `from`, and of `to`.
    pub names: [Names; 2],
}

impl Reading {
    /// Whether any flag was given that only a map file takes.
    pub fn needs_a_map(&self) -> bool {
        *self != Self { limit: self.limit, shape: self.shape.layout(), ..Self::default() }
    }

    /// Reads a map that needs no ends.
    pub fn load(&self, file: &Path, lengths: Lengths, output: &mut Output) -> Result<Loaded> {
        self.load_for(Needs::Nothing, lengths, file, [&[]; 3], output)
    }

    pub fn load_for(
        &self,
        needs: Needs,
        lengths: Lengths,
        file: &Path,
        [from, to, via]: [&[End]; 3],
        output: &mut Output,
    ) -> Result<Loaded> {
        output.barred.extend(self.shape.heights.is_some().then_some("heights"));
        let mut reader = match needs {
            Needs::Nothing | Needs::NoAnswer => self.reader(),
            Needs::Letters => self.reader().letters(true),
            Needs::OneEnd => self.reader().wants_ends(from.is_empty() && to.is_empty(), false),
            Needs::Lists => self.reader().wants_ends(from.is_empty(), false),
            Needs::BothEnds => self.reader().wants_ends(from.is_empty(), to.is_empty()),
        };
        reader = reader.all_floor(self.shape.takes_heights_from(file)).defer_doubts(true);
        reader = self.ground.add_to(reader, lengths);
        reader = End::marks(from).into_iter().fold(reader, Reader::start);
        reader = End::marks(to).into_iter().fold(reader, Reader::goal);
        reader = End::marks(via).into_iter().fold(reader, Reader::stop);
        let (ends, tables, in_world) =
            ([from, to, via].concat(), self.for_tables(), self.ground.world);
        let mut from = Given::read("--from", from, &tables, output)?;
        let mut to = Given::read("--to", to, &tables, output)?;
        let via = Given::read("--via", via, &tables, output)?;
        if needs != Needs::Lists {
            (from, to) = (from.with_marks_last(), to.with_marks_last());
        }
        for given in [&from, &to, &via] {
            reader = reader.marks(given.plain_cells(in_world));
        }
        let source = Source::new(file, "map", output);
        let map = output.stats.load.time(|| match source {
            Source::Stdin => reader.read(io::stdin().lock(), Source::STDIN),
            Source::File(file) => reader.open(file),
        });
        let map = match End::marks(&ends).into_iter().find(|mark| is_named_as_points(mark)) {
            Some(mark) => {
                map.with_context(|| format!("there is no file {mark}, so it is a mark"))?
            }
            None => map?,
        };
        output.notes(&map.notes);
        output.inputs.extend(map.files.iter().cloned());
        ensure!(
            !in_world || self.shape.hex.is_none(),
            "--world places square cells, so it does not go with --hex; leave one out"
        );
        let for_slopes = lengths == Lengths::ForSlopes && self.ground.spacing.is_none();
        let map = self.shape.apply(map, &tables, for_slopes, output)?;
        if let Some(world) = map.world.filter(|_| !in_world) {
            place::refuse_points(&End::places(&ends), &world)?;
        }
        let units = Units::of_map(&map, in_world);
        let (from, start_names) = from.locate(&map, units)?;
        let (to, goal_names) = to.locate(&map, units)?;
        let (via, _) = via.locate(&map, units)?;
        match needs {
            Needs::NoAnswer => {}
            Needs::BothEnds if via.is_empty() => {
                let (starts, goals) = map.ends(&from, &to).unwrap_or_default();
                map.confirm(&starts, &goals)?;
            }
            _ => map.confirm(&[], &[])?,
        }
        Ok(Loaded { map, units, from, to, via, names: [start_names, goal_names] })
    }

    /// The reader of the files that go with the map: queries, edges and heights.
    pub fn for_tables(&self) -> Reader {
        self.encoding.iter().fold(self.limit.reader(), Reader::encoding)
    }

    fn reader(&self) -> Reader {
        let mut reader = (self.limit.reader().costs(self.costs).inside(self.inside))
            .outside(self.outside)
            .unknown_free(self.unknown == Some(Unknown::Free))
            .zero_free(self.zero == Some(Zero::Free))
            .stack(self.stack)
            .whole_objects(self.whole_objects)
            .thin_walls(self.thin_walls);
        reader = self.layer.iter().fold(reader, Reader::layer);
        reader = self.wall.iter().fold(reader, Reader::wall);
        reader = self.free.iter().fold(reader, Reader::free);
        reader = self.cost.iter().fold(reader, |reader, (value, cost)| reader.cost(value, *cost));
        reader = self.mask.iter().fold(reader, Reader::mask);
        reader = self.lines.iter().cloned().fold(reader, Reader::lines);
        reader = self.separator.iter().fold(reader, Reader::separator);
        reader = self.skip_cols.into_iter().fold(reader, Reader::skip_cols);
        reader = self.encoding.iter().fold(reader, Reader::encoding);
        reader = self.level.iter().fold(reader, Reader::level);
        reader = self.cost_property.iter().fold(reader, Reader::cost_property);
        reader = self.wall_property.iter().fold(reader, Reader::wall_property);
        reader = self.threshold.into_iter().fold(reader, Reader::threshold);
        self.format.into_iter().fold(reader, Reader::format)
    }
}

/// A file, or standard input where the name is `-`.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Stdin,
    File(&'a Path),
}

impl<'a> Source<'a> {
    pub const STDIN: &'static str = "stdin";

    /// Also protects the file from `--out`, and says so when the keyboard is being waited for.
    pub fn new(name: &'a Path, what: &str, output: &mut Output) -> Self {
        if name != Path::new("-") {
            output.inputs.push(name.to_owned());
            return Self::File(name);
        }
        if io::stdin().is_terminal() {
            let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
            output.note(format_args!("type or paste the {what}, then press {end} on a new line"));
        }
        output.inputs.push(PathBuf::from("/dev/stdin"));
        Self::Stdin
    }
}
