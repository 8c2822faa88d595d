//! Seeded random maps. A seed gives the same map on every platform and in every release.
//!
//! ```
//! use leewave::{Cell, generate};
//!
//! let grid = generate::field(10, 20, 50, &[Cell::new(9, 0), Cell::new(0, 19)], 7)?;
//! assert_eq!(grid.free_count(), 150);
//! # Ok::<(), leewave::Error>(())
//! ```
//!
//! Each generator fails with [`Error::Empty`](crate::Error::Empty),
//! [`Error::TooLarge`](crate::Error::TooLarge) or
//! [`Error::OutOfMemory`](crate::Error::OutOfMemory) when
//! the size does not do.

mod fields;
mod mazes;
mod random;
mod solvable;

pub use fields::{board, field};
pub use mazes::{Maze, maze};
pub use solvable::{Neighbours, Solvable};
