//! Why a picture could not be made.

use std::io;

pub(crate) use leewave::memory::reserve;

/// Why a picture could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The parts of the scene do not belong together, or memory ran out.
    #[error(transparent)]
    Engine(#[from] leewave::Error),
    /// The writer failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The [scale](crate::Scene::scale) is 0, or makes the picture too large.
    #[error("{}", bad_scale(*.scale, *.most))]
    BadScale {
        /// The pixels to a cell that were asked for.
        scale: usize,
        /// The most that this board allows, which may be 0.
        most: usize,
    },
    /// A board with too many cells to be [explained](crate::Scene::explanation) in text.
    #[error(
        "the whole array is printed after every ring, so an explanation takes at most {most} \
         cells, not {cells}; use a smaller field"
    )]
    TooLongToExplain {
        /// The board's cells.
        cells: usize,
        /// The limit.
        most: usize,
    },
}

fn bad_scale(scale: usize, most: usize) -> String {
    match most {
        0 => "this board is too large for any scale; without one it is scaled down".into(),
        _ => format!("the scale for this board is from 1 to {most} pixels to a cell, not {scale}"),
    }
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Fails now if `bytes` cannot be had. The encoders abort when they run out of memory, so a picture
/// first asks for all that it and they may need, and gives it back untouched.
pub(crate) fn check_memory(bytes: usize) -> Result<()> {
    const FOR_TABLES_AND_BUFFERS: usize = 1 << 20;
    let mut probe = Vec::<u8>::new();
    reserve(&mut probe, bytes.saturating_add(FOR_TABLES_AND_BUFFERS))?;
    std::hint::black_box(&probe);
    Ok(())
}
