//! What every move inside one tile costs, as a table for each direction.

use fearless_simd::Simd;

use super::lane::{Lane, Lanes, SIDE, Square, transpose};
use super::masks::Masks;
use super::row::Row;
use super::scale::Scale;
use super::tiles::{PITCH, Tile};
use crate::grid::{CostValues, Costs};
use crate::space::Space;
use crate::{Cell, Direction};

/// The moves between each row and the next: those down, and those up.
pub(super) type Between<'a, L> = [&'a [Lanes<L>; PITCH]; 2];

/// How the tables of straight moves are indexed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layout {
    /// The first table of each pair serves both directions, with the cost of entering each cell.
    Entering,
    /// The same with the cost of leaving each cell, for backward searches.
    Leaving,
    /// Each direction has its own table, indexed by the cell entered.
    Directed,
}

/// A closed move costs `WALL`.
pub(super) struct Steps<L> {
    /// A cache key: without costs, the tables need no rebuild for a tile with these free cells.
    pub built_for: Masks,
    pub layout: Layout,
    /// Every straight move is legal, and all cost the same.
    pub is_open: bool,
    /// Up and down.
    pub vertical: [Square<L>; 2],
    /// Left and right, with rows and columns swapped.
    pub horizontal: [Square<L>; 2],
    /// By the cell entered: up-left, down-right, up-right and down-left.
    pub diagonal: [Square<L>; 4],
}

impl<L: Lane> Steps<L> {
    pub fn new() -> Self {
        let blank = Square::UNREACHED;
        Self {
            built_for: Masks::NONE,
            layout: Layout::Entering,
            is_open: false,
            vertical: [blank; 2],
            horizontal: [blank; 2],
            diagonal: [blank; 4],
        }
    }

    /// The down and up costs, given `vertical`, or given `horizontal` for the transposed tile.
    #[inline(always)]
    pub fn between<'a>(&self, [up, down]: &'a [Square<L>; 2]) -> Between<'a, L> {
        match self.layout {
            Layout::Entering => [up.lower_rows(), up.upper_rows()],
            Layout::Leaving => [up.upper_rows(), up.lower_rows()],
            Layout::Directed => [down.lower_rows(), up.upper_rows()],
        }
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
        let free = &tile.free.0;
        if let Some(costs) = space.costs {
            // `horizontal[0]` is scratch for the cell costs until the final transpose fills it.
            self.horizontal[0].read(costs, tile.origin(), space.shape.cols);
        } else if self.built_for == tile.free && space.shape.hex.is_none() {
            return;
        }
        let weighted = space.costs.is_some();
        (self.built_for, self.is_open) = (tile.free, !weighted && tile.free == Masks::ALL);
        self.layout = if weighted && space.backward { Layout::Leaving } else { Layout::Entering };
        let [straight, diagonal] = [L::from_f64(scale.straight), L::from_f64(scale.diagonal)];
        let (rows, unit) = (self.vertical[0].0.iter_mut().zip(free), Row::splat(simd, straight));
        // Two loops, as the compiler would test `weighted` on every row of one.
        if weighted {
            for ((line, &open), costs) in rows.zip(&self.horizontal[0].0) {
                unit.times(Row::load(simd, costs)).where_open(simd, open).store(line);
            }
        } else {
            for (line, &open) in rows {
                unit.where_open(simd, open).store(line);
            }
        }
        if space.stencil.has_diagonals() {
            for row in 0..SIDE - 1 {
                // Bit `c` of each stands for the 2×2 block whose left column is `c`.
                let (top_left, bottom_left) = (free[row], free[row + 1]);
                let (top_right, bottom_right) = (top_left >> 1, bottom_left >> 1);
                let falling =
                    top_left & bottom_right & space.corners.passes(top_right, bottom_left);
                let rising = top_right & bottom_left & space.corners.passes(top_left, bottom_right);
                let upper = self.priced(simd, weighted, row, diagonal);
                let lower = self.priced(simd, weighted, row + 1, diagonal);
                let paid = match self.layout {
                    Layout::Leaving => {
                        [lower.leftward(), upper.rightward(), lower.rightward(), upper.leftward()]
                    }
                    _ => [upper, lower, upper, lower],
                };
                let open = [falling, falling << 1, rising << 1, rising];
                for way in 0..4 {
                    paid[way]
                        .where_open(simd, open[way])
                        .store(&mut self.diagonal[way].0[row + way % 2]);
                }
            }
        }
        if space.shape.hex.is_some() {
            self.add_hexagons(simd, space, tile.origin());
        }
        transpose(simd, &self.vertical[0], &mut self.horizontal[0]);
    }

    /// Between hexagons, a diagonal step that exists costs the same as a straight one.
    #[inline(always)]
    fn add_hexagons<S: Simd>(&mut self, simd: S, space: &Space, origin: Cell) {
        for (table, &way) in self.diagonal.iter_mut().zip(&Direction::ALL[4..]) {
            let offset = way.offset();
            let open = hexagons_entered(space, origin, way) & Masks::ALL.moved((0, offset.1));
            // A `max` with these rows closes the missing steps: 0 where a step exists, else `WALL`.
            let none = Row::splat(simd, L::from_u32(0));
            let floors = [none.where_open(simd, open.0[0]), none.where_open(simd, open.0[1])];
            let from = if self.layout == Layout::Leaving { offset } else { (0, 0) };
            for (row, line) in table.0.iter_mut().enumerate() {
                Row::behind(simd, &self.vertical[0], row, from).max(floors[row % 2]).store(line);
            }
        }
    }

    #[inline(always)]
    fn priced<S: Simd>(&self, simd: S, weighted: bool, row: usize, unit: L) -> Row<S, L> {
        let unit = Row::splat(simd, unit);
        if weighted { unit.times(Row::load(simd, &self.horizontal[0].0[row])) } else { unit }
    }
}

/// The hexagons of the tile at `origin` that can be entered by a step in direction `way`.
#[inline(always)]
pub(super) fn hexagons_entered(space: &Space, origin: Cell, way: Direction) -> Masks {
    if !way.is_diagonal() {
        return Masks::ALL;
    }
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

impl<L: Lane> Square<L> {
    /// Loads the costs of the tile at `origin`. Lanes off the map are garbage, to be masked later.
    #[inline(always)]
    pub fn read(&mut self, costs: &Costs, origin: Cell, cols: usize) {
        let first = origin.row * cols + origin.col;
        match costs.values() {
            CostValues::Bytes(values) => {
                self.copy(&values[first..], cols, |cost| L::from_u32(cost.into()))
            }
            CostValues::Words(values) => self.copy(&values[first..], cols, L::from_u32),
            CostValues::Any(values) => self.copy(&values[first..], cols, L::from_f64),
        }
    }

    #[inline(always)]
    pub fn copy<T: Copy>(&mut self, mut values: &[T], cols: usize, to_lane: impl Fn(T) -> L) {
        for line in &mut self.0 {
            match values.first_chunk::<SIDE>() {
                Some(&whole) => (0..SIDE).for_each(|col| line[col] = to_lane(whole[col])),
                None => {
                    line.iter_mut().zip(values).for_each(|(lane, &value)| *lane = to_lane(value))
                }
            }
            let Some(below) = values.get(cols..) else { return };
            values = below;
        }
    }
}
