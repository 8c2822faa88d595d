//! What a line, a cell or a few rows look like.

use std::collections::HashMap;

use crate::format::Format;
use crate::legend::Meaning;
use crate::lines::{is_blank, width};
use crate::number;
use crate::text::drawing::is_stroke;
use crate::text::parse::usual;
use crate::text::{Reading, Separator, Splitter};

/// So many cells of a row are enough to see how it is written.
pub(super) const GLANCE: usize = 1 << 9;

/// Some filled lines from both ends.
pub(super) fn sample<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    const AT_EACH_END: usize = 32;
    let mut filled = lines.iter().copied().filter(|line| !is_blank(line));
    let head: Vec<_> = filled.by_ref().take(AT_EACH_END).collect();
    let tail: Vec<_> = filled.rev().take(AT_EACH_END).collect();
    head.into_iter().chain(tail.into_iter().rev()).collect()
}

/// The first cells of a sample of the lines, each row up to its last that is not blank.
pub(super) fn table<'a>(splitter: &Splitter, lines: &[&'a str]) -> Vec<Vec<&'a str>> {
    let cells = |line| {
        let mut cells = Vec::from_iter(splitter.split(line).take(GLANCE));
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |at| at + 1));
        cells
    };
    sample(lines).into_iter().map(cells).collect()
}

/// The columns from the first that is not blank to the last.
pub(super) fn span(table: &[Vec<&str>]) -> std::ops::Range<usize> {
    let leads = table.iter().filter_map(|row| row.iter().position(|cell| !cell.is_empty()));
    leads.min().unwrap_or(0)..table.iter().map(Vec::len).max().unwrap_or(0)
}

/// The usual marks of ends, which say nothing of how floor and walls are drawn.
pub(super) fn is_end(cell: &str) -> bool {
    cell.len() == 1 && "SEGFABse".contains(cell)
}

/// Three different letters in a row, which rows such as `XOOX` lack.
pub(super) fn has_word(line: &str) -> bool {
    let mut last = [' '; 3];
    line.chars().take(GLANCE).any(|symbol| {
        last = [last[1], last[2], symbol];
        (0..3).all(|at| last[at].is_alphabetic() && last[at] != last[(at + 1) % 3])
    })
}

/// A line under a title.
pub(super) fn is_rule(line: &str) -> bool {
    "-=~_`".chars().any(|stroke| line.trim().chars().all(|symbol| symbol == stroke))
}

/// Two to four short numbers, as a size or a place is written.
pub(super) fn is_few_numbers(line: &str) -> bool {
    let parts = line.trim_start_matches("# ").split([' ', '\t', ',', ';', 'x', '(', ')']);
    let mut parts = parts.filter(|part| !part.is_empty());
    let is_short = |part: &str| part.len() <= 4 && part.bytes().all(|byte| byte.is_ascii_digit());
    (2..=4).contains(&parts.clone().take(5).count()) && parts.all(is_short)
}

/// A sample of the lines that are no titles or sizes. Words are a title, unless they are as wide as a
/// neighbour that is letters too.
pub(super) fn drawn<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let lines = sample(lines);
    let is_drawn = |&at: &usize| {
        let (line, beside) = (lines[at], [at.wrapping_sub(1), at + 1].map(|at| lines.get(at)));
        let is_letters = |other: &str| {
            other.matches(char::is_alphabetic).count() * 2
                > width(other) + usize::from(other.contains(' '))
        };
        let is_like =
            beside.iter().flatten().any(|other| width(other) == width(line) && is_letters(other));
        let is_title = has_word(line) && (line.trim().contains(' ') || !is_like)
            || line.matches(char::REPLACEMENT_CHARACTER).count() * 2 > width(line);
        !is_title && !is_rule(line) && !is_few_numbers(line)
    };
    (0..lines.len()).filter(is_drawn).map(|at| lines[at]).collect()
}

pub(super) fn is_number(cell: &str) -> bool {
    number::parse_any(cell).is_some() || cell.parse::<f64>().is_ok()
}

pub(super) fn is_word(cell: &str) -> bool {
    let is_name = cell.chars().all(|symbol| symbol.is_alphanumeric() || "_-".contains(symbol));
    is_name && cell.starts_with(char::is_alphabetic) && width(cell) > 1 && !is_number(cell)
}

/// Whether a field is nothing that a cell would hold.
pub(super) fn is_odd(field: &str) -> bool {
    width(field) > 1 && !is_number(field) && !is_word(field)
}

pub(super) fn count(cells: &[&str], test: impl Fn(&str) -> bool) -> usize {
    cells.iter().filter(|cell| test(cell)).count()
}

pub(super) fn are_mostly_numbers(cells: &[&str]) -> bool {
    count(cells, is_number) * 2 >= count(cells, |cell| !cell.is_empty()).max(1)
}

impl Reading<'_> {
    /// Whether blank cells draw the floor of these rows, as against dots or the like.
    pub(super) fn floor_is_blank(&self, rows: &[&str]) -> bool {
        let (settings, table) = (self.settings, table(&self.splitter, rows));
        let is_matrix = !self.splitter.is_drawn() && settings.format != Some(Format::Text);
        if settings.thin_walls || self.is_named(' ') {
            return true;
        } else if self.splitter.separator == Separator::Space
            || is_matrix && are_mostly_numbers(&table.concat())
        {
            return false;
        }
        let mut counts = HashMap::<&str, usize>::new();
        for cell in table.iter().flat_map(|row| row.iter().skip_while(|cell| cell.is_empty())) {
            *counts.entry(cell).or_default() += 1;
        }
        let gaps = counts.remove("").unwrap_or(0);
        let is_wall = |cell: &str| {
            cell.parse().is_ok_and(|symbol| is_stroke(symbol) || usual(symbol) == Meaning::Wall)
                || settings.walls.iter().any(|value| value.contains(cell))
        };
        let has_walls = counts.keys().any(|cell| is_wall(cell));
        counts.retain(|cell, _| !is_wall(cell) && !is_end(cell));
        // Walls that nobody has named are the commonest thing round the gaps.
        let ends_blank =
            |row: &&str| matches!(self.splitter.widths(row), (all, filled) if all > filled);
        let has_gaps = gaps > 0
            || !self.splitter.is_drawn()
                && counts.len() == 1
                && rows.iter().take(64).any(ends_blank);
        let unnamed = counts.iter().filter(|&(&cell, _)| cell != "." && has_gaps && !has_walls);
        let unnamed = unnamed.map(|(_, &count)| count).max().unwrap_or(0);
        counts.values().sum::<usize>() - unnamed <= gaps * 4
    }

    /// Whether a wall runs along the top and down the left, so that what lies beyond it is no floor.
    pub(super) fn is_walled(&self, rows: &[&str]) -> bool {
        let table = table(&self.splitter, rows);
        let span = span(&table);
        let is_wall = |cell: &str| !cell.is_empty() && cell != "." && !is_end(cell);
        // Labels are all different.
        let top = table.first().filter(|row| (1..row.len()).any(|at| row[..at].contains(&row[at])));
        let top = top.map_or(0, |row| count(row, is_wall));
        let down = table
            .iter()
            .filter(|row| row.get(span.start).is_some_and(|cell| is_wall(cell)))
            .count();
        top > 2 && top * 4 >= span.len() * 3 && down > 2 && down * 4 >= table.len() * 3
    }
}
