//! Picks the quickest exact method for every question. All thresholds are here.
//!
//! They were measured on the benchmark's dungeon, city, maze, room and noise maps, as the point at
//! which the two methods beside each took the same time. None changes an answer.

use super::queue_wave::QueueWave;
use super::task::{Seeds, Spans};
use crate::space::{Flat, Space, Volume};
use crate::{Cell, Path};

/// On a narrow or winding map, the bit wave hands over once the path is known to exceed
/// `DIRECT_EIGHTHS / 8` times the Manhattan distance, plus `DIRECT_SLACK` steps.
const DIRECT_EIGHTHS: usize = 9;
const DIRECT_SLACK: usize = 64;

/// With a cost limit below 1/N of the cell count, the queue wave would spend most of its time
/// initialising its table.
const QUEUED_FIELD_LIMIT: usize = 64;

/// A cost-limited field is stored sparsely if its search touched less than 1/N of the map.
pub(super) const SPARSE_BELOW: usize = 4;

/// A sweep does about this many cells in the time that a repair takes for one.
pub(crate) const SWEPT_PER_REPAIRED: usize = 64;

/// From this many paths with a common end, one search for them all is faster. The first applies
/// where each path needs a sweep or crosses a maze, the second where each has a fast kernel.
const SHARED_SLOW_PATHS: usize = 8;
const SHARED_QUICK_PATHS: usize = 256;

/// A* beats the sweep above one listed edge between touching cells per this many cells, unless there are only a few.
const CELLS_PER_EDGE: usize = 16;
const FEW_EDGES: usize = 64;

/// Tracing the fewest turns cell by cell gives way to a second sweep once it has seen one in this
/// many of the cells that the first one covered, and a few more.
const SWEPT_PER_TRACED: usize = 16;
const FEW_TRACED: usize = 256;

/// The first window reaches this many cells beyond the ends, and the last covers at most 1/N of the
/// map.
const FIRST_MARGIN: usize = 8;
const WINDOW_BELOW: usize = 16;

/// Whole totals are ranked in integer lanes while a path has fewer turns than this. Others take
/// this share of the path's cost for a turn, which is a hundred times what ties.
const COUNTED_TURNS: usize = 1 << 16;
const TIE_BREAK: f64 = 1e-10;

/// Threads pay off from this many cells. Beyond `MAX_THREADS`, each has too little work.
const SHARED_FIELD_CELLS: usize = 1 << 22;
const MAX_THREADS: usize = 16;

/// A voxel search expands this many nodes from each end before choosing the end to continue from.
pub(super) const VOXELS_TRIED: usize = 192;

/// A search uses this many of an index's potentials, or none if it has too many goals.
pub(super) const POTENTIALS_READ: usize = 8;
pub(super) const MAX_LANDMARK_GOALS: usize = 256;

#[derive(Clone, Copy)]
pub(crate) enum PathMethod<'a> {
    BitWave(Flat<'a>),
    Jumps(Flat<'a>),
    Voxels(Volume<'a>),
    /// A sweep or A* computes totals, and the path is traced back through them.
    Spread,
    /// Any cheapest path first, then a sweep with a turn cost so small that it only breaks ties.
    RankedByTurns,
}

#[inline]
pub(crate) fn for_path<'a>(
    space: &'a Space,
    seeds: Seeds,
    goals: usize,
    fewest_turns: bool,
) -> PathMethod<'a> {
    match (Flat::plain(space), seeds) {
        _ if fewest_turns && space.turn_cost == 0.0 && has_many_ties(space) => {
            PathMethod::RankedByTurns
        }
        _ if fewest_turns || space.turn_cost > 0.0 => PathMethod::Spread,
        (Some(flat), Seeds::Cells(_)) if flat.is_only_straight() => PathMethod::BitWave(flat),
        // In noise nearly every cell is a jump point.
        (Some(flat), Seeds::Cells([_])) if goals == 1 && !flat.floor.block_counts().is_noisy() => {
            PathMethod::Jumps(flat)
        }
        // With six moves, the ties on the way to several goals fill a whole box.
        (None, Seeds::Cells([_])) if goals == 1 || space.stencil.has_diagonals() => {
            Volume::plain(space).map_or(PathMethod::Spread, PathMethod::Voxels)
        }
        _ => PathMethod::Spread,
    }
}

/// Whether a path between two cells uses a kernel that landmarks can speed up.
pub(crate) fn reads_potentials(space: &Space) -> bool {
    let method = for_path(space, Seeds::Cells(&[Cell::default()]), 1, false);
    !matches!(method, PathMethod::BitWave(_) | PathMethod::Jumps(_) | PathMethod::Voxels(_))
}

/// The kernels that compute totals for many cells.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Spreader {
    #[default]
    Sweep,
    AStar,
}

#[inline]
pub(super) fn for_totals(space: &Space) -> Spreader {
    if space.turn_cost > 0.0 || suits_sweep(space) { Spreader::Sweep } else { Spreader::AStar }
}

