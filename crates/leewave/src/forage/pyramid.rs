//! The remaining fish, and nearest-neighbour queries on them that ignore obstacles.

use std::hint::select_unpredictable;

use super::board::Board;
use super::cell_set::{CENTRE, CellSet, cell_of, coarser, spread};
use crate::Cell;
use crate::error::Result;
use crate::util::bits::ones;

/// `DIAMONDS[bit][radius]` holds the cells of a tile at most `radius` steps from that bit.
static DIAMONDS: [[u64; 16]; 64] = {
    let mut diamonds = [[0; 16]; 64];
    let mut at = 0;
    while at < 64 * 16 {
        let (bit, radius) = (at / 16, at % 16);
        diamonds[bit][radius] =
            if radius == 0 { 1 << bit } else { spread(diamonds[bit][radius - 1]) };
        at += 1;
    }
    diamonds
};

/// The steps to a fish and its cell. The least is the one that the shark prefers.
pub(super) type Prey = (usize, Cell);

/// A pyramid of bits: a cell of each coarser level says whether a tile of the level below holds a
/// fish. So a search across empty water takes logarithmic time.
pub(super) struct Pyramid {
    pub fish: CellSet,
    coarse: Vec<CellSet>,
    /// An upper bound on the size of any fish.
    pub size_bound: u32,
}

impl Pyramid {
    pub fn new(board: &Board) -> Result<Self> {
        let (mut rows, mut cols) = (board.rows, board.cols);
        let (mut fish, mut size_bound) = (CellSet::new(rows, cols)?, 0);
        for (row, numbers) in board.numbers.chunks(cols).enumerate() {
            let first = fish.place(Cell::new(row / 8, 0));
            size_bound |= mark_row(numbers, &mut fish.words[first..], row % 8 * 8);
        }
        let mut coarse = Vec::new();
        // The top level fits in a window around any of its cells.
        while rows.max(cols) > CENTRE + 1 {
            (rows, cols) = (rows.div_ceil(8), cols.div_ceil(8));
            let (below, mut level) = (coarse.last().unwrap_or(&fish), CellSet::new(rows, cols)?);
            for tile in (0..rows).flat_map(|row| (0..cols).map(move |col| Cell::new(row, col))) {
                let (place, bit) = level.locate(tile);
                level.words[place] |= bit * u64::from(below.words[below.place(tile)] != 0);
            }
            coarse.push(level);
        }
        let mut pyramid = Self { fish, coarse, size_bound };
        pyramid.remove(board.shark);
        Ok(pyramid)
    }

    #[inline]
    pub fn remove(&mut self, cell: Cell) {
        self.remove_from_tile(cell, self.fish.locate(cell).1);
    }

    /// Removes these `bits` of the tile that holds `cell`.
    #[inline]
    pub fn remove_from_tile(&mut self, mut cell: Cell, bits: u64) {
        let place = self.fish.locate(cell).0;
        self.fish.words[place] &= !bits;
        let mut left = self.fish.words[place];
        for level in &mut self.coarse {
            if left != 0 {
                return;
            }
            cell = coarser(cell, 1);
            let (place, bit) = level.locate(cell);
            level.words[place] &= !bit;
            left = level.words[place];
        }
    }

    pub fn add_to_tile(&mut self, mut cell: Cell, bits: u64) {
        let place = self.fish.locate(cell).0;
        self.fish.words[place] |= bits;
        for level in &mut self.coarse {
            cell = coarser(cell, 1);
            let (place, bit) = level.locate(cell);
            level.words[place] |= bit;
        }
    }

    /// The nearest fish of any size by Manhattan distance.
    #[inline]
    pub fn nearest(&self, shark: Cell) -> Option<Prey> {
        let (window, diamonds) = (self.fish.window(shark), &DIAMONDS[CENTRE * 9]);
        let [one, two, three] = [1, 2, 3].map(|radius| window & diamonds[radius]);
        if three == 0 {
            return self.nearest_afar(shark);
        }
        let ring = select_unpredictable(one != 0, one, select_unpredictable(two != 0, two, three));
        let steps = 1 + usize::from(one == 0) + usize::from(two == 0);
        Some((steps, cell_of(window_corner(shark), ring.trailing_zeros() as usize)))
    }

