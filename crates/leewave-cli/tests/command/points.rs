//! `--from FILE` and `--to FILE`

use serde_json::json;

use crate::harness::{Folder, UTM};

fn folder() -> Folder {
    Folder::new()
        .with_raster("map", (500.0, 700.0), "cellsize 10", UTM)
        .with("huts.csv", "Name;X;Y\nMill;525;705\n;515;705\n\"Jones' \"\"hut\"\"\";505;705\n")
}

#[test]
fn the_chosen_ends_keep_their_names() {
    let folder = folder();
    let line = "path map.asc --costs --from 0,0 --to huts.csv";
    let summary = folder.run(line).exits(0).stdout;
    assert!(summary.starts_with("Path from 0,0 to Jones' \"hut\" (1,0): "), "{summary}");
    let answer = folder.run(&format!("{line} --json")).json();
    assert_eq!((&answer["to_name"], answer.get("from_name")), (&json!("Jones' \"hut\""), None));
}

#[test]
fn nearest_numbers_points_and_cells_in_the_order_given() {
    let folder = folder();
    let line = "field map.asc --costs --to 0,1 --to huts.csv --to 0,2 --nearest -q";
    let answer = folder.run(&format!("{line} --json")).exits(0).json();
    assert_eq!(answer["names"], json!([null, "Mill", null, "Jones' \"hut\"", null]));
    assert_eq!(answer["nearest"][1], json!([3, 2, 1]));
    assert!(folder.run(line).stdout.contains("\n0: 0,1\n1: Mill (1,2)\n"));
}

#[test]
fn a_name_cannot_drive_the_terminal() {
    let folder = folder().with("odd.csv", "name,row,col\n\"a\x1b[2J\nb\",0,1\n");
    let summary = folder.run("path cellar.txt --to odd.csv -q").exits(0).stdout;
    assert!(summary.contains(r"to a\u{1b}[2J b (0,1)"), "{summary}");
}

#[test]
fn a_mark_may_look_like_a_file_and_a_missing_file_is_named() {
    let folder = folder().with("p", "");
    assert_eq!(folder.feed("path - --from p --json", "p.E\n").exits(0).json()["cost"], 2);
    folder.run("path map.asc --costs --from 0,0 --to hut.csv").exits(2).says("no file hut.csv");
}

#[test]
fn a_file_of_points_is_never_written_over() {
    let folder = folder();
    folder.run("path map.asc --costs --from 0,0 --to huts.csv -o huts.csv").exits(2);
    assert!(folder.text("huts.csv").starts_with("Name"));
}
