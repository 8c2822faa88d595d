//! Paths, costs to many goals and components.

use std::cell::RefCell;

use leewave::{Error, Grid, Searcher};
use leewave_oracle::{Field, Rng, check_outcome};

use crate::cases::{Case, Size};
use crate::runner::{Verdict, check_property, ensure};

pub fn check_path(searcher: &mut Searcher, grid: &Grid, case: &Case) -> Verdict {
    let case = case.clone().unambiguous();
    let outcome = searcher.path(grid, &case.from, &case.to, &case.question.options());
    check_outcome(&case.map, &case.question, (&case.from, &case.to), &outcome)
        .map_err(|fault| format!("{fault}\nby {}", searcher.method()).into())
}

/// Asks there and back, so the second question meets used scratch and what the grid has kept.
pub fn check_random_paths(usual: usize, draw: impl Fn(Size, &mut Rng) -> Case) {
    check_property(usual, draw, |case| {
        let (mut searcher, grid) = (Searcher::new(), case.map.grid());
        check_path(&mut searcher, &grid, case)?;
        if case.seed % 2 == 0 {
            grid.components(&case.question.options())?;
            grid.prepare(&case.question.options())?;
        }
        check_path(&mut searcher, &grid, &case.clone().reversed())
            .map_err(|fault| format!("going back: {fault}").into())
    });
}

#[test]
fn four_moves() {
    check_random_paths(2000, Case::new);
}

#[test]
fn eight_moves() {
    check_random_paths(3000, |size, rng| Case::new(size, rng).eight_moves(rng));
}

#[test]
fn cell_costs() {
    check_random_paths(2500, |size, rng| Case::new(size, rng).any_moves(rng).costs(rng));
}

#[test]
fn several_starts_and_goals() {
    check_random_paths(2500, |size, rng| {
        Case::new(size, rng).any_moves(rng).any_costs(rng).any_ends(rng)
    });
}

#[test]
fn overflow() {
    check_random_paths(500, |size, rng| Case::for_path(size, rng).overflowing_costs(rng));
}

#[test]
fn turns() {
    check_random_paths(500, |size, rng| {
        Case::new(size, rng).any_moves(rng).any_costs(rng).turns(rng)
    });
}

#[test]
fn any_mix_of_options() {
    check_random_paths(2500, Case::for_path);
}

#[test]
fn a_used_searcher_gives_the_path_that_a_new_one_does() {
    let used = RefCell::new(Searcher::new());
    let draw = |size, rng: &mut Rng| {
        // Sizes go up and down, and some questions end in an error.
        let case = Case::for_path(rng.pick(&[size, Size::Tiny]), rng);
        if rng.chance(0.1) { case.overflowing_costs(rng) } else { case }
    };
    check_property(2000, draw, |case| {
        let (grid, options) = (case.map.grid(), case.question.options());
        let ask = |searcher: &mut Searcher| {
            let field = searcher.field(&grid, &case.from, &options);
            let field = field.map(|field| field.iter().collect::<Vec<_>>());
            let costs = searcher.costs(&grid, &case.from, &case.to, &options);
            (searcher.path(&grid, &case.from, &case.to, &options), costs, field)
        };
        let (old, new) = (ask(&mut used.borrow_mut()), ask(&mut Searcher::new()));
        ensure!(old == new, "used: {old:?}\nnew: {new:?}");
        Ok(())
    });
}

#[test]
fn costs_to_many_goals_and_the_nearest_of_them() {
    check_random_costs(1500, Case::for_field);
}

pub fn check_random_costs(usual: usize, draw: impl Fn(Size, &mut Rng) -> Case) {
    check_property(usual, draw, |case| {
        let (grid, options) = (case.map.grid(), case.question.options());
        let right = Field::from(&case.map, &case.question, &case.from);
        let mut searcher = Searcher::new();
        let costs = searcher.costs(&grid, &case.from, &case.to, &options);
        if case.to.iter().any(|&goal| right.overflows_at(goal)) {
            ensure!(costs == Err(Error::Overflow), "an overflow gave {costs:?}");
            return Ok(());
        }
        let costs = costs?;
        ensure!(costs.len() == case.to.len(), "{} costs", costs.len());
        for (&goal, cost) in case.to.iter().zip(costs) {
            ensure!(right.agrees(goal, cost), "{goal} costs {:?}, not {cost:?}", right.value(goal));
        }

        let least = case.to.iter().filter_map(|&goal| right.value(goal)).reduce(f64::min);
        let mut tied = case.to.clone();
        tied.retain(|&goal| least.is_some() && right.agrees(goal, least));
        tied.sort();
        tied.dedup();
        let nearest = searcher.nearest_goals(&grid, &case.from, &case.to, &options)?;
        ensure!(nearest == tied, "the nearest are {tied:?}, not {nearest:?}");
        Ok(())
    });
}

pub fn check_components(grid: &Grid, case: &Case) -> Verdict {
    let right = leewave_oracle::components(&case.map, &case.question);
    let given = grid.components(&case.question.options())?;
    for (cell, &label) in case.map.cells().zip(&right) {
        ensure!(given.of(cell)? == label, "{cell} is in {label:?}, not {:?}", given.of(cell));
    }
    let count = right.iter().flatten().max().map_or(0, |last| last + 1);
    ensure!(given.count() == count, "there are {count} components, not {}", given.count());
    Ok(())
}

#[test]
fn components() {
    let draw = |size, rng: &mut Rng| Case::new(size, rng).any_moves(rng).any_width(rng);
    check_property(1000, draw, |case| check_components(&case.map.grid(), case));
}
