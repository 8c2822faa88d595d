//! Paths through stops, the matrix of costs, and the first part of a path.

use leewave::{Batch, Cell, Direction, Grid, Index, Moves, Options, Outcome, Path, Searcher};
use leewave_oracle::{self as oracle, Answer, Question, Rng, Walker, check_path};

use crate::cases::{Case, Size};
use crate::runner::{Verdict, check_property, ensure, generators};

fn orders(count: usize) -> Vec<Vec<usize>> {
    let with_last = |order: Vec<usize>| {
        (0..count).map(move |at| [&order[..at], &[count - 1], &order[at..]].concat())
    };
    if count == 0 {
        vec![Vec::new()]
    } else {
        orders(count - 1).into_iter().flat_map(with_last).collect()
    }
}

fn is_close(one: f64, other: f64) -> bool {
    one == other || (one - other).abs() <= 1e-11 * one.min(other)
}

fn passes(path: &Path, stops: impl IntoIterator<Item = Cell>) -> bool {
    let mut cells = path.cells().peekable();
    stops.into_iter().all(|stop| {
        while cells.next_if(|&cell| cell != stop).is_some() {}
        cells.peek().is_some()
    })
}

#[test]
fn stops_are_visited_in_the_given_order_or_the_cheapest() {
    let draw = |_, rng: &mut Rng| {
        let mut case = Case::kind_for_path(Size::Tiny, rng);
        let question = &mut case.question;
        (question.turn_cost, question.fewest_turns, question.heading) = (0.0, false, None);
        (question.closest, question.max_cost) = (false, question.max_cost * 4.0);
        case.unambiguous()
    };
    check_property(1200, draw, |case| {
        let (map, mut rng) = (&case.map, Rng::new(case.seed));
        let stops = Vec::from_iter((0..rng.range(1..=4)).map(|_| rng.free_cell(map)));
        let leg = |from: Option<usize>, to: Option<usize>| {
            let question = Question {
                max_cost: f64::INFINITY,
                escape: case.question.escape && from.is_none(),
                within: if to.is_none() { case.question.within } else { 0.0 },
                ..case.question
            };
            let (from, to) = (
                from.map_or(&case.from[..], |at| &stops[at..=at]),
                to.map_or(&case.to[..], |at| &stops[at..=at]),
            );
            match oracle::path(map, &question, from, to) {
                Answer::Found(best) => best.cost,
                _ => f64::INFINITY,
            }
        };
        let places = || (0..stops.len()).map(Some).chain([None]);
        let legs =
            Vec::from_iter(places().map(|from| Vec::from_iter(places().map(|to| leg(from, to)))));
        let cost_of = |order: &[usize]| {
            let route = [&[stops.len()], order, &[stops.len()]].concat();
            let cost: f64 = route.windows(2).map(|pair| legs[pair[0]][pair[1]]).sum();
            if cost <= case.question.max_cost * (1.0 + 1e-12) { cost } else { f64::INFINITY }
        };
        let (grid, given) = (map.grid(), Vec::from_iter(0..stops.len()));
        let least = orders(stops.len()).iter().map(|it| cost_of(it)).fold(f64::INFINITY, f64::min);
        for (is_best, right) in [(false, cost_of(&given)), (true, least)] {
            let options = case.question.options().via(&stops).best_order(is_best);
            let Some(path) = Searcher::new().path(&grid, &case.from, &case.to, &options)?.found()
            else {
                ensure!(right.is_infinite(), "no path by {stops:?}, but one costs {right}");
                continue;
            };
            ensure!(is_close(path.cost(), right), "{path:?} by {stops:?} should cost {right}");
            ensure!(path.is_order_optimal() == is_best.then_some(true), "{path:?}");
            let order = path.order().unwrap_or(&given);
            ensure!(is_close(cost_of(order), right), "{order:?} is not the order");
            ensure!(passes(&path, order.iter().map(|&at| stops[at])), "{path:?} misses {stops:?}");
            check_path(&Walker::new(map, &case.question), &path)?;
        }
        Ok(())
    });
}

fn length(from: Cell, to: Cell) -> f64 {
    (from.row.abs_diff(to.row) + from.col.abs_diff(to.col)) as f64
}

#[test]
fn eighteen_stops_are_proved_and_more_get_a_good_tour() -> Verdict {
    let (grid, home) = (Grid::new(60, 60)?, Cell::new(0, 0));
    let tour = |stops: &[Cell]| {
        let options = Options::new().via(stops).best_order(true);
        Searcher::new().path(&grid, home, home, &options).map(|it| it.found().expect("a tour"))
    };
    for mut rng in generators(2) {
        let mut stops = Vec::from_iter((0..18).map(|_| Cell::new(rng.below(60), rng.below(60))));
        let proved = tour(&stops)?;
        stops.push(stops[0]);
        let good = tour(&stops)?;
        assert_eq!([proved.is_order_optimal(), good.is_order_optimal()], [Some(true), Some(false)]);
        assert_eq!(good.cost(), proved.cost());
    }
    // A lattice of 10 by 10 stops, 6 apart, has a tour that takes one short leg for each.
    let stops = Vec::from_iter(
        (0..100).map(|at| at * 37 % 100).map(|at| Cell::new(at / 10 * 6, at % 10 * 6)),
    );
    let path = tour(&stops)?;
    let mut order = path.order().expect("an order").to_vec();
    let route =
        Vec::from_iter([home].into_iter().chain(order.iter().map(|&at| stops[at])).chain([home]));
    assert_eq!(route.windows(2).map(|leg| length(leg[0], leg[1])).sum::<f64>(), path.cost());
    assert!((600.0..=624.0).contains(&path.cost()), "{}", path.cost());
    order.sort_unstable();
    assert!(order.into_iter().eq(0..100));
    Ok(())
}

