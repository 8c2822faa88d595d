//! Moves that leave a tile other than through its sides. Those along links and across wrapped
//! borders are listed on its first visit, and taken one by one.

use super::frontier::Frontier;
use super::lane::{Lane, SIDE, is_real};
use super::layers::LayerScratch;
use super::masks::Masks;
use super::scale::Scale;
use super::tiles::widened;
use super::turning::Plane;
use crate::Cell;
use crate::cell::{Move, Step};
use crate::error::{Error, Result};
use crate::grid::Shape;
use crate::space::Space;
use crate::util::memory;
use crate::util::simd::{with_best_vectors, with_vectors};

pub(super) const UNLISTED: [u32; 2] = [u32::MAX; 2];

/// A move from one cell of a tile that no table holds, such as a link.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    /// The row and the column in the tile.
    pub from: [u8; 2],
    /// In a sweep with turns, the plane of its heading.
    pub plane: Option<u8>,
    pub to: [u32; 2],
    /// In lane units: its cost, and the total from which it was last taken.
    pub cost: f64,
    pub taken_at: f64,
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

    /// Takes each of a tile's crossings whose start has a lower total than when it was last taken.
    #[inline(never)]
    fn cross_by_cells(&mut self, index: usize) -> Result<()> {
        let tile = &self.store.tiles[index];
        if tile.crossings == UNLISTED {
            let (setting, cells) = (
                (self.space, self.scale, &self.planes[..]),
                (tile.origin(), tile.free, self.ends_in(index)),
            );
            self.store.tiles[index].crossings = list(setting, cells, &mut self.store.crossings)?;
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

    /// The cells of a tile that may be ends of listed edges.
    #[inline]
    pub fn ends_in(&self, index: usize) -> Masks {
        let (tile, edges) = (&self.store.tiles[index], self.space.edges);
        let ends = edges.and_then(|edges| edges.ends.as_ref()).filter(|_| tile.has_listed);
        self.store.tiling.cut(ends, tile.place())
    }
}

/// Adds the moves that a tile's tables lack: wrapped steps, and moves at `ends` of listed edges.
/// Returns where they lie.
#[inline(never)]
fn list(
    (space, scale, planes): (&Space, Scale, &[Plane]),
    (origin, free, ends): (Cell, Masks, Masks),
    crossings: &mut Vec<Crossing>,
) -> Result<[u32; 2]> {
    let first = crossings.len();
    let mut add = |from: Cell, Move { to, cost, .. }, plane: Option<usize>| {
        let from = [from.row - origin.row, from.col - origin.col].map(|at| at as u8);
        let (plane, to) = (plane.map(|it| it as u8), [to.row as u32, to.col as u32]);
        let (cost, taken_at) = (scale.value(cost), f64::INFINITY);
        memory::push(crossings, Crossing { from, plane, to, cost, taken_at })
    };
    let between_layers = if space.stencil.is_voxels() { ends } else { Masks::NONE };
    for inside in ((between_layers | wrapped_border(space.shape, origin)) & free).cells() {
        let cell = Cell::new(origin.row + inside.row, origin.col + inside.col);
        for heading in 0..space.stencil.all().len() {
            let Step { layers, down, right, .. } = space.offset(cell, heading);
            let crosses = layers != 0 || !space.bits().contains(cell.moved((down, right), 1));
            let Some(step) = crosses.then(|| space.step(cell, heading)).flatten() else { continue };
            if planes.is_empty() {
                add(cell, step, None)?;
            }
            for (at, plane) in planes.iter().enumerate() {
                if plane.headings.contains(&Some(heading)) {
                    add(cell, step, Some(at))?;
                }
            }
        }
    }
    let len = SIDE.min(space.shape.cols - origin.col);
    for (row, line) in (origin.row..).zip((ends & free).0) {
        let Some(edges) = space.edges.filter(|_| line != 0) else { continue };
        for edge in edges.listed_along(Cell::new(row, origin.col), len, None, space.backward) {
            if let Some(link) = space.as_link(edge).filter(|_| space.bits().get(edge.0)) {
                add(edge.0, link, None)?;
            }
        }
    }
    let bytes = size_of_val(&crossings[..]);
    let end = u32::try_from(crossings.len()).map_err(|_| Error::OutOfMemory { bytes })?;
    Ok([first as u32, end])
}

/// The cells of the tile at `origin` from which a step can wrap.
fn wrapped_border(shape: &Shape, origin: Cell) -> Masks {
    let mut border = Masks::NONE;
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
