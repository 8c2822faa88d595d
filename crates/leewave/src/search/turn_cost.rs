//! Paths that pay for turning: A* whose states are a cell and the heading that it was entered by.

use super::cell_map::CellMap;
use crate::error::{Error, Result};
use crate::heap::Heap;
use crate::path::Trail;
use crate::walker::{Bounds, Walker};
use crate::{Cell, Direction, memory};

const NONE: u32 = u32::MAX;

/// One way to arrive somewhere. It never changes, so a path can be read from its parents.
#[derive(Clone, Copy)]
struct Arrival {
    total: f64,
    turns: u32,
    parent: u32,
    /// The cell's entry in `places`.
    place: u32,
    /// `None` at a start.
    heading: Option<Direction>,
}

#[derive(Clone, Copy)]
struct Place {
    /// The best arrival by each heading.
    arrivals: [u32; 8],
    least: f64,
    is_goal: bool,
}

const UNSEEN: Place = Place { arrivals: [NONE; 8], least: f64::INFINITY, is_goal: false };

#[derive(Default)]
pub(super) struct Headings {
    places: CellMap<Place>,
    arrivals: Vec<Arrival>,
    queue: Heap,
    /// The arrivals at goals.
    finishes: Vec<usize>,
}

impl Headings {
    /// Leaves a cheapest path to the goal that wins in `trail`, if there is one within `limit`.
    pub fn search(
        &mut self,
        walker: &Walker,
        starts: &[Cell],
        goals: &[Cell],
        limit: f64,
        fewest_turns: bool,
        trail: &mut Trail,
    ) -> Result<bool> {
        self.spread(walker, starts, goals, limit, fewest_turns || goals.len() > 1)?;
        let least =
            self.finishes.iter().map(|&at| self.arrivals[at].total).fold(f64::INFINITY, f64::min);
        let tied = self
            .finishes
            .iter()
            .map(|&at| self.arrivals[at])
            .filter(|end| end.total <= least + walker.tie(least));
        let Some(mut arrival) = tied.min_by_key(|end| (self.cell(end), end.turns)) else {
            // The caller has seen a path, so only the limit or an overflow can have hidden it.
            return if limit < f64::INFINITY { Ok(false) } else { Err(Error::Overflow) };
        };
        trail.begin(self.cell(&arrival));
        while arrival.heading.is_some() {
            arrival = self.arrivals[arrival.parent as usize];
            trail.push(self.cell(&arrival))?;
        }
        trail.reverse();
        Ok(true)
    }

    /// Every cell that can be reached within `limit`.
    pub fn flood(
        &mut self,
        walker: &Walker,
        starts: &[Cell],
        limit: f64,
    ) -> Result<impl Iterator<Item = Cell>> {
        self.spread(walker, starts, &[], limit, false)?;
        Ok(self.places.entries.iter().map(|entry| entry.cell()))
    }

    fn cell(&self, arrival: &Arrival) -> Cell {
        self.places.entries[arrival.place as usize].cell()
    }

    /// Fills `finishes` with the cheapest arrival at a goal, and with `all_ties` its equals.
    fn spread(
        &mut self,
        walker: &Walker,
        starts: &[Cell],
        goals: &[Cell],
        limit: f64,
        all_ties: bool,
    ) -> Result<()> {
        self.places.reset(walker.bits())?;
        self.arrivals.clear();
        self.queue.clear();
        self.finishes.clear();
        for &goal in goals {
            self.places.get_or_insert(goal, UNSEEN)?.is_goal = true;
        }
        let bounds = Bounds::around(goals);
        let mut bound = limit.min(f64::MAX);
        for &start in starts {
            let arrival = Arrival { total: 0.0, turns: 0, parent: NONE, place: 0, heading: None };
            self.offer(walker, bounds, start, arrival)?;
        }
        while let Some((key, index)) = self.queue.pop() {
            // Estimates round, so they may pass the bound by a hair on a path that does not.
            if key * (1.0 - 1e-9) > bound {
                break;
            }
            let arrival = self.arrivals[index];
            let place = &self.places.entries[arrival.place as usize].value;
            if arrival
                .heading
                .is_some_and(|heading| place.arrivals[heading as usize] != index as u32)
            {
                continue;
            }
            if place.is_goal {
                memory::push(&mut self.finishes, index)?;
                if !all_ties {
                    break;
                }
                bound = bound.min(arrival.total + walker.tie(arrival.total));
            }
            // From a dearer arrival, turning here is no better than turning after the cheapest.
            let may_turn = arrival.total <= place.least + walker.tie(place.least);
            let cell = self.cell(&arrival);
            for (way, next) in walker.moves_from(cell) {
                let turns = arrival.heading.is_some_and(|heading| heading != way);
                let total = arrival.total
                    + walker.step_cost(cell, next)
                    + if turns { walker.turn_cost } else { 0.0 };
                if total <= bound && (may_turn || !turns) {
                    let turns = arrival.turns + u32::from(turns);
                    self.offer(
                        walker,
                        bounds,
                        next,
                        Arrival {
                            total,
                            turns,
                            parent: index as u32,
                            place: 0,
                            heading: Some(way),
                        },
                    )?;
                }
            }
        }
        Ok(())
    }

    /// Queues an arrival at `cell`, unless an earlier one is as good.
    #[inline]
    fn offer(
        &mut self,
        walker: &Walker,
        bounds: Bounds,
        cell: Cell,
        mut arrival: Arrival,
    ) -> Result<()> {
        let slot = self.places.find(cell).map_or_else(|| self.places.insert(cell, UNSEEN), Ok)?;
        let (place, tie) = (&mut self.places.entries[slot].value, walker.tie(arrival.total));
        if arrival.total > place.least + walker.turn_cost + tie {
            return Ok(());
        }
        let index = self.arrivals.len();
        if let Some(heading) = arrival.heading {
            let is_as_good = |old: &Arrival| {
                old.total < arrival.total - tie
                    || old.total <= arrival.total + tie && old.turns <= arrival.turns
            };
            if self.arrivals.get(place.arrivals[heading as usize] as usize).is_some_and(is_as_good)
            {
                return Ok(());
            }
            let bytes = size_of_val(&self.arrivals[..]);
            place.arrivals[heading as usize] =
                u32::try_from(index).map_err(|_| Error::OutOfMemory { bytes })?;
        }
        place.least = place.least.min(arrival.total);
        arrival.place = slot as u32;
        memory::push(&mut self.arrivals, arrival)?;
        self.queue.push(
            (arrival.total + least_left(walker, bounds, cell, arrival.heading)).min(f64::MAX),
            index,
        )
    }
}

/// The cost of the way into `bounds` if it were all cheapest floor, with a turn if one is sure.
#[inline]
fn least_left(walker: &Walker, bounds: Bounds, cell: Cell, heading: Option<Direction>) -> f64 {
    let (rows, cols) = bounds.gap(cell);
    let moves = rows.abs_diff(cols) as f64 + rows.min(cols) as f64 * walker.diagonal_cost;
    let misses = |way: Direction| {
        let (rows, cols) = bounds.gap(cell.moved(way.offset(), rows.max(cols)));
        rows > 0 || cols > 0
    };
    moves * walker.least_cost() + if heading.is_some_and(misses) { walker.turn_cost } else { 0.0 }
}
