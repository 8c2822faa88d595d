use insta::assert_snapshot;
use serde_json::json;

use crate::harness::Folder;

#[test]
fn a_small_field_shows_its_numbers() {
    assert_snapshot!(Folder::new().run("field cellar.txt").exits(0).stdout);
}

#[test]
fn a_larger_field_shows_shades_and_a_legend() {
    let folder = Folder::new().with("open.txt", (".".repeat(50) + "\n").repeat(6));
    assert_snapshot!(folder.run("COLUMNS=60 field open.txt --to 2,10").exits(0).stdout);
}

#[test]
fn a_short_range_on_a_large_map_is_shown_close_up() {
    let folder = Folder::new().with("open.txt", (".".repeat(500) + "\n").repeat(400));
    let ran = folder.run("COLUMNS=40 LINES=13 field open.txt --from 200,300 --max-cost 3");
    assert_snapshot!(ran.exits(0).stdout);
}

#[test]
fn from_and_to_differ_where_cells_have_costs() {
    let folder = Folder::new().with("hill.txt", "912#1\n");
    assert_eq!(
        folder.run("field hill.txt --costs --from 0,0 --json").exits(0).json(),
        json!({"rows": 1, "cols": 5, "reachable": 3, "max": 3, "unit": "cells",
               "distances": [[0, 1, 3, null, null]]})
    );
    let toward = folder.run("field hill.txt --costs --to 0,0 --json").exits(0).json();
    assert_eq!(toward["distances"], json!([[0, 9, 10, null, null]]));
}

#[test]
fn flee_takes_its_factor_in_both_spellings() {
    let folder = Folder::new().with("row.txt", "...#.\n");
    for flee in ["--flee -2", "--flee=-2"] {
        let field = folder.run(&format!("field row.txt --to 0,0 {flee} --json")).exits(0).json();
        assert_eq!(field["distances"], json!([[-2, -3, -4, null, null]]));
    }
    folder.run("field row.txt --to 0,0 --flee -1e15 --out far.gif").exits(0);
}

#[test]
fn a_source_in_a_wall_reaches_nothing_and_says_so() {
    let folder = Folder::new();
    let field = folder.run("field cellar.txt --from 0,2 --json").exits(0).says("wall").json();
    assert_eq!([&field["reachable"], &field["max"]], [&json!(0), &json!(null)]);
    folder.run("field cellar.txt --from 0,2 --out none.png").exits(0);
}
