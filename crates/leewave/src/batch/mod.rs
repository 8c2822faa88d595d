//! Many paths on one map.

mod sharing;
mod workers;

use std::fmt;
use std::ops::ControlFlow;
use std::sync::OnceLock;

use sharing::Division;
use workers::Workers;

use crate::error::{Error, Result};
use crate::searcher::all_pairs;
use crate::space::{Flat, Walker};
use crate::util::memory;
use crate::{Cell, Grid, Index, Options, Outcome, Reason, Scope, Searcher};

/// Labelling the components of this many cells takes about as long as one search.
const CELLS_LABELLED_PER_QUERY: usize = 1 << 15;

/// A matrix is asked for in whole rows of about this many pairs, to bound the memory for those.
const PAIRS_AT_ONCE: usize = 1 << 20;

/// The size of a path, without its cells.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// As [`Path::cost`](crate::Path::cost).
    pub cost: f64,
    /// As [`Path::steps`](crate::Path::steps).
    pub steps: usize,
    /// As [`Path::turns`](crate::Path::turns).
    pub turns: usize,
}

/// Answers lists of start and goal pairs, in order and on all cores. To stream, call it chunk by
/// chunk: it keeps its threads and their scratch memory. Answers do not depend on the threads.
///
/// ```
/// use leewave::{Batch, Cell, Grid, Options};
///
/// let grid: Grid = "..#.\n..#.".parse()?;
/// let start = Cell::new(0, 0);
/// let pairs = [(start, Cell::new(1, 1)), (start, Cell::new(1, 3))];
/// assert_eq!(Batch::new(&grid, &Options::new())?.costs(&pairs)?, [Some(2.0), None]);
/// # Ok::<(), leewave::Error>(())
/// ```
pub struct Batch<'a> {
    question: Question<'a>,
    workers: Workers,
    asked: usize,
}

struct Question<'a> {
    grid: &'a Grid,
    options: Options,
    given: Option<&'a Index>,
    built: Option<Index>,
    labelled: OnceLock<()>,
}

impl<'a> Batch<'a> {
    /// A batch on all cores, or on one without the `rayon` feature.
    ///
    /// # Errors
    /// [`Error::BadOption`], also for [`Options::closest`]: a summary cannot say "partial".
    pub fn new(grid: &'a Grid, options: &Options) -> Result<Self> {
        options.check_for(Scope::Batch)?;
        Walker::for_paths(grid, options)?;
        let question = Question {
            grid,
            options: options.clone(),
            given: None,
            built: None,
            labelled: OnceLock::new(),
        };
        Ok(Self { question, workers: Workers::new(0), asked: 0 })
    }

