//! The exact Euclidean distance from every cell to the nearest wall, in linear time.
//!
//! Squared distances add up by axis. So one pass finds the nearest wall in each column, and a pass
//! along each further axis takes the lower envelope of the parabolas that rise from those
//! (Felzenszwalb and Huttenlocher, "Distance Transforms of Sampled Functions", 2012).

use crate::Cell;
use crate::error::Result;
use crate::grid::{Shape, Window};
use crate::util::bits::BitGrid;
use crate::util::memory;
use crate::util::watch::Watch;

/// Rough nanoseconds for one cell in one pass.
const CELL_WORK: usize = 6;

/// Squared distances, row-major, within the `window` that `free` was cut by. With `between_layers`,
/// walls on other layers count. They are in cells, or on the ground if that is uneven.
pub(crate) fn squared_clearance(
    free: &BitGrid,
    window: &Window,
    between_layers: bool,
    watch: &mut Watch,
) -> Result<Vec<f64>> {
    let shape = &window.shape();
    if shape.hex.is_some() {
        return of_hexagons(free, shape, watch);
    }
    let mut squared = along_columns(free, shape, &|row| window.moves(row)[1], watch)?;
    let (stack, mut envelope) = (shape.stack(), Envelope::default());
    for (row, line) in squared.chunks_exact_mut(shape.cols).enumerate() {
        watch.spend(shape.cols * CELL_WORK)?;
        envelope.lower(line, 1, shape.wraps()[1], window.moves(row % stack.rows)[0].powi(2))?;
    }
    if between_layers && stack.count > 1 {
        let (layer, dz) = (stack.rows * shape.cols, window.uneven.map_or(1.0, |it| it.least[0]));
        for at in 0..layer {
            watch.spend(stack.count * CELL_WORK)?;
            envelope.lower(&mut squared[at..], layer, false, dz * dz)?;
        }
    }
    Ok(squared)
}

/// The squared distance to the nearest wall in the same column of the same layer.
fn along_columns(
    free: &BitGrid,
    shape: &Shape,
    to_next_row: &dyn Fn(usize) -> f64,
    watch: &mut Watch,
) -> Result<Vec<f64>> {
    let (rows, cols) = (shape.stack().rows, shape.cols);
    let mut squared = memory::with_capacity(shape.cell_count())?;
    let mut gaps = memory::filled(cols, 0.0)?;
    // A second lap carries the walls across a wrapped border.
    let lines = if shape.wraps()[0] { 2 * rows } else { rows };
    for top in (0..shape.rows).step_by(rows) {
        for upward in [false, true] {
            gaps.fill(f64::INFINITY);
            for line in (0..lines).map(|line| line % rows) {
                let row = if upward { rows - 1 - line } else { line };
                let step = to_next_row(if upward { row } else { (row + rows - 1) % rows });
                let row = top + row;
                watch.spend(cols * CELL_WORK)?;
                squared.resize(squared.len().max((row + 1) * cols), f64::INFINITY);
                let (words, least) = (free.row(row), &mut squared[row * cols..][..cols]);
                for (col, (gap, least)) in gaps.iter_mut().zip(least).enumerate() {
                    *gap = if words[col / 64] >> (col % 64) & 1 == 0 { 0.0 } else { *gap + step };
                    *least = least.min(*gap * *gap);
                }
            }
        }
    }
    Ok(squared)
}

/// Embeds the hexagons' centres in a grid twice as fine along one axis, and transforms that.
fn of_hexagons(free: &BitGrid, shape: &Shape, watch: &mut Watch) -> Result<Vec<f64>> {
    let (rows, cols) = match shape.staggers_rows() {
        true => (shape.rows, 2 * shape.cols),
        false => (2 * shape.rows, shape.cols),
    };
    let point = |row, col| {
        let [_, row, col] = shape.centre(Cell::new(row, col));
        Cell::new(row as usize, col as usize)
    };
    let fine = Shape { rows, cols, hex: None, ..*shape };
    let (mut open, walls) = (BitGrid::from_words(rows, cols, |_| !0)?, free.inverted()?);
    for row in 0..shape.rows {
        watch.spend(shape.cols)?;
        walls.in_row(row).for_each(|col| open.set(point(row, col), false));
    }
    let [_, by_row, by_col] = shape.weights().map(|weight| weight as f64 / 4.0);
    let mut squared = along_columns(&open, &fine, &|_| 1.0, watch)?;
    let mut envelope = Envelope::default();
    for row in squared.chunks_exact_mut(cols) {
        watch.spend(cols * CELL_WORK)?;
        row.iter_mut().for_each(|distance| *distance *= by_row);
        envelope.lower(row, 1, shape.wraps()[1], by_col)?;
    }
    let mut at_centres = memory::with_capacity(shape.cell_count())?;
    for row in 0..shape.rows {
        watch.spend(shape.cols * CELL_WORK)?;
        at_centres.extend((0..shape.cols).map(|col| squared[fine.index(point(row, col))]));
    }
    Ok(at_centres)
}

/// The lower envelope: each parabola's vertex position, vertex height, and the position from which
/// it is the lowest.
#[derive(Default)]
struct Envelope(Vec<[f64; 3]>);

impl Envelope {
    /// The 1D transform over every `stride`th value: `f[i] = min(f[j] + weight * (i - j)²)`.
    fn lower(&mut self, line: &mut [f64], stride: usize, wraps: bool, weight: f64) -> Result<()> {
        let len = line.len().div_ceil(stride);
        self.0.clear();
        for lap in if wraps { -1..=1 } else { 0..=0 } {
            let feet = line.iter().step_by(stride).enumerate().filter(|foot| foot.1.is_finite());
            for (at, &height) in feet {
                self.add(at as f64 + f64::from(lap) * len as f64, height, weight)?;
            }
        }
        let mut lowest = &self.0[..];
        for (at, value) in line.iter_mut().step_by(stride).enumerate() {
            while lowest.get(1).is_some_and(|next| next[2] <= at as f64) {
                lowest = &lowest[1..];
            }
            if let Some(&[place, height, _]) = lowest.first() {
                *value = (at as f64 - place).powi(2) * weight + height;
            }
        }
        Ok(())
    }

    #[inline]
    fn add(&mut self, place: f64, height: f64, weight: f64) -> Result<()> {
        let mut from = f64::NEG_INFINITY;
        while let Some(&[last_place, last_height, last_from]) = self.0.last() {
            from = ((height - last_height) / ((place - last_place) * weight) + place + last_place)
                / 2.0;
            if from > last_from {
                break;
            }
            self.0.pop();
        }
        memory::push(&mut self.0, [place, height, from])
    }
}
