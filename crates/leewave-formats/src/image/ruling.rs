//! Light lines that are ruled across a picture, and cut slits into its walls.
//!
//! A line shows as a few rows, or columns, with far fewer walls than those on both sides. A narrow
//! corridor does too, but a line goes on across the floor in a colour of its own.

use std::ops::Range;

use leewave::{Cell, say};

use super::doubt::Doubt;
use crate::advice::Advice;
use crate::error::{Result, setting};
use crate::memory;
use crate::pixels::{Pixels, over_white};
use crate::terrain::Terrain;

/// What `--wall` and `--free` call the slits.
pub(crate) const NAMES: [&str; 1] = ["lines"];

/// Some rows, or columns.
#[derive(Clone)]
struct Line {
    across: Range<usize>,
    /// The rows on either side. At the picture's edge, the inner one stands for both.
    sides: [usize; 2],
    /// Whether next to no wall crosses it.
    is_clear: bool,
}

/// The lines that run along the rows, and those along the columns.
type Lines = [Vec<Line>; 2];

fn cell(axis: usize, across: usize, along: usize) -> Cell {
    if axis == 0 { Cell::new(across, along) } else { Cell::new(along, across) }
}

/// Closes the slits. Lines in the floor's own colour may as well be alleys between blocks, so they
/// are a doubt, unless the user has said that they `are_walls`.
pub(super) fn seal(
    pixels: &Pixels<'_>,
    walls: &mut Terrain,
    are_walls: bool,
) -> Result<Option<Doubt>> {
    // With two colours, lines show only between tiles that are much wider than they are.
    let (tile, is_bilevel) = (tile_side(walls).filter(|&side| side >= 4), pixels.is_bilevel());
    if tile.is_none() && is_bilevel {
        return Ok(None);
    }
    let thickest = 4 + pixels.rows.min(pixels.cols) / 200;
    let mut counts: Vec<usize> = memory::zeroed(pixels.rows)?;
    counts.iter_mut().enumerate().for_each(|(row, count)| *count = walls.count_in(row));
    let rows = valleys(&counts, thickest)?;
    if is_bilevel && !rows.iter().any(|line| line.is_clear) {
        return Ok(None);
    }
    let lines = [rows, valleys(&walls.column_counts()?, thickest)?];
    if let Some(drawn) = drawn(pixels, walls, &lines)? {
        close_slits(walls, &drawn, [pixels.cols, pixels.rows]);
    } else if tile.is_some_and(|side| is_tiling(walls, &lines, side)) {
        if !are_walls {
            return Ok(Some(Doubt::new(
                say![
                    "the walls are tiles with thin light lines between them; give ",
                    setting("wall").with("lines"),
                    " if those are only ruled, or ",
                    setting("free").with("lines"),
                    " if they are alleys"
                ],
                ["wall", "free"].map(|flag| Advice::flag(flag, NAMES[0])),
            )));
        }
        close_slits(walls, &lines, [pixels.cols, pixels.rows]);
    }
    Ok(None)
}

/// The thin stretches where the count of walls is under half of that on both sides.
fn valleys(counts: &[usize], thickest: usize) -> Result<Vec<Line>> {
    let exceeds = |high: usize, low: usize| counts[high] > 2 * counts[low] + 1;
    let (mut lines, mut start) = (Vec::new(), 0);
    while start < counts.len() {
        let is_step = |&at: &usize| exceeds(at, at - 1) || exceeds(at - 1, at);
        let end = (start + 1..counts.len()).find(is_step).unwrap_or(counts.len());
        let (before, after) = (start.checked_sub(1), Some(end).filter(|&end| end < counts.len()));
        if let (Some(first), Some(second)) = (before.or(after), after.or(before))
            && end - start <= thickest
            && before.is_none_or(|at| exceeds(at, start))
            && after.is_none_or(|at| exceeds(at, end - 1))
        {
            let is_clear = counts[start.midpoint(end)] <= counts[first].min(counts[second]) / 8;
            memory::push(
                &mut lines,
                Line { across: start..end, sides: [first, second], is_clear },
            )?;
        }
        start = end;
    }
    Ok(lines)
}

