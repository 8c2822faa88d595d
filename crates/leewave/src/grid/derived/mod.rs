//! What searches work out from a grid on first use, and the grid keeps.

mod bit_tiles;
mod clearance;
mod fitted;
mod floor;
mod jump_diagonals;
mod jump_lines;
mod kept;
mod labels;
mod margins;
mod morphology;
mod priced;
mod texture;
pub(crate) mod visibility;

pub(crate) use bit_tiles::BitTiles;
pub(super) use clearance::squared_clearance;
pub(crate) use fitted::{FloorRef, Footprint};
pub(crate) use floor::Floor;
pub(crate) use jump_diagonals::{BAND, DiagonalTable, sides};
pub(crate) use jump_lines::{JumpLines, LONGEST_RUN};
pub(super) use kept::{Kept, Source};
pub(crate) use labels::{Labels, join};
pub(crate) use margins::Margins;
pub(crate) use morphology::dilated;
pub(crate) use priced::{Inflation, Priced, Pricing};
