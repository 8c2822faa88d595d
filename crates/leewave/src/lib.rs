//! Exact shortest paths and distance fields on grids.
//!
//! State the question and the engine picks the method. One call answers one question:
//!
//! ```
//! use leewave::{Cell, Grid};
//!
//! let grid: Grid = "..#.\n\
//!                   ..#.\n\
//!                   ....".parse()?;
//! let path = grid.path(Cell::new(0, 0), Cell::new(0, 3))?.found().expect("a way round");
//! assert_eq!(path.steps(), 7);
//! # Ok::<(), leewave::Error>(())
//! ```
//!
//! For [`Options`], or for many questions in a row, use a [`Searcher`]. It keeps its scratch
//! memory, so a query costs only what it touches:
//!
//! ```
//! use leewave::{Cell, Grid, Moves, Options, Searcher};
//!
//! let grid = Grid::new(100, 100)?;
//! let options = Options::new().moves(Moves::Eight).diagonal_cost(1.5);
//! let mut searcher = Searcher::new();
//! let outcome = searcher.path(&grid, Cell::new(0, 0), Cell::new(4, 6), &options)?;
//! assert_eq!(outcome.found().map(|path| path.cost()), Some(8.0));
//! # Ok::<(), leewave::Error>(())
//! ```
//!
//! Unoptimised vector code is very slow, so let debug builds optimise this crate. In `Cargo.toml`:
//!
//! ```toml
//! [profile.dev.package.leewave]
//! opt-level = 3
//! ```
//!
//! | To get | Use |
//! |---|---|
//! | A path | [`Grid::path`], [`Searcher::path`] |
//! | Stops on the way, and one turn's share of a path | [`Options::via`], [`Path::until`] |
//! | Straight lines at any angle | [`Moves::Any`], [`Options::smooth`] |
//! | Line of sight, and a field of view | [`Grid::sees`], [`Grid::visible`] |
//! | One map for walkers that find its ground differently hard | [`Grid::with_kinds`] |
//! | Round fronts and straight ways over terrain, as an approximation | [`Moves::Continuous`] |
//! | Costs to or from every cell, flow and flee fields | [`Field`] |
//! | Hexagons, wrap, layers, spacing, heights, thin walls and portals | [`Grid`] |
//! | The moves themselves, for an algorithm of your own | [`Walker`] |
//! | Very many paths on one map | [`Batch`], [`Index`] |
//! | What is connected to what | [`Components`], [`Searcher::bottlenecks`] |
//! | Lee's wave, the growing shark, random maps | [`Lee`], [`forage`], [`generate`] |

mod any_angle;
mod batch;
mod cell;
mod error;
mod field;
pub mod forage;
pub mod generate;
mod grid;
mod index;
mod kernels;
mod lee;
mod message;
mod options;
mod path;
mod route;
mod rules;
mod searcher;
mod sight;
mod space;
mod tour;
mod util;

pub use batch::{Batch, Summary};
pub use cell::{Cell, Coordinates, Direction, Step};
pub use error::{Error, ErrorKind, IndexError};
pub use field::Field;
pub use grid::{Grid, Layers, Shape, Spacing};
pub use index::{Index, IndexBudget};
pub use kernels::Values;
pub use lee::Lee;
pub use message::{Mention, Message};
pub use options::{Kind, Movement, Number, Options, Query, Scope, Setting, Value};
pub use path::{Outcome, Path, Reason};
pub use route::Components;
pub use rules::{Corners, CostRule, Hex, Moves, SlopeCost, TurnRule, Wrap};
pub use searcher::{Avoiding, Searcher};
pub use sight::Sight;
pub use space::Walker;
pub use util::simd::simd_level;
// For the crates that build on this one.
#[doc(hidden)]
pub use util::{memory, random, sort::Sort};
