//! 8-way paths on plain maps: jump point search with block scans and no intermediate points
//! (Harabor and Grastien, "Improving Jump Point Search", 2014).
//!
//! 1. From each node, scan straight and diagonally in the directions that a shortest path could
//!    take next, if it makes its diagonal moves first.
//! 2. Queue a cell only where a scan meets the goal, or a corner that a path may bend around.
//! 3. Go on as in A*.
//!
//! ```text
//! . . . . . .      A scan from S passes the open cells in one load of bits,
//! S - - - J .      and stops at J, just past the wall, where a path may turn down.
//! # # # # . .
//! ```
//!
//! Why it is quick:
//!
//! 1. A straight scan is one load from the [`JumpLines`].
//! 2. A diagonal scan makes only the straight scans that will find something, once the map's
//!    [`DiagonalTable`] is built.
//! 3. Lengths are whole [`Weights`], so they are exact and never drift.
//! 4. The queue is a ring of buckets. It orders nodes only roughly; one that is reached again more
//!    cheaply is expanded again, which keeps the result exact.
//!
//! Keeping only the first of two equal paths to a node is safe: a move is pruned only for a lighter
//! path, or for an equal one that ends in a straight move instead of a diagonal.

mod successors;

use successors::{AT_START, Successors, successors};

use crate::error::Result;
use crate::grid::derived::{BAND, DiagonalTable, JumpLines, LONGEST_RUN, sides};
use crate::path::heading;
use crate::space::{Flat, PathBuilder, Weights};
use crate::util::bits::ones;
use crate::util::buckets::Buckets;
use crate::util::cell_map::CellMap;
use crate::util::watch::Watch;
use crate::{Cell, Direction};

/// The weight of a straight move spans between this many buckets and twice as many.
const BUCKETS_PER_STEP: u64 = 2;

/// Rough nanoseconds for a node, and for each step of a diagonal scan without the table.
const NODE_WORK: usize = 40;
const STEP_WORK: usize = 8;

#[derive(Clone, Copy)]
struct Node {
    weight: u64,
    /// The node from which some diagonal moves and then some straight ones lead here.
    parent: u32,
    /// The directions still to scan.
    to_scan: u8,
}

#[derive(Default)]
pub(super) struct Jumps {
    nodes: CellMap<Node>,
    queue: Buckets,
    /// The last weights, cached with the diagonal and the cell count that they were computed for.
    weights: (Weights, Option<(f64, usize)>),
}

impl Jumps {
    pub const NAME: &str = "jump points";

    /// Leaves a shortest path that costs at most `limit` in `builder`, if there is one.
    pub fn search(
        &mut self,
        space: Flat,
        [start, goal]: [Cell; 2],
        limit: f64,
        watch: &mut Watch,
        builder: &mut PathBuilder,
    ) -> Result<bool> {
        debug_assert!(space.costs.is_none() && space.has_diagonals());
        let terms = (space.metric.diagonal, space.shape.cell_count());
        if self.weights.1 != Some(terms) {
            self.weights = (Weights::with_diagonals(space.metric, terms.1), Some(terms));
        }
        let weights = self.weights.0;
        self.nodes.reset(space.bits())?;
        // A jump raises a key by at most twice its length.
        self.queue.reset(2 * (LONGEST_RUN + 2 * BAND) * 2 * BUCKETS_PER_STEP as usize)?;
        let lines = space.floor.jump_lines(space.corners)?;
        let mut search = Search {
            lines,
            table: lines.diagonal_table(space.bits()),
            successors: successors(space.corners),
            nodes: &mut self.nodes,
            queue: &mut self.queue,
            weights,
            goal,
            goal_positions: lines.runs.map(|plane| plane.position(goal)),
            least: weights.between(start, goal),
            bucket_shift: (weights.straight / BUCKETS_PER_STEP).ilog2(),
            // The limit in weights, rounded up: no move weighs over `straight + 2` times its cost.
            bound: ((limit / space.metric.side * (weights.straight + 2) as f64) as u64)
                .saturating_add(2),
            parent: 0,
            steps: 0,
        };
        search.run(start, watch)?;
        if search.steps > 0 {
            lines.count_steps(search.steps);
        }
        let Some(end) = self.nodes.find(goal) else { return Ok(false) };
        let [straight, diagonal] = self.trace(end, builder)?.map(|moves| moves as f64);
        Ok(space.metric.sum(straight, diagonal) <= limit)
    }

    /// Writes the path into `builder`, and returns its numbers of straight and diagonal moves.
    fn trace(&self, mut node: usize, builder: &mut PathBuilder) -> Result<[usize; 2]> {
        let (entries, mut moves) = (&self.nodes.entries, [0; 2]);
        builder.begin(entries[node].cell());
        while node != 0 {
            let cell = entries[node].cell();
            node = entries[node].value.parent as usize;
            let parent = entries[node].cell();
            let ((rows, cols), way) = (parent.apart(cell), heading(parent, cell));
            moves = [moves[0] + rows.abs_diff(cols), moves[1] + rows.min(cols)];
            builder.push(parent.moved(way, rows.min(cols)))?;
            builder.push(parent)?;
        }
        builder.reverse();
        Ok(moves)
    }
}

