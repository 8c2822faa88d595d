//! The command from start to exit: a pictured maze, and a very large map.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use leewave::{Cell, generate};

use crate::table::Entry::{Ratio, Seconds};
use crate::table::{Table, Target};
use crate::timing::best;
use crate::{Settings, command, files, maps};

pub fn picture(settings: &Settings) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let (name, file) = match maps::data_folder() {
        Some(data) => ("perfect2k.png", data.join("images/mikepound/perfect2k.png")),
        None => {
            let file = folder.path().join("maze.png");
            let words = "leewave generate maze --size 2001x2001 --seed 1 --out".split(' ');
            assert_eq!(leewave_cli::run(words.map(Path::new).chain([&*file])), 0);
            ("a 2001×2001 maze", file)
        }
    };
    let note = "`leewave path FILE` as a whole process, beside decoding the file in a running \
        one: to pixels by the `image` crate, and to packed rows by the `png` crate.";
    let columns = [
        ("picture", None),
        ("leewave", None),
        ("to pixels", None),
        ("over that", Some(Target::AtMost(3.0))),
        ("to packed rows", None),
        ("over that", None),
    ];
    let mut table = Table::new("Solving a picture", note, &columns);
    let ours = command::best(settings, "path", &file).whole;
    let (pixels, _) = best(settings, || image::open(&file).expect("a picture"));
    let (packed, _) = best(settings, || packed_rows(&file).expect("a PNG"));
    let beside = |theirs| [Seconds(theirs), Ratio(ours / theirs)];
    table.row(name, [Seconds(ours)].into_iter().chain(beside(pixels)).chain(beside(packed)));
    table.finish();
}

fn packed_rows(file: &Path) -> Result<Vec<u8>, png::DecodingError> {
    let mut reader = png::Decoder::new(BufReader::new(File::open(file)?)).read_info()?;
    let mut rows = vec![0; reader.output_buffer_size().unwrap_or_default()];
    reader.next_frame(&mut rows)?;
    Ok(rows)
}

pub fn huge(settings: &Settings) {
    const SIDE: usize = 16384;
    let note = "`leewave path` from corner to corner of a 16384×16384 PBM with 12% random walls, \
        as a whole process. The target is 2 bytes a cell or less for four moves.";
    let columns = ["moves", "whole process", "search", "peak memory", "bytes a cell"];
    let mut table = Table::new("A very large map", note, &columns.map(|name| (name, None)));
    // Some free cells at each end, so that neither is walled in.
    let near = |corner: usize| (0..9).map(move |at| Cell::new(corner + at / 3, corner + at % 3));
    let kept: Vec<Cell> = near(0).chain(near(SIDE - 3)).collect();
    let grid = generate::field(SIDE, SIDE, SIDE * SIDE * 12 / 100, &kept, 1).expect("a field");
    let folder = tempfile::tempdir().expect("a temporary folder");
    let file = files::grid_as_pbm(&grid, folder.path());
    for (name, moves) in [("4-way", 4), ("8-way", 8)] {
        if settings.wants(name) {
            let words = format!("path --from 0,0 --to {0},{0} --moves {moves}", SIDE - 1);
            let run = command::best(settings, &words, &file);
            let per_cell = run.bytes_a_cell(SIDE * SIDE);
            table.row(name, [Seconds(run.whole), Seconds(run.search), run.peak(), per_cell]);
        }
    }
    table.finish();
}
