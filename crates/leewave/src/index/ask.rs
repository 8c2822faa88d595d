//! Checks a question against an index, and answers it there or by the ordinary search.

use super::hierarchy::Hierarchy;
use super::query::Query;
use super::rules::{self, Fingerprint};
use super::{Index, IndexError};
use crate::error::Result;
use crate::grid::{Footprint, Version};
use crate::walker::Walker;
use crate::{Cell, Grid, Options, Outcome, Reason, Searcher};

/// With more pairs of a start and a goal than this, one ordinary search is quicker.
const MOST_PAIRS: usize = 16;

/// Climbing to a core of this many nodes takes longer than a search between cells this near.
const LARGE_CORE: usize = 1000;
const NEAR: usize = 80;

/// What a [`Searcher`] keeps between questions to an index.
#[derive(Default)]
pub(crate) struct Scratch {
    query: Query,
    /// The last grid that had to be hashed.
    hashed: Option<(Version, Fingerprint)>,
}

impl Scratch {
    /// Refuses another map or other movement rules.
    #[inline]
    pub fn check(&mut self, grid: &Grid, index: &Index, options: &Options) -> Result<()> {
        options.check()?;
        let version = grid.version();
        if version != index.version {
            let map = match self.hashed {
                Some((hashed, map)) if hashed == version => map,
                _ => self.hashed.insert((version, Fingerprint::of(grid)?)).1,
            };
            if map != index.map {
                return Err(IndexError::OtherMap.into());
            }
        }
        let asked = rules::of(options);
        if asked != index.rules {
            let [built, asked] = [&index.rules, &asked].map(rules::describe);
            return Err(IndexError::OtherRules { built, asked }.into());
        }
        Ok(())
    }
}

/// An index with tables, and the walker that it was built for.
struct Ground<'a> {
    hierarchy: &'a Hierarchy,
    walker: Walker<'a>,
}

impl Ground<'_> {
    /// Asks `query` about two cells, unless it is plain that no path joins them.
    #[inline]
    fn ask<T>(
        &self,
        from: Cell,
        to: Cell,
        query: impl FnOnce() -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let (bits, diagonally) = (self.walker.bits(), self.walker.slips_between_walls());
        if !bits.get(from) || !bits.get(to) {
            return Ok(None);
        } else if self.hierarchy.core.is_empty() {
            return query();
        }
        // A search that fails has crossed the whole core, so later ones ask the components first.
        if self
            .walker
            .floor
            .known_labels(diagonally)
            .is_some_and(|parts| parts.separate(&[from], &[to]))
        {
            return Ok(None);
        }
        let answer = query()?;
        if answer.is_none() {
            self.walker.floor.labels(diagonally)?;
        }
        Ok(answer)
    }

    #[inline]
    fn cost(&self, query: &mut Query, from: Cell, to: Cell) -> Result<Option<f64>> {
        let weight =
            self.ask(from, to, || query.weight(self.hierarchy, self.walker.bits(), from, to))?;
        Ok(weight.map(|weight| {
            let (straight, diagonal) = self.hierarchy.weights.moves(weight);
            straight as f64 + diagonal as f64 * self.walker.diagonal_cost
        }))
    }

    /// The start and the goal of the cheapest path. Of goals that tie, the first in reading order.
    fn best_pair(
        &self,
        query: &mut Query,
        from: &[Cell],
        to: &[Cell],
    ) -> Result<Option<(Cell, Cell)>> {
        if let (&[from], &[to]) = (from, to) {
            return Ok(Some((from, to)));
        }
        let mut pairs = [(f64::INFINITY, Cell::default(), Cell::default()); MOST_PAIRS];
        let ends = from.iter().flat_map(|&start| to.iter().map(move |&goal| (start, goal)));
        for (pair, (start, goal)) in pairs.iter_mut().zip(ends) {
            *pair = (self.cost(query, start, goal)?.unwrap_or(f64::INFINITY), start, goal);
        }
        let least = pairs.iter().map(|pair| pair.0).fold(f64::MAX, f64::min);
        let tied = pairs.into_iter().filter(|pair| pair.0 - least <= self.walker.tie(least));
        let first = tied.min_by(|one, other| one.2.cmp(&other.2).then(one.0.total_cmp(&other.0)));
        Ok(first.map(|(_, start, goal)| (start, goal)))
    }
}

impl Searcher {
    /// As [`path`](Self::path), from an index. The cost, the chosen goal and the reason for no
    /// path are the same; of several equal paths it may give another.
    ///
    /// The index serves a cost limit and a few starts and goals. For more of those, and for
    /// `within`, `closest` and the options on turns, this takes the ordinary search.
    ///
    /// # Errors
    /// As [`path`](Self::path). [`IndexError::OtherMap`] or [`IndexError::HasCosts`] for another
    /// or an edited map, and [`IndexError::OtherRules`] for other movement rules.
    pub fn indexed_path(
        &mut self,
        grid: &Grid,
        index: &Index,
        from: impl AsRef<[Cell]>,
        to: impl AsRef<[Cell]>,
        options: &Options,
    ) -> Result<Outcome> {
        let (from, to) = (from.as_ref(), to.as_ref());
        match self.try_index(grid, index, from, to, options)? {
            Some(outcome) => Ok(outcome),
            None => self.path(grid, from, to, options),
        }
    }

