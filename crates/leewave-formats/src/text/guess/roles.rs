//! Telling rows from remarks. A row with a slip in it must not vanish as a title, so only a line that
//! is unlike the others is a remark.

use std::collections::{HashMap, HashSet};

use super::looks::{self, count, has_word, is_end, is_few_numbers, is_number, is_rule};
use crate::error::Result;
use crate::legend::Meaning;
use crate::lines::{self, is_blank};
use crate::memory;
use crate::text::Reading;
use crate::text::named::Named;
use crate::text::parse::usual;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Row,
    /// A title, a size or a comment.
    Remark,
    Either,
    Blank,
}

impl Reading<'_> {
    /// The role of each line. It also sets `cols` and `pads` by the lines that are surely rows.
    pub(super) fn roles(&mut self) -> Result<Vec<Role>> {
        let mut sure = self.sure_rows();
        // Numbers beside a grid that has none are its size, its labels or its ends.
        let table = looks::table(&self.splitter, &sure);
        let is_numbers = |row: &&Vec<&str>| match &row[..] {
            ["#", rest @ ..] if rest.len() > 1 => count(rest, is_number) == rest.len(),
            _ => count(row, is_number) == row.len(),
        };
        let top = table.iter().take_while(is_numbers).count();
        let is_place = |row: &&Vec<&str>| is_numbers(row) && row.len() == 2 && table[top].len() > 2;
        let end = table.len() - table[top..].iter().rev().take_while(is_place).count();
        let are_cells = self.settings.costs || self.settings.kinds;
        if top < end && count(&table[top..end].concat(), is_number) == 0 && !are_cells {
            sure = sure[top..end].to_vec();
        }
        self.cols = self.usual_width(&sure);
        self.pads = self.floor_is_blank(&sure);
        let (pattern, lines) = (Pattern::of(self, &sure), &self.rows);
        let mut roles = Vec::new();
        for (at, line) in lines.iter().enumerate() {
            let is_filler =
                |s: char| s.is_whitespace() || !self.splitter.is_drawn() && ",;\"|".contains(s);
            // Most lines of a large grid need no second look.
            let is_plain = roles.last() == Some(&Role::Row)
                && at < pattern.last
                && (line.len() > 20 || !is_few_numbers(line))
                && (line.len() == lines[at - 1].len() || line.len() > 64 && !has_word(line));
            let role = match () {
                _ if line.chars().all(is_filler) => Role::Blank,
                _ if is_plain || self.settings.lines.is_some() || sure == [*line] => Role::Row,
                _ => pattern.role(at),
            };
            memory::push(&mut roles, role)?;
        }
        // A title's underline, or the empty line of a comment, goes with it.
        for (at, line) in lines.iter().enumerate() {
            let beside = [at.wrapping_sub(1), at + 1].map(|at| roles.get(at).copied());
            if roles[at] != Role::Blank && beside.contains(&Some(Role::Remark)) {
                let fits = self.splitter.fits(line, self.cols);
                let underlines = is_rule(line) && line.starts_with(['-', '=', '~']);
                let is_cut_off = beside[usize::from(at < pattern.first)] == Some(Role::Remark)
                    && !beside.contains(&Some(Role::Row));
                if underlines && !(fits && pattern.is_known(&line[..1], line))
                    || is_cut_off && !fits
                {
                    roles[at] = Role::Remark;
                }
            }
        }
        Ok(roles)
    }
}

impl<'a> Reading<'a> {
    /// In a table, words are cells if another line has one of them too.
    fn sure_rows(&self) -> Vec<&'a str> {
        let (sample, table) = (looks::sample(&self.rows), looks::table(&self.splitter, &self.rows));
        let is_clean = |&at: &usize| {
            let is_shared = |word: &str| {
                (0..table.len()).any(|other| other != at && table[other].contains(&word))
            };
            let mut words = table[at].iter().filter(|cell| looks::is_word(cell)).take(8).peekable();
            count(&table[at], looks::is_odd) == 0
                && !is_alphabet(&table[at])
                && (words.peek().is_none() || words.any(|word| is_shared(word)))
        };
        let sure = match self.splitter.is_drawn() {
            true => looks::drawn(&sample),
            false => (0..sample.len()).filter(is_clean).map(|at| sample[at]).collect(),
        };
        let is_sentence =
            |line: &str| self.splitter.is_drawn() && has_word(line) && line.trim().contains(' ');
        if sure.is_empty() {
            sample.into_iter().filter(|line| !is_sentence(line)).collect()
        } else {
            sure
        }
    }
}

