//! From rows of characters to a map.

use leewave::{Cell, Grid};

use super::{bad_cost, named, note_if_unused};
use crate::error::{Error, Result};
use crate::walls::Walls;
use crate::{Format, Map, Reader, memory};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Meaning {
    /// Floor of this cost.
    Floor(u8),
    Wall,
    Start,
    Goal,
    Unknown,
}

/// A format's own characters, under what the user said about them.
pub(crate) struct Symbols<'a> {
    reader: &'a Reader,
    usual: fn(char) -> Meaning,
    named: Vec<char>,
    /// The meanings of the ASCII characters, for speed.
    table: [Meaning; 256],
}

impl<'a> Symbols<'a> {
    pub fn new(reader: &'a Reader, usual: fn(char) -> Meaning) -> Self {
        let named = named(reader).0.iter().flat_map(|value| value.chars()).collect();
        let mut symbols = Self { reader, usual, named, table: [Meaning::Unknown; 256] };
        symbols.table = std::array::from_fn(|byte| symbols.meaning(char::from(byte as u8)));
        symbols
    }

    pub fn meaning(&self, symbol: char) -> Meaning {
        let usual = match symbol.to_digit(10) {
            Some(digit) if self.reader.costs => Meaning::Floor(digit as u8),
            _ => (self.usual)(symbol),
        };
        if self.named.is_empty() {
            return usual;
        }
        match (self.named.contains(&symbol), self.reader.free.is_empty(), usual) {
            (true, true, _) => Meaning::Wall,
            (_, _, Meaning::Start | Meaning::Goal) => usual,
            (false, false, _) => Meaning::Wall,
            (_, _, Meaning::Floor(_)) => usual,
            _ => Meaning::Floor(1),
        }
    }

    /// Whether the format or the user names this very character.
    pub fn is_named(&self, symbol: char) -> bool {
        (self.usual)(symbol) != Meaning::Unknown
            || self.named.contains(&symbol)
            || self.reader.costs && symbol.is_ascii_digit()
    }

    /// Whether a character that nobody names has a meaning too.
    pub fn covers_all(&self) -> bool {
        !self.named.is_empty()
    }

    /// Reads `rows`, which are slices of `text` of at most `cols` characters. Floor fills them up.
    pub fn read(&self, format: Format, text: &str, rows: &[&str], cols: usize) -> Result<Map> {
        let cells = self.reader.check_size(rows.len(), cols)?;
        let mut walls = Walls::new(rows.len(), cols)?;
        let mut costs: Vec<f64> = memory::zeroed(if self.reader.costs { cells } else { 0 })?;
        costs.fill(1.0);
        let (mut starts, mut goals) = (Vec::new(), Vec::new());
        for (row, line) in rows.iter().enumerate() {
            let meaning = |&byte: &u8| self.table[usize::from(byte)];
            let is_plain = |byte| matches!(meaning(byte), Meaning::Wall | Meaning::Floor(1));
            let all_plain = || line.as_bytes().iter().fold(true, |all, byte| all & is_plain(byte));
            if !self.reader.costs && line.is_ascii() && all_plain() {
                walls.set_row(row, line.as_bytes(), |byte| meaning(byte) == Meaning::Wall);
                continue;
            }
            for (col, (offset, symbol)) in line.char_indices().enumerate() {
                let cell = Cell::new(row, col);
                let here = |error: Error| Err(error.at(text, &line[offset..]));
                match u8::try_from(symbol)
                    .map_or_else(|_| self.meaning(symbol), |byte| meaning(&byte))
                {
                    Meaning::Floor(1) => {}
                    Meaning::Floor(0) => return here(bad_cost(cell, 0.0)),
                    Meaning::Floor(cost) => costs[row * cols + col] = f64::from(cost),
                    Meaning::Wall if self.reader.costs => costs[row * cols + col] = f64::INFINITY,
                    Meaning::Wall => walls.flip(cell),
                    Meaning::Start => memory::push(&mut starts, cell)?,
                    Meaning::Goal => memory::push(&mut goals, cell)?,
                    Meaning::Unknown => return here(unknown(symbol)),
                }
            }
        }
        let grid = if self.reader.costs {
            Grid::from_costs(rows.len(), cols, &costs)?
        } else {
            walls.into_grid()?
        };
        let notes = Vec::from_iter(note_if_unused(self.reader, &grid, starts.len() + goals.len()));
        Ok(Map { starts, goals, notes, ..Map::new(grid, format) })
    }
}

fn unknown(symbol: char) -> Error {
    let code = if symbol.is_ascii_graphic() {
        String::new()
    } else {
        format!(" (U+{:04X})", u32::from(symbol))
    };
    Error::invalid(format!(
        "unknown character '{symbol}'{code}; name the walls with --wall C or the floor with \
         --free C, or give --costs to read digits as costs"
    ))
}
