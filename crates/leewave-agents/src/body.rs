//! Which cells are too near each other to hold two round bodies.

use leewave::{Cell, Grid, Hex, Movement, Moves, Wrap};

/// A layer, a row and a column.
type Voxel = [usize; 3];

/// Distances are counted in half cells, which makes their squares whole on hexagons too.
pub(crate) struct Body {
    /// Two centres at this squared distance or less are too near.
    too_near: u64,
    hex: Option<Hex>,
    /// The number of layers, of the rows of each, and of columns.
    lens: Voxel,
    wraps: [bool; 3],
    /// Along each axis, no cell that is farther than this is too near.
    reach: Voxel,
}

impl Body {
    /// `None` for a walker that stays inside its cell.
    pub fn new(grid: &Grid, movement: &Movement) -> Option<Self> {
        if movement.fits_one_cell(grid) {
            return None;
        }
        // Squaring rounds, so the distance itself decides, as it does for walls.
        let apart = (4.0 * movement.radius).min(4e9);
        let guess = (apart * apart + 0.5) as u64;
        let too_near = guess - u64::from((guess as f64).sqrt() > apart);

        let (hex, rows) = (grid.hex(), grid.shape().layer_rows());
        let wraps = |axis| grid.wrap().is_some_and(|wrap| wrap == axis || wrap == Wrap::Both);
        let reach = (apart * if hex.is_some() { 0.6 } else { 0.5 }) as usize;
        let reach = reach + usize::from(hex.is_some());
        let has_floors = matches!(movement.moves, Some(Moves::Four | Moves::Eight));
        Some(Self {
            too_near,
            hex,
            lens: [grid.rows() / rows, rows, grid.cols()],
            wraps: [false, wraps(Wrap::Rows), wraps(Wrap::Cols)],
            reach: [if has_floors { 0 } else { reach }, reach, reach],
        })
    }

    /// The cells that `for_each_near` looks at, at most.
    pub fn area(&self) -> usize {
        (0..3).map(|axis| self.width(axis)).product()
    }

    pub fn touches(&self, one: Cell, other: Cell) -> bool {
        let (one, other) = (self.voxel(one), self.voxel(other));
        one[0].abs_diff(other[0]) <= self.reach[0]
            && self.is_near(self.centre(one), self.centre(other))
    }

    /// Visits each cell where a second body would touch one on `cell`, that one included.
    pub fn for_each_near(&self, cell: Cell, visit: &mut dyn FnMut(Cell)) {
        let at = self.voxel(cell);
        let along = |axis: usize| {
            let (len, reach) = (self.lens[axis], self.reach[axis].min(self.lens[axis]));
            let span = if self.wraps[axis] {
                let first = (at[axis] + len - reach) % len;
                first..first + self.width(axis)
            } else {
                at[axis].saturating_sub(reach)..len.min(at[axis] + reach + 1)
            };
            span.map(move |place| if place < len { place } else { place - len })
        };
        let centre = self.centre(at);
        for layer in along(0) {
            for row in along(1) {
                for col in along(2) {
                    if self.is_near(centre, self.centre([layer, row, col])) {
                        visit(Cell::new(layer * self.lens[1] + row, col));
                    }
                }
            }
        }
    }

    fn width(&self, axis: usize) -> usize {
        self.lens[axis].min(self.reach[axis].saturating_mul(2).saturating_add(1))
    }

    fn voxel(&self, Cell { row, col }: Cell) -> Voxel {
        [row / self.lens[1], row % self.lens[1], col]
    }

    #[inline]
    fn centre(&self, [layer, row, col]: Voxel) -> Voxel {
        let (down, right) = match self.hex {
            Some(Hex::OddR) => (0, row & 1),
            Some(Hex::EvenR) => (0, !row & 1),
            Some(Hex::OddQ) => (col & 1, 0),
            Some(Hex::EvenQ) => (!col & 1, 0),
            _ => (0, 0),
        };
        [2 * layer, 2 * row + down, 2 * col + right]
    }

    #[inline]
    fn is_near(&self, one: Voxel, other: Voxel) -> bool {
        let squared = |axis: usize| {
            let gap = one[axis].abs_diff(other[axis]);
            let gap = if self.wraps[axis] { gap.min(2 * self.lens[axis] - gap) } else { gap };
            (gap as u64).saturating_mul(gap as u64)
        };
        // Lines of hexagons lie √3 half cells apart.
        let (rows, cols) = match self.hex {
            Some(Hex::OddR | Hex::EvenR) => (squared(1) / 4 * 3, squared(2)),
            Some(Hex::OddQ | Hex::EvenQ) => (squared(1), squared(2) / 4 * 3),
            _ => (squared(1), squared(2)),
        };
        squared(0).saturating_add(rows).saturating_add(cols) <= self.too_near
    }
}
