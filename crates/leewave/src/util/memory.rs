//! Fallible allocation. Everything that grows with the map is allocated here.

use std::collections::BinaryHeap;
use std::sync::OnceLock;

use bytemuck::Zeroable;

use crate::error::{Error, Result};

fn refused<T>(len: usize) -> Error {
    Error::OutOfMemory { bytes: len.saturating_mul(size_of::<T>()) }
}

/// `len` zeros. The system maps large blocks lazily, so untouched parts cost nothing.
pub fn zeroed<T: Zeroable>(len: usize) -> Result<Vec<T>> {
    bytemuck::try_zeroed_vec(len).map_err(|()| refused::<T>(len))
}

pub fn filled<T: Clone>(len: usize, value: T) -> Result<Vec<T>> {
    let mut items = with_capacity(len)?;
    items.resize(len, value);
    Ok(items)
}

pub fn with_capacity<T>(len: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(len).map_err(|_| refused::<T>(len))?;
    Ok(items)
}

#[inline]
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    items.try_reserve(more).map_err(|_| refused::<T>(items.len().max(more)))
}

#[inline]
pub fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    reserve(items, 1)?;
    items.push(item);
    Ok(())
}

#[inline]
pub(crate) fn enqueue<T: Ord>(queue: &mut BinaryHeap<T>, item: T) -> Result<()> {
    queue.try_reserve(1).map_err(|_| refused::<T>(queue.len()))?;
    queue.push(item);
    Ok(())
}

/// Ensures a length of at least `len`. Growing discards the contents and gives all zeros.
#[inline]
pub(crate) fn grow_zeroed<T: Zeroable>(items: &mut Vec<T>, len: usize) -> Result<()> {
    if items.len() < len {
        // Free the old block first, so that the two never count against memory together.
        *items = Vec::new();
        *items = zeroed(len)?;
    }
    Ok(())
}

pub fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>> {
    let mut collected = with_capacity(items.len())?;
    collected.extend(items);
    Ok(collected)
}

pub(crate) fn copy<T: Copy>(items: &[T]) -> Result<Vec<T>> {
    let mut copy = with_capacity(items.len())?;
    copy.extend_from_slice(items);
    Ok(copy)
}

/// A fallible `OnceLock::get_or_init`. Racing threads may each build a value; the first is kept.
#[inline]
pub(crate) fn get_or_build<T>(slot: &OnceLock<T>, build: impl FnOnce() -> Result<T>) -> Result<&T> {
    match slot.get() {
        Some(value) => Ok(value),
        None => build().map(|value| slot.get_or_init(|| value)),
    }
}
