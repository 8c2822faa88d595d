//! Draws leewave's grids, paths, fields and nets as terminal cells, pixels or SVG.
//!
//! Describe what to show as a [`Scene`], then ask for it in any form:
//!
//! ```
//! use leewave::{Cell, Grid};
//! use leewave_draw::{Scene, Terminal};
//!
//! let grid: Grid = ".#.\n\
//!                   ...".parse()?;
//! let path = grid.path(Cell::new(0, 0), Cell::new(0, 2))?.found().expect("a way round");
//! let scene = Scene::new(&grid).path(&path);
//!
//! let text = scene.text(&Terminal::new(80, 24).ascii(true))?;
//! assert_eq!(text.to_string(), "S ##E\n* * *\n");
//!
//! let mut png = Vec::new();
//! scene.write_png(&mut png)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Nothing here searches: pictures show what the engine computed. Their size is bounded, so a
//! huge map is scaled down, and the path and its ends stay visible at any scale. The crate
//! uses no files, clock or threads, so it runs in WebAssembly too.

mod caption;
mod crowd;
mod error;
mod hunt;
mod ink;
mod passages;
mod picture;
mod plan;
mod raster;
mod route;
mod scene;
mod terrain;
mod text;
mod wave;
mod wiring;
mod worksheet;

pub use error::Error;
pub use hunt::Hunt;
pub use picture::{Format, Omission};
pub use scene::Scene;
pub use text::{Colors, Glyph, Terminal, Text, View};
pub use worksheet::instructions;
