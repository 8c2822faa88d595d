//! Coloured marks under the ends of a path.

use leewave::Cell;

use super::raster::{Raster, over_white};
use crate::error::Result;
use crate::walls::Walls;
use crate::{Note, memory};

/// The least gap between the strongest and the weakest channel of a vivid colour.
const VIVID: u8 = 96;
/// How far a mark's channels may stray once they are stretched to the full range. This lets in the
/// rim of a smoothed or compressed mark, which keeps the hue.
const SAME_HUE: u32 = 48;
/// How far its strongest channel may stray, which keeps out dark walls of the same hue.
const SAME_STRENGTH: u8 = 80;

/// A vivid colour.
#[derive(Clone, Copy)]
struct Tint {
    hue: [u32; 3],
    strength: u8,
}

impl Tint {
    fn at(raster: &Raster<'_>, cell: Cell) -> Option<Self> {
        let colour @ [red, green, blue] = over_white(raster.pixel(cell));
        let (weakest, strength) = (red.min(green).min(blue), red.max(green).max(blue));
        let stretch = |value: u8| u32::from(value - weakest) * 255 / u32::from(strength - weakest);
        (strength - weakest >= VIVID).then(|| Self { hue: colour.map(stretch), strength })
    }

    fn is_like(self, other: Self) -> bool {
        self.strength.abs_diff(other.strength) <= SAME_STRENGTH
            && self.hue.into_iter().zip(other.hue).all(|(a, b)| a.abs_diff(b) <= SAME_HUE)
    }
}

/// Opens the patch of one vivid colour under each end that is a wall.
pub(super) fn clear(raster: &Raster<'_>, walls: &mut Walls, ends: &[Cell]) -> Result<Vec<Note>> {
    let is_on_map = |cell: &Cell| cell.row < raster.rows && cell.col < raster.cols;
    let mut notes = Vec::new();
    for &end in ends.iter().filter(|end| is_on_map(end)) {
        let Some(tint) = Tint::at(raster, end).filter(|_| walls.get(end)) else { continue };
        walls.flip(end);
        let (mut pending, mut count) = (vec![end], 0_usize);
        while let Some(Cell { row, col }) = pending.pop() {
            count += 1;
            let around = [
                (row.wrapping_sub(1), col),
                (row + 1, col),
                (row, col.wrapping_sub(1)),
                (row, col + 1),
            ];
            for next in around.map(|(row, col)| Cell::new(row, col)).into_iter().filter(is_on_map) {
                if walls.get(next)
                    && Tint::at(raster, next).is_some_and(|other| tint.is_like(other))
                {
                    walls.flip(next);
                    memory::push(&mut pending, next)?;
                }
            }
        }
        let plural = if count == 1 { "" } else { "s" };
        notes.push(Note::new(format!(
            "the coloured patch of {count} pixel{plural} at {end} was read as a mark, so as floor"
        )));
    }
    Ok(notes)
}
