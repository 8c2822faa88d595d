//! Lee's wave, the growing shark and random maps.

use leewave::forage::{Board, Meal};
use leewave::generate::{self, Neighbours, Solvable};
use wasm_bindgen::prelude::*;

use super::outcome::Outcome;
use crate::arrays::{Cols, collect};
use crate::error::Result;
use crate::grid::Grid;
use crate::lee::Lee;

#[wasm_bindgen]
impl Lee {
    pub fn labels(&self) -> Result<Vec<i32>> {
        collect(self.0.labels().iter().copied())
    }

    pub fn outcome(&self, grid: &Grid) -> Result<Outcome> {
        Outcome::new(grid, self.0.outcome())
    }
}

/// The shark's cell. Then for each meal its cell, steps, size and time, the number of fish that
/// tied for it, and those. Ties are looked for only `with_ties`.
#[wasm_bindgen]
pub fn forage(
    rows: usize,
    cols: usize,
    numbers: &[u32],
    start_size: u32,
    with_ties: bool,
) -> Result<Vec<f64>> {
    let board = Board::from_numbers(rows, cols, numbers)?;
    let place = |cell| f64::from(Cols(cols).index(cell));
    let mut list = vec![place(board.shark())];
    let mut add = |(meal, ties): (Meal, Vec<_>)| {
        let head = [place(meal.cell), meal.steps as f64, meal.size.into(), meal.time as f64];
        leewave::memory::reserve(&mut list, 5 + ties.len())?;
        list.extend(head.into_iter().chain([ties.len() as f64]).chain(ties.into_iter().map(place)));
        Ok::<_, leewave::Error>(())
    };
    let mut meals = board.meals(start_size)?;
    match with_ties {
        true => meals.with_ties().try_for_each(add)?,
        false => meals.try_for_each(|meal| add((meal, Vec::new())))?,
    }
    Ok(list)
}

#[wasm_bindgen]
#[allow(clippy::too_many_arguments, reason = "only plain values cross the boundary")]
pub fn random_field(
    rows: usize,
    cols: usize,
    walls: usize,
    seed: u64,
    from: &[u32],
    to: &[u32],
    solvable: bool,
    hex: Option<String>,
    moves: Option<String>,
    corners: &str,
) -> Result<Grid> {
    let (from, to) = (Cols(cols).cells(from)?, Cols(cols).cells(to)?);
    let hex = hex.map(|hex| hex.parse()).transpose()?;
    let moves = moves.map(|moves| moves.parse()).transpose()?;
    let neighbours = Neighbours::of(hex, moves, corners.parse()?);
    if solvable {
        return Ok(Solvable::new(rows, cols, &from, &to, neighbours)?.field(walls, seed)?.into());
    }
    let grid = generate::field(rows, cols, walls, &[from, to].concat(), seed)?;
    Ok(hex.into_iter().try_fold(grid, leewave::Grid::with_hex)?.into())
}

/// Writes the start and the goal into `ends`.
#[wasm_bindgen]
pub fn random_maze(rows: usize, cols: usize, seed: u64, ends: &mut [u32]) -> Result<Grid> {
    let maze = generate::maze(rows, cols, seed)?;
    ends.copy_from_slice(&[maze.start, maze.goal].map(|end| Cols(cols).index(end)));
    Ok(maze.grid.into())
}

#[wasm_bindgen]
pub fn random_board(rows: usize, cols: usize, fish: usize, seed: u64) -> Result<Vec<u32>> {
    collect(generate::board(rows, cols, fish, seed)?.numbers().iter().copied())
}
