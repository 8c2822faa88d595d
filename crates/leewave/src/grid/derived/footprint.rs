//! The floors of walkers wider than one cell.

use super::cache::{Derivation, Source};
use super::clearance::squared_clearance;
use super::floor::Floor;
use super::morphology::{dilated, square_corners};
use crate::error::Result;
use crate::grid::{Grid, Ground, Reach, Window};
use crate::util::bits::{BitGrid, low_bits};
use crate::util::memory;
use crate::{Cell, Movement};

/// Rough nanoseconds to measure from one cell to the map's edge.
const CELL_WORK: usize = 10;

/// The size of a walker that is wider than one cell.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Footprint {
    pub(super) unit: usize,
    /// A wall, or a cell beyond the map, at this squared distance or less blocks the walker.
    too_near: u64,
    /// The same on the ground, if cells are uneven. `too_near` then only bounds it.
    uneven: Option<f64>,
    /// Whether the radius also reaches into other layers.
    is_ball: bool,
}

impl Footprint {
    /// `None` for a one-cell walker.
    #[inline]
    pub fn new(grid: &Grid, movement: &Movement, is_ball: bool) -> Option<Self> {
        let (unit, radius) = (movement.unit, grid.in_cells(movement.radius));
        if unit == 1 && radius < 1.0 {
            return None;
        }
        let radius = radius.min(f64::from(1u32 << 31));
        // Squaring rounds, so let the distance itself decide: a radius of √13 must exclude 13.
        let guess = (radius * radius).round() as u64;
        let too_near = guess - u64::from((guess as f64).sqrt() > radius);
        let uneven = grid.uneven().map(|_| Ground::widened(movement.radius).powi(2).min(f64::MAX));
        Some(Self { unit, too_near, uneven, is_ball })
    }

    /// The greatest squared distance that blocks the walker, in the unit of the clearance.
    fn limit(self) -> f64 {
        self.uneven.unwrap_or(self.too_near as f64)
    }

    fn radius(self) -> usize {
        self.too_near.isqrt() as usize
    }

    /// Where the walker fits inside a `window`, judged by the walls in that.
    fn fit(self, source: &Source, window: Window) -> Result<BitGrid> {
        let (mut free, shape, watch) =
            (window.cut(source.free)?, source.shape, &mut source.watch());
        let clear = if self.too_near == 0 {
            free
        } else if self.uneven.is_some() || !shape.is_flat() {
            let squared = squared_clearance(&free, &window, self.is_ball, watch)?;
            let too_near = self.limit();
            for (row, squared) in squared.chunks_exact(free.cols()).enumerate() {
                watch.spend(squared.len() * CELL_WORK)?;
                for (col, &squared) in squared.iter().enumerate() {
                    let at = Cell::new(row, col);
                    let room = squared.min(self.to_outside(source, window.outer(at)));
                    free.set(at, room > too_near);
                }
            }
            free
        } else {
            let half_width = |rows: usize| (self.too_near - (rows as u64).pow(2)).isqrt() as u32;
            let disc = memory::collect((0..free.rows().min(self.radius() + 1)).map(half_width))?;
            let (near, rim) = (dilated(&free.inverted()?, &disc, watch)?, self.radius());
            BitGrid::from_words(free.rows(), free.cols(), |first| {
                let Cell { row, col } = window.outer(first);
                let before = |col_of_map: usize| low_bits(col_of_map.saturating_sub(col));
                let inside = before(shape.cols.saturating_sub(rim)) & !before(rim);
                let is_inside = (rim..shape.rows.saturating_sub(rim)).contains(&row);
                if is_inside { inside & !near.word_at(first) } else { 0 }
            })?
        };
        square_corners(clear, self.unit)
    }

    /// The squared distance to the nearest cell beyond the map, in the unit of the clearance.
    pub(super) fn to_outside(self, &Source { shape, whole, .. }: &Source, cell: Cell) -> f64 {
        let Some(ground) = whole.uneven else {
            return shape.squared_to_outside(cell, self.is_ball);
        };
        let ([layer, row, col], stack, wraps) = (shape.voxel(cell), shape.stack(), shape.wraps());
        // The rows beyond the map are as high as those at its edge.
        let beyond =
            |edge: usize| ground.between_rows(row as i64, edge as i64) + ground.height(edge);
        let gaps = [
            (self.is_ball, (layer + 1).min(stack.count - layer) as f64 * ground.least[0]),
            (!wraps[0], beyond(0).min(beyond(stack.rows - 1))),
            (!wraps[1], (col + 1).min(shape.cols - col) as f64 * ground.width(row)),
        ];
        gaps.iter().filter(|gap| gap.0).map(|gap| gap.1 * gap.1).fold(f64::INFINITY, f64::min)
    }
}

impl Derivation for Footprint {
    type Value = Floor;

    fn make(self, source: &Source) -> Result<Floor> {
        self.fit(source, source.whole).map(Floor::new)
    }

    fn reach(self) -> Reach {
        Reach { length: self.limit().sqrt(), overhang: self.unit - 1, is_ball: self.is_ball }
    }

    fn patch(
        self,
        floor: &mut Floor,
        source: &Source,
        area: Window,
        context: Window,
    ) -> Result<()> {
        let fits = self.fit(source, context)?;
        for cell in area.cells() {
            floor.set(cell, fits.get(context.inner(cell)));
        }
        Ok(())
    }
}
