//! The geometry of shortest paths: the cones that they run in and the corners that they bend at.
//!
//! Without walls, a shortest path mixes two neighbouring moves in any order. Such a pair is a cone.
//! Only a corner cell stops the two from being swapped, and only in some cones. Cones that have the
//! same corners form a family. A path in another family's cone can avoid such a corner, so the
//! corner graph (after the subgoal graphs of Uras, Koenig and Hernández, 2013) needs no edge there.

use crate::error::Result;
use crate::path::heading;
use crate::util::bits::BitGrid;
use crate::{Cell, Corners, Direction, Movement, Moves};

/// A set of moves, one bit for each [`Direction`].
pub(super) type MoveSet = u8;

/// `along` is the direction in which a scan line runs; `across` leads from line to line.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cone {
    pub along: Direction,
    pub across: Direction,
}

impl Cone {
    /// The cones of eight moves. Four moves need only the first four.
    pub const ALL: [Self; 8] = {
        use Direction::{Down, Left, Right, Up};
        const fn cone(along: Direction, across: Direction) -> Cone {
            Cone { along, across }
        }
        [
            cone(Left, Up),
            cone(Right, Up),
            cone(Left, Down),
            cone(Right, Down),
            cone(Up, Left),
            cone(Up, Right),
            cone(Down, Left),
            cone(Down, Right),
        ]
    };

    pub fn all(moves: Moves) -> &'static [Self] {
        &Self::ALL[..moves.directions().len()]
    }

    pub fn is_vertical(self) -> bool {
        self.along.offset().1 == 0
    }

    /// The cone's other move, which leads to the start of the next line.
    pub fn outward(self, moves: Moves) -> Direction {
        let (along, across) = (self.along.offset(), self.across.offset());
        match moves {
            Moves::Four => self.across,
            _ => direction((along.0 + across.0, along.1 + across.1)),
        }
    }

    /// The index of its corners in [`families`].
    pub fn family(self, rules: &Movement) -> usize {
        let (down, right) = self.outward(Moves::Eight).offset();
        usize::from(down == right) + 2 * usize::from(cuts_corners(rules) && self.is_vertical())
    }
}

fn cuts_corners(rules: &Movement) -> bool {
    rules.flat_moves() == Moves::Eight && rules.corners != Corners::Never
}

/// The direction of a unit offset. No offset at all gives an arbitrary one.
#[inline]
pub(super) fn direction((down, right): (isize, isize)) -> Direction {
    use Direction::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
    [UpLeft, Up, UpRight, Left, Up, Right, DownLeft, Down, DownRight]
        [(3 * down + right + 4) as usize]
}

/// An obstacle-free shortest path between two cells, as two runs. Either may be empty.
#[inline]
pub(super) fn runs_between(from: Cell, to: Cell, moves: Moves) -> [(Direction, usize); 2] {
    let ((rows, cols), (down, right)) = (from.apart(to), heading(from, to));
    if moves == Moves::Four {
        return [(direction((down, 0)), rows), (direction((0, right)), cols)];
    }
    let straight = if rows > cols { (down, 0) } else { (0, right) };
    [(direction((down, right)), rows.min(cols)), (direction(straight), rows.abs_diff(cols))]
}

/// The set of moves that [`runs_between`] uses.
pub(super) fn moves_between(from: Cell, to: Cell, moves: Moves) -> MoveSet {
    let bit = |(way, len): (Direction, usize)| u8::from(len > 0) << way as u8;
    runs_between(from, to, moves).into_iter().map(bit).sum()
}

/// The corner cells of each family of cones.
pub(super) fn families(floor: &BitGrid, rules: &Movement) -> Result<Vec<BitGrid>> {
    let cones = |family| Cone::ALL.into_iter().find(|cone| cone.family(rules) == family);
    (0..).map_while(cones).map(|cone| corners(floor, rules, cone)).collect()
}

/// The cells where a wall keeps the moves of a cone, or of its opposite, from being swapped.
fn corners(floor: &BitGrid, rules: &Movement, cone: Cone) -> Result<BitGrid> {
    let slips = if rules.corners == Corners::Always { !0 } else { 0 };
    let (along, across) = (cone.along.offset(), cone.across.offset());
    BitGrid::from_words(floor.rows(), floor.cols(), |first| {
        let free =
            |ahead: isize, aside: isize| {
                floor.word_at(first.moved(
                    (ahead * along.0 + aside * across.0, ahead * along.1 + aside * across.1),
                    1,
                ))
            };
        let toward = |way: isize| match cuts_corners(rules) {
            true => free(way, way) & !free(0, way) & (free(way, 0) | slips),
            false => free(-way, 0) & free(0, way) & !free(-way, way),
        };
        free(0, 0) & (toward(1) | toward(-1))
    })
}

/// For each neighbour of a cell, the neighbours that it reaches more cheaply than through the cell.
/// No shortest path enters from one such neighbour and leaves to the other.
#[derive(Clone, Copy)]
pub(super) struct Clashes([MoveSet; 8]);

impl Clashes {
    pub fn at(floor: &BitGrid, cell: Cell, rules: &Movement) -> Self {
        let clash = |one: Direction, other: Direction| {
            let (from, to) = (cell.step(one), cell.step(other));
            if rules.flat_moves() == Moves::Four
                || one == other
                || !floor.get(from)
                || !floor.get(to)
            {
                return one == other;
            }
            let way = direction(heading(from, to));
            match from.apart(to) {
                (0 | 1, 0 | 1) => floor.allows(from, way, rules.corners),
                (0, 2) | (2, 0) => one.is_diagonal() && floor.get(from.step(way)),
                _ => false,
            }
        };
        let with = |one| Direction::ALL.map(|other| u8::from(clash(one, other)) << other as u8);
        Self(Direction::ALL.map(|one| with(one).iter().sum()))
    }

    /// The moves that clash with any of these.
    #[inline]
    pub fn with(&self, moves: MoveSet) -> MoveSet {
        let of = |way: usize| self.0[way] & (moves >> way & 1).wrapping_neg();
        (0..8).fold(0, |clashing, way| clashing | of(way))
    }
}
