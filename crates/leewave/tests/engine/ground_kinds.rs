//! Kinds of ground, against a map of its own for each table.

use leewave::{Batch, Cell, Error, Grid, Index, Moves, Options, Searcher};
use leewave_oracle::{self as oracle, Map, Rng, check_outcome};

use crate::cases::{Case, Size};
use crate::kinds::edge;
use crate::runner::{Verdict, check_property, ensure};

const KINDS: [u8; 4] = [0, 1, 7, 255];

/// What each of `KINDS` costs.
type Table = [f64; 4];

fn table(rng: &mut Rng) -> Table {
    let costs: &[f64] =
        rng.pick(&[&[1.0, 1.0, 1.0, f64::INFINITY][..], &[1.0, 2.0, 0.5, 3.0, f64::INFINITY]]);
    [(); 4].map(|()| rng.pick(costs))
}

/// The last kind is priced as the others.
fn asking(case: &Case, table: Table) -> Options {
    case.question.options().kind_costs(KINDS.into_iter().zip(table).take(3)).other_cost(table[3])
}

fn with_kinds(map: &Map, rng: &mut Rng) -> Result<Grid, Error> {
    let kinds = map.cells().map(|_| if rng.chance(0.7) { 0 } else { rng.pick(&KINDS) });
    map.grid().with_kinds(&Vec::from_iter(kinds))
}

fn own_map(grid: &Grid, table: Table) -> Map {
    let mut map = Map::of(grid);
    for (cost, kind) in map.costs.iter_mut().zip(grid.kinds().expect("kinds")) {
        let factor = table[KINDS.iter().position(|it| it == kind).expect("a kind")];
        *cost = if factor.is_finite() { *cost * factor } else { factor };
    }
    map
}

fn edit(grid: &mut Grid, case: &Case, rng: &mut Rng) -> Verdict {
    let cell = rng.cell(&case.map);
    match rng.below(6) {
        0 => drop(grid.set_wall(cell, rng.chance(0.5))),
        1 => grid.set_cost(cell, rng.pick(&[1.0, 4.0, f64::INFINITY]))?,
        2 if grid.heights().is_some() => grid.set_height(cell, rng.below(3) as f64)?,
        3 if !case.map.kind.edges.is_empty() => {
            let (from, to) = edge(&case.map, cell, rng);
            drop(grid.set_edge(from, to, None));
        }
        _ => grid.set_kind(cell, rng.pick(&KINDS))?,
    }
    Ok(())
}

fn small(size: Size) -> Size {
    if let Size::Tiny = size { size } else { Size::Awkward }
}

#[test]
fn paths_under_tables_in_turn_follow_every_edit() {
    check_property(
        300,
        |size, rng| Case::kind_for_path(small(size), rng).plainer(),
        |case| {
            let (mut rng, mut searcher) = (Rng::new(case.seed), Searcher::new());
            let (mut grid, tables) =
                (with_kinds(&case.map, &mut rng)?, [table(&mut rng), table(&mut rng)]);
            for table in tables.repeat(2) {
                let (mut map, mut options) = (own_map(&grid, table), asking(case, table));
                let avoided = rng.cell(&map);
                if rng.chance(0.5) && !case.from.contains(&avoided) && !case.to.contains(&avoided) {
                    map.set(avoided, f64::INFINITY);
                    options = options.avoid(avoided);
                }
                let outcome = searcher.path(&grid, &case.from, &case.to, &options);
                check_outcome(&map, &case.question, (&case.from, &case.to), &outcome)?;
                (0..3).try_for_each(|_| edit(&mut grid, case, &mut rng))?;
            }
            Ok(())
        },
    );
}

