//! Makes a field from its sources or targets.

use super::spec::FieldSpec;
use super::{Derived, Field};
use crate::Grid;
use crate::error::Result;
use crate::grid::Overlay;
use crate::kernels::{Kernels, Seeds};
use crate::space::{Space, Walker};
use crate::util::is_whole;

/// What the field's tolerance and scale need to know about its starting values.
#[derive(Clone, Copy)]
pub(super) struct SeedStats {
    /// How far below 0 the lowest value lies, or 0.
    pub depth: f64,
    pub highest: f64,
    pub is_whole: bool,
}

impl SeedStats {
    pub fn of(values: impl Iterator<Item = f64>) -> Self {
        values.fold(Self { depth: 0.0, highest: f64::MIN, is_whole: true }, |stats, value| Self {
            depth: if -value > stats.depth { -value } else { stats.depth },
            highest: if value > stats.highest { value } else { stats.highest },
            is_whole: stats.is_whole && is_whole(value),
        })
    }

    /// The space that the field is searched in.
    #[inline]
    pub fn space<'a>(self, walker: &'a Walker, spec: &FieldSpec) -> Space<'a> {
        let mut space = walker.space();
        space.backward = spec.toward || spec.is_flee();
        space.whole &= self.is_whole;
        space
    }
}

impl Field {
    /// Computes a field from a spec without flee factors.
    pub(crate) fn compute(grid: &Grid, spec: FieldSpec, kernels: &mut Kernels) -> Result<Self> {
        let (options, mut overlay) = (&spec.options, None);
        let walker = Walker::new(
            Overlay::apply(&mut overlay, grid, &spec.options.query.avoid, &[&spec.ends])?,
            options,
        )?;
        let stats = SeedStats::of(spec.seeds.iter().map(|seed| seed.1));
        let space = stats.space(&walker, &spec);
        let (table, scale) = kernels.table(
            &space,
            Seeds::Valued(&spec.seeds),
            space.limit(options.query.max_cost),
        )?;
        drop(walker);
        let (version, derived) = (grid.version(), Derived::default());
        Ok(Self { spec, version, overlay, table, scale, stats, sinks: Vec::new(), derived })
    }
}
