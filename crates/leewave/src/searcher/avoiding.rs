//! A guard that adds avoided cells to every query of a searcher.

use std::borrow::Cow;
use std::ops::{Deref, DerefMut};

use super::Searcher;
use crate::{Cell, Options};

/// A [`Searcher`] that takes some cells for walls. See [`Searcher::avoiding`].
#[derive(Debug)]
pub struct Avoiding<'s> {
    searcher: &'s mut Searcher,
    /// The length to which the searcher's `avoid` list is restored on drop.
    before: usize,
}

impl Searcher {
    /// This searcher, for questions that all [avoid](Options::avoid) these cells too.
    pub fn avoiding(&mut self, cells: impl AsRef<[Cell]>) -> Avoiding<'_> {
        let before = self.avoid.len();
        self.avoid.extend_from_slice(cells.as_ref());
        Avoiding { searcher: self, before }
    }

    #[inline]
    pub(crate) fn with_avoided<'o>(&self, options: &'o Options) -> Cow<'o, Options> {
        if self.avoid.is_empty() {
            return Cow::Borrowed(options);
        }
        let mut options = options.clone();
        options.query.avoid.extend(&self.avoid);
        Cow::Owned(options)
    }
}

impl Deref for Avoiding<'_> {
    type Target = Searcher;

    fn deref(&self) -> &Searcher {
        self.searcher
    }
}

impl DerefMut for Avoiding<'_> {
    fn deref_mut(&mut self) -> &mut Searcher {
        self.searcher
    }
}

impl Drop for Avoiding<'_> {
    fn drop(&mut self) {
        self.searcher.avoid.truncate(self.before);
    }
}
