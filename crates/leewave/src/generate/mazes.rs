//! Random mazes.

use super::random::Rng;
use crate::error::Result;
use crate::util::bits::BitGrid;
use crate::util::memory;
use crate::{Cell, Direction, Grid};

/// A maze and its two ends, which are always connected.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Maze {
    /// The walls.
    pub grid: Grid,
    /// The way in, in the top row.
    pub start: Cell,
    /// The way out, in the bottom row.
    pub goal: Cell,
}

/// A maze of one-cell corridors with exactly one way between any two cells.
///
/// The size includes the outer wall, whose two openings are the ends. Where the size is even, the
/// bottom or right wall is two cells thick. Under three rows or columns there is no room for
/// walls, and the ends are opposite corners of an open grid.
pub fn maze(rows: usize, cols: usize, seed: u64) -> Result<Maze> {
    Grid::check_size(rows, cols)?;
    if rows < 3 || cols < 3 {
        let (start, goal) = (Cell::new(0, 0), Cell::new(rows - 1, cols - 1));
        return Ok(Maze { grid: Grid::new(rows, cols)?, start, goal });
    }
    let mut free = BitGrid::new(rows, cols)?;
    carve(&mut free, &mut Rng::new(seed))?;
    let last_room = |size: usize| (size - 3) | 1;
    let (start, goal) = (Cell::new(0, 1), Cell::new(rows - 1, last_room(cols)));
    free.set(start, true);
    for row in last_room(rows)..rows {
        free.set(Cell::new(row, goal.col), true);
    }
    Ok(Maze { grid: Grid::from_floor(free), start, goal })
}

/// Joins the rooms, at odd rows and columns, by a random depth-first walk.
fn carve(free: &mut BitGrid, rng: &mut Rng) -> Result<()> {
    let (rows, cols) = (1..free.rows() - 1, 1..free.cols() - 1);
    let mut room = Cell::new(1, 1);
    let mut way_back: Vec<Direction> = Vec::new();
    free.set(room, true);
    loop {
        let (mut choices, mut count) = ([Direction::Up; 4], 0);
        for direction in [Direction::Up, Direction::Down, Direction::Left, Direction::Right] {
            let next = room.step(direction).step(direction);
            if rows.contains(&next.row) && cols.contains(&next.col) && !free.get(next) {
                choices[count] = direction;
                count += 1;
            }
        }
        let direction = if count > 0 {
            let onward = choices[rng.below(count)];
            memory::push(&mut way_back, onward.reversed())?;
            onward
        } else if let Some(back) = way_back.pop() {
            back
        } else {
            return Ok(());
        };
        for _ in 0..2 {
            room = room.step(direction);
            free.set(room, true);
        }
    }
}
