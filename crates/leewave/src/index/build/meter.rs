//! The work budget, progress reports and cancellation of an index build.

use std::ops::{ControlFlow, Range};

use crate::error::{Error, Result};
use crate::util::watch::Interrupt;

/// Progress is reported about once a millisecond.
const WORK_PER_REPORT: u64 = 1 << 18;

/// A unit of work is one edge or hub looked at.
pub(in crate::index) struct WorkMeter<'p> {
    spent: u64,
    allowed: u64,
    next_report: u64,
    /// The range of overall progress that the current stage covers.
    stage: Range<f64>,
    reported: f64,
    interrupt: Interrupt,
    progress: &'p mut dyn FnMut(f64) -> ControlFlow<()>,
}

impl<'p> WorkMeter<'p> {
    pub fn new(
        allowed: u64,
        interrupt: Interrupt,
        progress: &'p mut dyn FnMut(f64) -> ControlFlow<()>,
    ) -> Self {
        Self {
            spent: 0,
            allowed,
            next_report: 0,
            stage: 0.0..0.0,
            reported: 0.0,
            interrupt,
            progress,
        }
    }

    /// Starts a stage that ends at overall progress `until`.
    pub fn begin_stage(&mut self, until: f64) {
        self.stage = self.reported..until;
    }

    /// Counts work. The current stage has finished `done` of its `total` items.
    #[inline]
    pub fn spend(&mut self, work: usize, done: usize, total: usize) -> Result<()> {
        self.spent += work as u64;
        if self.spent < self.next_report {
            return Ok(());
        }
        self.next_report = self.spent + WORK_PER_REPORT;
        let Range { start, end } = self.stage;
        self.report(start + (end - start) * done as f64 / total.max(1) as f64)
    }

    pub fn report(&mut self, share: f64) -> Result<()> {
        self.interrupt.poll()?;
        self.reported = self.reported.max(share);
        (self.progress)(self.reported).continue_value().ok_or(Error::Cancelled)
    }

    pub fn left(&self) -> u64 {
        self.allowed.saturating_sub(self.spent)
    }
}
