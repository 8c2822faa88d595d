//! Number matrices.

use std::collections::BTreeMap;

use leewave::Cell;

use super::characters::{self, usual};
use super::{
    Separator, has_word, lines, note_skipped, number, size, states_size, uneven_row, width,
};
use crate::error::{Error, Result, quoted, refuse};
use crate::legend::{Meaning, Numbers};
use crate::{Format, Map, Note, Reader, memory};

/// The lines that hold something. In a nested list, such as `[[0, 1], [1, 0]]`, the inner lists.
fn records(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    let is_list = text.trim_end().trim_end_matches([';', ')']).ends_with([']', '}']);
    let records = lines(text).flat_map(move |line| {
        let lists = line.split(move |symbol| is_list && matches!(symbol, ']' | '}'));
        lists.map(move |list| match is_list {
            true => list.rsplit(['[', '{']).next().unwrap_or(list).trim_matches([')', ';']),
            false => list,
        })
    });
    records.filter(|record| {
        record.contains(|symbol: char| !symbol.is_whitespace() && !",;\"".contains(symbol))
    })
}

/// A number with a decimal point or a decimal comma.
fn any_number(field: &str) -> Option<f64> {
    number(field).or_else(|| number(&field.contains(',').then(|| field.replacen(',', ".", 1))?))
}

/// How many of a record's fields are numbers, and how many it has.
fn count_numbers(record: &str, separator: Separator) -> (usize, usize) {
    let fields = separator.filled(record).filter(|field| !field.is_empty());
    fields.fold((0, 0), |(numbers, all), field| {
        (numbers + usize::from(any_number(field).is_some()), all + 1)
    })
}

/// A record that shows how the rows are written: the last, unless that is a remark or is cut off
/// after one number. Those are errors, but ones for this reader to give.
fn sample(text: &str) -> Option<&str> {
    let mut tail = records(text).rev();
    let (last, before, earlier) = (tail.next()?, tail.next(), tail.next());
    let numbers = |record: &str| count_numbers(record, Separator::of(record)).0;
    let is_row = |record: &&str| {
        numbers(record) > 2 || numbers(record) == 2 && earlier.map(numbers) == Some(2)
    };
    match numbers(last) {
        0 if has_word(last) => before,
        1 => before.filter(is_row),
        _ => None,
    }
    .or(Some(last))
}

/// Whether the text ends in rows of separated numbers, or in one column of more than bare digits.
pub(crate) fn is_matrix(text: &str, reader: &Reader) -> bool {
    let Some(last) = sample(text) else { return false };
    let separator = Separator::of(last);
    let (numbers, fields) = count_numbers(last, separator);
    if fields <= 1 {
        return numbers == 1 && is_column(text, reader);
    }
    // Digits mixed with walls or marks are a character grid.
    let is_cell = |symbol: char| {
        symbol.is_ascii_digit() || ",;\t\"".contains(symbol) || usual(symbol) != Meaning::Unknown
    };
    let has_symbols = |record: &str| {
        let is_symbols =
            |field: &str| field.contains(['#', '█', 'S', 's']) || ["E", "e", "."].contains(&field);
        (record.contains(['#', '█', 'S', 's']) || record.len() <= 4 * fields)
            && record.chars().all(is_cell)
            && separator.filled(record).any(is_symbols)
            && (separator.filled(record).count() == fields || width(record) == width(last))
    };
    numbers * 2 >= fields && !records(text).any(has_symbols)
}

/// Whether lines of one number each are a column, as against rows of digits and dots.
fn is_column(text: &str, reader: &Reader) -> bool {
    let tail: Vec<_> = records(text).rev().take(64).map(str::trim).collect();
    let count = tail.iter().take_while(|line| number(line).is_some()).count();
    let (numbers, above) = tail.split_at(count);
    let is_title = |line: &&str| {
        line.chars().any(|symbol| symbol.is_alphabetic() && usual(symbol) == Meaning::Unknown)
    };
    let has_sign_or_word = numbers.iter().any(|line| {
        line.contains(|symbol: char| !symbol.is_ascii_digit() && !".eE".contains(symbol))
    });
    let is_ragged = numbers.windows(2).any(|pair| pair[0].len() != pair[1].len());
    let points = numbers.iter().filter(|line| line.contains('.')).count();
    // The topmost of the numbers may be a size header.
    let has_lone_digit = reader.costs && numbers.iter().rev().skip(1).any(|line| line.len() == 1);
    above.iter().all(is_title)
        && (has_sign_or_word
            || count > 1 && points == count
            || is_ragged && (points > 0 || has_lone_digit))
}

pub(crate) fn read(text: &str, reader: &Reader) -> Result<Map> {
    let is_bare = |record: &str| record.trim().bytes().all(|byte| byte.is_ascii_digit());
    let separator = match sample(text) {
        Some(record) if is_bare(record) && !is_column(text, reader) => {
            return characters::read(text, reader);
        }
        Some(record) => Separator::of(record),
        None => refuse!("the file holds no numbers"),
    };
    let mut all = Vec::new();
    records(text).try_for_each(|record| memory::push(&mut all, record))?;
    let table = Table::of(text, &all, separator, reader)?;
    let (rows, cols) = (table.rows.len(), table.cols);
    reader.check_size(rows, cols)?;
    let values = table.values()?;
    let value = |cell: Cell| values[cell.row * cols + cell.col];
    let mut map =
        Numbers { format: Format::Matrix, rows, cols, value }.into_map(reader, |error, cell| {
            error.at(text, table.fields(table.rows[cell.row]).nth(cell.col).unwrap_or(text))
        })?;
    map.notes.splice(..0, note_skipped(&all[..all.len() - rows], rows, cols));
    if cols == 1 && rows > 1 {
        map.notes.push(Note::new(
            "each line was read as one number; --format text reads each digit as a cell",
        ));
    }
    if cols > 2
        && rows > 1
        && values[..cols].iter().enumerate().all(|(col, &value)| value == col as f64)
    {
        map.notes.push(Note::new(
            "the first row counts 0, 1, 2 and was read as cells; if it is a header, remove it",
        ));
    }
    Ok(map)
}

