//! Lee's wave. A picture spreads it again.

use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::grid::Grid;

#[wasm_bindgen]
pub struct Lee(pub(crate) leewave::Lee);

#[wasm_bindgen]
impl Lee {
    #[wasm_bindgen(constructor)]
    pub fn new(
        grid: &Grid,
        from: &[u32],
        to: &[u32],
        moves: Option<String>,
        corners: &str,
    ) -> Result<Self> {
        let (from, to) = (grid.places().cells(from)?, grid.places().cells(to)?);
        let mut options = leewave::Options::new().corners(corners.parse()?);
        options.movement.moves = moves.map(|moves| moves.parse()).transpose()?;
        Ok(Self(leewave::Lee::new(&grid.inner, from, to, &options)?))
    }
}
