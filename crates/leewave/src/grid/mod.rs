//! The map: walls, costs, heights, edges and shape, and what is derived from them.

mod build;
mod costs;
pub(crate) mod derived;
mod edges;
mod edit;
mod heights;
mod history;
mod kinds;
mod overlay;
mod range;
mod shape;
mod spacing;
#[cfg(feature = "serde")]
mod stored;
mod text;
mod window;

use std::sync::Arc;

pub(crate) use costs::{CostValues, Costs};
use derived::{Cache, Floor, Footprint, Margins, Priced, Pricing};
pub(crate) use edges::Edges;
pub(crate) use heights::Heights;
use history::History;
pub(crate) use history::Version;
pub(crate) use kinds::GridRef;
use kinds::Kinds;
pub(crate) use overlay::Overlay;
pub use shape::{Layers, Shape};
pub(crate) use spacing::Ground;
pub use spacing::Spacing;
pub(crate) use window::{Reach, Window};

use crate::cell::MAX_CELLS;
use crate::error::{Error, Result};
use crate::util::bits::BitGrid;
use crate::util::watch::{Interrupt, Watch};
use crate::{Cell, Direction, Hex, Wrap};

/// A rectangle of free cells and walls, and every other fact about a map: cell costs, kinds of
/// ground, heights, edges such as thin walls and portals, hexagons, wrapped borders, layers and the
/// size of a cell.
///
/// Searches only read a grid, so threads can share one. What they derive from it is kept inside
/// and follows every edit: there is nothing to refresh by hand.
///
/// Every constructor fails with [`Error::Empty`], [`Error::TooLarge`] or [`Error::OutOfMemory`]
/// when the size does not do.
///
/// ```
/// use leewave::{Cell, Grid, Wrap};
///
/// let mut grid = "..#..#..".parse::<Grid>()?.with_wrap(Wrap::Cols)?;
/// grid.set_edge(Cell::new(0, 6), Cell::new(0, 4), Some(2.5))?; // A portal.
/// let path = grid.path(Cell::new(0, 0), Cell::new(0, 3))?.found().expect("a way");
/// assert_eq!((path.steps(), path.cost()), (4, 5.5));
/// # Ok::<(), leewave::Error>(())
/// ```
#[derive(Clone)]
pub struct Grid {
    shape: Shape,
    ground: Option<Arc<Ground>>,
    floor: Floor,
    costs: Option<Costs>,
    /// The cells closed only by an infinite cost. Unlike walls, a finite cost reopens them.
    infinite: Option<BitGrid>,
    zero_is_free: bool,
    heights: Option<Heights>,
    edges: Option<Arc<Edges>>,
    kinds: Kinds,
    history: History,
    fitted: Cache<Footprint, Floor>,
    priced: Cache<Pricing, Priced>,
}

/// Everything besides the floor that determines a grid's moves and their costs.
pub(crate) struct Facts<'g> {
    pub shape: &'g Shape,
    pub ground: Option<&'g Ground>,
    pub costs: Option<&'g Costs>,
    pub heights: Option<&'g Heights>,
    pub edges: Option<&'g Edges>,
}

impl Grid {
    /// The most cells that a grid can have.
    pub const MAX_CELLS: usize = MAX_CELLS;

    pub(crate) fn from_floor(free: BitGrid) -> Self {
        Self {
            shape: Shape::flat(free.rows(), free.cols()),
            ground: None,
            floor: Floor::new(free),
            costs: None,
            infinite: None,
            zero_is_free: false,
            heights: None,
            edges: None,
            kinds: Kinds::None,
            history: History::new(),
            fitted: Cache::default(),
            priced: Cache::default(),
        }
    }

