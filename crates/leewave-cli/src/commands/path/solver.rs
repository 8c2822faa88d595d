//! Asks the engine, again after each edit.

use leewave::{
    Cell, Corners, Error, Field, Index, Moves, Options, Outcome, Path, Reason, Searcher,
};

use super::answer::{Answer, Unfit};
use crate::problem::{Problem, path_of};

/// How far apart two totals may be, for their size, and still tie.
const TIE: f64 = 1e-12;

pub struct Solver {
    pub options: Options,
    /// The options without those that only a path takes.
    pub spread: Options,
    pub any_angle: bool,
    pub smooth: bool,
    pub avoid: Vec<Cell>,
    /// With `--all`, how much dearer than the best path another may be.
    pub slack: Option<f64>,
    pub index: Option<Index>,
    pub searcher: Searcher,
}

impl Solver {
    pub fn answer(&mut self, problem: &Problem) -> Result<Answer, Error> {
        let (Problem { grid, starts, goals }, options) = (problem, &self.options);
        let mut searcher = self.searcher.avoiding(&self.avoid);
        let outcome = match self.index.as_ref().filter(|_| !problem.walls_changed()) {
            Some(index) => searcher.indexed_path(grid, index, starts, goals, options)?,
            None => searcher.path(grid, starts, goals, options)?,
        };
        let method = searcher.method();
        drop(searcher);
        let all = match (self.slack, path_of(&outcome)) {
            (None, _) => None,
            (Some(_), None) => Some(Vec::new()),
            (Some(0.0), _) => Some(
                self.searcher.avoiding(&self.avoid).all_cheapest(grid, starts, goals, options)?,
            ),
            (Some(slack), Some(path)) => Some(self.corridor(problem, path, slack)?),
        };
        // Lines are no list of moves, but they fit wherever moves do.
        let walker = self.spread.clone();
        let walker = if self.any_angle { walker.moves(Moves::Eight) } else { walker };
        let (unfit, has_points) = (Unfit::of(problem, &walker)?, self.any_angle || self.smooth);
        let has_slack = self.slack.is_some_and(|slack| slack > 0.0);
        Ok(Answer { outcome, all, has_slack, unfit, method, has_points })
    }

    /// Whether only the rule for corners keeps the walker from a goal.
    pub fn needs_corners(&mut self, problem: &Problem, outcome: &Outcome) -> bool {
        let Problem { grid, starts, goals } = problem;
        let cutting = self.options.clone().corners(Corners::Always).closest(false);
        outcome.reason() == Some(Reason::Disconnected)
            && cutting != self.options.clone().closest(false)
            && matches!(
                self.searcher.avoiding(&self.avoid).path(grid, starts, goals, &cutting),
                Ok(Outcome::Found(_))
            )
    }

    /// The costs from the starts, as far out as the goal that was found. Moves at any angle have
    /// no such wave.
    pub fn wave(&mut self, problem: &Problem, outcome: &Outcome) -> Result<Option<Field>, Error> {
        if self.any_angle {
            return Ok(None);
        }
        let (Problem { grid, starts, goals }, avoid) =
            (problem, self.avoided(problem, path_of(outcome)));
        let mut searcher = self.searcher.avoiding(avoid);
        // The wave spreads by moves, which cost more than the lines that replace them.
        let moves = self.options.clone().smooth(false);
        let moves = self.smooth.then(|| searcher.path(grid, starts, goals, &moves)).transpose()?;
        let options = match moves.as_ref().unwrap_or(outcome) {
            Outcome::Found(path) => self.spread.clone().max_cost(path.cost()),
            _ => self.spread.clone(),
        };
        searcher.field(grid, starts, &options).map(Some)
    }

    /// The cells through which the way to the end of `path` costs at most `slack` more, sorted.
    fn corridor(&mut self, problem: &Problem, path: &Path, slack: f64) -> Result<Vec<Cell>, Error> {
        let most = (path.cost() + slack) * (1.0 + TIE);
        let (grid, options, avoid) =
            (&problem.grid, self.spread.clone().max_cost(most), self.avoided(problem, Some(path)));
        let mut searcher = self.searcher.avoiding(avoid);
        let there = searcher.field(grid, &problem.starts, &options)?;
        let onward = searcher.field_to(grid, path.end(), &options)?;
        let mut cells = Vec::new();
        for (cell, cost) in there.iter() {
            if onward.cost(grid, cell)?.is_some_and(|rest| cost + rest <= most) {
                cells
                    .try_reserve(1)
                    .map_err(|_| Error::OutOfMemory { bytes: size_of_val(&*cells) })?;
                cells.push(cell);
            }
        }
        Ok(cells)
    }

    /// What the path avoids, which includes the other goals. A field would avoid its end too.
    fn avoided(&self, problem: &Problem, path: Option<&Path>) -> Vec<Cell> {
        let is_end = |cell| problem.starts.contains(cell) || path.map(Path::end) == Some(*cell);
        self.avoid.iter().filter(|&cell| !is_end(cell)).copied().collect()
    }
}
