//! The reference definition of a continuous front, which may enter a cell from any point between
//! two of its neighbours: a semi-Lagrangian scheme for the eikonal equation, on eight triangles.
//!
//! ```text
//!  straight ---+----- diagonal     Totals are taken to vary linearly along the top side,
//!      |      /                    and the front comes from the point of it that offers
//!      |    /                      least. Both moves must be legal, so no wall is crossed.
//!      |  /
//!     cell
//! ```
//!
//! An offer never falls when a neighbour's total rises, and it is above both totals. So, as with
//! moves, there is one answer, in whatever order the cells are lowered.

use super::Space;
use crate::Direction::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
use crate::cell::Move;
use crate::util::greater;
use crate::{Cell, Direction};

/// Where the square of a cost underflows, this makes the triangle lose to its moves.
pub(crate) const UNDERFLOW: f64 = 1e-300;

/// Each straight move with the diagonals beside it.
pub(crate) const TRIANGLES: [(Direction, [Direction; 2]); 4] = [
    (Up, [UpLeft, UpRight]),
    (Down, [DownLeft, DownRight]),
    (Left, [UpLeft, DownLeft]),
    (Right, [UpRight, DownRight]),
];

/// The angle between a triangle's straight move and its diagonal, which is 45° on square cells.
#[derive(Clone, Copy)]
pub(crate) struct Angle {
    pub sec: f64,
    pub cot: f64,
    pub sin: f64,
}

impl Angle {
    #[inline(always)]
    pub fn new(along: f64, across: f64) -> Self {
        let tan = across / along;
        let sec = (1.0 + tan * tan).sqrt();
        Self { sec, cot: along / across, sin: tan / sec }
    }

    /// The total that a triangle offers, or infinity if one of its moves is as good, and its share.
    /// Each move is the total at its end and its cost.
    #[inline(always)]
    pub fn offer(self, [near, cost]: [f64; 2], [far, diagonal_cost]: [f64; 2]) -> (f64, f64) {
        // A cheaper diagonal is priced up, or the offer could be below the total at its end.
        let slant = cost * self.sec;
        let across = (near + slant - (far + greater(diagonal_cost, slant))) * self.cot;
        let along = (cost * cost + UNDERFLOW - across * across).sqrt();
        let is_inside = (across > 0.0) & (across < cost * self.sin);
        (if is_inside { near + along } else { f64::INFINITY }, across / along * self.cot)
    }
}

/// The way by which a front enters a cell between two moves. Those lead back to where it came from.
#[derive(Clone, Copy)]
pub(crate) struct Triangle {
    pub straight: Direction,
    pub diagonal: Direction,
    /// Where it comes from: 0 is the straight move's end, and 1 the diagonal's.
    pub share: f64,
    pub total: f64,
    /// The total at the straight move's end.
    near: f64,
}

/// Among cells, one of its moves stands for a triangle: the diagonal if the share is above this.
/// Each row or column has its own, and they are spread so evenly that a chain of such moves stays
/// beside the front's own line.
#[inline(always)]
pub(crate) fn dither(straight: Direction, cell: Cell) -> f64 {
    const GOLDEN_RATIO: u32 = 0x9e37_79b9;
    let line = if matches!(straight, Up | Down) { cell.row } else { cell.col };
    f64::from((line as u32).wrapping_mul(GOLDEN_RATIO)) * (1.0 / f64::from(u32::MAX))
}

impl Space<'_> {
    /// The angles of the triangles that lead into this row: from above or below, and from a side.
    #[inline(always)]
    pub fn angles(&self, row: usize) -> [Angle; 2] {
        let Some(ground) = self.metric.uneven else { return [Angle::new(1.0, 1.0); 2] };
        let (height, width) = (ground.height(row), ground.width(row));
        [Angle::new(height, width), Angle::new(width, height)]
    }

    /// The least part of a move's cost by which a total rises along it. A front crosses it slantwise.
    #[inline]
    pub(super) fn least_rise(&self) -> f64 {
        let range = self.continuous.then(|| self.metric.range(self.stencil));
        range.map_or(1.0, |[shortest, longest]| shortest / longest)
    }

    /// The triangle that offers `cell` least. This space must be the reverse of the one searched.
    pub fn best_triangle(&self, cell: Cell, total: &dyn Fn(Cell) -> f64) -> Option<Triangle> {
        let (angles, here) = (self.angles(cell.row), total(cell));
        // The total at a move's end and the move's cost, if it is legal and leads lower.
        let lower = Direction::ALL.map(|way| {
            let there = self.bits().get(cell.step(way)).then(|| total(cell.step(way)));
            Some([there.filter(|&there| there < here)?, self.step(cell, way as usize)?.cost])
        });
        let mut best: Option<Triangle> = None;
        for (straight, diagonals) in TRIANGLES {
            let Some(near) = lower[straight as usize] else { continue };
            for diagonal in diagonals {
                let Some(far) = lower[diagonal as usize] else { continue };
                let (total, share) = angles[straight as usize / 2].offer(near, far);
                if total < best.map_or(f64::INFINITY, |it| it.total) {
                    best = Some(Triangle { straight, diagonal, share, total, near: near[0] });
                }
            }
        }
        best
    }

    /// In a continuous space, the triangle that gave `cell` its total, if one did.
    #[inline]
    pub fn upwind(&self, cell: Cell, total: &dyn Fn(Cell) -> f64) -> Option<Triangle> {
        let best = self.continuous.then(|| self.best_triangle(cell, total))??;
        self.gives(best.total, [best.near, total(cell)]).then_some(best)
    }

    /// Whether a triangle's `offer`, which rose from the total `near`, is what gave a cell its own.
    #[inline(always)]
    pub fn gives(&self, offer: f64, [near, own]: [f64; 2]) -> bool {
        (near < own) & (offer - own <= self.tie(near.abs() + own.abs()))
    }

    /// The move that stands for that triangle. It costs what the total falls by, so to a backtrace
    /// it is one more move on a cheapest path.
    #[inline]
    pub fn step_upwind(&self, cell: Cell, total: &dyn Fn(Cell) -> f64) -> Option<Move> {
        let Triangle { straight, diagonal, share, .. } = self.upwind(cell, total)?;
        let way = if share > dither(straight, cell) { diagonal } else { straight };
        let to = cell.step(way);
        Some(Move { to, cost: total(cell) - total(to), heading: way as usize })
    }
}
