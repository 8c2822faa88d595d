//! The searches. Each kernel owns its scratch; [`Kernels`] holds one of each, and runs the one that
//! [`choice`] picks.

mod astar;
mod bit_wave;
pub(crate) mod choice;
mod headings;
mod jump;
mod landmarks;
mod probe;
mod queue_wave;
mod runs;
mod sweep;
mod table;
mod task;
pub(crate) mod trace;
mod voxels;
mod window;

use astar::AStar;
use bit_wave::BitWave;
use choice::{PathMethod, Spreader};
use headings::HeadingSearch;
use jump::Jumps;
use landmarks::Landmarks;
pub(crate) use probe::{Probe, Verdict};
use queue_wave::QueueWave;
use runs::{RunSearch, Slope, Wanted};
pub(crate) use sweep::Scale;
use sweep::Sweep;
pub(crate) use table::Table;
use table::Totals;
pub use table::Values;
pub(crate) use task::{Seeds, Task, Until};
use voxels::Voxels;

use crate::error::{Error, Result};
use crate::space::{Flat, PathBuilder, Space};
use crate::util::memory;
use crate::util::sort::Sort;
use crate::util::watch::Watch;
use crate::{Cell, Path};

#[derive(Default)]
pub(crate) struct Kernels {
    /// The name of the method that ran last, or "".
    pub method: &'static str,
    pub builder: PathBuilder,
    /// The most threads for one field; 0 is one for each core.
    pub threads: usize,
    /// Which kernel holds the totals that were spread last.
    spreader: Spreader,
    sweep: Sweep,
    astar: AStar,
    bit_wave: BitWave,
    queue_wave: QueueWave,
    jumps: Jumps,
    voxels: Voxels,
    runs: RunSearch,
    headings: HeadingSearch,
}

/// A request for one path.
#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    pub space: &'a Space<'a>,
    /// Seeds and goals are not empty, and all lie on the floor.
    pub seeds: Seeds<'a>,
    pub goals: &'a [Cell],
    pub limit: f64,
    pub fewest_turns: bool,
}

impl Kernels {
    /// Writes a cheapest path to the best goal into `builder`. Returns whether there is one.
    #[inline]
    pub fn path(&mut self, query: &Query, watch: &mut Watch) -> Result<bool> {
        let &Query { space, seeds, goals, limit, fewest_turns } = query;
        match (choice::for_path(space, seeds, goals.len(), fewest_turns), seeds) {
            (PathMethod::BitWave(flat), Seeds::Cells(starts)) => {
                self.path_by_wave(flat, starts, query, watch)
            }
            (PathMethod::Jumps(flat), Seeds::Cells(&[start])) => {
                self.method = Jumps::NAME;
                self.jumps.search(flat, [start, goals[0]], limit, watch, &mut self.builder)
            }
            (PathMethod::Voxels(volume), Seeds::Cells(&[start])) => {
                self.method = Voxels::NAME;
                self.voxels.search(volume, (start, goals), limit, watch, &mut self.builder)
            }
            (PathMethod::RankedByTurns, _) => self.path_ranked_by_turns(query, watch),
            (_, Seeds::Cells(starts)) if is_quicker_backward(query) => {
                let (space, seeds) = (&space.reversed(), Seeds::Cells(goals));
                let found =
                    self.path_by_totals(&Query { space, seeds, goals: starts, ..*query }, watch)?;
                if found {
                    self.builder.reverse();
                }
                Ok(found)
            }
            _ => self.path_by_totals(query, watch),
        }
    }

    fn path_by_wave(
        &mut self,
        flat: Flat,
        starts: &[Cell],
        query: &Query,
        watch: &mut Watch,
    ) -> Result<bool> {
        let (goals, limit) = (query.goals, query.limit / flat.metric.side);
        let direct =
            choice::bit_wave_step_limit(flat, starts, goals).map_or(limit, |most| most.min(limit));
        self.method = BitWave::NAME;
        let found =
            self.bit_wave.search(flat, [starts, goals], direct, watch, &mut self.builder)?;
        if found || direct == limit {
            return Ok(found);
        } else if !choice::suits_queue_wave(flat) {
            return self.path_by_totals(query, watch);
        }
        self.method = QueueWave::NAME;
        self.queue_wave.path(flat, [starts[0], goals[0]], limit, watch, &mut self.builder)
    }

