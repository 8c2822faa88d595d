//! The values that a scene shows as heat.

use leewave::{Cell, Field, Grid, Lee};

use crate::ink::{Ink, Ramp};

#[derive(Clone, Copy)]
enum Source<'a> {
    Field(&'a Field),
    Costs(&'a [f64]),
    Labels(&'a [i32]),
}

/// A field or Lee's labels, with the range that the colours span.
#[derive(Clone, Copy)]
pub(crate) struct Wave<'a> {
    grid: &'a Grid,
    source: Source<'a>,
    pub low: f64,
    pub high: f64,
    whole: bool,
    /// That of the values' unit, or empty.
    pub symbol: &'static str,
}

impl<'a> Wave<'a> {
    pub fn of_field(grid: &'a Grid, field: &'a Field) -> Self {
        Self::new(grid, Source::Field(field), field.iter().map(|(_, cost)| cost))
    }

    pub fn of_costs(grid: &'a Grid, costs: &'a [f64]) -> Self {
        Self::new(grid, Source::Costs(costs), costs.iter().copied().filter(|it| it.is_finite()))
    }

    pub fn of_lee(grid: &'a Grid, lee: &'a Lee) -> Self {
        let reached = lee.labels().iter().filter(|&&label| label > Lee::UNREACHED);
        Self::new(grid, Source::Labels(lee.labels()), reached.map(|&label| f64::from(label)))
    }

    fn new(grid: &'a Grid, source: Source<'a>, values: impl Iterator<Item = f64>) -> Self {
        let empty = (f64::INFINITY, f64::NEG_INFINITY, true);
        let (low, high, whole) = values.fold(empty, |(low, high, whole), value| {
            (low.min(value), high.max(value), whole && value == value as i64 as f64)
        });
        let (low, high) = if low <= high { (low, high) } else { (0.0, 0.0) };
        Self { grid, source, low, high, whole, symbol: "" }
    }

    /// Refuses values that were computed on another grid.
    pub fn check(&self) -> Result<(), leewave::Error> {
        let current = match self.source {
            Source::Field(field) => field.is_current(self.grid),
            Source::Costs(costs) => costs.len() == self.grid.rows() * self.grid.cols(),
            Source::Labels(labels) => labels.len() == self.grid.rows() * self.grid.cols(),
        };
        if current { Ok(()) } else { Err(leewave::Error::Stale) }
    }

    pub fn is_lee(&self) -> bool {
        matches!(self.source, Source::Labels(_))
    }

    pub fn value(&self, cell: Cell) -> Option<f64> {
        match self.source {
            Source::Field(field) => field.cost(self.grid, cell).ok().flatten(),
            Source::Costs(costs) => {
                Some(costs[cell.row * self.grid.cols() + cell.col]).filter(|it| it.is_finite())
            }
            Source::Labels(labels) => {
                let label = labels[cell.row * self.grid.cols() + cell.col];
                (label > Lee::UNREACHED).then_some(f64::from(label))
            }
        }
    }

    /// Every cell that has a value.
    pub fn reached(self) -> Box<dyn Iterator<Item = Cell> + 'a> {
        match self.source {
            Source::Field(field) => Box::new(field.iter().map(|(cell, _)| cell)),
            Source::Costs(_) | Source::Labels(_) => {
                let (rows, cols) = (self.grid.rows(), self.grid.cols());
                let cells = (0..rows * cols).map(move |at| Cell::new(at / cols, at % cols));
                Box::new(cells.filter(move |&cell| self.value(cell).is_some()))
            }
        }
    }

    pub fn ink(&self, value: f64) -> Ink {
        let span = self.high - self.low;
        Ramp::HEAT.ink(if span > 0.0 { (value - self.low) / span } else { 0.0 })
    }

    /// How many moments the wave takes to spread: one a ring where it has rings.
    pub fn moments(&self) -> usize {
        const SMOOTH: f64 = 200.0;
        let side = self.grid.spacing().map_or(1.0, |it| it.dy[0].max(it.dx[0]));
        // A hair less, or rounding would add a ring.
        let span = (self.high - self.low) / side * (1.0 - 1e-12);
        // A flee field spans any range, even on a plain map.
        let has_rings = self.is_lee() || !self.grid.has_costs() && span <= f64::from(u32::MAX);
        (if has_rings || self.whole && span < SMOOTH { span.ceil() } else { SMOOTH }) as usize + 1
    }

    /// The highest value that has been reached at `moment`.
    pub fn level(&self, moment: usize) -> f64 {
        let last = self.moments() - 1;
        if moment >= last {
            return self.high;
        }
        self.low + (self.high - self.low) / last as f64 * moment as f64
    }

    pub fn label(&self, value: f64) -> String {
        match self.decimals() {
            Some(0) => format!("{value}"),
            Some(decimals) => format!("{value:.decimals$}"),
            None => format!("{value:.2e}"),
        }
    }

    /// Those of a label, or `None` if it needs an exponent.
    fn decimals(&self) -> Option<usize> {
        match self.high.abs().max(self.low.abs()) {
            _ if self.whole => Some(0),
            0.1..1.0 => Some(2),
            1.0..10.0 if self.grid.spacing().is_some() => Some(2),
            1.0..1e15 => Some(1),
            _ => None,
        }
    }

    /// What follows a value in a legend.
    pub fn unit(&self) -> String {
        if self.symbol.is_empty() { String::new() } else { format!(" {}", self.symbol) }
    }

    /// Round values between the lowest and the highest, at most `most` of them.
    pub fn ticks(&self, most: usize) -> Vec<f64> {
        let (low, high) = (self.low, self.high);
        let finest = self.decimals().map_or(0.0, |decimals| [1.0, 0.1, 0.01][decimals]);
        let least = ((high - low) / most as f64).max(finest);
        let power = 10_f64.powf(least.log10().floor());
        let steps = [1.0, 2.0, 5.0].map(|times| times * power);
        let step = steps.into_iter().find(|&step| step >= least).unwrap_or(10.0 * power);
        let ticks = (1..=most).map(|count| ((low / step).floor() + count as f64) * step);
        ticks.take_while(|&tick| tick < high).collect()
    }

    pub fn label_width(&self) -> usize {
        self.label(self.low).len().max(self.label(self.high).len())
    }
}
