//! `--via`, and the matrix of costs.

use serde_json::json;

use crate::harness::Folder;

fn folder() -> Folder {
    (Folder::new().with("shops.txt", "k.S.o#.\n....E#.\no....#.\n"))
        .with("stops.csv", "name,row,col\n\"Bob \"\"B\"\", Ltd\",2,0\n=1+1,0,6\n")
}

#[test]
fn cells_marks_and_files_are_visited_in_the_order_given() {
    let folder = folder().with("one.csv", "row,col\n2,2\n");
    let line = "path shops.txt --via k --via one.csv --via o --via 1,0 --json";
    assert_eq!(folder.run(line).exits(0).json()["cost"], 2 + 4 + 4 + 6 + 1 + 4);
    let best = folder.run(&format!("{line} --best-order")).exits(0).json();
    assert_eq!((&best["order"], &best["optimal"]), (&json!([0, 4, 3, 1, 2]), &json!(true)));
    assert_eq!(best["cost"], 11);
}

#[test]
fn stops_are_drawn_and_counted() {
    let line = "path shops.txt --via k --via o --to S --wall # --best-order --ascii -o tour.svg";
    let folder = folder();
    let shown = folder.run(line).exits(0).stdout;
    let (headline, picture) = shown.split_once('\n').unwrap();
    assert!(headline.contains("cost 12") && headline.ends_with("by 3 stops in the best order"));
    assert_eq!(picture.matches('o').count(), 3, "{shown}");
    assert_eq!(folder.text("tour.svg").matches(">o<").count(), 3);
}

#[test]
fn a_stop_that_is_missed_is_named() {
    let (folder, line) = (folder(), "path shops.txt --wall #");
    for (stop, words) in [("0,5", "stop 0,5 is a wall"), ("stops.csv", "0,6 cannot be reached")] {
        let said = folder.run(&format!("{line} --via {stop}")).exits(1).stdout;
        assert!(said.contains(words), "{said}");
    }
    folder.run(&format!("{line} --via z")).exits(2).says("--via names the mark");
    folder.run(&format!("{line} --via 9,9")).exits(2).says("--via 9,9");
    folder.run(&format!("{line} --best-order")).exits(2).says("--via");
    folder.run(&format!("{line} --via k --turn-cost 1")).exits(2).says("--turn-cost");
}

#[test]
fn the_matrix_has_its_ends_in_order_and_their_names_as_text() {
    let (folder, line) = (folder(), "matrix shops.txt --wall # --from k --from stops.csv");
    let labels = [r#""0,0""#, r#""Bob ""B"", Ltd""#, r#""'=1+1""#];
    let [k, bob, sum] = labels;
    let table = format!("from,{k},{bob},{sum}\n{k},0,2,\n{bob},2,0,\n{sum},,,0\n");
    assert_eq!(folder.run(line).exits(0).stdout, table);
    let answer = folder.run(&format!("{line} --to E --moves 8 --diagonal-cost 1 --json")).json();
    assert_eq!(answer["costs"], json!([[4], [4], [null]]));
    assert_eq!((&answer["to"], &answer["from_names"][2]), (&json!([[1, 4]]), &json!("=1+1")));
    folder.feed("matrix -", "..\n..\n").exits(2).says("give --from");
}
