//! Stored indexes. The input is a list of changes to a good one, whose checksum is then made right,
//! so that the checks behind it are reached. What is accepted must answer without a panic or hang.
#![no_main]

use std::sync::LazyLock;

use leewave::{Cell, Corners, Grid, Index, Moves, Options, Searcher, generate};

const SIDE: usize = 20;
const CHECKSUM: std::ops::Range<usize> = 12..16;

static GRID: LazyLock<Grid> = LazyLock::new(|| generate::field(SIDE, SIDE, 70, &[], 1).unwrap());
static STORED: LazyLock<[Vec<u8>; 3]> = LazyLock::new(|| {
    let eight = Options::new().moves(Moves::Eight);
    [Options::new(), eight.clone(), eight.corners(Corners::Always)]
        .map(|options| Index::build(&GRID, &options).unwrap().to_bytes().unwrap())
});

libfuzzer_sys::fuzz_target!(|content: &[u8]| {
    let _ = Index::from_bytes(content, &GRID);

    let Some((&choice, changes)) = content.split_first() else { return };
    let mut stored = STORED[usize::from(choice) % STORED.len()].clone();
    for &[low, high, value] in changes.as_chunks().0 {
        let at = usize::from(u16::from_le_bytes([low, high])) % stored.len();
        stored[at] = value;
    }
    let checksum = crc32fast::hash(&stored[CHECKSUM.end..]);
    stored[CHECKSUM].copy_from_slice(&checksum.to_le_bytes());

    let Ok(index) = Index::from_bytes(&stored, &GRID) else { return };
    let mut searcher = Searcher::new();
    let cell = |number: usize| Cell::new(number / SIDE % SIDE, number % SIDE);
    for step in usize::from(choice)..usize::from(choice) + 24 {
        let (from, to) = (cell(step * 37), cell(step * 151 + 7));
        let _ = searcher.indexed_cost(&GRID, &index, from, to);
        let outcome = searcher.indexed_path(&GRID, &index, from, to, index.options());
        if let Some(path) = outcome.ok().and_then(|outcome| outcome.found()) {
            assert_eq!((path.start(), path.end()), (from, to));
        }
    }
});
