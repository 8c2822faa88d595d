//! Checks a question against an index, and answers it there if that is quicker than a search.

use super::Index;
use super::hierarchy::Hierarchy;
use super::query::Query;
use super::rules::{self, Fingerprint};
use crate::error::{IndexError, Result};
use crate::grid::Version;
use crate::space::{Flat, Walker};
use crate::{Cell, Grid, Options, Outcome, Reason};

/// With more pairs of a start and a goal than this, one ordinary search is quicker.
const MAX_PAIRS: usize = 16;

/// With a core of `LARGE_CORE` nodes or more, the ordinary search is faster within `NEAR` cells.
const LARGE_CORE: usize = 1000;
const NEAR: usize = 80;

#[derive(Default)]
pub(crate) struct Scratch {
    query: Query,
    /// The fingerprint of the last grid that had to be hashed, with its version.
    hashed: Option<(Version, Fingerprint)>,
}

impl Scratch {
    /// Fails if the index was built for another map or other movement rules.
    #[inline]
    pub fn check(&mut self, grid: &Grid, index: &Index, options: &Options) -> Result<()> {
        options.check()?;
        let grid = &*grid.priced_by(&index.rules)?;
        let version = grid.version();
        if version != index.version {
            let map = match self.hashed {
                Some((hashed, map)) if hashed == version => map,
                _ => self.hashed.insert((version, Fingerprint::of(grid))).1,
            };
            index.map.verify(map.under(&index.rules.movement), grid)?;
        }
        if options.movement == index.rules.movement {
            return Ok(());
        }
        let asked = rules::of(grid, &options.movement);
        if !rules::agree(grid, &index.rules.movement, &asked) {
            let [built, asked] = [&index.rules.movement, &asked].map(rules::describe);
            return Err(IndexError::OtherRules { built, asked }.into());
        }
        Ok(())
    }
}

/// A hierarchy with the space that it was built for.
struct Lookup<'a> {
    hierarchy: &'a Hierarchy,
    space: Flat<'a>,
}

