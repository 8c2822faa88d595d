//! Converts a finished sweep's tiles to row-major totals.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};
use std::thread;

use bytemuck::Zeroable;
use fearless_simd::prelude::*;

use super::lane::{Lane, Lanes, SIDE, Square, is_real};
use super::scale::Scale;
use super::tiles::{PITCH, Stripes, TileStore};
use crate::Cell;
use crate::error::Result;
use crate::kernels::table::Totals;
use crate::util::memory;
use crate::util::simd::{prefetch, with_best_vectors};
use crate::util::sort::Sort;
use crate::util::watch::{Interrupt, Watch};

/// Each thread's store, which of them owns each tile, and what may cancel reading them.
pub(super) type Stores<'a, L> = (Vec<&'a TileStore<L>>, Stripes, Interrupt);

/// Rough nanoseconds for one cell.
const CELL_WORK: usize = 2;

/// Threads take this many cells at a time.
const CELLS_PER_SHARE: usize = 1 << 19;

/// Turns a line of lanes into totals.
trait Convert<L>: Copy + Sync {
    type Total: Copy + Send + Sync + Zeroable;

    fn line<S: Simd>(self, simd: S, lanes: &Lanes<L>) -> Lanes<Self::Total>;
}

/// Keeps the lanes' values up to this one.
#[derive(Clone, Copy)]
struct Whole(u32);

impl<L: Lane + Into<u32>> Convert<L> for Whole {
    type Total = u32;

    #[inline(always)]
    fn line<S: Simd>(self, simd: S, lanes: &Lanes<L>) -> Lanes<u32> {
        let mut totals = [0; SIDE];
        for col in 0..SIDE {
            totals[col] = lanes[col].into();
        }
        for part in totals.chunks_exact_mut(S::u32s::LEN) {
            let totals = S::u32s::from_slice(simd, part);
            totals.simd_gt(self.0).select(S::u32s::splat(simd, u32::MAX), totals).store_slice(part);
        }
        totals
    }
}

/// Works out the costs, and keeps those up to the second field.
#[derive(Clone, Copy)]
struct Real(Scale, f64);

impl<L: Lane> Convert<L> for Real {
    type Total = f64;

    #[inline(always)]
    fn line<S: Simd>(self, simd: S, lanes: &Lanes<L>) -> Lanes<f64> {
        let (mut totals, none) = ([0.0; SIDE], S::f64s::splat(simd, f64::INFINITY));
        for col in 0..SIDE {
            totals[col] = lanes[col].to_f64();
        }
        for part in totals.chunks_exact_mut(S::f64s::LEN) {
            let values = S::f64s::from_slice(simd, part);
            let totals = if const { is_real::<L>() } { values } else { self.0.counted(values) };
            totals.simd_le(self.1).select(totals, none).store_slice(part);
        }
        totals
    }
}

/// Integer totals, for a scale in which lane values are the costs themselves.
pub(super) fn whole<L: Lane + Into<u32>>(stores: Stores<L>, limit: f64) -> Result<Totals> {
    all(stores, Whole((limit as u32).min(L::UNREACHED.into() - 1))).map(Totals::Whole)
}

pub(super) fn real<L: Lane>(stores: Stores<L>, limit: f64, scale: Scale) -> Result<Totals> {
    let most = limit.min(scale.cost(L::UNREACHED.to_f64()).next_down());
    all(stores, Real(scale, most)).map(Totals::Real)
}

fn all<L: Lane, C: Convert<L>>(stores: Stores<L>, convert: C) -> Result<Vec<C::Total>> {
    let (rows, cols) = stores.0[0].tiling.shape.size();
    let append = |first: usize, count: usize, values: &mut Vec<C::Total>| with_best_vectors!(simd => append_rows(simd, &stores, first..first + count, convert, values));
    if cfg!(feature = "rayon") && stores.1.threads > 1 {
        return on_threads((stores.1.threads, stores.2), (rows, cols), &append);
    }
    let mut values = memory::with_capacity(rows * cols + SIDE)?;
    append(0, rows, &mut values).map(|()| values)
}

type Append<'a, T> = &'a (dyn Fn(usize, usize, &mut Vec<T>) -> Result<()> + Sync);

