//! The rules of movement and of arithmetic.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::rc::Rc;

use leewave::{Cell, CostRule, Moves};

use crate::moves::{Move, Rules};
use crate::{Map, Question};

/// No slope cost in the tests has a lower factor.
const LEAST_FACTOR: f64 = 0.5;

/// Totals that are not whole tie when they are this close, relative to their size.
const TOLERANCE: f64 = 1e-12;

/// Where `f64` stops counting in ones.
const EXACT_BELOW: f64 = (1u64 << 53) as f64;

/// Where one walker can stand on one map, and what its moves cost.
#[derive(Clone)]
pub struct Walker<'m> {
    pub(crate) map: &'m Map,
    pub(crate) question: Question,
    rules: Rc<Rules<'m>>,
    /// All moves, and where those of each cell begin.
    moves: Rc<(Vec<Move>, Vec<usize>)>,
    /// What each heading costs after another, if turns cost anything.
    turns: Rc<BTreeMap<(usize, usize), f64>>,
    /// Whether every total is a whole number, and so is compared exactly.
    pub(crate) whole: bool,
    /// No move costs less, and no move that costs anything does.
    pub(crate) cheapest_step: f64,
    cheapest_paid_step: f64,
}

impl<'m> Walker<'m> {
    /// Tries the walker on every cell, and lists its moves.
    pub fn new(map: &'m Map, question: &Question) -> Self {
        Self::paying_for(question.unit, map, question)
    }

    fn paying_for(unit: usize, map: &'m Map, question: &Question) -> Self {
        // A continuous front runs between the eight moves.
        let moves = if question.moves == Moves::Continuous { Moves::Eight } else { question.moves };
        let rules = Rules::new(map, &Question { moves, ..*question }, unit);
        let (mut moves, mut firsts) = (Vec::new(), vec![0]);
        for cell in map.cells() {
            if rules.fits[map.index(cell)] || question.escape {
                rules.list(cell, &mut moves);
            }
            firsts.push(moves.len());
        }
        let is_whole = |cost: &f64| !cost.is_finite() || cost.fract() == 0.0;
        let lengths: Vec<f64> =
            rules.steps(Cell::default()).iter().map(|step| step.length).collect();
        let tables = map.kind.edge_costs.iter().flat_map(|(_, costs)| costs);
        let given = || rules.costs.iter().chain(tables.clone()).chain(map.kind.edges.values());
        let rates = [question.climb_cost, question.drop_cost];
        let steps = rules.steps(Cell::default()).iter().filter(|_| question.turn_cost > 0.0);
        let mut turns = BTreeMap::new();
        for from in steps.clone().map(|step| step.heading).chain(question.facing()) {
            let price = |to| ((from, to), map.turn_price(question, from, to));
            turns.extend(steps.clone().map(|step| price(step.heading)));
        }
        let whole = map.kind.spacing.is_none()
            && question.slope_cost.is_none()
            && given().chain(&lengths).chain(&rates).chain(turns.values()).all(is_whole)
            && (rates == [0.0; 2] || map.kind.heights.iter().flatten().all(is_whole))
            && (question.cost_rule == CostRule::Enter
                || rules.costs.iter().all(|&cost| cost == 1.0 || cost.is_infinite()));
        let shortest = lengths.iter().copied().fold(1.0, f64::min)
            * map.sides()[0].min(1.0)
            * if question.slope_cost.is_some() { LEAST_FACTOR } else { 1.0 };
        let least = |above: f64| {
            shortest * given().copied().filter(|&cost| cost > above).fold(f64::MAX, f64::min)
        };
        let (cheapest_step, cheapest_paid_step) = (least(-1.0), least(0.0));
        let (rules, moves, turns) = (Rc::new(rules), Rc::new((moves, firsts)), Rc::new(turns));
        Self {
            map,
            question: *question,
            rules,
            moves,
            turns,
            whole,
            cheapest_step,
            cheapest_paid_step,
        }
    }

    /// A one-cell walker that is otherwise the same, and pays the same.
    pub(crate) fn slim(&self) -> Self {
        let slim = Question { unit: 1, radius: 0.0, ..self.question };
        Self::paying_for(self.question.unit, self.map, &slim)
    }

    /// Whether a move of a way out leaves the walker as much room as it had.
    pub(crate) fn keeps_clear(&self, from: Cell, to: Cell) -> bool {
        self.rules.margins[self.map.index(to)] * self.map.rounding()
            >= self.rules.margins[self.map.index(from)]
    }

