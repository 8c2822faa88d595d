//! Cancellation and periodic callbacks for long searches, driven by counted work, not a clock.

use crate::error::{Error, Result};
use crate::util::memory;

/// Work between two polls of an interrupt: about a millisecond.
const POLL_EVERY: usize = 1 << 20;

/// The caller's cancellation check. It does not affect results, so all values compare equal.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Interrupt(pub Option<fn() -> bool>);

impl Interrupt {
    #[inline]
    pub fn poll(self) -> Result<()> {
        if self.0.is_some_and(|wanted| wanted()) { Err(Error::Cancelled) } else { Ok(()) }
    }
}

impl PartialEq for Interrupt {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// Counts a search's work, in rough nanoseconds, and periodically polls the interrupt and an alarm.
pub(crate) struct Watch<'a> {
    done: usize,
    /// The value of `done` at which to poll next.
    due: usize,
    interrupt: Interrupt,
    /// A callback, and the value of `done` at which it is next due.
    alarm: Option<(usize, Alarm<'a>)>,
}

/// Takes the work done so far. Returns the work at which to call it again, or an error to abort.
type Alarm<'a> = &'a mut dyn FnMut(usize) -> Result<usize>;

impl<'a> Watch<'a> {
    #[inline]
    pub fn new(interrupt: Interrupt) -> Self {
        Self { done: 0, due: POLL_EVERY, interrupt, alarm: None }
    }

    /// Also calls `alarm` once `work` is done.
    #[inline]
    pub fn with_alarm(self, work: usize, alarm: Alarm<'a>) -> Self {
        Self { due: self.due.min(work), alarm: Some((work, alarm)), ..self }
    }

    #[inline(always)]
    pub fn spend(&mut self, work: usize) -> Result<()> {
        self.done = self.done.wrapping_add(work);
        if self.done < self.due { Ok(()) } else { self.poll() }
    }

    /// The list of `item(0)` to `item(len - 1)`, each of which takes a few nanoseconds.
    pub fn collect<T>(&mut self, len: usize, item: impl Fn(usize) -> T) -> Result<Vec<T>> {
        let mut items = memory::with_capacity(len)?;
        while items.len() < len {
            let part = items.len()..len.min(items.len() + POLL_EVERY / 4);
            self.spend(part.len() * 4)?;
            items.extend(part.map(&item));
        }
        Ok(items)
    }

    #[cold]
    fn poll(&mut self) -> Result<()> {
        self.interrupt.poll()?;
        if self.done > usize::MAX / 2 {
            (self.done, self.alarm) = (0, None);
        }
        self.due = self.done + POLL_EVERY;
        if let Some((due, alarm)) = &mut self.alarm {
            if self.done >= *due {
                *due = alarm(self.done)?;
            }
            self.due = self.due.min(*due);
        }
        Ok(())
    }
}
