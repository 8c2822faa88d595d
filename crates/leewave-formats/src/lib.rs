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
//! Nothing is printed: what a user should know comes back as a [`Note`]. Notes and errors hold
//! the settings that help as data, and display them as flags of the `leewave` command, so
//! `--max-cells` stands for [`Reader::max_cells`]. Where a file can be understood in several ways, the error has
//! [`Advice`] for each:
//!
//! ```
//! # use leewave_formats::Reader;
//! let (reader, maze) = (Reader::new().wants_ends(true, true), b"%%%%\n%p %\n% q%\n%%%%\n");
//! let error = reader.parse(maze).unwrap_err();
//! assert_eq!(error.advice()[0].to_string(), "--wall '%' --from p --to q");
//! let map = reader.follow(&error.advice()[0]).parse(maze)?;
//! assert_eq!(map.grid.free_count(), 4);
//! # Ok::<(), leewave_formats::Error>(())
//! ```

mod advice;
mod affine;
mod board;
mod decode;
mod detect;
mod edges;
mod ends;
mod error;
mod esri;
mod format;
mod geotiff;
mod ground;
mod image;
mod json;
mod ldtk;
mod legend;
mod level;
mod lines;
mod load;
mod map;
mod mask;
mod metadata;
mod movingai;
mod nets;
mod no_data;
mod note;
mod npy;
mod number;
mod outline;
#[cfg(not(target_family = "wasm"))]
mod output;
mod paths;
mod pixels;
mod placement;
mod points;
mod projection;
mod queries;
mod raster;
mod reader;
mod readings;
mod records;
mod ros;
mod samples;
mod settings;
mod slopes;
mod source;
mod table;
mod terrain;
mod text;
mod tiff;
mod tiled;
mod voxels;
mod world;
pub mod write;

use leewave::memory;

pub use advice::{Advice, as_flag};
pub use edges::read_edges;
pub use error::Error;
pub use format::Format;
pub use leewave::ErrorKind;
pub use map::Map;
pub use nets::NetList;
pub use note::Note;
#[cfg(not(target_family = "wasm"))]
pub use output::{write_file, write_raster};
pub use points::Points;
pub use projection::Projection;
pub use queries::{Queries, Query, Scenario};
pub use raster::Raster;
pub use reader::Reader;
pub use world::{Frame, Unit, World};
