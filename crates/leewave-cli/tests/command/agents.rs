use serde_json::json;

use crate::harness::Folder;

const PLAN: &str = "agents two.csv --map bay.txt";

/// The first agent has to step off its goal, so there is one best plan.
fn bay() -> Folder {
    Folder::new().with("bay.txt", "...\n#.#\n").with("two.csv", "0,1,0,1\n0,0,0,2\n")
}

/// 60 agents on an open 10 by 10, whose plan is never proved optimal.
fn throng() -> Folder {
    let cell = |at: usize| format!("{},{}", at / 10 % 10, at % 10);
    let rows: String = (0..60).map(|i| format!("{},{}\n", cell(7 * i), cell(31 * i + 5))).collect();
    Folder::new().with("hall.txt", "..........\n".repeat(10)).with("all.csv", rows)
}

#[test]
fn a_plan_is_written_in_every_form() {
    let folder = bay();
    let answer =
        folder.run(&format!("{PLAN} --effort 900 --json -o plan.csv -o plan.txt")).exits(0).json();
    assert_eq!(answer["paths"], json!([[[0, 1], [1, 1], [0, 1]], [[0, 0], [0, 1], [0, 2]]]));
    let keys = ["status", "sum_of_costs", "makespan", "lower_bound", "optimal"];
    assert_eq!(json!(keys.map(|key| &answer[key])), json!(["solved", 4, 2, 2, true]));
    assert_eq!(
        folder.text("plan.csv"),
        "agent,time,row,col\n0,0,0,1\n0,1,1,1\n0,2,0,1\n1,0,0,0\n1,1,0,1\n1,2,0,2\n"
    );
    assert_eq!(folder.text("plan.txt"), "0:(1,0),(0,0),\n1:(1,1),(1,0),\n2:(1,0),(2,0),\n");
}

#[test]
fn the_effort_of_a_timed_run_gives_its_plan_again() {
    let (folder, plan) = (throng(), "agents all.csv --map hall.txt --seed 5 --json");
    let timed = folder.run(&format!("{plan} --time 0.1")).exits(0).json();
    assert_eq!(folder.run(&format!("{plan} --effort {}", timed["effort"])).exits(0).json(), timed);
}

#[test]
fn no_plan_says_why_and_writes_nothing() {
    let folder = throng().with("row.txt", "...#.\n");
    let ran = |rows| folder.feed("agents - --map row.txt -o plan.csv", rows).exits(1).stdout;
    assert!(ran("0,0,0,2\n0,2,0,0\n").contains("cannot all get past each other (impossible)"));
    assert!(ran("0,0,0,1\n0,2,0,4\n").contains("agent 1 (line 2) has no path from 0,2 to 0,4"));
    assert!(!folder.path("plan.csv").exists());
    let late = folder.run("agents all.csv --map hall.txt --timeout 0 --json").exits(1).json();
    assert_eq!((&late["status"], &late["paths"]), (&json!("timeout"), &json!(null)));
}

#[test]
fn bad_questions_name_their_line_or_flag() {
    let folder = bay().with("hills.txt", "1 2 1\n");
    let from_stdin = |rows| folder.feed("agents - --map bay.txt", rows).exits(2);
    from_stdin("0,0,0,1\n\n0,2,0,1\n").says("lines 1 and 3: agents 0 and 1 share the goal 0,1");
    from_stdin("0,0,1,0\n").says("line 1: the goal of agent 0, 1,0, is a wall");
    from_stdin("from_row,from_col,to_row,to_col\n").says("no agent");
    folder.run("agents two.csv --map hills.txt --costs").exits(2).says("--costs");
    for flags in ["--count 3", "--unit 2", "--max-memory 0", "--effort 5 --time 1"] {
        folder.run(&format!("{PLAN} {flags}")).exits(2).says(flags.split(' ').next().unwrap());
    }
}

/// A crossing, and an agent that wants to go over it.
fn crossing() -> Folder {
    Folder::new().with("cross.txt", "#.#\n...\n#.#\n#.#\n").with("one.csv", "1,0,1,2\n")
}

const CROSS: &str = "agents one.csv --map cross.txt --moving train.csv";

