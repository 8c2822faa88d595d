//! One thread's tiles and queue, and how totals pass from tile to tile.
//!
//! A tile's key is the least f-value among the cells that have improved since its last visit. As in
//! A*, that cell is final when the key comes up, which bounds the visits to a tile.

use fearless_simd::Simd;

use super::heuristic::SweepHeuristic;
use super::lane::{Lane, Lanes, SIDE, is_real};
use super::queue::{Order, TileQueue};
use super::row::Row;
use super::scale::Scale;
use super::tiles::{PITCH, Place, Stripes, Tile, TileStore};
use super::turning::{self, Plane};
use crate::Cell;
use crate::error::Result;
use crate::grid::{CostValues, Costs};
use crate::kernels::task::Seeds;
use crate::space::Space;
use crate::util::bits::ones;
use crate::util::memory;
use crate::util::simd::prefetch;

/// What one thread keeps from sweep to sweep.
pub(super) type Memory<L> = (TileStore<L>, TileQueue);

/// What a tile offers its neighbours after a visit.
#[repr(C, align(64))]
pub(super) struct Improved<L> {
    /// For each side, the totals that are lower than the neighbour's, among unreached ones.
    lines: [Lanes<L>; 4],
    /// A bit for each side that has any.
    ways: u64,
}

impl<L: Lane> Improved<L> {
    pub const NONE: Self = Self { lines: [[L::UNREACHED; _]; 4], ways: 0 };

    #[inline(always)]
    pub fn find<S: Simd>(&mut self, simd: S, sides: [&Lanes<L>; 4], known: [&Lanes<L>; 4]) {
        self.ways = 0;
        for side in 0..4 {
            let (totals, is_any) = Row::load(simd, sides[side]).below(simd, known[side]);
            totals.store(&mut self.lines[side]);
            self.ways |= u64::from(is_any) << side;
        }
    }
}

pub(super) struct Frontier<'a, L> {
    pub space: &'a Space<'a>,
    pub scale: Scale,
    pub heuristic: SweepHeuristic<'a>,
    /// These two are owned, as one more pointer to follow slows every visit.
    pub store: TileStore<L>,
    pub queue: TileQueue,
    pub planes: Vec<Plane>,
    /// How tiles are divided among threads, and this thread's number.
    pub region: (Stripes, usize),
    /// Copies of other threads' tiles that this thread has improved, with keys, for their owners.
    pub foreign: Vec<(Tile<L>, f64)>,
    /// Whether a total of at least `high` has entered a tile. Only then can one be near overflow.
    pub is_high: bool,
    pub high: L,
}

impl<'a, L: Lane> Frontier<'a, L> {
    pub fn new(
        space: &'a Space,
        (scale, high): (Scale, f64),
        heuristic: SweepHeuristic<'a>,
        (store, queue): Memory<L>,
    ) -> Self {
        let (region, high) = ((Stripes::ONE, 0), L::from_f64(high.max(f64::MIN)));
        Self {
            space,
            scale,
            heuristic,
            store,
            queue,
            planes: turning::planes(space, scale),
            region,
            foreign: Vec::new(),
            is_high: false,
            high,
        }
    }

    /// Clears what the last sweep left in the store and the queue.
    pub fn reset(&mut self) -> Result<()> {
        let space = self.space;
        self.store.reset(space.shape)?;
        // The better the heuristic, the more keys tie, and the more the order of tiles matters.
        let is_weak = space.costs.is_some() && space.potentials.is_none() && space.turn_cost == 0.0;
        let (order, moves) = match self.heuristic.is_aimed {
            false => (Order::Rough, 4.0),
            true if is_weak => (Order::Watched, 2.0),
            true => (Order::Exact, 4.0),
        };
        let width = moves * space.min_step_cost() * self.scale.unit();
        self.queue.reset(self.store.tiling.slots(), width, order)
    }

    /// Writes the seeds, where a total of 0 is the value `zero`, and queues each of their tiles once.
    pub fn seed(&mut self, seeds: Seeds, zero: f64) -> Result<()> {
        let (space, scale) = (self.space, self.scale);
        let by_angle = space.turns_by_angle();
        let free_turn = if space.heading.is_none() && !by_angle { space.turn_cost } else { 0.0 };
        let start = zero - scale.value(free_turn);
        let (mut keys, unit) = (Vec::new(), scale.unit());
        seeds.for_each(space, &mut |cell, total| {
            let value = start + total * unit;
            let Some((index, key)) = self.lower(cell, None, value)? else { return Ok(()) };
            match keys.get_mut(index - 1) {
                Some(least) => *least = key.min(*least),
                None => memory::push(&mut keys, key)?,
            }
            for plane in 0..self.planes.len() {
                if let [Some(heading), None] = self.planes[plane].headings {
                    let turn = scale.value(space.first_turn_price(heading));
                    self.lower(cell, Some(plane), value + turn)?;
                }
            }
            Ok(())
        })?;
        let mut tiles = self.store.touched().iter().zip(keys);
        tiles.try_for_each(|(tile, key)| self.queue.wake(tile.slot(), key))
    }

