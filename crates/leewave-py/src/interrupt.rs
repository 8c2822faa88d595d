//! Ctrl-C during work without the GIL.
//!
//! Python only notes a signal, and runs its handler when the main thread asks. The engine polls a
//! plain function, so what that function needs lives in statics.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use pyo3::prelude::*;

use crate::errors::Result;

/// Taking the GIL from a busy thread takes some milliseconds, so it must be rare.
const INTERVAL: Duration = Duration::from_millis(100);

/// Says whether to stop.
pub(crate) type Poll = fn() -> bool;

/// Runs Python's signal handlers now and then, for a loop that deals with the exception itself.
pub(crate) struct Signals {
    last_look: Instant,
}

impl Signals {
    pub fn new() -> Self {
        Self { last_look: Instant::now() }
    }

    pub fn check(&mut self) -> PyResult<()> {
        if self.last_look.elapsed() >= INTERVAL {
            Python::try_attach(|py| py.check_signals()).transpose()?;
            self.last_look = Instant::now();
        }
        Ok(())
    }
}

struct Watch {
    signals: Signals,
    raised: Option<PyErr>,
}

thread_local! {
    static WATCH: Cell<Option<Watch>> = const { Cell::new(None) };
}

/// Runs `work`, during which [`interrupted`] runs signal handlers. What they raise is the result.
/// A handler runs any Python code, so `work` must hold no lock that such code would wait for.
pub(crate) fn watched<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    WATCH.set(Some(Watch { signals: Signals::new(), raised: None }));
    let result = work();
    WATCH.take().and_then(|watch| watch.raised).map_or(result, |raised| Err(raised.into()))
}

/// [`watched`], without the GIL.
pub(crate) fn detached<T: Send>(
    py: Python<'_>,
    work: impl FnOnce() -> Result<T> + Send,
) -> Result<T> {
    py.detach(|| watched(work))
}

/// Whether a signal handler has raised. Outside [`watched`] it is false.
pub(crate) fn interrupted() -> bool {
    let Some(mut watch) = WATCH.take() else { return false };
    watch.raised = watch.raised.or_else(|| watch.signals.check().err());
    let stop = watch.raised.is_some();
    WATCH.set(Some(watch));
    stop
}

/// [`interrupted`], for a loop of this crate's own.
pub(crate) fn check() -> std::result::Result<(), leewave::Error> {
    if interrupted() { Err(leewave::Error::Cancelled) } else { Ok(()) }
}

/// A progress callback that only polls.
pub(crate) fn progress(poll: Poll) -> impl FnMut(f64) -> ControlFlow<()> {
    move |_| if poll() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// As [`watched`] for work on several threads, all of which use the given poll. The main thread
/// takes no part in it, so that it never waits for the others with its eyes shut.
pub(crate) fn watched_threads<T: Send>(
    py: Python<'_>,
    work: impl Fn(Poll) -> Result<T> + Sync,
) -> Result<T> {
    /// One flag is enough, as only the main thread gets signals.
    static STOP: AtomicBool = AtomicBool::new(false);

    let threading = py.import("threading")?;
    if !threading.call_method0("current_thread")?.is(threading.call_method0("main_thread")?) {
        return py.detach(|| work(|| false));
    }
    py.detach(|| {
        thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            let spawned = thread::Builder::new().spawn_scoped(scope, || {
                let _running = running;
                work(|| STOP.load(Ordering::Relaxed))
            });
            let Ok(worker) = spawned else { return watched(|| work(interrupted)) };
            watched(|| {
                while ended.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    STOP.store(interrupted(), Ordering::Relaxed);
                }
                STOP.store(false, Ordering::Relaxed);
                worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
            })
        })
    })
}
