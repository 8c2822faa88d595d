//! Shortest lines, line of sight and smoothing, against the visibility-graph oracle.

use leewave::{
    Batch, Cell, Corners, CostRule, Error, Grid, Hex, Index, Moves, Options, Outcome, Path, Reason,
    Searcher, Wrap,
};
use leewave_oracle::{Map, Rng, Shape, Terrain, any_angle};

use crate::runner::generators;

const ANY: Options = Options::new().moves(Moves::Any);

fn place(cell: Cell) -> [f64; 2] {
    [cell.row as f64, cell.col as f64]
}

fn is_near(one: f64, other: f64) -> bool {
    (one - other).abs() <= 1e-10 * other
}

/// Mostly tiny. Some cross a word of bits, and some are lattices, whose corners all lie in line.
fn random_map(rng: &mut Rng) -> Map {
    let (rows, cols) = match rng.below(8) {
        0 => (rng.range(1..=5), rng.range(60..=135)),
        1 => (rng.range(30..=80), rng.range(1..=5)),
        _ => (rng.range(1..=16), rng.range(1..=16)),
    };
    if rng.chance(0.75) {
        return rng.pick(&Shape::ALL).map(rows, cols, rng);
    }
    let (period, lean) = (rng.range(2..=5), rng.range(1..=3));
    Map::plain(rows, cols, |cell| (cell.row * lean + cell.col) % period == 0 && rng.chance(0.7))
}

/// One cell, a few, a block of them or many.
fn random_ends(map: &Map, rng: &mut Rng) -> Vec<Cell> {
    let first = rng.free_cell(map);
    let in_block = |cell: &Cell| cell.row.abs_diff(first.row).max(cell.col.abs_diff(first.col)) < 3;
    match rng.below(10) {
        0 => map.cells().filter(in_block).collect(),
        1 => (0..20).map(|_| rng.cell(map)).collect(),
        2 | 3 => vec![first, rng.cell(map), rng.cell(map)],
        _ => vec![first],
    }
}

/// The map with walls wherever the walker does not fit.
fn fitted(grid: &Grid, options: &Options) -> Map {
    let options = options.clone().moves(Moves::Eight);
    let walker = grid.walker(&options).unwrap();
    Map::plain(grid.rows(), grid.cols(), |cell| !walker.fits(cell))
}

/// The points are legal, and the cells are a walk that stays beside them.
fn assert_legal(map: &Map, path: &Path) {
    let points = path.points().unwrap();
    assert_eq!([points[0], points[points.len() - 1]], [path.start(), path.end()].map(place));
    assert_eq!(path.turns(), points.len().saturating_sub(2));
    for line in points.windows(2) {
        assert!(
            line[0] != line[1] && any_angle::sees(map, line[0], line[1]),
            "{line:?} on {map:?}"
        );
    }
    let cells: Vec<_> = path.cells().collect();
    assert_eq!([cells[0], cells[path.steps()]], [path.start(), path.end()]);
    assert!(path.waypoints().iter().all(|bend| cells.contains(bend)));
    for pair in cells.windows(2) {
        let apart = pair[0].row.abs_diff(pair[1].row) + pair[0].col.abs_diff(pair[1].col);
        assert!(apart == 1 && map.is_free(pair[1]), "{pair:?} of {points:?} on {map:?}");
        assert!(any_angle::touches(points, pair[1]), "{pair:?} of {points:?} on {map:?}");
    }
}

