//! Version 4: a table of the costs of kinds, and then the body of an earlier version for the map
//! with those costs.

use super::records::take;
use crate::error::{Result, damaged};
use crate::{Grid, Index, Movement, Options};

pub(super) const VERSION: u32 = 4;

/// The body's version, the number of rows, the other kinds' cost or NaN, and each kind and cost.
/// Without a table there are none.
pub(super) fn words(rules: &Movement, body: u32) -> Vec<u64> {
    let Some(rows) = &rules.kind_costs else { return Vec::new() };
    let head = [body.into(), rows.len() as u64, rules.other_cost.map_or(!0, f64::to_bits)];
    let rows = rows.iter().flat_map(|&(kind, cost)| [kind.into(), cost.to_bits()]);
    head.into_iter().chain(rows).collect()
}

pub(in crate::index) fn size(rules: &Movement) -> usize {
    size_of_val(&words(rules, 0)[..])
}

pub(super) fn read(mut bytes: &[u8], grid: &Grid) -> Result<Index> {
    let mut word = || take::<u64>(&mut bytes, 1)?.next().ok_or_else(damaged);
    let (body, count, other) = (word()?, word()?, f64::from_bits(word()?));
    let mut rows = Vec::new();
    for _ in 0..count.min(256) {
        rows.push((u8::try_from(word()?).map_err(|_| damaged())?, f64::from_bits(word()?)));
    }
    let mut table = Options::new().kind_costs(rows);
    table.movement.other_cost = Some(other).filter(|cost| !cost.is_nan());
    let body = u32::try_from(body).map_err(|_| damaged())?;
    let mut index = super::read_body(bytes, &*grid.priced_by(&table)?, body)?;
    let Movement { kind_costs, other_cost, .. } = table.movement;
    index.rules.movement = Movement { kind_costs, other_cost, ..index.rules.movement };
    Ok(index)
}
