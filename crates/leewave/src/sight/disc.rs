//! The cells within a radius of one, between centres.

use std::ops::Range;

use crate::grid::Ground;
use crate::{Cell, Grid};

pub(super) struct Disc<'g> {
    grid: &'g Grid,
    centre: Cell,
    /// In cells, or on the ground if those are uneven.
    radius: f64,
}

impl<'g> Disc<'g> {
    pub fn new(grid: &'g Grid, centre: Cell, radius: f64) -> Self {
        let radius = match grid.uneven() {
            Some(_) => Ground::widened(radius),
            None => grid.in_cells(radius).min(f64::from(1u32 << 30)),
        };
        Self { grid, centre, radius }
    }

    /// The rows that it reaches on the grid, and columns that hold it.
    pub fn bounds(&self) -> [Range<usize>; 2] {
        let [_, height, width] = self.grid.uneven().map_or([1.0; 3], |ground| ground.least);
        let span = |centre: usize, size: f64, len: usize| {
            let reach = (self.radius / size) as usize;
            centre.saturating_sub(reach)..(centre + 1).saturating_add(reach).min(len)
        };
        let mut rows = span(self.centre.row, height, self.grid.rows());
        while self.depth(rows.start) > self.radius {
            rows.start += 1;
        }
        while self.depth(rows.end - 1) > self.radius {
            rows.end -= 1;
        }
        [rows, span(self.centre.col, width, self.grid.cols())]
    }

    /// How many columns it reaches to either side, in one of its rows.
    pub fn half_width(&self, row: usize) -> usize {
        let (radius, depth) = (self.radius, self.depth(row));
        let half = (radius * radius - depth * depth).sqrt();
        if let Some(ground) = self.grid.uneven() {
            return (2.0 * half / (ground.width(row) + ground.width(self.centre.row))) as usize;
        }
        // Squaring rounds, so let the distance itself decide: a radius of √13 must include 13.
        let nearest = (half + 0.5) as usize;
        nearest - usize::from((depth * depth + nearest as f64 * nearest as f64).sqrt() > radius)
    }

    fn depth(&self, row: usize) -> f64 {
        match self.grid.uneven() {
            Some(ground) => ground.between_rows(self.centre.row as i64, row as i64),
            None => row.abs_diff(self.centre.row) as f64,
        }
    }
}
