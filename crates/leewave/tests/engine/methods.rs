//! Each method really runs where it should. Right answers alone would not show that, since a slow
//! method gives them too.

use std::sync::atomic::{AtomicUsize, Ordering};

use leewave::{
    Cell, CostRule, Direction, Error, Grid, Hex, Moves, Options, Reason, Searcher, Wrap, generate,
};
use leewave_oracle::{Rng, Shape, Terrain};

use crate::runner::Verdict;

const FOUR: Options = Options::new();
const EIGHT: Options = Options::new().moves(Moves::Eight);
const SIDE: usize = 200;
const FIRST: Cell = Cell::new(0, 0);
const LAST: Cell = Cell::new(SIDE - 1, SIDE - 1);

fn open() -> Grid {
    Grid::new(SIDE, SIDE).expect("a small grid")
}

fn terrain() -> Grid {
    let rng = &mut Rng::new(1);
    Grid::from_cost_fn(SIDE, SIDE, |_| Terrain::Digits.cost(rng)).expect("a small grid")
}

fn method_of_path(grid: &Grid, options: &Options) -> &'static str {
    let mut searcher = Searcher::new();
    assert!(searcher.path(grid, FIRST, LAST, options).is_ok());
    searcher.method()
}

/// One of each kind that the sweep takes.
fn kinds() -> Result<Vec<(Grid, Options)>, Error> {
    let mut with_edges = open();
    with_edges.set_edge(FIRST, Cell::new(0, 1), Some(f64::INFINITY))?;
    with_edges.set_edge(Cell::new(5, 5), Cell::new(90, 9), Some(2.0))?;
    let ramp: Vec<f64> = (0..SIDE * SIDE).map(|at| (1 + at % SIDE) as f64).collect();
    Ok(vec![
        (terrain(), EIGHT),
        (terrain(), EIGHT.cost_rule(CostRule::Mean)),
        (open().with_hex(Hex::OddQ)?, FOUR),
        (open().with_wrap(Wrap::Both)?, FOUR),
        (terrain().with_layers(4)?, FOUR),
        (open().with_heights(&ramp)?, EIGHT.climb_cost(2.0)),
        (open().with_edge_costs(Direction::Down, &ramp)?, FOUR),
        (with_edges, EIGHT),
    ])
}

#[test]
fn paths_take_their_kernels() -> Verdict {
    assert_eq!(method_of_path(&open(), &FOUR), "bit wave");
    assert_eq!(method_of_path(&open(), &EIGHT), "jump points");
    assert_eq!(method_of_path(&terrain(), &FOUR.turn_cost(5.0)), "tile sweep with turns");
    assert_eq!(method_of_path(&open(), &FOUR.fewest_turns(true)), "tile sweep with turns");
    assert_eq!(method_of_path(&open(), &EIGHT.turn_cost(5.0)), "tile sweep with turns");
    assert_eq!(method_of_path(&open(), &FOUR.moves(Moves::Knight)), "A*");
    for (grid, options) in kinds()? {
        assert_eq!(method_of_path(&grid, &options), "tile sweep", "{grid:?} {options:?}");
    }
    let mut searcher = Searcher::new();
    assert!(
        searcher.avoiding(Cell::new(1, 1)).path(&open(), FIRST, LAST, &EIGHT)?.found().is_some()
    );
    assert_eq!(searcher.method(), "jump points");
    Ok(())
}

#[test]
fn a_winding_corridor_takes_the_queue() -> Verdict {
    let is_gap = |cell: Cell| cell.col == if cell.row % 4 == 1 { SIDE - 1 } else { 0 };
    let (grid, mut searcher) =
        (Grid::from_fn(SIDE, SIDE, |cell| cell.row % 2 == 1 && !is_gap(cell))?, Searcher::new());
    assert!(searcher.path(&grid, FIRST, Cell::new(SIDE - 2, 0), &FOUR)?.found().is_some());
    assert_eq!(searcher.method(), "queue wave");
    searcher.field(&grid, FIRST, &FOUR)?;
    assert_eq!(searcher.method(), "queue wave");
    let eight = Options::new().moves(Moves::Eight);
    assert!(searcher.path(&grid, FIRST, Cell::new(SIDE - 2, 0), &eight)?.found().is_some());
    assert_eq!(searcher.method(), "queue wave");
    Ok(())
}