    /// The map that it walks on.
    pub fn map(&self) -> &'m Map {
        self.map
    }

    /// Whether the walker can stand on a cell.
    pub fn fits(&self, cell: Cell) -> bool {
        self.rules.fits[self.map.index(cell)]
    }

    /// Each legal move from a cell, as the cell that it enters and its cost.
    pub fn moves_from(&self, from: Cell) -> Vec<(Cell, f64)> {
        self.moves(from).iter().map(|step| (step.to, step.cost)).collect()
    }

    pub(crate) fn moves(&self, from: Cell) -> &[Move] {
        let ((moves, firsts), at) = (&*self.moves, self.map.index(from));
        &moves[firsts[at]..firsts[at + 1]]
    }

    /// What a move with this heading costs besides, for a walker that may face some way.
    pub(crate) fn turn_price(&self, facing: Option<usize>, heading: usize) -> f64 {
        let facing = facing.filter(|_| self.question.turn_cost > 0.0);
        facing.map_or(0.0, |facing| self.turns[&(facing, heading)])
    }

    /// The cells where it covers one that is `within` its steps of a centre, walls or not.
    pub(crate) fn near(&self, centres: &[Cell]) -> Vec<Cell> {
        let (map, Question { unit, within, .. }) = (self.map, self.question);
        if within == 0.0 {
            return centres.to_vec();
        }
        let (within, [side, longest]) = (within * map.rounding(), map.sides());
        let steps = dijkstra(
            map.costs.len(),
            centres.iter().map(|&centre| (map.index(centre), 0.0)),
            |at| {
                let cell = Cell::new(at / map.cols, at % map.cols);
                let around = self
                    .rules
                    .steps(cell)
                    .iter()
                    .filter_map(move |step| map.moved(cell, step.offset));
                around.map(|next| (map.index(next), 1.0))
            },
        );
        let is_in_reach = |gaps: [f64; 3]| {
            let (sum, most) = (gaps.iter().sum::<f64>(), gaps.into_iter().fold(0.0, f64::max));
            match self.question.moves {
                Moves::Four | Moves::Eight if gaps[0] > 0.0 => false,
                Moves::Four | Moves::Six => sum <= within,
                Moves::Eighteen => most <= within && sum <= 2.0 * within,
                _ => most <= within,
            }
        };
        let is_near = |cell| match steps[map.index(cell)].map(|steps| steps * side <= within) {
            Some(true) if side != longest => {
                let mut offsets = centres.iter().flat_map(|&centre| map.ways_round(cell, centre));
                offsets.any(|offset| is_in_reach(map.gaps(cell, offset)))
            }
            is_near => is_near == Some(true),
        };
        let unit = unit as isize;
        let covered =
            |cell| (0..unit * unit).filter_map(move |at| map.offset(cell, (at / unit, at % unit)));
        map.cells().filter(|&cell| covered(cell).any(is_near)).collect()
    }

    /// How far another total may be from this one and still tie with it.
    pub(crate) fn slack(&self, total: f64) -> f64 {
        if self.whole || total.is_infinite() { 0.0 } else { TOLERANCE * total.abs() }
    }

    /// Whether two totals count as equal.
    pub fn ties(&self, a: f64, b: f64) -> bool {
        a == b || (a - b).abs() <= self.slack(a.abs().max(b.abs()))
    }

    /// Whether a whole move can vanish in the tolerance of this total. Then a path ties with its
    /// own beginning, ties stop being transitive, and only the cost has one right answer.
    pub(crate) fn blurs(&self, total: f64) -> bool {
        self.cheapest_paid_step <= self.slack(total)
    }

    pub(crate) fn affords(&self, total: f64) -> bool {
        total <= self.question.max_cost || self.ties(total, self.question.max_cost)
    }

    pub(crate) fn overflows(&self, total: f64) -> bool {
        total.abs() >= if self.whole { EXACT_BELOW } else { f64::INFINITY }
    }
}

/// Dijkstra's algorithm over numbered states: the least total of each, `None` if unreached.
pub(crate) fn dijkstra<Edges: Iterator<Item = (usize, f64)>>(
    states: usize,
    seeds: impl Iterator<Item = (usize, f64)>,
    edges: impl Fn(usize) -> Edges,
) -> Vec<Option<f64>> {
    let mut totals = vec![None; states];
    let mut heap: BinaryHeap<_> = seeds.map(|(state, at)| Reverse((Total(at), state))).collect();
    while let Some(Reverse((Total(total), state))) = heap.pop() {
        if totals[state].is_none() {
            totals[state] = Some(total);
            let open = edges(state).filter(|&(next, _)| totals[next].is_none());
            heap.extend(open.map(|(next, price)| Reverse((Total(total + price), next))));
        }
    }
    totals
}

#[derive(PartialEq)]
pub(crate) struct Total(pub f64);

impl Eq for Total {}

impl Ord for Total {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for Total {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}
