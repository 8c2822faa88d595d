//! Bounds on the cost of a move, and the geometric A* heuristic.

use super::{Space, Stencil};
use crate::Cell;
use crate::cell::Bounds;
use crate::grid::Edges;
use crate::util::{greater, lesser};

/// With more open edges than this, finding the best shortcut takes longer than it saves.
const MAX_EDGES_WEIGHED: usize = 4096;

impl Space<'_> {
    #[inline]
    fn min_cell_cost(&self) -> f64 {
        self.costs.map_or(1.0, |costs| costs.range.min)
    }

    /// Bounds on the factor of a move's slope.
    fn slope_factors(&self) -> [f64; 2] {
        let Some(((heights, _), slope_cost)) = self.slope.zip(self.slope_cost()) else {
            return [1.0; 2];
        };
        slope_cost.range(heights.span() / self.metric.range(self.stencil)[0])
    }

    fn min_table_cost(edges: &Edges) -> f64 {
        edges.all_tables().map(|(_, table)| table.costs.range.min).fold(f64::MAX, f64::min)
    }

    /// A lower bound on the cost of any move.
    pub fn min_step_cost(&self) -> f64 {
        let own =
            self.metric.range(self.stencil)[0] * self.min_cell_cost() * self.slope_factors()[0];
        self.edges.map_or(own, |edges| own.min(edges.range.min).min(Self::min_table_cost(edges)))
    }

    #[inline]
    pub fn has_free_moves(&self) -> bool {
        self.min_cell_cost() == 0.0 || !self.is_flat && self.min_step_cost() == 0.0
    }

    /// The most by which a path's reverse can cost more than the path. `None` if the reverse may be
    /// illegal, or the difference can grow with the path's length.
    pub fn max_reversal_cost(&self) -> Option<f64> {
        let is_even = self.edges.is_none() && self.slope.is_none() && !self.stencil.is_leaps();
        match self.costs.filter(|_| !self.metric.mean) {
            None => is_even.then_some(0.0),
            // Both directions pay for the same cells, except for the two ends.
            Some(costs) => {
                (is_even && !self.stencil.has_diagonals() && self.metric.uneven.is_none())
                    .then_some((costs.range.max - costs.range.min) * self.metric.side)
            }
        }
    }

    /// An upper bound on the cost of any move, including a turn.
    pub fn max_step_cost(&self) -> f64 {
        let longest = self.metric.range(self.stencil)[1];
        let climb = self.slope.map_or(0.0, |(heights, climbing)| {
            let (rise, fall) = (climbing.max_climb, climbing.max_drop);
            climbing.cost(heights.span().min(rise)).max(climbing.cost(-heights.span().min(fall)))
        });
        let own =
            longest * self.costs.map_or(1.0, |costs| costs.range.max) * self.slope_factors()[1]
                + climb;
        let max_edge_cost = |edges: &Edges| {
            edges
                .all_tables()
                .map(|(_, table)| table.costs.range.max)
                .fold(edges.range.max, f64::max)
        };
        own.max(self.edges.map_or(0.0, max_edge_cost)) + self.max_turn_price()
    }
}

/// An admissible heuristic: a lower bound on the cost from a cell to the goals' bounding box.
#[derive(Clone, Copy)]
pub(crate) struct Heuristic {
    /// The box, with rows counted within a layer.
    pub bounds: Bounds,
    /// The box's first and last layer.
    layers: [usize; 2],
    /// For rows and columns, the gap to the box plus the gap going the other way around a wrapped
    /// map. Infinity for an axis that does not wrap.
    pub laps: [f64; 2],
    /// The least cost per cell of the widest, the second and the narrowest gap to the box.
    pub rates: [f64; 3],
    /// What each layer, row and column of the gap adds besides, where cells are uneven.
    pub extras: [f64; 3],
    /// Caps the heuristic at the least cost of any route through a shortcut, such as a portal.
    pub cap: f64,
}

