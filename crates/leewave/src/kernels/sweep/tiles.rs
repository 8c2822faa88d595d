//! The totals of one sweep, in tiles that exist only once the sweep has touched them.

use super::crossings::{Crossing, UNLISTED};
use super::lane::{Lane, Lanes, SIDE, Square};
use super::masks::Masks;
use crate::Cell;
use crate::error::{Error, Result};
use crate::grid::Shape;
use crate::util::bits::{BitGrid, ones};
use crate::util::simd::prefetch;
use crate::util::{lesser, memory};

/// Neighbouring tiles share their outermost cells, so every step lies inside some tile.
pub(super) const PITCH: usize = SIDE - 1;

/// Where a tile is: its layer, and its row and column there, counted in tiles.
pub(super) type Place = [usize; 3];

#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Tile<L> {
    pub totals: Square<L>,
    /// Its first and last column as of its last visit, for the neighbours to read.
    pub columns: [Lanes<L>; 2],
    pub free: Masks,
    /// Stored as `u32`, so that a tile fills whole cache lines.
    place: [u32; 3],
    top: u32,
    slot: u32,
    /// Some totals were written directly, and have not been relaxed yet.
    pub seeded: bool,
    /// Whether a listed edge may affect this tile. It is true until the first visit checks.
    pub has_listed: bool,
    /// Where its own lie among the store's `crossings`, once it has been visited.
    pub crossings: [u32; 2],
}

impl<L: Lane> Tile<L> {
    const BLANK: Self = Self {
        totals: Square::UNREACHED,
        columns: [[L::UNREACHED; SIDE]; 2],
        free: Masks::NONE,
        place: [0; 3],
        top: 0,
        slot: 0,
        seeded: false,
        has_listed: true,
        crossings: UNLISTED,
    };

    /// The totals along the top, the bottom, the left and the right.
    #[inline(always)]
    pub fn sides(&self) -> [&Lanes<L>; 4] {
        [&self.totals.0[0], &self.totals.0[PITCH], &self.columns[0], &self.columns[1]]
    }

    #[inline(always)]
    pub fn slot(&self) -> usize {
        self.slot as usize
    }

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

    /// A *slot* numbers a place. Each layer has a spare row of them above it and each row a spare one
    /// to its left, so that every tile has four neighbours.
    #[inline(always)]
    pub fn slot(&self, [layer, row, col]: Place) -> usize {
        (layer * (self.down + 1) + row + 1) * (self.across + 1) + col + 1
    }

    #[inline(always)]
    pub fn place(&self, slot: usize) -> Place {
        let (stride, down) = (self.across as u32 + 1, self.down as u32 + 1);
        let (row, col) = (slot as u32 / stride, slot as u32 % stride);
        let (layer, row) = if row < down { (0, row) } else { (row / down, row % down) };
        [layer as usize, row as usize - 1, col as usize - 1]
    }

    /// How many slots there are, with a spare row at the end.
    pub fn slots(&self) -> usize {
        self.slot([self.shape.stack().count, 0, 0])
    }

