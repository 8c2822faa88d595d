//! Everything that the engine refuses.

use crate::Cell;
use crate::cell::MOST_CELLS;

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
    #[error("a grid of {rows}x{cols} is too large; the most is {MOST_CELLS} cells")]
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
    #[error("cell {cell} is outside the {rows}x{cols} grid; cells are row,col, counted from 0")]
    OutOfRange { cell: Cell, rows: usize, cols: usize },
    /// A cell cost that is zero, negative or NaN.
    #[error("cell {cell} costs {cost}; a cost must be above 0, or infinity for a wall")]
    BadCost { cell: Cell, cost: f64 },
    /// An option out of its range, or one that the question does not take. `option` is the name
    /// of the builder method or argument, such as `diagonal_cost`.
    #[error("{option} {problem}")]
    BadOption { option: &'static str, problem: String },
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

impl Error {
    pub(crate) fn bad_option(option: &'static str, problem: impl Into<String>) -> Self {
        Self::BadOption { option, problem: problem.into() }
    }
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
    #[error(
        "the index was made for other movement rules ({built}), not for {asked}; \
         ask with the same rules or build it again"
    )]
    OtherRules { built: String, asked: String },
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;
