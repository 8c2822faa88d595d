//! Connected components.

use std::sync::Arc;

use crate::error::Result;
use crate::grid::derived::{Labels, join};
use crate::space::{Flat, Space, Walker};
use crate::{Cell, Grid, Options};

/// The connected parts of a grid, numbered from 0 in the order of their topmost, leftmost cells.
/// A move joins two cells whichever way it leads, so where some moves are one-way, a part may hold
/// cells that cannot reach each other.
///
/// It borrows the grid, so it cannot outlive an edit.
pub struct Components<'g> {
    grid: &'g Grid,
    labels: Arc<Labels>,
}

impl Components<'_> {
    /// How many there are.
    pub fn count(&self) -> usize {
        self.labels.count
    }

    /// The component that holds `cell`, or `None` where the walker cannot stand.
    ///
    /// # Errors
    /// [`Error::OutOfRange`](crate::Error::OutOfRange).
    pub fn of(&self, cell: Cell) -> Result<Option<usize>> {
        self.grid.check(cell)?;
        Ok(self.labels.get(cell))
    }
}

impl Grid {
    /// The parts of the grid that the walker of `options` cannot move between. On the flat square
    /// grid they are kept until the next edit, and while they are, a path between two parts fails
    /// without a search.
    ///
    /// # Errors
    /// [`Error::BadOption`](crate::Error::BadOption),
    /// [`Error::OutOfMemory`](crate::Error::OutOfMemory) or
    /// [`Error::Cancelled`](crate::Error::Cancelled).
    pub fn components(&self, options: &Options) -> Result<Components<'_>> {
        options.check()?;
        let walker = Walker::for_paths(self, options)?;
        let space = walker.space().for_reach();
        let labels = match Flat::of(&space) {
            Some(flat) => {
                Arc::clone(flat.floor.labels(flat.slips_between_walls(), flat.interrupt)?)
            }
            None => Arc::new(join_by_moves(&space)?),
        };
        Ok(Components { grid: self, labels })
    }
}

fn join_by_moves(space: &Space) -> Result<Labels> {
    let (index, mut watch) = (|cell| space.shape.index(cell) as u32, space.watch());
    let mut parents = watch.collect(space.shape.cell_count(), |at| at as u32)?;
    for cell in space.bits().cells() {
        watch.spend(space.cell_work())?;
        space.moves(cell).for_each(|step| join(&mut parents, index(cell), index(step.to)));
    }
    Labels::of_sets(space.bits(), parents, &mut watch)
}
