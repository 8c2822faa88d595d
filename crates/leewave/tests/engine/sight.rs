//! The field of view, against its rule read cell by cell.

use leewave::{Cell, Grid, Spacing};
use leewave_oracle::{Map, Rng, Shape, any_angle};

use crate::runner::{Verdict, generators};

fn place(cell: Cell) -> [f64; 2] {
    [cell.row as f64, cell.col as f64]
}

fn in_view(map: &Map, viewer: Cell, is_near: impl Fn(Cell) -> bool) -> Vec<Cell> {
    let mut opened = map.clone();
    opened.set(viewer, 1.0);
    let is_seen = |cell| is_near(cell) && any_angle::sees(&opened, place(viewer), place(cell));
    let seen = Vec::from_iter(map.cells().map(is_seen));
    let apart = |cell: Cell| [cell.row.abs_diff(viewer.row), cell.col.abs_diff(viewer.col)];
    let is_lit = |wall: Cell| {
        let around = (0..9).filter_map(|at| map.offset(wall, (at / 3 - 1, at % 3 - 1)));
        let is_nearer = |cell: &Cell| (0..2).all(|axis| apart(*cell)[axis] <= apart(wall)[axis]);
        !map.is_free(wall)
            && is_near(wall)
            && around.filter(is_nearer).any(|it| seen[map.index(it)])
    };
    map.cells().filter(|&cell| seen[map.index(cell)] || is_lit(cell)).collect()
}

fn random_map(rng: &mut Rng) -> Map {
    let (rows, cols) = rng.pick(&[(9, 9), (9, 9), (25, 25), (25, 25), (12, 200), (90, 12)]);
    let (rows, cols, share) =
        (rng.range(1..=rows), rng.range(1..=cols), rng.pick(&[0.01, 0.05, 0.2, 0.4]));
    match rng.chance(0.5) {
        true => Map::plain(rows, cols, |_| rng.chance(share)),
        false => rng.pick(&Shape::ALL).map(rows, cols, rng),
    }
}

#[test]
fn the_view_follows_its_rule_and_agrees_with_sees() -> Verdict {
    for mut rng in generators(1200) {
        let map = random_map(&mut rng);
        let (dy, dx) = rng.pick(&[(1.0, 1.0), (1.0, 1.0), (0.25, 0.25), (2.0, 0.5), (1.0, 3.0)]);
        let grid = map.grid().with_spacing(Spacing::from((dy, dx)))?;
        let viewer = rng.cell(&map);
        let distance = |cell: Cell| {
            let [down, right] = [
                cell.row.abs_diff(viewer.row) as f64 * dy,
                cell.col.abs_diff(viewer.col) as f64 * dx,
            ];
            (down * down + right * right).sqrt()
        };
        let exact = distance(rng.cell(&map));
        let radius =
            rng.pick(&[f64::INFINITY, f64::INFINITY, exact, exact, exact * 0.999, 0.0, 4.5]);
        let right = in_view(&map, viewer, |cell| distance(cell) <= radius);
        let sight = grid.visible(viewer, radius)?;
        assert_eq!(Vec::from_iter(sight.cells()), right, "{viewer} within {radius} on {map:?}");
        let mut mask = vec![0; map.costs.len()];
        sight.mark(&mut mask, map.cols);
        for cell in map.cells() {
            let is_in = right.binary_search(&cell).is_ok();
            assert_eq!([sight.contains(cell), mask[map.index(cell)] == 1], [is_in; 2]);
            if distance(cell) <= radius {
                assert_eq!(
                    grid.sees(viewer, cell)?,
                    is_in && map.is_free(cell),
                    "{viewer} to {cell} on {map:?}"
                );
            }
        }
    }
    Ok(())
}

#[test]
fn links_do_not_disturb_sight_and_thin_walls_are_refused() -> Verdict {
    let (mut grid, [start, next, far]) =
        (".#..".parse::<Grid>()?, [0, 2, 3].map(|col| Cell::new(0, col)));
    grid.set_edge(start, far, Some(1.0))?;
    assert_eq!(grid.visible(start, 9.0)?.cells().count(), 2);
    assert_eq!([grid.sees(start, far)?, grid.sees(next, far)?], [false, true]);
    for radius in [-1.0, f64::NAN] {
        assert!(
            grid.visible(start, radius).is_err_and(|it| it.to_string().starts_with("radius must"))
        );
    }
    grid.set_edge(next, far, Some(f64::INFINITY))?;
    assert!(grid.visible(start, 9.0).is_err_and(|it| it.to_string().contains("thin walls")));
    Ok(())
}
