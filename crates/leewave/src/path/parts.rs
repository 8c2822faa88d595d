//! Cuts a path short, and joins two into one.

use super::{Path, Tally};
use crate::Cell;
use crate::error::{Error, Result};
use crate::util::{HIDDEN_STEP, TIE, memory};

impl Path {
    /// Its longest first part that costs at most `cost`: one turn's walk. A turn is paid with the
    /// move after it.
    ///
    /// ```
    /// use leewave::{Cell, Grid};
    ///
    /// let grid = Grid::from_costs(1, 4, &[1.0, 2.0, 3.0, 1.0])?;
    /// let path = grid.path(Cell::new(0, 0), Cell::new(0, 3))?.found().expect("a way");
    /// let walk = path.until(4.0)?;
    /// assert_eq!((walk.end(), walk.cost()), (Cell::new(0, 1), 2.0));
    /// # Ok::<(), leewave::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::BadOption`] for a cost below 0, and for a path with [`points`](Self::points), whose
    /// lines do not end on cells.
    pub fn until(&self, cost: f64) -> Result<Self> {
        if !(0.0..).contains(&cost) {
            return Err(Error::bad_option("cost", format!("must be 0 or more, not {cost}")));
        } else if !self.points.is_empty() {
            let problem = "needs a path of moves, but this one is made of lines; ask for 8 moves";
            return Err(Error::bad_option("until", problem));
        }
        // The limit may be rounded, but no whole move hides in that.
        let limit = cost + (cost * TIE).min(HIDDEN_STEP);
        if self.cost <= limit {
            return Ok(self.clone());
        }
        let mut tallies = self.tallies()?;
        tallies.truncate(tallies.partition_point(|tally| tally.cost <= limit));
        let cells = memory::collect(self.cells().take(tallies.len() + 1))?;
        let mut rest = &self.waypoints[..];
        for cell in &cells[..tallies.len()] {
            rest = rest.strip_prefix(&[*cell]).unwrap_or(rest);
        }
        let mut waypoints = memory::copy(&self.waypoints[..self.waypoints.len() - rest.len()])?;
        memory::push(&mut waypoints, cells[tallies.len()])?;
        Ok(Self::tallied(cells, waypoints, tallies))
    }

    /// What the npm package keeps of a path besides its cells, to cut it short later.
    #[doc(hidden)]
    pub fn accounts(&self) -> Result<Vec<[f64; 2]>> {
        let mut accounts = memory::with_capacity(1 + self.tallies.len())?;
        accounts.push(self.lengths);
        accounts.extend(self.tallies.iter().map(|tally| [tally.cost, tally.turns as f64]));
        Ok(accounts)
    }

    /// The path of moves that had those.
    #[doc(hidden)]
    pub fn of_accounts(
        cells: Vec<Cell>,
        waypoints: Vec<Cell>,
        accounts: &[[f64; 2]],
        cost: f64,
    ) -> Result<Self> {
        let tally = |&[cost, turns]: &[f64; 2]| Tally { cost, turns: turns as usize };
        Ok(match &accounts[1..] {
            [] => Self::new(waypoints, cells.len() - 1, cost, accounts[0]),
            tallies => Self::tallied(cells, waypoints, memory::collect(tallies.iter().map(tally))?),
        })
    }

    /// This path and then `next`, which starts at its end, on layers of so many rows. `turns_at` says
    /// whether a walk through three cells turns. Turns must be free.
    pub(crate) fn joined(
        mut self,
        next: Self,
        layer_rows: usize,
        turns_at: impl Fn([Cell; 3]) -> bool,
    ) -> Result<Self> {
        if self.steps == 0 || next.steps == 0 {
            return Ok(if next.steps == 0 { self } else { next });
        }
        if self.listed.is_empty() {
            (self.listed, self.tallies) = (memory::collect(self.cells())?, self.tallies()?);
        }
        memory::reserve(&mut self.listed, next.steps)?;
        self.listed.extend(next.cells().skip(1));
        let around @ [before, stop, after] = [0, 1, 2].map(|at| self.listed[self.steps - 1 + at]);
        let turns = match (&self.points[..], &next.points[..]) {
            ([.., before, stop], [_, after, ..]) => bends_at([before, stop, after]),
            _ => turns_at(around),
        };
        let is_far = |cell: Cell| {
            (cell.row % layer_rows).abs_diff(stop.row % layer_rows).max(cell.apart(stop).1) > 1
        };
        if !(turns || is_far(before) || is_far(after)) {
            self.waypoints.pop();
            self.points.pop();
        }
        self.turns += usize::from(turns);
        if next.points.is_empty() {
            let Self { cost, turns, .. } = self;
            for tally in next.tallies()? {
                memory::push(
                    &mut self.tallies,
                    Tally { cost: cost + tally.cost, turns: turns + tally.turns },
                )?;
            }
        }
        self.waypoints.extend(&next.waypoints[1..]);
        self.points.extend(next.points.iter().skip(1));
        let (steps, turns) = (self.steps + next.steps, self.turns + next.turns);
        Ok(Self { steps, turns, cost: self.cost + next.cost, ..self })
    }

    fn tallies(&self) -> Result<Vec<Tally>> {
        if !self.tallies.is_empty() {
            return memory::copy(&self.tallies);
        }
        let (mut tallies, mut moves) = (memory::with_capacity(self.steps)?, [0.0; 2]);
        for (turns, run) in self.waypoints.windows(2).enumerate() {
            let (rows, cols) = run[0].apart(run[1]);
            for _ in 0..rows.max(cols) {
                moves[usize::from(rows == cols)] += 1.0;
                let cost = moves[0] * self.lengths[0] + moves[1] * self.lengths[1];
                tallies.push(Tally { cost, turns });
            }
        }
        Ok(tallies)
    }
}

/// Points are whole or half numbers, so this is exact.
fn bends_at([before, point, after]: [&[f64; 2]; 3]) -> bool {
    let [into, out] =
        [[before, point], [point, after]].map(|[from, to]| [to[0] - from[0], to[1] - from[1]]);
    into[0] * out[1] != into[1] * out[0] || into[0] * out[0] + into[1] * out[1] < 0.0
}