    /// Merges another thread's copy of a tile, and queues it with `key` if any total falls.
    pub fn merge(&mut self, other: &Tile<L>, key: f64) -> Result<()> {
        let index = self.store.touch(self.space.bits(), other.place())?;
        let tile = &mut self.store.tiles[index];
        lower_all(tile.columns.as_flattened_mut(), other.columns.as_flattened());
        let is_lowered = lower_all(tile.totals.0.as_flattened_mut(), other.totals.0.as_flattened());
        tile.seeded |= is_lowered | other.seeded;
        if is_lowered { self.queue.wake(other.slot(), key) } else { Ok(()) }
    }

    /// Copies another thread's tile, with what its neighbours here have for it, to be sent there.
    #[inline(never)]
    pub fn send(&mut self, index: usize, key: f64) -> Result<()> {
        let [top, bottom, ..] = self.store.edges(self.store.tiles[index].slot());
        let tile = &mut self.store.tiles[index];
        lower_all(&mut tile.totals.0[0], &top);
        lower_all(&mut tile.totals.0[PITCH], &bottom);
        tile.seeded = true;
        memory::push(&mut self.foreign, (*tile, key))
    }

    /// Lowers one cell to `value`, in a `plane` too if one is given, unless it is pruned or no
    /// better. Returns its tile and key.
    #[inline]
    pub fn lower(
        &mut self,
        cell: Cell,
        plane: Option<usize>,
        value: f64,
    ) -> Result<Option<(usize, f64)>> {
        let key = self.heuristic.key(self.space, cell, value);
        if key >= self.heuristic.bound || value >= L::UNREACHED.to_f64() {
            return Ok(None);
        }
        let (place, inside) = self.store.tiling.locate(cell);
        let index = self.store.touch(self.space.bits(), place)?;
        let lower = |known: &mut L| {
            let is_lower = value < known.to_f64();
            *known = if is_lower { L::from_f64(value) } else { *known };
            is_lower
        };
        let mut is_lowered = lower(&mut self.store.tiles[index].totals.0[inside.row][inside.col]);
        if let Some(plane) = plane {
            self.store.add_planes(self.planes.len())?;
            let [line, lane] = self.planes[plane].place([inside.row, inside.col]);
            is_lowered |=
                lower(&mut self.store.runs[index * self.planes.len() + plane].0[line][lane]);
        }
        if !is_lowered {
            return Ok(None);
        }
        self.store.tiles[index].seeded = true;
        self.is_high |= L::from_f64(value) >= self.high;
        Ok(Some((index, key)))
    }

    /// Queues each neighbour for which a visit has improved a total, unless its slot is `next`.
    #[inline(always)]
    pub fn hand_over<S: Simd>(
        &mut self,
        simd: S,
        index: usize,
        improved: &Improved<L>,
        next: usize,
    ) -> Result<()> {
        let Improved { lines: improved, ways } = improved;
        let tile = &self.store.tiles[index];
        let ([layer, row, col], slots) = (tile.place(), self.store.tiling.around(tile.slot()));
        // The bottom and the right need no such check, as no total beyond the map is ever reached.
        for side in ones(ways & !(u64::from(row == 0) | u64::from(col == 0) << 2)) {
            let totals = Row::load(simd, &improved[side % 4]);
            self.is_high |= totals.reaches(simd, self.high);
            let key = if self.heuristic.is_aimed {
                let (row, col) = (row + usize::from(side == 1), col + usize::from(side == 3));
                let first = [layer, row * PITCH, col * PITCH];
                self.heuristic.line_key(simd, first, side < 2, &improved[side % 4])
            } else {
                totals.least().to_f64()
            };
            if key < self.heuristic.bound && slots[side % 4] != next {
                self.queue.wake(slots[side % 4], key)?;
                if const { is_real::<L>() } && self.store.is_untouched(slots[side % 4]) {
                    self.prefetch_costs(self.store.tiling.place(slots[side % 4]));
                }
            }
        }
        Ok(())
    }

    /// Fractional costs outgrow the caches, and a tile's lie too far apart for the CPU to foresee.
    #[inline]
    pub fn prefetch_costs(&self, place: Place) {
        let Some(CostValues::Any(costs)) = self.space.costs.map(Costs::values) else { return };
        let (first, cols) =
            (self.space.shape.index(self.store.tiling.origin(place)), self.space.shape.cols);
        for row in 0..SIDE {
            prefetch(costs.as_ptr().wrapping_add(first + row * cols).cast::<[f64; SIDE + 1]>());
        }
    }
}

/// Keeps the lesser of each total and its offer, and says whether any fell.
fn lower_all<L: Lane>(totals: &mut [L], offers: &[L]) -> bool {
    let mut is_lowered = false;
    for (total, &offer) in totals.iter_mut().zip(offers) {
        is_lowered |= offer < *total;
        *total = if offer < *total { offer } else { *total };
    }
    is_lowered
}
