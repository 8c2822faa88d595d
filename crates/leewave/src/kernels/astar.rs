//! Plain A*. It takes any space without turn costs, so it is the fallback where no faster kernel
//! applies.

use super::landmarks::Landmarks;
use super::table::Totals;
use super::task::{Task, Until};
use crate::Cell;
use crate::error::Result;
use crate::space::{Heuristic, Space};
use crate::util::cell_map::CellMap;
use crate::util::heap::Heap;
use crate::util::memory;
use crate::util::sort::Sort;
use crate::util::watch::Watch;

#[derive(Clone, Copy)]
struct Place {
    total: f64,
    /// Its total has fallen since it was last expanded.
    is_open: bool,
    is_goal: bool,
}

const UNSEEN: Place = Place { total: f64::INFINITY, is_open: false, is_goal: false };

#[derive(Default)]
pub(super) struct AStar {
    places: CellMap<Place>,
    /// Of indexes in `places`.
    queue: Heap,
}

impl AStar {
    pub const NAME: &str = "A*";

    /// Runs the search. Returns false if a total that may matter overflowed `f64`.
    pub fn run(&mut self, task: &Task, watch: &mut Watch) -> Result<bool> {
        let Task { space, seeds, until, limit } = *task;
        self.places.reset(space.bits())?;
        self.queue.clear();
        for &goal in until.goals() {
            self.places.get_or_insert(goal, UNSEEN)?.is_goal = true;
        }
        let mut goals_left = self.places.entries.len();
        let heuristics =
            &(Heuristic::new(space, until.goals()), Landmarks::new(space, seeds, until.goals()));
        let (mut bound, mut no_overflow) = (limit.min(f64::MAX), true);
        seeds.for_each(space, &mut |cell, total| {
            if total <= bound { self.offer(space, heuristics, cell, total) } else { Ok(()) }
        })?;
        while let Some((key, index)) = self.queue.pop() {
            // Rounding in the heuristic can put the key of a valid path just above the bound.
            if key - key.abs() * 1e-9 > bound || goals_left == 0 && matches!(until, Until::Each(_))
            {
                return Ok(true);
            }
            let entry = &mut self.places.entries[index as usize];
            let (cell, place) = (entry.cell(), &mut entry.value);
            if !std::mem::take(&mut place.is_open) {
                continue;
            }
            watch.spend(space.cell_work())?;
            let here = place.total;
            match until {
                _ if !place.is_goal => {}
                Until::OnePath(_) => return Ok(true),
                Until::Each(_) => (place.is_goal, goals_left) = (false, goals_left - 1),
                _ => bound = bound.min(here + space.tie(here)),
            }
            for step in space.moves(cell) {
                let total = here + step.cost;
                no_overflow &= total < f64::INFINITY || bound < f64::MAX;
                if total <= bound {
                    self.offer(space, heuristics, step.to, total)?;
                }
            }
        }
        Ok(no_overflow || bound < f64::MAX)
    }

    /// Queues `cell`, unless it has been reached as cheaply.
    #[inline]
    fn offer(
        &mut self,
        space: &Space,
        (heuristic, landmarks): &(Heuristic, Option<Landmarks>),
        cell: Cell,
        total: f64,
    ) -> Result<()> {
        let index = self.places.find(cell).map_or_else(|| self.places.insert(cell, UNSEEN), Ok)?;
        let place = &mut self.places.entries[index].value;
        if total >= place.total {
            return Ok(());
        }
        (place.total, place.is_open) = (total, true);
        let by_landmarks = landmarks.as_ref().map_or(0.0, |landmarks| landmarks.at(cell));
        let key = total + heuristic.at(space, cell).max(by_landmarks);
        self.queue.push(key.min(f64::MAX), index as u64)
    }

    /// The best cost found for `cell`, or infinity.
    #[inline]
    pub fn total(&self, cell: Cell) -> f64 {
        self.places.find(cell).map_or(f64::INFINITY, |place| self.places.entries[place].value.total)
    }

    pub fn area(&self) -> usize {
        self.places.entries.len()
    }

    /// Visits the reached cells in row-major order.
    pub fn for_each_reached(&self, visit: &mut dyn FnMut(Cell, f64) -> Result<()>) -> Result<()> {
        let mut reached = memory::collect(self.places.entries.iter())?;
        reached.retain(|entry| entry.value.total.is_finite());
        reached.order_by_key(|entry| entry.cell());
        reached.into_iter().try_for_each(|entry| visit(entry.cell(), entry.value.total))
    }

    pub fn totals(&self, space: &Space) -> Result<Totals> {
        let mut totals = memory::filled(space.shape.cell_count(), f64::INFINITY)?;
        for entry in &self.places.entries {
            totals[space.shape.index(entry.cell())] = entry.value.total;
        }
        Ok(Totals::Real(totals))
    }
}