    /// Uses this many threads, up to eight a core; 0 is one for each core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { workers: Workers::new(threads), ..self }
    }

    /// Answers from this index.
    ///
    /// # Errors
    /// [`Error::Index`] if it was made for another map or other movement rules.
    pub fn index(mut self, index: &'a Index) -> Result<Self> {
        crate::index::Scratch::default().check(
            self.question.grid,
            index,
            &self.question.options,
        )?;
        self.question.given = Some(index);
        Ok(self)
    }

    /// Prepares for `queries` queries in all, counting those already answered, and builds an
    /// index if the rest repay it. `sample` is any of the rest, such as the next chunk: long
    /// queries repay an index sooner than short ones. Call it again when the count grows. Without
    /// this call no index is built. `progress` gets the share of the build that is done, from 0
    /// to 1.
    ///
    /// # Errors
    /// [`Error::Cancelled`] if `progress` breaks.
    pub fn plan(
        &mut self,
        sample: &[(Cell, Cell)],
        queries: usize,
        progress: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<()> {
        self.question.expect(queries);
        let rest = queries.saturating_sub(self.asked);
        let Question { grid, options, .. } = &self.question;
        if self.question.index().is_some() || !options.query.avoid.is_empty() {
            return Ok(());
        }
        let build = |budget| Index::build_with(grid, options, &budget, progress);
        let budget = Index::budget_repaid(grid, options, sample, rest);
        match budget.and_then(|budget| budget.map(build).transpose()) {
            Err(Error::Cancelled) => return Err(Error::Cancelled),
            // Without an index, the ordinary search gives the same answers and errors.
            built => self.question.built = built.unwrap_or_default(),
        }
        Ok(())
    }

    /// Like [`plan`](Self::plan) for queries that will be asked of [`costs`](Self::costs), where
    /// those that share a search need no index.
    ///
    /// # Errors
    /// As [`plan`](Self::plan).
    pub fn plan_costs(
        &mut self,
        sample: &[(Cell, Cell)],
        queries: usize,
        progress: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<()> {
        let weight = Division::new(self.question.grid, &self.question.options, sample)?.weight();
        let rest = queries.saturating_sub(self.asked) as f64 * weight as f64 / sample.len() as f64;
        self.plan(sample, self.asked.saturating_add(rest as usize), progress)
    }

    /// The cost, steps and turns of each pair's path, `None` where there is no path.
    ///
    /// # Errors
    /// The first that [`Searcher::path`] gives, such as [`Error::OutOfRange`].
    pub fn summaries(&mut self, pairs: &[(Cell, Cell)]) -> Result<Vec<Option<Summary>>> {
        self.answer(pairs, Question::summary)
    }

    /// The cost of each pair alone, which an index answers faster. Pairs that have a start or a
    /// goal in common share a search where that is quicker.
    ///
    /// # Errors
    /// As [`summaries`](Self::summaries).
    pub fn costs(&mut self, pairs: &[(Cell, Cell)]) -> Result<Vec<Option<f64>>> {
        let Question { grid, options, .. } = &self.question;
        // Landmarks only narrow a search, so they gain less than sharing one does.
        if self.question.index().is_some_and(|it| it.helps(options) && it.potentials().is_none()) {
            return self.answer(pairs, Question::cost);
        }
        let Division { groups, rest, .. } = Division::new(grid, options, pairs)?;
        let mut of_groups = memory::filled(groups.len(), Vec::new())?;
        self.workers.answer(&groups, &mut of_groups, options.interrupt, |searcher, group| {
            group.costs(searcher, grid, options, pairs)
        })?;
        let alone =
            self.answer(&memory::collect(rest.iter().map(|&at| pairs[at]))?, Question::cost)?;
        let mut costs = memory::filled(pairs.len(), None)?;
        for (members, found) in
            groups.iter().map(|it| &it.members).zip(of_groups).chain([(&rest, alone)])
        {
            members.iter().zip(found).for_each(|(&at, cost)| costs[at] = cost);
        }
        Ok(costs)
    }

    /// The cost from every start to every goal, a row for each start.
    ///
    /// ```
    /// use leewave::{Batch, Cell, Grid, Options};
    ///
    /// let (grid, stops) = ("..#.".parse::<Grid>()?, [Cell::new(0, 0), Cell::new(0, 1)]);
    /// let costs = Batch::new(&grid, &Options::new())?.matrix(&stops, &stops)?;
    /// assert_eq!(costs, [Some(0.0), Some(1.0), Some(1.0), Some(0.0)]);
    /// # Ok::<(), leewave::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`summaries`](Self::summaries).
    pub fn matrix(&mut self, starts: &[Cell], goals: &[Cell]) -> Result<Vec<Option<f64>>> {
        let mut costs = memory::with_capacity(starts.len().saturating_mul(goals.len()))?;
        for starts in starts.chunks(PAIRS_AT_ONCE.div_ceil(goals.len().max(1))) {
            costs.extend(self.costs(&all_pairs(starts, goals)?)?);
        }
        Ok(costs)
    }

    /// The method in use, for logs. The names may change between releases.
    pub fn method(&self) -> &'static str {
        let index = self.question.index().filter(|index| index.helps(&self.question.options));
        index.map(Index::method).or_else(|| self.workers.method()).unwrap_or("none")
    }

    fn answer<A: Clone + Send>(
        &mut self,
        pairs: &[(Cell, Cell)],
        answer: impl Fn(&Question<'a>, &mut Searcher, Cell, Cell) -> Result<Option<A>> + Sync,
    ) -> Result<Vec<Option<A>>> {
        self.asked = self.asked.saturating_add(pairs.len());
        let question = &self.question;
        question.expect(self.asked);
        let mut answers = memory::filled(pairs.len(), None)?;
        self.workers.answer(
            pairs,
            &mut answers,
            question.options.interrupt,
            |searcher, &(from, to)| answer(question, searcher, from, to),
        )?;
        Ok(answers)
    }
}

impl Question<'_> {
    fn index(&self) -> Option<&Index> {
        self.given.or(self.built.as_ref()).filter(|_| self.options.query.avoid.is_empty())
    }

    /// Labels the components now, if that is cheap compared with this many searches.
    fn expect(&self, queries: usize) {
        if self.grid.rows() * self.grid.cols() <= queries.saturating_mul(CELLS_LABELLED_PER_QUERY) {
            self.label_components();
        }
    }

    /// The grid caches the labels, so later queries between components fail without a search.
    fn label_components(&self) {
        // Without memory for the labels the searches are slower, but still right.
        self.labelled.get_or_init(|| {
            // Only the flat grid caches components.
            let is_kept = |walker: Walker| Flat::of(&walker.space()).is_some();
            if Walker::for_paths(self.grid, &self.options).is_ok_and(is_kept) {
                drop(self.grid.components(&self.options));
            }
        });
    }

    fn summary(&self, searcher: &mut Searcher, from: Cell, to: Cell) -> Result<Option<Summary>> {
        let outcome = match self.index() {
            Some(index) => searcher.indexed_path(self.grid, index, from, to, &self.options)?,
            None => searcher.path(self.grid, from, to, &self.options)?,
        };
        if let Outcome::NoPath(Reason::Disconnected | Reason::TooNarrow) = outcome {
            self.label_components();
        }
        Ok(outcome.found().map(|path| Summary {
            cost: path.cost(),
            steps: path.steps(),
            turns: path.turns(),
        }))
    }

    fn cost(&self, searcher: &mut Searcher, from: Cell, to: Cell) -> Result<Option<f64>> {
        match self.index().filter(|index| index.helps(&self.options)) {
            Some(index) => searcher.indexed_cost_under(self.grid, index, (from, to), &self.options),
            None => Ok(self.summary(searcher, from, to)?.map(|summary| summary.cost)),
        }
    }
}

impl fmt::Debug for Batch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch")
            .field("grid", self.question.grid)
            .field("options", &self.question.options)
            .finish_non_exhaustive()
    }
}
