//! Avoided cells, all cheapest paths and clearance.

use std::collections::BTreeSet;

use leewave::{Cell, Grid, Options, Outcome, Searcher};
use leewave_oracle::{self as oracle, Answer, Question, Rng, Terrain};

use crate::cases::{Case, Size};
use crate::edits::edit;
use crate::fields::{Kind, check_values, check_ways};
use crate::kinds::is_refused;
use crate::paths::check_path;
use crate::runner::{Verdict, check_property, ensure};

/// The case with `crowd` as walls, but for the cells that are `spared`.
fn walled(case: &Case, crowd: &[Cell], spared: &[Cell]) -> Case {
    let mut case = case.clone();
    crowd
        .iter()
        .filter(|cell| !spared.contains(cell))
        .for_each(|&cell| case.map.set(cell, f64::INFINITY));
    case
}

fn crowd(case: &Case, rng: &mut Rng) -> Vec<Cell> {
    let others = (0..1 + case.map.costs.len() / 20).map(|_| rng.cell(&case.map));
    others.chain([case.from[0]]).chain(case.to.iter().copied().take(4)).collect()
}

/// One question for each avoided goal, to which only that one is open, and one for the others.
fn questions(case: &Case, crowd: &[Cell]) -> Vec<Case> {
    let (avoided, open): (Vec<_>, Vec<_>) =
        case.to.iter().partition(|goal| crowd.contains(goal) && !case.from.contains(goal));
    let groups = avoided.chunks(1).chain([&open[..]]).filter(|goals| !goals.is_empty());
    let question =
        |to: &[Cell]| Case { to: to.to_vec(), ..walled(case, crowd, &[&case.from, to].concat()) };
    groups.map(question).collect()
}

fn check_path_round(searcher: &mut Searcher, grid: &Grid, case: &Case, crowd: &[Cell]) -> Verdict {
    let questions = questions(case, crowd);
    if questions.iter().any(Case::is_ambiguous) {
        return check_path_round(searcher, grid, &case.clone().plainer(), crowd);
    }
    let outcome =
        searcher.avoiding(crowd).path(grid, &case.from, &case.to, &case.question.options());
    let holds = |it: &Case, outcome: &_| {
        oracle::check_outcome(&it.map, &it.question, (&it.from, &it.to), outcome)
    };
    if let [only] = &questions[..] {
        return Ok(holds(only, &outcome)?);
    }
    let exact = Question { closest: false, ..case.question };
    let answers: Vec<_> =
        questions.iter().map(|it| oracle::path(&it.map, &exact, &it.from, &it.to)).collect();
    let found = answers.iter().filter_map(|answer| match answer {
        Answer::Found(best) => Some(*best),
        _ => None,
    });
    let walker = oracle::Walker::new(&case.map, &case.question);
    if let Some(least) = found.clone().map(|best| best.cost).reduce(f64::min) {
        let end = found.filter(|best| walker.ties(best.cost, least)).map(|best| best.end).min();
        let wins = |answer: &Answer| matches!(answer, Answer::Found(it) if Some(it.end) == end && walker.ties(it.cost, least));
        let mut winners = questions.iter().zip(&answers).filter(|it| wins(it.1));
        let is_right = winners.any(|it| holds(it.0, &outcome).is_ok());
        ensure!(is_right, "round {crowd:?}, the goals have {answers:?}, not {outcome:?}");
        return Ok(());
    }
    let outcome = outcome?;
    let reason = outcome.reason().ok_or("a goal is reached")?;
    ensure!(answers.contains(&Answer::NoPath(reason)), "{reason:?} is none of {answers:?}");
    let closed = walled(case, crowd, &case.from);
    match (outcome, oracle::path(&closed.map, &case.question, &case.from, &case.to)) {
        (Outcome::Partial(path, _), Answer::Partial(_, why)) => {
            Ok(holds(&closed, &Ok(Outcome::Partial(path, why)))?)
        }
        (Outcome::NoPath(_), Answer::NoPath(_)) => Ok(()),
        (given, right) => Err(format!("round {crowd:?}: {right:?}, not {given:?}").into()),
    }
}

#[test]
fn an_avoided_goal_is_a_wall_on_the_way_to_another() {
    let draw = |size, rng: &mut Rng| {
        let flat = rng.chance(0.4);
        let mut case =
            if flat { Case::for_field(size, rng) } else { Case::kind_for_costs(size, rng) };
        case.to = (0..6).map(|_| rng.cell(&case.map)).collect();
        case
    };
    check_property(590, draw, |case| {
        let (grid, options) = (case.map.grid(), case.question.options());
        let (crowd, mut searcher) = (crowd(case, &mut Rng::new(case.seed)), Searcher::new());
        let costs = searcher.avoiding(&crowd).costs(&grid, &case.from, &case.to, &options)?;
        for it in questions(case, &crowd) {
            let right = oracle::Field::from(&it.map, &it.question, &it.from);
            for (&goal, &cost) in case.to.iter().zip(&costs).filter(|to| it.to.contains(to.0)) {
                let value = right.value(goal);
                ensure!(
                    right.agrees(goal, cost),
                    "round {crowd:?}, {goal} costs {value:?}, not {cost:?}"
                );
            }
        }
        let least = costs.iter().flatten().copied().fold(f64::MAX, f64::min);
        let walker = oracle::Walker::new(&case.map, &case.question);
        let tied =
            case.to.iter().zip(costs).filter(|it| it.1.is_some_and(|it| walker.ties(it, least)));
        let tied: BTreeSet<Cell> = tied.map(|it| *it.0).collect();
        let nearest =
            searcher.avoiding(&crowd).nearest_goals(&grid, &case.from, &case.to, &options)?;
        ensure!(nearest.iter().eq(&tied), "the nearest are {tied:?}, not {nearest:?}");
        check_path_round(&mut searcher, &grid, case, &crowd)
    });
}

