//! Which cells can reach which.

use std::sync::Arc;

use super::bits::BitGrid;
use crate::error::Result;
use crate::walker::Walker;
use crate::{Cell, Grid, Options, memory};

/// The runs of free cells in each row, labelled by component.
pub(crate) struct Labels {
    /// Row `r` owns the runs `row_starts[r]..row_starts[r + 1]`.
    row_starts: Vec<u32>,
    /// Each run's first column and the column after its last.
    runs: Vec<[u32; 2]>,
    labels: Vec<u32>,
    count: usize,
}

impl Labels {
    pub fn new(floor: &BitGrid, diagonally: bool) -> Result<Self> {
        let (row_starts, runs) = find_runs(floor)?;
        let mut labels = memory::collect(0..runs.len() as u32)?;
        let reach = u32::from(diagonally);
        for rows in row_starts.windows(3) {
            let (mut upper, mut lower) = (rows[0], rows[1]);
            while upper < rows[1] && lower < rows[2] {
                let (above, below) = (runs[upper as usize], runs[lower as usize]);
                if above[0] < below[1] + reach && below[0] < above[1] + reach {
                    let (a, b) = (root(&mut labels, upper), root(&mut labels, lower));
                    labels[a.max(b) as usize] = a.min(b);
                }
                if above[1] < below[1] { upper += 1 } else { lower += 1 }
            }
        }
        // A parent always comes before its child, so one pass turns parents into labels.
        let mut count = 0;
        for run in 0..labels.len() {
            let parent = labels[run] as usize;
            labels[run] = if parent == run { count as u32 } else { labels[parent] };
            count += usize::from(parent == run);
        }
        Ok(Self { row_starts, runs, labels, count })
    }

    /// Whether no start shares a component with any goal. It looks only where that is quick.
    #[inline]
    pub fn separate(&self, starts: &[Cell], goals: &[Cell]) -> bool {
        let apart = |&start| goals.iter().all(|&goal| self.get(start) != self.get(goal));
        self.count > 1 && starts.len().min(goals.len()) <= 4 && starts.iter().all(apart)
    }

    /// The component of a cell of the grid, or `None` for a wall.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<usize> {
        let first = self.row_starts[cell.row] as usize;
        let runs = &self.runs[first..self.row_starts[cell.row + 1] as usize];
        let at = runs.partition_point(|run| run[1] as usize <= cell.col);
        (runs.get(at)?[0] as usize <= cell.col).then(|| self.labels[first + at] as usize)
    }
}

fn find_runs(floor: &BitGrid) -> Result<(Vec<u32>, Vec<[u32; 2]>)> {
    let mut row_starts = memory::with_capacity(floor.rows() + 1)?;
    let mut edges: Vec<u32> = Vec::new();
    for row in 0..floor.rows() {
        row_starts.push((edges.len() / 2) as u32);
        let mut carry = 0;
        for (at, &word) in floor.row(row).iter().enumerate() {
            memory::reserve(&mut edges, 64)?;
            edges.extend(super::ones(word ^ (word << 1 | carry)).map(|bit| (at * 64 + bit) as u32));
            carry = word >> 63;
        }
    }
    row_starts.push((edges.len() / 2) as u32);
    Ok((row_starts, memory::collect(edges.as_chunks().0.iter().copied())?))
}

fn root(parents: &mut [u32], mut run: u32) -> u32 {
    while parents[run as usize] != run {
        parents[run as usize] = parents[parents[run as usize] as usize];
        run = parents[run as usize];
    }
    run
}

/// The connected parts of a grid, numbered from 0 in the order of their topmost, leftmost cells.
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
    /// The parts of the grid that the walker of `options` cannot move between. They are kept
    /// until the next edit, and while they are, a path between two parts fails without a search.
    ///
    /// # Errors
    /// [`Error::BadOption`](crate::Error::BadOption) or
    /// [`Error::OutOfMemory`](crate::Error::OutOfMemory).
    pub fn components(&self, options: &Options) -> Result<Components<'_>> {
        options.check()?;
        let floor = self.floor_for(options)?;
        let labels =
            Arc::clone(floor.labels(Walker::new(self, &floor, options).slips_between_walls())?);
        Ok(Components { grid: self, labels })
    }
}
