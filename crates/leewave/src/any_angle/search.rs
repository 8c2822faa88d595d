//! A* over the corners of walls.
//!
//! ```text
//! queue the cones of each start
//! take the entry with the least estimate, until that exceeds the best path found:
//!     a cone:   follow it until it splits; queue its parts and the corners that it grazes
//!     a corner: look for a goal along a line; queue the corners on its taut edges
//! ```
//!
//! 1. A start's cones are queued one by one, so what leads away from the goal is never scanned.
//! 2. A corner's edges come from its cached fan. Only taut ones are read.
//! 3. A corner from which no taut edge leads on, as on a slanting wall's steps, is not queued
//!    unless it may see a goal.
//! 4. A cone is dropped once a corner beside it has a shorter path across it.
//!
//! Lengths are in half cells. They are rounded, but they only choose among legal paths.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::goals::{Goals, length};
use crate::Cell;
use crate::error::{Error, Result};
use crate::grid::derived::visibility::{Cone, ConeVisitor, Edge, FanId, Graph, Point, Scan, sees};
use crate::util::bits::BitGrid;
use crate::util::memory;
use crate::util::watch::Watch;

/// Lengths within this ratio tie.
pub(super) const TIE: f64 = 1.0 + 1e-12;

/// A cone that does not split is requeued with a new estimate after this many rows.
const ROWS_AT_ONCE: usize = 32;

/// Rough nanoseconds for a queue entry, and for one row of a cone.
const ENTRY_WORK: usize = 80;
const ROW_WORK: usize = 30;

#[derive(Clone, Copy, Default)]
struct Node {
    point: Point,
    length: f64,
    /// A start is its own parent.
    parent: u32,
    /// The fan in which the path continues. `None` at a start.
    fan: Option<FanId>,
}

/// Marks an index in the queue as one of `cones`, not of `nodes`.
const IS_CONE: u32 = 1 << 31;

#[derive(Default)]
pub(super) struct Frontier {
    nodes: Vec<Node>,
    /// Each with the node at its root.
    cones: Vec<(u32, Cone)>,
    /// An f-value, rounded down to `f32`, packed above an index. Rounding can reorder nodes
    /// slightly, which is harmless: a shorter path reopens a corner.
    queue: BinaryHeap<Reverse<u64>>,
    /// The least length to each corner so far, or 0 if it is unreached.
    lengths: Vec<f64>,
    reached: Vec<u32>,
    scan: Scan,
}

pub(super) struct Search<'a> {
    free: &'a BitGrid,
    graph: &'a Graph,
    goals: Goals<'a>,
    frontier: &'a mut Frontier,
    /// The node being expanded, with its index.
    root: (u32, Node),
    /// Longer paths are pruned.
    bound: f64,
    /// The best goal so far, with its path's length and the node that sees it.
    best: Option<(Cell, f64, u32)>,
}

impl<'a> Search<'a> {
    /// `goals` are sorted, and `limit` is in cells.
    pub fn new(
        free: &'a BitGrid,
        graph: &'a Graph,
        goals: &'a [Cell],
        limit: f64,
        frontier: &'a mut Frontier,
    ) -> Result<Self> {
        frontier.reached.drain(..).for_each(|corner| frontier.lengths[corner as usize] = 0.0);
        memory::grow_zeroed(&mut frontier.lengths, graph.corners())?;
        frontier.nodes.clear();
        frontier.cones.clear();
        frontier.queue.clear();
        let (goals, root) = (Goals::new(goals), Default::default());
        Ok(Self { free, graph, goals, frontier, root, bound: 2.0 * limit, best: None })
    }

    pub fn start_at(&mut self, start: Cell, cost: f64) -> Result<()> {
        let (point, length) = (Point::centre(start), 2.0 * cost);
        let node = Node { point, length, parent: self.frontier.nodes.len() as u32, fan: None };
        self.queue_node(node, length + self.goals.estimate(point))
    }

    /// Continues the search for at most `budget` work. Returns whether it finished.
    pub fn run(&mut self, mut budget: usize, watch: &mut Watch) -> Result<bool> {
        while budget > 0 {
            let Some(Reverse(entry)) = self.frontier.queue.pop() else { return Ok(true) };
            if f64::from(f32::from_bits((entry >> 32) as u32)) > self.bound {
                return Ok(true);
            }
            let index = !(entry as u32);
            if index & IS_CONE == 0 {
                self.root = (index, self.frontier.nodes[index as usize]);
                self.expand()?;
            } else {
                let (root, cone) = self.frontier.cones[(index - IS_CONE) as usize];
                self.root = (root, self.frontier.nodes[root as usize]);
                self.follow(cone)?;
            }
            let work = ENTRY_WORK + ROW_WORK * std::mem::take(&mut self.frontier.scan.rows);
            watch.spend(work)?;
            if budget != usize::MAX {
                budget = budget.saturating_sub(work);
            }
        }
        Ok(false)
    }

    /// Writes the best path, if there is one, with no point in the middle of a straight line.
    pub fn trace(&self, points: &mut Vec<Point>) -> Result<bool> {
        let Some((goal, _, mut index)) = self.best else { return Ok(false) };
        points.clear();
        points.push(Point::centre(goal));
        loop {
            let Node { point, parent, .. } = self.frontier.nodes[index as usize];
            if let [.., after, middle] = points[..]
                && (after - middle).cross(middle - point) == 0
            {
                points.pop();
            }
            if *points != [point] {
                memory::push(points, point)?;
            }
            if parent == index {
                points.reverse();
                return Ok(true);
            }
            index = parent;
        }
    }

    fn follow(&mut self, cone: Cone) -> Result<()> {
        if !self.is_dominated(cone) {
            self.frontier.scan.rows +=
                cone.advance(self.free, self.root.1.point, ROWS_AT_ONCE, self)?;
        }
        Ok(())
    }

