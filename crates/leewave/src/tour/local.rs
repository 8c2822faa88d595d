//! A good tour of many stops, by iterated local search.
//!
//! It starts from the nearest-neighbour tour. It then reverses stretches (2-opt) and moves short
//! ones elsewhere (Or-opt) while that gains, swaps two neighbouring stretches at random, and does so
//! again, keeping the best. The work is counted and the choices are seeded, so answers repeat.

use super::Legs;
use crate::error::Result;
use crate::util::memory;
use crate::util::random::Random;
use crate::util::watch::Watch;

/// How many changes are weighed after the first descent. They take about a tenth of a second.
const BUDGET: usize = 1 << 25;

/// The most stops in a stretch that Or-opt moves, and in one that is swapped at random.
const MOVED: usize = 3;
const SWAPPED: usize = 30;

/// A gain below this share of the tour's cost may be rounding.
const NO_GAIN: f64 = 1e-12;

pub(super) fn order(legs: &Legs, watch: &mut Watch) -> Result<Vec<usize>> {
    let stops = legs.stops();
    let mut tour = Tour::new(legs, nearest_neighbours(legs)?);
    tour.descend(watch)?;
    let (mut best, mut least) = (tour.places.clone(), tour.cost());
    let mut random = Random::new(0);
    tour.weighed = 0;
    while tour.weighed < BUDGET && least.is_finite() {
        let first = 1 + random.below(stops - 1);
        let len = 2 + random.below((stops - first).min(2 * SWAPPED));
        tour.places[first..first + len].rotate_left(1 + random.below(len - 1));
        tour.changed(first..first + len);
        tour.descend(watch)?;
        if tour.cost() <= least {
            (best, least) = (tour.places.clone(), tour.cost());
        } else {
            tour.places.copy_from_slice(&best);
        }
    }
    Ok(best[1..=stops].to_vec())
}

/// Where moves are one-way, the stops that reach the most must come first, or they are lost.
fn nearest_neighbours(legs: &Legs) -> Result<Vec<usize>> {
    let stops = legs.stops();
    let missed = |stop| legs.leaving(stop).iter().filter(|cost| cost.is_infinite()).count();
    let mut left = memory::collect((0..stops).map(|stop| (missed(stop), stop)))?;
    let (mut places, mut next_legs) = (vec![stops], &legs.first[..]);
    while !left.is_empty() {
        let rank =
            |at: usize| (next_legs[left[at].1].is_infinite(), left[at].0, next_legs[left[at].1]);
        let next =
            (0..left.len()).fold(0, |best, at| if rank(at) < rank(best) { at } else { best });
        let (_, stop) = left.remove(next);
        places.push(stop);
        next_legs = legs.leaving(stop);
    }
    places.push(stops);
    Ok(places)
}

struct Tour<'l> {
    legs: &'l Legs,
    /// The stops in order. Before and after them stands their number, for the start and the goal.
    places: Vec<usize>,
    /// By stop: whether a change that begins there may gain.
    is_due: Vec<bool>,
    weighed: usize,
}

impl<'l> Tour<'l> {
    fn new(legs: &'l Legs, places: Vec<usize>) -> Self {
        Self { legs, places, is_due: vec![true; legs.stops() + 1], weighed: 0 }
    }

    /// The cost from one position of the tour to another.
    #[inline]
    fn leg(&self, from: usize, to: usize) -> f64 {
        let (legs, from, to) = (self.legs, self.places[from], self.places[to]);
        match (from < legs.stops(), to < legs.stops()) {
            (true, true) => legs.between[from * legs.stops() + to],
            (true, false) => legs.last[from],
            (false, _) => legs.first[to],
        }
    }

    fn cost(&self) -> f64 {
        (1..self.places.len()).map(|at| self.leg(at - 1, at)).sum()
    }

    fn changed(&mut self, positions: impl IntoIterator<Item = usize>) {
        positions.into_iter().for_each(|at| self.is_due[self.places[at]] = true);
    }

    fn descend(&mut self, watch: &mut Watch) -> Result<()> {
        let (stops, cost) = (self.legs.stops(), self.cost());
        let least_gain = if cost.is_finite() { cost * NO_GAIN } else { 0.0 };
        // Without a finite cost to fall, rounding could lead in a circle.
        let most = if cost.is_finite() { usize::MAX } else { self.weighed + BUDGET };
        while self.weighed < most
            && let Some(first) = (1..=stops).find(|&at| self.is_due[self.places[at]])
        {
            self.weighed += (MOVED + 2) * stops;
            watch.spend(4 * (MOVED + 2) * stops)?;
            self.is_due[self.places[first]] = self.reverse_from(first, least_gain)
                || (first..(first + MOVED).min(stops + 1))
                    .any(|last| self.shift(first, last, least_gain));
        }
        Ok(())
    }

    /// Reverses the first stretch that begins at `first` and gains by it, if there is one.
    fn reverse_from(&mut self, first: usize, least_gain: f64) -> bool {
        let (mut forward, mut backward) = (self.leg(first - 1, first), 0.0);
        for last in first + 1..=self.legs.stops() {
            forward += self.leg(last - 1, last);
            backward += self.leg(last, last - 1);
            let reversed = self.leg(first - 1, last) + backward + self.leg(first, last + 1);
            if reversed + least_gain < forward + self.leg(last, last + 1) {
                self.changed([first - 1, first, last, last + 1]);
                self.places[first..=last].reverse();
                return true;
            }
        }
        false
    }

    /// Moves a stretch into the first leg where that gains, if there is one.
    fn shift(&mut self, first: usize, last: usize, least_gain: f64) -> bool {
        let (cut, joined) =
            (self.leg(first - 1, first) + self.leg(last, last + 1), self.leg(first - 1, last + 1));
        let gains = |&at: &usize| {
            joined + self.leg(at, first) + self.leg(last, at + 1) + least_gain
                < cut + self.leg(at, at + 1)
        };
        let Some(at) = (0..first - 1).chain(last + 1..=self.legs.stops()).find(gains) else {
            return false;
        };
        self.changed([first - 1, first, last, last + 1, at, at + 1]);
        match at < first {
            true => self.places[at + 1..=last].rotate_right(last + 1 - first),
            false => self.places[first..=at].rotate_left(last + 1 - first),
        }
        true
    }
}
