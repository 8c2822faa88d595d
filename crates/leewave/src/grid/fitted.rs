//! The floors of walkers wider than one cell: shrunk once, kept, and patched after edits.

use std::ops::{Deref, Range};
use std::sync::{Arc, PoisonError, RwLock};

use super::morphology::{dilated, inverted, square_corners};
use super::{BitGrid, Floor};
use crate::error::Result;
use crate::{Cell, Options, memory};

/// Sizes kept at once. The oldest makes way.
const SIZES_KEPT: usize = 8;

/// The size of a walker that is wider than one cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Footprint {
    unit: usize,
    /// The greatest squared distance from a wall that is too near.
    too_near: u64,
}

impl Footprint {
    pub const ONE_CELL: Self = Self { unit: 1, too_near: 0 };

    /// `None` for a one-cell walker.
    #[inline]
    pub fn of(options: &Options) -> Option<Self> {
        if options.unit == 1 && options.radius < 1.0 {
            return None;
        }
        let radius = options.radius.min(f64::from(1u32 << 31));
        // Squaring rounds, so let the distance itself decide: a radius of √13 must exclude 13.
        let guess = (radius * radius).round() as u64;
        let too_near = guess - u64::from((guess as f64).sqrt() > radius);
        Some(Self { unit: options.unit, too_near })
    }

    fn reach(self) -> usize {
        self.too_near.isqrt() as usize
    }

    /// The rows and columns where an edit of `cell` can change whether the walker fits.
    pub fn affected_by(self, cell: Cell, floor: &BitGrid) -> [Range<usize>; 2] {
        let before = self.reach().saturating_add(self.unit - 1);
        [(cell.row, floor.rows()), (cell.col, floor.cols())]
            .map(|(at, len)| at.saturating_sub(before)..len.min(at + self.reach() + 1))
    }

    fn fit(self, free: &BitGrid) -> Result<BitGrid> {
        let clear = if self.too_near == 0 {
            BitGrid::from_words(free.rows(), free.cols(), |first| free.word_at(first))?
        } else {
            let half_width = |rows: usize| (self.too_near - (rows as u64).pow(2)).isqrt() as u32;
            let disc = memory::collect((0..free.rows().min(self.reach() + 1)).map(half_width))?;
            inverted(&dilated(&inverted(free)?, &disc)?)?
        };
        square_corners(clear, self.unit)
    }

    /// Fits again only what an edit can affect. `None` if a new floor is the better buy.
    fn patch(self, floor: &mut Arc<Floor>, free: &BitGrid, edited: Cell) -> Option<()> {
        let [rows, cols] = self.affected_by(edited, free);
        let (top, left) =
            (rows.start.saturating_sub(self.reach()), cols.start.saturating_sub(self.reach()));
        let after = self.reach().saturating_add(self.unit - 1);
        let height = free.rows().min(rows.end.saturating_add(after)) - top;
        let width = free.cols().min(cols.end.saturating_add(after)) - left;
        if height * width > (free.rows() * free.cols() / 16).max(1024) {
            return None;
        }
        let on_map = |cell: Cell| Cell::new(top + cell.row, left + cell.col);
        let window =
            BitGrid::from_words(height, width, |first| free.word_at(on_map(first))).ok()?;
        let fits = self.fit(&window).ok()?;
        let floor = Arc::get_mut(floor)?;
        for row in rows {
            for col in cols.clone() {
                floor.set(Cell::new(row, col), fits.get(Cell::new(row - top, col - left)));
            }
        }
        Some(())
    }
}

#[derive(Default)]
pub(super) struct Fitted(RwLock<Vec<(Footprint, Arc<Floor>)>>);

/// A clone starts empty, so that each grid can patch its floors in place.
impl Clone for Fitted {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Fitted {
    pub fn get(&self, free: &BitGrid, footprint: Footprint) -> Result<Arc<Floor>> {
        let find = |kept: &[(Footprint, Arc<Floor>)]| {
            kept.iter().find(|(size, _)| *size == footprint).map(|(_, floor)| Arc::clone(floor))
        };
        if let Some(floor) = find(&self.0.read().unwrap_or_else(PoisonError::into_inner)) {
            return Ok(floor);
        }
        let mut kept = self.0.write().unwrap_or_else(PoisonError::into_inner);
        if let Some(floor) = find(&kept) {
            return Ok(floor);
        }
        let floor = Arc::new(Floor::new(footprint.fit(free)?));
        if kept.len() == SIZES_KEPT {
            kept.remove(0);
        }
        kept.push((footprint, Arc::clone(&floor)));
        Ok(floor)
    }

    pub fn follow_edit(&mut self, free: &BitGrid, edited: Cell) {
        let kept = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        kept.retain_mut(|(footprint, floor)| footprint.patch(floor, free, edited).is_some());
    }
}

/// A grid's own floor, or a shrunken one that stays alive while a search runs on it.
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
