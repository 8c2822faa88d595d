//! Where cells lie in space, and which steps a walker tries, worked out from first principles.

use leewave::{Cell, Hex, Moves, Spacing, TurnRule, Wrap};

use crate::{Map, Question};

/// A change of layer, row and column.
pub(crate) type Offset = [isize; 3];

/// One of a walker's own steps.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub offset: Offset,
    pub length: f64,
    /// Equal for steps that point the same way in space, and below `HEADINGS` except among leaps.
    pub heading: usize,
}

/// The four straight moves, in the order of the cells that they lead to.
pub(crate) const STRAIGHT: [(isize, isize); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

pub(crate) const HEADINGS: usize = 27;

/// The heading of a step toward this side of each axis.
pub(crate) fn heading(offset: Offset) -> usize {
    offset.iter().fold(0, |heading, by| 3 * heading + (by.signum() + 1) as usize)
}

/// All offsets of at most `reach` cells within a layer, and `layers` between them.
pub(crate) fn cube(layers: isize, reach: isize) -> impl Iterator<Item = Offset> {
    let span = move || -reach..=reach;
    (-layers..=layers)
        .flat_map(move |up| span().flat_map(move |down| span().map(move |right| [up, down, right])))
}

fn norm(vector: [f64; 3]) -> f64 {
    vector.iter().map(|by| by * by).sum::<f64>().sqrt()
}

impl Map {
    fn layer_rows(&self) -> usize {
        self.kind.layers.map_or(self.rows, |count| self.rows / count)
    }

    fn voxel(&self, cell: Cell) -> Offset {
        let layer = self.kind.layers.map_or(0, |_| cell.row / self.layer_rows());
        [layer as isize, (cell.row - layer * self.layer_rows()) as isize, cell.col as isize]
    }

    fn wraps(&self) -> [bool; 3] {
        let wraps = |axis| self.kind.wrap == Some(axis) || self.kind.wrap == Some(Wrap::Both);
        [false, wraps(Wrap::Rows), wraps(Wrap::Cols)]
    }

    fn extent(&self) -> Offset {
        [self.kind.layers.unwrap_or(1), self.layer_rows(), self.cols].map(|len| len as isize)
    }

    /// The cell at an offset from another, if it is on the map, across wrapped borders too.
    pub fn moved(&self, cell: Cell, offset: Offset) -> Option<Cell> {
        let (mut at, extent, wraps) = (self.voxel(cell), self.extent(), self.wraps());
        for axis in 0..3 {
            at[axis] += offset[axis];
            if !(0..extent[axis]).contains(&at[axis]) {
                at[axis] = wraps[axis].then(|| at[axis].rem_euclid(extent[axis]))?;
            }
        }
        Some(Cell::new((at[0] * extent[1] + at[1]) as usize, at[2] as usize))
    }

    /// The offset between two cells, with no wrapping.
    pub(crate) fn between(&self, from: Cell, to: Cell) -> Offset {
        [0, 1, 2].map(|axis| self.voxel(to)[axis] - self.voxel(from)[axis])
    }

    /// How far an offset carries the centre of `cell` along each axis, in half cells.
    fn halves(&self, cell: Cell, offset: Offset) -> Offset {
        let (mut halves, [_, row, col]) = (offset.map(|by| 2 * by), self.voxel(cell));
        let odd = |at: isize, by: isize| (at + by).rem_euclid(2) - at.rem_euclid(2);
        match self.kind.hex {
            Some(Hex::OddR) => halves[2] += odd(row, offset[1]),
            Some(Hex::EvenR) => halves[2] -= odd(row, offset[1]),
            Some(Hex::OddQ) => halves[1] += odd(col, offset[2]),
            Some(_) => halves[1] -= odd(col, offset[2]),
            None => {}
        }
        halves
    }

    /// The squared distance that an offset carries the centre of `cell`.
    fn squared_length(&self, cell: Cell, offset: Offset) -> f64 {
        // Lines of hexagons lie √3/2 apart.
        let weights = match self.kind.hex {
            Some(Hex::OddR | Hex::EvenR) => [1.0, 0.75, 1.0],
            Some(_) => [1.0, 1.0, 0.75],
            None => [1.0; 3],
        };
        let halves = self.halves(cell, offset);
        (0..3).map(|axis| weights[axis] * (halves[axis] as f64 / 2.0).powi(2)).sum()
    }

    /// The size of a cell in this row along each axis. Rows beyond the map are as those at its edge.
    fn sizes(&self, row: isize) -> [f64; 3] {
        let Some(spacing) = &self.kind.spacing else { return [1.0; 3] };
        let rows = self.extent()[1];
        let row = if self.wraps()[1] { row.rem_euclid(rows) } else { row.clamp(0, rows - 1) };
        let [dy, dx] = [&spacing.dy, &spacing.dx].map(|sizes| sizes[row as usize % sizes.len()]);
        [spacing.dz.unwrap_or(dy), dy, dx]
    }

    /// What a limit on the ground is multiplied by, so that a distance that meets it passes.
    pub(crate) fn rounding(&self) -> f64 {
        if self.kind.spacing.is_some() { 1.0 + 1e-12 } else { 1.0 }
    }

    /// The shortest and the longest side of any cell.
    pub fn sides(&self) -> [f64; 2] {
        let all = || (0..self.extent()[1]).flat_map(|row| self.sizes(row));
        [all().fold(f64::MAX, f64::min), all().fold(0.0, f64::max)]
    }

    /// How far an offset leads along each axis: down every row between, and along the cell's own.
    pub(crate) fn gaps(&self, cell: Cell, [up, down, right]: Offset) -> [f64; 3] {
        let (row, [dz, _, dx]) = (self.voxel(cell)[1], self.sizes(self.voxel(cell)[1]));
        let between = |row: isize| (self.sizes(row)[1] + self.sizes(row + 1)[1]) / 2.0;
        let y = (row.min(row + down)..row.max(row + down)).map(between).sum();
        [up.abs() as f64 * dz, y, right.abs() as f64 * dx]
    }

    /// The squared distance on the ground from `cell` to the centre at an offset from it.
    pub(crate) fn squared_gap(&self, cell: Cell, offset: Offset) -> f64 {
        match self.side() {
            Some(side) => self.squared_length(cell, offset) * side * side,
            None => self.gaps(cell, offset).iter().map(|gap| gap * gap).sum(),
        }
    }

    /// The side of its cells, if they are all the same square or cube.
    fn side(&self) -> Option<f64> {
        let Some(Spacing { dz, dy, dx }) = &self.kind.spacing else { return Some(1.0) };
        dy.iter().chain(dx).chain(dz).all(|&size| size == dy[0]).then_some(dy[0])
    }

    /// A step's length on the ground: its own, stretched as its straight line is.
    pub(crate) fn length(&self, cell: Cell, Step { offset, length, .. }: Step) -> f64 {
        if let Some(side) = self.side() {
            return length * side;
        }
        let [from, to] = [0, offset[1]].map(|down| self.sizes(self.voxel(cell)[1] + down));
        let [z, y, x] = [0, 1, 2].map(|axis| offset[axis] as f64 * (from[axis] + to[axis]) / 2.0);
        (z * z + y * y + x * x).sqrt() * (length / self.squared_length(cell, offset).sqrt())
    }

    /// The squared distance between two centres, the shortest way round.
    pub fn squared_distance(&self, from: Cell, to: Cell) -> f64 {
        let squares = self.ways_round(from, to).map(|offset| self.squared_gap(from, offset));
        squares.fold(f64::INFINITY, f64::min)
    }

    /// The offsets from one cell to another: directly, and across the wrapped borders.
    pub(crate) fn ways_round(&self, from: Cell, to: Cell) -> impl Iterator<Item = Offset> + use<> {
        let (direct, extent, wraps) = (self.between(from, to), self.extent(), self.wraps());
        let laps = cube(0, self.kind.wrap.is_some().into())
            .filter(move |laps| (1..3).all(|axis| wraps[axis] || laps[axis] == 0));
        laps.map(move |laps| [0, 1, 2].map(|axis| direct[axis] + laps[axis] * extent[axis]))
    }

    /// The unit vector of a heading.
    fn bearing(&self, heading: usize) -> [f64; 3] {
        let [z, y, x] = [9, 3, 1].map(|place| (heading / place % 3) as f64 - 1.0);
        let slanted = if y * x == 0.0 { 1.0 } else { 3_f64.sqrt() };
        let way = match self.kind.hex {
            Some(Hex::OddR | Hex::EvenR) => [z, y * slanted, x],
            Some(_) => [z, y, x * slanted],
            None => [z, y, x],
        };
        way.map(|by| by / norm(way))
    }

    /// What it costs to change from one heading to another.
    pub(crate) fn turn_price(&self, question: &Question, from: usize, to: usize) -> f64 {
        if from == to {
            return 0.0;
        } else if question.turn_rule == TurnRule::Each {
            return question.turn_cost;
        }
        let (from, to) = (self.bearing(from), self.bearing(to));
        let [apart, along] =
            [-1.0, 1.0].map(|sign| norm([0, 1, 2].map(|at| from[at] + sign * to[at])));
        let degrees = 2.0 * apart.atan2(along).to_degrees();
        let is_whole = (degrees - degrees.round()).abs() < 1e-9;
        question.turn_cost * (if is_whole { degrees.round() } else { degrees } / 90.0)
    }

    /// The steps that a walker tries from `cell`.
    pub(crate) fn steps(&self, question: &Question, cell: Cell) -> Vec<Step> {
        let leap = |(number, ((down, right), length))| Step {
            offset: [0, down, right],
            length,
            heading: HEADINGS + number,
        };
        if !question.steps.is_empty() {
            return question.steps.iter().copied().enumerate().map(leap).collect();
        } else if question.moves == Moves::Knight {
            let leaps = cube(0, 2).filter(|[_, down, right]| (down * right).abs() == 2);
            return leaps
                .map(|[_, down, right]| ((down, right), 1.0))
                .enumerate()
                .map(leap)
                .collect();
        }
        let (layers, longest) = match question.moves {
            Moves::Four => (0, 1.0),
            Moves::Eight => (0, 2.0),
            Moves::Six => (self.kind.layers.is_some().into(), 1.0),
            Moves::Eighteen => (1, 2.0),
            _ => (1, 3.0),
        };
        let step = |offset| {
            let squared = self.squared_length(cell, offset);
            let is_priced = question.moves == Moves::Eight && squared == 2.0;
            let length = if is_priced { question.diagonal_cost } else { squared.sqrt() };
            (0.0 < squared && squared <= longest).then(|| Step {
                offset,
                length,
                heading: heading(self.halves(cell, offset)),
            })
        };
        cube(layers, 1).filter_map(step).collect()
    }
}
