//! `leewave agents`

mod files;
mod report;

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use clap::{Arg, Args};
use leewave::Cell;
use leewave_agents::{Error, Outcome, Plan, Planner, Progress};
use leewave_draw::Scene;
use leewave_formats::Query;

use crate::budget::{Budget, CtrlC, Limits};
use crate::exit::Exit;
use crate::flags::values::{amount, natural, whole};
use crate::flags::{self, Lengths, Loaded, MovementFlags, Reading, Sizing};
use crate::measure::least_side;
use crate::output::Output;
use crate::output::files::{Kind, OutFile};
use crate::units::Units;
use crate::watch::{self, Watch};

const EXAMPLES: &str = "\
Examples:
  leewave agents robots.csv --map depot.txt --watch
  leewave agents warehouse.scen --count 1000 --time 5 --out plan.csv --out plan.gif
  leewave agents robots.csv --map depot.txt --effort 5000 --seed 7 --json
  leewave agents late.csv --map depot.txt --moving plan.csv --radius 1.5

In each step every agent makes one move or waits. No two share a cell, swap cells or cross.
With --radius, their centres also stay more than twice that apart.
A plan need not be the cheapest, so it comes with a lower bound. Ctrl-C takes the best so far.
Exit code: 0 solved, 1 impossible or out of time, 2 bad input.";

const KINDS: &[Kind] = &[Kind::Gif, Kind::Png, Kind::Svg, Kind::Csv, Kind::Txt];

/// Keeps the options that price a move or make a walker square out of the help. The planner refuses them.
fn hide_if_refused(arg: Arg) -> Arg {
    let prices =
        ["diagonal_cost", "inflate", "inflate_cost", "climb_cost", "drop_cost", "slope_cost"];
    let name = arg.get_id().as_str();
    if name == "unit" || prices.contains(&name) { arg.hide(true) } else { arg }
}

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args = hide_if_refused)]
pub struct Flags {
    /// A MovingAI .scen, or a CSV of from_row,from_col,to_row,to_col; - reads stdin
    queries: PathBuf,

    /// The map, in any format [default: the one that a .scen names]
    #[arg(long, value_name = "MAP")]
    map: Option<PathBuf>,

    /// Take the first N rows as the agents [default: all]
    #[arg(long, value_name = "N", value_parser = natural::<usize>)]
    count: Option<usize>,

    /// Keep clear of others on fixed paths: a CSV of agent,time,row,col, as --out writes (repeatable)
    #[arg(long, value_name = "FILE")]
    moving: Vec<PathBuf>,

    #[command(flatten)]
    limits: Limits,

    /// Another seed gives another plan
    #[arg(long, value_name = "S", value_parser = whole::<u64>, default_value = "0")]
    seed: u64,

    /// Write the plan as .gif, .png, .svg, .csv or mapf-visualizer's .txt (repeatable)
    #[arg(short, long, value_name = "FILE", value_parser = OutFile::parser(KINDS))]
    out: Vec<OutFile>,

    /// Play the plan on the whole terminal
    #[arg(long, conflicts_with = "json")]
    watch: bool,

    /// Start --watch stopped, so that . steps through it
    #[arg(long, requires = "watch")]
    paused: bool,

    /// Print one JSON object: status, sum_of_costs, makespan, lower_bound, optimal, paths
    #[arg(long)]
    json: bool,

    /// Refuse a question that needs more than MB megabytes [default: 4000]
    #[arg(long, value_name = "MB", value_parser = amount)]
    max_memory: Option<f64>,

    #[command(flatten)]
    options: MovementFlags,

    #[command(flatten)]
    reading: Reading,

    #[command(flatten)]
    sizing: Sizing,
}

