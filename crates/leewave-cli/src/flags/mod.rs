//! Flags that several commands share, and the checked settings that they resolve to.

mod end;
mod given;
mod ground;
pub mod options;
mod pictures;
pub mod place;
pub mod queries;
mod reading;
mod shape;
pub mod values;

pub use end::{End, Needs};
pub use given::Names;
pub use ground::{Lengths, in_steps};
pub use options::{BatchFlags, FieldFlags, MovementFlags, PathFlags};
pub use pictures::{Framing, Sizing};
pub use reading::{CellLimit, Loaded, Reading, Source};

use std::hash::{BuildHasher, RandomState};

pub const MAP_HELP: &str = "Text, CSV, JSON, an image, .npy, a raster, or a MovingAI, ROS, Tiled or LDtk map; - reads stdin";

/// The given seed, or a fresh one that is short enough to type again.
pub fn seed_or_random(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000)
}
