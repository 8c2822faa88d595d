//! What came of planning, in one line or as JSON.

use std::io;

use leewave_agents::{Outcome, Plan};
use leewave_formats::Query;

use crate::output::Output;
use crate::output::json::List;
use crate::output::words::count;
use crate::units::Units;

pub fn verdict(
    outcome: &Outcome,
    rows: &[Query],
    has_moving: bool,
    units: Units,
    was_interrupted: bool,
) -> String {
    let among = if has_moving { " among the moving others" } else { "" };
    match *outcome {
        Outcome::Solved(ref plan) => format!(
            "Plan for {}: sum of costs {}{}, lower bound {}, makespan {}",
            count(rows.len(), "agent", "agents"),
            plan.sum_of_costs(),
            if plan.is_optimal() { " (optimal)" } else { "" },
            plan.lower_bound(),
            plan.makespan(),
        ),
        Outcome::Impossible { cut_off: Some(agent), .. } => {
            let Query { from, to, line, .. } = rows[agent];
            let [from, to] = [from, to].map(|cell| units.coordinates(cell));
            format!(
                "No plan: agent {agent} (line {line}) has no path from {from} to {to}{among} (impossible)"
            )
        }
        Outcome::Impossible { .. } => {
            format!("No plan: the agents cannot all get past each other{among} (impossible)")
        }
        _ if was_interrupted => "No plan yet: stopped by Ctrl-C (timeout)".into(),
        _ => "No plan yet: there may be one, so try a longer --timeout or fewer agents (timeout)"
            .into(),
    }
}

pub fn write_json(outcome: &Outcome, units: Units, output: &mut Output) -> io::Result<()> {
    let (plan, cut_off) = match *outcome {
        Outcome::Solved(ref plan) => (Some(plan), None),
        Outcome::Impossible { cut_off, .. } => (None, cut_off),
        _ => (None, None),
    };
    let paths = plan.map(|plan| {
        List(move || {
            let paths = plan.paths().iter();
            paths.map(move |path| {
                List(move || path.iter().map(move |&cell| units.coordinates(cell)))
            })
        })
    });
    output.json(|json| {
        json.put("status", outcome.status())?
            .put("sum_of_costs", plan.map(Plan::sum_of_costs))?
            .put("makespan", plan.map(Plan::makespan))?
            .put("lower_bound", outcome.lower_bound())?
            .put("optimal", plan.is_some_and(Plan::is_optimal))?
            .put("cut_off", cut_off)?
            .put("effort", plan.map(Plan::effort))?
            .put("paths", paths)?;
        Ok(())
    })
}
