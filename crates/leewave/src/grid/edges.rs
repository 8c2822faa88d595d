//! Moves with a cost of their own: thin walls, one-way doors, tolls and portals.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::range::CostRange;
use super::{Costs, Shape};
use crate::cell::{Bounds, Step};
use crate::error::Result;
use crate::util::bits::BitGrid;
use crate::{Cell, Direction};

/// The cost of the move in one direction from every cell.
pub(crate) struct EdgeTable {
    pub costs: Costs,
    /// The cells from which the move is closed, if there are any.
    pub closed: Option<BitGrid>,
}

impl EdgeTable {
    /// The costs must be validated already.
    pub fn new(shape: &Shape, costs: &[f64]) -> Result<Self> {
        let is_closed = |cell| costs[shape.index(cell)] == f64::INFINITY;
        let closed = costs.contains(&f64::INFINITY);
        let closed = closed.then(|| BitGrid::from_fn(shape.rows, shape.cols, is_closed));
        Ok(Self { costs: Costs::new(costs)?, closed: closed.transpose()? })
    }

    #[inline]
    pub fn get(&self, shape: &Shape, from: Cell) -> f64 {
        let is_closed = self.closed.as_ref().is_some_and(|closed| closed.get(from));
        if is_closed { f64::INFINITY } else { self.costs.get(shape.index(from)) }
    }
}

/// Per-move overrides. Thin walls can number millions, so are bitmaps; other edges are *listed*.
#[derive(Clone)]
pub(crate) struct Edges {
    shape: Shape,
    /// By [`Direction`].
    pub tables: [Option<Arc<EdgeTable>>; 8],
    /// By direction: the cells from which the move to the touching cell is closed.
    pub thin_walls: [Option<BitGrid>; 8],
    /// Keyed by row-major indexes: `(from, to)` in the first map, `(to, from)` in the second.
    listed: [BTreeMap<(u32, u32), f64>; 2],
    /// A superset of the ends of the listed edges.
    pub ends: Option<BitGrid>,
    /// A superset of the cells at or next to an end of a listed edge between adjacent cells. Only
    /// steps from these cells can differ from what the tables and the thin walls say.
    pub near_steps: Option<BitGrid>,
    /// The cost range of the listed edges that are not closed.
    pub range: CostRange,
    open_count: usize,
    closed_count: usize,
    touching_count: usize,
}

