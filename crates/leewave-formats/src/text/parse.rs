//! From a text and one reading of it to a map. Whatever does not fit the reading is an error.

use std::borrow::Cow;
use std::collections::HashMap;

use leewave::{Cell, say};

use super::drawing::{self, Lattice};
use super::named::Named;
use super::tokens::unescape;
use super::{Reading, Separator};
use crate::advice::Advice;
use crate::error::{Error, Result, quoted, refuse, setting};
use crate::format::Format;
use crate::legend::{Meaning, Numbers, Symbols};
use crate::map::Map;
use crate::note::note;
use crate::{decode, lines, memory, number};

/// What a character means until a flag says otherwise.
pub(super) fn usual(symbol: char) -> Meaning {
    match symbol {
        '#' | '█' => Meaning::Wall,
        '.' | ' ' | '\u{a0}' => Meaning::Floor(1.0),
        'S' | 's' | 'E' | 'e' => Meaning::End,
        _ if drawing::is_box_stroke(symbol) => Meaning::Obstacle,
        _ => Meaning::Unknown,
    }
}

fn in_drawing(symbol: char) -> Meaning {
    if drawing::is_stroke(symbol) { Meaning::Obstacle } else { usual(symbol) }
}

impl<'a> Reading<'a> {
    pub(super) fn parse(&self) -> Result<Map> {
        self.settings.check_size(self.rows.len(), self.cols)?;
        let mut map = if self.splitter.is_drawn() { self.characters() } else { self.fields() }?;
        map.notes.splice(..0, lines::note_skipped(&self.skipped[0], &self.skipped[1]));
        map.stacked(self.layers)
    }

    fn locate(&self, error: Error, cell: Cell) -> Error {
        let line = self.rows[cell.row];
        let place = self.splitter.split(line).nth(cell.col);
        error.at(self.text, place.unwrap_or(&line[line.trim_end().len()..]))
    }

    /// A row may run past the grid with blank cells only, and fall short only on a blank floor.
    fn check_width(&self, row: usize, all: usize, filled: usize) -> Result<()> {
        let Reading { cols, pads, .. } = *self;
        if filled > cols || all < cols && !pads {
            return Err(
                self.locate(lines::uneven_row(filled, cols), Cell::new(row, filled.min(cols)))
            );
        }
        Ok(())
    }

    fn symbols(&self, rows: &[&str], usual: fn(char) -> Meaning, words: &[String]) -> Result<Map> {
        let (cols, settings, locate) = (self.cols, self.settings, &|e, c| self.locate(e, c));
        Symbols::new(Format::Text, rows, cols, usual, words, locate, settings).into_map()
    }

    fn numbers(&self, row: &dyn Fn(usize, &mut [f64])) -> Result<Map> {
        let numbers = Numbers::new(Format::Matrix, self.rows.len(), self.cols, row);
        Numbers { locate: &|error, cell| self.locate(error, cell), ..numbers }
            .into_map(self.settings)
    }

    fn characters(&self) -> Result<Map> {
        let mut rows = Vec::new();
        for row in 0..self.rows.len() {
            memory::push(&mut rows, self.characters_of(row)?)?;
        }
        let rows = Vec::from_iter(rows.iter().map(|row| &**row));
        if self.settings.thin_walls {
            return self.drawing(&rows);
        }
        if !self.pads && rows.iter().all(|row| row.bytes().all(|b| b.is_ascii_digit())) {
            return self.numbers(&|row, values| {
                let digits = rows[row].bytes().map(|digit| f64::from(digit - b'0'));
                values.iter_mut().zip(digits).for_each(|(value, digit)| *value = digit);
            });
        }
        // One stray `-` does not make a drawing.
        let strokes = "+-|".chars().filter(|&stroke| rows.iter().any(|row| row.contains(stroke)));
        let mut map =
            self.symbols(&rows, if strokes.count() > 1 { in_drawing } else { usual }, &[])?;
        if Lattice::of(&rows).is_ok_and(|lattice| lattice.cells() > 1) {
            note!(
                map.notes,
                "steps count this drawing's characters; ",
                setting("thin_walls"),
                " counts its cells"
            );
        }
        Ok(map)
    }

