//! Edits of many cells, made whole or not at all.

use leewave::{Cell, Grid};
use pyo3::prelude::*;

use crate::errors::Result;
use crate::interrupt;
use crate::shared::Shared;

/// Fewer changes than this take some milliseconds at most, so they need no way to stop them.
const FEW: usize = 1 << 16;
/// One change takes about as long as copying this many cells.
const COPIED_PER_CHANGE: usize = 64;

/// Makes the changes `0..count`.
///
/// A short edit is made in place, if the engine `will_take` each change. Any other is made on a
/// copy, which an error or Ctrl-C throws away.
fn edit(
    py: Python<'_>,
    shared: &Shared<Grid>,
    count: usize,
    will_take: impl Fn(&Grid, usize) -> bool,
    change: impl Fn(&mut Grid, usize) -> Result<()> + Sync,
) -> Result<()> {
    let in_place = || shared.edit(|grid| (0..count).try_for_each(|at| change(grid, at)));
    let before = shared.snapshot();
    let is_short = count < FEW.max(before.rows() * before.cols() / COPIED_PER_CHANGE);
    if is_short && (0..count).all(|at| will_take(&before, at)) {
        drop(before);
        return in_place();
    }
    py.detach(|| {
        let mut after = before.try_clone()?;
        interrupt::watched(|| {
            (0..count).try_for_each(|at| {
                if at.is_multiple_of(1 << 10) {
                    interrupt::check()?;
                }
                change(&mut after, at)
            })
        })?;
        // If another thread's edit came first, this one follows it.
        if shared.replace(&before, after) { Ok(()) } else { in_place() }
    })
}

fn can_open(grid: &Grid, cell: Cell) -> bool {
    grid.contains(cell)
        && grid.heights().is_none_or(|heights| !heights[cell.row * grid.cols() + cell.col].is_nan())
}

fn is_cost(grid: &Grid, cost: f64) -> bool {
    cost > 0.0 || cost == 0.0 && grid.zero_is_free()
}

pub(crate) fn walls(
    py: Python<'_>,
    shared: &Shared<Grid>,
    cells: &[Cell],
    wall: bool,
) -> Result<()> {
    let will_take = |grid: &Grid, at| wall && grid.contains(cells[at]) || can_open(grid, cells[at]);
    edit(py, shared, cells.len(), will_take, |grid, at| Ok(grid.set_wall(cells[at], wall)?))
}

pub(crate) fn costs(
    py: Python<'_>,
    shared: &Shared<Grid>,
    cells: &[Cell],
    costs: &[f64],
) -> Result<()> {
    let will_take = |grid: &Grid, at| grid.contains(cells[at]) && is_cost(grid, costs[at]);
    edit(py, shared, cells.len(), will_take, |grid, at| Ok(grid.set_cost(cells[at], costs[at])?))
}

/// Gives each cell its own height or kind.
pub(crate) fn values<T: Copy + Sync>(
    py: Python<'_>,
    shared: &Shared<Grid>,
    (cells, values): (&[Cell], &[T]),
    set: fn(&mut Grid, Cell, T) -> std::result::Result<(), leewave::Error>,
) -> Result<()> {
    let will_take = |grid: &Grid, at| grid.contains(cells[at]);
    edit(py, shared, cells.len(), will_take, |grid, at| Ok(set(grid, cells[at], values[at])?))
}

pub(crate) fn edges(
    py: Python<'_>,
    shared: &Shared<Grid>,
    [starts, ends]: [&[Cell]; 2],
    costs: Option<&[f64]>,
    both_ways: bool,
) -> Result<()> {
    let edge = |at: usize| (starts[at], ends[at], costs.map(|costs| costs[at]));
    let will_take = |grid: &Grid, at| {
        let (from, to, cost) = edge(at);
        from != to
            && grid.contains(from)
            && grid.contains(to)
            && cost.is_none_or(|cost| is_cost(grid, cost))
    };
    edit(py, shared, starts.len(), will_take, |grid, at| {
        let (from, to, cost) = edge(at);
        grid.set_edge(from, to, cost)?;
        if both_ways {
            grid.set_edge(to, from, cost)?;
        }
        Ok(())
    })
}
