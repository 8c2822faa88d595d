//! `leewave-formats` 0.1.0.

use std::collections::TryReserveError;
use std::fmt::{Debug, Display};
use std::fs::File;
use std::hash::Hash;
use std::io;
use std::path::PathBuf;
use std::str::FromStr;

use leewave_formats::*;

use crate::Auto;

implements!(Error: Debug, Display, std::error::Error, From<leewave::Error>, From<TryReserveError>, Auto);
functions! {
    fn Error::kind(this: &Error) -> ErrorKind;
    fn Error::message(this: &Error) -> &str;
    fn Error::file(this: &Error) -> Option<&std::path::Path>;
    fn Error::line(this: &Error) -> Option<usize>;
    fn Error::column(this: &Error) -> Option<usize>;
    fn Error::excerpt(this: &Error) -> Option<&str>;
}

implements!(ErrorKind: Clone, Copy, Debug, PartialEq, Eq, Auto);
variants!(ErrorKind: Io { 0: io::ErrorKind }, Invalid, TooLarge, OutOfMemory);

implements!(Format: Clone, Copy, Debug, PartialEq, Eq, Hash, Display, FromStr<Err = Error>, Auto);
const _: &[Format] = Format::ALL;
variants!(Format: Text, Matrix, Npy, MovingAi, Image, Ros, Tiled);
functions! {
    fn Format::name(this: Format) -> &'static str;
}

implements!(Map: Clone, Debug, Auto);
fields!(Map { grid: leewave::Grid, format: Format, starts: Vec<leewave::Cell>, goals: Vec<leewave::Cell>, world: Option<World>, notes: Vec<Note>, files: Vec<PathBuf> } ..);
functions! {
    fn Map::ends(this: &Map, from: &[leewave::Cell], to: &[leewave::Cell])
        -> Result<(Vec<leewave::Cell>, Vec<leewave::Cell>), Error>;
    fn Map::picture(this: &Map) -> Result<Option<image::RgbImage>, Error>;
}

implements!(Note: Clone, Debug, PartialEq, Eq, Display, Auto);

implements!(Queries: Iterator<Item = Result<Query, Error>>, Debug, Send);
functions! {
    fn Queries::open(file: impl AsRef<std::path::Path>) -> Result<Queries, Error>;
    fn Queries::read(input: impl io::Read + Send + 'static, name: &str) -> Result<Queries, Error>;
    fn Queries::is_scenario(this: &Queries) -> bool;
    fn Queries::scenario(this: &Queries) -> Option<&Scenario>;
    fn Queries::find_map(this: &Queries) -> Result<PathBuf, Error>;
    fn Queries::fit(this: &mut Queries, grid: &leewave::Grid) -> Result<(), Error>;
    fn Queries::notes(this: &Queries) -> &[Note];
    fn Queries::progress(this: &Queries) -> Option<f64>;
}

implements!(Query: Clone, Copy, Debug, PartialEq, Auto);
fields!(Query { from: leewave::Cell, to: leewave::Cell, line: usize, length: Option<f64> } ..);
functions! {
    fn Query::agrees_with(this: &Query, cost: Option<f64>) -> bool;
}

implements!(Reader: Clone, Debug, Default, Auto);
const _: usize = Reader::DEFAULT_MAX_CELLS;
functions! {
    fn Reader::new() -> Reader;
    fn Reader::format(this: Reader, format: Format) -> Reader;
    fn Reader::wall(this: Reader, value: impl Into<String>) -> Reader;
    fn Reader::free(this: Reader, value: impl Into<String>) -> Reader;
    fn Reader::costs(this: Reader, costs: bool) -> Reader;
    fn Reader::threshold(this: Reader, threshold: u8) -> Reader;
    fn Reader::inside(this: Reader, inside: bool) -> Reader;
    fn Reader::marks(this: Reader, ends: impl AsRef<[leewave::Cell]>) -> Reader;
    fn Reader::unknown_free(this: Reader, unknown_free: bool) -> Reader;
    fn Reader::layer(this: Reader, name: impl Into<String>) -> Reader;
    fn Reader::wall_property(this: Reader, name: impl Into<String>) -> Reader;
    fn Reader::max_cells(this: Reader, max_cells: usize) -> Reader;
    fn Reader::open(this: &Reader, file: impl AsRef<std::path::Path>) -> Result<Map, Error>;
    fn Reader::read(this: &Reader, input: impl io::Read, name: &str) -> Result<Map, Error>;
    fn Reader::parse(this: &Reader, content: &[u8]) -> Result<Map, Error>;
    fn Reader::read_board(this: &Reader, input: impl io::Read, name: &str)
        -> Result<(leewave::forage::Board, Vec<Note>), Error>;
    fn Reader::open_board(this: &Reader, file: impl AsRef<std::path::Path>)
        -> Result<(leewave::forage::Board, Vec<Note>), Error>;
}

implements!(Scenario: Clone, Debug, PartialEq, Eq, Auto);
fields!(Scenario { map: String, rows: usize, cols: usize }..);

implements!(World: Clone, Copy, Debug, PartialEq, Auto);
fields!(World { resolution: f64, origin: (f64, f64), yaw: f64, rows: usize, cols: usize }..);
functions! {
    fn World::new(rows: usize, cols: usize, resolution: f64, origin: [f64; 3])
        -> Result<World, Error>;
    fn World::cell(this: &World, x: f64, y: f64) -> Result<leewave::Cell, Error>;
    fn World::centre(this: &World, cell: leewave::Cell) -> (f64, f64);
    fn World::to_cells(this: &World, metres: f64) -> f64;
}

functions! {
    fn write::board(out: impl io::Write, board: &leewave::forage::Board) -> io::Result<()>;
    fn write::field_csv(out: impl io::Write, field: &leewave::Field) -> io::Result<()>;
    fn write::field_npy(out: impl io::Write, field: &leewave::Field) -> io::Result<()>;
    fn write::grid(out: impl io::Write, grid: &leewave::Grid, starts: &[leewave::Cell],
        goals: &[leewave::Cell]) -> io::Result<()>;
    fn write::path_csv(out: impl io::Write, path: &leewave::Path, world: Option<&World>)
        -> io::Result<()>;
    fn write_file(file: impl AsRef<std::path::Path>, inputs: &[PathBuf],
        fill: impl FnOnce(&mut io::BufWriter<File>) -> io::Result<()>) -> Result<(), Error>;
}
