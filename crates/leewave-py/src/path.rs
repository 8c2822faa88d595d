//! Paths.

use leewave::{Outcome, Reason};
use pyo3::prelude::*;

use crate::arrays::{Table, cell_table, collect, table};
use crate::errors::Result;

#[pyclass(frozen, module = "leewave._native")]
pub(crate) struct Path(pub leewave::Path);

/// The path if there is one, whole or partial, and the reason if no goal was reached.
pub(crate) type Answer = (Option<Path>, Option<&'static str>);

pub(crate) fn answer(outcome: Outcome) -> Answer {
    let reason = outcome.reason().map(Reason::name);
    match outcome {
        Outcome::Found(path) | Outcome::Partial(path, _) => (Some(Path(path)), reason),
        _ => (None, reason),
    }
}

#[pymethods]
impl Path {
    /// The cells, the cost, the turns and whether it is approximate. One call is quicker than four.
    fn parts<'py>(&self, py: Python<'py>) -> Result<(Table<'py, i64>, f64, usize, bool)> {
        Ok((
            cell_table(py, self.0.cells())?,
            self.0.cost(),
            self.0.turns(),
            self.0.is_approximate(),
        ))
    }

    fn until(&self, cost: f64) -> Result<Self> {
        Ok(Self(self.0.until(cost)?))
    }

    /// The order of the stops, and whether it is proved the cheapest.
    fn tour(&self) -> (Option<&[usize]>, Option<bool>) {
        (self.0.order(), self.0.is_order_optimal())
    }

    fn waypoints<'py>(&self, py: Python<'py>) -> Result<Table<'py, i64>> {
        cell_table(py, self.0.waypoints().iter().copied())
    }

    fn points<'py>(&self, py: Python<'py>) -> Result<Option<Table<'py, f64>>> {
        let Some(points) = self.0.points() else { return Ok(None) };
        Ok(Some(table(py, 2, collect(points.len(), points.iter().copied())?.into_flattened())))
    }
}
