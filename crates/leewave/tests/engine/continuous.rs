//! Continuous fields and their paths: against the oracle, closed forms, and the exact moves.

use std::f64::consts::SQRT_2;

use leewave::{
    Batch, Cell, Corners, CostRule, Error, Field, Grid, Index, Moves, Options, Outcome, Path,
    Searcher,
};
use leewave_oracle::{self as oracle, Map, Question, Rng, Shape, Terrain, any_angle};

use crate::cases::{Case, Size};
use crate::fields::{Kind, check_values};
use crate::runner::{Verdict, check_property, ensure, generators};

const CONTINUOUS: Options = Options::new().moves(Moves::Continuous);

impl Case {
    /// Any mix of what a continuous field takes.
    pub fn continuous(size: Size, rng: &mut Rng) -> Self {
        let mut case = Self::new(size, rng).eight_moves(rng).any_costs(rng).any_ends(rng);
        (case.question.moves, case.question.diagonal_cost) = (Moves::Continuous, SQRT_2);
        case.question.cost_rule = rng.pick(&[CostRule::Enter, CostRule::Mean]);
        case = if rng.chance(0.15) { case.zeros(rng) } else { case };
        case = if rng.chance(0.4) { case.any_spacing(rng) } else { case };
        case.question.inflate = rng.pick(&[0.0, 0.0, 0.0, 2.5]) * case.map.sides()[0];
        case.any_width(rng).any_limit(rng)
    }

    fn by_moves(&self) -> Self {
        Self { question: Question { moves: Moves::Eight, ..self.question }, ..self.clone() }
    }
}

fn place(cell: Cell) -> [f64; 2] {
    [cell.row as f64, cell.col as f64]
}

fn distance(one: Cell, other: Cell) -> f64 {
    any_angle::length(&[place(one), place(other)])
}

/// Whether two totals differ by no more than rounding, at the magnitude of the field.
fn is_near(one: f64, other: f64, scale: f64) -> bool {
    (one - other).abs() <= 1e-11 * scale
}

/// Its lines are legal for the walker, and keep its radius where no corner may be cut.
fn check_lines(case: &Case, path: &Path) -> Verdict {
    let (map, question) = (&case.map, &case.question);
    let points = path.points().ok_or("no points")?;
    let ends = [points[0], points[points.len() - 1]];
    ensure!(path.is_approximate() && ends == [path.start(), path.end()].map(place), "{path:?}");
    let walker = oracle::Walker::new(map, question);
    let floor = Map::plain(map.rows, map.cols, |cell| !walker.fits(cell));
    for line in points.windows(2) {
        let is_diagonal = (line[0][0] - line[1][0]).abs() == (line[0][1] - line[1][1]).abs();
        let slips = question.corners == Corners::Always && is_diagonal;
        ensure!(slips || any_angle::sees(&floor, line[0], line[1]), "{line:?} meets a wall");
    }
    if question.corners == Corners::Never && map.kind.spacing.is_none() && map.costs.len() < 5000 {
        let clearance = any_angle::clearance(map, points);
        ensure!(clearance > question.radius.max(0.99), "{path:?} comes within {clearance}");
    }
    Ok(())
}

/// Steps lead down to the nearest end, and so do paths, with or without the forest.
fn check_ways(case: &Case, grid: &Grid, field: &Field, right: &oracle::Field) -> Verdict {
    let (map, fresh, rng) = (&case.map, field.try_clone()?, &mut Rng::new(case.seed));
    let (next, nearest) = (field.next_cells(grid)?, field.nearest_all(grid)?);
    let total = |cell| field.cost(grid, cell).ok().flatten();
    for cell in map.cells() {
        let (steps, at) = (field.next_steps(grid, cell)?, map.index(cell));
        ensure!(
            nearest[at].is_some() == total(cell).is_some(),
            "{cell} is nearest to {:?}",
            nearest[at]
        );
        let Some(step) = next[at] else {
            ensure!(total(cell).is_none() || right.end_of(cell).is_some(), "{cell} leads nowhere");
            continue;
        };
        let (from, to) = if right.is_toward() { (cell, step) } else { (step, cell) };
        let is_legal = right.walker().moves_from(from).iter().any(|it| it.0 == to);
        ensure!(
            is_legal && total(step) <= total(cell) && steps.contains(&step),
            "{cell} to {step}"
        );
    }
    for cell in [(); 4].map(|()| rng.cell(map)) {
        let (path, end) = (fresh.path(grid, cell)?, nearest[map.index(cell)]);
        ensure!(
            fresh.nearest(grid, cell)? == end && field.path(grid, cell)? == path,
            "{cell} differs"
        );
        let Some(path) = path else { continue };
        check_lines(case, &path)?;
        let [far, near] =
            if right.is_toward() { [path.start(), path.end()] } else { [path.end(), path.start()] };
        ensure!(
            (far, right.end_of(near)) == (cell, end),
            "{path:?} should join {cell} and {end:?}"
        );
        ensure!(Some(path.cost()) == total(far).zip(total(near)).map(|it| it.0 - it.1), "{path:?}");
    }
    Ok(())
}