    #[inline]
    fn expand(&mut self) -> Result<()> {
        let Node { point, length, parent, fan } = self.root.1;
        let Some(id) = fan else { return self.expand_start() };
        if length > self.frontier.lengths[id.corner()] {
            return Ok(());
        }
        let heading = point - self.frontier.nodes[parent as usize].point;
        let fan = self.graph.fan(self.free, point, id, &mut self.frontier.scan)?;
        match self.goals {
            Goals::Few(goals) => {
                for &goal in goals {
                    if fan.may_see(point, heading, Point::centre(goal)) {
                        self.look_for(goal);
                    }
                }
            }
            Goals::Many(_, area) if fan.may_see_into(heading, area) => {
                Cone::open(self.free, point, fan.diagonal(), self)?;
            }
            Goals::Many(..) => {}
        }
        for edge in fan.edges(heading) {
            self.relax(edge)?;
        }
        if let Goals::Few(_) = self.goals {
            for cone in fan.cones(heading) {
                self.cone(cone)?;
            }
        }
        Ok(())
    }

    fn expand_start(&mut self) -> Result<()> {
        if let Goals::Few(goals) = self.goals {
            goals.iter().for_each(|&goal| self.look_for(goal));
            if goals.len() == 1 && self.best.is_some_and(|(.., node)| node == self.root.0) {
                return Ok(());
            }
        }
        [-1, 1].into_iter().try_for_each(|down| {
            Cone::open(self.free, self.root.1.point, Point::new(down, 0), self)
        })
    }

    /// Whether a corner on one bounding ray has a shorter path to the opposite end of the cone's
    /// far edge. That path crosses every path through the cone, so none of those is shortest.
    fn is_dominated(&self, cone: Cone) -> bool {
        let (root, (y, [left, right])) = (self.root.1, cone.interval());
        cone.rays().into_iter().zip([right, left]).any(|(ray, x)| {
            // A ray ends at the corner that bounded the cone, unless `Cone::beside` made it.
            let end = root.point.moved(ray.y, ray.x);
            let is_lit = f64::from(ray.y).abs() <= y.abs() && self.free.contains(end.cell());
            let edge = is_lit.then(|| self.graph.edge(self.free, root.point, end)).flatten();
            edge.is_some_and(|edge| {
                let least = self.frontier.lengths[edge.next.corner()];
                let onward = length(y - f64::from(ray.y), x - f64::from(ray.x));
                least > 0.0 && (least + onward) * TIE < root.length + length(y, x)
            })
        })
    }

    /// Tests the line from the root to `goal`, and records it if it gives the best path so far.
    fn look_for(&mut self, goal: Cell) {
        let (index, root) = self.root;
        let length = root.length + (Point::centre(goal) - root.point).length();
        let wins = self.best.is_none_or(|(best, least, _)| length * TIE < least || goal < best);
        if length <= self.bound && wins && sees(self.free, root.point, goal) {
            self.best = Some((goal, length, index));
            self.bound = self.bound.min(length * TIE);
        }
    }

    /// Extends the root's path along `edge`.
    #[inline(always)]
    fn relax(&mut self, Edge { offset, next }: Edge) -> Result<()> {
        let (parent, root) = self.root;
        let length = root.length + offset.length();
        let least = &mut self.frontier.lengths[next.corner()];
        if *least == 0.0 {
            memory::push(&mut self.frontier.reached, next.corner() as u32)?;
        } else if *least <= length {
            return Ok(());
        }
        *least = length;
        let point = root.point.moved(offset.y, offset.x);
        if let Some(fan) = self.graph.known_fan(next)
            && fan.is_dead_end(offset)
            && !match self.goals {
                Goals::Few(goals) => {
                    goals.iter().any(|&goal| fan.may_see(point, offset, Point::centre(goal)))
                }
                Goals::Many(_, area) => fan.may_see_into(offset, area),
            }
        {
            return Ok(());
        }
        let node = Node { point, length, parent, fan: Some(next) };
        self.queue_node(node, length + self.goals.estimate(point))
    }

    #[inline(always)]
    fn queue_node(&mut self, node: Node, estimate: f64) -> Result<()> {
        if estimate <= self.bound {
            self.enqueue(self.frontier.nodes.len(), 0, estimate)?;
            memory::push(&mut self.frontier.nodes, node)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn enqueue(&mut self, index: usize, kind: u32, estimate: f64) -> Result<()> {
        if index >= IS_CONE as usize {
            return Err(Error::OutOfMemory { bytes: index.saturating_mul(size_of::<Node>()) });
        }
        let key = (estimate as f32).to_bits().saturating_sub(1);
        let entry = u64::from(key) << 32 | u64::from(!(index as u32 | kind));
        memory::enqueue(&mut self.frontier.queue, Reverse(entry))
    }
}

impl ConeVisitor for Search<'_> {
    #[inline]
    fn row(&mut self, row: usize, cols: Range<usize>) -> Result<()> {
        self.goals.lit(row, cols).iter().for_each(|&goal| self.look_for(goal));
        Ok(())
    }

    #[inline]
    fn grazes(&mut self, point: Point) -> Result<()> {
        self.graph.edge(self.free, self.root.1.point, point).map_or(Ok(()), |edge| self.relax(edge))
    }

    fn cone(&mut self, cone: Cone) -> Result<()> {
        let (index, root) = self.root;
        let estimate = root.length + self.goals.estimate_through(root.point, cone);
        if estimate <= self.bound {
            self.enqueue(self.frontier.cones.len(), IS_CONE, estimate)?;
            memory::push(&mut self.frontier.cones, (index, cone))?;
        }
        Ok(())
    }
}
