//! Lists every move of a walker on a map, straight from the rules.

use leewave::{Cell, Corners, CostRule, Moves};

use crate::geometry::{Offset, Step, cube};
use crate::{Map, Question};

#[derive(Clone, Copy)]
pub(crate) struct Move {
    pub to: Cell,
    pub cost: f64,
    /// As a step's, or `LINK`.
    pub heading: usize,
    /// A leap, a link or a step across a wrapped border.
    pub is_jump: bool,
}

pub(crate) const LINK: usize = usize::MAX;

/// Where a walker can stand, and what each cell costs it.
pub(crate) struct Rules<'m> {
    map: &'m Map,
    question: Question,
    pub fits: Vec<bool>,
    /// The least distance from a covered cell to a wall or beyond the map, up to the radius.
    pub margins: Vec<f64>,
    pub costs: Vec<f64>,
    /// The steps from a cell, which depend at most on whether its row and its column are odd.
    steps: [Vec<Step>; 4],
}

impl<'m> Rules<'m> {
    /// For a walker that pays for `paid`×`paid` cells.
    pub fn new(map: &'m Map, question: &Question, paid: usize) -> Self {
        // Two rows of hexagons are less than two cells apart.
        let reach = (question.radius.max(question.inflate) * 1.2 / map.sides()[0])
            .min((map.rows + map.cols) as f64) as isize;
        let is_ball =
            map.kind.layers.is_some() && !matches!(question.moves, Moves::Four | Moves::Eight);
        let near: Vec<Offset> = cube(if is_ball { reach } else { 0 }, reach).collect();
        let mut clearances = vec![f64::INFINITY; map.costs.len()];
        for wall in map.cells().filter(|&cell| !map.is_free(cell)) {
            for (cell, by) in near.iter().filter_map(|&by| Some((map.moved(wall, by)?, by))) {
                let clearance = &mut clearances[map.index(cell)];
                *clearance = clearance.min(map.squared_gap(cell, by.map(|by| -by)).sqrt());
            }
        }
        // The nearest cell beyond the map lies along an axis, or for hexagons just beside one.
        let is_axial = |by: &Offset| by.iter().filter(|by| by.abs() > 1).count() < 2;
        let axial: Vec<Offset> = near.into_iter().filter(is_axial).collect();
        let with_edge = |cell| {
            let outside = axial.iter().filter(|&&by| map.moved(cell, by).is_none());
            let gaps = outside.map(|&by| map.squared_gap(cell, by).sqrt());
            gaps.fold(clearances[map.index(cell)], f64::min)
        };
        let with_edge: Vec<f64> = map.cells().map(with_edge).collect();
        let covered = |cell, side: usize| {
            let side = side as isize;
            (0..side * side)
                .map(move |at| Some(map.index(map.offset(cell, (at / side, at % side))?)))
        };
        let margin = |cell| {
            let gaps = covered(cell, question.unit).map(|at| at.map_or(0.0, |at| with_edge[at]));
            gaps.fold(f64::INFINITY, f64::min)
        };
        let margins: Vec<f64> = map.cells().map(margin).collect();
        let inflated = |at: usize| match (map.costs[at], clearances[at]) {
            (cost, gap) if gap < question.inflate => {
                cost + question.inflate_cost * (1.0 - gap / question.inflate)
            }
            (cost, _) => cost,
        };
        let dearest = |cell| {
            let costs = covered(cell, paid).flatten().map(inflated);
            costs.filter(|cost| cost.is_finite()).fold(inflated(map.index(cell)), f64::max)
        };
        Self {
            map,
            question: *question,
            fits: margins.iter().map(|&margin| margin > question.radius * map.rounding()).collect(),
            margins,
            costs: map.cells().map(dearest).collect(),
            steps: [0, 1, 2, 3].map(|odd| map.steps(question, Cell::new(odd / 2, odd % 2))),
        }
    }

    fn fits(&self, cell: Cell) -> bool {
        self.fits[self.map.index(cell)]
    }

    pub fn steps(&self, cell: Cell) -> &[Step] {
        &self.steps[cell.row % 2 * 2 + cell.col % 2]
    }

