//! How a walker moves, and what one question asks.

mod setting;
mod table;

pub use setting::{Kind, Scope, Setting, Value};
pub use table::{Movement, Query};

use crate::cell::Step;
use crate::error::{Error, Result};
use crate::util::sort::Sort;
use crate::util::watch::Interrupt;
use crate::{Cell, Moves, SlopeCost};

/// The most leaps that a walker can have, and the most rows in a table of slopes.
const MAX_STEPS: usize = 4096;

/// The terms of a question: facts about the walker, where a [`Grid`](crate::Grid) holds those about
/// the map. A move costs its length times the terrain and any slope cost, plus any climb.
/// Lengths count cells, or are in the unit of the grid's [spacing](crate::Grid::with_spacing).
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

    /// On a grid with heights, multiplies each move's length × terrain by the factor of its slope.
    /// Heights and lengths must be in one unit, so give the grid its spacing.
    ///
    /// ```
    /// use leewave::{Options, SlopeCost};
    ///
    /// let hiker = Options::new().slope_cost(SlopeCost::Tobler);
    /// let cart = Options::new().slope_cost(SlopeCost::Table(vec![(-0.2, 1.0), (0.0, 1.0), (0.2, 3.0)]));
    /// ```
    pub fn slope_cost(mut self, mut slope_cost: SlopeCost) -> Self {
        if let SlopeCost::Table(rows) = &mut slope_cost {
            rows.order_by(|one, other| one.0.total_cmp(&other.0));
        }
        self.movement.slope_cost = Some(slope_cost);
        self
    }

    /// On a grid [with kinds](crate::Grid::with_kinds), multiplies each cell's cost by that of its
    /// kind. Infinity closes the kind. A free cell whose kind is not listed is an error, unless
    /// [`other_cost`](Self::other_cost) prices it. With neither option, kinds count for nothing.
    ///
    /// The first question with a table prices the whole map. The grid keeps that for its last 16
    /// tables or more, and follows its edits.
    pub fn kind_costs(mut self, costs: impl IntoIterator<Item = (u8, f64)>) -> Self {
        // One more than there are kinds is enough to show that some kind comes twice.
        let mut costs = Vec::from_iter(costs.into_iter().take(257));
        costs.order_by_key(|row| row.0);
        self.movement.kind_costs = Some(costs);
        self
    }

    /// Single paths only: the path visits each of these stops in turn, on its way from a start to
    /// a goal. `max_cost` limits the whole, `escape` applies to the start, and `within` and
    /// `closest` to the goal. Options that count turns are refused.
    ///
    /// ```
    /// use leewave::{Cell, Grid, Options, Searcher};
    ///
    /// let (grid, home) = (Grid::new(1, 9)?, Cell::new(0, 3));
    /// let errands = Options::new().via([Cell::new(0, 6), Cell::new(0, 0)]).best_order(true);
    /// let outcome = Searcher::new().path(&grid, home, Cell::new(0, 8), &errands)?;
    /// let path = outcome.found().expect("a way");
    /// assert_eq!((path.cost(), path.order()), (11.0, Some(&[1, 0][..])));
    /// # Ok::<(), leewave::Error>(())
    /// ```
    pub fn via(mut self, stops: impl AsRef<[Cell]>) -> Self {
        self.query.via = stops.as_ref().to_vec();
        self
    }

    /// Any free cell at most `within` from a goal or a field's target counts as one, measured
    /// through walls (Manhattan for four moves, Chebyshev for eight). The goal itself may be a wall.
    /// A large [`unit`](Self::unit) measures from the nearest cell that it covers.
    pub fn within(mut self, within: impl Number) -> Self {
        self.query.within = within.to_f64();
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
        if let Some(SlopeCost::Table(rows)) = &self.movement.slope_cost {
            check_slopes(rows)?;
        }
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

/// A count of cells, or a length with a fraction.
pub trait Number {
    #[doc(hidden)]
    fn to_f64(self) -> f64;
}

macro_rules! numbers {
    ($($type:ty)+) => {$(
        impl Number for $type {
            fn to_f64(self) -> f64 {
                self as f64
            }
        }
    )+};
}

numbers!(i32 u32 usize f64);

impl Movement {
    /// The moves on a flat square grid.
    #[inline]
    pub(crate) fn flat_moves(&self) -> Moves {
        self.moves.unwrap_or_default()
    }
}

impl Query {
    /// Whether it says anything about stops.
    #[inline]
    pub(crate) fn has_stops(&self) -> bool {
        !self.via.is_empty() || self.best_order
    }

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

fn check_slopes(rows: &[(f64, f64)]) -> Result<()> {
    let is_bad = |row: &&(f64, f64)| !(row.0.abs() <= 1e30 && row.1 > 0.0 && row.1.is_finite());
    let problem = if !(2..=MAX_STEPS).contains(&rows.len()) {
        format!("takes from 2 to {MAX_STEPS} rows of a slope and its factor, not {}", rows.len())
    } else if let Some((slope, factor)) = rows.iter().find(is_bad) {
        format!(
            "needs finite slopes, and finite factors above 0, not {slope},{factor}; end the table where moves must stop"
        )
    } else if let Some(pair) = rows.windows(2).find(|pair| pair[0].0 >= pair[1].0) {
        format!("needs slopes that rise, but has {} and then {}", pair[0].0, pair[1].0)
    } else {
        return Ok(());
    };
    Err(Error::bad_option("slope_cost", problem))
}
