//! A cache for data that depends on the walker as well as the map. Entries are patched lazily, on
//! the next lookup, so an edit costs nothing here and many neighbouring edits share one patch.

use std::sync::{Arc, PoisonError, RwLock};

use crate::Cell;
use crate::error::Result;
use crate::grid::costs::Costs;
use crate::grid::history::{History, Version};
use crate::grid::{Reach, Shape, Window};
use crate::util::bits::BitGrid;
use crate::util::memory;
use crate::util::sort::Sort;
use crate::util::watch::{Interrupt, Watch};

/// How many derivations of one type a grid keeps.
const CAPACITY: usize = 8;

/// Patch only if that reads at most 1/N of the map, or `FEW_CELLS`. Otherwise rebuild.
const PATCHED_BELOW: usize = 4;
const FEW_CELLS: usize = 1024;

/// Patches cannot be interrupted, so they read no more cells than take half a second.
const MOST_CELLS: usize = 1 << 23;

/// The parts of a grid that cached values are derived from.
#[derive(Clone, Copy)]
pub(crate) struct Source<'g> {
    pub shape: &'g Shape,
    pub whole: Window<'g>,
    pub free: &'g BitGrid,
    pub costs: Option<&'g Costs>,
    pub interrupt: Interrupt,
}

impl Source<'_> {
    pub fn watch(&self) -> Watch<'static> {
        Watch::new(self.interrupt)
    }
}

/// A cache key that can compute its value. Each cell of the value depends only on nearby cells.
pub(crate) trait Derivation: Copy + PartialEq {
    type Value: Clone;

    fn make(self, source: &Source) -> Result<Self::Value>;

    fn reach(self) -> Reach;

    /// Recomputes `area` from its [`context`](Window::context).
    fn patch(
        self,
        value: &mut Self::Value,
        source: &Source,
        area: Window,
        context: Window,
    ) -> Result<()>;
}

pub(crate) struct Cache<K, V>(RwLock<Vec<(K, Version, Arc<V>)>>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

/// A clone shares the values until either side patches one.
impl<K: Clone, V> Clone for Cache<K, V> {
    fn clone(&self) -> Self {
        Self(RwLock::new(self.0.read().unwrap_or_else(PoisonError::into_inner).clone()))
    }
}

/// Brings a value up to date from the version that it is of, or gives `None` if it cannot.
type Patch<'a, V> = &'a dyn Fn(&mut Arc<V>, Version) -> Option<()>;

impl<K: PartialEq, V> Cache<K, V> {
    /// The value of a key, if it is up to date.
    #[inline]
    pub(in crate::grid) fn find(
        &self,
        is_key: impl Fn(&K) -> bool,
        now: Version,
    ) -> Option<Arc<V>> {
        let entries = self.0.read().unwrap_or_else(PoisonError::into_inner);
        let entry = entries.iter().find(|entry| entry.1 == now && is_key(&entry.0));
        entry.map(|entry| Arc::clone(&entry.2))
    }

    /// Patches the value of a key, or else makes it. A full cache evicts its oldest entry.
    ///
    /// An interrupt may run any code, even a search of this grid, so only `make` may poll it, which
    /// runs outside the lock. Racing threads may therefore each make a value.
    pub(in crate::grid) fn update(
        &self,
        key: K,
        now: Version,
        capacity: usize,
        patch: Patch<V>,
        make: &dyn Fn() -> Result<V>,
    ) -> Result<Arc<V>> {
        let mut made = None;
        loop {
            let mut entries = self.0.write().unwrap_or_else(PoisonError::into_inner);
            let known = entries.iter().position(|entry| entry.0 == key);
            let patched = known.map(|at| entries.remove(at)).and_then(|(_, version, mut value)| {
                (version == now || patch(&mut value, version).is_some()).then_some(value)
            });
            if let Some(value) = patched.or(made) {
                if entries.len() >= capacity {
                    entries.remove(0);
                }
                entries.push((key, now, Arc::clone(&value)));
                return Ok(value);
            }
            drop(entries);
            made = Some(Arc::new(make()?));
        }
    }
}

impl<R: Derivation> Cache<R, R::Value> {
    pub(in crate::grid) fn get(
        &self,
        key: R,
        source: &Source,
        history: &History,
    ) -> Result<Arc<R::Value>> {
        if let Some(value) = self.find(|&other| other == key, history.now()) {
            return Ok(value);
        }
        let patch = |value: &mut Arc<R::Value>, version| {
            let source = &Source { interrupt: Interrupt(None), ..*source };
            for [area, context] in patches(key.reach(), source, history.edits_since(version)?)? {
                key.patch(Arc::make_mut(value), source, area, context).ok()?;
            }
            Some(())
        };
        self.update(key, history.now(), CAPACITY, &patch, &|| key.make(source))
    }
}

/// The `[area, context]` pairs to patch, or `None` if rebuilding is cheaper.
fn patches<'g>(
    reach: Reach,
    &Source { shape, whole, .. }: &Source<'g>,
    edits: impl ExactSizeIterator<Item = Cell>,
) -> Option<Vec<[Window<'g>; 2]>> {
    let patch = |edited: Window<'g>| {
        let area = edited.affected(reach);
        [area, area.context(reach)]
    };
    // Edits share a patch if they lie in one block, which is as large as a single edit's context.
    let middle = shape.extent().map(|len| len / 2);
    let sides = patch(whole.between(middle, middle))[1].size();
    let block = |voxel: &[usize; 3]| [0, 1, 2].map(|axis| voxel[axis] / sides[axis]);
    let mut edits = memory::collect(edits.map(|cell| shape.voxel(cell))).ok()?;
    edits.order_by_key(block);
    let mut budget = (shape.cell_count() / PATCHED_BELOW).clamp(FEW_CELLS, MOST_CELLS);
    let mut patches = Vec::new();
    for edits in edits.chunk_by(|one, other| block(one) == block(other)) {
        let (mut first, mut last) = (edits[0], edits[0]);
        for edit in edits {
            first = [0, 1, 2].map(|axis| first[axis].min(edit[axis]));
            last = [0, 1, 2].map(|axis| last[axis].max(edit[axis]));
        }
        let [area, context] = patch(whole.between(first, last));
        budget = budget.checked_sub(context.cell_count())?;
        memory::push(&mut patches, [area, context]).ok()?;
    }
    Some(patches)
}