/// The rows of a matrix, not yet read as numbers.
struct Table<'a> {
    text: &'a str,
    rows: &'a [&'a str],
    separator: Separator,
    /// The fields at the start of each row that are no cells.
    margin: usize,
    cols: usize,
}

impl<'a> Table<'a> {
    fn of(
        text: &'a str,
        all: &'a [&'a str],
        separator: Separator,
        reader: &Reader,
    ) -> Result<Self> {
        const SAMPLE: usize = 32;
        // The width that accounts for most numbers; neither a header nor a cut-off row does.
        let mut numbers_by_width = BTreeMap::<usize, usize>::new();
        for record in all.iter().rev().take(SAMPLE) {
            *numbers_by_width.entry(separator.filled(record).count()).or_default() +=
                count_numbers(record, separator).0;
        }
        let fields = numbers_by_width
            .into_iter()
            .max_by_key(|&(_, numbers)| numbers)
            .map_or(0, |(fields, _)| fields);

        let is_row = |record: &&str| {
            let (numbers, filled) = count_numbers(record, separator);
            let found = separator.filled(record).count();
            // A long row with a cell too few or too many is a slip, not a header.
            numbers * 2 >= filled
                && numbers > 0
                && (found == fields || numbers > 4 && found.abs_diff(fields) == 1)
        };
        let Some(first) = all.iter().position(is_row) else {
            let message =
                "most of this row is not numbers; if it is a character grid, give --format text";
            return Err(Error::invalid(message).at(text, all[all.len() - 1]));
        };
        let mut rows = &all[first..];

        let is_blank_in = |col| rows.iter().all(|row| separator.filled(row).nth(col) == Some(""));
        let mut margin = (0..fields.min(SAMPLE)).take_while(|&col| is_blank_in(col)).count();
        let counts_up = |fields: &mut dyn Iterator<Item = &str>| {
            fields.enumerate().all(|(at, field)| size(field) == Some(at))
        };
        let mut labels = rows[1..].iter().filter_map(|row| separator.filled(row).next());
        let mut heads = separator.filled(rows[0]);
        let is_small = |row: &&str| {
            separator.filled(row).all(|field| number(field).is_some_and(|value| value <= 1.0))
        };
        if rows.len() > 1
            && margin == 0
            && heads.next() == Some("")
            && counts_up(&mut heads)
            && counts_up(&mut labels)
        {
            // A data frame, saved with its row and column numbers.
            (rows, margin) = (&rows[1..], 1);
        } else if fields == 2
            && states_size(rows[0], rows.len() - 1, 2)
            && rows.len() > 2
            && rows[1..].iter().all(is_small)
            && !reader.costs
        {
            // A size header as wide as the rows, above cells that are only walls, floor and marks.
            rows = &rows[1..];
        }
        Ok(Self { text, rows, separator, margin, cols: fields - margin })
    }

    fn fields(&self, row: &'a str) -> impl Iterator<Item = &'a str> + Clone {
        self.separator.filled(row).skip(self.margin)
    }

    fn values(&self) -> Result<Vec<f64>> {
        let mut values = Vec::new();
        // Outside a file with semicolons, `1,250` alone could as well be a thousand and more.
        let (mut comma_is_decimal, mut doubtful) = (self.separator == Separator::Each(b';'), None);
        let mut has_comma = false;
        for row in self.rows {
            let before = values.len();
            for field in self.fields(row) {
                let value = number(field).or_else(|| {
                    has_comma = true;
                    match could_be_thousands(field, ',') {
                        true => doubtful = doubtful.or(Some(field)),
                        false => comma_is_decimal = true,
                    }
                    any_number(field)
                });
                memory::push(
                    &mut values,
                    value.ok_or_else(|| not_a_number(field).at(self.text, field))?,
                )?;
            }
            if values.len() - before != self.cols {
                let place = self.fields(row).nth(self.cols).unwrap_or(&row[row.trim_end().len()..]);
                return Err(uneven_row(values.len() - before, self.cols).at(self.text, place));
            }
        }
        if has_comma && comma_is_decimal {
            let mut fields = self.rows.iter().flat_map(|row| self.fields(row));
            doubtful = fields.find(|field| could_be_thousands(field, '.'));
        }
        match doubtful {
            None => Ok(values),
            Some(field) => Err(Error::invalid(format!(
                "{} could have a decimal or a thousands mark; save the numbers with decimal points \
                 and no thousands marks",
                quoted(field)
            ))
            .at(self.text, field)),
        }
    }
}

fn could_be_thousands(field: &str, mark: char) -> bool {
    field.trim_start_matches('-').split_once(mark).is_some_and(|(whole, rest)| {
        (1..=3).contains(&whole.len()) && !whole.starts_with('0') && rest.len() == 3
    })
}

fn not_a_number(field: &str) -> Error {
    Error::invalid(match field {
        "" => "this cell is empty; give every cell a number".to_owned(),
        _ => format!(
            "{} is not a number that can be read; correct it, or give --format text for a character grid",
            quoted(field)
        ),
    })
}
