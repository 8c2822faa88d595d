//! Reads maps, boards and query lists for [`leewave`], and writes its results.
//!
//! A [`Reader`] tells the [`Format`] from the content and gives a [`Map`]:
//!
//! ```
//! use leewave_formats::Reader;
//!
//! let map = Reader::new().parse(b"S.#\n..E\n")?;
//! let (starts, goals) = map.ends(&[], &[])?;
//! let path = map.grid.path(starts, goals)?.found().expect("a way");
//! assert_eq!(path.steps(), 3);
//!
//! let map = Reader::new().wall("1").parse(b"0;1\n0;0\n")?;
//! assert_eq!(map.grid.free_count(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Nothing is printed: what a user should know comes back as a [`Note`]. Notes and errors name
//! the setting that helps by its flag in the `leewave` command, so `--max-cells` stands for
//! [`Reader::max_cells`].

mod board;
mod detect;
mod error;
mod format;
mod image;
mod legend;
mod map;
mod memory;
mod movingai;
mod npy;
mod output;
mod queries;
mod reader;
mod ros;
mod source;
mod text;
mod tiled;
mod walls;
pub mod write;

pub use error::{Error, ErrorKind};
pub use format::Format;
pub use map::{Map, Note};
pub use output::write_file;
pub use queries::{Queries, Query, Scenario};
pub use reader::Reader;
pub use ros::World;