/// What the lines that are surely rows have in common.
struct Pattern<'a> {
    reading: &'a Reading<'a>,
    /// The first and the last line of their width.
    first: usize,
    last: usize,
    /// Each cell that they hold, and its line if only one does.
    cells: HashMap<&'a str, Option<*const u8>>,
    named: Named<'a>,
    is_numeric: bool,
    has_words: bool,
    /// Whether letters are the terrain, so that they spell no words.
    is_lettered: bool,
}

impl<'a> Pattern<'a> {
    fn of(reading: &'a Reading<'a>, sure: &[&'a str]) -> Self {
        let mut cells = HashMap::new();
        for (line, row) in sure.iter().zip(looks::table(&reading.splitter, sure)) {
            for cell in row {
                let only = cells.entry(cell).or_insert(Some(line.as_ptr()));
                *only = only.filter(|&only| only == line.as_ptr());
            }
        }
        let fits = |line: &&str| reading.splitter.widths(line).1 == reading.cols;
        let (first, last) = reading
            .rows
            .iter()
            .position(fits)
            .zip(reading.rows.iter().rposition(fits))
            .unwrap_or_default();
        // The first of them may be a title that happens to be as wide.
        let title = sure.first().filter(|_| sure.len() > 2).map(|line| line.as_ptr());
        let later = cells.iter().filter(|(_, only)| only.is_none() || **only != title);
        let is_lettered =
            later.filter(|(cell, _)| cell.parse().is_ok_and(char::is_alphabetic)).count() > 4;
        Self {
            reading,
            first,
            last,
            named: Named::of(reading.settings),
            is_numeric: cells.keys().any(|cell| is_number(cell)),
            has_words: cells.keys().any(|cell| looks::is_word(cell))
                || reading.settings.values().any(|value| has_word(value)),
            is_lettered,
            cells,
        }
    }

    /// Whether another line holds the same cell, or the user or the format gives it a meaning.
    fn is_known(&self, cell: &str, line: &str) -> bool {
        let Reading { settings, splitter, .. } = self.reading;
        self.cells.get(cell).is_some_and(|&only| only != Some(line.as_ptr()))
            || is_end(cell)
            || cell.parse().is_ok_and(|symbol| usual(symbol) != Meaning::Unknown)
            || self.named.has(cell)
            || splitter.is_drawn() && self.named.has_part(cell)
            || settings.takes_any_number() && is_number(cell)
    }

    fn role(&self, at: usize) -> Role {
        let &Reading { ref rows, ref splitter, cols, pads, .. } = self.reading;
        let (line, is_drawn, fits) = (rows[at], splitter.is_drawn(), splitter.fits(rows[at], cols));
        let cells = Vec::from_iter(
            splitter.split(line).take(looks::GLANCE).filter(|cell| !cell.is_empty()),
        );
        let mut foreign = Vec::from_iter(cells.iter().filter(|cell| !self.is_known(cell, line)));
        let is_apart =
            at < self.first && is_blank(rows[at + 1]) || at > self.last && is_blank(rows[at - 1]);
        let is_comment = line.starts_with("# ")
            && is_few_numbers(line)
            && !(self.is_numeric && self.cells.get("#") == Some(&None));
        if cells.is_empty() && !fits || line.starts_with("```") || is_comment {
            return Role::Remark;
        }

        // Beside a grid stand its size and the places of its ends.
        if count(&cells, is_number) == cells.len() || is_drawn && is_few_numbers(line) {
            let states =
                |line: &&str, top| states_size(line, (self.last + 1).saturating_sub(top), cols);
            let is_stated = rows[..self.first].iter().take(9).any(|line| states(line, self.first));
            let (is_known, is_parted) = (foreign.is_empty(), is_drawn && line.trim().contains(' '));
            let may_be_size = fits && states(&line, at + 1);
            let is_size = may_be_size && !is_known;
            return match () {
                _ if is_parted && !(pads && is_known) || is_size && (is_drawn || cols == 2) => {
                    Role::Remark
                }
                _ if may_be_size
                    && (foreign.len() > 1 || cols == 2 && is_few_numbers(line))
                    && at + 1 < self.last =>
                {
                    Role::Either
                }
                _ if is_drawn && is_few_numbers(line) && foreign.len() == cells.len() => {
                    Role::Remark
                }
                _ if fits => Role::Row,
                _ if is_stated || is_apart || !self.is_numeric && !is_known => Role::Remark,
                _ if pads && is_known => Role::Row,
                _ if at > self.first || is_known && cells.len() * 2 > cols => Role::Either,
                _ => Role::Remark,
            };
        }

        foreign.retain(|cell| is_drawn || !self.is_numeric || !is_number(cell));
        let kinds = HashSet::<_>::from_iter(&foreign).len();
        let (is_like, is_inner) =
            (foreign.len() * 3 <= cells.len(), self.first < at && at < self.last);
        let is_full = fits && cells.len() == cols;
        let is_prose = if is_drawn {
            has_word(line)
        } else {
            foreign.iter().any(|cell| lines::width(cell) > 1)
        };
        // Among letters, only other characters show that a line is no sentence.
        let is_framed = [cells[0], cells[cells.len() - 1]].iter().all(|cell| {
            let is_letter = self.is_lettered && cell.parse().is_ok_and(char::is_alphabetic);
            !(foreign.contains(&cell) || is_end(cell) || is_letter)
        });
        let may_be_short =
            pads && !is_apart && !is_rule(line) && !line.contains(char::REPLACEMENT_CHARACTER);
        match is_prose {
            _ if self.is_lettered && is_full && (is_drawn || !is_prose) => Role::Row,
            true if self.is_lettered && is_drawn && !is_framed => Role::Remark,
            // These two may as well be the ends.
            _ if !is_drawn && cells == ["A", "B"] && at == self.first => Role::Either,
            _ if !is_drawn && is_alphabet(&cells) => Role::Remark,
            _ if foreign.is_empty() => Role::Row,
            // A header's names are all new and all different.
            true if !self.is_numeric && is_full && kinds < cols && self.has_words => Role::Row,
            true if fits && is_like && (is_framed || !is_drawn) => Role::Row,
            true if fits && (is_like || is_framed) => Role::Either,
            true if is_drawn && is_inner && (is_framed || foreign.len() * 2 < cells.len()) => {
                Role::Either
            }
            true if may_be_short && is_framed && is_like => Role::Either,
            false if is_like || fits && kinds < 3 && !is_apart => Role::Row,
            false if fits || is_inner || may_be_short && kinds < 3 => Role::Either,
            _ => Role::Remark,
        }
    }
}

/// Whether a line's first numbers are this size, in either order. One number is a square's.
fn states_size(line: &str, rows: usize, cols: usize) -> bool {
    let mut sizes = line.split(|symbol: char| !symbol.is_ascii_digit()).flat_map(str::parse);
    let size = sizes.next().map(|first| (first, sizes.next().unwrap_or(first)));
    rows > 0
        && !line.contains(['.', '-', '−'])
        && [Some((rows, cols)), Some((cols, rows))].contains(&size)
}

/// Columns named a, b, c or x, y, z.
fn is_alphabet(cells: &[&str]) -> bool {
    let runs_from =
        |first| cells.iter().zip(first..).all(|(cell, next): (_, char)| cell.parse() == Ok(next));
    cells.len() > 1 && cells != ["A", "B"] && "aAx".chars().any(runs_from)
}
