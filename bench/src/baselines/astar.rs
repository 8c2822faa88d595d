//! The `pathfinding` crate's A*, with integer costs and the tightest simple estimate.

use std::f64::consts::SQRT_2;

use leewave::{Cell, Moves};
use pathfinding::prelude::astar;

use super::Flat;

/// A padded row and column.
type Node = (i32, i32);

/// Fixed point, fine enough to order any two paths on these maps.
const STRAIGHT: u64 = 1 << 36;
const DIAGONAL: u64 = (STRAIGHT as f64 * SQRT_2) as u64;

const SIDES: [Node; 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
const CORNERS: [Node; 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

impl Flat {
    /// Finds the whole path, never cutting a corner, and returns its cost.
    pub fn astar(&self, moves: Moves, from: Cell, to: Cell) -> Option<f64> {
        let node = |cell: Cell| (cell.row as i32 + 1, cell.col as i32 + 1);
        match moves {
            Moves::Four => self.astar_four(node(from), node(to)),
            _ => self.astar_eight(node(from), node(to)),
        }
    }

    fn cost(&self, (row, col): Node) -> u8 {
        self.costs[row as usize * self.stride + col as usize]
    }

    fn sides(&self, (row, col): Node) -> impl Iterator<Item = (Node, u8)> {
        SIDES.iter().filter_map(move |&(down, right)| {
            let next = (row + down, col + right);
            Some((next, self.cost(next))).filter(|&(_, cost)| cost != 0)
        })
    }

    fn astar_four(&self, start: Node, goal: Node) -> Option<f64> {
        let (path, cost) = astar(
            &start,
            |&node| self.sides(node).map(|(next, cost)| (next, u32::from(cost))),
            |&(row, col)| row.abs_diff(goal.0) + col.abs_diff(goal.1),
            |&node| node == goal,
        )?;
        std::hint::black_box(path);
        Some(f64::from(cost))
    }

    fn astar_eight(&self, start: Node, goal: Node) -> Option<f64> {
        let successors = |&(row, col): &Node| {
            let corners = CORNERS.iter().filter_map(move |&(down, right)| {
                let next = (row + down, col + right);
                let cost = self.cost(next);
                (cost != 0 && self.cost((row, next.1)) != 0 && self.cost((next.0, col)) != 0)
                    .then(|| (next, u64::from(cost) * DIAGONAL))
            });
            let sides = self.sides((row, col));
            sides.map(|(next, cost)| (next, u64::from(cost) * STRAIGHT)).chain(corners)
        };
        let octile = |&(row, col): &Node| {
            let (rows, cols) = (u64::from(row.abs_diff(goal.0)), u64::from(col.abs_diff(goal.1)));
            rows.min(cols) * DIAGONAL + rows.abs_diff(cols) * STRAIGHT
        };
        let (path, cost) = astar(&start, successors, octile, |&node| node == goal)?;
        std::hint::black_box(path);
        Some(cost as f64 / STRAIGHT as f64)
    }
}
