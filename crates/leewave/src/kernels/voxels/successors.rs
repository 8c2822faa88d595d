//! Successor pruning in 3D, by a voxel's arrival heading and the walls around it.
//!
//! A move is pruned if the previous voxel has another route to its target: a shorter one, or an
//! equal one whose last move has a lower heading. Among the shortest paths to a voxel, the last
//! move with the lowest heading is never pruned, so every voxel is still reached at its true
//! distance. Headings are ordered from short moves to long ones, so paths go diagonally first.

use std::sync::OnceLock;

use super::bricks::{AROUND, wall_bit};
use crate::Corners;
use crate::cell::Step;
use crate::space::Volume;
use crate::util::bits::ones;
use crate::util::sort::Sort;

/// The arrival index of the start, which prunes nothing. Other arrivals are headings.
pub(super) const AT_START: usize = 26;

/// The most alternative routes checked for one move. Ignoring the rest only prunes less.
const WAYS: usize = 3;

/// Masks of headings: those whose own move is blocked, then those whose first, second and third
/// alternative route is blocked.
type Blocked = [u32; 1 + WAYS];

pub(super) struct Successors {
    /// What counts as blocked even without walls: moves and alternatives that do not exist.
    in_the_open: Blocked,
    by_wall: [Blocked; AROUND],
}

impl Successors {
    /// The tables for this volume's rules, indexed by arrival.
    pub fn of(volume: Volume) -> &'static [Self] {
        static TABLES: [OnceLock<Vec<Successors>>; 6] = [const { OnceLock::new() }; 6];
        let (steps, cuts) = (volume.stencil.all(), volume.corners != Corners::Never);
        TABLES[steps.len() / 10 * 2 + usize::from(cuts)]
            .get_or_init(|| (0..=AT_START).map(|came| Self::new(steps, cuts, came)).collect())
    }

    fn new(steps: &[Step], cuts: bool, came: usize) -> Self {
        let mut table = Self { in_the_open: [!0; _], by_wall: [[0; _]; _] };
        for (heading, step) in steps.iter().enumerate() {
            let own = needed_free([0; 3], offset(step), cuts);
            let mut others =
                steps.get(came).map_or(Vec::new(), |came| other_ways(steps, cuts, came, heading));
            others.iter_mut().for_each(|way| *way &= !own);
            others.order_by_key(|&way| (way.count_ones(), way));
            others.dedup();
            for (lane, way) in std::iter::once(own).chain(others).take(1 + WAYS).enumerate() {
                table.in_the_open[lane] &= !(1 << heading);
                ones(way).for_each(|wall| table.by_wall[wall][lane] |= 1 << heading);
            }
        }
        table
    }

    /// The headings to try among these `walls`.
    #[inline(always)]
    pub fn among(&self, walls: u64) -> u64 {
        let [own, others @ ..] = ones(walls).fold(self.in_the_open, |blocked, wall| {
            std::array::from_fn(|lane| blocked[lane] | self.by_wall[wall][lane])
        });
        others.into_iter().fold(!own, |needed, blocked| needed & blocked).into()
    }
}

fn offset(step: &Step) -> [isize; 3] {
    [step.layers, step.down, step.right]
}

/// The voxels that a move needs free.
fn needed_free(from: [isize; 3], to: [isize; 3], cuts: bool) -> u64 {
    let corner = |pick: usize| [0, 1, 2].map(|axis| [from, to][pick >> axis & 1][axis]);
    let picks = (0..8).filter(|&pick| !cuts || pick == 0 || pick == 7);
    picks.fold(0, |voxels, pick| voxels | 1 << wall_bit(corner(pick)))
}

/// For each route that beats `came` followed by `heading`, the extra voxels that it needs free.
fn other_ways(steps: &[Step], cuts: bool, came: &Step, heading: usize) -> Vec<u64> {
    let (before, after) = (offset(&came.reversed()), offset(&steps[heading]));
    if before == after {
        return vec![0];
    }
    let length = came.length + steps[heading].length;
    let way = |(last_heading, last): (usize, &Step)| {
        let middle = [0, 1, 2].map(|axis| after[axis] - offset(last)[axis]);
        let first = [0, 1, 2].map(|axis| middle[axis] - before[axis]);
        let first_length = match first {
            _ if middle.iter().any(|at| at.abs() > 1) => return None,
            [0, 0, 0] => 0.0,
            _ => steps.iter().find(|step| offset(step) == first)?.length,
        };
        let voxels = needed_free(before, middle, cuts) | needed_free(middle, after, cuts);
        ((first_length + last.length, last_heading) < (length, heading))
            .then(|| voxels & !needed_free(before, [0; 3], cuts))
    };
    steps.iter().enumerate().filter_map(way).collect()
}
