//! Lee's labels, the growing shark and the generators.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use leewave::forage::Board;
use leewave::generate::{self, Neighbours, Solvable};
use leewave::{Cell, Corners, Error, Grid, Hex, Lee, Moves, Options, Wrap};
use leewave_oracle::{Map, Meal, Rng, Shape, check_outcome};

use crate::cases::{Case, Size};
use crate::runner::{Verdict, check_property, ensure, generators};

#[test]
fn lee_labels_every_ring_up_to_the_finish() {
    let draw = |size, rng: &mut Rng| {
        let case = Case::new(size, rng);
        Case { from: vec![rng.cell(&case.map)], to: vec![rng.cell(&case.map)], ..case }
    };
    check_property(600, draw, |Case { map, from, to, question, .. }| {
        let lee = Lee::new(&map.grid(), from, to, &Options::new())?;
        let right = leewave_oracle::lee(map, from[0], to[0]);
        ensure!(lee.labels() == right, "the labels are {right:?}, not {:?}", lee.labels());
        Ok(check_outcome(map, question, (from, to), &Ok(lee.outcome().clone()))?)
    });
}

#[test]
fn lee_refuses_costs() -> Verdict {
    let (plain, from, to) = (Grid::new(1, 3)?, Cell::new(0, 0), Cell::new(0, 2));
    let mut toll = plain.clone();
    toll.set_edge(from, to, Some(5.0))?;
    let table = plain.with_edge_costs(leewave::Direction::Right, &[1.0, 2.0, 1.0])?;
    for grid in [Grid::from_costs(1, 3, &[1.0, 9.0, 1.0])?, toll, table] {
        assert_eq!(Lee::new(&grid, from, to, &Options::new()), Err(leewave::Error::HasCosts));
    }
    Ok(())
}

const HEXES: [Hex; 4] = [Hex::OddR, Hex::EvenR, Hex::OddQ, Hex::EvenQ];

/// The moves from `starts` to every cell, by a plain queue over the moves that exist.
fn steps_from(grid: &Grid, starts: &[Cell], options: &Options) -> BTreeMap<Cell, i32> {
    let walker = grid.walker(options).expect("valid options");
    let mut queue: VecDeque<_> = starts.iter().map(|&start| (start, 0)).collect();
    let mut steps = BTreeMap::new();
    while let Some((cell, count)) = queue.pop_front() {
        if grid.is_free(cell) && !steps.contains_key(&cell) {
            steps.insert(cell, count);
            queue.extend(walker.moves_from(cell).into_iter().map(|(next, _)| (next, count + 1)));
        }
    }
    steps
}

#[test]
fn lee_counts_every_kind_of_move_as_one_step() -> Verdict {
    for mut rng in generators(400) {
        let (rows, cols) = (2 * rng.range(1..=6), 2 * rng.range(1..=6));
        let costs: Vec<_> =
            (0..rows * cols).map(|_| rng.pick(&[1.0, 1.0, 1.0, f64::INFINITY])).collect();
        let (grid, square) =
            (Grid::from_costs(rows, cols, &costs)?, rng.pick(&[Moves::Four, Moves::Eight]));
        let (mut grid, moves) = match rng.range(0..=4) {
            0 => (grid.with_hex(rng.pick(&HEXES))?, Moves::Six),
            1 => (grid.with_wrap(Wrap::Both)?, square),
            2 => (grid.with_layers(2)?, Moves::Six),
            3 => (grid, Moves::Knight),
            _ => (grid, square),
        };
        let [start, goal, from, to] =
            [(); 4].map(|()| Cell::new(rng.range(0..=rows - 1), rng.range(0..=cols - 1)));
        if from != to {
            grid.set_edge(from, to, Some(rng.pick(&[1.0, f64::INFINITY])))?;
        }
        let corners = rng.pick(&[Corners::Never, Corners::One, Corners::Always]);
        let options = Options::new().moves(moves).corners(corners);
        let (lee, steps) =
            (Lee::new(&grid, start, goal, &options)?, steps_from(&grid, &[start], &options));
        let last = steps.get(&goal).copied();
        for (at, &label) in lee.labels().iter().enumerate() {
            let cell = Cell::new(at / cols, at % cols);
            let reached = steps.get(&cell).filter(|&&steps| last.is_none_or(|last| steps <= last));
            assert_eq!(label, reached.map_or(-i32::from(!grid.is_free(cell)), |steps| steps + 1));
        }
        let labels = lee.path().map(|path| Vec::from_iter(path.cells().map(|cell| steps[&cell])));
        assert_eq!(labels, last.map(|last| Vec::from_iter(0..=last)));
    }
    Ok(())
}

