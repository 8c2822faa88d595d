//! The command between other programs.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::harness::Folder;

#[test]
fn out_to_stdout_adds_to_a_log() {
    let folder = Folder::new().with("log", "earlier\n");
    let maze = "generate maze --size 5x5 --seed 1";
    let mut expected = "earlier\n".to_owned();
    for name in ["/dev/stdout", "/dev/fd/1"] {
        let log = File::options().append(true).open(folder.path("log")).unwrap();
        let done = folder.command(&format!("{maze} --out {name}")).stdout(log).output().unwrap();
        assert!(done.status.success());
        expected += &folder.run(maze).stdout;
        assert_eq!(folder.text("log"), expected);
    }
}

#[test]
fn a_piped_index_is_the_index_alone() {
    let folder = Folder::new();
    folder.run("index cellar.txt --out stored").exits(0);
    let piped = folder.command("index cellar.txt --out /dev/stdout").output().unwrap();
    assert_eq!(piped.stdout, folder.read("stored"));
    assert!(String::from_utf8_lossy(&piped.stderr).contains("Prepared"));
}

#[test]
fn a_batch_answers_each_line_before_the_next_is_sent() {
    let folder = Folder::new().with("row.txt", ".".repeat(200));
    let mut command = folder.command("batch - --map row.txt");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, answers) = mpsc::channel();
    thread::spawn(move || {
        BufReader::new(stdout).lines().skip(1).try_for_each(|line| sender.send(line.unwrap()))
    });
    for col in 0..200 {
        write!(stdin, "0,0,0,{col}\r\n").unwrap();
        let answer = answers.recv_timeout(Duration::from_secs(60)).expect("an answer");
        assert_eq!(answer, format!("0,0,0,{col},{col},{col},0"));
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_long_pipe_gets_an_index_and_the_costs_of_a_file() {
    let queries: String = (0..9000).map(|at| format!("1,{},119,119\n", at % 60 * 2 + 1)).collect();
    let folder = Folder::new().with("queries.csv", &queries);
    folder.run("generate maze --size 121x121 --seed 1 --out maze.txt").exits(0);
    let method = |stderr: &str| stderr.split("method").nth(1).unwrap().to_owned();
    let stored = folder.run("batch queries.csv --map maze.txt --stats").exits(0);
    let piped = folder.feed("batch - --map maze.txt --stats", &queries).exits(0);
    let plain = folder.feed("batch - --map maze.txt --stats --no-index", &queries).exits(0);
    assert!(piped.stdout == stored.stdout && plain.stdout == stored.stdout);
    assert_eq!(method(&piped.stderr), method(&stored.stderr));
    assert_ne!(method(&plain.stderr), method(&stored.stderr));
}

/// The exit code and stderr of a command whose output nobody reads.
fn unread(folder: &Folder, line: &str) -> (i32, String) {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let done = folder.command(line).stdout(writer).output().unwrap();
    (done.status.code().unwrap(), String::from_utf8(done.stderr).unwrap())
}

#[test]
fn a_check_covers_every_row_though_its_output_is_closed() {
    let right = "r1,c1,r2,c2,length\n".to_owned() + &"0,0,0,1,1\n".repeat(20_000);
    let folder =
        Folder::new().with("wrong.csv", right.clone() + "0,0,0,1,2\n").with("right.csv", right);
    for flags in ["", "--json"] {
        let check =
            |name| unread(&folder, &format!("batch {name} --map cellar.txt --check {flags}"));
        assert_eq!(check("right.csv"), (0, "check: 20000 lengths, all as stated\n".to_owned()));
        let (code, stderr) = check("wrong.csv");
        assert!(code == 1 && stderr.contains("line 20002"), "{stderr}");
    }
}

#[test]
fn no_path_is_exit_1_though_the_output_is_closed() {
    let folder = Folder::new().with("long.txt", format!("S{}#E\n", ".".repeat(100_000)));
    for line in ["lee long.txt --json", "path long.txt --closest --json"] {
        assert_eq!(unread(&folder, line), (1, String::new()), "{line}");
    }
}
