//! Each reading rule, on files small enough to see.

mod advice;
mod boards;
mod characters;
mod frames;
mod geotiffs;
mod ground;
mod images;
mod kinds;
mod levels;
mod masks;
mod matrices;
mod mazes;
mod movingai;
mod nets;
mod npy;
mod objects;
mod points;
mod prices;
mod queries;
mod rasters;
mod ros;
mod round_trip;
mod tiled;
mod writing;

use leewave::{Cell, Grid};
use leewave_formats::{Error, Map, Reader};

/// The grid as rows with `/` between: `#` for a wall, `.` for a cost of 1, else the cost.
fn sketch(grid: &Grid) -> String {
    let symbol = |cell| match grid.cost(cell) {
        None => "#".to_owned(),
        Some(1.0) => ".".to_owned(),
        Some(cost) => format!("({cost})"),
    };
    let row = |row| (0..grid.cols()).map(|col| symbol(Cell::new(row, col))).collect::<String>();
    (0..grid.rows()).map(row).collect::<Vec<_>>().join("/")
}

#[track_caller]
fn reads(reader: &Reader, content: impl AsRef<[u8]>, expected: &str) -> Map {
    let shown = String::from_utf8_lossy(content.as_ref());
    let map = reader.parse(content.as_ref()).unwrap_or_else(|error| panic!("{shown:?}: {error}"));
    assert_eq!(sketch(&map.grid), expected, "{shown:?}");
    map
}

#[track_caller]
fn refuses(reader: &Reader, content: impl AsRef<[u8]>, words: &str) -> Error {
    says(reader.parse(content.as_ref()).map(|map| sketch(&map.grid)), words)
}

#[track_caller]
fn says<T: std::fmt::Debug>(result: Result<T, Error>, words: &str) -> Error {
    let error = result.expect_err(words);
    assert!(error.to_string().contains(words), "{error} lacks {words:?}");
    error
}

fn notes(map: &Map) -> String {
    map.notes.iter().map(|note| format!("{note}\n")).collect()
}

fn advice(error: &Error) -> Vec<String> {
    error.advice().iter().map(ToString::to_string).collect()
}

/// The length of the path between a map's own ends.
fn steps(map: &Map) -> Option<usize> {
    let (starts, goals) = map.ends(&[], &[]).unwrap();
    map.grid.path(starts, goals).unwrap().found().map(|path| path.steps())
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}
