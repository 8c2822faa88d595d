//! Tries to prove a plan optimal, by independence detection (Standley 2010).
//!
//! Split the agents into groups. If no group could do better even with the map to itself, no plan
//! is cheaper. Each agent starts as a group of its own. A group that could do better either does
//! so, or is merged with one that is in its way.

use super::schedule::Schedule;
use crate::joint::{self, Verdict};
use crate::meter::{Meter, Stopped};
use crate::problem::cost;

/// Whether the plan, which may improve on the way, was proved optimal within `steps`.
pub(super) fn prove(
    schedule: &mut Schedule,
    steps: u64,
    meter: &mut Meter,
) -> Result<bool, Stopped> {
    let (problem, deadline) = (schedule.problem, meter.steps() + steps);
    let mut unproved: Vec<Vec<usize>> = (0..problem.agents()).map(|agent| vec![agent]).collect();
    let mut proved: Vec<Vec<usize>> = Vec::new();
    while let Some(mut group) = unproved.pop() {
        if group.len() > joint::MOST_AGENTS {
            return Ok(false);
        }
        let to_beat = group.iter().map(|&agent| cost(&schedule.routes[agent])).sum();
        let routes = match joint::search(problem, &group, to_beat, deadline, meter)? {
            Verdict::Cheaper(routes) => routes,
            Verdict::Unknown => return Ok(false),
            Verdict::NoneCheaper => {
                proved.push(group);
                continue;
            }
        };

        schedule.lift(&group);
        let mut obstacles =
            routes.iter().map(|route| schedule.timetable.first_obstacle(&problem.graph, route));
        if let Some(other) = obstacles.find_map(|obstacle| obstacle) {
            schedule.restore(&group);
            for groups in [&mut proved, &mut unproved] {
                group.extend(groups.extract_if(.., |g| g.contains(&(other as usize))).flatten());
            }
            unproved.push(group);
        } else {
            for (&agent, route) in group.iter().zip(routes) {
                schedule.timetable.add(&problem.graph, agent, &route);
                schedule.replace(agent, route);
            }
            proved.push(group);
        }
    }
    Ok(true)
}
