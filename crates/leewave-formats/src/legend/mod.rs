//! What the values in a file mean: walls, floor, costs and marks.

mod numbers;
mod symbols;

pub(crate) use numbers::Numbers;
pub(crate) use symbols::{Meaning, Symbols};

use leewave::Cell;

use crate::error::Error;
use crate::{Note, Reader};

/// The values that the user named, and the flag that named them.
fn named(reader: &Reader) -> (&[String], &'static str) {
    if reader.free.is_empty() { (&reader.walls, "--wall") } else { (&reader.free, "--free") }
}

fn bad_cost(cell: Cell, cost: f64) -> Error {
    Error::invalid(format!(
        "cell {cell} costs {cost}, but a cost must be above 0; if that marks a wall, give --wall={cost}"
    ))
}

/// A note if the named values picked out no cell, which is most often a slip.
fn note_if_unused(reader: &Reader, grid: &leewave::Grid, marks: usize) -> Option<Note> {
    let (values, flag) = named(reader);
    let untouched = if reader.free.is_empty() { grid.rows() * grid.cols() } else { marks };
    (!values.is_empty() && grid.free_count() == untouched).then(|| {
        Note::new(format!("no cell has a value that {flag} names ({})", values.join(", ")))
    })
}
