//! A path, or why there is none. It is handed over in one call, since each takes a short path's time.

use leewave::{Path, Reason};
use wasm_bindgen::prelude::*;

use crate::arrays::{Cols, with_capacity};
use crate::error::Result;
use crate::grid::Grid;

#[wasm_bindgen(raw_module = "../outcome.js")]
extern "C" {
    #[wasm_bindgen(typescript_type = "import('../outcome.js').Outcome")]
    pub type Outcome;

    #[allow(clippy::too_many_arguments, reason = "a struct would take a call for each")]
    fn outcome(
        reason: Option<&str>,
        cost: f64,
        steps: usize,
        turns: usize,
        places: &[u32],
        points: Option<&[f64]>,
        approximate: bool,
        accounts: Option<&[f64]>,
        order: Option<&[usize]>,
        optimal: Option<bool>,
    ) -> Outcome;
}

impl Outcome {
    pub(crate) fn new(grid: &Grid, outcome: &leewave::Outcome) -> Result<Self> {
        let path = match outcome {
            leewave::Outcome::Found(path) | leewave::Outcome::Partial(path, _) => Some(path),
            _ => None,
        };
        Self::of_path(grid.places(), path, outcome.reason())
    }

    pub(crate) fn of_path(cols: Cols, path: Option<&Path>, reason: Option<Reason>) -> Result<Self> {
        let reason = reason.map(Reason::name);
        let Some(path) = path else {
            return Ok(outcome(reason, f64::INFINITY, 0, 0, &[], None, false, None, None, None));
        };
        let mut places = with_capacity(path.steps() + 1 + path.waypoints().len())?;
        places.extend(path.cells().map(|cell| cols.index(cell)));
        places.extend(path.waypoints().iter().map(|&cell| cols.index(cell)));
        let points = path.points().map(<[_]>::as_flattened);
        Ok(outcome(
            reason,
            path.cost(),
            path.steps(),
            path.turns(),
            &places,
            points,
            path.is_approximate(),
            Some(path.accounts()?.as_flattened()),
            path.order(),
            path.is_order_optimal(),
        ))
    }
}

/// The first part of a path that was handed over, which costs at most `limit`.
#[wasm_bindgen]
pub fn until(
    cols: usize,
    cells: &[u32],
    waypoints: &[u32],
    accounts: &[f64],
    cost: f64,
    limit: f64,
) -> Result<Outcome> {
    let (cols, accounts) = (Cols(cols), accounts.as_chunks().0);
    let path = Path::of_accounts(cols.cells(cells)?, cols.cells(waypoints)?, accounts, cost)?;
    Outcome::of_path(cols, Some(&path.until(limit)?), None)
}
