//! Answers after a grid has changed.

use leewave::{Cell, Error, Grid, Options, Searcher};
use leewave_oracle::{Map, Rng, Terrain};

use crate::cases::{Case, Size};
use crate::fields::{Kind, check_values, check_ways};
use crate::paths::{check_components, check_path};
use crate::runner::{Verdict, check_property, ensure};

const ROUNDS: usize = 5;

/// Changes a few cells, or many, often those that matter most: the ends.
pub fn edit(grid: &mut Grid, case: &mut Case, terrain: Terrain, rng: &mut Rng) -> Verdict {
    for _ in 0..rng.pick(&[1, 1, 1, 2, 3, 8, 60]) {
        let (start, goal, any) = (rng.pick(&case.from), rng.pick(&case.to), rng.cell(&case.map));
        let cell = if rng.chance(0.15) { rng.pick(&[start, goal]) } else { any };
        let has_no_data = grid.heights().is_some_and(|all| all[case.map.index(cell)].is_nan());
        if grid.heights().is_some() && (has_no_data || rng.chance(0.3)) {
            grid.set_height(cell, rng.pick(&[0.0, 1.0, 2.0, 7.0, 0.5, f64::NAN]))?;
        } else if !case.map.kind.edges.is_empty() && rng.chance(0.5) {
            let known: Vec<_> = case.map.kind.edges.keys().copied().collect();
            let (from, to) = if rng.chance(0.5) {
                rng.pick(&known)
            } else {
                crate::kinds::edge(&case.map, cell, rng)
            };
            if from != to {
                let open = Some(terrain.cost(rng));
                grid.set_edge(from, to, rng.pick(&[None, Some(f64::INFINITY), open]))?;
            }
        } else if grid.zero_is_free() && rng.chance(0.3) {
            grid.set_cost(cell, 0.0)?;
        } else if rng.chance(0.7) {
            grid.set_wall(cell, grid.is_free(cell))?;
        } else {
            grid.set_cost(cell, terrain.cost(rng))?;
        }
    }
    case.map = Map::of(grid);
    Ok(())
}

fn terrain(rng: &mut Rng) -> Terrain {
    if rng.chance(0.6) {
        Terrain::Plain
    } else {
        rng.pick(&[Terrain::Digits, Terrain::Large, Terrain::Steep, Terrain::Tenths, Terrain::Wild])
    }
}

#[test]
fn paths_and_components_follow_edits() {
    check_random_edits(600, Case::for_path);
}

pub fn check_random_edits(usual: usize, draw: impl Fn(Size, &mut Rng) -> Case) {
    check_property(usual, draw, |case| {
        let (mut case, mut rng) = (case.clone(), Rng::new(case.seed));
        let (mut searcher, mut grid) = (Searcher::new(), case.map.grid());
        let terrain = terrain(&mut rng);
        for round in 0..ROUNDS {
            if crate::kinds::is_refused(&grid, &case) {
                return Ok(());
            }
            check_path(&mut searcher, &grid, &case)
                .map_err(|fault| format!("round {round}: {fault}\non {:?}", case.map))?;
            if rng.chance(0.5) {
                check_components(&grid, &case)?;
            }
            edit(&mut grid, &mut case, terrain, &mut rng)?;
        }
        Ok(())
    });
}

#[test]
fn a_repaired_field_is_a_fresh_one() {
    check_random_repairs(900, Case::for_field);
}

pub fn check_random_repairs(usual: usize, draw: impl Fn(Size, &mut Rng) -> Case) {
    check_property(usual, draw, |case| {
        let (mut case, mut rng) = (case.clone(), Rng::new(case.seed));
        let (mut searcher, mut grid) = (Searcher::new(), case.map.grid());
        let (kind, terrain) = (rng.pick(&Kind::ALL), terrain(&mut rng));
        let Ok(mut field) = kind.engine(&mut searcher, &grid, &case) else { return Ok(()) };
        for round in 0..ROUNDS {
            edit(&mut grid, &mut case, terrain, &mut rng)?;
            if crate::kinds::is_refused(&grid, &case) {
                return Ok(());
            }
            let repair = searcher.repair(&grid, &mut field);
            let Some(right) = kind.oracle(&case) else {
                ensure!(repair == Err(Error::Overflow), "an overflow gave {repair:?}");
                ensure!(!field.is_current(&grid), "a failed repair left the field current");
                continue;
            };
            repair?;
            check_values(&field, &grid, &right)
                .and_then(|()| check_ways(&field, &grid, &right, &mut rng))
                .map_err(|fault| format!("{kind:?}, round {round}: {fault}\non {:?}", case.map))?;
        }
        Ok(())
    });
}

