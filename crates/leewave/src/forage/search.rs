//! A bit-parallel BFS for the nearest edible fish, where bigger fish block the way.

use bytemuck::Zeroable;

use super::board::Board;
use super::cell_set::{CellSet, LEFT_COLUMN, cell_of, spread};
use crate::Cell;
use crate::error::Result;
use crate::util::bits::{low_bits, ones};
use crate::util::memory;

/// A tile's passable and edible cells. They are read from the board when a wave first gets there,
/// and again only once the shark has grown enough to change them.
#[derive(Clone, Copy, Zeroable)]
struct Tile {
    open: u64,
    /// Where a fish, if it is still there, is small enough to eat.
    edible: u64,
    /// The open cells that this hunt has not reached.
    unseen: u64,
    /// The current BFS ring and the next, indexed by the parity of their distance.
    rings: [u64; 2],
    /// The largest shark size for which `open` and `edible` are valid.
    good_up_to: u32,
    /// The hunt that `unseen` and `rings` belong to.
    hunt: u32,
}

pub(super) struct PreySearch {
    tiles: Vec<Tile>,
    /// The tile indexes of both rings, each with capacity for every tile.
    lists: [Vec<u32>; 2],
    /// There is one hunt a meal and one more, so this cannot wrap.
    hunt: u32,
}

impl PreySearch {
    pub fn new(fish: &CellSet) -> Result<Self> {
        let count = fish.words.len();
        let lists = [memory::with_capacity(count)?, memory::with_capacity(count)?];
        Ok(Self { tiles: memory::zeroed(count)?, lists, hunt: 0 })
    }

    /// Spreads until a ring holds an edible fish or is empty, and returns that ring's steps.
    pub fn hunt(&mut self, board: &Board, fish: &CellSet, shark: Cell, size: u32) -> usize {
        self.hunt += 1;
        let (tiles, hunt, [ring, next]) = (&mut self.tiles[..], self.hunt, &mut self.lists);
        let mut wave = Wave { board, fish, size, tiles, hunt, next, parity: 0, prey: 0 };
        let (place, bit) = fish.locate(shark);
        wave.next.clear();
        wave.enter(place, bit);
        let mut steps = 0;
        while wave.prey == 0 && !wave.next.is_empty() {
            std::mem::swap(ring, wave.next);
            wave.next.clear();
            wave.parity ^= 1;
            ring.iter().for_each(|&place| wave.expand(place as usize));
            steps += 1;
        }
        steps
    }

    /// The edible fish in the ring where the last hunt ended, `steps` away, in no order.
    #[inline]
    pub fn prey(&self, fish: &CellSet, steps: usize) -> impl Iterator<Item = Cell> {
        self.lists[1].iter().flat_map(move |&place| {
            let (place, tile) = (place as usize, &self.tiles[place as usize]);
            let prey = tile.rings[steps & 1] & tile.edible & fish.words[place];
            ones(prey).filter_map(move |bit| Some(cell_of(fish.corner(place)?, bit)))
        })
    }
}

struct Wave<'h> {
    board: &'h Board,
    fish: &'h CellSet,
    size: u32,
    tiles: &'h mut [Tile],
    hunt: u32,
    /// The tiles of the ring being filled, and its parity.
    next: &'h mut Vec<u32>,
    parity: usize,
    /// Not 0 once that ring holds an edible fish.
    prey: u64,
}

impl Wave<'_> {
    #[inline]
    fn expand(&mut self, place: usize) {
        let cells = std::mem::take(&mut self.tiles[place].rings[!self.parity & 1]);
        self.enter(place, spread(cells));
        self.enter(place - self.fish.stride, cells << 56);
        self.enter(place + self.fish.stride, cells >> 56);
        self.enter(place - 1, (cells & LEFT_COLUMN) << 7);
        self.enter(place + 1, cells >> 7 & LEFT_COLUMN);
    }

    #[inline(always)]
    fn enter(&mut self, place: usize, cells: u64) {
        if cells == 0 {
            return;
        }
        if self.tiles[place].hunt != self.hunt {
            self.visit(place);
        }
        let tile = &mut self.tiles[place];
        let (new, ring) = (cells & tile.unseen, &mut tile.rings[self.parity & 1]);
        if new != 0 && *ring == 0 {
            self.next.push(place as u32);
        }
        *ring |= new;
        tile.unseen ^= new;
        self.prey |= new & tile.edible & self.fish.words[place];
    }

    fn visit(&mut self, place: usize) {
        if self.tiles[place].good_up_to < self.size {
            self.tiles[place] = self.read(place);
        }
        let tile = &mut self.tiles[place];
        (tile.unseen, tile.rings, tile.hunt) = (tile.open, [0; 2], self.hunt);
    }

    #[cold]
    fn read(&self, place: usize) -> Tile {
        let mut tile = Tile { good_up_to: u32::MAX, ..Tile::zeroed() };
        let Board { rows, cols, ref numbers, .. } = *self.board;
        let corner = self.fish.corner(place).filter(|at| at.row < rows && at.col < cols);
        let Some(corner) = corner else { return tile };
        let one_row = (1 << (cols - corner.col).min(8)) - 1;
        tile.open = (one_row * LEFT_COLUMN) & low_bits(8 * (rows - corner.row));
        for bit in ones(self.fish.words[place]) {
            let cell = cell_of(corner, bit);
            let fish = numbers[cell.row * cols + cell.col];
            tile.open ^= u64::from(fish > self.size) << bit;
            tile.edible |= u64::from(fish < self.size) << bit;
            if fish >= self.size {
                tile.good_up_to = tile.good_up_to.min(self.size.max(fish - 1));
            }
        }
        tile
    }
}
