//! Step tables for any space of touching cells: hexagons, uneven cells, mean costs, slopes and edges.
//!
//! For each direction, bit masks say where the move is legal and vectors work out its cost. The few
//! cells near a listed edge are then corrected one by one from `Space::step`.

use fearless_simd::Simd;

use super::lane::{Lane, Lanes, SIDE, Square, is_real, transpose};
use super::masks::Masks;
use super::row::Row;
use super::scale::Scale;
use super::slopes::Factors;
use super::steps::{Layout, Steps, hexagons_entered};
use super::tiles::{PITCH, Tile, Tiling};
use crate::grid::Edges;
use crate::space::{Climbing, Space, Stencil};
use crate::{Cell, Corners, Direction};

/// The costs of a tile's cells, and which of its two cells a move pays for.
pub(super) struct Terrain<L> {
    costs: Square<L>,
    /// Whether a move pays for the cell that the search leaves, and for the one that it enters.
    pays: [bool; 2],
}

impl<L: Lane> Terrain<L> {
    pub fn new() -> Self {
        Self { costs: Square::UNREACHED, pays: [false; 2] }
    }

    #[inline(always)]
    pub fn read<S: Simd>(&mut self, simd: S, space: &Space, scale: Scale, origin: Cell) {
        self.pays = [space.backward, !space.backward]
            .map(|pays| space.costs.is_some() && (pays || space.metric.mean));
        let Some(costs) = space.costs else { return };
        self.costs.read(costs, origin, space.shape.cols);
        // For the mean rule. Integer lanes count in half units instead.
        if space.metric.mean && scale.is_real() {
            for line in &mut self.costs.0 {
                Row::load(simd, line).times(Row::splat(simd, L::from_f64(0.5))).store(line);
            }
        }
    }

    /// The costs of the moves by `offset` from this tile's cells into one row of `entered`.
    #[inline(always)]
    pub fn price<S: Simd>(
        &self,
        simd: S,
        entered: &Self,
        row: usize,
        offset: (isize, isize),
        length: Row<S, L>,
    ) -> Row<S, L> {
        match self.pays {
            [false, false] => length,
            [false, true] => length.times(Row::load(simd, &entered.costs.0[row])),
            [true, false] => length.times(Row::behind(simd, &self.costs, row, offset)),
            [true, true] => length.times(
                Row::behind(simd, &self.costs, row, offset)
                    .plus(Row::load(simd, &entered.costs.0[row])),
            ),
        }
    }
}

pub(super) struct Directed<L> {
    terrain: Terrain<L>,
    /// One direction's costs from the grid's edge table; the left and right tables, not transposed.
    own: Square<L>,
    sideways: [Square<L>; 2],
    heights: Square<f64>,
    factors: Factors,
}

/// Whether every tile of this space needs directed tables, and not only those near listed edges.
pub(super) fn is_needed_everywhere(space: &Space) -> bool {
    let is_dense = |edges: &Edges| {
        edges.all_tables().next().is_some() || edges.thin_walls.iter().any(Option::is_some)
    };
    // The other tables would take a cell whose step overflows for a wall.
    let overflows = space.costs.is_some_and(|costs| costs.range.max * space.metric.side > f64::MAX);
    overflows
        || space.metric.mean
        || space.metric.uneven.is_some()
        || space.slope.is_some()
        || space.edges.is_some_and(is_dense)
}

impl<L: Lane> Directed<L> {
    pub fn new() -> Self {
        let blank = Square::UNREACHED;
        Self {
            terrain: Terrain::new(),
            own: blank,
            sideways: [blank; 2],
            heights: Square::UNREACHED,
            factors: Factors::new(),
        }
    }

