//! Strangers' files: marks, advice, and the flags that settle a reading.

use crate::harness::Folder;

#[test]
fn the_first_advice_can_be_pasted() {
    let folder = Folder::new().with("maze.csv", "a,b,c,d\n1,1,1,1\n1,2,0,1\n1,0,3,1\n1,1,1,1\n");
    for (command, advice, key, value) in [
        ("path", "--wall 1 --from 2 --to 3", "steps", 2),
        ("field", "--wall 1 --from 2", "max", 2),
        ("info", "--wall 1", "free", 4),
    ] {
        folder.run(&format!("{command} maze.csv")).exits(2).says(&format!("\ntry: {advice}\n"));
        let answer = folder.run(&format!("{command} maze.csv {advice} --json")).exits(0).json();
        assert_eq!(answer[key], value);
    }
}

#[test]
fn marks_corners_and_cells_mix() {
    let folder = Folder::new().with("map", "..~p\n.#~.\nq...\n");
    let run = |ends: &str| folder.run(&format!("path map --cost ~=3 --cost q=1 --json {ends}"));
    assert_eq!(run("--from p --to top-left").exits(0).json()["cost"], 5);
    assert_eq!(run("--from p --from 2,1 --to q").exits(0).json()["cost"], 1);
    run("--from p --to z").exits(2).says("no cell bears");
}

#[test]
fn a_scenario_in_the_water_stays_there() {
    let folder = Folder::new()
        .with("lake.map", "type octile\nheight 2\nwidth 3\nmap\nW.W\nWWW\n")
        .with("lake.scen", "version 1\n0 lake.map 3 2 0 0 2 0 4\n0 lake.map 3 2 0 0 1 0 0\n");
    folder.run("batch lake.scen --check").exits(0);
}

/// A frame in a margin. Its gaps at 2,1 and 4,1 are 8 steps apart within it, and 4 outside.
const HAIRPIN: &str = "P1 7 7 0000000 0111110 0000010 0111010 0000010 0111110 0000000";

#[test]
fn every_command_keeps_to_a_pictured_maze() {
    let folder = Folder::new()
        .with("maze.pbm", HAIRPIN)
        .with("within.csv", "2,1,4,1\n")
        .with("both.csv", "2,1,4,1\n0,0,6,0\n");
    let json = |line: &str| folder.run(&format!("{line} --json")).exits(0).json();
    folder.run("index maze.pbm --out maze.index").exits(0);
    for command in ["path maze.pbm", "lee maze.pbm", "path maze.pbm --index maze.index"] {
        assert_eq!(json(command)["steps"], 8);
    }
    assert_eq!(json("path maze.pbm --outside")["steps"], 4);
    assert_eq!(json("path maze.pbm --from 0,0 --to 4,1")["steps"], 5);
    assert_eq!(json("field maze.pbm --from 2,1")["reachable"], 9);
    assert_eq!(json("info maze.pbm")["free"], 33);
    let results = &json("batch both.csv --map maze.pbm")["results"];
    assert_eq!([&results[0]["cost"], &results[1]["cost"]], [8, 6]);
    assert_eq!(json("agents within.csv --map maze.pbm")["makespan"], 8);
    assert_eq!(json("agents both.csv --map maze.pbm")["status"], "solved");
}
