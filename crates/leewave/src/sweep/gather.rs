//! Reads a finished sheet out in row order.

use super::lane::{Lane, Line, SIDE};
use super::sheet::{PITCH, Sheet, Tile};
use crate::error::Result;
use crate::grid::BitGrid;
use crate::{Cell, memory};

/// Every cell's value as `convert` gives it, row by row.
#[inline(always)]
pub(super) fn all<L: Lane, T: Copy>(
    sheet: &Sheet<L>,
    floor: &BitGrid,
    convert: impl Fn(L) -> T,
) -> Result<Vec<T>> {
    let (rows, cols) = (floor.rows(), floor.cols());
    let mut values = memory::with_capacity(rows * cols + SIDE)?;
    let mut band: Vec<Option<&Tile<L>>> = memory::with_capacity(sheet.across)?;
    let unreached = [convert(L::UNREACHED); SIDE];
    for row in 0..rows {
        if row % PITCH == 0 {
            band.clear();
            band.extend((0..sheet.across).map(|col| sheet.get(Cell::new(row / PITCH, col))));
        }
        for tile in &band {
            let mut line: Line<T> = unreached;
            if let Some(tile) = tile {
                for (value, &lane) in line.iter_mut().zip(&tile.totals.0[row % PITCH]) {
                    *value = convert(lane);
                }
            }
            // Whole vectors are quicker to write than fifteen lanes.
            values.extend_from_slice(&line);
            values.pop();
        }
        values.truncate((row + 1) * cols);
    }
    Ok(values)
}

/// Visits each reached cell with its value, row by row, in time that follows the tiles touched.
pub(super) fn reached<L: Lane>(
    sheet: &Sheet<L>,
    mut visit: impl FnMut(Cell, f64) -> Result<()>,
) -> Result<()> {
    let mut tiles = memory::collect(sheet.tiles.iter())?;
    tiles.sort_unstable_by_key(|tile| tile.place);
    for band in tiles.chunk_by(|a, b| a.place.row == b.place.row) {
        for row in 0..PITCH {
            for tile in band {
                let origin = tile.origin();
                for (col, &value) in tile.totals.0[row][..PITCH].iter().enumerate() {
                    if value != L::UNREACHED {
                        visit(Cell::new(origin.row + row, origin.col + col), value.into())?;
                    }
                }
            }
        }
    }
    Ok(())
}
