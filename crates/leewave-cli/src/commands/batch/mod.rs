//! `leewave batch`

mod report;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Args;
use leewave::{Batch, Moves, Options};
use leewave_formats::{Queries, Query};

use super::index;
use crate::Exit;
use crate::flags::values::whole;
use crate::flags::{Limit, Loaded, Reading, Route, Source, Walker};
use crate::output::{Output, Progress};
use report::Report;

const EXAMPLES: &str = "\
Examples:
  leewave batch trips.csv --map level.txt --moves 8 > answers.csv
  leewave batch arena.map.scen --check
  echo 0,0,9,9 | leewave batch - --map level.txt

The answers come in input order, as CSV with these columns:
  from_row,from_col,to_row,to_col,cost,steps,turns
The last three are empty where there is no path.
Exit code: 0 answered, 1 a failed --check, 2 bad input.";

/// The queries held at once. An index is built only between blocks, so which of several equal
/// paths a query gets does not depend on the clock.
const BLOCK: usize = 1 << 15;
/// A block is answered in slices of about this long, so that results and progress keep coming.
const SLICE_TIME: Duration = Duration::from_millis(100);
const FIRST_SLICE: usize = 64;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Flags {
    /// A MovingAI .scen, or a CSV of from_row,from_col,to_row,to_col; - reads stdin
    queries: PathBuf,

    /// The map, in any format [default: the one that a .scen names]
    #[arg(long, value_name = "MAP")]
    map: Option<PathBuf>,

    /// Compare each cost with the length in the .scen, and report those that differ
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

    /// Print one JSON object instead of CSV: results, queries, mismatches
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    walker: Walker,

    #[command(flatten)]
    limit: Limit,

    #[command(flatten)]
    route: Route,

    #[command(flatten)]
    reading: Reading,
}

pub fn run(flags: &Flags, output: &mut Output) -> Result<Exit> {
    ensure!(
        flags.queries != Path::new("-") || flags.map.as_deref() != Some(Path::new("-")),
        "the queries and the map cannot both come from stdin; name a file for one of them"
    );
    let mut queries = match Source::new(&flags.queries, "queries", output) {
        Source::Stdin => Queries::read(io::stdin(), Source::STDIN)?,
        Source::File(file) => Queries::open(file)?,
    };
    output.notes(queries.notes());
    ensure!(
        !flags.check || queries.is_scenario(),
        "--check needs a .scen file, which states the lengths; these queries are CSV"
    );
    let file = flags.map.clone().map_or_else(|| queries.find_map(), Ok)?;
    let Loaded { map, units, .. } = flags.reading.load(&file, (&[], &[]), output)?;
    queries.fit(&map.grid)?;

    let usual = if queries.is_scenario() { Moves::Eight } else { Moves::Four };
    let options = flags.limit.apply(flags.walker.options(usual, units, output), units);
    let options = flags.route.apply(options, units)?;
    if flags.check && options.clone().fewest_turns(false) != Options::new().moves(Moves::Eight) {
        output.note("a .scen's lengths are for --moves 8 and no other moving flag");
    }
    let index = index::load(flags.index.as_deref(), &map.grid, output)?;
    let batch = Batch::new(&map.grid, &options)?.threads(flags.threads.unwrap_or(0));
    let mut stream = Stream {
        batch: index.iter().try_fold(batch, Batch::index)?,
        plans: !flags.no_index && index.is_none(),
        report: Report::begin(flags.json, flags.check, output)?,
        progress: Progress::new("Answering"),
        slice: FIRST_SLICE,
    };
    stream.answer_all(&mut queries, output)?;
    let Stream { batch, report, progress, .. } = stream;
    drop(progress);
    output.stats.method = Some(batch.method());
    Ok(report.end(output)?)
}

struct Stream<'a> {
    batch: Batch<'a>,
    plans: bool,
    report: Report,
    progress: Progress,
    slice: usize,
}

impl Stream<'_> {
    /// The queries before a bad line are answered before its error is returned.
    fn answer_all(&mut self, queries: &mut Queries, output: &mut Output) -> Result<()> {
        let mut block = Vec::new();
        loop {
            block.clear();
            let read = output.stats.load.time(|| {
                queries.take(BLOCK).try_for_each(|query| query.map(|query| block.push(query)))
            });
            let (so_far, is_last) = (self.report.answered + block.len(), block.len() < BLOCK);
            let estimate = |share: f64| (so_far as f64 / share) as usize;
            let share = queries.progress().filter(|&share| share > 0.0);
            let total = if is_last { Some(so_far) } else { share.map(estimate) };
            if self.plans {
                let mut building = Progress::new("Indexing");
                let pairs: Vec<_> = block.iter().map(|query| (query.from, query.to)).collect();
                let plan = || {
                    self.batch.plan(&pairs, total.unwrap_or(so_far), |done| building.share(done))
                };
                self.progress.aside(|| output.stats.prepare.time(plan))?;
            }
            self.answer(&block, total, output)?;
            if is_last {
                return Ok(read?);
            }
        }
    }

    fn answer(
        &mut self,
        mut block: &[Query],
        total: Option<usize>,
        output: &mut Output,
    ) -> Result<()> {
        while let Some(slice) =
            block.split_off(..self.slice.min(block.len())).filter(|slice| !slice.is_empty())
        {
            let pairs: Vec<_> = slice.iter().map(|query| (query.from, query.to)).collect();
            let start = Instant::now();
            let answers = output.stats.search.time(|| self.batch.summaries(&pairs))?;
            if start.elapsed() < SLICE_TIME {
                self.slice = (2 * self.slice).min(BLOCK);
            }
            self.progress.aside(|| {
                (slice.iter().zip(answers))
                    .try_for_each(|(query, answer)| self.report.add(query, answer, output))?;
                output.stdout.flush()
            })?;
            let done = self.report.answered;
            self.progress.message(format!("{done} queries"));
            if let Some(total) = total {
                let _ = self.progress.share(done as f64 / total as f64);
            }
        }
        Ok(())
    }
}
