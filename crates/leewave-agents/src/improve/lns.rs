//! Large neighbourhood search (Li et al. 2021): lift a few agents out of the plan, route them
//! again one by one, and keep the result unless it is worse.

use super::groups::{self, Kind};
use super::schedule::Schedule;
use crate::meter::{Meter, Stopped};
use crate::problem::{Problem, cost};
use crate::random::Random;
use crate::sipp::Sipp;

/// What is left of an arm's record after each try.
const FADE: f64 = 0.9997;

/// A way to pick a group, with what it has lately gained and spent.
struct Arm {
    kind: Kind,
    size: usize,
    gained: f64,
    spent: f64,
}

pub(super) struct Lns<'a> {
    sipp: Sipp<'a>,
    random: Random,
    arms: Vec<Arm>,
}

impl<'a> Lns<'a> {
    pub fn new(problem: &'a Problem, mut random: Random) -> Self {
        let kinds = [Kind::Blockers, Kind::ShuffledBlockers, Kind::Bystanders];
        let groups = kinds.into_iter().flat_map(|kind| [2, 4, 8, 16].map(|size| (kind, size)));
        let arms = groups.chain([(Kind::Blockers, 1)]);
        let arms = arms.map(|(kind, size)| Arm { kind, size, gained: 0.0, spent: 0.0 }).collect();
        Self { sipp: Sipp::new(problem, random.fork()), random, arms }
    }

    /// Tries one group, and keeps its new routes if they cost at most `allowance` more.
    pub fn step(
        &mut self,
        schedule: &mut Schedule,
        allowance: u32,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let (cost_before, steps_before) = (schedule.sum_of_costs, meter.steps());
        let arm = self.choose_arm();
        let Arm { kind, size, .. } = self.arms[arm];
        let group = groups::pick(schedule, kind, size, &mut self.random);
        self.replan(schedule, &group, allowance, meter)?;

        for arm in &mut self.arms {
            arm.gained *= FADE;
            arm.spent *= FADE;
        }
        self.arms[arm].gained += cost_before.saturating_sub(schedule.sum_of_costs) as f64;
        self.arms[arm].spent += (meter.steps() - steps_before) as f64;
        Ok(())
    }

    /// Shares the work among the arms by the square of what each gains for it.
    fn choose_arm(&self) -> usize {
        let claim = |arm: &Arm| {
            let spent = arm.spent + 1.0;
            let rate = (arm.gained + 1.0) / spent;
            rate * rate / spent
        };
        let arms = self.arms.iter().map(claim).enumerate();
        arms.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(arm, _)| arm)
    }

    fn replan(
        &mut self,
        schedule: &mut Schedule,
        group: &[usize],
        allowance: u32,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let problem = schedule.problem;
        meter.spend(group.iter().map(|&agent| problem.upkeep(&schedule.routes[agent])).sum())?;
        let mut slack = allowance + group.iter().map(|&agent| schedule.delay(agent)).sum::<u32>();
        schedule.lift(group);
        let mut routes = Vec::with_capacity(group.len());
        for &agent in group {
            let most = problem.least_costs[agent] + slack;
            let Some(route) = self.sipp.route(agent, &schedule.timetable, 0..most + 1, meter)?
            else {
                break;
            };
            slack = most - cost(&route);
            schedule.timetable.add(&problem.graph, agent, &route);
            routes.push(route);
        }
        if routes.len() == group.len() {
            group.iter().zip(routes).for_each(|(&agent, route)| schedule.replace(agent, route));
        } else {
            group.iter().zip(routes).for_each(|(&agent, route)| {
                schedule.timetable.remove(&problem.graph, agent, &route)
            });
            schedule.restore(group);
        }
        Ok(())
    }
}
