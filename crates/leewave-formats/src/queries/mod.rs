//! Lists of queries, read as a stream.

mod columns;
mod query;
mod scenario;

use std::fmt;
use std::fs::File;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};

pub(crate) use columns::Table;
use columns::{Columns, Leading};
use leewave::{Cell, Grid, Shape, say};
pub use query::Query;
pub use scenario::Scenario;

use crate::error::{Error, Result, quoted, refuse, setting};
use crate::note::Note;
use crate::records::Records;
use crate::{decode, source};

/// A stream of queries from a MovingAI `.scen` or `.3dscen`, or from a CSV file with the columns
/// `from_row,from_col,to_row,to_col` and perhaps `from_layer`, `to_layer` and `length`. It ends
/// after its first error.
///
/// ```
/// use leewave::Cell;
/// use leewave_formats::Queries;
///
/// let text = "from_row,from_col,to_row,to_col\n0,1,2,3\n";
/// let queries: Vec<_> = Queries::read(text.as_bytes(), "queries")?.collect::<Result<_, _>>()?;
/// assert_eq!(queries[0].to, Cell::new(2, 3));
/// # Ok::<(), leewave_formats::Error>(())
/// ```
pub struct Queries {
    records: Records,
    name: PathBuf,
    /// A second handle, which tells how far the file has been read.
    file: Option<File>,
    /// With none, this is a scenario file.
    columns: Option<Columns>,
    scenario: Option<Scenario>,
    read_ahead: Option<Query>,
    /// That of the grid that the queries are held to.
    shape: Option<Shape>,
    notes: Vec<Note>,
    failed: bool,
}

impl Queries {
    /// Opens a file and reads up to its first query.
    ///
    /// # Errors
    /// If the file cannot be read or does not start as a list of queries.
    pub fn open(file: impl AsRef<Path>) -> Result<Self> {
        Self::open_table(file.as_ref(), Table::Queries, None)
    }

    pub(crate) fn open_table(name: &Path, table: Table, encoding: Option<&str>) -> Result<Self> {
        let input = source::open(name)?;
        let file = input.try_clone().ok();
        Ok(Self { file, ..Self::start(Box::new(input), name, table, encoding)? })
    }

