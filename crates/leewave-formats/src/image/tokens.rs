//! Dark patches of another colour than the walls, such as a piece or a line drawn in a corridor.

use leewave::{Cell, say};

use super::doubt::Doubt;
use super::marks::{VIVID, chroma, hue};
use super::region::Region;
use crate::advice::Advice;
use crate::error::{Result, setting};
use crate::map::Map;
use crate::pixels::{Pixels, over_white};
use crate::terrain::Terrain;

/// What `--wall` and `--free` call them.
pub(crate) const NAMES: [&str; 2] = ["colour", "color"];

/// The pixels among `walls` whose colour is vivid, and not that of most walls.
pub(super) fn find(pixels: &Pixels<'_>, walls: &Terrain) -> Result<Region> {
    const OTHER_HUE: u32 = 96;
    let mut tokens = Region::default();
    if !pixels.may_hold(|pixel| chroma(over_white(pixel)) >= VIVID) || pixels.is_bilevel() {
        return Ok(tokens);
    }
    let dark = Region::of_walls(walls)?;
    let colours = || dark.cells().map(|cell| (cell, over_white(pixels.pixel(cell))));
    // Each hue, with its channels rounded to four levels, keeps a count and an example.
    let (mut hues, mut greys, mut has_vivid) = ([(0_usize, [0; 3]); 64], 0, false);
    for (_, colour) in colours() {
        if chroma(colour) < VIVID / 2 {
            greys += 1;
        } else {
            has_vivid |= chroma(colour) >= VIVID;
            let bin = hue(colour).iter().fold(0, |bin, channel| bin * 4 + *channel as usize / 64);
            hues[bin] = (hues[bin].0 + 1, hue(colour));
        }
    }
    // Thin black walls are walls even beside a larger area of paint.
    let of_walls = hues.iter().max().map(|(_, hue)| hue).filter(|_| greys * 5 < dark.area());
    let differs = |hue: [u32; 3]| {
        of_walls.is_none_or(|usual| (0..3).any(|at| usual[at].abs_diff(hue[at]) > OTHER_HUE))
    };
    for (Cell { row, col }, colour) in colours().take_while(|_| has_vivid) {
        if chroma(colour) >= VIVID && differs(hue(colour)) {
            tokens.push(row, col..col + 1)?;
        }
    }
    let is_motley = of_walls.is_some() && tokens.area() * 3 > dark.area();
    Ok(if is_motley { Region::default() } else { tokens })
}

/// The doubt about the patches that floor reaches, and that are no marks.
pub(super) fn doubt(tokens: &Region, map: &Map) -> Result<Option<Doubt>> {
    let is_beside_floor = |Cell { row, col }| {
        let around = [
            (row.wrapping_sub(1), col),
            (row + 1, col),
            (row, col.wrapping_sub(1)),
            (row, col + 1),
        ];
        around.into_iter().any(|(row, col)| map.grid.is_free(Cell::new(row, col)))
    };
    let mut patches = tokens.parts(true)?;
    patches.retain(|patch| {
        !patch.cells().any(|cell| map.grid.is_free(cell)) && patch.cells().any(is_beside_floor)
    });
    let largest = patches.iter().max_by_key(|patch| patch.area());
    let Some(place) = largest.and_then(|patch| patch.cells().next()) else { return Ok(None) };
    let message = say![
        "the patch of colour at {place} is dark enough for a wall, ",
        "but may be a token on the floor; give ",
        setting("free").with("colour"),
        " or ",
        setting("wall").with("colour")
    ];
    let advice = ["free", "wall"].map(|flag| Advice::flag(flag, NAMES[0]));
    Ok(Some(Doubt::new(message, advice).opening(Region::join(&patches)?)))
}
