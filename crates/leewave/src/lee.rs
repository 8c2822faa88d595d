//! Lee's wave with its labels.

use crate::error::{Error, Result};
use crate::util::memory;
use crate::{Cell, Direction, Grid, Moves, Options, Outcome, Path, Searcher};

/// Lee's algorithm as it is taught: the start is labelled 1 and each next ring one more, until
/// the finish's ring is done or nothing is left. Every move is one step, so it takes no costs.
///
/// ```
/// use leewave::{Cell, Grid, Lee, Options};
///
/// let grid: Grid = ".#..\n\
///                   ....".parse()?;
/// let lee = Lee::new(&grid, Cell::new(0, 0), Cell::new(0, 2), &Options::new())?;
/// assert_eq!(lee.labels(), [1, -1, 5, 0,
///                           2,  3, 4, 5]);
/// assert_eq!(lee.path().map(|path| path.steps()), Some(4));
/// # Ok::<(), leewave::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Lee {
    labels: Vec<i32>,
    outcome: Outcome,
}

impl Lee {
    /// The label of a wall.
    pub const WALL: i32 = -1;
    /// The label of a free cell that the wave did not reach.
    pub const UNREACHED: i32 = 0;

    /// Spreads the wave from the starts to the nearest finish. Of the options it takes `moves` and
    /// `corners`. A diagonal or a knight's leap is one step too.
    ///
    /// # Errors
    /// Those of [`Searcher::path`], [`Error::HasCosts`], and [`Error::BadOption`] for other options
    /// and for moves that cannot be counted so.
    pub fn new(
        grid: &Grid,
        from: impl AsRef<[Cell]>,
        to: impl AsRef<[Cell]>,
        options: &Options,
    ) -> Result<Self> {
        if let Some(other) = options.given().find(|it| !["moves", "corners"].contains(&it.name)) {
            return Err(Error::bad_option(
                other.name,
                "does not apply to Lee's wave; leave it out",
            ));
        }
        let moves = options.movement.flat_moves();
        if !matches!(moves, Moves::Four | Moves::Six | Moves::Eight | Moves::Knight) {
            let problem = format!("{moves} has no rings of whole steps; use 4, 6, 8 or knight");
            return Err(Error::bad_option("moves", problem));
        }
        Self::spread(grid, from.as_ref(), to.as_ref(), options.clone().diagonal_cost(1.0))
    }

    fn spread(grid: &Grid, from: &[Cell], to: &[Cell], options: Options) -> Result<Self> {
        if grid.spacing().is_some() {
            let problem =
                "does not apply to Lee's wave, which counts steps; leave it out, or make it 1,1";
            return Err(Error::bad_option("spacing", problem));
        } else if !counts_steps(grid) {
            return Err(Error::HasCosts);
        }
        let (rows, cols, mut searcher) = (grid.rows(), grid.cols(), Searcher::new());
        let outcome = searcher.path(grid, from, to, &options)?;
        let last_ring = match &outcome {
            Outcome::Found(path) => path.cost(),
            _ => f64::INFINITY,
        };
        let wave = searcher.field(grid, from, &options.max_cost(last_ring))?;

        let mut labels = memory::with_capacity(rows * cols)?;
        for row in 0..rows {
            let free = (0..cols).map(|col| grid.is_free(Cell::new(row, col)));
            labels.extend(free.map(|free| if free { Self::UNREACHED } else { Self::WALL }));
        }
        for (cell, steps) in wave.iter() {
            labels[cell.row * cols + cell.col] = steps as i32 + 1;
        }
        Ok(Self { labels, outcome })
    }

    /// Every cell's label, row by row: [`WALL`](Self::WALL), [`UNREACHED`](Self::UNREACHED), or
    /// one more than its steps from a start.
    pub fn labels(&self) -> &[i32] {
        &self.labels
    }

    /// The path, or why there is none.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// The backtrace, from start to finish, if the wave got there.
    pub fn path(&self) -> Option<&Path> {
        match &self.outcome {
            Outcome::Found(path) => Some(path),
            _ => None,
        }
    }
}

/// Whether every open move costs 1.
fn counts_steps(grid: &Grid) -> bool {
    let tables = Direction::ALL.into_iter().filter_map(|way| grid.edge_costs(way)).flatten();
    let mut edges = tables.chain(grid.edges().map(|(.., cost)| cost));
    !grid.has_costs() && edges.all(|cost| cost == 1.0 || cost.is_infinite())
}
