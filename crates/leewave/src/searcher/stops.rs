//! Paths through stops. Each *leg*, from one stop to the next, is a question of its own.

use super::Searcher;
use crate::error::{Error, Result};
use crate::space::{Space, Walker};
use crate::tour::{self, Legs};
use crate::util::memory;
use crate::{Cell, Grid, Index, Mention, Options, Outcome, Path, Query, Reason, say};

/// Ordering takes the cost of every pair of stops, so there is a limit to their number.
const MAX_ORDERED_STOPS: usize = 2000;

impl Searcher {
    pub(super) fn visit(
        &mut self,
        grid: &Grid,
        index: Option<&Index>,
        ends: [&[Cell]; 2],
        options: &Options,
    ) -> Result<Outcome> {
        super::check(grid, ends, options)?;
        let Query { via, best_order, max_cost, avoid, .. } = &options.query;
        via.iter().try_for_each(|&stop| grid.check(stop))?;
        check(&options.query)?;
        let mut trip =
            Trip { searcher: self, grid, index, ends, whole: options, leg: options.clone() };
        (trip.leg.query.via, trip.leg.query.best_order) = (Vec::new(), false);
        if !best_order {
            return trip.walk(via);
        }
        let (order, is_optimal) = tour::cheapest(&trip.legs()?, options.interrupt)?;
        let stops = memory::collect(order.iter().map(|&at| via[at]))?;
        match trip.walk(&stops)? {
            Outcome::Found(path) => Ok(Outcome::Found(path.ordered(order, is_optimal))),
            // Otherwise, a tour is missed only if there is none.
            _ if !is_optimal
                && (max_cost.is_finite() || via.iter().any(|it| avoid.contains(it))) =>
            {
                let limit = if max_cost.is_finite() { "max_cost" } else { "avoid" };
                let problem = say![
                    "found no tour under ",
                    Mention::new(limit),
                    ", but cannot prove for over 18 stops that there is none; ask without that"
                ];
                Err(Error::bad_option("best_order", problem))
            }
            outcome => Ok(outcome),
        }
    }
}

fn check(query: &Query) -> Result<()> {
    let clash = |option, other| {
        Err(Error::bad_option(option, say!["does not combine with ", Mention::new(other)]))
    };
    if query.counts_turns() && !query.via.is_empty() {
        // The way that the walker faces at a stop would tie one leg to the next.
        clash(if query.fewest_turns { "fewest_turns" } else { "turn_cost" }, "via")
    } else if query.best_order && query.closest {
        clash("closest", "best_order")
    } else if query.best_order && query.via.len() > MAX_ORDERED_STOPS {
        let problem = format!("takes at most {MAX_ORDERED_STOPS} stops, not {}", query.via.len());
        Err(Error::bad_option("best_order", problem))
    } else {
        Ok(())
    }
}

struct Trip<'a> {
    searcher: &'a mut Searcher,
    grid: &'a Grid,
    index: Option<&'a Index>,
    ends: [&'a [Cell]; 2],
    whole: &'a Options,
    /// The options of the leg at hand.
    leg: Options,
}

impl Trip<'_> {
    /// `None` stands for the starts, or for the goals.
    fn ask(&mut self, from: Option<Cell>, to: Option<Cell>) -> Result<Outcome> {
        self.aim(from.is_none(), to.is_none());
        let from = from.as_ref().map_or(self.ends[0], Cell::as_ref);
        let to = to.as_ref().map_or(self.ends[1], Cell::as_ref);
        self.whole.interrupt.poll()?;
        match self.index {
            Some(index) => self.searcher.indexed_path(self.grid, index, from, to, &self.leg),
            None => self.searcher.path(self.grid, from, to, &self.leg),
        }
    }

    fn aim(&mut self, is_first: bool, is_last: bool) {
        let (leg, whole) = (&mut self.leg.query, &self.whole.query);
        leg.escape = whole.escape && is_first;
        (leg.within, leg.closest) =
            if is_last { (whole.within, whole.closest) } else { (0.0, false) };
    }

    fn legs(&mut self) -> Result<Legs> {
        let stops = &self.whole.query.via;
        let mut cost =
            |from, to| Ok(self.ask(from, to)?.found().map_or(f64::INFINITY, |path| path.cost()));
        let first = stops.iter().map(|&stop| cost(None, Some(stop))).collect::<Result<_>>()?;
        let last = stops.iter().map(|&stop| cost(Some(stop), None)).collect::<Result<_>>()?;
        self.aim(false, false);
        let between = self.searcher.pair_costs(self.grid, &all_pairs(stops, stops)?, &self.leg)?;
        let between = memory::collect(between.iter().map(|cost| cost.unwrap_or(f64::INFINITY)))?;
        Ok(Legs { first, between, last })
    }

    fn walk(&mut self, stops: &[Cell]) -> Result<Outcome> {
        let walker = Walker::for_paths(self.grid, self.whole)?;
        let (space, layer_rows) = (&walker.space(), self.grid.shape().layer_rows());
        let (mut path, mut from, mut reason) = (None::<Path>, None, None);
        for to in stops.iter().copied().map(Some).chain([None]) {
            let (leg, why) = match self.ask(from, to)? {
                Outcome::Found(leg) => (leg, None),
                Outcome::Partial(leg, why) => (leg, Some(why)),
                none @ Outcome::NoPath(_) => return Ok(none),
            };
            let whole = match path {
                Some(path) => path.joined(leg, layer_rows, |cells| turns_at(space, cells))?,
                None => leg,
            };
            let left = space.limit(self.whole.query.max_cost) - space.check_total(whole.cost())?;
            if left < 0.0 {
                return Ok(Outcome::NoPath(Reason::OverLimit));
            }
            (self.leg.query.max_cost, path, from, reason) = (left, Some(whole), to, why);
        }
        let path = path.expect("the last leg is always there");
        Ok(match reason {
            Some(reason) => Outcome::Partial(path, reason),
            None => Outcome::Found(path),
        })
    }
}

/// Whether a walk through three cells changes its direction at the second.
fn turns_at(space: &Space, [before, cell, after]: [Cell; 3]) -> bool {
    let heading = |from: Cell, to: Cell| {
        let leads_there =
            |&heading: &usize| space.shape.moved(from, space.offset(from, heading)) == Some(to);
        (0..space.stencil.all().len()).find(leads_there)
    };
    heading(before, cell).is_none_or(|into| Some(into) != heading(cell, after))
}

/// Each start with each goal, row by row.
pub(crate) fn all_pairs(starts: &[Cell], goals: &[Cell]) -> Result<Vec<(Cell, Cell)>> {
    let mut pairs = memory::with_capacity(starts.len() * goals.len())?;
    pairs.extend(starts.iter().flat_map(|&from| goals.iter().map(move |&to| (from, to))));
    Ok(pairs)
}
