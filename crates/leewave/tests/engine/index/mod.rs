//! Paths and costs from every kind of index.

mod batches;
mod building;
mod fields;
mod scenarios;
mod stored;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::ControlFlow;

use leewave::{Corners, Grid, Index, IndexBudget, Options, Searcher};
use leewave_oracle::{Field, Question, Rng, Shape, Walker, check_outcome, check_path};

use crate::cases::{Case, Size};
use crate::runner::{Verdict, check_property, ensure, generators};

const KINDS: [&str; 4] =
    ["index: hierarchy", "index: hub labels", "index: landmarks", "index: none"];

fn build(grid: &Grid, options: &Options, budget: &IndexBudget) -> Index {
    Index::build_with(grid, options, budget, |_| ControlFlow::Continue(())).expect("an index")
}

/// An index that has been through its stored form. Less work or fewer bytes than it needs leave
/// some of it without labels.
fn any_index(grid: &Grid, options: &Options, rng: &mut Rng) -> Index {
    let mut index = build(grid, options, &IndexBudget::new());
    let cells = (grid.rows() * grid.cols()) as f64;
    match rng.below(3) {
        0 => {}
        1 => {
            let bytes = (index.size() as f64 * (0.3 + 0.7 * rng.fraction())) as usize;
            index = build(grid, options, &IndexBudget::new().max_bytes(bytes));
            assert!(index.size() <= bytes || index.method() == "index: none");
        }
        _ => {
            let effort = 0.5 * rng.fraction().powi(2) * (cells / 4096.0).min(1.0);
            index = build(grid, options, &IndexBudget::new().effort(effort));
        }
    }
    let bytes = index.to_bytes().expect("bytes");
    assert_eq!(bytes.len(), index.size());
    Index::from_bytes(&bytes, grid).expect("its own bytes")
}

/// Runs a check on random indexes, and makes sure that each kind was among them. Landmarks lose to
/// the ordinary search on such small maps, so they have a test of their own.
fn check_random_indexes(
    usual: usize,
    draw: impl Fn(Size, &mut Rng) -> Case,
    check: impl Fn(&Case, &Grid, &Index, &mut Searcher) -> Verdict,
) {
    let kinds = RefCell::new(BTreeMap::new());
    // One searcher for all maps shows up scratch that a query leaves dirty.
    let searcher = RefCell::new(Searcher::new());
    check_property(usual, draw, |case| {
        let grid = case.map.grid();
        let index = any_index(&grid, &case.question.options(), &mut Rng::new(case.seed));
        *kinds.borrow_mut().entry(index.method()).or_insert(0) += 1;
        check(case, &grid, &index, &mut searcher.borrow_mut())
            .map_err(|fault| format!("{fault}\nby {index:?}").into())
    });
    let kinds = kinds.into_inner();
    let is_met = |kind: &&str| kinds.contains_key(kind) || *kind == "index: landmarks";
    assert!(KINDS.iter().all(is_met), "{kinds:?}");
}

/// Checks the paths from the start to many cells, and back.
fn check_many_goals(case: &Case, grid: &Grid, index: &Index, searcher: &mut Searcher) -> Verdict {
    let (start, options) = (case.from[0], case.question.options());
    let field = Field::from(&case.map, &case.question, &[start]);
    let (walker, mut rng) = (Walker::new(&case.map, &case.question), Rng::new(!case.seed));
    for goal in [case.to[0], start].into_iter().chain((0..60).map(|_| rng.cell(&case.map))) {
        for (from, to) in [(start, goal), (goal, start)] {
            let path = searcher.indexed_path(grid, index, from, to, &options)?.found();
            let cost = searcher.indexed_cost(grid, index, from, to)?;
            ensure!(
                cost == path.as_ref().map(|path| path.cost()),
                "{cost:?} is not the cost of {path:?}"
            );
            match (path, field.value(goal)) {
                (None, None) => {}
                (Some(path), Some(least)) if walker.ties(path.cost(), least) => {
                    ensure!((path.start(), path.end()) == (from, to), "{path:?} has other ends");
                    check_path(&walker, &path)?;
                }
                (path, least) => {
                    return Err(format!("{from} to {to} costs {least:?}, not {path:?}").into());
                }
            }
            ensure!(
                KINDS[2..].contains(&index.method()) || searcher.method() == index.method(),
                "answered by {}",
                searcher.method()
            );
        }
    }
    Ok(())
}

#[test]
fn four_moves() {
    check_random_indexes(500, Case::new, check_many_goals);
}

#[test]
fn eight_moves() {
    check_random_indexes(1200, |size, rng| Case::new(size, rng).eight_moves(rng), check_many_goals);
}

#[test]
fn landmarks() {
    let mut met = 0;
    for mut rng in generators(6) {
        let map = Shape::Noise(0.18 + 0.06 * rng.fraction()).map(230, 230, &mut rng);
        let (from, to) = (vec![rng.free_cell(&map)], vec![rng.free_cell(&map)]);
        let mut case =
            Case { map, from, to, ..Case::new(Size::Tiny, &mut rng).eight_moves(&mut rng) };
        (case.question.corners, case.question.diagonal_cost) =
            (Corners::Never, 1.3 + 0.3 * rng.fraction());
        let grid = case.map.grid();
        let index = build(&grid, &case.question.options(), &IndexBudget::new().effort(0.3));
        met += usize::from(index.method() == "index: landmarks");
        check_many_goals(&case, &grid, &index, &mut Searcher::new()).expect("the oracle's paths");
    }
    assert!(met > 0);
}

#[test]
fn any_question() {
    let draw = |size, rng: &mut Rng| {
        let case = Case::new(size, rng).any_moves(rng).any_ends(rng).any_width(rng).any_limit(rng);
        match rng.below(10) {
            0 => case.any_arrival(rng),
            1 => case.turns(rng),
            _ => case,
        }
    };
    check_random_indexes(1200, draw, |case, grid, index, searcher| {
        let outcome =
            searcher.indexed_path(grid, index, &case.from, &case.to, &case.question.options());
        check_outcome(&case.map, &case.question, (&case.from, &case.to), &outcome)?;
        let Question { moves, corners, diagonal_cost, unit, radius, .. } = case.question;
        let question =
            Question { moves, corners, diagonal_cost, unit, radius, ..Question::default() };
        check_many_goals(&Case { question, ..case.clone() }, grid, index, searcher)
    });
}
