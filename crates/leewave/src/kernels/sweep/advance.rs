//! The sweep's main loop: takes tiles in key order, settles each and wakes its neighbours.

use std::any::Any;

use fearless_simd::{Simd, SimdBase};

use super::directed::{self, Directed};
use super::frontier::{Frontier, Improved};
use super::lane::{Lane, Lanes, Square, is_real, is_short};
use super::layers::LayerScratch;
use super::masks::Masks;
use super::quadrants;
use super::steps::Steps;
use super::{continuous, relax, turning};
use crate::error::Result;
use crate::util::simd::{at_level, has_spare_units, with_best_vectors, with_vectors};
use crate::util::watch::Watch;

/// Rough nanoseconds for a tile visit, per byte of the lane type.
const VISIT_WORK: usize = 128;
/// Telling the watch of each visit would take a noticeable part of it.
const VISITS_PER_REPORT: usize = 16;

pub(super) struct Scratch<L> {
    /// The second is for tiles without walls, so that a map without costs builds it only once.
    steps: [Steps<L>; 2],
    turned: Square<L>,
    turning: turning::Scratch<L>,
    directed: Directed<L>,
    layers: LayerScratch<L>,
    /// Made on first use, as it is always of `f64` and most sweeps never need it.
    continuous: Option<Box<continuous::Scratch>>,
}

impl<L: Lane> Scratch<L> {
    pub fn new() -> Self {
        Self {
            steps: [Steps::new(), Steps::new()],
            turned: Square::UNREACHED,
            turning: turning::Scratch::new(),
            directed: Directed::new(),
            layers: LayerScratch::new(),
            continuous: None,
        }
    }
}

/// What the visits of one sweep have to do.
#[derive(Clone, Copy)]
struct Kind {
    diagonals: bool,
    turns: bool,
    all_directed: bool,
    /// Tiles away from listed edges suit `quadrants`.
    folds: bool,
    splits: bool,
    /// Some moves leave a tile other than through its sides.
    crosses: bool,
}

