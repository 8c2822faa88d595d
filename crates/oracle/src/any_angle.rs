//! Shortest lines at any angle: Dijkstra's search over every pair of corners that see each other.
//!
//! Points are `[y, x]` in half cells from the map's top-left corner, so all tests are exact.

use leewave::{Cell, CostRule};

use crate::Map;

type Point = [i64; 2];

fn centre(cell: Cell) -> Point {
    [2 * cell.row as i64 + 1, 2 * cell.col as i64 + 1]
}

/// The point of a `[row, col]` whose centres are whole numbers.
fn point(place: [f64; 2]) -> Point {
    assert!(place.iter().all(|at| (2.0 * at).fract() == 0.0), "{place:?} is no centre or corner");
    place.map(|at| (2.0 * at) as i64 + 1)
}

fn distance(p: Point, q: Point) -> f64 {
    (((p[0] - q[0]).pow(2) + (p[1] - q[1]).pow(2)) as f64).sqrt() / 2.0
}

/// Whether the cell with this centre is a wall, as all outside the map are.
fn is_wall(map: &Map, [y, x]: Point) -> bool {
    let cell = map.offset(Cell::new(0, 0), (y as isize >> 1, x as isize >> 1));
    cell.is_none_or(|cell| !map.is_free(cell))
}

/// The four cells round a corner, row by row.
fn walls_round(map: &Map, [y, x]: Point) -> [bool; 4] {
    [[y - 1, x - 1], [y - 1, x + 1], [y + 1, x - 1], [y + 1, x + 1]].map(|at| is_wall(map, at))
}

/// Twice the signed area of a triangle.
fn side(p: Point, q: Point, r: Point) -> i64 {
    (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])
}

/// The points of the box that a line spans, less those that are plainly more than a cell from it.
fn near(p: Point, q: Point) -> impl Iterator<Item = Point> {
    let (left, right) = (p[1].min(q[1]), p[1].max(q[1]));
    (p[0].min(q[0])..=p[0].max(q[0])).flat_map(move |y| {
        let x_at = |y: i64| ((y - p[0]) * (q[1] - p[1])).checked_div(q[0] - p[0]).map(|x| p[1] + x);
        let [a, b] = [x_at(y - 2).unwrap_or(left), x_at(y + 2).unwrap_or(right)];
        (left.max(a.min(b) - 3)..=right.min(a.max(b) + 3)).map(move |x| [y, x])
    })
}

/// Whether a line enters the cell with this centre, which lies in its box.
fn enters(p: Point, q: Point, [y, x]: Point) -> bool {
    let sides = [[y - 1, x - 1], [y - 1, x + 1], [y + 1, x - 1], [y + 1, x + 1]]
        .map(|corner| side(p, q, corner));
    p == q || sides.iter().any(|&side| side < 0) && sides.iter().any(|&side| side > 0)
}

fn is_legal(map: &Map, p: Point, q: Point) -> bool {
    near(p, q).all(|at @ [y, x]| match (y & 1, x & 1) {
        (1, 1) => !(is_wall(map, at) && enters(p, q, at)),
        (0, 0) => {
            let [a, b, c, d] = walls_round(map, at);
            side(p, q, at) != 0 || !(a && d && !b && !c || b && c && !a && !d)
        }
        (0, _) => side(p, q, at) != 0 || !(is_wall(map, [y - 1, x]) && is_wall(map, [y + 1, x])),
        _ => side(p, q, at) != 0 || !(is_wall(map, [y, x - 1]) && is_wall(map, [y, x + 1])),
    })
}

/// Whether the line between two `[row, col]` points is legal: it enters no wall, runs in no seam
/// between two, and touches no point where two meet only diagonally.
pub fn sees(map: &Map, from: [f64; 2], to: [f64; 2]) -> bool {
    is_legal(map, point(from), point(to))
}

