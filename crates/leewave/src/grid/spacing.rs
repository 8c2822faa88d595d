//! The size of a grid's cells, and lengths on the ground.

use std::sync::Arc;

use super::{Grid, Shape};
use crate::error::{Error, Result};
use crate::util::memory;
use crate::{Cell, Path};

/// Their squares, summed over any grid, stay far inside the range of `f64`.
const SIZES: std::ops::RangeInclusive<f64> = 1e-30..=1e30;

/// A squared length within this share of a limit meets it, so that 3 × 0.05 is not above 0.15.
const SLACK: f64 = 1e-9;

/// A sweep reads the lengths of this many rows at once.
const LINE: usize = 16;

/// The size of a grid's cells, for [`Grid::with_spacing`]. It converts from `(dy, dx)`, each one
/// number or a `Vec` with one for every row, and from `(dz, dy, dx)`.
#[derive(Clone, Debug, PartialEq)]
pub struct Spacing {
    /// The distance between layers, on a grid that has them.
    pub dz: Option<f64>,
    /// The height of a cell: one number, or one for every row of a layer.
    pub dy: Vec<f64>,
    /// The width of a cell, likewise.
    pub dx: Vec<f64>,
}

impl From<(Vec<f64>, Vec<f64>)> for Spacing {
    fn from((dy, dx): (Vec<f64>, Vec<f64>)) -> Self {
        Self { dz: None, dy, dx }
    }
}

impl From<(f64, f64)> for Spacing {
    fn from((dy, dx): (f64, f64)) -> Self {
        (vec![dy], vec![dx]).into()
    }
}

impl From<(f64, f64, f64)> for Spacing {
    fn from((dz, dy, dx): (f64, f64, f64)) -> Self {
        Self { dz: Some(dz), ..(dy, dx).into() }
    }
}

/// A checked spacing, with what is worked out from it. Rows are those of one layer.
pub(crate) struct Ground {
    pub spacing: Spacing,
    /// The least and the greatest size along layers, rows and columns.
    pub least: [f64; 3],
    pub most: [f64; 3],
    /// For each row, or for all: the move along it, the move to the next, and the diagonal to the
    /// next. Each list has one more length in front, and `LINE` more behind.
    moves: [Vec<f64>; 3],
    /// If heights differ, how far each row lies from the first, and then the first again.
    depths: Vec<f64>,
}

impl Ground {
    fn new(mut spacing: Spacing, shape: &Shape) -> Result<Self> {
        let rows = shape.layer_rows();
        let refuse = |problem: String| Err(Error::bad_option("spacing", problem));
        if spacing.dz.is_some() != shape.layers.is_some() {
            let wanted = if spacing.dz.is_some() { "dy,dx without" } else { "dz,dy,dx with" };
            return refuse(format!("must be {wanted} layers"));
        }
        let Spacing { dz, dy, dx } = &mut spacing;
        if let Some(size) = dy.iter().chain(&*dx).chain(&*dz).find(|it| !SIZES.contains(it)) {
            return refuse(format!("must be above 0, from 1e-30 to 1e30, not {size:?}"));
        }
        for sizes in [dy, dx] {
            if ![1, rows].contains(&sizes.len()) {
                let found = sizes.len();
                return refuse(format!(
                    "needs one size, or one for each of {rows} rows, not {found}"
                ));
            } else if sizes.iter().all(|&size| size == sizes[0]) {
                sizes.truncate(1);
            }
        }
        let bound = |pick: fn(f64, f64) -> f64| {
            let [dy, dx] =
                [&spacing.dy, &spacing.dx].map(|all| all.iter().copied().fold(all[0], pick));
            [spacing.dz.unwrap_or(dy), dy, dx]
        };
        let (least, most) = (bound(f64::min), bound(f64::max));
        let mut ground =
            Self { spacing, least, most, moves: Default::default(), depths: Vec::new() };
        let last = ground.spacing.dy.len().max(ground.spacing.dx.len()) - 1;
        for (kind, (down, right)) in [(0, 1.0), (1, 0.0), (1, 1.0)].into_iter().enumerate() {
            let from = (0..last + 2 + LINE).map(|at| at.saturating_sub(1).min(last));
            let length = |row| ground.length([row, (row + down) % rows], [0.0, down as f64, right]);
            ground.moves[kind] = memory::collect(from.map(length))?;
        }
        if ground.spacing.dy.len() > 1 {
            ground.depths = memory::zeroed(rows + 1)?;
            for row in 0..rows {
                ground.depths[row + 1] = ground.depths[row] + ground.moves(row)[1];
            }
        }
        Ok(ground)
    }

