//! Grid versions, and a log of the latest edits.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::Cell;

/// Past this many edits a new field is as quick as a repair on all but the largest maps.
const EDITS_KEPT: usize = 1 << 16;

/// One state of one grid. Clones share a version until either is edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Version(u64);

impl Version {
    /// A version that no grid has.
    pub fn unused() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Clone)]
pub(crate) struct History {
    now: Version,
    /// Each edited cell with the version just before its edit, oldest first.
    edits: VecDeque<(Version, Cell)>,
}

impl History {
    pub fn new() -> Self {
        Self { now: Version::unused(), edits: VecDeque::new() }
    }

    #[inline]
    pub fn now(&self) -> Version {
        self.now
    }

    pub fn record(&mut self, cell: Cell) {
        if self.edits.len() == EDITS_KEPT {
            self.edits.pop_front();
        }
        self.edits.push_back((self.now, cell));
        self.now = Version::unused();
    }

    /// The cells edited since `version`, or `None` if it is too old or belongs to another grid.
    pub fn edits_since(
        &self,
        version: Version,
    ) -> Option<impl ExactSizeIterator<Item = Cell> + '_> {
        let first = self.edits.binary_search_by_key(&version, |&(ended, _)| ended).ok()?;
        Some(self.edits.range(first..).map(|&(_, cell)| cell))
    }
}
