//! The cells that every path needs.
//!
//! They all lie on any one path. Walk along that, and from each of its cells flood what lies off
//! it. A cell is needed unless a flood from before it has already met the path beyond it. Each cell
//! of the map is flooded at most once, and one-way moves need no special care.

use super::Searcher;
use crate::error::{Error, Result};
use crate::grid::Overlay;
use crate::space::{Space, Stencil, Walker};
use crate::util::memory;
use crate::{Cell, Corners, Grid, Moves, Options, Scope};

/// A cell's state is its place on the path, counted from 1, or one of these.
const UNSEEN: u32 = 0;
const FLOODED: u32 = u32::MAX;
const OTHER_GOAL: u32 = u32::MAX - 1;

impl Searcher {
    /// The cells that would cut every start from every goal if each alone became a wall, in the
    /// order in which a path meets them. A lone start or goal is among them. There are none if
    /// there is no path.
    ///
    /// ```
    /// use leewave::{Cell, Grid, Options, Searcher};
    ///
    /// let grid: Grid = "..#\n...".parse()?;
    /// let (start, goal) = (Cell::new(0, 0), Cell::new(1, 2));
    /// let needed = Searcher::new().bottlenecks(&grid, start, goal, &Options::new())?;
    /// assert_eq!(needed, [start, Cell::new(1, 1), goal]);
    /// # Ok::<(), leewave::Error>(())
    /// ```
    ///
    /// # Errors
    /// See [`Searcher`]. Of the options it takes `avoid` and those of the
    /// [`Movement`](crate::Movement), but no walker wider than a cell.
    pub fn bottlenecks(
        &mut self,
        grid: &Grid,
        from: impl AsRef<[Cell]>,
        to: impl AsRef<[Cell]>,
        options: &Options,
    ) -> Result<Vec<Cell>> {
        let (ends @ [from, to], options) =
            ([from.as_ref(), to.as_ref()], self.with_avoided(options));
        super::check(grid, ends, &options)?;
        let options = &without_corners(&Walker::for_paths(grid, &options)?)?;
        // A path may as well stop at the first goal that it meets, so no avoided one is passed.
        let grid = Overlay::apply(&mut self.overlay, grid, &options.query.avoid, &ends)?;
        let Some(path) = self.router.path(grid, from, to, options)?.found() else {
            return Ok(Vec::new());
        };
        needed(
            &Walker::new(grid, options)?.space().for_reach(),
            ends,
            &memory::collect(path.cells())?,
        )
    }
}

/// Options that reach the same cells, under which a wall stops only the moves that enter it.
fn without_corners(walker: &Walker) -> Result<Options> {
    let (mut options, space) = (walker.options.clone(), walker.space());
    let refuse = |option, problem: &str| Err(Error::bad_option(option, problem));
    if let Some(other) = options.given().find(|it| it.scope > Scope::Movement && it.name != "avoid")
    {
        return refuse(other.name, "does not apply to bottlenecks; leave it out");
    } else if walker.is_wide() {
        let option = if options.movement.unit > 1 { "unit" } else { "radius" };
        return refuse(option, "does not combine with bottlenecks, which are for one-cell walkers");
    }
    // A diagonal that needs a free side can be walked round by that side, unless something else
    // closes the straight moves.
    let limits_slopes = space.slope.is_some_and(|(_, it)| {
        it.max_climb.min(it.max_drop).is_finite() || it.slope_cost.is_some()
    });
    let (straight, is_alike) = match space.stencil {
        _ if space.corners == Corners::Always && !space.continuous => return Ok(options),
        _ if space.corners == Corners::Always => (Moves::Eight, true),
        Stencil::Eight => (Moves::Four, !limits_slopes),
        Stencil::Voxels(7..) => (Moves::Six, space.edges.is_none_or(|edges| !edges.closes_any())),
        _ => return Ok(options),
    };
    options.movement.moves = Some(straight);
    match is_alike {
        true => Ok(options),
        false => refuse(
            "corners",
            "must be always for bottlenecks, where slopes or the edges of voxels close straight moves",
        ),
    }
}

fn needed(space: &Space, [from, to]: [&[Cell]; 2], path: &[Cell]) -> Result<Vec<Cell>> {
    let (shape, mut watch) = (space.shape, space.watch());
    let mut states = memory::zeroed::<u32>(shape.cell_count())?;
    to.iter().for_each(|&goal| states[shape.index(goal)] = OTHER_GOAL);
    // Over free moves, a cheapest path may lead through one goal to another.
    let first_goal = path.iter().position(|&cell| states[shape.index(cell)] == OTHER_GOAL);
    let path = &path[..first_goal.map_or(0, |at| at + 1)];
    path.iter().zip(1..).for_each(|(&cell, place)| states[shape.index(cell)] = place);
    let (mut needed, mut pending, mut farthest) = (Vec::new(), Vec::new(), 0);
    let mut reach = |cell: Cell, pending: &mut Vec<Cell>, farthest: &mut u32| {
        match &mut states[shape.index(cell)] {
            state @ &mut UNSEEN => {
                *state = FLOODED;
                return memory::push(pending, cell);
            }
            &mut FLOODED => {}
            &mut place => *farthest = place.max(*farthest),
        }
        Ok(())
    };
    for &start in from.iter().filter(|&&start| space.bits().get(start)) {
        reach(start, &mut pending, &mut farthest)?;
    }
    for (&cell, place) in path.iter().zip(1..) {
        // Once a flood is past this cell, the rest of it can wait.
        while farthest <= place
            && let Some(cell) = pending.pop()
        {
            watch.spend(space.cell_work())?;
            space.moves(cell).try_for_each(|step| reach(step.to, &mut pending, &mut farthest))?;
        }
        if farthest <= place {
            memory::push(&mut needed, cell)?;
        }
        memory::push(&mut pending, cell)?;
    }
    Ok(needed)
}
