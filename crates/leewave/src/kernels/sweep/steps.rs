//! What every move inside one tile costs, as a table for each direction.
//!
//! A move is filed under its *block*: the 2×2 cells whose top left has the lesser row and the lesser
//! column of its ends. So a move and its reverse have the same place, and can share a table.

use fearless_simd::Simd;

use super::lane::{Lane, Lanes, Patch, SIDE, Square};
use super::masks::Masks;
use super::row::Row;
use super::scale::Scale;
use super::tiles::{PITCH, Tile};
use super::transpose::transpose;
use crate::space::{Space, Stencil};
use crate::{Cell, Corners, Direction};

/// The moves between each row and the next in one direction, and those in its reverse.
pub(super) type Between<'a, L> = [&'a [Lanes<L>; PITCH]; 2];

/// For each direction, a table and the line of it that holds the first blocks.
pub(super) type Layout = [(u8, u8); 8];

pub(super) const DIRECTED: Layout =
    [(0, 0), (1, 0), (2, 0), (3, 0), (4, 0), (5, 0), (6, 0), (7, 0)];
pub(super) const SYMMETRIC: Layout =
    [(0, 0), (0, 0), (2, 0), (2, 0), (4, 0), (4, 0), (6, 0), (6, 0)];
/// In these three, opposite straight moves share a table of the cost of each cell.
const PLAIN: Layout = [(0, 0), (0, 1), (2, 0), (2, 1), (4, 0), (4, 0), (6, 0), (6, 0)];
const ENTERING: Layout = [(0, 0), (0, 1), (2, 0), (2, 1), (4, 0), (5, 0), (6, 0), (7, 0)];
const LEAVING: Layout = [(0, 1), (0, 0), (2, 1), (2, 0), (4, 0), (5, 0), (6, 0), (7, 0)];

/// A closed move costs `WALL`.
pub(super) struct Steps<L> {
    /// A cache key: without costs, the tables need no rebuild for a tile with these free cells.
    pub built_for: Masks,
    pub layout: &'static Layout,
    /// Every move between squares is legal, and costs only its length.
    pub is_open: bool,
    /// By direction. Left and right have their rows and columns swapped.
    pub tables: [Square<L>; 8],
    pub costs: Patch<L>,
}

impl<L: Lane> Steps<L> {
    pub fn new() -> Self {
        Self {
            built_for: Masks::NONE,
            layout: &PLAIN,
            is_open: false,
            tables: [Square::UNREACHED; 8],
            costs: Patch::zeros(),
        }
    }

