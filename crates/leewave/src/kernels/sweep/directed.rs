//! Step tables for any space of touching cells: uneven cells, mean costs, slopes and edges.
//!
//! For each direction, bit masks say where the move is legal and vectors work out its cost. The few
//! cells near a listed edge are then corrected one by one from `Space::step`.

use fearless_simd::Simd;

use super::lane::{Lane, Lines, Patch, SIDE, Square, is_real};
use super::masks::Masks;
use super::row::Row;
use super::scale::Scale;
use super::slopes::{Factors, Rises, add_climbs};
use super::steps::{DIRECTED, SYMMETRIC, Steps, corner, ends, open_moves};
use super::tiles::{PITCH, Place, Tile, Tiling};
use super::transpose::transpose;
use crate::grid::Edges;
use crate::space::Space;
use crate::{Cell, Direction};

/// The costs of a tile's cells, and which of its two cells a move pays for.
pub(super) struct Terrain<L> {
    costs: Patch<L>,
    nothing: Square<L>,
    ones: Square<L>,
    /// Whether a move pays for the cell that the search leaves, and for the one that it enters.
    pays: [bool; 2],
}

impl<L: Lane> Terrain<L> {
    pub fn new() -> Self {
        let [nothing, ones] = [0, 1].map(|cost| Square([[L::from_u32(cost); SIDE]; SIDE]));
        Self { costs: Patch::zeros(), nothing, ones, pays: [false; 2] }
    }

    /// `has` says whether the moves leave cells of this tile, and whether they enter them.
    #[inline(always)]
    pub fn read<S: Simd>(
        &mut self,
        simd: S,
        (space, scale): (&Space, Scale),
        origin: Cell,
        has: [bool; 2],
    ) {
        self.pays = [space.backward, !space.backward]
            .map(|pays| space.costs.is_some() && (pays || space.metric.mean));
        let is_paid = has[0] && self.pays[0] || has[1] && self.pays[1];
        let Some(costs) = space.costs.filter(|_| is_paid) else { return };
        self.costs.read(simd, costs, origin, space.shape.cols);
        // For the mean rule. Integer lanes count in half units instead.
        if space.metric.mean && scale.is_real() {
            for line in self.costs.lines() {
                Row::load(simd, line).times(Row::splat(simd, L::from_f64(0.5))).store(line);
            }
        }
    }

    /// What moves pay for the cell that they leave, which lies at this offset.
    #[inline(always)]
    pub fn left(&self, offset: (isize, isize)) -> &Lines<L> {
        if self.pays[0] { self.costs.at(offset) } else { &self.nothing.0 }
    }

    #[inline(always)]
    pub fn entered(&self, offset: (isize, isize)) -> &Lines<L> {
        match self.pays {
            [_, true] => self.costs.at(offset),
            [true, false] => &self.nothing.0,
            [false, false] => &self.ones.0,
        }
    }
}

/// The costs of a row of moves, from what they pay for their two cells.
#[inline(always)]
pub(super) fn price<S: Simd, L: Lane>(
    simd: S,
    [left, entered]: [&Lines<L>; 2],
    row: usize,
    length: L,
) -> Row<S, L> {
    Row::splat(simd, length).times(Row::load(simd, &left[row]).plus(Row::load(simd, &entered[row])))
}

pub(super) struct Directed<L> {
    terrain: Terrain<L>,
    /// The left and right tables, not transposed.
    sideways: [Square<L>; 2],
    heights: Patch<f64>,
    factors: Factors<L>,
}

/// Whether every tile of this space needs directed tables, and not only those near listed edges.
pub(super) fn is_needed_everywhere(space: &Space) -> bool {
    // The other tables would take a cell whose step overflows for a wall.
    let overflows = space.costs.is_some_and(|costs| costs.range.max * space.metric.side > f64::MAX);
    // They would also let a backward run into a wall.
    let runs_back = space.turn_cost > 0.0 && space.backward && space.costs.is_some();
    overflows
        || runs_back
        || space.metric.mean
        || space.metric.uneven.is_some()
        || space.slope.is_some()
        || space.edges.is_some_and(is_dense)
}

fn is_dense(edges: &Edges) -> bool {
    edges.all_tables().next().is_some() || edges.thin_walls.iter().any(Option::is_some)
}

impl<L: Lane> Directed<L> {
    pub fn new() -> Self {
        Self {
            terrain: Terrain::new(),
            sideways: [Square::UNREACHED; 2],
            heights: Patch::zeros(),
            factors: Factors::new(),
        }
    }

