//! Queries as CSV.

use leewave::Cell;

use super::{Query, coordinate};
use crate::error::{Error, Result, refuse};
use crate::text::{self, Separator};

const NAMES: [&str; 4] = ["from_row", "from_col", "to_row", "to_col"];

/// Where the four numbers stand in a line.
pub(super) struct Columns {
    separator: Separator,
    places: [usize; 4],
    count: usize,
}

/// What a line above the first query turned out to be.
pub(super) enum Leading {
    Header(Columns),
    /// A query with no header above it.
    Query(Columns),
    Title {
        fields: usize,
    },
}

impl Leading {
    pub fn of(line: &str) -> Result<Self> {
        let marks = [b';', b'\t', b','].map(Separator::Each);
        let separator = marks
            .into_iter()
            .find(|mark| mark.filled(line).nth(2).is_some())
            .unwrap_or(Separator::Space);
        let fields: Vec<_> = separator.filled(line).collect();
        let count = fields.len();
        let places = NAMES.map(|name| fields.iter().position(|field| is_named(field, name)));
        if let [Some(a), Some(b), Some(c), Some(d)] = places {
            if let Some(name) = NAMES
                .iter()
                .find(|name| fields.iter().filter(|field| is_named(field, name)).count() > 1)
            {
                refuse!("the header has {name} twice; keep one");
            }
            return Ok(Self::Header(Columns { separator, places: [a, b, c, d], count }));
        }
        if places.iter().flatten().count() >= 2 {
            let missing: Vec<_> = NAMES
                .into_iter()
                .zip(places)
                .filter(|(_, place)| place.is_none())
                .map(|(name, _)| name)
                .collect();
            refuse!("the header lacks {}; it needs {}", missing.join(" and "), NAMES.join(","));
        }
        let numbers = fields.iter().filter(|field| text::number(field).is_some()).count();
        match (numbers * 2 > count, count) {
            (false, _) => {
                Ok(Self::Title { fields: if separator == Separator::Space { 1 } else { count } })
            }
            (true, 4) => Ok(Self::Query(Columns { separator, places: [0, 1, 2, 3], count })),
            (true, _) => refuse!(
                "a query is 4 numbers, not {count}; give {0}, or a header that names those columns",
                NAMES.join(",")
            ),
        }
    }
}

/// Whether a header's field is `name`, whatever its case and spacing.
fn is_named(field: &str, name: &str) -> bool {
    let letters = |text: &str| {
        text.to_ascii_lowercase().replace(|symbol: char| !symbol.is_alphanumeric(), "")
    };
    letters(field).trim_end_matches("umn") == letters(name)
}

pub(super) fn missing_header() -> Error {
    Error::invalid(format!("no header names the columns {}; add or correct it", NAMES.join(",")))
}

impl Columns {
    /// The query on a line, or `None` if all its fields are empty.
    pub fn query(&self, line: &str, number: usize) -> Result<Option<Query>> {
        let mut found = [None; 4];
        let mut count = 0;
        for field in self.separator.filled(line) {
            if let Some(which) = self.places.iter().position(|&place| place == count) {
                found[which] = Some(field);
            }
            if count == self.count {
                let message = format!(
                    "this line has more than the {} columns of the first; correct it",
                    self.count
                );
                return Err(Error::invalid(message).at(line, field));
            }
            count += 1;
        }
        if count == 0 {
            return Ok(None);
        }
        let value = |which: usize| match found[which] {
            Some(field) => coordinate(NAMES[which], line, field),
            None => {
                Err(Error::invalid(format!("this line has no {}; is it cut off?", NAMES[which]))
                    .at_byte(line, line.len()))
            }
        };
        let (from, to) = (Cell::new(value(0)?, value(1)?), Cell::new(value(2)?, value(3)?));
        Ok(Some(Query { from, to, line: number, length: None }))
    }
}