impl Edges {
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            tables: Default::default(),
            thin_walls: Default::default(),
            listed: Default::default(),
            ends: None,
            near_steps: None,
            range: CostRange::of(std::iter::empty()),
            open_count: 0,
            closed_count: 0,
            touching_count: 0,
        }
    }

    /// The same edges under another shape, whose layers can change which cells are adjacent.
    pub fn reshaped(&self, shape: Shape) -> Result<Self> {
        let mut edges = Self { tables: self.tables.clone(), ..Self::new(shape) };
        self.singles().try_for_each(|(from, to, cost)| edges.set(from, to, Some(cost)))?;
        Ok(edges)
    }

    pub fn is_empty(&self) -> bool {
        self.open_count + self.closed_count == 0 && self.all_tables().next().is_none()
    }

    /// Whether it has costs of its own, and not only closes moves.
    pub fn has_prices(&self) -> bool {
        self.open_count() > 0 || self.all_tables().next().is_some()
    }

    #[inline]
    pub fn open_count(&self) -> usize {
        self.open_count
    }

    /// How many of the listed edges join touching cells.
    #[inline]
    pub fn touching_count(&self) -> usize {
        self.touching_count
    }

    pub fn closes_any(&self) -> bool {
        self.closed_count > 0 || self.all_tables().any(|(_, table)| table.closed.is_some())
    }

    pub fn all_tables(&self) -> impl Iterator<Item = (Direction, &EdgeTable)> {
        let tables = Direction::ALL.into_iter().zip(&self.tables);
        tables.filter_map(|(direction, table)| Some((direction, table.as_deref()?)))
    }

    /// The direction from `from` to `to`, if they are adjacent on one layer without wrapping.
    #[inline]
    fn touching(&self, from: Cell, to: Cell) -> Option<Direction> {
        let (from, to) = (self.shape.voxel(from), self.shape.voxel(to));
        let [layers, down, right] =
            [0, 1, 2].map(|axis| to[axis].wrapping_sub(from[axis]) as isize);
        Step { layers, down, right, length: 1.0 }.direction()
    }

    #[inline]
    fn key(&self, one: Cell, other: Cell) -> (u32, u32) {
        (self.shape.index(one) as u32, self.shape.index(other) as u32)
    }

    #[inline]
    pub fn is_end(&self, cell: Cell) -> bool {
        self.ends.as_ref().is_some_and(|ends| ends.get(cell))
    }

    /// The cost of a single edge, if one was set.
    #[inline]
    pub fn get(&self, from: Cell, to: Cell) -> Option<f64> {
        let walls = self.touching(from, to).and_then(|way| self.thin_walls[way as usize].as_ref());
        if walls.is_some_and(|walls| walls.get(from)) {
            return Some(f64::INFINITY);
        }
        self.is_end(from).then(|| self.listed[0].get(&self.key(from, to)).copied())?
    }

    /// The far ends and costs of the listed edges that leave `cell`, or that lead `into` it.
    #[inline]
    pub fn listed_at(&self, cell: Cell, into: bool) -> impl Iterator<Item = (Cell, f64)> {
        let edges = self.is_end(cell).then(|| self.listed_along(cell, 1, None, into));
        edges.into_iter().flatten().map(|(_, other, cost)| (other, cost))
    }

    /// The same for `len` cells of a row, each edge with its near end too. Those of the first cell
    /// may be taken up `after` some far end.
    #[inline]
    pub fn listed_along(
        &self,
        first: Cell,
        len: usize,
        after: Option<Cell>,
        into: bool,
    ) -> impl Iterator<Item = (Cell, Cell, f64)> {
        let at = self.shape.index(first) as u32;
        let edges = self.listed[usize::from(into)]
            .range((at, after.map_or(0, |end| self.shape.index(end) as u32 + 1))..);
        edges.take_while(move |edge| edge.0.0 - at < len as u32).map(
            move |(&(own, other), &cost)| {
                let own = Cell::new(first.row, first.col + (own - at) as usize);
                (own, self.shape.cell(other as usize), cost)
            },
        )
    }

    /// Every listed edge with its cost, ordered by its ends.
    pub fn listed(&self) -> impl Iterator<Item = (Cell, Cell, f64)> {
        let cell = |index: u32| self.shape.cell(index as usize);
        self.listed[0].iter().map(move |(&(from, to), &cost)| (cell(from), cell(to), cost))
    }

    /// Every thin wall and listed edge with its cost, in an order independent of the edit history.
    pub fn singles(&self) -> impl Iterator<Item = (Cell, Cell, f64)> {
        let walls = Direction::ALL.into_iter().zip(&self.thin_walls).flat_map(|(way, walls)| {
            let cells = walls.iter().flat_map(BitGrid::cells);
            cells.map(move |from| (from, from.step(way), f64::INFINITY))
        });
        walls.chain(self.listed())
    }

    /// Sets a single edge to a checked cost, or with `None` removes it.
    pub fn set(&mut self, from: Cell, to: Cell, cost: Option<f64>) -> Result<()> {
        let (before, touching) = (self.get(from, to), self.touching(from, to));
        let is_thin_wall = touching.is_some() && cost == Some(f64::INFINITY);
        let listed = cost.filter(|_| !is_thin_wall);
        if listed.is_some() {
            let ends = bits_in(&mut self.ends, &self.shape)?;
            ends.set(from, true);
            ends.set(to, true);
        }
        if listed.is_some() && touching.is_some() {
            let (shape, near) = (self.shape, bits_in(&mut self.near_steps, &self.shape)?);
            for end in [from, to] {
                let around = Bounds::around(&[end]).grown([1, 1], shape.size());
                around.cells().for_each(|cell| near.set(cell, true));
            }
        }
        if let Some(walls) = touching.map(|way| &mut self.thin_walls[way as usize])
            && (is_thin_wall || walls.is_some())
        {
            bits_in(walls, &self.shape)?.set(from, is_thin_wall);
        }
        let keys = [self.key(from, to), self.key(to, from)];
        for (edges, key) in self.listed.iter_mut().zip(keys) {
            match listed {
                Some(cost) => edges.insert(key, cost + 0.0),
                None => edges.remove(&key),
            };
        }
        let open = |cost: Option<f64>| cost.filter(|cost| cost.is_finite());
        let closed = |cost| usize::from(cost == Some(f64::INFINITY));
        self.range.replace(open(before), open(cost));
        let opened = open(cost).iter().len() as isize - open(before).iter().len() as isize;
        self.open_count = self.open_count.wrapping_add_signed(opened);
        if touching.is_some() {
            self.touching_count = self.touching_count.wrapping_add_signed(opened);
        }
        self.closed_count = self.closed_count + closed(cost) - closed(before);
        Ok(())
    }
}

/// The set in `slot`, created empty on first use.
pub(super) fn bits_in<'a>(slot: &'a mut Option<BitGrid>, shape: &Shape) -> Result<&'a mut BitGrid> {
    Ok(match slot {
        Some(bits) => bits,
        None => slot.insert(BitGrid::new(shape.rows, shape.cols)?),
    })
}
