//! The flags that shape a question.

use serde_json::json;

use crate::harness::Folder;

const HALL: &str = ".........\n#S.......\n.........\n.......E.\n.........\n";

#[test]
fn avoided_cells_are_walls_in_every_command() {
    let folder = Folder::new().with("yard.txt", "S.E\n...\n");
    let crowd = "--avoid 0,0 --avoid 0,1 --avoid 0,2";
    assert_eq!(folder.run(&format!("path yard.txt {crowd} --json")).json()["cost"], 4);
    let field = folder.run(&format!("field yard.txt {crowd} --json")).json();
    assert_eq!(field["distances"], json!([[0, null, null], [1, 2, 3]]));
    let batch = folder.feed(&format!("batch - --map yard.txt {crowd}"), "0,0,0,2\n");
    assert!(batch.stdout.ends_with("0,0,0,2,4,4,2\n"));
    folder.run("path yard.txt --avoid 5,5").exits(2).says("--avoid 5,5");
}

#[test]
fn an_end_without_room_is_named_with_its_cure() {
    let folder = Folder::new().with("hall.txt", HALL);
    for (ends, unfit, headline, cure) in [
        ("", "start", "not fit at the start", "--escape"),
        ("--from 3,7 --to 1,1", "goal", "not fit at the goal", "--within"),
        ("--to 0,4", "both", "neither", "--escape"),
        ("--to 0,4 --escape", "both", "not fit at the goal", "--within"),
    ] {
        let line = format!("path hall.txt --radius 1 {ends}");
        assert_eq!(folder.run(&format!("{line} --json")).exits(1).json()["unfit"], unfit);
        assert!(folder.run(&line).says(cure).stdout.contains(headline), "{line}");
    }
    assert_eq!(folder.run("path hall.txt --radius 1 --escape --json").exits(0).json()["cost"], 8);
}

#[test]
fn all_gives_the_cheapest_paths_and_slack_widens_them() {
    let folder = Folder::new().with("yard.txt", "....\nS..E\n....\n....\n");
    let count = |flags| {
        let answer = folder.run(&format!("path yard.txt --all --json {flags}")).json();
        answer["all"].as_array().unwrap().len()
    };
    assert_eq!(["", "--slack 1.9", "--slack 2", "--slack inf"].map(count), [4, 4, 12, 16]);
    assert_eq!(count("--slack 2 --avoid 0,1 --avoid 1,3"), 11);
    assert_eq!(count("--to 3,3 --turn-cost 5 --heading down"), 6);
    assert_eq!(count("--max-cost 1"), 0);
}

#[test]
fn inflate_is_in_metres_with_world() {
    let folder = Folder::new().with_room();
    let cost = |flags| folder.run(&format!("path room.yaml --json {flags}")).json()["cost"].clone();
    let in_cells = cost("--from 2,0 --to 2,8 --inflate 3 --inflate-cost 9");
    let in_metres = cost("--world --from -0.9,0.2 --to 3.3,0.2 --inflate 1.5 --inflate-cost 9");
    assert!((in_metres.as_f64().unwrap() - in_cells.as_f64().unwrap() / 2.0).abs() < 1e-9);
    assert!(in_cells.as_f64() > cost("--from 2,0 --to 2,8 --inflate 3").as_f64());
}

#[test]
fn a_field_leads_to_the_cells_beside_a_wall() {
    let ran = Folder::new().feed("field - --to 0,3 --within 1 --json", "...#\n");
    assert_eq!(ran.exits(0).json()["distances"], json!([[2, 1, 0, null]]));
}

#[test]
fn nearest_numbers_the_ends_as_they_were_given() {
    let folder = Folder::new().with("row.txt", "....#.\n");
    let answer =
        folder.run("field row.txt --to 0,3 --to 0,0 --nearest --json -o a.csv").exits(0).json();
    assert_eq!(answer["nearest"], json!([[1, 1, 0, 0, null, null]]));
    assert_eq!(answer["ends"], json!([[0, 3], [0, 0]]));
    assert_eq!(folder.text("a.csv"), "1,1,0,0,inf,inf\n");
}

#[test]
fn a_corridor_passes_through_no_avoided_goal() {
    let folder = Folder::new().with("yard.txt", "...\n.#.\n...\n");
    let question = "path yard.txt --from 0,0 --to 0,1 --to 2,1 --avoid 2,1 --all --slack 9 --json";
    let all = folder.run(question).exits(0).json()["all"].clone();
    assert!(all.as_array().unwrap().contains(&json!([2, 0])));
    assert!(!all.as_array().unwrap().contains(&json!([2, 1])));
}
