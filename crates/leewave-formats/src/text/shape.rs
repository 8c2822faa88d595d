//! Which lines of a text are the rows of its character grid.

use std::collections::HashSet;

use super::{check_width, has_word, is_blank, lines, note_skipped, states_size, width};
use crate::error::{Result, refuse};
use crate::legend::{Meaning, Symbols};
use crate::{Note, memory};

pub(super) struct Shape<'a> {
    /// Short ones are to be filled up with floor.
    pub rows: Vec<&'a str>,
    pub cols: usize,
    pub notes: Vec<Note>,
    /// Whether this is a number matrix of bare digits, whose rows are all full.
    pub only_digits: bool,
}

impl<'a> Shape<'a> {
    pub fn of(text: &'a str, symbols: &Symbols<'_>) -> Result<Self> {
        let mut all = Vec::new();
        lines(text).try_for_each(|line| memory::push(&mut all, line.trim_end_matches('\t')))?;
        let Some(last) = all.iter().rposition(|line| !is_blank(line)) else {
            refuse!("the file is empty");
        };
        let first = first_row(&all[..=last], symbols);
        let body = &all[first..=last];

        let only_digits = body.iter().all(|line| is_digits(line.trim()));
        let pads = !only_digits && symbols.meaning(' ') == Meaning::Floor(1);
        // Where dots or the like are the floor, stray spaces and blank lines are no cells.
        let draws_with_space = !only_digits
            && (body.iter().any(|line| line.trim_end().contains(' '))
                || pads && !body.iter().any(|line| has_other_floor(line, symbols)));

        let (mut rows, mut notes) = (Vec::new(), Vec::new());
        let mut top = first;
        if draws_with_space {
            let cols = widest(body);
            let is_full = |line: &&&str| is_blank(line) && width(line) == cols;
            top -= all[..first].iter().rev().take_while(is_full).count();
            let bottom = last + all[last + 1..].iter().take_while(is_full).count();
            for line in all[top..=bottom].iter().filter(|line| pads || !line.is_empty()) {
                memory::push(&mut rows, *line)?;
            }
            if rows.len() > 1 && rows.iter().all(|line| line.ends_with(' ')) {
                notes.push(Note::new("every row ends in a space, which was read as a cell"));
            }
            if pads && body.contains(&"") {
                notes.push(Note::new("an empty line inside the grid was read as a row of floor"));
            }
        } else {
            let cols = widest(body);
            let is_row = |line: &&&str| !is_blank(line) || pads && width(line) == cols;
            body.iter().filter(is_row).try_for_each(|line| memory::push(&mut rows, *line))?;
            if only_digits {
                rows.iter_mut().for_each(|line| *line = line.trim());
            }
            notes.extend(trim_stray_spaces(&mut rows));
        }

        let cols = if pads { widest(&rows) } else { usual_width(&rows) };
        if !pads {
            rows.iter().try_for_each(|line| check_width(text, line, cols))?;
        } else if !draws_with_space
            && let Some(row) = rows.iter().position(|line| width(line) < cols)
        {
            notes.push(Note::new(format!(
                "row {row} is short of {cols} cells; short rows were filled up with floor"
            )));
        }
        notes.extend(note_skipped(&all[..top], rows.len(), cols));
        Ok(Self { rows, cols, notes, only_digits })
    }
}

fn is_digits(line: &str) -> bool {
    line.bytes().all(|byte| byte.is_ascii_digit())
}

fn has_other_floor(line: &str, symbols: &Symbols<'_>) -> bool {
    line.chars().any(|symbol| symbol != ' ' && matches!(symbols.meaning(symbol), Meaning::Floor(_)))
}

fn widest(rows: &[&str]) -> usize {
    rows.iter().map(|line| width(line)).max().unwrap_or(0)
}

