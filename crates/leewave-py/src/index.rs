//! Indexes.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use leewave::IndexBudget;
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::arrays::Cells;
use crate::batch::{self, Method, Pairs};
use crate::errors::Result;
use crate::grid::Grid;
use crate::interrupt;
use crate::options::{self, Keywords};
use crate::path::{Answer, answer};
use crate::saving;
use crate::shared::search;

#[pyclass(frozen, module = "leewave._native")]
pub(crate) struct Index(leewave::Index);

impl Index {
    /// The grid, and the query under the index's rules.
    fn prepare(
        &self,
        grid: &Grid,
        options: &Keywords<'_>,
    ) -> Result<(Arc<leewave::Grid>, leewave::Options)> {
        Ok((grid.snapshot(), options::apply(self.0.options().clone(), options)?))
    }
}

#[pymethods]
impl Index {
    #[staticmethod]
    fn build(
        py: Python<'_>,
        grid: &Grid,
        max_bytes: Option<usize>,
        effort: f64,
        options: &Keywords<'_>,
    ) -> Result<Self> {
        let (grid, options) = (grid.snapshot(), options::movement(options)?);
        let budget =
            max_bytes.into_iter().fold(IndexBudget::new().effort(effort), IndexBudget::max_bytes);
        let progress = interrupt::progress(interrupt::interrupted);
        let build = || Ok(leewave::Index::build_with(&grid, &options, &budget, progress)?);
        Ok(Self(interrupt::detached(py, build)?))
    }

    #[staticmethod]
    fn from_bytes(py: Python<'_>, stored: &[u8], grid: &Grid) -> Result<Self> {
        let grid = grid.snapshot();
        Ok(Self(py.detach(|| leewave::Index::from_bytes(stored, &grid))?))
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyBytes>> {
        let stored = self.0.to_bytes()?;
        let copy = |bytes: &mut [u8]| {
            bytes.copy_from_slice(&stored);
            Ok(())
        };
        Ok(PyBytes::new_with(py, stored.len(), copy)?)
    }

    fn save(&self, py: Python<'_>, grid: &Grid, file: PathBuf, overwrite: bool) -> Result<()> {
        let stored = self.0.to_bytes()?;
        py.detach(|| saving::save(&file, &grid.sources, overwrite, |out| out.write_all(&stored)))
    }

    fn size(&self) -> usize {
        self.0.size()
    }

    fn path(
        &self,
        py: Python<'_>,
        grid: &Grid,
        start: Cells,
        goal: Cells,
        options: &Keywords<'_>,
    ) -> Result<Answer> {
        let (grid, options) = self.prepare(grid, options)?;
        Ok(answer(search(py, |searcher| {
            searcher.indexed_path(&grid, &self.0, start, goal, &options)
        })?))
    }

    fn paths(
        &self,
        py: Python<'_>,
        grid: &Grid,
        pairs: Pairs,
        options: &Keywords<'_>,
    ) -> Result<Vec<Answer>> {
        let (grid, options) = self.prepare(grid, options)?;
        batch::paths(py, &options, &pairs, |searcher, start, goal, options| {
            searcher.indexed_path(&grid, &self.0, start, goal, options)
        })
    }

    fn distances<'py>(
        &self,
        py: Python<'py>,
        grid: &Grid,
        pairs: Pairs,
        threads: usize,
        options: &Keywords<'_>,
    ) -> Result<Bound<'py, PyArray1<f64>>> {
        let (grid, options) = self.prepare(grid, options)?;
        batch::costs(py, &grid, &options, &pairs, threads, Method::Indexed(&self.0))
    }
}
