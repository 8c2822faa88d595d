//! One step for a crowd that follows fields.
//!
//! Agents move one at a time, each at most once and only into a cell that is empty by then. So
//! none can meet or swap, and only crossing diagonals need a check.
//!
//! ```text
//! lead:   an agent with no cell of its own takes a lower empty one
//! walk:   each agent takes a best step if that cell is empty
//! queue:  the others line up, and where a cell is left, the queue behind it moves up
//! spread: an agent held up by its own group pushes a line of them into a lower empty cell
//! shove:  an agent held up by another group moves the one in its way aside
//! follow: an agent that still has no cell of its own takes any empty one
//! ```

mod board;
mod push;
mod queues;
mod slope;
mod strays;
mod walk;

use board::Board;
use leewave::{Cell, Field, Grid};
use push::Pushes;
use queues::Queues;
use slope::Slope;
use walk::Walk;

use crate::error::Result;

type Group<'f, 'p> = (&'f Field, &'p mut [Cell]);

/// Moves each agent one step along the field, or leaves it where it is, so that none collide.
/// Returns how many moved. This is [`Crowd::advance`] for one group, with new scratch memory.
///
/// ```
/// use leewave::{Cell, Grid, Options, Searcher};
///
/// let grid = Grid::new(1, 4)?;
/// let field = Searcher::new().field_to(&grid, Cell::new(0, 3), &Options::new())?;
/// let mut orcs = [Cell::new(0, 0), Cell::new(0, 1)];
/// leewave_agents::advance(&grid, &field, &mut orcs)?;
/// assert_eq!(orcs, [Cell::new(0, 1), Cell::new(0, 2)]);
/// # Ok::<(), leewave_agents::Error>(())
/// ```
///
/// # Errors
/// See [`Crowd::advance`].
pub fn advance(grid: &Grid, field: &Field, positions: &mut [Cell]) -> Result<usize> {
    Crowd::new().advance(grid, &mut [(field, positions)], &[])
}

/// Scratch memory for moving crowds, five bytes a cell. Keep one from frame to frame. It holds
/// nothing of the agents, so they may come and go.
#[derive(Default)]
pub struct Crowd {
    board: Board,
    queues: Queues,
    scratch: push::Scratch,
}

impl Crowd {
    /// Takes no memory until it is used.
    pub fn new() -> Self {
        Self::default()
    }

    /// Moves each group of agents one step along its own field, with that field's moves. Returns how
    /// many moved. No two end in one cell, swap cells or cross on diagonals.
    ///
    /// Agents queue where the way is narrow, and pack round a target until no lower cell is left.
    /// An earlier group has the right of way over a later one. Nobody enters a `blocked` cell, such
    /// as that of the hero whom all chase. An agent that is pushed to make room may step uphill.
    ///
    /// Agents that share a cell, as on a spawn, or that stand in a wall, as in a door that has shut,
    /// step to empty cells beside it. Those that find none stay, and nobody joins them.
    ///
    /// It looks no further than the fields do, so groups that meet in a dead end can jam. Where all
    /// must arrive, use a [`Planner`](crate::Planner).
    ///
    /// # Errors
    /// If an agent is off the grid, or a field is stale or is for a walker wider than a cell. None
    /// has moved then.
    pub fn advance(
        &mut self,
        grid: &Grid,
        groups: &mut [(&Field, &mut [Cell])],
        blocked: &[Cell],
    ) -> Result<usize> {
        let slopes: Vec<Slope> =
            groups.iter().map(|(field, _)| Slope::new(grid, field)).collect::<Result<_>>()?;
        let Self { board, queues, scratch } = self;
        queues.reset(grid)?;
        let strays = board.set_up(grid, groups, blocked)?;

        let left = strays.lead(board, groups, &slopes);
        let crowded: Vec<Cell> = left.0.iter().map(|&(group, at)| groups[group].1[at]).collect();
        for (group, ((_, positions), slope)) in groups.iter_mut().zip(&slopes).enumerate() {
            Walk { board, queues, slope, strays: &strays, group }.run(positions)?;
        }
        queues.move_up(board);
        let mut pushes = Pushes { board, queues, slopes: &slopes, scratch };
        pushes.spread_all();
        if slopes.len() > 1 {
            pushes.shove_all();
        }

        let mut moved = groups.iter().map(|group| group.1.len()).sum();
        for waiter in &queues.waiters {
            groups[waiter.group as usize].1[waiter.member as usize] = waiter.at.cell();
            moved -= usize::from(!waiter.has_moved());
        }
        moved -= left.follow(board, groups, &slopes);
        board.clear(groups.iter().flat_map(|group| group.1.iter()).chain(blocked).chain(&crowded));
        Ok(moved)
    }
}

impl std::fmt::Debug for Crowd {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Crowd").finish_non_exhaustive()
    }
}
