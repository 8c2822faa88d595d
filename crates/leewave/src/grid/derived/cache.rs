//! A cache for data that depends on the walker as well as the map. Entries are patched lazily, on
//! the next lookup, so an edit costs nothing here and many neighbouring edits share one patch.

use std::collections::BTreeMap;
use std::sync::{Arc, PoisonError, RwLock};

use crate::Cell;
use crate::cell::Bounds;
use crate::error::Result;
use crate::grid::costs::Costs;
use crate::grid::history::{History, Version};
use crate::grid::{Ground, Shape};
use crate::util::bits::BitGrid;

/// When the cache is full, the oldest entry is evicted.
const CAPACITY: usize = 8;

/// Edits in one square of this side share a patch.
const PATCH_SIDE: usize = 128;

/// Patch only if that reads at most 1/N of the map, or `FEW_CELLS`. Otherwise rebuild.
const PATCHED_BELOW: usize = 4;
const FEW_CELLS: usize = 1024;

/// The parts of a grid that cached values are derived from.
pub(crate) struct Source<'g> {
    pub shape: &'g Shape,
    pub free: &'g BitGrid,
    pub costs: Option<&'g Costs>,
    pub uneven: Option<&'g Ground>,
}

impl<'g> Source<'g> {
    /// The sizes of uneven cells, for a window that begins at `row`.
    pub fn uneven_from(&self, row: usize) -> Option<(&'g Ground, usize)> {
        self.uneven.map(|ground| (ground, row))
    }
}

/// A cache key that can compute its value. Each cell of the value depends only on nearby cells.
pub(crate) trait Derivation: Copy + PartialEq {
    type Value: Clone;

    fn make(self, source: &Source) -> Result<Self::Value>;

    /// How far an edit can change the value, as `[up and left, down and right]`.
    fn reach_of_edits(self) -> [usize; 2];

    /// Recomputes `area` on a flat grid. `context` is the larger area that it depends on.
    fn patch(
        self,
        value: &mut Self::Value,
        source: &Source,
        area: Bounds,
        context: Bounds,
    ) -> Result<()>;
}

type Entry<R> = (R, Version, Arc<<R as Derivation>::Value>);

pub(crate) struct Cache<R: Derivation>(RwLock<Vec<Entry<R>>>);

impl<R: Derivation> Default for Cache<R> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

/// A clone shares the values until either side patches one.
impl<R: Derivation> Clone for Cache<R> {
    fn clone(&self) -> Self {
        Self(RwLock::new(self.0.read().unwrap_or_else(PoisonError::into_inner).clone()))
    }
}

impl<R: Derivation> Cache<R> {
    pub(in crate::grid) fn get(
        &self,
        key: R,
        source: &Source,
        history: &History,
    ) -> Result<Arc<R::Value>> {
        let current = |entries: &[Entry<R>]| {
            let entry = entries.iter().find(|entry| (entry.0, entry.1) == (key, history.now()));
            entry.map(|entry| Arc::clone(&entry.2))
        };
        if let Some(value) = current(&self.0.read().unwrap_or_else(PoisonError::into_inner)) {
            return Ok(value);
        }
        let mut entries = self.0.write().unwrap_or_else(PoisonError::into_inner);
        if let Some(value) = current(&entries) {
            return Ok(value);
        }
        let stale = entries.extract_if(.., |entry| entry.0 == key).next();
        let patched = stale.and_then(|(_, version, mut value)| {
            for [area, context] in patches(key, source.shape, history.edits_since(version)?)? {
                key.patch(Arc::make_mut(&mut value), source, area, context).ok()?;
            }
            Some(value)
        });
        let value = patched.map_or_else(|| key.make(source).map(Arc::new), Ok)?;
        if entries.len() == CAPACITY {
            entries.remove(0);
        }
        entries.push((key, history.now(), Arc::clone(&value)));
        Ok(value)
    }
}

/// The `[area, context]` pairs to patch, or `None` if rebuilding is cheaper.
fn patches(
    key: impl Derivation,
    shape: &Shape,
    edits: impl Iterator<Item = Cell>,
) -> Option<Vec<[Bounds; 2]>> {
    let mut squares = BTreeMap::new();
    for cell in edits {
        let edited = Bounds::around(&[cell]);
        let square =
            squares.entry((cell.row / PATCH_SIDE, cell.col / PATCH_SIDE)).or_insert(edited);
        *square = square.join(edited);
    }
    let [before, after] = key.reach_of_edits();
    let patch = |edited: Bounds| {
        let area = edited.grown([before, after], shape.size());
        [area, area.grown([after, before], shape.size())]
    };
    let patches: Vec<_> = squares.into_values().map(patch).collect();
    let sizes = patches.iter().map(|[_, context]| context.size());
    let read = sizes.fold(0_usize, |read, (rows, cols)| read.saturating_add(rows * cols));
    let is_worth_it = read <= (shape.cell_count() / PATCHED_BELOW).max(FEW_CELLS);
    (shape.is_flat() && is_worth_it).then_some(patches)
}
