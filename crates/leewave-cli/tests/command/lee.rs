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
    let ran = Folder::new().run("COLUMNS=36 lee --size 1x12 --walls 0 --seed 1");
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

#[test]
fn the_lesson_shows_every_ring_and_the_backtrace() {
    let folder = Folder::new().with("nook.txt", "S#E\n...\n");
    assert_snapshot!(folder.run("lee nook.txt --explain").exits(0).stdout);
    let stuck = folder.run("lee cellar.txt --to 3,4 --explain").exits(1).stdout;
    assert!(stuck.contains("The wave dies out") && !stuck.contains("Backtrace"), "{stuck}");
    folder.run("lee --size 51x50 --walls 0 --explain").exits(2).says("at most 2500 cells");
}

#[test]
fn a_class_size_keeps_its_table_in_80_columns() {
    let folder = Folder::new();
    for field in ["10x15 --walls 40", "3x24 --walls 9"] {
        let ran =
            folder.run(&format!("COLUMNS=80 lee --size {field} --seed 3 --solvable")).exits(0);
        assert!(ran.stderr.is_empty() && ran.stdout.lines().all(|line| line.chars().count() <= 80));
        assert_snapshot!(ran.stdout);
    }
}

#[test]
fn diagonals_and_hexagons_are_one_step_each() {
    let folder = Folder::new();
    let labels = |flags: &str| {
        folder.run(&format!("lee --size 3x3 --walls 0 {flags} --json")).exits(0).json()["labels"]
            .take()
    };
    assert_eq!(labels("--moves 8"), json!([[3, 3, 3], [2, 2, 3], [1, 2, 3]]));
    assert_eq!(labels("--hex odd-r"), json!([[3, 3, 4], [2, 3, 4], [1, 2, 3]]));
    for hex in ["odd-r", "odd-q"] {
        let line = format!("lee --size 2x3 --walls 1 --seed 1 --solvable --hex {hex} --explain");
        assert_snapshot!(folder.run(&line).exits(0).stdout);
    }
    folder.run("lee cellar.txt --moves any").exits(2).says("--moves any");
}

#[test]
fn a_solvable_field_has_its_walls_and_a_path() {
    let folder = Folder::new();
    let answer = folder.run("lee --size 8x12 --walls 77 --solvable --json").exits(0).json();
    assert_eq!(
        [answer["walls"].as_array().unwrap().len(), 18],
        [77, answer["steps"].as_u64().unwrap() as usize]
    );
    folder.run("lee --size 8x12 --walls 78 --solvable").exits(2).says("the most is 77");
    folder.feed("lee --solvable", "8x12 78\n77\n").exits(0).says("Walls (0 to 77)");
    let easy = "lee --size 8x12 --walls 9 --seed 1 --json";
    assert_eq!(folder.run(easy).exits(0).json(), folder.run(&format!("{easy} --solvable")).json());
}

#[test]
fn the_answers_may_share_a_line() {
    let folder = Folder::new();
    let expected = folder.run("lee --size 8x12 --walls 5 --seed 1").stdout;
    for typed in [
        "8x12\n5",
        "8 12 5",
        "8 x 12, 5",
        "8,12,5",
        "8\n12 5",
        "8\t12\r\n5",
        "1 2 3 4\n2,5\n8X12 5",
    ] {
        assert_eq!(folder.feed("lee --seed 1", typed).stdout, expected, "{typed:?}");
    }
    folder.feed("lee --walls 0", "2 2 1\n2x2").exits(0).says("--walls has given the walls");
}

#[test]
fn a_worksheet_states_the_command_that_makes_its_field_again() {
    let folder = Folder::new();
    let asked = "lee --size 6x9 --walls 14 --solvable --moves 8 --from 2,2 --worksheet -o a.svg";
    let sheet = folder.run(asked).exits(0).stdout;
    let again = sheet.split_once("Field: leewave ").unwrap().1.trim();
    assert_eq!(folder.run(&format!("{again} --worksheet -o b.svg")).exits(0).stdout, sheet);
    assert!(
        folder.text("a.svg").contains("--seed") && folder.text("a.svg") == folder.text("b.svg")
    );
    let named = folder.with("a<b&c.txt", "S.E\n");
    named.run("lee a<b&c.txt --worksheet -o c.svg").exits(0);
    assert!(named.text("c.svg").contains("a&lt;b&amp;c.txt"));
}

#[test]
fn a_worksheet_holds_no_answer() {
    let folder = Folder::new();
    assert_snapshot!(folder.run("lee cellar.txt --worksheet --out sheet.svg").exits(0).stdout);
    let texts = folder.text("sheet.svg").matches("<text").count();
    assert_eq!(texts, 4 + 7 + 2 + 4, "the coordinates, S and E, and the footnote");
    folder.run("lee cellar.txt --to 3,4 --worksheet").exits(0);
    folder.run("lee cellar.txt --worksheet --out way.csv").exits(2).says(".png or .svg");
}

#[test]
fn costs_are_refused() {
    let folder = (Folder::new().with("hill.txt", "S9E\n111\n"))
        .with("toll.csv", "0,0,0,1,5\n")
        .with("portal.csv", "0,0,2,6,1\n");
    folder.run("lee hill.txt --costs").exits(2).says("--costs");
    folder.run("lee cellar.txt --edges toll.csv").exits(2).says("--edges");
    assert_eq!(folder.run("lee cellar.txt --edges portal.csv --json").exits(0).json()["steps"], 1);
}
