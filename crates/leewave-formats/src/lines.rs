//! What all text formats do with lines.

use crate::decode;
use crate::error::{Error, Result, quoted};
use crate::note::Note;

/// The lines of decoded text, without the fence that closes a Markdown block.
pub(crate) fn of(text: &str) -> std::str::Lines<'_> {
    let unfenced = text.trim_end().strip_suffix("```").filter(|rest| rest.ends_with('\n'));
    unfenced.unwrap_or(text).lines()
}

/// Where `part`, a slice of `text`, starts.
pub(crate) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr().saturating_sub(text.as_ptr().addr()).min(text.len())
}

/// The number, from 1, of the line on which it does.
pub(crate) fn number_of(text: &str, part: &str) -> usize {
    memchr::memchr_iter(b'\n', &text.as_bytes()[..offset(text, part)]).count() + 1
}

pub(crate) fn is_blank(line: &str) -> bool {
    line.trim_start().is_empty()
}

pub(crate) fn width(line: &str) -> usize {
    line.chars().count()
}

/// The line without its first `col` characters.
pub(crate) fn from_col(line: &str, col: usize) -> &str {
    &line[line.char_indices().nth(col).map_or(line.len(), |(offset, _)| offset)..]
}

/// Refuses a row of characters that is not `cols` long.
pub(crate) fn check_width(text: &str, line: &str, cols: usize) -> Result<()> {
    decode::check(text, line)?;
    match width(line) {
        found if found == cols => Ok(()),
        found => Err(uneven_row(found, cols).at(text, from_col(line, cols))),
    }
}

pub(crate) fn uneven_row(found: usize, cols: usize) -> Error {
    let plural = if found == 1 { "" } else { "s" };
    Error::invalid(format!(
        "this row has {found} cell{plural}, not {cols}; make all rows equally long"
    ))
}

/// Tells of the lines that were left out round a grid.
pub(crate) fn note_skipped(above: &[&str], below: &[&str]) -> impl Iterator<Item = Note> {
    let note = |skipped: &[&str], place: &str| {
        let mut lines = skipped.iter().map(|line| line.trim()).filter(|line| !line.is_empty());
        let first = quoted(lines.next()?);
        Some(Note::new(match lines.count() {
            0 => format!("skipped the line {first} {place}"),
            more => format!("skipped {} lines from {first} on {place}", more + 1),
        }))
    };
    [note(above, "as a title or header"), note(below, "below the grid")].into_iter().flatten()
}
