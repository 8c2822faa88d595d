//! Converts a finished sweep's tiles to row-major totals.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};
use std::thread;

use bytemuck::Zeroable;

use super::lane::{Lane, SIDE, Square};
use super::tiles::{PITCH, Stripes, TileStore};
use crate::Cell;
use crate::error::Result;
use crate::kernels::table::Totals;
use crate::util::memory;
use crate::util::simd::with_avx2;
use crate::util::sort::Sort;

/// Each thread's store, and which of them owns each tile.
pub(super) type Stores<'a, L> = (Vec<&'a TileStore<L>>, Stripes);

/// Threads take this many cells at a time.
const CELLS_PER_SHARE: usize = 1 << 19;

/// Integer totals, for a scale in which lane values are the costs themselves.
pub(super) fn whole<L: Lane + Into<u32>>(stores: Stores<L>, limit: f64) -> Result<Totals> {
    let most = (limit as u32).min(L::UNREACHED.into() - 1);
    all(stores, move |lane: L| Some(lane.into()).filter(|&total| total <= most).unwrap_or(u32::MAX))
        .map(Totals::Whole)
}

/// Floating-point totals. `cost` converts a lane's value.
pub(super) fn real<L: Lane>(
    stores: Stores<L>,
    limit: f64,
    cost: impl Fn(f64) -> f64 + Copy + Sync,
) -> Result<Totals> {
    let most = limit.min(cost(L::UNREACHED.to_f64()).next_down());
    let convert = move |lane: L| {
        Some(cost(lane.to_f64())).filter(|&total| total <= most).unwrap_or(f64::INFINITY)
    };
    all(stores, convert).map(Totals::Real)
}

fn all<L: Lane, T: Copy + Send + Sync + Zeroable>(
    stores: Stores<L>,
    convert: impl Fn(L) -> T + Copy + Sync,
) -> Result<Vec<T>> {
    let (rows, cols) = stores.0[0].tiling.shape.size();
    let append = |first: usize, count: usize, values: &mut Vec<T>| {
        with_avx2!(append_rows(&stores, first..first + count, convert, values))
    };
    if cfg!(feature = "rayon") && stores.1.threads > 1 {
        return on_threads(stores.1.threads, (rows, cols), &append);
    }
    let mut values = memory::with_capacity(rows * cols + SIDE)?;
    append(0, rows, &mut values).map(|()| values)
}

type Append<'a, T> = &'a (dyn Fn(usize, usize, &mut Vec<T>) -> Result<()> + Sync);

/// Most of the time goes into page faults on the new array, which parallelise well.
fn on_threads<T: Copy + Send + Sync + Zeroable>(
    threads: usize,
    (rows, cols): (usize, usize),
    append: Append<T>,
) -> Result<Vec<T>> {
    let (mut values, share) = (memory::zeroed(rows * cols)?, CELLS_PER_SHARE.div_ceil(cols));
    let shares = Mutex::new(values.chunks_mut(share * cols).zip((0..).step_by(share)));
    let work = || -> Result<()> {
        let mut band = memory::with_capacity(PITCH.min(share) * cols + SIDE)?;
        let next = || shares.lock().unwrap_or_else(PoisonError::into_inner).next();
        while let Some((values, first)) = next() {
            for (values, first) in values.chunks_mut(PITCH * cols).zip((first..).step_by(PITCH)) {
                band.clear();
                append(first, values.len() / cols, &mut band)?;
                values.copy_from_slice(&band);
            }
        }
        Ok(())
    };
    thread::scope(|scope| {
        let others: Vec<_> =
            (1..threads).flat_map(|_| thread::Builder::new().spawn_scoped(scope, work)).collect();
        let own = work();
        others.into_iter().map(super::parallel::joined).fold(own, Result::and)
    })?;
    Ok(values)
}

/// `values` must be empty, with capacity for these rows plus `SIDE`.
#[inline(always)]
fn append_rows<L: Lane, T: Copy>(
    (stores, stripes): &Stores<L>,
    rows: Range<usize>,
    convert: impl Fn(L) -> T + Copy,
    values: &mut Vec<T>,
) -> Result<()> {
    let (tiling, cols) = (&stores[0].tiling, stores[0].tiling.shape.cols);
    let mut band: Vec<(usize, &Square<L>)> = memory::with_capacity(tiling.across)?;
    for (done, row) in rows.clone().enumerate() {
        let (first @ [layer, down, _], inside) = tiling.locate(Cell::new(row, 0));
        if inside.row == 0 || done == 0 {
            let store = stores[stripes.owner(first)];
            let tiles = (0..tiling.across).filter_map(|across| store.get([layer, down, across]));
            band.clear();
            band.extend(tiles.map(|tile| (tile.origin().col, &tile.totals)));
        }
        // Initialise each row just before its tiles overwrite it, so that it is still in the cache.
        values.resize((done + 1) * cols + SIDE, convert(L::UNREACHED));
        let line = &mut values[done * cols..];
        for &(left, totals) in &band {
            // Writing all sixteen lanes is faster than fifteen, and the last is correct too. Lanes
            // past the map's edge are unreached, so what spills into the next row is harmless.
            let (lanes, values) = (totals.0[inside.row], &mut line[left..][..SIDE]);
            for col in 0..SIDE {
                values[col] = convert(lanes[col]);
            }
        }
    }
    values.truncate(rows.len() * cols);
    Ok(())
}

/// Visits each reached cell in row-major order, in time proportional to the tiles touched.
pub(super) fn reached<L: Lane>(
    store: &TileStore<L>,
    mut visit: impl FnMut(Cell, f64) -> Result<()>,
) -> Result<()> {
    let mut tiles = memory::collect(store.tiles.iter())?;
    tiles.order_by_key(|tile| tile.place());
    for band in tiles.chunk_by(|a, b| a.place()[..2] == b.place()[..2]) {
        for row in 0..PITCH {
            for tile in band {
                let origin = tile.origin();
                for (col, &value) in tile.totals.0[row][..PITCH].iter().enumerate() {
                    if value != L::UNREACHED {
                        visit(Cell::new(origin.row + row, origin.col + col), value.to_f64())?;
                    }
                }
            }
        }
    }
    Ok(())
}
