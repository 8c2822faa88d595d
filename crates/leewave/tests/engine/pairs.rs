//! Options on kinds of grid where the two together have a method of their own.

use std::ops::ControlFlow;

use leewave::{Batch, Cell, Direction, Grid, Hex, Moves, Options, Searcher, TurnRule};
use leewave_oracle::{self as oracle, Question, Rng, Terrain};

use crate::cases::{Case, Size};
use crate::fields::{Kind, check_random_fields};
use crate::paths::check_random_paths;
use crate::runner::{Verdict, check_property, ensure};

impl Case {
    /// Any kind that takes turns, always with a cost for them.
    fn turning(size: Size, rng: &mut Rng) -> Self {
        let mut case = Self::any_kind(size, rng).any_ends(rng);
        case.question.turn_cost = rng.pick(&[1e-9, 0.1, 0.5, 1.0, 1.0, 3.0, 100.0, 1e6]);
        case.question.fewest_turns = rng.chance(0.4);
        case.question.turn_rule = rng.pick(&[TurnRule::Each, TurnRule::Angle]);
        case.question.heading = rng.chance(0.4).then(|| rng.pick(&Direction::ALL));
        let case = case.allowed();
        if case.question.turn_cost > 0.0 { case } else { Self::turning(size, rng) }
    }

    /// With its goals a few cells from its first start.
    fn nearby(mut self, rng: &mut Rng) -> Self {
        let (start, map, reach) = (self.from[0], &self.map, rng.pick(&[3, 10, 25]));
        let count = rng.pick(&[1, 1, 2, 6]);
        let mut near =
            |at: usize, len: usize| (at + rng.below(2 * reach)).saturating_sub(reach).min(len - 1);
        let goals =
            (0..count).map(|_| Cell::new(near(start.row, map.rows), near(start.col, map.cols)));
        self.to = goals.collect();
        self
    }
}

#[test]
fn turn_costs_on_every_kind() {
    check_random_paths(600, |size, rng| Case::turning(size, rng).any_limit(rng));
}

#[test]
fn the_closest_cell_within_a_limit_under_turn_costs() {
    check_random_paths(300, |size, rng| {
        let mut case = Case::turning(if let Size::Tiny = size { Size::Awkward } else { size }, rng);
        (case.question.closest, case.question.max_cost) = (true, rng.pick(&[5.0, 20.0, 60.0]));
        case
    });
}

#[test]
fn fewest_turns_on_every_kind() {
    check_random_paths(600, |size, rng| {
        let mut case = Case::any_kind(size, rng);
        case.question.fewest_turns = true;
        case.question.heading = rng.chance(0.4).then(|| rng.pick(&Direction::ALL));
        case.allowed()
    });
}

#[test]
fn short_paths_among_free_moves() {
    // Only a large map has room for a window.
    check_random_paths(60, |_, rng| {
        let mut case = Case::any_kind(Size::Large, rng).zeros(rng).nearby(rng);
        if rng.chance(0.3) {
            case = case.turns(rng);
            case.question.heading = rng.chance(0.3).then(|| rng.pick(&Direction::ALL));
        }
        case.any_arrival(rng).allowed().any_limit(rng)
    });
}

#[test]
fn flows_over_free_cells() {
    check_random_fields(600, Kind::To, |size, rng| {
        let mut case = Case::new(size, rng).any_moves(rng).any_ends(rng);
        // Sums that drift would make a free step seem to climb, and so change which end is nearest.
        case.question.diagonal_cost = rng.pick(&[1.0, 1.5]);
        case.map = rng.pick(&[Terrain::Puddles, Terrain::Digits]).cover(case.map, rng);
        case = case.zeros(rng);
        if rng.chance(0.25) {
            case.map.kind.hex = Some(rng.pick(&[Hex::OddR, Hex::EvenQ]));
            case.question = Question { moves: Moves::Six, ..Question::default() };
        }
        case
    });
}

fn with_reach(size: Size, rng: &mut Rng) -> Case {
    let mut case = Case::any_kind(size, rng).any_ends(rng);
    case.question.within = rng.pick(&[1.0, 3.0, 9.0, 70.0]) * case.side(rng);
    case.allowed()
}

#[test]
fn within_reach_of_many_ends() {
    check_random_paths(400, with_reach);
    check_random_fields(200, Kind::Valued, with_reach);
}

#[test]
fn fields_with_a_link_for_most_cells() {
    check_random_fields(200, Kind::To, |size, rng| {
        let mut case = Case::any_kind(size, rng);
        for _ in 0..case.map.costs.len().min(3000) {
            let ends = (rng.cell(&case.map), rng.cell(&case.map));
            if ends.0 != ends.1 {
                case.map.kind.edges.insert(ends, Terrain::Digits.cost(rng));
            }
        }
        case
    });
}

#[test]
fn shared_searches_mind_turns_and_avoided_cells() {
    check_property(150, Case::turning, |case| {
        let (grid, rng) = (case.map.grid(), &mut Rng::new(case.seed));
        let ends = [(); 12].map(|()| rng.cell(&case.map));
        let avoid = [ends[rng.below(12)], rng.cell(&case.map)];
        let options = case.question.options().avoid(&avoid[..rng.below(3)]);
        let (outward, inward) = (ends.map(|end| (ends[0], end)), ends.map(|end| (end, ends[1])));
        let (pairs, mut searcher) = ([outward, inward].concat(), Searcher::new());
        let costs = Batch::new(&grid, &options)?.costs(&pairs)?;
        ensure!(searcher.pair_costs(&grid, &pairs, &options)? == costs, "one searcher differs");
        let walker = oracle::Walker::new(&case.map, &case.question);
        for (&(from, to), cost) in pairs.iter().zip(costs) {
            let alone = searcher.path(&grid, from, to, &options)?.found().map(|path| path.cost());
            let agree =
                alone.zip(cost).map_or(alone == cost, |(one, other)| walker.ties(one, other));
            ensure!(agree, "from {from} to {to} costs {alone:?}, not {cost:?}");
        }
        Ok(())
    });
}

#[test]
fn costs_that_share_a_search_get_no_index() -> Verdict {
    let rng = &mut Rng::new(1);
    let grid = Grid::from_cost_fn(300, 300, |_| Terrain::Digits.cost(rng))?;
    let mut cell = || Cell::new(rng.below(300), rng.below(300));
    let apart = Vec::from_iter((0..2000).map(|_| (cell(), cell())));
    let shared = Vec::from_iter(apart.iter().map(|pair| (apart[0].0, pair.1)));
    for (pairs, method) in [(apart, "index: landmark fields"), (shared, "none")] {
        let mut batch = Batch::new(&grid, &Options::new())?;
        batch.plan_costs(&pairs, pairs.len(), |_| ControlFlow::Continue(()))?;
        assert_eq!(batch.method(), method);
    }
    Ok(())
}
