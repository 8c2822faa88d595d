//! Plain A*. It takes any space, so it is the fallback where no faster kernel applies.
//!
//! With turn costs, the search state is a cell and a heading. Two dominance rules prune most of
//! those states: an arrival that costs over one turn more than the cell's cheapest is dropped, and
//! only the cheapest arrivals may turn.

use super::landmarks::Landmarks;
use super::table::Totals;
use super::task::{Task, Until};
use crate::Cell;
use crate::cell::Move;
use crate::error::{Error, Result};
use crate::space::{Flat, Heuristic, PathBuilder, Space};
use crate::util::cell_map::CellMap;
use crate::util::heap::Heap;
use crate::util::memory;
use crate::util::sort::Sort;
use crate::util::watch::Watch;

const NONE: u32 = u32::MAX;

/// Rough nanoseconds for each step that an expansion tries.
const STEP_WORK: usize = 25;

/// A search node. Nodes are immutable, so following `parent` always gives a valid path.
#[derive(Clone, Copy)]
struct Arrival {
    total: f64,
    turns: u32,
    /// `NONE` at a start.
    parent: u32,
    /// The cell's entry in `places`.
    place: u32,
    /// Always 0 where turns cost nothing.
    heading: u8,
}

#[derive(Clone, Copy)]
struct Place {
    least: f64,
    is_start: bool,
    is_goal: bool,
}

const UNSEEN: Place = Place { least: f64::INFINITY, is_start: false, is_goal: false };

#[derive(Default)]
pub(super) struct AStar {
    places: CellMap<Place>,
    /// States per cell: the number of headings with turn costs, otherwise 1.
    headings: usize,
    /// The best arrival for each state, at `place * headings + heading`.
    best: Vec<u32>,
    arrivals: Vec<Arrival>,
    queue: Heap,
    /// The arrivals at goals.
    finishes: Vec<usize>,
}

impl AStar {
    pub const NAME: &str = "A*";
    pub const NAME_WITH_TURNS: &str = "A* over headings";

    /// Runs the search. Returns false if a total that may matter overflowed `f64`.
    pub fn run(&mut self, task: &Task, watch: &mut Watch) -> Result<bool> {
        let Task { space, seeds, until, limit } = *task;
        let mut goals_left = self.reset(space, until.goals())?;
        let heuristics =
            &(Heuristic::new(space, until.goals()), Landmarks::new(space, seeds, until.goals()));
        let (mut bound, mut no_overflow) = (limit.min(f64::MAX), true);
        seeds.for_each(space, &mut |cell, total| {
            let start = Arrival { total, turns: 0, parent: NONE, place: 0, heading: 0 };
            if total <= bound { self.offer(space, heuristics, cell, start) } else { Ok(()) }
        })?;
        while let Some((key, index)) = self.queue.pop() {
            // Rounding in the heuristic can put the key of a valid path just above the bound.
            if key - key.abs() * 1e-9 > bound || goals_left == 0 && matches!(until, Until::Each(_))
            {
                return Ok(true);
            }
            let arrival = self.arrivals[index];
            if arrival.parent != NONE && self.best[self.slot(&arrival)] != index as u32 {
                continue;
            }
            watch.spend(STEP_WORK * space.stencil.all().len())?;
            let place = &mut self.places.entries[arrival.place as usize].value;
            // A turn from a costlier arrival cannot beat a turn from the cheapest.
            let may_turn = arrival.total <= place.least + space.tie(place.least);
            if place.is_goal {
                memory::push(&mut self.finishes, index)?;
                match until {
                    Until::OnePath(_) => return Ok(true),
                    Until::Each(_) => (place.is_goal, goals_left) = (false, goals_left - 1),
                    _ => bound = bound.min(arrival.total + space.tie(arrival.total)),
                }
            }
            for step in space.moves(self.cell(&arrival)) {
                let turns = self.is_turn(space, &arrival, step);
                let total = arrival.total + step.cost + if turns { space.turn_cost } else { 0.0 };
                no_overflow &= total < f64::INFINITY || bound < f64::MAX;
                if total <= bound && (may_turn || !turns) {
                    let heading = if self.headings > 1 { step.heading as u8 } else { 0 };
                    let (turns, parent) = (arrival.turns + u32::from(turns), index as u32);
                    self.offer(
                        space,
                        heuristics,
                        step.to,
                        Arrival { total, turns, parent, place: 0, heading },
                    )?;
                }
            }
        }
        Ok(no_overflow || bound < f64::MAX)
    }

