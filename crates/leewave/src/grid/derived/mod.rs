//! Data that searches derive from a grid on first use, and that the grid caches.

mod bit_tiles;
mod block_counts;
mod cache;
mod clearance;
mod floor;
mod footprint;
mod jump_diagonals;
mod jump_lines;
mod labels;
mod margins;
mod morphology;
mod priced;
pub(crate) mod visibility;

pub(crate) use bit_tiles::BitTiles;
pub(crate) use cache::Derivation;
pub(super) use cache::{Cache, Source};
pub(super) use clearance::squared_clearance;
pub(crate) use floor::Floor;
pub(crate) use footprint::Footprint;
pub(crate) use jump_diagonals::{BAND, DiagonalTable, sides};
pub(crate) use jump_lines::{JumpLines, LONGEST_RUN};
pub(crate) use labels::{Labels, join};
pub(crate) use margins::Margins;
pub(crate) use priced::{Inflation, Priced, Pricing};
