//! A path, or why there is none. It is handed over in one call, since each takes a short path's time.

use leewave::{Path, Reason};
use wasm_bindgen::prelude::*;

use crate::arrays::with_capacity;
use crate::error::Result;
use crate::grid::Grid;

#[wasm_bindgen(raw_module = "../outcome.js")]
extern "C" {
    #[wasm_bindgen(typescript_type = "import('../outcome.js').Outcome")]
    pub type Outcome;

    fn outcome(
        reason: Option<&str>,
        cost: f64,
        steps: usize,
        turns: usize,
        places: &[u32],
        points: Option<&[f64]>,
        approximate: bool,
    ) -> Outcome;
}

impl Outcome {
    pub(crate) fn new(grid: &Grid, outcome: &leewave::Outcome) -> Result<Self> {
        let path = match outcome {
            leewave::Outcome::Found(path) | leewave::Outcome::Partial(path, _) => Some(path),
            _ => None,
        };
        Self::of_path(grid, path, outcome.reason())
    }

    pub(crate) fn of_path(
        grid: &Grid,
        path: Option<&Path>,
        reason: Option<Reason>,
    ) -> Result<Self> {
        let reason = reason.map(Reason::name);
        let Some(path) = path else {
            return Ok(outcome(reason, f64::INFINITY, 0, 0, &[], None, false));
        };
        let mut places = with_capacity(path.steps() + 1 + path.waypoints().len())?;
        let cols = grid.places();
        places.extend(path.cells().map(|cell| cols.index(cell)));
        places.extend(path.waypoints().iter().map(|&cell| cols.index(cell)));
        let points = path.points().map(<[_]>::as_flattened);
        let approximate = path.is_approximate();
        Ok(outcome(reason, path.cost(), path.steps(), path.turns(), &places, points, approximate))
    }
}
