//! ESRI ASCII grids: a header of keys and numbers, then one number a cell from the north.

use std::collections::HashMap;
use std::io::{self, Write};

use leewave::Cell;

use crate::error::{Error, Result, quoted, refuse};
use crate::format::Format;
use crate::legend::Numbers;
use crate::map::Map;
use crate::metadata::Metadata;
use crate::number::{self, brief};
use crate::projection::Projection;
use crate::samples::{Kind, Sample};
use crate::settings::Settings;
use crate::source::Neighbours;
use crate::world::{Frame, World};
use crate::{decode, memory, no_data};

const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "xllcenter",
    "yllcorner",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];
/// What stands for no data where the header names nothing.
const USUAL_NO_DATA: f64 = -9999.0;
/// One that only a float64 holds.
const WIDE_NO_DATA: f64 = -1.7e308;
/// A float32 holds every whole number up to this.
const EXACT: f64 = (1 << 24) as f64;

pub(crate) fn read(text: &str, settings: &Settings, neighbours: &mut Neighbours) -> Result<Map> {
    let value_of = |word: &str| {
        number::parse_any(word).ok_or_else(|| {
            let message = format!("{} is not a number; correct it", quoted(word));
            decode::check(text, word)
                .err()
                .unwrap_or_else(|| Error::invalid(message).at(text, word))
        })
    };
    let mut words = text.split_whitespace().peekable();
    let mut header = HashMap::new();
    while let Some(word) = words.next_if(|word| number::parse_any(word).is_none()) {
        let Some(key) = KEYS.into_iter().find(|key| word.eq_ignore_ascii_case(key)) else {
            let message = format!("{} is no key of an ESRI grid; remove it", quoted(word));
            return Err(Error::invalid(message).at(text, word));
        };
        if header.insert(key, value_of(words.next().unwrap_or(word))?).is_some() {
            return Err(Error::invalid(format!("{key} is given twice; keep one")).at(text, word));
        }
    }
    let size = |key| match header.get(key) {
        Some(&size) if size >= 0.0 && size.fract() == 0.0 => Ok(size as usize),
        _ => refuse!("the header needs {key} as a whole number; correct it"),
    };
    let (rows, cols) = (size("nrows")?, size("ncols")?);
    let cells = settings.check_size(rows, cols)?;

    // The list grows with what is there, so a header that lies costs nothing.
    let mut values = Vec::new();
    for word in words.clone().take(cells) {
        memory::push(&mut values, value_of(word)?)?;
    }
    let surplus = words.clone().nth(cells);
    if values.len() < cells || surplus.is_some() {
        let (found, cure) = match surplus {
            Some(_) => ("more".to_owned(), "correct ncols and nrows"),
            None => (values.len().to_string(), "is the file cut off?"),
        };
        let message =
            format!("a grid of {rows}x{cols} needs {cells} numbers, but {found} follow; {cure}");
        return Err(
            Error::invalid(message).at(text, surplus.unwrap_or(&text[text.trim_end().len()..]))
        );
    }

    let stated = header.get("nodata_value").copied().unwrap_or(USUAL_NO_DATA);
    let sample = sample_of(stated, &values);
    no_data::blank(&mut values, stated, sample);

    let row = |row: usize, out: &mut [f64]| out.copy_from_slice(&values[row * cols..][..cols]);
    let locate = |error: Error, cell: Cell| {
        error.at(text, words.clone().nth(cell.row * cols + cell.col).unwrap_or(text))
    };
    let no_data = Some(f64::NAN);
    let numbers =
        Numbers { no_data, locate: &locate, ..Numbers::new(Format::Esri, rows, cols, &row) };
    let mut map = numbers.into_map(settings)?;
    if settings.keep_values {
        let side = Metadata::beside(neighbours)?;
        side.unscale(map.values.as_deref_mut());
        map.value_unit = side.unit;
    }
    map.projection = Projection::beside(neighbours)?;
    if let Some(world) = world(&header, rows, cols).transpose()? {
        map.place(world.into(), Some(world));
    }
    Ok(map)
}

/// The type that GDAL takes a grid's numbers for.
fn sample_of(no_data: f64, values: &[f64]) -> Sample {
    let is_int = |value: &f64| f64::from(*value as i32) == *value;
    let (kind, size) = match is_int(&no_data) && values.iter().all(is_int) {
        true => (Kind::Signed, 4),
        false if no_data.abs() < no_data::PAST_FLOAT32 => (Kind::Float, 4),
        false => (Kind::Float, 8),
    };
    Sample { kind, size, big_endian: false }
}

fn world(header: &HashMap<&str, f64>, rows: usize, cols: usize) -> Option<Result<World>> {
    let side = |key| header.get(key).or(header.get("cellsize")).copied();
    let (width, height) = (side("dx")?, side("dy")?);
    let corner = |corner, centre, side: f64| {
        header.get(corner).copied().or_else(|| Some(header.get(centre)? - side / 2.0))
    };
    let (x, y) =
        (corner("xllcorner", "xllcenter", width)?, corner("yllcorner", "yllcenter", height)?);
    Some(
        World::new(rows, cols, width, [x, y, 0.0])
            .and_then(|world| world.with_resolution_y(height)),
    )
}

pub(crate) fn write(out: &mut dyn Write, frame: &Frame, values: &[f64]) -> io::Result<()> {
    let (rows, cols) = (frame.rows, frame.cols);
    if frame.world.map_or(frame.skewed.is_some(), |world| world.yaw != 0.0) {
        return Err(io::Error::other(
            "an ESRI grid cannot hold a turned or sheared frame; write a .tif",
        ));
    }
    let ((x, y), width, height) = (frame.world).map_or(((0.0, 0.0), 1.0, 1.0), |world| {
        (world.origin, world.resolution, world.resolution_y)
    });
    writeln!(out, "ncols {cols}\nnrows {rows}\nxllcorner {x}\nyllcorner {y}")?;
    match (width / height - 1.0).abs() < 1e-9 {
        true => writeln!(out, "cellsize {width}")?,
        false => writeln!(out, "dx {width}\ndy {height}")?,
    }
    // GDAL reads 32 bits a cell, which wraps or rounds large numbers, unless no data needs more.
    let is_plain =
        |value: &f64| !value.is_finite() || (USUAL_NO_DATA + 1.0..=EXACT).contains(value);
    let no_data = if values.iter().all(is_plain) { USUAL_NO_DATA } else { WIDE_NO_DATA };
    writeln!(out, "NODATA_value {}", brief(no_data))?;
    let south_up = frame.world.is_some_and(|world| world.south_up);
    let from_north = (0..rows).map(|row| if south_up { rows - 1 - row } else { row });
    from_north.flat_map(|row| &values[row * cols..][..cols]).enumerate().try_for_each(
        |(at, &value)| {
            let value = if value.is_finite() { value } else { no_data };
            write!(out, "{}{}", brief(value), if (at + 1) % cols == 0 { '\n' } else { ' ' })
        },
    )
}