impl Heuristic {
    /// With no goals, the heuristic is 0 everywhere.
    #[inline]
    pub fn new(space: &Space, goals: &[Cell]) -> Self {
        let least = space.min_cell_cost();
        let flat = Self {
            bounds: Bounds::around(goals),
            layers: [0, usize::MAX],
            laps: [f64::INFINITY; 2],
            rates: space.metric.rates(Stencil::Eight)[0].map(|rate| (rate * least).min(f64::MAX)),
            extras: [0.0; 3],
            cap: f64::INFINITY,
        };
        if space.is_flat || goals.is_empty() { flat } else { flat.widened(space, goals) }
    }

    /// Adapts the flat heuristic to layers, wrap, other stencils and edges.
    fn widened(mut self, space: &Space, goals: &[Cell]) -> Self {
        let shape = space.shape;
        if shape.layers.is_some() {
            let in_layer =
                |&goal: &Cell| Bounds::around(&[Cell::new(shape.voxel(goal)[1], goal.col)]);
            let layers = [self.bounds.first, self.bounds.last].map(|cell| shape.voxel(cell)[0]);
            self.layers = if space.stencil.is_voxels() { layers } else { self.layers };
            self.bounds = goals.iter().map(in_layer).fold(in_layer(&goals[0]), Bounds::join);
        }
        let ((rows, cols), wraps) = (self.bounds.size(), shape.wraps());
        let laps = [shape.rows + 1 - rows, shape.cols + 1 - cols];
        self.laps = [0, 1].map(|axis| if wraps[axis] { laps[axis] as f64 } else { f64::INFINITY });

        let longest = space.metric.range(space.stencil)[1];
        let in_tables = space.edges.map_or(f64::MAX, Space::min_table_cost);
        let least = (space.min_cell_cost() * space.slope_factors()[0] * space.least_rise())
            .min(in_tables / longest)
            .min(f64::MAX);
        [self.rates, self.extras] = space
            .metric
            .rates(space.stencil)
            .map(|rates| rates.map(|rate| (rate * least).min(f64::MAX)));
        self.cap = space.edges.map_or(self.cap, |edges| self.best_shortcut(space, edges));
        self
    }

    /// An edge that costs less than the heuristic drops along it would make it inadmissible. Any
    /// path through such shortcuts pays at least for the last one and the estimate from its end.
    fn best_shortcut(&self, space: &Space, edges: &Edges) -> f64 {
        if edges.open_count() > MAX_EDGES_WEIGHED {
            return 0.0;
        }
        let by_shortcut = |(from, to, cost): (Cell, Cell, f64)| {
            let (from, to) = if space.backward { (to, from) } else { (from, to) };
            Some(cost + self.at(space, to)).filter(|&total| total < self.at(space, from))
        };
        edges.listed().filter_map(by_shortcut).fold(f64::INFINITY, f64::min)
    }

    #[inline(always)]
    pub fn layer_gap(&self, layer: usize) -> usize {
        self.layers[0].saturating_sub(layer) + layer.saturating_sub(self.layers[1])
    }

    #[inline(always)]
    pub fn at(&self, space: &Space, cell: Cell) -> f64 {
        let [layer, row, col] = space.shape.voxel(cell);
        let (rows, cols) = self.bounds.gap(Cell::new(row, col));
        self.across([self.layer_gap(layer), rows, cols].map(|gap| gap as f64))
    }

    /// `across` for a flat space, which has no layers, wrap or shortcuts.
    #[inline(always)]
    pub fn across_flat(&self, rows: f64, cols: f64) -> f64 {
        greater(rows, cols) * self.rates[0] + lesser(rows, cols) * self.rates[1]
    }

    /// The heuristic for these gaps to the box. It is branch-free, so that loops over it vectorise.
    #[inline(always)]
    pub fn across(&self, [layers, rows, cols]: [f64; 3]) -> f64 {
        let (rows, cols) = (lesser(rows, self.laps[0] - rows), lesser(cols, self.laps[1] - cols));
        let (rows, cols) = (greater(rows, 0.0), greater(cols, 0.0));
        let (wide, narrow) = (greater(rows, cols), lesser(rows, cols));
        let extra = layers * self.extras[0] + rows * self.extras[1] + cols * self.extras[2];
        let widest = greater(wide, layers) * self.rates[0];
        let second = greater(narrow, lesser(wide, layers)) * self.rates[1];
        lesser(widest + second + lesser(narrow, layers) * self.rates[2] + extra, self.cap)
    }
}
