//! Sweeps one field on several threads.
//!
//! Rows of tiles are dealt out in stripes, and each thread sweeps its stripes in its own store.
//! Totals for another thread's tile collect in a ghost copy of it. In each round, every thread
//! settles its tiles with keys below a common threshold, then sends its ghost tiles to their
//! owners. Totals only fall toward one fixed point, so the result equals that of a single thread.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::thread;

use super::advance::Scratch;
use super::frontier::Frontier;
use super::lane::Lane;
use super::tiles::{PITCH, Stripes, Tile};
use crate::error::Result;
use crate::util::memory;
use crate::util::watch::Watch;

/// The threshold adapts to give each thread about this many visits a round. Fewer would not repay
/// the messages; with more, updates arrive late and tiles must be settled again.
const VISITS_PER_ROUND: usize = 256;

/// After this many consecutive rounds with little work, as in a maze, one thread finishes alone.
const MAX_IDLE_ROUNDS: usize = 64;

/// A thread that waits for a report yields this often before it sleeps.
const POLLS_BEFORE_SLEEP: usize = 500;

struct Report<L> {
    tiles: Vec<(Tile<L>, f64)>,
    /// The least key that the sender has queued, or has sent to any thread.
    least: f64,
    visits: usize,
}

/// One thread's channels to and from each other thread, with that thread's number.
type Channels<L> = Vec<(usize, Sender<Report<L>>, Receiver<Report<L>>)>;

/// Sweeps with one thread per frontier. The first has all the seeds and runs on this thread.
/// Returns the stripes that say which frontier owns each tile.
pub(super) fn advance<L: Lane>(
    frontiers: &mut [Frontier<L>],
    scratch: &mut Scratch<L>,
    watch: &mut Watch,
) -> Result<Stripes> {
    let mut channels: Vec<Channels<L>> = frontiers.iter().map(|_| Vec::new()).collect();
    for (one, other) in (0..frontiers.len()).flat_map(|one| (0..one).map(move |other| (one, other)))
    {
        let ((there, from_one), (back, from_other)) = (channel(), channel());
        channels[one].push((other, there, from_other));
        channels[other].push((one, back, from_one));
    }
    let stripes = Stripes::new(frontiers[0].store.tiling.down, frontiers.len());
    frontiers.iter_mut().enumerate().for_each(|(own, frontier)| frontier.region = (stripes, own));
    let (first, others) = frontiers.split_first_mut().expect("a front");
    let own_channels = channels.remove(0);
    let is_done = thread::scope(|scope| {
        let start = |(frontier, channels): (_, _)| {
            let work = move || {
                take_rounds(
                    frontier,
                    &mut Scratch::new(),
                    channels,
                    &mut Watch::new(Default::default()),
                )
            };
            thread::Builder::new().spawn_scoped(scope, work).ok()
        };
        let threads: Vec<_> = others.iter_mut().zip(channels).filter_map(start).collect();
        let own = take_rounds(first, scratch, own_channels, watch);
        let theirs = threads.into_iter().map(joined);
        theirs.fold(own, |is_done, theirs| Ok(is_done? & theirs?))
    })?;
    if is_done {
        return Ok(stripes);
    }
    unite(first, others)?;
    first.advance(scratch, f64::INFINITY, watch)?;
    Ok(Stripes::ONE)
}

/// The next report, unless its thread is lost. A round is about as short as waking a thread, so
/// this one stays awake at first.
fn receive<L>(from: &Receiver<Report<L>>) -> Option<Report<L>> {
    for _ in 0..POLLS_BEFORE_SLEEP {
        match from.try_recv() {
            Err(TryRecvError::Empty) => thread::yield_now(),
            received => return received.ok(),
        }
    }
    from.recv().ok()
}

/// Joins a thread, propagating its panic.
pub(super) fn joined<T>(thread: thread::ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Moves all tiles and all that is queued to the first frontier.
pub(super) fn unite<L: Lane>(first: &mut Frontier<L>, others: &mut [Frontier<L>]) -> Result<()> {
    first.region = (Stripes::ONE, 0);
    for other in others {
        other.store.touched().iter().try_for_each(|tile| first.merge(tile, f64::INFINITY))?;
        while let Some((slot, key, _)) = other.queue.take()? {
            first.queue.wake(slot, key)?;
        }
    }
    Ok(())
}

/// Returns whether the sweep finished: false after too many idle rounds or if a thread is lost.
fn take_rounds<L: Lane>(
    frontier: &mut Frontier<L>,
    scratch: &mut Scratch<L>,
    channels: Channels<L>,
    watch: &mut Watch,
) -> Result<bool> {
    let wanted = VISITS_PER_ROUND * (channels.len() + 1);
    let first_stride = PITCH as f64 * frontier.space.max_step_cost() * frontier.scale.unit();
    let (mut threshold, mut stride, mut idle_rounds) = (f64::NEG_INFINITY, first_stride, 0);
    while idle_rounds < MAX_IDLE_ROUNDS {
        let mut visits = frontier.advance(scratch, threshold, watch)?;
        let sent = std::mem::take(&mut frontier.foreign);
        let own_least = sent.iter().map(|tile| tile.1).fold(frontier.queue.least(), f64::min);
        let (mut least, mut are_all_there) = (own_least, true);
        for (other, there, _) in &channels {
            let mut tiles = Vec::new();
            for tile in sent.iter().filter(|tile| frontier.region.0.owner(tile.0.place()) == *other)
            {
                memory::push(&mut tiles, *tile)?;
            }
            are_all_there &= there.send(Report { tiles, least: own_least, visits }).is_ok();
        }
        for (.., from_there) in &channels {
            let Some(report) = receive(from_there) else {
                are_all_there = false;
                continue;
            };
            report.tiles.iter().try_for_each(|(tile, key)| frontier.merge(tile, *key))?;
            (least, visits) = (least.min(report.least), visits + report.visits);
        }
        if !are_all_there {
            // Keep these tiles, since the thread that finishes alone needs them.
            sent.iter().try_for_each(|(tile, key)| frontier.queue.wake(tile.slot(), *key))?;
            return Ok(false);
        } else if least == f64::INFINITY {
            return Ok(true);
        }
        idle_rounds = if visits < wanted / 8 { idle_rounds + 1 } else { 0 };
        stride *= (wanted as f64 / visits.max(1) as f64).clamp(0.5, 1.5);
        threshold = (least + stride).next_up();
    }
    Ok(false)
}
