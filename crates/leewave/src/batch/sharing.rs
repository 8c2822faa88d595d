//! Finds the pairs of a batch whose costs one search can give together.

use crate::error::Result;
use crate::kernels::choice;
use crate::space::{Flat, Walker};
use crate::util::memory;
use crate::util::sort::Sort;
use crate::{Cell, Grid, Options, Searcher};

type Pair = (Cell, Cell);

/// Pairs with one end in common.
pub(super) struct Group {
    /// Their indexes in the batch.
    pub members: Vec<usize>,
    /// Whether the common end is the goal.
    share_goal: bool,
}

/// A batch, divided into groups and the pairs that need a search of their own.
pub(super) struct Division {
    pub groups: Vec<Group>,
    pub rest: Vec<usize>,
    /// How many searches an index would save by answering a group.
    group_weight: usize,
}

impl Division {
    /// Groups the pairs by start or by goal, whichever saves more, and those left by the other end.
    pub fn new(grid: &Grid, options: &Options, pairs: &[Pair]) -> Result<Self> {
        let (walker, query) = (Walker::for_paths(grid, options)?, &options.query);
        let space = walker.space();
        let fewest = choice::min_paths_to_share(&space);
        let group_weight = if Flat::plain(&space).is_some() { fewest } else { 0 };
        let rest = memory::collect(0..pairs.len())?;
        let mut division = Self { groups: Vec::new(), rest, group_weight };
        let is_own = query.within > 0.0 || query.closest || query.escape || query.smooth;
        if is_own || space.any_angle || pairs.len() < fewest {
            return Ok(division);
        }
        // An avoided end is open to its own pair alone, and one off the grid is that pair's error.
        let mut avoid = memory::copy(&query.avoid)?;
        avoid.order();
        let is_usual = |end| grid.contains(end) && avoid.binary_search(&end).is_err();
        // A heading is that of a start, and a continuous front errs in its own way from each end.
        let is_reversible = query.heading.is_none() && !space.continuous;
        let mut is_grouped = memory::zeroed(pairs.len())?;
        let group_by = |share_goal: bool, is_grouped: &[bool]| {
            let mut ends = Vec::new();
            for (at, &(from, to)) in pairs.iter().enumerate() {
                if !is_grouped[at]
                    && is_usual(from)
                    && is_usual(to)
                    && (is_reversible || !share_goal)
                {
                    memory::push(&mut ends, (if share_goal { to } else { from }, at))?;
                }
            }
            Group::all(ends, share_goal, fewest)
        };
        let saved = |groups: &[Group]| groups.iter().map(|it| it.members.len() - 1).sum::<usize>();
        let (by_start, by_goal) = (group_by(false, &is_grouped)?, group_by(true, &is_grouped)?);
        let share_goal = saved(&by_goal) > saved(&by_start);
        let (first, other) = if share_goal { (by_goal, by_start) } else { (by_start, by_goal) };
        let mut add = |groups: Vec<Group>, is_grouped: &mut [bool]| {
            groups.iter().flat_map(|it| &it.members).for_each(|&at| is_grouped[at] = true);
            groups.into_iter().try_for_each(|group| memory::push(&mut division.groups, group))
        };
        add(first, &mut is_grouped)?;
        if !other.is_empty() {
            add(group_by(!share_goal, &is_grouped)?, &mut is_grouped)?;
        }
        division.rest.retain(|&at| !is_grouped[at]);
        Ok(division)
    }

    /// How many searches an index would save.
    pub fn weight(&self) -> usize {
        self.rest.len() + self.groups.len() * self.group_weight
    }
}

impl Group {
    pub fn costs(
        &self,
        searcher: &mut Searcher,
        grid: &Grid,
        options: &Options,
        pairs: &[Pair],
    ) -> Result<Vec<Option<f64>>> {
        let ends = |at: usize| if self.share_goal { (pairs[at].1, pairs[at].0) } else { pairs[at] };
        let others = memory::collect(self.members.iter().map(|&at| ends(at).1))?;
        searcher.fan_out(grid, (ends(self.members[0]).0, self.share_goal), &others, options)
    }

    /// Those with at least `fewest` pairs. `ends` has each pair's end and index.
    fn all(mut ends: Vec<(Cell, usize)>, share_goal: bool, fewest: usize) -> Result<Vec<Self>> {
        let mut groups = Vec::new();
        // Counting by a hash leaves few to sort in a batch that shares nothing.
        let mut counts = memory::zeroed::<u32>(ends.len().next_power_of_two())?;
        let mask = counts.len() - 1;
        let slot = |end: Cell| end.row.wrapping_mul(40_503).wrapping_add(end.col) & mask;
        ends.iter().for_each(|end| counts[slot(end.0)] = counts[slot(end.0)].saturating_add(1));
        ends.retain(|end| counts[slot(end.0)] as usize >= fewest);
        ends.order();
        for alike in ends.chunk_by(|one, other| one.0 == other.0).filter(|it| it.len() >= fewest) {
            let members = memory::collect(alike.iter().map(|end| end.1))?;
            memory::push(&mut groups, Self { members, share_goal })?;
        }
        Ok(groups)
    }
}

impl Searcher {
    /// [`Batch::costs`](super::Batch::costs) without threads or an index, which WebAssembly lacks.
    #[doc(hidden)]
    pub fn pair_costs(
        &mut self,
        grid: &Grid,
        pairs: &[Pair],
        options: &Options,
    ) -> Result<Vec<Option<f64>>> {
        let options = &*self.with_avoided(options);
        options.check()?;
        let division = Division::new(grid, options, pairs)?;
        let mut costs = memory::filled(pairs.len(), None)?;
        for &at in &division.rest {
            let (from, to) = pairs[at];
            costs[at] = self.path(grid, from, to, options)?.found().map(|path| path.cost());
        }
        for group in &division.groups {
            let found = group.costs(self, grid, options, pairs)?;
            group.members.iter().zip(found).for_each(|(&at, cost)| costs[at] = cost);
        }
        Ok(costs)
    }
}
