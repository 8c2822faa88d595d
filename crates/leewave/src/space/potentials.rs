//! Landmark (ALT) distance tables, which an index precomputes.

use crate::Cell;
use crate::error::Result;
use crate::grid::Shape;
use crate::util::memory;

/// A sweep reads this many cells at once: from any row, or from every `PITCH`th column.
pub(crate) const LINE: usize = 16;
const PITCH: usize = LINE - 1;

/// A set of feasible *potentials*: values per cell that no move raises by more than its cost, so a
/// path costs at least the rise between its ends. Distances from a landmark are one, negated
/// distances to it another (Goldberg and Harrelson, "Computing the Shortest Path: A* Search Meets
/// Graph Theory", 2005).
pub(crate) struct Potentials {
    /// The cost of one unit of a potential.
    pub quantum: f64,
    /// Whether they were rounded to whole quanta.
    pub is_rounded: bool,
    shape: Shape,
    planes: Vec<Plane>,
}

/// One potential. Both arrays are padded by `LINE` values, so that a read may overrun the grid.
pub(crate) struct Plane {
    by_rows: Vec<u16>,
    /// A column-major copy of every `PITCH`th column.
    by_columns: Vec<u16>,
}

impl Potentials {
    pub fn new(shape: &Shape, quantum: f64, is_rounded: bool) -> Self {
        Self { quantum, is_rounded, shape: *shape, planes: Vec::new() }
    }

    /// Potentials alternate: even ones are distances to a landmark, odd ones from it.
    pub fn leads_to_landmark(number: usize) -> bool {
        number.is_multiple_of(2)
    }

    /// Adds a potential, whose row-major values `fill` writes.
    pub fn add(&mut self, fill: impl FnOnce(&mut [u16])) -> Result<()> {
        let Shape { rows, cols, .. } = self.shape;
        let mut by_rows = memory::zeroed(rows * cols + LINE)?;
        fill(&mut by_rows[..rows * cols]);
        let mut by_columns = memory::zeroed(cols.div_ceil(PITCH) * rows + LINE)?;
        for (row, values) in by_rows.chunks_exact(cols).take(rows).enumerate() {
            for (column, &value) in values.iter().step_by(PITCH).enumerate() {
                by_columns[column * rows + row] = value;
            }
        }
        memory::push(&mut self.planes, Plane { by_rows, by_columns })
    }

    #[inline]
    pub fn planes(&self) -> &[Plane] {
        &self.planes
    }

    pub fn values(&self) -> impl ExactSizeIterator<Item = &[u16]> {
        self.planes.iter().map(|plane| &plane.by_rows[..self.shape.cell_count()])
    }
}

impl Plane {
    #[inline(always)]
    pub fn at(&self, shape: &Shape, cell: Cell) -> u16 {
        self.by_rows[shape.index(cell)]
    }

    /// `LINE` values along a row or down a column from `first`. Those past the grid are garbage.
    #[inline(always)]
    pub fn line(&self, shape: &Shape, first: Cell, is_row: bool) -> &[u16; LINE] {
        debug_assert!(first.row < shape.rows && first.col < shape.cols);
        debug_assert!(is_row || first.col.is_multiple_of(PITCH));
        let rest = match is_row {
            true => &self.by_rows[shape.index(first)..],
            false => &self.by_columns[first.col / PITCH * shape.rows + first.row..],
        };
        rest.first_chunk().expect("a line follows the end")
    }
}
