//! How a walker moves and what counts as arriving.

use std::collections::BTreeMap;
use std::f64::consts::SQRT_2;
use std::sync::{Mutex, PoisonError};

use crate::cell::Step;
use crate::error::{Error, Result};
use crate::util::watch::Interrupt;
use crate::{Corners, CostRule, Direction, Moves};

/// The most leaps that a walker can have.
const MOST_STEPS: usize = 4096;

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
/// ```
// Nothing here may need dropping: callers borrow constant options for `'static`.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Options {
    pub(crate) moves: Moves,
    pub(crate) moves_given: Given,
    pub(crate) steps: &'static [Step],
    pub(crate) corners: Corners,
    pub(crate) diagonal_cost: f64,
    pub(crate) cost_rule: CostRule,
    pub(crate) climbing: Climbing,
    pub(crate) unit: usize,
    pub(crate) radius: f64,
    pub(crate) inflate: f64,
    pub(crate) inflate_cost: f64,
    pub(crate) max_cost: f64,
    pub(crate) within: usize,
    pub(crate) closest: bool,
    pub(crate) escape: bool,
    pub(crate) smooth: bool,
    pub(crate) fewest_turns: bool,
    pub(crate) turn_cost: f64,
    pub(crate) heading: Option<Direction>,
    pub(crate) interrupt: Interrupt,
}

/// Whether an option was set. Setting one to its default leaves options equal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Given(pub bool);

impl PartialEq for Given {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// What a walker makes of heights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Climbing {
    pub max_climb: f64,
    pub max_drop: f64,
    pub climb_cost: f64,
    pub drop_cost: f64,
}

impl Climbing {
    pub const IGNORED: Self =
        Self { max_climb: f64::INFINITY, max_drop: f64::INFINITY, climb_cost: 0.0, drop_cost: 0.0 };

    /// Whether a move may gain `rise` in height, which is negative for a fall.
    #[inline(always)]
    pub fn allows(&self, rise: f64) -> bool {
        (rise <= self.max_climb) & (-rise <= self.max_drop)
    }

