//! The way in: a builder for the settings, and the methods that read.

use std::io::Read;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use leewave::forage::Board;
use leewave::{Cell, Grid, Spacing};

use crate::advice::Advice;
use crate::error::{Error, Result};
use crate::format::Format;
use crate::map::Map;
use crate::nets::NetList;
use crate::note::Note;
use crate::points::Points;
use crate::queries::{Queries, Table};
use crate::raster::Raster;
use crate::settings::{self, Settings};
use crate::world::Unit;
use crate::{board, decode, edges, ground, load, nets, paths, ros, slopes, source};

/// How to read a map or a board.
///
/// Reading fails with an [`Error`] if a file cannot be read, is malformed, is too large, or can be
/// understood in several ways; and if a setting does not apply to its format.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader(Settings);

impl Reader {
    /// The limit on cells until [`max_cells`](Self::max_cells) changes it.
    pub const DEFAULT_MAX_CELLS: usize = settings::DEFAULT_MAX_CELLS;

    /// A reader with each format's default reading.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the file as this format, whatever it looks like.
    pub fn format(self, format: Format) -> Self {
        Self(Settings { format: Some(format), ..self.0 })
    }

    /// The encoding, such as `shift_jis` or `cp866`, of text that is not UTF-8 and has no byte order
    /// mark.
    pub fn encoding(self, name: impl Into<String>) -> Self {
        Self(Settings { encoding: Some(name.into()), ..self.0 })
    }

    /// Adds a character, number, grey level, tile id or range such as `3..9` to the walls. All
    /// others are then floor, except `#` and `█`. In an image, `colour` names the dark patches of
    /// colour and `lines` the ruled lines between walls, and the rest is read as usual.
    pub fn wall(mut self, value: impl Into<String>) -> Self {
        self.0.walls.push(value.into());
        self
    }

    /// Adds such a value to the floor. All others are then walls.
    pub fn free(mut self, value: impl Into<String>) -> Self {
        self.0.free.push(value.into());
        self
    }

    /// Numbers are cell costs. In a character grid the digits are, and other floor costs 1.
    pub fn costs(self, costs: bool) -> Self {
        Self(Settings { costs, ..self.0 })
    }

    /// Cells with this value cost so much, and infinity makes them walls. Among numbers, `*` prices
    /// all others.
    pub fn cost(mut self, value: impl Into<String>, cost: f64) -> Self {
        self.0.prices.push((value.into(), cost));
        self
    }

    /// Each value is also its cell's [kind of ground](Grid::with_kinds), and so needs no other
    /// meaning. A number or tile id from 0 to 255 is itself, and any other character is its code.
    /// Where layers lie over each other, the last that has a tile counts.
    pub fn kinds(self, kinds: bool) -> Self {
        Self(Settings { kinds, ..self.0 })
    }

    /// A cost of 0 is allowed.
    pub fn zero_free(self, zero_free: bool) -> Self {
        Self(Settings { zero_free, ..self.0 })
    }

    /// Numbers need no meaning, as they are heights: every cell that has one is floor.
    pub fn all_floor(self, all_floor: bool) -> Self {
        Self(Settings { all_floor, ..self.0 })
    }

    /// Images: a pixel darker than this is a wall, whatever it shows. The default is 128.
    pub fn threshold(self, threshold: u8) -> Self {
        Self(Settings { threshold: Some(threshold), ..self.0 })
    }

    /// Closes every cell outside a pictured maze, or else outside the bounding box of the walls.
    /// Cells keep their numbers.
    pub fn inside(self, inside: bool) -> Self {
        Self(Settings { inside, ..self.0 })
    }

    /// Images: the margin round a maze stays floor, so a path may go round the outside. By
    /// default it is closed, unless one of the [`marks`](Self::marks) lies in it.
    pub fn outside(self, outside: bool) -> Self {
        Self(Settings { outside, ..self.0 })
    }

    /// Images: one with a second plausible reading is read all the same, and it is left to
    /// [`Map::confirm`] to refuse it.
    #[doc(hidden)]
    pub fn defer_doubts(self, defers_doubts: bool) -> Self {
        Self(Settings { defers_doubts, ..self.0 })
    }