    /// A clone, or an error where [`Clone`] would abort for lack of memory. Both share the costs,
    /// kinds, heights and edges until one side changes them.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self {
            ground: self.ground.clone(),
            floor: self.floor.try_clone()?,
            costs: self.costs.clone(),
            infinite: self.infinite.as_ref().map(BitGrid::try_clone).transpose()?,
            heights: self.heights.clone(),
            edges: self.edges.clone(),
            kinds: self.kinds.clone(),
            history: self.history.clone(),
            fitted: self.fitted.clone(),
            priced: self.priced.clone(),
            ..*self
        })
    }

    pub(crate) fn check_size(rows: usize, cols: usize) -> Result<usize> {
        match rows.checked_mul(cols) {
            Some(0) => Err(Error::Empty { rows, cols }),
            Some(cells) if cells <= Self::MAX_CELLS => Ok(cells),
            _ => Err(Error::TooLarge { rows, cols }),
        }
    }

    /// The number of rows, those of all layers together.
    #[inline]
    pub fn rows(&self) -> usize {
        self.shape.rows
    }

    /// The number of columns.
    #[inline]
    pub fn cols(&self) -> usize {
        self.shape.cols
    }

    /// Whether `cell` is on the grid.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.bits().contains(cell)
    }

    /// Whether `cell` is on the grid, and neither a wall nor of infinite cost.
    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.contains(cell) && self.bits().get(cell)
    }

    /// Whether `cell` is a wall, which no cost opens. A cell of infinite cost is not one, though
    /// every question treats it as one.
    #[inline]
    pub fn is_wall(&self, cell: Cell) -> bool {
        self.contains(cell) && !self.bits().get(cell) && !self.has_infinite_cost(cell)
    }

    #[inline]
    fn has_infinite_cost(&self, cell: Cell) -> bool {
        self.infinite.as_ref().is_some_and(|infinite| infinite.get(cell))
    }

    /// The number of free cells.
    pub fn free_count(&self) -> usize {
        self.bits().count()
    }

    /// Whether any free cell costs other than 1.
    pub fn has_costs(&self) -> bool {
        self.costs().is_some()
    }

    /// The cost of entering `cell`, or `None` unless it [is free](Self::is_free).
    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<f64> {
        self.is_free(cell).then(|| self.cost_if_free(cell))
    }

    /// Like [`cost`](Self::cost), but for a closed cell it is the finite cost that
    /// [`set_wall`](Self::set_wall) would open it with.
    #[inline]
    pub fn open_cost(&self, cell: Cell) -> Option<f64> {
        self.contains(cell).then(|| self.cost_if_free(cell))
    }

    /// Whether cells and edges may cost 0.
    pub fn zero_is_free(&self) -> bool {
        self.zero_is_free
    }

    /// The layout of its hexagons, or `None` for squares.
    pub fn hex(&self) -> Option<Hex> {
        self.shape.hex
    }

    /// Which of its edges adjoin, if any.
    pub fn wrap(&self) -> Option<Wrap> {
        self.shape.wrap
    }

    /// Its layers, if it was given any.
    pub fn layers(&self) -> Option<Layers> {
        self.shape.layers
    }

    /// Each cell's height, row by row, if it has heights. NaN is no data.
    pub fn heights(&self) -> Option<&[f64]> {
        self.heights.as_ref().map(Heights::values)
    }

    /// Every edge that [`set_edge`](Self::set_edge) has set, as its start, its end and its cost.
    pub fn edges(&self) -> impl Iterator<Item = (Cell, Cell, f64)> + '_ {
        self.edges.iter().flat_map(|edges| edges.singles())
    }

    /// The costs that [`with_edge_costs`](Self::with_edge_costs) gave a direction, row by row.
    pub fn edge_costs(
        &self,
        direction: Direction,
    ) -> Option<impl ExactSizeIterator<Item = f64> + '_> {
        let (shape, table) =
            (&self.shape, self.edges.as_ref()?.tables[direction as usize].as_ref()?);
        Some((0..shape.cell_count()).map(|at| table.get(shape, shape.cell(at))))
    }

    /// The distance from each cell's centre to the nearest wall's, row by row: 0 in a wall, and
    /// infinity on a map without one. It reaches across wrapped borders and between layers. The
    /// map's edge, which a [radius](crate::Options::radius) also keeps clear of, is not measured.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn clearance(&self) -> Result<Vec<f64>> {
        self.clearance_until(|| false)
    }

    /// The same with an [interrupt](crate::Options::interrupt), for bindings.
    #[doc(hidden)]
    pub fn clearance_until(&self, wanted: fn() -> bool) -> Result<Vec<f64>> {
        let (side, watch) = (self.side(), &mut Watch::new(Interrupt(Some(wanted))));
        let mut distances = derived::squared_clearance(self.bits(), &self.whole(), true, watch)?;
        for row in distances.chunks_mut(self.cols()) {
            watch.spend(row.len())?;
            row.iter_mut().for_each(|distance| *distance = distance.sqrt() * side);
        }
        Ok(distances)
    }

    #[inline]
    pub(crate) fn check(&self, cell: Cell) -> Result<()> {
        self.shape.check(cell)
    }

    #[inline]
    pub(crate) fn check_ends(
        &self,
        what: &'static str,
        mut cells: impl ExactSizeIterator<Item = Cell>,
    ) -> Result<()> {
        if cells.len() == 0 {
            return Err(Error::NoEnds { what });
        }
        cells.try_for_each(|cell| self.check(cell))
    }

    /// Its size and layout, which converts between cells and coordinates.
    #[inline]
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Destructures every field, so that adding one fails to compile until it is handled here.
    #[inline]
    pub(crate) fn facts(&self) -> Facts<'_> {
        let Self {
            shape,
            ground,
            heights,
            edges,
            costs: _,
            floor: _,
            infinite: _,
            zero_is_free: _,
            kinds: _,
            history: _,
            fitted: _,
            priced: _,
        } = self;
        Facts {
            shape,
            ground: ground.as_deref(),
            costs: self.costs(),
            heights: heights.as_ref(),
            edges: edges.as_deref(),
        }
    }

    /// Where a walker of this size can stand.
    pub(crate) fn fitted(&self, footprint: Footprint, interrupt: Interrupt) -> Result<Arc<Floor>> {
        self.fitted.get(footprint, &self.source(interrupt), &self.history)
    }

    pub(crate) fn margins(&self, footprint: Footprint, interrupt: Interrupt) -> Margins<'_> {
        Margins::new(self.source(interrupt), footprint)
    }

    /// The effective cell costs for an inflated or multi-cell walker.
    pub(crate) fn priced(&self, pricing: Pricing, interrupt: Interrupt) -> Result<Arc<Priced>> {
        self.priced.get(pricing, &self.source(interrupt), &self.history)
    }

    fn source(&self, interrupt: Interrupt) -> derived::Source<'_> {
        let (shape, whole) = (&self.shape, self.whole());
        derived::Source { shape, whole, free: self.bits(), costs: self.costs(), interrupt }
    }

    /// The window that holds every cell.
    pub(crate) fn whole(&self) -> Window<'_> {
        Window::whole(&self.shape, self.uneven())
    }

    #[inline]
    pub(crate) fn floor(&self) -> &Floor {
        &self.floor
    }

    #[inline]
    pub(crate) fn bits(&self) -> &BitGrid {
        self.floor.bits()
    }

    #[inline]
    fn costs(&self) -> Option<&Costs> {
        self.costs.as_ref().filter(|costs| costs.is_uneven())
    }

    #[inline]
    fn cost_if_free(&self, cell: Cell) -> f64 {
        self.costs.as_ref().map_or(1.0, |costs| costs.get(self.shape.index(cell)))
    }

    /// Each cell's cost, row by row; infinity for a wall.
    pub(crate) fn all_costs(&self) -> impl ExactSizeIterator<Item = f64> + '_ {
        let cost = |at| self.cost(self.shape.cell(at)).unwrap_or(f64::INFINITY);
        (0..self.shape.cell_count()).map(cost)
    }

    /// Changes with every edit, and differs between grids that were built apart.
    #[inline]
    pub(crate) fn version(&self) -> Version {
        self.history.now()
    }

    pub(crate) fn edits_since(&self, version: Version) -> Option<impl Iterator<Item = Cell> + '_> {
        self.history.edits_since(version)
    }
}

/// Grids are equal if they answer every question alike, whatever edits led there.
impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        let same_table = |direction| match (self.edge_costs(direction), other.edge_costs(direction))
        {
            (Some(own), Some(others)) => own.eq(others),
            (own, others) => own.is_none() && others.is_none(),
        };
        (self.shape, self.zero_is_free, self.bits())
            == (other.shape, other.zero_is_free, other.bits())
            && (!self.has_costs() && !other.has_costs() || self.all_costs().eq(other.all_costs()))
            && self.spacing() == other.spacing()
            && self.heights == other.heights
            && self.kinds() == other.kinds()
            && self.edges().eq(other.edges())
            && Direction::ALL.into_iter().all(same_table)
    }
}

pub(crate) fn check_length(expected: usize, found: usize) -> Result<()> {
    if expected == found { Ok(()) } else { Err(Error::WrongLength { expected, found }) }
}
