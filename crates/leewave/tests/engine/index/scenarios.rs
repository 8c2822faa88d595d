//! Every row of every public scenario file.

use std::io::Write;
use std::path::{Path, PathBuf};

use leewave::{Cell, Index, Moves, Reason, Searcher};
use leewave_oracle::{Map, Question, Walker, check_path};

/// Half of the last digit that a length is given to, and the rounding of the files' own √2.
fn tolerance(length: &str) -> f64 {
    let decimals = length.split_once('.').map_or(6, |(_, digits)| digits.len());
    0.5 / 10_f64.powi(decimals as i32) + 5e-6 * length.parse::<f64>().expect("a number")
}

fn read_map(file: &Path) -> Map {
    let text = std::fs::read_to_string(file).expect("a map");
    let rows: Vec<&[u8]> = text.lines().skip(4).map(str::as_bytes).collect();
    Map::plain(rows.len(), rows[0].len(), |cell| !b".GS".contains(&rows[cell.row][cell.col]))
}

fn check_scenario(file: &Path) {
    let text = std::fs::read_to_string(file).expect("a scenario");
    let lines = text.trim_end().lines().skip(1);
    let rows: Vec<Vec<&str>> = lines.map(|line| line.split_whitespace().collect()).collect();
    assert!(!rows.is_empty(), "{file:?} has no rows");
    let map = read_map(&file.with_file_name(Path::new(rows[0][1]).file_name().expect("a name")));
    let question = Question { moves: Moves::Eight, ..Question::default() };
    let (grid, options, walker) = (map.grid(), question.options(), Walker::new(&map, &question));
    let (index, mut searcher) = (Index::build(&grid, &options).expect("an index"), Searcher::new());
    assert!(index.size() <= 64 * map.costs.len().max(4096), "{file:?}: {index:?}");
    for (line, row) in rows.iter().enumerate() {
        assert_eq!(row.len(), 9, "{file:?}: {row:?}");
        let number = |at: usize| row[at].parse::<f64>().expect("a number");
        let [from, to] = [4, 6].map(|at| Cell::new(number(at + 1) as usize, number(at) as usize));
        let path = searcher.indexed_path(&grid, &index, from, to, &options).expect("an answer");
        // A length of 0 between two cells is how the files say that there is no path.
        if number(8) == 0.0 && from != to {
            assert_eq!(path.reason(), Some(Reason::Disconnected), "{file:?}: {row:?}");
            continue;
        }
        let path = path.found().unwrap_or_else(|| panic!("{file:?}: no path for {row:?}"));
        assert!((path.cost() - number(8)).abs() <= tolerance(row[8]), "{file:?}: {row:?}");
        assert_eq!(searcher.indexed_cost(&grid, &index, from, to), Ok(Some(path.cost())));
        if line % 16 == 0 {
            assert_eq!(check_path(&walker, &path), Ok(()), "{file:?}: {row:?}");
        }
    }
}

#[test]
fn every_row_matches() {
    let Some(data) = std::env::var_os("LEEWAVE_DATA") else {
        // The test harness would swallow `eprintln!`.
        let note = "skipped the public scenarios: LEEWAVE_DATA is not set";
        return writeln!(std::io::stderr(), "{note}").expect("a note");
    };
    let folder = Path::new(&data).join("movingai");
    let files = std::fs::read_dir(&folder).unwrap_or_else(|error| panic!("{folder:?}: {error}"));
    let scenarios: Vec<PathBuf> = (files.map(|file| file.expect("a file").path()))
        .filter(|file| file.extension().is_some_and(|ending| ending == "scen"))
        .collect();
    assert!(!scenarios.is_empty(), "{folder:?} has no scenarios");
    scenarios.iter().for_each(|file| check_scenario(file));
}
