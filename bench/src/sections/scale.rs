//! Time and peak memory at ten times the cells, on ordinary maps and on the worst shapes.

use std::path::{Path, PathBuf};

use leewave::forage::Board;
use leewave::{Cell, Options};
use leewave_oracle::{Map, Rng, Shape, Terrain};

use super::forage::{lively_board, rocky_board};
use crate::command::{self, Run};
use crate::table::Entry::{Ratio, Seconds};
use crate::table::{Table, Target};
use crate::{Settings, files};

/// The sides of square maps of a million and of ten million cells.
const SIDES: [usize; 2] = [1001, 3165];

/// Linear work grows 10 times, and more as it leaves the caches. Work that follows the side times
/// the cells grows 32 times, and quadratic work 100.
const MOST_GROWTH: f64 = 30.0;

/// A name, and the subcommand with its flags.
type Question = (&'static str, &'static str);

const USUAL: &[Question] = &[
    ("4-way path", "path"),
    ("8-way path", "path --moves 8"),
    ("4-way field", "field"),
    ("8-way field", "field --moves 8"),
];

const OPTIONS: &[Question] = &[
    ("fewest turns", "path --fewest-turns"),
    ("turn cost", "path --turn-cost 2"),
    ("radius 0.5, within 300", "path --radius 0.5 --within 300"),
    ("closest under a limit", "path --closest --max-cost 900"),
    ("flee field", "field --flee -1.2"),
];

const MANY_GOALS: &[Question] = &[
    ("4-way path", "path"),
    ("8-way path", "path --moves 8"),
    ("within 20", "path --within 20"),
    ("closest under a limit", "path --closest --max-cost 700"),
];

/// A map in a file, and the flags that name its ends.
struct Input {
    file: PathBuf,
    /// The start, and how the file is read.
    flags: String,
    goal: String,
}

/// A name, the questions, and what writes a map with this side into a folder.
type Family = (&'static str, &'static [Question], fn(usize, &Path) -> Input);

const NOISE: Shape = Shape::Noise(0.12);

const FAMILIES: [Family; 11] = [
    ("12% noise", USUAL, |side, folder| plain(NOISE, (side, side), folder)),
    ("12% noise", OPTIONS, |side, folder| plain(NOISE, (side, side), folder)),
    ("costs 1 to 9", USUAL, |side, folder| walled(NOISE, (side, side), Terrain::Digits, folder)),
    ("costs 1 to 10⁹", USUAL, |side, folder| walled(NOISE, (side, side), Terrain::Steep, folder)),
    ("38% noise", USUAL, |side, folder| plain(Shape::Noise(0.38), (side, side), folder)),
    ("one-cell maze", USUAL, |side, folder| plain(Shape::Maze, (side, side), folder)),
    ("spiral", USUAL, |side, folder| plain(Shape::Spiral, (side, side), folder)),
    ("slanting walls", USUAL, |side, folder| plain(Shape::Slants, (side, side), folder)),
    ("one row", USUAL, |side, folder| plain(Shape::Noise(0.0), (1, side * side), folder)),
    ("one column", USUAL, |side, folder| plain(Shape::Noise(0.0), (side * side, 1), folder)),
    ("a tenth of the cells are goals", MANY_GOALS, many_goals),
];

fn plain(shape: Shape, size: (usize, usize), folder: &Path) -> Input {
    walled(shape, size, Terrain::Plain, folder)
}

fn walled(shape: Shape, (rows, cols): (usize, usize), terrain: Terrain, folder: &Path) -> Input {
    let mut rng = Rng::new(1);
    let map = terrain.cover(shape.map(rows, cols, &mut rng), &mut rng);
    let (start, last) = far_ends(&map);
    let goal = if shape == Shape::Spiral { Cell::new(rows / 2, cols / 2) } else { last };
    let (file, reading) = match terrain {
        Terrain::Plain => (files::pbm(&map, folder), ""),
        _ => (files::npy(&map, folder), "--costs"),
    };
    Input { file, flags: format!("--from {start} {reading}"), goal: format!("--to {goal}") }
}

fn many_goals(side: usize, folder: &Path) -> Input {
    let map = NOISE.map(side, side, &mut Rng::new(1));
    let is_goal = |cell: Cell| cell.row > side * 3 / 4 && cell.col.is_multiple_of(2);
    let flags = format!("--from {}", far_ends(&map).0);
    Input { file: files::characters(&map, folder, is_goal), flags, goal: String::new() }
}

/// The first and last cells of the largest component.
fn far_ends(map: &Map) -> (Cell, Cell) {
    let grid = map.grid();
    let parts = grid.components(&Options::new()).expect("components");
    let mut spans = vec![(0, Cell::default(), Cell::default()); parts.count()];
    for cell in map.cells() {
        if let Ok(Some(part)) = parts.of(cell) {
            let (count, first, _) = spans[part];
            spans[part] = (count + 1, if count == 0 { cell } else { first }, cell);
        }
    }
    spans.into_iter().max().map(|(_, first, last)| (first, last)).expect("a free cell")
}

