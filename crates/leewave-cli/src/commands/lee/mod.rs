//! `leewave lee`

mod questions;
mod random;
mod report;
mod worksheet;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::TypedValueParser;
use leewave::generate::Neighbours;
use leewave::{Corners, Grid, Lee, Moves, Options};
use leewave_draw::Scene;
use leewave_formats::{Format, Map};

use super::path;
use crate::exit::Exit;
use crate::flags::values::{Size, moves_but, named};
use crate::flags::{End, Framing, Lengths, Loaded, Names, Needs, Reading};
use crate::measure::Measure;
use crate::output::Output;
use crate::output::files::{Kind, OutFile};
use crate::output::geojson::Lines;
use crate::problem::{Problem, far_corners};
use crate::units::Units;
use crate::watch::{self, Watch};
use random::Random;
use report::verdict;

const EXAMPLES: &str = "\
Examples:
  Ask for the rows, the columns and the walls:
    leewave lee
  The lesson as text, ring by ring:
    leewave lee --size 4x6 --walls 5 --solvable --explain
  Step through the wave in class, and draw walls with the mouse:
    leewave lee --size 10x15 --walls 40 --solvable --watch --paused
  A blank handout, and its answer:
    leewave lee --size 8x12 --walls 25 --seed 7 --worksheet --out sheet.svg
    leewave lee --size 8x12 --walls 25 --seed 7 --out answer.svg
  Your own map, as a film:
    leewave lee dungeon.txt --out wave.gif

The start is labelled 1, and each ring of its neighbours one more, until the
finish is reached. The path follows the labels back down from there.
Exit code: 0 found, 1 no path, 2 bad input.";

/// These moves have no rings of whole steps.
const WITHOUT_RINGS: &[Moves] = &[Moves::Eighteen, Moves::TwentySix, Moves::Any, Moves::Continuous];

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Flags {
    /// A map to use instead of a random field; - reads stdin
    #[arg(conflicts_with_all = ["size", "walls", "seed", "solvable"])]
    map: Option<PathBuf>,

    #[command(flatten)]
    random: Random,

    /// The start [default: the map's S, or the bottom-left cell]
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true)]
    from: Vec<End>,

    /// The finish [default: the map's E, or the top-right cell]
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true)]
    to: Vec<End>,

    /// 4 straight, 8 with diagonals or knight, each one step; on hexagons and layers 6 (default: 4)
    #[arg(long, value_name = "KIND", hide_possible_values = true)]
    #[arg(value_parser = moves_but(WITHOUT_RINGS).try_map(|name| name.parse::<Moves>()))]
    moves: Option<Moves>,

    /// May a diagonal cut a wall's corner? never (default), one (one side cell is free) or always
    #[arg(long, value_name = "RULE", value_parser = named::<Corners>(Corners::NAMES))]
    #[arg(requires = "moves", hide_possible_values = true, help_heading = "Moving")]
    corners: Option<Corners>,

    /// Print the lesson: the array before the wave and after each ring, and the backtrace
    #[arg(long, conflicts_with_all = ["json", "quiet"])]
    explain: bool,

    /// Print and draw the field without its answer, with instructions and its seed
    #[arg(long, conflicts_with_all = ["json", "explain", "watch"])]
    worksheet: bool,

    /// Write a film (.gif), a picture (.png .svg) or the path (.csv .geojson) (repeatable)
    #[arg(short, long, value_name = "FILE", value_parser = OutFile::parser(path::files::KINDS))]
    out: Vec<OutFile>,

    /// Play the wave full-screen; edit ends and walls by key or mouse
    #[arg(long, conflicts_with = "json")]
    watch: bool,

    /// Start --watch stopped, so that . steps through it
    #[arg(long, requires = "watch")]
    paused: bool,

    /// Print one JSON object: rows, cols, seed, walls, labels, status, steps, path
    #[arg(long)]
    json: bool,

    /// Print the summary without the table and the path's cells
    #[arg(short, long)]
    quiet: bool,

    #[command(flatten)]
    reading: Reading,

    #[command(flatten)]
    framing: Framing,
}

impl Flags {
    /// The cells between which the wave can always pass.
    fn neighbours(&self) -> Neighbours {
        Neighbours::of(self.reading.shape.hex, self.moves, self.corners.unwrap_or_default())
    }

    fn options(&self) -> Options {
        let options = Options::new().corners(self.corners.unwrap_or_default());
        self.moves.into_iter().fold(options, Options::moves)
    }

    fn solve(&self, Problem { grid, starts, goals }: &Problem) -> Result<Lee, leewave::Error> {
        Lee::new(grid, starts, goals, &self.options())
    }
}

