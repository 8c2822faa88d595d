//! Questions about many goals that one search answers.

use super::Router;
use crate::Cell;
use crate::error::Result;
use crate::kernels::{Probe, Seeds, Task, Until, Verdict};
use crate::space::Space;
use crate::util::memory;
use crate::util::sort::Sort;

impl Router {
    pub fn costs(
        &mut self,
        space: &Space,
        from: &[Cell],
        to: &[Cell],
        max_cost: f64,
    ) -> Result<Vec<Option<f64>>> {
        self.spread_toward(space, [from, to], space.limit(max_cost), true)?;
        let mut costs = memory::with_capacity(to.len())?;
        for total in to.iter().map(|&goal| self.kernels.total(goal)) {
            costs.push(total.is_finite().then(|| space.check_total(total)).transpose()?);
        }
        Ok(costs)
    }

    /// All goals that tie for nearest, sorted.
    pub fn nearest_goals(
        &mut self,
        space: &Space,
        from: &[Cell],
        to: &[Cell],
        max_cost: f64,
    ) -> Result<Vec<Cell>> {
        self.spread_toward(space, [from, to], space.limit(max_cost), false)?;
        let mut nearest = Vec::new();
        for goal in self.kernels.tied_for_nearest(space, &self.goals)? {
            memory::push(&mut nearest, goal)?;
        }
        nearest.order();
        nearest.dedup();
        Ok(nearest)
    }

    /// Searches until the totals of `every` goal, or else of the nearest ones, are final. It
    /// restarts without any goals that a probe proves unreachable.
    pub fn spread_toward(
        &mut self,
        space: &Space,
        [from, to]: [&[Cell]; 2],
        limit: f64,
        every: bool,
    ) -> Result<()> {
        self.select_starts(space, from)?;
        self.select_goals(space, to)?;
        let Self { kernels, probe, starts, goals, .. } = self;
        let mut sealed = Vec::new();
        loop {
            let until =
                if every || goals.is_empty() { Until::Each(goals) } else { Until::Nearest(goals) };
            let task = Task { space, seeds: Seeds::Cells(starts), until, limit };
            let find_sealed = &mut |budget: usize| {
                // One unreachable goal stalls a search for `every` goal, so probe each alone.
                let groups = goals.chunks(if every { 1 } else { goals.len().max(1) });
                let budget = budget / groups.len().max(1);
                for group in groups.filter(|_| budget > 0) {
                    if probe.run(space, starts, group, budget)? == Verdict::Sealed {
                        group.iter().try_for_each(|&goal| memory::push(&mut sealed, goal))?;
                    }
                }
                Ok(if sealed.is_empty() { Verdict::Unknown } else { Verdict::Sealed })
            };
            if Probe::during(space, find_sealed, |watch| kernels.spread(&task, watch))?.is_some() {
                return Ok(());
            }
            sealed.order();
            goals.retain(|goal| sealed.binary_search(goal).is_err());
            sealed.clear();
        }
    }
}