/// The length and the chosen goal are the oracle's.
fn assert_shortest(map: &Map, [from, to]: [&[Cell]; 2], limit: f64, outcome: Outcome) {
    let usable = |cells: &[Cell]| cells.iter().copied().filter(|&cell| map.is_free(cell)).collect();
    let (starts, goals): (Vec<_>, Vec<_>) = (usable(from), usable(to));
    let lengths = any_angle::lengths(map, &starts, &goals);
    let least = lengths.iter().copied().fold(f64::INFINITY, f64::min);
    let case = format!("{from:?} to {to:?} within {limit} on {map:?}");
    let Some(path) = outcome.found() else {
        return assert!(least.is_infinite() || least > limit, "no path, not {least}: {case}");
    };
    let winner = goals
        .iter()
        .zip(lengths)
        .filter(|&(_, length)| is_near(length, least))
        .map(|it| *it.0)
        .min();
    let points = path.points().unwrap();
    assert!(is_near(path.cost(), least), "{points:?} is not {least} long: {case}");
    assert!(is_near(any_angle::length(points), least) && least <= limit + 1e-9, "{case}");
    assert!(starts.contains(&path.start()) && Some(path.end()) == winner, "{points:?}: {case}");
    assert!(points.windows(3).all(|bend| !any_angle::is_straight(bend)), "{points:?}: {case}");
    assert_legal(map, &path);
}

#[test]
fn paths_are_shortest_between_edits() {
    let mut searcher = Searcher::new();
    for mut rng in generators(900) {
        let mut grid = random_map(&mut rng).grid();
        let options = match rng.below(8) {
            0 => ANY.unit(2),
            1 => ANY.radius(0.49),
            _ => ANY,
        };
        if rng.chance(0.5) {
            grid.prepare(&options).unwrap();
        }
        for _ in 0..4 {
            let map = fitted(&grid, &options);
            let (from, to) = (random_ends(&map, &mut rng), random_ends(&map, &mut rng));
            let limit = if rng.chance(0.2) { rng.below(12) as f64 } else { f64::INFINITY };
            let outcome = searcher.path(&grid, &from, &to, &options.clone().max_cost(limit));
            assert_shortest(&map, [&from, &to], limit, outcome.unwrap());
            for _ in 0..rng.below(4) {
                let cell = rng.cell(&map);
                grid.set_wall(cell, grid.is_free(cell)).unwrap();
            }
        }
    }
}

/// Here a corner sees more than its fan keeps, and the wall sends the search among them all.
#[test]
fn paths_among_sparse_specks_are_shortest() {
    for mut rng in generators(4) {
        let is_wall = |cell: Cell| cell.row == 150 && cell.col > 10 || rng.chance(0.005);
        let map = Map::plain(300, 60, is_wall);
        let (grid, mut searcher) = (map.grid(), Searcher::new());
        let start = [Cell::new(rng.below(20), 59)];
        let goals: Vec<_> = (0..200).map(|_| rng.free_cell(&map)).collect();
        let starts = if map.is_free(start[0]) { &start[..] } else { &[] };
        for (goal, length) in goals.iter().zip(any_angle::lengths(&map, starts, &goals)) {
            let path = searcher.path(&grid, start, goal, &ANY).unwrap().found();
            assert!(path.map_or(length.is_infinite(), |path| is_near(path.cost(), length)));
        }
    }
}

#[test]
fn an_edited_grid_answers_as_a_new_one() {
    for mut rng in generators(12) {
        let mut map = rng.pick(&Shape::ALL).map(90, 140, &mut rng);
        let (mut grid, mut searcher) = (map.grid(), Searcher::new());
        grid.prepare(&ANY).unwrap();
        for edits in [1, 1, 1, 3, 30, 1, 600, 1, 5000] {
            for _ in 0..edits {
                let (cell, is_wall) = (rng.cell(&map), rng.chance(0.2));
                map.set(cell, if is_wall { f64::INFINITY } else { 1.0 });
                grid.set_wall(cell, is_wall).unwrap();
            }
            let (fresh, copy) = (map.grid(), grid.clone());
            for _ in 0..8 {
                let (from, to) = (rng.free_cell(&map), rng.free_cell(&map));
                let mut ask = |grid| searcher.path(grid, from, to, &ANY).unwrap();
                let expected = ask(&fresh);
                assert_eq!([ask(&grid), ask(&copy)], [expected.clone(), expected]);
            }
        }
    }
}