    /// Adds the walls of this map file. It has the map's size, unless both have a place in the
    /// world; then a cell is a wall if any wall of the mask overlaps it.
    pub fn mask(mut self, file: impl Into<PathBuf>) -> Self {
        self.0.masks.push(file.into());
        self
    }

    /// Adds the ends that the user gave as cells. In an image, a patch of one vivid colour under
    /// one of them is a mark, so floor, and one outside the maze keeps the margin open. Other
    /// formats, and cells off the map, are not affected.
    pub fn marks(mut self, ends: impl AsRef<[Cell]>) -> Self {
        self.0.given_ends.extend(ends.as_ref());
        self
    }

    /// The cells that bear this mark are floor, and the map's [`starts`](Map::starts). A mark is a
    /// character, a number, `red`, `green` or `blue` in an image, or an object's name in a level.
    /// `top-left`, `top-right`, `bottom-left` and `bottom-right` name a corner as it is.
    pub fn start(mut self, mark: impl Into<String>) -> Self {
        self.0.start_marks.push(mark.into());
        self
    }

    /// The same for the map's [`goals`](Map::goals).
    pub fn goal(mut self, mark: impl Into<String>) -> Self {
        self.0.goal_marks.push(mark.into());
        self
    }

    /// The same for cells that are no ends, such as stops on the way. [`Map::marked`] gives them.
    pub fn stop(mut self, mark: impl Into<String>) -> Self {
        self.0.stop_marks.push(mark.into());
        self
    }

    /// Levels: an object marks every cell whose centre it covers, not just the one under its own
    /// centre. Walls among those stay walls, unless it covers nothing else.
    pub fn whole_objects(self, whole_objects: bool) -> Self {
        Self(Settings { whole_objects, ..self.0 })
    }

    /// Text: each letter that no other setting names is floor, and a pin of one of the map's
    /// [`nets`](Map::nets).
    pub fn letters(self, letters: bool) -> Self {
        Self(Settings { letters, ..self.0 })
    }

    /// Says which ends the map has to supply, so that advice names them too.
    pub fn wants_ends(self, start: bool, goal: bool) -> Self {
        Self(Settings { wants_start: start, wants_goal: goal, ..self.0 })
    }

    /// Text: the grid is these lines, counted from 1, and all of them.
    pub fn lines(self, lines: RangeInclusive<usize>) -> Self {
        Self(Settings { lines: Some(lines), ..self.0 })
    }

    /// Text: what stands between cells. It is one character, `tab`, `space` for any white space,
    /// `alternate` for one space where a cell may be blank too, or `none`.
    pub fn separator(self, name: impl Into<String>) -> Self {
        Self(Settings { separator: Some(name.into()), ..self.0 })
    }

    /// Text: so many columns on the left are an indent or labels, not cells.
    pub fn skip_cols(self, count: usize) -> Self {
        Self(Settings { skip_cols: Some(count), ..self.0 })
    }

    /// Text: a drawing of posts and bars is cells with walls between them.
    pub fn thin_walls(self, thin_walls: bool) -> Self {
        Self(Settings { thin_walls, ..self.0 })
    }

    /// Grids with blank lines between them, or the chosen [`layer`](Self::layer)s of a level, are
    /// the layers of a volume.
    pub fn stack(self, stack: bool) -> Self {
        Self(Settings { stack, ..self.0 })
    }

    /// ROS maps and their images: unknown cells are floor, not walls.
    pub fn unknown_free(self, unknown_free: bool) -> Self {
        Self(Settings { unknown_free, ..self.0 })
    }

    /// LDtk projects: the level to read. A lone level needs no name.
    pub fn level(self, name: impl Into<String>) -> Self {
        Self(Settings { level: Some(name.into()), ..self.0 })
    }

    /// Adds a layer of a level, as `name` or `group/name`, or the key of a table in JSON. A lone one
    /// needs no name. Of several layers, a cell is a wall if it is in any.
    pub fn layer(mut self, name: impl Into<String>) -> Self {
        self.0.layers.push(name.into());
        self
    }

    /// Tiled maps: tiles with this property are walls, unless its value is false, 0 or empty.
    pub fn wall_property(self, name: impl Into<String>) -> Self {
        Self(Settings { wall_property: Some(name.into()), ..self.0 })
    }