    #[inline(always)]
    pub fn build<S: Simd>(
        &mut self,
        simd: S,
        (space, scale, tiling): (&Space, Scale, &Tiling),
        tile: &Tile<L>,
        steps: &mut Steps<L>,
    ) {
        (steps.built_for, steps.layout, steps.is_open) = (Masks::NONE, Layout::Directed, false);
        let (origin, cols) = (tile.origin(), space.shape.cols);
        self.terrain.read(simd, space, scale, origin);
        if let Some((heights, _)) = space.slope {
            self.heights
                .copy(&heights.values()[space.shape.index(origin)..], cols, |height| height);
        }
        let open = open_moves(space, tile);
        for (&way, open) in directions(space).iter().zip(open) {
            let (offset, walked) =
                (way.offset(), if space.backward { way.reversed() } else { way });
            let own = space.edges.and_then(|edges| edges.tables[walked as usize].as_ref());
            if let Some(own) = own {
                self.own.read(&own.costs, origin, cols);
            }
            let lengths = lengths::<L>(space, scale, tile.place()[1] * PITCH, way);
            let table = table(steps, &mut self.sideways, way);
            for row in 0..SIDE {
                let length = if own.is_some() { scale.unit() } else { lengths[row] };
                let length = Row::splat(simd, L::from_f64(length));
                let cost = match own {
                    // Edge tables are indexed by the cell that the walker leaves.
                    Some(_) if space.backward => length.times(Row::load(simd, &self.own.0[row])),
                    Some(_) => length.times(Row::behind(simd, &self.own, row, offset)),
                    None => self.terrain.price(simd, &self.terrain, row, offset, length),
                };
                cost.where_open(simd, open.0[row]).store(&mut table.0[row]);
            }
            if let Some(slope_cost) = space.slope_cost().filter(|_| is_real::<L>()) {
                if (way as usize).is_multiple_of(2) {
                    let lengths = lengths.map(|it| if space.backward { -it } else { it });
                    self.factors.find(simd, (slope_cost, &self.heights), way, &lengths);
                }
                self.factors.apply(simd, table, way, own.is_none());
            }
            if let Some((_, climbing)) = space.slope.as_ref().filter(|it| it.1.minds_rise()) {
                let unit = if own.is_some() { 0.0 } else { scale.unit() };
                add_climbs(simd, table, &self.heights, offset, (climbing, space.backward, unit));
            }
        }
        let near = tiling
            .cut_any(space.edges.and_then(|edges| edges.near_steps.as_ref()), tile.place())
            & tile.free;
        if near != Masks::NONE {
            self.ask_space(space, scale, origin, near, steps);
        }
        for (sideways, turned) in self.sideways.iter().zip(&mut steps.horizontal) {
            transpose(simd, sideways, turned);
        }
    }

    /// Overwrites the table entries for the moves from `cells` with what `Space::step` gives.
    #[inline(never)]
    fn ask_space(
        &mut self,
        space: &Space,
        scale: Scale,
        origin: Cell,
        cells: Masks,
        steps: &mut Steps<L>,
    ) {
        let on_grid = |inside: Cell| Cell::new(origin.row + inside.row, origin.col + inside.col);
        for from in cells.cells() {
            for heading in 0..space.stencil.all().len() {
                let Some(way) = space.offset(on_grid(from), heading).direction() else { continue };
                let to = from.step(way);
                if to.row < SIDE && to.col < SIDE {
                    let step =
                        space.step(on_grid(from), heading).filter(|step| step.to == on_grid(to));
                    table(steps, &mut self.sideways, way).0[to.row][to.col] =
                        step.map_or(L::WALL, |step| L::from_f64(scale.value(step.cost)));
                }
            }
        }
    }
}

/// The lengths of the moves in one direction into each row of a tile whose first row is `top`.
#[inline(always)]
fn lengths<L>(space: &Space, scale: Scale, top: usize, way: Direction) -> Lanes<f64> {
    let is_long = way.is_diagonal() && space.stencil.has_diagonals();
    let mut lengths = [if is_long { scale.diagonal } else { scale.straight }; SIDE];
    if let Some(ground) = space.metric.uneven.filter(|_| is_real::<L>()) {
        let (down, right) = way.offset();
        let kind = usize::from(down != 0) + usize::from(down != 0 && right != 0);
        for (row, length) in lengths.iter_mut().enumerate() {
            *length = ground.moves((top + row).saturating_sub(usize::from(down > 0)))[kind];
        }
    }
    lengths
}