#[test]
fn within_closest_and_avoid_choose_goals_and_walls_as_for_moves() {
    let mut searcher = Searcher::new();
    for mut rng in generators(300) {
        let mut map = random_map(&mut rng);
        let (grid, from, to) = (map.grid(), rng.free_cell(&map), rng.cell(&map));
        let apart = |cell: Cell| [cell.row.abs_diff(to.row), cell.col.abs_diff(to.col)];

        let reach = rng.range(1..=4);
        let near: Vec<_> =
            map.cells().filter(|&cell| apart(cell).iter().all(|&by| by <= reach)).collect();
        let outcome = searcher.path(&grid, from, to, &ANY.within(reach)).unwrap();
        assert_shortest(&map, [&[from], &near], f64::INFINITY, outcome);

        if let Outcome::Partial(path, _) =
            searcher.path(&grid, from, to, &ANY.closest(true)).unwrap()
        {
            let parts = grid.components(&ANY).unwrap();
            let reached = map.cells().filter(|&cell| parts.of(cell) == parts.of(from));
            let squared = |cell| apart(cell).iter().map(|by| by * by).sum::<usize>();
            let least = reached.map(squared).min().unwrap();
            let nearest: Vec<_> = map.cells().filter(|&cell| squared(cell) == least).collect();
            assert_shortest(&map, [&[from], &nearest], f64::INFINITY, Outcome::Found(path));
        }

        let avoid: Vec<_> =
            (0..4).map(|_| rng.cell(&map)).filter(|&it| it != from && it != to).collect();
        avoid.iter().for_each(|&cell| map.set(cell, f64::INFINITY));
        let outcome = searcher.avoiding(avoid).path(&grid, from, to, &ANY).unwrap();
        assert_shortest(&map, [&[from], &[to]], f64::INFINITY, outcome);
    }
}

#[test]
fn an_escape_leads_into_the_lines() {
    let grid: Grid = "##....\n##....\n##....".parse().unwrap();
    let (from, to) = (Cell::new(0, 1), Cell::new(2, 5));
    let path = Searcher::new().path(&grid, from, to, &ANY.escape(true)).unwrap().found().unwrap();
    assert_eq!(path.points().unwrap(), [[0.0, 1.0], [0.0, 2.0], [2.0, 5.0]]);
    assert!(is_near(path.cost(), 1.0 + 13_f64.sqrt()));
}

#[test]
fn a_missing_path_has_its_reason() {
    let reason = |grid: &Grid, to, options: &Options| {
        Searcher::new().path(grid, Cell::new(0, 0), to, options).unwrap().reason()
    };
    let grid: Grid = "..#..\n.....\n..#..".parse().unwrap();
    assert_eq!(reason(&grid, Cell::new(0, 3), &ANY.unit(2)), Some(Reason::TooNarrow));
    assert_eq!(reason(&grid, Cell::new(0, 3), &ANY.max_cost(3.0)), Some(Reason::OverLimit));
    let mut rng = Rng::new(1);
    let is_wall = |cell: Cell| cell.col == 200 || cell.row > 0 && rng.chance(0.1);
    let halves = Map::plain(400, 400, is_wall).grid();
    assert_eq!(reason(&halves, Cell::new(0, 399), &ANY), Some(Reason::Disconnected));
}

#[test]
fn sight_is_the_oracles() {
    for mut rng in generators(600) {
        let map = random_map(&mut rng);
        let grid = map.grid();
        for _ in 0..40 {
            let (from, to) = (rng.cell(&map), rng.cell(&map));
            // The viewer may be a wall.
            let mut opened = map.clone();
            opened.set(from, 1.0);
            let expected = map.is_free(to) && any_angle::sees(&opened, place(from), place(to));
            assert_eq!(grid.sees(from, to), Ok(expected), "{from} to {to} on {map:?}");
        }
    }
}