    /// If the best path under a small turn cost is a cheapest one without it, none of those has
    /// fewer turns.
    fn path_ranked_by_turns(&mut self, query: &Query, watch: &mut Watch) -> Result<bool> {
        let Query { space, seeds, limit, .. } = *query;
        if !self.path(&Query { fewest_turns: false, ..*query }, watch)? {
            return Ok(false);
        }
        let any = self.builder.finish(space)?;
        if any.turns() == 0 {
            return Ok(true);
        }
        let (goals, ranking) =
            (&[any.end()], &space.with_turn_cost(choice::tie_break(space, &any)));
        let most = ranking.limit(any.cost() + any.turns() as f64 * ranking.turn_cost).min(f64::MAX);
        let ranked = Query { space: ranking, seeds, goals, limit: most, fewest_turns: false };
        let is_cheapest = |path: Path| path.cost() <= any.cost() + space.tie(any.cost());
        if self.path_by_totals(&ranked, watch)? && self.builder.finish(space).is_ok_and(is_cheapest)
        {
            return Ok(true);
        }
        self.spread(&Task { space, seeds, until: Until::Nearest(goals), limit }, watch)?;
        self.trace(space, seeds, any.end(), Wanted::FewestTurns(usize::MAX))
    }

    fn path_by_totals(&mut self, query: &Query, watch: &mut Watch) -> Result<bool> {
        let Query { space, seeds, goals, limit, fewest_turns } = *query;
        if fewest_turns || !space.has_free_moves() || !self.spread_in_window(query, watch)? {
            // A search that stopped halfway through free moves would leave a maze to trace.
            let until = until_path(goals, fewest_turns || space.has_free_moves());
            self.spread(&Task { space, seeds, until, limit }, watch)?;
        }
        let Some(goal) = self.tied_for_nearest(space, goals)?.min() else { return Ok(false) };
        let wanted = match fewest_turns {
            true => Wanted::FewestTurns(choice::most_cells_traced(space, self.area())),
            false => Wanted::AnyPath,
        };
        Ok(self.trace(space, seeds, goal, wanted)? || self.path_ranked_by_turns(query, watch)?)
    }

    /// Returns false if the fewest turns take too long to find.
    fn trace(&mut self, space: &Space, seeds: Seeds, goal: Cell, wanted: Wanted) -> Result<bool> {
        let Self { spreader, sweep, astar, runs, headings, builder, .. } = self;
        let total = |cell| total_in(*spreader, sweep, astar, cell);
        let is_start = |cell, total| seeds.starts_at(space, cell, total);
        let down = &space.reversed();
        let slope = Slope { down, seeds, total: &total, goal };
        if space.turns_by_angle() {
            let facing = &|cell, heading| sweep.facing(space, cell, heading);
            return headings.trace((slope, facing), wanted, builder).map(|()| true);
        }
        let is_downhill = match (Flat::of(space).filter(|_| *spreader == Spreader::Sweep), seeds) {
            _ if wanted != Wanted::AnyPath || space.turn_cost > 0.0 => false,
            (Some(flat), Seeds::Cells(_)) if sweep.descend(flat, goal, builder)? => true,
            _ => trace::descend(down, goal, total, is_start, builder)?,
        };
        let is_traced = is_downhill || runs.trace(slope, wanted, builder)?;
        builder.reverse();
        Ok(is_traced)
    }

    /// Runs a sweep or A*. Read the results with [`total`](Self::total) and its neighbours.
    pub fn spread(&mut self, task: &Task, watch: &mut Watch) -> Result<()> {
        self.spread_on(1, task, watch)
    }