#[test]
fn many_stops_behind_one_way_doors_are_all_reached() -> Verdict {
    // No move leads up, so each row must be finished before the next.
    let grid = Grid::new(6, 30)?.with_edge_costs(Direction::Up, &[f64::INFINITY; 180])?;
    let stops = Vec::from_iter((0..24).rev().map(|at| Cell::new(at % 6, at / 6 * 9)));
    let options = Options::new().via(&stops).best_order(true);
    let ask =
        |options: &Options| Searcher::new().path(&grid, Cell::new(0, 0), Cell::new(5, 0), options);
    assert_eq!(ask(&options)?.found().map(|path| path.cost()), Some(6.0 * 27.0 + 5.0));
    let unproved = ask(&options.max_cost(100.0)).expect_err("no proof").to_string();
    assert!(unproved.contains("cannot prove"), "{unproved}");
    Ok(())
}

#[test]
fn stops_combine_with_lines_an_index_and_a_partial_path() -> Verdict {
    let grid: Grid = ".....#.\n.....#.\n.....#.".parse()?;
    let (mut searcher, at) = (Searcher::new(), Cell::new);
    let any = Options::new().moves(Moves::Any).via([at(1, 2), at(2, 4), at(2, 4)]);
    let lines = searcher.path(&grid, at(0, 0), at(0, 4), &any)?.found().expect("a way");
    assert_eq!(lines.points(), Some(&[[0.0, 0.0], [2.0, 4.0], [0.0, 4.0]][..]));
    assert_eq!((lines.turns(), lines.waypoints()), (1, &[at(0, 0), at(2, 4), at(0, 4)][..]));
    assert!(is_close(lines.cost(), 20f64.sqrt() + 2.0) && lines.until(1.0).is_err());

    let (options, index) = (Options::new().via(at(2, 0)), Index::build(&grid, &Options::new())?);
    let indexed = searcher.indexed_path(&grid, &index, at(0, 0), at(0, 1), &options)?;
    assert_eq!(indexed.found().map(|path| path.cost()), Some(5.0));
    let Outcome::Partial(path, _) =
        searcher.path(&grid, at(0, 0), at(0, 6), &options.clone().closest(true))?
    else {
        panic!("no partial path");
    };
    assert_eq!((path.end(), path.cost()), (at(0, 4), 8.0));

    for (options, name) in [
        (options.clone().turn_cost(1.0), "turn_cost"),
        (options.clone().fewest_turns(true), "fewest_turns"),
        (options.clone().best_order(true).closest(true), "closest"),
        (Options::new().via([at(0, 0); 2001]).best_order(true), "best_order takes at most 2000"),
    ] {
        let refusal = searcher.path(&grid, at(0, 0), at(0, 1), &options).expect_err(name);
        assert!(refusal.to_string().starts_with(name), "{refusal}");
    }
    assert!(searcher.all_cheapest(&grid, at(0, 0), at(0, 1), &options).is_err());
    assert!(
        Batch::new(&grid, &options).is_err() && searcher.field(&grid, at(0, 0), &options).is_err()
    );
    Ok(())
}

#[test]
fn the_matrix_holds_the_cost_of_every_pair() {
    let draw = |_, rng: &mut Rng| Case::kind_for_costs(Size::Tiny, rng);
    check_property(200, draw, |case| {
        let (grid, starts) = (case.map.grid(), &case.from[..case.from.len().min(12)]);
        let costs = Batch::new(&grid, &case.question.options())?.matrix(starts, &case.to)?;
        ensure!(costs.len() == starts.len() * case.to.len(), "{} costs", costs.len());
        for (&start, row) in starts.iter().zip(costs.chunks(case.to.len())) {
            let right = oracle::Field::from(&case.map, &case.question, &[start]);
            let agree = case.to.iter().zip(row).all(|(&goal, &cost)| right.agrees(goal, cost));
            ensure!(agree, "from {start} they are not {row:?}");
        }
        Ok(())
    });
}

#[test]
fn until_gives_the_longest_first_part_within_the_cost() {
    let draw = |_, rng: &mut Rng| {
        let mut case = if rng.chance(0.5) {
            Case::kind_for_path(Size::Tiny, rng)
        } else {
            Case::for_path(Size::Tiny, rng)
        };
        case.question.escape = false;
        case
    };
    check_property(1500, draw, |case| {
        let (mut rng, mut options) = (Rng::new(case.seed), case.question.options());
        if !case.question.minds_turns() && rng.chance(0.3) {
            options = options.via(rng.free_cell(&case.map));
        }
        let Some(path) =
            Searcher::new().path(&case.map.grid(), &case.from, &case.to, &options)?.found()
        else {
            return Ok(());
        };
        let (walker, budget) =
            (Walker::new(&case.map, &case.question), path.cost() * rng.fraction());
        let part = path.until(budget)?;
        check_path(&walker, &part)?;
        ensure!(
            part.cost() <= budget && part.cells().zip(path.cells()).all(|(a, b)| a == b),
            "{part:?}"
        );
        ensure!(
            path.until(part.cost())?.steps() == part.steps(),
            "a cost that is met exactly is not"
        );
        // Any longer part costs more, so halving the gap above the budget finds the next one.
        let (mut low, mut next) = (budget, path.clone());
        while next.steps() > part.steps() + 1 && next.cost() - low > 1e-9 * next.cost() {
            let middle = (low + next.cost()) / 2.0;
            match path.until(middle)? {
                longer if longer.steps() > part.steps() => next = longer,
                _ => low = middle,
            }
        }
        check_path(&walker, &next)?;
        ensure!(
            next.steps() == part.steps() || next.cost() > budget,
            "{next:?} is within {budget}"
        );
        Ok(())
    });
}
