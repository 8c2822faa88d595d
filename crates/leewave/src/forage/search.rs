//! Bit-parallel searches where bigger fish block the way: a check for a direct way to one fish, and
//! a BFS for the nearest edible one.

use std::hint::select_unpredictable;
use std::mem::take;

use bytemuck::Zeroable;

use super::board::Board;
use super::cell_set::{CellSet, LEFT_COLUMN, cell_of, coarser, fill_down_right, spread};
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

impl Tile {
    /// Brings `open` and `edible` up to date.
    #[inline(always)]
    fn refresh(&mut self, board: &Board, fish: &CellSet, place: usize, size: u32) -> &mut Self {
        if self.good_up_to < size {
            *self = Self::read(board, fish, place, size);
        }
        self
    }

    #[cold]
    fn read(board: &Board, set: &CellSet, place: usize, size: u32) -> Self {
        let mut tile = Tile { good_up_to: u32::MAX, ..Tile::zeroed() };
        let Board { rows, cols, ref numbers, .. } = *board;
        let corner = set.corner(place).filter(|at| at.row < rows && at.col < cols);
        let Some(corner) = corner else { return tile };
        let one_row = (1 << (cols - corner.col).min(8)) - 1;
        tile.open = (one_row * LEFT_COLUMN) & low_bits(8 * (rows - corner.row));
        for bit in ones(set.words[place]) {
            let cell = cell_of(corner, bit);
            let fish = numbers[cell.row * cols + cell.col];
            tile.open ^= u64::from(fish > size) << bit;
            tile.edible |= u64::from(fish < size) << bit;
            if fish >= size {
                tile.good_up_to = tile.good_up_to.min(size.max(fish - 1));
            }
        }
        tile
    }
}

pub(super) struct PreySearch {
    tiles: Vec<Tile>,
    /// The tile indexes of both rings, each with room for every tile, and the last ring's length.
    lists: [Vec<u32>; 2],
    last_len: usize,
    /// For each column of tiles, the cells by which a direct way enters the next row of them.
    entering: Vec<u64>,
    /// There is one hunt a meal and one more, so this cannot wrap.
    hunt: u32,
}

impl PreySearch {
    pub fn new(fish: &CellSet) -> Result<Self> {
        let count = fish.words.len();
        let lists = [memory::zeroed(count)?, memory::zeroed(count)?];
        Ok(Self {
            tiles: memory::zeroed(count)?,
            lists,
            last_len: 0,
            entering: memory::zeroed(fish.stride)?,
            hunt: 0,
        })
    }

    /// The fish in a cell's tile that a shark of this size cannot eat, and up to which size that holds.
    pub fn too_big(&mut self, board: &Board, fish: &CellSet, cell: Cell, size: u32) -> (u64, u32) {
        let place = fish.locate(cell).0;
        let tile = self.tiles[place].refresh(board, fish, place, size);
        (fish.words[place] & !tile.edible, tile.good_up_to)
    }

    /// Whether there is a way on which every move leads toward the goal. The tiles between the ends
    /// are mirrored as need be, so that it leads down and right.
    pub fn has_direct_way(
        &mut self,
        board: &Board,
        fish: &CellSet,
        [shark, goal]: [Cell; 2],
        size: u32,
    ) -> bool {
        let (up, left) = (goal.row < shark.row, goal.col < shark.col);
        let mirrored = |cells: u64| {
            let cells = select_unpredictable(left, cells.reverse_bits(), cells);
            select_unpredictable(up != left, cells.swap_bytes(), cells)
        };
        let (rows, cols) = coarser(shark, 1).apart(coarser(goal, 1));
        let ((mut first, start), stride) = (fish.locate(shark), fish.stride as isize);
        let (entering, mut cells) = (&mut self.entering[..=cols], 0);
        entering[0] = mirrored(start);
        for row in 0..=rows {
            let (mut place, mut any) = (first, 0);
            cells = 0;
            for (col, entering) in entering.iter_mut().enumerate() {
                let from_above = if row == 0 && col > 0 { 0 } else { *entering };
                let open = mirrored(self.tiles[place].refresh(board, fish, place, size).open);
                cells = fill_down_right(from_above | cells >> 7 & LEFT_COLUMN, open);
                (*entering, any) = (cells >> 56, any | cells);
                place = place.wrapping_add_signed(1 - 2 * isize::from(left));
            }
            if any == 0 {
                return false;
            }
            first = first.wrapping_add_signed(stride - 2 * stride * isize::from(up));
        }
        cells & mirrored(fish.locate(goal).1) != 0
    }

    /// Spreads until a ring holds an edible fish or is empty, and returns that ring's steps.
    pub fn hunt(&mut self, board: &Board, fish: &CellSet, shark: Cell, size: u32) -> usize {
        self.hunt += 1;
        let (tiles, hunt, stride) = (&mut self.tiles[..], self.hunt, fish.stride);
        let clear = |tile: &mut Tile, place: usize| {
            let tile = tile.refresh(board, fish, place, size);
            (tile.unseen, tile.rings, tile.hunt) = (tile.open, [0; 2], hunt);
        };
        let ((place, bit), [mut ring, mut next]) = (fish.locate(shark), self.lists.each_mut());
        clear(&mut tiles[place], place);
        (tiles[place].rings[0], tiles[place].unseen, ring[0]) =
            (bit, tiles[place].open & !bit, place as u32);
        let (mut steps, mut len, mut prey) = (0, 1, 0);
        while prey == 0 && len > 0 {
            let (now, then, mut next_len) = (steps & 1, !steps & 1, 0);
            for &place in &ring[..len] {
                let (place, cells) = (place as usize, take(&mut tiles[place as usize].rings[now]));
                let offers = [
                    (place, spread(cells)),
                    (place - stride, cells << 56),
                    (place + stride, cells >> 56),
                    (place - 1, (cells & LEFT_COLUMN) << 7),
                    (place + 1, cells >> 7 & LEFT_COLUMN),
                ];
                let mut is_first = [false; 5];
                for (is_first, (place, cells)) in is_first.iter_mut().zip(offers) {
                    // Along a single corridor, this is easy to predict.
                    if len <= 2 && cells == 0 {
                        continue;
                    }
                    let tile = &mut tiles[place];
                    if tile.hunt != hunt {
                        clear(tile, place);
                    }
                    let (new, ring) = (cells & tile.unseen, &mut tile.rings[then]);
                    *is_first = (new != 0) & (*ring == 0);
                    (*ring, tile.unseen) = (*ring | new, tile.unseen ^ new);
                }
                // Where a wave crosses into a tile is too hard to predict for a branch.
                for (is_first, (place, _)) in is_first.into_iter().zip(offers) {
                    next[next_len] = place as u32;
                    next_len += usize::from(is_first);
                }
            }
            for &place in &next[..next_len] {
                let tile = &tiles[place as usize];
                prey |= tile.rings[then] & tile.edible & fish.words[place as usize];
            }
            (ring, next, len, steps) = (next, ring, next_len, steps + 1);
        }
        self.last_len = len;
        steps
    }

    /// The edible fish in the ring where the last hunt ended, `steps` away, in no order.
    #[inline]
    pub fn prey(&self, fish: &CellSet, steps: usize) -> impl Iterator<Item = Cell> {
        self.lists[steps & 1][..self.last_len].iter().flat_map(move |&place| {
            let (place, tile) = (place as usize, &self.tiles[place as usize]);
            let prey = tile.rings[steps & 1] & tile.edible & fish.words[place];
            ones(prey).filter_map(move |bit| Some(cell_of(fish.corner(place)?, bit)))
        })
    }
}