#[test]
fn one_plan_is_the_moving_others_of_the_next() {
    let folder = crossing();
    folder.feed("agents - --map cross.txt -o train.csv", "0,1,3,1\n").exits(0);
    let shown = folder.run(&format!("{CROSS} --ascii -o plan.csv")).exits(0).stdout;
    assert!(shown.starts_with("##@ ##") && shown.contains("costs 3 (optimal)"), "{shown}");
    let both = "agents - --map cross.txt --moving train.csv --moving plan.csv";
    let said = folder.feed(both, "2,1,1,2\n").exits(1).stdout;
    assert!(said.contains("no path from 2,1 to 1,2 among the moving others"), "{said}");
    folder.run(&format!("{CROSS} -o train.csv")).exits(2);
}

#[test]
fn moving_rows_come_in_any_order_and_may_leave_out_a_wait() {
    for (rows, cost) in [
        ("row,col,time,agent\n2,1,10,x\n1,1,1,x\n0,1,0,x\n1,1,9,x\n1,1,9,x\n", 11),
        ("7,0,0,1\n7,1,1,1\n7,2,3,1\n", 3),
        ("agent,time,row,col\n", 2),
    ] {
        let answer = crossing().with("train.csv", rows).run(&format!("{CROSS} --json")).exits(0);
        assert_eq!(answer.json()["sum_of_costs"], cost, "{rows}");
    }
}

#[test]
fn unclear_moving_rows_are_refused() {
    for (rows, words) in [
        ("0,1,0,1\n", "has no cell at time 0"),
        ("0,0,0,1\n0,2,1,1\n", "has no cell at time 1"),
        ("0,0,0,1\n0,0,1,1\n", "on two cells at time 0"),
        ("0,0,0,1\n0,1e30,0,1\n", "over 1000000 steps"),
        ("0,0.5,0,1\n", "time is 0.5"),
        ("0,0,9,1\n", "outside"),
        ("0,0,0,0\n", "0,0 is a wall"),
        ("time,row,col\n0,0,1\n", "needs the columns agent,time,row,col"),
        ("agent,time,x,y\n0,0,1,0\n", "no header names"),
    ] {
        crossing().with("train.csv", rows).run(CROSS).exits(2).says("train.csv").says(words);
    }
}

#[test]
fn bodies_keep_apart() {
    let (folder, plan) = (throng(), "agents - --map hall.txt --radius 1 --json");
    // They pass 2 rows and 1 column apart, which takes 4 steps more.
    let answer = folder.feed(plan, "4,1,4,8\n4,8,4,1\n").exits(0).json();
    assert_eq!((&answer["sum_of_costs"], &answer["lower_bound"]), (&json!(18), &json!(14)));
    let near = folder.feed(plan, "4,1,4,8\n4,3,1,1\n").exits(2);
    near.says("lines 1 and 2: the starts of agents 0 and 1, 4,1 and 4,3, are too near");
}

#[cfg(unix)]
#[test]
fn ctrl_c_takes_the_best_plan_so_far() {
    let folder = throng();
    let mut terminal =
        crate::terminal::Terminal::start(&folder, "agents all.csv --map hall.txt --time 600");
    terminal.sees("Ctrl-C takes it").press("\x03").sees("Plan for 60 agents");
    assert!(terminal.child.wait().unwrap().success());
}

#[test]
fn the_picture_shows_the_starts_and_the_film_every_step() {
    let folder = bay();
    let ran = folder.run(&format!("{PLAN} --ascii -o plan.gif")).exits(0);
    assert!(ran.stdout.starts_with("B A b"), "{}", ran.stdout);
    let bytes = folder.read("plan.gif");
    assert_eq!(gif::Decoder::new(&bytes[..]).unwrap().into_iter().count(), 3);
}

#[cfg(unix)]
#[test]
fn watch_steps_through_the_plan() {
    let folder = bay();
    let mut terminal =
        crate::terminal::Terminal::start(&folder, &format!("{PLAN} --watch --paused"));
    terminal.sees("time 0, 0 of 2").press("..").sees("time 2, 2 of 2").press("q");
    assert!(terminal.child.wait().unwrap().success());
}
