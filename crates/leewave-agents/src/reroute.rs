//! A first plan for bodies, or among others that move: rip up and reroute.
//!
//! ```text
//! while an agent has no route:
//!     until it finds one among the routes so far, rip up one that is in its way
//!     put back those that it does not collide with after all
//!     if that has long gained nothing, search jointly for the last few agents
//! ```
//!
//! An agent that keeps ripping up others sets off late by chance, which gives them time to get
//! out of its way. The joint search finds what needs both sides to yield. If it runs dry, those
//! agents have no plan even by themselves, which proves that there is none for all.

use crate::graph::NONE;
use crate::joint::{self, Verdict};
use crate::meter::{Meter, Stopped};
use crate::problem::{Problem, Route, cost};
use crate::random::Random;
use crate::sipp::Sipp;
use crate::timetable::{FOREVER, Timetable};

/// The steps without a gain before the first joint search, which may take as many.
const PATIENCE: u64 = 20_000;

/// Each agent's cheapest route among the moving others alone, up to the first that has none.
pub(crate) fn lone_routes(
    problem: &Problem,
    random: Random,
    meter: &mut Meter,
) -> Result<Vec<Route>, Stopped> {
    let (mut sipp, mut routes) = (Sipp::new(problem, random), Vec::new());
    for (agent, &start) in problem.starts.iter().enumerate() {
        if problem.moving.stays(start).first().is_some_and(|stay| stay.from == 0) {
            break;
        }
        let Some(route) = sipp.route(agent, &problem.moving, 0..FOREVER, meter)? else { break };
        routes.push(route);
    }
    Ok(routes)
}

/// Routes that do not collide, or `None` if it is proved that there are none.
pub(crate) fn search(
    problem: &Problem,
    lone: &[Route],
    mut random: Random,
    meter: &mut Meter,
) -> Result<Option<Vec<Route>>, Stopped> {
    let mut waiting = Vec::from_iter(0..problem.agents());
    random.shuffle(&mut waiting);
    let mut draft = Draft {
        problem,
        routes: vec![Vec::new(); problem.agents()],
        timetable: problem.moving.clone(),
        waiting,
        lifted: Vec::new(),
        quarrels: vec![0; problem.agents()],
        latest: Vec::new(),
        sipp: Sipp::new(problem, random.fork()),
        random,
    };
    let (mut fewest, mut since, mut patience) = (usize::MAX, 0, PATIENCE);
    while let Some(agent) = draft.waiting.pop() {
        draft.place(agent, &lone[agent], meter)?;
        if draft.waiting.len() < fewest {
            (fewest, since) = (draft.waiting.len(), meter.steps());
        } else if meter.steps() - since > patience {
            if !draft.place_jointly(patience, meter)? {
                return Ok(None);
            }
            (since, patience) = (meter.steps(), patience + patience / 2);
        }
    }
    Ok(Some(draft.routes))
}

/// Routes that do not collide, for some of the agents.
struct Draft<'a> {
    problem: &'a Problem,
    routes: Vec<Route>,
    timetable: Timetable,
    /// The agents that have no route. The last is next.
    waiting: Vec<usize>,
    /// Those whose routes are out of the timetable, but may still go back.
    lifted: Vec<usize>,
    /// By agent, how often it has had to rip up others.
    quarrels: Vec<u32>,
    /// The last agents to quarrel, the very last first.
    latest: Vec<usize>,
    sipp: Sipp<'a>,
    random: Random,
}

impl Draft<'_> {
    fn place(&mut self, agent: usize, lone: &Route, meter: &mut Meter) -> Result<(), Stopped> {
        let graph = &self.problem.graph;
        let longest = (self.quarrels[agent] / 2).min(16) * (4 + cost(lone) / 8);
        let wait = self.random.below(2 * longest as usize).saturating_sub(longest as usize) as u32;
        let route = loop {
            let timetable = &self.timetable;
            if let Some(route) = self.sipp.route(agent, timetable, wait..FOREVER, meter)? {
                break route;
            }
            // Either an agent at its goal shuts the way, or this one is run over early on.
            let shut = lone.iter().find(|&&at| !self.sipp.has_reached(at));
            let resting = shut.and_then(|&at| timetable.stays_from(at, FOREVER - 1).first());
            let resting = resting.map(|stay| stay.agent).filter(|&other| other != NONE);
            match resting.or_else(|| timetable.first_obstacle(graph, lone)) {
                Some(other) => self.lift(other as usize, meter)?,
                None => break lone.clone(),
            }
        };
        if !self.lifted.is_empty() {
            self.quarrels[agent] += 1;
            self.note(agent);
        }
        self.lay(agent, route, meter)?;
        self.put_back(meter)
    }

    /// Routes as many of the latest agents together as `steps` allow. False if they have no plan.
    fn place_jointly(&mut self, steps: u64, meter: &mut Meter) -> Result<bool, Stopped> {
        let (problem, deadline, mut routes) = (self.problem, meter.steps() + steps, Vec::new());
        for size in 2..=self.latest.len() {
            match joint::search(problem, &self.latest[..size], joint::ANY, deadline, meter)? {
                Verdict::Cheaper(found) => routes = found,
                Verdict::NoneCheaper => return Ok(false),
                Verdict::Unknown => break,
            }
        }
        let group = self.latest[..routes.len()].to_vec();
        for &agent in group.iter().filter(|agent| !self.waiting.contains(agent)) {
            self.timetable.remove(&problem.graph, agent, &self.routes[agent]);
        }
        self.waiting.retain(|agent| !group.contains(agent));
        for (agent, route) in group.into_iter().zip(routes) {
            while let Some(other) = self.timetable.first_obstacle(&problem.graph, &route) {
                self.lift(other as usize, meter)?;
            }
            self.lay(agent, route, meter)?;
        }
        self.put_back(meter).map(|()| true)
    }

    fn note(&mut self, agent: usize) {
        self.latest.retain(|&other| other != agent);
        self.latest.insert(0, agent);
        self.latest.truncate(joint::MOST_AGENTS);
    }

    fn lay(&mut self, agent: usize, route: Route, meter: &mut Meter) -> Result<(), Stopped> {
        self.timetable.add(&self.problem.graph, agent, &route);
        self.routes[agent] = route;
        meter.spend(self.problem.upkeep(&self.routes[agent]))
    }

    fn lift(&mut self, agent: usize, meter: &mut Meter) -> Result<(), Stopped> {
        self.timetable.remove(&self.problem.graph, agent, &self.routes[agent]);
        self.lifted.push(agent);
        meter.spend(self.problem.upkeep(&self.routes[agent]))
    }

    fn put_back(&mut self, meter: &mut Meter) -> Result<(), Stopped> {
        while let Some(agent) = self.lifted.pop() {
            let route = std::mem::take(&mut self.routes[agent]);
            if self.timetable.first_obstacle(&self.problem.graph, &route).is_none() {
                self.lay(agent, route, meter)?;
            } else {
                self.waiting.push(agent);
                self.note(agent);
            }
        }
        Ok(())
    }
}
