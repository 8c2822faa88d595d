//! The named rules of movement and layout, and the one place where their names are spelled.

use std::fmt;
use std::ops::{BitAnd, BitOr, Not};
use std::str::FromStr;

use crate::Direction;
use crate::error::Error;

/// Which neighbours a walker can step to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moves {
    /// Up, down, left and right. On layers, they stay within one.
    #[default]
    Four,
    /// The diagonals too.
    Eight,
    /// Across the faces of a voxel, or the sides of a hexagon.
    Six,
    /// Across a voxel's faces and edges, at lengths 1 and √2.
    Eighteen,
    /// Across its corners too, at √3.
    TwentySix,
    /// The knight's eight leaps, each of length 1.
    Knight,
    /// Paths only: the shortest polyline between the centres of two cells, on a flat grid without
    /// costs. See [`Path::points`](crate::Path::points) and [`Grid::sees`](crate::Grid::sees).
    Any,
    /// A front that spreads in every direction at the speed 1 / cost, on a flat grid. Fields are
    /// round, and paths are polylines. Its costs are an approximation: never above those of
    /// [`Eight`](Self::Eight), and within 0.5% of the straight line from 100 open squares out.
    Continuous,
}

impl Moves {
    /// The moves of the flat square grid: four, or else eight.
    #[inline]
    pub(crate) fn directions(self) -> &'static [Direction] {
        debug_assert!(matches!(self, Self::Four | Self::Eight));
        &Direction::ALL[..if self == Self::Four { 4 } else { 8 }]
    }
}

/// When a diagonal move may cut the corner of a wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Corners {
    /// Both cells beside the move must be free. Between voxels, all in the box that it spans.
    #[default]
    Never,
    /// At least one of them must be free.
    One,
    /// Neither need be: the walker slips between two walls.
    Always,
}

impl Corners {
    /// Whether a diagonal is legal, given which of its side cells are free. `T` is `bool` for one
    /// move, or a bit mask for many.
    #[inline(always)]
    pub(crate) fn passes<T>(self, one: T, other: T) -> T
    where
        T: Copy + BitAnd<Output = T> + BitOr<Output = T> + Not<Output = T>,
    {
        match self {
            Self::Never => one & other,
            Self::One => one | other,
            Self::Always => one | !one,
        }
    }
}

/// Which cell's cost a move pays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CostRule {
    /// That of the cell that it enters.
    #[default]
    Enter,
    /// The mean of both cells', as in GIS tools and scikit-image's `MCP_Geometric`.
    Mean,
}

/// What a change of direction costs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TurnRule {
    /// The turn cost, whatever its angle.
    #[default]
    Each,
    /// The turn cost for each 90°: a U-turn costs twice that, and 45° half.
    Angle,
}

/// What a move's slope, its rise over its length, multiplies its cost by.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SlopeCost {
    /// Tobler's hiking function, scaled to 1 on the level: exp(3.5 × (|s + 0.05| − 0.05)). There is
    /// no move on a slope of over 100, up or down.
    Tobler,
    /// From 2 to 4,096 rows of a slope and its factor, with straight lines between them. There is no
    /// move on a slope beyond the rows.
    Table(Vec<(f64, f64)>),
}

/// How rows and columns stand for hexagons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Hex {
    /// Odd rows sit half a cell to the right.
    OddR,
    /// Even rows do.
    EvenR,
    /// Odd columns sit half a cell down.
    OddQ,
    /// Even columns do.
    EvenQ,
}

/// Which edges of a grid adjoin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wrap {
    /// The last row adjoins the first.
    Rows,
    /// The last column adjoins the first.
    Cols,
    /// Both do, as on a torus.
    Both,
}

/// Gives an enum its names, with `Display` and `FromStr` over them.
macro_rules! names {
    ($rule:ident, $option:literal: $($variant:ident $name:literal),+) => {
        impl $rule {
            /// Every name that `parse` takes.
            pub const NAMES: &[&str] = &[$($name),+];

            /// The name that the command and the bindings use.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),+
                }
            }
        }

        impl fmt::Display for $rule {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(self.name())
            }
        }

        impl FromStr for $rule {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                match text {
                    $($name => Ok(Self::$variant),)+
                    _ => Err(unknown($option, Self::NAMES, text)),
                }
            }
        }
    };
}

fn unknown(option: &'static str, names: &[&str], text: &str) -> Error {
    let (last, others) = (names[names.len() - 1], names[..names.len() - 1].join(", "));
    Error::bad_option(option, format!("must be {others} or {last}, not {text:?}"))
}

names!(Moves, "moves": Four "4", Eight "8", Six "6", Eighteen "18", TwentySix "26",
    Knight "knight", Any "any", Continuous "continuous");
names!(Corners, "corners": Never "never", One "one", Always "always");
names!(CostRule, "cost_rule": Enter "enter", Mean "mean");
names!(TurnRule, "turn_rule": Each "each", Angle "angle");
names!(Hex, "hex": OddR "odd-r", EvenR "even-r", OddQ "odd-q", EvenQ "even-q");
names!(Wrap, "wrap": Rows "rows", Cols "cols", Both "both");
names!(Direction, "heading": Up "up", Down "down", Left "left", Right "right", UpLeft "up-left",
    DownRight "down-right", UpRight "up-right", DownLeft "down-left");
