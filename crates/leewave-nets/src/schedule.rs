//! What the router does when. The plan does not depend on how long it may work, so a longer run
//! only continues a shorter one.

use crate::improve::{self, Improvement};
use crate::limits::Halt;
use crate::negotiate::{Negotiation, Pace};
use crate::work::Work;

/// The steps of search, and the rounds, before which a negotiation is not held to be slow.
const PATIENT_STEPS: u64 = 1_000_000;
const PATIENT_ROUNDS: usize = 2;

/// The steps of chains, for each cell of wire, after which a routing gains little more. The first
/// routing gets a quarter of that, since the next is usually better.
const POLISH: u64 = 320;

pub(crate) fn solve(work: &mut Work) -> Result<(), Halt> {
    let mut improvement = Improvement::new(work);
    search(work, &mut improvement)?;
    work.meter.progress.is_searching = false;
    work.meter.ask()?;
    refine(work, &mut improvement)
}

/// Looks for the first full routing. While that is slow to come, a part of the effort goes into a
/// good partial one, since the work may be stopped at any time.
fn search(work: &mut Work, improvement: &mut Improvement) -> Result<(), Halt> {
    let mut negotiation = Negotiation::new(work, Pace::Quick);
    let (mut next_pause, mut were_waiting) = (PATIENT_STEPS, negotiation.waiting());
    while negotiation.waiting() > 0 {
        negotiation.round(work)?;
        let (steps, waiting) = (work.meter.steps(), negotiation.waiting());
        let is_hopeless = negotiation.is_hopeless();
        if !is_hopeless && (steps < next_pause || negotiation.rounds < PATIENT_ROUNDS) {
            continue;
        }
        if is_hopeless || waiting > were_waiting / 2 {
            let trees = work.layout.trees.clone();
            work.settle();
            improve::tidy(work, steps + steps / 8)?;
            improvement.run(work, steps / 8)?;
            if is_hopeless || work.is_full() {
                work.settle();
                return Ok(());
            }
            work.layout.restore(&trees);
        }
        (next_pause, were_waiting) = (2 * steps, waiting);
    }
    work.challenge();
    Ok(())
}

/// Chains improve a routing only near its own pattern of crossings. So they take turns with slow
/// negotiations from the bare board, each of which makes another pattern.
fn refine(work: &mut Work, improvement: &mut Improvement) -> Result<(), Halt> {
    improve::tidy(work, u64::MAX)?;
    let cells: usize = work.layout.trees.iter().map(|tree| tree.cells.len()).sum();
    let (polish, mut attempt) = (cells as u64 * POLISH, 0);
    improvement.run(work, polish / 4)?;
    loop {
        work.settle();
        if !work.can_gain() {
            return Ok(());
        } else if work.is_full() {
            if start_afresh(work, attempt)? {
                improve::tidy(work, u64::MAX)?;
                improvement.run(work, polish)?;
            }
            work.settle();
            attempt += 1;
        }
        improvement.run(work, polish)?;
    }
}

/// Whether it came to a legal routing, in a few times the effort so far.
fn start_afresh(work: &mut Work, attempt: usize) -> Result<bool, Halt> {
    let until = 4 * work.meter.steps() + PATIENT_STEPS;
    work.layout.restore(&work.layout.bare.clone());
    let mut negotiation = Negotiation::new(work, Pace::Slow { attempt });
    while negotiation.waiting() > 0 {
        if work.meter.steps() > until {
            return Ok(false);
        }
        negotiation.round(work)?;
    }
    work.challenge();
    Ok(true)
}
