//! Maps, boards and fields as text or arrays.
//!
//! Each function makes many small writes, so give it a buffer, as [`write_file`](crate::write_file)
//! does. Each fails only if the writing does, or if memory runs out.

use std::io::{self, Write};

use leewave::forage::Board;
use leewave::{Cell, Grid};

use crate::world::Frame;
use crate::{esri, geotiff, memory};

/// A character grid: `#` for walls, `.` for floor, `S` for starts and `E` for goals. Costs, and
/// ends that are not free cells, are left out.
pub fn grid(mut out: impl Write, grid: &Grid, starts: &[Cell], goals: &[Cell]) -> io::Result<()> {
    let mut marks: Vec<_> = starts.iter().map(|&cell| (cell, b'S')).collect();
    marks.extend(goals.iter().map(|&cell| (cell, b'E')));
    marks.retain(|&(cell, _)| grid.is_free(cell));
    marks.sort_unstable();
    let mut marks = marks.into_iter().peekable();
    let mut line = memory::zeroed(grid.cols() + 1).map_err(io::Error::other)?;
    line[grid.cols()] = b'\n';
    for row in 0..grid.rows() {
        for (col, character) in line[..grid.cols()].iter_mut().enumerate() {
            *character = if grid.is_free(Cell::new(row, col)) { b'.' } else { b'#' };
        }
        while let Some((cell, mark)) = marks.next_if(|(cell, _)| cell.row == row) {
            line[cell.col] = mark;
        }
        out.write_all(&line)?;
    }
    Ok(())
}

/// A forage board under its size: `N` for a square, otherwise `ROWS COLS`.
pub fn board(mut out: impl Write, board: &Board) -> io::Result<()> {
    let (rows, cols) = (board.rows(), board.cols());
    if rows == cols { writeln!(out, "{rows}") } else { writeln!(out, "{rows} {cols}") }?;
    for row in board.numbers().chunks(cols) {
        for (col, number) in row.iter().enumerate() {
            write!(out, "{number}{}", if col + 1 == cols { '\n' } else { ' ' })?;
        }
    }
    Ok(())
}

/// One number for each cell of `grid`, row by row, as a NumPy array of `float64`. With layers it
/// has three dimensions.
pub fn array_npy(
    mut out: impl Write,
    grid: &Grid,
    mut values: impl Iterator<Item = f64>,
) -> io::Result<()> {
    const PREAMBLE: &[u8] = b"\x93NUMPY\x01\x00";
    const HEADER_LENGTH: usize = 128 - PREAMBLE.len() - 2;
    let shape = grid.shape().dimensions().join(", ");
    let header = format!("{{'descr': '<f8', 'fortran_order': False, 'shape': ({shape}), }}");
    out.write_all(PREAMBLE)?;
    out.write_all(&(HEADER_LENGTH as u16).to_le_bytes())?;
    writeln!(out, "{header:0$}", HEADER_LENGTH - 1)?;
    values.try_for_each(|value| out.write_all(&value.to_le_bytes()))
}

/// The same as rows with commas between, and a blank line between layers.
pub fn array_csv(
    mut out: impl Write,
    grid: &Grid,
    values: impl Iterator<Item = f64>,
) -> io::Result<()> {
    let (rows, cols) = (grid.shape().layer_rows(), grid.cols());
    values.enumerate().try_for_each(|(at, value)| {
        let gap = if at > 0 && at % (rows * cols) == 0 { "\n" } else { "" };
        write!(out, "{gap}{value}{}", if (at + 1) % cols == 0 { '\n' } else { ',' })
    })
}

/// One number for each cell of a map, row by row, as an ESRI ASCII grid in the map's frame.
/// Infinity and NaN become no data. It also fails for layers and for a turned frame.
pub fn raster_asc(mut out: impl Write, frame: impl Into<Frame>, values: &[f64]) -> io::Result<()> {
    esri::write(&mut out, &checked(frame.into(), values)?, values)
}

/// The same as a compressed GeoTIFF of `float64`, with the map's coordinate system.
pub fn raster_tiff(mut out: impl Write, frame: impl Into<Frame>, values: &[f64]) -> io::Result<()> {
    geotiff::write(&mut out, &checked(frame.into(), values)?, values)
}

fn checked(frame: Frame, values: &[f64]) -> io::Result<Frame> {
    let problem = match frame.has_layers {
        true => "a raster has no layers; write a .npy",
        false if values.len() != frame.rows * frame.cols => "a raster needs one number a cell",
        false => return Ok(frame),
    };
    Err(io::Error::new(io::ErrorKind::InvalidInput, problem))
}
