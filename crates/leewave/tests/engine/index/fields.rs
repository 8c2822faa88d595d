//! Indexes of terrain and of the other kinds of grid, which hold the fields of landmarks.

use std::cell::{Cell as Counter, RefCell};
use std::sync::atomic::{AtomicUsize, Ordering};

use leewave::{
    Cell, CostRule, Direction, Error, Grid, Hex, Index, IndexBudget, IndexError, Moves, Options,
    Searcher, Wrap,
};
use leewave_oracle::{Rng, Shape, Terrain, check_outcome};

use super::build;
use crate::cases::{Case, Size};
use crate::runner::{Verdict, check_property, ensure, generators};

const KIND: &str = "index: landmark fields";
const FOUR: Options = Options::new();
const EIGHT: Options = Options::new().moves(Moves::Eight);

fn terrain(shape: Shape, side: usize) -> Grid {
    let rng = &mut Rng::new(1);
    Terrain::Digits.cover(shape.map(side, side, rng), rng).grid()
}

/// Asks there and back of an index that has been through its stored form.
fn check_random_guided_paths(usual: usize, draw: impl Fn(Size, &mut Rng) -> Case) {
    let (searcher, guided) = (RefCell::new(Searcher::new()), Counter::new(0));
    check_property(usual, draw, |case| {
        let (grid, options) = (case.map.grid(), case.question.options());
        let most = grid.rows() * grid.cols() * Rng::new(case.seed).pick(&[10, 10, 24, 64]) + 400;
        let built = build(&grid, &options, &IndexBudget::new().max_bytes(most));
        let bytes = built.to_bytes()?;
        ensure!(bytes.len() == built.size() && bytes.len() <= most, "{built:?} is too large");
        let index = Index::from_bytes(&bytes, &case.map.grid())?;
        ensure!(index.options() == built.options(), "{built:?} was read as {index:?}");
        guided.set(guided.get() + usize::from(index.method() == KIND));
        for case in [case.clone(), case.clone().reversed()].map(Case::unambiguous) {
            let (from, to, options) = (&case.from, &case.to, case.question.options());
            let outcome = searcher.borrow_mut().indexed_path(&grid, &index, from, to, &options);
            check_outcome(&case.map, &case.question, (from, to), &outcome)?;
        }
        Ok(())
    });
    assert!(guided.get() > generators(usual / 3).count(), "only {guided:?} were guided");
}

#[test]
fn terrain_with_any_options() {
    check_random_guided_paths(500, |size, rng| Case::for_path(size, rng).costs(rng));
}

#[test]
fn terrain_on_the_ground() {
    check_random_guided_paths(300, |size, rng| Case::on_squares(size, rng).costs(rng));
}

#[test]
fn any_kind_with_any_options() {
    check_random_guided_paths(600, Case::kind_for_path);
}

/// On small maps a search covers everything anyway, so only these show a bound that is too high.
#[test]
fn large_maps_give_the_costs_of_the_search() -> Verdict {
    let mut searcher = Searcher::new();
    for mut rng in generators(12) {
        let case = Case::kind_for_costs(Size::Large, &mut rng);
        let (grid, options) = (case.map.grid(), case.question.options());
        let index = Index::build(&grid, &options)?;
        for _ in 0..12 {
            let [from, to, avoided] = [(); 3].map(|()| rng.free_cell(&case.map));
            let mut searcher =
                searcher.avoiding(Vec::from_iter(rng.chance(0.2).then_some(avoided)));
            let [indexed, plain] = [
                searcher.indexed_path(&grid, &index, from, to, &options)?,
                searcher.path(&grid, from, to, &options)?,
            ]
            .map(|outcome| (outcome.reason(), outcome.found().map_or(0.0, |path| path.cost())));
            let agree = indexed.0 == plain.0 && (indexed.1 - plain.1).abs() <= 1e-11 * plain.1;
            ensure!(agree, "{from} to {to} is {plain:?}, not {indexed:?}, by {index:?}");
        }
    }
    Ok(())
}

/// Polls come about once a millisecond of counted work, so their number measures a search.
#[test]
fn searches_cover_less() -> Verdict {
    static POLLS: AtomicUsize = AtomicUsize::new(0);
    let options = EIGHT.interrupt(|| POLLS.fetch_add(1, Ordering::Relaxed) == usize::MAX);
    let (grid, mut searcher) = (terrain(Shape::Noise(0.0), 1000), Searcher::new());
    let index = build(&grid, &EIGHT, &IndexBudget::new().max_bytes(17_000_000));
    let (from, to) = (Cell::new(0, 0), Cell::new(999, 999));
    let plain = searcher.path(&grid, from, to, &options)?.found().map(|path| path.cost());
    let unguided = POLLS.swap(0, Ordering::Relaxed);
    let indexed = searcher.indexed_path(&grid, &index, from, to, &options)?.found();
    let guided = POLLS.load(Ordering::Relaxed);
    assert!(searcher.method() == KIND && 2 * guided < unguided, "{guided} polls for {unguided}");
    assert!((indexed.ok_or("no path")?.cost() - plain.ok_or("no path")?).abs() < 1e-9);
    Ok(())
}

