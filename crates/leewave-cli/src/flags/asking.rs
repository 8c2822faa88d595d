//! The flags that shape one question.

use anyhow::{Result, ensure};
use clap::Args;
use leewave::{Cell, Direction, Grid, Options};

use super::place::{self, Place};
use super::values::{Size, amount, named};
use crate::units::Units;

pub const HEADING: &str = "Asking";

/// What may be reached, and what counts as arriving.
#[derive(Args)]
#[command(next_help_heading = HEADING)]
pub struct Limit {
    /// Reach nothing that costs more than X
    #[arg(long, value_name = "X", value_parser = amount)]
    max_cost: Option<f64>,

    /// Any cell within N of a goal counts as the goal, which may then be a wall
    #[arg(long, value_name = "N", value_parser = amount)]
    within: Option<f64>,

    /// No path passes through this cell, though one may start or end on it (repeatable)
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true)]
    avoid: Vec<Place>,
}

impl Limit {
    pub fn is_set(&self) -> bool {
        self.max_cost.is_some()
    }

    pub fn has_within(&self) -> bool {
        self.within.is_some_and(|within| within > 0.0)
    }

    pub fn apply(&self, options: Options, units: Units) -> Result<Options> {
        let within = self.within.unwrap_or(0.0);
        ensure!(
            units.world().is_some() || within.fract() == 0.0,
            "--within counts cells, so {within} must be a whole number; --world makes it metres"
        );
        let max_cost = self.max_cost.map_or(f64::INFINITY, |cost| units.length(cost));
        Ok(options.within(units.length(within) as usize).max_cost(max_cost))
    }

    pub fn avoided(&self, grid: &Grid, units: Units) -> Result<Vec<Cell>> {
        let size = Size { rows: grid.rows(), cols: grid.cols() };
        place::cells("--avoid", &self.avoid, units, Some(size))
    }
}

/// How a path begins, and which path is best.
#[derive(Args)]
#[command(next_help_heading = HEADING)]
pub struct Route {
    /// From a start in a wall or too near one, first take the shortest way out
    #[arg(long)]
    pub escape: bool,

    /// Straighten the path wherever a clear line costs no more; not always the best line
    #[arg(long)]
    pub smooth: bool,

    /// Among the cheapest paths, take one with the fewest turns
    #[arg(long)]
    fewest_turns: bool,

    /// Add X to the cost for each change of direction
    #[arg(long, value_name = "X", value_parser = amount)]
    turn_cost: Option<f64>,

    /// Start facing up, down, left or right: another first move is a turn
    #[arg(long, value_name = "WAY", value_parser = named::<Direction>(Direction::NAMES))]
    #[arg(hide_possible_values = true)]
    heading: Option<Direction>,
}

impl Route {
    pub fn apply(&self, options: Options) -> Options {
        (self.heading.into_iter().fold(options, Options::heading))
            .escape(self.escape)
            .smooth(self.smooth)
            .fewest_turns(self.fewest_turns)
            .turn_cost(self.turn_cost.unwrap_or(0.0))
    }
}