    /// The shortest side of any cell.
    #[inline]
    pub fn least_side(&self) -> f64 {
        self.least[0].min(self.least[1]).min(self.least[2])
    }

    /// Whether cells differ from each other, or are not squares or cubes.
    #[inline]
    pub fn is_uneven(&self) -> bool {
        self.most != [self.least_side(); 3]
    }

    /// The length of a move by so many layers, rows and columns between two rows.
    #[inline]
    pub fn length(&self, [from, to]: [usize; 2], [layers, down, right]: [f64; 3]) -> f64 {
        let mean = |sizes: &[f64]| (of_row(sizes, from) + of_row(sizes, to)) / 2.0;
        let Spacing { dy, dx, .. } = &self.spacing;
        let [z, y, x] = [layers * self.least[0], down * mean(dy), right * mean(dx)];
        (z * z + y * y + x * x).sqrt()
    }

    /// A move along this row, a move to the next, and a diagonal to the next.
    #[inline(always)]
    pub fn moves(&self, row: usize) -> [f64; 3] {
        self.moves.each_ref().map(|lengths| of_row(lengths, row + 1))
    }

    /// The lengths of the steps by an offset into `LINE` rows from `top`.
    #[inline(always)]
    pub fn lengths(&self, top: usize, (down, right): (isize, isize)) -> &[f64; LINE] {
        let lengths = &self.moves[usize::from(down != 0) + usize::from(down != 0 && right != 0)];
        let first = (top + usize::from(down <= 0)).min(lengths.len() - LINE);
        lengths[first..].first_chunk().expect("a line follows the end")
    }

    #[inline]
    pub fn height(&self, row: usize) -> f64 {
        of_row(&self.spacing.dy, row)
    }

    #[inline]
    pub fn width(&self, row: usize) -> f64 {
        self.moves(row)[0]
    }

    /// The distance between two rows. On a wrapped map, they may lie in the next copy of it.
    #[inline]
    pub fn between_rows(&self, from: i64, to: i64) -> f64 {
        let Some((&lap, depths)) = self.depths.split_last() else {
            return from.abs_diff(to) as f64 * self.least[1];
        };
        let rows = depths.len() as i64;
        let depth =
            |row: i64| row.div_euclid(rows) as f64 * lap + depths[row.rem_euclid(rows) as usize];
        (depth(to) - depth(from)).abs()
    }

    /// The length of a straight line from `row`, summed over the rows that it crosses.
    pub fn line(&self, row: usize, by @ [_, down, _]: [f64; 3]) -> f64 {
        let (count, rows) = (down.abs(), self.spacing.dy.len().max(self.spacing.dx.len()) as i64);
        if rows == 1 || count == 0.0 {
            return self.length([row; 2], by);
        }
        let at = |part: i64| (row as i64 + part * down.signum() as i64).rem_euclid(rows) as usize;
        let part = |part| self.length([at(part), at(part + 1)], by.map(|by| by / count));
        (0..count as i64).map(part).sum()
    }

    /// A length that a distance on the ground may reach, widened for rounding.
    pub fn widened(length: f64) -> f64 {
        length * (1.0 + SLACK / 2.0)
    }
}

/// One value serves all rows, and the last serves the part of a tile that lies beyond the map.
#[inline(always)]
fn of_row<T: Copy>(values: &[T], row: usize) -> T {
    values[row.min(values.len() - 1)]
}

impl Grid {
    /// Gives the cells a size. A move's length is then the hypotenuse of rows × dy and columns ×
    /// dx, with the mean of both rows' values, and every length, cost and limit is in that unit.
    /// A spacing of ones counts cells, as a grid does without any.
    ///
    /// ```
    /// use leewave::{Cell, Grid, Moves, Options, Searcher};
    ///
    /// let (grid, options) = (Grid::new(2, 3)?.with_spacing((3.0, 4.0))?, Options::new().moves(Moves::Eight));
    /// let outcome = Searcher::new().path(&grid, Cell::new(0, 0), Cell::new(1, 2), &options)?;
    /// assert_eq!(outcome.found().map(|path| path.cost()), Some(5.0 + 4.0));
    /// # Ok::<(), leewave::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::BadOption`] for a size that is not above 0, a list that is not one for each row, a
    /// `dz` without layers or layers without one, and hexagons with more than one size.
    pub fn with_spacing(self, spacing: impl Into<Spacing>) -> Result<Self> {
        self.spaced(spacing.into())
    }

