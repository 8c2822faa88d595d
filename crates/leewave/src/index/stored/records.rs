//! Little-endian serialisation of plain structs.

use bytemuck::Pod;

use crate::IndexError;

/// A value whose bytes are stored as they are on a little-endian CPU.
pub(super) trait Record: Pod {
    /// Converts to or from the stored byte order.
    fn swapped(self) -> Self;

    #[inline]
    fn write(self, out: &mut Vec<u8>) {
        out.extend_from_slice(bytemuck::bytes_of(&self.swapped()));
    }
}

macro_rules! numbers {
    ($($number:ty),*) => {
        $(impl Record for $number {
            fn swapped(self) -> Self {
                self.to_le()
            }
        })*
    };
}
numbers!(u8, i16, u16, u32, i64, u64);

/// Implements `Record` for structs, given all their fields.
macro_rules! records {
    ($($record:ident { $($field:ident),* })*) => {
        $(impl Record for $record {
            fn swapped(self) -> Self {
                Self { $($field: self.$field.swapped()),* }
            }
        })*
    };
}
pub(super) use records;

impl<T: Record, const N: usize> Record for [T; N]
where
    Self: Pod,
{
    fn swapped(self) -> Self {
        self.map(T::swapped)
    }
}

/// Takes `count` records off the front of `bytes`.
pub(super) fn take<'b, T: Record>(
    bytes: &mut &'b [u8],
    count: usize,
) -> Result<impl ExactSizeIterator<Item = T> + use<'b, T>, IndexError> {
    let taken = count.checked_mul(size_of::<T>()).and_then(|len| bytes.split_off(..len));
    let records = taken.ok_or(IndexError::Damaged)?.chunks_exact(size_of::<T>());
    Ok(records.map(|record| bytemuck::pod_read_unaligned::<T>(record).swapped()))
}
