//! The `escape` option: paths out of starts where the walker does not fit.

use std::collections::BTreeMap;

use crate::Cell;
use crate::cell::Move;
use crate::error::Result;
use crate::grid::Ground;
use crate::space::{PathBuilder, Space, Walker};
use crate::util::memory;

/// The cheapest path to a cell among those with the fewest moves.
#[derive(Clone, Copy)]
struct Way {
    total: f64,
    /// The move that ends it, with its start as `to`. `None` at a start.
    last: Option<Move>,
}

pub(super) struct Escape {
    ways: BTreeMap<Cell, Way>,
    exits: Vec<(Cell, f64)>,
}

impl Escape {
    /// BFS with a one-cell walker's moves, until a ring has a cell where the real walker fits. No
    /// move may reduce the clearance, or the walker could squeeze through any slit.
    pub fn find(walker: &Walker, starts: &[Cell]) -> Result<Option<Self>> {
        let (one_cell, mut margins) = (walker.one_cell_space(), walker.margins());
        let mut margin = |cell| margins.as_mut().map_or(Ok(0.0), |margins| margins.at(cell));
        let mut watch = one_cell.watch();
        let mut ways = BTreeMap::new();
        let mut ring: BTreeMap<_, _> =
            starts.iter().map(|&at| (at, Way { total: 0.0, last: None })).collect();
        while !ring.is_empty() {
            ways.extend(&ring);
            let mut exits = Vec::new();
            for (&cell, way) in ring.iter().filter(|&(&cell, _)| walker.fits(cell)) {
                // Clamp an overflow here. It is reported later, if the final path uses this exit.
                memory::push(&mut exits, (cell, way.total.min(f64::MAX)))?;
            }
            if !exits.is_empty() {
                return Ok(Some(Self { ways, exits }));
            }
            for (cell, way) in std::mem::take(&mut ring) {
                watch.spend(WAY_WORK)?;
                let room = margin(cell)?;
                for step in one_cell.moves(cell).filter(|step| !ways.contains_key(&step.to)) {
                    if Ground::widened(margin(step.to)?) < room {
                        continue;
                    }
                    let offer =
                        Way { total: way.total + step.cost, last: Some(Move { to: cell, ..step }) };
                    let best = ring.entry(step.to).or_insert(offer);
                    *best = if offer.total < best.total { offer } else { *best };
                }
            }
        }
        Ok(None)
    }

    /// The cells of the floor that the escape reaches, sorted, each with its cost.
    pub fn exits(&self) -> &[(Cell, f64)] {
        &self.exits
    }

    pub fn prepend(&self, space: &Space, builder: &mut PathBuilder) -> Result<()> {
        builder.reverse();
        while let Some(step) = self.ways[&builder.last()].last {
            builder.take(space, step)?;
        }
        builder.reverse();
        Ok(())
    }
}

/// Rough nanoseconds for one cell.
const WAY_WORK: usize = 500;
