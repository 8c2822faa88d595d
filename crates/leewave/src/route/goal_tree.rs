//! The straight-line distance from a cell to the nearest of many goals.

use crate::Cell;
use crate::error::Result;
use crate::grid::{Ground, Shape};
use crate::space::Space;
use crate::util::memory;

type Point = [i64; 3];

#[derive(Clone, Copy)]
struct Node {
    point: Point,
    /// The least and the greatest coordinates in its subtree.
    extent: [Point; 2],
}

/// An implicit k-d tree: the middle node of a slice is its root, and stores its bounding box.
pub(super) struct GoalTree<'a> {
    shape: Shape,
    uneven: Option<&'a Ground>,
    nodes: Vec<Node>,
}

impl<'a> GoalTree<'a> {
    pub fn new(&Space { shape, metric, .. }: &Space<'a>, goals: &[Cell]) -> Result<Self> {
        // On a wrapped map, each goal is repeated in the adjacent copies of the map.
        let laps = |axis: usize| {
            let laps = if shape.wraps()[axis - 1] { -1..=1 } else { 0..=0 };
            laps.map(move |lap| lap * shape.period(axis))
        };
        let mut nodes = memory::with_capacity(goals.len() * laps(1).count() * laps(2).count())?;
        for (down, right) in laps(1).flat_map(|down| laps(2).map(move |right| (down, right))) {
            nodes.extend(goals.iter().map(|&goal| {
                let [layer, row, col] = shape.centre(goal);
                let point = [layer, row + down, col + right];
                Node { point, extent: [point; 2] }
            }));
        }
        arrange(&mut nodes);
        Ok(Self { shape: *shape, uneven: metric.uneven, nodes })
    }

    /// The squared distance from `cell` to the nearest goal, scaled by the shape's weights, if it
    /// is at most `most`. On uneven cells it is the bits of an `f64`, which have the same order.
    pub fn nearest(&self, cell: Cell, most: u64) -> Option<u64> {
        let beyond = most.saturating_add(1);
        let mut least = beyond;
        self.lower(&self.nodes, self.shape.centre(cell), &mut least);
        (least < beyond).then_some(least)
    }

    /// A distance, as `nearest` gives it, within which no cell is more than `reach` layers, rows or
    /// columns away.
    pub fn all_within(&self, reach: usize) -> u64 {
        match self.uneven {
            Some(ground) => (reach as f64 * ground.least_side()).powi(2).to_bits(),
            None => (reach as u64).pow(2) * self.shape.weights().into_iter().fold(1, u64::max),
        }
    }

    /// At least this many columns lie between two cells of a row that have these distances.
    pub fn cols_between(&self, near: u64, far: u64) -> usize {
        let (squared, side): (fn(u64) -> f64, _) = match self.uneven {
            Some(ground) => (f64::from_bits, ground.most[2]),
            None => (|it| it as f64, if self.shape.hex.is_some() { 2.0 } else { 1.0 }),
        };
        ((squared(far).min(f64::MAX).sqrt() - squared(near).sqrt()) / side) as usize
    }

    fn lower(&self, nodes: &[Node], point: Point, least: &mut u64) {
        let gap = |nodes: &[Node]| {
            nodes.get(nodes.len() / 2).map_or(u64::MAX, |node| self.gap(point, node.extent))
        };
        if gap(nodes) >= *least {
            return;
        }
        let middle = nodes.len() / 2;
        *least = self.gap(point, [nodes[middle].point; 2]).min(*least);
        let (before, after) = (&nodes[..middle], &nodes[middle + 1..]);
        let (near, far) = if gap(before) <= gap(after) { (before, after) } else { (after, before) };
        self.lower(near, point, least);
        self.lower(far, point, least);
    }

    fn gap(&self, point: Point, [low, high]: [Point; 2]) -> u64 {
        let along =
            |axis: usize| (low[axis] - point[axis]).max(point[axis] - high[axis]).max(0) as u64;
        if let Some(ground) = self.uneven {
            let y = ground.between_rows(point[1], point[1].clamp(low[1], high[1]));
            let z = along(0) as f64 * ground.least[0];
            let x = along(2) as f64 * ground.width(point[1] as usize);
            return (z * z + y * y + x * x).to_bits();
        }
        let term = |axis| along(axis).saturating_pow(2).saturating_mul(self.shape.weights()[axis]);
        (0..3).map(term).fold(0, u64::saturating_add)
    }
}

fn arrange(nodes: &mut [Node]) {
    let join = |[low, high]: [Point; 2], [other_low, other_high]: [Point; 2]| {
        [
            [0, 1, 2].map(|axis| low[axis].min(other_low[axis])),
            [0, 1, 2].map(|axis| high[axis].max(other_high[axis])),
        ]
    };
    let Some(extent) = nodes.iter().map(|node| node.extent).reduce(join) else { return };
    let widest = (0..3).max_by_key(|&axis| extent[1][axis] - extent[0][axis]).unwrap_or(0);
    let (before, middle, after) =
        nodes.select_nth_unstable_by_key(nodes.len() / 2, |node| node.point[widest]);
    middle.extent = extent;
    arrange(before);
    arrange(after);
}
