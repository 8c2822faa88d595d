//! The same answers and paths at every vector level and thread count.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::process::Command;

use leewave::{Batch, Cell, Grid, Moves, Options, Searcher, Wrap, simd_level};
use leewave_oracle::{Rng, Shape};

use crate::cases::{Case, Size};
use crate::fields::Kind;
use crate::runner::{Verdict, generators};

const LEVELS: [&str; 4] = ["off", "avx2", "avx512", "neon"];

/// The share of the usual cases that each level is held to, unless `LEEWAVE_CASES` is set.
const SHARE: &str = "0.1";

/// Runs tests of this binary at a level. Under an emulator, `LEEWAVE_RUNNER` is its command line.
fn rerun(level: &str, arguments: &[&str]) -> String {
    let runner = std::env::var("LEEWAVE_RUNNER").unwrap_or_default();
    let this = std::env::current_exe().expect("the test binary");
    let mut words = runner.split_whitespace().map(Into::into).chain([this]);
    let output = Command::new(words.next().expect("a program"))
        .args(words)
        .args(arguments)
        .env("LEEWAVE_SIMD", level)
        .env("LEEWAVE_CASES", std::env::var("LEEWAVE_CASES").unwrap_or(SHARE.into()))
        .output()
        .expect("the test binary runs");
    let printed = String::from_utf8_lossy(&output.stdout).into_owned();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "at level {level}:\n{printed}{errors}");
    printed
}

#[test]
fn every_level_is_right_and_gives_the_same_paths() {
    let mut digests = Vec::new();
    for level in LEVELS {
        let printed = rerun(level, &["--ignored", "--nocapture", "levels::print_digest"]);
        // A level that the CPU lacks falls back to another.
        if let Some((_, digest)) = printed.split_once(&format!("digest at {level}: ")) {
            digests.push((level, digest[..16].to_owned()));
            let modules = ["paths::", "fields::", "edits::", "kinds::", "pairs::", "puzzles::"];
            rerun(level, &[&modules[..], &["continuous::fields", "continuous::paths"]].concat());
        }
    }
    let ran: Vec<_> = digests.iter().map(|&(level, _)| level).collect();
    // Straight to the stream, which the test harness does not capture.
    let note = format!("vector levels tested: {}\n", ran.join(", "));
    std::io::Write::write_all(&mut std::io::stderr(), note.as_bytes()).expect("a note");
    assert!(ran.contains(&"off") && ran.contains(&simd_level()), "only {ran:?} ran");
    assert!(digests.iter().all(|(_, digest)| *digest == digests[0].1), "{digests:#?}");
}

#[test]
#[ignore = "run at each level by the test above"]
fn print_digest() {
    let (mut digest, mut searcher) = (DefaultHasher::new(), Searcher::new());
    for (size, usual) in [(Size::Tiny, 5000), (Size::Awkward, 2000), (Size::Large, 150)] {
        for mut rng in generators(usual) {
            let rng = &mut rng;
            let simple = Case::new(size, rng).any_moves(rng).any_costs(rng);
            for case in [&simple, &Case::for_path(size, rng), &Case::continuous(size, rng)] {
                let (grid, options) = (case.map.grid(), case.question.options());
                let outcome = searcher.path(&grid, &case.from, &case.to, &options);
                format!("{outcome:?}").hash(&mut digest);
                if let Ok(field) = rng.pick(&Kind::ALL).engine(&mut searcher, &grid, case) {
                    field.iter().for_each(|(cell, cost)| (cell, cost.to_bits()).hash(&mut digest));
                    field.flow(&grid).ok().hash(&mut digest);
                    format!("{:?}", field.path(&grid, case.to[0])).hash(&mut digest);
                }
            }
        }
    }
    println!("digest at {}: {:016x}", simd_level(), digest.finish());
}

#[test]
fn every_thread_count_gives_the_searchers_answers() -> Verdict {
    for mut rng in generators(30) {
        let mut case = Case::for_path(Size::Awkward, &mut rng);
        case.question.closest = false;
        let (grid, options) = (case.map.grid(), case.question.options());
        let pair = |rng: &mut Rng| (rng.free_cell(&case.map), rng.cell(&case.map));
        let pairs: Vec<_> = (0..100).map(|_| pair(&mut rng)).collect();
        let mut searcher = Searcher::new();
        let mut alone = Vec::new();
        for &(from, to) in &pairs {
            let path = searcher.path(&grid, from, to, &options)?.found();
            alone.push(path.map(|path| (path.cost(), path.steps(), path.turns())));
        }
        for threads in [1, 2, 5] {
            let summaries = Batch::new(&grid, &options)?.threads(threads).summaries(&pairs)?;
            let given = summaries.iter().map(|it| it.map(|it| (it.cost, it.steps, it.turns)));
            assert_eq!(given.collect::<Vec<_>>(), alone, "{threads} threads on {case:?}");
        }
    }
    Ok(())
}

#[test]
fn every_thread_count_gives_the_same_large_field() -> Verdict {
    let (rng, side) = (&mut Rng::new(1), 2048);
    let mut noise = Shape::Noise(0.2).map(side, side, rng).grid();
    let cell = |rng: &mut Rng| Cell::new(rng.below(side), rng.below(side));
    for _ in 0..20 {
        noise.set_edge(cell(rng), cell(rng), Some(3.0))?;
    }
    // One winding aisle leaves the threads so little to share that they give up.
    let is_gap =
        |cell: Cell| (cell.row < 9) == (cell.col % 16 == 7) && !(9..side - 9).contains(&cell.row);
    let winding = Grid::from_fn(side, side, |cell| {
        cell.col % 8 == 7 && cell.col < 200 && !is_gap(cell) || cell.col == 200
    })?;
    let rough = |cell| noise.cost(cell).map_or(f64::INFINITY, |_| 1.0 + rng.fraction());
    let (rough, four) = (Grid::from_cost_fn(side, side, rough)?, Options::new());
    for (grid, options) in [
        (noise.clone().with_wrap(Wrap::Both)?, four.clone()),
        (noise.with_layers(16)?, four.clone()),
        (winding, four.clone()),
        (rough, four.moves(Moves::Eight)),
    ] {
        let from = [Cell::new(0, 0), Cell::new(1, 1), Cell::new(2, 2), Cell::new(1500, 9)];
        let [alone, shared] =
            [1, 3].map(|threads| Searcher::new().threads(threads).field(&grid, from, &options));
        let (alone, shared) = (alone?, shared?);
        assert!(alone.reachable() > 100_000 && alone.values()? == shared.values()?, "{grid:?}");
    }
    Ok(())
}