pub fn run(flags: &Flags, output: &mut Output) -> Result<()> {
    watch::check(flags.watch)?;
    let (mut queries, _) =
        flags::queries::open(&flags.queries, flags.map.as_deref(), &flags.reading, output)?;
    let file = flags.map.clone().map_or_else(|| queries.find_map(), Ok)?;
    let Loaded { mut map, units, .. } = flags.reading.load(&file, Lengths::Steps, output)?;
    ensure!(
        !units.has_layers() || flags.out.iter().all(|file| file.kind != Kind::Txt),
        "mapf-visualizer's .txt has no layers; write a .csv instead"
    );
    queries.fit(&map.grid)?;
    let rows: Vec<Query> =
        queries.take(flags.count.unwrap_or(usize::MAX)).collect::<Result<_, _>>()?;
    ensure!(!rows.is_empty(), "the file lists no agent; give a row for each");
    if let Some(count) = flags.count {
        ensure!(rows.len() == count, "--count is {count}, but the file lists only {}", rows.len());
    }

    let (starts, goals): (Vec<Cell>, Vec<Cell>) = rows.iter().map(|row| (row.from, row.to)).unzip();
    if starts.iter().chain(&goals).any(|&end| map.is_outside(end)) {
        map.open_outside()?;
    }
    let mut options = flags.options.options(None, units, output)?;
    let radius = radius_in_cells(options.movement.radius, units)?;
    options.movement.radius = radius;
    let mut moving = Vec::new();
    for file in &flags.moving {
        output.inputs.push(file.clone());
        let read = || flags.reading.for_tables().read_paths(file, &map.grid);
        moving.extend(output.stats.load.time(read)?);
    }
    let planner = Planner::new().options(options).moving(moving.clone()).seed(flags.seed);
    let bytes = flags.max_memory.map(|megabytes| (megabytes * 1e6) as u64);
    let planner = bytes.into_iter().fold(planner, Planner::max_memory);
    let ctrl_c = CtrlC::catch()?;
    let mut budget = Budget::new("Planning:", &ctrl_c);
    let go_on = move |progress| allows(&flags.limits, &mut budget, progress);
    let outcome =
        output.stats.search.time(|| planner.plan_while(&map.grid, &starts, &goals, go_on));
    let was_interrupted = ctrl_c.finish();
    let outcome = outcome.map_err(|error| explain(error, &rows))?;
    output.stats.method = Some("agents");

    let verdict = report::verdict(&outcome, &rows, !moving.is_empty(), units, was_interrupted);
    let plan = if let Outcome::Solved(plan) = &outcome { Some(plan) } else { None };
    output.exit = Exit::answered_if(plan.is_some());
    let scene = plan.map(|plan| {
        Scene::new(&map.grid).agents(plan.paths()).moving(&moving).bodies(radius).at(0)
    });
    if let Some((plan, scene)) = plan.zip(scene) {
        save(plan, &flags.sizing.apply(scene), &flags.out, units, output)?;
        if flags.watch {
            ctrl_c.hand_over();
            Watch::open(output.screen, flags.paused)?.play(scene, &verdict, None)?;
        }
    } else if !flags.out.is_empty() {
        output.note("there is no plan, so no file was written");
    }
    if flags.json {
        report::write_json(&outcome, units, output)?;
    } else {
        scene.iter().filter(|_| !flags.watch).try_for_each(|scene| output.picture(scene))?;
        output.headline(verdict)?;
    }
    Ok(())
}

/// The grid counts steps, but --world gives the radius on the ground.
fn radius_in_cells(radius: f64, units: Units) -> Result<f64> {
    let Some(world) = units.world().filter(|_| radius > 0.0) else { return Ok(radius) };
    let spacing = world.spacing()?;
    let side = least_side(&spacing);
    // 0.15 / 0.05 is just under 3, but bodies that are 6 cells apart do touch.
    let cells = radius / side * (1.0 + 1e-12);
    ensure!(
        cells < 0.5 || spacing.dy.iter().chain(&spacing.dx).all(|it| it / side < 1.0 + 1e-9),
        "for agents, a --radius of half a cell or more needs cells that are square on the ground; \
         leave out --world and give it in cells"
    );
    Ok(cells)
}

fn allows(limits: &Limits, budget: &mut Budget, progress: Progress) -> bool {
    let seconds = budget.seconds(|| match progress.sum_of_costs {
        None => "no plan yet".to_owned(),
        Some(cost) => {
            format!("sum of costs {cost}, lower bound {}; Ctrl-C takes it", progress.lower_bound)
        }
    });
    seconds.is_some_and(|seconds| match (progress.sum_of_costs, limits.effort) {
        (None, _) => seconds < limits.timeout,
        (Some(_), None) => seconds < limits.time,
        (Some(_), Some(effort)) => progress.effort < effort,
    })
}

fn save(
    plan: &Plan,
    scene: &Scene,
    files: &[OutFile],
    units: Units,
    output: &mut Output,
) -> Result<()> {
    files.iter().try_for_each(|file| match file.kind {
        Kind::Csv => output.save(&file.name, |out| files::write_csv(plan, units, out)),
        Kind::Txt => output.save(&file.name, |out| files::write_steps(plan, out)),
        _ => output.draw(file, scene),
    })
}

/// An error in the command's terms: lines of the file, and flags.
fn explain(error: Error, rows: &[Query]) -> anyhow::Error {
    match error {
        Error::Engine(error) => error.into(),
        Error::Shared { first, second, .. } | Error::TooNear { first, second, .. } => {
            anyhow!("lines {} and {}: {error}", rows[first].line, rows[second].line)
        }
        Error::Blocked { agent, .. } | Error::TooFar { agent, .. } => {
            anyhow!("line {}: {error}", rows[agent].line)
        }
        _ => anyhow!(error.message().worded(leewave_formats::as_flag)),
    }
}