    /// One character for each cell of a row, at most as many as the grid is wide.
    fn characters_of(&self, row: usize) -> Result<Cow<'a, str>> {
        let Reading { text, cols, .. } = *self;
        let line = lines::from_col(self.rows[row], self.splitter.skip);
        let line = line.trim_end_matches('\t');
        decode::check(text, line)?;
        let cells = match self.splitter.separator {
            Separator::Escaped => unescape(line),
            Separator::Alternate => {
                let mut between = line.char_indices().skip(1).step_by(2);
                if let Some((at, _)) = between.find(|(_, symbol)| !symbol.is_whitespace()) {
                    let message = say![
                        "this character stands between two cells; line it up, or give ",
                        setting("separator").with("none")
                    ];
                    return Err(Error::invalid(message).at(text, &line[at..]));
                }
                line.chars().step_by(2).collect()
            }
            _ => line.into(),
        };
        let all = lines::width(&cells);
        if all != cols {
            self.check_width(row, all, lines::width(cells.trim_end()))?;
        }
        Ok(if all > cols { cells.chars().take(cols).collect() } else { cells })
    }

    fn drawing(&self, rows: &[&str]) -> Result<Map> {
        let lattice = Lattice::of(rows).map_err(|(cause, place)| {
            self.locate(
                Error::invalid(say!["{cause}; correct it, or leave out ", setting("thin_walls")]),
                place,
            )
        })?;
        let rows = &Vec::from_iter(lattice.contents.iter().map(String::as_str));
        let locate = &|error, cell| self.locate(error, lattice.place_of(cell));
        let (format, cols, settings) = (Format::Text, lines::width(rows[0]), self.settings);
        let mut map = Symbols::new(format, rows, cols, usual, &[], locate, settings).into_map()?;
        for &(from, to) in &lattice.walls {
            map.grid.set_edge(from, to, Some(f64::INFINITY))?;
            map.grid.set_edge(to, from, Some(f64::INFINITY))?;
        }
        match lattice.doors[..] {
            [first, second] if map.starts.is_empty() && map.goals.is_empty() => {
                (map.starts, map.goals, map.ends_are_openings) = (vec![first], vec![second], true);
            }
            _ => map.doors = Some(lattice.doors),
        }
        Ok(map)
    }

    /// Visits each row's cells until `visit` says false, and tells whether it never did.
    fn each_row(&self, mut visit: impl FnMut(&[&'a str]) -> Result<bool>) -> Result<bool> {
        let mut cells = Vec::new();
        for (row, line) in self.rows.iter().enumerate() {
            cells.clear();
            self.splitter.split(line).try_for_each(|cell| memory::push(&mut cells, cell))?;
            if line.contains(char::REPLACEMENT_CHARACTER) {
                cells.iter().try_for_each(|cell| decode::check(self.text, cell))?;
            }
            let filled = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |at| at + 1);
            // A spreadsheet fills a short row up with empty cells, which only heights may end in.
            let is_whole = self.settings.all_floor || self.splitter.separator == Separator::Items;
            self.check_width(row, if is_whole { cells.len() } else { filled }, filled)?;
            cells.resize(self.cols, &line[line.len()..]);
            if !visit(&cells)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn fields(&self) -> Result<Map> {
        let (text, cols, separator) = (self.text, self.cols, self.splitter.separator);
        let mut values = Vec::new();
        let (mut has_comma, mut comma_is_decimal) = (false, separator == Separator::Each(b';'));
        let (mut with_comma, mut with_point) = (None, None);
        let are_numbers = self.each_row(|cells| {
            values.try_reserve(cols)?;
            for &cell in cells {
                if let Some(value) = number::parse(cell) {
                    with_point = with_point.or_else(|| could_be_thousands(cell, '.'));
                    values.push(value);
                } else if let Some(value) = number::parse_any(cell) {
                    let doubtful = could_be_thousands(cell, ',');
                    (has_comma, with_comma) = (true, with_comma.or(doubtful));
                    comma_is_decimal |= doubtful.is_none();
                    values.push(value);
                } else if cell.is_empty() && self.settings.all_floor {
                    values.push(f64::NAN);
                } else {
                    return Ok(false);
                }
            }
            Ok(true)
        })?;
        if !are_numbers {
            return self.words();
        }
        if let Some(cell) = if has_comma && comma_is_decimal { with_point } else { with_comma } {
            let message = format!(
                "{} could have a decimal or a thousands mark; save the numbers with decimal points \
                 and no thousands marks",
                quoted(cell)
            );
            return Err(Error::invalid(message).at(text, cell));
        }
        self.numbers(&|row, out| out.copy_from_slice(&values[row * cols..][..cols]))
    }

    /// A table in which some cell is no number.
    fn words(&self) -> Result<Map> {
        let settings = self.settings;
        let needs_numbers = settings.format == Some(Format::Matrix) || settings.keep_values;
        let (mut rows, mut words, mut symbol_of) = (Vec::new(), Vec::new(), HashMap::new());
        let (mut numbers_lead, mut stray) = (0_isize, None);
        let named = Named::of(settings);
        self.each_row(|cells| {
            let mut row = String::new();
            row.try_reserve(cells.len())?;
            for &cell in cells {
                let value = number::parse_any(cell);
                let name =
                    value.map_or_else(|| unescape(cell), |value| number::brief(value).into());
                let single = if name.is_empty() { Some(' ') } else { name.parse().ok() };
                numbers_lead += if value.is_some() { 1 } else { -isize::from(!cell.is_empty()) };
                // Among numbers, a small letter or a word is more often a slip than a mark.
                let is_mark = || {
                    single.is_some_and(|s| !s.is_lowercase() && s != ' ' || "sefg".contains(s))
                        || !cell.is_empty() && named.has_part(&name)
                };
                let known = single.or_else(|| symbol_of.get(&name).copied());
                let is_judged = stray.is_some() || single.is_none() && known.is_some();
                if !is_judged && value.is_none() && (needs_numbers || !is_mark()) {
                    stray = Some(cell);
                }
                let Some(symbol) = known.or_else(|| Symbols::word(words.len())) else {
                    refuse!(
                        "the table holds too many different values beside text; give only numbers"
                    );
                };
                if known.is_none() {
                    words.push(name.to_string());
                    symbol_of.insert(name, symbol);
                }
                row.push(symbol);
            }
            memory::push(&mut rows, row)?;
            Ok(true)
        })?;
        let is_matrix = needs_numbers || numbers_lead > 0 && settings.format != Some(Format::Text);
        let Some(cell) = stray.filter(|_| is_matrix) else {
            return self.symbols(&Vec::from_iter(rows.iter().map(String::as_str)), usual, &words);
        };
        let cause = match cell {
            "" => "this cell is empty; give it a number".to_owned(),
            _ => format!("{} is not a number that can be read; correct it", quoted(cell)),
        };
        let error = Error::invalid(say![
            "{cause}, or give ",
            setting("format").with("text"),
            " for a grid of characters"
        ]);
        let may_be_cell = !needs_numbers && lines::width(cell) < 2;
        Err(error.at(self.text, cell).advise(may_be_cell.then(|| Advice::flag("format", "text"))))
    }
}

fn could_be_thousands(cell: &str, mark: char) -> Option<&str> {
    let (whole, rest) =
        Some(cell).filter(|cell| cell.len() > 4)?.trim_start_matches('-').split_once(mark)?;
    ((1..=3).contains(&whole.len()) && !whole.starts_with('0') && rest.len() == 3).then_some(cell)
}
