//! The input of a search: its seeds and its stopping rule.

use super::table::Table;
use crate::Cell;
use crate::error::Result;
use crate::space::Space;

/// The cells that a search spreads from, each with a starting total.
#[derive(Clone, Copy)]
pub(crate) enum Seeds<'a> {
    /// All start at 0. They must be sorted if the space has zero-cost moves.
    Cells(&'a [Cell]),
    /// Sorted by cell, each once.
    Valued(&'a [(Cell, f64)]),
    /// Every reached cell of a table, at its total times a factor.
    Scaled(&'a Table, f64),
}

impl Seeds<'_> {
    /// Visits the seeds that lie on the floor.
    pub fn for_each(
        self,
        space: &Space,
        visit: &mut dyn FnMut(Cell, f64) -> Result<()>,
    ) -> Result<()> {
        let mut visit =
            |(cell, total)| if space.bits().get(cell) { visit(cell, total) } else { Ok(()) };
        match self {
            Self::Cells(cells) => cells.iter().try_for_each(|&cell| visit((cell, 0.0))),
            Self::Valued(seeds) => seeds.iter().copied().try_for_each(visit),
            // Adding 0 turns -0 into 0.
            Self::Scaled(table, factor) => {
                let mut watch = space.watch();
                table.iter().try_for_each(|(cell, total)| {
                    watch.spend(20)?;
                    visit((cell, total * factor + 0.0))
                })
            }
        }
    }

    /// The first of the cells that are listed.
    #[inline]
    pub fn first(self) -> Option<Cell> {
        match self {
            Self::Cells(&[cell, ..]) | Self::Valued(&[(cell, _), ..]) => Some(cell),
            _ => None,
        }
    }

    /// The highest starting total, or `None` unless all are non-negative integers. With a
    /// spacing, only 0 is sure to be a whole number of sides.
    pub fn highest_count(self, space: &Space) -> Option<f64> {
        let count = |highest: f64, total: f64| {
            (total == 0.0
                || total > 0.0 && space.metric.side == 1.0 && crate::util::is_whole(total))
            .then(|| highest.max(total))
        };
        match self {
            Self::Cells(_) => Some(0.0),
            Self::Valued(seeds) => {
                let standing = seeds.iter().filter(|seed| space.bits().get(seed.0));
                standing.map(|seed| seed.1).try_fold(0.0, count)
            }
            Self::Scaled(table, factor) => {
                table.iter().map(|it| it.1 * factor).try_fold(0.0, count)
            }
        }
    }

    /// Whether a backtrace may stop at `cell`: it is a seed, and `total` is its starting value.
    #[inline(always)]
    pub fn starts_at(self, space: &Space, cell: Cell, total: f64) -> bool {
        match self {
            Self::Cells(cells) => {
                total == 0.0 && (!space.has_free_moves() || cells.binary_search(&cell).is_ok())
            }
            Self::Valued(seeds) => (seeds.binary_search_by_key(&cell, |seed| seed.0))
                .is_ok_and(|at| seeds[at].1 <= total),
            Self::Scaled(table, factor) => table.total(cell) * factor <= total,
        }
    }
}

/// Which totals must be final when a search ends.
#[derive(Clone, Copy)]
pub(crate) enum Until<'a> {
    /// All of them.
    Done,
    /// Those along one cheapest path to the goal.
    OnePath(&'a [Cell; 1]),
    /// Those along every cheapest path to the nearest goals.
    Nearest(&'a [Cell]),
    /// Those of all goals.
    Each(&'a [Cell]),
    /// Those of the paths that stay in a window, and cost at most this much more than leaving it.
    /// Only the sweep takes this.
    Inside(&'a Spans, Option<f64>),
}

/// A window that does not wrap: the first and the last of its layers, its rows and its columns.
pub(crate) type Spans = [[usize; 2]; 3];

impl<'a> Until<'a> {
    pub fn goals(self) -> &'a [Cell] {
        match self {
            Self::Done | Self::Inside(..) => &[],
            Self::OnePath(goal) => goal,
            Self::Nearest(goals) | Self::Each(goals) => goals,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub space: &'a Space<'a>,
    pub seeds: Seeds<'a>,
    pub until: Until<'a>,
    /// Totals above this count as unreached.
    pub limit: f64,
}
