//! Where the best path ends and what it costs.

use leewave::{Cell, Moves, Reason};

use crate::walker::dijkstra;
use crate::{Map, Question, Walker};

/// What every right path has in common.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Best {
    /// The last cell.
    pub end: Cell,
    /// The least cost of getting there.
    pub cost: f64,
    /// The fewest turns of a path that ties with that cost, if the question asks for them.
    pub turns: Option<usize>,
}

/// The right answer to a question about a path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    /// A goal is reached.
    Found(Best),
    /// None is, and this is the closest cell.
    Partial(Best, Reason),
    /// There is no path.
    NoPath(Reason),
    /// The cost cannot be held exactly.
    Overflow,
}

/// Answers a question by finding the cost of every cell.
pub fn path(map: &Map, question: &Question, from: &[Cell], to: &[Cell]) -> Answer {
    if !from.iter().any(|&start| map.is_free(start)) {
        return Answer::NoPath(Reason::StartBlocked);
    }
    let search = Search::new(map, question, from);
    let goals = goal_cells(map, question, to);
    let finish = |best: Best, answer| {
        if search.walker.overflows(best.cost) { Answer::Overflow } else { answer }
    };
    if let Some(best) = search.cheapest(&goals) {
        return finish(best, Answer::Found(best));
    }

    let reason = if question.max_cost.is_finite() {
        Reason::OverLimit
    } else {
        let slim = Question { unit: 1, radius: 0.0, turn_cost: 0.0, ..*question };
        let slim = Search::new(map, &slim, from);
        let gets_there = goals.iter().any(|&goal| slim.cost(goal).is_some());
        if gets_there { Reason::TooNarrow } else { Reason::Disconnected }
    };
    let first_reason = if goals.is_empty() { Reason::GoalBlocked } else { reason };
    if !question.closest {
        return Answer::NoPath(first_reason);
    }
    let gap = |cell: Cell| {
        let squared =
            |goal: &Cell| cell.row.abs_diff(goal.row).pow(2) + cell.col.abs_diff(goal.col).pow(2);
        to.iter().map(squared).min()
    };
    let mut nearest: Vec<Cell> = map.cells().filter(|&cell| search.cost(cell).is_some()).collect();
    let least = nearest.iter().map(|&cell| gap(cell)).min();
    nearest.retain(|&cell| Some(gap(cell)) == least);
    match search.cheapest(&nearest) {
        Some(best) => finish(best, Answer::Partial(best, first_reason)),
        None => Answer::NoPath(reason),
    }
}

/// The free cells that count as goals, row by row.
pub(crate) fn goal_cells(map: &Map, question: &Question, to: &[Cell]) -> Vec<Cell> {
    let is_near = |cell: Cell, goal: &Cell| {
        let (rows, cols) = (cell.row.abs_diff(goal.row), cell.col.abs_diff(goal.col));
        question.within >= if question.moves == Moves::Four { rows + cols } else { rows.max(cols) }
    };
    map.cells()
        .filter(|&cell| map.is_free(cell) && to.iter().any(|goal| is_near(cell, goal)))
        .collect()
}

/// The heading of a walker that has not moved yet, or whose heading does not matter.
const NO_HEADING: usize = 8;
const STATES_PER_CELL: usize = 9;

/// The least cost of every state: a cell and the heading that it was entered with.
struct Search<'m> {
    walker: Walker<'m>,
    starts: Vec<usize>,
    totals: Vec<Option<f64>>,
}

impl<'m> Search<'m> {
    fn new(map: &'m Map, question: &Question, from: &[Cell]) -> Self {
        let walker = Walker::new(map, question);
        let starts = from.iter().filter(|&&start| walker.fits(start));
        let starts: Vec<_> = starts.map(|&start| state(map, start, NO_HEADING)).collect();
        let totals = dijkstra(
            map.costs.len() * STATES_PER_CELL,
            starts.iter().map(|&start| (start, 0.0)),
            |state| edges(&walker, state).map(|(next, price, _)| (next, price)),
        );
        Self { walker, starts, totals }
    }

    /// The cost of a cell, if it is within the limit.
    fn cost(&self, cell: Cell) -> Option<f64> {
        let totals = &self.totals[state(self.walker.map, cell, 0)..][..STATES_PER_CELL];
        totals.iter().flatten().copied().reduce(f64::min).filter(|&cost| self.walker.affords(cost))
    }

    /// The first of the cells that tie for cheapest.
    fn cheapest(&self, cells: &[Cell]) -> Option<Best> {
        let reached = || cells.iter().filter_map(|&cell| Some((cell, self.cost(cell)?)));
        let least = reached().map(|(_, cost)| cost).reduce(f64::min)?;
        let (end, cost) = reached().find(|&(_, cost)| self.walker.ties(cost, least))?;
        let wanted = self.walker.question.fewest_turns && !self.walker.overflows(cost);
        Some(Best { end, cost, turns: wanted.then(|| self.fewest_turns(end, cost)) })
    }

    /// Allows one more turn each round, until a path that ties with `cost` arrives.
    fn fewest_turns(&self, end: Cell, cost: f64) -> usize {
        let slack = self.walker.slack(cost);
        let mut seen = vec![f64::INFINITY; self.totals.len()];
        let mut round: Vec<_> = self.starts.iter().map(|&start| (start, 0.0)).collect();
        for turns in 0.. {
            assert!(!round.is_empty(), "the cheapest path has some number of turns");
            let mut next_round = Vec::new();
            while let Some((state, total)) = round.pop() {
                let least = self.totals[state].expect("a reached state");
                if total >= seen[state] || total > least + slack {
                    continue;
                }
                seen[state] = total;
                if state / STATES_PER_CELL == self.walker.map.index(end) && total <= cost + slack {
                    return turns;
                }
                for (next, price, turned) in edges(&self.walker, state) {
                    if turned { &mut next_round } else { &mut round }.push((next, total + price));
                }
            }
            round = next_round;
        }
        unreachable!("the rounds have no end")
    }
}

fn state(map: &Map, cell: Cell, heading: usize) -> usize {
    map.index(cell) * STATES_PER_CELL + heading
}

/// The states one move on, each with its price and whether the move is a turn.
fn edges(walker: &Walker, from: usize) -> impl Iterator<Item = (usize, f64, bool)> {
    let Walker { map, question, .. } = walker;
    let (at, facing) = (from / STATES_PER_CELL, from % STATES_PER_CELL);
    let cell = Cell::new(at / map.cols, at % map.cols);
    let turns_matter = question.fewest_turns || question.turn_cost > 0.0;
    walker.moves(cell).map(move |(heading, next)| {
        let turned = facing != NO_HEADING && facing != heading;
        let price = walker.price(cell, next) + if turned { question.turn_cost } else { 0.0 };
        (state(map, next, if turns_matter { heading } else { NO_HEADING }), price, turned)
    })
}