/// The lines that no wall crosses and that show on the floor, if there are several.
fn drawn(pixels: &Pixels<'_>, walls: &Terrain, lines: &Lines) -> Result<Option<Lines>> {
    const VISIBLE: u8 = 10;
    let (mut found, mut seen) = (Lines::default(), 0);
    for (axis, length) in [pixels.cols, pixels.rows].into_iter().enumerate() {
        let mut is_crossing: Vec<bool> = memory::zeroed(length)?;
        lines[1 - axis].iter().for_each(|line| is_crossing[line.across.clone()].fill(true));
        for line in &lines[axis] {
            let (mut walled, mut cut, mut open, mut tinted) = (0, 0, 0, 0);
            let middle = line.across.start.midpoint(line.across.end);
            for along in (0..length).filter(|&along| !is_crossing[along]) {
                let [ours, first, second] =
                    [middle, line.sides[0], line.sides[1]].map(|across| cell(axis, across, along));
                let differs = |side| {
                    let [ours, theirs] = [ours, side].map(|cell| over_white(pixels.pixel(cell)));
                    (0..3).any(|at| ours[at].abs_diff(theirs[at]) >= VISIBLE)
                };
                match (walls.is_wall(first), walls.is_wall(second)) {
                    (true, true) => {
                        (walled, cut) = (walled + 1, cut + usize::from(!walls.is_wall(ours)));
                    }
                    (false, false) => {
                        let shows = !walls.is_wall(ours) && differs(first) && differs(second);
                        (open, tinted) = (open + 1, tinted + usize::from(shows));
                    }
                    _ => {}
                }
            }
            let shows = tinted * 2 > open;
            if cut * 2 >= walled && (shows || line.is_clear) {
                seen += usize::from(shows && open * 8 >= length.min(64));
                memory::push(&mut found[axis], line.clone())?;
            }
        }
    }
    Ok((seen >= 2).then_some(found))
}

/// The walls along a row or column.
fn runs(walls: &Terrain, axis: usize, across: usize) -> impl Iterator<Item = Range<usize>> {
    let length = [walls.bounds().cols.end, walls.bounds().rows.end][axis];
    let (is_wall, mut end) = (move |along| walls.is_wall(cell(axis, across, along)), 0);
    std::iter::from_fn(move || {
        let start = (end..length).find(|&along| is_wall(along))?;
        end = (start..length).find(|&along| !is_wall(along)).unwrap_or(length);
        Some(start..end)
    })
}

/// The side of the first wall, if that is a square.
fn tile_side(walls: &Terrain) -> Option<usize> {
    let top = walls.bounds().rows.find(|&row| walls.count_in(row) > 0)?;
    let cols = runs(walls, 0, top).next()?;
    let rows = runs(walls, 1, cols.start.midpoint(cols.end)).next()?;
    (rows.len().abs_diff(cols.len()) <= 1).then_some(cols.len())
}

/// Whether thin lines part square tiles of this side, and some places hold no tile.
fn is_tiling(walls: &Terrain, lines: &Lines, side: usize) -> bool {
    let all = || {
        let each = |axis: usize| lines[axis].iter().map(move |line| (axis, line));
        each(0).chain(each(1)).filter(|(_, line)| line.sides[0] != line.sides[1])
    };
    let beside = |(axis, line): (usize, &Line)| line.sides.map(|across| runs(walls, axis, across));
    all().count() >= 2
        && all().all(|(_, line)| line.is_clear && line.across.len() * 4 <= side)
        && all().flat_map(beside).flatten().all(|run| run.len().abs_diff(side) <= 1)
        && all().map(beside).any(|[first, second]| first.ne(second))
}

fn close_slits(walls: &mut Terrain, lines: &Lines, lengths: [usize; 2]) {
    for (axis, length) in lengths.into_iter().enumerate() {
        for line in &lines[axis] {
            let is_wall = |side: usize, along| walls.is_wall(cell(axis, line.sides[side], along));
            let is_straight = |along| is_wall(0, along) && is_wall(1, along);
            // A thin wall that slants comes out further along.
            let reach = line.across.len() + 1;
            let is_cut = |&along: &usize| {
                let near = along.saturating_sub(reach)..(along + reach + 1).min(length);
                let slants = |side: usize| {
                    let from = (near.start..=along).rfind(|&at| is_wall(side, at));
                    let to = (along..near.end).find(|&at| is_wall(1 - side, at));
                    from.zip(to).is_some_and(|(from, to)| to - from <= reach)
                };
                is_straight(along) || (slants(0) || slants(1)) && !near.clone().any(is_straight)
            };
            for along in Vec::from_iter((0..length).filter(is_cut)) {
                line.across.clone().for_each(|at| walls.set_wall(cell(axis, at, along), true));
            }
        }
    }
    // Walls that touch at a corner do so where two lines cross.
    for (level, upright) in lines[0].iter().flat_map(|a| lines[1].iter().map(move |b| (a, b))) {
        let is_wall =
            |row: usize, col| walls.is_wall(Cell::new(level.sides[row], upright.sides[col]));
        if is_wall(0, 0) && is_wall(1, 1) || is_wall(0, 1) && is_wall(1, 0) {
            for row in level.across.clone() {
                upright.across.clone().for_each(|col| walls.set_wall(Cell::new(row, col), true));
            }
        }
    }
}
