//! Builds a corner's fan by shadow casting from it.

use std::collections::VecDeque;
use std::ops::Range;

use super::cone::{Cone, ConeVisitor};
use super::corners::{Numbering, wall_at};
use super::edge::{Edge, FanId};
use super::fan::Fan;
use super::point::{Area, Point};
use super::quadrant::Quadrant;
use super::runs::{run_end, run_start};
use crate::Cell;
use crate::error::Result;
use crate::util::bits::BitGrid;
use crate::util::memory;
use crate::util::sort::Sort;

/// The scan budget of one fan, in cone rows. It bounds the time and memory for a corner that sees
/// thousands of others, and the number of fans that one edit can invalidate.
const ROWS_SCANNED: usize = 512;

/// The budget, in cone rows, for finding from which headings a path can arrive at a corner.
const ROWS_SAMPLED: usize = 16;

/// A fan is split only along a heading shorter than this, so that 16 times it fits a `Point`.
const LONGEST_CUT: f64 = 1e6;

#[derive(Default)]
pub(crate) struct Scan {
    edges: Vec<Edge>,
    /// First in, first out, so that what is left unfinished is far away.
    cones: VecDeque<Cone>,
    /// Counts the rows of cones scanned, as a measure of work.
    pub rows: usize,
}

impl Scan {
    pub(super) fn fan(
        &mut self,
        free: &BitGrid,
        numbers: &Numbering,
        root: Point,
        id: FanId,
    ) -> Result<Fan> {
        let wall = wall_at(free, root).expect("edges end at corners");
        let down = if id.opens_down() { 1 } else { -1 };
        let quadrant = Quadrant::new(wall, down);
        let [face, away] = quadrant.axes();
        let mut scanner = FanScan { free, numbers, root, scanned: Area::at(root), scan: self };
        let widest = scanner.widest_heading(Quadrant::new(wall, -down))?;
        scanner.open(quadrant)?;
        scanner.grazes(along_sides(free, root, face))?;
        scanner.grazes(along_sides(free, root, away))?;
        let set_aside = widest.and_then(|widest| {
            // The two parts overlap a little, as cones leave out their bounding rays.
            let wider = Point::new(16 * widest.y + away.y, 16 * widest.x + away.x);
            let (cone, turn) = (scanner.scan.cones.pop_front()?, i32::from(quadrant.turn));
            scanner.scan.cones.extend(cone.beside(wider, -turn));
            cone.beside(widest, turn)
        });
        scanner.spread(ROWS_SCANNED)?;
        let Area { min, max } = scanner.scanned;
        self.cones.extend(set_aside);
        self.edges.order_by(|one, other| quadrant.compare(one.offset, other.offset));
        Ok(Fan::new(
            quadrant,
            Area { min: min.moved(-2, -2), max: max.moved(2, 2) },
            memory::copy(&self.edges)?,
            memory::collect(self.cones.iter().copied())?,
        ))
    }
}

struct FanScan<'a> {
    free: &'a BitGrid,
    numbers: &'a Numbering,
    root: Point,
    scanned: Area,
    scan: &'a mut Scan,
}

impl FanScan<'_> {
    fn open(&mut self, quadrant: Quadrant) -> Result<()> {
        self.scan.edges.clear();
        self.scan.cones.clear();
        Cone::open(self.free, self.root, quadrant.diagonal(), self)
    }

    /// Follows the cones for about this many rows in all.
    fn spread(&mut self, rows: usize) -> Result<()> {
        let mut taken = 0;
        while taken < rows
            && let Some(cone) = self.scan.cones.pop_front()
        {
            taken += cone.advance(self.free, self.root, rows.min(64), self)?;
        }
        self.scan.rows += taken;
        Ok(())
    }

    /// A bound on the headings along which paths arrive from other corners, from a short scan of
    /// the quadrant `behind`. Only a path that starts in that quadrant needs the fan beyond the
    /// bound. On the steps of a slanting wall, that part is nearly all of the work.
    fn widest_heading(&mut self, behind: Quadrant) -> Result<Option<Point>> {
        let [face, away] = behind.axes();
        let end_of_face = along_sides(self.free, self.root, face);
        self.scanned.include(end_of_face);
        if wall_at(self.free, end_of_face).is_some() {
            return Ok(None);
        }
        self.open(behind)?;
        self.spread(ROWS_SAMPLED)?;
        let edges = self.scan.edges.iter().map(|edge| edge.offset);
        let first = behind.first(edges.chain(self.scan.cones.iter().flat_map(|cone| cone.rays())));
        let widest = Point::default() - first.unwrap_or(away);
        Ok((widest.length() < LONGEST_CUT).then_some(widest))
    }
}

impl ConeVisitor for FanScan<'_> {
    #[inline]
    fn row(&mut self, row: usize, cols: Range<usize>) -> Result<()> {
        for col in [cols.start, cols.end] {
            self.scanned.include(Point::new(2 * row as i32 + 1, 2 * col as i32));
        }
        Ok(())
    }

    #[inline]
    fn grazes(&mut self, point: Point) -> Result<()> {
        self.scanned.include(point);
        let edge = Edge::to(self.free, self.numbers, self.root, point);
        edge.map_or(Ok(()), |edge| memory::push(&mut self.scan.edges, edge))
    }

    #[inline]
    fn cone(&mut self, cone: Cone) -> Result<()> {
        self.scan.cones.push_back(cone);
        Ok(())
    }
}

/// Follows a grid line from a corner along `axis`, until a cell on either side of it changes.
fn along_sides(free: &BitGrid, root: Point, axis: Point) -> Point {
    if axis.x == 0 {
        let pair = |point: Point| free.word_at(point.moved(axis.y, -1).cell()) & 3;
        let (first, mut point) = (pair(root), root);
        while pair(point) == first {
            point.y += 2 * axis.y;
        }
        return point;
    }
    let Cell { row, col } = root.moved(0, axis.x).cell();
    let [above, below] = [row - 1, row].map(|row| match axis.x {
        1 => run_end(free, row, col..free.cols(), free.get(Cell::new(row, col))),
        _ => run_start(free, row, col),
    });
    Point::new(root.y, 2 * if axis.x == 1 { above.min(below) } else { above.max(below) } as i32)
}