    fn spread_on(&mut self, threads: usize, task: &Task, watch: &mut Watch) -> Result<()> {
        self.spreader = choice::for_totals(task.space);
        let no_overflow = match self.spreader {
            Spreader::Sweep => {
                self.method =
                    if task.space.turn_cost > 0.0 { Sweep::NAME_WITH_TURNS } else { Sweep::NAME };
                self.sweep.run(task, threads, watch)?
            }
            Spreader::AStar => {
                self.method = AStar::NAME;
                self.astar.run(task, watch)?
            }
        };
        // A total past the range of `f64` is past any limit too.
        if no_overflow || task.limit < f64::INFINITY { Ok(()) } else { self.check_overflow(task) }
    }

    /// Fails if the last search needed a cell that can be reached only at a total beyond the range
    /// of `f64`.
    #[cold]
    fn check_overflow(&self, &Task { space, until, .. }: &Task) -> Result<()> {
        let mut missed = memory::copy(until.goals())?;
        missed.retain(|&goal| self.total(goal) == f64::INFINITY);
        let is_answered = match until {
            Until::Done | Until::Inside(..) => false,
            Until::Each(_) => missed.is_empty(),
            Until::OnePath(_) | Until::Nearest(_) => missed.len() < until.goals().len(),
        };
        if is_answered {
            return Ok(());
        }
        let mut lost = Vec::new();
        self.for_each_reached(&mut |cell, total| {
            let turned = total + space.max_turn_price();
            let overflowing = space.moves(cell).filter(|step| turned + step.cost == f64::INFINITY);
            let mut unreached = overflowing.filter(|step| self.total(step.to) == f64::INFINITY);
            unreached.try_for_each(|step| memory::push(&mut lost, step.to))
        })?;
        let matters = !lost.is_empty()
            && (matches!(until, Until::Done)
                || Probe::default().run(space, &lost, &missed, usize::MAX)? == Verdict::Connected);
        if matters { Err(Error::Overflow) } else { Ok(()) }
    }

    /// The best cost found for `cell`, or infinity. It is optimal for the cells that `Until` named.
    #[inline]
    pub fn total(&self, cell: Cell) -> f64 {
        total_in(self.spreader, &self.sweep, &self.astar, cell)
    }

    /// About how many cells the last search touched.
    pub fn area(&self) -> usize {
        match self.spreader {
            Spreader::Sweep => self.sweep.area(),
            Spreader::AStar => self.astar.area(),
        }
    }

    pub fn for_each_reached(&self, visit: &mut dyn FnMut(Cell, f64) -> Result<()>) -> Result<()> {
        match self.spreader {
            Spreader::Sweep => self.sweep.for_each_reached(visit),
            Spreader::AStar => self.astar.for_each_reached(visit),
        }
    }

    pub fn tied_for_nearest(
        &self,
        space: &Space,
        goals: &[Cell],
    ) -> Result<impl Iterator<Item = Cell>> {
        let least = goals.iter().map(|&goal| self.total(goal)).fold(f64::INFINITY, f64::min);
        let most = match least {
            f64::INFINITY => -1.0,
            _ => (space.check_total(least)? + space.tie(least)).min(f64::MAX),
        };
        Ok(goals.iter().copied().filter(move |&goal| self.total(goal) <= most))
    }

    /// The sorted cells of all cheapest paths from the starts to `goal`, which must be reachable.
    pub fn all_cheapest(
        &mut self,
        space: &Space,
        starts: &[Cell],
        goal: Cell,
    ) -> Result<Vec<Cell>> {
        let (seeds, until) = (Seeds::Cells(starts), Until::Nearest(&[goal]));
        let task = Task { space, seeds, until, limit: f64::INFINITY };
        self.spread(&task, &mut space.watch())?;
        let Self { spreader, sweep, astar, runs, headings, .. } = self;
        let total = &|cell| total_in(*spreader, sweep, astar, cell);
        let down = &space.reversed();
        let (slope, facing) = (Slope { down, seeds, total, goal }, &|cell, heading| {
            sweep.facing(space, cell, heading)
        });
        let mut cells = match space.turn_cost > 0.0 {
            true if space.turns_by_angle() => headings.all_cells((slope, facing))?,
            true => runs.all_cells(slope)?,
            false => trace::all_cheapest(down, goal, total)?,
        };
        cells.order();
        cells.dedup();
        Ok(cells)
    }

