//! Fields that only count steps, on maps where the plain wave beats a sweep.

use super::table::{Table, Totals};
use crate::error::Result;
use crate::rings::{Labels, Rings};
use crate::sweep::Scale;
use crate::walker::Walker;
use crate::{Cell, Corners, Moves, memory};

/// Whether the map is narrow, every move that it allows costs 1, and the limit is not so low that
/// filling a whole table would be most of the work.
pub(super) fn suits(walker: &Walker, limit: f64) -> bool {
    if walker.costs.is_some() || limit < (walker.bits().rows() * walker.bits().cols() / 64) as f64 {
        return false;
    }
    let (floor, texture) = (walker.bits(), walker.floor.texture());
    let only_straight = walker.moves == Moves::Four
        || floor.rows().min(floor.cols()) == 1
        || walker.corners == Corners::Never && texture.has_no_open_block();
    texture.is_narrow() && only_straight && Rings::fit(floor)
}

pub(super) fn table(
    rings: &mut Rings,
    walker: &Walker,
    sources: impl Iterator<Item = Cell> + Clone,
    limit: f64,
) -> Result<(Table, Scale)> {
    let floor = walker.bits();
    let mut steps = memory::filled(floor.rows() * floor.cols(), u32::MAX)?;
    rings.spread(floor, sources, Steps { steps: &mut steps, limit: limit as usize })?;
    let table = Table::new(floor, Totals::Whole(steps), None);
    match walker.moves {
        Moves::Four => Ok((table, Scale::STEPS)),
        // An edit may yet open a diagonal.
        Moves::Eight => Ok((table.map(|steps| steps)?, Scale::real(walker))),
    }
}

struct Steps<'a> {
    steps: &'a mut [u32],
    limit: usize,
}

impl Labels for Steps<'_> {
    #[inline(always)]
    fn label(&mut self, index: usize, steps: usize) -> bool {
        let label = &mut self.steps[index];
        let is_new = *label == u32::MAX;
        if is_new {
            *label = steps as u32;
        }
        is_new
    }

    #[inline(always)]
    fn wants_more(&self, steps: usize) -> bool {
        steps < self.limit
    }
}