    /// Tiled maps: tiles with this property cost its value, and other floor 1.
    pub fn cost_property(self, name: impl Into<String>) -> Self {
        Self(Settings { cost_property: Some(name.into()), ..self.0 })
    }

    /// The grid gets the [spacing](crate::World::spacing) of the map's frame, so that lengths and
    /// costs are on the ground. Without this, it does only if the sides of its cells differ there by
    /// over 1%.
    pub fn world(self, world: bool) -> Self {
        Self(Settings { world, ..self.0 })
    }

    /// Slopes will be costed, so a map that has a frame is measured as under [`world`](Self::world).
    pub fn for_slopes(self, for_slopes: bool) -> Self {
        Self(Settings { for_slopes, ..self.0 })
    }

    /// The unit of a frame whose file does not tell it.
    pub fn frame_unit(self, unit: Unit) -> Self {
        Self(Settings { frame_unit: Some(unit), ..self.0 })
    }

    /// The size of the cells, whatever the frame says. `(1.0, 1.0)` counts them.
    pub fn spacing(self, spacing: impl Into<Spacing>) -> Self {
        Self(Settings { spacing: Some(spacing.into()), ..self.0 })
    }

    /// Hands over a file that the map refers to, or a mask, so that it is not opened. It is matched
    /// by its path, or else by its last name.
    pub fn file(mut self, name: impl Into<PathBuf>, content: impl Into<Arc<[u8]>>) -> Self {
        self.0.files.push((name.into(), content.into()));
        self
    }

    /// Refuses a larger map before its memory is taken. [`leewave::Grid::MAX_CELLS`] holds
    /// regardless.
    pub fn max_cells(self, max_cells: usize) -> Self {
        Self(Settings { max_cells: Some(max_cells), ..self.0 })
    }

    /// Gives a setting by the name of its flag in snake case, and its value as the command takes it.
    /// The value of a switch is not read.
    pub fn set(mut self, name: &str, value: &str) -> Result<Self> {
        self.0.set(name, value).map(|()| self)
    }

    /// Adds the settings that an error [advised](Error::advice).
    pub fn follow(mut self, advice: &Advice) -> Self {
        self.0.follow(advice);
        self
    }

    /// Reads a map file. Files that it refers to are found beside it.
    pub fn open(&self, file: impl AsRef<Path>) -> Result<Map> {
        let mut map = self.measured(load::file(file.as_ref(), &self.0)?, file.as_ref())?;
        map.doubts.extend(ros::doubt_picture(file.as_ref(), &map, &self.0));
        if !self.0.defers_doubts {
            map.confirm(&[], &[])?;
        }
        Ok(map)
    }

    /// Reads a map from a stream, which errors call `name`. Files that it refers to are found
    /// from the current directory.
    pub fn read(&self, mut input: impl Read, name: &str) -> Result<Map> {
        let name = Path::new(name);
        self.measured(load::stream(&mut input, name, Some(Path::new("")), &self.0)?, name)
    }

    /// Reads a map from memory. This opens no file but a [`mask`](Self::mask), so it refuses a map
    /// that needs another, unless that was [handed over](Self::file).
    pub fn parse(&self, content: &[u8]) -> Result<Map> {
        ground::measure(load::content(content.into(), None, &self.0)?, &self.0)
    }

    /// Reads the numbers of a file in any numeric format. Of the settings, only
    /// [`max_cells`](Self::max_cells) counts.
    pub fn raster(&self, file: impl AsRef<Path>) -> Result<Raster> {
        let file = file.as_ref();
        let settings = Settings { all_floor: true, keep_values: true, ..self.0.for_another_file() };
        let map = load::file(file, &settings).map_err(|error| error.advise([]))?;
        let placement = map.placement();
        let Map { grid, format, values, value_unit: unit, world, notes, files, .. } = map;
        let Some(values) = values else {
            let message = format!("this file's format is {format}; give one number for each cell");
            return Err(Error::invalid(message).in_file(file));
        };
        let layers = grid.layers().map(|layers| layers.count);
        let (rows, cols) = (grid.rows(), grid.cols());
        Ok(Raster { rows, cols, layers, values, unit, world, notes, files, placement })
    }

