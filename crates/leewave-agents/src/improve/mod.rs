//! Makes a plan cheaper for as long as the caller allows.
//!
//! ```text
//! replan small groups while that closes the gap to the lower bound quickly
//! if the gap is still wide, plan afresh with guidance, looking farther each time
//! for ever, in rounds of growing length:
//!     replan small groups, taking a few losses at first if the last round gained little
//!     if that gained nothing, try for a proof, and then for a luckier fresh plan
//! ```
//!
//! Fresh plans come from LaCAM, which knows neither bodies nor moving others.
//!
//! Every choice rests on work counted, never on time. So a longer run continues a shorter one.

mod groups;
mod lns;
mod proof;
mod schedule;

use lns::Lns;
use schedule::Schedule;

use crate::graph::Vertex;
use crate::lacam::{Found, Guidance, Lacam, Outlook};
use crate::meter::{Meter, Stopped};
use crate::problem::{Problem, Route, sum_of_costs, trim};
use crate::random::Random;

/// The steps in the shortest round and in the longest.
const ROUNDS: (u64, u64) = (5_000, 50_000_000);

/// A round is quick if it removes one part in this many of the delay.
const QUICK: u64 = 10;

/// Guidance pays only if the delay is above one part in this many of the lower bound.
const WIDE: u64 = 20;

/// At the start of a hot round, the chance in 100 of allowing each further step of loss.
const HEAT: u64 = 75;

/// Why the work ended.
pub(crate) enum End {
    Optimal,
    Stopped,
}

impl From<Stopped> for End {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// Returns the best routes seen.
pub(crate) fn improve(
    problem: &Problem,
    routes: Vec<Route>,
    mut random: Random,
    meter: &mut Meter,
) -> (Vec<Route>, End) {
    let mut improver = Improver {
        problem,
        best_cost: sum_of_costs(&routes),
        least_sum: problem.least_sum(),
        best: routes,
        lns: Lns::new(problem, random.fork()),
        lacam: Lacam::new(problem, random.fork()),
        random,
        meter,
    };
    let Err(end) = improver.run();
    (improver.best, end)
}

struct Improver<'a, 'm> {
    problem: &'a Problem,
    best: Vec<Route>,
    best_cost: u64,
    least_sum: u64,
    lns: Lns<'a>,
    lacam: Lacam<'a>,
    random: Random,
    meter: &'a mut Meter<'m>,
}

impl<'a> Improver<'a, '_> {
    fn run(&mut self) -> Result<std::convert::Infallible, End> {
        let mut round = self.meter.steps().clamp(ROUNDS.0, ROUNDS.1);
        let mut schedule = self.schedule(self.best.clone())?;
        while self.replan(&mut schedule, round, 0)? * QUICK > self.delay() {}
        drop(schedule);
        if self.problem.is_plain && self.delay() * WIDE > self.meter.progress.lower_bound {
            self.climb_ladder()?;
        }

        let mut heat = 0;
        loop {
            let mut schedule = self.schedule(self.best.clone())?;
            let gain = self.replan(&mut schedule, round, heat)?;
            drop(schedule);
            if gain == 0 {
                self.prove(round / 2)?;
                self.restart(round / 4)?;
            }
            heat =
                if gain * QUICK * QUICK > self.delay() || heat > 0 && gain == 0 { 0 } else { HEAT };
            round = ROUNDS.1.min(round + round / 4);
        }
    }

    fn delay(&self) -> u64 {
        self.best_cost - self.least_sum
    }

    fn schedule(&mut self, routes: Vec<Route>) -> Result<Schedule<'a>, End> {
        let mut schedule = Schedule::new(self.problem, routes);
        self.keep_if_best(&mut schedule)?;
        self.meter.spend(self.problem.graph.len() / 8 + schedule.sum_of_costs as usize / 2)?;
        Ok(schedule)
    }

    fn keep_if_best(&mut self, schedule: &mut Schedule) -> Result<(), End> {
        if schedule.sum_of_costs < self.best_cost {
            schedule.save(&mut self.best);
            self.best_cost = schedule.sum_of_costs;
            self.meter.progress.sum_of_costs = Some(self.best_cost);
        }
        if self.delay() == 0 { Err(End::Optimal) } else { Ok(()) }
    }

    /// Anneals: the heat falls to 0 over the steps. Returns what the best plan gained.
    fn replan(&mut self, schedule: &mut Schedule, steps: u64, heat: u64) -> Result<u64, End> {
        let (before, deadline) = (self.best_cost, self.meter.steps() + steps);
        while let Some(left @ 1..) = deadline.checked_sub(self.meter.steps()) {
            let chance = (heat * left / steps) as usize;
            let allowance = (0..).take_while(|_| self.random.below(100) < chance).count();
            self.lns.step(schedule, allowance as u32, self.meter)?;
            self.keep_if_best(schedule)?;
        }
        Ok(before - self.best_cost)
    }

    /// Plans with ever farther guidance. A short outlook often fails where a longer one would
    /// not, so the first rung gets a second chance.
    fn climb_ladder(&mut self) -> Result<(), End> {
        for (rung, outlook) in Outlook::LADDER.into_iter().enumerate() {
            if outlook.bytes(self.problem) > self.problem.search_memory {
                break;
            }
            let (before, began) = (self.best_cost, self.meter.steps());
            let guidance = Guidance::new(self.problem, outlook, self.random.fork());
            if let Some(routes) = self.plan_from(0, Some(guidance))? {
                let mut schedule = self.schedule(routes)?;
                self.replan(&mut schedule, (self.meter.steps() - began) / 3, 0)?;
            }
            if rung > 0 && self.best_cost == before {
                break;
            }
        }
        Ok(())
    }

    /// Plans the rest afresh from random times. In a tight puzzle agents must back out for each
    /// other, which replanning them one by one never finds.
    fn restart(&mut self, steps: u64) -> Result<(), End> {
        let deadline = self.meter.steps() + steps;
        while self.problem.is_plain && self.meter.steps() < deadline {
            let time = self.random.below(self.makespan());
            if let Some(routes) = self.plan_from(time, None)?
                && sum_of_costs(&routes) < self.best_cost
            {
                self.schedule(routes)?;
            }
        }
        Ok(())
    }

    /// Follows the best plan up to `time`, and searches on from there.
    fn plan_from(
        &mut self,
        time: usize,
        guidance: Option<Guidance>,
    ) -> Result<Option<Vec<Route>>, End> {
        let at = |route: &Route, time: usize| route[time.min(route.len() - 1)];
        let starts: Vec<Vertex> = self.best.iter().map(|route| at(route, time)).collect();
        let tries = 100 + 4 * (self.makespan() - time) as u64;
        self.meter.spend(starts.len() * (4 + time / 16))?;
        let Found::Routes(rests) = self.lacam.search(&starts, guidance, tries, self.meter)? else {
            return Ok(None);
        };
        let join = |(route, rest): (&Route, Route)| {
            let mut route = (0..time).map(|time| at(route, time)).chain(rest).collect();
            trim(&mut route);
            route
        };
        Ok(Some(self.best.iter().zip(rests).map(join).collect()))
    }

    fn prove(&mut self, steps: u64) -> Result<(), End> {
        let mut schedule = self.schedule(self.best.clone())?;
        let is_proved = proof::prove(&mut schedule, steps, self.meter)?;
        self.keep_if_best(&mut schedule)?;
        if is_proved { Err(End::Optimal) } else { Ok(()) }
    }

    fn makespan(&self) -> usize {
        self.best.iter().map(|route| route.len() - 1).max().unwrap_or(0)
    }
}
