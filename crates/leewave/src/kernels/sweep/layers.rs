//! Moves between layers, a whole tile at a time.

use fearless_simd::Simd;

use super::directed::{Terrain, price};
use super::frontier::Frontier;
use super::lane::{Lane, Patch, SIDE, Square, is_real};
use super::row::{Lowering, Row};
use super::tiles::{PITCH, Place, widened};
use super::turning::plane_of;
use crate::Corners;
use crate::error::Result;

pub(super) struct LayerScratch<L> {
    /// The costs of the source tile and of the destination tile.
    terrain: [Terrain<L>; 2],
    totals: Patch<L>,
    offers: Square<L>,
}

impl<L: Lane> LayerScratch<L> {
    pub fn new() -> Self {
        Self {
            terrain: [Terrain::new(), Terrain::new()],
            totals: Patch::zeros(),
            offers: Square::UNREACHED,
        }
    }
}

impl<L: Lane> Frontier<'_, L> {
    /// Offers a settled tile's totals to the tiles above and below it.
    #[inline(always)]
    pub fn cross_layers<S: Simd>(
        &mut self,
        simd: S,
        index: usize,
        scratch: &mut LayerScratch<L>,
    ) -> Result<()> {
        // The next tile may have been touched since this one was settled.
        self.store.add_planes(self.planes.len())?;
        let (space, tiling, tile) = (self.space, self.store.tiling, &self.store.tiles[index]);
        let (from, free) = (tile.place(), tile.free);
        // The ends of listed edges are left to `cross_by_cells`.
        let movers = free & !self.ends_in(index);
        scratch.terrain[0].read(simd, (space, self.scale), tile.origin(), [true, false]);
        scratch.totals.lines().copy_from_slice(&tile.totals.0);
        scratch.offers = Square::UNREACHED;
        for layers in [-1, 1] {
            let to = [from[0].wrapping_add_signed(layers), from[1], from[2]];
            if to[0] >= space.shape.stack().count {
                continue;
            }
            let there = self
                .store
                .get(to)
                .map_or_else(|| tiling.cut(Some(space.bits()), to), |tile| tile.free);
            scratch.terrain[1].read(simd, (space, self.scale), tiling.origin(to), [false, true]);
            let steps = space.stencil.all().iter().enumerate();
            let mut steps = steps.filter(|(_, step)| step.layers == layers).peekable();
            while let Some((heading, step)) = steps.next() {
                let plane = (!self.planes.is_empty()).then_some(plane_of(space, heading));
                if let Some(plane) = plane {
                    let runs = &self.store.runs[index * self.planes.len() + plane];
                    scratch.totals.lines().copy_from_slice(&runs.0);
                }
                let offset = (step.down, step.right);
                let mut open = movers.moved(simd, offset) & there;
                if space.corners == Corners::Never && step.length > 1.0 {
                    let both = free & there;
                    open = open
                        & both
                        & both.moved(simd, (offset.0, 0))
                        & both.moved(simd, (0, offset.1))
                        & both.moved(simd, offset);
                }
                let mut lengths = [L::from_f64(self.scale.length(step.length)); SIDE];
                if let Some(ground) = space.metric.uneven.filter(|_| is_real::<L>()) {
                    let by = [layers, step.down, step.right].map(|by| by as f64);
                    for (entered, length) in (from[1] * PITCH..).zip(&mut lengths) {
                        let rows = [entered.wrapping_add_signed(-step.down), entered];
                        *length = L::from_f64(ground.length(rows, by));
                    }
                }
                let ([left, entered], behind) = (&scratch.terrain, (-offset.0, -offset.1));
                let (paid, totals) =
                    ([left.left(behind), entered.entered((0, 0))], scratch.totals.at(behind));
                for (row, offers) in scratch.offers.0.iter_mut().enumerate() {
                    let cost = match space.costs {
                        Some(_) => price(simd, paid, row, lengths[row]),
                        None => Row::splat(simd, lengths[row]),
                    };
                    let offer =
                        Row::load(simd, &totals[row]).plus(cost.where_open(simd, open.0[row]));
                    offer.min(Row::load(simd, offers)).store(offers);
                }
                // Without turns, all the steps to a layer make one offer.
                if plane.is_some() || steps.peek().is_none() {
                    self.offer_tile(simd, (to, plane), &scratch.offers)?;
                    scratch.offers = Square::UNREACHED;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn offer_tile<S: Simd>(
        &mut self,
        simd: S,
        (place, plane): (Place, Option<usize>),
        offers: &Square<L>,
    ) -> Result<()> {
        let count = self.planes.len();
        let known = match (self.store.index(place), plane) {
            (index, None) => &self.store.tiles[index].totals,
            (index, Some(plane)) => &self.store.runs[index * count + plane],
        };
        let (mut lower, mut least) = (Square::UNREACHED, Row::splat(simd, L::UNREACHED));
        for ((lower, offers), known) in lower.0.iter_mut().zip(&offers.0).zip(&known.0) {
            let (line, _) = Row::load(simd, offers).below(simd, known);
            line.store(lower);
            least = least.min(line);
        }
        let key = match widened(least.least()) {
            least if least == f64::INFINITY || !self.heuristic.is_aimed => least,
            least => self.heuristic.tile_key(simd, place, &lower).unwrap_or(least),
        };
        if key >= self.heuristic.bound {
            return Ok(());
        }
        let index = self.store.touch(self.space.bits(), place)?;
        let (tile, mut lowering) = (&mut self.store.tiles[index], Lowering::new(simd));
        for (line, offers) in tile.totals.0.iter_mut().zip(&offers.0) {
            self.is_high |= lowering.offer(line, Row::load(simd, offers)).reaches(simd, self.high);
        }
        tile.seeded = true;
        self.queue.wake(tile.slot(), key)?;
        if let Some(plane) = plane {
            self.store.add_planes(count)?;
            for (line, offers) in self.store.runs[index * count + plane].0.iter_mut().zip(&offers.0)
            {
                lowering.offer(line, Row::load(simd, offers));
            }
        }
        Ok(())
    }
}