pub fn searches(settings: &Settings) {
    let mut table = Growth::new("Paths and fields at ten times the cells", "prepare and search");
    for (family, questions, write) in FAMILIES {
        let named = questions.iter().map(|(name, words)| (format!("{family}, {name}"), words));
        let wanted: Vec<_> = named.filter(|(name, _)| settings.wants(name)).collect();
        if wanted.is_empty() {
            continue;
        }
        let inputs = at_both_sizes(write);
        for (name, words) in wanted {
            let runs = inputs.each_ref().map(|(Input { file, flags, goal }, _)| {
                let goal = if words.starts_with("path") { goal } else { "" };
                command::best(settings, &format!("{words} {flags} {goal} --quiet"), file)
            });
            table.row(&name, runs, |run| run.search);
        }
    }
    table.finish();
}

/// A name, and what makes a board with this side.
type Boards = (&'static str, fn(usize) -> Board);

const BOARDS: [Boards; 7] = [
    ("50% fish", |side| lively_board(side, side, side * side / 2)),
    ("0.1% fish", |side| lively_board(side, side, side * side / 1000)),
    ("one row, 50% fish", |side| rocky_board(Shape::Noise(0.0), 1, side * side, 0.5)),
    ("one column, 0.1% fish", |side| rocky_board(Shape::Noise(0.0), side * side, 1, 0.001)),
    ("10% rocks, 2% fish", |side| rocky_board(Shape::Noise(0.1), side, side, 0.02)),
    ("one-cell maze, 2% fish", |side| rocky_board(Shape::Maze, side, side, 0.02)),
    ("spiral, 2% fish", |side| rocky_board(Shape::Spiral, side, side, 0.02)),
];

pub fn forage(settings: &Settings) {
    let mut table = Growth::new("Forage at ten times the cells", "simulate");
    for (name, make) in BOARDS.into_iter().filter(|(name, _)| settings.wants(name)) {
        let inputs = at_both_sizes(|side, folder| files::board(&make(side), folder));
        let runs = inputs.map(|(file, _folder)| command::best(settings, "forage", &file));
        table.row(name, runs, |run| run.search);
    }
    table.finish();
}

pub fn readers(settings: &Settings) {
    let mut table = Growth::new("Readers at ten times the cells", "read the file");
    let map = |side| Shape::Rooms.map(side, side, &mut Rng::new(1));
    let mut row = |name: &str, words: &str, write: &dyn Fn(usize, &Path) -> PathBuf| {
        if settings.wants(name) {
            let inputs = at_both_sizes(write);
            let runs = inputs.map(|(file, _folder)| command::best(settings, words, &file));
            table.row(name, runs, |run| run.load);
        }
    };
    for (name, flags, write) in files::FORMATS {
        let words = format!("path --from 0,0 --to 0,0 --quiet {flags}");
        row(name, &words, &|side, folder| write(&map(side), folder));
    }
    // A shark of size 1 eats nothing.
    let board = |side| lively_board(side, side, side * side / 2);
    row("forage board", "forage --start-size 1", &|side, folder| {
        files::board(&board(side), folder)
    });
    table.finish();
}

/// What `write` makes at each size, with the folder that must outlive it.
fn at_both_sizes<T>(write: impl Fn(usize, &Path) -> T) -> [(T, tempfile::TempDir); 2] {
    SIDES.map(|side| {
        let folder = tempfile::tempdir().expect("a temporary folder");
        (write(side, folder.path()), folder)
    })
}

struct Growth(Table);

impl Growth {
    fn new(title: &str, stage: &str) -> Self {
        let note = format!(
            "The command's time to {stage}, and the peak memory of its whole process, on a \
             million and on ten million cells. Linear work grows 10×, quadratic work 100×."
        );
        let columns = [
            ("case", None),
            ("time, 10⁶", None),
            ("time, 10⁷", None),
            ("growth", Some(Target::AtMost(MOST_GROWTH))),
            ("peak, 10⁶", None),
            ("peak, 10⁷", None),
            ("bytes a cell, 10⁷", None),
        ];
        Self(Table::new(title, &note, &columns))
    }

    fn row(&mut self, name: &str, [small, large]: [Run; 2], stage: fn(Run) -> f64) {
        let times =
            [Seconds(stage(small)), Seconds(stage(large)), Ratio(stage(large) / stage(small))];
        let memory = [small.peak(), large.peak(), large.bytes_a_cell(SIDES[1] * SIDES[1])];
        self.0.row(name, times.into_iter().chain(memory));
    }

    fn finish(self) {
        self.0.finish_with_targets();
    }
}