    /// The slots above, below, left and right of one.
    #[inline(always)]
    pub fn around(&self, slot: usize) -> [usize; 4] {
        [slot - self.across - 1, slot + self.across + 1, slot - 1, slot + 1]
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

    /// Writes the cells of `set` in the tile at `place`.
    #[inline(always)]
    fn cut_into(&self, set: &BitGrid, place: Place, cells: &mut Masks) {
        let end = (place[0] + 1) * self.shape.stack().rows;
        set.copy_square(self.origin(place), end, &mut cells.0);
    }

    /// The cells of `set`, if there is one, in the tile at `place`.
    #[inline(never)]
    pub fn cut(&self, set: Option<&BitGrid>, place: Place) -> Masks {
        let mut cells = Masks::NONE;
        set.inspect(|set| self.cut_into(set, place, &mut cells));
        cells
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
        Self { height: (rows_of_tiles / (4 * threads)).clamp(1, 32), threads }
    }

    #[inline(always)]
    pub fn owner(self, place: Place) -> usize {
        if self.threads == 1 { 0 } else { place[1] / self.height % self.threads }
    }
}

pub(super) struct TileStore<L> {
    pub tiling: Tiling,
    /// For each slot, the index of its tile.
    slots: Vec<u32>,
    /// The first is blank, and stands for all that have not been touched. Next come `touched` tiles
    /// of this sweep, and then spare ones.
    pub tiles: Vec<Tile<L>>,
    touched: usize,
    /// In a sweep with turns, the planes of one tile after another.
    pub runs: Vec<Square<L>>,
    pub crossings: Vec<Crossing>,
}

impl<L> Default for TileStore<L> {
    fn default() -> Self {
        let tiling = Tiling::new(&Shape::flat(0, 0));
        let (runs, crossings) = (Vec::new(), Vec::new());
        Self { tiling, slots: Vec::new(), tiles: Vec::new(), touched: 0, runs, crossings }
    }
}

impl<L: Lane> TileStore<L> {
    pub fn reset(&mut self, shape: &Shape) -> Result<()> {
        // Visiting a tile for its slot costs as much as clearing dozens.
        if self.touched > self.slots.len() / 64 {
            self.slots.fill(0);
        } else {
            self.tiles
                .iter()
                .skip(1)
                .take(self.touched)
                .for_each(|tile| self.slots[tile.slot()] = 0);
        }
        self.touched = 0;
        self.runs.clear();
        self.crossings.clear();
        if self.tiles.is_empty() {
            self.grow()?;
        }
        self.tiling = Tiling::new(shape);
        let slots = self.tiling.slots();
        if u32::try_from(slots).is_err() {
            return Err(Error::OutOfMemory { bytes: slots.saturating_mul(size_of::<u32>()) });
        }
        memory::grow_zeroed(&mut self.slots, slots)
    }

    /// Reserves room for every tile, to avoid regrowth. Failure is harmless: few may be needed.
    pub fn reserve_all(&mut self) {
        drop(
            self.tiles.try_reserve_exact((self.tiling.len() + 1).saturating_sub(self.tiles.len())),
        );
    }

    pub fn touched(&self) -> &[Tile<L>] {
        self.tiles.get(1..=self.touched).unwrap_or_default()
    }

    #[inline(always)]
    pub fn is_untouched(&self, slot: usize) -> bool {
        self.slots[slot] == 0
    }

    /// The index of the tile at `place`, or of the blank one.
    #[inline(always)]
    pub fn index(&self, place: Place) -> usize {
        self.slots[self.tiling.slot(place)] as usize
    }

    #[inline(always)]
    pub fn get(&self, place: Place) -> Option<&Tile<L>> {
        let index = self.index(place);
        self.tiles.get(index).filter(|_| index != 0)
    }

    /// The indexes of the tiles above, below, left and right of a slot.
    #[inline(always)]
    pub fn neighbours(&self, slot: usize) -> [usize; 4] {
        let [up, down, left, right] = self.tiling.around(slot);
        let slots = &self.slots;
        [slots[up] as usize, slots[down] as usize, slots[left] as usize, slots[right] as usize]
    }

    /// What the neighbours of a slot have for the cells on each of its sides.
    #[inline(always)]
    pub fn edges(&self, slot: usize) -> [Lanes<L>; 4] {
        let [up, down, left, right] = self.neighbours(slot);
        let side = |index: usize, side: usize| *self.tiles[index].sides()[side];
        [side(up, 1), side(down, 0), side(left, 3), side(right, 2)]
    }

    /// The index of the tile at `place`, which is added if need be.
    pub fn touch(&mut self, floor: &BitGrid, place: Place) -> Result<usize> {
        self.touch_slot(floor, self.tiling.slot(place))
    }

