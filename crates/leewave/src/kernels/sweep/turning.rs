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

use std::mem::replace;

use fearless_simd::Simd;

use super::frontier::Improved;
use super::lane::{Lane, Lanes, SIDE, Square};
use super::row::{Lowering, Row};
use super::steps::Steps;
use super::tiles::{PITCH, TileStore};
use super::transpose::transpose;
use crate::Direction;
use crate::cell::Step;
use crate::space::Space;

pub(super) struct Plane {
    pub headings: [Option<usize>; 2],
    /// None for moves between layers.
    passes: [Option<Pass>; 2],
    /// Its lines are the tile's columns.
    is_turned: bool,
    /// Whether its moves change the row, and whether the column.
    changes: [bool; 2],
}

/// What a tile's neighbours have for its sides, in each plane: at most the axes of 26 moves, and a
/// first heading.
pub(super) type Known<L> = [[Lanes<L>; 4]; 14];

/// The moves of one heading from line to line.
#[derive(Clone, Copy)]
struct Pass {
    is_rising: bool,
    /// The direction, and how far it goes along the line. Shifted hexagons take the second.
    moves: [(Direction, isize); 2],
}

/// One for each axis, and last, that of the first heading. There are none without a turn cost.
pub(super) fn planes(space: &Space) -> Vec<Plane> {
    let axes = if space.turn_cost > 0.0 { space.stencil.all().len() / 2 } else { 0 };
    let first = space.first_heading().filter(|_| axes > 0).map(|heading| [Some(heading), None]);
    let both_ways = (0..axes).map(|axis| [Some(2 * axis), Some(2 * axis + 1)]);
    both_ways.chain(first).map(|headings| Plane::new(space, headings)).collect()
}

impl Plane {
    fn new(space: &Space, headings: [Option<usize>; 2]) -> Self {
        let steps = |heading: usize| [false, true].map(|it| space.stencil.steps(it)[heading]);
        let [one, other] = steps(headings[0].unwrap_or_default());
        let is_turned = one.layers == 0 && one.down * other.down == 0;
        let offset = |it: Step| if is_turned { (it.right, it.down) } else { (it.down, it.right) };
        let pass = |heading: Option<usize>| {
            let [one, other] = steps(heading?);
            let moves = [(one.direction()?, offset(one).1), (other.direction()?, offset(other).1)];
            Some(Pass { is_rising: offset(one).0 < 0, moves })
        };
        let changes = [one.down | other.down != 0, one.right | other.right != 0];
        Self { headings, passes: headings.map(pass), is_turned, changes }
    }

    /// The line and the lane of a tile's cell.
    #[inline]
    pub fn place(&self, [row, col]: [usize; 2]) -> [usize; 2] {
        if self.is_turned { [col, row] } else { [row, col] }
    }

    /// The sides of a tile that its runs pass through.
    fn sides(&self) -> impl Iterator<Item = usize> {
        (0..4).filter(|side| self.changes[side / 2])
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

/// Settles a tile with the runs that its neighbours have, and finds which of its own are new.
#[inline(always)]
pub(super) fn visit<S: Simd, L: Lane>(
    simd: S,
    (space, planes, turn): (&Space, &[Plane], L),
    (store, index): (&mut TileStore<L>, usize),
    (turned, known, steps): (&mut Square<L>, &mut Known<L>, &mut Steps<L>),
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
    for (at, plane) in planes.iter().enumerate() {
        for side in plane.sides() {
            known[at][side] = plane.side(&runs[neighbours[side] * count + at], side ^ 1);
            let mut own = plane.side(&runs[index * count + at], side);
            Row::load(simd, &own).min(Row::load(simd, &known[at][side])).store(&mut own);
            plane.set_side(&mut runs[index * count + at], side, own);
        }
    }
    let (runs, is_shifted) =
        (&mut runs[index * count..][..count], space.shape.is_shifted(tile.origin()));
    settle(simd, [&mut tile.totals, turned], (planes, runs), (steps, is_shifted), turn);
    let mut lower = [[L::UNREACHED; SIDE]; 4];
    for ((plane, runs), known) in planes.iter().zip(runs).zip(&*known) {
        if plane.passes[0].is_none() {
            for (runs, totals) in runs.0.iter_mut().zip(&tile.totals.0) {
                Row::load(simd, totals).plus(turn).min(Row::load(simd, runs)).store(runs);
            }
        }
        for side in plane.sides() {
            let (own, _) = Row::load(simd, &plane.side(runs, side)).below(simd, &known[side]);
            own.min(Row::load(simd, &lower[side])).store(&mut lower[side]);
        }
    }
    improved.find(simd, lower.each_ref(), [&[L::UNREACHED; SIDE]; 4]);
}

/// Passes over the planes in turn, until all have seen the final totals.
#[inline(always)]
fn settle<S: Simd, L: Lane>(
    simd: S,
    [upright, turned]: [&mut Square<L>; 2],
    (planes, runs): (&[Plane], &mut [Square<L>]),
    (steps, is_shifted): (&Steps<L>, bool),
    turn: Row<S, L>,
) {
    let (mut left, mut is_stale) = (planes.len(), [false, true]);
    for (at, plane) in planes.iter().enumerate().cycle() {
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
                (left, is_stale[usize::from(!plane.is_turned)]) = (planes.len(), true);
            }
        }
        left -= 1;
        if left == 0 {
            break;
        }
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
