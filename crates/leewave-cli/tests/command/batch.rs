use serde_json::json;

use crate::harness::Folder;

const HEADER: &str = "from_row,from_col,to_row,to_col";
const YARD: &str = "type octile\nheight 2\nwidth 4\nmap\n..@.\n..@.\n";

fn scenario(lengths: [&str; 2]) -> Folder {
    let [near, across] = lengths;
    let rows = format!(
        "version 1\n0\tmaps/yard.map\t4\t2\t0\t0\t1\t0\t{near}\n0\tmaps/yard.map\t4\t2\t0\t0\t1\t1\t{across}\n"
    );
    Folder::new().with("yard.map", YARD).with("yard.scen", rows)
}

#[test]
fn rows_without_a_path_are_empty() {
    let queries = format!("{HEADER}\n0,0,2,6\n0,0,3,4\n1,1,1,1\n");
    assert_eq!(
        Folder::new().feed("batch - --map cellar.txt", &queries).exits(0).stdout,
        format!("{HEADER},cost,steps,turns\n0,0,2,6,12,12,5\n0,0,3,4,,,\n1,1,1,1,0,0,0\n")
    );
}

#[test]
fn a_long_batch_keeps_its_order_on_any_threads() {
    let pairs = || (0..70_000_usize).map(|at| (at % 50, at * 7 % 47));
    let queries: String = pairs().map(|(from, to)| format!("0,{from},0,{to}\n")).collect();
    let folder = Folder::new().with("row.txt", ".".repeat(50)).with("trips.csv", queries);
    for flags in ["--threads 1", "--threads 3 --no-index"] {
        let ran = folder.run(&format!("batch trips.csv --map row.txt {flags}")).exits(0);
        let expected =
            pairs().map(|(from, to)| format!("0,{from},0,{to},{0},{0},0", from.abs_diff(to)));
        assert!(ran.stdout.lines().skip(1).eq(expected), "{flags}");
    }
}

#[test]
fn a_bad_row_is_named_after_the_rows_before_it_are_answered() {
    let ran = Folder::new().feed("batch - --map cellar.txt", "0,0,0,1\n0,0,9,9\n0,0,0,1\n");
    assert_eq!(ran.exits(2).says("line 2").stdout.lines().count(), 2);
}

#[test]
fn check_reports_each_mismatch() {
    scenario(["1", "1.41421"]).run("batch yard.scen --check").exits(0).says("all as stated");
    let wrong = scenario(["5", "2"]);
    wrong.run("batch yard.scen").exits(0);
    wrong.run("batch yard.scen --check").exits(1).says("line 2").says("line 3");
    let answer = wrong.run("batch yard.scen --check --moves 4 --json").exits(1).json();
    assert_eq!([&answer["queries"], &answer["mismatches"]], [2, 1]);
    assert_eq!(
        answer["results"][1],
        json!({"from": [0, 0], "to": [1, 1], "cost": 2, "steps": 2, "turns": 1})
    );
}

#[test]
fn an_index_serves_only_its_own_map_and_rules() {
    let folder = scenario(["1", "1.41421"]);
    let made = folder.run("index yard.map --moves 8 --out yard.index --json").exits(0).json();
    assert_eq!(made["bytes"], folder.read("yard.index").len());
    folder.run("batch yard.scen --check --index yard.index").exits(0);
    let path = "path yard.map --from 0,0 --to 1,1 --index yard.index";
    assert_eq!(folder.run(&format!("{path} --moves 8 --json")).exits(0).json()["steps"], 1);
    folder.run(path).exits(2).says("--moves");
    assert_eq!(folder.run("batch yard.scen --moves 4 --index yard.index").exits(2).stdout, "");
    folder.run("path cellar.txt --moves 8 --index yard.index").exits(2).says("yard.index");
    folder.run("path cellar.txt --index yard.map").exits(2).says("yard.map");
}

#[test]
fn a_voxel_scenario_has_26_moves_and_a_csv_may_state_lengths() {
    let folder = (Folder::new().with("cube.3dmap", "voxel 2 2 3\n0 0 2\n"))
        .with("cube.3dscen", "version 1\ncube.3dmap\n0 0 0 1 1 1 1.73205081 1\n")
        .with("trips.csv", format!("{HEADER},length\n0,0,2,6,12\n0,0,0,1,2\n"));
    let answer = folder.run("batch cube.3dscen --check --json").exits(0).json();
    assert_eq!(answer["results"][0]["to"], json!([1, 1, 1]));
    folder.run("batch cube.3dscen --check --moves 6").exits(1).says("--moves 26");
    folder.run("batch trips.csv --map cellar.txt --check").exits(1).says("1 not as stated");
}

#[test]
fn a_row_without_a_length_does_not_pass_a_check() {
    let queries = format!("{HEADER},length\n0,0,0,1,1\n0,0,2,6,twelve\n");
    Folder::new().feed("batch - --map cellar.txt", &queries).exits(0);
    Folder::new().feed("batch - --map cellar.txt --check", &queries).exits(2).says("line 3");
}

#[test]
fn a_query_in_water_avoids_cells_too() {
    let folder = (Folder::new().with("lake.map", "type octile\nheight 1\nwidth 4\nmap\nWWW.\n"))
        .with("lake.scen", "version 1\n0 lake.map 4 1 0 0 2 0 2\n");
    assert!(folder.run("batch lake.scen").exits(0).stdout.ends_with("0,0,0,2,2,2,0\n"));
    assert!(folder.run("batch lake.scen --avoid 0,1").exits(0).stdout.ends_with("0,0,0,2,,,\n"));
}