#[test]
fn smoothing_is_legal_and_never_dearer() {
    let mut searcher = Searcher::new();
    for mut rng in generators(2500) {
        let map = rng.pick(&Terrain::ALL).cover(random_map(&mut rng), &mut rng);
        let rule = rng.pick(&[CostRule::Enter, CostRule::Mean]);
        let options = Options::new()
            .moves(rng.pick(&[Moves::Four, Moves::Eight]))
            .corners(rng.pick(&[Corners::Never, Corners::One]))
            .cost_rule(rule);
        let (grid, from, to) = (map.grid(), rng.free_cell(&map), rng.free_cell(&map));
        let mut find = |options: &Options| searcher.path(&grid, from, to, options).ok()?.found();
        let Some(moves) = find(&options) else { continue };
        let lines = find(&options.smooth(true)).unwrap();
        let points = lines.points().unwrap();
        assert!(moves.points().is_none() && lines.cost() <= moves.cost());
        assert_eq!([lines.start(), lines.end()], [from, to]);
        assert_legal(&map, &lines);
        let price = any_angle::cost(&map, points, rule);
        assert!(
            (lines.cost() - price).abs() <= 1e-6 * price,
            "{points:?} costs {price} on {map:?}"
        );
    }
}

#[test]
fn every_point_of_a_smoothed_line_keeps_the_radius() {
    let (mut searcher, mut straightened) = (Searcher::new(), 0);
    for mut rng in generators(1500) {
        let map = Shape::Noise(rng.pick(&[0.005, 0.02, 0.05])).map(24, 30, &mut rng);
        let radius = rng.pick(&[0.5, 0.8, 1.0, 1.4, 1.5, 2.0, 2.2, 2.9]);
        let moves = Options::new().moves(rng.pick(&[Moves::Four, Moves::Eight])).radius(radius);
        let (grid, from, to) = (map.grid(), rng.free_cell(&map), rng.free_cell(&map));
        let mut find = |options: &Options| searcher.path(&grid, from, to, options).unwrap().found();
        let Some(steps) = find(&moves) else { continue };
        let lines = find(&moves.smooth(true)).unwrap();
        let points = lines.points().unwrap();
        assert!(any_angle::clearance(&map, points) > radius, "{points:?}, {radius} on {map:?}");
        straightened += usize::from(lines.cost() < steps.cost() - 1e-9);
    }
    assert!(straightened > generators(300).count(), "only {straightened} were straightened");
}

#[test]
fn smoothing_comes_near_the_shortest_line() {
    let (mut smoothed, mut shortest, mut searcher) = (0.0, 0.0, Searcher::new());
    for mut rng in generators(20) {
        let map = rng.pick(&[Shape::Blobs, Shape::Rooms]).map(128, 128, &mut rng);
        let (grid, smooth) = (map.grid(), Options::new().moves(Moves::Eight).smooth(true));
        for _ in 0..20 {
            let (from, to) = (rng.free_cell(&map), rng.free_cell(&map));
            let mut cost = |options| {
                searcher.path(&grid, from, to, options).unwrap().found().map_or(0.0, |it| it.cost())
            };
            smoothed += cost(&smooth);
            shortest += cost(&ANY);
        }
    }
    assert!((1.0..1.03).contains(&(smoothed / shortest)), "{smoothed} against {shortest}");
}

#[test]
fn smoothing_keeps_a_slip_between_walls_and_goes_round_a_swamp() {
    let points = |grid: Grid, to, options: Options| {
        let outcome = Searcher::new().path(&grid, Cell::new(0, 0), to, &options.smooth(true));
        outcome.unwrap().found().unwrap().points().unwrap().to_vec()
    };
    let slips = Options::new().moves(Moves::Eight).corners(Corners::Always);
    let pinch = ".####\n#....\n###..".parse().unwrap();
    assert_eq!(points(pinch, Cell::new(1, 4), slips), [[0.0, 0.0], [1.0, 1.0], [1.0, 4.0]]);
    let swamp = Grid::from_costs(2, 3, &[1.0, 9.0, 1.0, 1.0, 1.0, 1.0]).unwrap();
    assert_eq!(
        points(swamp, Cell::new(0, 2), Options::new()),
        [[0.0, 0.0], [1.0, 1.0], [0.0, 2.0]]
    );
}