    /// Looks through ever coarser windows, until nothing outside one could be nearer.
    fn nearest_afar(&self, shark: Cell) -> Option<Prey> {
        let mut descent = Descent { pyramid: self, shark, best: NO_PREY };
        if self.coarse.is_empty() {
            descent.at_fish(window_corner(shark), self.fish.window(shark));
        }
        for (level, blocks) in (1..).zip(&self.coarse) {
            let centre = coarser(shark, level);
            descent.at_blocks(level, window_corner(centre), blocks.window(centre));
            if descent.steps() <= CENTRE << (3 * level) {
                break;
            }
        }
        let cell = Cell::new((descent.best >> 32) as u32 as usize, descent.best as u32 as usize);
        (descent.best != NO_PREY).then(|| (descent.steps(), cell))
    }
}

/// Sets a bit for each number above 0 in one row of consecutive tiles. Returns the bitwise or of
/// the numbers, which bounds them and is quicker than their maximum.
fn mark_row(numbers: &[u32], tiles: &mut [u64], shift: usize) -> u32 {
    let mut any = 0;
    for (numbers, tiles) in numbers.chunks(256).zip(tiles.chunks_mut(32)) {
        let mut flags = [0_u8; 256];
        for (flag, &number) in flags.iter_mut().zip(numbers) {
            (*flag, any) = (u8::from(number != 0), any | number);
        }
        for (tile, &eight) in tiles.iter_mut().zip(flags.as_chunks().0) {
            // The product gathers the low bit of each byte in its top byte.
            *tile |= u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56 << shift;
        }
    }
    any
}

fn window_corner(centre: Cell) -> Cell {
    Cell::new(centre.row.wrapping_sub(CENTRE), centre.col.wrapping_sub(CENTRE))
}

const NO_PREY: u128 = u128::MAX;

/// A branch-and-bound search down the pyramid.
struct Descent<'s> {
    pyramid: &'s Pyramid,
    shark: Cell,
    /// The steps, row and column of the best fish so far, packed to compare without a branch.
    best: u128,
}

impl Descent<'_> {
    fn steps(&self) -> usize {
        (self.best >> 64) as usize
    }

    /// The diamonds centred on the block nearest to the shark, among the 8×8 blocks at `corner`.
    #[inline]
    fn diamonds(&self, level: usize, corner: Cell) -> &'static [u64; 16] {
        let shark = coarser(self.shark, level);
        let inside = |at: usize, first| (at.wrapping_sub(first) as isize).clamp(0, 7) as usize;
        &DIAMONDS[inside(shark.row, corner.row) * 8 + inside(shark.col, corner.col)]
    }

    #[inline]
    fn at_fish(&mut self, corner: Cell, fish: u64) {
        if fish != 0 {
            let cell = cell_of(corner, nearest_bit(fish, self.diamonds(0, corner)));
            let (rows, cols) = cell.apart(self.shark);
            let rank = ((rows + cols) as u128) << 64 | (cell.row as u128) << 32 | cell.col as u128;
            self.best = self.best.min(rank);
        }
    }

    fn at_blocks(&mut self, level: usize, corner: Cell, blocks: u64) {
        if blocks == 0 {
            return;
        }
        let diamonds = self.diamonds(level, corner);
        let first = nearest_bit(blocks, diamonds);
        self.inside(level, cell_of(corner, first));
        // Two blocks of slack: on each axis, shark and fish may lie at the facing edges of theirs.
        let reach = (self.steps().saturating_sub(2) >> (3 * level)).min(13) + 2;
        for bit in ones(blocks & diamonds[reach] & !(1 << first)) {
            self.inside(level, cell_of(corner, bit));
        }
    }

    #[inline]
    fn inside(&mut self, level: usize, block: Cell) {
        let corner = Cell::new(block.row * 8, block.col * 8);
        if level == 1 {
            let fish = &self.pyramid.fish;
            return self.at_fish(corner, fish.words[fish.place(block)]);
        }
        let side = 1 << (3 * level);
        let gap =
            |at: usize, block: usize| at.abs_diff(at.clamp(block * side, block * side + side - 1));
        if gap(self.shark.row, block.row) + gap(self.shark.col, block.col) <= self.steps() {
            let below = &self.pyramid.coarse[level - 2];
            self.at_blocks(level - 1, corner, below.words[below.place(block)]);
        }
    }
}

/// The first bit of `cells`, which is not 0, in the smallest diamond that holds any.
#[inline]
fn nearest_bit(cells: u64, diamonds: &[u64; 16]) -> usize {
    let mut radius = 0;
    for half in [8, 4, 2, 1] {
        radius += half * usize::from(cells & diamonds[radius + half - 1] == 0);
    }
    (cells & diamonds[radius]).trailing_zeros() as usize
}
