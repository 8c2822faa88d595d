//! Flow fields: a best step for every cell.

use super::Field;
use super::forest::NOWHERE;
use super::view::FieldView;
use crate::error::{Error, Result};
use crate::space::Flat;
use crate::util::memory;
use crate::util::simd::with_avx2;
use crate::{Cell, Direction, Grid};

impl Field {
    /// One best step for every cell, row by row: a flow field. It is `None` where
    /// [`next_steps`](Self::next_steps) is empty. On hexagons, a direction is a change of row and
    /// column, and a step across a wrapped border keeps its direction.
    ///
    /// # Errors
    /// [`Error::Stale`] or [`Error::OutOfMemory`], and [`Error::BadOption`] if some move has no
    /// [`Direction`]: a leap, a link or a move between layers. [`next_cells`](Self::next_cells)
    /// takes those too.
    pub fn flow(&self, grid: &Grid) -> Result<Vec<Option<Direction>>> {
        self.with_view(grid, |view| {
            if !view.down.stencil.has_directions() || view.down.has_links() {
                let problem = "has no direction for leaps, links or voxels; ask for the next cells";
                return Err(Error::bad_option("flow", problem));
            }
            let direction = |from, to| {
                let step = view.down.move_between(from, to)?;
                view.down.offset(from, step.heading).direction()
            };
            view.flat_flow()?.map_or_else(|| view.by_forest(direction), Ok)
        })
    }

    /// The cell that one best step enters, for every cell, row by row. It is `None` where
    /// [`next_steps`](Self::next_steps) is empty.
    ///
    /// # Errors
    /// [`Error::Stale`] or [`Error::OutOfMemory`].
    pub fn next_cells(&self, grid: &Grid) -> Result<Vec<Option<Cell>>> {
        self.with_view(grid, |view| {
            let Some(flow) = view.flat_flow()? else { return view.by_forest(|_, to| Some(to)) };
            let next = |(at, way): (usize, Option<Direction>)| Some(self.table.cell(at).step(way?));
            memory::collect(flow.into_iter().enumerate().map(next))
        })
    }
}

impl FieldView<'_> {
    /// The vectorised flow of a dense field on the flat grid. `None` for other fields, and if some
    /// cell's only best steps are free or lost to rounding.
    fn flat_flow(&self) -> Result<Option<Vec<Option<Direction>>>> {
        let Some(flat) = Flat::of(&self.up).filter(|_| self.field.table.is_dense()) else {
            return Ok(None);
        };
        let mut flow = with_avx2!(steps_down(self, flat))?;
        let sinks = self.sink_slots().inspect(|&slot| flow[slot] = None).count();
        let is_whole =
            flow.iter().filter(|way| way.is_some()).count() + sinks == self.field.reachable();
        Ok(is_whole.then_some(flow))
    }

    /// Maps each cell and its next cell in the forest through `describe`, in row-major order.
    fn by_forest<T: Clone>(
        &self,
        describe: impl Fn(Cell, Cell) -> Option<T>,
    ) -> Result<Vec<Option<T>>> {
        let (table, next) = (&self.field.table, &self.forest()?.next);
        let mut all = memory::filled(table.rows * table.cols, None)?;
        for (slot, &next) in next.iter().enumerate().filter(|&(_, &next)| next != NOWHERE) {
            all[table.index(slot)] = describe(table.cell(slot), table.cell(next as usize));
        }
        self.sink_slots().for_each(|slot| all[table.index(slot)] = None);
        Ok(all)
    }
}

/// One row's totals and costs, padded by one cell at each end. A wall costs infinity.
struct Band {
    totals: Vec<f64>,
    costs: Vec<f64>,
}

impl Band {
    fn border(cols: usize) -> Result<Self> {
        let infinite = || memory::filled(cols + 2, f64::INFINITY);
        Ok(Self { totals: infinite()?, costs: infinite()? })
    }

    #[inline(always)]
    fn read(&mut self, view: &FieldView, row: usize) {
        let (table, floor) = (&view.field.table, view.up.bits());
        if row == table.rows {
            self.totals.fill(f64::INFINITY);
            return self.costs.fill(f64::INFINITY);
        }
        table.read_into(row * table.cols, &mut self.totals[1..=table.cols]);
        let costs = &mut self.costs[1..=table.cols];
        match view.up.costs {
            Some(all) => all.read_into(row * table.cols, costs),
            None => costs.fill(1.0),
        }
        for (costs, word) in costs.chunks_mut(64).zip(floor.row(row)) {
            for (bit, cost) in costs.iter_mut().enumerate() {
                *cost += if word >> bit & 1 == 0 { f64::INFINITY } else { 0.0 };
            }
        }
    }
}

/// For each cell, a best step to a strictly lower total, if any. Each direction is a branch-free
/// loop over a row, which the compiler vectorises.
#[inline(always)]
fn steps_down(view: &FieldView, space: Flat) -> Result<Vec<Option<Direction>>> {
    let (tolerance, (rows, cols)) = (view.tolerance, space.shape.size());
    let (mut flow, mut ways) = (memory::with_capacity(rows * cols)?, memory::filled(cols, 0_u64)?);
    let mut lines = [Band::border(cols)?, Band::border(cols)?, Band::border(cols)?];
    let first_of: [_; 256] =
        std::array::from_fn(|ways| Direction::ALL.get(ways.trailing_zeros() as usize).copied());
    lines[2].read(view, 0);
    for row in 0..rows {
        lines.rotate_left(1);
        lines[2].read(view, row + 1);
        ways.fill(0);
        for &way in space.directions() {
            let (down, right) = way.offset();
            let (here, there, over) =
                (&lines[1], &lines[(1 + down) as usize], (1 + right) as usize);
            let (upper, lower) = (&here.totals[1..][..cols], &there.totals[over..][..cols]);
            let paid =
                &if space.backward { &there.costs[over..] } else { &here.costs[1..] }[..cols];
            let sides = [&there.costs[1..][..cols], &here.costs[over..][..cols]];
            let factor = space.metric.flat_length(way.is_diagonal());
            // Whether the move passes with no side open, and with one.
            let [with_none, with_one] =
                [false, true].map(|one| !way.is_diagonal() || space.corners.passes(one, false));
            for (col, best) in ways[..cols].iter_mut().enumerate() {
                let (one, other) = (sides[0][col] < f64::INFINITY, sides[1][col] < f64::INFINITY);
                let passes = one & other | (one | other) & with_one | with_none;
                let (upper, lower) = (upper[col], lower[col]);
                let cost = paid[col] * factor;
                let is_best =
                    passes & tolerance.accepts(lower + cost, upper, cost) & (lower < upper);
                *best |= u64::from(is_best) << way as u8;
            }
        }
        flow.extend(ways.iter().map(|&ways| first_of[usize::from(ways as u8)]));
    }
    Ok(flow)
}
