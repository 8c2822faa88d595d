//! The totals of a whole field.

use std::sync::OnceLock;

use crate::Cell;
use crate::error::Result;
use crate::grid::Shape;
use crate::util::memory;
use crate::util::watch::Watch;

/// A field's costs, row by row, as the engine holds them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Values<'a> {
    /// Whole costs; `u32::MAX` is unreachable.
    U32(&'a [u32]),
    /// Any costs; infinity is unreachable.
    F64(&'a [f64]),
}

#[derive(Clone)]
pub(super) enum Totals {
    /// `u32::MAX` is unreachable.
    Whole(Vec<u32>),
    Real(Vec<f64>),
}

/// Totals by *slot*: a cell's row-major index, or in a sparse table its rank among those stored.
#[derive(Clone)]
pub(crate) struct Table {
    pub rows: usize,
    pub cols: usize,
    totals: Totals,
    /// In a sparse table, the row-major index of each slot, ascending.
    places: Option<Vec<u32>>,
    /// A sparse table's dense form, built on demand.
    spread: OnceLock<Totals>,
}

impl Table {
    pub(super) fn new(shape: &Shape, totals: Totals, places: Option<Vec<u32>>) -> Self {
        Self { rows: shape.rows, cols: shape.cols, totals, places, spread: OnceLock::new() }
    }

    pub fn try_clone(&self) -> Result<Self> {
        self.with_totals(match &self.totals {
            Totals::Whole(totals) => Totals::Whole(memory::copy(totals)?),
            Totals::Real(totals) => Totals::Real(memory::copy(totals)?),
        })
    }

    fn with_totals(&self, totals: Totals) -> Result<Self> {
        let places = self.places.as_deref().map(memory::copy).transpose()?;
        Ok(Self { totals, places, spread: OnceLock::new(), ..*self })
    }

    /// The same cells with `change` applied to each reachable one's total.
    pub fn map(&self, change: impl Fn(f64) -> f64, watch: &mut Watch) -> Result<Self> {
        let changed = |total: f64| if total.is_finite() { change(total) } else { total };
        let totals = watch.collect(self.len(), |slot| changed(self.at(slot)))?;
        self.with_totals(Totals::Real(totals))
    }

    #[inline]
    pub fn len(&self) -> usize {
        match &self.totals {
            Totals::Whole(totals) => totals.len(),
            Totals::Real(totals) => totals.len(),
        }
    }

    #[inline(always)]
    pub fn slot(&self, cell: Cell) -> Option<usize> {
        let index = cell.row * self.cols + cell.col;
        self.places
            .as_ref()
            .map_or(Some(index), |places| places.binary_search(&(index as u32)).ok())
    }

    pub fn is_dense(&self) -> bool {
        self.places.is_none()
    }

    #[inline(always)]
    pub fn index(&self, slot: usize) -> usize {
        self.places.as_ref().map_or(slot, |places| places[slot] as usize)
    }

    #[inline(always)]
    pub fn cell(&self, slot: usize) -> Cell {
        let (index, cols) = (self.index(slot) as u32, self.cols as u32);
        Cell::new((index / cols) as usize, (index % cols) as usize)
    }

    #[inline(always)]
    pub fn read_into(&self, first: usize, totals: &mut [f64]) {
        match &self.totals {
            Totals::Whole(stored) => totals
                .iter_mut()
                .zip(&stored[first..])
                .for_each(|(total, &stored)| *total = real(stored)),
            Totals::Real(stored) => totals.copy_from_slice(&stored[first..][..totals.len()]),
        }
    }

    /// The total in a slot. Infinity means unreachable, here and in `total` and `set`.
    #[inline(always)]
    pub fn at(&self, slot: usize) -> f64 {
        match &self.totals {
            Totals::Whole(totals) => real(totals[slot]),
            Totals::Real(totals) => totals[slot],
        }
    }

    #[inline(always)]
    pub fn total(&self, cell: Cell) -> f64 {
        self.slot(cell).map_or(f64::INFINITY, |slot| self.at(slot))
    }

    #[inline(always)]
    pub fn set(&mut self, slot: usize, total: f64) {
        match &mut self.totals {
            Totals::Whole(totals) => totals[slot] = total as u32,
            Totals::Real(totals) => totals[slot] = total,
        }
    }

    pub fn reached(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        (0..self.len()).filter(|&slot| self.at(slot).is_finite())
    }

    pub fn iter(&self) -> impl Iterator<Item = (Cell, f64)> + Clone + '_ {
        // Track the row, to avoid a division for every cell.
        let mut row = 0;
        self.reached().map(move |slot| {
            if self.index(slot) >= (row + 1) * self.cols {
                row = self.cell(slot).row;
            }
            (Cell::new(row, self.index(slot) - row * self.cols), self.at(slot))
        })
    }

    pub fn count_and_max(&self) -> (usize, f64) {
        match &self.totals {
            Totals::Whole(totals) => {
                let past_max = totals.iter().fold(0, |most, total| total.wrapping_add(1).max(most));
                (
                    totals.iter().filter(|&&total| total != u32::MAX).count(),
                    f64::from(past_max) - 1.0,
                )
            }
            Totals::Real(totals) => {
                let reached = totals.iter().filter(|total| total.is_finite());
                reached.fold((0, f64::MIN), |(count, most), &total| (count + 1, most.max(total)))
            }
        }
    }

    pub fn values(&self) -> Result<Values<'_>> {
        let totals = match &self.places {
            None => &self.totals,
            Some(places) => memory::get_or_build(&self.spread, || {
                Ok(match &self.totals {
                    Totals::Whole(totals) => {
                        Totals::Whole(self.scatter(places, totals, u32::MAX)?)
                    }
                    Totals::Real(totals) => {
                        Totals::Real(self.scatter(places, totals, f64::INFINITY)?)
                    }
                })
            })?,
        };
        Ok(match totals {
            Totals::Whole(totals) => Values::U32(totals),
            Totals::Real(totals) => Values::F64(totals),
        })
    }

    fn scatter<T: Copy>(&self, places: &[u32], values: &[T], absent: T) -> Result<Vec<T>> {
        let mut all = memory::filled(self.rows * self.cols, absent)?;
        for (&place, &value) in places.iter().zip(values) {
            all[place as usize] = value;
        }
        Ok(all)
    }
}

#[inline(always)]
fn real(whole: u32) -> f64 {
    if whole == u32::MAX { f64::INFINITY } else { whole.into() }
}