    /// Adds the moves from a cell to `moves`. A wall has them too, for a walker that escapes it.
    pub fn list(&self, from: Cell, moves: &mut Vec<Move>) {
        let (map, first) = (self.map, moves.len());
        for &step in self.steps(from) {
            let Some(to) = map.moved(from, step.offset).filter(|&to| to != from && self.fits(to))
            else {
                continue;
            };
            let is_jump =
                map.between(from, to) != step.offset || step.offset.iter().any(|by| by.abs() > 1);
            let cost = match map.kind.edges.get(&(from, to)) {
                Some(&cost) => Some(cost).filter(|cost| cost.is_finite()),
                None => self.own_cost(from, to, step),
            };
            moves.extend(cost.map(|cost| Move { to, cost, heading: step.heading, is_jump }));
        }
        for (&(_, to), &cost) in
            map.kind.edges.range((from, Cell::default())..).take_while(|edge| edge.0.0 == from)
        {
            if cost.is_finite() && self.fits(to) && moves[first..].iter().all(|own| own.to != to) {
                moves.push(Move { to, cost, heading: LINK, is_jump: true });
            }
        }
    }

    fn own_cost(&self, from: Cell, to: Cell, step: Step) -> Option<f64> {
        let (question, [here, there]) =
            (&self.question, [from, to].map(|cell| self.map.index(cell)));
        let rise =
            self.map.kind.heights.as_ref().map_or(0.0, |heights| heights[there] - heights[here]);
        let minds_heights = [question.max_climb, question.max_drop] != [f64::INFINITY; 2]
            || question.climb_cost + question.drop_cost > 0.0
            || question.slope_cost.is_some();
        let rise = if minds_heights { rise } else { 0.0 };
        let length = self.map.length(from, step);
        let factor = question.slope_factor(rise / length)?;
        if !(rise <= question.max_climb
            && -rise <= question.max_drop
            && self.passes_corners(from, to, step.offset))
        {
            return None;
        } else if let Some(cost) = self.in_table(from, step.offset) {
            return Some(cost).filter(|cost| cost.is_finite());
        }
        let left = if self.costs[here].is_finite() { self.costs[here] } else { 1.0 };
        let terrain = match question.cost_rule {
            CostRule::Mean => left / 2.0 + self.costs[there] / 2.0,
            _ => self.costs[there],
        };
        Some(
            length * terrain * factor
                + (question.climb_cost * rise.max(0.0) + question.drop_cost * (-rise).max(0.0)),
        )
    }

    fn in_table(&self, from: Cell, [up, down, right]: Offset) -> Option<f64> {
        let table = self
            .map
            .kind
            .edge_costs
            .iter()
            .find(|(way, _)| up == 0 && way.offset() == (down, right));
        table.map(|(_, costs)| costs[self.map.index(from)])
    }

    fn passes_corners(&self, from: Cell, to: Cell, offset: Offset) -> bool {
        let (map, Question { moves, corners, .. }) = (self.map, self.question);
        if self.question.leaps()
            || moves == Moves::Six
            || offset.iter().filter(|&&by| by != 0).count() < 2
        {
            return true;
        } else if moves != Moves::Eight {
            let mut spanned =
                (0..8).map(|part| [0, 1, 2].map(|axis| offset[axis] * (part >> axis & 1)));
            return corners == Corners::Always
                || spanned.all(|by| map.moved(from, by).is_some_and(|cell| self.fits(cell)));
        }
        let is_closed = |from, to, by| {
            map.kind.edges.get(&(from, to)).copied().or_else(|| self.in_table(from, by))
                == Some(f64::INFINITY)
        };
        let (vertical, horizontal) = ([0, offset[1], 0], [0, 0, offset[2]]);
        let (mut passable, mut open) = (0, 0);
        for (first, second) in [(vertical, horizontal), (horizontal, vertical)] {
            let side = map.moved(from, first).expect("a cell beside the move");
            if !is_closed(from, side, first) && !is_closed(side, to, second) {
                passable += 1;
                open += usize::from(self.fits(side));
            }
        }
        match corners {
            Corners::Never => open == 2,
            Corners::One => open >= 1,
            _ => passable >= 1,
        }
    }
}
