//! Validates options against a grid, and gathers the floor and costs derived for them.

use std::fmt;
use std::sync::Arc;

use super::{Flat, Metric, Space, Stencil, combine};
use crate::error::Result;
use crate::grid::derived::{Derivation, Floor, Footprint, Inflation, Margins, Priced, Pricing};
use crate::grid::{Facts, GridRef, Reach};
use crate::{Cell, Direction, Grid, Movement, Moves, Options};

/// The moves that some [`Options`] give on a grid, for algorithms of your own.
///
/// ```
/// use leewave::{Cell, Grid, Moves, Options};
///
/// let (grid, options) = (Grid::new(3, 2)?, Options::new().moves(Moves::Knight));
/// let walker = grid.walker(&options)?;
/// assert_eq!(walker.moves_from(Cell::new(0, 0)), [(Cell::new(2, 1), 1.0)]);
/// # Ok::<(), leewave::Error>(())
/// ```
pub struct Walker<'a> {
    /// With the costs of its kinds of ground, if the options give any.
    pub(crate) grid: GridRef<'a>,
    pub(crate) options: &'a Options,
    stencil: Stencil<'a>,
    footprint: Option<Footprint>,
    /// The floor of a wide walker.
    fitted: Option<Arc<Floor>>,
    priced: Option<Arc<Priced>>,
    /// Caches [`Flat::plain`], so that `for_each_move` can skip building a [`Space`].
    is_plain: bool,
}

impl Movement {
    /// Whether the walker stays inside its cell of this grid, and so never touches one on another
    /// cell: its unit is 1 and its radius below half a side.
    #[inline]
    pub fn fits_one_cell(&self, grid: &Grid) -> bool {
        self.unit == 1 && !self.has_wide_radius(grid)
    }

    /// Whether the costs of its paths and fields are an approximation: those of
    /// [`Moves::Continuous`] are, and all others are exact.
    #[inline]
    pub fn is_approximate(&self) -> bool {
        self.moves == Some(Moves::Continuous)
    }

    /// Whether the radius reaches the sides of the walker's cell.
    #[inline]
    pub(crate) fn has_wide_radius(&self, grid: &Grid) -> bool {
        grid.in_cells(self.radius) >= 0.5
    }

    /// Whether inflation adds to any cost. No free cell is nearer to a wall than one side.
    #[inline]
    pub(crate) fn inflates(&self, grid: &Grid) -> bool {
        grid.in_cells(self.inflate) > 1.0 && self.inflate_cost > 0.0
    }
}

impl Grid {
    /// The walker that `options` describe, on this grid. Options that shape a single question, such
    /// as `max_cost`, do not affect it.
    ///
    /// # Errors
    /// [`Error::BadOption`](crate::Error::BadOption),
    /// [`Error::OutOfMemory`](crate::Error::OutOfMemory) or
    /// [`Error::Cancelled`](crate::Error::Cancelled).
    pub fn walker<'a>(&'a self, options: &'a Options) -> Result<Walker<'a>> {
        options.check()?;
        let walker = Walker::new(self, options)?;
        Ok(Walker { is_plain: Flat::plain(&walker.space()).is_some(), ..walker })
    }
}

impl<'a> Walker<'a> {
    /// The options' ranges must have been checked.
    #[inline]
    pub(crate) fn new(grid: &'a Grid, options: &'a Options) -> Result<Self> {
        let stencil = combine::stencil(grid.shape(), &options.movement)?;
        Self::with(grid.priced_by(options)?, options, stencil)
    }

    /// Like `new`, but also accepts `Moves::Any` and checks `smooth`.
    #[inline]
    pub(crate) fn for_paths(grid: &'a Grid, options: &'a Options) -> Result<Self> {
        let grid = grid.priced_by(options)?;
        if options.movement.moves == Some(Moves::Any) {
            combine::check_any_angle(&grid, options)?;
            return Self::with(grid, options, Stencil::Eight);
        }
        let stencil = combine::stencil(grid.shape(), &options.movement)?;
        if options.query.smooth && !options.movement.is_approximate() {
            combine::check_smooth(&grid, stencil, options)?;
        }
        Self::with(grid, options, stencil)
    }

    #[inline]
    fn with(grid: GridRef<'a>, options: &'a Options, stencil: Stencil<'a>) -> Result<Self> {
        combine::check_walker(&grid, stencil, options)?;
        let footprint = Footprint::new(&grid, &options.movement, stencil.is_voxels());
        let priced = pricing(&grid, options, stencil)
            .map(|it| grid.priced(it, options.interrupt))
            .transpose()?;
        let fitted = footprint.map(|it| grid.fitted(it, options.interrupt)).transpose()?;
        let walker = Self { grid, options, stencil, footprint, fitted, priced, is_plain: false };
        if options.query.counts_turns() || options.query.heading.is_some() {
            combine::check_turns(&walker.space(), options)?;
        }
        Ok(walker)
    }