#[test]
fn a_long_way_round_a_wide_maze_takes_the_sweep() -> Verdict {
    let maze = generate::maze(101, 101, 1)?.grid;
    // Every passage becomes three cells wide.
    let narrow = |at: usize| at / 4 * 2 + usize::from(!at.is_multiple_of(4));
    let is_wall = |cell: Cell| !maze.is_free(Cell::new(narrow(cell.row), narrow(cell.col)));
    let (grid, mut searcher) = (Grid::from_fn(201, 201, is_wall)?, Searcher::new());
    let (start, goal) = (Cell::new(1, 1), Cell::new(199, 199));
    let cost = searcher.path(&grid, start, goal, &FOUR)?.found().map(|path| path.cost());
    assert_eq!(searcher.method(), "tile sweep");
    assert_eq!(cost, searcher.field(&grid, start, &FOUR)?.cost(&grid, goal)?);
    assert!(searcher.path(&grid, start, Cell::new(3, 3), &FOUR)?.found().is_some());
    assert_eq!(searcher.method(), "bit wave");
    Ok(())
}

/// All of the map then lies within one bucket of the sweep's queue.
#[test]
fn a_path_over_nearly_even_ground_is_no_more_work_than_two_fields() -> Verdict {
    static POLLS: AtomicUsize = AtomicUsize::new(0);
    let (rng, side) = (&mut Rng::new(1), 1500);
    let grid = Grid::from_cost_fn(side, side, |_| 1.0 + 1e-4 * rng.fraction())?;
    let options = FOUR.interrupt(|| POLLS.fetch_add(1, Ordering::Relaxed) > 1000);
    Searcher::new().field(&grid, FIRST, &options)?;
    let of_a_field = POLLS.swap(0, Ordering::Relaxed);
    let last = Cell::new(side - 1, side - 1);
    assert!(Searcher::new().path(&grid, FIRST, last, &options)?.found().is_some());
    let of_a_path = POLLS.load(Ordering::Relaxed);
    assert!(of_a_field > 3 && of_a_path <= 2 * of_a_field, "{of_a_path} and {of_a_field} polls");
    Ok(())
}

#[test]
fn a_small_edit_is_repaired_on_every_kind() -> Verdict {
    let mut searcher = Searcher::new();
    let others = [
        (open(), FOUR),
        (open(), EIGHT.radius(1.5)),
        (open(), FOUR.inflate(3.0)),
        (open(), FOUR.moves(Moves::Knight)),
    ];
    for (mut grid, options) in kinds()?.into_iter().chain(others) {
        // Inflation makes fractions of whole costs only once there is a wall.
        grid.set_wall(Cell::new(50, 50), true)?;
        let mut field = searcher.field_to(&grid, Cell::new(1, 1), &options)?;
        let farthest =
            field.iter().max_by(|one, other| one.1.total_cmp(&other.1)).ok_or("no cell")?.0;
        for wall in [true, false] {
            grid.set_wall(farthest, wall)?;
            searcher.repair(&grid, &mut field)?;
            assert_eq!(searcher.method(), "repair", "{grid:?} {options:?}");
            assert_eq!(field.cost(&grid, farthest)?.is_none(), wall);
        }
    }
    Ok(())
}

#[test]
fn an_edit_that_is_undone_leaves_the_quick_kernels() -> Verdict {
    let (mut grid, cell) = (open(), Cell::new(3, 3));
    grid.set_cost(cell, 0.001)?;
    grid.set_edge(cell, LAST, Some(1.0))?;
    assert_eq!(method_of_path(&grid, &EIGHT), "tile sweep");
    grid.set_cost(cell, 1.0)?;
    grid.set_edge(cell, LAST, None)?;
    assert_eq!(method_of_path(&grid, &EIGHT), "jump points");
    assert!(!grid.has_costs());
    Ok(())
}