#[test]
fn fields_under_a_table_are_repaired() {
    check_property(
        300,
        |size, rng| Case::kind_for_costs(small(size), rng),
        |case| {
            let (mut rng, mut searcher) = (Rng::new(case.seed), Searcher::new());
            let (mut grid, table) = (with_kinds(&case.map, &mut rng)?, table(&mut rng));
            let mut field = searcher.field(&grid, &case.from, &asking(case, table))?;
            for _ in 0..3 {
                let map = own_map(&grid, table);
                let right = oracle::Field::from(&map, &case.question, &case.from);
                for cell in map.cells() {
                    ensure!(right.agrees(cell, field.cost(&grid, cell)?), "wrong at {cell}");
                }
                (0..3).try_for_each(|_| edit(&mut grid, case, &mut rng))?;
                searcher.repair(&grid, &mut field)?;
            }
            Ok(())
        },
    );
}

#[test]
fn a_stored_index_keeps_its_table() {
    let draw = |size, rng: &mut Rng| Case::new(small(size), rng).any_moves(rng);
    check_property(150, draw, |case| {
        let (mut rng, mut searcher) = (Rng::new(case.seed), Searcher::new());
        let (grid, table) = (with_kinds(&case.map, &mut rng)?, table(&mut rng));
        let (map, options) = (own_map(&grid, table), asking(case, table));
        let built = Index::build(&grid, &options)?;
        let own = Index::build(&map.grid(), &case.question.options())?;
        ensure!(built.method() == own.method(), "{built:?}, but on its own map {own:?}");
        let index = Index::from_bytes(&built.to_bytes()?, &grid)?;
        ensure!(index.options() == built.options(), "it was read as {index:?}");
        let outcome = searcher.indexed_path(&grid, &index, &case.from, &case.to, &options);
        check_outcome(&map, &case.question, (&case.from, &case.to), &outcome)?;
        let other = Batch::new(&grid, &options.other_cost(9.0))?.index(&index).err();
        ensure!(
            other.is_some_and(|it| it.to_string().contains("other_cost 9")),
            "another table passed"
        );
        Ok(())
    });
}

#[test]
fn more_tables_than_are_kept_stay_right() -> Verdict {
    let (grid, mut searcher) = (Grid::new(1, 2)?.with_kinds(&[0, 1])?, Searcher::new());
    for cost in (1..100).chain(1..100).map(f64::from) {
        let options = Options::new().other_cost(cost);
        assert_eq!(
            searcher.costs(&grid, Cell::new(0, 0), Cell::new(0, 1), &options)?,
            [Some(cost)]
        );
    }
    Ok(())
}

#[test]
fn a_table_that_does_not_fit_is_refused_by_name() -> Verdict {
    let mut grid = "..#".parse::<Grid>()?.with_kinds(&[0, b'~', 9])?;
    let refusal = |grid: &Grid, options: Options| {
        let outcome = Searcher::new().path(grid, Cell::new(0, 0), Cell::new(0, 1), &options);
        outcome.err().map(|error| error.to_string()).unwrap_or_default()
    };
    let table = |rows: &[(u8, f64)]| Options::new().kind_costs(rows.iter().copied());
    let whole = table(&[(0, 1.0), (b'~', 1.0)]);
    assert_eq!(refusal(&grid, whole.clone().moves(Moves::Any)), "");
    assert_eq!(refusal(&grid, Options::new()), "");
    for (options, words) in [
        (table(&[(0, 1.0)]), "lacks kind 126 (the code of ~), which cell 0,1 has"),
        (table(&[]), "lacks kind 0"),
        (table(&[(0, 1.0), (0, 2.0)]), "kind 0 twice"),
        (table(&[(0, 0.0)]), "gives kind 0 a cost of 0"),
        (table(&[(3, f64::NAN)]), "gives kind 3 a cost of NaN"),
        (Options::new().other_cost(0.0), "other_cost gives"),
        (Options::new().other_cost(2.0).moves(Moves::Any), "cell costs"),
    ] {
        let message = refusal(&grid, options);
        assert!(message.contains(words), "{message}");
    }
    grid.set_wall(Cell::new(0, 2), false)?;
    assert!(refusal(&grid, whole.clone()).contains("lacks kind 9"));
    assert!(refusal(&Grid::new(1, 2)?, whole).contains("needs a grid with kinds"));
    Ok(())
}
