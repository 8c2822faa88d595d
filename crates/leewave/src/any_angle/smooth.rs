//! Straightens a path of moves into lines between the centres of cells.
//!
//! ```text
//! from the start, and then from each bend:
//!     find a far cell of the path to which a line costs no more than the moves; bend there
//! for each bend:
//!     drop it if one line is no costlier than its two, or else pull it back while that is cheaper
//! ```
//!
//! Both steps bisect, so a line costs a few tests and not one for each cell.

use super::cells::{crossed, path_along};
use super::search::TIE;
use crate::error::Result;
use crate::grid::derived::visibility::{Point, sees};
use crate::space::Space;
use crate::util::bits::BitGrid;
use crate::util::memory;
use crate::{Cell, Path};

/// Along a continuous front, a line at first spans at most this many moves. Moves cost up to 8%
/// more than the curve that they follow, so a longer line could stray far from it and still pay.
const MOVES_PER_CHORD: usize = 16;

/// A cell of a path, with what it costs from the one before.
type Stop = (Cell, f64);

/// Smooths a 4-way or 8-way path without raising its cost. With `keeps_radius`, no point of a line
/// is nearer to a wall than the cells where the walker fits.
pub(crate) fn smoothed(space: &Space, path: &Path, keeps_radius: bool) -> Result<Path> {
    let smoother = Smoother { space, keeps_radius };
    let mut last = path.start();
    let moves =
        path.cells().map(|cell| (cell, smoother.step(std::mem::replace(&mut last, cell), cell)));
    let stops = smoother.straighten(&memory::collect(moves)?)?;
    let points = memory::collect(stops.iter().map(|stop| Point::centre(stop.0)))?;
    // Ties and rounding must not make it costlier.
    let cost = stops.iter().map(|stop| stop.1).sum::<f64>().min(path.cost());
    path_along(space.bits(), &points, cost)
}

/// The polyline of the moves that descend a continuous field, which gives its `cost`. Like the
/// front, it rounds corners at the centres of cells.
pub(crate) fn along_front(space: &Space, moves: &Path, cost: f64) -> Result<Path> {
    smoothed(space, moves, true).map(|path| path.approximated(cost))
}

/// Whether the walker fits on all four corners of each square of centres that a slanting line
/// crosses. No point of such a square is nearer to a wall's centre than its nearest corner.
fn stays_between(fits: &BitGrid, from: Point, to: Point) -> bool {
    let is_clear = |(first, _): (Cell, f64)| {
        fits.word_at(first) & fits.word_at(Cell::new(first.row + 1, first.col)) & 0b11 == 0b11
    };
    from.x == to.x || from.y == to.y || crossed(from.moved(-1, -1), to.moved(-1, -1)).all(is_clear)
}

struct Smoother<'a> {
    space: &'a Space<'a>,
    keeps_radius: bool,
}

