//! Bodies with a radius, and others that move on fixed paths.

use leewave::{Cell, Grid, Options};
use leewave_agents::{Error, Outcome, Planner, Progress};
use leewave_oracle::Rng;

use crate::brute_force::least_sum_of_costs;
use crate::world::{World, generators};

fn planner(world: &World, seed: u64) -> Planner {
    Planner::new().options(world.options.clone()).moving(world.moving.clone()).seed(seed)
}

/// A random world with one of these radii, if its edges allow that, and a few others that wander.
/// Those may jump, run into each other, and go where no body fits.
fn busy_world(side: usize, radii: &[f64], others: usize, rng: &mut Rng) -> World {
    let narrow = World::random(side, rng);
    let wide = narrow.options.clone().radius(radii[rng.below(radii.len())]);
    let options = if narrow.grid.walker(&wide).is_ok() { wide } else { narrow.options.clone() };
    let mut world = World::new(narrow.grid.clone(), options);
    for _ in 0..others {
        let mut path = narrow.cells(1, rng);
        for time in 0..rng.below(3 * side) {
            let moves =
                if rng.chance(0.1) { &narrow.cells(1, rng) } else { &narrow.moves[&path[time]] };
            path.push(*moves.get(rng.below(moves.len() + 1)).unwrap_or(&path[time]));
        }
        world.moving.push(path);
    }
    world
}

/// Starts and goals for up to `count` bodies.
fn ends(world: &World, count: usize, rng: &mut Rng) -> (Vec<Cell>, Vec<Cell>) {
    let [mut starts, mut goals] = [(); 2].map(|()| {
        let mut apart: Vec<Cell> = Vec::new();
        for cell in world.cells(4 * count, rng) {
            if apart.len() < count && !apart.iter().any(|&other| world.touch(cell, other)) {
                apart.push(cell);
            }
        }
        apart
    });
    starts.truncate(goals.len());
    goals.truncate(starts.len());
    (starts, goals)
}

/// Returns how many plans cost more than the lower bound, and how many were proved impossible.
fn compare(cases: usize, effort: u64, make: impl Fn(&mut Rng) -> (World, usize)) -> (usize, usize) {
    let (mut delayed, mut impossible) = (0, 0);
    for mut rng in generators(cases) {
        let (world, count) = make(&mut rng);
        let (starts, goals) = ends(&world, count, &mut rng);
        let least = least_sum_of_costs(&world, &starts, &goals);
        let case = format!("{starts:?} to {goals:?} in {world:?}");
        match planner(&world, rng.bits()).plan(&world.grid, &starts, &goals, effort).unwrap() {
            Outcome::Solved(plan) => {
                world.check(&plan, &starts, &goals);
                assert_eq!((Some(plan.sum_of_costs()), plan.is_optimal()), (least, true), "{case}");
                delayed += usize::from(plan.sum_of_costs() > plan.lower_bound());
            }
            Outcome::Impossible { cut_off, .. } => {
                assert_eq!(least, None, "{case}");
                impossible += usize::from(count == 1 || cut_off.is_none());
            }
            other => panic!("{other:?} for {case}"),
        }
    }
    (delayed, impossible)
}

#[test]
fn the_first_plan_for_one_agent_is_the_cheapest() {
    let radii = [0.0, 0.0, 0.0, 0.5, 0.75, 1.0, 1.5];
    let seen = compare(1000, 0, |rng| (busy_world(8, &radii, 1 + rng.below(4), rng), 1));
    assert!(seen.0 > 100 && seen.1 > 100, "{seen:?}");
}

#[test]
fn a_few_agents_among_others_agree_with_brute_force() {
    let seen = compare(300, 5000, |rng| {
        let world = busy_world(3, &[0.0], 1, rng);
        let count = if world.moves.values().map(Vec::len).sum::<usize>() <= 24 { 3 } else { 2 };
        (world, count)
    });
    assert!(seen.0 > 20 && seen.1 > 3, "{seen:?}");
}

