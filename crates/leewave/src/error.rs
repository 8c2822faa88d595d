//! Everything that the engine refuses.

use std::io;

use crate::cell::MAX_CELLS;
use crate::{Cell, Coordinates, Mention, Message, say};

/// A question that cannot be asked, or an answer that cannot be given exactly.
///
/// A missing path is not an error: see [`Outcome`](crate::Outcome).
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields mean")]
pub enum Error {
    /// No rows or no columns.
    #[error("a grid of {rows}x{cols} is empty; it needs at least one row and one column")]
    Empty { rows: usize, cols: usize },
    /// More than [`Grid::MAX_CELLS`](crate::Grid::MAX_CELLS).
    #[error("a grid of {rows}x{cols} is too large; the most is {MAX_CELLS} cells")]
    TooLarge { rows: usize, cols: usize },
    /// The data does not fill the stated rows and columns exactly.
    #[error("the size calls for {expected} values, but {found} were given")]
    WrongLength { expected: usize, found: usize },
    /// Text that is not a rectangle of `#` and `.`.
    #[error(
        "the text breaks off or has a stray character at cell {cell}; give equal rows of # and ."
    )]
    BadText { cell: Cell },
    /// A cell outside the grid.
    #[error(
        "cell {cell} is outside the {} grid; cells are {}row,col, counted from 0",
        size.join("x"),
        if size.len() == 3 { "layer," } else { "" }
    )]
    OutOfRange { cell: Coordinates, size: Coordinates },
    /// A cell cost that is zero, negative or NaN.
    #[error("cell {cell} costs {cost}; a cost must be above 0, or infinity for a wall")]
    BadCost { cell: Coordinates, cost: f64 },
    /// An option out of its range, or one that the question does not take. `option` is the name
    /// of the builder method or argument, such as `diagonal_cost`.
    #[error("{option} {problem}")]
    BadOption { option: &'static str, problem: Message },
    /// An empty list of starts, goals, sources or targets.
    #[error("no {what} was given; at least one is needed")]
    NoEnds { what: &'static str },
    /// More walls or fish than a random map has room for.
    #[error("{asked} {what} do not fit; the most is {most}")]
    TooMany { what: &'static str, asked: usize, most: usize },
    /// A cell or a move that costs other than 1, given to [`Lee`](crate::Lee).
    #[error(
        "Lee's wave counts steps, so it cannot weigh the costs of this map; leave them out, or ask for a path"
    )]
    HasCosts,
    /// A forage board with no 9 on it.
    #[error("the board has no shark; mark one cell with 9")]
    NoShark,
    /// A forage board with a second 9.
    #[error("the board has a shark at {first} and another at {second}; keep one 9")]
    TwoSharks { first: Cell, second: Cell },
    /// A total of whole costs that reaches 2⁵³, where `f64` stops counting exactly, or any other
    /// total past the range of `f64`.
    #[error("the total cost overflows (whole costs are exact below 2^53); scale the costs down")]
    Overflow,
    /// The system refused the memory.
    #[error("not enough memory: {bytes} more bytes were needed; use a smaller map or free some")]
    OutOfMemory { bytes: usize },
    /// A [`Field`](crate::Field) was used with another grid, or its grid has changed since.
    #[error(
        "the grid is not the one that this field was computed on, or has changed; repair the field"
    )]
    Stale,
    /// A progress callback or [`Options::interrupt`](crate::Options::interrupt) asked to stop.
    #[error("stopped on request")]
    Cancelled,
    /// An [`Index`](crate::Index) cannot be built, read or used here.
    #[error(transparent)]
    Index(#[from] IndexError),
}

/// The class of an error, in this crate and in those that build on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is malformed or ambiguous, or the settings do not go with it or with each other.
    Invalid,
    /// A cell is not on the grid.
    OutOfRange,
    /// A map has more cells than the limit allows.
    TooLarge,
    /// A field or an index is not of this grid as it is now.
    Stale,
    /// A total cannot be held exactly.
    Overflow,
    /// The system, or a limit, refused the memory.
    OutOfMemory,
    /// The caller asked to stop.
    Cancelled,
    /// The system could not open, read or write a file.
    Io(io::ErrorKind),
}

impl ErrorKind {
    /// The name that the bindings use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Invalid => "invalid",
            Self::OutOfRange => "range",
            Self::TooLarge => "size",
            Self::Stale => "stale",
            Self::Overflow => "overflow",
            Self::OutOfMemory => "memory",
            Self::Cancelled => "cancelled",
            Self::Io(_) => "io",
        }
    }
}

impl Error {
    /// Its class.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::OutOfRange { .. } => ErrorKind::OutOfRange,
            Self::TooLarge { .. } => ErrorKind::TooLarge,
            Self::Stale | Self::Index(IndexError::OtherMap | IndexError::HasCosts) => {
                ErrorKind::Stale
            }
            Self::Overflow => ErrorKind::Overflow,
            Self::OutOfMemory { .. } => ErrorKind::OutOfMemory,
            Self::Cancelled => ErrorKind::Cancelled,
            _ => ErrorKind::Invalid,
        }
    }

    /// What it displays, with the settings involved as data. The one at fault comes first.
    pub fn message(&self) -> Message {
        match self {
            Self::BadOption { option, problem } => say![Mention::new(option), " ", problem.clone()],
            Self::Index(IndexError::OtherRules { built, asked }) => other_rules(built, asked),
            _ => self.to_string().into(),
        }
    }

    pub(crate) fn bad_option(option: &'static str, problem: impl Into<Message>) -> Self {
        Self::BadOption { option, problem: problem.into() }
    }
}

fn other_rules(built: &Message, asked: &Message) -> Message {
    let made = say!["the index was made for other movement rules (", built.clone(), ")"];
    say![made, ", not for ", asked.clone(), "; ask with the same rules or build it again"]
}

/// Why an index cannot be built, read or used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields mean")]
pub enum IndexError {
    /// The index is for a map without cell costs.
    #[error(
        "the index was made for a map without cell costs, but this one has some; build it again"
    )]
    HasCosts,
    /// The bytes do not start as a stored index does.
    #[error("this is not a leewave index; build one from the map")]
    NotAnIndex,
    /// The stored form ends early.
    #[error("the index is cut off after {found} of {expected} bytes; build it again")]
    CutOff { expected: u64, found: u64 },
    /// The checksum or the contents are wrong.
    #[error("the index is damaged; build it again")]
    Damaged,
    /// A later release wrote it.
    #[error(
        "the index is of a newer format (version {found}; this release reads up to {newest}); \
         upgrade leewave or build the index again"
    )]
    Newer { found: u32, newest: u32 },
    /// The map is another one, or has been edited since.
    #[error("the index was made for another map, or the map has been edited; build it again")]
    OtherMap,
    /// The moves, corner rule, diagonal cost or size of the walker differ.
    #[error("{}", other_rules(built, asked))]
    OtherRules { built: Message, asked: Message },
}

/// For `ok_or_else` in loops, where `ok_or` would make and drop an error on every turn.
#[cold]
pub(crate) fn damaged() -> Error {
    IndexError::Damaged.into()
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;