    /// What such a move pays for it.
    #[inline(always)]
    pub fn cost(&self, rise: f64) -> f64 {
        let rate = if rise > 0.0 { self.climb_cost } else { self.drop_cost };
        // The difference of two heights can overflow, and must not make a NaN.
        rate * crate::util::lesser(rise.abs(), f64::MAX)
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

impl Options {
    /// A one-cell walker with the grid's own moves and no limits.
    pub const fn new() -> Self {
        Self {
            moves: Moves::Four,
            moves_given: Given(false),
            steps: &[],
            corners: Corners::Never,
            diagonal_cost: SQRT_2,
            cost_rule: CostRule::Enter,
            climbing: Climbing::IGNORED,
            unit: 1,
            radius: 0.0,
            inflate: 0.0,
            inflate_cost: 4.0,
            max_cost: f64::INFINITY,
            within: 0,
            closest: false,
            escape: false,
            smooth: false,
            fewest_turns: false,
            turn_cost: 0.0,
            heading: None,
            interrupt: Interrupt(None),
        }
    }

    /// The moves. Without this there are four, or six on hexagons and on layers.
    pub const fn moves(mut self, moves: Moves) -> Self {
        (self.moves, self.moves_given) = (moves, Given(true));
        self
    }

    /// Replaces the moves by up to 4,096 leaps, each as `((rows, cols), length)`. They are not
    /// mirrored, and a leap needs only its landing cell free. An empty list changes nothing.
    ///
    /// Each different list is kept until the program ends, so that options stay plain data.
    ///
    /// ```
    /// let right_or_down = leewave::Options::new().steps([((0, 1), 1.0), ((1, 0), 1.0)]);
    /// ```
    pub fn steps(mut self, leaps: impl IntoIterator<Item = ((isize, isize), f64)>) -> Self {
        let step = |((down, right), length)| Step { layers: 0, down, right, length };
        self.steps = kept(leaps.into_iter().take(MOST_STEPS + 1).map(step).collect());
        self
    }

    /// When a diagonal may cut a corner. For a wide walker, a side cell is free if it fits there.
    pub const fn corners(mut self, corners: Corners) -> Self {
        self.corners = corners;
        self
    }

    /// The length of a diagonal among eight moves: from 1 to 2, √2 by default.
    pub const fn diagonal_cost(mut self, diagonal_cost: f64) -> Self {
        self.diagonal_cost = diagonal_cost;
        self
    }

    /// Whether a move pays for the cell that it enters (the default) or for the mean of both.
    pub const fn cost_rule(mut self, cost_rule: CostRule) -> Self {
        self.cost_rule = cost_rule;
        self
    }

    /// On a grid with heights, a move may rise at most this much.
    pub const fn max_climb(mut self, max_climb: f64) -> Self {
        self.climbing.max_climb = max_climb;
        self
    }

    /// On a grid with heights, a move may fall at most this much.
    pub const fn max_drop(mut self, max_drop: f64) -> Self {
        self.climbing.max_drop = max_drop;
        self
    }

    /// What each unit of height that a move gains adds to its cost, 0 by default.
    pub const fn climb_cost(mut self, climb_cost: f64) -> Self {
        self.climbing.climb_cost = climb_cost;
        self
    }

    /// What each unit of height that a move loses adds to its cost, 0 by default.
    pub const fn drop_cost(mut self, drop_cost: f64) -> Self {
        self.climbing.drop_cost = drop_cost;
        self
    }

    /// The walker covers `unit`×`unit` cells, at least 1, and stays inside the map. It is placed
    /// by its top-left cell, and pays for the dearest cell that it covers.
    pub const fn unit(mut self, unit: usize) -> Self {
        self.unit = unit;
        self
    }

    /// A cell is usable only if its centre is more than `radius` from the centre of every wall.
    /// The cells beyond the map's edge count as walls, unless it wraps there. With
    /// [`unit`](Self::unit), every covered cell must be usable.
    ///
    /// From 0.5 up, it is refused beside thin walls and [`Moves::Any`].
    pub const fn radius(mut self, radius: f64) -> Self {
        self.radius = radius;
        self
    }

    /// Keeps the walker away from walls where it can. A cell whose centre is `d < reach` from the
    /// nearest wall's costs [`inflate_cost`](Self::inflate_cost) × (1 − `d` / `reach`) more.
    pub const fn inflate(mut self, reach: f64) -> Self {
        self.inflate = reach;
        self
    }

    /// The weight of [`inflate`](Self::inflate), 4 by default.
    pub const fn inflate_cost(mut self, inflate_cost: f64) -> Self {
        self.inflate_cost = inflate_cost;
        self
    }

    /// Nothing dearer than `max_cost` is reached; `max_cost` itself is. The work done follows
    /// what the limit covers, not the size of the map.
    pub const fn max_cost(mut self, max_cost: f64) -> Self {
        self.max_cost = max_cost;
        self
    }

    /// Any free cell at most `within` moves from a goal or a field's target counts as one,
    /// measured through walls (Manhattan for four moves, Chebyshev for eight). The goal itself may
    /// be a wall. A large [`unit`](Self::unit) measures from the nearest cell that it covers.
    pub const fn within(mut self, within: usize) -> Self {
        self.within = within;
        self
    }

    /// Paths only: if no goal is reached, go to the reachable cell nearest a goal in a straight
    /// line (ties: cheaper, topmost, leftmost). That is an [`Outcome::Partial`](crate::Outcome).
    pub const fn closest(mut self, closest: bool) -> Self {
        self.closest = closest;
        self
    }

    /// Paths only: if no start is usable, being a wall or too near one, begin with the fewest
    /// moves of a one-cell walker that reach a usable cell. Of those ways out, the one that makes
    /// the whole path cheapest is taken.
    ///
    /// Every move enters a free cell, so a start deep inside a wall has no way out. With a
    /// [`radius`](Self::radius), no move lessens the distance to the nearest wall or edge.
    pub const fn escape(mut self, escape: bool) -> Self {
        self.escape = escape;
        self
    }

    /// Paths only: replace moves by straight lines wherever those are clear and cost no more, and
    /// give them as [`Path::points`](crate::Path::points). It works over costs, but promises no
    /// optimum. `max_cost` limits the path before it is smoothed. Every point of a line stays more
    /// than the [`radius`](Self::radius) from the centre of every wall.
    pub const fn smooth(mut self, smooth: bool) -> Self {
        self.smooth = smooth;
        self
    }

    /// Paths only: among the cheapest paths to the chosen goal, take one with the fewest turns.
    pub const fn fewest_turns(mut self, fewest_turns: bool) -> Self {
        self.fewest_turns = fewest_turns;
        self
    }

    /// Paths only: each change of direction adds `turn_cost`, 0 or more. The first move is no turn
    /// unless there is a [`heading`](Self::heading).
    pub const fn turn_cost(mut self, turn_cost: f64) -> Self {
        self.turn_cost = turn_cost;
        self
    }

    /// Paths only, with a turn cost or the fewest turns: the walker starts facing this way, so a
    /// first move in any other direction is one turn.
    pub const fn heading(mut self, heading: Direction) -> Self {
        self.heading = Some(heading);
        self
    }

    /// Long work calls `wanted` about every millisecond, from whichever thread does it, and ends
    /// with [`Error::Cancelled`] once that gives `true`.
    pub const fn interrupt(mut self, wanted: fn() -> bool) -> Self {
        self.interrupt = Interrupt(Some(wanted));
        self
    }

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

    /// Whether turns count in some way.
    #[inline]
    pub(crate) fn minds_turns(&self) -> bool {
        self.fewest_turns || self.turn_cost != 0.0
    }

    /// Checks that each option is in its range.
    #[inline]
    pub(crate) fn check(&self) -> Result<()> {
        if !(1.0..=2.0).contains(&self.diagonal_cost) {
            return Err(out_of_range("diagonal_cost", "from 1 to 2", self.diagonal_cost));
        } else if self.unit == 0 {
            return Err(out_of_range("unit", "1 or more", 0.0));
        }
        check_finite("radius", self.radius)?;
        check_limit("max_cost", self.max_cost)?;
        check_finite("turn_cost", self.turn_cost)?;
        check_finite("inflate", self.inflate)?;
        check_finite("inflate_cost", self.inflate_cost)?;
        if self.climbing != Climbing::IGNORED {
            check_limit("max_climb", self.climbing.max_climb)?;
            check_limit("max_drop", self.climbing.max_drop)?;
            check_finite("climb_cost", self.climbing.climb_cost)?;
            check_finite("drop_cost", self.climbing.drop_cost)?;
        }
        if self.steps.is_empty() { Ok(()) } else { check_steps(self.steps) }
    }

    /// Checks the options of a question that has no single path to shape.
    pub(crate) fn check_for_field(&self) -> Result<()> {
        let path_only = [
            ("closest", self.closest),
            ("escape", self.escape),
            ("smooth", self.smooth),
            ("fewest_turns", self.fewest_turns),
            ("turn_cost", self.turn_cost != 0.0),
            ("heading", self.heading.is_some()),
        ];
        match path_only.into_iter().find(|&(_, given)| given) {
            Some((option, _)) => {
                Err(Error::bad_option(option, "applies to paths only; leave it out"))
            }
            None => self.check(),
        }
    }
}

#[inline]
fn check_finite(option: &'static str, value: f64) -> Result<()> {
    let is_fine = (0.0..f64::INFINITY).contains(&value);
    if is_fine { Ok(()) } else { Err(out_of_range(option, "a finite number, 0 or more", value)) }
}

#[inline]
fn check_limit(option: &'static str, value: f64) -> Result<()> {
    if value >= 0.0 { Ok(()) } else { Err(out_of_range(option, "0 or more", value)) }
}

/// The one lasting copy of a list of steps.
fn kept(steps: Vec<Step>) -> &'static [Step] {
    type Key = Vec<(isize, isize, u64)>;
    static KEPT: Mutex<BTreeMap<Key, &[Step]>> = Mutex::new(BTreeMap::new());
    let key = steps.iter().map(|step| (step.down, step.right, step.length.to_bits())).collect();
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    kept.entry(key).or_insert_with(|| steps.leak())
}

fn check_steps(steps: &[Step]) -> Result<()> {
    if steps.len() > MOST_STEPS {
        return Err(Error::bad_option("step", format!("takes at most {MOST_STEPS} leaps")));
    }
    for &Step { down, right, length, .. } in steps {
        if (down, right) == (0, 0) {
            return Err(Error::bad_option("step", "must leave its cell, so 0,0 is none"));
        } else if !(length > 0.0 && length.is_finite()) {
            return Err(out_of_range("step", "of a finite length above 0", length));
        }
    }
    Ok(())
}

#[cold]
fn out_of_range(option: &'static str, range: &str, value: f64) -> Error {
    Error::bad_option(option, format!("must be {range}, not {value}"))
}