/// The width that most of the first rows have, so that an error blames the odd one.
fn usual_width(rows: &[&str]) -> usize {
    let mut widths: Vec<_> = rows.iter().take(9).map(|line| width(line)).collect();
    widths.sort_unstable();
    widths[widths.len() / 2]
}

/// Drops spaces at the ends of rows if the rows are equal without them.
fn trim_stray_spaces(rows: &mut [&str]) -> Option<Note> {
    let cols = width(rows[0].trim_end());
    let is_equal = |line: &&str| width(line.trim_end()) == cols;
    if !rows.iter().any(|line| line.ends_with(' ')) || !rows.iter().all(is_equal) {
        return None;
    }
    rows.iter_mut().for_each(|line| *line = line.trim_end());
    Some(Note::new(
        "the spaces at the ends of rows were dropped, as the floor is not drawn with spaces",
    ))
}

/// Where the grid starts among `lines`, whose last is not blank.
fn first_row(lines: &[&str], symbols: &Symbols<'_>) -> usize {
    let last = lines.len() - 1;
    if let Some(first) = first_row_of_digits(lines) {
        return first;
    }
    // With --wall or --free any character can be a cell, so the lower rows show which ones are.
    let lower =
        lines[lines.len() / 2..].iter().rev().take(if symbols.covers_all() { 16 } else { 0 });
    let in_use: HashSet<char> = lower.flat_map(|line| line.chars().take(1 << 12)).collect();
    let belongs = |symbol| symbols.is_named(symbol) || in_use.contains(&symbol);
    let is_pure = |line: &&str| !is_blank(line) && line.chars().all(belongs);
    let mut first = lines.iter().position(is_pure).unwrap_or(last);

    let below = &lines[first + 1..];
    if states_size(lines[first], below.len(), widest(below))
        && !below.iter().any(|line| line.contains(' '))
        && lines[first].contains(' ')
    {
        return first + 1;
    }
    let cols = widest(&lines[first..]);
    // A row with a slip in it must give an error, not vanish as a title.
    let is_row = |line: &str| {
        let foreign = line.chars().filter(|&symbol| !belongs(symbol)).count();
        let letters: HashSet<_> =
            line.chars().filter(|&symbol| symbol.is_alphabetic() && !belongs(symbol)).collect();
        let is_prose = letters.len() >= 4
            && line
                .chars()
                .all(|symbol| symbols.meaning(symbol) != Meaning::Wall || symbol.is_alphabetic());
        width(line) == cols && !is_prose || !has_word(line) && foreign * 3 <= width(line.trim())
    };
    while first > 0 && !is_blank(lines[first - 1]) && is_row(lines[first - 1]) {
        if states_size(lines[first - 1], lines.len() - first, cols) && !symbols.is_named('1') {
            break;
        }
        first -= 1;
    }
    first
}

/// Where a matrix of bare digits starts, if the lines end in one and no line above is a row.
fn first_row_of_digits(lines: &[&str]) -> Option<usize> {
    let run = lines.iter().rev().take_while(|line| is_digits(line.trim())).count();
    let (above, digits) = lines.split_at(lines.len() - run);
    let cols = digits.iter().map(|line| line.trim().len()).max()?;
    let is_cells = |line: &str| {
        line.contains(['#', '█', '.', 'S', 'E', 's', 'e'])
            && line.chars().all(|symbol| {
                symbol.is_ascii_digit() || super::characters::usual(symbol) != Meaning::Unknown
            })
    };
    let is_row = |line: &&str| {
        is_cells(line)
            || width(line) == cols && !states_size(line, run, cols) && !line.contains(' ')
    };
    if above.iter().any(is_row) {
        return None;
    }
    // A size on a line of its own is far shorter than a row.
    let is_header = |line: &&&str| {
        line.trim().len() <= cols.ilog10() as usize + 2 && line.trim().len() + 1 < cols
            || is_blank(line)
    };
    Some(above.len() + digits.iter().take_while(is_header).count())
}
