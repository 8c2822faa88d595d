//! Many agents on one grid, with no collisions.
//!
//! A [`Planner`] takes each agent from its own start to its own goal:
//!
//! ```
//! use leewave::{Cell, Grid};
//! use leewave_agents::Planner;
//!
//! let grid: Grid = ".....\n##.##".parse()?;
//! let (west, east) = (Cell::new(0, 0), Cell::new(0, 4));
//! let outcome = Planner::new().plan(&grid, &[west, east], &[east, west], 10_000)?;
//! let plan = outcome.solved().expect("they pass at the bay");
//! assert_eq!((plan.sum_of_costs(), plan.lower_bound(), plan.is_optimal()), (11, 8, true));
//! # Ok::<(), leewave_agents::Error>(())
//! ```
//!
//! Unlike the engine's answers, a plan need not be the best. It comes with a lower bound, and is
//! called optimal only when that is proved.
//!
//! For games, [`advance`] and [`Crowd`] move thousands of agents one step down shared fields, and
//! are cheap enough for every frame.
//!
//! The crate reads no clock and starts no thread. To limit the time, look at your own clock in
//! [`Planner::plan_while`].

mod body;
mod crowd;
mod diagonals;
mod distances;
mod error;
mod graph;
mod improve;
mod joint;
mod lacam;
mod meter;
mod plan;
mod planner;
mod problem;
mod reroute;
mod sipp;
mod terms;
mod timetable;

pub use crowd::{Crowd, advance};
use leewave::{memory, random};

pub use error::Error;
pub use meter::Progress;
pub use plan::{Outcome, Plan};
pub use planner::Planner;