/// The least length of a legal polyline from any start to each of `goals`; infinity for none.
pub fn lengths(map: &Map, starts: &[Cell], goals: &[Cell]) -> Vec<f64> {
    let corners = map.cells().map(|cell| centre(cell).map(|at| at - 1));
    let outer =
        corners.filter(|&at| walls_round(map, at).iter().filter(|&&wall| wall).count() == 1);
    let starts = starts.iter().map(|&start| (centre(start), 0.0));
    let mut open: Vec<_> = starts.chain(outer.map(|corner| (corner, f64::INFINITY))).collect();
    let mut found = vec![f64::INFINITY; goals.len()];
    while let Some(nearest) = (0..open.len()).min_by(|&a, &b| open[a].1.total_cmp(&open[b].1)) {
        let (from, length) = open.swap_remove(nearest);
        let goals = goals.iter().map(|&goal| centre(goal)).zip(&mut found);
        for (to, least) in open.iter_mut().map(|(to, least)| (*to, least)).chain(goals) {
            if length + distance(from, to) < *least && is_legal(map, from, to) {
                *least = length + distance(from, to);
            }
        }
    }
    found
}

/// The length of a polyline of `[row, col]` points.
pub fn length(points: &[[f64; 2]]) -> f64 {
    points.windows(2).map(|line| distance(point(line[0]), point(line[1]))).sum()
}

/// Whether three points lie in line.
pub fn is_straight(points: &[[f64; 2]]) -> bool {
    side(point(points[0]), point(points[1]), point(points[2])) == 0
}

/// The part of a line, from 0 to 1, that lies in a cell's closed square. It is negative for a miss.
fn share(line: &[[f64; 2]], cell: Cell) -> f64 {
    let (mut enters, mut leaves) = (0_f64, 1_f64);
    for (axis, middle) in [cell.row as f64, cell.col as f64].into_iter().enumerate() {
        let (from, span) = (line[0][axis], line[1][axis] - line[0][axis]);
        if span != 0.0 {
            let [one, other] = [middle - 0.5, middle + 0.5].map(|side| (side - from) / span);
            (enters, leaves) = (enters.max(one.min(other)), leaves.min(one.max(other)));
        } else if (from - middle).abs() > 0.5 {
            return -1.0;
        }
    }
    leaves - enters
}

/// Whether a polyline has a point in common with a cell.
pub fn touches(points: &[[f64; 2]], cell: Cell) -> bool {
    points.windows(2).any(|line| share(line, cell) >= 0.0)
}

/// What lines between centres cost: each cell's cost for the length in it. Under the rule `Enter`
/// a line pays nothing for its first cell and twice for its last, as a move does.
pub fn cost(map: &Map, points: &[[f64; 2]], rule: CostRule) -> f64 {
    let of_line = |line: &[[f64; 2]]| {
        let times = |cell| match line.iter().position(|&end| point(end) == centre(cell)) {
            Some(end) if rule == CostRule::Enter => 2.0 * end as f64,
            _ => 1.0,
        };
        let crossed = map.cells().filter(|&cell| share(line, cell) > 0.0);
        length(line)
            * crossed.map(|cell| map.cost(cell) * share(line, cell) * times(cell)).sum::<f64>()
    };
    points.windows(2).map(of_line).sum()
}

/// The least distance from any point of a polyline to the centre of a wall, as the cells just beyond
/// the map are.
pub fn clearance(map: &Map, points: &[[f64; 2]]) -> f64 {
    let (rows, cols) = (map.rows as i64, map.cols as i64);
    let centres =
        (-1..=rows).flat_map(|row| (-1..=cols).map(move |col| [2 * row + 1, 2 * col + 1]));
    let gap = |p: Point, q: Point, wall: Point| {
        let is_behind = |p: Point, q: Point| {
            (q[0] - p[0]) * (wall[0] - p[0]) + (q[1] - p[1]) * (wall[1] - p[1]) <= 0
        };
        match is_behind(p, q) || is_behind(q, p) {
            true => distance(p, wall).min(distance(q, wall)),
            false => side(p, q, wall).abs() as f64 / 4.0 / distance(p, q),
        }
    };
    let gaps = |wall| points.windows(2).map(move |line| gap(point(line[0]), point(line[1]), wall));
    centres.filter(|&at| is_wall(map, at)).flat_map(gaps).fold(f64::INFINITY, f64::min)
}
