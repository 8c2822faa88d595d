//! Answers queries as they come, and builds an index once that pays.
//!
//! An index may pick another of several equal paths. So it is considered only after fixed numbers
//! of queries, and the answers never depend on the clock.

use std::time::{Duration, Instant};

use anyhow::Result;
use leewave::{Batch, Cell};
use leewave_formats::Query;

use super::feed::{BLOCK, Feed};
use super::report::{Answer, Report};
use crate::output::{Output, Progress};

/// A block is answered in slices of about this long, so that results and progress keep coming.
const SLICE_TIME: Duration = Duration::from_millis(100);
const FIRST_SLICE: usize = 64;

/// Says of a start and a goal whether they are meant.
pub type Picker<'a> = &'a (dyn Fn(Cell, Cell) -> bool + Sync);

pub struct Stream<'a> {
    batch: Batch<'a>,
    /// Answers the queries that are meant for another grid of the map.
    other: Option<(Batch<'a>, Picker<'a>)>,
    may_index: bool,
    report: Report,
    progress: Progress,
    slice: usize,
}

impl<'a> Stream<'a> {
    pub fn new(batch: Batch<'a>, may_index: bool, report: Report) -> Self {
        let progress = Progress::new("Answering");
        Self { batch, other: None, may_index, report, progress, slice: FIRST_SLICE }
    }

    pub fn with_other(self, other: Option<Batch<'a>>, picks: Picker<'a>) -> Self {
        Self { other: other.map(|batch| (batch, picks)), ..self }
    }

    /// The queries before a bad line are answered before its error is returned.
    pub fn answer_all(mut self, mut feed: Feed, output: &mut Output) -> Result<()> {
        self.report.begin(output)?;
        match feed {
            Feed::File(_) => self.answer_file(&mut feed, output)?,
            Feed::Pipe(_) => self.answer_pipe(&mut feed, output)?,
        }
        drop(self.progress);
        output.stats.method = Some(self.batch.method());
        Ok(self.report.end(output)?)
    }

    /// Plans before each block, for as many queries as the file seems to hold.
    fn answer_file(&mut self, feed: &mut Feed, output: &mut Output) -> Result<()> {
        let mut block = Vec::new();
        loop {
            block.clear();
            let read = output.stats.load.time(|| feed.fill(&mut block, BLOCK));
            let (so_far, is_last) = (self.report.answered + block.len(), block.len() < BLOCK);
            let estimate = |share: f64| (so_far as f64 / share) as usize;
            let total = if is_last { Some(so_far) } else { feed.share_read().map(estimate) };
            self.plan(&block, total.unwrap_or(so_far), output)?;
            self.answer(&block, total, output)?;
            if is_last {
                return Ok(read?);
            }
        }
    }

    /// Answers whatever has come. Each time that the count has doubled, it plans for as many again,
    /// so searching and building each cost at most about twice what foresight would have spent.
    fn answer_pipe(&mut self, feed: &mut Feed, output: &mut Output) -> Result<()> {
        let mut block = Vec::new();
        loop {
            let (before, mut answered) = (self.report.answered, 0);
            let length = before.clamp(FIRST_SLICE, BLOCK);
            let sample = std::mem::take(&mut block);
            while block.len() < length {
                let read = output.stats.load.time(|| feed.fill(&mut block, length - answered));
                if block.len() == answered {
                    return Ok(read?);
                }
                if answered == 0 && before.is_power_of_two() {
                    self.plan(&sample, 2 * before, output)?;
                }
                self.answer(&block[answered..], None, output)?;
                answered = block.len();
                read?;
            }
        }
    }

    /// Does the set-up for `total` queries like `sample`.
    fn plan(&mut self, sample: &[Query], total: usize, output: &mut Output) -> Result<()> {
        let mut building = Progress::new("Indexing");
        // No index repays an empty sample.
        let sample = pairs(if self.may_index { sample } else { &[] });
        let plan = || self.batch.plan(&sample, total, |done| building.share(done));
        Ok(self.progress.aside(|| output.stats.prepare.time(plan))?)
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
            let (pairs, start) = (pairs(slice), Instant::now());
            let mut answers = output.stats.search.time(|| self.batch.summaries(&pairs))?;
            if let Some((batch, picks)) = &mut self.other {
                for (answer, &pair) in answers.iter_mut().zip(&pairs) {
                    if picks(pair.0, pair.1) {
                        *answer = batch.summaries(&[pair])?.remove(0);
                    }
                }
            }
            if slice.len() == self.slice && start.elapsed() < SLICE_TIME {
                self.slice = (2 * self.slice).min(BLOCK);
            }
            let answers = Vec::from_iter(answers.into_iter().map(|it| it.map(Answer::from)));
            self.progress.aside(|| self.report.add(slice, &answers, output))?;
            let done = self.report.answered;
            self.progress.message(format!("{done} queries"));
            if let Some(total) = total {
                let _ = self.progress.share(done as f64 / total as f64);
            }
        }
        Ok(())
    }
}

fn pairs(queries: &[Query]) -> Vec<(Cell, Cell)> {
    queries.iter().map(|query| (query.from, query.to)).collect()
}
