//! The stored form: old files, refusals and forgeries.

use leewave::{
    Cell, Corners, Error, Grid, Index, IndexBudget, IndexError, Moves, Options, Searcher,
};
use leewave_oracle::{Map, Question, Rng, Shape, check_outcome};

use super::{KINDS, build};
use crate::runner::{Verdict, generators};

const EIGHT: Options = Options::new().moves(Moves::Eight);

/// Files of version 1 for `yard`, one of each of `KINDS`. Every release must read them, so they
/// are never written again.
const VERSION_1: [(&[u8], Options); 4] = [
    (include_bytes!("v1/hierarchy.lwi"), Options::new().moves(Moves::Four)),
    (include_bytes!("v1/labels.lwi"), EIGHT),
    (include_bytes!("v1/landmarks.lwi"), EIGHT.corners(Corners::Always).diagonal_cost(1.5)),
    (include_bytes!("v1/none.lwi"), Options::new().moves(Moves::Four).unit(2)),
];
const LABELS: &[u8] = include_bytes!("v1/labels.lwi");

fn yard() -> Grid {
    include_str!("v1/yard.txt").parse().expect("a grid")
}

fn cells(grid: &Grid) -> impl Iterator<Item = Cell> + use<> {
    let cols = grid.cols();
    (0..grid.rows() * cols).map(move |at| Cell::new(at / cols, at % cols))
}

fn refusal<T: std::fmt::Debug>(result: Result<T, Error>) -> IndexError {
    match result {
        Err(Error::Index(error)) => error,
        other => panic!("not refused as an index: {other:?}"),
    }
}

#[test]
fn version_1_files_still_answer() {
    let (grid, mut searcher) = (yard(), Searcher::new());
    for ((bytes, options), kind) in VERSION_1.iter().zip(KINDS) {
        let index = Index::from_bytes(bytes, &grid).expect("a version 1 file");
        assert_eq!((index.method(), index.options()), (kind, options));
        assert_eq!(index.to_bytes().as_deref(), Ok(*bytes));
        for (from, to) in
            cells(&grid).step_by(5).flat_map(|from| cells(&grid).map(move |to| (from, to)))
        {
            let [indexed, plain] = [
                searcher.indexed_path(&grid, &index, from, to, options),
                searcher.path(&grid, from, to, options),
            ]
            .map(|outcome| outcome.map(|it| (it.reason(), it.found().map(|path| path.cost()))));
            assert_eq!(indexed, plain, "{from} to {to} by {kind}");
        }
    }
}

/// In these files a walker may hang over the map's edge, and pays for its top-left cell only. They
/// are never written again either.
#[test]
fn files_made_under_laxer_rules_answer_by_the_true_ones() -> Verdict {
    let text = include_str!("wide/field.txt");
    let cost = |cell: Cell| match text.lines().nth(cell.row).map(|row| row.as_bytes()[cell.col]) {
        Some(digit @ b'1'..=b'9') => f64::from(digit - b'0'),
        _ => f64::INFINITY,
    };
    let terrain = Grid::from_cost_fn(text.lines().count(), text.find('\n').ok_or("no row")?, cost)?;
    let plain = Grid::from_fn(terrain.rows(), terrain.cols(), |cell| !terrain.is_free(cell))?;
    let [radius, unit] = [
        Question { radius: 1.0, moves: Moves::Eight, ..Question::default() },
        Question { unit: 2, ..Question::default() },
    ];
    let files: [(&[u8], _, _, _); _] = [
        (include_bytes!("wide/v1-radius.lwi"), &plain, radius, "index: none"),
        (include_bytes!("wide/v1-unit.lwi"), &plain, unit, "index: hub labels"),
        (include_bytes!("wide/v2-radius.lwi"), &terrain, radius, "index: landmark fields"),
        (include_bytes!("wide/v2-unit.lwi"), &terrain, unit, "index: landmark fields"),
    ];
    for (bytes, grid, question, kind) in files {
        let (index, map, mut searcher) =
            (Index::from_bytes(bytes, grid)?, Map::of(grid), Searcher::new());
        assert_eq!((index.method(), index.options()), (kind, &question.options()));
        assert_eq!(Index::from_bytes(&index.to_bytes()?, grid)?.method(), kind);
        for mut rng in generators(300) {
            let question = Question { within: rng.pick(&[0.0, 0.0, 0.0, 1.0]), ..question };
            let (from, to) = ([rng.free_cell(&map)], [rng.free_cell(&map)]);
            let outcome = searcher.indexed_path(grid, &index, from, to, &question.options());
            check_outcome(&map, &question, (&from, &to), &outcome)?;
        }
    }
    let fresh = Index::build(&plain, &radius.options())?.to_bytes()?;
    assert_eq!(Index::from_bytes(&fresh, &plain)?.method(), "index: hub labels");
    Ok(())
}

/// The number changes with the builder, but never with the run or the CPU.
#[test]
fn one_map_gives_the_same_bytes_everywhere() {
    let grid = Shape::Blobs.map(90, 130, &mut Rng::new(1)).grid();
    let bytes = Index::build(&grid, &EIGHT).and_then(|index| index.to_bytes()).expect("bytes");
    assert_eq!(crc32fast::hash(&bytes), 28_528_358);
}

#[test]
fn every_cut_is_named() {
    let grid = yard();
    for len in 0..LABELS.len() {
        let error = refusal(Index::from_bytes(&LABELS[..len], &grid));
        assert!(
            matches!(error, IndexError::CutOff { found, .. } if found == len as u64),
            "{error}"
        );
    }
}

