//! Connected components, by union-find over the runs of free cells.

use crate::Cell;
use crate::error::Result;
use crate::util::bits::{BitGrid, ones};
use crate::util::memory;
use crate::util::watch::Watch;

/// Rough nanoseconds for one run, or one cell of a forest.
const RUN_WORK: usize = 10;

/// The runs of free cells in each row, labelled by component.
pub(crate) struct Labels {
    /// Row `r` owns the runs `row_starts[r]..row_starts[r + 1]`.
    row_starts: Vec<u32>,
    /// Each run's first column and the column after its last.
    runs: Vec<[u32; 2]>,
    labels: Vec<u32>,
    pub count: usize,
}

impl Labels {
    pub fn new(floor: &BitGrid, diagonally: bool, watch: &mut Watch) -> Result<Self> {
        let (row_starts, runs) = find_runs(floor, watch)?;
        let mut labels = memory::collect(0..runs.len() as u32)?;
        let reach = u32::from(diagonally);
        for rows in row_starts.windows(3) {
            watch.spend((rows[1] - rows[0]) as usize * RUN_WORK)?;
            let (mut upper, mut lower) = (rows[0], rows[1]);
            while upper < rows[1] && lower < rows[2] {
                let (above, below) = (runs[upper as usize], runs[lower as usize]);
                if above[0] < below[1] + reach && below[0] < above[1] + reach {
                    join(&mut labels, upper, lower);
                }
                if above[1] < below[1] { upper += 1 } else { lower += 1 }
            }
        }
        Ok(Self::numbered(row_starts, runs, labels))
    }

    /// From a union-find forest over row-major cell indexes, as [`join`] builds it.
    pub fn of_sets(floor: &BitGrid, mut parents: Vec<u32>, watch: &mut Watch) -> Result<Self> {
        let mut row_starts = memory::with_capacity(floor.rows() + 1)?;
        let (mut runs, mut labels): (Vec<[u32; 2]>, Vec<u32>) = (Vec::new(), Vec::new());
        let mut last_row = None;
        for cell in floor.cells() {
            watch.spend(RUN_WORK)?;
            row_starts.resize(cell.row + 1, runs.len() as u32);
            // A parent precedes its child, so its entry already holds the first run of their set.
            let (at, col) = (cell.row * floor.cols() + cell.col, cell.col as u32);
            let parent = parents[at] as usize;
            parents[at] = if parent == at { runs.len() as u32 } else { parents[parent] };
            let same_set =
                last_row.replace(cell.row) == Some(cell.row) && labels.last() == Some(&parents[at]);
            match runs.last_mut() {
                Some(run) if same_set && run[1] == col => run[1] += 1,
                _ => {
                    memory::push(&mut runs, [col, col + 1])?;
                    memory::push(&mut labels, parents[at])?;
                }
            }
        }
        row_starts.resize(floor.rows() + 1, runs.len() as u32);
        Ok(Self::numbered(row_starts, runs, labels))
    }

    /// Turns union-find parents, one for each run, into consecutive component numbers.
    fn numbered(row_starts: Vec<u32>, runs: Vec<[u32; 2]>, mut labels: Vec<u32>) -> Self {
        // A parent always comes before its child, so one pass turns parents into labels.
        let mut count = 0;
        for run in 0..labels.len() {
            let parent = labels[run] as usize;
            labels[run] = if parent == run { count as u32 } else { labels[parent] };
            count += usize::from(parent == run);
        }
        Self { row_starts, runs, labels, count }
    }

    /// Whether no start shares a component with any goal. With many of both, it just says no.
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

fn find_runs(floor: &BitGrid, watch: &mut Watch) -> Result<(Vec<u32>, Vec<[u32; 2]>)> {
    let mut row_starts = memory::with_capacity(floor.rows() + 1)?;
    let mut edges: Vec<u32> = Vec::new();
    for row in 0..floor.rows() {
        row_starts.push((edges.len() / 2) as u32);
        watch.spend(floor.cols())?;
        let mut carry = 0;
        for (at, &word) in floor.row(row).iter().enumerate() {
            memory::reserve(&mut edges, 64)?;
            edges.extend(ones(word ^ (word << 1 | carry)).map(|bit| (at * 64 + bit) as u32));
            carry = word >> 63;
        }
    }
    row_starts.push((edges.len() / 2) as u32);
    Ok((row_starts, memory::copy(edges.as_chunks().0)?))
}

/// Union-find: merges two sets. The lower root wins, so a parent always precedes its child.
pub(crate) fn join(parents: &mut [u32], one: u32, other: u32) {
    let (one, other) = (root(parents, one), root(parents, other));
    parents[one.max(other) as usize] = one.min(other);
}

fn root(parents: &mut [u32], mut run: u32) -> u32 {
    while parents[run as usize] != run {
        parents[run as usize] = parents[parents[run as usize] as usize];
        run = parents[run as usize];
    }
    run
}
