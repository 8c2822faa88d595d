//! Turns "near enough to a goal" into a list of goals.

use crate::error::Result;
use crate::grid::{BitGrid, dilated, ones};
use crate::{Cell, Moves, Options, memory};

/// Free cells within `options.within` of a goal: all at which a cheapest path can end, and none
/// only if there are none at all.
pub(super) fn goals(
    free: &BitGrid,
    starts: &[Cell],
    goals: &[Cell],
    options: &Options,
) -> Result<Vec<Cell>> {
    let area = Area { moves: options.moves, reach: options.within.min(free.rows() + free.cols()) };
    let work = goals.len().saturating_mul(8 * area.reach + starts.len());
    if work <= free.rows() * free.cols() {
        let rims = area.rims(free, starts, goals)?;
        if !rims.is_empty() {
            return Ok(rims);
        }
    }
    area.whole(free, goals)
}

/// A diamond for four moves, a square for eight.
#[derive(Clone, Copy)]
struct Area {
    moves: Moves,
    reach: usize,
}

impl Area {
    /// How far it reaches to each side this many rows from its centre.
    fn half_width(self, rows: usize) -> usize {
        if self.moves == Moves::Four { self.reach - rows } else { self.reach }
    }

    /// A path that does not start inside an area ends where it first steps on the rim.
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
            let holds = |(rows, cols)| rows <= self.reach && cols <= self.half_width(rows);
            if goals.iter().any(|goal| holds(goal.apart(start))) {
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
        for row in 0..free.rows() {
            for (word, (near, free)) in near.row(row).iter().zip(free.row(row)).enumerate() {
                memory::reserve(&mut cells, 64)?;
                cells.extend(ones(near & free).map(|bit| Cell::new(row, word * 64 + bit)));
            }
        }
        Ok(cells)
    }
}