    fn spaced(self, spacing: Spacing) -> Result<Self> {
        let ground = Ground::new(spacing, &self.shape)?;
        let is_counted = !ground.is_uneven() && ground.least_side() == 1.0;
        let grid = Self { ground: (!is_counted).then(|| Arc::new(ground)), ..self };
        grid.check_spacing(&grid.shape)?;
        Ok(grid.renewed())
    }

    pub(super) fn check_spacing(&self, shape: &Shape) -> Result<()> {
        let problem = match self.spacing() {
            Some(_) if shape.hex.is_some() && self.uneven().is_some() => {
                "must be one size on hexagons, such as 1,1: the distance between their centres"
            }
            Some(_) if self.shape.layers != shape.layers => {
                "must be given after the layers, as dz,dy,dx"
            }
            _ => return Ok(()),
        };
        Err(Error::bad_option("spacing", problem))
    }

    /// The size of its cells, or `None` if it counts them. A list of equal sizes becomes one size.
    pub fn spacing(&self) -> Option<&Spacing> {
        self.ground.as_ref().map(|ground| &ground.spacing)
    }

    /// How long a path of this grid is, whatever its moves and turns cost. A leap or a link counts
    /// as the straight line between its ends.
    pub fn length_of(&self, path: &Path) -> f64 {
        let shape = &self.shape;
        // Hexagons have their centres on a grid of half cells.
        let halves = if shape.hex.is_some() { 2.0 } else { 1.0 };
        let scales = shape.weights().map(|weight| (weight as f64).sqrt() / halves);
        let line = |row: usize, by: [f64; 3]| {
            let by @ [z, y, x] = [0, 1, 2].map(|axis| by[axis] * scales[axis]);
            self.ground.as_ref().map_or((z * z + y * y + x * x).sqrt(), |it| it.line(row, by))
        };
        if let Some(points) = path.points() {
            let lines = points.windows(2).map(|it| (it[0], it[1]));
            return lines.fold(0.0, |sum, ([row, col], to)| {
                sum + line(row as usize, [0.0, to[0] - row, to[1] - col])
            });
        }
        path.waypoints().windows(2).fold(0.0, |sum, run| {
            sum + line(shape.voxel(run[0])[1], self.offset_of_run(run[0], run[1]))
        })
    }

    /// Both ends of a move across a wrapped border are waypoints, so only that goes from edge to edge.
    fn offset_of_run(&self, from: Cell, to: Cell) -> [f64; 3] {
        let (shape, (rows, cols)) = (&self.shape, from.apart(to));
        let mut by = [0, 1, 2].map(|axis| shape.centre(to)[axis] - shape.centre(from)[axis]);
        for (axis, (apart, side)) in [(1, (rows, shape.rows)), (2, (cols, shape.cols))] {
            if shape.wraps()[axis - 1] && apart == side - 1 && side > 2 {
                by[axis] -= by[axis].signum() * shape.period(axis);
            }
        }
        by.map(|by| by as f64)
    }

    /// Its ground, if the cells are not all the same square or cube.
    #[inline]
    pub(crate) fn uneven(&self) -> Option<&Ground> {
        self.ground.as_deref().filter(|ground| ground.is_uneven())
    }

    /// The side of a cell, or 1 where they are uneven.
    #[inline]
    pub(crate) fn side(&self) -> f64 {
        self.ground.as_ref().filter(|it| !it.is_uneven()).map_or(1.0, |it| it.least_side())
    }

    /// A length in the shortest sides of cells. If it is a distance between two centres but for
    /// rounding, it becomes exactly that.
    #[inline]
    pub(crate) fn in_cells(&self, length: f64) -> f64 {
        let Some(ground) = &self.ground else { return length };
        let cells = (length / ground.least_side()).min(f64::MAX);
        let squared = (cells * cells).round();
        let is_distance = (cells * cells - squared).abs() <= SLACK * squared;
        if is_distance { squared.sqrt() } else { cells }
    }
}