#[test]
fn fields_are_the_oracles_and_never_above_those_of_moves() {
    check_property(1800, Case::continuous, |case| {
        let (kind, grid) = (Rng::new(case.seed ^ 1).pick(&Kind::ALL), case.map.grid());
        let field = kind.engine(&mut Searcher::new(), &grid, case)?;
        let right = kind.oracle(case).ok_or("an overflow")?;
        check_values(&field, &grid, &right)?;
        check_ways(case, &grid, &field, &right)?;
        let exact = kind.engine(&mut Searcher::new(), &grid, &case.by_moves());
        let Some(exact) = exact.ok().filter(|_| !matches!(kind, Kind::Flee)) else { return Ok(()) };
        let scale = exact.iter().fold(0.0, |most, it| it.1.abs().max(most));
        for (cell, most) in exact.iter() {
            let cost = field.cost(&grid, cell)?.unwrap_or(f64::INFINITY);
            ensure!(
                cost <= most || is_near(cost, most, scale),
                "{cell} costs {cost}, above {most}"
            );
        }
        let is_limited = case.question.max_cost.is_finite();
        ensure!(is_limited || field.reachable() == exact.reachable(), "the reach differs");
        Ok(())
    });
}

#[test]
fn paths_cost_what_the_field_says() {
    let draw = |size, rng: &mut Rng| Case::continuous(size, rng).any_arrival(rng);
    check_property(1800, draw, |case| {
        let (grid, options, mut searcher) =
            (case.map.grid(), case.question.options(), Searcher::new());
        let right =
            oracle::Field::from(&case.map, &Question { within: 0.0, ..case.question }, &case.from);
        let outcome = searcher.path(&grid, &case.from, &case.to, &options)?;
        if case.question.max_cost.is_infinite() {
            let exact =
                searcher.path(&grid, &case.from, &case.to, &case.by_moves().question.options());
            ensure!(
                exact.is_err() || exact?.reason() == outcome.reason(),
                "{outcome:?} differs in kind"
            );
        }
        if let Outcome::Found(path) | Outcome::Partial(path, _) = &outcome {
            check_lines(case, path)?;
            ensure!(case.from.contains(&path.start()), "{path:?} has another start");
            ensure!(
                right.agrees(path.end(), Some(path.cost())),
                "{path:?}, not {:?}",
                right.value(path.end())
            );
        }
        if case.question.within == 0.0 {
            let costs = searcher.costs(&grid, &case.from, &case.to, &options.closest(false))?;
            ensure!(
                case.to.iter().zip(&costs).all(|(&goal, &cost)| right.agrees(goal, cost)),
                "{costs:?}"
            );
            let best = case.to.iter().copied().min_by(|&one, &other| {
                let [one, other] =
                    [one, other].map(|goal| right.value(goal).unwrap_or(f64::INFINITY));
                one.total_cmp(&other)
            });
            let cost = outcome.found().map(|path| path.cost());
            ensure!(right.agrees(best.ok_or("no goal")?, cost), "{cost:?} is not the least");
        }
        Ok(())
    });
}

#[test]
fn open_ground_gives_circles_and_straight_lines() -> Verdict {
    // Oblong cells need more of them, counted in their longer sides.
    for ((dy, dx), from) in
        [((1.0, 1.0), 100.0), ((30.0, 30.0), 3000.0), ((2.0, 3.0), 300.0), ((5.0, 1.0), 900.0)]
    {
        let (grid, source) = (Grid::new(400, 1000)?.with_spacing((dy, dx))?, Cell::new(187, 22));
        let field = Searcher::new().field(&grid, source, &CONTINUOUS)?;
        for (at, (cell, cost)) in field.iter().enumerate() {
            let offset = [0, 1].map(|axis| place(source)[axis] - place(cell)[axis]);
            let line = (offset[0] * dy).hypot(offset[1] * dx);
            assert!(
                cost >= line * (1.0 - 1e-12) && (line < from || cost <= line * 1.005),
                "{cell}: {cost}"
            );
            if at % 997 == 0 && line >= from {
                assert_eq!(field.path(&grid, cell)?.ok_or("no path")?.turns(), 0, "{cell}");
                let [down, right] = field.direction(&grid, &[place(cell).map(|at| at + 0.3)])?[0];
                let sine = (down * offset[1] - right * offset[0]) / distance(source, cell);
                assert!(dy != dx || sine.abs() < 0.03, "{cell} leads {sine} astray");
            }
        }
    }
    Ok(())
}

