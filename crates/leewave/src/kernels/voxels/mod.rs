//! Paths through plain volumes: A* that tries only the moves that a shortest path needs.
//!
//! 1. Take a voxel with the least total plus estimate.
//! 2. From how it was entered and the walls around it, look up the moves to try.
//! 3. Queue each voxel that one of them reaches more cheaply than before.
//! 4. Stop once no key can beat the goal, and follow the arrivals back.
//!
//! Why it is quick:
//!
//! 1. In the open, paths that go diagonally first form a tree. So a voxel offers little more than
//!    one move, not 26, and none needs a look at the walls. See [`successors`].
//! 2. State lies in small [`bricks`], so neighbours share cache lines, and memory grows with the
//!    search, not the volume.
//! 3. The queue is a ring of buckets. It orders voxels only roughly; one that is reached again more
//!    cheaply is expanded again, which keeps the result exact.
//! 4. A search out of a pocket is far shorter than the same search into it. So both ends are tried
//!    briefly, and the one whose keys have risen more continues alone.

mod bricks;
mod frontier;
mod heuristic;
mod successors;

use frontier::Frontier;

use super::choice::VOXELS_TRIED;
use crate::Cell;
use crate::error::Result;
use crate::space::{PathBuilder, Volume};
use crate::util::watch::Watch;

#[derive(Default)]
pub(super) struct Voxels {
    from_start: Frontier,
    from_goal: Frontier,
}

impl Voxels {
    pub const NAME: &str = "pruned voxel A*";

    /// Writes a shortest path to the best goal into `builder`, if one costs at most `limit`.
    pub fn search(
        &mut self,
        volume: Volume,
        (start, goals): (Cell, &[Cell]),
        limit: f64,
        watch: &mut Watch,
        builder: &mut PathBuilder,
    ) -> Result<bool> {
        let Self { from_start, from_goal } = self;
        from_start.begin(volume, start, goals, limit)?;
        if let Some(risen) = from_start.advance(volume, VOXELS_TRIED, watch)? {
            if let &[goal] = goals {
                from_goal.begin(volume, goal, &[start], limit)?;
                let mut rising = from_goal.advance(volume, VOXELS_TRIED, watch)?;
                while rising > Some(risen) {
                    rising = from_goal.advance(volume, usize::MAX, watch)?;
                }
                if rising.is_none() {
                    return from_goal.trace(volume, &volume, builder);
                }
            }
            while from_start.advance(volume, usize::MAX, watch)?.is_some() {}
        }
        let found = from_start.trace(volume, &volume.reversed(), builder)?;
        if found {
            builder.reverse();
        }
        Ok(found)
    }
}
