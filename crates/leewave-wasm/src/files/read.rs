//! Maps, boards and queries from the bytes of a file.

use leewave::Cell;
use leewave_formats::{Advice, ErrorKind, Map, Note, Queries};
use wasm_bindgen::prelude::*;

use crate::arrays::collect;
use crate::error::{Error, Result};
use crate::grid::Grid;
use crate::options::unknown;

#[wasm_bindgen(raw_module = "../read-error.js")]
extern "C" {
    #[wasm_bindgen(js_name = readError)]
    fn read_error(
        code: &str,
        message: &str,
        line: Option<usize>,
        column: Option<usize>,
        advice: Vec<JsValue>,
    ) -> JsValue;
}

impl From<leewave_formats::Error> for Error {
    fn from(error: leewave_formats::Error) -> Self {
        let code = if error.kind() == ErrorKind::OutOfMemory { "memory" } else { "invalid" };
        let advice = error.advice().iter().map(words).collect();
        Self(read_error(code, &error.to_string(), error.line(), error.column(), advice))
    }
}

/// The line as it is typed, and then each flag's name and value.
fn words(advice: &Advice) -> JsValue {
    let flags = advice.flags().flat_map(|(name, value)| [name, value.unwrap_or_default()]);
    std::iter::once(advice.to_string()).chain(flags.map(String::from)).collect::<Vec<_>>().into()
}

fn texts(notes: &[Note]) -> Vec<String> {
    notes.iter().map(Note::to_string).collect()
}

/// Reading options, set one at a time by their JavaScript names.
#[wasm_bindgen]
#[derive(Default)]
pub struct Reader(leewave_formats::Reader);

#[wasm_bindgen]
impl Reader {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn with_name(self, name: &str, value: &str) -> Result<Self> {
        Ok(Self(match name {
            "format" => self.0.format(value.parse()?),
            "encoding" => self.0.encoding(value),
            "wall" => self.0.wall(value),
            "free" => self.0.free(value),
            "mask" => self.0.mask(value),
            "from" => self.0.start(value),
            "to" => self.0.goal(value),
            "separator" => self.0.separator(value),
            "level" => self.0.level(value),
            "wallProperty" => self.0.wall_property(value),
            "costProperty" => self.0.cost_property(value),
            _ => return Err(unknown(name)),
        }))
    }

    /// A switch is 0 or 1.
    pub fn with_number(self, name: &str, value: usize) -> Result<Self> {
        let on = value != 0;
        Ok(Self(match name {
            "threshold" => self.0.threshold(value as u8),
            "skipCols" => self.0.skip_cols(value),
            "maxCells" => self.0.max_cells(value),
            "costs" => self.0.costs(on),
            "zero" => self.0.zero_free(on),
            "inside" => self.0.inside(on),
            "outside" => self.0.outside(on),
            "thinWalls" => self.0.thin_walls(on),
            "stack" => self.0.stack(on),
            "unknown" => self.0.unknown_free(on),
            _ => return Err(unknown(name)),
        }))
    }

    pub fn with_cost(self, value: &str, cost: f64) -> Self {
        Self(self.0.cost(value, cost))
    }

    pub fn with_layers(self, names: Vec<String>) -> Self {
        Self(self.0.layers(names))
    }

    pub fn with_lines(self, first: usize, last: usize) -> Self {
        Self(self.0.lines(first..=last))
    }

    pub fn with_mark(self, row: usize, col: usize) -> Self {
        Self(self.0.marks(Cell::new(row, col)))
    }

    pub fn wanting_ends(self, start: bool, goal: bool) -> Self {
        Self(self.0.wants_ends(start, goal))
    }

    pub fn with_file(self, name: &str, content: Vec<u8>) -> Self {
        Self(self.0.file(name, content))
    }

    pub fn map(self, content: &[u8]) -> Result<MapFile> {
        Ok(MapFile(self.0.parse(content)?))
    }

    pub fn board(self, content: &[u8], name: &str) -> Result<BoardFile> {
        let (board, notes) = self.0.read_board(content, name)?;
        Ok(BoardFile { board, notes })
    }
}

#[wasm_bindgen]
pub struct MapFile(Map);

#[wasm_bindgen]
impl MapFile {
    pub fn grid(&self) -> Result<Grid> {
        Ok(self.0.grid.try_clone()?.into())
    }

    pub fn format(&self) -> String {
        self.0.format.name().into()
    }

    pub fn starts(&self, grid: &Grid) -> Result<Vec<u32>> {
        grid.places().indexes(&self.0.starts)
    }

    pub fn goals(&self, grid: &Grid) -> Result<Vec<u32>> {
        grid.places().indexes(&self.0.goals)
    }

    /// Where each run of cells in a closed margin starts and ends.
    pub fn outside(&self) -> Vec<u32> {
        self.0.outside().flat_map(|run| [run.start as u32, run.end as u32]).collect()
    }

    pub fn notes(&self) -> Vec<String> {
        texts(&self.0.notes)
    }

    pub fn likely_ends(&self) -> Vec<JsValue> {
        self.0.likely_ends().map(|advice| words(&advice)).collect()
    }

    pub fn world(&self) -> Option<World> {
        self.0.world.map(World)
    }
}

/// It is a few numbers, so it is left to the garbage collector.
#[wasm_bindgen]
pub struct World(leewave_formats::World);

#[wasm_bindgen]
impl World {
    pub fn resolution(&self) -> f64 {
        self.0.resolution
    }

    pub fn cell(&self, x: f64, y: f64) -> Result<Vec<usize>> {
        Ok(<[usize; 2]>::from(self.0.cell(x, y)?).into())
    }

    pub fn centre(&self, row: usize, col: usize) -> Vec<f64> {
        <[f64; 2]>::from(self.0.centre(Cell::new(row, col))).into()
    }

    pub fn to_cells(&self, length: f64) -> f64 {
        self.0.to_cells(length)
    }
}

#[wasm_bindgen]
pub struct BoardFile {
    board: leewave::forage::Board,
    notes: Vec<Note>,
}

#[wasm_bindgen]
impl BoardFile {
    pub fn rows(&self) -> usize {
        self.board.rows()
    }

    pub fn cols(&self) -> usize {
        self.board.cols()
    }

    pub fn numbers(&self) -> Result<Vec<u32>> {
        collect(self.board.numbers().iter().copied())
    }

    pub fn notes(&self) -> Vec<String> {
        texts(&self.notes)
    }
}

/// For each query the layer, row and column of both ends, and then its stated length. What the
/// file lacks is NaN.
#[wasm_bindgen]
pub fn read_queries(content: Vec<u8>, name: &str) -> Result<Vec<f64>> {
    let mut list = Vec::new();
    for query in Queries::read(std::io::Cursor::new(content), name)? {
        let query = query?;
        let layers = query.layers.map_or([f64::NAN; 2], |layers| layers.map(|it| it as f64));
        list.try_reserve(7).map_err(leewave_formats::Error::from)?;
        for (layer, end) in layers.into_iter().zip([query.from, query.to]) {
            list.extend([layer, end.row as f64, end.col as f64]);
        }
        list.push(query.length.unwrap_or(f64::NAN));
    }
    Ok(list)
}
