//! The kernel of the sweep where each turn has a cost.
//!
//! A tile still keeps one total a cell: the least, whichever way it was entered. Beside it lies a
//! *plane* for each axis, with the least cost of being at a cell and free to go along that axis. A
//! pass carries such *runs* from line to line:
//!
//! ```text
//! total = min(total, run before + step)
//! run   = min(run, run before + step, total + turn)
//! ```
//!
//! Opposite headings share a plane, as going back the same way gains nothing. Tiles exchange runs,
//! not totals, so going straight across a side costs no turn. A start's total lies one turn below
//! 0, which makes its first heading free. If that is given, it has a one-way plane of its own.
//!
//! Where turns are priced by their angle, every plane is one-way, and `steering` makes the turns.
//! The `turn` above is then a U-turn, after which any heading is possible.

use std::mem::{replace, take};

use fearless_simd::Simd;

use super::frontier::Improved;
use super::lane::{Lane, Lanes, SIDE, Square};
use super::row::{Lowering, Row};
use super::scale::Scale;
use super::steering::{bends, steer};
use super::steps::Steps;
use super::tiles::{PITCH, TileStore};
use super::transpose::transpose;
use crate::Direction;
use crate::cell::Step;
use crate::space::Space;
use crate::util::bits::ones;

pub(super) struct Plane {
    pub headings: [Option<usize>; 2],
    /// None for moves between layers.
    passes: [Option<Pass>; 2],
    /// Its lines are the tile's columns.
    pub is_turned: bool,
    /// A bit for each side of a tile that its runs are passed on through. They come in opposite.
    exits: u64,
    /// Empty unless turns are priced by their angle.
    pub bends: Vec<(usize, f64)>,
}

pub(super) struct Scratch<L> {
    /// What a tile's neighbours have for its sides, in each plane.
    known: [[Lanes<L>; 4]; 26],
    transposed: Square<L>,
}

impl<L: Lane> Scratch<L> {
    pub fn new() -> Self {
        Self { known: [[[L::UNREACHED; _]; _]; _], transposed: Square::UNREACHED }
    }
}

/// The moves of one heading from line to line.
#[derive(Clone, Copy)]
struct Pass {
    is_rising: bool,
    /// The direction, and how far it goes along the line. Shifted hexagons take the second.
    moves: [(Direction, isize); 2],
}

/// One for each axis, and last, that of the first heading; or by angle, one for each heading. There
/// are none without a turn cost.
pub(super) fn planes(space: &Space, scale: Scale) -> Vec<Plane> {
    let count = if space.turn_cost > 0.0 { space.stencil.all().len() } else { 0 };
    let is_shared = !space.turns_by_angle();
    let first = space.first_heading().filter(|_| count > 0 && is_shared).map(|it| (it, None));
    let own = (0..count).step_by(1 + usize::from(is_shared));
    let all = own.map(|heading| (heading, is_shared.then_some(heading + 1))).chain(first);
    all.map(|headings| Plane::new(space, scale, headings)).collect()
}

/// The plane that holds the runs of a heading, other than a first one.
#[inline]
pub(super) fn plane_of(space: &Space, heading: usize) -> usize {
    if space.turns_by_angle() { heading } else { heading / 2 }
}

/// Whether the lines of a heading's plane are the tile's columns.
#[inline]
pub(super) fn is_turned(space: &Space, heading: usize) -> bool {
    let [one, other] = [false, true].map(|it| space.stencil.steps(it)[heading]);
    one.layers == 0 && one.down * other.down == 0
}

