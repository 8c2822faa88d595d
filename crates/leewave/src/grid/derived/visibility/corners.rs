//! Numbers the outer corners of walls: the points with a wall in just one of their four cells.

use std::collections::BTreeMap;

use super::point::Point;
use crate::Cell;
use crate::error::Result;
use crate::util::bits::{BitGrid, low_bits};
use crate::util::memory;

/// Numbers are stable across edits: a point keeps its number even while it is not a corner.
#[derive(Clone)]
pub(super) struct Numbering {
    /// For each 64 points of a row: a mask of the original corners, and the count before them.
    words: Vec<(u64, u32)>,
    stride: usize,
    original: usize,
    /// Corners that later edits created at other points.
    added: BTreeMap<Point, u32>,
}

impl Numbering {
    pub fn new(free: &BitGrid) -> Result<Self> {
        let stride = free.cols().div_ceil(64);
        let (mut words, mut count) = (memory::with_capacity(free.rows() * stride)?, 0);
        for row in 0..free.rows() {
            for col in (0..free.cols()).step_by(64) {
                let corners = corners_from(free, Cell::new(row, col));
                words.push((corners, count));
                count += corners.count_ones();
            }
        }
        Ok(Self { words, stride, original: count as usize, added: BTreeMap::new() })
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.original + self.added.len()
    }

    /// Whether `added` has grown so large that numbering from scratch would pay.
    pub fn needs_renumbering(&self) -> bool {
        self.added.len() > self.original / 4 + 256
    }

    #[inline]
    pub fn of(&self, corner: Point) -> u32 {
        self.find(corner).expect("every corner has a number")
    }

    #[inline]
    fn find(&self, corner: Point) -> Option<u32> {
        let Cell { row, col } = corner.cell();
        let (corners, before) = self.words[row * self.stride + col / 64];
        if corners >> (col % 64) & 1 == 0 {
            return self.added.get(&corner).copied();
        }
        Some(before + (corners & low_bits(col % 64)).count_ones())
    }

    /// Numbers the corners that an edit of `cell` has made.
    pub fn follow_edit(&mut self, free: &BitGrid, cell: Cell) {
        for (y, x) in [(-1, -1), (-1, 1), (1, -1), (1, 1)] {
            let point = Point::centre(cell).moved(y, x);
            if wall_at(free, point).is_some() && self.find(point).is_none() {
                self.added.insert(point, self.len() as u32);
            }
        }
    }
}

/// Which of the 64 cells from `first` rightward have a corner at their top left.
pub(super) fn corners_from(free: &BitGrid, first: Cell) -> u64 {
    let [(a, b), (c, d)] = [first.row.wrapping_sub(1), first.row].map(|row| {
        let word = |col| free.word_at(Cell::new(row, col));
        (word(first.col.wrapping_sub(1)), word(first.col))
    });
    (a & b & (c ^ d) | c & d & (a ^ b)) & low_bits(free.cols() - first.col)
}

/// If the point is a corner, the offset from it to the centre of its wall.
#[inline]
pub(super) fn wall_at(free: &BitGrid, point: Point) -> Option<Point> {
    let pair = |y| free.word_at(point.moved(y, -1).cell()) & 3;
    let walls = (pair(-1) | pair(1) << 2) ^ 15;
    let which = walls.trailing_zeros() as i32;
    walls.is_power_of_two().then(|| Point::new((which & 2) - 1, 2 * (which & 1) - 1))
}
