//! Character grids and number matrices, and what all text formats share.

pub(crate) mod characters;
mod encoding;
mod fields;
pub(crate) mod matrix;
mod separated;
mod shape;

pub(crate) use encoding::{Encoding, decode};
pub(crate) use fields::{Separator, number, size};

use crate::Note;
use crate::error::{Error, Result, quoted};

/// The lines of decoded text, without the fence that closes a Markdown block.
pub(crate) fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    let unfenced = text.trim_end().strip_suffix("```").filter(|rest| rest.ends_with('\n'));
    unfenced.unwrap_or(text).lines()
}

pub(crate) fn is_blank(line: &str) -> bool {
    line.trim_start().is_empty()
}

fn has_word(line: &str) -> bool {
    line.as_bytes().windows(3).any(|three| three.iter().all(u8::is_ascii_alphabetic))
}

pub(crate) fn width(line: &str) -> usize {
    line.chars().count()
}

/// Refuses a row of characters that is not `cols` long.
pub(crate) fn check_width(text: &str, line: &str, cols: usize) -> Result<()> {
    let found = width(line);
    if found == cols {
        return Ok(());
    }
    let offset = line.char_indices().nth(cols).map_or(line.len(), |(offset, _)| offset);
    Err(uneven_row(found, cols).at(text, &line[offset..]))
}

pub(crate) fn uneven_row(found: usize, cols: usize) -> Error {
    let plural = if found == 1 { "" } else { "s" };
    Error::invalid(format!(
        "this row has {found} cell{plural}, not {cols}; make all rows equally long"
    ))
}

/// The one or two numbers above 0 that a line consists of, as rows and columns.
fn stated_size(line: &str) -> Option<(usize, usize)> {
    let mut sizes =
        line.split([' ', '\t', ',', ';', 'x', '"']).filter(|part| !part.is_empty()).map(size);
    let rows = sizes.next()??;
    let cols = sizes.next().unwrap_or(Some(rows))?;
    (rows > 0 && cols > 0 && sizes.next().is_none()).then_some((rows, cols))
}

/// Whether a line states this size, in either order.
fn states_size(line: &str, rows: usize, cols: usize) -> bool {
    stated_size(line).is_some_and(|stated| stated == (rows, cols) || stated == (cols, rows))
}

/// Tells of the lines that were skipped above a grid of `rows` by `cols`.
pub(crate) fn note_skipped(skipped: &[&str], rows: usize, cols: usize) -> Option<Note> {
    let mut lines = skipped.iter().map(|line| line.trim()).filter(|line| !line.is_empty());
    let first = lines.next()?;
    let what = match lines.count() {
        0 => format!("the line {}", quoted(first)),
        more => format!("{} lines from {} on", more + 1, quoted(first)),
    };
    let misstated = stated_size(first).is_some() && !states_size(first, rows, cols);
    let warning = if misstated { ", not the size stated there" } else { "" };
    Some(Note::new(format!(
        "skipped {what} as a title or header; the grid is {rows}x{cols}{warning}"
    )))
}
