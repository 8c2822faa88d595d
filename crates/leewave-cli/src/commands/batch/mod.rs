//! `leewave batch`

mod feed;
mod lines;
mod report;
mod stream;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use leewave::{Batch, Moves, Options};

use super::index;
use crate::flags::values::whole;
use crate::flags::{BatchFlags, Loaded, Reading, Source, queries};
use crate::output::Output;
use crate::output::files::{Kind, OutFile};
use crate::output::geojson::Lines;
use feed::Feed;
use lines::Tracer;
use report::Report;
use stream::{Picker, Stream};

const EXAMPLES: &str = "\
Examples:
  leewave batch trips.csv --map level.txt --moves 8 > answers.csv
  leewave batch arena.map.scen --check
  echo 0,0,9,9 | leewave batch - --map level.txt

The answers come in input order, as CSV with these columns:
  from_row,from_col,to_row,to_col,cost,steps,turns
The last three are empty where there is no path. A .scen is for --moves 8,
and a .3dscen for 26. From a pipe, each line is answered as soon as it comes.
Exit code: 0 answered, 1 a failed --check, 2 bad input.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Flags {
    /// A MovingAI .scen or .3dscen, or a CSV of from_row,from_col,to_row,to_col; - reads stdin
    queries: PathBuf,

    /// The map, in any format [default: the one that a .scen names]
    #[arg(long, value_name = "MAP")]
    map: Option<PathBuf>,

    /// Compare each cost with the length in the file, and report those that differ
    #[arg(long)]
    check: bool,

    /// How many threads search [default: one a core]
    #[arg(long, value_name = "N", value_parser = whole::<usize>)]
    threads: Option<usize>,

    /// Answer from a file that `leewave index` wrote
    #[arg(long, value_name = "FILE")]
    index: Option<PathBuf>,

    /// Build no index, even where the number of queries would repay it
    #[arg(long, conflicts_with = "index")]
    no_index: bool,

    /// Also write every path as a line (.geojson); the answers then come at the end
    #[arg(short, long, value_name = "FILE", value_parser = OutFile::parser(&[Kind::GeoJson]))]
    out: Option<OutFile>,

    /// Print one JSON object instead of CSV: results, queries, mismatches, unit
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    options: BatchFlags,

    #[command(flatten)]
    reading: Reading,
}

pub fn run(flags: &Flags, output: &mut Output) -> Result<()> {
    let (mut queries, source) =
        queries::open(&flags.queries, flags.map.as_deref(), &flags.reading, output)?;
    ensure!(
        !flags.check || queries.states_lengths(),
        "--check needs a .scen file, or a CSV with a length column; these queries state no lengths"
    );
    let file = flags.map.clone().map_or_else(|| queries.find_map(), Ok)?;
    let Loaded { map, units, .. } = flags.reading.load(&file, flags.options.lengths(), output)?;
    queries.fit(&map.grid)?;

    let usual = match queries.scenario() {
        Some(scenario) if scenario.has_layers() => Some(Moves::TwentySix),
        _ => queries.is_scenario().then_some(Moves::Eight),
    };
    let options = flags.options.options(usual, units, output)?;
    if let Some(moves) = usual.filter(|_| flags.check)
        && options.clone().fewest_turns(false) != Options::new().moves(moves)
    {
        output.note(format_args!(
            "this file's lengths are for --moves {moves} and no other moving flag"
        ));
    }
    let index = index::load(flags.index.as_deref(), &map.grid, output)?;
    let threads = flags.threads.unwrap_or(0);
    let batch = Batch::new(&map.grid, &options)?.threads(threads);
    let batch = index.iter().try_fold(batch, Batch::index)?;
    if index.is_none() {
        output.stats.prepare.time(|| map.grid.prepare(&options))?;
    }
    let water = map.water.as_ref().filter(|_| queries.is_scenario());
    let open = map.with_outside()?;
    let other = water.or(open.as_ref());
    let is_for_other: Picker = &|from, to| match water {
        Some(water) => water.is_free(from) && water.is_free(to),
        None => map.is_outside(from) || map.is_outside(to),
    };
    let report = Report::new(flags.json, flags.check, units, &options);
    if let Some(file) = &flags.out {
        let lines = Lines::new(&map.grid, Some(&map), units.measure, output)?;
        let mut all = Vec::new();
        for query in queries {
            leewave::memory::push(&mut all, query?)?;
        }
        let (other, index) = (other.map(|grid| (grid, is_for_other)), index.as_ref());
        let tracer = Tracer { grid: &map.grid, other, index, options: &options, threads, units };
        return tracer.answer_all(&all, (&file.name, lines), report, output);
    }
    let other = other.map(|grid| Batch::new(grid, &options)).transpose()?;
    let feed = if is_stored(source) { Feed::File(queries.into()) } else { Feed::pipe(queries)? };
    Stream::new(batch, !flags.no_index, report)
        .with_other(other, is_for_other)
        .answer_all(feed, output)
}

/// Whether the source is a plain file, whose lines need no waiting for.
fn is_stored(source: Source) -> bool {
    match source {
        Source::Stdin => Path::new("/dev/stdin").is_file(),
        Source::File(file) => file.is_file(),
    }
}
