use insta::assert_snapshot;

use crate::harness::Folder;

#[test]
fn bad_usage_exits_2_and_names_the_cure() {
    let folder = Folder::new().with_room().with("bare.txt", "...\n").with("trips.csv", "0,0,0,1\n");
    for (line, words) in [
        ("", "Usage"),
        ("cellar.txt", "leewave path MAP"),
        ("path cellar.txt --start 0,0", "--from ROW,COL"),
        ("path cellar.txt --from 0 0", "without spaces"),
        ("lee 8x12", "--size 8x12"),
        ("path absent.txt", "absent.txt"),
        ("path bare.txt", "--from"),
        ("path cellar.txt --to 6,2", "Did you mean 2,6?"),
        ("path cellar.txt --to -1,0", "--to -1,0"),
        ("path cellar.txt --to 3", "ROW,COL"),
        ("path room.yaml --from 0.5,1 --to 1,1", "--world"),
        ("path room.yaml --world --from 0,0 --to 99,0", "--to 99,0"),
        ("path cellar.txt --world", "ROS"),
        ("path cellar.txt --moves 6", "--moves"),
        ("path cellar.txt --moves 8 --diagonal-cost 3", "--diagonal-cost must be from 1 to 2"),
        ("path cellar.txt --radius -1", "negative"),
        ("path cellar.txt --max-cost nan", "not a number"),
        ("path cellar.txt --turn-cost inf", "--turn-cost"),
        ("path cellar.txt --unit 1.5", "whole number"),
        ("path cellar.txt --unit 0", "--unit"),
        ("path cellar.txt --max-cells 5", "--max-cells"),
        ("path cellar.txt --out route.jpg", ".png .svg .gif .csv"),
        ("path cellar.txt --watch", "needs a terminal"),
        ("field bare.txt", "--from"),
        ("field cellar.txt --from 0,0 --to 0,0", "cannot be used with"),
        ("field cellar.txt --flee 1.2", "negative"),
        ("batch trips.csv", "--map"),
        ("batch trips.csv --map cellar.txt --check", ".scen"),
        ("batch - --map -", "both"),
        ("lee --size 3x4 --walls 11", "the most is 10"),
        ("lee --size 3x4 --walls -1", "negative"),
        ("lee --size 3x4 --wall 2", "--walls"),
        ("lee --size 99999x99999 --walls 1", "--max-cells"),
        ("lee --size 3x4 --walls 0 --to 3,0", "outside"),
        ("generate maze --size 5x5 --walls 3", "--walls"),
        ("generate forage --size 2x2 --fish 4", "the most is 3"),
        ("generate forage --size 2x2 --out board.png", ".txt"),
        ("forage --start-size 0", "--start-size"),
    ] {
        let ran = folder.run(line);
        let as_expected = ran.code == 2 && ran.stdout.is_empty() && ran.stderr.contains(words);
        assert!(as_expected, "{line}: exit {}: {}", ran.code, ran.stderr);
    }
}

#[test]
fn a_caret_points_at_the_fault() {
    let rows = format!("S{0}\n{0}~\n", ".".repeat(100));
    let ran = Folder::new().feed("path -", &rows).exits(2).says("line 2, column 101");
    assert_snapshot!(ran.stderr.split_once('\n').unwrap().1);
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let folder = Folder::new();
    for ran in [folder.feed("lee", "\x1b[2J\n"), folder.run("path cellar.txt --index \x1b[2J")] {
        assert!(!ran.exits(2).says("[2J").stderr.contains('\x1b'));
    }
}

#[test]
fn usage_errors_spell_out_control_characters() {
    let folder = Folder::new();
    for line in ["@", "path cellar.txt @", "path cellar.txt --@", "path cellar.txt --radius @"] {
        let line = format!("CLICOLOR_FORCE=1 {line}").replace('@', "\x1b[2J\x07\u{202e}");
        let stderr = folder.run(&line).exits(2).says("[2J").stderr;
        assert!(!stderr.contains(['\x1b', '\x07', '\u{202e}']), "{stderr:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let done = Folder::new().command("path cellar.txt").stdout(full).output().unwrap();
    assert_eq!(done.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&done.stderr).contains("cannot write the output"));
}

#[test]
fn completions_and_the_manual_know_every_command() {
    let folder = Folder::new();
    for line in ["completions bash", "completions zsh", "completions fish", "man"] {
        let text = folder.run(line).exits(0).stdout.replace('\\', "");
        for words in ["fewest-turns", "flee", "no-index", "start-size", "fish", "effort"] {
            assert!(text.contains(words), "{line} lacks {words}");
        }
    }
}

#[test]
fn the_short_help_fits_a_screen_and_points_to_the_whole() {
    let folder = Folder::new();
    for command in ["path", "field", "batch", "index", "info", "lee"] {
        let help = |flag| folder.run(&format!("COLUMNS=110 {command} {flag}")).exits(0).stdout;
        let (short, whole) = (help("-h"), help("--help"));
        assert!(short.lines().count() <= 45, "{short}");
        assert!(short.contains("--costs") && short.contains(&format!("{command} --help")));
        assert!(whole.contains("--threshold") && !short.contains("--threshold <"));
    }
}

#[test]
fn chosen_lines_with_nothing_left_in_them_are_refused() {
    let folder = Folder::new().with("short.txt", "S,#\n\"\"");
    folder.run("info short.txt --lines 2..9 --skip-cols 1").exits(2);
}

#[test]
fn advice_names_no_flag_that_the_command_refuses() {
    let folder = Folder::new().with("mud.csv", "1.5,2\n3.25,1\n");
    assert!(folder.run("path mud.csv").stderr.contains("try: --costs"));
    assert!(!folder.run("lee mud.csv").stderr.contains("try: --costs"));
}
