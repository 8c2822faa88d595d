//! Collects a path as a search traces it, and computes its cost.

use super::tallies::Tallies;
use super::{Flat, Metric, Space};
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
        let path = match Flat::of(&walk) {
            Some(flat) => self.flat_path(flat)?,
            None => self.any_path(space)?,
        };
        space.check_total(path.cost())?;
        Ok(path)
    }

    #[inline]
    fn flat_path(&self, flat: Flat) -> Result<Path> {
        let waypoints = memory::copy(&self.points)?;
        if flat.costs.is_none() && flat.turn_cost == 0.0 && flat.heading.is_none() {
            return Ok(flat.metric.plain_path(waypoints, self.straight, self.diagonal));
        }
        let mut tallies = Tallies::new(&flat, self.len())?;
        for run in self.points.windows(2) {
            let way =
                Direction::from_offset(heading(run[0], run[1])).expect("a run has a direction");
            let mut cell = run[0];
            while cell != run[1] {
                tallies.add(way as usize, flat.step_cost(cell, cell.step(way)));
                cell = cell.step(way);
            }
        }
        Ok(Path::tallied(Vec::new(), waypoints, tallies.list))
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
        let mut tallies = Tallies::new(space, moves.len())?;
        moves.iter().for_each(|&(heading, cost)| tallies.add(heading, cost));
        let (mut waypoints, tallies) = (vec![cells[0]], tallies.list);
        for at in 1..cells.len() {
            let is_turn_or_end =
                tallies.get(at).is_none_or(|next| next.turns > tallies[at - 1].turns);
            if is_turn_or_end || is_jump(at - 1) || is_jump(at) {
                memory::push(&mut waypoints, cells[at])?;
            }
        }
        Ok(Path::tallied(memory::copy(cells)?, waypoints, tallies))
    }
}

impl Metric<'_> {
    /// The path of so many straight and diagonal moves, over plain ground and with free turns.
    #[inline]
    pub fn plain_path(self, waypoints: Vec<Cell>, straight: usize, diagonal: usize) -> Path {
        let (cost, lengths) = (self.sum(straight as f64, diagonal as f64), [false, true]);
        Path::new(waypoints, straight + diagonal, cost, lengths.map(|it| self.flat_length(it)))
    }
}
