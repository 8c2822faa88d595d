//! Numbers at the edges of what the engine's arithmetic holds.

use leewave_oracle::{Map, Rng, Shape};

use crate::cases::{Case, Size};
use crate::fields::{Kind, hold_fields};
use crate::paths::{hold_costs, hold_paths};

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
    hold_paths(1200, |size, rng| odd_case(size, rng).any_arrival(rng));
}

#[test]
fn turn_costs() {
    hold_paths(300, |size, rng| {
        let mut case = odd_case(size, rng).any_arrival(rng).turns(rng);
        case.question.turn_cost = rng.pick(&[0.0, 1e-300, 1e-7, 1e9, 1e15, 1e308]);
        case
    });
}

#[test]
fn fields() {
    for kind in Kind::ALL {
        hold_fields(300, kind, odd_case);
    }
}

/// Some cells cost `f64::MAX`, as in a raster that marks its barriers so.
fn with_barriers(mut case: Case, rng: &mut Rng) -> Case {
    let share = rng.pick(&[0.02, 0.1, 0.4]);
    for cost in case.map.costs.iter_mut().filter(|cost| cost.is_finite() && rng.chance(share)) {
        *cost = f64::MAX;
    }
    case
}

#[test]
fn the_greatest_cost_overflows_only_what_pays_it() {
    hold_paths(600, |size, rng| with_barriers(Case::for_path(size, rng), rng));
    hold_paths(590, |size, rng| with_barriers(Case::kind_for_path(size, rng), rng));
    hold_costs(400, |size, rng| with_barriers(Case::kind_for_costs(size, rng), rng));
    for kind in Kind::ALL {
        hold_fields(140, kind, |size, rng| with_barriers(Case::kind_for_field(size, rng), rng));
    }
}

#[test]
fn walkers_as_wide_as_a_word() {
    hold_paths(15, |_, rng| {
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
