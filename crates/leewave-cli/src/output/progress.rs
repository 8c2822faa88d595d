//! A progress bar that shows only on a terminal, and only once the work has taken a while.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(400);
const STEPS: u64 = 10_000;

/// It clears itself when dropped.
pub struct Progress {
    bar: ProgressBar,
    hidden_since: Option<Instant>,
}

impl Progress {
    pub fn new(task: &'static str) -> Self {
        let bar = ProgressBar::hidden().with_prefix(task).with_finish(ProgressFinish::AndClear);
        bar.set_style(style("{prefix} {msg} {spinner} {elapsed}"));
        Self { bar, hidden_since: Some(Instant::now()) }
    }

    /// Reports the share that is done, from 0 to 1, in the form that the engine calls.
    pub fn share(&mut self, share: f64) -> ControlFlow<()> {
        if self.bar.length().is_none() {
            self.bar.set_length(STEPS);
            self.bar.set_style(style("{prefix} {msg} [{wide_bar}] {percent}%, {eta} left"));
        }
        self.show_if_slow();
        self.bar.set_position((share * STEPS as f64) as u64);
        ControlFlow::Continue(())
    }

    pub fn message(&mut self, message: String) {
        self.show_if_slow();
        self.bar.set_message(message);
    }

    /// Takes the bar off the screen while `work` prints.
    pub fn aside<T>(&self, work: impl FnOnce() -> T) -> T {
        self.bar.suspend(work)
    }

    fn show_if_slow(&mut self) {
        if self.hidden_since.take_if(|since| since.elapsed() > PATIENCE).is_some() {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
    }
}

fn style(template: &str) -> ProgressStyle {
    let style = ProgressStyle::with_template(template).expect("the templates above are valid");
    style.progress_chars("=> ").tick_chars(r"|/-\ ")
}
