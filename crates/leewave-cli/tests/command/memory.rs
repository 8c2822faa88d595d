//! A map that is too big for memory gives an error, whichever allocation meets the limit.

use std::process::{Command, Output, Stdio};

use crate::harness::{BINARY, Folder};

const LINES: [&str; 20] = [
    "info field.txt",
    "info costs.csv --costs",
    "path field.txt --json",
    "path maze.png --moves 8 --out path.csv",
    "path field.txt --radius 1 --unit 2 --closest --quiet",
    "path small.txt --turn-cost 1 --quiet",
    "field field.txt --quiet --out costs.npy",
    "field small.txt --moves 8 --flee -1.2 --quiet",
    "batch queries.csv --map field.txt --moves 8",
    "index maze.png --out maze.index",
    "lee --size 700x700 --walls 1000 --seed 1 --json",
    "forage board.txt",
    "path maze.png --out way.png",
    "path field.txt --out way.svg",
    "field field.txt --out heat.png",
    "field small.txt --max-cost 3 --out range.gif",
    "lee --size 600x80 --walls 0",
    "forage board.txt --out hunt.png",
    "generate maze --size 3001x3001",
    "generate forage --size 1000x1000",
];

fn run_within(kib: usize, folder: &Folder, line: &str) -> Output {
    Command::new("sh")
        .args(["-c", &format!("ulimit -v {kib}; exec \"$0\" {line}"), BINARY])
        .current_dir(folder.path("."))
        .env_remove("RUST_BACKTRACE")
        .stdout(Stdio::null())
        .output()
        .unwrap()
}

#[test]
fn each_command_answers_or_says_that_memory_ran_out() {
    let folder = Folder::new()
        .with("queries.csv", "999,0,0,999\n")
        .with("costs.csv", ("1,2.5,".repeat(200) + "3\n").repeat(400));
    for line in [
        "generate field --size 1000x1000 --walls 100000 --seed 1 --out field.txt",
        "generate field --size 300x300 --walls 9000 --seed 1 --out small.txt",
        "generate maze --size 601x601 --seed 1 --out maze.png",
        "generate forage --size 700x700 --fish 1000 --seed 1 --out board.txt",
    ] {
        folder.run(line).exits(0);
    }
    let starts = |&kib: &usize| run_within(kib, &folder, "path cellar.txt").status.success();
    let idle = (4096..1 << 20).step_by(256).find(starts).expect("the command starts");

    let mut refused = Vec::new();
    for line in LINES {
        // The first mebibyte is for buffers that do not grow with the map.
        for spare in std::iter::successors(Some(1024), |kib| Some(kib * 3 / 2)) {
            let done = run_within(idle + spare, &folder, line);
            let errors = String::from_utf8_lossy(&done.stderr);
            match done.status.code() {
                Some(0 | 1) => break,
                Some(2) if errors.contains("memory") => refused.push(line),
                _ => panic!("`{line}` with {spare} KiB to spare: {}\n{errors}", done.status),
            }
        }
    }
    refused.dedup();
    assert!(refused.len() > LINES.len() / 2, "only {refused:#?} met the limit");
}
