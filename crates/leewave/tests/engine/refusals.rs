//! Questions that cannot be asked, and options at the ends of their ranges.

use leewave::{Cell, Error, Grid, Moves, Options, Reason, Searcher};

use crate::runner::Verdict;

const ORIGIN: Cell = Cell::new(0, 0);
const CORNER: Cell = Cell::new(3, 4);

fn refused_option<T>(result: Result<T, Error>) -> Option<&'static str> {
    match result {
        Err(Error::BadOption { option, .. }) => Some(option),
        _ => None,
    }
}

#[test]
fn a_bad_option_is_named() -> Verdict {
    let (mut searcher, grid, plain) = (Searcher::new(), Grid::new(4, 5)?, Options::new);
    let mut bad = vec![("unit", plain().unit(0)), ("diagonal_cost", plain().diagonal_cost(2.1))];
    for value in [-1.0, f64::NAN, f64::NEG_INFINITY] {
        bad.push(("diagonal_cost", plain().diagonal_cost(value)));
        bad.push(("radius", plain().radius(value)));
        bad.push(("max_cost", plain().max_cost(value)));
        bad.push(("turn_cost", plain().turn_cost(value)));
    }
    for (name, options) in &bad {
        assert_eq!(refused_option(searcher.path(&grid, ORIGIN, CORNER, options)), Some(*name));
        assert_eq!(refused_option(grid.components(options)), Some(*name));
        assert_eq!(refused_option(grid.prepare(options)), Some(*name));
    }
    bad.extend([
        ("escape", plain().escape(true)),
        ("closest", plain().closest(true)),
        ("fewest_turns", plain().fewest_turns(true)),
        ("turn_cost", plain().turn_cost(1.0)),
    ]);
    for (name, options) in &bad {
        assert_eq!(refused_option(searcher.field(&grid, ORIGIN, options)), Some(*name));
        assert_eq!(refused_option(searcher.field_to(&grid, ORIGIN, options)), Some(*name));
        assert_eq!(refused_option(searcher.costs(&grid, ORIGIN, CORNER, options)), Some(*name));
    }
    let near = searcher.costs(&grid, ORIGIN, CORNER, &plain().within(1));
    assert_eq!(refused_option(near), Some("within"));
    let path = searcher.path(&grid, ORIGIN, CORNER, &plain())?.found();
    assert_eq!(path.map(|path| path.steps()), Some(7));
    Ok(())
}

#[test]
fn ends_must_be_given_and_on_the_grid() -> Verdict {
    let grid = Grid::new(4, 5)?;
    for cell in [Cell::new(4, 0), Cell::new(0, 5), Cell::new(usize::MAX, usize::MAX)] {
        let outside =
            Some(Error::OutOfRange { cell: cell.into(), size: grid.shape().dimensions() });
        assert_eq!(grid.path([ORIGIN, cell], ORIGIN).err(), outside);
        assert_eq!(grid.path(ORIGIN, [ORIGIN, cell]).err(), outside);
        assert_eq!(grid.field([ORIGIN, cell]).err(), outside);
        let field = grid.field(ORIGIN)?;
        assert_eq!(field.cost(&grid, cell).err(), outside);
        assert_eq!(field.nearest(&grid, cell).err(), outside);
        assert_eq!(field.path(&grid, cell).err(), outside);
        assert_eq!(field.next_steps(&grid, cell).err(), outside);
    }
    assert!(matches!(grid.path([], ORIGIN), Err(Error::NoEnds { .. })));
    assert!(matches!(grid.path(ORIGIN, []), Err(Error::NoEnds { .. })));
    assert!(matches!(grid.field([]), Err(Error::NoEnds { .. })));
    Ok(())
}

#[test]
fn starting_values_and_flee_factors_are_checked() -> Verdict {
    let (mut searcher, grid) = (Searcher::new(), Grid::new(4, 5)?);
    let field = grid.field(ORIGIN)?;
    for value in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        assert!(searcher.field_to_valued(&grid, &[(ORIGIN, value)], &Options::new()).is_err());
    }
    for factor in [0.0, 1.2, f64::NAN, f64::NEG_INFINITY] {
        assert!(refused_option(searcher.flee(&grid, &field, factor)).is_some(), "{factor}");
    }
    assert_eq!(searcher.flee(&grid, &field, f64::MIN).err(), Some(Error::Overflow));
    Ok(())
}

#[test]
fn the_largest_options_do_not_wrap() -> Verdict {
    let (mut searcher, mut grid) = (Searcher::new(), Grid::new(4, 5)?);
    grid.set_wall(Cell::new(2, 2), true)?;
    for moves in [Moves::Four, Moves::Eight] {
        let plain = || Options::new().moves(moves);
        let mut ask = |options: Options| searcher.path(&grid, ORIGIN, CORNER, &options);
        assert_eq!(ask(plain().unit(usize::MAX))?.reason(), Some(Reason::TooNarrow));
        assert_eq!(ask(plain().radius(f64::MAX))?.reason(), Some(Reason::TooNarrow));
        assert_eq!(ask(plain().within(usize::MAX))?.found().map(|path| path.steps()), Some(0));
        assert_eq!(ask(plain().max_cost(f64::MAX))?.reason(), None);
        assert_eq!(ask(plain().max_cost(-0.0))?.reason(), Some(Reason::OverLimit));
    }
    Ok(())
}
