//! A witness type for spaces that are the flat square grid.

use std::ops::Deref;

use super::{Space, Stencil};
use crate::{Cell, Corners, Direction};

/// Four or eight moves between touching squares. Each is legal in reverse, is decided by the walls
/// alone, and costs its length times the cell that it enters. Cells may have costs.
#[derive(Clone, Copy)]
pub(crate) struct Flat<'a>(&'a Space<'a>);

impl<'a> Flat<'a> {
    #[inline]
    pub fn of(space: &'a Space<'a>) -> Option<Self> {
        debug_assert_eq!(space.is_flat, Self::describes(space));
        space.is_flat.then_some(Self(space))
    }

    /// Like `of`, but also requires that every cell costs 1.
    #[inline]
    pub fn plain(space: &'a Space<'a>) -> Option<Self> {
        Self::of(space).filter(|_| space.costs.is_none())
    }

    #[inline]
    pub(super) fn describes(space: &Space) -> bool {
        let Space { metric, continuous, .. } = space;
        space.shape.is_flat()
            && space.depends_on_cells_alone()
            && !(metric.mean || metric.uneven.is_some() || *continuous)
    }

    #[inline]
    pub fn has_diagonals(self) -> bool {
        matches!(self.stencil, Stencil::Eight)
    }

    /// Whether no diagonal move is legal, as in a one-cell maze where corners may not be cut.
    #[inline]
    pub fn is_only_straight(self) -> bool {
        !self.has_diagonals()
            || self.shape.rows.min(self.shape.cols) == 1
            || self.corners == Corners::Never && self.floor.block_counts().has_no_open_block()
    }

    /// The legal directions, indexed by heading.
    #[inline]
    pub fn directions(self) -> &'static [Direction] {
        &Direction::ALL[..if self.has_diagonals() { 8 } else { 4 }]
    }

    /// Whether it can pass between two diagonal walls. If so, components are 8-connected.
    #[inline]
    pub fn slips_between_walls(self) -> bool {
        self.has_diagonals() && self.corners == Corners::Always
    }

    /// Whether cached components prove that no start reaches a goal.
    #[inline]
    pub fn is_known_to_separate(self, starts: &[Cell], goals: &[Cell]) -> bool {
        let labels = self.floor.known_labels(self.slips_between_walls());
        labels.is_some_and(|labels| labels.separate(starts, goals))
    }

    /// What the search pays to step between two neighbours.
    #[inline(always)]
    pub fn step_cost(self, from: Cell, to: Cell) -> f64 {
        let cost = self.cell_cost(if self.backward { from } else { to });
        cost * self.metric.flat_length(from.row != to.row && from.col != to.col)
    }
}

impl Space<'_> {
    /// Whether moves join touching cells of a layer, and are decided and priced by those alone.
    /// It destructures every field, so that adding one fails to compile until it is handled here.
    #[inline]
    pub fn depends_on_cells_alone(&self) -> bool {
        let Space {
            shape: _,
            stencil,
            slope,
            edges,
            metric: _,
            continuous: _,
            floor: _,
            corners: _,
            costs: _,
            any_angle: _,
            turn_cost: _,
            turn_rule: _,
            heading: _,
            whole: _,
            backward: _,
            interrupt: _,
            potentials: _,
            is_flat: _,
        } = self;
        matches!(stencil, Stencil::Four | Stencil::Eight | Stencil::Hex(_))
            && slope.is_none()
            && edges.is_none()
    }
}

impl<'a> Deref for Flat<'a> {
    type Target = Space<'a>;

    #[inline(always)]
    fn deref(&self) -> &Space<'a> {
        self.0
    }
}
