//! The `within` option: expands goals to the cells near them. Distance is counted in the walker's
//! own steps, ignoring walls.

use std::borrow::Cow;
use std::collections::HashMap;

use crate::Cell;
use crate::cell::Bounds;
use crate::error::{Error, Result};
use crate::grid::derived::dilated;
use crate::space::{Flat, Space};
use crate::util::bits::BitGrid;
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
            return area.whole(free, goals);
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

/// Every cell, walls included, where a `unit`×`unit` walker is within `reach` of a centre. The
/// result is sorted, and pairs each cell with the index of the first such centre.
pub(crate) fn spread(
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
    fn whole(self, free: &BitGrid, goals: &[Cell]) -> Result<Vec<Cell>> {
        let mut centres = BitGrid::new(free.rows(), free.cols())?;
        goals.iter().for_each(|&goal| centres.set(goal, true));
        let half_widths =
            (0..free.rows().min(self.reach + 1)).map(|rows| self.half_width(rows) as u32);
        let near = dilated(&centres, &memory::collect(half_widths)?)?;
        let mut cells = Vec::new();
        near.cells()
            .filter(|&cell| free.get(cell))
            .try_for_each(|cell| memory::push(&mut cells, cell))?;
        Ok(cells)
    }
}
