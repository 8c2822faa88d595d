//! Many pairs of a start and a goal.

use leewave::{Batch, Cell, Error, Grid, Index, Options, Outcome, Searcher};
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::arrays::{Cells, collect, try_collect};
use crate::errors::Result;
use crate::interrupt::{self, Poll};
use crate::path::{Answer, answer};
use crate::shared::search;

/// The starts, and as many goals.
pub(crate) type Pairs = (Cells, Cells);

pub(crate) enum Method<'a> {
    Search,
    /// With an index if the batch repays one.
    Planned,
    Indexed(&'a Index),
}

pub(crate) fn or_infinity(cost: Option<f64>) -> f64 {
    cost.unwrap_or(f64::INFINITY)
}

pub(crate) fn costs<'py>(
    py: Python<'py>,
    grid: &Grid,
    options: &Options,
    (starts, goals): &Pairs,
    threads: usize,
    method: Method<'_>,
) -> Result<Bound<'py, PyArray1<f64>>> {
    let count = starts.as_ref().len();
    let pairs = starts.as_ref().iter().copied().zip(goals.as_ref().iter().copied());
    let pairs = collect(count, pairs)?;
    let work = |poll: Poll| {
        let options = options.clone().interrupt(poll);
        let mut batch = Batch::new(grid, &options)?.threads(threads);
        match method {
            Method::Search => {}
            Method::Planned => batch.plan_costs(&pairs, count, interrupt::progress(poll))?,
            Method::Indexed(index) => batch = batch.index(index)?,
        }
        collect(count, batch.costs(&pairs)?.into_iter().map(or_infinity))
    };
    let costs = if threads == 1 || count <= 1 {
        py.detach(|| interrupt::watched(|| work(interrupt::interrupted)))
    } else {
        interrupt::watched_threads(py, work)
    };
    Ok(PyArray1::from_vec(py, costs?))
}

/// The cost from every start to every goal, row by row.
pub(crate) fn matrix<'py>(
    py: Python<'py>,
    grid: &Grid,
    options: &Options,
    (starts, goals): &(Cells, Cells),
    threads: usize,
) -> Result<Bound<'py, PyArray1<f64>>> {
    let costs = interrupt::watched_threads(py, |poll| {
        let mut batch = Batch::new(grid, &options.clone().interrupt(poll))?.threads(threads);
        let costs = batch.matrix(starts.as_ref(), goals.as_ref())?;
        collect(costs.len(), costs.into_iter().map(or_infinity))
    });
    Ok(PyArray1::from_vec(py, costs?))
}

/// The answer to each pair, from this thread's searcher.
pub(crate) fn paths(
    py: Python<'_>,
    options: &Options,
    (starts, goals): &Pairs,
    ask: impl Fn(&mut Searcher, Cell, Cell, &Options) -> std::result::Result<Outcome, Error> + Sync,
) -> Result<Vec<Answer>> {
    search(py, |searcher| {
        try_collect(starts.as_ref().iter().zip(goals.as_ref()).map(|(&start, &goal)| {
            interrupt::check()?;
            Ok(answer(ask(searcher, start, goal, options)?))
        }))
    })
}
