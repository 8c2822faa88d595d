//! What a grid derives for a walker follows its edits in small patches, on every kind of grid.

use leewave::{Cell, Error, Grid, Hex, Moves, Options, Searcher, Wrap};
use leewave_oracle::{Map, Rng, Terrain};

use crate::cases::{Case, Size};
use crate::edits::{check_random_repairs, edit};
use crate::kinds::{check_moves, is_refused};
use crate::runner::{Verdict, check_property, ensure};
use crate::wide::roomy;

/// A walker that minds the walls around it, on a map of any kind that has room for it.
fn wary(size: Size, rng: &mut Rng) -> Case {
    let mut case = roomy(Case::any_kind(size, rng), rng);
    let mut length = || rng.pick(&[0.0, 1.0, 1.5, 1.8, 2.0, 2.7, 3.5, 7.0]) * case.side(rng);
    (case.question.radius, case.question.inflate) = (length() / 2.0, length());
    case.question.unit = rng.pick(&[1, 1, 2, 3]);
    case.allowed()
}

#[test]
fn every_cell_has_the_oracles_moves_after_edits() {
    check_property(500, wary, |case| {
        let (mut case, rng) = (case.clone(), &mut Rng::new(case.seed));
        let mut grid = case.map.grid();
        grid.prepare(&case.question.options())?;
        for round in 0..3 {
            // Windows are cut off or wrap at the borders, which random cells seldom lie near.
            let Map { rows, cols, .. } = case.map;
            let mut near_end = |len: usize| (len * 3 + rng.below(6) - 3) % len;
            let cell = Cell::new(near_end(rows), near_end(cols));
            if grid.heights().is_none_or(|all| !all[case.map.index(cell)].is_nan()) {
                grid.set_wall(cell, grid.is_free(cell))?;
            }
            edit(&mut grid, &mut case, Terrain::Digits, rng)?;
            if is_refused(&grid, &case) {
                break;
            }
            check_moves(&grid, &case).map_err(|fault| format!("round {round}: {fault}"))?;
        }
        Ok(())
    });
}

#[test]
fn a_wary_walkers_field_is_repaired() {
    check_random_repairs(300, wary);
}

/// Only a short reach keeps the cells that an edit affects within a small volume's budget.
#[test]
fn a_repair_follows_inflation_between_layers() {
    check_random_repairs(140, |size, rng| {
        loop {
            let mut case = roomy(Case::any_kind(size, rng), rng);
            if case.map.kind.layers > Some(3) && case.question.moves == Moves::Six {
                case.question.inflate = 1.9 * case.map.sides()[0];
                return case;
            }
        }
    });
}

#[test]
fn a_searcher_that_avoids_cells_follows_every_kind_of_edit() {
    check_property(500, wary, |case| {
        let (mut case, rng) = (case.clone(), &mut Rng::new(case.seed));
        let (mut searcher, mut grid) = (Searcher::new(), case.map.grid());
        let cells: Vec<_> = case.map.cells().collect();
        for round in 0..4 {
            let avoided = rng.cell(&case.map);
            let goals: Vec<_> = cells.iter().copied().filter(|&cell| cell != avoided).collect();
            if is_refused(&grid, &case) || goals.is_empty() {
                break;
            }
            let options = case.question.options().avoid([avoided]);
            let given = searcher.costs(&grid, &case.from, &goals, &options)?;
            let right = Searcher::new().costs(&case.map.grid(), &case.from, &goals, &options)?;
            let agree = |(given, right): (&Option<f64>, &Option<f64>)| {
                given.zip(*right).map_or(given == right, |(a, b)| (a - b).abs() <= 1e-12 * b)
            };
            ensure!(given.iter().zip(&right).all(agree), "round {round} has other costs");
            edit(&mut grid, &mut case, Terrain::Digits, rng)?;
        }
        Ok(())
    });
}

/// Maps of every kind with their moves, so large that deriving anything for all cells polls.
pub fn large_maps() -> Result<Vec<(Grid, Options)>, Error> {
    let rng = &mut Rng::new(1);
    let grid = Grid::from_cost_fn(640, 640, |_| Terrain::Digits.cost(rng))?
        .with_walls(|cell| cell.row % 20 == 10 && cell.col % 20 == 10)?;
    let (plain, map) = (Options::new, || grid.clone());
    // The first rows are like those at a pole.
    let widths = (0..640).map(|row| (f64::from(row + 1) / 50.0).min(1.0)).collect();
    Ok(vec![
        (map(), plain()),
        (map().with_wrap(Wrap::Both)?, plain()),
        (map().with_hex(Hex::OddR)?, plain()),
        (map().with_hex(Hex::EvenQ)?.with_wrap(Wrap::Both)?, plain()),
        (map().with_layers(2)?, plain().moves(Moves::Eight)),
        (map().with_layers(32)?, plain().moves(Moves::TwentySix)),
        (map().with_spacing((vec![1.0], widths))?.with_wrap(Wrap::Cols)?, plain()),
    ])
}

#[test]
fn an_edit_costs_a_patch_and_a_repair_on_every_kind_of_grid() -> Verdict {
    let (start, mut searcher) = (Cell::new(105, 5), Searcher::new());
    for (mut grid, moves) in large_maps()? {
        for options in [moves.clone().radius(2.0), moves.inflate(2.5)] {
            let impatient = options.clone().interrupt(|| true);
            assert_eq!(grid.walker(&impatient).err(), Some(Error::Cancelled), "{grid:?}");
            let mut field = searcher.field(&grid, start, &options)?;
            // Few cells depend on the farthest one.
            let (last, _) = field.iter().max_by(|a, b| a.1.total_cmp(&b.1)).ok_or("no cell")?;
            grid.set_wall(last, true)?;
            searcher.repair(&grid, &mut field)?;
            assert_eq!(searcher.method(), "repair", "{grid:?} {options:?}");
            for corner in [Cell::new(0, 0), Cell::new(639, 639), Cell::new(319, 0)] {
                grid.set_wall(corner, grid.is_free(corner))?;
                assert!(!grid.walker(&impatient)?.fits(last));
            }
        }
    }
    Ok(())
}

#[test]
fn avoiding_cells_makes_a_grid_copy_its_heights_only_once() -> Verdict {
    let mut grid = Grid::new(1, 9)?.with_heights(&[0.0; 9])?;
    let (options, mut searcher) = (Options::new().climb_cost(1.0), Searcher::new());
    let mut places = Vec::new();
    for height in [1.0, 2.0, 3.0] {
        grid.set_height(Cell::new(0, 1), height)?;
        let avoiding = options.clone().avoid([Cell::new(0, 8)]);
        let outcome = searcher.path(&grid, Cell::new(0, 0), Cell::new(0, 1), &avoiding)?;
        assert_eq!(outcome.found().map(|path| path.cost()), Some(1.0 + height));
        places.push(grid.heights().map(<[f64]>::as_ptr));
    }
    assert_eq!(places[1], places[2]);
    Ok(())
}
