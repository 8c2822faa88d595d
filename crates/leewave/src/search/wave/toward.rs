//! Which moves bring a cell nearer to the goals' bounding box, a tile at a time.

use crate::Direction;
use crate::grid::{Tiles, low_bits};
use crate::walker::Bounds;

const FIRST_COL: u64 = 0x0101_0101_0101_0101;
const FIRST_ROW: u64 = 0xff;

/// A tile's index in the low half and its column of tiles in the high half, so that one addition
/// moves both and nothing needs a division.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub(super) struct Spot(u64);

impl Spot {
    pub fn new(tile: usize, tile_col: usize) -> Self {
        Self((tile_col as u64) << 32 | tile as u64)
    }

    #[inline(always)]
    pub fn tile(self) -> usize {
        self.0 as u32 as usize
    }

    #[inline(always)]
    pub fn tile_col(self) -> usize {
        (self.0 >> 32) as usize
    }
}

/// One direction of travel, as operations on a tile's bits.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub rotation: u32,
    /// The cells that a move this way carries out of the tile.
    edge: u64,
    /// Takes those cells to where they land in the next tile.
    spill_rotation: u32,
    next: u64,
}

impl Way {
    /// Moves cells one step inside their tile.
    #[inline(always)]
    pub fn inside(&self, cells: u64) -> u64 {
        (cells & !self.edge).rotate_left(self.rotation)
    }

    /// The next tile, and the cells of it that one step reaches.
    #[inline(always)]
    pub fn spill(&self, spot: Spot, cells: u64) -> (Spot, u64) {
        (Spot(spot.0.wrapping_add(self.next)), (cells & self.edge).rotate_left(self.spill_rotation))
    }
}

/// What a move adds to the estimated total, steps so far plus Manhattan distance to the box.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detour {
    Toward,
    /// Along the box: adds one.
    Level,
    /// Adds two.
    Away,
}

pub(super) struct Compass {
    pub bounds: Bounds,
    /// The first tile of the first band of tiles that meets the box's rows, and how many follow.
    rows: (usize, usize),
    /// The same for columns of tiles.
    cols: (usize, usize),
    stride: usize,
}

impl Compass {
    #[inline]
    pub fn new(tiles: &Tiles, bounds: Bounds) -> Self {
        let (first, last) = (bounds.first, bounds.last);
        let rows =
            ((first.row / 8 + 1) * tiles.stride, (last.row / 8 - first.row / 8 + 1) * tiles.stride);
        let cols = (first.col / 8, last.col / 8 - first.col / 8 + 1);
        Self { bounds, rows, cols, stride: tiles.stride }
    }

    /// The kernels inline this with constant directions, which turns its masks into immediates.
    #[inline(always)]
    pub fn way(&self, direction: Direction) -> Way {
        let (down, right) = (self.stride as u64, 1 << 32 | 1_u64);
        let way =
            |rotation, edge, spill_rotation, next| Way { rotation, edge, spill_rotation, next };
        match direction {
            Direction::Up => way(56, FIRST_ROW, 56, down.wrapping_neg()),
            Direction::Down => way(8, FIRST_ROW << 56, 8, down),
            Direction::Left => way(63, FIRST_COL, 7, right.wrapping_neg()),
            _ => way(1, FIRST_COL << 7, 57, right),
        }
    }

    /// Up, down, left, right.
    #[inline(always)]
    pub fn ways(&self) -> [Way; 4] {
        [
            self.way(Direction::Up),
            self.way(Direction::Down),
            self.way(Direction::Left),
            self.way(Direction::Right),
        ]
    }

    /// Whether the box lies below and whether it lies to the right, for a tile that shares no row
    /// or column with it.
    #[inline(always)]
    pub fn quadrant(&self, spot: Spot) -> Option<(bool, bool)> {
        let (tile, col) = (spot.tile(), spot.tile_col());
        let in_line = (tile.wrapping_sub(self.rows.0) < self.rows.1)
            | (col.wrapping_sub(self.cols.0) < self.cols.1);
        (!in_line).then_some((tile < self.rows.0, col < self.cols.0))
    }

    /// For any tile and each way, the cells from which that move is this kind of detour.
    #[inline(always)]
    pub fn movers(&self, spot: Spot, detour: Detour) -> [u64; 4] {
        let (top, left) =
            ((spot.tile() as u32 / self.stride as u32 - 1) as usize * 8, spot.tile_col() * 8);
        let rows_before = |row: usize| low_bits(row.saturating_sub(top).min(8) * 8);
        let cols_before = |col: usize| low_bits(col.saturating_sub(left).min(8)) * FIRST_COL;
        let pair = |before: &dyn Fn(usize) -> u64, first: usize, last: usize| {
            let toward = [!before(last + 1), before(first)];
            let away = [before(first + 1), !before(last)];
            match detour {
                Detour::Toward => toward,
                Detour::Level => [!(toward[0] | away[0]), !(toward[1] | away[1])],
                Detour::Away => away,
            }
        };
        let Bounds { first, last } = self.bounds;
        let [up, down] = pair(&rows_before, first.row, last.row);
        let [left, right] = pair(&cols_before, first.col, last.col);
        [up, down, left, right]
    }
}