#[test]
fn two_bodies_agree_with_brute_force() {
    let radii = [0.5, 0.5, 0.71, 0.9, 1.0];
    let seen = compare(200, 5000, |rng| (busy_world(4, &radii, rng.below(3) / 2, rng), 2));
    assert!(seen.0 > 15 && seen.1 > 3, "{seen:?}");
}

#[test]
fn crowded_plans_are_legal_wherever_the_work_stops() {
    let (mut solved, mut undecided) = (0, 0);
    for mut rng in generators(150) {
        let world = busy_world(16, &[0.0, 0.5, 0.75, 1.0, 1.2], rng.below(3), &mut rng);
        let (starts, goals) = ends(&world, 2 + rng.below(8), &mut rng);
        let effort = [0, 10, 100][rng.below(3)];
        let go_on = |it: Progress| it.effort < it.sum_of_costs.map_or(1000, |_| effort);
        match planner(&world, rng.bits()).plan_while(&world.grid, &starts, &goals, go_on).unwrap() {
            Outcome::Solved(plan) => {
                world.check(&plan, &starts, &goals);
                solved += 1;
            }
            other => undecided += usize::from(other.status() == "timeout"),
        }
    }
    assert!(solved > 50 && undecided * 20 < solved, "{solved} and {undecided}");
}

#[test]
fn ends_are_refused_just_where_bodies_touch() {
    for mut rng in generators(600) {
        let world = busy_world(10, &[0.5, 0.71, 0.87, 1.0, 1.3, 1.5, 2.0], 0, &mut rng);
        let cells = world.cells(2, &mut rng);
        let outcome = planner(&world, 0).plan(&world.grid, &cells, &cells, 0);
        let is_refused = matches!(outcome, Err(Error::TooNear { first: 0, second: 1, .. }));
        assert_eq!(is_refused, cells.len() == 2 && world.touch(cells[0], cells[1]), "{world:?}");
    }
}

#[test]
fn two_bodies_pass_in_a_corridor_only_if_it_has_a_bay() {
    for (depth, status) in [(0, "impossible"), (2, "impossible"), (3, "solved")] {
        let is_open =
            |cell: Cell| cell.row < 3 || cell.row < 3 + depth && (28..31).contains(&cell.col);
        let grid = Grid::from_fn(6, 60, |cell| !is_open(cell)).unwrap();
        let world = World::new(grid, Options::new().radius(1.0));
        let (starts, goals) =
            ([1, 58].map(|col| Cell::new(1, col)), [58, 1].map(|col| Cell::new(1, col)));
        let outcome = planner(&world, 0).plan(&world.grid, &starts, &goals, 100).unwrap();
        assert_eq!(outcome.status(), status);
        outcome.solved().inspect(|plan| world.check(plan, &starts, &goals));
    }
}

#[test]
fn bad_moving_paths_are_named() {
    let (grid, cell) = (World::parse("...#").grid, |col| Cell::new(0, col));
    for (path, message) in [
        (vec![], "moving path 1 is empty"),
        (vec![cell(2), cell(3)], "moving path 1 is in the wall 0,3 at time 1"),
        (vec![cell(4)], "cell 0,4 is outside"),
    ] {
        let planner = Planner::new().moving(vec![vec![cell(1)], path]);
        let error = planner.plan(&grid, &[cell(0)], &[cell(0)], 0).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn agents_keep_to_their_kinds_of_ground_while_others_cross_the_rest() {
    let grid = Grid::new(3, 3).unwrap().with_kinds(&[0, 1, 0, 0, 1, 0, 0, 0, 0]).unwrap();
    let boat = Vec::from_iter([0, 1, 1, 2, 1].map(|row| Cell::new(row, 1)));
    let plan = |water| {
        let planner = Planner::new().options(Options::new().kind_costs([(0, 1.0), (1, water)]));
        planner.moving(vec![boat.clone()]).plan(&grid, &[Cell::new(0, 0)], &[Cell::new(0, 2)], 0)
    };
    assert_eq!(plan(f64::INFINITY).unwrap().solved().unwrap().sum_of_costs(), 7);
    assert!(plan(2.0).unwrap_err().to_string().starts_with("kind_costs must all be 1"));
}
