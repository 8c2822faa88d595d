//! The moves behind each edge of the hierarchy, packed so that a path is mostly copied, not traced.

use std::collections::HashMap;

use super::cone::runs_between;
use crate::error::{Error, Result, damaged};
use crate::space::Metric;
use crate::util::bits::BitGrid;
use crate::util::memory;
use crate::{Cell, Direction, Moves, Path};

/// Two routes with at most this many runs in all are concatenated; longer ones are referenced.
const MAX_RUNS_COPIED: usize = 48;

/// A run is its number of moves, times 8, plus its [`Direction`].
const LONGEST_RUN: usize = (u16::MAX >> 3) as usize;

/// Twice a position in the words of [`Routes`], plus 1 if the route is walked from its far end.
pub(super) type Route = u32;

/// A route is a count and that many runs, or a zero and two routes of two words each.
#[derive(Default)]
pub(super) struct Routes {
    pub words: Vec<u16>,
    /// The routes of up to four runs, which recur all over a map and are stored once.
    short: HashMap<[u16; 4], Route>,
    runs: Runs,
}

impl Routes {
    /// Adds the way between two cells that see each other.
    pub fn add_link(&mut self, from: Cell, to: Cell, moves: Moves) -> Result<Route> {
        let mut runs = std::mem::take(&mut self.runs);
        runs.clear();
        runs.add_link(from, to, moves)?;
        let mut parts = runs.runs.chunks(u16::MAX.into());
        let first = self.add_runs(parts.next().unwrap_or_default())?;
        let route = parts.try_fold(first, |route, part| {
            let next = self.add_runs(part)?;
            self.add_pair([route, next])
        });
        self.runs = runs;
        route
    }

    pub fn add_pair(&mut self, pair: [Route; 2]) -> Result<Route> {
        let counts = pair.map(|route| usize::from(self.words[route as usize / 2]));
        if counts.contains(&0) || counts[0] + counts[1] > MAX_RUNS_COPIED {
            let joined = self.make_room(5)?;
            self.words.push(0);
            self.words
                .extend(pair.into_iter().flat_map(|route| [route as u16, (route >> 16) as u16]));
            return Ok(joined);
        }
        let mut runs = std::mem::take(&mut self.runs);
        runs.clear();
        for route in pair {
            runs.add_route(&self.words, route, usize::MAX)?;
        }
        runs.runs.dedup_by(|next, run| {
            let joined = run.checked_add(*next & !7).filter(|_| *run & 7 == *next & 7);
            joined.map(|joined| *run = joined).is_some()
        });
        let route = self.add_runs(&runs.runs);
        self.runs = runs;
        route
    }

    fn add_runs(&mut self, runs: &[u16]) -> Result<Route> {
        let route = self.make_room(runs.len() + 1)?;
        if runs.len() <= 4 {
            self.short
                .try_reserve(1)
                .map_err(|_| Error::OutOfMemory { bytes: 16 * self.short.len() })?;
            let key = std::array::from_fn(|at| runs.get(at).copied().unwrap_or(0));
            let known = *self.short.entry(key).or_insert(route);
            if known != route {
                return Ok(known);
            }
        }
        self.words.push(runs.len() as u16);
        self.words.extend(runs);
        Ok(route)
    }

    /// Reserves the words of a new route, and returns its id.
    fn make_room(&mut self, words: usize) -> Result<Route> {
        memory::reserve(&mut self.words, words)?;
        Route::try_from(2 * self.words.len()).map_err(|_| Error::OutOfMemory { bytes: 2 * words })
    }
}

#[derive(Default)]
pub(super) struct Runs {
    runs: Vec<u16>,
    pending: Vec<Route>,
}

impl Runs {
    pub fn clear(&mut self) {
        self.runs.clear();
    }

    #[inline]
    pub fn add_link(&mut self, from: Cell, to: Cell, moves: Moves) -> Result<()> {
        for (way, mut length) in runs_between(from, to, moves) {
            while length > 0 {
                let part = length.min(LONGEST_RUN);
                memory::push(&mut self.runs, (part << 3) as u16 | way as u16)?;
                length -= part;
            }
        }
        Ok(())
    }

    /// Unpacks a route. More than `most` runs in all means a cycle in a corrupt index.
    pub fn add_route(&mut self, words: &[u16], mut route: Route, most: usize) -> Result<()> {
        self.pending.clear();
        while self.runs.len() + self.pending.len() <= most {
            let backward = route & 1;
            match words.get(route as usize / 2..).ok_or_else(damaged)? {
                &[0, a, b, c, d, ..] => {
                    let whole = |low, high| (Route::from(low) | Route::from(high) << 16) ^ backward;
                    let pair = [whole(a, b), whole(c, d)];
                    route = pair[backward as usize];
                    memory::push(&mut self.pending, pair[1 - backward as usize])?;
                    continue;
                }
                [count @ 1..=u16::MAX, rest @ ..] => {
                    let runs = rest.get(..usize::from(*count)).ok_or_else(damaged)?;
                    memory::reserve(&mut self.runs, runs.len())?;
                    match backward {
                        0 => self.runs.extend_from_slice(runs),
                        _ => self.runs.extend(runs.iter().rev().map(|run| run ^ 1)),
                    }
                }
                _ => break,
            }
            let Some(next) = self.pending.pop() else { return Ok(()) };
            route = next;
        }
        Err(damaged())
    }

    /// The path that the runs make, which must stay on the map and end at `to`.
    pub fn to_path(&self, floor: &BitGrid, from: Cell, to: Cell, metric: Metric) -> Result<Path> {
        let mut waypoints = memory::filled(self.runs.len() + 1, from)?;
        let (mut cell, mut last, mut heading) = (from, 0, usize::MAX);
        let (mut steps, mut diagonal) = (0, 0);
        for &run in &self.runs {
            let (way, length) = (usize::from(run & 7), usize::from(run >> 3));
            cell = cell.moved(Direction::ALL[way].offset(), length);
            if length == 0 || !floor.contains(cell) {
                return Err(damaged());
            }
            last += usize::from(way != heading);
            (waypoints[last], heading) = (cell, way);
            steps += length;
            diagonal += length * (way / 4);
        }
        if cell != to || steps >= floor.rows() * floor.cols() {
            return Err(damaged());
        }
        waypoints.truncate(last + 1);
        Ok(metric.plain_path(waypoints, steps - diagonal, diagonal))
    }
}