impl<L: Lane> Frontier<'_, L> {
    /// Sweeps until the task is done or no key is below `threshold`. Returns the number of visits.
    pub fn advance(
        &mut self,
        scratch: &mut Scratch<L>,
        threshold: f64,
        watch: &mut Watch,
    ) -> Result<usize> {
        scratch.steps.iter_mut().for_each(|steps| steps.built_for = Masks::NONE);
        let space = self.space;
        let (diagonals, turns) = (space.stencil.changes_row_and_col(), space.turn_cost > 0.0);
        let all_directed = directed::is_needed_everywhere(space);
        let crosses = space.edges.is_some_and(|edges| edges.ends.is_some())
            || space.shape.wrap.is_some()
            || space.stencil.is_voxels();
        let folds = !(diagonals || turns || all_directed) && self.scale.straight == 1.0;
        let kind =
            Kind { diagonals, turns, all_directed, folds, splits: has_spare_units(), crosses };
        with_best_vectors!(simd => self.advance_with(simd, kind, scratch, threshold, watch))
    }

    #[inline(always)]
    fn advance_with<S: Simd>(
        &mut self,
        simd: S,
        kind: Kind,
        scratch: &mut Scratch<L>,
        threshold: f64,
        watch: &mut Watch,
    ) -> Result<usize> {
        let (mut visits, mut next, mut improved) = (0, None, Improved::NONE);
        loop {
            if next.is_none() {
                next = self.take(threshold)?;
            }
            let Some((index, slot)) = next.take() else { return Ok(visits) };
            visits += 1;
            if visits % VISITS_PER_REPORT == 0 {
                watch.spend(VISITS_PER_REPORT * VISIT_WORK * size_of::<L>())?;
            }
            let near = if kind.crosses { self.near_listed(index) } else { None };
            if const { is_real::<L>() } && self.space.stencil.is_voxels() {
                let [layer, row, col] = self.store.tiles[index].place();
                [layer.saturating_sub(1), layer + 1]
                    .into_iter()
                    .for_each(|to| self.prefetch_costs([to, row, col]));
            }
            if const { is_short::<L>() && S::u8s::LEN >= 32 } && kind.folds && near.is_none() {
                let steps = &mut scratch.steps[0];
                self.settle_folded(simd, kind.splits, (index, slot), steps, &mut improved);
            } else {
                self.settle(simd, kind, (index, near.as_ref()), scratch, &mut improved)?;
            }
            if self.heuristic.has_goals() {
                self.heuristic.update_bound(&self.store, index);
            } else {
                // Staying a tile ahead lets the CPU begin on it while this one is handed over.
                // Toward a goal, the order matters too much for that.
                next = self.take(threshold)?;
            }
            self.hand_over(simd, index, &improved, next.map_or(0, |next| next.1))?;
            if kind.crosses {
                self.cross(index, &mut scratch.layers)?;
            }
        }
    }

    /// The index and the slot of the next tile to visit.
    #[cfg_attr(not(target_family = "wasm"), inline(always))] // There, size counts more.
    fn take(&mut self, threshold: f64) -> Result<Option<(usize, usize)>> {
        while let Some((slot, key, least)) = self.queue.take()? {
            if self.heuristic.is_done(&self.store, least) {
                break;
            } else if key >= self.heuristic.bound {
                continue;
            } else if least >= threshold {
                self.queue.wake(slot, key)?;
                break;
            }
            let index = self.store.touch_slot(self.space.bits(), slot)?;
            let place = self.store.tiles[index].place();
            if cfg!(feature = "rayon") && self.region.0.owner(place) != self.region.1 {
                self.send(index, key)?;
            } else if !self.heuristic.turns_away(place, key) {
                return Ok(Some((index, slot)));
            }
        }
        Ok(None)
    }

    /// The lanes must be `u16`.
    #[inline(always)]
    fn settle_folded<S: Simd>(
        &mut self,
        simd: S,
        splits: bool,
        (index, slot): (usize, usize),
        scratch: &mut Steps<L>,
        improved: &mut Improved<L>,
    ) {
        let edges = self.store.edges(slot);
        let (space, tile) = (self.space, &mut self.store.tiles[index]);
        if let Some(costs) = space.costs {
            scratch.costs.read(simd, costs, tile.origin(), space.shape.cols);
        }
        let costs = space.costs.map(|_| bytemuck::cast_ref(scratch.costs.at((0, 0))));
        let (totals, known) = (bytemuck::cast_mut(&mut tile.totals.0), bytemuck::cast_ref(&edges));
        let (leaving, ground) = (space.backward && costs.is_some(), (&tile.free, costs));
        let sides = match (leaving, const { S::u8s::LEN == 64 } && splits) {
            (true, true) => quadrants::settle::<S, true, true>(simd, totals, known, ground),
            (true, false) => quadrants::settle::<S, true, false>(simd, totals, known, ground),
            (false, true) => quadrants::settle::<S, false, true>(simd, totals, known, ground),
            (false, false) => quadrants::settle::<S, false, false>(simd, totals, known, ground),
        };
        let sides: [Lanes<L>; 4] = bytemuck::cast(sides);
        tile.columns = [sides[2], sides[3]];
        improved.find(simd, sides.each_ref(), edges.each_ref());
    }

    // The rest is not inlined, to keep the loop small.

    #[inline(never)]
    fn settle<S: Simd>(
        &mut self,
        simd: S,
        kind: Kind,
        (index, near): (usize, Option<&Masks>),
        scratch: &mut Scratch<L>,
        improved: &mut Improved<L>,
    ) -> Result<()> {
        at_level!(simd, {
            let tile = &self.store.tiles[index];
            let steps = &mut scratch.steps[usize::from(tile.free == Masks::ALL)];
            if kind.all_directed || near.is_some() {
                self.build_directed((index, near), &mut scratch.directed, steps);
            } else {
                steps.build_by_cells(simd, self.space, self.scale, tile);
            }
            if kind.turns {
                return self.settle_turning(
                    index,
                    (&mut scratch.turned, &mut scratch.turning, steps),
                    improved,
                );
            }
            let edges = self.store.edges(tile.slot());
            let tile = &mut self.store.tiles[index];
            if const { is_real::<L>() } && self.space.continuous {
                let (tile, steps): (&mut dyn Any, &mut dyn Any) = (tile, steps);
                let (tile, steps) =
                    tile.downcast_mut().zip(steps.downcast_mut()).expect("f64 lanes");
                let own = scratch.continuous.get_or_insert_with(continuous::Scratch::new);
                continuous::settle(
                    simd,
                    self.space,
                    (tile, bytemuck::cast_ref(&edges)),
                    own,
                    steps,
                );
            } else {
                relax::settle(simd, tile, &edges, &mut scratch.turned, steps, kind.diagonals);
            }
            improved.find(simd, tile.sides(), edges.each_ref());
            Ok(())
        })
    }

    #[inline(never)]
    fn build_directed(
        &self,
        (index, near): (usize, Option<&Masks>),
        directed: &mut Directed<L>,
        steps: &mut Steps<L>,
    ) {
        let (setting, tile) =
            ((self.space, self.scale, &self.store.tiling), (&self.store.tiles[index], near));
        if const { is_real::<L>() } {
            with_best_vectors!(simd => directed.build(simd, setting, tile, steps));
        } else {
            with_vectors!(simd => directed.build(simd, setting, tile, steps));
        }
    }

    #[inline(never)]
    fn settle_turning(
        &mut self,
        index: usize,
        scratch: (&mut Square<L>, &mut turning::Scratch<L>, &mut Steps<L>),
        improved: &mut Improved<L>,
    ) -> Result<()> {
        let turn = L::from_f64(self.scale.value(self.space.max_turn_price()));
        self.store.add_planes(self.planes.len())?;
        let (setting, tile) = ((self.space, &self.planes[..], turn), (&mut self.store, index));
        with_best_vectors!(simd => turning::visit(simd, setting, tile, scratch, improved));
        Ok(())
    }
}
