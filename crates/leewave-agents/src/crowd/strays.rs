//! Agents with no cell of their own: all but the first on one spawn, and those on whom a door shut.
//!
//! They are not on the board, so they neither queue nor push. They only step into empty cells.

use leewave::Cell;
use rustc_hash::FxHashSet;

use super::Group;
use super::board::Board;
use super::slope::Slope;

/// Each one's group and its place in that, in order.
#[derive(Default)]
pub(super) struct Strays(pub Vec<(usize, usize)>);

impl Strays {
    pub fn of_group(&self, group: usize) -> impl Iterator<Item = usize> {
        self.0.iter().filter(move |stray| stray.0 == group).map(|stray| stray.1)
    }

    /// Before the others move, each takes a lower cell if one is empty. Nobody may follow into the
    /// cell of one that is left. Returns those.
    pub fn lead(&self, board: &mut Board, groups: &mut [Group], slopes: &[Slope]) -> Self {
        let mut left = Vec::new();
        for &(group, member) in &self.0 {
            let (position, slope) = (&mut groups[group].1[member], &slopes[group]);
            let height = slope.height(*position);
            if !step(board, slope, position, |to| slope.height(to) < height) {
                left.push((group, member));
            }
        }
        left.iter().for_each(|&(group, member)| board.block(groups[group].1[member]));
        Self(left)
    }

    /// After the others have moved, each takes any empty cell, unless it now has its own to itself.
    /// Returns the number that stay.
    pub fn follow(&self, board: &mut Board, groups: &mut [Group], slopes: &[Slope]) -> usize {
        if self.0.is_empty() {
            return 0;
        }
        let (mut taken, mut stays) = (self.taken(groups), 0);
        for &(group, member) in &self.0 {
            let (position, slope) = (&mut groups[group].1[member], &slopes[group]);
            let is_alone = slope.grid.is_free(*position) && taken.insert(*position);
            stays += usize::from(is_alone || !step(board, slope, position, |_| true));
        }
        stays
    }

    /// The cells of all other agents.
    fn taken(&self, groups: &[Group]) -> FxHashSet<Cell> {
        let mut taken = FxHashSet::default();
        for (group, (_, positions)) in groups.iter().enumerate() {
            let is_other = |member: &usize| self.0.binary_search(&(group, *member)).is_err();
            taken.extend((0..positions.len()).filter(is_other).map(|member| positions[member]));
        }
        taken
    }
}

/// Moves to the best empty cell that suits, if there is one.
fn step(board: &mut Board, slope: &Slope, at: &mut Cell, suits: impl Fn(Cell) -> bool) -> bool {
    let moves = slope.walker.moves_out_of(*at).into_iter();
    let open = moves.filter(|&(to, _)| board.is_open(*at, to) && suits(to));
    let total = |&(to, cost): &(Cell, f64)| slope.height(to) + cost;
    let best = open.min_by(|one, other| total(one).total_cmp(&total(other)));
    best.inspect(|&(to, _)| board.arrive(std::mem::replace(at, to), to)).is_some()
}
