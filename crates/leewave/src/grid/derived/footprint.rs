//! The floors of walkers wider than one cell.

use std::ops::Deref;
use std::sync::Arc;

use super::cache::{Derivation, Source};
use super::clearance::squared_clearance;
use super::floor::Floor;
use super::morphology::{dilated, square_corners};
use crate::cell::Bounds;
use crate::error::Result;
use crate::grid::shape::Shape;
use crate::util::bits::{BitGrid, low_bits};
use crate::util::memory;

/// The size of a walker that is wider than one cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Footprint {
    pub(super) unit: usize,
    /// A wall, or a cell beyond the map, at this squared distance or less blocks the walker.
    too_near: u64,
    /// Whether the radius also reaches into other layers.
    pub(super) is_ball: bool,
}

impl Footprint {
    /// `None` for a one-cell walker.
    #[inline]
    pub fn new(unit: usize, radius: f64, is_ball: bool) -> Option<Self> {
        if unit == 1 && radius < 1.0 {
            return None;
        }
        let radius = radius.min(f64::from(1u32 << 31));
        // Squaring rounds, so let the distance itself decide: a radius of √13 must exclude 13.
        let guess = (radius * radius).round() as u64;
        let too_near = guess - u64::from((guess as f64).sqrt() > radius);
        Some(Self { unit, too_near, is_ball })
    }

    fn radius(self) -> usize {
        self.too_near.isqrt() as usize
    }

    /// Where the walker fits inside a `window` of a flat grid. `free` is cropped to that window.
    fn fit(self, free: &BitGrid, window: Bounds, shape: &Shape) -> Result<BitGrid> {
        let clear = if self.too_near == 0 {
            free.try_clone()?
        } else {
            let half_width = |rows: usize| (self.too_near - (rows as u64).pow(2)).isqrt() as u32;
            let disc = memory::collect((0..free.rows().min(self.radius() + 1)).map(half_width))?;
            let (near, rim) = (dilated(&free.inverted()?, &disc)?, self.radius());
            BitGrid::from_words(free.rows(), free.cols(), |first| {
                let (row, col) = (window.first.row + first.row, window.first.col + first.col);
                let before = |col_of_map: usize| low_bits(col_of_map.saturating_sub(col));
                let inside = before(shape.cols.saturating_sub(rim)) & !before(rim);
                let is_inside = (rim..shape.rows.saturating_sub(rim)).contains(&row);
                if is_inside { inside & !near.word_at(first) } else { 0 }
            })?
        };
        square_corners(clear, self.unit)
    }
}

impl Derivation for Footprint {
    type Value = Floor;

    fn make(self, &Source { shape, free, .. }: &Source) -> Result<Floor> {
        if shape.is_flat() {
            return self.fit(free, shape.bounds(), shape).map(Floor::new);
        }
        debug_assert_eq!(self.unit, 1);
        let squared = squared_clearance(free, shape, self.is_ball)?;
        let is_clear = |squared: f64| squared > self.too_near as f64;
        let fits = |cell| {
            is_clear(squared[shape.index(cell)])
                && is_clear(shape.squared_to_outside(cell, self.is_ball))
        };
        BitGrid::from_fn(shape.rows, shape.cols, fits).map(Floor::new)
    }

    fn reach_of_edits(self) -> [usize; 2] {
        [self.radius().saturating_add(self.unit - 1), self.radius()]
    }

    fn patch(
        self,
        floor: &mut Floor,
        source: &Source,
        area: Bounds,
        context: Bounds,
    ) -> Result<()> {
        let fits = self.fit(&source.free.window(context)?, context, source.shape)?;
        for cell in area.cells() {
            floor.set(cell, fits.get(context.inner(cell)));
        }
        Ok(())
    }
}

/// The grid's own floor, or a wide walker's, which must outlive its eviction from the cache.
pub(crate) enum FloorRef<'g> {
    Whole(&'g Floor),
    Fitted(Arc<Floor>),
}

impl Deref for FloorRef<'_> {
    type Target = Floor;

    #[inline]
    fn deref(&self) -> &Floor {
        match self {
            Self::Whole(floor) => floor,
            Self::Fitted(floor) => floor,
        }
    }
}