#[test]
fn a_solvable_field_has_a_path_up_to_the_most_walls() -> Verdict {
    for mut rng in generators(150) {
        let (rows, cols) = (rng.range(1..=9), rng.range(1..=9));
        let (empty, hex) = (Grid::new(rows, cols)?, rng.pick(&HEXES));
        let (neighbours, empty, options) = match rng.range(0..=2) {
            0 => (Neighbours::Sides, empty, Options::new()),
            1 => (
                Neighbours::Corners,
                empty,
                Options::new().moves(Moves::Eight).corners(Corners::Always),
            ),
            _ => (Neighbours::Hexagons(hex), empty.with_hex(hex)?, Options::new()),
        };
        let ends = [(); 4].map(|()| Cell::new(rng.range(0..=rows - 1), rng.range(0..=cols - 1)));
        let (starts, goals) = (&ends[..rng.range(1..=2)], &ends[rng.range(2..=3)..]);
        let nearest = |grid: &Grid| {
            let steps = steps_from(grid, starts, &options);
            goals.iter().filter_map(|goal| steps.get(goal)).min().map(|&steps| steps as usize)
        };
        let kept = BTreeSet::from_iter(starts.iter().chain(goals));
        let most = rows * cols - kept.len() - nearest(&empty).unwrap().saturating_sub(1);

        let (fields, seed) = (Solvable::new(rows, cols, starts, goals, neighbours)?, rng.bits());
        assert_eq!(fields.most_walls(), most);
        assert!(matches!(fields.field(most + 1, seed), Err(Error::TooMany { .. })));
        for walls in [rng.range(0..=most), most] {
            let grid = fields.field(walls, seed)?;
            assert_eq!(grid.free_count(), rows * cols - walls);
            assert!(nearest(&grid).is_some() && kept.iter().all(|&&end| grid.is_free(end)));
        }
    }
    Ok(())
}

/// Fish of any density, among fish too big to pass that stand in the shape of walls.
fn board(size: Size, rng: &mut Rng) -> Board {
    let (rows, cols) = size.draw(rng);
    let walls = rng.pick(&Shape::ALL).map(rows, cols, rng);
    let biggest = rng.pick(&[1, 3, 6, 6, 14, 40]);
    // The oracle searches the whole board for each meal, so a big board has few.
    let wall = if rows * cols < 500 { rng.pick(&[3, 5, 12, 300, u32::MAX]) } else { 1000 };
    let most_fish = 1e6 / (rows * cols) as f64;
    let density = rng.pick(&[0.003, 0.02, 0.2, 0.5, 1.0_f64]).min(most_fish / (rows * cols) as f64);
    let number = |cell| match rng.range(1..=biggest) as u32 {
        _ if !walls.is_free(cell) => wall,
        fish if fish != 9 && rng.chance(density) => fish,
        _ => 0,
    };
    let mut numbers: Vec<u32> = walls.cells().map(number).collect();
    numbers[walls.index(rng.free_cell(&walls))] = 9;
    Board::from_numbers(rows, cols, &numbers).expect("a valid board")
}

