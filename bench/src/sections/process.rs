//! The command from start to exit: a pictured maze, and ever larger maps.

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

/// A name, and the subcommand with its flags.
const QUESTIONS: [(&str, &str); 4] = [
    ("4-way path", "path"),
    ("8-way path", "path --moves 8"),
    ("4-way field", "field"),
    ("8-way field", "field --moves 8"),
];

pub fn huge(settings: &Settings) {
    let note = "The command on a square PBM with 12% random walls, from one corner, as a whole \
        process. The target is 2 bytes a cell or less for the largest 4-way path.";
    let columns = ["case", "whole process", "search", "peak memory", "bytes a cell"];
    let mut table = Table::new("As a map grows", note, &columns.map(|name| (name, None)));
    for side in [1024, 4096, 16384] {
        let named = QUESTIONS.iter().map(|(name, words)| (format!("{side}², {name}"), words));
        let wanted: Vec<_> = named.filter(|(name, _)| settings.wants(name)).collect();
        if wanted.is_empty() {
            continue;
        }
        // Some free cells at each end, so that neither is walled in.
        let near = |end: usize| (0..9).map(move |at| Cell::new(end + at / 3, end + at % 3));
        let kept: Vec<Cell> = near(0).chain(near(side - 3)).collect();
        let grid = generate::field(side, side, side * side * 12 / 100, &kept, 1).expect("a field");
        let folder = tempfile::tempdir().expect("a temporary folder");
        let (file, goal) =
            (files::grid_as_pbm(&grid, folder.path()), format!("--to {0},{0}", side - 1));
        for (name, words) in wanted {
            let goal = if words.starts_with("path") { &goal } else { "" };
            let run = command::best(settings, &format!("{words} --from 0,0 {goal} --quiet"), &file);
            let per_cell = run.bytes_a_cell(side * side);
            table.row(&name, [Seconds(run.whole), Seconds(run.search), run.peak(), per_cell]);
        }
    }
    table.finish();
}