#[test]
fn a_monster_in_a_corridor_hides_the_one_behind_it() -> Verdict {
    let (grid, monsters) = (Grid::new(1, 5)?, [Cell::new(0, 2), Cell::new(0, 4)]);
    let (mut searcher, hero) = (Searcher::new(), Cell::new(0, 0));
    let costs = searcher.avoiding(monsters).costs(&grid, hero, monsters, &Options::new())?;
    assert_eq!(costs, [Some(2.0), None]);
    Ok(())
}

fn flat_or_any(size: Size, rng: &mut Rng) -> Case {
    if rng.chance(0.5) { Case::for_path(size, rng) } else { Case::kind_for_path(size, rng) }
}

#[test]
fn avoided_cells_are_walls_for_one_path_only() {
    check_property(500, flat_or_any, |case| {
        let (mut case, rng) = (case.clone(), &mut Rng::new(case.seed));
        let (mut searcher, mut grid) = (Searcher::new(), case.map.grid());
        for _ in 0..3 {
            let crowd = crowd(&case, rng);
            check_path_round(&mut searcher, &grid, &case, &crowd)?;
            if rng.chance(0.5) {
                edit(&mut grid, &mut case, Terrain::Digits, rng)?;
            }
            if is_refused(&grid, &case) {
                return Ok(());
            }
        }
        check_path(&mut searcher, &grid, &case)
    });
}

#[test]
fn a_field_goes_on_avoiding_its_cells() {
    check_property(300, Case::kind_for_field, |case| {
        let (mut case, rng) = (case.clone(), &mut Rng::new(case.seed));
        let (mut searcher, mut grid) = (Searcher::new(), case.map.grid());
        let (crowd, kind) = (crowd(&case, rng), rng.pick(&Kind::ALL));
        let mut field = kind.engine(&mut searcher.avoiding(&crowd), &grid, &case)?;
        for _ in 0..3 {
            searcher.repair(&grid, &mut field)?;
            let walled = walled(&case, &crowd, &case.from);
            let right = kind.oracle(&walled).ok_or("an overflow")?;
            check_values(&field, &grid, &right)?;
            check_ways(&field, &grid, &right, rng)?;
            edit(&mut grid, &mut case, Terrain::Digits, rng)?;
            if is_refused(&grid, &case) {
                break;
            }
        }
        Ok(())
    });
}

#[test]
fn all_cheapest_paths() {
    let draw = |size, rng: &mut Rng| {
        let mut case = Case::kind_for_path(size, rng);
        case.question.escape = false;
        case
    };
    check_property(1000, draw, |case| {
        let (grid, options, mut searcher) =
            (case.map.grid(), case.question.options(), Searcher::new());
        let right = match searcher.path(&grid, &case.from, &case.to, &options)? {
            Outcome::Found(path) | Outcome::Partial(path, _) => {
                oracle::all_cheapest(&case.map, &case.question, &case.from, path.end())
            }
            _ => Vec::new(),
        };
        let given = searcher.all_cheapest(&grid, &case.from, &case.to, &options)?;
        ensure!(given == right, "they hold {right:?}, not {given:?}");
        Ok(())
    });
}

#[test]
fn clearance_is_the_distance_to_the_nearest_wall() {
    check_property(
        300,
        |_, rng| Case::any_kind(Size::Tiny, rng),
        |case| {
            let map = &case.map;
            for (cell, given) in map.cells().zip(map.grid().clearance()?) {
                let walls = map.cells().filter(|&wall| !map.is_free(wall));
                let right = walls
                    .map(|wall| map.squared_distance(cell, wall))
                    .fold(f64::INFINITY, f64::min)
                    .sqrt();
                let rounding = if map.kind.spacing.is_some() { 1e-15 * right } else { 0.0 };
                ensure!(
                    given == right || (given - right).abs() <= rounding && right.is_finite(),
                    "at {cell} it is {right}, not {given}"
                );
            }
            Ok(())
        },
    );
}

#[test]
fn a_huge_starting_value_spoils_no_other_tie() -> Verdict {
    let (grid, at) = (Grid::new(1, 9)?, |col| Cell::new(0, col));
    let (options, mut searcher) = (Options::new().moves(leewave::Moves::Eight), Searcher::new());
    let field =
        searcher.field_to_valued(&grid, &[(at(0), 0.0), (at(8), 0.0), (at(4), 1e13)], &options)?;
    assert_eq!(field.path(&grid, at(7))?.map(|path| path.cost()), Some(1.0));
    assert_eq!(field.next_steps(&grid, at(7))?, [at(8)]);

    // Totals that are all huge still tell a step down from a step up.
    let deep = searcher.field_to_valued(&grid, &[(at(0), -1e13), (at(8), -1e13)], &options)?;
    assert_eq!(deep.next_steps(&grid, at(7))?, [at(8)]);
    assert_eq!(deep.nearest(&grid, at(7))?, Some(at(8)));
    let high = searcher.field_to_valued(&grid, &[(at(0), 1e13)], &options)?;
    assert_eq!(searcher.flee(&grid, &high, -1.2)?.next_steps(&grid, at(6))?, [at(7)]);
    Ok(())
}