#[test]
fn a_stale_field_is_refused_until_it_is_repaired() -> Verdict {
    let (cell, door) = (Cell::new(0, 2), Cell::new(0, 1));
    let (mut searcher, mut grid) = (Searcher::new(), Grid::new(2, 3)?);
    let mut field = grid.field(Cell::new(0, 0))?;
    let twin = grid.clone();
    grid.set_wall(door, false)?;
    assert!(field.is_current(&grid), "an edit that changes nothing is none");

    grid.set_wall(door, true)?;
    for other in [&grid, &Grid::new(2, 3)?, &Grid::new(1, 1)?] {
        assert!(!field.is_current(other));
        assert_eq!(field.cost(other, Cell::new(0, 0)), Err(Error::Stale));
        assert_eq!(field.nearest(other, Cell::new(0, 0)), Err(Error::Stale));
        assert_eq!(field.path(other, Cell::new(0, 0)), Err(Error::Stale));
        assert_eq!(field.next_steps(other, Cell::new(0, 0)), Err(Error::Stale));
        assert_eq!(field.flow(other), Err(Error::Stale));
        assert_eq!(searcher.flee(other, &field, -1.2).err(), Some(Error::Stale));
    }
    assert_eq!(field.cost(&twin, cell)?, Some(2.0));
    searcher.repair(&grid, &mut field)?;
    assert_eq!(field.cost(&grid, cell)?, Some(4.0));
    assert_eq!(field.cost(&twin, cell), Err(Error::Stale));
    Ok(())
}

#[test]
fn a_field_is_repaired_after_more_edits_than_the_grid_remembers() -> Verdict {
    let (mut searcher, mut grid) = (Searcher::new(), Grid::new(3, 3)?);
    let mut field = searcher.field(&grid, Cell::new(0, 0), &Options::new())?;
    grid.set_wall(Cell::new(0, 1), true)?;
    for edit in 0..200_000 {
        grid.set_wall(Cell::new(2, 2), edit % 2 == 0)?;
    }
    searcher.repair(&grid, &mut field)?;
    assert_eq!(field.cost(&grid, Cell::new(0, 2))?, Some(4.0));
    Ok(())
}

/// A cell by the letter of the rules.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Modelled {
    is_wall: bool,
    is_free: bool,
    open_cost: Option<f64>,
}

fn modelled(grid: &Grid, map: &Map) -> Vec<Modelled> {
    let model = |cell| Modelled {
        is_wall: grid.is_wall(cell),
        is_free: grid.is_free(cell),
        open_cost: grid.open_cost(cell),
    };
    map.cells().map(model).collect()
}

#[test]
fn a_cost_opens_only_what_a_cost_closed() -> Verdict {
    for mut rng in crate::runner::generators(200) {
        let costs = [1.0, 1.0, 7.0, 300.0, 0.5, f64::INFINITY];
        let mut map = Map::plain(rng.range(1..=3), rng.range(1..=70), |_| false);
        map.costs.iter_mut().for_each(|cost| *cost = rng.pick(&costs));
        let walls: Vec<bool> = map.cells().map(|_| rng.chance(0.3)).collect();
        let mut grid = map.grid().with_walls(|cell| walls[map.index(cell)])?;
        let model = |(&cost, &is_wall): (&f64, &bool)| Modelled {
            is_wall,
            is_free: !is_wall && cost.is_finite(),
            open_cost: Some(if cost.is_finite() { cost } else { 1.0 }),
        };
        let mut right: Vec<_> = map.costs.iter().zip(&walls).map(model).collect();
        for _ in 0..30 {
            assert_eq!(modelled(&grid.try_clone()?, &map), right);
            let is_uneven = right.iter().any(|it| it.is_free && it.open_cost != Some(1.0));
            assert_eq!(grid.has_costs(), is_uneven);
            #[cfg(feature = "serde")]
            assert_eq!(
                modelled(&serde_json::from_str(&serde_json::to_string(&grid)?)?, &map),
                right
            );
            let (cell, cost, wall) = (rng.cell(&map), rng.pick(&costs), rng.chance(0.5));
            let it = &mut right[map.index(cell)];
            if rng.chance(0.3) {
                grid.set_wall(cell, wall)?;
                (it.is_wall, it.is_free) = (wall, !wall);
            } else {
                grid.set_cost(cell, cost)?;
                it.is_free = !it.is_wall && cost.is_finite();
                it.open_cost = if cost.is_finite() { Some(cost) } else { it.open_cost };
            }
        }
    }
    Ok(())
}

#[cfg(feature = "serde")]
#[test]
fn a_grid_stored_as_version_1_opens_with_its_walls() -> Verdict {
    let rest = r#""zero_is_free":false,"hex":null,"wrap":null,"layers":null,"heights":null,
        "edge_costs":[],"edges":[]"#;
    for (costs, last) in [("null", 1.0), ("[1.0,null,2.5]", 2.5)] {
        let text =
            format!(r#"{{"version":1,"rows":1,"cols":3,"walls":[95],"costs":{costs},{rest}}}"#);
        let mut grid: Grid = serde_json::from_str(&text)?;
        grid.set_cost(Cell::new(0, 1), 4.0)?;
        assert_eq!(
            [0, 1, 2].map(|col| grid.cost(Cell::new(0, col))),
            [Some(1.0), None, Some(last)]
        );
    }
    Ok(())
}
