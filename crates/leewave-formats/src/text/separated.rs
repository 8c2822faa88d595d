//! Character grids with something between the cells, as spreadsheets save them.

use super::characters::usual;
use super::{Separator, is_blank, lines, width};
use crate::error::{Error, Result};
use crate::legend::Meaning;
use crate::{Format, Note, Reader};

/// A text with its separators taken out, line for line.
pub(super) struct Joined<'a> {
    pub text: String,
    original: &'a str,
    /// With none, only the quotes round whole rows were taken off.
    separator: Option<Separator>,
}

/// Joins the cells of each row, if they stand apart.
pub(super) fn join<'a>(original: &'a str, reader: &Reader) -> Result<Option<Joined<'a>>> {
    let Some(last) = lines(original).rfind(|line| !is_blank(line)) else { return Ok(None) };
    let is_named =
        |symbol| reader.walls.iter().chain(&reader.free).any(|value| value.contains(symbol));
    let splits = |&byte: &u8| {
        let separator = Separator::Each(byte);
        last.contains(char::from(byte)) && !is_named(char::from(byte)) && is_split(last, separator)
    };
    let separator = match b"\t;,".iter().copied().find(splits) {
        Some(byte) => Some(Separator::Each(byte)),
        None if reader.format != Some(Format::Text) && !is_named(' ') && is_spaced(original) => {
            Some(Separator::Space)
        }
        None if inside_quotes(last).is_some() && !is_named('"') => None,
        None => return Ok(None),
    };
    let mut text = String::new();
    text.try_reserve_exact(original.len() + 2)?;
    for line in lines(original) {
        match separator.filter(|&separator| is_split(line, separator)) {
            Some(separator)
                if separator.filled(line).next().is_none() && original.contains('.') => {}
            Some(separator) => {
                let cells = separator.split(line).map(|cell| cell.chars().next().unwrap_or(' '));
                text.extend(cells);
            }
            None => text.push_str(inside_quotes(line).unwrap_or(line)),
        }
        text.push('\n');
    }
    // A separator at the end of every row makes no column.
    let rows = || text.lines().filter(|line| !is_blank(line));
    if separator.is_some()
        && text.contains('.')
        && rows().all(|line| line.ends_with(' ') || width(line) > width(last))
    {
        text = text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
    }
    Ok(Some(Joined { text, original, separator }))
}

fn is_split(line: &str, separator: Separator) -> bool {
    separator.split(line).all(|cell| cell.chars().nth(1).is_none())
}

fn inside_quotes(line: &str) -> Option<&str> {
    line.trim().trim_end_matches(',').strip_prefix('"')?.strip_suffix('"')
}

/// Whether every other column is blank although the floor is drawn with something else.
fn is_spaced(text: &str) -> bool {
    let alternates = |line: &str| {
        let line = line.trim_end();
        width(line) >= 3
            && line.chars().enumerate().all(|(col, symbol)| (symbol == ' ') == (col % 2 == 1))
    };
    let mut filled = lines(text).rev().filter(|line| !is_blank(line));
    let rows = filled.clone().take_while(|line| alternates(line));
    let count = rows.clone().count();
    let has = |test: fn(char) -> bool| rows.clone().any(|line| line.contains(test));
    let is_title = |line: &str| line.chars().any(|symbol| usual(symbol) == Meaning::Unknown);
    count >= 2
        && filled.nth(count).is_none_or(is_title)
        && (has(|symbol| symbol == '.') && has(|symbol| usual(symbol) == Meaning::Wall)
            || has(|symbol| symbol.is_ascii_digit()))
}

impl Joined<'_> {
    /// Moves an error from its place in the joined text to its place in the file.
    pub fn locate(&self, error: Error) -> Error {
        let (Some(line), Some(column)) = (error.line(), error.column()) else { return error };
        let Some(line) = lines(self.original).nth(line - 1) else { return error };
        let place = match self.separator.filter(|&separator| is_split(line, separator)) {
            Some(separator) => separator.split(line).nth(column - 1),
            None => {
                let row = inside_quotes(line).unwrap_or(line);
                row.char_indices().nth(column - 1).map(|(offset, _)| &row[offset..])
            }
        };
        Error::new(error.kind(), error.message())
            .at(self.original, place.unwrap_or(&line[line.len()..]))
    }

    pub fn note(&self) -> Option<Note> {
        (self.separator == Some(Separator::Space)).then(|| {
            Note::new("the spaces between the cells were read as separators; --format text reads them as floor")
        })
    }
}
