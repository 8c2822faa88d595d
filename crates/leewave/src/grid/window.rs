//! A box of a map's cells that can be cut out and treated as a small map of the same kind.

use super::{Ground, Layers, Shape};
use crate::error::Result;
use crate::util::bits::{BitGrid, low_bits};
use crate::{Cell, Hex, Wrap};

/// Which cells decide a walker's floor or cost at one cell.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Reach {
    /// Those this near to a cell that it covers, in the unit of the clearance.
    pub length: f64,
    /// It covers this many more cells below and to the right.
    pub overhang: usize,
    /// Whether other layers count.
    pub is_ball: bool,
}

impl Reach {
    /// A reach that holds both.
    pub fn join(self, other: Self) -> Self {
        Self {
            length: self.length.max(other.length),
            overhang: self.overhang.max(other.overhang),
            is_ball: self.is_ball | other.is_ball,
        }
    }
}

/// It may lie across a wrapped border. Its *inner* cells count from its own first cell.
#[derive(Clone, Copy)]
pub(crate) struct Window<'g> {
    map: &'g Shape,
    /// The sizes of the map's cells, if they are uneven.
    pub uneven: Option<&'g Ground>,
    /// Both along layers, rows and columns.
    first: [usize; 3],
    size: [usize; 3],
}

impl<'g> Window<'g> {
    pub fn whole(map: &'g Shape, uneven: Option<&'g Ground>) -> Self {
        Self { map, uneven, first: [0; 3], size: map.extent() }
    }

    /// The window of the same map between two voxels, as far as the map goes.
    pub fn between(self, first: [usize; 3], last: [usize; 3]) -> Self {
        let extent = self.map.extent();
        let size = [0, 1, 2].map(|axis| last[axis].min(extent[axis] - 1) + 1 - first[axis]);
        Self { first, size, ..self }
    }

    /// The window of the same map that holds one cell.
    pub fn at(self, cell: Cell) -> Self {
        Self { first: self.map.voxel(cell), size: [1; 3], ..self }
    }

    /// The cells whose floor or cost depends on these.
    pub fn affected(self, reach: Reach) -> Self {
        self.within(reach, [reach.overhang, 0])
    }

    /// The cells that the floor or the cost of these depends on.
    pub fn context(self, reach: Reach) -> Self {
        self.within(reach, [0, reach.overhang])
    }

    /// With every cell that touches one of these.
    pub fn padded(self, between_layers: bool) -> Self {
        self.grown(0, usize::from(between_layers), [0; 2]).grown(1, 1, [0; 2]).grown(2, 1, [0; 2])
    }

    fn within(self, Reach { length, is_ball, .. }: Reach, more: [usize; 2]) -> Self {
        // Lines of hexagons lie √3/2 apart, and every other one is shifted by half a cell.
        let length =
            if self.map.hex.is_some() { (length * 1.16).max(length + 0.5) } else { length };
        let cells = |side: f64| (Ground::widened(length) / side) as usize;
        let [depth, height, _] = self.uneven.map_or([1.0; 3], |ground| ground.least);
        let layers = if is_ball { cells(depth) } else { 0 };
        let tall = self.grown(0, layers, [0; 2]).grown(1, cells(height), more);
        // Its own rows decide, as cells near a pole can be far narrower than the rest.
        let width = |row| tall.moves(row)[0];
        let rows = if self.uneven.is_some() { tall.size[1] } else { 1 };
        tall.grown(2, cells((0..rows).map(width).fold(f64::MAX, f64::min)), more)
    }

    fn grown(mut self, axis: usize, by: usize, more: [usize; 2]) -> Self {
        let (first, size, len) = (self.first[axis], self.size[axis], self.map.extent()[axis]);
        let [before, after] = more.map(|more| by.saturating_add(more).min(len));
        (self.first[axis], self.size[axis]) = if axis == 0 || !self.map.wraps()[axis - 1] {
            let before = before.min(first);
            (first - before, before + size + after.min(len - first - size))
        } else if before.saturating_add(after) < len - size {
            ((first + (len - before)) % len, before + size + after)
        } else {
            (0, len)
        };
        self
    }

    /// The number of its layers, rows and columns.
    pub fn size(&self) -> [usize; 3] {
        self.size
    }

    pub fn cell_count(&self) -> usize {
        self.size.iter().product()
    }

    /// Its shape as a map of its own, which wraps only where it spans the whole map.
    pub fn shape(&self) -> Shape {
        let (map, [count, rows, cols]) = (self.map, self.size);
        let wrap = match [map.wraps()[0] && rows == map.rows, map.wraps()[1] && cols == map.cols] {
            [true, true] => Some(Wrap::Both),
            [true, false] => Some(Wrap::Rows),
            [false, true] => Some(Wrap::Cols),
            [false, false] => None,
        };
        let hex = map.hex.map(|_| {
            let layouts =
                if map.staggers_rows() { [Hex::OddR, Hex::EvenR] } else { [Hex::OddQ, Hex::EvenQ] };
            layouts[usize::from(map.is_shifted(self.outer(Cell::default())))]
        });
        let layers = map.layers.map(|_| Layers { count, rows });
        Shape { rows: count * rows, cols, hex, wrap, layers }
    }

    /// The map's cell for an inner one.
    #[inline]
    pub fn outer(&self, Cell { row, col }: Cell) -> Cell {
        let ([layers, rows, _], [_, height, width]) = (self.size, self.map.extent());
        let (layer, row) = if layers == 1 { (0, row) } else { (row / rows, row % rows) };
        let row = (self.first[0] + layer) * height + lapped(self.first[1] + row, height);
        Cell::new(row, lapped(self.first[2] + col, width))
    }

    /// The inner cell for one of the map's that it holds.
    #[inline]
    pub fn inner(&self, cell: Cell) -> Cell {
        let (at, extent) = (self.map.voxel(cell), self.map.extent());
        let along = |axis: usize| lapped(at[axis] + extent[axis] - self.first[axis], extent[axis]);
        Cell::new(along(0) * self.size[1] + along(1), along(2))
    }

    /// Its cells on the map, in the order of the inner ones.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let [layers, rows, cols] = self.size;
        (0..layers * rows)
            .flat_map(move |row| (0..cols).map(move |col| self.outer(Cell::new(row, col))))
    }

    /// [`Ground::moves`] for a row of one of its layers, or ones where cells are even.
    pub fn moves(&self, row: usize) -> [f64; 3] {
        let row = lapped(self.first[1] + row, self.map.layer_rows());
        self.uneven.map_or([1.0; 3], |ground| ground.moves(row))
    }

    /// Its part of a set of the map's cells.
    pub fn cut(&self, set: &BitGrid) -> Result<BitGrid> {
        BitGrid::from_words(self.size[0] * self.size[1], self.size[2], |at| {
            let first = self.outer(at);
            let (word, left) = (set.word_at(first), set.cols() - first.col);
            if left < 64 { word & low_bits(left) | set.row(first.row)[0] << left } else { word }
        })
    }
}

/// A place on an axis of `len` cells, from one that may lie on the next lap.
#[inline]
fn lapped(at: usize, len: usize) -> usize {
    if at < len { at } else { at - len }
}
