//! The steps that a walker tries from every cell.

use std::f64::consts::SQRT_2;

use crate::cell::Step;
use crate::{Direction, Hex};

/// A *heading* is a step's index. Except among leaps, the opposite of heading `h` is `h ^ 1`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stencil<'a> {
    /// In the order of [`Direction::ALL`].
    Four,
    Eight,
    Hex(Hex),
    /// The first 6, 18 or 26 of `VOXELS`.
    Voxels(usize),
    Leaps(&'a [Step]),
}

const SQRT_3: f64 = 1.732_050_807_568_877_2;

/// Each of these offsets, followed by its opposite.
const fn mirrored<const HALF: usize, const ALL: usize>(half: [[isize; 3]; HALF]) -> [Step; ALL] {
    let mut steps = [Step { layers: 0, down: 0, right: 0, length: 1.0 }; ALL];
    let mut at = 0;
    while at < ALL {
        let ([layers, down, right], sign) = (half[at / 2], 1 - 2 * (at % 2) as isize);
        (steps[at].layers, steps[at].down, steps[at].right) =
            (sign * layers, sign * down, sign * right);
        at += 1;
    }
    steps
}

/// Gives each step its Euclidean length.
const fn euclidean<const ALL: usize>(mut steps: [Step; ALL]) -> [Step; ALL] {
    let mut at = 0;
    while at < ALL {
        let axes = steps[at].layers.abs() + steps[at].down.abs() + steps[at].right.abs();
        steps[at].length = [1.0, SQRT_2, SQRT_3][axes as usize - 1];
        at += 1;
    }
    steps
}

static SQUARES: [Step; 8] = euclidean(mirrored([[0, -1, 0], [0, 0, -1], [0, -1, -1], [0, -1, 1]]));

#[rustfmt::skip]
static VOXELS: [Step; 26] = euclidean(mirrored([
    [0, -1, 0], [0, 0, -1], [-1, 0, 0],
    [0, -1, -1], [0, -1, 1], [-1, -1, 0], [-1, 1, 0], [-1, 0, -1], [-1, 0, 1],
    [-1, -1, -1], [-1, -1, 1], [-1, 1, -1], [-1, 1, 1],
]));

static KNIGHT: [Step; 8] = mirrored([[0, -2, -1], [0, -2, 1], [0, -1, -2], [0, -1, 2]]);

/// Left, right, up-left, down-right, up-right and down-left among staggered rows: for an unshifted
/// cell, then for a shifted one. Staggered columns swap the axes.
const HEX_OFFSETS: [[[isize; 2]; 6]; 2] = [
    [[0, -1], [0, 1], [-1, -1], [1, 0], [-1, 0], [1, -1]],
    [[0, -1], [0, 1], [-1, 0], [1, 1], [-1, 1], [1, 0]],
];

/// By whether columns are staggered, then by whether the cell is shifted.
static HEXAGONS: [[[Step; 6]; 2]; 2] = {
    let mut steps = [[[Step { layers: 0, down: 0, right: 0, length: 1.0 }; 6]; 2]; 2];
    let mut at = 0;
    while at < 24 {
        let (swapped, offset) = (at / 12, HEX_OFFSETS[at / 6 % 2][at % 6]);
        let step = &mut steps[swapped][at / 6 % 2][at % 6];
        (step.down, step.right) = (offset[swapped], offset[1 - swapped]);
        at += 1;
    }
    steps
};

impl<'a> Stencil<'a> {
    pub const KNIGHT: Self = Self::Leaps(&KNIGHT);

    /// The steps from a cell. On hexagons they depend on whether its row or column is `shifted`.
    #[inline(always)]
    pub fn steps(self, shifted: bool) -> &'a [Step] {
        match self {
            Self::Four => &SQUARES[..4],
            Self::Eight => &SQUARES,
            Self::Hex(hex) => {
                &HEXAGONS[usize::from(matches!(hex, Hex::OddQ | Hex::EvenQ))][usize::from(shifted)]
            }
            Self::Voxels(count) => &VOXELS[..count],
            Self::Leaps(steps) => steps,
        }
    }

    /// The steps, for callers that need only their number and lengths.
    #[inline(always)]
    pub fn all(self) -> &'a [Step] {
        self.steps(false)
    }

    /// Whether some moves within a layer pass between two cells, and are longer.
    #[inline]
    pub fn has_diagonals(self) -> bool {
        matches!(self, Self::Eight | Self::Voxels(7..))
    }

    /// Whether some steps within a layer change both the row and the column.
    #[inline]
    pub fn changes_row_and_col(self) -> bool {
        self.has_diagonals() || matches!(self, Self::Hex(_))
    }

    #[inline]
    pub fn is_leaps(self) -> bool {
        matches!(self, Self::Leaps(_))
    }

    #[inline]
    pub fn is_voxels(self) -> bool {
        matches!(self, Self::Voxels(_))
    }

    pub fn has_directions(self) -> bool {
        self.all().iter().all(|step| step.direction().is_some())
    }

    pub fn faces(self, heading: usize, direction: Direction) -> bool {
        self.all().get(heading).is_some_and(|step| step.direction() == Some(direction))
    }
}
