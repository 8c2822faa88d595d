//! The questions about fields.

use super::Searcher;
use crate::error::{Error, Result};
use crate::field::FieldSpec;
use crate::util::memory;
use crate::{Cell, Field, Grid, Options, Scope};

impl Grid {
    /// The 4-way cost from the nearest source to every cell: [`Searcher::field`] with a new
    /// searcher and no options.
    ///
    /// # Errors
    /// See [`Searcher`].
    pub fn field(&self, from: impl AsRef<[Cell]>) -> Result<Field> {
        Searcher::new().field(self, from, &Options::new())
    }
}

impl Searcher {
    /// The cost from the nearest source to every cell. Sources where the walker cannot stand are
    /// skipped; if all are, nothing is reachable.
    ///
    /// # Errors
    /// See [`Searcher`]. The options that apply to paths only are refused.
    pub fn field(
        &mut self,
        grid: &Grid,
        from: impl AsRef<[Cell]>,
        options: &Options,
    ) -> Result<Field> {
        let seeds = memory::collect(from.as_ref().iter().map(|&cell| (cell, 0.0)))?;
        self.new_field(grid, seeds, false, options)
    }

    /// The cost from every cell to the nearest target, for agents that walk toward one. Where
    /// cells have costs, that differs from the cost of the way back.
    ///
    /// # Errors
    /// As [`field`](Self::field).
    pub fn field_to(
        &mut self,
        grid: &Grid,
        to: impl AsRef<[Cell]>,
        options: &Options,
    ) -> Result<Field> {
        let seeds = memory::collect(to.as_ref().iter().map(|&cell| (cell, 0.0)))?;
        self.new_field(grid, seeds, true, options)
    }

    /// Like [`field_to`](Self::field_to), with a starting value for each target: the lower, the
    /// farther it draws agents from. Values may be negative. A cost limit includes them.
    ///
    /// # Errors
    /// As [`field`](Self::field), and [`Error::BadOption`] for a value that is not finite.
    pub fn field_to_valued(
        &mut self,
        grid: &Grid,
        to: &[(Cell, f64)],
        options: &Options,
    ) -> Result<Field> {
        self.new_field(grid, checked_values(grid, to)?, true, options)
    }

    /// Like [`field`](Self::field), with a starting value for each source. With the totals on its
    /// border as those, one part of a map can carry on the field of another.
    ///
    /// # Errors
    /// As [`field_to_valued`](Self::field_to_valued).
    pub fn field_valued(
        &mut self,
        grid: &Grid,
        from: &[(Cell, f64)],
        options: &Options,
    ) -> Result<Field> {
        self.new_field(grid, checked_values(grid, from)?, false, options)
    }

    /// Scales a field by a negative `factor` and relaxes it again. An agent that goes downhill on
    /// the result runs past a threat to open space, not into the nearest corner; -1.2 is usual,
    /// and a lower factor is bolder. Unreachable cells stay unreachable.
    ///
    /// # Errors
    /// [`Error::BadOption`] unless `factor` is finite and negative, [`Error::Stale`],
    /// [`Error::Overflow`] or [`Error::OutOfMemory`].
    pub fn flee(&mut self, grid: &Grid, field: &Field, factor: f64) -> Result<Field> {
        if !(f64::MIN..0.0).contains(&factor) {
            return Err(Error::bad_option(
                "factor",
                format!("must be negative, such as -1.2, not {factor}"),
            ));
        }
        field.check(grid)?;
        field.flee(grid, factor, &mut self.router.kernels, &mut self.fields)
    }

    /// Brings a field up to date with the grid's edits, in time proportional to the part of the
    /// field that they change. Where that is much of it, and for flee fields, continuous ones and
    /// those under a cost limit, the field is computed again.
    ///
    /// # Errors
    /// [`Error::Stale`] for a grid of another size, [`Error::Overflow`], [`Error::OutOfMemory`] or
    /// [`Error::Cancelled`]. The field then stays stale, with the values that it had.
    pub fn repair(&mut self, grid: &Grid, field: &mut Field) -> Result<()> {
        field.repair(grid, &mut self.router.kernels, &mut self.fields)
    }

    fn new_field(
        &mut self,
        grid: &Grid,
        ends: Vec<(Cell, f64)>,
        toward: bool,
        options: &Options,
    ) -> Result<Field> {
        options.check_for(Scope::Field)?;
        grid.check_ends(if toward { "target" } else { "source" }, ends.iter().map(|end| end.0))?;
        Field::compute(
            grid,
            FieldSpec::new(grid, ends, toward, &self.with_avoided(options))?,
            &mut self.router.kernels,
        )
    }
}

fn checked_values(grid: &Grid, ends: &[(Cell, f64)]) -> Result<Vec<(Cell, f64)>> {
    if let Some((cell, value)) = ends.iter().find(|(_, value)| !value.is_finite()) {
        return Err(Error::bad_option(
            "values",
            format!("must be finite, not {value} at {}", grid.shape().coordinates(*cell)),
        ));
    }
    // Adding 0 turns -0 into 0.
    memory::collect(ends.iter().map(|&(cell, value)| (cell, value + 0.0)))
}
