//! Many agents.

use std::cell::RefCell;

use leewave_agents::{Crowd, Outcome, Planner};
use wasm_bindgen::prelude::*;

use super::field::Field;
use super::options::Options;
use crate::arrays::Cols;
use crate::error::{Error, Result};
use crate::grid::Grid;

/// Half of what WebAssembly can address.
const MOST_BYTES: u64 = 2_000_000_000;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

impl From<leewave_agents::Error> for Error {
    fn from(error: leewave_agents::Error) -> Self {
        Self::new(error.kind(), error.message())
    }
}

#[wasm_bindgen]
pub struct Plan {
    outcome: Outcome,
    places: Cols,
}

impl Plan {
    fn solved(&self) -> Option<&leewave_agents::Plan> {
        match &self.outcome {
            Outcome::Solved(plan) => Some(plan),
            _ => None,
        }
    }
}

#[wasm_bindgen]
impl Plan {
    /// Looks for a first plan for `timeout` seconds, and improves it until `time` has passed.
    /// `moving` holds each fixed path as its length and then its cells.
    #[wasm_bindgen(constructor)]
    #[allow(clippy::too_many_arguments, reason = "a struct would add to the package")]
    pub fn new(
        grid: &Grid,
        starts: &[u32],
        goals: &[u32],
        mut moving: &[u32],
        options: &Options,
        seed: u64,
        time: f64,
        timeout: f64,
    ) -> Result<Self> {
        let (places, began) = (grid.places(), now());
        let mut paths = Vec::new();
        while let [len, rest @ ..] = moving {
            let (path, later) = rest.split_at(*len as usize);
            paths.push(places.cells(path)?);
            moving = later;
        }
        let planner = Planner::new().options(options.inner.clone()).moving(paths).seed(seed);
        let (starts, goals) = (places.cells(starts)?, places.cells(goals)?);
        let outcome = planner.max_memory(MOST_BYTES).plan_while(
            &grid.inner,
            &starts,
            &goals,
            |progress| now() - began < 1000.0 * progress.sum_of_costs.map_or(timeout, |_| time),
        )?;
        Ok(Self { outcome, places })
    }

    pub fn status(&self) -> String {
        self.outcome.status().into()
    }

    pub fn lower_bound(&self) -> Option<f64> {
        self.outcome.lower_bound().map(|bound| bound as f64)
    }

    pub fn sum_of_costs(&self) -> Option<f64> {
        self.solved().map(|plan| plan.sum_of_costs() as f64)
    }

    pub fn makespan(&self) -> Option<usize> {
        self.solved().map(|plan| plan.makespan())
    }

    pub fn is_optimal(&self) -> bool {
        self.solved().is_some_and(|plan| plan.is_optimal())
    }

    pub fn path(&self, agent: usize) -> Result<Vec<u32>> {
        let path = self.solved().and_then(|plan| plan.paths().get(agent));
        self.places.indexes(path.map_or(&[], Vec::as_slice))
    }
}

#[wasm_bindgen]
pub fn advance(grid: &Grid, field: &Field, positions: &[u32], blocked: &[u32]) -> Result<Vec<u32>> {
    thread_local!(static CROWD: RefCell<Crowd> = RefCell::new(Crowd::new()));
    let (mut positions, blocked) = (grid.places().cells(positions)?, grid.places().cells(blocked)?);
    let group = (&field.0, &mut positions[..]);
    CROWD.with_borrow_mut(|crowd| crowd.advance(&grid.inner, &mut [group], &blocked))?;
    grid.places().indexes(&positions)
}
