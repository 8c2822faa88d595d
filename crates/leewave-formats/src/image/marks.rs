//! Coloured marks in a picture.

use leewave::Cell;

use crate::error::Result;
use crate::memory;
use crate::pixels::{Pixels, over_white};
use crate::terrain::Terrain;

/// The least gap between the strongest and the weakest channel of a vivid colour.
pub(super) const VIVID: u8 = 96;
/// How far a mark's channels may stray once they are stretched to the full range. This lets in the
/// rim of a smoothed or compressed mark, which keeps the hue.
const SAME_HUE: u32 = 48;
/// How far its strongest channel may stray, which keeps out dark walls of the same hue.
const SAME_STRENGTH: u8 = 80;

/// The gap between the strongest and the weakest channel.
pub(super) fn chroma([red, green, blue]: [u8; 3]) -> u8 {
    red.max(green).max(blue) - red.min(green).min(blue)
}

/// The channels of a colour that is no grey, stretched to the full range.
pub(super) fn hue(colour @ [red, green, blue]: [u8; 3]) -> [u32; 3] {
    let weakest = red.min(green).min(blue);
    colour.map(|value| u32::from(value - weakest) * 255 / u32::from(chroma(colour)))
}

/// A vivid colour.
#[derive(Clone, Copy)]
struct Tint {
    hue: [u32; 3],
    strength: u8,
}

impl Tint {
    fn at(pixels: &Pixels<'_>, cell: Cell) -> Option<Self> {
        let colour @ [red, green, blue] = over_white(pixels.pixel(cell));
        let strength = red.max(green).max(blue);
        (chroma(colour) >= VIVID).then(|| Self { hue: hue(colour), strength })
    }

    fn is_like(self, other: Self) -> bool {
        self.strength.abs_diff(other.strength) <= SAME_STRENGTH
            && self.hue.into_iter().zip(other.hue).all(|(a, b)| a.abs_diff(b) <= SAME_HUE)
    }
}

/// Opens the patch of one vivid colour under each end that is a wall.
pub(super) fn clear(pixels: &Pixels<'_>, walls: &mut Terrain, ends: &[Cell]) -> Result<()> {
    let is_on_map = |cell: &Cell| cell.row < pixels.rows && cell.col < pixels.cols;
    for &end in ends.iter().filter(|end| is_on_map(end)) {
        let Some(tint) = Tint::at(pixels, end).filter(|_| walls.is_wall(end)) else { continue };
        walls.set_wall(end, false);
        let mut pending = vec![end];
        while let Some(Cell { row, col }) = pending.pop() {
            let around = [
                (row.wrapping_sub(1), col),
                (row + 1, col),
                (row, col.wrapping_sub(1)),
                (row, col + 1),
            ];
            for next in around.map(|(row, col)| Cell::new(row, col)).into_iter().filter(is_on_map) {
                if walls.is_wall(next)
                    && Tint::at(pixels, next).is_some_and(|other| tint.is_like(other))
                {
                    walls.set_wall(next, false);
                    memory::push(&mut pending, next)?;
                }
            }
        }
    }
    Ok(())
}

pub(super) const COLOURS: [&str; 3] = ["red", "green", "blue"];

/// Which of [`COLOURS`] a pixel has, if one channel stands clearly above both others.
fn colour_of(pixel: [u8; 4]) -> Option<usize> {
    const LEAD: u8 = 64;
    let rgb = over_white(pixel);
    (0..3).find(|&channel| {
        let (value, others) = (rgb[channel], [rgb[(channel + 1) % 3], rgb[(channel + 2) % 3]]);
        // Orange leads by enough too, but is no red.
        let is_orange = channel == 0 && rgb[1].saturating_sub(rgb[2]) > value / 2;
        others.iter().all(|&other| value.saturating_sub(other) >= LEAD) && !is_orange
    })
}

/// The pixels of each of [`COLOURS`], in order.
pub(super) fn coloured(pixels: &Pixels<'_>) -> Result<[Vec<Cell>; 3]> {
    let mut found = [const { Vec::new() }; 3];
    let is_grey = !pixels.may_hold(|pixel| colour_of(pixel).is_some());
    for (at, pixel) in pixels.pixels().enumerate().take_while(|_| !is_grey) {
        if let Some(colour) = colour_of(pixel) {
            memory::push(&mut found[colour], Cell::new(at / pixels.cols, at % pixels.cols))?;
        }
    }
    Ok(found)
}

/// Whether nearly all of these sorted cells hang together. Compression leaves a few strays.
pub(super) fn is_one_patch(cells: &[Cell]) -> Result<bool> {
    let mut seen: Vec<bool> = memory::zeroed(cells.len())?;
    let (mut pending, mut count) =
        (Vec::from_iter((!cells.is_empty()).then_some(cells.len() / 2)), 0);
    while let Some(at) = pending.pop() {
        if std::mem::replace(&mut seen[at], true) {
            continue;
        }
        count += 1;
        let Cell { row, col } = cells[at];
        for row in row.saturating_sub(1)..=row + 1 {
            let first = cells.partition_point(|&cell| cell < Cell::new(row, col.saturating_sub(1)));
            let beside =
                (first..cells.len()).take_while(|&at| cells[at] <= Cell::new(row, col + 1));
            beside.filter(|&at| !seen[at]).try_for_each(|at| memory::push(&mut pending, at))?;
        }
    }
    Ok(count > 0 && count * 10 > cells.len() * 9)
}
