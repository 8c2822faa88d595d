//! Asks the engine, again after each edit.

use leewave::{
    Cell, Corners, Error, Field, Index, Moves, Options, Outcome, Path, Query, Reason, Searcher,
};

use super::answer::{Answer, Stops, Unfit};
use crate::problem::{Problem, path_of};

/// How far apart two totals may be, for their size, and still tie.
const TIE: f64 = 1e-12;

pub struct Solver {
    pub options: Options,
    /// With `--all`, how much costlier than the best path another may be.
    pub slack: Option<f64>,
    pub index: Option<Index>,
    pub searcher: Searcher,
}

impl Solver {
    pub fn is_any_angle(&self) -> bool {
        self.options.movement.moves == Some(Moves::Any)
    }

    pub fn answer(&mut self, problem: &Problem) -> Result<Answer, Error> {
        let (Problem { grid, starts, goals }, options) = (problem, &self.options);
        let outcome = match self.index.as_ref().filter(|_| !problem.walls_changed()) {
            Some(index) => self.searcher.indexed_path(grid, index, starts, goals, options)?,
            None => self.searcher.path(grid, starts, goals, options)?,
        };
        let method = self.searcher.method();
        // A continuous front's error would swamp a slack, so the engine refuses that too.
        let is_approximate = options.movement.is_approximate();
        let all = match (self.slack, path_of(&outcome)) {
            (None, _) => None,
            (Some(_), None) => Some(Vec::new()),
            (Some(slack), _) if slack == 0.0 || is_approximate => {
                Some(self.searcher.all_cheapest(grid, starts, goals, options)?)
            }
            (Some(slack), Some(path)) => Some(self.corridor(problem, path, slack)?),
        };
        // Lines are no list of moves, but they fit wherever moves do.
        let walker = Options::from(self.options.movement.clone());
        let walker = if self.is_any_angle() { walker.moves(Moves::Eight) } else { walker };
        let has_points = self.is_any_angle() || is_approximate || self.options.query.smooth;
        let has_slack = self.slack.is_some_and(|slack| slack > 0.0);
        Ok(Answer {
            stops: self.stops(problem, &outcome, &walker)?,
            outcome,
            all,
            has_slack,
            unfit: Unfit::of(problem, &walker)?,
            method,
            has_points,
        })
    }

    fn stops(
        &mut self,
        Problem { grid, starts, .. }: &Problem,
        outcome: &Outcome,
        walker: &Options,
    ) -> Result<Stops, Error> {
        let Query { via, best_order, escape, .. } = &self.options.query;
        let mut lost = None;
        if !via.is_empty() && matches!(outcome, Outcome::NoPath(it) if *it != Reason::StartBlocked)
        {
            let costs = self.searcher.costs(grid, starts, via, walker)?;
            // If the walker cannot leave the start, no stop is to blame.
            let moves = grid.walker(walker)?;
            let has_left = starts.iter().any(|&start| moves.fits(start));
            let is_lost = |&(&stop, cost): &(_, Option<_>)| {
                cost.is_none() && (has_left || *escape && !moves.fits(stop))
            };
            lost = via.iter().zip(costs).find(is_lost).map(|(&stop, _)| stop);
        }
        Ok(Stops { count: via.len(), best_order: *best_order, lost })
    }

    /// Whether only the rule for corners keeps the walker from a goal.
    pub fn needs_corners(&mut self, problem: &Problem, outcome: &Outcome) -> bool {
        let (Problem { grid, starts, goals }, movement) = (problem, &self.options.movement);
        let cutting = self.options.clone().corners(Corners::Always).closest(false);
        outcome.reason() == Some(Reason::Disconnected)
            && matches!(
                movement.moves,
                Some(Moves::Eight | Moves::Eighteen | Moves::TwentySix | Moves::Continuous)
            )
            && movement.corners != Corners::Always
            && matches!(self.searcher.path(grid, starts, goals, &cutting), Ok(Outcome::Found(_)))
    }

    /// The costs from the starts, as far out as the goal that was found. Moves at any angle have
    /// no such wave, and nor has a path with stops.
    pub fn wave(&mut self, problem: &Problem, outcome: &Outcome) -> Result<Option<Field>, Error> {
        if self.is_any_angle() || !self.options.query.via.is_empty() {
            return Ok(None);
        }
        let Problem { grid, starts, goals } = problem;
        // The wave spreads by moves, which cost more than the lines that replace them.
        let moves = self.options.query.smooth.then(|| self.options.clone().smooth(false));
        let moves = moves.map(|it| self.searcher.path(grid, starts, goals, &it)).transpose()?;
        let most = match moves.as_ref().unwrap_or(outcome) {
            Outcome::Found(path) => path.cost(),
            _ => self.options.query.max_cost,
        };
        let options = self.for_field(problem, path_of(outcome), most);
        self.searcher.field(grid, starts, &options).map(Some)
    }

    /// The cells through which the way to the end of `path` costs at most `slack` more, sorted.
    fn corridor(&mut self, problem: &Problem, path: &Path, slack: f64) -> Result<Vec<Cell>, Error> {
        let most = (path.cost() + slack) * (1.0 + TIE);
        let (grid, options) = (&problem.grid, self.for_field(problem, Some(path), most));
        let there = self.searcher.field(grid, &problem.starts, &options)?;
        let onward = self.searcher.field_to(grid, path.end(), &options)?;
        let mut cells = Vec::new();
        for (cell, cost) in there.iter() {
            if onward.cost(grid, cell)?.is_some_and(|rest| cost + rest <= most) {
                leewave::memory::push(&mut cells, cell)?;
            }
        }
        Ok(cells)
    }

    /// The options of a field that avoids what the path did: the other goals, but neither of its ends.
    fn for_field(&self, problem: &Problem, path: Option<&Path>, max_cost: f64) -> Options {
        let mut avoid = self.options.query.avoid.clone();
        avoid.retain(|cell| !problem.starts.contains(cell) && path.map(Path::end) != Some(*cell));
        Options::from(self.options.movement.clone()).avoid(avoid).max_cost(max_cost)
    }
}
