//! What the values in a file mean: walls, floor, costs and marks.
//!
//! [`Numbers`] and [`Symbols`] apply the flags strictly. Where those leave a value unexplained, they
//! refuse with the legends that [`guess`] finds likely.

mod guess;
mod numbers;
mod prices;
mod ranges;
mod symbols;
mod values;

use leewave::{Cell, Grid, say};
pub(crate) use numbers::Numbers;
pub(crate) use symbols::Symbols;

use crate::advice::Advice;
use crate::error::{Error, quoted, setting};
use crate::note::{Note, note};
use crate::settings::Settings;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Meaning {
    /// Floor of this cost.
    Floor(f64),
    /// A wall, unless a flag names it as something else.
    Wall,
    /// The same, or unless `--wall` picks among the usual walls and leaves it out.
    Obstacle,
    /// `S` or `E`, which stay floor under `--free`.
    End,
    Unknown,
}

fn bad_cost(cell: Cell, cost: f64, name: &str) -> Error {
    let mut cure = say!["if that marks a wall, give ", setting("wall").with(name)];
    let mut advice = vec![Advice::flag("wall", name)];
    if cost == 0.0 {
        cure = say![cure, ", and if it is free to enter, ", setting("zero").with("free")];
        advice.push(Advice::flag("zero", "free"));
    }
    let cause = format!("cell {cell} costs {name}, but a cost must be above 0; ");
    Error::invalid(say![cause, cure]).advise(advice)
}

fn bad_kind(cell: Cell, name: &str) -> Error {
    let cause = format!(
        "cell {cell} is {}, but a kind of ground is a whole number or a character's code from 0 to 255",
        quoted(name)
    );
    Error::invalid(say![cause, "; change it, or give ", setting("wall").with(name)])
}

/// The kind of ground that a number stands for.
fn kind_of(number: f64) -> Option<u8> {
    Some(number as u8).filter(|&kind| f64::from(kind) == number)
}

/// A note if the named values picked out no cell.
fn note_if_unused(notes: &mut Vec<Note>, settings: &Settings, grid: &Grid, ends: usize) {
    let (values, flag) = settings.named();
    let untouched = if settings.free.is_empty() { grid.rows() * grid.cols() } else { ends };
    if !values.is_empty() && grid.free_count() == untouched {
        let values = values.join(", ");
        note!(notes, "no cell has a value that ", flag, " names ({values})");
    }
}