    /// Whether it can stand on `cell`. It cannot off the grid.
    #[inline]
    pub fn fits(&self, cell: Cell) -> bool {
        self.grid.contains(cell) && self.floor().bits().get(cell)
    }

    /// Where each move from `cell` leads and what it costs. There are none where it cannot stand.
    pub fn moves_from(&self, cell: Cell) -> Vec<(Cell, f64)> {
        let mut moves = Vec::new();
        self.for_each_move(cell, |to, cost| moves.push((to, cost)));
        moves
    }

    /// Like [`moves_from`](Self::moves_from), but also out of a wall, such as a door that has shut
    /// on the walker.
    pub fn moves_out_of(&self, cell: Cell) -> Vec<(Cell, f64)> {
        let mut moves = Vec::new();
        if self.grid.contains(cell) {
            self.visit_moves(cell, &mut |to, cost| moves.push((to, cost)));
        }
        moves
    }

    /// Like [`moves_from`](Self::moves_from), without a list.
    #[inline(always)]
    pub fn for_each_move(&self, cell: Cell, mut visit: impl FnMut(Cell, f64)) {
        if !self.fits(cell) {
            return;
        } else if !self.is_plain {
            return self.visit_moves(cell, &mut visit);
        }
        let (floor, movement) = (self.floor().bits(), &self.options.movement);
        let (corners, metric) = (
            movement.corners,
            Metric::new(movement, Stencil::Eight, false).on(self.grid.facts().ground),
        );
        let (straight, diagonal) = Direction::ALL.split_at(4);
        for &direction in straight {
            if floor.allows(cell, direction, corners) {
                visit(cell.step(direction), metric.flat_length(false));
            }
        }
        if self.stencil.has_diagonals() {
            for &direction in diagonal {
                if floor.allows(cell, direction, corners) {
                    visit(cell.step(direction), metric.flat_length(true));
                }
            }
        }
    }

    // Not generic, or every caller's crate would compile the rules again.
    fn visit_moves(&self, cell: Cell, visit: &mut dyn FnMut(Cell, f64)) {
        self.space().moves(cell).for_each(|step| visit(step.to, step.cost));
    }

    #[inline]
    pub(crate) fn space(&self) -> Space<'_> {
        Space::new(self.facts(), self.floor(), self.stencil, self.options)
    }

    /// The same space on the floor of a one-cell walker. Costs are unchanged.
    pub(crate) fn one_cell_space(&self) -> Space<'_> {
        Space::new(self.facts(), self.grid.floor(), self.stencil, self.options)
    }

    #[inline]
    pub(crate) fn is_wide(&self) -> bool {
        self.footprint.is_some()
    }

    /// Its clearance in each cell, if its radius is large enough to block any.
    pub(crate) fn margins(&self) -> Option<Margins<'_>> {
        self.footprint
            .filter(|_| self.grid.in_cells(self.options.movement.radius) >= 1.0)
            .map(|it| self.grid.margins(it, self.options.interrupt))
    }

    /// Whether a wall affects the floor or the costs of the cells around it.
    pub(crate) fn depends_on_nearby_walls(&self) -> bool {
        self.is_wide() || inflation(&self.grid, self.options, self.stencil).is_some()
    }

    /// Which cells decide its floor and its cost at one cell.
    pub(crate) fn reach(&self) -> Reach {
        let costs = pricing(&self.grid, self.options, self.stencil).map(Pricing::reach);
        self.footprint.map(Footprint::reach).unwrap_or_default().join(costs.unwrap_or_default())
    }

    #[inline]
    fn floor(&self) -> &Floor {
        self.fitted.as_deref().unwrap_or_else(|| self.grid.floor())
    }

    #[inline]
    fn facts(&self) -> Facts<'_> {
        let facts = self.grid.facts();
        let Some(priced) = &self.priced else { return facts };
        Facts { costs: Some(&priced.costs).filter(|costs| costs.is_uneven()), ..facts }
    }
}

#[inline]
fn pricing(grid: &Grid, options: &Options, stencil: Stencil) -> Option<Pricing> {
    let (inflation, unit) = (inflation(grid, options, stencil), options.movement.unit);
    (inflation.is_some() || unit > 1 && grid.has_costs()).then_some(Pricing { inflation, unit })
}

#[inline]
fn inflation(
    grid: &Grid,
    Options { movement, .. }: &Options,
    stencil: Stencil,
) -> Option<Inflation> {
    movement.inflates(grid).then(|| {
        let (cells, weight) = (grid.in_cells(movement.inflate), movement.inflate_cost);
        let reach = if grid.uneven().is_some() { movement.inflate } else { cells };
        Inflation { reach, weight, is_ball: stencil.is_voxels() }
    })
}

impl fmt::Debug for Walker<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Walker")
            .field("grid", &*self.grid)
            .field("options", self.options)
            .finish_non_exhaustive()
    }
}
