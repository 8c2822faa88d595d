//! The queue of tiles, and how totals pass from one to the next.
//!
//! A tile's key is the least f-value among the cells that have improved since its last visit. As in
//! A*, that cell is final when the key comes up, which bounds the visits to a tile.

use fearless_simd::Simd;

use super::heuristic::SweepHeuristic;
use super::lane::Lane;
use super::queue::TileQueue;
use super::row::{Lowering, Row};
use super::scale::Scale;
use super::tiles::{PITCH, Place, Stripes, Tile, TileStore};
use crate::error::Result;
use crate::space::Space;
use crate::{Cell, Direction};

pub(super) struct Frontier<'a, L> {
    pub space: &'a Space<'a>,
    pub scale: Scale,
    pub heuristic: SweepHeuristic<'a>,
    pub store: &'a mut TileStore<L>,
    pub queue: &'a mut TileQueue,
    /// How tiles are divided among threads, and this thread's number.
    pub region: (Stripes, usize),
    /// Copies of other threads' tiles that this thread has improved, to be sent to their owners.
    pub foreign: Vec<Tile<L>>,
}

impl<'a, L: Lane> Frontier<'a, L> {
    pub fn new(
        space: &'a Space,
        scale: Scale,
        heuristic: SweepHeuristic<'a>,
        store: &'a mut TileStore<L>,
        queue: &'a mut TileQueue,
    ) -> Result<Self> {
        store.reset(space.shape)?;
        queue.reset(size_of::<L>() == size_of::<u16>() || scale.is_pell());
        Ok(Self {
            space,
            scale,
            heuristic,
            store,
            queue,
            region: (Stripes::ONE, 0),
            foreign: Vec::new(),
        })
    }

    /// Merges another thread's copy of a tile, keeping the minimum of each total.
    pub fn merge(&mut self, other: &Tile<L>) -> Result<()> {
        let index = self.store.touch(self.space.bits(), other.place())?;
        let tile = &mut self.store.tiles[index];
        let lower = |own: &mut [L], others: &[L]| {
            own.iter_mut()
                .zip(others)
                .for_each(|(own, &other)| *own = if other < *own { other } else { *own });
        };
        lower(tile.totals.0.as_flattened_mut(), other.totals.0.as_flattened());
        lower(tile.edges.as_flattened_mut(), other.edges.as_flattened());
        tile.seeded |= other.seeded;
        self.wake(index, other.key)
    }

    /// Lowers one cell to `value`, unless it is pruned or no better. Returns its tile and key.
    #[inline]
    pub fn lower(&mut self, cell: Cell, value: f64) -> Result<Option<(usize, f64)>> {
        let key = self.heuristic.key(self.space, cell, value);
        if key >= self.heuristic.bound || value >= L::UNREACHED.to_f64() {
            return Ok(None);
        }
        let (place, inside) = self.store.tiling.locate(cell);
        let index = self.store.touch(self.space.bits(), place)?;
        let tile = &mut self.store.tiles[index];
        let total = &mut tile.totals.0[inside.row][inside.col];
        if value >= total.to_f64() {
            return Ok(None);
        }
        (*total, tile.seeded) = (L::from_f64(value), true);
        Ok(Some((index, key)))
    }

    /// Queues a tile, unless it is already queued with a key at least as low.
    #[inline(always)]
    pub fn wake(&mut self, index: usize, key: f64) -> Result<()> {
        let tile = &mut self.store.tiles[index];
        if key < tile.key {
            tile.key = key;
            self.queue.push(key, index)?;
        }
        Ok(())
    }

    /// Passes the totals along one side to the neighbour there, if any has improved.
    #[inline(always)]
    pub fn hand_over<S: Simd>(
        &mut self,
        simd: S,
        index: usize,
        way: Direction,
        totals: Row<S, L>,
    ) -> Result<()> {
        let edge = &mut self.store.tiles[index].edges[way as usize];
        let (known, mut lowering) = (Row::load(simd, edge), Lowering::new(simd));
        lowering.offer(edge, totals);
        if lowering.any() { self.pass_on(simd, index, way, totals, known) } else { Ok(()) }
    }

    /// Like `hand_over` for the turning sweep's runs, which differ on the two sides of an edge.
    #[inline(always)]
    pub fn hand_over_runs<S: Simd>(
        &mut self,
        simd: S,
        index: usize,
        way: Direction,
        runs: Row<S, L>,
    ) -> Result<()> {
        if runs.least() == L::UNREACHED {
            return Ok(());
        }
        let neighbour =
            beside(self.store.tiles[index].place(), way).and_then(|place| self.store.get(place));
        let mut edge = neighbour.map_or([L::UNREACHED; _], |tile| tile.edges[way as usize ^ 1]);
        let (known, mut lowering) = (Row::load(simd, &edge), Lowering::new(simd));
        let runs = lowering.offer(&mut edge, runs);
        if lowering.any() { self.pass_on(simd, index, way, runs, known) } else { Ok(()) }
    }

    /// Writes `values` to the neighbour's edge and queues it, keyed by those that beat `known`.
    #[inline(always)]
    fn pass_on<S: Simd>(
        &mut self,
        simd: S,
        index: usize,
        way: Direction,
        values: Row<S, L>,
        known: Row<S, L>,
    ) -> Result<()> {
        let (from, side) = (self.store.tiles[index].place(), way as usize);
        let Some(to) = beside(from, way) else { return Ok(()) };
        let first = [from[0], from[1].max(to[1]) * PITCH, from[2].max(to[2]) * PITCH];
        let key = self.heuristic.line_key(
            simd,
            first,
            side < 2,
            values.unreached_where_equal(simd, values, known),
        );
        if key >= self.heuristic.bound {
            return Ok(());
        }
        let index = self.store.touch_beside(self.space.bits(), index, way, to)?;
        values.store(&mut self.store.tiles[index].edges[side ^ 1]);
        self.wake(index, key)
    }
}

/// The adjacent place. It needs no upper bound check, as no total beyond the map is ever reached.
#[inline(always)]
fn beside([layer, row, col]: Place, way: Direction) -> Option<Place> {
    let (down, right) = way.offset();
    Some([layer, row.checked_add_signed(down)?, col.checked_add_signed(right)?])
}