#[inline(always)]
fn directions(space: &Space) -> &'static [Direction] {
    &Direction::ALL[..if space.stencil.changes_row_and_col() { 8 } else { 4 }]
}

#[inline(always)]
fn table<'a, L>(
    steps: &'a mut Steps<L>,
    sideways: &'a mut [Square<L>; 2],
    way: Direction,
) -> &'a mut Square<L> {
    match way as usize {
        at @ 0..2 => &mut steps.vertical[at],
        at @ 2..4 => &mut sideways[at - 2],
        at => &mut steps.diagonal[at - 4],
    }
}

/// For each direction, the cells that can be entered that way, ignoring slopes and listed edges.
#[inline(always)]
fn open_moves<L>(space: &Space, tile: &Tile<L>) -> [Masks; 8] {
    let (mut unclosed, mut open) = ([Masks::ALL; 8], [Masks::NONE; 8]);
    for &way in directions(space) {
        let (offset, at) = (way.offset(), way as usize);
        if let Some(edges) = space.edges {
            let walked = at ^ usize::from(space.backward);
            let in_table = edges.tables[walked].as_ref().and_then(|table| table.closed.as_ref());
            for closed in [edges.thin_walls[walked].as_ref(), in_table].into_iter().flatten() {
                let left = Masks(closed.square_at(tile.origin()));
                unclosed[at] =
                    unclosed[at] & !if space.backward { left } else { left.moved(offset) };
            }
        }
        open[at] = tile.free & tile.free.moved(offset) & unclosed[at];
        if let Stencil::Hex(_) = space.stencil {
            open[at] = open[at] & hexagons_entered(space, tile.origin(), way);
        } else if way.is_diagonal() {
            let (vertical, horizontal) = (usize::from(offset.0 > 0), 2 + usize::from(offset.1 > 0));
            // Shift a side's first move by its second, to index both by the cell entered.
            let mut sides = [Masks::ALL; 2];
            for (side, [first, second]) in
                sides.iter_mut().zip([[vertical, horizontal], [horizontal, vertical]])
            {
                let last = Direction::ALL[second].offset();
                if !space.stencil.is_voxels() {
                    *side = unclosed[first].moved(last) & unclosed[second];
                }
                if space.corners != Corners::Always {
                    *side = *side & tile.free.moved(last);
                }
            }
            let rule = if space.corners == Corners::Never { Corners::Never } else { Corners::One };
            open[at] = open[at] & rule.passes(sides[0], sides[1]);
        }
    }
    open
}

/// Adds what each move pays for its rise or fall in `unit`s, and closes those that are too steep.
#[inline(always)]
fn add_climbs<S: Simd, L: Lane>(
    simd: S,
    table: &mut Square<L>,
    heights: &Square<f64>,
    offset: (isize, isize),
    (climbing, backward, unit): (&Climbing, bool, f64),
) {
    let (wall, sign) = (Row::splat(simd, L::WALL), if backward { -1.0 } else { 1.0 });
    for (row, line) in table.0.iter_mut().enumerate() {
        let (mut left, mut climbs): (Lanes<f64>, Lanes<L>) = ([0.0; SIDE], [L::WALL; SIDE]);
        Row::behind(simd, heights, row, offset).store(&mut left);
        for col in 0..SIDE {
            let rise = (heights.0[row][col] - left[col]) * sign;
            let is_open = climbing.allows(rise) & (line[col] != L::WALL);
            let cost = if unit == 0.0 { 0.0 } else { climbing.cost(rise) * unit };
            climbs[col] = if is_open { L::from_f64(cost) } else { L::WALL };
            line[col] = if is_open { line[col] } else { L::from_u32(0) };
        }
        Row::load(simd, line).plus(Row::load(simd, &climbs)).min(wall).store(line);
    }
}