    /// Computes a whole field. Also returns the scale it was counted in, which repairs must match.
    pub fn table(&mut self, space: &Space, seeds: Seeds, limit: f64) -> Result<(Table, Scale)> {
        let watch = &mut space.watch();
        // Where no diagonal is legal, a continuous front has only the moves.
        if let Some(flat) = choice::for_queued_field(&space.without_triangles(), limit)
            && seeds.highest_count(space) == Some(0.0)
        {
            self.method = QueueWave::NAME;
            let side = flat.metric.side;
            let table = Table::new(
                space.shape,
                Totals::Whole(self.queue_wave.field(flat, seeds, limit / side, watch)?),
                None,
            );
            return Ok(match flat.has_diagonals() || side != 1.0 {
                // An edit may later open a diagonal, so the table must be able to store fractions.
                true => (table.map(|steps| steps * side, &mut space.watch())?, Scale::real(space)),
                false => (table, Scale::STEPS),
            });
        }
        let threads = choice::threads_for_field(space, limit, self.threads);
        self.spread_on(threads, &Task { space, seeds, until: Until::Done, limit }, watch)?;
        let (scale, area) = match self.spreader {
            Spreader::Sweep => (self.sweep.scale(), self.sweep.area()),
            Spreader::AStar => (Scale::real(space), self.astar.area()),
        };
        let is_sparse =
            limit < f64::INFINITY && area < space.shape.cell_count() / choice::SPARSE_BELOW;
        let table = match self.spreader {
            _ if is_sparse => self.sparse_table(space, area, scale)?,
            Spreader::Sweep => Table::new(space.shape, self.sweep.totals(space.interrupt)?, None),
            Spreader::AStar => Table::new(space.shape, self.astar.totals(space)?, None),
        };
        if scale.is_real() && space.whole {
            table.reached().try_for_each(|slot| space.check_total(table.at(slot)).map(drop))?;
        }
        Ok((table, scale))
    }

    fn sparse_table(&self, space: &Space, area: usize, scale: Scale) -> Result<Table> {
        let (mut places, mut totals) = (memory::with_capacity(area)?, memory::with_capacity(area)?);
        self.for_each_reached(&mut |cell, total| {
            places.push(space.shape.index(cell) as u32);
            totals.push(total);
            Ok(())
        })?;
        let totals = match scale.is_unit() {
            true => Totals::Whole(memory::collect(totals.iter().map(|&total| total as u32))?),
            false => Totals::Real(totals),
        };
        Ok(Table::new(space.shape, totals, Some(places)))
    }
}

/// Builds the floor layouts that the first path in this space would otherwise build.
pub(crate) fn prepare(space: &Space, fewest_turns: bool) -> Result<()> {
    match choice::for_path(space, Seeds::Cells(&[Cell::default()]), 1, fewest_turns) {
        PathMethod::BitWave(flat) => flat.floor.tiles().map(drop),
        PathMethod::Jumps(flat) => flat.floor.jump_lines(flat.corners).map(drop),
        _ => Ok(()),
    }
}

/// Whether the totals for a path should spread from its goal.
#[inline]
fn is_quicker_backward(query: &Query) -> bool {
    let Query { space, seeds, goals, fewest_turns, .. } = *query;
    matches!((seeds, goals, fewest_turns), (Seeds::Cells([_]), [_], false))
        && space.turn_cost == 0.0
        && Landmarks::new(space, seeds, goals).is_some_and(|landmarks| landmarks.prefers_reverse())
}

fn until_path(goals: &[Cell], all_ties: bool) -> Until<'_> {
    match goals.try_into() {
        Ok(goal) if !all_ties => Until::OnePath(goal),
        _ => Until::Nearest(goals),
    }
}

#[inline(always)]
fn total_in(spreader: Spreader, sweep: &Sweep, astar: &AStar, cell: Cell) -> f64 {
    match spreader {
        Spreader::Sweep => sweep.total(cell),
        Spreader::AStar => astar.total(cell),
    }
}
