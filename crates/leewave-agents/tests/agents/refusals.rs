use leewave::{Cell, Direction, Grid, Moves, Options, Searcher, TurnRule};
use leewave_agents::{Error, Planner, advance};

fn cells(cols: &[usize]) -> Vec<Cell> {
    cols.iter().map(|&col| Cell::new(0, col)).collect()
}

#[test]
fn bad_ends_are_named() {
    let grid: Grid = "...#".parse().unwrap();
    for (starts, goals, message) in [
        (&[0, 1][..], &[2][..], "2 starts and 1 goals"),
        (&[0, 0], &[1, 2], "agents 0 and 1 share the start 0,0"),
        (&[0, 2], &[1, 1], "agents 0 and 1 share the goal 0,1"),
        (&[0, 1], &[1, 3], "the goal of agent 1, 0,3, is a wall"),
        (&[4], &[1], "cell 0,4 is outside"),
    ] {
        let error = Planner::new().plan(&grid, &cells(starts), &cells(goals), 0).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn whatever_is_not_one_step_a_move_is_refused_by_name() {
    let open = || Grid::new(3, 3).unwrap();
    let mut toll = open();
    toll.set_edge(Cell::new(0, 0), Cell::new(2, 2), Some(2.5)).unwrap();
    let plain = Options::new;
    for (grid, options, name) in [
        (Grid::from_costs(1, 2, &[1.0, 2.0]).unwrap(), plain(), "costs"),
        (toll, plain(), "edges"),
        (open().with_edge_costs(Direction::Right, &[3.0; 9]).unwrap(), plain(), "edge_cost"),
        (open(), plain().moves(Moves::Eight).diagonal_cost(1.5), "diagonal_cost"),
        (open(), plain().steps([((0, 1), 2.0)]), "step"),
        (open(), plain().unit(2), "unit"),
        (open(), plain().turn_rule(TurnRule::Angle), "turn_rule"),
        (open(), plain().max_cost(5.0), "max_cost"),
        (open(), plain().inflate(2.0), "inflate"),
        (open(), plain().turn_cost(1.0), "turn_cost"),
        (open(), plain().within(1), "within"),
        (open().with_heights(&[0.0; 9]).unwrap(), plain().climb_cost(1.0), "climb_cost"),
    ] {
        match Planner::new().options(options).plan(&grid, &cells(&[0]), &cells(&[1]), 0) {
            Err(Error::Engine(leewave::Error::BadOption { option, .. })) => {
                assert_eq!(option, name)
            }
            other => panic!("{name} gave {other:?}"),
        }
    }
}

#[test]
fn only_walkers_that_cannot_touch_are_moved() {
    let (grid, goal) = (Grid::new(5, 5).unwrap(), Cell::new(2, 3));
    let step = |options: Options| {
        let field = Searcher::new().field_to(&grid, goal, &options).unwrap();
        advance(&grid, &field, &mut [Cell::new(2, 1)]).map_err(|error| error.to_string())
    };
    assert!(step(Options::new().radius(0.5)).unwrap_err().starts_with("radius"));
    assert!(step(Options::new().unit(2)).unwrap_err().starts_with("unit"));
    assert_eq!(step(Options::new().radius(0.49)), Ok(1));
    let small = Planner::new().options(Options::new().radius(0.49));
    let plan = small.plan(&grid, &cells(&[0]), &cells(&[4]), 0).unwrap().solved().unwrap();
    assert_eq!(plan.makespan(), 4);
}

#[test]
fn tables_past_the_limit_are_refused_before_any_work() {
    let (grid, ends) = (Grid::new(2000, 2000).unwrap(), cells(&Vec::from_iter(0..1000)));
    let error = Planner::new().plan_while(&grid, &ends, &ends, |_| panic!("it began")).unwrap_err();
    assert!(matches!(error, Error::OverLimit { needed: 8_000_000_000.., .. }), "{error}");
}

#[test]
fn a_goal_too_far_to_count_is_refused() {
    let grid = Grid::new(1, 70_000).unwrap();
    let plan = |goal| Planner::new().plan(&grid, &cells(&[0]), &cells(&[goal]), 0);
    assert_eq!(plan(65_534), Err(Error::TooFar { agent: 0, most: 65_533 }));
    assert_eq!(plan(65_533).unwrap().solved().unwrap().makespan(), 65_533);
}

#[test]
fn a_crowd_that_is_refused_stays_put() {
    let mut grid: Grid = "....#".parse().unwrap();
    let field = Searcher::new().field_to(&grid, Cell::new(0, 3), &Options::new()).unwrap();
    let mut positions = cells(&[0, 0, 5]);
    let error = advance(&grid, &field, &mut positions).unwrap_err();
    assert!(error.to_string().contains("outside"), "{error}");
    assert_eq!(positions, cells(&[0, 0, 5]));
    grid.set_wall(Cell::new(0, 2), true).unwrap();
    assert_eq!(advance(&grid, &field, &mut cells(&[0])), Err(leewave::Error::Stale.into()));
}