impl Plane {
    fn new(space: &Space, scale: Scale, (heading, opposite): (usize, Option<usize>)) -> Self {
        let steps = |heading: usize| [false, true].map(|it| space.stencil.steps(it)[heading]);
        let (headings, is_turned) = ([Some(heading), opposite], is_turned(space, heading));
        let offset = |it: Step| if is_turned { (it.right, it.down) } else { (it.down, it.right) };
        let pass = |heading: Option<usize>| {
            let [one, other] = steps(heading?);
            let moves = [(one.direction()?, offset(one).1), (other.direction()?, offset(other).1)];
            Some(Pass { is_rising: offset(one).0 < 0, moves })
        };
        let [one, other] = steps(heading);
        let side = |by: isize| u64::from(by < 0) | u64::from(by > 0) << 1;
        let ahead = side(one.down + other.down) | side(one.right + other.right) << 2;
        let (exits, bends) = match space.turns_by_angle() {
            true => (ahead, bends(space, scale, heading)),
            false => (ahead | opposite_sides(ahead), Vec::new()),
        };
        Self { headings, passes: headings.map(pass), is_turned, exits, bends }
    }

    /// The line and the lane of a tile's cell.
    #[inline]
    pub fn place(&self, [row, col]: [usize; 2]) -> [usize; 2] {
        if self.is_turned { [col, row] } else { [row, col] }
    }

    #[inline(always)]
    fn side<L: Lane>(&self, runs: &Square<L>, side: usize) -> Lanes<L> {
        let (at, mut column) = (side % 2 * PITCH, [L::UNREACHED; SIDE]);
        if (side >= 2) == self.is_turned {
            return runs.0[at];
        }
        for (lane, line) in column.iter_mut().zip(&runs.0) {
            *lane = line[at];
        }
        column
    }

    #[inline(always)]
    fn set_side<L: Lane>(&self, runs: &mut Square<L>, side: usize, lanes: Lanes<L>) {
        let at = side % 2 * PITCH;
        if (side >= 2) == self.is_turned {
            return runs.0[at] = lanes;
        }
        for (line, lane) in runs.0.iter_mut().zip(lanes) {
            line[at] = lane;
        }
    }
}

#[inline(always)]
fn opposite_sides(sides: u64) -> u64 {
    (sides & 0b0101) << 1 | sides >> 1 & 0b0101
}

/// The numbers of the sides whose bits are set.
#[inline(always)]
fn each_side(sides: u64) -> impl Iterator<Item = usize> {
    ones(sides).map(|side| side % 4)
}

/// Settles a tile with the runs that its neighbours have, and finds which of its own are new.
#[inline(always)]
pub(super) fn visit<S: Simd, L: Lane>(
    simd: S,
    (space, planes, turn): (&Space, &[Plane], L),
    (store, index): (&mut TileStore<L>, usize),
    (turned, scratch, steps): (&mut Square<L>, &mut Scratch<L>, &mut Steps<L>),
    improved: &mut Improved<L>,
) {
    if space.shape.hex.is_some() && !space.shape.staggers_rows() {
        // Runs zigzag from column to column there.
        for table in &mut steps.tables[4..] {
            transpose(simd, &{ *table }, table);
        }
    }
    debug_assert!(steps.entered_walls().is_none());
    let (count, turn) = (planes.len(), Row::splat(simd, turn));
    let neighbours = store.neighbours(store.tiles[index].slot());
    let (tile, runs) = (&mut store.tiles[index], &mut store.runs[..]);
    let Scratch { known, transposed } = scratch;
    // A bit for each plane that needs a pass.
    let mut due =
        if take(&mut tile.seeded) || !space.turns_by_angle() { (1 << count) - 1 } else { 0 };
    for (at, plane) in planes.iter().enumerate() {
        let entries = opposite_sides(plane.exits);
        for side in each_side(entries | plane.exits) {
            known[at][side] = plane.side(&runs[neighbours[side] * count + at], side ^ 1);
            if entries >> side & 1 == 0 {
                continue;
            }
            let (mut own, mut lowering) =
                (plane.side(&runs[index * count + at], side), Lowering::new(simd));
            lowering.offer(&mut own, Row::load(simd, &known[at][side]));
            if lowering.any() {
                plane.set_side(&mut runs[index * count + at], side, own);
                due |= 1 << at;
            }
        }
    }
    let (runs, is_shifted) =
        (&mut runs[index * count..][..count], space.shape.is_shifted(tile.origin()));
    let squares = [&mut tile.totals, turned, transposed];
    settle(simd, squares, (planes, runs, due), (steps, is_shifted), turn);
    let mut lower = [[L::UNREACHED; SIDE]; 4];
    for ((plane, runs), known) in planes.iter().zip(runs).zip(&*known) {
        if plane.passes[0].is_none() {
            for (runs, totals) in runs.0.iter_mut().zip(&tile.totals.0) {
                Row::load(simd, totals).plus(turn).min(Row::load(simd, runs)).store(runs);
            }
        }
        for side in each_side(plane.exits) {
            let (own, _) = Row::load(simd, &plane.side(runs, side)).below(simd, &known[side]);
            own.min(Row::load(simd, &lower[side])).store(&mut lower[side]);
        }
    }
    improved.find(simd, lower.each_ref(), [&[L::UNREACHED; SIDE]; 4]);
}