struct Search<'a> {
    lines: &'a JumpLines,
    table: Option<&'a DiagonalTable>,
    successors: &'a Successors,
    nodes: &'a mut CellMap<Node>,
    queue: &'a mut Buckets,
    weights: Weights,
    goal: Cell,
    goal_positions: [usize; 4],
    /// The key of the start, which is in bucket 0.
    least: u64,
    bucket_shift: u32,
    /// Keys at or above this are pruned.
    bound: u64,
    parent: u32,
    /// The diagonal steps taken without the table, which count toward building it.
    steps: usize,
}

impl Search<'_> {
    fn run(&mut self, start: Cell, watch: &mut Watch) -> Result<()> {
        self.reach(start, 0, self.next_moves(start, AT_START))?;
        while let Some((bucket, slot)) = self.queue.pop() {
            if self.least + ((bucket as u64) << self.bucket_shift) >= self.bound {
                break;
            }
            let entry = &mut self.nodes.entries[slot as usize];
            let (cell, weight, steps) = (entry.cell(), entry.value.weight, self.steps);
            let to_scan = u64::from(std::mem::take(&mut entry.value.to_scan));
            self.parent = slot;
            for way in ones(to_scan & 15) {
                self.run_straight(cell, weight, way)?;
            }
            for way in ones(to_scan & !15) {
                self.run_diagonally(cell, weight, Direction::ALL[way])?;
            }
            watch.spend(NODE_WORK + STEP_WORK * (self.steps - steps))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn next_moves(&self, cell: Cell, arrival: usize) -> u8 {
        self.successors[arrival][self.lines.neighbourhood(self.lines.free.position(cell))]
    }

    #[inline(always)]
    fn run_straight(&mut self, cell: Cell, weight: u64, way: usize) -> Result<()> {
        let position = self.lines.runs[way].position(cell);
        let to_goal = self.goal_positions[way].wrapping_sub(position);
        let run = self.lines.run(position).min(to_goal);
        let end = cell.moved(Direction::ALL[way].offset(), run);
        if !self.lines.get(self.lines.free.position(end)) {
            return Ok(());
        }
        let weight = weight + run as u64 * self.weights.straight;
        if run == LONGEST_RUN && run != to_goal && self.lines.get(position + run) {
            return self.pause(end, weight, way);
        }
        self.reach(end, weight, self.next_moves(end, way))
    }

    /// Queues the rest of a long run. The table skips runs that find nothing, so this node must not
    /// compete with others for its cell, or the path could depend on whether the table exists.
    #[cold]
    fn pause(&mut self, cell: Cell, weight: u64, way: usize) -> Result<()> {
        let node = Node { weight, parent: self.parent, to_scan: 1 << way };
        let slot = self.nodes.insert_unlisted(cell, node)?;
        self.enqueue(weight + self.weights.between(cell, self.goal), slot)
    }

    #[inline(always)]
    fn run_diagonally(&mut self, cell: Cell, weight: u64, way: Direction) -> Result<()> {
        let (first, offset) = (cell.step(way), way.offset());
        let mut scan = match self.table {
            Some(table) => table.read(first, way),
            None => {
                let scan = self.lines.step_along(first, way);
                self.steps += scan.last + 1;
                scan
            }
        };
        // The table does not know the goal, whose row or column the scan may cross.
        let ahead = |to: usize, from: usize, by: isize| {
            to.wrapping_sub(from).wrapping_mul(by as usize) as isize
        };
        let (rows, cols) =
            (ahead(self.goal.row, first.row, offset.0), ahead(self.goal.col, first.col, offset.1));
        let crossing = rows.min(cols) as usize;
        if crossing <= scan.last {
            scan.hits[usize::from(rows < cols)] |= 1 << crossing;
            scan.last = if rows == cols { crossing } else { scan.last };
        }
        let (diagonal, [vertical, horizontal]) = (self.weights.diagonal, sides(way));
        let at = |bit: usize| (first.moved(offset, bit), weight + (bit as u64 + 1) * diagonal);
        let scanned = !0 >> (BAND - 1 - scan.last);
        let mut hits =
            u128::from(scan.hits[0] & scanned) | u128::from(scan.hits[1] & scanned) << 64;
        while hits != 0 {
            let bit = hits.trailing_zeros() as usize;
            hits &= hits - 1;
            let (cell, weight) = at(bit % 64);
            self.run_straight(cell, weight, if bit < 64 { vertical } else { horizontal })?;
        }
        let (last, weight) = at(scan.last);
        let next = self.next_moves(last, way as usize) & !(1 << vertical | 1 << horizontal);
        if next != 0 { self.reach(last, weight, next) } else { Ok(()) }
    }

    /// Records a way to `cell`, from where it is worth scanning in the directions `to_scan`.
    #[inline(always)]
    fn reach(&mut self, cell: Cell, weight: u64, to_scan: u8) -> Result<()> {
        let key = weight + self.weights.between(cell, self.goal);
        debug_assert!(key >= self.least);
        if key >= self.bound {
            return Ok(());
        } else if key == weight {
            self.bound = key;
        }
        let fresh = Node { weight, parent: self.parent, to_scan };
        let slot = match self.nodes.find(cell) {
            None => self.nodes.insert(cell, fresh)?,
            Some(slot) if weight < self.nodes.entries[slot].value.weight => {
                self.nodes.entries[slot].value = fresh;
                slot
            }
            Some(_) => return Ok(()),
        };
        self.enqueue(key, slot)
    }

    #[inline(always)]
    fn enqueue(&mut self, key: u64, slot: usize) -> Result<()> {
        self.queue.push(((key - self.least) >> self.bucket_shift) as usize, slot as u32)
    }
}
