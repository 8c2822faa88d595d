//! What was found, and what to try when that is no path.

use std::collections::HashSet;
use std::io::{self, Write};

use leewave::{Cell, Error, Grid, Options, Outcome, Path, Reason};
use leewave_formats::Format;

use crate::flags::Names;
use crate::output::json::{List, Object};
use crate::output::words;
use crate::problem::{Problem, path_of};
use crate::units::Units;

pub struct Answer {
    pub outcome: Outcome,
    /// The cells that `--all` asked for.
    pub all: Option<Vec<Cell>>,
    /// Whether those include the cells of costlier paths.
    pub has_slack: bool,
    pub unfit: Option<Unfit>,
    pub method: &'static str,
    /// Lines were asked for, so the JSON has `points` even with no path.
    pub has_points: bool,
    pub stops: Stops,
}

/// What `--via` asked for.
pub struct Stops {
    pub count: usize,
    pub best_order: bool,
    /// The first that cannot be reached from a start.
    pub lost: Option<Cell>,
}

/// The ends that are free, but where the walker does not fit. Of several starts, or several
/// goals, it is enough that one has room.
#[derive(Clone, Copy)]
pub enum Unfit {
    Start,
    Goal,
    Both,
}

impl Unfit {
    pub fn of(
        Problem { grid, starts, goals }: &Problem,
        options: &Options,
    ) -> Result<Option<Self>, Error> {
        let walker = grid.walker(options)?;
        let is_unfit = |ends: &[Cell]| {
            ends.iter().any(|&end| grid.is_free(end)) && !ends.iter().any(|&end| walker.fits(end))
        };
        Ok(match (is_unfit(starts), is_unfit(goals)) {
            (false, false) => None,
            (true, false) => Some(Self::Start),
            (false, true) => Some(Self::Goal),
            (true, true) => Some(Self::Both),
        })
    }

    fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Goal => "goal",
            Self::Both => "both",
        }
    }
}

/// The cures that the user has already asked for.
#[derive(Clone, Copy)]
pub struct Tried {
    pub escape: bool,
    pub within: bool,
}

impl Answer {
    /// The answer in one line.
    pub fn verdict(&self, tried: Tried, grid: &Grid, names: &[Names; 2], units: Units) -> String {
        let cause = match self.culprit(tried) {
            Some(Unfit::Both) => "the walker fits neither at the start nor at the goal".to_owned(),
            Some(end) => format!("the walker does not fit at the {}", end.name()),
            None => self.outcome.reason().map(|reason| reason.to_string()).unwrap_or_default(),
        };
        let cause = self.stops.lost.map_or(cause, |stop| {
            let problem = if grid.is_free(stop) { "cannot be reached" } else { "is a wall" };
            format!("the stop {} {problem}", words::place(stop, units))
        });
        let all = self.all.as_ref().filter(|all| !all.is_empty());
        let all = all.map(|all| format!("; {} in all", words::count(all.len(), "cell", "cells")));
        words::verdict(&self.outcome, &cause, grid, names, units)
            + &self.tour()
            + &all.unwrap_or_default()
    }

    fn tour(&self) -> String {
        let Some(path) = path_of(&self.outcome).filter(|_| self.stops.count > 0) else {
            return String::new();
        };
        let order = match path.is_order_optimal() {
            Some(true) => " in the best order",
            Some(false) => " in a good order that is not proved the best",
            None => "",
        };
        format!("; by {}{order}", words::count(self.stops.count, "stop", "stops"))
    }

    pub fn write_json(
        &self,
        json: &mut Object<impl Write>,
        grid: &Grid,
        names: &[Names; 2],
        units: Units,
    ) -> io::Result<()> {
        json.put_outcome(&self.outcome, grid, units)?;
        for (key, name) in Names::keyed(names, path_of(&self.outcome)) {
            json.put(key, name)?;
        }
        if self.has_points {
            json.put_points(&self.outcome, units)?;
        }
        if self.stops.best_order {
            let path = path_of(&self.outcome);
            json.put("order", path.and_then(Path::order))?
                .put("optimal", path.and_then(Path::is_order_optimal))?;
        }
        json.put("unfit", self.unfit.map(Unfit::name))?;
        if let Some(all) = &self.all {
            json.put("all", List(|| all.iter().map(|&cell| units.coordinates(cell))))?;
        }
        Ok(())
    }

    /// For each cell, row by row: 1 on the path, 2 on the rest of `all`, and else infinity.
    pub fn classes(&self, grid: &Grid) -> impl Iterator<Item = f64> {
        let path: HashSet<_> =
            path_of(&self.outcome).iter().flat_map(|path| path.cells()).collect();
        let (all, cols) = (self.all.as_deref().unwrap_or_default(), grid.cols());
        (0..grid.rows() * cols).map(move |at| match Cell::new(at / cols, at % cols) {
            cell if path.contains(&cell) => 1.0,
            cell if all.binary_search(&cell).is_ok() => 2.0,
            _ => f64::INFINITY,
        })
    }

    pub fn advice(&self, tried: Tried, format: Format) -> Option<&'static str> {
        let Outcome::NoPath(reason) = self.outcome else { return None };
        if self.stops.lost.is_some() || self.stops.best_order {
            return None;
        }
        Some(match (self.culprit(tried), reason, format) {
            (Some(Unfit::Start), ..) => {
                "the start is too near a wall or the edge; --escape first moves away from it"
            }
            (Some(Unfit::Goal), ..) => {
                "the goal is too near a wall or the edge; --within N stops short of it, and --closest as near as it can"
            }
            (Some(Unfit::Both), ..) => {
                "both ends are too near a wall or the edge; --escape leaves the start, and --within N stops short of the goal"
            }
            (_, Reason::StartBlocked | Reason::GoalBlocked, Format::Ros) => {
                "ends are ROW,COL, or X,Y in metres with --world; \
                 unknown cells are walls unless --unknown free; --escape leaves a start in a wall"
            }
            (_, Reason::StartBlocked, _) => {
                "a cell is ROW,COL, so y comes first, counted from 0; --escape leaves a wall"
            }
            (_, Reason::GoalBlocked, _) => {
                "--within 1 stops beside the goal, and --closest as near as it can"
            }
            (_, Reason::TooNarrow, _) => "lower --radius or --unit, or try --closest",
            _ => "--closest goes as near to the goal as it can",
        })
    }

    /// The unfit end that is why no goal was reached.
    fn culprit(&self, tried: Tried) -> Option<Unfit> {
        if !matches!(self.outcome.reason()?, Reason::TooNarrow | Reason::OverLimit) {
            return None;
        }
        match (self.unfit?, tried.escape, tried.within) {
            (Unfit::Both, false, false) => Some(Unfit::Both),
            (Unfit::Start | Unfit::Both, false, _) => Some(Unfit::Start),
            (Unfit::Goal | Unfit::Both, _, false) => Some(Unfit::Goal),
            _ => None,
        }
    }
}
