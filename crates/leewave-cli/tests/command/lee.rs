use insta::assert_snapshot;
use serde_json::json;

use crate::harness::Folder;

#[test]
fn the_table_boxes_every_cell() {
    assert_snapshot!(Folder::new().run("lee cellar.txt").exits(0).stdout);
}

#[test]
fn no_path_shows_how_far_the_wave_got() {
    let ran = Folder::new().run("lee cellar.txt --to 3,4 --ascii").exits(1);
    assert!(ran.stdout.is_ascii());
    assert_snapshot!(ran.stdout);
}

#[test]
fn one_cell_is_both_ends() {
    assert_snapshot!(Folder::new().run("lee --size 1x1 --walls 0 --seed 1").exits(0).stdout);
}

#[test]
fn a_wide_field_falls_back_to_a_picture() {
    let ran = Folder::new().run("COLUMNS=40 lee --size 1x12 --walls 0 --seed 1");
    assert_snapshot!(ran.exits(0).says("compact").stdout);
}

#[test]
fn the_table_is_a_rectangle_at_any_label_width() {
    for (rows, cols) in [(1, 9), (12, 1), (3, 12), (101, 2), (1100, 3)] {
        let ran = Folder::new().run(&format!("lee --size {rows}x{cols} --walls 0")).exits(0);
        let boxed = ran.stdout.lines().filter(|line| line.contains(['─', '│']));
        let widths: Vec<_> = boxed.map(|line| line.chars().count()).collect();
        assert_eq!(widths, vec![widths[0]; 2 * (rows + 2) + 1], "{rows}x{cols}");
    }
}

#[test]
fn each_bad_answer_gets_its_message_and_the_question_again() {
    let answers = "abc\n-3\n2.5\n0\n\n99999999999999999999\n3\n2000000000\n4\r\n11\n0";
    let ran = Folder::new().feed("lee --json", answers).exits(0);
    assert_eq!([&ran.json()["rows"], &ran.json()["steps"]], [3, 5]);
    assert_snapshot!(ran.stderr);
}

#[test]
fn only_what_is_missing_is_asked() {
    let folder = Folder::new();
    assert_eq!(folder.feed("lee --size 2x2", "0\n").exits(0).stderr, "Walls (0 to 2): \n");
    folder.feed("lee --walls 0", "2\n").exits(2).says("Columns: ").says("--size");
}

#[test]
fn walls_are_exact_and_spare_the_ends() {
    let ran = Folder::new().run("lee --size 2x3 --walls 4 --from 0,0 --to 1,1 --seed 5 --json");
    let answer = ran.exits(1).json();
    assert_eq!(answer["walls"], json!([[0, 1], [0, 2], [1, 0], [1, 2]]));
    assert_eq!(answer["labels"], json!([[1, -1, -1], [-1, 0, -1]]));
    assert_eq!([&answer["seed"], &answer["status"]], [&json!(5), &json!("no_path")]);
}

#[test]
fn the_printed_seed_gives_the_field_again_in_lee_and_generate() {
    let folder = Folder::new();
    let first = folder.run("lee --size 9x11 --walls 30 --json").json();
    let field = format!("--size 9x11 --walls 30 --seed {}", first["seed"]);
    assert_eq!(folder.run(&format!("lee {field} --json")).json(), first);
    for file in ["field.txt", "field.pbm"] {
        folder.run(&format!("generate field {field} --out {file}")).exits(0);
        let read = folder.run(&format!("lee {file} --from 8,0 --to 0,10 --json")).json();
        assert_eq!(read["labels"], first["labels"], "{file}");
    }
}
