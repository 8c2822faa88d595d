//! Many agents.

use std::time::Instant;

use leewave::Cell;
use leewave_agents::{Outcome, Planner, Progress};
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;

use crate::arrays::{Cells, Table, cell_table, try_collect};
use crate::errors::Result;
use crate::field::Field;
use crate::grid::Grid;
use crate::interrupt;
use crate::options::{self, Keywords};
use crate::shared::with_crowd;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Limits {
    time: f64,
    timeout: f64,
    effort: Option<u64>,
    seed: u64,
    max_memory: Option<u64>,
}

#[derive(IntoPyObject)]
pub(crate) struct Planned<'py> {
    status: &'static str,
    paths: Vec<Table<'py, i64>>,
    lower_bound: Option<u64>,
    optimal: bool,
    effort: Option<u64>,
    cut_off: Option<usize>,
    interrupted: bool,
}

#[pyfunction]
pub(crate) fn plan_agents<'py>(
    py: Python<'py>,
    grid: &Grid,
    starts: Cells,
    goals: Cells,
    moving: Vec<Cells>,
    limits: Limits,
    options: &Keywords<'_>,
) -> Result<Planned<'py>> {
    let planner = Planner::new().options(options::movement(options)?).seed(limits.seed);
    let planner = planner.moving(moving.iter().map(|path| path.as_ref().to_vec()).collect());
    let planner = limits.max_memory.into_iter().fold(planner, Planner::max_memory);
    let (grid, began, mut outcome) = (grid.snapshot(), Instant::now(), None);
    let go_on = |progress: Progress| match (progress.sum_of_costs, limits.effort) {
        _ if interrupt::interrupted() => false,
        (None, _) => began.elapsed().as_secs_f64() < limits.timeout,
        (Some(_), None) => began.elapsed().as_secs_f64() < limits.time,
        (Some(_), Some(effort)) => progress.effort < effort,
    };
    let work = || {
        outcome = Some(planner.plan_while(&grid, starts.as_ref(), goals.as_ref(), go_on)?);
        Ok(())
    };
    let raised = interrupt::detached(py, work).err().map(PyErr::from);

    // Ctrl-C means "that is good enough" only once there is a plan.
    let (outcome, interrupted) = match (outcome, raised) {
        (Some(outcome), None) => (outcome, false),
        (Some(outcome @ Outcome::Solved(_)), Some(error))
            if error.is_instance_of::<PyKeyboardInterrupt>(py) =>
        {
            (outcome, true)
        }
        (_, raised) => return Err(raised.expect("only an error leaves no outcome").into()),
    };
    let (status, lower_bound) = (outcome.status(), outcome.lower_bound());
    let cut_off = if let Outcome::Impossible { cut_off, .. } = outcome { cut_off } else { None };
    let plan = outcome.solved();
    let paths = plan.as_ref().map_or(&[][..], |plan| plan.paths());
    Ok(Planned {
        status,
        paths: try_collect(paths.iter().map(|path| cell_table(py, path.iter().copied())))?,
        lower_bound,
        optimal: plan.as_ref().is_some_and(|plan| plan.is_optimal()),
        effort: plan.as_ref().map(|plan| plan.effort()),
        cut_off,
        interrupted,
    })
}

#[pyfunction]
pub(crate) fn advance<'py>(
    py: Python<'py>,
    grid: &Grid,
    groups: Vec<(PyRef<'_, Field>, Cells)>,
    blocked: Cells,
) -> Result<Vec<Table<'py, i64>>> {
    let grid = grid.snapshot();
    let fields = try_collect(groups.iter().map(|(field, _)| field.snapshot()))?;
    let mut positions: Vec<Vec<Cell>> =
        groups.iter().map(|(_, cells)| cells.as_ref().to_vec()).collect();
    let mut groups: Vec<_> = fields
        .iter()
        .zip(&mut positions)
        .map(|(field, cells)| (&**field, &mut cells[..]))
        .collect();
    interrupt::detached(py, || {
        Ok(with_crowd(|crowd| crowd.advance(&grid, &mut groups, blocked.as_ref()))?)
    })?;
    try_collect(positions.into_iter().map(|cells| cell_table(py, cells.into_iter())))
}
