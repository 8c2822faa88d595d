//! `leewave path`

mod answer;
pub mod files;
mod solver;

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use leewave::{Cell, Field, Searcher};
use leewave_draw::Scene;

use super::index;
use crate::exit::Exit;
use crate::flags::options::ASKING;
use crate::flags::values::amount;
use crate::flags::{End, Framing, Loaded, MAP_HELP, Needs, PathFlags, Reading};
use crate::output::files::{Kind, OutFile};
use crate::output::geojson::Lines;
use crate::output::{Output, raster};
use crate::problem::{Problem, path_of};
use crate::watch::{self, Watch};
use answer::{Answer, Tried};
use solver::Solver;

const EXAMPLES: &str = "\
Examples:
  From S to E in a text map, then the same as a film that you can edit:
    leewave path dungeon.txt
    leewave path dungeon.txt --watch
  A maze picture, from one opening to the other:
    leewave path maze.png --out solved.png --out wave.gif
  A spreadsheet in which 1 is a wall, for a script:
    leewave path grid.csv --wall 1 --from 0,0 --to 9,9 --json
  Terrain whose digits are costs, with diagonals:
    leewave path terrain.txt --costs --moves 8 --fewest-turns
  The shortest line at any angle:
    leewave path dungeon.txt --moves any
  Straight ways over terrain, as an approximation:
    leewave path terrain.txt --costs --moves continuous
  A round trip past every o, in the cheapest order:
    leewave path dungeon.txt --via o --to S --best-order
  A monster of 2 by 2 cells that wants to stand next to its prey:
    leewave path dungeon.txt --unit 2 --within 1 --closest
  A robot 0.6 m wide, with its ends in metres:
    leewave path office.yaml --world --from 1,1 --to 8,5 --radius 0.3
  Hexagons; two floors with stairs; a walk that spares the legs:
    leewave path hexes.txt --costs --hex odd-r
    leewave path tower.txt --stack --moves 4 --edges stairs.csv
    leewave path hills.tif --heights hills.tif --from 8,3 --to 8,60 --slope-cost tobler
  To the nearest of many points, as a line for a GIS:
    leewave path cover.tif --costs --world --from 500900,5201200 --to clinics.csv --out way.geojson

A file of ends is a .geojson of points, or a .csv with the columns x,y or lon,lat or row,col.
Exit code: 0 found, 1 no path or a partial one, 2 bad input.";

const KINDS: &[Kind] =
    &[Kind::Png, Kind::Svg, Kind::Gif, Kind::Csv, Kind::Tif, Kind::Asc, Kind::GeoJson];

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Flags {
    #[arg(help = MAP_HELP)]
    map: PathBuf,

    /// A start: a cell (0,0 is top left), mark, corner or file (repeatable) [default: S]
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true)]
    from: Vec<End>,

    /// A goal; of several, the cheapest wins (repeatable) [default: E]
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true)]
    to: Vec<End>,

    /// Visit this stop on the way: a cell, mark or file (repeatable)
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true, conflicts_with = "all")]
    via: Vec<End>,

    /// Write a picture (.png .svg .gif) or the path (.csv .geojson .tif .asc) (repeatable)
    #[arg(short, long, value_name = "FILE", value_parser = OutFile::parser(KINDS))]
    out: Vec<OutFile>,

    /// Play the wave full-screen; edit ends and walls by key or mouse
    #[arg(long, conflicts_with = "json")]
    watch: bool,

    /// Start --watch stopped, so that . steps through it
    #[arg(long, requires = "watch", help_heading = "Pictures")]
    paused: bool,

    /// Print one JSON object: status, reason, cost, unit, steps, turns, path, waypoints
    #[arg(long)]
    json: bool,

    /// Print the summary without the picture
    #[arg(short, long)]
    quiet: bool,

    /// Answer from a file that `leewave index` wrote
    #[arg(long, value_name = "FILE")]
    index: Option<PathBuf>,

    #[command(flatten)]
    options: PathFlags,

    /// Also give every cell that lies on some cheapest path
    #[arg(long, help_heading = ASKING)]
    all: bool,

    /// Widen --all to a corridor: paths that cost up to X more count too
    #[arg(long, value_name = "X", value_parser = amount, help_heading = ASKING)]
    #[arg(requires = "all", conflicts_with_all = ["turn_cost", "escape", "max_cost", "smooth"])]
    slack: Option<f64>,

    #[command(flatten)]
    reading: Reading,

    #[command(flatten)]
    framing: Framing,
}