    /// The cost of a shortest path under the index's movement rules, or `None` if there is no
    /// path. It is quicker than asking for the path.
    ///
    /// # Errors
    /// [`Error::OutOfRange`](crate::Error::OutOfRange), and [`IndexError::OtherMap`] or
    /// [`IndexError::HasCosts`] for another or an edited map.
    pub fn indexed_cost(
        &mut self,
        grid: &Grid,
        index: &Index,
        from: Cell,
        to: Cell,
    ) -> Result<Option<f64>> {
        self.indexed_cost_under(grid, index, (from, to), &index.rules)
    }

    /// The cost alone, under any options that [`indexed_path`](Self::indexed_path) takes.
    pub(crate) fn indexed_cost_under(
        &mut self,
        grid: &Grid,
        index: &Index,
        (from, to): (Cell, Cell),
        options: &Options,
    ) -> Result<Option<f64>> {
        self.indexed.check(grid, index, options)?;
        let Some(hierarchy) = index.tables_for(&[from], &[to], options) else {
            return Ok(self.path(grid, from, to, options)?.found().map(|path| path.cost()));
        };
        grid.check(from)?;
        grid.check(to)?;
        self.method = index.method();
        let floor = grid.floor_for(options)?;
        let ground = Ground { hierarchy, walker: Walker::new(grid, &floor, options) };
        let limit = ground.walker.limit(options.max_cost);
        Ok(ground.cost(&mut self.indexed.query, from, to)?.filter(|&cost| cost <= limit))
    }

    /// `None` leaves the question to the ordinary search.
    fn try_index(
        &mut self,
        grid: &Grid,
        index: &Index,
        from: &[Cell],
        to: &[Cell],
        options: &Options,
    ) -> Result<Option<Outcome>> {
        self.indexed.check(grid, index, options)?;
        let Some(hierarchy) = index.tables_for(from, to, options) else { return Ok(None) };
        from.iter().chain(to).try_for_each(|&cell| grid.check(cell))?;
        self.method = index.method();
        let floor = grid.floor_for(options)?;
        let (ground, query) = (
            Ground { hierarchy, walker: Walker::new(grid, &floor, options) },
            &mut self.indexed.query,
        );
        if let Some((from, to)) = ground.best_pair(query, from, to)? {
            let path = ground.ask(from, to, || {
                query.path(hierarchy, floor.bits(), (from, to), index.rules.diagonal_cost)
            })?;
            if let Some(path) =
                path.filter(|path| path.cost() <= ground.walker.limit(options.max_cost))
            {
                return Ok(Some(Outcome::Found(path)));
            }
        }
        why_no_path(grid, from, to, options).map(|reason| Some(Outcome::NoPath(reason)))
    }
}

impl Index {
    /// Whether it leaves only some questions with these options to the ordinary search.
    pub(crate) fn helps(&self, options: &Options) -> bool {
        self.hierarchy.is_some() && Self::serves(options)
    }

    /// `None` if the ordinary search has to answer, or is quicker.
    #[inline]
    fn tables_for(&self, from: &[Cell], to: &[Cell], options: &Options) -> Option<&Hierarchy> {
        let hierarchy = self.hierarchy.as_ref().filter(|_| Self::serves(options))?;
        let is_quicker = match (from, to) {
            ([from], &[to]) => {
                let (rows, cols) = from.apart(to);
                hierarchy.core.len() < LARGE_CORE || rows.max(cols) > NEAR
            }
            _ => (1..=MOST_PAIRS).contains(&from.len().saturating_mul(to.len())),
        };
        is_quicker.then_some(hierarchy)
    }

    /// Whether an index can answer questions with these options.
    #[inline]
    pub(super) fn serves(options: &Options) -> bool {
        options.within == 0 && !options.closest && !options.fewest_turns && options.turn_cost == 0.0
    }
}

/// The reason, once it is known that no goal is reached.
fn why_no_path(grid: &Grid, from: &[Cell], to: &[Cell], options: &Options) -> Result<Reason> {
    let are_walls = |cells: &[Cell]| !cells.iter().any(|&cell| grid.is_free(cell));
    if are_walls(from) {
        return Ok(Reason::StartBlocked);
    } else if are_walls(to) {
        return Ok(Reason::GoalBlocked);
    } else if options.max_cost.is_finite() {
        return Ok(Reason::OverLimit);
    } else if Footprint::of(options).is_none() {
        return Ok(Reason::Disconnected);
    }
    let parts = grid.floor().labels(Walker::scout(grid, options).slips_between_walls())?;
    let is_joined = |start| to.iter().any(|&goal| parts.get(goal) == Some(start));
    let joined = from.iter().filter_map(|&start| parts.get(start)).any(is_joined);
    Ok(if joined { Reason::TooNarrow } else { Reason::Disconnected })
}
