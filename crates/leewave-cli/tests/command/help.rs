//! What the help offers is what a command takes.

use leewave::Moves;

use crate::harness::Folder;

/// Each command with `--moves`, and what it needs before a map.
const COMMANDS: [(&str, &str); 7] = [
    ("path", ""),
    ("field", ""),
    ("matrix", ""),
    ("lee", ""),
    ("index", "--out map.index"),
    ("batch", "TRIPS --map"),
    ("agents", "--time 0 TRIPS --map"),
];

/// A flat map and a volume, each with its queries.
const MAPS: [(&str, &str); 2] = [("yard.txt", "yard.csv"), ("tower.txt --stack", "tower.csv")];

fn folder() -> Folder {
    let on_layers = "from_layer,from_row,from_col,to_layer,to_row,to_col\n0,0,0,1,1,2\n";
    (Folder::new().with("yard.txt", "S..\n..E\n").with("tower.txt", "S..\n...\n\n...\n..E\n"))
        .with("yard.csv", "from_row,from_col,to_row,to_col\n0,0,1,2\n")
        .with("tower.csv", on_layers)
}

/// The names of moves in the text between the first `start` and the next `end`.
fn named_between(text: &str, start: &str, end: &str) -> Vec<&'static str> {
    let part = text.split_once(start).expect(start).1.split_once(end).expect(end).0;
    let words = Vec::from_iter(part.split(|symbol: char| !symbol.is_alphanumeric()));
    Moves::NAMES.iter().copied().filter(|name| words.contains(name)).collect()
}

#[test]
fn help_manual_completions_and_errors_list_the_moves_that_a_command_takes() {
    let folder = folder();
    let (manual, script) = (folder.run("man").stdout, folder.run("completions fish").stdout);
    assert_eq!(script.matches(" -l moves ").count(), COMMANDS.len());
    for (command, words) in COMMANDS {
        let is_taken = |moves: &&str| {
            MAPS.iter().any(|(map, trips)| {
                let words = words.replace("TRIPS", trips);
                folder.run(&format!("{command} {words} {map} --moves {moves}")).code != 2
            })
        };
        let taken = Vec::from_iter(Moves::NAMES.iter().copied().filter(is_taken));
        let help = folder.run(&format!("{command} --help")).stdout;
        let page = manual.split_once(&format!("LEEWAVE {}", command.to_uppercase())).unwrap().1;
        let completion = script.split_once(&format!(" {command}\" -l moves ")).unwrap().1;
        let error = folder.run(&format!("{command} --moves 5")).exits(2).stderr;
        assert_eq!(named_between(&help, "--moves <", "--"), taken, "help of {command}");
        assert_eq!(named_between(page, r"\-\-moves", ".TP"), taken, "manual of {command}");
        assert_eq!(named_between(completion, " -a \"", "\""), taken, "completions of {command}");
        assert_eq!(named_between(&error, "possible values", "]"), taken, "error of {command}");
    }
}

#[test]
fn the_help_of_agents_leaves_out_the_ways_of_moving_that_plans_refuse() {
    let folder = folder().with("flat.txt", "5 5 5\n5 5 5\n");
    let help = folder.run("agents --help").stdout;
    for flags in [
        "--step 0,1",
        "--corners one",
        "--diagonal-cost 1.5",
        "--cost-rule mean",
        "--unit 2",
        "--radius 0.2",
        "--inflate 2",
        "--inflate-cost 2 --inflate 2",
        "--max-climb 1",
        "--max-drop 1",
        "--climb-cost 1",
        "--drop-cost 1",
        "--slope-cost tobler",
    ] {
        let line = format!("agents yard.csv --map flat.txt --heights flat.txt --time 0 {flags}");
        let ran = folder.run(&line);
        let flag = flags.split(' ').next().unwrap();
        assert_eq!(help.contains(&format!("{flag} <")), ran.code != 2, "{flag}: {}", ran.stderr);
    }
}
