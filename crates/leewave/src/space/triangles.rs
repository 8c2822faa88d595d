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
use crate::Cell;
use crate::cell::Move;
use crate::util::greater;

/// Where the square of a cost underflows, this makes the triangle lose to its moves.
pub(crate) const UNDERFLOW: f64 = 1e-300;

/// The diagonals beside each straight heading.
const BESIDE: [[usize; 2]; 4] = [[4, 6], [5, 7], [4, 7], [5, 6]];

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
}

/// The way by which a front enters a cell between two moves. Those lead back to where it came from.
#[derive(Clone, Copy)]
pub(crate) struct Triangle {
    pub straight: Move,
    pub diagonal: Move,
    /// Where it comes from: 0 is the straight move's end, and 1 the diagonal's.
    pub share: f64,
    pub total: f64,
}

impl Triangle {
    /// The move that stands for it among cells. Each row (or column) has a threshold for the share,
    /// and those are spread evenly, so that a chain of such moves stays near the front's own line.
    fn dithered(&self, cell: Cell) -> Move {
        const GOLDEN_RATIO: u32 = 0x9e37_79b9;
        let line = if self.straight.to.col == cell.col { cell.row } else { cell.col };
        let threshold = f64::from((line as u32).wrapping_mul(GOLDEN_RATIO)) / f64::from(u32::MAX);
        if self.share > threshold { self.diagonal } else { self.straight }
    }
}

impl Space<'_> {
    /// The angles of the triangles that lead into this row: from above or below, and from a side.
    #[inline(always)]
    pub fn angles(&self, row: usize) -> [Angle; 2] {
        let (height, width) =
            self.metric.uneven.map_or((1.0, 1.0), |it| (it.height(row), it.width(row)));
        [Angle::new(height, width), Angle::new(width, height)]
    }

    /// The least part of a move's cost by which a total rises along it. A front crosses it slantwise.
    #[inline]
    pub(super) fn least_rise(&self) -> f64 {
        let [shortest, longest] = self.metric.range(self.stencil);
        if self.continuous { shortest / longest } else { 1.0 }
    }

    /// The triangle that offers `cell` least. This space must be the reverse of the one searched.
    pub fn best_triangle(&self, cell: Cell, total: &dyn Fn(Cell) -> f64) -> Option<Triangle> {
        let (angles, here) = (self.angles(cell.row), total(cell));
        let mut lower = [None; 8];
        for (heading, lower) in lower.iter_mut().enumerate() {
            let there = self.shape.moved(cell, self.offset(cell, heading)).map(total);
            let there = there.filter(|&there| there < here);
            *lower = there.and_then(|there| Some((self.step(cell, heading)?, there)));
        }
        let mut best: Option<Triangle> = None;
        for (heading, beside) in BESIDE.into_iter().enumerate() {
            let Some((straight, near)) = lower[heading] else { continue };
            let (Angle { sec, cot, sin }, cost) = (angles[heading / 2], straight.cost);
            for (diagonal, far) in beside.into_iter().filter_map(|heading| lower[heading]) {
                // It is priced as its costlier move, so the front never passes a total by too little.
                let slant = cost * sec;
                let across = (near + slant - (far + greater(diagonal.cost, slant))) * cot;
                let along = (cost * cost + UNDERFLOW - across * across).sqrt();
                let total = near + along;
                if across > 0.0
                    && across < cost * sin
                    && total < best.map_or(f64::INFINITY, |it| it.total)
                {
                    best =
                        Some(Triangle { straight, diagonal, share: across / along * cot, total });
                }
            }
        }
        best
    }

    /// In a continuous space, the triangle that gave `cell` its total, if one did.
    #[inline]
    pub fn upwind(&self, cell: Cell, total: &dyn Fn(Cell) -> f64) -> Option<Triangle> {
        let best = self.continuous.then(|| self.best_triangle(cell, total))??;
        let here = total(cell);
        (best.total - here <= self.tie(here.abs() + best.straight.cost)).then_some(best)
    }

    /// The move that stands for that triangle. It costs what the total falls by, so to a backtrace
    /// it is one more move on a cheapest path.
    #[inline]
    pub fn step_upwind(&self, cell: Cell, total: &dyn Fn(Cell) -> f64) -> Option<Move> {
        let step = self.upwind(cell, total)?.dithered(cell);
        Some(Move { cost: total(cell) - total(step.to), ..step })
    }
}
