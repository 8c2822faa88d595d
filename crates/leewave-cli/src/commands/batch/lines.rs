//! `--out`: answers that keep their paths, which a [`leewave::Batch`] does not.

use std::io;
use std::thread;

use anyhow::Result;
use leewave::{Grid, Index, Options, Outcome, Searcher};
use leewave_formats::Query;
use serde_json::json;

use super::report::{Answer, Report};
use super::stream::Picker;
use crate::output::geojson::Lines;
use crate::output::{Output, Progress};
use crate::units::Units;

/// Each thread finds this many paths before they are written.
const SHARE: usize = 64;

pub struct Tracer<'a> {
    pub grid: &'a Grid,
    /// Another grid of the map, and which queries are meant for it.
    pub other: Option<(&'a Grid, Picker<'a>)>,
    pub index: Option<&'a Index>,
    pub options: &'a Options,
    /// 0 is one a core.
    pub threads: usize,
    pub units: Units,
}

impl Tracer<'_> {
    /// Writes a feature for each query, and then reports the answers.
    pub fn answer_all(
        &self,
        queries: &[Query],
        (file, mut lines): (&std::path::Path, Lines),
        mut report: Report,
        output: &mut Output,
    ) -> Result<()> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let threads = if self.threads == 0 { cores } else { self.threads.min(cores) };
        let mut searchers = Vec::from_iter((0..threads).map(|_| Searcher::new()));
        let (mut answers, mut failure) = (leewave::memory::with_capacity(queries.len())?, None);
        let mut search_time = std::mem::take(&mut output.stats.search);
        let saved = output.save(file, |out| {
            let mut progress = Progress::new("Answering");
            lines.begin(out)?;
            for block in queries.chunks(threads * SHARE) {
                let found = search_time.time(|| self.trace_all(block, &mut searchers))?;
                for (query, outcome) in block.iter().zip(found) {
                    let outcome = outcome.map_err(|error| {
                        failure = Some(error);
                        io::Error::from(io::ErrorKind::Other)
                    })?;
                    let [from, to] =
                        [query.from, query.to].map(|end| self.units.coordinates(end).to_string());
                    let about = json!({"query": answers.len(), "from": from, "to": to, "status": outcome.status()});
                    let path = outcome.found();
                    lines.add(out, path.as_ref(), about)?;
                    answers.push(path.as_ref().map(Answer::from));
                }
                let _ = progress.share(answers.len() as f64 / queries.len() as f64);
            }
            lines.end(out)
        });
        failure.map_or(saved, |error| Err(error.into()))?;
        (output.stats.search, output.stats.method) = (search_time, Some(searchers[0].method()));
        report.begin(output)?;
        report.add(queries, &answers, output)?;
        Ok(report.end(output)?)
    }

    fn trace_all(
        &self,
        block: &[Query],
        searchers: &mut [Searcher],
    ) -> io::Result<Vec<Result<Outcome, leewave::Error>>> {
        let shares = block.chunks(block.len().div_ceil(searchers.len()));
        thread::scope(|scope| {
            let mut workers = Vec::new();
            for (share, searcher) in shares.zip(searchers) {
                let work = || Vec::from_iter(share.iter().map(|it| self.trace(it, searcher)));
                workers.push(thread::Builder::new().spawn_scoped(scope, work)?);
            }
            let results = workers.into_iter().map(|worker| worker.join());
            Ok(results
                .flat_map(|it| it.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect())
        })
    }

    fn trace(&self, query: &Query, searcher: &mut Searcher) -> Result<Outcome, leewave::Error> {
        let (from, to, options) = (query.from, query.to, self.options);
        match (self.other.filter(|(_, picks)| picks(from, to)), self.index) {
            (Some((grid, _)), _) => searcher.path(grid, from, to, options),
            (None, Some(index)) => searcher.indexed_path(self.grid, index, from, to, options),
            (None, None) => searcher.path(self.grid, from, to, options),
        }
    }
}
