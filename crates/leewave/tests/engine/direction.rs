//! The way downhill from fractional positions.

use leewave::{Cell, Corners, Error, Grid, Hex, Moves, Options, Searcher};
use leewave_oracle::Rng;
use leewave_oracle::Terrain::{Digits, Plain, Puddles, Real, Steep, Tenths, Wild};

use crate::cases::{Case, Size};
use crate::runner::{Verdict, check_property, ensure};

fn cell_at(position: [f64; 2]) -> Cell {
    Cell::new(position[0].round() as usize, position[1].round() as usize)
}

#[test]
fn a_walker_who_follows_it_arrives_and_enters_no_wall() {
    let draw = |size, rng: &mut Rng| {
        let size = if matches!(size, Size::Long) { Size::Large } else { size };
        let mut case = Case::new(size, rng).any_ends(rng).any_width(rng);
        case.map =
            rng.pick(&[Plain, Digits, Puddles, Steep, Tenths, Real, Wild]).cover(case.map, rng);
        case.question.moves = rng.pick(&[Moves::Four, Moves::Eight, Moves::Continuous]);
        case.question.corners = rng.pick(&[Corners::Never, Corners::One, Corners::Always]);
        case = if rng.chance(0.2) { case.zeros(rng) } else { case };
        if rng.chance(0.2) { case.any_spacing(rng) } else { case }
    };
    check_property(2000, draw, |case| {
        let (grid, rng) = (case.map.grid(), &mut Rng::new(case.seed));
        let field = Searcher::new().field_to(&grid, &case.to, &case.question.options())?;
        for first in [(); 4].map(|()| rng.cell(&case.map)) {
            let mut at = [first.row, first.col].map(|at| at as f64 + 0.98 * (rng.fraction() - 0.5));
            let (stride, is_reached) =
                (rng.pick(&[0.1, 0.3, 0.49]), field.cost(&grid, first)?.is_some());
            for steps in 0.. {
                let way = field.direction(&grid, &[at])?[0];
                if way == [0.0; 2] {
                    ensure!(
                        !is_reached || case.to.contains(&cell_at(at)),
                        "from {first} it stops at {at:?}"
                    );
                    break;
                }
                ensure!(
                    is_reached && (way[0].hypot(way[1]) - 1.0).abs() < 1e-12,
                    "{way:?} at {at:?}"
                );
                ensure!(steps < 40 * case.map.costs.len(), "from {first} it circles at {at:?}");
                at = [at[0] + stride * way[0], at[1] + stride * way[1]];
            }
        }
        Ok(())
    });
}

#[test]
fn it_heeds_thin_walls_and_leads_between_steps_that_tie() -> Verdict {
    let (mut grid, corner) = (Grid::new(2, 2)?, Cell::new(0, 0));
    let way = |grid: &Grid| {
        Searcher::new().field_to(grid, corner, &Options::new())?.direction(grid, &[[1.0, 1.0]])
    };
    let [down, right] = way(&grid)?[0];
    assert!(down == right && (down + 0.5_f64.sqrt()).abs() < 1e-15);
    grid.set_edge(Cell::new(1, 1), Cell::new(0, 1), Some(f64::INFINITY))?;
    assert_eq!(way(&grid)?, [[0.0, -1.0]]);
    Ok(())
}

#[test]
fn positions_off_the_grid_and_maps_that_are_not_flat_are_refused() -> Verdict {
    let refused =
        |grid: Grid, position| match grid.field(Cell::new(0, 0))?.direction(&grid, &[position]) {
            Err(Error::BadOption { option, .. }) => Ok(Some(option)),
            other => other.map(|_| None),
        };
    for position in [[-0.6, 0.0], [0.0, 3.6], [f64::NAN, 0.0], [0.0, f64::INFINITY]] {
        assert_eq!(refused(Grid::new(4, 4)?, position)?, Some("positions"));
    }
    assert_eq!(refused(Grid::new(4, 4)?, [-0.5, 3.5])?, None);
    assert_eq!(refused(Grid::new(4, 4)?.with_hex(Hex::OddR)?, [1.0; 2])?, Some("direction"));
    assert_eq!(refused(Grid::new(4, 4)?.with_layers(2)?, [1.0; 2])?, Some("direction"));
    Ok(())
}