#[test]
fn a_speed_that_grows_linearly_gives_its_closed_form() -> Verdict {
    for (mut rng, rule) in generators(6).zip([CostRule::Enter, CostRule::Mean].into_iter().cycle())
    {
        // The source lies on the slow side, as rays bend toward the fast one and must stay on the map.
        let (source, gain) = (Cell::new(20, rng.range(200..=300)), 0.001 + 0.004 * rng.fraction());
        let speed = |cell: Cell| 1.0 + gain * cell.row as f64;
        let grid = Grid::from_cost_fn(400, 500, |cell| 1.0 / speed(cell))?;
        let (options, map, mut searcher) =
            (CONTINUOUS.cost_rule(rule), Map::of(&grid), Searcher::new());
        let time = |cell| {
            (1.0 + (gain * distance(source, cell)).powi(2) / (2.0 * speed(source) * speed(cell)))
                .acosh()
                / gain
        };
        for field in
            [searcher.field(&grid, source, &options)?, searcher.field_to(&grid, source, &options)?]
        {
            for (cell, cost) in field.iter().filter(|it| distance(source, it.0) >= 100.0) {
                assert!(
                    (cost / time(cell) - 1.0).abs() < 0.01,
                    "{cell}: {cost}, not {}",
                    time(cell)
                );
            }
            let goal = Cell::new(rng.below(300), rng.pick(&[5, 495]));
            let path = field.path(&grid, goal)?.ok_or("no path")?;
            let paid = any_angle::cost(&map, path.points().ok_or("no points")?, CostRule::Mean);
            assert!(
                (paid / time(goal) - 1.0).abs() < 0.01,
                "{path:?} takes {paid}, not {}",
                time(goal)
            );
        }
    }
    Ok(())
}

#[test]
fn no_wall_leaks_and_a_path_is_as_long_as_it_costs() -> Verdict {
    for mut rng in generators(300) {
        let map = rng.pick(&Shape::ALL).map(rng.range(1..=24), rng.range(1..=24), &mut rng);
        let (source, grid, cells) = (rng.free_cell(&map), map.grid(), Vec::from_iter(map.cells()));
        let options = CONTINUOUS.corners(rng.pick(&[Corners::Never, Corners::One]));
        let field = Searcher::new().field(&grid, source, &options)?;
        let shortest = any_angle::lengths(&map, &[source], &cells);
        for (cell, cost) in field.iter() {
            assert!(
                cost >= shortest[map.index(cell)] * (1.0 - 1e-12),
                "{source} to {cell} on {map:?}"
            );
            let length = grid.length_of(&field.path(&grid, cell)?.ok_or("no path")?);
            assert!(
                (length - cost).abs() <= 0.1 * cost,
                "{length} for {cost}: {source} to {cell} on {map:?}"
            );
        }
    }
    Ok(())
}

#[test]
fn a_thin_diagonal_road_carries_it() -> Verdict {
    let grid = Grid::from_cost_fn(200, 200, |cell| if cell.row == cell.col { 1.0 } else { 50.0 })?;
    for rule in [CostRule::Enter, CostRule::Mean] {
        let outcome = Searcher::new().path(
            &grid,
            Cell::new(0, 0),
            Cell::new(199, 199),
            &CONTINUOUS.cost_rule(rule),
        );
        let path = outcome?.found().ok_or("no path")?;
        assert!(is_near(path.cost(), 199.0 * SQRT_2, 300.0) && path.turns() == 0, "{path:?}");
    }
    Ok(())
}

#[test]
fn districts_part_along_the_bisector() -> Verdict {
    let (grid, sources) = (Grid::new(300, 300)?, [Cell::new(140, 146), Cell::new(160, 154)]);
    let nearest = Searcher::new().field(&grid, sources, &CONTINUOUS)?.nearest_all(&grid)?;
    for (cell, given) in Map::of(&grid).cells().zip(nearest) {
        let least = distance(cell, sources[0]).min(distance(cell, sources[1]));
        assert!(distance(cell, given.ok_or("none")?) < least + 0.5, "{cell} goes to {given:?}");
    }
    Ok(())
}

