//! MovingAI `.map` files: a header, then one character a cell.

use crate::error::{Error, Result, quoted, refuse};
use crate::legend::{Meaning, Symbols};
use crate::{Format, Map, Reader, memory, text};

fn usual(symbol: char) -> Meaning {
    match symbol.to_ascii_uppercase() {
        '.' | 'G' | 'S' => Meaning::Floor(1),
        '@' | 'O' | 'T' | 'W' => Meaning::Wall,
        _ => Meaning::Unknown,
    }
}

pub(crate) fn read(text: &str, reader: &Reader) -> Result<Map> {
    let mut lines = text::lines(text).map(str::trim_end).filter(|line| !line.is_empty());
    let (mut height, mut width) = (None, None);
    let ended = lines.by_ref().find_map(|line| {
        let (key, value) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        match key.to_ascii_lowercase().as_str() {
            "height" => height = Some(value.trim()),
            "width" => width = Some(value.trim()),
            "map" if value.is_empty() => return Some(()),
            _ => {}
        }
        None
    });
    let (Some(()), Some(height), Some(width)) = (ended, height, width) else {
        refuse!(
            "the header is incomplete; it needs the lines 'height ROWS', 'width COLS' and 'map'"
        );
    };
    let size = |value: &str| {
        text::size(value).ok_or_else(|| {
            let message = format!("{} is no size; give a whole number", quoted(value));
            Error::invalid(message).at(text, value)
        })
    };
    let (row_count, cols) = (size(height)?, size(width)?);
    reader.check_size(row_count, cols).map_err(|error| error.at(text, height))?;

    let mut rows = Vec::new();
    for line in lines {
        if rows.len() == row_count {
            let message =
                format!("this row is past the header's height of {row_count}; correct one of them");
            return Err(Error::invalid(message).at(text, line));
        }
        text::check_width(text, line, cols)?;
        memory::push(&mut rows, line)?;
    }
    if rows.len() < row_count {
        let message = format!(
            "the header says {row_count} rows, but the file ends after {}; is it cut off?",
            rows.len()
        );
        return Err(Error::invalid(message).at_byte(text, text.trim_end().len()));
    }
    Symbols::new(reader, usual).read(Format::MovingAi, text, &rows, cols)
}
