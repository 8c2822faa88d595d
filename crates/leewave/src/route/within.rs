//! The `within` option: expands goals to the cells near them. Distance is counted in the walker's
//! own steps, ignoring walls. Uneven cells have their own sizes along each axis.

use std::borrow::Cow;
use std::collections::HashMap;

use crate::Cell;
use crate::cell::Bounds;
use crate::error::{Error, Result};
use crate::grid::Ground;
use crate::grid::derived::dilated;
use crate::space::{Flat, Space, Stencil, Walker};
use crate::util::bits::{BitGrid, low_bits, ones};
use crate::util::memory;
use crate::util::sort::Sort;

/// The free cells within `reach` of a goal. It may omit cells where no cheapest path from `starts`
/// can end, but is empty only if there are no such free cells at all.
pub(super) fn goals(
    one_cell: &Space,
    starts: &[Cell],
    goals: &[Cell],
    reach: usize,
) -> Result<Vec<Cell>> {
    let (free, unpriced) = (one_cell.bits(), one_cell.unpriced());
    if let Some(flat) = Flat::of(&unpriced) {
        let (cells, reach) = (free.rows() * free.cols(), reach.min(free.rows() + free.cols()));
        let area = Area { is_square: flat.has_diagonals(), reach };
        // With zero-cost moves, an inner cell can tie with the rim, so the rim is not enough.
        if goals.len().saturating_mul(8 * reach + starts.len()) <= cells
            && !one_cell.has_free_moves()
        {
            let rims = area.rims(free, starts, goals)?;
            if !rims.is_empty() {
                return Ok(rims);
            }
        }
        if goals.len().saturating_mul(reach.saturating_pow(2)) >= cells / SPREAD_BELOW {
            return area.whole(one_cell, goals);
        }
    }
    let mut cells =
        memory::collect(spread(one_cell, goals, reach, 1)?.into_iter().map(|near| near.0))?;
    cells.retain(|&cell| free.get(cell));
    Ok(cells)
}

/// The top-left cells from which a walker of `unit`×`unit` covers one of `goals`.
pub(super) fn covering(goals: &[Cell], unit: usize) -> Result<Cow<'_, [Cell]>> {
    // A separable dilation: each pass extends cells leftward without duplicates, then transposes.
    let pass = |mut cells: Vec<Cell>| {
        let (mut swapped, mut next) = (Vec::new(), Cell::default());
        cells.order();
        for cell in cells {
            let first = Cell::new(cell.row, cell.col.saturating_sub(unit - 1)).max(next);
            (first.col..=cell.col)
                .try_for_each(|col| memory::push(&mut swapped, Cell::new(col, cell.row)))?;
            next = Cell::new(cell.row, cell.col + 1);
        }
        Ok::<_, Error>(swapped)
    };
    Ok(if unit == 1 { goals.into() } else { pass(pass(memory::copy(goals)?)?)?.into() })
}

/// A BFS from the goals beats a pass over the whole map while it covers less than 1/N of it.
const SPREAD_BELOW: usize = 256;

/// Every cell, walls included, where a `unit`×`unit` walker is within reach of a centre. The result
/// is sorted, and pairs each cell with the index of the first such centre.
pub(crate) fn around(walker: &Walker, centres: &[Cell], unit: usize) -> Result<Vec<(Cell, usize)>> {
    let (space, within) = (&walker.space(), walker.options.query.within);
    match space.metric.uneven {
        Some(ground) => by_rows(space, ground, centres, Ground::widened(within), unit),
        None => spread(space, centres, walker.grid.in_cells(within) as usize, unit),
    }
}

/// `around` on uneven cells, where each row of an area is one run of columns.
fn by_rows(
    space: &Space,
    ground: &Ground,
    centres: &[Cell],
    reach: f64,
    unit: usize,
) -> Result<Vec<(Cell, usize)>> {
    let (shape, mut watch, mut cells) = (space.shape, space.watch(), Vec::new());
    let (stack, wraps, cols) = (shape.stack(), shape.wraps(), shape.cols as i64);
    let mut seen = BitGrid::new(shape.rows, shape.cols)?;
    let span = |centre: usize, axis: usize, len: usize, wraps: bool| {
        let (centre, most) =
            (centre as i64, ((reach / ground.least[axis]) as usize).min(len) as i64);
        let (first, end) = (centre - most, centre + most + 1);
        if wraps { first..end } else { first.max(0)..end.min(len as i64) }
    };
    for (centre, [layer, row, col]) in centres.iter().map(|&it| shape.voxel(it)).enumerate() {
        let own = layer as i64..layer as i64 + 1;
        let layers =
            if space.stencil.is_voxels() { span(layer, 0, stack.count, false) } else { own };
        for (to_layer, to_row) in
            layers.flat_map(|at| span(row, 1, stack.rows, wraps[0]).map(move |row| (at, row)))
        {
            watch.spend(50)?;
            let z = to_layer.abs_diff(layer as i64) as f64 * ground.least[0];
            let y = ground.between_rows(row as i64, to_row);
            let left = match space.stencil {
                _ if z.max(y) > reach => -1.0,
                Stencil::Four | Stencil::Voxels(6) => reach - z - y,
                Stencil::Voxels(18) => reach.min(2.0 * reach - z - y),
                _ => reach,
            };
            let to_row = to_row.rem_euclid(stack.rows as i64) as usize;
            let half = ((left / ground.width(to_row)).floor() as i64).clamp(-1, cols);
            let bottom = to_layer as usize * stack.rows + to_row;
            let laps = if wraps[1] { -1..=1 } else { 0..=0 }.filter(|_| half >= 0);
            for middle in laps.map(|lap| col as i64 + lap * cols) {
                let run = [middle - half - (unit as i64 - 1), middle + half + 1];
                let [first, end] = run.map(|col| col.clamp(0, cols) as usize);
                for row in bottom.saturating_sub(unit - 1)..=bottom {
                    for word in first / 64..end.div_ceil(64) {
                        let before = |col: usize| low_bits(col.saturating_sub(64 * word));
                        let fresh = before(end) & !before(first) & !seen.row(row)[word];
                        seen.row_mut(row)[word] |= fresh;
                        let near = |bit| (Cell::new(row, 64 * word + bit), centre);
                        ones(fresh).try_for_each(|bit| memory::push(&mut cells, near(bit)))?;
                    }
                }
            }
        }
    }
    cells.order();
    Ok(cells)
}