#[test]
fn every_damaged_byte_is_refused() {
    let grid = yard();
    for at in 0..LABELS.len() {
        let mut bytes = LABELS.to_vec();
        bytes[at] ^= 1 << (at % 8);
        match (at, refusal(Index::from_bytes(&bytes, &grid))) {
            (0..8, IndexError::NotAnIndex)
            | (9..12, IndexError::Newer { newest: 4, .. })
            | (16..24, IndexError::CutOff { .. })
            | (8 | 12.., IndexError::Damaged) => {}
            (at, error) => panic!("byte {at}: {error}"),
        }
    }
    assert_eq!(refusal(Index::from_bytes(&[LABELS, &[0]].concat(), &grid)), IndexError::Damaged);
    assert_eq!(refusal(Index::from_bytes(b"..#\n", &grid)), IndexError::NotAnIndex);
}

#[test]
fn another_or_an_edited_map_is_refused() {
    let (mut grid, mut searcher, start) = (yard(), Searcher::new(), Cell::new(0, 0));
    let index = Index::from_bytes(LABELS, &grid).expect("an index");
    for cell in cells(&grid) {
        let was_free = grid.is_free(cell);
        grid.set_wall(cell, was_free).expect("an edit");
        assert_eq!(refusal(Index::from_bytes(LABELS, &grid)), IndexError::OtherMap);
        assert_eq!(
            refusal(searcher.indexed_cost(&grid, &index, start, start)),
            IndexError::OtherMap
        );
        assert_eq!(
            refusal(searcher.indexed_path(&grid, &index, start, start, &EIGHT)),
            IndexError::OtherMap
        );
        grid.set_wall(cell, !was_free).expect("an edit");
        assert_eq!(searcher.indexed_cost(&grid, &index, start, start), Ok(Some(0.0)));
    }
    grid.set_cost(start, 2.0).expect("an edit");
    assert_eq!(refusal(searcher.indexed_cost(&grid, &index, start, start)), IndexError::HasCosts);
    assert_eq!(refusal(Index::from_bytes(LABELS, &grid)), IndexError::HasCosts);
}

#[test]
fn other_rules_are_refused_and_other_options_are_not() {
    let (grid, start) = (yard(), Cell::new(0, 0));
    let ask = |bytes, options: Options| {
        let index = Index::from_bytes(bytes, &grid).expect("an index");
        Searcher::new().indexed_path(&grid, &index, start, start, &options)
    };
    for (options, named) in [
        (Options::new(), "moves 4"),
        (EIGHT.corners(Corners::One), "corners one"),
        (EIGHT.diagonal_cost(1.5), "diagonal_cost 1.5"),
        (EIGHT.unit(2), "unit 2"),
        (EIGHT.radius(1.0), "radius 1"),
    ] {
        let error = refusal(ask(LABELS, options));
        assert!(
            matches!(&error, IndexError::OtherRules { asked, .. } if asked.to_string().contains(named)),
            "{error}"
        );
    }
    assert!(ask(LABELS, EIGHT.radius(0.5).max_cost(3.0).within(1).turn_cost(1.0)).is_ok());
    assert!(ask(VERSION_1[0].0, Options::new().corners(Corners::One).diagonal_cost(2.0)).is_ok());
}

/// A forged file may answer wrongly, but its paths stay on the map and join their ends.
#[test]
fn forged_files_neither_panic_nor_hang() {
    let (grid, mut searcher, mut refused) = (yard(), Searcher::new(), 0);
    let free: Vec<Cell> = cells(&grid).filter(|&cell| grid.is_free(cell)).collect();
    for mut rng in generators(6000) {
        let mut bytes = VERSION_1[rng.below(3)].0.to_vec();
        for _ in 0..rng.pick(&[1, 3, 30, 300]) {
            let (width, first) = (rng.pick(&[1, 2, 4, 8]), rng.pick(&[16, 176, 176, 176, 176]));
            let at = rng.range(first..=bytes.len() - width) / width * width;
            let (any, small) = (rng.bits(), rng.below(300) as u64);
            let value = rng.pick(&[0, 1, u64::MAX, u64::MAX / 2, any, small, small]);
            bytes[at..at + width].copy_from_slice(&value.to_le_bytes()[..width]);
        }
        let checksum = crc32fast::hash(&bytes[16..]);
        bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
        let Ok(index) = Index::from_bytes(&bytes, &grid) else { continue };
        for _ in 0..20 {
            let (from, to) = (rng.pick(&free), rng.pick(&free));
            drop(searcher.indexed_cost(&grid, &index, from, to));
            match searcher
                .indexed_path(&grid, &index, from, to, index.options())
                .map(|it| it.found())
            {
                Ok(Some(path)) => {
                    assert_eq!((path.start(), path.cells().last()), (from, Some(to)));
                    assert!(path.cells().all(|cell| grid.contains(cell)));
                }
                Ok(None) => {}
                error => refused += usize::from(refusal(error) == IndexError::Damaged),
            }
        }
    }
    assert!(refused > 0, "no forgery reached a query");
    // Nothing that a forgery left in the searcher spoils a true index.
    let (index, goal) = (build(&grid, &EIGHT, &IndexBudget::new()), free[free.len() / 2]);
    for &from in &free {
        let fresh = Searcher::new().indexed_cost(&grid, &index, from, goal);
        assert_eq!(searcher.indexed_cost(&grid, &index, from, goal), fresh);
    }
}
