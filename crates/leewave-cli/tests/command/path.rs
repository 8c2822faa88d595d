use std::io::Read;
use std::process::Stdio;

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::harness::{CELLAR, Folder};

#[test]
fn the_path_shows_without_colour() {
    assert_snapshot!(Folder::new().run("path cellar.txt").exits(0).stdout);
}

#[test]
fn ascii_from_stdin() {
    assert_snapshot!(Folder::new().feed("path - --ascii", CELLAR).exits(0).stdout);
}

#[test]
fn terrain_shows_its_costs() {
    let ran = Folder::new().feed("path - --costs --moves 8", "S9911\n1#521\n1119E\n");
    assert_snapshot!(ran.exits(0).stdout);
}

#[test]
fn a_large_map_is_scaled_to_the_screen() {
    let folder = Folder::new().with("big.txt", (".".repeat(300) + "\n").repeat(100));
    let ran = folder.run("COLUMNS=40 LINES=20 path big.txt --from 50,0 --to 50,299");
    assert_snapshot!(ran.exits(0).stdout);
}

#[test]
fn colour_follows_the_flag_and_the_environment() {
    let folder = Folder::new();
    let drawn = |line| folder.run(line).exits(0).stdout;
    assert!(drawn("path cellar.txt --color always").contains("\x1b[48;5;"));
    assert!(drawn("CLICOLOR_FORCE=1 COLORTERM=truecolor path cellar.txt").contains("\x1b[48;2;"));
    assert!(!drawn("CLICOLOR_FORCE=1 NO_COLOR=1 path cellar.txt").contains('\x1b'));
    assert!(!drawn("path cellar.txt --color always --json").contains('\x1b'));
}

#[test]
fn json_tells_found_partial_and_no_path_apart() {
    let folder = Folder::new().with("shut.txt", "S.#E\n");
    assert_eq!(
        folder.run("path shut.txt --to 0,1 --json").exits(0).json(),
        json!({"status": "found", "reason": null, "cost": 1, "steps": 1, "turns": 0,
               "path": [[0, 0], [0, 1]], "waypoints": [[0, 0], [0, 1]], "unfit": null, "unit": "cells"})
    );
    assert_eq!(
        folder.run("path shut.txt --json").exits(1).json(),
        json!({"status": "no_path", "reason": "disconnected", "cost": null, "steps": null,
               "turns": null, "path": null, "waypoints": null, "unfit": null, "unit": "cells"})
    );
    let partial = folder.run("path shut.txt --closest --json").exits(1).json();
    assert_eq!([&partial["status"], &partial["path"][1]], [&json!("partial"), &json!([0, 1])]);
    assert!(folder.run("path shut.txt --closest").exits(1).stdout.starts_with("Partial path"));
}

#[test]
fn each_moving_flag_reaches_the_engine() {
    let folder = Folder::new().with("hall.txt", "S.....\n......\n##.###\n......\nE.....\n");
    for (flags, key, expected) in [
        ("", "cost", json!(8)),
        ("--moves 8 --diagonal-cost 1.5", "cost", json!(7)),
        ("--moves 8 --diagonal-cost 1 --corners one", "cost", json!(4)),
        ("--within 2", "cost", json!(6)),
        ("--fewest-turns", "turns", json!(2)),
        ("--turn-cost 0.25", "cost", json!(8.5)),
        ("--max-cost 7", "reason", json!("over_limit")),
        ("--unit 2", "reason", json!("too_narrow")),
        ("--radius 1", "reason", json!("too_narrow")),
    ] {
        assert_eq!(
            folder.run(&format!("path hall.txt --json {flags}")).json()[key],
            expected,
            "{flags}"
        );
    }
}

#[test]
fn stats_are_the_last_line_of_stderr() {
    let folder = Folder::new().with("trips.csv", "0,0,2,6\n");
    for line in [
        "path cellar.txt --to 3,4",
        "field cellar.txt --out heat.png",
        "batch trips.csv --map cellar.txt",
        "index cellar.txt --out cellar.index",
        "info cellar.txt",
        "lee cellar.txt",
    ] {
        let ran = folder.run(&format!("LEEWAVE_SIMD=off {line} --stats"));
        let stats: Value = serde_json::from_str(ran.stderr.lines().last().unwrap()).unwrap();
        for key in ["load_seconds", "prepare_seconds", "search_seconds"] {
            assert!(stats[key].as_f64().unwrap() >= 0.0, "{line}: {stats}");
        }
        assert!(stats["method"].is_string() && stats["simd"] == "off", "{line}: {stats}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new()
        .with("long.txt", format!("S{}E\n", ".".repeat(200_000)))
        .with("trips.csv", "0,0,0,1\n".repeat(100_000));
    for line in [
        "path long.txt --json",
        "field long.txt --json",
        "batch trips.csv --map cellar.txt",
        "generate field --size 900x900 --seed 1",
    ] {
        let mut command = folder.command(line);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let done = child.wait_with_output().unwrap();
        assert_eq!((done.status.code(), &*done.stderr), (Some(0), &b""[..]), "{line}");
    }
}

#[test]
fn info_says_how_the_file_was_understood() {
    let folder = Folder::new();
    assert_snapshot!(folder.run("info cellar.txt").exits(0).stdout);
    assert_eq!(
        folder.run("info cellar.txt --json").exits(0).json(),
        json!({"format": "text", "rows": 4, "cols": 7, "free": 15, "components": 2, "costs": false,
               "unit": "cells", "starts": [[0, 0]], "goals": [[2, 6]]})
    );
}

#[test]
fn a_diagonal_gap_is_explained_where_it_is_the_cause() {
    let folder = Folder::new().with("gap.txt", "S#\n#E\n").with("wall.txt", "S#.\n.#E\n");
    folder.run("path gap.txt --moves 8").exits(1).says("\ntry: --corners always");
    folder.run("path gap.txt --moves 8 --corners always").exits(0);
    for line in ["path wall.txt --moves 8", "path gap.txt"] {
        assert!(!folder.run(line).exits(1).stderr.contains("--corners"), "{line}");
    }
}

#[test]
fn the_legend_calls_only_cheapest_paths_so() {
    let legend = |flags| Folder::new().run(&format!("path cellar.txt --all {flags}")).stdout;
    assert!(legend("").contains("on a cheapest path"));
    assert!(legend("--slack 2").contains("within the slack"));
}
