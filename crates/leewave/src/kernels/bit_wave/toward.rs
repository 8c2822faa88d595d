//! Which moves bring a cell nearer to the goals' bounding box, a tile at a time.

use std::hint::select_unpredictable;

use crate::Direction;
use crate::cell::Bounds;
use crate::grid::derived::BitTiles;
use crate::util::bits::low_bits;

const FIRST_COL: u64 = 0x0101_0101_0101_0101;
const FIRST_ROW: u64 = 0xff;

/// A tile's index in the low half and its tile column in the high half, so that one addition moves
/// both and finding the column needs no division.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub(super) struct TileId(u64);

impl TileId {
    pub fn new(tile: usize, tile_col: usize) -> Self {
        Self((tile_col as u64) << 32 | tile as u64)
    }

    #[inline(always)]
    pub fn tile(self) -> usize {
        self.0 as u32 as usize
    }

    #[inline(always)]
    fn tile_col(self) -> usize {
        (self.0 >> 32) as usize
    }
}

/// A move in one direction, as bit operations on a tile.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    rotation: u32,
    /// The cells that a move this way carries out of the tile.
    edge: u64,
    /// Rotates the `edge` cells to where they land in the next tile.
    spill_rotation: u32,
    next: u64,
}

impl Shift {
    /// Moves cells one step inside their tile.
    #[inline(always)]
    pub fn inside(&self, cells: u64) -> u64 {
        (cells & !self.edge).rotate_left(self.rotation)
    }

    /// A Kogge-Stone fill: slides `cells` through `open` cells, in three doubling shifts. Only
    /// cells in `movers` may take a step.
    #[inline(always)]
    pub fn run(&self, mut cells: u64, movers: u64, open: u64) -> u64 {
        let mut through = open & self.inside(movers);
        for shift in [self.rotation, 2 * self.rotation, 4 * self.rotation] {
            cells |= through & cells.rotate_left(shift);
            through &= through.rotate_left(shift);
        }
        cells
    }

    /// The next tile, and the cells of it that one step reaches.
    #[inline(always)]
    pub fn spill(&self, id: TileId, cells: u64) -> (TileId, u64) {
        (TileId(id.0.wrapping_add(self.next)), (cells & self.edge).rotate_left(self.spill_rotation))
    }
}

/// What a move adds to the f-value: the steps so far plus the Manhattan distance to the box.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detour {
    Toward,
    /// Parallel to the box: adds one.
    Level,
    /// Adds two.
    Away,
}

/// Where a tile lies along one axis: before the box's tiles, in line with them, or after them.
pub(super) const BEFORE: u8 = 0;
pub(super) const AFTER: u8 = 2;

/// A horizontal or vertical line across the map, given in tile indexes or in tile columns.
#[derive(Clone, Copy)]
struct Cut {
    /// The range of tiles that it crosses, counting those whose top or left edge it runs along.
    from: usize,
    to: usize,
    /// The cells of those tiles that lie above it, or to its left.
    cells: u64,
}

impl Cut {
    #[inline(always)]
    fn cells_before(&self, tile: usize) -> u64 {
        let through = select_unpredictable(tile < self.to, self.cells, 0);
        select_unpredictable(tile < self.from, !0, through)
    }
}

pub(super) struct GoalBox {
    pub bounds: Bounds,
    /// For rows and for columns: the cuts on both sides of the box's first line, and of its last.
    cuts: [[Cut; 4]; 2],
    stride: usize,
}

impl GoalBox {
    #[inline]
    pub fn new(tiles: &BitTiles, bounds: Bounds) -> Self {
        let (Bounds { first, last }, stride) = (bounds, tiles.stride);
        let row = |row: usize| {
            let from = (row / 8 + 1) * stride;
            Cut { from, to: from + stride, cells: low_bits(row % 8 * 8) }
        };
        let col = |col: usize| Cut {
            from: col / 8,
            to: col / 8 + 1,
            cells: low_bits(col % 8) * FIRST_COL,
        };
        let lines = |first, last| [first, first + 1, last, last + 1];
        Self {
            bounds,
            cuts: [lines(first.row, last.row).map(row), lines(first.col, last.col).map(col)],
            stride,
        }
    }

    /// Callers inline this with a constant direction, which turns the masks into immediates.
    #[inline(always)]
    pub fn way(&self, direction: Direction) -> Shift {
        let (down, right) = (self.stride as u64, 1 << 32 | 1_u64);
        let way =
            |rotation, edge, spill_rotation, next| Shift { rotation, edge, spill_rotation, next };
        match direction {
            Direction::Up => way(56, FIRST_ROW, 56, down.wrapping_neg()),
            Direction::Down => way(8, FIRST_ROW << 56, 8, down),
            Direction::Left => way(63, FIRST_COL, 7, right.wrapping_neg()),
            _ => way(1, FIRST_COL << 7, 57, right),
        }
    }

    #[inline(always)]
    pub fn ways(&self) -> [Shift; 4] {
        [
            self.way(Direction::Up),
            self.way(Direction::Down),
            self.way(Direction::Left),
            self.way(Direction::Right),
        ]
    }

    /// Where a tile lies from the box, by rows and by columns.
    #[inline(always)]
    pub fn sides(&self, id: TileId) -> (u8, u8) {
        let side = |[first, _, last, _]: &[Cut; 4], at| {
            u8::from(at >= first.from) + u8::from(at >= last.to)
        };
        (side(&self.cuts[0], id.tile()), side(&self.cuts[1], id.tile_col()))
    }

    /// For each of the four directions, the tile's cells from which that move is a `detour`.
    #[inline(always)]
    pub fn movers(&self, id: TileId, detour: Detour) -> [u64; 4] {
        let pair = |[first, past_first, last, past_last]: &[Cut; 4], at| {
            let toward = [!past_last.cells_before(at), first.cells_before(at)];
            let away = [past_first.cells_before(at), !last.cells_before(at)];
            match detour {
                Detour::Toward => toward,
                Detour::Level => [!(toward[0] | away[0]), !(toward[1] | away[1])],
                Detour::Away => away,
            }
        };
        let ([up, down], [left, right]) =
            (pair(&self.cuts[0], id.tile()), pair(&self.cuts[1], id.tile_col()));
        [up, down, left, right]
    }
}
