//! Landmark potentials for any space, by farthest-point selection.
//!
//! 1. Sample the cells, and group the samples by connected part, dropping small parts.
//! 2. In each part, pick the sample that is farthest from the landmarks so far and from the middle.
//! 3. Compute one field to or from all those picks, and round it to 16 bits.
//! 4. Repeat from 2 while the budget lasts.
//!
//! A clamped field is still a feasible potential, so unreachable cells and outliers need no special
//! value.

use super::WorkMeter;
use crate::Cell;
use crate::error::{Error, Result};
use crate::index::sight::sample_cells;
use crate::kernels::{Kernels, Seeds, Table};
use crate::space::{Potentials, Space};
use crate::util::lesser;
use crate::util::sort::Sort;

/// More gain little, and this many fit the default budget.
pub(in crate::index) const MAX_POTENTIALS: usize = 30;

/// With fewer, most searches are no faster than without landmarks.
const MIN_POTENTIALS: usize = 4;

const SAMPLES: usize = 2048;

/// At most this many fields are spent on finding parts. A part needs `SMALLEST_PART` samples.
const MAX_PARTS: usize = 8;
const SMALLEST_PART: usize = SAMPLES / 64;

const WORK_PER_CELL: usize = 4;

/// The samples of one connected part.
type Part = Vec<Sample>;

struct Sample {
    cell: Cell,
    /// Its cost from the nearest landmark, and the sum of its costs from them all.
    nearest: f64,
    sum: f64,
}

/// At most `bytes` of potentials, or `None` if the budget allows too few to help.
pub(in crate::index) fn potentials(
    space: &Space,
    bytes: usize,
    meter: &mut WorkMeter,
) -> Result<Option<Potentials>> {
    let cells = space.shape.cell_count();
    let fields = usize::try_from(meter.left() / (WORK_PER_CELL as u64 * cells as u64));
    let count =
        MAX_POTENTIALS.min(bytes / size_of::<u16>() / cells).min(fields.unwrap_or(usize::MAX));
    if count < MIN_POTENTIALS {
        return Ok(None);
    }
    meter.begin_stage(1.0);
    match build(space, count, meter) {
        // A whole field overflowed, but single paths may not, so fall back to the ordinary search.
        Err(Error::Overflow) => Ok(None),
        built => built,
    }
}

fn build(space: &Space, count: usize, meter: &mut WorkMeter) -> Result<Option<Potentials>> {
    let mut kernels = Kernels::default();
    let mut field = |space: &Space, landmarks: &[Cell], done: usize| {
        meter.spend(WORK_PER_CELL * space.shape.cell_count(), done, count)?;
        Ok(kernels.table(space, Seeds::Cells(landmarks), f64::INFINITY)?.0)
    };
    let mut parts = parts(space, &mut |cell| field(space, &[cell], 0))?;
    let Some(mut potentials) = scaled_to(space, &parts) else { return Ok(None) };
    for done in 0..count {
        let mut landmarks: Vec<Cell> = parts.iter().filter_map(|part| remotest(part)).collect();
        landmarks.order();
        let is_toward = Potentials::leads_to_landmark(done);
        let table = field(&if is_toward { space.reversed() } else { *space }, &landmarks, done)?;
        let highest = f64::from(u16::MAX) * potentials.quantum;
        for sample in parts.iter_mut().flatten() {
            let total = table.total(sample.cell).min(highest);
            let nearest = if done == 0 { total } else { sample.nearest.min(total) };
            *sample = Sample { nearest, sum: sample.sum + total, ..*sample };
        }
        let quantum = potentials.quantum;
        potentials.add(|values| round(&table, quantum, is_toward, values))?;
    }
    Ok(Some(potentials))
}

/// The large parts, with each sample's cost from the first of its part.
fn parts(space: &Space, field: &mut dyn FnMut(Cell) -> Result<Table>) -> Result<Vec<Part>> {
    let (mut left, mut parts) = (sample_cells(space.bits(), SAMPLES), Vec::new());
    for _ in 0..MAX_PARTS {
        if left.len() < SMALLEST_PART {
            break;
        }
        let table = field(left[left.len() / 2])?;
        let sample = |cell| Sample { cell, nearest: table.total(cell), sum: table.total(cell) };
        let part: Part =
            left.extract_if(.., |&mut cell| table.total(cell).is_finite()).map(sample).collect();
        parts.extend((part.len() >= SMALLEST_PART).then_some(part));
    }
    Ok(parts)
}

/// Empty potentials, with a quantum chosen so that 16 bits span nearly all sampled distances.
fn scaled_to(space: &Space, parts: &[Part]) -> Option<Potentials> {
    let mut totals: Vec<f64> = parts.iter().flatten().map(|sample| sample.nearest).collect();
    totals.order_by(f64::total_cmp);
    let quantum = 2.5 * totals.get(totals.len() * 31 / 32)? / f64::from(u16::MAX);
    match space.whole && quantum <= 1.0 {
        true => Some(Potentials::new(space.shape, 1.0, false)),
        false => quantum.is_normal().then(|| Potentials::new(space.shape, quantum, true)),
    }
}

fn remotest(part: &[Sample]) -> Option<Cell> {
    let farthest = part.iter().map(|sample| sample.sum).fold(f64::MIN_POSITIVE, f64::max);
    let score = |sample: &Sample| sample.nearest * (sample.sum / farthest);
    part.iter().max_by(|one, other| score(one).total_cmp(&score(other))).map(|sample| sample.cell)
}

fn round(table: &Table, quantum: f64, is_negated: bool, values: &mut [u16]) {
    debug_assert!(table.is_dense());
    const CHUNK: usize = 256;
    // Adding this leaves the nearest whole number in the lowest bits. Unlike a cast, it vectorises.
    const SHIFTER: f64 = (1u64 << 52) as f64;
    let (mut totals, per_cost, flip) =
        ([0.0; CHUNK], 1.0 / quantum, if is_negated { !0 } else { 0 });
    for (chunk, values) in values.chunks_mut(CHUNK).enumerate() {
        table.read_into(chunk * CHUNK, &mut totals[..values.len()]);
        for (value, total) in values.iter_mut().zip(totals) {
            *value = (lesser(total * per_cost, u16::MAX.into()) + SHIFTER).to_bits() as u16 ^ flip;
        }
    }
}