#[test]
fn batches_and_indexes_give_the_same_lines() {
    let mut rng = Rng::new(3);
    let map = Shape::Rooms.map(48, 48, &mut rng);
    let (grid, start, mut searcher) = (map.grid(), rng.free_cell(&map), Searcher::new());
    let pairs: Vec<_> = (0..300).map(|_| (start, rng.free_cell(&map))).collect();
    for options in [ANY, Options::new().smooth(true)] {
        let batched = Batch::new(&grid, &options).unwrap().costs(&pairs).unwrap();
        for (&(from, to), cost) in pairs.iter().zip(batched) {
            let path = searcher.path(&grid, from, to, &options).unwrap().found();
            assert_eq!(path.map(|path| path.cost()), cost);
        }
    }
    let (index, smooth) =
        (Index::build(&grid, &Options::new()).unwrap(), Options::new().smooth(true));
    let indexed = searcher.indexed_path(&grid, &index, start, pairs[0].1, &smooth);
    assert_eq!(indexed, searcher.path(&grid, start, pairs[0].1, &smooth));
}

#[test]
fn what_has_no_meaning_is_refused_by_name() {
    fn assert_names<T>(result: Result<T, Error>, words: [&str; 2]) {
        let message = result.err().expect("a refusal").to_string();
        assert!(words.iter().all(|word| message.contains(word)), "{message}");
    }
    let (plain, cell) = (Grid::new(4, 4).unwrap(), Cell::new(0, 0));
    let path = |grid: &Grid, options: Options| Searcher::new().path(grid, cell, cell, &options);
    let smooth = Options::new().smooth(true);
    let mut walled = plain.clone();
    walled.set_edge(cell, Cell::new(0, 1), Some(f64::INFINITY)).unwrap();
    for (grid, kind) in [
        (plain.clone().with_hex(Hex::OddR).unwrap(), "hex"),
        (plain.clone().with_wrap(Wrap::Both).unwrap(), "wrap"),
        (plain.clone().with_layers(2).unwrap(), "layers"),
        (walled, "edges"),
    ] {
        assert_names(path(&grid, ANY), ["any", kind]);
        assert_names(path(&grid, smooth.clone()), ["smooth", kind]);
        assert_names(grid.sees(cell, cell), ["sees", kind]);
    }
    assert_names(path(&Grid::from_costs(1, 2, &[1.0, 2.0]).unwrap(), ANY), ["any", "smooth"]);
    assert_names(path(&plain, ANY.inflate(2.0)), ["any", "inflate"]);
    assert_names(path(&plain, ANY.radius(0.5)), ["any", "radius"]);
    let cutting = smooth.clone().moves(Moves::Eight).corners(Corners::One);
    assert_names(path(&plain, cutting.radius(0.5)), ["radius", "corners"]);
    assert_names(path(&plain, ANY.turn_cost(1.0)), ["any", "turn_cost"]);
    assert_names(path(&plain, ANY.closest(true).max_cost(3.0)), ["closest", "max_cost"]);
    assert_names(path(&plain, smooth.clone().moves(Moves::Knight)), ["smooth", "leaps"]);
    assert_names(Searcher::new().all_cheapest(&plain, cell, cell, &ANY), ["any", "all"]);
    assert_names(Searcher::new().costs(&plain, cell, cell, &ANY), ["any", "paths only"]);
    assert_names(Searcher::new().costs(&plain, cell, cell, &smooth), ["smooth", "paths only"]);
    assert_names(Index::build(&plain, &ANY), ["any", "paths only"]);
}