    #[inline(always)]
    pub fn touch_slot(&mut self, floor: &BitGrid, slot: usize) -> Result<usize> {
        if self.slots[slot] != 0 {
            return Ok(self.slots[slot] as usize);
        }
        let (index, place) = (self.touched + 1, self.tiling.place(slot));
        if index == self.tiles.len() {
            self.grow()?;
        }
        prefetch(self.tiles.as_ptr().wrapping_add(index + 2));
        let tile = &mut self.tiles[index];
        // These come first, as reading them in one piece must wait for all earlier writes.
        self.tiling.cut_into(floor, place, &mut tile.free);
        tile.totals.0 = [[L::UNREACHED; _]; _];
        tile.columns = [[L::UNREACHED; _]; _];
        tile.place = [place[0] as u32, place[1] as u32, place[2] as u32];
        (tile.top, tile.slot) = (self.tiling.origin(place).row as u32, slot as u32);
        (tile.seeded, tile.has_listed, tile.crossings) = (false, true, UNLISTED);
        (self.slots[slot], self.touched) = (index as u32, index);
        Ok(index)
    }

    #[inline(never)]
    fn grow(&mut self) -> Result<()> {
        memory::push(&mut self.tiles, Tile::BLANK)
    }

    /// Gives every touched tile its planes, of which each has `count`.
    pub fn add_planes(&mut self, count: usize) -> Result<()> {
        let missing = (self.touched + 1) * count - self.runs.len();
        memory::reserve(&mut self.runs, missing)?;
        self.runs.extend(std::iter::repeat_n(Square::UNREACHED, missing));
        Ok(())
    }

    /// The tiles that hold `cell`, each with the cell's row and column in it.
    #[inline(always)]
    pub fn holders(&self, cell: Cell) -> impl Iterator<Item = (&Tile<L>, Cell)> {
        let ([layer, down, across], inside) = self.tiling.locate(cell);
        let slot = self.tiling.slot([layer, down, across]);
        // A bit each for this tile, the one to the left, the one above and the one between.
        let (left, up) = (u64::from(inside.col == 0), u64::from(inside.row == 0));
        let ways = 1 | left << 1 | up << 2 | (left & up) << 3;
        ones(ways).map(move |way| {
            let (up, left) = (way / 2, way % 2);
            let entry = self.slots[slot - up * (self.tiling.across + 1) - left] as usize;
            let inside = Cell::new(inside.row + up * PITCH, inside.col + left * PITCH);
            (&self.tiles[entry], inside)
        })
    }

    /// The least value that any tile holds for `cell`, or infinity.
    #[inline]
    pub fn value(&self, cell: Cell) -> f64 {
        let totals =
            self.holders(cell).map(|(tile, at)| tile.totals.0[at.row % SIDE][at.col % SIDE]);
        widened(totals.fold(L::UNREACHED, |least, total| if total < least { total } else { least }))
    }

    /// The same in one of `count` planes, whose lines may be columns.
    pub fn run(&self, cell: Cell, ([plane, count], is_turned): ([usize; 2], bool)) -> f64 {
        let runs = self.holders(cell).filter_map(|(tile, Cell { row, col })| {
            let runs = self.runs.get(self.slots[tile.slot()] as usize * count + plane)?;
            let (line, lane) = if is_turned { (col, row) } else { (row, col) };
            Some(widened(runs.0[line % SIDE][lane % SIDE]))
        });
        runs.fold(f64::INFINITY, lesser)
    }

    /// Whether any reached cell has at least this value.
    #[inline(always)]
    pub fn reaches(&self, value: L) -> bool {
        let high = |any, &lane: &L| any | ((lane >= value) & (lane != L::UNREACHED));
        self.touched().iter().any(|tile| tile.totals.0.as_flattened().iter().fold(false, high))
    }
}

/// A lane's value, or infinity if it is unreached.
#[inline(always)]
pub(super) fn widened<L: Lane>(value: L) -> f64 {
    if value == L::UNREACHED { f64::INFINITY } else { value.to_f64() }
}
