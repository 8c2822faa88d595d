//! What threads share, and what each keeps for itself.

use std::cell::Cell;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use leewave::{Field, Grid, Searcher};
use leewave_agents::Crowd;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;

use crate::errors::{Failure, Result};
use crate::interrupt;

/// A value that is copied on write. A reader takes a snapshot and holds no lock while it works, so
/// an edit neither waits for a search nor changes what that search, or an array, is looking at.
pub(crate) struct Shared<T>(Mutex<Arc<T>>);

/// A clone that fails, where `Clone` would end the process for lack of memory.
pub(crate) trait TryClone: Sized {
    fn try_clone(&self) -> Result<Self>;
}

impl TryClone for Grid {
    fn try_clone(&self) -> Result<Self> {
        Ok(Grid::try_clone(self)?)
    }
}

impl TryClone for Field {
    fn try_clone(&self) -> Result<Self> {
        Ok(Field::try_clone(self)?)
    }
}

impl<T: TryClone> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Mutex::new(Arc::new(value)))
    }

    pub fn snapshot(&self) -> Arc<T> {
        self.lock().clone()
    }

    /// `change` must not use this value in another way.
    pub fn edit(&self, change: impl FnOnce(&mut T) -> Result<()>) -> Result<()> {
        let mut held = self.lock();
        if Arc::get_mut(&mut held).is_none() {
            *held = Arc::new(T::try_clone(&held)?);
        }
        change(Arc::get_mut(&mut held).expect("snapshots are taken under the lock"))
    }

    /// Puts `after` in the place of the snapshot `before`, unless an edit has come in between.
    pub fn replace(&self, before: &Arc<T>, after: T) -> bool {
        let mut held = self.lock();
        let is_next = Arc::ptr_eq(&held, before);
        if is_next {
            *held = Arc::new(after);
        }
        is_next
    }

    fn lock(&self) -> MutexGuard<'_, Arc<T>> {
        // Whoever holds the lock may need the GIL to look for signals, so wait without that.
        let wait = |_| Python::attach(|py| self.0.lock_py_attached(py));
        self.0.try_lock().or_else(wait).unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T: TryClone> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.snapshot()))
    }
}

thread_local! {
    /// Empty during a search, as a signal's handler may search in the middle of it.
    static SEARCHER: Cell<Option<Box<Searcher>>> = const { Cell::new(None) };
    static CROWD: Cell<Option<Box<Crowd>>> = const { Cell::new(None) };
}

/// Lends this thread's searcher.
pub(crate) fn with_searcher<R>(work: impl FnOnce(&mut Searcher) -> R) -> R {
    let mut searcher = SEARCHER.take().unwrap_or_default();
    let result = work(&mut searcher);
    SEARCHER.set(Some(searcher));
    result
}

/// Lends this thread's scratch for moving crowds.
pub(crate) fn with_crowd<R>(work: impl FnOnce(&mut Crowd) -> R) -> R {
    let mut crowd = CROWD.take().unwrap_or_default();
    let result = work(&mut crowd);
    CROWD.set(Some(crowd));
    result
}

/// Runs a search on this thread's searcher, without the GIL and until Ctrl-C.
pub(crate) fn search<T: Send, E: Into<Failure>>(
    py: Python<'_>,
    question: impl FnOnce(&mut Searcher) -> std::result::Result<T, E> + Send,
) -> Result<T> {
    interrupt::detached(py, || with_searcher(question).map_err(Into::into))
}

/// Free the scratch memory that this thread's searches keep for the next one.
#[pyfunction]
pub(crate) fn free_scratch() {
    SEARCHER.take();
    CROWD.take();
}