impl Flags {
    /// A goal named S is otherwise no longer the start, but with stops it asks for a round trip.
    fn starts(&self) -> &[End] {
        let is_round_trip = matches!(End::marks(&self.to)[..], ["S" | "s"]) && self.to.len() == 1;
        if is_round_trip && self.from.is_empty() && !self.via.is_empty() {
            &self.to
        } else {
            &self.from
        }
    }
}

pub fn run(flags: &Flags, output: &mut Output) -> Result<()> {
    watch::check(flags.watch)?;
    let Loaded { map, units, from, to, via, names } = flags.reading.load_for(
        Needs::BothEnds,
        flags.options.lengths(),
        &flags.map,
        [flags.starts(), &flags.to, &flags.via],
        output,
    )?;
    let mut problem = Problem::new(&map.grid, map.ends(&from, &to)?);
    let options = flags.options.options(None, units, output)?.via(&via);
    let tried = Tried { escape: options.query.escape, within: options.query.within > 0.0 };
    let avoid = options.query.avoid.clone();
    let mut solver = Solver {
        options,
        slack: flags.all.then_some(flags.slack.unwrap_or(0.0)),
        index: index::load(flags.index.as_deref(), &map.grid, output)?,
        searcher: Searcher::new(),
    };
    // One path at any angle needs few of the corners that preparing would scan.
    if solver.index.is_none() && !solver.is_any_angle() {
        output.stats.prepare.time(|| map.grid.prepare(&solver.options))?;
    }
    let mut answer = output.stats.search.time(|| solver.answer(&problem))?;
    output.stats.method = Some(answer.method);

    if flags.watch {
        let mut watch = Watch::open(output.screen, flags.paused)?.editing(Some(&flags.map), &via);
        loop {
            let wave = solver.wave(&problem, &answer.outcome)?;
            let scene = units.label(scene(&problem, &answer, wave.as_ref(), &avoid).via(&via));
            let verdict = answer.verdict(tried, &map.grid, &names, units);
            let Some(edit) = watch.play(scene, &verdict, Some(&problem))? else {
                break;
            };
            problem.apply(edit)?;
            answer = solver.answer(&problem)?;
        }
        watch.close(output);
    }
    output.exit = Exit::answered_if(answer.outcome.reason().is_none());
    for file in &flags.out {
        if matches!(file.kind, Kind::Tif | Kind::Asc) {
            let classes = answer.classes(&map.grid);
            raster::save(output, &file.name, (&map, &solver.options), classes)?;
            continue;
        } else if file.kind == Kind::GeoJson {
            let lines = Lines::new(&map.grid, Some(&map), units.measure, output)?;
            files::save_line(file, lines, &answer.outcome, &names, output)?;
            continue;
        }
        let wave =
            if file.kind == Kind::Gif { solver.wave(&problem, &answer.outcome)? } else { None };
        let scene = units.label(scene(&problem, &answer, wave.as_ref(), &avoid).via(&via));
        let scene = flags.framing.apply(scene);
        let map = Some(&map).filter(|_| !problem.walls_changed());
        files::save(file, scene, path_of(&answer.outcome), map, units, output)?;
    }
    let has_gap = solver.needs_corners(&problem, &answer.outcome);
    // Frees the scratch memory before the drawing takes its own.
    drop(solver.searcher);
    drop(solver.index);

    if flags.json {
        output.json(|json| answer.write_json(json, &map.grid, &names, units))?;
    } else {
        output.headline(answer.verdict(tried, &map.grid, &names, units))?;
        if !flags.quiet {
            output
                .picture(&flags.framing.apply(scene(&problem, &answer, None, &avoid).via(&via)))?;
            output.notes(answer.advice(tried, map.format).filter(|_| !has_gap));
        }
    }
    if has_gap {
        output.note(
            "the only way is a diagonal gap between two walls, which a move may not squeeze through\n\
             try: --corners always",
        );
    }
    Ok(())
}

fn scene<'a>(
    problem: &'a Problem,
    answer: &'a Answer,
    wave: Option<&'a Field>,
    avoid: &'a [Cell],
) -> Scene<'a> {
    let ground =
        wave.map_or_else(|| Scene::new(&problem.grid), |wave| Scene::field(&problem.grid, wave));
    let all = answer.all.as_deref().unwrap_or_default();
    let ground = if answer.has_slack { ground.corridor(all) } else { ground.shade(all) };
    path_of(&answer.outcome)
        .into_iter()
        .fold(ground, Scene::path)
        .ends(&problem.starts, &problem.goals)
        .avoiding(avoid)
}
