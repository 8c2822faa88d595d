//! Collects a path as a search traces it, and computes its cost.

use super::{Flat, Space};
use crate::cell::Move;
use crate::error::Result;
use crate::path::heading;
use crate::util::memory;
use crate::{Cell, Direction, Path};

/// On the flat grid it keeps only the turning points. Anywhere else it keeps every cell and move.
#[derive(Default)]
pub(crate) struct PathBuilder {
    points: Vec<Cell>,
    /// Off the flat grid, the heading and the cost of the move after each point but the last.
    moves: Vec<(usize, f64)>,
    /// On the flat grid, the direction of the last run, and the counts of both kinds of move.
    run: (isize, isize),
    straight: usize,
    diagonal: usize,
}

impl PathBuilder {
    /// Starts afresh at `first`, keeping the memory.
    #[inline]
    pub fn begin(&mut self, first: Cell) {
        self.points.clear();
        self.moves.clear();
        self.points.push(first);
        (self.run, self.straight, self.diagonal) = ((0, 0), 0, 0);
    }

    pub fn last(&self) -> Cell {
        self.points[self.points.len() - 1]
    }

    pub fn len(&self) -> usize {
        self.moves.len() + self.straight + self.diagonal
    }

    /// Appends a move from the last point.
    #[inline(always)]
    pub fn take(&mut self, space: &Space, step: Move) -> Result<()> {
        if space.is_flat {
            return self.push(step.to);
        }
        // A backward search sees each step reversed. Leaps and links keep their headings.
        let is_opposite = space.backward && !space.stencil.is_leaps() && step.heading != Move::LINK;
        memory::push(&mut self.moves, (step.heading ^ usize::from(is_opposite), step.cost))?;
        memory::push(&mut self.points, step.to)
    }

    /// On the flat grid, extends the path in a straight or diagonal line to `cell`.
    #[inline]
    pub fn push(&mut self, cell: Cell) -> Result<()> {
        let last = self.points.len() - 1;
        let (rows, cols) = cell.apart(self.points[last]);
        if rows + cols == 0 {
            return Ok(());
        }
        debug_assert!(self.moves.is_empty() && (rows == 0 || cols == 0 || rows == cols));
        self.diagonal += rows.min(cols);
        self.straight += rows.abs_diff(cols);
        let run = heading(self.points[last], cell);
        // A straight run moves its end. Over rough ground, a branch on that would often be missed.
        self.points.truncate(last + usize::from(run != self.run));
        self.run = run;
        memory::push(&mut self.points, cell)
    }

    /// Traces a flat 4-way path of `steps` moves back from `goal` through BFS rings, going straight
    /// where it can. `lies_at(cell, n)` says whether `cell` is at distance `n`. It is only called
    /// for neighbours of ring `n + 1`, which may be border cells.
    #[inline]
    pub fn walk_down(
        &mut self,
        goal: Cell,
        mut steps: usize,
        lies_at: impl Fn(Cell, usize) -> bool,
    ) -> Result<()> {
        let (mut cell, mut ways) = (goal, &Direction::ALL[..4]);
        self.begin(goal);
        while steps > 0 {
            let back = ways.iter().find(|&&way| lies_at(cell.step(way), steps - 1));
            let back = *back.expect("every cell of a wave but a start has a predecessor");
            (cell, steps) = (cell.step(back), steps - 1);
            while steps > 0 && lies_at(cell.step(back), steps - 1) {
                (cell, steps) = (cell.step(back), steps - 1);
            }
            self.push(cell)?;
            // The next run is at a right angle.
            ways = &Direction::ALL[!(back as usize) & 2..][..2];
        }
        self.reverse();
        Ok(())
    }

    #[inline]
    pub fn reverse(&mut self) {
        self.points.reverse();
        self.moves.reverse();
        if let [.., before, last] = self.points[..] {
            self.run = heading(before, last);
        }
    }

    /// Builds the [`Path`]. The points must be in walking order by now.
    #[inline]
    pub fn finish(&self, space: &Space) -> Result<Path> {
        let walk = Space { backward: false, ..*space };
        let mut path = match Flat::of(&walk) {
            Some(flat) => self.flat_path(flat)?,
            None => self.any_path(space)?,
        };
        if let Some(facing) = space.heading.filter(|_| path.steps() > 0) {
            let is_ahead = match self.moves.first() {
                Some(&(first, _)) => space.stencil.faces(first, facing),
                None => heading(self.points[0], self.points[1]) == facing.offset(),
            };
            if !is_ahead {
                path.turn_at_start();
            }
        }
        let turning = match space.turns_by_angle() {
            true => self.price_of_turns(space),
            false => path.turns() as f64 * space.turn_cost,
        };
        path.set_cost(space.check_total(path.cost() + turning)?);
        Ok(path)
    }

    #[inline(never)]
    fn price_of_turns(&self, space: &Space) -> f64 {
        let heading_after = |at: usize| match self.moves.get(at) {
            Some(&(heading, _)) => heading,
            None => {
                let run = heading(self.points[at], self.points[at + 1]);
                let way = Direction::ALL.iter().position(|way| way.offset() == run);
                way.expect("a run has a direction")
            }
        };
        let price = |at: usize| match at {
            0 => space.first_turn_price(heading_after(0)),
            _ => space.turn_price(heading_after(at - 1), heading_after(at)),
        };
        sum((0..self.points.len() - 1).map(price))
    }

    #[inline]
    fn flat_path(&self, flat: Flat) -> Result<Path> {
        let length = flat.metric.sum(self.straight as f64, self.diagonal as f64);
        let mut path = Path::new(memory::copy(&self.points)?, self.len(), length);
        if flat.costs.is_some() {
            let mut from = path.start();
            let step_cost = |to| flat.step_cost(std::mem::replace(&mut from, to), to);
            path.set_cost(sum(path.cells().skip(1).map(step_cost)));
        }
        Ok(path)
    }

    fn any_path(&self, space: &Space) -> Result<Path> {
        let (cells, moves) = (&self.points, &self.moves);
        let is_jump = |at: usize| {
            let [from, to] = [cells[at], cells[at + 1]].map(|cell| space.shape.voxel(cell));
            let Some(step) =
                space.stencil.steps(space.shape.is_shifted(cells[at])).get(moves[at].0)
            else {
                return true;
            };
            let gone = [1, 2].map(|axis| to[axis].wrapping_sub(from[axis]) as isize);
            gone != [step.down, step.right] || step.down.abs() > 1 || step.right.abs() > 1
        };
        let (mut waypoints, mut turns) = (vec![cells[0]], 0);
        for at in 1..cells.len() {
            let turns_here = moves
                .get(at)
                .is_some_and(|&(next, _)| next != moves[at - 1].0 || next == Move::LINK);
            turns += usize::from(turns_here);
            if turns_here || at == moves.len() || is_jump(at - 1) || is_jump(at) {
                memory::push(&mut waypoints, cells[at])?;
            }
        }
        let cost = sum(moves.iter().map(|&(_, cost)| cost));
        Ok(Path::listed(memory::copy(cells)?, waypoints, turns, cost))
    }
}

/// Kahan's sum, so that a long path of fractional costs does not drift.
#[inline]
fn sum(costs: impl Iterator<Item = f64>) -> f64 {
    let add = |(total, lost): (f64, f64), cost: f64| {
        let step = cost - lost;
        (total + step, ((total + step) - total) - step)
    };
    costs.fold((0.0, 0.0), add).0
}
