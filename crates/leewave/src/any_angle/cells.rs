//! Rasterises lines and polylines.

use crate::error::Result;
use crate::grid::derived::visibility::Point;
use crate::util::bits::BitGrid;
use crate::util::memory;
use crate::{Cell, Path};

/// The cells that a line enters, in order, each with the share of the line that lies in it. Along
/// the sides of cells, it gives those below or to the right.
pub(crate) fn crossed(from: Point, to: Point) -> impl Iterator<Item = (Cell, f64)> {
    let offset = to - from;
    // Grid traversal in integer time: a half cell down takes `across`, and one sideways `down`.
    let [down, across] = [offset.y, offset.x].map(|span| i64::from(span.abs().max(1)));
    let (end, share) = (down * across, 1.0 / (down * across) as f64);
    let mut next_row = i64::from(2 - (from.y & 1)) * across;
    let mut next_col = i64::from(2 - (from.x & 1)) * down;
    let (mut cell, mut now) = (from.cell_toward(offset), 0);
    std::iter::from_fn(move || {
        let leaves = next_row.min(next_col).min(end);
        let item = (now < end).then_some((cell, (leaves - now) as f64 * share));
        let (new_row, new_col) = (i64::from(leaves == next_row), i64::from(leaves == next_col));
        cell.row = cell.row.wrapping_add_signed(new_row as isize * offset.y.signum() as isize);
        cell.col = cell.col.wrapping_add_signed(new_col as isize * offset.x.signum() as isize);
        next_row += new_row * 2 * across;
        next_col += new_col * 2 * down;
        now = leaves;
        item
    })
}

/// The path of a polyline. Its cells are free, and each shares a side with the one before, except
/// where the polyline is made of moves that slip between walls or escape from them.
pub(super) fn path_along(free: &BitGrid, points: &[Point], cost: f64) -> Result<Path> {
    let span =
        |line: &[Point]| line[0].y.abs_diff(line[1].y) / 2 + line[0].x.abs_diff(line[1].x) / 2;
    let most = points.windows(2).map(|line| span(line) as usize + 3).sum::<usize>() + 1;
    let (mut cells, mut bends) =
        (memory::with_capacity(most)?, memory::with_capacity(points.len())?);
    let mut last = points[0].cell();
    cells.push(last);
    bends.push(last);
    for line in points.windows(2) {
        let (from, to) = (line[0], line[1]);
        let is_side = |from: i32, to: i32| usize::from(from == to && from & 1 == 0);
        let (above, left) = (is_side(from.y, to.y), is_side(from.x, to.x));
        for (mut cell, _) in crossed(from, to) {
            if above + left > 0 {
                // Along a grid line, stay on the same side for as long as it is free.
                let other = Cell::new(cell.row - above, cell.col - left);
                let was_other =
                    if above > 0 { last.row == other.row } else { last.col == other.col };
                if !free.get(cell) || was_other && free.get(other) {
                    cell = other;
                }
            }
            if cell.row != last.row && cell.col != last.col {
                let between = [Cell::new(last.row, cell.col), Cell::new(cell.row, last.col)];
                cells.extend(between.into_iter().find(|&side| free.get(side)));
            }
            if cell != last {
                cells.push(cell);
            }
            last = cell;
        }
        bends.push(last);
    }
    bends.dedup();
    let points = memory::collect(points.iter().map(|point| point.coordinates()))?;
    Ok(Path::of_lines(points, cells, bends, cost))
}
