//! The totals of one sweep, in tiles that exist only once the sweep has touched them.

use super::lane::{Lane, Lanes, SIDE, Square};
use super::masks::Masks;
use crate::error::Result;
use crate::grid::Shape;
use crate::util::bits::BitGrid;
use crate::util::memory;
use crate::{Cell, Direction};

/// Neighbouring tiles share their outermost cells, so every step lies inside some tile.
pub(super) const PITCH: usize = SIDE - 1;

/// Where a tile is: its layer, and its row and column there, counted in tiles.
pub(super) type Place = [usize; 3];

#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Tile<L> {
    pub totals: Square<L>,
    /// The best totals that this tile or its neighbour has for each side: top, bottom, left, right.
    pub edges: [Lanes<L>; 4],
    pub free: Masks,
    /// Its current key in the queue, or infinity if it is not queued.
    pub key: f64,
    /// Stored as `u32`, so that a tile fills whole cache lines.
    place: [u32; 3],
    top: u32,
    slot: u32,
    /// Some totals were written directly, not through `edges`, and have not been relaxed yet.
    pub seeded: bool,
    /// Whether a listed edge may affect this tile. It is true until the first visit checks.
    pub has_listed: bool,
}

impl<L> Tile<L> {
    #[inline(always)]
    pub fn place(&self) -> Place {
        [self.place[0] as usize, self.place[1] as usize, self.place[2] as usize]
    }

    #[inline(always)]
    pub fn origin(&self) -> Cell {
        Cell::new(self.top as usize, self.place[2] as usize * PITCH)
    }
}

/// How tiles cover a grid. Each layer has its own.
#[derive(Clone, Copy)]
pub(super) struct Tiling {
    pub shape: Shape,
    /// The tiles down and across one layer.
    pub down: usize,
    pub across: usize,
}

impl Tiling {
    pub fn new(shape: &Shape) -> Self {
        Self {
            shape: *shape,
            down: shape.stack().rows.div_ceil(PITCH),
            across: shape.cols.div_ceil(PITCH),
        }
    }

    pub fn len(&self) -> usize {
        self.shape.stack().count * self.down * self.across
    }

    #[inline(always)]
    fn slot(&self, [layer, row, col]: Place) -> usize {
        (layer * self.down + row) * self.across + col
    }

    #[inline(always)]
    pub fn origin(&self, [layer, row, col]: Place) -> Cell {
        Cell::new(layer * self.shape.stack().rows + row * PITCH, col * PITCH)
    }

    /// Whether the tile at `place` may have a cell from which a step wraps.
    #[inline(always)]
    pub fn is_on_wrapped_border(&self, [_, row, col]: Place) -> bool {
        let is_outer = |at: usize, len: usize| at == 0 || (at + 1) * PITCH + 1 >= len;
        self.shape.wrap.is_some()
            && (is_outer(row, self.shape.rows) || is_outer(col, self.shape.cols))
    }

    /// A tile that holds `cell`, and the cell's row and column in it.
    #[inline(always)]
    pub fn locate(&self, cell: Cell) -> (Place, Cell) {
        let [layer, row, col] = self.shape.voxel(cell);
        ([layer, row / PITCH, col / PITCH], Cell::new(row % PITCH, col % PITCH))
    }

    /// The cells of `set` in the tile at `place`.
    #[inline(always)]
    pub fn cut(&self, set: &BitGrid, place: Place) -> Masks {
        let mut rows = set.square_at(self.origin(place));
        if let Some(layers) = self.shape.layers {
            rows.iter_mut().skip(layers.rows - place[1] * PITCH).for_each(|row| *row = 0);
        }
        Masks(rows)
    }

    #[inline(always)]
    pub fn cut_any(&self, set: Option<&BitGrid>, place: Place) -> Masks {
        set.map_or(Masks::NONE, |set| self.cut(set, place))
    }
}

/// Which thread of a sweep holds each tile: rows of tiles are dealt out in stripes.
#[derive(Clone, Copy)]
pub(super) struct Stripes {
    height: usize,
    pub threads: usize,
}

impl Stripes {
    pub const ONE: Self = Self { height: 1, threads: 1 };

    /// Thin enough that a frontier spans several, yet most neighbouring tiles share a thread.
    pub fn new(rows_of_tiles: usize, threads: usize) -> Self {
        Self { height: (rows_of_tiles / (4 * threads)).clamp(1, 12), threads }
    }