/// Passes over the planes that are `due` in turn, until no turn lowers any of them.
#[inline(always)]
fn settle<S: Simd, L: Lane>(
    simd: S,
    [upright, turned, transposed]: [&mut Square<L>; 3],
    (planes, runs, mut due): (&[Plane], &mut [Square<L>], u32),
    (steps, is_shifted): (&Steps<L>, bool),
    turn: Row<S, L>,
) {
    let (all, mut is_stale, mut next) = ((1 << planes.len()) - 1, [false, true], 0);
    while due != 0 {
        let later = due >> next << next;
        let at = if later == 0 { due } else { later }.trailing_zeros() as usize;
        let (plane, mut lowered) = (&planes[at], 0);
        let (totals, other) =
            if plane.is_turned { (&mut *turned, &*upright) } else { (&mut *upright, &*turned) };
        for pass in plane.passes.iter().flatten() {
            if replace(&mut is_stale[usize::from(plane.is_turned)], false) {
                transpose(simd, other, totals);
            }
            let (runs, ground) = (&mut runs[at], (steps, is_shifted));
            // In WebAssembly, size counts more.
            let is_lowered = match pass.moves[0].1 | pass.moves[1].1 {
                0 if !cfg!(target_family = "wasm") => {
                    carry::<S, L, false>(simd, pass, ground, turn, totals, runs)
                }
                _ => carry::<S, L, true>(simd, pass, ground, turn, totals, runs),
            };
            if is_lowered {
                (lowered, is_stale[usize::from(!plane.is_turned)]) = (all, true);
            }
        }
        if !plane.bends.is_empty() {
            lowered = steer(simd, (planes, at), runs, transposed);
        }
        (due, next) = ((due | lowered) & !(1 << at), at + 1);
    }
    if is_stale[0] {
        transpose(simd, turned, upright);
    }
}

/// Carries the runs of one heading across the tile, and says whether any total fell.
#[inline(always)]
fn carry<S: Simd, L: Lane, const SLANTS: bool>(
    simd: S,
    pass: &Pass,
    (steps, is_shifted): (&Steps<L>, bool),
    turn: Row<S, L>,
    totals: &mut Square<L>,
    runs: &mut Square<L>,
) -> bool {
    let tables = [steps.between(pass.moves[0].0)[0], steps.between(pass.moves[1].0)[0]];
    let flip = if pass.is_rising { PITCH } else { 0 };
    let (mut lowering, mut arrived) = (Lowering::new(simd), Row::splat(simd, L::UNREACHED));
    for done in 0..SIDE {
        let line = (done ^ flip) % SIDE;
        let begun = Row::load(simd, &totals.0[line]).plus(turn).min(Row::load(simd, &runs.0[line]));
        lowering.offer(&mut totals.0[line], arrived);
        let run = arrived.min(begun);
        run.store(&mut runs.0[line]);
        let kind = if SLANTS { (line ^ usize::from(is_shifted)) % 2 } else { 0 };
        let Some(step) = tables[kind].get(line.wrapping_sub(flip % 2)) else { break };
        let step = Row::load(simd, step);
        arrived = match pass.moves[kind].1 {
            1 if SLANTS => run.plus(step).rightward(),
            -1 if SLANTS => run.leftward().plus(step),
            _ => run.plus(step),
        };
    }
    lowering.any()
}