#[test]
fn the_shark_eats_what_the_oracle_says() -> Verdict {
    let mut biggest_grown = 0;
    for (size, usual) in [(Size::Tiny, 2000), (Size::Awkward, 200), (Size::Large, 30)] {
        for mut rng in generators(usual) {
            let (board, start) = (board(size, &mut rng), rng.pick(&[1, 2, 2, 2, 4, 8, 300]));
            let right = leewave_oracle::forage(board.cols(), board.numbers(), start);
            let (mut meals, mut time) = (board.meals(start)?, 0);
            let mut tying = board.meals(start)?;
            for expected in &right {
                time += expected.steps as u64;
                let (meal, (same, ties)) = (meals.next(), tying.with_ties().next().unzip());
                assert_eq!(meal, same);
                let given = (meal.zip(ties)).map(|(it, ties)| Meal {
                    cell: it.cell,
                    steps: it.steps,
                    size: it.size,
                    ties,
                });
                assert_eq!(given.as_ref(), Some(expected), "size {start} on {board:?}");
                assert_eq!(meal.map(|meal| meal.time), Some(time));
            }
            assert_eq!((meals.next(), meals.next(), meals.time()), (None, None, time));
            assert_eq!(tying.with_ties().next(), None);
            assert_eq!(tying.time(), time);
            biggest_grown = biggest_grown.max(if start < 9 { meals.size() } else { 0 });
        }
    }
    assert!(biggest_grown > 9, "no shark grew past the number that marks it");
    Ok(())
}

#[test]
fn a_board_needs_one_shark() {
    assert_eq!(Board::from_numbers(1, 2, &[0, 1]), Err(Error::NoShark));
    let (first, second) = (Cell::new(0, 1), Cell::new(1, 0));
    assert_eq!(Board::from_numbers(2, 2, &[0, 9, 9, 9]), Err(Error::TwoSharks { first, second }));
}

#[test]
fn generators_place_exactly_what_was_asked() -> Verdict {
    for mut rng in generators(200) {
        let (rows, cols) = Size::Tiny.draw(&mut rng);
        let (corner, most) = (Cell::new(rows - 1, 0), rows * cols - 1);
        let count = rng.range(0..=most);
        let grid = generate::field(rows, cols, count, &[corner, corner], rng.bits())?;
        assert!(grid.is_free(corner));
        assert_eq!(grid.free_count(), rows * cols - count);
        let too_many = Error::TooMany { what: "walls", asked: most + 1, most };
        assert_eq!(generate::field(rows, cols, most + 1, &[corner], 0).err(), Some(too_many));

        let board = generate::board(rows, cols, count, rng.bits())?;
        assert_eq!(board.numbers().iter().filter(|fish| (1..=6).contains(*fish)).count(), count);
    }
    Ok(())
}

#[test]
fn a_maze_is_a_tree_that_joins_its_ends() -> Verdict {
    for mut rng in generators(200) {
        let maze = generate::maze(rng.range(3..=30), rng.range(3..=70), rng.bits())?;
        let (grid, map) = (&maze.grid, Map::of(&maze.grid));
        assert!(grid.is_free(maze.start) && grid.is_free(maze.goal));
        assert_eq!(grid.components(&Options::new())?.count(), 1);
        let links = |by| {
            let linked = |&at: &Cell| map.offset(at, by).is_some_and(|next| map.is_free(next));
            map.cells().filter(|&at| map.is_free(at)).filter(linked).count()
        };
        assert_eq!(links((0, 1)) + links((1, 0)), grid.free_count() - 1);
    }
    Ok(())
}

#[test]
fn a_seed_gives_the_same_map_for_ever() -> Verdict {
    let drawn = |grid: &Grid| format!("{:?}", Map::of(grid));
    assert_eq!(
        drawn(&generate::field(3, 8, 9, &[], 42)?),
        "3x8 map\n#....#..\n.#..##..\n##....##\n"
    );
    let fields = Solvable::new(4, 9, &[Cell::new(3, 0)], &[Cell::new(0, 8)], Neighbours::Sides)?;
    assert_eq!(
        drawn(&fields.field(14, 42)?),
        "4x9 map\n#...#..#.\n##...###.\n##.#.....\n...#...##\n"
    );
    assert_eq!(
        drawn(&fields.field(24, 42)?),
        "4x9 map\n##.......\n#..######\n#.#######\n..#######\n"
    );
    let maze = "5x9 map\n#.#######\n#.#.....#\n#.#####.#\n#.......#\n#######.#\n";
    assert_eq!(drawn(&generate::maze(5, 9, 42)?.grid), maze);
    assert_eq!(generate::board(2, 5, 6, 42)?.numbers(), [0, 9, 4, 1, 6, 0, 4, 0, 2, 6]);
    Ok(())
}
