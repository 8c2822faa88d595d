//! Splitting a line into cells.

use std::cell::RefCell;

use leewave::say;

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::tokens::{Token, Tokens};
use crate::error::{Result, quoted, refuse, setting};
use crate::lines;

pub(super) const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// What stands between the cells of a row.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Separator {
    None,
    /// Nothing, in a string that may have backslash escapes.
    Escaped,
    /// One space, where a cell may be blank too.
    Alternate,
    /// Any run of white space.
    Space,
    /// Each such character outside quotes, as in CSV.
    Each(u8),
    /// Each upright bar, as in a boxed table.
    Bar,
    /// Whatever parts the items of a list.
    Items,
}

impl Separator {
    pub fn named(name: &str) -> Result<Self> {
        Ok(match (name, name.as_bytes()) {
            ("none" | "", _) => Self::None,
            ("alternate", _) => Self::Alternate,
            ("space" | " ", _) => Self::Space,
            ("tab" | "\\t", _) => Self::Each(b'\t'),
            (_, &[byte]) if !b"\"\r\n".contains(&byte) => Self::Each(byte),
            _ => refuse!(say![
                quoted(name),
                " is no separator; give ",
                setting("separator"),
                " one character, tab, space, alternate or none"
            ]),
        })
    }

    pub fn name(self) -> String {
        match self {
            Self::Alternate => "alternate".into(),
            Self::Each(b'\t') => "tab".into(),
            Self::Each(byte) => char::from(byte).into(),
            _ => "none".into(),
        }
    }

    /// The characters from one cell to the next, where each cell is one.
    pub fn pitch(self) -> Option<usize> {
        match self {
            Self::None | Self::Escaped => Some(1),
            Self::Alternate => Some(2),
            _ => None,
        }
    }
}

/// Gives cells as slices of their line, so that an error can point at one.
#[derive(Clone)]
pub(super) struct Splitter {
    pub separator: Separator,
    /// The characters, or else the fields, that start a row and are no cells.
    pub skip: usize,
    csv: Option<RefCell<csv_core::Reader>>,
}

impl Splitter {
    pub fn new(separator: Separator) -> Self {
        let csv = match separator {
            Separator::Each(byte) => Some(ReaderBuilder::new().delimiter(byte).build().into()),
            _ => None,
        };
        Self { separator, skip: 0, csv }
    }

    /// Whether each cell is a character.
    pub fn is_drawn(&self) -> bool {
        self.separator.pitch().is_some()
    }

    /// The cells, without the quotes and white space round them. A blank one is empty.
    pub fn split<'a>(&self, line: &'a str) -> impl Iterator<Item = &'a str> + Clone {
        let (characters, fields) = if self.is_drawn() { (self.skip, 0) } else { (0, self.skip) };
        let mut rest = Some(lines::from_col(line, characters));
        let cells = std::iter::from_fn(move || {
            let cell;
            (cell, rest) = self.first_cell(rest?)?;
            Some(cell)
        });
        cells.skip(fields)
    }

    /// The number of cells, and of those up to the last that is not blank.
    pub fn widths(&self, line: &str) -> (usize, usize) {
        if let Some(pitch) = self.separator.pitch() {
            let width = |line| lines::width(line).saturating_sub(self.skip).div_ceil(pitch);
            return (width(line.trim_end_matches('\t')), width(line.trim_end()));
        }
        let cells = self.split(line).zip(1..);
        cells.fold((0, 0), |(_, filled), (cell, all)| {
            (all, if cell.is_empty() { filled } else { all })
        })
    }

    pub fn fits(&self, line: &str, cols: usize) -> bool {
        let (all, filled) = self.widths(line);
        (filled..=all).contains(&cols)
    }

    #[inline]
    fn first_cell<'a>(&self, line: &'a str) -> Option<(&'a str, Option<&'a str>)> {
        let (line, parts) = match self.separator {
            Separator::None | Separator::Escaped | Separator::Alternate => {
                let cell = line[..line.chars().next()?.len_utf8()].trim();
                return Some((cell, Some(lines::from_col(line, self.separator.pitch()?))));
            }
            Separator::Items => {
                let mut tokens = Tokens { rest: line };
                let (_, cell) =
                    tokens.find(|(kind, _)| matches!(kind, Token::Bare | Token::Quoted))?;
                return Some((cell.trim(), Some(tokens.rest)));
            }
            Separator::Space => {
                let line = Some(line.trim_start()).filter(|line| !line.is_empty())?;
                (line, line.split_once(char::is_whitespace))
            }
            Separator::Bar => (line, line.split_once(BARS)),
            Separator::Each(_) => {
                (line, self.second_field(line).map(|at| (&line[..at - 1], &line[at..])))
            }
        };
        Some((unquote(parts.map_or(line, |(field, _)| field)), parts.map(|(_, rest)| rest)))
    }

    fn second_field(&self, line: &str) -> Option<usize> {
        let (mut csv, mut used) = (self.csv.as_ref()?.borrow_mut(), 0);
        csv.reset();
        while used < line.len() {
            let (result, read, _) = csv.read_field(&line.as_bytes()[used..], &mut [0; 32]);
            used += read;
            if let ReadFieldResult::Field { .. } = result {
                return Some(used);
            }
        }
        None
    }
}

fn unquote(field: &str) -> &str {
    let field = field.trim();
    match field.as_bytes() {
        [b'"', .., b'"'] | [b'\'', .., b'\''] => field[1..field.len() - 1].trim(),
        // R prints a matrix's labels as [1,] and [,1].
        [b'[', b',', .., b']'] | [b'[', .., b',', b']'] => field.trim_matches(['[', ',', ']']),
        _ => field,
    }
}