#[test]
fn any_other_map_is_refused() -> Verdict {
    let (cell, next) = (Cell::new(1, 1), Cell::new(1, 2));
    let base = || Grid::from_cost_fn(8, 8, |cell| 2.0 + cell.col as f64);
    let hills = |top: f64| base()?.with_heights(&[vec![top], vec![0.0; 63]].concat());
    let edited = |edit: &dyn Fn(&mut Grid) -> Result<(), Error>| {
        base().and_then(|mut grid| edit(&mut grid).map(|()| grid))
    };
    let flat = [
        Grid::new(8, 8)?,
        base()?,
        base()?.with_wrap(Wrap::Rows)?,
        base()?.with_wrap(Wrap::Cols)?,
        base()?.with_hex(Hex::OddR)?,
        base()?.with_hex(Hex::EvenR)?,
        base()?.with_layers(2)?,
        base()?.with_layers(4)?,
        base()?.with_edge_costs(Direction::Up, &[2.0; 64])?,
        base()?.with_edge_costs(Direction::Up, &[3.0; 64])?,
        base()?.with_edge_costs(Direction::Down, &[2.0; 64])?,
        edited(&|grid| grid.set_cost(cell, 2.5))?,
        edited(&|grid| grid.set_wall(cell, true))?,
        edited(&|grid| grid.set_edge(cell, next, Some(1.0)))?,
        edited(&|grid| grid.set_edge(next, cell, Some(1.0)))?,
        edited(&|grid| grid.set_edge(cell, next, Some(f64::INFINITY)))?,
    ];
    let sloped = [hills(1.0)?, hills(2.0)?];
    for (grids, options) in [(&flat[..], FOUR), (&sloped, FOUR.climb_cost(1.0))] {
        for grid in grids {
            let index = Index::build(grid, &options)?;
            for other in grids {
                let asked = Searcher::new().indexed_cost(other, &index, next, next);
                for refusal in [asked.err(), Index::from_bytes(&index.to_bytes()?, other).err()] {
                    let is_refused = matches!(
                        refusal,
                        Some(Error::Index(IndexError::OtherMap | IndexError::HasCosts))
                    );
                    assert!(is_refused == (other != grid), "{grid:?} for {other:?}: {refusal:?}");
                }
            }
        }
    }
    // Heights have no say unless the rules give them one.
    Index::from_bytes(&Index::build(&sloped[0], &FOUR)?.to_bytes()?, &sloped[1])?;
    Ok(())
}

#[test]
fn any_other_rules_are_refused_by_name() -> Verdict {
    let (grid, cell) = (terrain(Shape::Blobs, 20).with_heights(&[0.0; 400])?, Cell::new(0, 0));
    let rules = [
        (FOUR, "moves 4"),
        (EIGHT, "moves 8"),
        (FOUR.moves(Moves::Knight), "moves knight"),
        (FOUR.steps([((0, 1), 1.0)]), "step 0,1,1"),
        (FOUR.steps([((0, 1), 2.0)]), "step 0,1,2"),
        (FOUR.cost_rule(CostRule::Mean), "cost_rule mean"),
        (FOUR.max_climb(1.0), "max_climb 1"),
        (FOUR.max_drop(1.0), "max_drop 1"),
        (FOUR.climb_cost(1.0), "climb_cost 1"),
        (FOUR.drop_cost(1.0), "drop_cost 1"),
        (FOUR.unit(2), "unit 2"),
        (FOUR.radius(1.0), "radius 1"),
        (FOUR.inflate(3.0), "inflate 3"),
        (FOUR.inflate(3.0).inflate_cost(2.0), "inflate_cost 2"),
    ];
    for (built, _) in &rules {
        let index = Index::from_bytes(&Index::build(&grid, built)?.to_bytes()?, &grid)?;
        for (options, named) in &rules {
            match Searcher::new().indexed_path(&grid, &index, cell, cell, options) {
                Err(Error::Index(IndexError::OtherRules { asked, .. })) if options != built => {
                    assert!(asked.to_string().contains(named), "{asked}");
                }
                outcome => assert!(outcome.is_ok() && options == built, "{named} by {index:?}"),
            }
        }
    }
    let hexagons = grid.with_hex(Hex::OddQ)?;
    let index = Index::build(&hexagons, &FOUR)?;
    drop(Searcher::new().indexed_path(&hexagons, &index, cell, cell, &FOUR.moves(Moves::Six))?);
    Ok(())
}

/// A forged file may answer wrongly, but its paths are real ones.
#[test]
fn cut_and_forged_files_neither_panic_nor_hang() -> Verdict {
    let (grid, mut searcher) = (terrain(Shape::Blobs, 50), Searcher::new());
    let stored = [FOUR, EIGHT, FOUR.moves(Moves::Knight)].map(|options| {
        build(&grid, &options, &IndexBudget::new().max_bytes(26_000)).to_bytes().expect("bytes")
    });
    for mut rng in generators(600) {
        let mut bytes = stored[rng.below(3)].clone();
        let cut = Index::from_bytes(&bytes[..rng.below(bytes.len())], &grid);
        assert!(matches!(cut, Err(Error::Index(IndexError::CutOff { .. }))));
        let (places, changes) = rng.pick(&[([56, 143], 2), ([144, bytes.len() - 1], 3000)]);
        for _ in 0..changes {
            bytes[rng.range(places[0]..=places[1])] = rng.bits() as u8;
        }
        let checksum = crc32fast::hash(&bytes[16..]);
        bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
        let Ok(index) = Index::from_bytes(&bytes, &grid) else { continue };
        let [from, to] = [(); 2].map(|()| Cell::new(rng.below(50), rng.below(50)));
        let options = index.options().clone().turn_cost(rng.pick(&[0.0, 0.0, 2.0]));
        let outcome = searcher.indexed_path(&grid, &index, from, to, &options);
        if let Some(path) = outcome.ok().and_then(|outcome| outcome.found()) {
            assert_eq!((path.start(), path.end()), (from, to));
        }
    }
    Ok(())
}

#[test]
fn an_interrupt_stops_any_build() {
    for grid in [terrain(Shape::Rooms, 60), Shape::Rooms.map(60, 60, &mut Rng::new(1)).grid()] {
        assert_eq!(Index::build(&grid, &EIGHT.interrupt(|| true)).err(), Some(Error::Cancelled));
    }
}