/// Polls come about once a millisecond of counted work, so their number measures a search.
#[test]
fn a_sealed_room_is_found_without_covering_the_map() -> Verdict {
    static POLLS: AtomicUsize = AtomicUsize::new(0);
    let (side, room) = (3000, Cell::new(1000, 1000));
    let gap = |cell: Cell| cell.row.abs_diff(room.row).max(cell.col.abs_diff(room.col));

    let grid =
        Grid::from_cost_fn(side, side, |cell| if gap(cell) == 6 { f64::INFINITY } else { 2.0 })?;
    let mut searcher = Searcher::new().threads(1);
    let options = FOUR.interrupt(|| POLLS.fetch_add(1, Ordering::Relaxed) == usize::MAX);
    let polls = || POLLS.swap(0, Ordering::Relaxed);
    searcher.field(&grid, FIRST, &options)?;
    let of_a_field = polls();

    let start = Cell::new(990, 1000);
    assert_eq!(searcher.path(&grid, start, room, &options)?.reason(), Some(Reason::Disconnected));
    assert_eq!(searcher.costs(&grid, start, [room, start], &options)?, [None, Some(0.0)]);
    assert_eq!(searcher.path(&grid, start, room, &options.closest(true))?.status(), "partial");
    assert!(polls() <= 3 && of_a_field > 3, "a field took {of_a_field} polls");
    Ok(())
}

#[test]
fn an_interrupt_ends_long_work_and_leaves_the_searcher_usable() -> Verdict {
    let (map, mut searcher) = (Shape::Maze.map(1500, 1500, &mut Rng::new(1)), Searcher::new());
    let (from, to) = (Rng::new(1).free_cell(&map), Rng::new(3).free_cell(&map));
    let grid = map.grid();
    for options in [FOUR, EIGHT, FOUR.turn_cost(1.0), EIGHT.turn_cost(1.0)] {
        let stopped = options.clone().interrupt(|| true);
        assert_eq!(searcher.path(&grid, from, to, &stopped), Err(Error::Cancelled), "{options:?}");
        assert_eq!(
            searcher.path(&grid, from, to, &options),
            Searcher::new().path(&grid, from, to, &options)
        );
    }
    assert_eq!(searcher.field(&grid, from, &FOUR.interrupt(|| true)).err(), Some(Error::Cancelled));
    Ok(())
}

#[test]
fn a_repair_obeys_an_interrupt_that_is_raised_only_once() -> Verdict {
    static RAISED: AtomicUsize = AtomicUsize::new(0);
    let (room, door) = (150, Cell::new(150, 0));
    let mut grid = Grid::from_fn(1500, 1500, |cell| cell.row.max(cell.col) == room)?;
    let options = FOUR.interrupt(|| RAISED.swap(0, Ordering::Relaxed) > 0);
    let mut searcher = Searcher::new();
    let mut field = searcher.field(&grid, Cell::new(room + 1, 0), &options)?;

    grid.set_wall(door, false)?;
    RAISED.store(1, Ordering::Relaxed);
    assert_eq!(searcher.repair(&grid, &mut field), Err(Error::Cancelled));
    searcher.repair(&grid, &mut field)?;
    assert_eq!(field.cost(&grid, FIRST)?, Some(151.0));
    Ok(())
}

#[test]
fn a_huge_starting_value_adds_no_work() -> Verdict {
    static POLLS: AtomicUsize = AtomicUsize::new(0);
    let rng = &mut Rng::new(1);
    let grid = Grid::from_cost_fn(600, 600, |_| Terrain::Real.cost(rng))?;
    let options = FOUR.interrupt(|| POLLS.fetch_add(1, Ordering::Relaxed) > 100);
    let [low, high] = [0.0, 1e12].map(|value| {
        let field = Searcher::new().field_to_valued(&grid, &[(FIRST, value)], &options);
        field.map(|_| POLLS.swap(0, Ordering::Relaxed))
    });
    let (low, high) = (low?, high?);
    assert!(low > 0 && high <= low + 1, "{high} polls, against {low}");
    Ok(())
}