    /// `near` holds the tile's cells whose steps a listed edge may change.
    #[inline(always)]
    pub fn build<S: Simd>(
        &mut self,
        simd: S,
        (space, scale, tiling): (&Space, Scale, &Tiling),
        (tile, near): (&Tile<L>, Option<&Masks>),
        steps: &mut Steps<L>,
    ) {
        let is_symmetric = (space.metric.mean || space.costs.is_none())
            && space.slope.is_none()
            && space.edges.is_none();
        (steps.built_for, steps.is_open) = (Masks::NONE, false);
        steps.layout = if is_symmetric { &SYMMETRIC } else { &DIRECTED };
        let (origin, cols, free) = (tile.origin(), space.shape.cols, tile.free.at_corners(simd));
        self.terrain.read(simd, (space, scale), origin, [true; 2]);
        if let Some((heights, _)) = space.slope {
            self.heights.copy(&heights.values()[space.shape.index(origin)..], cols, |it| it);
        }
        let unclosed =
            space.edges.map(|edges| unclosed_moves(simd, space, edges, tiling, tile.place()));
        for &way in directions(space).iter().step_by(1 + usize::from(is_symmetric)) {
            let ([from, to], is_first) = (ends(way), (way as usize).is_multiple_of(2));
            let open = match &unclosed {
                Some(unclosed) => {
                    let sides = unclosed_sides(space, unclosed, way);
                    open_moves(space, origin, &free, way, sides) & unclosed[way as usize][0]
                }
                None => open_moves(space, origin, &free, way, [Masks::ALL; 2]),
            };
            let is_long = way.is_diagonal() && space.stencil.has_diagonals();
            let even = [if is_long { scale.diagonal } else { scale.straight }; SIDE];
            // The first direction of each pair goes up or left, and so into its block's row.
            let upward = Direction::ALL[way as usize & !1].offset();
            let uneven = space.metric.uneven.filter(|_| is_real::<L>());
            let lengths = uneven.map_or(&even, |it| it.lengths(tile.place()[1] * PITCH, upward));
            let rises = Rises::new(space, &self.heights, way);
            let slope_cost = space.slope_cost().filter(|_| is_real::<L>());
            if let Some(slope_cost) = slope_cost.filter(|_| is_first) {
                self.factors.find(simd, slope_cost, rises, lengths);
            }
            let walked = way as usize ^ usize::from(space.backward);
            let own = space.edges.and_then(|edges| edges.tables[walked].as_ref());
            let (mut paid, units) =
                ([self.terrain.left(from), self.terrain.entered(to)], [scale.unit(); SIDE]);
            if let Some(own) = own {
                // Edge tables are indexed by the cell that the walker leaves.
                steps.costs.read(simd, &own.costs, origin, cols);
                let left = steps.costs.at(if space.backward { to } else { from });
                paid = [left, &self.terrain.nothing.0];
            }
            let lengths = if own.is_some() { &units } else { lengths };
            let table = table(&mut steps.tables, &mut self.sideways, way);
            let length = L::from_f64(lengths[0]);
            for (row, line) in table.0.iter_mut().enumerate() {
                let length = if is_real::<L>() { L::from_f64(lengths[row]) } else { length };
                price(simd, paid, row, length).where_open(simd, open.0[row]).store(line);
            }
            if slope_cost.is_some() {
                self.factors.apply(simd, table, way, own.is_none());
            }
            if let Some((_, climbing)) = space.slope.as_ref().filter(|it| it.1.minds_rise()) {
                let unit = if own.is_some() { 0.0 } else { scale.unit() };
                add_climbs(simd, table, rises, climbing, unit);
            }
        }
        if let Some(&near) = near {
            self.ask_space(space, scale, origin, near & tile.free, steps);
        }
        for side in 0..2 - usize::from(is_symmetric) {
            transpose(simd, &self.sideways[side], &mut steps.tables[2 + side]);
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
                    let table = table(&mut steps.tables, &mut self.sideways, way);
                    table.0[from.row.min(to.row)][from.col.min(to.col)] =
                        step.map_or(L::WALL, |step| L::from_f64(scale.value(step.cost)));
                }
            }
        }
    }
}

#[inline(always)]
fn directions(space: &Space) -> &'static [Direction] {
    &Direction::ALL[..if space.stencil.changes_row_and_col() { 8 } else { 4 }]
}

#[inline(always)]
fn table<'a, L>(
    tables: &'a mut [Square<L>; 8],
    sideways: &'a mut [Square<L>; 2],
    way: Direction,
) -> &'a mut Square<L> {
    match way as usize {
        at @ 2..4 => &mut sideways[at - 2],
        at => &mut tables[at],
    }
}

/// For each direction, the blocks whose move no thin wall or edge table closes, from each corner.
#[inline(never)]
fn unclosed_moves<S: Simd>(
    simd: S,
    space: &Space,
    edges: &Edges,
    tiling: &Tiling,
    place: Place,
) -> [[Masks; 4]; 8] {
    let mut unclosed = [[Masks::ALL; 4]; 8];
    for &way in directions(space) {
        let walked = way as usize ^ usize::from(space.backward);
        let in_table = edges.tables[walked].as_ref().and_then(|table| table.closed.as_ref());
        let left = corner(ends(Direction::ALL[walked])[0]);
        for closed in [edges.thin_walls[walked].as_ref(), in_table].into_iter().flatten() {
            let blocks = &mut unclosed[way as usize];
            *blocks = (blocks[0] & !tiling.cut(Some(closed), place).at_corners(simd)[left])
                .at_corners(simd);
        }
    }
    unclosed
}

/// Each side of a diagonal is two straight moves. Voxels mind only the cells there.
#[inline(always)]
fn unclosed_sides(space: &Space, unclosed: &[[Masks; 4]; 8], way: Direction) -> [Masks; 2] {
    if space.stencil.is_voxels() {
        return [Masks::ALL; 2];
    }
    let [from, to] = ends(way);
    let (vertical, horizontal) = (&unclosed[to.0 as usize], &unclosed[2 + to.1 as usize]);
    [
        vertical[corner((0, from.1))] & horizontal[corner((to.0, 0))],
        horizontal[corner((from.0, 0))] & vertical[corner((0, to.1))],
    ]
}
