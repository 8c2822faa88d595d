//! The stored forms, which docs/index.md describes byte by byte. An index is written in the oldest
//! version that holds it.

pub(super) mod kinds;
mod records;
pub(super) mod version_1;
pub(super) mod version_2;

use bytemuck::{Pod, Zeroable};
use records::{Record, records};

use super::{Index, rules};
use crate::error::Result;
use crate::util::checksum::crc32;
use crate::util::memory;
use crate::{Corners, Grid, IndexError};

/// As in PNG, the high bit and the line endings detect a transfer in text mode.
const MAGIC: [u8; 8] = *b"\x89LWI\r\n\x1a\n";
const NEWEST: u32 = 4;
const CORNER_RULES: [Corners; 3] = [Corners::Never, Corners::One, Corners::Always];

/// The checksum covers everything after itself.
const CHECKED_FROM: usize = 16;

/// How every version begins.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Preamble {
    magic: [u8; 8],
    version: u32,
    checksum: u32,
    length: u64,
}

records!(Preamble { magic, version, checksum, length });

/// The byte that stores a rule: its index in `all`.
fn code_of<T: PartialEq>(all: &[T], one: T) -> u8 {
    all.iter().take_while(|&other| *other != one).count() as u8
}

fn fits_version_1(index: &Index) -> bool {
    index.map.terrain == 0 && rules::are_plain(&index.rules.movement)
}

pub(super) fn size(index: &Index) -> usize {
    let rest = if fits_version_1(index) { version_1::size(index) } else { version_2::size(index) };
    kinds::size(&index.rules.movement) + rest
}

pub(super) fn write(index: &Index) -> Result<Vec<u8>> {
    let has_slope_cost = index.rules.movement.slope_cost.is_some();
    let version = if fits_version_1(index) { 1 } else { 2 + u32::from(has_slope_cost) };
    let length = size(index);
    let mut bytes = memory::with_capacity(length)?;
    let table = kinds::words(&index.rules.movement, version);
    let stated = if table.is_empty() { version } else { kinds::VERSION };
    Preamble { magic: MAGIC, version: stated, checksum: 0, length: length as u64 }
        .write(&mut bytes);
    table.iter().for_each(|word| word.write(&mut bytes));
    match version {
        1 => version_1::write(index, &mut bytes),
        _ => version_2::write(index, &mut bytes),
    }
    debug_assert_eq!(bytes.len(), length);
    let checksum = crc32(&bytes[CHECKED_FROM..]);
    bytes[CHECKED_FROM - 4..CHECKED_FROM].copy_from_slice(&checksum.to_le_bytes());
    Ok(bytes)
}

pub(super) fn read(bytes: &[u8], grid: &Grid) -> Result<Index> {
    match (checked_version(bytes)?, &bytes[size_of::<Preamble>()..]) {
        (kinds::VERSION, rest) => kinds::read(rest, grid),
        (version, rest) => read_body(rest, grid, version),
    }
}

fn read_body(bytes: &[u8], grid: &Grid, version: u32) -> Result<Index> {
    match version {
        1 => version_1::read(bytes, grid),
        2..=3 => version_2::read(bytes, grid, version),
        _ => Err(IndexError::Damaged.into()),
    }
}

/// The file's version, after checking its magic, version, length and checksum.
fn checked_version(bytes: &[u8]) -> Result<u32, IndexError> {
    if !bytes.iter().zip(MAGIC).all(|(&byte, magic)| byte == magic) {
        return Err(IndexError::NotAnIndex);
    }
    let mut preamble = Preamble::zeroed();
    let known = bytes.len().min(size_of::<Preamble>());
    bytemuck::bytes_of_mut(&mut preamble)[..known].copy_from_slice(&bytes[..known]);
    let (Preamble { version, checksum, length, .. }, found) =
        (preamble.swapped(), bytes.len() as u64);
    if version > NEWEST {
        return Err(IndexError::Newer { found: version, newest: NEWEST });
    }
    let expected = length.max(size_of::<Preamble>() as u64);
    if found < expected {
        return Err(IndexError::CutOff { expected, found });
    }
    let is_sound = length == found && checksum == crc32(&bytes[CHECKED_FROM..]);
    if is_sound { Ok(version) } else { Err(IndexError::Damaged) }
}