pub fn run(flags: &Flags, output: &mut Output) -> Result<()> {
    watch::check(flags.watch)?;
    let Some(file) = &flags.map else {
        ensure!(
            !flags.reading.needs_a_map(),
            "flags such as --wall and --costs say how to read a MAP, but none is named; \
             a random field takes --walls N"
        );
        ensure!(
            !flags.random.solvable
                || flags.reading.shape.wrap.is_none() && flags.moves != Some(Moves::Knight),
            "--solvable does not combine with --wrap or --moves knight; leave one out"
        );
        let (places, limit) = ((&*flags.from, &*flags.to), flags.reading.limit);
        let (grid, ends, seed) = flags.random.field(places, flags.neighbours(), limit, output)?;
        let grid = flags.reading.shape.wrap.into_iter().try_fold(grid, Grid::with_wrap)?;
        return show(Problem::new(&grid, ends), Origin::Seed(seed), flags, output);
    };
    if let Ok(size) = file.to_string_lossy().parse::<Size>() {
        ensure!(file.exists(), "there is no file {size}; for a random field give --size {size}");
    }
    output.barred.extend(["costs", "cost_property"]);
    let Loaded { map, units, mut from, mut to, names, .. } = flags.reading.load_for(
        Needs::BothEnds,
        Lengths::Steps,
        file,
        [&flags.from, &flags.to, &[]],
        output,
    )?;
    // A picture's ends are its openings, never its corners.
    if map.format != Format::Image {
        let (first, last) = far_corners(map.grid.rows(), map.grid.cols());
        from.extend((from.is_empty() && map.starts.is_empty()).then_some(first));
        to.extend((to.is_empty() && map.goals.is_empty()).then_some(last));
    }
    show(
        Problem::new(&map.grid, map.ends(&from, &to)?),
        Origin::File(&map, &names, &units),
        flags,
        output,
    )
}

#[derive(Clone, Copy)]
enum Origin<'a> {
    Seed(u64),
    File(&'a Map, &'a [Names; 2], &'a Units),
}

fn show(mut problem: Problem, origin: Origin, flags: &Flags, output: &mut Output) -> Result<()> {
    let mut lee = output.stats.search.time(|| flags.solve(&problem))?;
    output.stats.method = Some("lee");
    let (mut seed, map, names, units) = match origin {
        Origin::Seed(seed) => {
            (Some(seed), None, &Default::default(), Units::in_cells(&problem.grid))
        }
        Origin::File(map, names, &units) => (None, Some(map), names, units),
    };
    if flags.worksheet {
        return worksheet::write(&problem, seed, flags, output);
    }
    if flags.watch {
        let mut watch =
            Watch::open(output.screen, flags.paused)?.editing(flags.map.as_deref(), &[]);
        while let Some(edit) =
            watch.play(scene(&problem, &lee), &verdict(&problem, &lee), Some(&problem))?
        {
            problem.apply(edit)?;
            (lee, seed) = (flags.solve(&problem)?, None);
        }
        watch.close(output);
    }
    output.exit = Exit::answered_if(lee.path().is_some());
    let framed = || flags.framing.apply(scene(&problem, &lee));
    let lesson =
        flags.explain.then(|| scene(&problem, &lee).explanation(&output.screen.for_table()));
    let lesson = lesson.transpose()?;
    for file in &flags.out {
        if file.kind == Kind::GeoJson {
            let lines = Lines::new(&problem.grid, map, Measure::CELLS, output)?;
            path::files::save_line(file, lines, lee.outcome(), names, output)?;
            continue;
        }
        let map = map.filter(|_| !problem.walls_changed());
        path::files::save(file, framed(), lee.path(), map, units, output)?;
    }
    if flags.json {
        report::write_json(&problem, &lee, seed, output)?;
    } else {
        report::write_heading(&problem, seed, output)?;
        lesson.iter().try_for_each(|lesson| writeln!(output.stdout, "\n{lesson}"))?;
        if !flags.quiet {
            let key = "S start, E finish, * path; empty cells were not reached\n";
            report::write_table(&framed(), key, output)?;
        }
        output.headline(verdict(&problem, &lee))?;
        lee.path()
            .filter(|_| !flags.quiet)
            .map_or(Ok(()), |path| report::write_cells(&problem, path, output))?;
    }
    Ok(())
}

fn scene<'a>(problem: &'a Problem, lee: &'a Lee) -> Scene<'a> {
    Scene::lee(&problem.grid, lee).ends(&problem.starts, &problem.goals)
}
