//! Work on a whole map polls often, and can be cancelled at any poll without harm.

use std::fmt::Debug;

use leewave::{Cell, Error, Grid, Options, Searcher};

use crate::patches::large_maps;
use crate::runner::Verdict;

const START: Cell = Cell::new(105, 5);

thread_local! {
    /// The interrupt is raised once, by the poll that takes this to 0.
    static LEFT: std::cell::Cell<isize> = const { std::cell::Cell::new(0) };
}

fn counted() -> bool {
    LEFT.replace(LEFT.get() - 1) == 1
}

/// Cancels `work` at its first, middle and last poll, each time on a `fresh` state. Another try on
/// that state must then give the usual answer.
fn check_cancels<S, T: PartialEq + Debug>(
    least_polls: isize,
    fresh: impl Fn() -> Result<S, Error>,
    work: impl Fn(&mut S) -> Result<T, Error>,
) -> Verdict {
    let mut state = fresh()?;
    LEFT.set(0);
    let (right, polls) = (work(&mut state)?, -LEFT.get());
    assert!(polls >= least_polls, "only {polls} polls");
    for nth in [1, polls / 2 + 1, polls] {
        let mut state = fresh()?;
        LEFT.set(nth);
        assert_eq!(work(&mut state).err(), Some(Error::Cancelled), "at poll {nth} of {polls}");
        assert!(work(&mut state)? == right, "after poll {nth} of {polls}");
    }
    Ok(())
}

#[test]
fn floors_costs_and_clearance() -> Verdict {
    for (grid, moves) in large_maps()? {
        let fresh = || grid.try_clone();
        check_cancels(6, fresh, |grid| grid.clearance_until(counted))?;
        for (polls, options) in [(3, moves.clone().radius(2.0)), (7, moves.inflate(2.5))] {
            let options = options.interrupt(counted);
            check_cancels(polls, fresh, |grid| {
                let walker = grid.walker(&options)?;
                Ok(Vec::from_iter((0..640).map(|at| walker.moves_from(Cell::new(at, at)))))
            })?;
        }
    }
    Ok(())
}

#[test]
fn components() -> Verdict {
    let options = Options::new().interrupt(counted);
    let chequered = Grid::from_fn(1200, 1200, |cell| (cell.row + cell.col) % 2 == 0)?;
    for (polls, grid) in [(40, large_maps()?.swap_remove(1).0), (7, chequered)] {
        check_cancels(polls, || grid.try_clone(), |grid| Ok(grid.components(&options)?.count()))?;
    }
    Ok(())
}

#[test]
fn fleeing() -> Verdict {
    let grid = large_maps()?.swap_remove(0).0;
    for options in [Options::new(), Options::new().max_cost(1e6)] {
        let field = Searcher::new().field(&grid, START, &options.interrupt(counted))?;
        let flee = |it: &mut Searcher| Ok(Vec::from_iter(it.flee(&grid, &field, -1.2)?.iter()));
        check_cancels(8, || Ok(Searcher::new()), flee)?;
    }
    Ok(())
}

#[test]
fn a_cancelled_repair_leaves_the_values_as_they_were() -> Verdict {
    // The edit shuts or opens a room: a small one is mended in place, a large one is not.
    for (room, was_open) in [(115, true), (115, false), (400, true)] {
        let door = Cell::new(room, 0);
        let mut grid = Grid::from_fn(1000, 1000, |cell| cell.row.max(cell.col) == room)?;
        grid.set_wall(door, !was_open)?;
        let options = Options::new().interrupt(counted);
        let before = Searcher::new().field(&grid, Cell::new(room + 1, 0), &options)?;
        grid.set_wall(door, was_open)?;
        let right = grid.field(Cell::new(room + 1, 0))?;
        check_cancels(
            1,
            || before.try_clone(),
            |field| {
                let repair = Searcher::new().repair(&grid, field);
                assert_eq!(field.is_current(&grid), repair.is_ok());
                assert!(field.iter().eq(if repair.is_ok() { &right } else { &before }.iter()));
                repair
            },
        )?;
    }
    Ok(())
}

#[test]
fn an_interrupt_may_search_the_grid_that_it_interrupts() -> Verdict {
    static GRID: std::sync::OnceLock<Grid> = std::sync::OnceLock::new();
    let grid = Grid::new(640, 640)?;
    let grid = GRID.get_or_init(|| grid);
    let search =
        || GRID.get().is_some_and(|grid| grid.prepare(&Options::new().radius(3.0)).is_ok());
    assert_eq!(grid.prepare(&Options::new().radius(2.0).interrupt(search)), Err(Error::Cancelled));
    Ok(())
}