    /// The same for a stream, which errors call `name`.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn read(input: impl Read + Send + 'static, name: &str) -> Result<Self> {
        Self::start(Box::new(input), Path::new(name), Table::Queries, None)
    }

    /// Whether this is a scenario file.
    pub fn is_scenario(&self) -> bool {
        self.columns.is_none()
    }

    /// Whether the file states lengths: a scenario does, and CSV with a `length` column.
    pub fn states_lengths(&self) -> bool {
        self.columns.as_ref().is_none_or(Columns::has_amount)
    }

    /// The map that a scenario file names, unless the file has no query.
    pub fn scenario(&self) -> Option<&Scenario> {
        self.scenario.as_ref()
    }

    /// Finds that map: by its path from the scenario file, by its base name beside that file, or by
    /// its path from the current directory.
    ///
    /// # Errors
    /// If the file names no map, or the map is in none of those places.
    pub fn find_map(&self) -> Result<PathBuf> {
        let found = match &self.scenario {
            Some(scenario) => scenario.find_map(self.name.parent().unwrap_or(Path::new(""))),
            None => {
                Err(Error::invalid(say!["the queries name no map; give it with ", setting("map")]))
            }
        };
        found.map_err(|error| error.in_file(&self.name))
    }

    /// Holds the queries to a grid: from now on, one that is off the grid is an error.
    ///
    /// # Errors
    /// If a scenario file was made for a map of another size.
    pub fn fit(&mut self, grid: &Grid) -> Result<()> {
        let size @ (rows, cols) = (grid.rows(), grid.cols());
        if let Some(stated) = self
            .scenario
            .as_ref()
            .filter(|stated| !stated.has_layers() && (stated.rows, stated.cols) != size)
        {
            let message = say![
                "the queries are for a map of ",
                stated.rows.to_string(),
                "x",
                stated.cols.to_string(),
                ", but this one is {rows}x{cols}; give the right map with ",
                setting("map")
            ];
            return Err(Error::invalid(message).in_file(&self.name));
        }
        self.shape = Some(*grid.shape());
        Ok(())
    }

    /// What the user should know about the lines above the first query.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The share of the file that has been read, from 0 to 1; `None` for a stream.
    pub fn progress(&self) -> Option<f64> {
        let mut file = self.file.as_ref()?;
        let length = Some(file.metadata().ok()?.len()).filter(|&length| length > 0)?;
        Some((file.stream_position().ok()? as f64 / length as f64).min(1.0))
    }

    pub(crate) fn start(
        input: Box<dyn Read + Send>,
        name: &Path,
        table: Table,
        encoding: Option<&str>,
    ) -> Result<Self> {
        let mut queries = Self {
            records: Records::new(input, encoding.map(decode::named).transpose()?),
            name: name.to_owned(),
            file: None,
            columns: None,
            scenario: None,
            read_ahead: None,
            shape: None,
            notes: Vec::new(),
            failed: false,
        };
        let is_at_query = queries.read_head(table).map_err(|error| queries.place(error))?;
        if let Some(columns) = &queries.columns {
            queries.records = queries.records.split_by(columns.separator);
        }
        let first = if is_at_query { queries.parse() } else { queries.read_next() };
        Ok(Self { read_ahead: first.map_err(|error| queries.place(error))?, ..queries })
    }

    /// Reads past the titles, to the line that shows the layout. Says whether that is a query too.
    fn read_head(&mut self, table: Table) -> Result<bool> {
        const MOST_TITLES: usize = 20;
        let mut has_unknown_header = false;
        while self.notes.len() < MOST_TITLES && self.records.advance()? {
            let record = &self.records.record;
            if record.text.trim().is_empty() {
                continue;
            }
            if table == Table::Queries && scenario::is_version(&record.text)? {
                return Ok(false);
            }
            match Leading::of(record, table)? {
                Leading::Header(columns) => {
                    self.columns = Some(columns);
                    return Ok(false);
                }
                // Columns under other names could be in any order, x before y for one.
                Leading::Query(_) if has_unknown_header => {
                    refuse!("no header names the columns {}; add or correct it", table.header())
                }
                Leading::Query(columns) => {
                    self.columns = Some(columns);
                    return Ok(true);
                }
                Leading::Title { could_be_header } => {
                    has_unknown_header |= could_be_header;
                    let title = quoted(record.text.trim());
                    self.notes.push(Note::new(format!("skipped the line {title} as a title")));
                }
            }
        }
        if self.notes.is_empty() {
            refuse!("the file is empty");
        }
        if table == Table::Edges {
            refuse!("the file is no CSV with {}", table.header());
        }
        refuse!(
            "the file is neither a scenario, which starts with 'version 1', nor CSV with from_row,from_col,to_row,to_col"
        )
    }

    fn read_next(&mut self) -> Result<Option<Query>> {
        while self.records.advance()? {
            if let Some(query) = self.parse()? {
                return Ok(Some(query));
            }
        }
        Ok(None)
    }

    /// The query in the present record, if it holds one.
    fn parse(&mut self) -> Result<Option<Query>> {
        let (record, line) = (&self.records.record, self.records.line());
        let text = &record.text;
        match &self.columns {
            _ if text.trim().is_empty() || text.starts_with("# ") || text == "```" => Ok(None),
            Some(columns) => columns.query(record, line),
            None => scenario::query(text, line, &mut self.scenario),
        }
    }

    /// Gives the query the cells of the grid, if it lies on it.
    fn check(&self, query: Query) -> Result<Query> {
        let Some(shape) = self.shape else { return Ok(query) };
        let place = |cell: Cell, layer: Option<usize>| match (shape.dimensions().len(), layer) {
            (2, None) => Ok(shape.locate(cell)?),
            (2, Some(_)) => refuse!("this line gives layers, but the map has none; leave them out"),
            (_, None) => refuse!("the map has layers; add the columns from_layer and to_layer"),
            (_, Some(layer)) => Ok(shape.locate([layer, cell.row, cell.col])?),
        };
        let layer = |end: usize| query.layers.map(|layers| layers[end]);
        Ok(Query { from: place(query.from, layer(0))?, to: place(query.to, layer(1))?, ..query })
    }

    fn place(&self, error: Error) -> Error {
        let line = self.records.line();
        if line == 0 { error } else { error.on_line(line) }.in_file(&self.name)
    }
}

impl Iterator for Queries {
    type Item = Result<Query>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        let query = self.read_ahead.take().map(Ok).or_else(|| self.read_next().transpose())?;
        let query = query.and_then(|query| self.check(query));
        self.failed = query.is_err();
        Some(query.map_err(|error| self.place(error)))
    }
}

impl fmt::Debug for Queries {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Queries")
            .field("name", &self.name)
            .field("line", &self.records.line())
            .finish_non_exhaustive()
    }
}