/// `around` by a breadth-first search of `reach` steps.
fn spread(
    space: &Space,
    centres: &[Cell],
    reach: usize,
    unit: usize,
) -> Result<Vec<(Cell, usize)>> {
    // For each cell, its centre, and the most steps that any centre had left there.
    let mut near: HashMap<Cell, (usize, usize)> = HashMap::new();
    let (mut ring, mut next_ring, mut watch) = (Vec::new(), Vec::new(), space.watch());
    for (centre, &first) in centres.iter().enumerate() {
        let covering = Bounds::around(&[first]).grown([unit - 1, 0], space.shape.size());
        covering.cells().try_for_each(|cell| memory::push(&mut ring, cell))?;
        for left in (0..=reach).rev() {
            watch.spend(50 * ring.len())?;
            near.try_reserve(ring.len())
                .map_err(|_| Error::OutOfMemory { bytes: size_of_val(&ring[..]) })?;
            for cell in ring.drain(..) {
                let known = near.get(&cell).copied();
                if known.is_none_or(|(_, most)| most < left) {
                    near.insert(cell, (known.map_or(centre, |known| known.0), left));
                    space
                        .around(cell)
                        .filter(|_| left > 0)
                        .try_for_each(|next| memory::push(&mut next_ring, next))?;
                }
            }
            std::mem::swap(&mut ring, &mut next_ring);
            if ring.is_empty() {
                break;
            }
        }
    }
    let mut cells = memory::collect(near.into_iter().map(|(cell, (centre, _))| (cell, centre)))?;
    cells.order();
    Ok(cells)
}

/// The cells within `reach` steps of a centre: a diamond for four moves, a square for eight.
#[derive(Clone, Copy)]
struct Area {
    is_square: bool,
    reach: usize,
}

impl Area {
    fn half_width(self, rows: usize) -> usize {
        if self.is_square { self.reach } else { self.reach - rows }
    }

    /// The areas' rims, plus the starts inside an area. Any other path stops as it enters a rim.
    fn rims(self, free: &BitGrid, starts: &[Cell], goals: &[Cell]) -> Result<Vec<Cell>> {
        let mut cells = Vec::new();
        let mut add = |cell| {
            if free.contains(cell) && free.get(cell) {
                memory::push(&mut cells, cell)
            } else {
                Ok(())
            }
        };
        for &start in starts {
            let contains = |(rows, cols)| rows <= self.reach && cols <= self.half_width(rows);
            if goals.iter().any(|goal| contains(goal.apart(start))) {
                add(start)?;
            }
        }
        for goal in goals {
            for row in
                goal.row.saturating_sub(self.reach)..free.rows().min(goal.row + self.reach + 1)
            {
                let half = self.half_width(row.abs_diff(goal.row));
                if row.abs_diff(goal.row) == self.reach {
                    (goal.col.saturating_sub(half)..=goal.col + half)
                        .try_for_each(|col| add(Cell::new(row, col)))?;
                } else {
                    add(Cell::new(row, goal.col.wrapping_sub(half)))?;
                    add(Cell::new(row, goal.col + half))?;
                }
            }
        }
        Ok(cells)
    }

    /// Every free cell of every area, in time linear in the map however the areas overlap.
    fn whole(self, space: &Space, goals: &[Cell]) -> Result<Vec<Cell>> {
        let free = space.bits();
        let mut centres = BitGrid::new(free.rows(), free.cols())?;
        goals.iter().for_each(|&goal| centres.set(goal, true));
        let half_widths =
            (0..free.rows().min(self.reach + 1)).map(|rows| self.half_width(rows) as u32);
        let near = dilated(&centres, &memory::collect(half_widths)?, &mut space.watch())?;
        let mut cells = Vec::new();
        near.cells()
            .filter(|&cell| free.get(cell))
            .try_for_each(|cell| memory::push(&mut cells, cell))?;
        Ok(cells)
    }
}
