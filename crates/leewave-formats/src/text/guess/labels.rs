//! The header row and the index column, as data frames and spreadsheets write them.

use std::collections::HashSet;

use leewave::say;

use super::looks::{self, count, is_number};
use crate::advice::Advice;
use crate::error::{Result, setting};
use crate::lines::width;
use crate::number;
use crate::text::{Reading, Splitter};

/// Labels start within so many lines, after any title.
const MOST_TITLES: usize = 12;

impl Reading<'_> {
    /// Takes off the row numbers beside a grid of characters, and what stands above them.
    pub(super) fn cut_rulers(&mut self) {
        let label = |line: &str| {
            let (number, rest) = line.trim_start().split_once(' ')?;
            Some((number.trim_end_matches(':').parse::<usize>().ok()?, line.len() - rest.len()))
        };
        let found = self.rows.iter().take(MOST_TITLES).enumerate().find_map(|(top, line)| {
            let (first, skip) = label(line).filter(|&(first, _)| first <= 1)?;
            let next = self.rows.get(top + 1..top + 3)?.iter().zip(first + 1..);
            next.into_iter()
                .all(|(line, number)| label(line) == Some((number, skip)))
                .then_some((top, skip))
        });
        if let Some((top, skip)) =
            found.filter(|_| self.splitter.is_drawn() && self.settings.skip_cols.is_none())
        {
            self.keep(top..self.rows.len());
            self.splitter.skip = skip;
        }
    }

    /// Takes off a data frame's header and index, and tells whether it did.
    pub(super) fn cut_frame(&mut self) -> bool {
        let splitter = Splitter::new(self.splitter.separator);
        let head = &self.rows[..self.rows.len().min(2 * MOST_TITLES)];
        let found = (0..head.len().min(MOST_TITLES)).find(|&at| is_frame(&head[at..], &splitter));
        let Some(at) = found.filter(|_| !splitter.is_drawn() && self.settings.lines.is_none())
        else {
            return false;
        };
        self.keep(at + 1..self.rows.len());
        self.splitter.skip = self.settings.skip_cols.unwrap_or(1);
        true
    }

    /// Whether the line above the rows names each column, and so shows where they start and end.
    pub(super) fn has_column_names(&self) -> bool {
        let (cols, _) = self.splitter.widths(self.rows[0]);
        let names = |line: &&str| self.splitter.split(line).filter(|name| !name.is_empty()).count();
        !self.splitter.is_drawn() && cols > 1 && self.skipped[0].last().map(names) == Some(cols)
    }

    /// Takes off a first row or column that counts up, if it is labels.
    pub(super) fn cut_counting_labels(&mut self, has_header: bool) -> Result<()> {
        if self.splitter.is_drawn() || self.layers.is_some() || has_header {
            return Ok(());
        }
        let (all, mut table) = (self.rows.len(), looks::table(&self.splitter, &self.rows));
        table.iter_mut().for_each(|row| row.retain(|cell| !cell.is_empty()));
        match if self.settings.lines.is_none() { self.are_labels(&table) } else { Some(false) } {
            Some(are_labels) => self.keep(usize::from(are_labels)..all),
            None => {
                let cause = say![
                    "the first row counts up, so it may be a header or cells; ",
                    "say which with ",
                    setting("lines")
                ];
                self.doubt(cause, self.rows[0], [self.only(1..all), self.only(0..all)])?;
            }
        }
        let table = looks::table(&self.splitter, &self.rows[..self.rows.len().min(64)]);
        let column = |col| Vec::from_iter(table.iter().map(|row| *row.get(col).unwrap_or(&"")));
        let columns = Vec::from_iter((0..table.first().map_or(0, Vec::len).max(2)).map(column));
        match if self.settings.skip_cols.is_none() {
            self.are_labels(&columns)
        } else {
            Some(false)
        } {
            Some(are_labels) => self.splitter.skip += usize::from(are_labels),
            None => {
                let cause = say![
                    "the first column counts up, so it may be an index or cells; ",
                    "say which with ",
                    setting("skip_cols")
                ];
                self.doubt(
                    cause,
                    self.rows[0],
                    [1, 0].map(|skip| Advice::flag("skip_cols", skip)),
                )?;
            }
        }
        Ok(())
    }

    /// Whether the first of some rows, or of some columns, is labels. `None` if it could be either.
    fn are_labels(&self, lines: &[Vec<&str>]) -> Option<bool> {
        let [line, next, ..] = lines else { return Some(false) };
        let (Some(first @ 0..=1), count @ 3..) = (counts_from(line), line.len()) else {
            return Some(false);
        };
        let rest = lines[1..].concat();
        let largest = rest.iter().filter_map(|cell| number::parse_any(cell)).reduce(f64::max);
        let are_quantities = self.settings.takes_any_number() || !self.settings.prices.is_empty();
        match (first, count, largest) {
            (.., None) => Some(!rest.concat().is_empty()),
            (_, ..6, _) if self.settings.values().any(|value| value == line[count - 1]) => {
                Some(false)
            }
            (.., Some(largest)) if largest + 2.0 < (first + count) as f64 && !are_quantities => {
                // 1, 2 and 3 may be a wall and two marks.
                (count > 3 || first == 0).then_some(true)
            }
            // A ramp.
            _ if counts_from(next).is_some() && (are_quantities || count > 3) => Some(false),
            (0, 6.., _) => Some(true),
            (1, ..5, _) => Some(false),
            // No flag reaches a file of heights, but a wrong size is refused.
            _ => self.settings.keep_values.then_some(false),
        }
    }
}

/// The first of some whole numbers that go up by one.
fn counts_from(cells: &[&str]) -> Option<usize> {
    let first = number::size(cells.first()?)?;
    let is_next = |(at, cell): (usize, &&str)| number::size(cell) == first.checked_add(at);
    cells.iter().enumerate().all(is_next).then_some(first)
}

/// Whether the first line names the columns of a data frame. Its corner is empty or, in R and in
/// printed frames, missing.
fn is_frame(lines: &[&str], splitter: &Splitter) -> bool {
    let head = Vec::from_iter(splitter.split(lines[0]).take(splitter.widths(lines[0]).1));
    let is_corner =
        |name: &str| ["", "index", "id", "row", "unnamed: 0"].contains(&&*name.to_lowercase());
    let (names, has_corner) = match &head[..] {
        [corner, names @ ..] if is_corner(corner) => (names, true),
        names if lines[0].starts_with([' ', '"']) => (names, false),
        _ => return false,
    };
    let rows = looks::sample(&lines[1..])
        .into_iter()
        .take_while(|row| splitter.fits(row, names.len() + 1));
    let labels = Vec::from_iter(rows.filter_map(|row| splitter.split(row).next()));
    let are_labels = |cells: &[&str]| {
        let is_label = |cell: &&&str| width(cell) > 1 || cell.starts_with(char::is_alphanumeric);
        HashSet::<&&str>::from_iter(cells.iter().filter(is_label)).len() == cells.len()
            && count(cells, |cell| "SE".contains(cell)) < cells.len()
    };
    // Other numbers may be an indented size, or a row whose first cell is missing.
    let is_data = count(&labels, is_number) == labels.len()
        && match count(names, is_number) == names.len() {
            true => {
                counts_from(names).is_none_or(|first| first > 1) || counts_from(&labels).is_none()
            }
            false => !has_corner && counts_from(&labels).is_none(),
        };
    are_labels(names) && are_labels(&labels) && !is_data && names.len() + labels.len() > 2
}
