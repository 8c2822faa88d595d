//! Lee's labels, the growing shark and the generators.

use leewave::forage::Board;
use leewave::{Cell, Error, Grid, Lee, Options, generate};
use leewave_oracle::{Map, Meal, Rng, Shape, check_outcome};

use crate::cases::{Case, Size};
use crate::runner::{Verdict, ensure, generators, hold};

#[test]
fn lee_labels_every_ring_up_to_the_finish() {
    let draw = |size, rng: &mut Rng| {
        let case = Case::new(size, rng).any_costs(rng);
        Case { from: vec![rng.cell(&case.map)], to: vec![rng.cell(&case.map)], ..case }
    };
    hold(600, draw, |Case { map, from, to, question, .. }| {
        let lee = Lee::new(&map.grid(), from, to)?;
        let right = leewave_oracle::lee(map, from[0], to[0]);
        ensure!(lee.labels() == right, "the labels are {right:?}, not {:?}", lee.labels());
        let plain = Map::plain(map.rows, map.cols, |cell| !map.is_free(cell));
        Ok(check_outcome(&plain, question, (from, to), &Ok(lee.outcome().clone()))?)
    });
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
            for expected in &right {
                time += expected.steps as u64;
                let meal = meals.next();
                let given = meal.map(|it| Meal { cell: it.cell, steps: it.steps, size: it.size });
                assert_eq!(given.as_ref(), Some(expected), "size {start} on {board:?}");
                assert_eq!(meal.map(|meal| meal.time), Some(time));
            }
            assert_eq!((meals.next(), meals.next(), meals.time()), (None, None, time));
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
    let maze = "5x9 map\n#.#######\n#.#.....#\n#.#####.#\n#.......#\n#######.#\n";
    assert_eq!(drawn(&generate::maze(5, 9, 42)?.grid), maze);
    assert_eq!(generate::board(2, 5, 6, 42)?.numbers(), [0, 9, 4, 1, 6, 0, 4, 0, 2, 6]);
    Ok(())
}
