//! Moves that leave a tile other than through its sides: between layers, a whole tile at a time,
//! and along links and across wrapped borders, a cell at a time.

use fearless_simd::Simd;

use super::directed::{Terrain, price};
use super::frontier::Frontier;
use super::lane::{Lane, Patch, SIDE, Square, is_real};
use super::masks::Masks;
use super::row::{Lowering, Row};
use super::tiles::{Crossing, PITCH, Place, UNLISTED, widened};
use crate::cell::{Move, Step};
use crate::error::{Error, Result};
use crate::util::simd::{with_best_vectors, with_vectors};
use crate::util::{lesser, memory};
use crate::{Cell, Corners};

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
    /// The cells of a tile whose steps a listed edge may change, if there are any.
    #[inline(never)]
    pub fn near_listed(&mut self, index: usize) -> Option<Masks> {
        let (tiling, tile) = (&self.store.tiling, &mut self.store.tiles[index]);
        let edges = self.space.edges.filter(|_| tile.has_listed)?;
        let near = tiling.cut(edges.near_steps.as_ref(), tile.place());
        if tile.crossings == UNLISTED {
            tile.has_listed = near | tiling.cut(edges.ends.as_ref(), tile.place()) != Masks::NONE;
        }
        Some(near).filter(|&near| near != Masks::NONE)
    }

    /// Relaxes every such move from a settled tile.
    #[inline(never)]
    pub fn cross(&mut self, index: usize, scratch: &mut LayerScratch<L>) -> Result<()> {
        if const { is_real::<L>() } && self.space.stencil.is_voxels() {
            with_best_vectors!(simd => self.cross_layers(simd, index, scratch))?;
        } else if const { !is_real::<L>() } && self.space.stencil.is_voxels() {
            with_vectors!(simd => self.cross_layers(simd, index, scratch))?;
        }
        let tile = &self.store.tiles[index];
        let has_listed = tile.has_listed && self.space.edges.is_some();
        match has_listed || self.store.tiling.is_on_wrapped_border(tile.place()) {
            true => self.cross_by_cells(index),
            false => Ok(()),
        }
    }

    /// Offers a settled tile's totals to the tiles above and below it.
    #[inline(always)]
    fn cross_layers<S: Simd>(
        &mut self,
        simd: S,
        index: usize,
        scratch: &mut LayerScratch<L>,
    ) -> Result<()> {
        let (space, tiling, tile) = (self.space, self.store.tiling, &self.store.tiles[index]);
        let (from, free) = (tile.place(), tile.free);
        // The ends of listed edges are left to `cross_by_cells`.
        let movers = free & !self.ends_in(index);
        scratch.terrain[0].read(simd, space, self.scale, tile.origin());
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
            scratch.terrain[1].read(simd, space, self.scale, tiling.origin(to));
            let steps = space.stencil.all().iter().enumerate();
            let mut steps = steps.filter(|(_, step)| step.layers == layers).peekable();
            while let Some((heading, step)) = steps.next() {
                let plane = (!self.planes.is_empty()).then_some(heading / 2);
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
        let (mut least, mut key) = (Row::splat(simd, L::UNREACHED), f64::INFINITY);
        for row in 0..SIDE {
            let known = Row::load(simd, &known.0[row]);
            let lowered = known.min(Row::load(simd, &offers.0[row]));
            let improved = lowered.unreached_where_equal(simd, lowered, known);
            least = least.min(improved);
            if self.heuristic.is_aimed && improved.least() != L::UNREACHED {
                let first = [place[0], place[1] * PITCH + row, place[2] * PITCH];
                let mut line = [L::UNREACHED; SIDE];
                improved.store(&mut line);
                key = lesser(key, self.heuristic.line_key(simd, first, true, &line));
            }
        }
        let least = least.least();
        let key = if self.heuristic.is_aimed { key } else { least.to_f64() };
        if least == L::UNREACHED || key >= self.heuristic.bound {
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

    /// Takes each of a tile's crossings whose start has a lower total than when it was last taken.
    #[inline(never)]
    fn cross_by_cells(&mut self, index: usize) -> Result<()> {
        if self.store.tiles[index].crossings == UNLISTED {
            self.list_crossings(index)?;
        }
        let [first, end] = self.store.tiles[index].crossings;
        for at in first as usize..end as usize {
            let Crossing { from, plane, to, cost, taken_at } = self.store.crossings[at];
            let (from @ [row, col], plane) = (from.map(usize::from), plane.map(usize::from));
            let value = widened(match plane {
                None => self.store.tiles[index].totals.0[row % SIDE][col % SIDE],
                Some(plane) => {
                    let [line, lane] = self.planes[plane].place(from);
                    self.store.runs[index * self.planes.len() + plane].0[line][lane]
                }
            });
            if value < taken_at {
                self.store.crossings[at].taken_at = value;
                let to = Cell::new(to[0] as usize, to[1] as usize);
                if let Some((index, key)) = self.lower(to, plane, value + cost)? {
                    self.queue.wake(self.store.tiles[index].slot(), key)?;
                }
            }
        }
        Ok(())
    }

    /// Lists the moves that the tables lack: wrapped steps, and moves at ends of listed edges.
    fn list_crossings(&mut self, index: usize) -> Result<()> {
        let (space, tile) = (self.space, &self.store.tiles[index]);
        let (origin, free, ends) = (tile.origin(), tile.free, self.ends_in(index));
        let between_layers = if space.stencil.is_voxels() { ends } else { Masks::NONE };
        let stepping = (between_layers | self.wrapped_border(origin)) & free;
        let (first, crossings) = (self.store.crossings.len(), &mut self.store.crossings);
        let mut add = |from: Cell, Move { to, cost, .. }, plane: Option<usize>| {
            let from = [from.row - origin.row, from.col - origin.col].map(|at| at as u8);
            let (plane, to) = (plane.map(|it| it as u8), [to.row as u32, to.col as u32]);
            let (cost, taken_at) = (self.scale.value(cost), f64::INFINITY);
            memory::push(crossings, Crossing { from, plane, to, cost, taken_at })
        };
        for inside in stepping.cells() {
            let cell = Cell::new(origin.row + inside.row, origin.col + inside.col);
            let crosses = |step: Step| match step.layers {
                0 => !space.bits().contains(cell.moved((step.down, step.right), 1)),
                _ => true,
            };
            let headings = (0..space.stencil.all().len())
                .filter(|&heading| crosses(space.offset(cell, heading)));
            for step in headings.filter_map(|heading| space.step(cell, heading)) {
                if self.planes.is_empty() {
                    add(cell, step, None)?;
                }
                for (at, plane) in self.planes.iter().enumerate() {
                    if plane.headings.contains(&Some(step.heading)) {
                        add(cell, step, Some(at))?;
                    }
                }
            }
        }
        let len = SIDE.min(space.shape.cols - origin.col);
        for (row, _) in (origin.row..).zip((ends & free).0).filter(|line| line.1 != 0) {
            let links = space.links_along(Cell::new(row, origin.col), len);
            links
                .filter(|link| space.bits().get(link.0))
                .try_for_each(|(from, link)| add(from, link, None))?;
        }
        let bytes = size_of_val(&self.store.crossings[..]);
        let end =
            u32::try_from(self.store.crossings.len()).map_err(|_| Error::OutOfMemory { bytes })?;
        self.store.tiles[index].crossings = [first as u32, end];
        Ok(())
    }

    /// The cells of a tile that may be ends of listed edges.
    #[inline]
    fn ends_in(&self, index: usize) -> Masks {
        let (tile, edges) = (&self.store.tiles[index], self.space.edges);
        let ends = edges.and_then(|edges| edges.ends.as_ref()).filter(|_| tile.has_listed);
        self.store.tiling.cut(ends, tile.place())
    }

    /// The cells of the tile at `origin` from which a step can wrap.
    fn wrapped_border(&self, origin: Cell) -> Masks {
        let (shape, mut border) = (self.space.shape, Masks::NONE);
        let [rows_wrap, cols_wrap] = shape.wraps();
        let ends = |first: usize, len: usize| {
            [0, len - 1]
                .into_iter()
                .filter_map(move |end| end.checked_sub(first).filter(|&at| at < SIDE))
        };
        ends(origin.row, shape.rows).filter(|_| rows_wrap).for_each(|row| border.0[row] = !0);
        ends(origin.col, shape.cols)
            .filter(|_| cols_wrap)
            .for_each(|col| border = border | Masks([1 << col; SIDE]));
        border
    }
}
