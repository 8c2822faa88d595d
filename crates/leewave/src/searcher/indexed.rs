//! The questions to an index.

use super::Searcher;
use crate::error::Result;
use crate::{Cell, Grid, Index, Options, Outcome};

impl Searcher {
    /// As [`path`](Self::path), from an index. The cost, the chosen goal and the reason for no
    /// path are the same; of several equal paths it may give another.
    ///
    /// The index of a plain square grid serves a cost limit and a few starts and goals. For more of
    /// those, and for avoided cells, `within`, `closest`, `escape`, `smooth` and the options on
    /// turns, this takes the ordinary search. Any other index narrows that search for all of them.
    ///
    /// # Errors
    /// As [`path`](Self::path). [`IndexError::OtherMap`](crate::IndexError::OtherMap) or [`IndexError::HasCosts`](crate::IndexError::HasCosts) for another
    /// or an edited map, and [`IndexError::OtherRules`](crate::IndexError::OtherRules) for other movement rules.
    pub fn indexed_path(
        &mut self,
        grid: &Grid,
        index: &Index,
        from: impl AsRef<[Cell]>,
        to: impl AsRef<[Cell]>,
        options: &Options,
    ) -> Result<Outcome> {
        let (from, to) = (from.as_ref(), to.as_ref());
        if options.query.has_stops() {
            return self.visit(grid, Some(index), [from, to], options);
        }
        self.router.kernels.method = index.method();
        match self.indexed.path(grid, index, [from, to], &self.with_avoided(options))? {
            Some(outcome) => Ok(outcome),
            None => self.search_beside(grid, index, [from, to], options),
        }
    }

    /// The cost of a shortest path under the index's movement rules, or `None` if there is no
    /// path. It is quicker than asking for the path.
    ///
    /// # Errors
    /// [`Error::OutOfRange`](crate::Error::OutOfRange), and [`IndexError::OtherMap`](crate::IndexError::OtherMap) or
    /// [`IndexError::HasCosts`](crate::IndexError::HasCosts) for another or an edited map.
    pub fn indexed_cost(
        &mut self,
        grid: &Grid,
        index: &Index,
        from: Cell,
        to: Cell,
    ) -> Result<Option<f64>> {
        self.indexed_cost_under(grid, index, (from, to), index.options())
    }

    /// The cost alone, under any options that [`indexed_path`](Self::indexed_path) takes.
    pub(crate) fn indexed_cost_under(
        &mut self,
        grid: &Grid,
        index: &Index,
        (from, to): (Cell, Cell),
        options: &Options,
    ) -> Result<Option<f64>> {
        self.router.kernels.method = index.method();
        match self.indexed.cost(grid, index, [from, to], &self.with_avoided(options))? {
            Some(cost) => Ok(cost),
            None => {
                let outcome = self.search_beside(grid, index, [&[from], &[to]], options)?;
                Ok(outcome.found().map(|path| path.cost()))
            }
        }
    }

    /// The ordinary search, with the index's potentials if it has any. The index must be checked.
    fn search_beside(
        &mut self,
        grid: &Grid,
        index: &Index,
        ends: [&[Cell]; 2],
        options: &Options,
    ) -> Result<Outcome> {
        self.ask(grid, ends, options, |router, grid, from, to, options| {
            let outcome = router.guided_path(grid, [from, to], options, index.potentials());
            if index.potentials().is_some() {
                router.kernels.method = index.method();
            }
            outcome
        })
    }
}
