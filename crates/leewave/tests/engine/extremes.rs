//! Numbers at the edges of what the engine's arithmetic holds.

use leewave::{Cell, Path, Searcher};
use leewave_oracle::{Answer, Map, Question, Rng, Shape, Walker, check_path, is_ambiguous};

use crate::cases::{Case, Size};
use crate::fields::{Kind, check_random_fields};
use crate::paths::{check_random_costs, check_random_paths};

/// Two costs for a map, from those where an integer width ends or a float runs out of range.
fn odd_costs(mut case: Case, rng: &mut Rng) -> Case {
    let whole = [1.0, 2.0, 511.0, 1023.0, 32_767.0, 1_048_576.0, 1_048_577.0, 4_294_967_296.0];
    let real = [1e-300, 1e-20, 0.1, 1.0, 1.0 + 1e-9, 1.0 / 3.0, 1e20 / 3.0];
    let kinds: &[f64] = if rng.chance(0.5) { &whole } else { &real };
    let (usual, rare, share) = (rng.pick(kinds), rng.pick(kinds), rng.pick(&[0.0, 0.01, 0.5]));
    for cost in case.map.costs.iter_mut().filter(|cost| cost.is_finite()) {
        *cost = if rng.chance(share) { rare } else { usual };
    }
    case
}

fn odd_case(size: Size, rng: &mut Rng) -> Case {
    let mut case = Case::new(size, rng).any_moves(rng).any_ends(rng);
    if rng.chance(0.5) {
        case.question.diagonal_cost = rng.pick(&[1.0 + 1e-9, 2.0 - 1e-9, 1.001, 1.414, 1.999]);
    }
    if rng.chance(0.7) { odd_costs(case, rng) } else { case }.any_limit(rng)
}

#[test]
fn paths() {
    check_random_paths(1200, |size, rng| odd_case(size, rng).any_arrival(rng));
}

#[test]
fn turn_costs() {
    check_random_paths(300, |size, rng| {
        let mut case = odd_case(size, rng).any_arrival(rng).turns(rng);
        case.question.turn_cost = rng.pick(&[0.0, 1e-300, 1e-7, 1e9, 1e15, 1e308]);
        case
    });
}

#[test]
fn fields() {
    for kind in Kind::ALL {
        check_random_fields(300, kind, odd_case);
    }
}

/// Some cells cost `f64::MAX`, as in a raster that marks its barriers so.
fn with_barriers(mut case: Case, rng: &mut Rng) -> Case {
    let share = rng.pick(&[0.02, 0.1, 0.4]);
    for cost in case.map.costs.iter_mut().filter(|cost| cost.is_finite() && rng.chance(share)) {
        *cost = f64::MAX;
    }
    // At a total of just the greatest cost, the rounding of a slope decides whether it overflows,
    // and a way out that overflows ties with it.
    case.question.slope_cost = None;
    if case.question.escape {
        let answer = leewave_oracle::path(&case.map, &case.question, &case.from, &case.to);
        case.question.escape = !matches!(answer, Answer::Found(best) | Answer::Partial(best, _) if best.cost == f64::MAX);
    }
    case
}

#[test]
fn the_greatest_cost_overflows_only_what_pays_it() {
    check_random_paths(600, |size, rng| with_barriers(Case::for_path(size, rng), rng));
    check_random_paths(590, |size, rng| with_barriers(Case::kind_for_path(size, rng), rng));
    check_random_costs(400, |size, rng| with_barriers(Case::kind_for_costs(size, rng), rng));
    for kind in Kind::ALL {
        check_random_fields(140, kind, |size, rng| {
            with_barriers(Case::kind_for_field(size, rng), rng)
        });
    }
}

/// The tolerance of the first is below a move of a half, and that of the second above two.
const TOLL: f64 = 4e11;
const HIDING_TOLL: f64 = 2e12;

/// A legal path that ties with the cheapest, on a map where `#` is a wall, `$` costs `toll` and
/// any other cell a half.
fn tolled_path(rows: &[&str], toll: f64, question: Question) -> Path {
    let mark = |cell: Cell| rows[cell.row].as_bytes()[cell.col];
    let mut map = Map::plain(rows.len(), rows[0].len(), |cell| mark(cell) == b'#');
    for cell in map.cells().filter(|&cell| mark(cell) != b'#') {
        map.set(cell, if mark(cell) == b'$' { toll } else { 0.5 });
    }
    let [from, to] =
        [b'S', b'G'].map(|end| Vec::from_iter(map.cells().filter(|&cell| mark(cell) == end)));
    let outcome = Searcher::new().path(&map.grid(), &from, &to, &question.options());
    let path = outcome.expect("an answer").found().expect("a path");
    let Answer::Found(best) = leewave_oracle::path(&map, &question, &from, &to) else {
        panic!("the oracle has no path");
    };
    let walker = Walker::new(&map, &question);
    assert_eq!(check_path(&walker, &path), Ok(()));
    assert!(path.start() == from[0] && walker.ties(path.cost(), best.cost), "{path:?}");
    let is_open = toll == HIDING_TOLL && question != Question::default();
    assert_eq!(is_ambiguous(&map, &question, &from, &to), is_open);
    path
}

#[test]
fn a_goal_that_is_a_vanishing_move_farther_ties() {
    let end = |row, toll, within| {
        tolled_path(&[row], toll, Question { within, ..Question::default() }).end().col
    };
    assert_eq!([end("GG.$S", TOLL, 0.0), end("GG.$S", HIDING_TOLL, 0.0)], [1, 0]);
    // Under `within`, a path may also stop where it first arrives.
    assert_eq!(end("G..$S", TOLL, 1.0), 1);
    assert!(end("G..$S", HIDING_TOLL, 1.0) <= 1);
}

#[test]
fn a_detour_of_vanishing_moves_may_save_turns() {
    let rows = [
        "S$......", //
        "##.####.", //
        "##..###.", //
        "###..##.", //
        "####..G.",
    ];
    let shape = |toll| {
        let path = tolled_path(&rows, toll, Question { fewest_turns: true, ..Question::default() });
        (path.steps(), path.turns())
    };
    assert_eq!(shape(TOLL), (10, 6));
    assert!([(10, 6), (12, 2)].contains(&shape(HIDING_TOLL)));
}

#[test]
fn walkers_as_wide_as_a_word() {
    check_random_paths(15, |_, rng| {
        let mut map: Map = Shape::Noise(0.0).map(rng.range(70..=100), rng.range(70..=200), rng);
        for _ in 0..rng.below(3) {
            map.set(rng.cell(&map), f64::INFINITY);
        }
        let mut case = Case { map, ..Case::new(Size::Tiny, rng) }.any_moves(rng);
        case.from = (0..20).map(|_| rng.cell(&case.map)).collect();
        case.to = vec![rng.cell(&case.map)];
        case.question.closest = true;
        match rng.pick(&[31, 32, 33, 63, 64, 65]) {
            width if rng.chance(0.5) => case.question.unit = width,
            width => case.question.radius = width as f64,
        }
        case
    });
}
