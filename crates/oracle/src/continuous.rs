//! A continuous front by fast marching, which searches each triangle for its best point.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use leewave::Cell;

use crate::Map;
use crate::walker::Total;

/// For each cell, the cells one move away, with the costs of those moves.
type Moves<'a> = &'a [Vec<(Cell, f64)>];

/// Each cell's total, `None` if unreached. The moves `up` lead away from the seeds.
pub(crate) fn march(map: &Map, seeds: &[(Cell, f64)], [up, down]: [Moves; 2]) -> Vec<Option<f64>> {
    let mut totals = vec![None; map.costs.len()];
    let mut heap: BinaryHeap<_> =
        seeds.iter().map(|&(cell, at)| Reverse((Total(at), cell))).collect();
    while let Some(Reverse((Total(total), cell))) = heap.pop() {
        if totals[map.index(cell)].is_some() {
            continue;
        }
        totals[map.index(cell)] = Some(total);
        for &(next, cost) in
            up[map.index(cell)].iter().filter(|it| totals[map.index(it.0)].is_none())
        {
            let mut least = total + cost;
            for &(other, other_cost) in &down[map.index(next)] {
                let is_beside = cell.row.abs_diff(other.row) + cell.col.abs_diff(other.col) == 1;
                if let Some(other_total) = totals[map.index(other)].filter(|_| is_beside) {
                    let mut ends = [(cell, total, cost), (other, other_total, other_cost)];
                    ends.sort_by_key(|end| end.0.row != next.row && end.0.col != next.col);
                    least = least.min(through_triangle(map, next, ends));
                }
            }
            heap.push(Reverse((Total(least), next)));
        }
    }
    totals
}

/// The least total from a point between the ends of a straight move and a diagonal. The way there
/// costs as the straight move does, and a costlier diagonal adds its excess to its end's total.
fn through_triangle(map: &Map, cell: Cell, ends: [(Cell, f64, f64); 2]) -> f64 {
    let [(straight, near, cost), (_, far, diagonal_cost)] = ends;
    let size = |sizes: &[f64]| sizes[cell.row.min(sizes.len() - 1)];
    let aspect = map.kind.spacing.as_ref().map_or(1.0, |it| size(&it.dx) / size(&it.dy));
    let across = if straight.col == cell.col { aspect } else { 1.0 / aspect };
    let rise = far - near + (diagonal_cost - cost * across.hypot(1.0)).max(0.0);
    let from = |share: f64| share * rise + cost * (1.0 + (share * across).powi(2)).sqrt();
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..26 {
        let middle: f64 = (low + high) / 2.0;
        let slope =
            rise + cost * middle * across * across / (1.0 + (middle * across).powi(2)).sqrt();
        (low, high) = if slope < 0.0 { (middle, high) } else { (low, middle) };
    }
    near + from(low)
}
