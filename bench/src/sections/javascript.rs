//! The npm package under Node, beside the native engine and the usual packages.

use std::hint::black_box;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use leewave::{Cell, Moves, Options, Searcher};

use crate::Settings;
use crate::maps::{self, BenchMap};
use crate::table::Entry::{Ratio, Seconds, Text};
use crate::table::{Table, Target};
use crate::timing::{assert_same_costs, each};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/js");
/// The other packages take too long for more.
const PEER_QUERIES: usize = 10;
/// How often the native engine and the package take turns.
const TURNS: usize = 3;

pub fn beside_native(settings: &Settings) {
    if !is_installed("../../js/dist") {
        return;
    }
    let note = "Mean time of a query, with every cell of the path listed. The package runs in \
        Node. The two take turns, and each has its best.";
    let (six, others) =
        (Vec::from_iter(maps::six(settings)), Vec::from_iter(maps::others(settings)));
    for (title, moves) in [("4-way", Moves::Four), ("8-way", Moves::Eight)] {
        for (which, maps, target) in [
            ("the six maps", &six, Target::MeanAtMost(1.5, 2.5)),
            ("six others", &others, Target::AtMost(2.5)),
        ] {
            let slower = ("package / native", Some(target));
            let columns = [("map", None), ("native", None), ("package", None), slower];
            let title = format!("{title} paths in JavaScript, on {which}");
            let mut table = Table::new(&title, note, &columns);
            for map in maps {
                let turns = (0..TURNS).map(|_| native_and_package(settings, map, moves));
                let [native, ours] =
                    turns.fold([f64::INFINITY; 2], |a, b| [a[0].min(b[0]), a[1].min(b[1])]);
                table.row(&map.name, [Seconds(native), Seconds(ours), Ratio(ours / native)]);
            }
            table.finish();
        }
    }
}

fn native_and_package(settings: &Settings, map: &BenchMap, moves: Moves) -> [f64; 2] {
    let (queries, options) = (map.queries(settings.queries), Options::new().moves(moves));
    let mut searcher = Searcher::new();
    let (native, costs) = each(settings, &queries, |(from, to)| {
        let path = searcher.path(&map.grid, from, to, &options).expect("a query").found()?;
        black_box(path.cells().collect::<Vec<_>>());
        Some(path.cost())
    });
    let ours = &node(settings, map, &queries, moves, &["leewave"])[0];
    assert_same_costs(&map.name, &ours.costs, &costs);
    [native, ours.query]
}

pub fn beside_peers(settings: &Settings) {
    if !is_installed("node_modules") {
        return;
    }
    let note = "Mean time of a query in Node. PathFinding.js shows the quickest of its A*, jump \
        point and (4-way) breadth-first searches, without the fresh grid that each query needs.";
    let target = Some(Target::Mean(150.0, 0.0));
    let columns = [
        ("map", None),
        ("leewave", None),
        ("easystarjs", None),
        ("its longer paths", None),
        ("PathFinding.js", None),
        ("vs easystarjs", target),
        ("vs PathFinding.js", target),
    ];
    for (title, moves) in [("4-way", Moves::Four), ("8-way", Moves::Eight)] {
        let mut table = Table::new(&format!("{title} paths beside npm packages"), note, &columns);
        for map in maps::six(settings) {
            let solvers = ["leewave", "easystarjs", "PathFinding.js"];
            let runs = node(settings, &map, &map.queries(PEER_QUERIES), moves, &solvers);
            let [ours, easystar, pathfinding] = &runs[..] else { panic!("three runs") };
            assert_same_costs(&map.name, &ours.costs, &pathfinding.costs);
            let pairs = easystar.costs.iter().zip(&ours.costs);
            let longer = pairs.filter(|&(theirs, ours)| *theirs > ours.map(|it| it + 1e-6)).count();
            let entries = [
                Seconds(ours.query),
                Seconds(easystar.query),
                Text(format!("{longer} of {PEER_QUERIES}")),
                Seconds(pathfinding.query),
                Ratio(easystar.query / ours.query),
                Ratio(pathfinding.query / ours.query),
            ];
            table.row(&map.name, entries);
        }
        table.finish();
    }
}

pub fn beside_l1(settings: &Settings) {
    if !is_installed("node_modules") {
        return;
    }
    let note = "Mean time of a 4-way query in Node. l1-path-finder gives only a path's corners.";
    let names = ["map", "leewave", "indexed", "its build", "l1-path-finder", "its build"];
    let names = names.iter().chain(&["vs l1", "indexed vs l1"]);
    let columns: Vec<_> = names.map(|&name| (name, None)).collect();
    let mut table = Table::new("Paths beside l1-path-finder", note, &columns);
    for map in maps::six(settings) {
        let solvers = ["leewave", "index", "l1-path-finder"];
        let runs = node(settings, &map, &map.queries(settings.queries), Moves::Four, &solvers);
        let [ours, indexed, l1] = &runs[..] else { panic!("three runs") };
        assert_same_costs(&map.name, &ours.costs, &l1.costs);
        assert_same_costs(&map.name, &indexed.costs, &l1.costs);
        let times = [ours.query, indexed.query, indexed.build, l1.query, l1.build].map(Seconds);
        let ratios = [ours, indexed].map(|run| Ratio(l1.query / run.query));
        table.row(&map.name, times.into_iter().chain(ratios));
    }
    table.finish();
}

fn is_installed(part: &str) -> bool {
    let is_there = Path::new(FOLDER).join(part).exists();
    if !is_there {
        println!("\nskipped: JavaScript needs `npm ci` and `npm ci --prefix bench/js`");
    }
    is_there
}

/// One solver's seconds, and its answers.
struct Run {
    build: f64,
    query: f64,
    costs: Vec<Option<f64>>,
}

/// Has bench/js/main.js time each solver.
fn node(
    settings: &Settings,
    map: &BenchMap,
    queries: &[(Cell, Cell)],
    moves: Moves,
    solvers: &[&str],
) -> Vec<Run> {
    let mut child = Command::new("node")
        .arg(Path::new(FOLDER).join("main.js"))
        .args([moves.name(), &settings.rounds.to_string()])
        .args(solvers)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("Node");
    let queries: Vec<_> =
        queries.iter().map(|&(from, to)| [from, to].map(<[usize; 2]>::from)).collect();
    let job = format!("{queries:?}\n{}", map.grid);
    child.stdin.take().expect("a pipe").write_all(job.as_bytes()).expect("Node to read the map");
    let output = child.wait_with_output().expect("Node to end");
    assert!(output.status.success(), "measuring {} failed", map.name);
    let run = |line: &str| {
        let numbers: Vec<f64> = line.split(' ').map(|it| it.parse().expect("a number")).collect();
        let costs = numbers[2..].iter().map(|&cost| cost.is_finite().then_some(cost)).collect();
        Run { build: numbers[0], query: numbers[1], costs }
    };
    String::from_utf8_lossy(&output.stdout).lines().map(run).collect()
}
