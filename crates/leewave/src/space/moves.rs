//! The reference definition of the legal moves and their costs. Every specialised kernel must agree
//! with it.

use super::{Flat, Space, Stencil};
use crate::cell::{Move, Step};
use crate::grid::Edges;
use crate::{Cell, Corners, Direction};

impl Space<'_> {
    /// Every move from a cell where the walker stands. In a backward space these are the moves
    /// that enter it, each with its start as `to`.
    #[inline(always)]
    pub fn moves(&self, cell: Cell) -> impl Iterator<Item = Move> {
        let steps =
            (0..self.stencil.all().len()).filter_map(move |heading| self.step(cell, heading));
        steps.chain(self.links(cell))
    }

    /// The move with this heading, if it is legal.
    #[inline(always)]
    pub fn step(&self, cell: Cell, heading: usize) -> Option<Move> {
        let Some(flat) = Flat::of(self) else { return self.any_step(cell, heading) };
        let direction = Direction::ALL[heading];
        let to = self.bits().allows(cell, direction, self.corners).then(|| cell.step(direction))?;
        Some(Move { to, cost: flat.step_cost(cell, to), heading })
    }

    /// The moves along edges that match none of the stencil's steps, such as portals.
    #[inline(always)]
    pub fn links(&self, cell: Cell) -> impl Iterator<Item = Move> {
        let is_end = self.edges.is_some_and(|edges| edges.is_end(cell));
        let first = if is_end { self.next_link(cell, None) } else { None };
        std::iter::successors(first, move |link| self.next_link(cell, Some(link.to)))
    }

    // Not inlined, as every search that lists moves would have its own copy.
    #[inline(never)]
    fn next_link(&self, cell: Cell, after: Option<Cell>) -> Option<Move> {
        let mut edges = self.edges?.listed_along(cell, 1, after, self.backward);
        edges.find_map(|edge| self.as_link(edge))
    }

    /// The move along a listed edge, if it is an open link.
    #[inline]
    pub fn as_link(&self, (from, to, cost): (Cell, Cell, f64)) -> Option<Move> {
        let is_link = cost.is_finite() && self.bits().get(to) && !self.steps_to(from, to);
        is_link.then_some(Move { to, cost, heading: Move::LINK })
    }

    pub fn move_between(&self, from: Cell, to: Cell) -> Option<Move> {
        self.moves(from).filter(|step| step.to == to).min_by(|a, b| a.cost.total_cmp(&b.cost))
    }

    /// The cells one step from `cell`, whether or not the step is legal.
    pub fn around(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let headings = 0..self.stencil.all().len();
        headings.filter_map(move |heading| self.shape.moved(cell, self.offset(cell, heading)))
    }

    pub fn has_links(&self) -> bool {
        let walk = Self { backward: false, ..*self };
        let is_link = |(from, to, cost): (_, _, f64)| cost.is_finite() && !walk.steps_to(from, to);
        self.edges.is_some_and(|edges| edges.open_count() > 0 && edges.listed().any(is_link))
    }

    /// Whether every move is sure to be legal in reverse.
    pub fn is_symmetric(&self) -> bool {
        let limits_differ = self.slope.is_some_and(|(_, it)| {
            it.max_climb != it.max_drop || it.slope_cost.is_some_and(|it| !it.is_symmetric())
        });
        let adds_or_closes = |edges: &Edges| edges.open_count() > 0 || edges.closes_any();
        !(self.stencil.is_leaps() || limits_differ || self.edges.is_some_and(adds_or_closes))
    }

    fn steps_to(&self, from: Cell, to: Cell) -> bool {
        let is_far = |gap: usize, len: usize| gap > 1 && gap + 1 < len;
        // Most links are told from steps by their columns alone.
        (self.stencil.is_leaps() || !is_far(from.col.abs_diff(to.col), self.shape.cols))
            && self.around(from).any(|next| next == to)
    }

    /// The offset of the step with this heading, in the direction of the search.
    #[inline(always)]
    pub fn offset(&self, cell: Cell, heading: usize) -> Step {
        let step = self.stencil.steps(self.shape.is_shifted(cell))[heading];
        // Other stencils contain the reverse of each step, so they need no change.
        if self.backward && self.stencil.is_leaps() { step.reversed() } else { step }
    }

    #[inline(always)]
    pub fn cell_cost(&self, cell: Cell) -> f64 {
        self.costs.map_or(1.0, |costs| costs.get(self.shape.index(cell)))
    }

    fn any_step(&self, cell: Cell, heading: usize) -> Option<Move> {
        let step = self.offset(cell, heading);
        let to = self.shape.moved(cell, step).filter(|&to| to != cell && self.bits().get(to))?;
        let cost = match self.backward {
            true => self.price(to, cell, step.reversed()),
            false => self.price(cell, to, step),
        };
        Some(Move { to, cost: cost?, heading })
    }

    /// The cost of a step between two cells of the floor, or `None` if it is illegal.
    #[inline(always)]
    fn price(&self, from: Cell, to: Cell, step: Step) -> Option<f64> {
        if let Some(cost) = self.edges.and_then(|edges| edges.get(from, to)) {
            return cost.is_finite().then_some(cost);
        } else if !self.passes_corners(from, to, step) {
            return None;
        }
        let (length, mut climb, mut factor) = (self.length(from, to, step), 0.0, 1.0);
        if let Some((heights, climbing)) = self.slope {
            let [from, to] = [from, to].map(|cell| heights.values()[self.shape.index(cell)]);
            climb = climbing.allows(to - from).then(|| climbing.cost(to - from))?;
            if let Some(slope_cost) = climbing.slope_cost {
                factor = Some(slope_cost.factor((to - from) * (1.0 / length)))
                    .filter(|it| it.is_finite())?;
            }
        }
        if let Some(cost) = self.edges.and_then(|edges| self.table_cost(edges, from, step)) {
            return cost.is_finite().then_some(cost);
        }
        Some(length * self.terrain(from, to) * factor + climb)
    }

    /// What a move pays for each unit of its length.
    #[inline(always)]
    pub fn terrain(&self, from: Cell, to: Cell) -> f64 {
        // An escaping walker can leave a wall, which counts as cost 1.
        let left = || if self.bits().get(from) { self.cell_cost(from) } else { 1.0 };
        self.metric.terrain(left, self.cell_cost(to))
    }

    #[inline(always)]
    pub fn length(&self, from: Cell, to: Cell, step: Step) -> f64 {
        self.metric.length(self.stencil, step, || [from, to].map(|cell| self.shape.voxel(cell)[1]))
    }

    #[inline(always)]
    fn table_cost(&self, edges: &Edges, from: Cell, step: Step) -> Option<f64> {
        Some(edges.tables[step.direction()? as usize].as_ref()?.get(self.shape, from))
    }

    #[inline(always)]
    fn passes_corners(&self, from: Cell, to: Cell, step: Step) -> bool {
        match self.stencil {
            Stencil::Eight if step.length > 1.0 => self.passes_between_sides(from, to, step),
            Stencil::Voxels(_) if step.length > 1.0 && self.corners == Corners::Never => {
                let rows = [0, step.down, step.layers * self.shape.stack().rows as isize];
                let is_free = |row: isize| {
                    let row = from.row.wrapping_add_signed(row);
                    self.bits().get(Cell::new(row, from.col))
                        & self.bits().get(Cell::new(row, to.col))
                };
                rows.into_iter().all(is_free) && is_free(rows[1] + rows[2])
            }
            _ => true,
        }
    }

    /// The corner rule with thin walls. Each side of a diagonal is two straight moves through a
    /// side cell. It is open if neither move is closed and (unless `Always`) that cell is free.
    fn passes_between_sides(&self, from: Cell, to: Cell, step: Step) -> bool {
        let (vertical, horizontal) = (Step { right: 0, ..step }, Step { down: 0, ..step });
        let side = |cell: Cell, first, second| {
            let is_passable =
                !self.is_closed(from, cell, first) && !self.is_closed(cell, to, second);
            is_passable && (self.corners == Corners::Always || self.bits().get(cell))
        };
        let one = side(Cell::new(to.row, from.col), vertical, horizontal);
        let other = side(Cell::new(from.row, to.col), horizontal, vertical);
        if self.corners == Corners::Never { one && other } else { one || other }
    }

    #[inline]
    fn is_closed(&self, from: Cell, to: Cell, step: Step) -> bool {
        let cost =
            |edges: &Edges| edges.get(from, to).or_else(|| self.table_cost(edges, from, step));
        self.edges.and_then(cost) == Some(f64::INFINITY)
    }
}