/// Tiles overlap by only one cell, which rules out leaps. Listed edges between touching cells
/// are patched into the tiles' tables one by one, so many of them are slow.
#[inline]
fn suits_sweep(space: &Space) -> bool {
    let most_edges = (space.shape.cell_count() / CELLS_PER_EDGE).max(FEW_EDGES);
    !space.stencil.is_leaps()
        && space.edges.is_none_or(|edges| edges.touching_count() <= most_edges)
}

/// Whether the cheapest paths are sure to cover too many cells to trace one by one.
#[inline]
fn has_many_ties(space: &Space) -> bool {
    space.whole && space.costs.is_none() || space.has_free_moves()
}

/// After a search of this `area`, how many cells a trace of the fewest turns may look at.
pub(super) fn most_cells_traced(space: &Space, area: usize) -> usize {
    if space.turn_cost == 0.0 { area / SWEPT_PER_TRACED + FEW_TRACED } else { usize::MAX }
}

/// A turn cost that is to rank the paths as cheap as `any`.
pub(super) fn tie_break(space: &Space, any: &Path) -> f64 {
    let parts = (any.turns() + 1).next_power_of_two();
    if space.whole && parts <= COUNTED_TURNS && any.cost() * parts as f64 <= f64::from(u32::MAX) {
        1.0 / parts as f64
    } else {
        (if any.cost() > 0.0 { any.cost() } else { 1.0 } * TIE_BREAK).max(f64::MIN_POSITIVE)
    }
}

/// The windows round the ends in which to look for a path first, smallest first.
pub(super) fn windows(space: &Space, ends: [&[Cell]; 2]) -> impl Iterator<Item = Spans> + use<> {
    // A run that wraps or takes an edge could be counted both on the way out and on the way in.
    let adds_up = space.turn_cost == 0.0 || space.shape.wrap.is_none() && space.edges.is_none();
    let helps = space.has_free_moves()
        && adds_up
        && !space.continuous
        && for_totals(space) == Spreader::Sweep
        && space.max_step_cost() < f64::MAX.sqrt();
    let (shape, mut tight) = (*space.shape, [[usize::MAX, 0]; 3]);
    for &cell in ends.into_iter().filter(|_| helps).flatten() {
        for (span, at) in tight.iter_mut().zip(shape.voxel(cell)) {
            *span = [span[0].min(at), span[1].max(at)];
        }
    }
    let lens = shape.extent();
    let margins = std::iter::successors(helps.then_some(FIRST_MARGIN), |margin| Some(2 * margin));
    let grown = move |margin: usize| {
        let span = |axis: usize| {
            [tight[axis][0].saturating_sub(margin), (tight[axis][1] + margin).min(lens[axis] - 1)]
        };
        [0, 1, 2].map(span)
    };
    let cells =
        |window: &Spans| window.iter().map(|[first, last]| last + 1 - first).product::<usize>();
    margins.map(grown).take_while(move |window| cells(window) <= shape.cell_count() / WINDOW_BELOW)
}

/// The path length at which the bit wave should give way, if any. Aisles suit it while they lead
/// roughly to the goal; a long detour indicates a maze, where it would fill each tile many times.
#[inline]
pub(super) fn bit_wave_step_limit(flat: Flat, starts: &[Cell], goals: &[Cell]) -> Option<f64> {
    let (&[start], &[goal]) = (starts, goals) else { return None };
    let (rows, cols) = start.apart(goal);
    let may_be_maze = suits_queue_wave(flat) || flat.floor.block_counts().is_winding();
    may_be_maze.then_some(((rows + cols) * DIRECT_EIGHTHS / 8 + DIRECT_SLACK) as f64)
}

/// In wider passages, the sweep is faster.
#[inline]
pub(super) fn suits_queue_wave(flat: Flat) -> bool {
    flat.floor.block_counts().is_narrow() && QueueWave::fit(flat.bits())
}

/// Returns the space if the queue wave should compute its field: the map is narrow, and every legal
/// move costs 1.
pub(super) fn for_queued_field<'a>(space: &'a Space, limit: f64) -> Option<Flat<'a>> {
    let flat = Flat::plain(space)?;
    if limit / flat.metric.side < (flat.shape.cell_count() / QUEUED_FIELD_LIMIT) as f64 {
        return None;
    }
    (flat.is_only_straight() && suits_queue_wave(flat)).then_some(flat)
}

/// How many threads sweep a field, of at most `allowed`, which is 0 for one on each core.
pub(super) fn threads_for_field(space: &Space, limit: f64, allowed: usize) -> usize {
    let is_large = space.shape.cell_count() >= SHARED_FIELD_CELLS && limit == f64::INFINITY;
    if !cfg!(feature = "rayon") || !is_large {
        return 1;
    }
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    (if allowed == 0 { cores() } else { allowed }).min(MAX_THREADS)
}

/// How many paths must share an end before one search for all their costs pays off.
pub(crate) fn min_paths_to_share(space: &Space) -> usize {
    let is_quick = |flat: Flat| {
        let block_counts = flat.floor.block_counts();
        !(block_counts.is_narrow() || flat.has_diagonals() && block_counts.is_noisy())
    };
    let is_quick = space.turn_cost == 0.0 && Flat::plain(space).is_some_and(is_quick);
    if is_quick { SHARED_QUICK_PATHS } else { SHARED_SLOW_PATHS }
}