/// Most of the time goes into page faults on the new array, which parallelise well.
fn on_threads<T: Copy + Send + Sync + Zeroable>(
    (threads, interrupt): (usize, Interrupt),
    (rows, cols): (usize, usize),
    append: Append<T>,
) -> Result<Vec<T>> {
    let (mut values, share) = (memory::zeroed(rows * cols)?, CELLS_PER_SHARE.div_ceil(cols));
    let shares = Mutex::new(values.chunks_mut(share * cols).zip((0..).step_by(share)));
    let work = || -> Result<()> {
        let mut band = memory::with_capacity(PITCH.min(share) * cols + SIDE)?;
        let next = || shares.lock().unwrap_or_else(PoisonError::into_inner).next();
        while let Some((values, first)) = next() {
            // The other threads stop too, when they find no share left.
            interrupt.poll().inspect_err(|_| std::iter::from_fn(next).for_each(drop))?;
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
fn append_rows<S: Simd, L: Lane, C: Convert<L>>(
    simd: S,
    (stores, stripes, interrupt): &Stores<L>,
    rows: Range<usize>,
    convert: C,
    values: &mut Vec<C::Total>,
) -> Result<()> {
    let (tiling, cols) = (&stores[0].tiling, stores[0].tiling.shape.cols);
    let mut band: Vec<Option<&Square<L>>> = memory::filled(tiling.across, None)?;
    let (mut done, unreached) = (std::mem::take(values), convert.line(simd, &[L::UNREACHED; _]));
    let mut watch = Watch::new(*interrupt);
    for (count, row) in rows.enumerate() {
        watch.spend(cols * CELL_WORK)?;
        let (first @ [layer, down, _], inside) = tiling.locate(Cell::new(row, 0));
        if inside.row == 0 || count == 0 {
            let store = stores[stripes.owner(first)];
            for (across, totals) in band.iter_mut().enumerate() {
                *totals = store.get([layer, down, across]).map(|tile| &tile.totals);
            }
        }
        for totals in &band {
            // Writing all sixteen is faster than fifteen. The check lets `done` stay in registers.
            assert!(done.capacity() - done.len() >= SIDE);
            let at = done.len();
            match totals {
                Some(totals) => {
                    prefetch(totals.0.as_ptr().wrapping_add(inside.row + 2));
                    done.extend_from_slice(&convert.line(simd, &totals.0[inside.row % SIDE]));
                }
                None => done.extend_from_slice(&unreached),
            }
            done.truncate(at + PITCH);
        }
        done.truncate((count + 1) * cols);
    }
    *values = done;
    Ok(())
}

/// Visits each reached cell in row-major order, in time proportional to the tiles touched. After a
/// sweep `with_turns`, any one of the tiles that share a cell may hold its total.
pub(super) fn reached<L: Lane>(
    store: &TileStore<L>,
    with_turns: bool,
    mut visit: impl FnMut(Cell, f64) -> Result<()>,
) -> Result<()> {
    let (tiling, mut places) = (&store.tiling, Vec::new());
    for [layer, down, across] in store.touched().iter().map(|tile| tile.place()) {
        for corner in 0..if with_turns { 4 } else { 1 } {
            memory::push(&mut places, [layer, down + corner / 2, across + corner % 2])?;
        }
    }
    places.retain(|place| place[1] < tiling.down && place[2] < tiling.across);
    places.order();
    places.dedup();
    for band in places.chunk_by(|a, b| a[..2] == b[..2]) {
        for row in 0..PITCH.min(tiling.shape.layer_rows() - band[0][1] * PITCH) {
            for &place in band {
                let (origin, tile) = (tiling.origin(place), &store.tiles[store.index(place)]);
                let len = PITCH.min(tiling.shape.cols - origin.col);
                for (col, &value) in tile.totals.0[row][..len].iter().enumerate() {
                    let cell = Cell::new(origin.row + row, origin.col + col);
                    if with_turns && row.min(col) == 0 {
                        visit(cell, store.value(cell))?;
                    } else if value != L::UNREACHED {
                        visit(cell, value.to_f64())?;
                    }
                }
            }
        }
    }
    Ok(())
}
