//! The sweep's main loop: takes tiles in key order, settles each and wakes its neighbours.

use fearless_simd::Simd;

use super::crossings::LayerScratch;
use super::directed::{self, Directed};
use super::frontier::Frontier;
use super::lane::{Lane, Square, is_real};
use super::masks::Masks;
use super::row::Row;
use super::steps::Steps;
use super::tiles::PITCH;
use super::{relax, turning};
use crate::Direction;
use crate::error::Result;
use crate::util::memory;
use crate::util::simd::{with_best_vectors, with_vectors};
use crate::util::watch::Watch;

/// Rough nanoseconds for a tile visit, per byte of the lane type.
const VISIT_WORK: usize = 150;

pub(super) struct Scratch<L> {
    /// The second is for tiles without walls, so that a map without costs builds it only once.
    steps: [Steps<L>; 2],
    turned: Square<L>,
    directed: Directed<L>,
    layers: LayerScratch<L>,
}

impl<L: Lane> Scratch<L> {
    pub fn new() -> Self {
        Self {
            steps: [Steps::new(), Steps::new()],
            turned: Square::UNREACHED,
            directed: Directed::new(),
            layers: LayerScratch::new(),
        }
    }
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
        with_best_vectors!(simd => self.advance_with(simd, scratch, threshold, watch))
    }

    #[inline(always)]
    fn advance_with<S: Simd>(
        &mut self,
        simd: S,
        scratch: &mut Scratch<L>,
        threshold: f64,
        watch: &mut Watch,
    ) -> Result<usize> {
        let (space, mut visits) = (self.space, 0);
        let (diagonals, all_directed) =
            (space.stencil.changes_row_and_col(), directed::is_needed_everywhere(space));
        let listed = space.edges.filter(|edges| edges.ends.is_some());
        while let Some((key, index)) = self.queue.pop() {
            let exact = self.store.tiles[index].key;
            if self.queue.rounded(exact) != key {
                continue;
            } else if self.heuristic.is_done(self.store, key) {
                break;
            } else if exact >= self.heuristic.bound {
                // Drop the tile. It is queued again if it gets a lower key.
                self.store.tiles[index].key = f64::INFINITY;
                continue;
            } else if key >= threshold {
                self.queue.push(exact, index)?;
                break;
            }
            watch.spend(VISIT_WORK * size_of::<L>())?;
            let tile = &mut self.store.tiles[index];
            if self.region.0.owner(tile.place()) != self.region.1 {
                memory::push(&mut self.foreign, tile.clone())?;
                tile.key = f64::INFINITY;
                continue;
            }
            (tile.key, visits) = (f64::INFINITY, visits + 1);
            let table = usize::from(tile.free == Masks::ALL);
            let mut is_directed = all_directed;
            if let Some(edges) = listed.filter(|_| tile.has_listed) {
                let [ends, near] = [&edges.ends, &edges.near_steps]
                    .map(|set| self.store.tiling.cut_any(set.as_ref(), tile.place()));
                (tile.has_listed, is_directed) =
                    (ends | near != Masks::NONE, is_directed || near != Masks::NONE);
            }
            let crosses = listed.is_some() && tile.has_listed
                || self.store.tiling.is_on_wrapped_border(tile.place());
            if is_directed {
                self.build_directed(index, &mut scratch.directed, &mut scratch.steps[table]);
            } else {
                scratch.steps[table].build_by_cells(simd, space, self.scale, tile);
            }
            if space.turn_cost > 0.0 {
                self.visit_turning(index, &mut scratch.turned, &scratch.steps[table])?;
                continue;
            }
            let (tile, turned) = (&mut self.store.tiles[index], &mut scratch.turned);
            relax::settle(simd, tile, turned, &scratch.steps[table], diagonals);
            self.heuristic.update_bound(tile);
            let (top, bottom) =
                (Row::load(simd, &tile.totals.0[0]), Row::load(simd, &tile.totals.0[PITCH]));
            self.hand_over(simd, index, Direction::Up, top)?;
            self.hand_over(simd, index, Direction::Down, bottom)?;
            self.hand_over(simd, index, Direction::Left, Row::load(simd, &turned.0[0]))?;
            self.hand_over(simd, index, Direction::Right, Row::load(simd, &turned.0[PITCH]))?;
            if space.stencil.is_voxels() {
                self.visit_layers(index, &mut scratch.layers)?;
            }
            if crosses {
                self.cross_by_cells(index)?;
            }
        }
        Ok(visits)
    }

    // These are not inlined, to keep the flat grid's loop small.

    #[inline(never)]
    fn build_directed(&self, index: usize, directed: &mut Directed<L>, steps: &mut Steps<L>) {
        let setting = (self.space, self.scale, &self.store.tiling);
        let tile = &self.store.tiles[index];
        if const { is_real::<L>() } {
            with_best_vectors!(simd => directed.build(simd, setting, tile, steps));
        } else {
            with_vectors!(simd => directed.build(simd, setting, tile, steps));
        }
    }

    #[inline(never)]
    fn visit_layers(&mut self, index: usize, layers: &mut LayerScratch<L>) -> Result<()> {
        with_vectors!(simd => self.cross_layers(simd, index, layers))
    }

    #[inline(never)]
    fn visit_turning(
        &mut self,
        index: usize,
        turned: &mut Square<L>,
        steps: &Steps<L>,
    ) -> Result<()> {
        let turn = L::from_f64(self.scale.value(self.space.turn_cost));
        with_vectors!(simd => {
            let leaving = turning::settle(simd, &mut self.store.tiles[index], turned, steps, turn);
            self.heuristic.update_bound(&self.store.tiles[index]);
            for (&way, runs) in Direction::ALL.iter().zip(leaving.as_flattened()) {
                self.hand_over_runs(simd, index, way, Row::load(simd, runs))?;
            }
            Ok(())
        })
    }
}