impl Lookup<'_> {
    /// Runs `query`, unless an end is blocked or the components show that there is no path.
    #[inline]
    fn ask<T>(
        &self,
        from: Cell,
        to: Cell,
        query: impl FnOnce() -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let (bits, diagonally) = (self.space.bits(), self.space.slips_between_walls());
        if !bits.get(from) || !bits.get(to) {
            return Ok(None);
        } else if self.hierarchy.core.is_empty() {
            return query();
        }
        // A failing query searches the whole core, so later ones check the components first.
        if self
            .space
            .floor
            .known_labels(diagonally)
            .is_some_and(|parts| parts.separate(&[from], &[to]))
        {
            return Ok(None);
        }
        let answer = query()?;
        if answer.is_none() {
            self.space.floor.labels(diagonally, self.space.interrupt)?;
        }
        Ok(answer)
    }

    #[inline]
    fn cost(&self, query: &mut Query, from: Cell, to: Cell) -> Result<Option<f64>> {
        let weight =
            self.ask(from, to, || query.weight(self.hierarchy, self.space.bits(), from, to))?;
        Ok(weight.map(|weight| {
            let (straight, diagonal) = self.hierarchy.weights.moves(weight);
            self.space.metric.sum(straight as f64, diagonal as f64)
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
        let mut pairs = [(f64::INFINITY, Cell::default(), Cell::default()); MAX_PAIRS];
        let ends = from.iter().flat_map(|&start| to.iter().map(move |&goal| (start, goal)));
        for (pair, (start, goal)) in pairs.iter_mut().zip(ends) {
            *pair = (self.cost(query, start, goal)?.unwrap_or(f64::INFINITY), start, goal);
        }
        let least = pairs.iter().map(|pair| pair.0).fold(f64::MAX, f64::min);
        let tied = pairs.into_iter().filter(|pair| pair.0 - least <= self.space.tie(least));
        let first = tied.min_by(|one, other| one.2.cmp(&other.2).then(one.0.total_cmp(&other.0)));
        Ok(first.map(|(_, start, goal)| (start, goal)))
    }
}

impl Scratch {
    /// The cost alone. The outer `None` leaves the question to the ordinary search.
    pub fn cost(
        &mut self,
        grid: &Grid,
        index: &Index,
        [from, to]: [Cell; 2],
        options: &Options,
    ) -> Result<Option<Option<f64>>> {
        self.check(grid, index, options)?;
        let Some(hierarchy) = index.tables_for(&[from], &[to], options) else { return Ok(None) };
        grid.check(from)?;
        grid.check(to)?;
        let walker = Walker::new(grid, options)?;
        let space = walker.space();
        let lookup = Lookup { hierarchy, space: rules::flat(&space) };
        let limit = space.limit(options.query.max_cost);
        Ok(Some(lookup.cost(&mut self.query, from, to)?.filter(|&cost| cost <= limit)))
    }

    /// `None` leaves the question to the ordinary search.
    pub fn path(
        &mut self,
        grid: &Grid,
        index: &Index,
        [from, to]: [&[Cell]; 2],
        options: &Options,
    ) -> Result<Option<Outcome>> {
        self.check(grid, index, options)?;
        let Some(hierarchy) = index.tables_for(from, to, options) else { return Ok(None) };
        from.iter().chain(to).try_for_each(|&cell| grid.check(cell))?;
        let walker = Walker::new(grid, options)?;
        let space = walker.space();
        let (lookup, query) = (Lookup { hierarchy, space: rules::flat(&space) }, &mut self.query);
        if let Some((from, to)) = lookup.best_pair(query, from, to)? {
            let path = lookup
                .ask(from, to, || query.path(hierarchy, space.bits(), (from, to), space.metric))?;
            if let Some(path) =
                path.filter(|path| path.cost() <= space.limit(options.query.max_cost))
            {
                return Ok(Some(Outcome::Found(path)));
            }
        }
        let is_wide = walker.is_wide().then_some(lookup.space);
        why_no_path(&walker.grid, [from, to], options, is_wide)
            .map(|reason| Some(Outcome::NoPath(reason)))
    }
}

impl Index {
    /// Whether the index speeds up any query with these options.
    pub(crate) fn helps(&self, options: &Options) -> bool {
        self.hierarchy().is_some() && Self::serves(options) || self.potentials().is_some()
    }

    /// `None` if the ordinary search has to answer, or is quicker.
    #[inline]
    fn tables_for(&self, from: &[Cell], to: &[Cell], options: &Options) -> Option<&Hierarchy> {
        let hierarchy = self.hierarchy().filter(|_| Self::serves(options))?;
        let is_quicker = match (from, to) {
            ([from], &[to]) => {
                let (rows, cols) = from.apart(to);
                hierarchy.core.len() < LARGE_CORE || rows.max(cols) > NEAR
            }
            _ => (1..=MAX_PAIRS).contains(&from.len().saturating_mul(to.len())),
        };
        is_quicker.then_some(hierarchy)
    }

    /// Whether a hierarchy can answer questions with these options.
    #[inline]
    pub(super) fn serves(options: &Options) -> bool {
        options.query.within == 0.0
            && options.query.avoid.is_empty()
            && !options.query.closest
            && !options.query.escape
            && !options.query.smooth
            && !options.query.counts_turns()
    }
}

/// The reason why no goal is reached. `wide` is the walker's space, if it is wider than a cell.
fn why_no_path(
    grid: &Grid,
    [from, to]: [&[Cell]; 2],
    options: &Options,
    wide: Option<Flat>,
) -> Result<Reason> {
    let are_walls = |cells: &[Cell]| !cells.iter().any(|&cell| grid.is_free(cell));
    if are_walls(from) {
        return Ok(Reason::StartBlocked);
    } else if are_walls(to) {
        return Ok(Reason::GoalBlocked);
    } else if options.query.max_cost.is_finite() {
        return Ok(Reason::OverLimit);
    }
    let Some(wide) = wide else { return Ok(Reason::Disconnected) };
    let parts = grid.floor().labels(wide.slips_between_walls(), options.interrupt)?;
    let is_joined = |start| to.iter().any(|&goal| parts.get(goal) == Some(start));
    let joined = from.iter().filter_map(|&start| parts.get(start)).any(is_joined);
    Ok(if joined { Reason::TooNarrow } else { Reason::Disconnected })
}
