//! The graph that searches run on: the moves of one walker on one grid.
//!
//! A [`Space`] says where the walker can stand, which moves leave and enter each cell, what they
//! cost, what bounds those costs, and when two totals tie. Nothing above it looks at a grid's kind
//! to find a move. Code that needs the plain square grid asks for a [`Flat`].

mod builder;
mod combine;
mod flat;
mod heuristic;
mod metric;
mod moves;
mod potentials;
mod slopes;
mod stencil;
mod tallies;
mod totals;
mod triangles;
mod turns;
mod volume;
mod walker;
mod weights;

pub(crate) use builder::PathBuilder;
pub(crate) use combine::check_lines;
pub(crate) use flat::Flat;
pub(crate) use heuristic::Heuristic;
pub(crate) use metric::{Climbing, Metric};
pub(crate) use potentials::{LINE, Plane, Potentials};
pub(crate) use stencil::Stencil;
pub(crate) use totals::{ROUNDING, Tolerance};
pub(crate) use triangles::{TRIANGLES, UNDERFLOW, dither};
pub(crate) use volume::Volume;
pub use walker::Walker;
pub(crate) use weights::{MAX_FREE_CELLS, Weights};

use crate::grid::derived::Floor;
use crate::grid::{Costs, Edges, Facts, Heights, Shape};
use crate::util::bits::BitGrid;
use crate::util::is_whole;
use crate::util::watch::{Interrupt, Watch};
use crate::{Corners, Direction, Moves, Options, SlopeCost, TurnRule};

#[derive(Clone, Copy)]
pub(crate) struct Space<'a> {
    pub floor: &'a Floor,
    pub shape: &'a Shape,
    pub stencil: Stencil<'a>,
    pub corners: Corners,
    pub metric: Metric<'a>,
    /// `None` if every cell costs 1.
    pub costs: Option<&'a Costs>,
    /// `None` unless heights affect the moves.
    pub slope: Option<(&'a Heights, Climbing<'a>)>,
    pub edges: Option<&'a Edges>,
    /// Paths are polylines. The eight moves then only define `within` and connectivity.
    pub any_angle: bool,
    /// The front also crosses the triangles between the eight moves, as `triangles` says.
    pub continuous: bool,
    pub turn_cost: f64,
    /// It is `Each` without a turn cost.
    pub turn_rule: TurnRule,
    /// The way that the walker faces at the start.
    pub heading: Option<Direction>,
    /// Every total is a whole number, and so is compared exactly.
    pub whole: bool,
    /// The search runs against the walk: the moves "from" a cell are those that enter it.
    pub backward: bool,
    pub interrupt: Interrupt,
    /// Landmark bounds from an index. They stay valid unless a move is added or made cheaper.
    pub potentials: Option<&'a Potentials>,
    /// Caches whether [`Flat::of`] succeeds, because every move checks it.
    is_flat: bool,
}

impl<'a> Space<'a> {
    /// Destructures every fact, so that adding one fails to compile until it is handled here.
    #[inline]
    fn new(facts: Facts<'a>, floor: &'a Floor, stencil: Stencil<'a>, options: &'a Options) -> Self {
        let Facts { shape, ground, costs, heights, edges } = facts;
        let Options { movement, query, interrupt } = options;
        Self {
            floor,
            shape,
            stencil,
            corners: movement.corners,
            metric: Metric::new(movement, stencil, costs.is_some()).on(ground),
            costs,
            slope: heights.and_then(|heights| Some((heights, Climbing::of(movement)?))),
            edges,
            any_angle: movement.moves == Some(Moves::Any),
            continuous: movement.moves == Some(Moves::Continuous),
            turn_cost: query.turn_cost,
            turn_rule: query.turn_rule,
            heading: query.heading,
            whole: false,
            backward: false,
            interrupt: *interrupt,
            potentials: None,
            is_flat: false,
        }
        .classified()
    }

    /// Recomputes `is_flat` and `whole` from the other fields.
    #[inline]
    fn classified(mut self) -> Self {
        self.is_flat = Flat::describes(&self);
        self.whole = self.metric.is_whole(self.stencil)
            && is_whole(self.turn_cost / self.turn_parts())
            && self.costs.is_none_or(|costs| costs.range.all_whole())
            && (self.is_flat || self.adds_whole_costs());
        self
    }

    /// Whether every edge and every climb costs a whole number of cell sides.
    pub fn adds_whole_costs(&self) -> bool {
        let is_counted = self.metric.side == 1.0;
        let whole_edges = |edges: &Edges| match is_counted {
            true => {
                edges.range.all_whole()
                    && edges.all_tables().all(|(_, it)| it.costs.range.all_whole())
            }
            false => !edges.has_prices(),
        };
        let whole_climbs = |(heights, climbing): (&Heights, Climbing)| {
            let rates = [climbing.climb_cost, climbing.drop_cost];
            !climbing.is_paid()
                || is_counted && heights.all_whole() && rates.into_iter().all(is_whole)
        };
        self.slope_cost().is_none()
            && self.edges.is_none_or(whole_edges)
            && self.slope.is_none_or(whole_climbs)
    }

    #[inline]
    pub fn slope_cost(&self) -> Option<&'a SlopeCost> {
        self.slope?.1.slope_cost
    }

    #[inline]
    pub fn reversed(&self) -> Self {
        Self { backward: !self.backward, ..*self }
    }

    #[inline]
    pub fn guided_by(self, potentials: Option<&'a Potentials>) -> Self {
        Self { potentials, ..self }
    }

    /// The heading that a first move may take without a turn, if the walker faces one.
    pub fn first_heading(&self) -> Option<usize> {
        let facing = self.heading?;
        (0..self.stencil.all().len()).find(|&heading| self.stencil.faces(heading, facing))
    }

    pub fn without_turns(&self) -> Self {
        Self { turn_cost: 0.0, turn_rule: TurnRule::Each, heading: None, ..*self }
    }

    pub fn without_triangles(&self) -> Self {
        if self.continuous { Self { continuous: false, ..*self }.classified() } else { *self }
    }

    pub fn with_turn_cost(&self, turn_cost: f64) -> Self {
        Self { turn_cost, ..*self }.classified()
    }

    /// The same moves without cell and turn costs, and with no triangles between them.
    pub fn unpriced(&self) -> Self {
        let metric = self.metric.unpriced();
        Self { costs: None, metric, potentials: None, continuous: false, ..self.without_turns() }
            .classified()
    }

    /// The space that is fastest to search among those with the same reachability.
    pub fn for_reach(&self) -> Self {
        // A slope cost closes moves by their lengths. Nothing else does.
        let metric = Metric { uneven: self.slope_cost().and(self.metric.uneven), ..self.metric };
        let unpriced = Self { metric, ..*self }.unpriced();
        let Some(flat) = Flat::of(&unpriced) else { return unpriced };
        let stencil = if flat.slips_between_walls() { Stencil::Eight } else { Stencil::Four };
        Self { stencil, metric: Metric::STEPS, any_angle: false, ..unpriced }.classified()
    }

    #[inline]
    pub fn bits(&self) -> &'a BitGrid {
        self.floor.bits()
    }

    /// Rough nanoseconds to try every move of one cell.
    #[inline]
    pub fn cell_work(&self) -> usize {
        25 * self.stencil.all().len()
    }

    #[inline]
    pub fn watch(&self) -> Watch<'static> {
        Watch::new(self.interrupt)
    }
}