    #[inline(always)]
    pub fn owner(self, place: Place) -> usize {
        if self.threads == 1 { 0 } else { place[1] / self.height % self.threads }
    }
}

pub(super) struct TileStore<L> {
    pub tiling: Tiling,
    /// For each place, 1 more than its tile's index, or 0.
    slots: Vec<u32>,
    pub tiles: Vec<Tile<L>>,
}

impl<L> Default for TileStore<L> {
    fn default() -> Self {
        Self { tiling: Tiling::new(&Shape::flat(0, 0)), slots: Vec::new(), tiles: Vec::new() }
    }
}

impl<L: Lane> TileStore<L> {
    pub fn reset(&mut self, shape: &Shape) -> Result<()> {
        for tile in &self.tiles {
            self.slots[tile.slot as usize] = 0;
        }
        self.tiles.clear();
        self.tiling = Tiling::new(shape);
        memory::grow_zeroed(&mut self.slots, self.tiling.len())
    }

    /// Reserves room for every tile, to avoid regrowth. Failure is harmless: few may be needed.
    pub fn reserve_all(&mut self) {
        drop(self.tiles.try_reserve_exact(self.tiling.len()));
    }

    #[inline(always)]
    pub fn get(&self, place: Place) -> Option<&Tile<L>> {
        self.tiles.get((self.slots[self.tiling.slot(place)] as usize).wrapping_sub(1))
    }

    #[inline(always)]
    pub fn touch(&mut self, floor: &BitGrid, place: Place) -> Result<usize> {
        self.touch_slot(floor, self.tiling.slot(place), place)
    }

    /// Like `touch`, but derives the slot from the tile at `index`, from which `place` lies `way`.
    #[inline(always)]
    pub fn touch_beside(
        &mut self,
        floor: &BitGrid,
        index: usize,
        way: Direction,
        place: Place,
    ) -> Result<usize> {
        let (down, right) = way.offset();
        let slot = self.tiles[index].slot as isize + down * self.tiling.across as isize + right;
        self.touch_slot(floor, slot as usize, place)
    }

    #[inline(always)]
    fn touch_slot(&mut self, floor: &BitGrid, slot: usize, place: Place) -> Result<usize> {
        match self.slots[slot] {
            0 => self.add(floor, slot, place).map(|()| self.tiles.len() - 1),
            entry => Ok(entry as usize - 1),
        }
    }

    #[inline(never)]
    fn add(&mut self, floor: &BitGrid, slot: usize, place: Place) -> Result<()> {
        debug_assert_eq!(slot, self.tiling.slot(place));
        memory::reserve(&mut self.tiles, 1)?;
        let (free, origin) = (self.tiling.cut(floor, place), self.tiling.origin(place));
        // `extend` builds the tile in place, where `push` copies it.
        self.tiles.extend(std::iter::once_with(|| Tile {
            totals: Square([[L::UNREACHED; SIDE]; SIDE]),
            edges: [[L::UNREACHED; SIDE]; 4],
            free,
            key: f64::INFINITY,
            place: [place[0] as u32, place[1] as u32, place[2] as u32],
            top: origin.row as u32,
            slot: slot as u32,
            seeded: false,
            has_listed: true,
        }));
        self.slots[slot] = self.tiles.len() as u32;
        Ok(())
    }

    /// The least value that any tile holds for `cell`, or infinity.
    #[inline]
    pub fn value(&self, cell: Cell) -> f64 {
        let ([layer, row, col], mut least) = (self.tiling.shape.voxel(cell), L::UNREACHED);
        for down in row.saturating_sub(1) / PITCH..row / PITCH + 1 {
            for across in col.saturating_sub(1) / PITCH..col / PITCH + 1 {
                if let Some(tile) = self.get([layer, down, across]) {
                    let value = tile.totals.0[row - down * PITCH][col - across * PITCH];
                    least = if value < least { value } else { least };
                }
            }
        }
        widened(least)
    }

    /// Whether any reached cell has at least this value.
    #[inline(always)]
    pub fn reaches(&self, value: L) -> bool {
        let high = |any, &lane: &L| any | ((lane >= value) & (lane != L::UNREACHED));
        self.tiles.iter().any(|tile| tile.totals.0.as_flattened().iter().fold(false, high))
    }
}

/// A lane's value, or infinity if it is unreached.
#[inline(always)]
pub(super) fn widened<L: Lane>(value: L) -> f64 {
    if value == L::UNREACHED { f64::INFINITY } else { value.to_f64() }
}