impl Smoother<'_> {
    /// The cost of a move, without checking that it is legal: an escape's moves are not.
    #[inline]
    fn step(&self, from: Cell, to: Cell) -> f64 {
        let (rows, cols) = from.apart(to);
        let length = match self.space.metric.uneven {
            None if from != to => self.space.metric.flat_length(rows == cols),
            _ => self.length(from, to),
        };
        self.space.terrain(from, to) * length
    }

    fn length(&self, from: Cell, to: Cell) -> f64 {
        let by = [0.0, to.row as f64 - from.row as f64, to.col as f64 - from.col as f64];
        match self.space.metric.uneven {
            Some(ground) => ground.line(from.row, by),
            None => {
                (Point::centre(to) - Point::centre(from)).length() / 2.0 * self.space.metric.side
            }
        }
    }

    /// A line's cost: each cell's cost times the length inside it, or infinity if it is blocked.
    /// The end cells follow the cost rule, so a straight run costs the same as a line and as moves.
    fn line(&self, from: Cell, to: Cell) -> f64 {
        let (space, start, end) = (self.space, Point::centre(from), Point::centre(to));
        if !sees(space.bits(), start, to)
            || self.keeps_radius && !stays_between(space.bits(), start, end)
        {
            return f64::INFINITY;
        }
        let length = self.length(from, to);
        if space.costs.is_none() || from == to {
            return length;
        }
        let paid = |(cell, share): (Cell, f64)| match space.metric.mean {
            false if cell == from => 0.0,
            false if cell == to => space.cell_cost(cell) * 2.0 * share,
            _ => space.cell_cost(cell) * share,
        };
        crossed(start, end).map(paid).sum::<f64>() * length
    }

    /// The bends and ends of a path that is no costlier than `moves`, which lists every cell.
    fn straighten(&self, moves: &[Stop]) -> Result<Vec<Stop>> {
        let mut totals = memory::with_capacity(moves.len())?;
        totals.extend(moves.iter().scan(0.0, |total, &(_, cost)| {
            *total += cost;
            Some(*total)
        }));
        let (mut stops, mut bend) = (vec![moves[0]], 0);
        while bend + 1 < moves.len() {
            let (next, cost) = self.far_stop(&moves[bend..], &totals[bend..]);
            bend += next;
            memory::push(&mut stops, (moves[bend].0, cost))?;
        }
        self.tighten(&mut stops);
        Ok(stops)
    }

    /// How many of the moves one line can replace, and its cost, by galloping search. The first
    /// straight run is always accepted, even where it slips between walls.
    fn far_stop(&self, moves: &[Stop], totals: &[f64]) -> (usize, f64) {
        let offset = |pair: &[Stop]| Point::centre(pair[1].0) - Point::centre(pair[0].0);
        let run = moves.windows(2).take_while(|pair| offset(pair) == offset(moves)).count();
        let most = if self.space.continuous { run.max(MOVES_PER_CHORD) + 1 } else { usize::MAX };
        let moves = &moves[..moves.len().min(most)];
        let mut best = (run, totals[run] - totals[0]);
        let (mut too_far, mut stride) = (moves.len(), 16);
        // `tighten` moves the bend anyway, so the bisection can stop early.
        while best.0 + 1 < too_far && (too_far == moves.len() || best.0 + best.0 / 4 < too_far) {
            let is_open_ended = too_far == moves.len();
            let next = if is_open_ended {
                (best.0 + stride).min(too_far - 1)
            } else {
                best.0.midpoint(too_far)
            };
            let cost = self.line(moves[0].0, moves[next].0);
            if cost <= (totals[next] - totals[0]) * TIE {
                (best, stride) = ((next, cost), 2 * stride);
            } else {
                too_far = next;
            }
        }
        best
    }

    /// Drops or pulls back the bends. `far_stop` places them late, well past the wall's corner.
    fn tighten(&self, stops: &mut Vec<Stop>) {
        let mut kept = 1;
        for next in 1..stops.len() {
            let mut after = stops[next];
            while kept > 1 {
                let (before, bend) = (stops[kept - 2].0, &mut stops[kept - 1]);
                let cost = self.line(before, after.0);
                if cost > (bend.1 + after.1) * TIE {
                    self.pull_back(before, bend, &mut after);
                    break;
                }
                (after.1, kept) = (cost, kept - 1);
            }
            stops[kept] = after;
            kept += 1;
        }
        stops.truncate(kept);
    }

    /// Moves a bend along its line toward the stop before, as far as that makes the path cheaper.
    fn pull_back(&self, before: Cell, bend: &mut Stop, after: &mut Stop) {
        let (start, (rows, cols)) = (bend.0, before.apart(bend.0));
        let steps = rows.max(cols);
        let (mut pulled, mut too_far) = (0, steps);
        while pulled + 1 < too_far {
            let step = pulled.midpoint(too_far);
            let between = |from: usize, to: usize| {
                (from as f64 + (to as f64 - from as f64) * step as f64 / steps as f64 + 0.5)
                    as usize
            };
            let cell = Cell::new(between(start.row, before.row), between(start.col, before.col));
            let onward = if cell == after.0 { f64::INFINITY } else { self.line(cell, after.0) };
            if onward >= bend.1 + after.1 {
                too_far = step;
                continue;
            }
            // The rounded cell may be hidden from `before` even though cells beyond it are not.
            let back = self.line(before, cell);
            if back + onward < bend.1 + after.1 {
                (*bend, after.1) = ((cell, back), onward);
            }
            if back + onward > (bend.1 + after.1) * TIE && back.is_finite() {
                too_far = step
            } else {
                pulled = step
            }
        }
    }
}
