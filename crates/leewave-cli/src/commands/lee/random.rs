//! The random field, from flags and questions.

use anyhow::{Result, ensure};
use clap::Args;
use leewave::Grid;
use leewave::generate::{self, Neighbours, Solvable};

use super::questions;
use crate::flags::values::{Size, whole};
use crate::flags::{CellLimit, End, place, seed_or_random};
use crate::output::Output;
use crate::problem::{Ends, far_corners};
use crate::units::Units;

#[derive(Args)]
pub struct Random {
    /// The field's size inside its border, such as 8x12 [default: ask]
    #[arg(long, value_name = "ROWSxCOLS", allow_hyphen_values = true)]
    size: Option<Size>,

    /// How many walls to place [default: ask]
    #[arg(long, value_name = "N", value_parser = whole::<usize>)]
    walls: Option<usize>,

    /// The same seed gives the same field everywhere [default: random]
    #[arg(long, value_name = "S", value_parser = whole::<u64>)]
    seed: Option<u64>,

    /// Place the walls so that there is a path
    #[arg(long)]
    pub solvable: bool,
}

impl Random {
    /// The field with its starts and finishes, and its seed.
    pub fn field(
        &self,
        (from, to): (&[End], &[End]),
        neighbours: Neighbours,
        limit: CellLimit,
        output: &mut Output,
    ) -> Result<(Grid, Ends, u64)> {
        let (size, typed) = match self.size {
            Some(size) => (size, None),
            None => questions::size(limit, self.walls.is_none())?,
        };
        let (Size { rows, cols }, cells) = (size, limit.check(size)?);
        let (first, last) = far_corners(rows, cols);
        let ends = |flag, ends, corner| {
            ensure!(
                End::places(ends).len() == ends.len(),
                "a random field has no marks and takes no file of points; give {flag} as ROW,COL"
            );
            let cells =
                place::cells(flag, &End::places(ends), Units::of_size(size.rows, size.cols))?;
            anyhow::Ok(if cells.is_empty() { vec![corner] } else { cells })
        };
        let (starts, goals) = (ends("--from", from, first)?, ends("--to", to, last)?);
        let walls = |most, what| self.walls.map_or_else(|| questions::walls(typed, most, what), Ok);
        let (seed, timer) = (seed_or_random(self.seed), &mut output.stats.load);
        let grid = if self.solvable {
            let fields = Solvable::new(rows, cols, &starts, &goals, neighbours)?;
            let walls = walls(fields.most_walls(), "walls and a path")?;
            timer.time(|| fields.field(walls, seed))?
        } else {
            let mut kept = [&*starts, &*goals].concat();
            kept.sort_unstable();
            kept.dedup();
            let walls = walls(cells - kept.len(), "walls")?;
            let grid = timer.time(|| generate::field(rows, cols, walls, &kept, seed))?;
            match neighbours {
                Neighbours::Hexagons(hex) => grid.with_hex(hex)?,
                _ => grid,
            }
        };
        Ok((grid, (starts, goals), seed))
    }
}
