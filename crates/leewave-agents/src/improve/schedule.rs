//! A whole plan, with its timetable.

use crate::problem::{Problem, Route, cost, sum_of_costs};
use crate::timetable::Timetable;

pub(super) struct Schedule<'a> {
    pub problem: &'a Problem,
    pub routes: Vec<Route>,
    pub timetable: Timetable,
    pub sum_of_costs: u64,
    /// By agent, whether its route has changed since the last `save`.
    unsaved: Vec<bool>,
}

impl<'a> Schedule<'a> {
    pub fn new(problem: &'a Problem, routes: Vec<Route>) -> Self {
        let mut timetable =
            if problem.is_plain { Timetable::new(&problem.graph) } else { problem.moving.clone() };
        routes
            .iter()
            .enumerate()
            .for_each(|(agent, route)| timetable.add(&problem.graph, agent, route));
        let unsaved = vec![true; routes.len()];
        Self { problem, sum_of_costs: sum_of_costs(&routes), routes, timetable, unsaved }
    }

    /// How much later the agent arrives than it would alone.
    pub fn delay(&self, agent: usize) -> u32 {
        cost(&self.routes[agent]) - self.problem.least_costs[agent]
    }

    /// Takes the group's routes out of the timetable, until `restore` or `replace`.
    pub fn lift(&mut self, group: &[usize]) {
        group.iter().for_each(|&agent| {
            self.timetable.remove(&self.problem.graph, agent, &self.routes[agent])
        });
    }

    pub fn restore(&mut self, group: &[usize]) {
        group
            .iter()
            .for_each(|&agent| self.timetable.add(&self.problem.graph, agent, &self.routes[agent]));
    }

    /// Gives the agent a route that is in the timetable already.
    pub fn replace(&mut self, agent: usize, route: Route) {
        self.sum_of_costs += u64::from(cost(&route));
        self.sum_of_costs -= u64::from(cost(&self.routes[agent]));
        self.routes[agent] = route;
        self.unsaved[agent] = true;
    }

    /// Brings up to date a copy of the routes that only this schedule has written to since.
    pub fn save(&mut self, copy: &mut [Route]) {
        for (agent, unsaved) in self.unsaved.iter_mut().enumerate() {
            if std::mem::take(unsaved) {
                copy[agent].clone_from(&self.routes[agent]);
            }
        }
    }
}