    #[inline(always)]
    pub fn between(&self, way: Direction) -> Between<'_, L> {
        let moves = |way: Direction| {
            let (table, line) = self.layout[way as usize];
            let lines = &self.tables[usize::from(table % 8)].0[usize::from(line % 2)..];
            lines.first_chunk().expect("a line for each gap")
        };
        [moves(way), moves(way.reversed())]
    }

    /// Where a move pays for the cell that it leaves, a wall receives a total but passes none on.
    /// These are then the tables that show the walls, upright and transposed.
    #[inline(always)]
    pub fn entered_walls(&self) -> Option<[&Square<L>; 2]> {
        (self.layout[0] == LEAVING[0]).then_some([&self.tables[0], &self.tables[2]])
    }

    /// Fills the tables where a move's cost and legality depend on cells alone.
    #[inline(always)]
    pub fn build_by_cells<S: Simd>(
        &mut self,
        simd: S,
        space: &Space,
        scale: Scale,
        tile: &Tile<L>,
    ) {
        let is_square = space.shape.hex.is_none();
        if space.costs.is_none() && self.built_for == tile.free && is_square {
            return;
        }
        self.built_for = tile.free;
        self.is_open = space.costs.is_none() && tile.free == Masks::ALL && is_square;
        let long = if is_square { scale.diagonal } else { scale.straight };
        let (straight, long) =
            (Row::splat(simd, L::from_f64(scale.straight)), Row::splat(simd, L::from_f64(long)));
        let [upright, _, turned, _, diagonals @ ..] = &mut self.tables;
        let rows = upright.0.iter_mut().zip(&tile.free.0);
        if let Some(costs) = space.costs {
            self.layout = if space.backward { &LEAVING } else { &ENTERING };
            self.costs.read(simd, costs, tile.origin(), space.shape.cols);
            for ((line, &open), costs) in rows.zip(self.costs.lines()) {
                let cost = Row::load(simd, costs);
                straight.times(cost).where_open(simd, open).store(line);
                long.times(cost).store(costs);
            }
        } else {
            self.layout = &PLAIN;
            for (line, &open) in rows {
                straight.where_open(simd, open).store(line);
            }
        }
        transpose(simd, upright, turned);
        if !space.stencil.changes_row_and_col() {
            return;
        }
        let free = tile.free.at_corners(simd);
        for (tables, way) in diagonals.chunks_mut(2).zip([Direction::UpLeft, Direction::UpRight]) {
            let open = open_moves(space, tile.origin(), &free, way, [Masks::ALL; 2]);
            if space.costs.is_none() {
                for (line, &open) in tables[0].0.iter_mut().zip(&open.0) {
                    long.where_open(simd, open).store(line);
                }
                continue;
            }
            for (table, way) in tables.iter_mut().zip([way, way.reversed()]) {
                let paid = self.costs.at(ends(way)[usize::from(!space.backward)]);
                for (row, paid) in paid[..PITCH].iter().enumerate() {
                    Row::load(simd, paid).where_open(simd, open.0[row]).store(&mut table.0[row]);
                }
            }
        }
    }
}

/// Where in its block a move begins and ends.
#[inline(always)]
pub(super) fn ends(way: Direction) -> [(isize, isize); 2] {
    let (down, right) = way.offset();
    [((down < 0).into(), (right < 0).into()), ((down > 0).into(), (right > 0).into())]
}

/// The place of a block's cell in [`Masks::at_corners`].
#[inline(always)]
pub(super) fn corner((down, right): (isize, isize)) -> usize {
    (2 * down + right) as usize % 4
}

/// The blocks in which the walls allow a move. `unclosed` says where no edge bars each side of a
/// diagonal: the one that goes up or down first, and the other.
#[inline(always)]
pub(super) fn open_moves(
    space: &Space,
    origin: Cell,
    free: &[Masks; 4],
    way: Direction,
    unclosed: [Masks; 2],
) -> Masks {
    let [from, to] = ends(way);
    let open = free[corner(from)] & free[corner(to)];
    if !way.is_diagonal() {
        return open;
    } else if let Stencil::Hex(_) = space.stencil {
        return open & hexagons_entered(space, origin.moved(to, 1), way);
    }
    let (one, other) = (unclosed[0] & free[corner(from) ^ 2], unclosed[1] & free[corner(from) ^ 1]);
    open & match space.corners {
        Corners::Always => unclosed[0] | unclosed[1],
        rule => rule.passes(one, other),
    }
}

/// The hexagons of the square at `origin` that can be entered by a diagonal step.
#[inline(always)]
fn hexagons_entered(space: &Space, origin: Cell, way: Direction) -> Masks {
    // Shifted hexagons touch their diagonal neighbours on the side that they are shifted to.
    let (down, right) = way.offset();
    let comes_from_shifted_side = if space.shape.staggers_rows() { right < 0 } else { down < 0 };
    let entered = |row, col| {
        space.shape.is_shifted(Cell::new(origin.row + row, origin.col + col))
            == comes_from_shifted_side
    };
    let line = |row| (u16::from(entered(row, 0)) | u16::from(entered(row, 1)) << 1) * 0x5555;
    let lines = [line(0), line(1)];
    Masks(bytemuck::cast([lines; SIDE / 2]))
}
