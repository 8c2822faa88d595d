//! Lists of edges: moves with a cost of their own.

use std::path::Path;

use leewave::Grid;

use crate::error::{Error, Result};
use crate::note::Note;
use crate::queries::{Queries, Table};

/// Sets on `grid` the edges of a CSV file with the columns `from_row,from_col,to_row,to_col,cost`,
/// and on layers `from_layer` and `to_layer` too. Each row is one direction, and `inf` closes it.
///
/// # Errors
/// If the file cannot be read, or the grid refuses a row. The rows before it have then been set.
pub fn read_edges(file: impl AsRef<Path>, grid: &mut Grid) -> Result<Vec<Note>> {
    read(file.as_ref(), grid, None)
}

pub(crate) fn read(file: &Path, grid: &mut Grid, encoding: Option<&str>) -> Result<Vec<Note>> {
    let mut rows = Queries::open_table(file, Table::Edges, encoding)?;
    rows.fit(grid)?;
    let notes = rows.notes().to_vec();
    for row in rows {
        let row = row?;
        grid.set_edge(row.from, row.to, row.length)
            .map_err(|error| Error::from(error).on_line(row.line).in_file(file))?;
    }
    Ok(notes)
}
