//! Character grids.

use leewave::Cell;

use super::separated;
use super::shape::Shape;
use crate::error::Result;
use crate::legend::{Meaning, Numbers, Symbols};
use crate::{Format, Map, Reader};

const DRAWING_WALLS: [char; 3] = ['+', '-', '|'];

pub(super) fn usual(symbol: char) -> Meaning {
    match symbol {
        '#' | '█' => Meaning::Wall,
        '.' | ' ' | '\u{a0}' => Meaning::Floor(1),
        'S' | 's' => Meaning::Start,
        'E' | 'e' => Meaning::Goal,
        _ => Meaning::Unknown,
    }
}

fn in_drawing(symbol: char) -> Meaning {
    if DRAWING_WALLS.contains(&symbol) { Meaning::Wall } else { usual(symbol) }
}

/// One stray `-`, or a rule under a title, does not make a drawing.
fn is_drawing(text: &str) -> bool {
    let draws_with = |wall: char| {
        let is_drawn =
            |line: &str| line.chars().all(|symbol| in_drawing(symbol) != Meaning::Unknown);
        text.contains(wall) && text.lines().any(|line| line.contains(wall) && is_drawn(line))
    };
    DRAWING_WALLS.into_iter().filter(|&wall| draws_with(wall)).count() >= 2
}

pub(crate) fn read(text: &str, reader: &Reader) -> Result<Map> {
    match separated::join(text, reader)? {
        None => read_joined(text, reader),
        Some(joined) => {
            let mut map =
                read_joined(&joined.text, reader).map_err(|error| joined.locate(error))?;
            map.notes.extend(joined.note());
            Ok(map)
        }
    }
}

fn read_joined(text: &str, reader: &Reader) -> Result<Map> {
    let symbols = Symbols::new(reader, if is_drawing(text) { in_drawing } else { usual });
    let Shape { rows, cols, notes, only_digits } = Shape::of(text, &symbols)?;
    let mut map = if only_digits {
        reader.check_size(rows.len(), cols)?;
        let value = |cell: Cell| f64::from(rows[cell.row].as_bytes()[cell.col] - b'0');
        Numbers { format: Format::Matrix, rows: rows.len(), cols, value }
            .into_map(reader, |error, cell| error.at(text, &rows[cell.row][cell.col..]))?
    } else {
        symbols.read(Format::Text, text, &rows, cols)?
    };
    map.notes.splice(..0, notes);
    Ok(map)
}
