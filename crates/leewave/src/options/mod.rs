//! How a walker moves, and what one question asks.

mod setting;
mod table;

pub use setting::{Kind, Scope, Setting, Value};
pub use table::{Movement, Query};

use crate::cell::Step;
use crate::error::{Error, Result};
use crate::util::watch::Interrupt;
use crate::{Cell, Moves};

/// The most leaps that a walker can have.
const MAX_STEPS: usize = 4096;

/// The terms of a question: facts about the walker, where a [`Grid`](crate::Grid) holds those about
/// the map. A move costs its length times the terrain, plus any climb.
///
/// Each option is checked when the question is asked. One that has no meaning beside another, or
/// on this kind of grid, is refused by name with [`Error::BadOption`].
///
/// ```
/// use leewave::{Moves, Options};
///
/// let wide_and_wary = Options::new().moves(Moves::Eight).radius(1.5).max_cost(40.0);
/// assert_eq!(wide_and_wary.movement.radius, 1.5);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Options {
    /// How the walker moves.
    pub movement: Movement,
    /// What this question asks.
    pub query: Query,
    pub(crate) interrupt: Interrupt,
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

impl From<Movement> for Options {
    fn from(movement: Movement) -> Self {
        Self { movement, ..Self::new() }
    }
}

impl Options {
    /// A one-cell walker with the grid's own moves and no limits.
    pub const fn new() -> Self {
        Self { movement: Movement::DEFAULT, query: Query::DEFAULT, interrupt: Interrupt(None) }
    }

    /// Replaces the moves by up to 4,096 leaps, each as `((rows, cols), length)`. They are not
    /// mirrored, and a leap needs only its landing cell free. An empty list changes nothing.
    ///
    /// ```
    /// let right_or_down = leewave::Options::new().steps([((0, 1), 1.0), ((1, 0), 1.0)]);
    /// ```
    pub fn steps(mut self, leaps: impl IntoIterator<Item = ((isize, isize), f64)>) -> Self {
        self.movement.step = leaps.into_iter().take(MAX_STEPS + 1).map(Step::from).collect();
        self
    }

    /// These cells are walls for this question, except its own starts. An avoided goal can be
    /// reached, but is a wall on the way to any other goal. A field avoids all but its own sources
    /// or targets, also when it is repaired.
    ///
    /// The grid is not changed. The searcher keeps a copy of its walls, so after the first such
    /// question the extra time follows the number of cells, not the size of the map.
    ///
    /// ```
    /// use leewave::{Cell, Grid, Options, Searcher};
    ///
    /// let crowd = [Cell::new(0, 0), Cell::new(0, 1), Cell::new(0, 2)];
    /// let options = Options::new().avoid(crowd);
    /// let outcome = Searcher::new().path(&Grid::new(2, 3)?, crowd[0], crowd[2], &options)?;
    /// assert_eq!(outcome.found().map(|path| path.steps()), Some(4));
    /// # Ok::<(), leewave::Error>(())
    /// ```
    pub fn avoid(mut self, cells: impl AsRef<[Cell]>) -> Self {
        self.query.avoid = cells.as_ref().to_vec();
        self
    }

    /// Long work calls `wanted` about every millisecond, from whichever thread does it, and ends
    /// with [`Error::Cancelled`] once that gives `true`.
    pub const fn interrupt(mut self, wanted: fn() -> bool) -> Self {
        self.interrupt = Interrupt(Some(wanted));
        self
    }

    /// The options that differ from their defaults.
    pub fn given(&self) -> impl Iterator<Item = &'static Setting> + use<> {
        let mut bits = self.given_bits();
        std::iter::from_fn(move || {
            let setting = Setting::ALL.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(setting)
        })
    }

    /// Checks that each option is in its range.
    #[inline]
    pub(crate) fn check(&self) -> Result<()> {
        self.check_ranges()?;
        if self.movement.step.is_empty() { Ok(()) } else { check_steps(&self.movement.step) }
    }

    /// The same for a question that takes only the options of `scope`.
    pub(crate) fn check_for(&self, scope: Scope) -> Result<()> {
        let Some(setting) = self.given().find(|it| it.scope > scope) else {
            return self.check();
        };
        let problem = match scope {
            Scope::Batch => "does not apply to a batch; leave it out",
            _ => "applies to paths only; leave it out",
        };
        Err(Error::bad_option(setting.name, problem))
    }
}

impl Movement {
    /// Whether the walker stays inside its cell, and so never touches one on another cell: its
    /// unit is 1 and its radius below 0.5.
    #[inline]
    pub fn fits_one_cell(&self) -> bool {
        self.unit == 1 && !self.has_wide_radius()
    }

    /// Whether the radius reaches the sides of the walker's cell.
    #[inline]
    pub(crate) fn has_wide_radius(&self) -> bool {
        self.radius >= 0.5
    }

    /// Whether inflation adds to any cost. No free cell is nearer to a wall than 1.
    #[inline]
    pub(crate) fn inflates(&self) -> bool {
        self.inflate > 1.0 && self.inflate_cost > 0.0
    }

    /// The moves on a flat square grid.
    #[inline]
    pub(crate) fn flat_moves(&self) -> Moves {
        self.moves.unwrap_or_default()
    }
}

impl Query {
    /// Whether turns count in some way.
    #[inline]
    pub(crate) fn counts_turns(&self) -> bool {
        self.fewest_turns || self.turn_cost != 0.0
    }
}

fn check_steps(steps: &[Step]) -> Result<()> {
    let refuse = |problem: String| Err(Error::bad_option("step", problem));
    if steps.len() > MAX_STEPS {
        return refuse(format!("takes at most {MAX_STEPS} leaps"));
    }
    for &Step { down, right, length, .. } in steps {
        if (down, right) == (0, 0) {
            return refuse("must leave its cell, so 0,0 is none".into());
        } else if !(length > 0.0 && length.is_finite()) {
            return refuse(format!("must be of a finite length above 0, not {length}"));
        }
    }
    Ok(())
}
