//! Where the best path ends and what it costs.

use leewave::{Cell, Reason};

use crate::geometry::HEADINGS;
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
    let search = Search::new(Walker::new(map, question), from);
    if search.starts.is_empty() && !from.iter().any(|&start| map.is_free(start)) {
        return Answer::NoPath(Reason::StartBlocked);
    }
    let goals = goal_cells(&search.walker, to);
    let finish = |best: Best, answer| {
        if search.walker.overflows(best.cost) { Answer::Overflow } else { answer }
    };
    if let Some(best) = search.cheapest(&goals) {
        return finish(best, Answer::Found(best));
    }

    // The reason tells what a one-cell walker could do.
    let goals = if question.unit > 1 { goal_cells(&search.walker.slim(), to) } else { goals };
    let reason = if question.max_cost.is_finite() {
        Reason::OverLimit
    } else {
        let slim = Question { unit: 1, radius: 0.0, turn_cost: 0.0, escape: false, ..*question };
        let exits = search.starts.iter().map(|&(start, _)| search.cell(start));
        let slim =
            Search::new(Walker::new(map, &slim), &exits.chain(from.to_vec()).collect::<Vec<_>>());
        let gets_there = goals.iter().any(|&goal| slim.cost(goal).is_some());
        if gets_there { Reason::TooNarrow } else { Reason::Disconnected }
    };
    let first_reason = if goals.is_empty() { Reason::GoalBlocked } else { reason };
    if !question.closest {
        return Answer::NoPath(first_reason);
    }
    let gap = |cell| {
        to.iter().map(|&goal| map.squared_distance(cell, goal)).fold(f64::INFINITY, f64::min)
    };
    let mut nearest: Vec<Cell> = map.cells().filter(|&cell| search.cost(cell).is_some()).collect();
    let least = nearest.iter().map(|&cell| gap(cell)).fold(f64::INFINITY, f64::min);
    nearest.retain(|&cell| gap(cell) == least);
    match search.cheapest(&nearest) {
        Some(best) => finish(best, Answer::Partial(best, first_reason)),
        None => Answer::NoPath(reason),
    }
}

/// Whether a question has several right ends or counts of turns. That takes `within` or
/// `fewest_turns`, and a total so large that a whole move vanishes in its tolerance.
pub fn is_ambiguous(map: &Map, question: &Question, from: &[Cell], to: &[Cell]) -> bool {
    if question.within == 0.0 && !question.fewest_turns {
        return false;
    }
    match path(map, &Question { fewest_turns: false, ..*question }, from, to) {
        Answer::Found(best) | Answer::Partial(best, _) => {
            Walker::new(map, question).blurs(best.cost)
        }
        Answer::NoPath(_) | Answer::Overflow => false,
    }
}

/// Every cell on some cheapest way to `end`, row by row: those where the best way there and the
/// best way on add up to the least cost.
pub fn all_cheapest(map: &Map, question: &Question, from: &[Cell], end: Cell) -> Vec<Cell> {
    let search = Search::new(Walker::new(map, question), from);
    let mut into = vec![Vec::new(); search.totals.len()];
    for state in (0..into.len()).filter(|&state| search.totals[state].is_some()) {
        search.edges(state).for_each(|(next, price, _)| into[next].push((state, price)));
    }
    let rest = dijkstra(into.len(), search.states(end).map(|state| (state, 0.0)), |state| {
        into[state].iter().copied()
    });
    let least = search.cost(end).expect("a reached end");
    let is_on_one = |state: usize| {
        search.totals[state]
            .zip(rest[state])
            .is_some_and(|(there, on)| search.walker.ties(there + on, least))
    };
    map.cells().filter(|&cell| search.states(cell).any(is_on_one)).collect()
}

/// The free cells that count as goals, row by row.
fn goal_cells(walker: &Walker, to: &[Cell]) -> Vec<Cell> {
    let (map, mut goals) = (walker.map, walker.near(to));
    goals.retain(|&cell| map.is_free(cell));
    goals.sort();
    goals.dedup();
    goals
}