#[test]
fn batches_repairs_and_avoided_goals_give_the_costs_of_single_paths() -> Verdict {
    for mut rng in generators(40) {
        let walls = rng.pick(&Shape::ALL).map(rng.range(5..=40), rng.range(5..=40), &mut rng);
        let map = rng.pick(&[Terrain::Plain, Terrain::Real]).cover(walls, &mut rng);
        let (mut grid, mut searcher, hub) = (map.grid(), Searcher::new(), rng.free_cell(&map));
        let others = [(); 12].map(|()| rng.cell(&map));
        let options = CONTINUOUS.avoid(&others[..3]);
        let pairs = [others.map(|other| (hub, other)), others.map(|other| (other, hub))].concat();
        let mut given = Batch::new(&grid, &options)?.costs(&pairs)?;
        given.extend(searcher.costs(&grid, hub, others, &options)?);
        for (&(from, to), given) in pairs.iter().cycle().zip(given) {
            let alone = searcher.path(&grid, from, to, &options)?.found().map(|path| path.cost());
            assert!(
                given == alone || given.zip(alone).is_some_and(|it| is_near(it.0, it.1, it.1)),
                "{from} to {to}: {given:?}, not {alone:?}"
            );
        }
        let mut field = searcher.field_to(&grid, hub, &options)?;
        grid.set_wall(others[5], grid.is_free(others[5]))?;
        searcher.repair(&grid, &mut field)?;
        assert!(field.values()? == searcher.field_to(&grid, hub, &options)?.values()?);
    }
    Ok(())
}

#[test]
fn threads_change_only_the_rounding() -> Verdict {
    let (mut rng, source) = (Rng::new(1), Cell::new(700, 900));
    let grid = Grid::from_cost_fn(2048, 2048, |_| 1.0 + rng.fraction() / 4.0)?;
    let [alone, shared] =
        [1, 3].map(|threads| Searcher::new().threads(threads).field(&grid, source, &CONTINUOUS));
    let (alone, shared) = (alone?, shared?);
    assert_eq!([alone.reachable(), shared.reachable()], [2048 * 2048; 2]);
    assert!(
        alone
            .iter()
            .zip(shared.iter())
            .all(|(one, other)| (one.1 - other.1).abs() <= 1e-14 * one.1)
    );
    Ok(())
}

#[test]
fn an_escape_comes_first() -> Verdict {
    let options = CONTINUOUS.radius(1.5).escape(true);
    let outcome =
        Searcher::new().path(&Grid::new(9, 40)?, Cell::new(0, 0), Cell::new(1, 30), &options)?;
    let path = outcome.found().ok_or("no path")?;
    assert_eq!(path.points(), Some(&[[0.0, 0.0], [1.0, 1.0], [1.0, 30.0]][..]));
    assert!(is_near(path.cost(), SQRT_2 + 29.0, 30.0));
    Ok(())
}

#[test]
fn extreme_costs_fall_back_to_the_moves_or_overflow() -> Verdict {
    let (source, goal) = (Cell::new(0, 0), Cell::new(8, 19));
    let cost_at = |cost: f64| {
        let field =
            Searcher::new().field(&Grid::from_costs(9, 20, &[cost; 180])?, source, &CONTINUOUS)?;
        Ok::<_, Error>(field.iter().last().map_or(0.0, |it| it.1 / cost))
    };
    for cost in [1e-300, 1e-160, 1e-140, 1e140, 1e160, 1e300] {
        assert!(
            (distance(source, goal)..11.0001 + 8.0 * SQRT_2).contains(&cost_at(cost)?),
            "{cost}"
        );
    }
    assert_eq!(cost_at(1e308), Err(Error::Overflow));
    Ok(())
}

#[test]
fn what_it_cannot_honour_is_refused_by_name() -> Verdict {
    let (grid, at) = (Grid::new(4, 4)?.with_heights(&[0.0; 16])?, Cell::new(0, 0));
    let words = |result: Result<(), Error>| result.expect_err("a refusal").to_string();
    for (name, options) in [
        ("diagonal_cost", CONTINUOUS.diagonal_cost(1.0)),
        ("turn_cost", CONTINUOUS.turn_cost(1.0)),
        ("fewest_turns", CONTINUOUS.fewest_turns(true)),
        ("climb_cost", CONTINUOUS.climb_cost(1.0)),
        ("max_drop", CONTINUOUS.max_drop(1.0)),
        ("step", CONTINUOUS.steps([((0, 1), 1.0)])),
    ] {
        let said = words(Searcher::new().path(&grid, at, at, &options).map(drop));
        assert!(said.contains(name) && said.contains("continuous"), "{said}");
    }
    assert!(words(Index::build(&grid, &CONTINUOUS).map(drop)).contains("an index"));
    assert!(
        words(Searcher::new().all_cheapest(&grid, at, at, &CONTINUOUS).map(drop))
            .contains("all cheapest")
    );
    Ok(())
}
