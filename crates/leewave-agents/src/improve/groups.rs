//! Picks a few agents that may gain from being planned again together.

use super::schedule::Schedule;
use crate::graph::{NONE, Vertex};
use crate::problem::cost;
use crate::random::Random;

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    /// A late agent, first, and those in the way of a quicker route for it.
    Blockers,
    /// The same, in any order.
    ShuffledBlockers,
    /// Those that pass near one place at about one time.
    Bystanders,
}

/// At most `size` agents, in the order in which to plan them.
pub(super) fn pick(
    schedule: &Schedule,
    kind: Kind,
    size: usize,
    random: &mut Random,
) -> Vec<usize> {
    let mut group = Group { schedule, agents: vec![late_agent(schedule, random)], size };
    match kind {
        Kind::Blockers | Kind::ShuffledBlockers => group.add_blockers(random),
        Kind::Bystanders => group.add_bystanders(random),
    }
    let fixed = usize::from(matches!(kind, Kind::Blockers));
    random.shuffle(&mut group.agents[fixed..]);
    group.agents
}

/// An agent that is late, if one can be found soon.
fn late_agent(schedule: &Schedule, random: &mut Random) -> usize {
    let agents = schedule.routes.len();
    let late = (0..agents).map(|_| random.below(agents)).find(|&agent| schedule.delay(agent) > 0);
    late.unwrap_or_else(|| random.below(agents))
}

struct Group<'a> {
    schedule: &'a Schedule<'a>,
    agents: Vec<usize>,
    size: usize,
}

impl Group<'_> {
    fn is_full(&self) -> bool {
        self.agents.len() == self.size
    }

    fn add(&mut self, agent: u32) {
        if agent != NONE && !self.is_full() && !self.agents.contains(&(agent as usize)) {
            self.agents.push(agent as usize);
        }
    }

    fn add_blockers(&mut self, random: &mut Random) {
        let Schedule { problem, timetable, .. } = self.schedule;
        let late = self.agents[0];
        // Whoever crosses its goal last keeps it from settling there.
        let crossers = timetable.stays_from(problem.goals[late], problem.least_costs[late]);
        let count = 1 + random.below(self.size);
        crossers.iter().rev().skip(1).take(count).for_each(|stay| self.add(stay.agent));

        let mut walker = late;
        for _ in 0..self.size + 2 {
            self.walk(walker, random);
            walker = random.pick(&self.agents);
        }
    }

    /// Leaves the agent's route at some time, while it could still gain, heads straight for
    /// the goal, and adds those that it runs into (Li et al. 2021).
    fn walk(&mut self, agent: usize, random: &mut Random) {
        let Schedule { problem, routes, timetable, .. } = self.schedule;
        let (route, distances) = (&routes[agent], problem.distances.of(agent));
        let due = cost(route) + u32::from(self.schedule.delay(agent) == 0);
        let can_gain = |at: Vertex, time: u32| time + u32::from(distances[at as usize]) < due;
        let last =
            (0..cost(route)).take_while(|&time| can_gain(route[time as usize], time)).count();
        let mut time = random.below(last) as u32;
        let mut from = route[time as usize];
        let mut choices = Vec::new();
        while !self.is_full() && distances[from as usize] > 0 {
            time += 1;
            let is_nearer = |to: Vertex| distances[to as usize] < distances[from as usize];
            choices.clear();
            choices.extend(problem.graph.neighbours(from).iter().filter(|&&to| is_nearer(to)));
            if choices.is_empty() {
                break;
            }
            let to = random.pick(&choices);
            if let Some(other) = timetable.obstacle(&problem.graph, from, to, time) {
                self.add(other);
            }
            from = to;
        }
    }

    fn add_bystanders(&mut self, random: &mut Random) {
        let Schedule { problem, routes, timetable, .. } = self.schedule;
        let route = &routes[self.agents[0]];
        let time = random.below(route.len());
        let mut at = route[time];
        for _ in 0..8 * self.size {
            if let Some(stay) = timetable.stays_from(at, time as u32).first() {
                self.add(stay.agent);
            }
            at = random.pick(problem.graph.choices(at));
        }
    }
}
