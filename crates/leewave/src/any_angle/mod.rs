//! Paths of straight lines: the shortest at any angle, and ordinary paths straightened.

mod cells;
mod goals;
mod search;
mod smooth;

pub(crate) use cells::crossed;
use search::{Frontier, Search};
pub(crate) use smooth::{along_front, smoothed};

use crate::error::Result;
use crate::grid::derived::visibility::Point;
use crate::kernels::{Query, Seeds};
use crate::space::Space;
use crate::util::memory;
use crate::util::watch::Watch;
use crate::{Cell, Path};

/// After this much work per map cell, a search labels the components, which is cheaper, to check
/// that a path exists at all.
const WORK_PER_CELL_BEFORE_LABELS: usize = 8;

#[derive(Default)]
pub(crate) struct AnyAngle {
    frontier: Frontier,
    /// The path that was found last.
    points: Vec<Point>,
}

impl AnyAngle {
    pub const NAME: &str = "visibility graph";

    /// Finds a shortest path to the best goal, if there is one. Starts and goals must be sorted and
    /// without duplicates.
    pub fn search(&mut self, query: &Query, watch: &mut Watch) -> Result<bool> {
        let &Query { space, seeds, goals, limit, .. } = query;
        let (free, graph) = (space.bits(), space.floor.visibility()?);
        let side = space.metric.side;
        let mut search = Search::new(free, graph, goals, limit / side, &mut self.frontier)?;
        seeds.for_each(space, &mut |start, cost| {
            let is_spare = matches!(seeds, Seeds::Cells(all) if is_enclosed(start, all));
            if is_spare && goals.binary_search(&start).is_err() {
                return Ok(());
            }
            search.start_at(start, cost / side)
        })?;
        let budget = space.shape.cell_count().saturating_mul(WORK_PER_CELL_BEFORE_LABELS);
        if !search.run(budget, watch)? {
            let mut starts = Vec::new();
            seeds.for_each(space, &mut |start, _| memory::push(&mut starts, start))?;
            if space.floor.labels(false, space.interrupt)?.separate(&starts, goals) {
                return Ok(false);
            }
            search.run(usize::MAX, watch)?;
        }
        search.trace(&mut self.points)
    }

    pub fn start(&self) -> Cell {
        self.points[0].cell()
    }

    /// Builds the last path, preceded by straight lines through `lead_in`, which ends at its start.
    pub fn finish(&mut self, space: &Space, lead_in: &[Cell]) -> Result<Path> {
        self.points.splice(..1, lead_in.iter().map(|&cell| Point::centre(cell)));
        let lengths = self.points.windows(2).map(|line| (line[1] - line[0]).length());
        cells::path_along(
            space.bits(),
            &self.points,
            lengths.fold(0.0, |sum, it| sum + it) / 2.0 * space.metric.side,
        )
    }
}

/// Whether all eight neighbours of a start are among the sorted `starts`. One of them is then
/// nearer to any other cell.
fn is_enclosed(start: Cell, starts: &[Cell]) -> bool {
    starts.len() > 8
        && [start.row.wrapping_sub(1), start.row, start.row + 1].into_iter().all(|row| {
            let left = starts.binary_search(&Cell::new(row, start.col.wrapping_sub(1)));
            left.is_ok_and(|left| starts.get(left + 2) == Some(&Cell::new(row, start.col + 1)))
        })
}
