//! Walkers that are wider than a cell, on maps with room for them.

use leewave::{Cell, CostRule, Error, Grid, Options, Reason, Searcher, Wrap};
use leewave_oracle::{Rng, Terrain};

use crate::cases::{Case, Size};
use crate::edits::{check_random_edits, check_random_repairs};
use crate::fields::{Kind, check_random_fields};
use crate::paths::check_random_paths;
use crate::runner::Verdict;

/// Takes away most walls.
pub fn roomy(mut case: Case, rng: &mut Rng) -> Case {
    let (kept, heights) = (rng.pick(&[0.0, 0.03, 0.2]), &case.map.kind.heights);
    for (at, cost) in case.map.costs.iter_mut().enumerate() {
        let has_data = heights.as_ref().is_none_or(|heights| !heights[at].is_nan());
        if cost.is_infinite() && has_data && !rng.chance(kept) {
            *cost = 1.0;
        }
    }
    case
}

fn robot(size: Size, rng: &mut Rng) -> Case {
    let mut case = roomy(Case::any_kind(size, rng), rng);
    (case.map.kind.edges, case.map.kind.edge_costs) = Default::default();
    case.question.radius = rng.pick(&[1.0, 1.0, 1.5, 1.8, 2.0, 2.7, 3.0]);
    case
}

fn large_unit(size: Size, rng: &mut Rng) -> Case {
    let mut case = roomy(Case::new(size, rng).any_moves(rng), rng);
    let terrain = rng.pick(&[Terrain::Plain, Terrain::Digits, Terrain::Puddles, Terrain::Tenths]);
    case.map = terrain.cover(case.map, rng);
    let question = &mut case.question;
    (question.unit, question.within) =
        (rng.pick(&[2, 2, 3, 5]), rng.pick(&[0.0, 0.0, 1.0, 2.0, 6.0]));
    question.cost_rule = rng.pick(&[CostRule::Enter, CostRule::Mean]);
    (question.radius, question.inflate) =
        (rng.pick(&[0.0, 0.0, 1.0, 2.0]), rng.pick(&[0.0, 0.0, 2.5]));
    case.to.extend((0..rng.pick(&[0, 0, 3])).map(|_| rng.cell(&case.map)));
    case.any_limit(rng)
}

fn escaping(mut case: Case, rng: &mut Rng) -> Case {
    (case.question.escape, case.question.closest) = (true, rng.chance(0.5));
    case
}

#[test]
fn a_robot_keeps_from_the_edge_and_escapes_with_no_less_room() {
    check_random_paths(1000, |size, rng| escaping(robot(size, rng), rng));
    check_random_edits(140, |size, rng| escaping(robot(size, rng), rng));
    check_random_repairs(140, robot);
}

#[test]
fn a_large_unit_pays_and_reaches_with_all_its_cells() {
    check_random_paths(1000, |size, rng| escaping(large_unit(size, rng), rng));
    for kind in Kind::ALL {
        check_random_fields(140, kind, large_unit);
    }
    check_random_edits(290, large_unit);
    check_random_repairs(290, large_unit);
}

#[test]
fn only_an_edge_that_does_not_wrap_is_a_wall() -> Verdict {
    let robot = Options::new().radius(1.0);
    let room = |grid: Grid| -> Result<usize, Error> {
        let walker = grid.walker(&robot)?;
        let cells = (0..grid.rows() * 5).map(|at| Cell::new(at / 5, at % 5));
        Ok(cells.filter(|&cell| walker.fits(cell)).count())
    };
    assert_eq!(room(Grid::new(4, 5)?)?, 2 * 3);
    assert_eq!(room(Grid::new(4, 5)?.with_wrap(Wrap::Cols)?)?, 2 * 5);
    assert_eq!(room(Grid::new(4, 5)?.with_wrap(Wrap::Both)?)?, 4 * 5);
    assert_eq!(room(Grid::new(12, 5)?.with_layers(3)?)?, 2 * 3);
    Ok(())
}

#[test]
fn a_robot_does_not_escape_through_a_slit() -> Verdict {
    let grid: Grid = ".....\n.....\n.....\n.....\n.....\n##.##\n.....\n.....\n.....".parse()?;
    let robot = Options::new().radius(2.0).escape(true);
    let ask = |from| Searcher::new().path(&grid, from, Cell::new(2, 2), &robot);
    assert_eq!(ask(Cell::new(7, 2))?.reason(), Some(Reason::TooNarrow));
    assert_eq!(ask(Cell::new(4, 2))?.found().map(|path| path.steps()), Some(2));
    Ok(())
}
