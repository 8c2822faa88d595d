//! The rules of movement and of arithmetic.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use leewave::{Cell, Corners, Moves};

use crate::{Map, Question};

/// Row and column offsets, straight moves first.
pub(crate) const HEADINGS: [(isize, isize); 8] =
    [(-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)];

/// Totals that are not whole tie when they are this close, relative to their size.
const TOLERANCE: f64 = 1e-12;

/// Where `f64` stops counting in ones.
const EXACT_BELOW: f64 = (1u64 << 53) as f64;

/// Where one walker can stand on one map, and what its moves cost.
#[derive(Clone)]
pub struct Walker<'m> {
    pub(crate) map: &'m Map,
    pub(crate) question: Question,
    fits: Vec<bool>,
    /// Whether every total is a whole number, and so is compared exactly.
    pub(crate) whole: bool,
}

impl<'m> Walker<'m> {
    /// Tries the walker on every cell.
    pub fn new(map: &'m Map, question: &Question) -> Self {
        let reach = question.radius.min((map.rows + map.cols) as f64) as isize;
        let too_near = |&(down, right): &(isize, isize)| {
            ((down * down + right * right) as f64).sqrt() <= question.radius
        };
        let disc: Vec<_> = square(-reach, reach).filter(too_near).collect();
        let is_usable =
            |cell| disc.iter().all(|&by| map.offset(cell, by).is_none_or(|near| map.is_free(near)));
        let usable: Vec<bool> = map.cells().map(is_usable).collect();
        let fits = |cell| {
            square(0, question.unit as isize - 1)
                .all(|by| map.offset(cell, by).is_some_and(|covered| usable[map.index(covered)]))
        };
        let whole = map.costs.iter().all(|&cost| cost.is_infinite() || cost.fract() == 0.0)
            && question.turn_cost.fract() == 0.0
            && (question.moves == Moves::Four || question.diagonal_cost.fract() == 0.0);
        Self { map, question: *question, fits: map.cells().map(fits).collect(), whole }
    }

    /// The map that it walks on.
    pub fn map(&self) -> &'m Map {
        self.map
    }

    /// Whether the walker can stand on a cell.
    pub fn fits(&self, cell: Cell) -> bool {
        self.fits[self.map.index(cell)]
    }

    /// Each legal move from a cell: its place in `HEADINGS` and the cell that it enters.
    pub(crate) fn moves(&self, from: Cell) -> impl Iterator<Item = (usize, Cell)> {
        let count = if self.question.moves == Moves::Four { 4 } else { 8 };
        (0..count).filter_map(move |heading| {
            let to = self.map.offset(from, HEADINGS[heading])?;
            let sides = [Cell::new(from.row, to.col), Cell::new(to.row, from.col)];
            let sides_needed = match self.question.corners {
                Corners::Never if heading >= 4 => 2,
                Corners::One if heading >= 4 => 1,
                _ => 0,
            };
            let clear = sides.into_iter().filter(|&side| self.fits(side)).count() >= sides_needed;
            (clear && self.fits(to)).then_some((heading, to))
        })
    }

    /// The cost of a move between neighbours.
    pub(crate) fn price(&self, from: Cell, to: Cell) -> f64 {
        let diagonal = from.row != to.row && from.col != to.col;
        self.map.cost(to) * if diagonal { self.question.diagonal_cost } else { 1.0 }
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
        self.map.costs.iter().any(|&cost| cost <= self.slack(total))
    }

    pub(crate) fn affords(&self, total: f64) -> bool {
        total <= self.question.max_cost || self.ties(total, self.question.max_cost)
    }

    pub(crate) fn overflows(&self, total: f64) -> bool {
        total.abs() >= if self.whole { EXACT_BELOW } else { f64::INFINITY }
    }
}

fn square(first: isize, last: isize) -> impl Iterator<Item = (isize, isize)> {
    (first..=last).flat_map(move |down| (first..=last).map(move |right| (down, right)))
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
struct Total(f64);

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
