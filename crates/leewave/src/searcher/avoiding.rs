//! Questions for which some more cells are walls.

use std::ops::{Deref, DerefMut};

use super::Searcher;
use crate::Cell;

/// A [`Searcher`] that takes some cells for walls. See [`Searcher::avoiding`].
#[derive(Debug)]
pub struct Avoiding<'s> {
    searcher: &'s mut Searcher,
    /// How many cells it avoided before.
    before: usize,
}

impl Searcher {
    /// This searcher, for questions in which `cells` are walls, except each question's own starts.
    /// An avoided goal can be reached, but is a wall on the way to any other goal. A field avoids
    /// all but its own sources or targets, also when it is repaired.
    ///
    /// The grid is not changed. The searcher keeps a copy of its walls, so after the first such
    /// question the extra time follows the number of cells, not the size of the map.
    ///
    /// ```
    /// use leewave::{Cell, Grid, Options, Searcher};
    ///
    /// let (grid, options) = (Grid::new(2, 3)?, Options::new());
    /// let crowd = [Cell::new(0, 0), Cell::new(0, 1), Cell::new(0, 2)];
    /// let outcome = Searcher::new().avoiding(crowd).path(&grid, crowd[0], crowd[2], &options)?;
    /// assert_eq!(outcome.found().map(|path| path.steps()), Some(4));
    /// # Ok::<(), leewave::Error>(())
    /// ```
    pub fn avoiding(&mut self, cells: impl AsRef<[Cell]>) -> Avoiding<'_> {
        let before = self.avoid.len();
        self.avoid.extend_from_slice(cells.as_ref());
        Avoiding { searcher: self, before }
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
