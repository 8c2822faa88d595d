//! `--moves continuous`

use serde_json::json;

use crate::harness::Folder;

const ROOM: &str = "S......\n.......\n......E\n";

#[test]
fn a_path_is_a_line_at_the_fields_cost() {
    let folder = Folder::new().with("room.txt", ROOM);
    let path = folder.run("path room.txt --moves continuous --json").exits(0).json();
    let field = folder.run("field room.txt --moves continuous --json").exits(0).json();
    assert_eq!(path["points"], json!([[0, 0], [2, 6]]));
    assert_eq!(path["cost"], field["distances"][2][6]);
    let cost = path["cost"].as_f64().unwrap();
    assert!(40_f64.sqrt() < cost && cost < 4.0 + 8_f64.sqrt() - 0.25, "{cost}");
}

#[test]
fn every_output_says_that_it_is_approximate_and_no_exact_one_does() {
    let folder = Folder::new().with("room.txt", ROOM).with("trips.csv", "0,0,2,6\n");
    let says = |text: &[u8]| text.windows(11).any(|word| word == b"approximate");
    for (moves, is_said) in [("continuous", true), ("8", false)] {
        for command in ["path room.txt -q", "field room.txt -q", "batch trips.csv --map room.txt"] {
            let line = format!("{command} --moves {moves}");
            let ran = folder.command(&line).output().unwrap();
            assert_eq!(says(&ran.stdout) || says(&ran.stderr), is_said, "{line}");
            let json = folder.run(&format!("{line} --json")).exits(0).json();
            assert_eq!(json.get("approximate"), is_said.then_some(&json!(true)), "{line}");
        }
        for (command, file) in
            [("path", "a.geojson"), ("path", "a.svg"), ("field", "b.svg"), ("field", "b.tif")]
        {
            folder.run(&format!("{command} room.txt --moves {moves} --out {file}")).exits(0);
            assert_eq!(says(&folder.read(file)), is_said, "{file}");
        }
    }
}

#[test]
fn what_it_cannot_honour_is_refused_by_name() {
    let folder = Folder::new().with("room.txt", ROOM);
    for (flags, words) in [
        ("--turn-cost 1", "continuous does not combine with --turn-cost"),
        ("--wrap both", "continuous does not combine with --wrap"),
        ("--all", "all cheapest paths"),
        ("--all --slack 2", "all cheapest paths"),
    ] {
        folder.run(&format!("path room.txt --moves continuous {flags}")).exits(2).says(words);
    }
    folder.run("lee room.txt --moves continuous").exits(2).says("continuous");
    folder.run("index room.txt --moves continuous --out room.lwi").exits(2).says("continuous");
}
