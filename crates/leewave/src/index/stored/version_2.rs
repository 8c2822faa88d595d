//! Version 2: any map and rules, with potentials. Version 3 adds a slope cost after the leaps.

use bytemuck::{Pod, Zeroable};

use super::records::{Record, records, take};
use super::{CORNER_RULES, Preamble, code_of};
use crate::cell::Step;
use crate::error::{Result, damaged};
use crate::index::rules::{self, Fingerprint};
use crate::index::{Index, Tables};
use crate::space::Potentials;
use crate::{CostRule, Grid, Movement, Moves, Options, SlopeCost};

const MOVES: [Moves; 6] =
    [Moves::Four, Moves::Eight, Moves::Six, Moves::Eighteen, Moves::TwentySix, Moves::Knight];
const COST_RULES: [CostRule; 2] = [CostRule::Enter, CostRule::Mean];

/// Real numbers are stored by their bits.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    rows: u32,
    cols: u32,
    walls: u64,
    terrain: u64,
    heights: u64,
    numbers: [u64; 8],
    unit: u64,
    quantum: u64,
    moves: u8,
    corners: u8,
    cost_rule: u8,
    is_rounded: u8,
    leaps: u16,
    potentials: u16,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Leap {
    down: i64,
    right: i64,
    length: u64,
}

records! {
    Header {
        rows, cols, walls, terrain, heights, numbers, unit, quantum, moves, corners, cost_rule,
        is_rounded, leaps, potentials
    }
    Leap { down, right, length }
}

/// The header's `numbers`, in their order.
fn numbers(rules: &mut Movement) -> [&mut f64; 8] {
    let Movement { diagonal_cost, radius, inflate, inflate_cost, .. } = rules;
    let Movement { max_climb, max_drop, climb_cost, drop_cost, .. } = rules;
    [diagonal_cost, radius, max_climb, max_drop, climb_cost, drop_cost, inflate, inflate_cost]
}

/// The length of a file without its potentials.
pub(in crate::index) fn header_bytes(rules: &Movement) -> usize {
    size_of::<Preamble>()
        + size_of::<Header>()
        + rules.step.len() * size_of::<Leap>()
        + size_of_val(&slope_words(rules)[..])
}

/// The number of rows, which is 0 for Tobler's function, and then each slope and factor.
fn slope_words(rules: &Movement) -> Vec<u64> {
    let Some(slope_cost) = &rules.slope_cost else { return Vec::new() };
    let rows = if let SlopeCost::Table(rows) = slope_cost { &rows[..] } else { &[] };
    let numbers = rows.iter().flat_map(|&(slope, factor)| [slope, factor].map(f64::to_bits));
    [rows.len() as u64].into_iter().chain(numbers).collect()
}

fn read_slope_cost(bytes: &mut &[u8]) -> Result<SlopeCost> {
    let count: u64 = take(bytes, 1)?.next().ok_or_else(damaged)?;
    let count = u16::try_from(count).map_err(|_| damaged())?;
    let numbers = Vec::from_iter(take(bytes, 2 * usize::from(count))?.map(f64::from_bits));
    let rows = numbers.as_chunks().0.iter().map(|&[slope, factor]| (slope, factor));
    Ok(if count == 0 { SlopeCost::Tobler } else { SlopeCost::Table(rows.collect()) })
}

pub(super) fn size(index: &Index) -> usize {
    let values = index.potentials().into_iter().flat_map(Potentials::values);
    header_bytes(&index.rules.movement) + values.map(size_of_val).sum::<usize>()
}

pub(super) fn write(index: &Index, out: &mut Vec<u8>) {
    let (rules, potentials) = (&index.stored_rules, index.potentials());
    let Fingerprint { rows, cols, walls, terrain, heights, side } = index.map;
    let header = Header {
        rows,
        cols,
        walls,
        terrain,
        heights,
        numbers: numbers(&mut rules.clone()).map(|number| number.to_bits()),
        unit: rules.unit as u64,
        quantum: potentials.map_or(0, |it| (it.quantum / f64::from_bits(side)).to_bits()),
        moves: code_of(&MOVES, rules.flat_moves()),
        corners: code_of(&CORNER_RULES, rules.corners),
        cost_rule: code_of(&COST_RULES, rules.cost_rule),
        is_rounded: potentials.is_some_and(|it| it.is_rounded).into(),
        leaps: rules.step.len() as u16,
        potentials: potentials.map_or(0, |it| it.planes().len() as u16),
    };
    header.write(out);
    for &Step { down, right, length, .. } in &rules.step {
        Leap { down: down as i64, right: right as i64, length: length.to_bits() }.write(out);
    }
    slope_words(rules).iter().for_each(|word| word.write(out));
    for values in potentials.into_iter().flat_map(Potentials::values) {
        values.iter().for_each(|value| value.write(out));
    }
}

pub(super) fn read(mut bytes: &[u8], grid: &Grid, version: u32) -> Result<Index> {
    let header: Header = take(&mut bytes, 1)?.next().ok_or_else(damaged)?;
    let mut stored = header.rules(take(&mut bytes, header.leaps.into())?).ok_or_else(damaged)?;
    if version == 3 {
        stored = stored.slope_cost(read_slope_cost(&mut bytes)?);
    }
    stored.check().map_err(|_| damaged())?;
    let Header { rows, cols, walls, terrain, heights, .. } = header;
    let map = Fingerprint { rows, cols, walls, terrain, heights, side: grid.side().to_bits() };
    map.verify(Fingerprint::of(grid).under(&stored.movement), grid)?;

    let quantum = f64::from_bits(header.quantum) * grid.side();
    let mut potentials = Potentials::new(grid.shape(), quantum, header.is_rounded != 0);
    for _ in 0..header.potentials {
        let stored = take(&mut bytes, grid.shape().cell_count())?;
        potentials.add(|values| values.iter_mut().zip(stored).for_each(|(to, from)| *to = from))?;
    }
    let tables = match header.potentials {
        _ if !bytes.is_empty() => return Err(damaged()),
        0 => Tables::None,
        _ if quantum.is_normal() && quantum > 0.0 => Tables::Potentials(potentials),
        _ => return Err(damaged()),
    };
    let rules = rules::on_ground(grid, &stored.movement).into();
    Ok(Index {
        rules,
        stored_rules: stored.movement,
        map,
        version: grid.version(),
        floor_cells: 0,
        tables,
    })
}

impl Header {
    fn rules(&self, leaps: impl Iterator<Item = Leap>) -> Option<Options> {
        let leap = |Leap { down, right, length }| {
            Some(((down.try_into().ok()?, right.try_into().ok()?), f64::from_bits(length)))
        };
        let mut stored = Options::new()
            .moves(*MOVES.get(usize::from(self.moves))?)
            .corners(*CORNER_RULES.get(usize::from(self.corners))?)
            .cost_rule(*COST_RULES.get(usize::from(self.cost_rule))?)
            .unit(self.unit.try_into().ok()?)
            .steps(leaps.map(leap).collect::<Option<Vec<_>>>()?);
        for (number, bits) in numbers(&mut stored.movement).into_iter().zip(self.numbers) {
            *number = f64::from_bits(bits);
        }
        Some(stored)
    }
}
