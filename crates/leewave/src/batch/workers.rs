//! Spreads a list of queries over threads.

use std::sync::{Mutex, PoisonError};

use crate::Searcher;
use crate::error::{Error, Result};
use crate::util::watch::Interrupt;

/// Threads take at most this many queries at a time, so that none is left with a long tail.
const LARGEST_SHARE: usize = 256;

/// Searchers and their threads, both created on first use.
#[derive(Default)]
pub(super) struct Workers {
    /// 0 stands for one a core.
    threads: usize,
    searchers: Vec<Padded>,
    #[cfg(feature = "rayon")]
    pool: Option<rayon::ThreadPool>,
}

/// Prevents false sharing between the threads' searchers.
#[derive(Default)]
#[repr(align(128))]
struct Padded(Searcher);

impl Workers {
    pub fn new(threads: usize) -> Self {
        Self { threads, ..Self::default() }
    }

    /// The method of the first searcher that has answered anything.
    pub fn method(&self) -> Option<&'static str> {
        self.searchers.iter().map(|searcher| searcher.0.method()).find(|&name| name != "none")
    }

    /// Sets each answer from its query. Of several errors, the first in the list is returned.
    pub fn answer<Q: Sync, A: Send>(
        &mut self,
        queries: &[Q],
        answers: &mut [A],
        interrupt: Interrupt,
        answer: impl Fn(&mut Searcher, &Q) -> Result<A> + Sync,
    ) -> Result<()> {
        let workers = self.prepare(queries.len());
        let backlog = Mutex::new(Backlog { queries, answers, handed_out: 0, failure: None });
        let backlog_now = || backlog.lock().unwrap_or_else(PoisonError::into_inner);
        self.run(workers, |searcher| {
            let next_share = || backlog_now().next_share(workers);
            while let Some((first, queries, answers)) = next_share() {
                if let Err(error) = interrupt.poll() {
                    return backlog_now().fail(first, error);
                }
                for (at, (query, slot)) in (first..).zip(queries.iter().zip(answers)) {
                    match answer(searcher, query) {
                        Ok(value) => *slot = value,
                        Err(error) => return backlog_now().fail(at, error),
                    }
                }
            }
        });
        backlog_now().failure.take().map_or(Ok(()), |(_, error)| Err(error))
    }

    /// Readies the workers for this many queries and returns their number.
    fn prepare(&mut self, queries: usize) -> usize {
        let workers = self.start_threads(queries);
        if self.searchers.len() < workers {
            self.searchers.resize_with(workers, Padded::default);
        }
        workers
    }

    #[cfg(not(feature = "rayon"))]
    fn start_threads(&mut self, _queries: usize) -> usize {
        self.threads = 1;
        self.threads
    }

    #[cfg(not(feature = "rayon"))]
    fn run(&mut self, _workers: usize, work: impl Fn(&mut Searcher)) {
        work(&mut self.searchers[0].0);
    }

    /// The calling thread works too, and alone if the system refuses more.
    #[cfg(feature = "rayon")]
    fn start_threads(&mut self, queries: usize) -> usize {
        /// More threads would only cost memory and start-up time.
        const MAX_THREADS_PER_CORE: usize = 8;

        if self.pool.is_none() && self.threads != 1 && queries > 1 {
            let cores = std::thread::available_parallelism().map_or(1, usize::from);
            let wanted = if self.threads == 0 { cores } else { self.threads };
            self.threads = wanted.min(cores * MAX_THREADS_PER_CORE);
            if self.threads > 1 {
                self.pool =
                    rayon::ThreadPoolBuilder::new().num_threads(self.threads - 1).build().ok();
            }
        }
        if self.pool.is_some() { self.threads.min(queries).max(1) } else { 1 }
    }

    #[cfg(feature = "rayon")]
    fn run(&mut self, workers: usize, work: impl Fn(&mut Searcher) + Sync) {
        let (own, others) = self.searchers[..workers].split_at_mut(1);
        let Some(pool) = &self.pool else { return work(&mut own[0].0) };
        pool.in_place_scope(|scope| {
            for searcher in others {
                scope.spawn(|_| work(&mut searcher.0));
            }
            work(&mut own[0].0);
        });
    }
}

struct Backlog<'a, Q, A> {
    queries: &'a [Q],
    answers: &'a mut [A],
    handed_out: usize,
    failure: Option<(usize, Error)>,
}

impl<'a, Q, A> Backlog<'a, Q, A> {
    /// The position of the next few queries, and those queries with their answers. Shares shrink
    /// toward the end, so that the threads finish together.
    fn next_share(&mut self, workers: usize) -> Option<(usize, &'a [Q], &'a mut [A])> {
        if self.queries.is_empty() || self.failure.is_some() {
            return None;
        }
        let len = (self.queries.len() / (8 * workers)).clamp(1, LARGEST_SHARE);
        let first = self.handed_out;
        self.handed_out += len;
        Some((first, self.queries.split_off(..len)?, self.answers.split_off_mut(..len)?))
    }

    fn fail(&mut self, at: usize, error: Error) {
        if self.failure.as_ref().is_none_or(|&(first, _)| at < first) {
            self.failure = Some((at, error));
        }
    }
}
