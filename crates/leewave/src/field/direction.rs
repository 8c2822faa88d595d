//! The way downhill from any point, for walkers that do not keep to the centres of cells.

use super::Field;
use super::view::FieldView;
use crate::cell::Move;
use crate::error::{Error, Result};
use crate::util::memory;
use crate::{Cell, Direction, Grid};

/// Rows down and columns right.
type Vector = [f64; 2];

/// Ways that are over 60° apart lie on two sides of a ridge, and their mean may lead nowhere.
const LEAST_COSINE: f64 = 0.5;

impl Field {
    /// The unit vector downhill at each `[row, col]`, where the centres of cells are whole numbers.
    /// It is counted in rows and columns, whatever the spacing, and is `[0, 0]` in a cell that has
    /// no [next step](Self::next_steps).
    ///
    /// Steps of less than half a cell along it lead to a target without entering a wall. They go
    /// straight in a [continuous](crate::Moves::Continuous) field.
    ///
    /// ```
    /// use leewave::{Cell, Grid};
    ///
    /// let grid: Grid = "...#".parse()?;
    /// let field = grid.field(Cell::new(0, 0))?;
    /// assert_eq!(field.direction(&grid, &[[0.2, 1.7], [0.0, 3.0]])?, [[0.0, -1.0], [0.0, 0.0]]);
    /// # Ok::<(), leewave::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Stale`] or [`Error::OutOfMemory`], and [`Error::BadOption`] for a position off the
    /// grid, and on hexagons or layers or with leaps or links.
    pub fn direction(&self, grid: &Grid, positions: &[[f64; 2]]) -> Result<Vec<[f64; 2]>> {
        self.with_view(grid, |view| {
            let (space, mut watch) = (&view.down, view.down.watch());
            let is_flat = space.shape.hex.is_none() && space.shape.layers.is_none();
            if !is_flat || space.stencil.is_leaps() || space.has_links() {
                let problem =
                    "needs moves between touching squares of one layer; ask for the next cells";
                return Err(Error::bad_option("direction", problem));
            }
            let mut ways = memory::with_capacity(positions.len())?;
            for &[row, col] in positions {
                watch.spend(4 * space.cell_work())?;
                let is_inside = |at: f64, len: usize| (-0.5..=len as f64 - 0.5).contains(&at);
                if !is_inside(row, self.rows()) || !is_inside(col, self.cols()) {
                    let (rows, cols) = (self.rows(), self.cols());
                    let problem = format!("must lie on the {rows}x{cols} grid, not at {row},{col}");
                    return Err(Error::bad_option("positions", problem));
                }
                let nearest = |at: f64, len: usize| ((at + 0.5) as usize).min(len - 1);
                let cell = Cell::new(nearest(row, self.rows()), nearest(col, self.cols()));
                ways.push(view.way_at(cell, [row - cell.row as f64, col - cell.col as f64])?);
            }
            Ok(ways)
        })
    }
}

impl FieldView<'_> {
    /// The way down from a point that lies `offset` from the centre of its cell.
    fn way_at(&self, cell: Cell, offset: Vector) -> Result<Vector> {
        let Some(own) = self.way_from(cell)? else { return Ok([0.0; 2]) };
        let Some(others) = self.open_square(cell, offset) else {
            return Ok(self.steered(cell, offset, [own; 2]));
        };
        let [down, right] = offset.map(f64::abs);
        let weights = [down * (1.0 - right), (1.0 - down) * right, down * right];
        let mut sum = own.map(|part| part * (1.0 - down) * (1.0 - right));
        for (other, weight) in others.into_iter().zip(weights).filter(|it| it.1 > 0.0) {
            let way = self.way_from(other)?.filter(|&way| dot(way, own) > LEAST_COSINE);
            sum = plus(sum, way.unwrap_or(own), weight);
        }
        Ok(self.steered(cell, offset, [own, unit(sum)]))
    }

    /// The way down from a centre: through its triangle, or else between two best steps that tie.
    fn way_from(&self, cell: Cell) -> Result<Option<Vector>> {
        let along = |way: Direction| [way.offset().0 as f64, way.offset().1 as f64];
        let total = &|cell| self.field.table.total(cell);
        if total(cell) == f64::INFINITY || self.is_sink(cell) {
            return Ok(None);
        } else if let Some(it) = self.down.upwind(cell, total) {
            let side = plus(along(it.diagonal), along(it.straight), -1.0);
            return Ok(Some(unit(plus(along(it.straight), side, it.share))));
        }
        let way_of = |step: Move| unit(along(Direction::ALL[step.heading]));
        let mut ways = self.onward(cell, self.tight_steps(cell), way_of)?.into_iter();
        let Some(first) = ways.next() else { return Ok(None) };
        let between = ways.filter(|&way| dot(way, first) >= 0.0).map(|way| plus(first, way, 1.0));
        let mut open =
            between.filter(|&way| !way.contains(&0.0) && self.open_square(cell, way).is_some());
        Ok(Some(open.next().map_or(first, unit)))
    }

    /// The other three cells of the square of centres that lies `toward` a side, if the walker can
    /// go round it either way to the far corner: that in the next row, the next column, and both.
    fn open_square(&self, cell: Cell, toward: Vector) -> Option<[Cell; 3]> {
        let [row, col] = [0, 1].map(|axis| self.beside(cell, axis, toward[axis]));
        let far = self.beside(row?, 1, toward[1]).and(self.beside(col?, 0, toward[0]))?;
        Some([row?, col?, far])
    }

    /// Where the straight move along an axis leads, if it is legal and the field reaches there.
    fn beside(&self, cell: Cell, axis: usize, toward: f64) -> Option<Cell> {
        let to = self.down.step(cell, 2 * axis + usize::from(toward >= 0.0))?.to;
        (self.field.table.total(to) < f64::INFINITY).then_some(to)
    }

    /// From beside the centre, a slanting way leads into a side cell. If that is a wall or no lower,
    /// the way slides along it, and between two such it aims at the corner that `own` passes.
    fn steered(&self, cell: Cell, offset: Vector, [own, way]: [Vector; 2]) -> Vector {
        let total = |cell| self.field.table.total(cell);
        let is_lower = |to: Option<Cell>| to.is_some_and(|to| total(to) < total(cell));
        let is_shut =
            |axis: usize| own[1 - axis] != 0.0 && !is_lower(self.beside(cell, axis, way[axis]));
        let is_near = |axis: usize| offset[axis] * way[axis] >= 0.0;
        let along = |axis: usize| [0, 1].map(|it| if it == axis { way[it].signum() } else { 0.0 });
        let gap = [0, 1].map(|axis| own[axis].signum() * 0.5 - offset[axis]);
        let [down, right] = way.map(|part| part.signum() as isize);
        let far = self.down.shape.moved(cell, ((down, right), 1.0).into());
        match [is_shut(0), is_shut(1)] {
            [true, true] if gap != [0.0; 2] => unit(gap),
            [true, false] if is_near(0) => along(1),
            [false, true] if is_near(1) => along(0),
            // One step could pass both sides.
            [false, false] if is_near(0) && is_near(1) && !is_lower(far) => {
                along(usize::from(way[1].abs() > way[0].abs()))
            }
            _ => way,
        }
    }
}

fn dot(one: Vector, other: Vector) -> f64 {
    one[0] * other[0] + one[1] * other[1]
}

fn plus(one: Vector, other: Vector, times: f64) -> Vector {
    [one[0] + other[0] * times, one[1] + other[1] * times]
}

fn unit(way: Vector) -> Vector {
    let length = dot(way, way).sqrt();
    way.map(|part| part / length)
}
