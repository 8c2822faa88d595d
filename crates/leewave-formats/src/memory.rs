//! Allocation that fails with an error. Everything that grows with the file comes from here.

use bytemuck::Zeroable;

use crate::error::{Error, Result};

/// `len` zeros. The system maps large blocks lazily, so untouched parts cost nothing.
pub(crate) fn zeroed<T: Zeroable>(len: usize) -> Result<Vec<T>> {
    bytemuck::try_zeroed_vec(len).map_err(|()| Error::out_of_memory())
}

#[inline]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    items.try_reserve(1)?;
    items.push(item);
    Ok(())
}
