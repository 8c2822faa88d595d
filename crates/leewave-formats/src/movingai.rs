//! MovingAI `.map` files: a header, then one character a cell.

use leewave::Cell;

use crate::error::{Error, Result, quoted, refuse};
use crate::format::Format;
use crate::legend::{Meaning, Symbols};
use crate::map::Map;
use crate::settings::Settings;
use crate::terrain::Terrain;
use crate::{lines, memory, number};

fn usual(symbol: char) -> Meaning {
    match symbol.to_ascii_uppercase() {
        // Warehouse maps draw their stations as E and S.
        '.' | 'G' | 'S' | 'E' => Meaning::Floor(1.0),
        '@' | 'O' => Meaning::Wall,
        'T' | 'W' => Meaning::Obstacle,
        _ => Meaning::Unknown,
    }
}

pub(crate) fn read(text: &str, settings: &Settings) -> Result<Map> {
    let mut rest = lines::of(text).map(str::trim_end).filter(|line| !line.is_empty());
    let (mut height, mut width, mut kind) = (None, None, "");
    let ended = rest.by_ref().find_map(|line| {
        let (key, value) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        match key.to_ascii_lowercase().as_str() {
            "type" => kind = value.trim(),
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
    if kind == "octile-corner" {
        let message =
            "a map of this type holds heights at corners and is not read; give an octile one";
        return Err(Error::invalid(message).at(text, kind));
    }
    let size = |value: &str| {
        number::size(value).ok_or_else(|| {
            let message = format!("{} is no size; give a whole number", quoted(value));
            Error::invalid(message).at(text, value)
        })
    };
    let (row_count, cols) = (size(height)?, size(width)?);
    settings.check_size(row_count, cols).map_err(|error| error.at(text, height))?;

    let mut rows = Vec::new();
    for line in rest {
        if rows.len() == row_count {
            let message =
                format!("this row is past the header's height of {row_count}; correct one of them");
            return Err(Error::invalid(message).at(text, line));
        }
        lines::check_width(text, line, cols)?;
        memory::push(&mut rows, line)?;
    }
    if rows.len() < row_count {
        let message = format!(
            "the header says {row_count} rows, but the file ends after {}; is it cut off?",
            rows.len()
        );
        return Err(Error::invalid(message).at_byte(text, text.trim_end().len()));
    }
    let locate =
        |error: Error, cell: Cell| error.at(text, lines::from_col(rows[cell.row], cell.col));
    let (format, rows) = (Format::MovingAi, &rows);
    let mut map = Symbols::new(format, rows, cols, usual, &[], &locate, settings).into_map()?;
    if !settings.explains_values() && rows.iter().any(|line| line.contains('W')) {
        let mut water = Terrain::new(row_count, cols)?;
        for (row, line) in rows.iter().enumerate().filter(|(_, line)| line.is_ascii()) {
            water.set_row(row, line.as_bytes(), |&symbol| symbol != b'W');
        }
        map.water = Some(water.into_grid(false)?);
    }
    Ok(map)
}
