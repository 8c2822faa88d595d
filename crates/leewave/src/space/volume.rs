//! A witness type for spaces of voxels without costs, edges or spacing.

use std::ops::Deref;

use super::Space;

/// Moves between touching voxels. Each is legal in reverse, is decided by the walls alone, and
/// costs its length.
#[derive(Clone, Copy)]
pub(crate) struct Volume<'a>(&'a Space<'a>);

impl<'a> Volume<'a> {
    /// Destructures every field, so that adding one fails to compile until it is handled here.
    #[inline]
    pub fn plain(space: &'a Space<'a>) -> Option<Self> {
        let Space {
            stencil,
            costs,
            slope,
            edges,
            metric,
            floor: _,
            shape: _,
            corners: _,
            turn_cost: _,
            turn_rule: _,
            heading: _,
            whole: _,
            backward: _,
            interrupt: _,
            any_angle: _,
            continuous: _,
            potentials: _,
            is_flat: _,
        } = space;
        let is_plain = costs.is_none() && slope.is_none() && edges.is_none();
        (stencil.is_voxels() && is_plain && metric.side == 1.0 && metric.uneven.is_none())
            .then_some(Self(space))
    }

    /// The numbers of layers, of rows in each, and of columns.
    #[inline]
    pub fn size(self) -> [usize; 3] {
        let layers = self.shape.stack();
        [layers.count, layers.rows, self.shape.cols]
    }
}

impl<'a> Deref for Volume<'a> {
    type Target = Space<'a>;

    #[inline(always)]
    fn deref(&self) -> &Space<'a> {
        self.0
    }
}