    /// Clears the state and marks the goals. Returns the number of distinct goals.
    fn reset(&mut self, space: &Space, goals: &[Cell]) -> Result<usize> {
        debug_assert!(space.turn_cost == 0.0 || !space.stencil.is_leaps() && !space.has_links());
        self.headings = if space.turn_cost > 0.0 { space.stencil.all().len() } else { 1 };
        self.places.reset(space.bits())?;
        self.best.clear();
        self.arrivals.clear();
        self.queue.clear();
        self.finishes.clear();
        for &goal in goals {
            let place = self.place(goal)?;
            self.places.entries[place].value.is_goal = true;
        }
        Ok(self.places.entries.len())
    }

    #[inline]
    fn place(&mut self, cell: Cell) -> Result<usize> {
        if let Some(place) = self.places.find(cell) {
            return Ok(place);
        }
        memory::reserve(&mut self.best, self.headings)?;
        self.best.resize(self.best.len() + self.headings, NONE);
        self.places.insert(cell, UNSEEN)
    }

    #[inline]
    fn slot(&self, arrival: &Arrival) -> usize {
        arrival.place as usize * self.headings + usize::from(arrival.heading)
    }

    #[inline]
    fn cell(&self, arrival: &Arrival) -> Cell {
        self.places.entries[arrival.place as usize].cell()
    }

    #[inline]
    fn is_turn(&self, space: &Space, arrival: &Arrival, step: Move) -> bool {
        self.headings > 1
            && match arrival.parent {
                NONE => turns_at_start(space, step.heading),
                _ => usize::from(arrival.heading) != step.heading,
            }
    }

    /// Queues an arrival at `cell`, unless an earlier one is as good.
    #[inline]
    fn offer(
        &mut self,
        space: &Space,
        (heuristic, landmarks): &(Heuristic, Option<Landmarks>),
        cell: Cell,
        mut arrival: Arrival,
    ) -> Result<()> {
        arrival.place = self.place(cell)? as u32;
        let (slot, index) = (self.slot(&arrival), self.arrivals.len());
        let place = &mut self.places.entries[arrival.place as usize].value;
        let tie = if self.headings > 1 { space.tie(arrival.total) } else { 0.0 };
        let is_as_good = |old: &Arrival| {
            old.total < arrival.total - tie
                || old.total <= arrival.total + tie && old.turns <= arrival.turns
        };
        if arrival.total > place.least + space.turn_cost + tie
            || self.headings == 1 && arrival.total == place.least
            || self.arrivals.get(self.best[slot] as usize).is_some_and(is_as_good)
        {
            return Ok(());
        }
        if arrival.parent == NONE {
            place.is_start = true;
        } else {
            let bytes = size_of_val(&self.arrivals[..]);
            self.best[slot] = u32::try_from(index).map_err(|_| Error::OutOfMemory { bytes })?;
        }
        place.least = place.least.min(arrival.total);
        memory::push(&mut self.arrivals, arrival)?;
        let sure_turn = self.headings > 1
            && arrival.parent != NONE
            && misses(space, heuristic, cell, arrival.heading);
        let left = heuristic
            .at(space, cell)
            .max(landmarks.as_ref().map_or(0.0, |landmarks| landmarks.at(cell)));
        let left = left + if sure_turn { space.turn_cost } else { 0.0 };
        self.queue.push((arrival.total + left).min(f64::MAX), index)
    }

    /// The best cost found for `cell`, or infinity.
    #[inline]
    pub fn total(&self, cell: Cell) -> f64 {
        self.places.find(cell).map_or(f64::INFINITY, |place| self.places.entries[place].value.least)
    }

    pub fn area(&self) -> usize {
        self.places.entries.len()
    }

