//! What can be seen from a cell: one line, or the whole field of view.

mod beams;
mod disc;

use std::fmt;

use beams::Beams;
use disc::Disc;

use crate::any_angle::crossed;
use crate::error::{Error, Result};
use crate::grid::Facts;
use crate::grid::derived::visibility::{self, Point};
use crate::space::check_lines;
use crate::util::bits::{BitGrid, low_bits, ones};
use crate::util::memory;
use crate::{Cell, Grid};

/// A field of view, from [`Grid::visible`]. It holds a bit for each cell within its radius.
#[derive(Clone)]
pub struct Sight {
    /// The top-left cell of `seen`.
    first: Cell,
    seen: BitGrid,
}

impl Sight {
    /// Whether `cell` is in view.
    pub fn contains(&self, cell: Cell) -> bool {
        let (row, col) =
            (cell.row.wrapping_sub(self.first.row), cell.col.wrapping_sub(self.first.col));
        self.seen.contains(Cell::new(row, col)) && self.seen.get(Cell::new(row, col))
    }

    /// The cells in view, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.seen.cells().map(|at| Cell::new(self.first.row + at.row, self.first.col + at.col))
    }

    /// Sets the cells in view to 1 in a row-major mask of the grid, which has `cols` columns. The
    /// others stay as they are, so one mask can gather all that has been explored.
    ///
    /// # Panics
    /// If the mask is smaller than the grid.
    pub fn mark(&self, mask: &mut [u8], cols: usize) {
        for row in 0..self.seen.rows() {
            let line = &mut mask[(self.first.row + row) * cols + self.first.col..];
            for (cells, &word) in line[..self.seen.cols()].chunks_mut(64).zip(self.seen.row(row)) {
                match word {
                    u64::MAX => cells.fill(1),
                    _ => ones(word).for_each(|bit| cells[bit] = 1),
                }
            }
        }
    }
}

impl fmt::Debug for Sight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sight").field("cells", &self.seen.count()).finish_non_exhaustive()
    }
}

impl Grid {
    /// Whether the straight line between the centres of two cells is clear. It may graze a wall,
    /// but not enter one or pass between two that touch diagonally. Nothing sees a wall, but the
    /// viewer may be one, such as a tower.
    ///
    /// ```
    /// use leewave::{Cell, Grid};
    ///
    /// let grid: Grid = ".#.\n...".parse()?;
    /// assert!(grid.sees(Cell::new(0, 0), Cell::new(1, 1))?);
    /// assert!(!grid.sees(Cell::new(0, 0), Cell::new(0, 2))?);
    /// # Ok::<(), leewave::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::OutOfRange`], or [`Error::BadOption`] on hexagons, wrap, layers or thin walls.
    pub fn sees(&self, from: Cell, to: Cell) -> Result<bool> {
        self.check_sight("sees", from)?;
        self.check(to)?;
        let free = self.bits();
        Ok(match free.get(from) {
            true => visibility::sees(free, Point::centre(from), to),
            false => free.get(to) && sees_out_of_wall(free, from, to),
        })
    }

    /// The field of view from a cell, up to `radius` between centres, which may be infinity.
    ///
    /// It holds the viewer, and each free cell that the viewer [`sees`](Self::sees). It holds a wall
    /// if that touches one of those, by a side or a corner, which is no farther from the viewer
    /// along either axis. The time taken follows what is in view, not the size of the map.
    ///
    /// ```
    /// use leewave::{Cell, Grid};
    ///
    /// let sight = "..#..".parse::<Grid>()?.visible(Cell::new(0, 0), 8.0)?;
    /// assert!(sight.contains(Cell::new(0, 2)) && !sight.contains(Cell::new(0, 3)));
    /// # Ok::<(), leewave::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`sees`](Self::sees), [`Error::BadOption`] for a radius below 0, and
    /// [`Error::OutOfMemory`].
    pub fn visible(&self, from: Cell, radius: f64) -> Result<Sight> {
        self.check_sight("visible", from)?;
        if !(0.0..).contains(&radius) {
            return Err(Error::bad_option("radius", format!("must be 0 or more, not {radius}")));
        }
        let disc = Disc::new(self, from, radius);
        let [rows, cols] = disc.bounds();
        let (first, viewer) = (Cell::new(rows.start, cols.start), from.col - cols.start);
        let mut seen = BitGrid::new(rows.len(), cols.len())?;
        let words = cols.len().div_ceil(64);
        let mut scratch = memory::zeroed::<u64>(3 * words)?;
        let (free, scratch) = scratch.split_at_mut(words);
        let (lit, before) = scratch.split_at_mut(words);
        let mut beams = Beams::new(viewer, cols.len());
        for (step, depths) in [(-1, from.row - rows.start + 1), (1, rows.end - from.row)] {
            before.fill(0);
            for depth in 0..depths {
                let row = from.row.wrapping_add_signed(step * depth as isize);
                for (at, word) in free.iter_mut().enumerate() {
                    *word = self.bits().word_at(Cell::new(row, cols.start + 64 * at));
                }
                lit.fill(0);
                let half = disc.half_width(row);
                let near =
                    viewer.saturating_sub(half)..(viewer + 1).saturating_add(half).min(cols.len());
                if depth == 0 {
                    free[viewer / 64] |= 1 << (viewer % 64);
                }
                let is_lit = beams.light(depth, free, lit)?;
                add_walls(viewer, near, [free, lit], before, seen.row_mut(row - rows.start));
                if !is_lit {
                    break;
                }
            }
        }
        Ok(Sight { first, seen })
    }

    /// Links and priced edges do not disturb sight.
    fn check_sight(&self, question: &'static str, viewer: Cell) -> Result<()> {
        let facts = self.facts();
        let edges = facts.edges.filter(|edges| edges.closes_any());
        check_lines(&Facts { edges, ..facts }, question, "")?;
        self.check(viewer)
    }
}

fn sees_out_of_wall(free: &BitGrid, from: Cell, to: Cell) -> bool {
    let mut last = from;
    crossed(Point::centre(from), Point::centre(to)).skip(1).all(|(cell, _)| {
        // After a straight step, one of these is the cell itself.
        let sides = [Cell::new(last.row, cell.col), Cell::new(cell.row, last.col)];
        last = cell;
        free.get(cell) && sides.into_iter().any(|side| free.get(side))
    })
}

/// Writes the `near` part of one row of the view: its `lit` cells, and the walls beside and behind
/// those. `before` has the lit cells of the row before, widened outward, and gets this row's.
fn add_walls(
    viewer: usize,
    near: std::ops::Range<usize>,
    [free, lit]: [&[u64]; 2],
    before: &mut [u64],
    seen: &mut [u64],
) {
    let left_of = |col: usize, word: usize| low_bits(col.saturating_sub(64 * word));
    let is_near = |word| left_of(near.end, word) & !left_of(near.start, word);
    let in_view = |word: usize| lit.get(word).map_or(0, |lit| lit & is_near(word));
    let (mut previous, mut own) = (0, in_view(0));
    for word in 0..lit.len() {
        let next = in_view(word + 1);
        let rightward = (own << 1 | previous >> 63) & !left_of(viewer + 1, word);
        let leftward = (own >> 1 | next << 63) & left_of(viewer, word);
        let widened = own | rightward | leftward;
        seen[word] = own | (widened | before[word]) & !free[word] & is_near(word);
        (before[word], previous, own) = (widened, own, next);
    }
}
