//! Which moves cross each other halfway.

use leewave::{Cell, Grid, Wrap};

/// The axes of a grid: layer, row and column.
#[derive(Clone, Copy, Default)]
pub(crate) struct Diagonals {
    /// Hexagons have no diagonals.
    square: bool,
    layered: bool,
    /// The rows of one layer.
    rows: usize,
    /// For each axis, how far apart its two ends are if they adjoin, or else 1.
    seams: [usize; 3],
}

impl Diagonals {
    pub fn of(grid: &Grid) -> Self {
        let rows = grid.shape().layer_rows();
        let seam = |axis: Wrap, len: usize| match grid.wrap() {
            Some(wrap) if wrap == axis || wrap == Wrap::Both => len - 1,
            _ => 1,
        };
        let seams = [1, seam(Wrap::Rows, rows), seam(Wrap::Cols, grid.cols())];
        Self { square: grid.hex().is_none(), layered: grid.layers().is_some(), rows, seams }
    }

    /// A quick test that spares most moves the geometry.
    #[inline]
    pub fn is_straight(self, from: Cell, to: Cell) -> bool {
        (from.row == to.row) | (from.col == to.col) & !self.layered
    }

    /// Whether `is_made` holds for any move that crosses this one. A diagonal spans a square or a
    /// cube, and is crossed by the other diagonals of that box, in either direction.
    #[inline]
    pub fn any_crossing(
        self,
        from: Cell,
        to: Cell,
        mut is_made: impl FnMut(Cell, Cell) -> bool,
    ) -> bool {
        let (from, to) = (self.voxel(from), self.voxel(to));
        let mut spanned = 0_usize;
        for axis in 0..3 {
            match from[axis].abs_diff(to[axis]) {
                0 => {}
                apart if apart == 1 || apart == self.seams[axis] => spanned |= 1 << axis,
                _ => return false,
            }
        }
        if !self.square || spanned.count_ones() < 2 {
            return false;
        }
        let corner = |axes: usize| {
            let along = |axis: usize| if axes >> axis & 1 == 1 { to[axis] } else { from[axis] };
            Cell::new(along(0) * self.rows + along(1), along(2))
        };
        (1..spanned)
            .filter(|axes| axes & !spanned == 0)
            .any(|axes| is_made(corner(axes), corner(spanned ^ axes)))
    }

    #[inline]
    fn voxel(self, Cell { row, col }: Cell) -> [usize; 3] {
        if row < self.rows { [0, row, col] } else { [row / self.rows, row % self.rows, col] }
    }
}