/// The usable cells that the fewest one-cell moves lead to, each with the cheapest such way.
fn exits(walker: &Walker, from: &[Cell]) -> Vec<(Cell, f64)> {
    let (map, slim) = (walker.map, walker.slim());
    let (mut ring, mut seen): (Vec<_>, _) =
        (from.iter().map(|&start| (start, 0.0)).collect(), vec![false; map.costs.len()]);
    while !ring.is_empty() && !ring.iter().any(|&(cell, _)| walker.fits(cell)) {
        ring.iter().for_each(|&(cell, _)| seen[map.index(cell)] = true);
        let onward = |&(cell, total): &(Cell, f64)| {
            let moves = slim.moves(cell).iter().filter(move |it| walker.keeps_clear(cell, it.to));
            moves.map(move |step| (step.to, total + step.cost))
        };
        ring = ring.iter().flat_map(onward).filter(|&(cell, _)| !seen[map.index(cell)]).collect();
        ring.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        ring.dedup_by_key(|way| way.0);
    }
    ring.retain(|&(cell, _)| walker.fits(cell));
    ring
}

/// The least cost of every state: a cell, and if turns count, the heading that it was entered with.
struct Search<'m> {
    walker: Walker<'m>,
    /// The headings that states tell apart. The first is that of a walker that has not moved.
    headings: Vec<usize>,
    starts: Vec<(usize, f64)>,
    totals: Vec<Option<f64>>,
}

impl<'m> Search<'m> {
    fn new(walker: Walker<'m>, from: &[Cell]) -> Self {
        let (map, question) = (walker.map, walker.question);
        let mut starts: Vec<_> =
            from.iter().filter(|&&start| walker.fits(start)).map(|&start| (start, 0.0)).collect();
        if starts.is_empty() && question.escape {
            starts = exits(&walker, from);
        }
        let mut headings = vec![HEADINGS];
        if question.minds_turns() {
            headings.extend(map.steps(&question, Cell::default()).iter().map(|step| step.heading));
        }
        let starts = starts
            .iter()
            .map(|&(start, total)| (map.index(start) * headings.len(), total))
            .collect();
        let search = Self { walker, headings, starts, totals: Vec::new() };
        let totals = dijkstra(
            map.costs.len() * search.headings.len(),
            search.starts.iter().copied(),
            |state| search.edges(state).map(|(next, price, _)| (next, price)),
        );
        Self { totals, ..search }
    }

    fn cell(&self, state: usize) -> Cell {
        let (at, cols) = (state / self.headings.len(), self.walker.map.cols);
        Cell::new(at / cols, at % cols)
    }

    fn states(&self, cell: Cell) -> std::ops::Range<usize> {
        let first = self.walker.map.index(cell) * self.headings.len();
        first..first + self.headings.len()
    }

    /// The states one move on, each with its price and whether the move is a turn.
    fn edges(&self, from: usize) -> impl Iterator<Item = (usize, f64, bool)> {
        let facing = match from % self.headings.len() {
            0 => self.walker.question.facing(),
            entered => Some(self.headings[entered]),
        };
        self.walker.moves(self.cell(from)).iter().map(move |step| {
            let turned = facing.is_some_and(|facing| facing != step.heading);
            let entered =
                self.headings[1..].iter().position(|&it| it == step.heading).map_or(0, |at| at + 1);
            let price = step.cost + self.walker.turn_price(facing, step.heading);
            (self.states(step.to).start + entered, price, turned)
        })
    }

    /// The cost of a cell, if it is within the limit.
    fn cost(&self, cell: Cell) -> Option<f64> {
        let totals = &self.totals[self.states(cell)];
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
        let mut round = self.starts.clone();
        for turns in 0.. {
            assert!(!round.is_empty(), "the cheapest path has some number of turns");
            let mut next_round = Vec::new();
            while let Some((state, total)) = round.pop() {
                let least = self.totals[state].expect("a reached state");
                if total >= seen[state] || total > least + slack {
                    continue;
                }
                seen[state] = total;
                if self.cell(state) == end && total <= cost + slack {
                    return turns;
                }
                for (next, price, turned) in self.edges(state) {
                    if turned { &mut next_round } else { &mut round }.push((next, total + price));
                }
            }
            round = next_round;
        }
        unreachable!("the rounds have no end")
    }
}
