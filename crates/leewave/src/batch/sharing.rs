//! Finds the pairs of a batch whose costs one search can give together.

use crate::error::Result;
use crate::kernels::choice;
use crate::space::Walker;
use crate::util::memory;
use crate::util::sort::Sort;
use crate::{Cell, Grid, Options, Scope, Searcher};

type Pair = (Cell, Cell);

/// Pairs with one end in common.
pub(super) struct Group {
    /// Their indexes in the batch.
    pub members: Vec<usize>,
    /// Whether the common end is the goal.
    share_goal: bool,
}

/// The groups large enough for a shared search, by start or by goal, whichever saves more.
pub(super) fn groups(grid: &Grid, options: &Options, pairs: &[Pair]) -> Result<Vec<Group>> {
    let walker = Walker::for_paths(grid, options)?;
    let space = walker.space();
    let fewest = choice::min_paths_to_share(&space);
    // With a pair off the grid nothing is shared, so that the pair reports its own error.
    let is_alike =
        options.check_for(Scope::Field).is_ok() && options.query.within == 0.0 && !space.any_angle;
    if !is_alike
        || pairs.len() < fewest
        || !pairs.iter().all(|&(from, to)| grid.contains(from) && grid.contains(to))
    {
        return Ok(Vec::new());
    }
    let (by_start, by_goal) = (group_by(pairs, false, fewest)?, group_by(pairs, true, fewest)?);
    let saved =
        |groups: &[Group]| groups.iter().map(|group| group.members.len() - 1).sum::<usize>();
    Ok(if saved(&by_goal) > saved(&by_start) { by_goal } else { by_start })
}

fn group_by(pairs: &[Pair], share_goal: bool, fewest: usize) -> Result<Vec<Group>> {
    let end = |at: usize| if share_goal { pairs[at].1 } else { pairs[at].0 };
    let mut order = memory::collect(0..pairs.len())?;
    order.order_by_key(|&at| (end(at), at));
    let mut groups = Vec::new();
    for members in
        order.chunk_by(|&one, &other| end(one) == end(other)).filter(|it| it.len() >= fewest)
    {
        memory::push(&mut groups, Group { members: memory::copy(members)?, share_goal })?;
    }
    Ok(groups)
}

impl Group {
    pub fn costs(
        &self,
        searcher: &mut Searcher,
        grid: &Grid,
        options: &Options,
        pairs: &[Pair],
    ) -> Result<Vec<Option<f64>>> {
        let (members, (start, goal)) =
            (self.members.iter().map(|&at| pairs[at]), pairs[self.members[0]]);
        match self.share_goal {
            true => searcher.costs_into(
                grid,
                &memory::collect(members.map(|pair| pair.0))?,
                goal,
                options,
            ),
            false => {
                searcher.costs(grid, start, memory::collect(members.map(|pair| pair.1))?, options)
            }
        }
    }
}