    /// Visits the reached cells in row-major order.
    pub fn for_each_reached(&self, visit: &mut dyn FnMut(Cell, f64) -> Result<()>) -> Result<()> {
        let mut reached = memory::collect(self.places.entries.iter())?;
        reached.retain(|entry| entry.value.least.is_finite());
        reached.order_by_key(|entry| entry.cell());
        reached.into_iter().try_for_each(|entry| visit(entry.cell(), entry.value.least))
    }

    pub fn totals(&self, space: &Space) -> Result<Totals> {
        let mut totals = memory::filled(space.shape.cell_count(), f64::INFINITY)?;
        for entry in &self.places.entries {
            totals[space.shape.index(entry.cell())] = entry.value.least;
        }
        Ok(Totals::Real(totals))
    }

    /// After a search with turn costs: writes the path to the best goal into `builder`, if one was
    /// reached. Ties go to the first goal in row-major order, then to the fewest turns.
    pub fn trace(&self, space: &Space, builder: &mut PathBuilder) -> Result<bool> {
        let finishes = self.finishes.iter().map(|&at| self.arrivals[at]);
        let least = finishes.clone().map(|end| end.total).fold(f64::INFINITY, f64::min);
        let tied = finishes.filter(|end| end.total <= least + space.tie(least));
        let Some(mut arrival) = tied.min_by_key(|end| (self.cell(end), end.turns)) else {
            return Ok(false);
        };
        let back = space.reversed();
        builder.begin(self.cell(&arrival));
        while arrival.parent != NONE {
            let step = back.step(self.cell(&arrival), usize::from(arrival.heading ^ 1));
            builder.take(&back, step.expect("the move that led here"))?;
            arrival = self.arrivals[arrival.parent as usize];
        }
        builder.reverse();
        Ok(true)
    }

    /// After `Until::Nearest` with turn costs: the cells of every cheapest path to `goal`.
    pub fn all_cheapest(&self, space: &Space, goal: Cell) -> Result<Vec<Cell>> {
        let (back, tie) = (space.reversed(), space.tie(self.total(goal)));
        let (mut cells, mut seen) = (vec![goal], memory::zeroed::<bool>(self.arrivals.len())?);
        let mut open = Vec::new();
        // Pushes the arrivals at `cell` that cost at most `total`, counting a turn onto `heading`.
        let mut open_tight = |open: &mut Vec<Arrival>, cell, heading: Option<usize>, total: f64| {
            let Some(place) = self.places.find(cell) else { return Ok(()) };
            let turn = |turns: bool| if turns { space.turn_cost } else { 0.0 };
            let first_turn = turn(heading.is_some_and(|heading| turns_at_start(space, heading)));
            if self.places.entries[place].value.is_start && first_turn <= total + tie {
                memory::push(&mut cells, cell)?;
            }
            for &index in
                self.best[place * self.headings..][..self.headings].iter().filter(|&&it| it != NONE)
            {
                let arrival = self.arrivals[index as usize];
                let turns = heading.is_some_and(|heading| heading != usize::from(arrival.heading));
                if arrival.total + turn(turns) <= total + tie
                    && !std::mem::replace(&mut seen[index as usize], true)
                {
                    memory::push(&mut cells, cell)?;
                    memory::push(open, arrival)?;
                }
            }
            Ok::<_, Error>(())
        };
        open_tight(&mut open, goal, None, self.total(goal))?;
        while let Some(arrival) = open.pop() {
            let heading = usize::from(arrival.heading);
            let step = back.step(self.cell(&arrival), heading ^ 1).expect("the move that led here");
            open_tight(&mut open, step.to, Some(heading), arrival.total - step.cost)?;
        }
        Ok(cells)
    }
}

fn turns_at_start(space: &Space, heading: usize) -> bool {
    space.heading.is_some_and(|facing| !space.stencil.faces(heading, facing))
}

/// Whether going straight from `cell` misses the goals' box, so that one more turn is certain.
#[inline]
fn misses(space: &Space, heuristic: &Heuristic, cell: Cell, heading: u8) -> bool {
    Flat::of(space).is_some_and(|flat| {
        let (rows, cols) = heuristic.bounds.gap(cell);
        let ahead = cell.moved(flat.directions()[usize::from(heading)].offset(), rows.max(cols));
        heuristic.bounds.gap(ahead) != (0, 0)
    })
}
