//! The moves behind each edge of the hierarchy, packed so that a path is mostly copied, not traced.

use super::IndexError::Damaged;
use super::cone::runs_between;
use crate::error::{Error, Result};
use crate::grid::BitGrid;
use crate::{Cell, Direction, Moves, Path, memory};

/// Two routes of up to this many runs together are copied into one; longer ones are referred to.
const MOST_RUNS_COPIED: usize = 48;

/// A run is its number of moves, times 8, plus its [`Direction`].
const LONGEST_RUN: usize = (u16::MAX >> 3) as usize;

/// Twice a position in [`Routes`], plus 1 if the route is walked from its far end.
pub(super) type Route = u32;

/// A route is a count and that many runs, or a zero and two routes of two words each.
#[derive(Default)]
pub(super) struct Routes(pub Vec<u16>);

impl Routes {
    /// Adds the way between two cells that see each other.
    pub fn add_link(&mut self, from: Cell, to: Cell, moves: Moves) -> Result<Route> {
        let mut runs = Runs::default();
        runs.add_link(from, to, moves)?;
        let mut parts = runs.runs.chunks(u16::MAX.into());
        let first = self.add_runs(parts.next().unwrap_or_default())?;
        parts.try_fold(first, |route, part| {
            let next = self.add_runs(part)?;
            self.add_pair([route, next])
        })
    }

    /// Adds one route after another.
    pub fn add_pair(&mut self, pair: [Route; 2]) -> Result<Route> {
        let counts = pair.map(|route| usize::from(self.0[route as usize / 2]));
        if counts.contains(&0) || counts[0] + counts[1] > MOST_RUNS_COPIED {
            let joined = self.make_room(5)?;
            self.0.push(0);
            self.0.extend(pair.into_iter().flat_map(|route| [route as u16, (route >> 16) as u16]));
            return Ok(joined);
        }
        let mut runs = Runs::default();
        for route in pair {
            runs.add_route(self, route, usize::MAX)?;
        }
        runs.runs.dedup_by(|next, run| {
            let joined = run.checked_add(*next & !7).filter(|_| *run & 7 == *next & 7);
            joined.map(|joined| *run = joined).is_some()
        });
        self.add_runs(&runs.runs)
    }

    fn add_runs(&mut self, runs: &[u16]) -> Result<Route> {
        let route = self.make_room(runs.len() + 1)?;
        self.0.push(runs.len() as u16);
        self.0.extend(runs);
        Ok(route)
    }

    /// Reserves the words of a new route, and returns its name.
    fn make_room(&mut self, words: usize) -> Result<Route> {
        memory::reserve(&mut self.0, words)?;
        Route::try_from(2 * self.0.len()).map_err(|_| Error::OutOfMemory { bytes: 2 * words })
    }
}

/// The runs of a path that is being put together.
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

    /// Unpacks a route. More than `most` runs in all show a loop in forged routes.
    pub fn add_route(&mut self, routes: &Routes, mut route: Route, most: usize) -> Result<()> {
        self.pending.clear();
        while self.runs.len() + self.pending.len() <= most {
            let backward = route & 1;
            match routes.0.get(route as usize / 2..).ok_or(Damaged)? {
                &[0, a, b, c, d, ..] => {
                    let whole = |low, high| (Route::from(low) | Route::from(high) << 16) ^ backward;
                    let pair = [whole(a, b), whole(c, d)];
                    route = pair[backward as usize];
                    memory::push(&mut self.pending, pair[1 - backward as usize])?;
                    continue;
                }
                [count @ 1..=u16::MAX, rest @ ..] => {
                    let runs = rest.get(..usize::from(*count)).ok_or(Damaged)?;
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
        Err(Damaged.into())
    }

    /// The path that the runs make, which must stay on the map and end at `to`.
    pub fn to_path(
        &self,
        floor: &BitGrid,
        from: Cell,
        to: Cell,
        diagonal_cost: f64,
    ) -> Result<Path> {
        let mut waypoints = memory::filled(self.runs.len() + 1, from)?;
        let (mut cell, mut last, mut heading) = (from, 0, usize::MAX);
        let (mut steps, mut diagonal) = (0, 0);
        for &run in &self.runs {
            let (way, length) = (usize::from(run & 7), usize::from(run >> 3));
            cell = cell.moved(Direction::ALL[way].offset(), length);
            if length == 0 || !floor.contains(cell) {
                return Err(Damaged.into());
            }
            last += usize::from(way != heading);
            (waypoints[last], heading) = (cell, way);
            steps += length;
            diagonal += length * (way / 4);
        }
        if cell != to || steps >= floor.rows() * floor.cols() {
            return Err(Damaged.into());
        }
        waypoints.truncate(last + 1);
        Ok(Path::new(waypoints, steps, (steps - diagonal) as f64 + diagonal as f64 * diagonal_cost))
    }
}