    /// Reads a forage board from a stream, which errors call `name`. It is tried as `N` and N×N
    /// numbers, then as `ROWS COLS` alone on a line and that many numbers, then as two or more
    /// equal rows. Of the settings, only [`max_cells`](Self::max_cells) and
    /// [`encoding`](Self::encoding) count.
    pub fn read_board(&self, mut input: impl Read, name: &str) -> Result<(Board, Vec<Note>)> {
        self.load_board(&mut input, Path::new(name))
    }

    /// Reads a forage board from a file, as [`read_board`](Self::read_board) does from a stream.
    pub fn open_board(&self, file: impl AsRef<Path>) -> Result<(Board, Vec<Note>)> {
        self.load_board(&mut source::open(file.as_ref())?, file.as_ref())
    }

    /// [`Queries::open`] in this reader's [`encoding`](Self::encoding).
    pub fn open_queries(&self, file: impl AsRef<Path>) -> Result<Queries> {
        Queries::open_table(file.as_ref(), Table::Queries, self.0.encoding.as_deref())
    }

    /// [`Queries::read`] in this reader's [`encoding`](Self::encoding).
    pub fn read_queries(&self, input: impl Read + Send + 'static, name: &str) -> Result<Queries> {
        Queries::start(Box::new(input), Path::new(name), Table::Queries, self.0.encoding.as_deref())
    }

    /// [`read_edges`](crate::read_edges) in this reader's [`encoding`](Self::encoding).
    pub fn read_edges(&self, file: impl AsRef<Path>, grid: &mut Grid) -> Result<Vec<Note>> {
        edges::read(file.as_ref(), grid, self.0.encoding.as_deref())
    }

    /// Reads the points of a GeoJSON file, or of a CSV file with the columns `x,y`, `lon,lat` or
    /// `row,col`. The file may have been [handed over](Self::file).
    pub fn read_points(&self, file: impl AsRef<Path>) -> Result<Points> {
        let file = file.as_ref();
        let points = Points::read(self.content(file)?, file, self.0.encoding.as_deref());
        points.map_err(|error| error.in_file(file))
    }

    /// Reads a CSV file of `net,row,col,layer`, with a row for each pin. A pin without a layer goes
    /// through all. The file may have been [handed over](Self::file).
    pub fn read_nets(&self, file: impl AsRef<Path>) -> Result<NetList> {
        let file = file.as_ref();
        let list = nets::read(self.content(file)?, self.0.encoding.as_deref());
        list.map_err(|error| error.in_file(file))
    }

    /// Reads a CSV file of `agent,time,row,col`, with a `layer` if the grid has those, as each
    /// agent's cell at each time. The file may have been [handed over](Self::file).
    pub fn read_paths(&self, file: impl AsRef<Path>, grid: &Grid) -> Result<Vec<Vec<Cell>>> {
        let file = file.as_ref();
        let paths = paths::read(self.content(file)?, self.0.encoding.as_deref(), grid);
        paths.map_err(|error| error.in_file(file))
    }

    /// Reads a CSV file of `slope,factor` for a [`SlopeCost::Table`](leewave::SlopeCost::Table). The
    /// file may have been [handed over](Self::file).
    pub fn read_slopes(&self, file: impl AsRef<Path>) -> Result<Vec<(f64, f64)>> {
        let file = file.as_ref();
        let rows = slopes::read(self.content(file)?, self.0.encoding.as_deref());
        rows.map_err(|error| error.in_file(file))
    }

    fn content(&self, file: &Path) -> Result<Vec<u8>> {
        match self.0.file(file) {
            Some(given) => Ok(given.to_vec()),
            None => source::read_all(&mut source::open(file)?, self.0.cell_limit())
                .map_err(|error| error.in_file(file)),
        }
    }

    fn measured(&self, map: Map, file: &Path) -> Result<Map> {
        ground::measure(map, &self.0).map_err(|error| error.in_file(file))
    }

    fn load_board(&self, input: &mut dyn Read, name: &Path) -> Result<(Board, Vec<Note>)> {
        let encoding = self.0.encoding.as_deref();
        source::read_all(input, self.0.cell_limit())
            .and_then(|content| board::read(&decode::text(&content, encoding)?, &self.0))
            .map_err(|error| error.in_file(name))
    }
}
